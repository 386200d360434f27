"""The bare fight: highest die against highest die, counted exactly."""

from collections.abc import Iterable
from math import perm
from typing import Annotated, NamedTuple

import pandas as pd

from tabletop_odds.inputs.fields import whole, whole_list
from tabletop_odds.inputs.models import Model

MAX_DICE = 50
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


def by_top_die(zombie_dice: int, hero_dice: int) -> pd.DataFrame:
    """For each highest hero die: the hero's rolls with and without a pair, and the rolls beaten."""
    rows = []
    for top in FACES:
        rolls = top**hero_dice - (top - 1) ** hero_dice
        unpaired = hero_dice * perm(top - 1, hero_dice - 1)
        rows.append((top, rolls - unpaired, unpaired, (top - 1) ** zombie_dice))
    columns = ["top_die", "with_a_pair", "without_a_pair", "zombie_rolls_beaten"]
    return pd.DataFrame(rows, columns=columns, dtype=object)


def fight(zombie_dice: int = 1, hero_dice: int = 2) -> Fight:
    """Count the outcomes. The zombie wins ties, and a hero who wins with any pair kills."""
    dice = _Dice.parse({"zombie_dice": zombie_dice, "hero_dice": hero_dice})
    ways = by_top_die(dice.zombie_dice, dice.hero_dice).to_numpy()
    kill = sum(paired * beaten for _, paired, _, beaten in ways)
    defend = sum(unpaired * beaten for _, _, unpaired, beaten in ways)
    return Fight(defend, kill, 6 ** (dice.zombie_dice + dice.hero_dice) - defend - kill)


def outcomes(zombie_dice: Iterable[int], hero_dice: Iterable[int]) -> pd.DataFrame:
    """Counts and chances for every pairing of dice."""
    rows = []
    for zombie in zombie_dice:
        for hero in hero_dice:
            counts = fight(zombie, hero)
            rows.append((zombie, hero, *counts, *(count / counts.rolls for count in counts)))
    chances = [f"{outcome}_chance" for outcome in Fight._fields]
    table = pd.DataFrame(
        rows, columns=["zombie_dice", "hero_dice", *Fight._fields, *chances], dtype=object
    )
    return table.astype({"zombie_dice": int, "hero_dice": int} | dict.fromkeys(chances, float))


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


MAX_ZOMBIES = 50


class LnoeFights(Model):
    zombie_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    hero_dice: Annotated[tuple[int, ...], whole_list(1, MAX_DICE)]
    max_zombies: Annotated[int, whole(1, MAX_ZOMBIES)]
