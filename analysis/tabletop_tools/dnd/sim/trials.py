"""A quick count of one fight among thousands, on one core, with the heroes set out only once."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dice.distribution import std_error
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.building import Shelf, set_out
from tabletop_tools.dnd.sim.rules import fights as f

MAX_ROUNDS = 100
"""A fight that goes on longer is neither won nor lost."""
FIRST_BATCH, BATCH = 50, 15
STOPPING_BIAS = 0.01
"""To stop as soon as a chance looks sure flatters a lucky start. Its error allows this for that."""
ENOUGH_TO_FIT = 8
"""Of each outcome."""
_SHELF, _ONE_AT_A_TIME = Shelf(), threading.Lock()


class Trial(NamedTuple):
    """`damage_share` is what is lost at the end, and `taken_share` counts what was healed too.

    `std_error` is the largest of the three chances' errors.
    """

    win_probability: float
    someone_drops: float
    wipe: float
    std_error: float
    fights: int
    damage_share: float
    taken_share: float
    rounds: float
    someone_dies: float


def without_luck(happened: NDArray[np.bool_], luck: f.Counts) -> tuple[float, float]:
    """A chance and its standard error, after taking out what the dice's luck explains.

    Luck has a mean of 0, so the chance is where a line through the fights meets no luck at all.
    The error comes from how well that line foretells each fight when it is left out.
    """
    fights, count = len(happened), int(happened.sum())
    chance, error = count / fights, std_error(count, fights)
    if min(count, fights - count) < ENOUGH_TO_FIT:
        return chance, error
    spread = luck.std(axis=0)
    fair = np.abs(luck.mean(axis=0)) < 4 * spread / fights**0.5  # Others are too rare to judge.
    terms = np.column_stack([np.ones(fights), luck[:, fair] / spread[fair]])
    fit = np.linalg.inv(terms.T @ terms + 1e-6 * np.eye(terms.shape[1])) @ terms.T
    line, pull = fit @ happened, (terms * fit.T).sum(axis=1)
    misses = (happened - terms @ line) / np.maximum(1e-3, 1 - pull)
    closer = round(float(np.linalg.norm(fit[0] * misses)), 7)
    return (min(1.0, max(0.0, round(line[0], 7))), closer) if closer < error else (chance, error)


def _chances(by_fight: f.Counts) -> tuple[float, float, float, float]:
    """Of a win, a drop and a wipe, and the largest of their errors."""
    endings, luck = by_fight[:, f.ENDING], by_fight[:, f.LUCK : f.EARLY_LUCK]
    wiped, error = without_luck(endings == f.WIPED, luck)
    won, win_error = 1 - wiped, error
    if endings.max() > f.WIPED:
        won, win_error = without_luck(endings == f.WON, luck)
    dropped, drop_error = without_luck(by_fight[:, f.DROPS] > 0, by_fight[:, f.EARLY_LUCK :])
    return min(won, 1 - wiped), max(dropped, wiped), wiped, max(error, win_error, drop_error)


def trial(lineup: Lineup, fights: int = FIRST_BATCH, error: float | None = None) -> Trial:
    """Play this many fights, and then more until the three chances are within any `error`."""
    aim = 1.0 if error is None else (error**2 - STOPPING_BIAS**2) ** 0.5
    with _ONE_AT_A_TIME:
        _SHELF.tidy(monsters=16)
        fight = set_out(lineup, _SHELF)
        fight.max_rounds = MAX_ROUNDS
        play = simulation.Player(fight, _SHELF, reuse=True)
    by_fight = play(lineup.seed % 2**32, fights)[0]
    while (reached := (chances := _chances(by_fight))[-1]) > aim:
        needed = len(by_fight) * ((reached / aim) ** 2 - 1)
        more = play((lineup.seed + len(by_fight)) % 2**32, max(BATCH, int(0.6 * needed)))[0]
        by_fight = np.concatenate([by_fight, more])
    total = sum(me.first_hp for me in fight.party.members if me.counted)
    left, taken, rounds = by_fight[:, [f.HP_LEFT, f.DAMAGE, f.ROUNDS]].mean(axis=0).tolist()
    dies = max(chances[2], float(np.mean(by_fight[:, f.DEATHS] > 0)))
    reached = reached if error is None else (reached**2 + STOPPING_BIAS**2) ** 0.5
    return Trial(
        *chances[:3],
        reached,
        len(by_fight),
        max(0.0, 1 - left / total),
        taken / total,
        rounds,
        dies,
    )


def damage_dealt(lineup: Lineup, rounds: int, fights: int) -> float:
    """The mean damage to the first monster in so many rounds."""
    shelf = Shelf()
    fight = set_out(lineup, shelf)
    fight.max_rounds, target = rounds, fight.monsters.members[0]
    by_creature = simulation.Player(fight, shelf)(lineup.seed % 2**32, fights)[1]
    return float(target.first_hp - by_creature[target.index, f.LEFT] / fights)
