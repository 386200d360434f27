"""How fast a side gets through its foes, while all of it is standing."""

import math
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice.distribution import Chances, certain, mean_and_sd, mixed
from tabletop_tools.dnd.exact.attacks import turn_damage
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import Lineup


def rounds_at_average(turn: Chances, hp: int) -> float:
    """Hit points over mean damage."""
    mean = mean_and_sd(turn)[0]
    return hp / mean if mean else math.inf


class Pace(NamedTuple):
    """A side's damage in one round, and the hit points that it must get through."""

    damage: Chances
    target: int

    @property
    def rounds(self) -> float:
        return rounds_at_average(self.damage, self.target)


def _pace(side: tuple[StatBlock, ...], foes: tuple[StatBlock, ...]) -> Pace:
    """Everyone makes their usual attacks, on a foe drawn in proportion to hit points."""
    target = sum(foe.count * foe.hp for foe in foes)
    damage = certain()
    for attacker in side:
        turn = mixed(*(f.count * f.hp / target * turn_damage(attacker, f) for f in foes))
        for _ in range(attacker.count):
            damage = np.convolve(damage, turn)
            damage = damage[: np.count_nonzero(np.cumsum(damage[::-1]) > 1e-18)]
    return Pace(damage, target)


def paces(lineup: Lineup) -> tuple[Pace, Pace]:
    return _pace(lineup.party, lineup.monsters), _pace(lineup.monsters, lineup.party)


def expected_rounds(lineup: Lineup) -> float:
    """Roughly how long the usual attacks would take to end a fight."""
    return min(pace.rounds for pace in paces(lineup))
