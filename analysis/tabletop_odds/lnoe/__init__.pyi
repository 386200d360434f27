from tabletop_odds.lnoe.fights import Fight as Fight
from tabletop_odds.lnoe.fights import fight as fight
from tabletop_odds.lnoe.fights import wound_chances as wound_chances
from tabletop_tools.lnoe.questions import sieges as sieges
from tabletop_tools.lnoe.questions import stand_or_run as stand_or_run
