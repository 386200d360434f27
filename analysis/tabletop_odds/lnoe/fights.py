"""The bare fight: highest die against highest die, counted exactly."""

from collections.abc import Iterable
from math import perm
from typing import Annotated, NamedTuple

import pandas as pd

from tabletop_odds.inputs.fields import whole, whole_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import plural
from tabletop_odds.study.text import paragraphs, pct

MAX_DICE = MAX_ZOMBIES = 50
FACES = range(1, 7)


class Fight(NamedTuple):
    """How many of the equally likely rolls end each way."""

    defend: int
    kill: int
    wound: int

    @property
    def rolls(self) -> int:
        return sum(self)


class _Dice(Model):
    zombie_dice: Annotated[int, whole(1, MAX_DICE)]
    hero_dice: Annotated[int, whole(1, MAX_DICE)]


def fight(zombie_dice: int = 1, hero_dice: int = 2) -> Fight:
    """Count the outcomes. The zombie wins ties, and a hero who wins with any pair kills."""
    dice = _Dice.parse({"zombie_dice": zombie_dice, "hero_dice": hero_dice})
    z, h = dice.zombie_dice, dice.hero_dice
    wins = sum((top**h - (top - 1) ** h) * (top - 1) ** z for top in FACES)
    defend = sum(h * perm(top - 1, h - 1) * (top - 1) ** z for top in FACES)
    return Fight(defend, wins - defend, 6 ** (z + h) - wins)


def wound_chances(max_zombies: int = 6, hero_dice: int | Iterable[int] = 2) -> pd.DataFrame:
    """The chance of at least one wound from 1, 2, ... zombies, who each fight with one die."""
    p = LnoeFights.parse({"max_zombies": max_zombies, "hero_dice": hero_dice, "zombie_dice": 1})
    fights = {dice: fight(1, dice) for dice in p.hero_dice}
    rows = [
        (zombies, dice, 1 - (1 - one.wound / one.rolls) ** zombies)
        for dice, one in fights.items()
        for zombies in range(1, p.max_zombies + 1)
    ]
    return pd.DataFrame(rows, columns=["zombies", "hero_dice", "wound_chance"])


class LnoeFights(Model):
    zombie_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    hero_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    max_zombies: Annotated[int, whole(1, MAX_ZOMBIES)]

    @property
    def as_published(self) -> bool:
        """Whether these are the crowds that the article fits its line to."""
        return self.max_zombies == 6 and self.hero_dice == (2, 3, 4)


def answer(p: LnoeFights) -> str:
    one = fight(p.zombie_dice[0], p.hero_dice[0])
    zombie, hero = (plural(dice[0], "die", "dice") for dice in (p.zombie_dice, p.hero_dice))
    crowd = wound_chances(p.max_zombies, p.hero_dice[0])["wound_chance"].iloc[-1]
    return paragraphs(
        f"""A zombie with {zombie} wounds a hero with {hero} **{pct(one.wound / one.rolls)}** of the
        time, and is killed {pct(one.kill / one.rolls)} of the time. Against
        {plural(p.max_zombies, "one-die zombie")}, the chance of at least one wound is {pct(crowd)}.
        Nobody has a weapon or a card."""
    )
