"""Best play in a finite game of chance between two sides. Nothing here knows about zombies.

Positions may repeat, as when a re-roll changes nothing, so values are found by iteration.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tabletop_odds.dice.distribution import Chances
from tabletop_odds.inputs.errors import InputError

MAX_POSITIONS = 200_000
_SETTLED, _TIED = 1e-15, 1e-12

Branches = Iterable[tuple[float, Hashable]]


class Choice(NamedTuple):
    """The moves at a position, and where each may lead. With no moves, the game is over."""

    moves: Mapping[Any, Branches]
    maximise: bool = True


class Play(NamedTuple):
    """The chance of each ending under best play, and the move to make at any position."""

    endings: dict[Any, float]
    move: Callable[[Hashable], Any]


class Game:
    def __init__(self, start: Hashable, choice: Callable[[Any], Choice]) -> None:
        """Explore every position that can be reached from `start`."""
        self._index, positions = {start: 0}, [start]
        self._moves: list[Any] = []
        self._endings: dict[int, Any] = {}
        first, signs, chances, targets, row_ends = [], [], [], [], [0]
        for number, position in enumerate(positions):
            if number > MAX_POSITIONS:
                raise InputError(
                    f"these cards are over the limit of {MAX_POSITIONS:,} positions. Combine fewer."
                )
            moves, maximise = choice(position)
            if not moves:
                self._endings[number], moves = position, {None: [(1.0, position)]}
            first.append(len(self._moves))
            signs.append(1.0 if maximise else -1.0)
            for move, branches in moves.items():
                for chance, after in branches:
                    if after not in self._index:
                        self._index[after] = len(positions)
                        positions.append(after)
                    chances.append(chance)
                    targets.append(self._index[after])
                self._moves.append(move)
                row_ends.append(len(targets))
        self._first, self._signs = np.array(first), np.array(signs)
        self._owner = np.repeat(np.arange(len(first)), np.diff(first, append=len(self._moves)))
        self._leads_to = csr_array((chances, targets, row_ends), (len(self._moves), len(first)))

    def play(self, score: Callable[[Any], Sequence[float]]) -> Play:
        """Both sides play for an ending's first score, break ties by its second, and so on.

        Between moves that are equal in every way, the first listed is made.
        """
        ends, sign = list(self._endings), self._signs[self._owner]
        barred = np.zeros(len(self._moves))
        for goal in np.transpose([score(ending) for ending in self._endings.values()]):
            if np.ptp(goal) == 0:
                continue
            values, before = np.zeros(len(self._first)), np.full(len(self._first), np.inf)
            values[ends] = goal / np.abs(goal).max()
            while np.abs(values - before).max() > _SETTLED:
                worth = sign * (self._leads_to @ values) + barred
                best = np.maximum.reduceat(worth, self._first)
                values, before = self._signs * best, values
            barred[worth < best[self._owner] - _TIED] = -np.inf
        allowed = np.flatnonzero(barred == 0)
        chosen = allowed[np.searchsorted(allowed, self._first)]
        reached = self._follow(chosen, ends)
        endings = {
            ending: float(p) for ending, p in zip(self._endings.values(), reached, strict=True) if p
        }
        return Play(endings, lambda position: self._moves[chosen[self._index[position]]])

    def _follow(self, chosen: Any, ends: list[int]) -> Chances:
        step = self._leads_to[chosen].T.tocsr()
        here, reached = np.zeros(len(chosen)), np.zeros(len(ends))
        here[0] = 1
        while here.sum() > _SETTLED:
            here = step @ here
            reached += here[ends]
            here[ends] = 0
        return reached
