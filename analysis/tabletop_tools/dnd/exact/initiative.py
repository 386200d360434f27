"""Turn orders and their exact chances: d20 plus a bonus, with ties broken at random."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dice.distribution import Chances


def orders(
    bonuses: Sequence[int], slow: Sequence[int] = ()
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Every possible order of the groups, with its chance. The `slow` have disadvantage.

    Orders grow from the front. `ends[k, v]` is the chance of the order so far with its last k + 1
    groups tied on total v; a tie of n falls in the wanted order one time in n factorial.
    """
    totals = np.arange(min(bonuses) + 1, max(bonuses) + 21)
    rolls = [((totals > bonus) & (totals <= bonus + 20)) / 20 for bonus in bonuses]
    for group in slow:
        rolls[group] *= (41 - 2 * (totals - bonuses[group])) / 20

    def grow(order: tuple[int, ...], ends: Chances) -> Iterator[tuple[tuple[int, ...], float]]:
        if len(order) == len(bonuses):
            yield order, float(ends.sum())
        higher = np.append(np.cumsum(ends.sum(axis=0)[:0:-1])[::-1], 0)
        follows = np.vstack([higher, ends / np.arange(2, len(ends) + 2)[:, None]])
        for group, roll in enumerate(rolls):
            if group not in order and (longer := follows * roll).any():
                yield from grow((*order, group), longer)

    for group, roll in enumerate(rolls):
        yield from grow((group,), roll[None, :])


def roll(
    bonuses: Sequence[int], times: int, rng: np.random.Generator, slow: Sequence[int] = ()
) -> NDArray[np.intp]:
    """Random orders, one to a row. The fractional part of each roll breaks ties."""
    rolls = 20 * rng.random((times, len(bonuses)))
    for group in slow:
        rolls[:, group] = (
            np.minimum(rolls[:, group] // 1, rng.integers(0, 20, times)) + rolls[:, group] % 1
        )
    return np.argsort(-(rolls + bonuses), axis=1)
