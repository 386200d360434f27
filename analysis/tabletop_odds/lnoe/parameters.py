"""What the Last Night on Earth notebooks accept."""

from typing import Annotated

from tabletop_odds.lnoe.fights import MAX_DICE
from tabletop_odds.study.fields import whole, whole_list
from tabletop_odds.study.models import Model

MAX_ZOMBIES = 50


class LnoeFights(Model):
    zombie_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    hero_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    max_zombies: Annotated[int, whole(1, MAX_ZOMBIES)]
