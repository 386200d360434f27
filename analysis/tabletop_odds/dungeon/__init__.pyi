from tabletop_odds.dungeon.levels import room_values as room_values
from tabletop_tools.dungeon.questions import advice as advice
from tabletop_tools.dungeon.questions import handicaps as handicaps
from tabletop_tools.dungeon.questions import race as race
