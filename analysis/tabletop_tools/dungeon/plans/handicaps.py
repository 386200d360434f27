"""Gold targets that give every seat the same chance, when each plays its best reply."""

import math

import numpy as np

from tabletop_tools.dungeon.engine.records import Array
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans import replies
from tabletop_tools.dungeon.plans.replies import Table

CLOSE_ENOUGH, TRIES, GAMES = 0.018, 5, 20_000
"""The search aims well inside the three points that are promised, to leave room for luck."""
RESPONSE = 0.35
"""Roughly the share by which a target must rise to cut its seat's odds by a factor of e."""


def _unit(world: World, target: int) -> int:
    """The step of a round target: 500 gp, or less for a short game, but never less than a coin."""
    coin = math.gcd(*(card.gp for _, treasures in world.cards.values() for card in treasures))
    return max(next((n for n in (500, 250, 100, 50, 10) if 12 * n <= target), 1), min(coin, 500), 1)


def _rough(world: World, names: tuple[str, ...], given: tuple[int, ...]) -> Array:
    """Learn targets and plans together. Winners need more and losers less, and then all shrink
    until nobody needs more than at first."""
    table, targets = Table(world, names, given), np.array(given, float)
    for number in range(replies.ROUNDS):
        rates = table.practise(f"rough {number}") + 0.01
        targets *= np.clip(rates / rates.mean(), 0.3, 3) ** (RESPONSE * min(1, 6 / (number + 1)))
        targets /= (targets / given).max()
        table.aim_at(tuple(math.ceil(target - 1e-6) for target in targets))
    return targets.round(3)


def _rounded(world: World, targets: Array) -> tuple[int, ...]:
    units = [_unit(world, round(target)) for target in targets]
    return tuple(max(1, round(t / unit)) * unit for t, unit in zip(targets, units, strict=True))


def _gaps(table: Table) -> Array:
    games = table.schools[0].affordable(GAMES)
    rates = table.wins(games, "handicap").sum(axis=0) / games
    gaps: Array = rates - rates.mean()
    return gaps


def _neighbours(
    world: World, targets: tuple[int, ...], gaps: Array, anchor: int
) -> list[tuple[int, ...]]:
    """Targets that move one seat towards fair, the likeliest first; by half a step if need be."""
    share, options = 1 / len(targets), []
    for place, (target, gap) in enumerate(zip(targets, gaps, strict=True)):
        unit = _unit(world, target)
        for change in {unit * n // 2 for n in (1, 2, 4, 6, 10) if unit == 500 or n > 1}:
            moved = target + int(math.copysign(change, gap))
            if moved > 0 and place != anchor:
                lost = math.log(moved / target) / RESPONSE * share * (1 - share)
                after = gaps + lost / (len(targets) - 1)
                after[place] = gap - lost
                guess = np.abs(after).max() + np.abs(after).mean() + 0.01 * (moved % unit > 0)
                options.append((round(guess, 9), (*targets[:place], moved, *targets[place + 1 :])))
    return [option for _, option in sorted(options)]


def fair(world: World, names: tuple[str, ...], given: tuple[int, ...]) -> Table:
    """The fairest table found. Each that is tried learns from nothing, as a rerun of it would."""
    rough = _rough(world, names, given)
    anchor, rounded = int((rough / given).argmax()), _rounded(world, rough)
    targets, tried = (*rounded[:anchor], given[anchor], *rounded[anchor + 1 :]), {}
    for _ in range(TRIES):
        tried[targets] = _gaps(replies.settle(world, names, targets))
        best = min(tried, key=lambda option: np.abs(tried[option]).max())
        untried = [t for t in _neighbours(world, best, tried[best], anchor) if t not in tried]
        if np.abs(tried[best]).max() <= CLOSE_ENOUGH or not untried:
            break
        targets = untried[0]
    return replies.settle(world, names, best)
