"""Distributions of totals, as arrays: `chances[n]` is the chance of a total of n."""

from collections.abc import Iterable
from functools import reduce

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tabletop_odds.dice.notation import Pool, Roll

Chances = NDArray[np.float64]


def certain(total: int = 0) -> Chances:
    chances = np.zeros(total + 1)
    chances[total] = 1
    return chances


def added(parts: Iterable[Chances]) -> Chances:
    """The distribution of a sum of independent totals."""
    return reduce(np.convolve, list(parts) or [certain()])


def mixed(*parts: Chances) -> Chances:
    """Combine outcomes that exclude one another, each already scaled by its own chance."""
    chances = np.zeros(max(map(len, parts)))
    for part in parts:
        chances[: len(part)] += part
    return chances


def mapped(chances: Chances, totals: NDArray[np.int64]) -> Chances:
    """The distribution once each total n has become `totals[n]`."""
    return np.asarray(np.bincount(totals, weights=chances), dtype=float)


def mean_and_sd(chances: Chances, values: Chances | None = None) -> tuple[float, float]:
    totals = np.arange(len(chances)) if values is None else values
    mean = float(totals @ chances)
    return mean, float(np.sqrt((totals - mean) ** 2 @ chances))


def as_series(chances: Chances, name: str, lowest: int = 0) -> pd.Series:
    """From each total that can happen to its chance."""
    totals = pd.RangeIndex(lowest, lowest + len(chances), name=name)
    return pd.Series(chances, totals, name="probability")[chances > 0]


def _one_try(pool: Pool) -> Chances:
    weights = [
        len(pool.reroll) + (0 if face in pool.reroll else pool.sides)
        for face in range(1, pool.sides + 1)
    ]
    weights[: pool.minimum] = [sum(weights[: pool.minimum])]
    if pool.keep == pool.count:
        return added([np.array(weights) / pool.sides**2] * pool.count)
    import icepool  # slow to import, and needed only here

    dice = icepool.Die(dict(enumerate(weights))).simplify().pool(pool.count)
    total = (dice.highest(pool.keep) if pool.highest else dice.lowest(pool.keep)).sum()
    return np.array([count / total.denominator() for count in total.quantities()])


def _pool(pool: Pool) -> Chances:
    """The chances of a pool's totals, from its lowest up."""
    chances = _one_try(pool)
    return chances if pool.tries == 1 else np.diff(chances.cumsum() ** pool.tries, prepend=0)


def from_lowest(roll: Roll) -> Chances:
    """The chances of a roll's totals, from `roll.lowest` up."""
    return added(_pool(pool)[:: pool.sign] for pool in roll.pools)


def floored(roll: Roll) -> Chances:
    """The distribution of a roll's total, where anything below zero counts as zero."""
    chances = from_lowest(roll)
    return mapped(chances, np.maximum(0, roll.lowest + np.arange(len(chances))))


def std_error(successes: int, trials: int) -> float:
    """Of a simulated chance; hedged, so that a run of all successes does not claim to be exact."""
    hedged = (successes + 1) / (trials + 2)
    return float(np.sqrt(hedged * (1 - hedged) / trials))


def error_of_mean(errors: Iterable[float]) -> float:
    """The standard error of the mean of some independent estimates."""
    each = np.fromiter(errors, float)
    return float(np.linalg.norm(each) / len(each))
