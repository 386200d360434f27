"""The exact engine.

When a side is attacked in list order, its whole state is one number: the damage along a track of
its members' hit points laid end to end. A fight is then a grid of chances, party track by monster
track, and a turn multiplies that grid by a matrix along the enemy's axis.

That matrix is a narrow band. Within one target each row is the same damage distribution, shifted;
and each attack that might fell the target adds one outer product, of the chance that it does with
what the remaining attacks do to the next in line. Only tiles along the band are stored.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tabletop_odds.dice import Chances, certain, mixed
from tabletop_odds.dnd.duels import MAX_ROUNDS, PAST_THE_LIMIT
from tabletop_odds.dnd.results import NEGLIGIBLE
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.exact.attacks import advance, steps
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.results import Outcome

TILE = 64
_ONES = np.ones(TILE)
_DUST = 1e-14
"""Less chance than this, at the edge of the band or of the live part of the grid, is skipped."""


class Turn(NamedTuple):
    """One combatant's turn, as (first row, matrix) tiles whose columns start at that row too."""

    tiles: list[tuple[int, Chances]]
    reach: int


def _trimmed(chances: Chances) -> Chances:
    return chances[: max(1, np.count_nonzero(np.cumsum(chances[::-1]) > _DUST))]


def turn(attacker: StatBlock, foes: Sequence[StatBlock]) -> Turn:
    keys = [foes.index(foe) for foe in foes]  # like foes share their work
    plans = {key: steps(attacker.attacks, attacker.once_per_turn, foes[key]) for key in set(keys)}

    @cache
    def against(
        key: int, first: int, spent: bool
    ) -> tuple[Chances, list[tuple[Chances, int, bool]]]:
        """Attacks from `first` on: the damage if the foe stays up, and each way that it may drop.

        A way is the chance of it by hit points left, and where the turn goes on from.
        """
        hp, totals, drops = foes[key].hp, {spent: certain()}, []
        for number, step in enumerate(plans[key][first:], first + 1):
            for before, after, damage in step:
                if before in totals and len(damage) > 1:
                    at_least = np.append(0, np.cumsum(damage[::-1])[-2::-1])
                    fells = np.convolve(totals[before], at_least[: hp + 1])[: hp + 1]
                    drops.append((_trimmed(fells), number, after))
            totals = {flag: _trimmed(total[:hp]) for flag, total in advance(totals, step).items()}
        return mixed(*totals.values()), drops

    @cache
    def onward(index: int, first: int, spent: bool) -> Chances:
        """Distance along the track from an unhurt foe, with the attacks from `first` on."""
        if index == len(foes):
            return certain()
        hp = foes[index].hp
        stays, drops = against(keys[index], first, spent)
        beyond = [fells[hp] * onward(index + 1, *rest) for fells, *rest in drops if len(fells) > hp]
        return _trimmed(mixed(stays, *(np.append(np.zeros(hp), part) for part in beyond)))

    tiles, reach, start = [], 0, 0
    for index, foe in enumerate(foes):
        stays, drops = against(keys[index], 0, attacker.once_per_turn is None)
        tails = [onward(index + 1, number, spent) for _, number, spent in drops]
        danger = max((len(fells) - 1 for fells, _, _ in drops), default=0)
        felled, after = _stacked([fells for fells, _, _ in drops], foe.hp + 1), _stacked(tails)
        padded = np.concatenate([np.zeros(TILE - 1), stays, np.zeros(TILE - 1)])
        shifted = sliding_window_view(padded, TILE + len(stays) - 1)[::-1].copy()
        for row in range(0, foe.hp, TILE):
            left = foe.hp - row
            tile = shifted[:left, :left]
            if left - len(tile) < danger:
                gap = np.zeros((len(tile), left - tile.shape[1]))
                tile = np.hstack([tile, gap, felled[:, left : left - len(tile) : -1].T @ after])
            tiles.append((start + row, tile))
        reach, start = max(reach, len(stays), danger + after.shape[1]), start + foe.hp
    return Turn(tiles, reach)


def _stacked(rows: list[Chances], width: int = 0) -> Chances:
    matrix = np.zeros((len(rows), width or max(map(len, rows), default=1)))
    for target, row in zip(matrix, rows, strict=True):
        target[: len(row)] = row
    return matrix


def _take_turn(grid: Chances, move: Turn, low: int, high: int) -> None:
    """Move chances along the columns, in place, from the far end back."""
    for start, tile in reversed(move.tiles):
        height, width = tile.shape
        if low < start + height and start < high:
            rows = grid
            if len(grid) > 2 * TILE:  # in a big grid, most of a strip is empty
                [busy] = np.nonzero(grid[:, start : start + height] @ _ONES[:height] > _DUST / TILE)
                rows = grid[busy[0] : busy[-1] + 1] if len(busy) else grid[:0]
            source = rows[:, start : start + height]
            moved = np.matmul(source, tile, out=np.empty_like(source, shape=(len(rows), width)))
            source[:] = moved[:, :height]
            rows[:, start + height : start + width] += moved[:, height:]


class Tracks:
    """Both sides' turns, built once and then played in any order."""

    def __init__(self, party: Sequence[StatBlock], monsters: Sequence[StatBlock]) -> None:
        self._size = sum(c.hp for c in party), sum(c.hp for c in monsters)
        self._members: list[tuple[int, int, Turn]] = []
        for side, (own, foes) in enumerate([(party, monsters), (monsters, party)]):
            turns = {key: turn(c, foes) for key, c in {id(c): c for c in own}.items()}
            ends = accumulate(c.hp for c in own)
            self._members += [(side, end, turns[id(c)]) for c, end in zip(own, ends, strict=True)]

    def play(
        self, order: Sequence[int], surprised: int | None, reached: Callable[[float], object]
    ) -> Outcome:
        """Fight to the end, telling `reached` how far along the tracks it has come.

        The last row and column of the grid hold the finished fights.
        """
        grid = np.zeros((self._size[0] + 1, self._size[1] + 1))
        grid[0, 0] = 1
        views, low, high, ended = (grid, grid.T), [0, 0], [1, 1], [0.0]
        for number in count(1):
            for side, end, move in (self._members[index] for index in order):
                if low[side] < end and (number > 1 or side != surprised):
                    foe = 1 - side
                    _take_turn(
                        views[side][low[side] : min(end, high[side])], move, low[foe], high[foe]
                    )
                    high[foe] = min(self._size[foe], high[foe] + move.reach)
            ended.append(grid[-1].sum() + grid[:, -1].sum())
            live = grid[low[0] : high[0], low[1] : high[1]]
            margins = live.sum(axis=1), live.sum(axis=0)
            if margins[0].sum() < NEGLIGIBLE:
                break
            if number == MAX_ROUNDS:
                raise InputError(PAST_THE_LIMIT)
            for side, margin in enumerate(margins):
                low[side] += int(np.searchsorted(np.cumsum(margin), _DUST))
                high[side] -= int(np.searchsorted(np.cumsum(margin[::-1]), _DUST))
            reached(max(low[side] / self._size[side] for side in (0, 1)))
        assert abs(1 - ended[-1]) < 1e-9, "more than the negligible tail was lost"
        wiped, won = grid[-1, :-1], grid[:-1, -1]
        return Outcome(
            np.append(won, wiped.sum()), np.append(wiped, won.sum()), np.diff(ended, prepend=0)
        )
