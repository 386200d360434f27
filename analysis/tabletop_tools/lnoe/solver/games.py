"""Best play in a finite game of chance between two sides. Nothing here knows about zombies.

Positions are valued from the end backwards. Those that can repeat, as when a re-roll changes
nothing, are gone over until their values settle.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array

from tabletop_odds.inputs.errors import InputError

MAX_POSITIONS = 1_000_000
SETTLED, _TIED = 1e-14, 1e-12

Branches = Iterable[tuple[float, Hashable]]
Values = NDArray[np.float64]
"""A row for each position. The first columns are goals; any others are only kept track of."""
Places = NDArray[np.int64]


class Choice(NamedTuple):
    """The moves at a position, and where each may lead. With no moves, it is an end."""

    moves: Mapping[Any, Branches]
    maximise: bool = True


class _Graph(NamedTuple):
    """The positions with moves, laid out in the `order` in which they are solved."""

    first_move: Places
    first_branch: Places
    targets: Places
    chances: Values
    signs: Values
    order: Places
    most_moves: int


def _sweep(graph: _Graph, groups: Places, values: Values, goals: int, chosen: Places) -> None:
    first_move, first_branch, targets, chances, signs, order, most_moves = graph
    width = values.shape[1]
    worth, allowed = np.zeros((most_moves, width)), np.zeros(most_moves, np.bool_)
    for group in range(len(groups)):
        moving = True
        while moving:
            moving = False
            for step in range(groups[group, 0], groups[group, 1]):
                at, first, sign = order[step], first_move[step], signs[step]
                moves = first_move[step + 1] - first
                for move in range(moves):
                    allowed[move] = True
                    for column in range(width):
                        total = 0.0
                        for to in range(first_branch[first + move], first_branch[first + move + 1]):
                            total += chances[to] * values[targets[to], column]
                        worth[move, column] = total
                made = 0
                for column in range(width):
                    value = worth[made, column]
                    if column < goals and moves > 1:
                        for move in range(made + 1, moves):
                            if allowed[move] and sign * worth[move, column] > sign * value:
                                value = worth[move, column]
                        for move in range(made, moves):
                            allowed[move] &= sign * (value - worth[move, column]) <= _TIED
                        while not allowed[made]:
                            made += 1
                    if groups[group, 2] and abs(value - values[at, column]) > SETTLED * (
                        1 + abs(value)
                    ):
                        moving = True
                    values[at, column] = value
                chosen[at] = made


@cache
def _compiled_sweep() -> Any:
    import numba  # slow to import, and checking parameters has no need of it

    try:
        return numba.njit(cache=True, nogil=True)(_sweep)
    except RuntimeError:  # There is nowhere to keep it.
        return numba.njit(nogil=True)(_sweep)


class Game:
    def __init__(self, starts: Iterable[Hashable], choice: Callable[[Any], Choice]) -> None:
        """Explore every position that can be reached from the `starts`."""
        self.positions: list[Any] = list(dict.fromkeys(starts))
        self.index = index = {start: number for number, start in enumerate(self.positions)}
        self.ends: list[int] = []
        self._choice = choice
        first_move, first_branch, signs, chances, targets = [0], [0], [], [], []
        for number, position in enumerate(self.positions):
            if number > MAX_POSITIONS:
                raise InputError(
                    f"these cards are over the limit of {MAX_POSITIONS:,} positions. Combine fewer."
                )
            moves, maximise = choice(position)
            if not moves:
                self.ends.append(number)
            for branches in moves.values():
                for chance, after in branches:
                    targets.append(target := index.setdefault(after, len(index)))
                    chances.append(chance)
                    if target == len(self.positions):
                        self.positions.append(after)
                first_branch.append(len(targets))
            first_move.append(len(first_branch) - 1)
            signs.append(1.0 if maximise else -1.0)
        moves_at, branches_at = np.array(first_move), np.array(first_branch)
        leads_to = np.array(targets, dtype=np.int64)
        order, self.groups = _backwards(branches_at[moves_at], leads_to)
        moves_at, made = _gathered(moves_at, order)
        branches_at, taken = _gathered(branches_at, made)
        most = int(np.diff(moves_at).max(initial=1))
        self._graph = _Graph(
            moves_at,
            branches_at,
            leads_to[taken],
            np.array(chances)[taken],
            np.array(signs)[order],
            order,
            most,
        )
        self._chosen = np.zeros(len(index), dtype=np.int64)

    def one_of_each_group(self) -> list[Any]:
        return [self.positions[at] for at in self._graph.order[self.groups[:, 0]]]

    def solve(self, values: Values, goals: int, groups: Places | None = None) -> None:
        """Fill in `values` from its rows for the ends; the other rows are a first guess.

        Both sides play for the first goal, break ties by the second, and so on. Between moves
        that are equal in every way, the first listed is made.
        """
        groups = self.groups if groups is None else groups
        _compiled_sweep()(self._graph, groups, values, goals, self._chosen)

    def move(self, position: Hashable) -> Any:
        """The best move, as last solved."""
        return list(self._choice(position).moves)[self._chosen[self.index[position]]]


def _gathered(firsts: Places, order: Places) -> tuple[Places, Places]:
    """Runs that start at `firsts`, put in another order: their new starts, and their items."""
    sizes = np.diff(firsts)[order]
    starts = np.concatenate([[0], sizes.cumsum()])
    return starts, np.repeat(firsts[order] - starts[:-1], sizes) + np.arange(starts[-1])


def _backwards(first_branch: Places, targets: Places) -> tuple[Places, Places]:
    """The positions with moves, each after all that it leads to, as far as loops allow.

    Those in one loop form a group: where it starts and stops in that order, and whether it loops.
    """
    count, exits = len(first_branch) - 1, np.diff(first_branch)
    links = csr_array((np.ones(len(targets)), targets.copy(), first_branch.copy()), (count, count))
    links.sum_duplicates()
    _, group = csgraph.connected_components(links, connection="strong")
    before, after = np.repeat(group, exits), group[targets]
    if (before < after).any():  # SciPy numbers them backwards, but does not promise to.
        group[:] = before[:] = after[:] = 0
    order = np.flatnonzero(exits)[::-1]
    order = order[np.argsort(group[order], kind="stable")]
    numbers, starts, sizes = np.unique(group[order], return_index=True, return_counts=True)
    loops = np.isin(numbers, before[before == after])
    return order, np.column_stack([starts, starts + sizes, loops]).astype(np.int64)
