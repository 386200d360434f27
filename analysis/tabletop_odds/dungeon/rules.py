"""The classes, and what two dice decide."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

import pandas as pd


class HeroClass(NamedTuple):
    suggested_levels: tuple[int, ...]
    gold_to_win: int


HEROES = {
    "rogue": HeroClass((1, 2, 3), 10_000),
    "cleric": HeroClass((2, 3, 4), 10_000),
    "fighter": HeroClass((3, 4, 5), 20_000),
    "wizard": HeroClass((4, 5, 6), 30_000),
}
PAPER_HEROES = ("rogue", "cleric", "fighter")
SPELLS = ("fireball", "lightning")
WIZARD_ATTACKS = ("wizard", *SPELLS)
TOTALS = tuple(a + b for a, b in product(range(1, 7), repeat=2))


class StrikeBack(NamedTuple):
    """One row of the monster's strike-back table."""

    name: str
    totals: range
    drops: str
    effect: str

    @property
    def chance(self) -> float:
        return sum(total in self.totals for total in TOTALS) / len(TOTALS)

    @property
    def roll(self) -> str:
        return "-".join(map(str, sorted({self.totals[0], self.totals[-1]})))


STRIKE_BACK = (
    StrikeBack("miss", range(2, 6), "nothing", "none"),
    StrikeBack("stunned", range(6, 8), "one card", "none"),
    StrikeBack("hurt", range(8, 11), "one card", "step back and lose a turn"),
    StrikeBack("seriously hurt", range(11, 12), "half", "go to the Great Hall"),
    StrikeBack("crushed", range(12, 13), "all", "restart in the Great Hall"),
)
DROP_CHANCE = {
    drops: sum(blow.chance for blow in STRIKE_BACK if blow.drops == drops)
    for drops in dict.fromkeys(blow.drops for blow in STRIKE_BACK)
}


@cache
def at_least(total: int) -> float:
    """The chance that two dice show this total or more."""
    return sum(roll >= total for roll in TOTALS) / len(TOTALS)


def turns_to_beat(needs: int, delay: float = 0.5) -> float:
    """The mean turns to win at last, if each loss costs `delay` more in lost turns and walking."""
    win = at_least(needs)
    return (1 + (1 - win) * delay) / win


def finds_door_on(hero: str) -> int:
    return 3 if hero == "rogue" else 5


def door_chance(hero: str) -> float:
    return (7 - finds_door_on(hero)) / 6


def strike_back() -> pd.DataFrame:
    rows = [(b.roll, b.chance, b.name, b.drops, b.effect) for b in STRIKE_BACK]
    return pd.DataFrame(rows, columns=["roll", "chance", "outcome", "drops", "other_effect"])


def classes(gold_to_win: Mapping[str, int]) -> pd.DataFrame:
    rows = [
        (name, f"{levels[0]}-{levels[-1]}", gold_to_win[name])
        for name, (levels, _) in HEROES.items()
    ]
    return pd.DataFrame(rows, columns=["hero", "suggested_levels", "gold_to_win"])


def two_dice() -> pd.DataFrame:
    rows = [(total, TOTALS.count(total), at_least(total)) for total in range(2, 13)]
    return pd.DataFrame(rows, columns=["total", "ways", "at_least"])


def repeated_tries(needs: tuple[int, ...] = (5, 7, 9, 11), tries: int = 6) -> pd.DataFrame:
    """The paper's 1 - d^n: the chance to beat one known monster within n tries."""
    rows = [(k, n, 1 - (1 - at_least(k)) ** n) for k in needs for n in range(1, tries + 1)]
    return pd.DataFrame(rows, columns=["needs", "tries", "win_chance"])
