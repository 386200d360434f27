"""The classes, and what two dice decide."""

from functools import cache
from itertools import product
from typing import NamedTuple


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
