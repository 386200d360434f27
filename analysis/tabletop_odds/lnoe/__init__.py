"""Last Night on Earth."""

from tabletop_odds.lnoe.fights import Fight, fight
from tabletop_odds.lnoe.questions import sieges, stand_or_run, wound_chances

__all__ = ["Fight", "fight", "sieges", "stand_or_run", "wound_chances"]
