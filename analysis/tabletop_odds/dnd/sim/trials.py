"""A quick count of one fight among thousands, on one core, with the heroes set out only once."""

from typing import NamedTuple

import numpy as np

from tabletop_odds.dice.distribution import std_error
from tabletop_odds.dnd.model.lineups import Lineup
from tabletop_odds.dnd.sim import fights as f
from tabletop_odds.dnd.sim import simulation
from tabletop_odds.dnd.sim.building import Shelf, set_out

MAX_ROUNDS = 100
"""A fight that goes on longer is neither won nor lost."""
FIRST_BATCH, BATCH = 50, 15
_SHELF = Shelf()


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


def _counts(by_fight: f.Counts) -> list[int]:
    endings = np.bincount(by_fight[:, f.ENDING], minlength=f.TOO_LONG + 1).tolist()
    return [endings[f.WON], int(np.count_nonzero(by_fight[:, f.DROPS])), endings[f.WIPED]]


def _error(by_fight: f.Counts) -> float:
    return max(std_error(count, len(by_fight)) for count in _counts(by_fight))


def trial(lineup: Lineup, fights: int = FIRST_BATCH, error: float = 1.0) -> Trial:
    """Play this many fights, and then more until the three chances are within `error`."""
    _SHELF.tidy(monsters=16)
    fight = set_out(lineup, _SHELF)
    fight.max_rounds = MAX_ROUNDS
    play, _ = simulation.player(fight, _SHELF)
    by_fight = play(lineup.seed % 2**32, fights)[0]
    while (reached := _error(by_fight)) > error:
        needed = len(by_fight) * ((reached / error) ** 2 - 1)
        more = play((lineup.seed + len(by_fight)) % 2**32, max(BATCH, int(0.7 * needed)))[0]
        by_fight = np.concatenate([by_fight, more])
    total = sum(me.first_hp for me in fight.party.members if me.master is None)
    won, dropped, wiped = (count / len(by_fight) for count in _counts(by_fight))
    left, taken, rounds = by_fight[:, [f.HP_LEFT, f.DAMAGE, f.ROUNDS]].mean(axis=0).tolist()
    lost = max(0.0, 1 - left / total)
    return Trial(won, dropped, wiped, reached, len(by_fight), lost, taken / total, rounds)


def damage_dealt(lineup: Lineup, rounds: int, fights: int) -> float:
    """The mean damage to the first monster in so many rounds."""
    shelf = Shelf()
    fight = set_out(lineup, shelf)
    fight.max_rounds, target = rounds, fight.monsters.members[0]
    by_creature = simulation.player(fight, shelf)[0](lineup.seed % 2**32, fights)[1]
    return float(target.first_hp - by_creature[target.index, f.LEFT] / fights)
