"""The search for a rule that a player can work out in their head."""

from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.lnoe import fights, regression

GOOD_ENOUGH = 0.05
_FIVES, _SMALL = range(0, 101, 5), range(1, 11)


class Shape(NamedTuple):
    """A kind of rule: how to say it, how to compute it, and the numbers to try in it."""

    words: str
    percent: Callable[..., Any]
    numbers: tuple[range, ...]


_LINE = "start at {0}%, add {1} for each zombie, and take away {2} for each hero die"
SHAPES = (
    Shape(_LINE, lambda z, h, a, b, c: a + b * z - c * h, (_FIVES, range(1, 31), _SMALL)),
    Shape(
        _LINE + ", but stop at {3}%",
        lambda z, h, a, b, c, cap: np.minimum(a + b * z - c * h, cap),
        (_FIVES, range(1, 31), _SMALL, range(80, 101, 5)),
    ),
    Shape(
        "start at {}%, take away {} for each hero die, and take away {} divided by the zombies",
        lambda z, h, a, b, c: a - b * h - c / z,
        (range(90, 151, 5), _SMALL, _FIVES),
    ),
    Shape(
        "start at {}%, take away {} for each hero die, add {} for each of the first {} zombies, "
        "and add {} for each zombie after that",
        lambda z, h, a, b, c, k, d: a - b * h + c * np.minimum(z, k) + d * np.maximum(z - k, 0),
        (_FIVES, _SMALL, range(5, 31, 5), range(2, 5), _SMALL),
    ),
)


class Rule(NamedTuple):
    shape: Shape
    numbers: tuple[int, ...]
    worst_error: float

    def __str__(self) -> str:
        return self.shape.words.format(*self.numbers)

    def chance(self, cells: pd.DataFrame) -> pd.Series:
        return pd.Series(
            self.shape.percent(cells["zombies"], cells["hero_dice"], *self.numbers) / 100
        )


def _effort(rule: Rule) -> tuple[bool, int, float]:
    """Good enough comes first, then the fewest awkward numbers, then accuracy."""
    good = rule.worst_error <= GOOD_ENOUGH
    awkward = sum(n > 5 and n % 5 > 0 for n in rule.numbers)
    return not good, awkward if good else 0, rule.worst_error


def search() -> list[Rule]:
    """The best rule of each shape on the article's 18 cells, easiest good rule first."""
    cells = fights.wound_chances(6, [2, 3, 4])
    z, h, exact = (cells[column].to_numpy()[:, None] for column in cells)
    best = []
    for shape in SHAPES:
        tries = list(product(*shape.numbers))
        errors = (
            np.abs(shape.percent(z, h, *np.transpose(tries)) / 100 - exact).max(axis=0).round(12)
        )
        best.append(
            min((Rule(shape, n, e) for n, e in zip(tries, errors, strict=True)), key=_effort)
        )
    return sorted(best, key=_effort)


def compare(rule: Rule) -> pd.DataFrame:
    """Both rules, on the article's cases and beyond them. Neither is held to 0-100%."""
    cells = fights.wound_chances(10, range(1, 7))
    estimates = {
        "article's rule": regression.rule_of_thumb(cells)["rule"],
        "new rule": rule.chance(cells),
    }
    cells["in_range"] = (cells["zombies"] <= 6) & cells["hero_dice"].between(2, 4)
    table = cells.assign(**estimates).melt(list(cells), var_name="method", value_name="estimate")
    return table.assign(error=table["estimate"] - table["wound_chance"])


def worst_errors(comparison: pd.DataFrame) -> pd.DataFrame:
    worst = (
        comparison["error"]
        .abs()
        .groupby([comparison["method"], comparison["in_range"]])
        .max()
        .unstack()
    )
    return pd.DataFrame({"in_range": worst[True], "out_of_range": worst[False]}).reset_index()
