"""What a party's fight reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from tabletop_odds.dice import Chances
from tabletop_odds.dnd.results import BANDS, Result, band

_DROPS = {"Easy": 0.05, "Medium": 0.15, "Hard": 0.5}
_WIPES = {"Medium": 0.01, "Hard": 0.03, "Deadly": 0.1}
"""The chances that someone drops, and that everyone does, from which a fight is no easier."""


def verdict(damage_share: float, someone_drops: float, wipe: float) -> str:
    """The harshest of what a fight's cost and its two risks would each call it."""
    risks = [(_DROPS, someone_drops), (_WIPES, wipe)]
    names = [n for floors, risk in risks for n, floor in floors.items() if round(risk, 9) >= floor]
    return max([band(damage_share), *names], key=BANDS.__getitem__)


class Outcome(NamedTuple):
    """How a fight in one turn order ends: each side's damage taken, and the round."""

    party: Chances
    monsters: Chances
    rounds: Chances


class Fate(NamedTuple):
    """What becomes of one combatant. Death is NaN for those who make no death saves."""

    name: str
    side: str
    hp: int
    drop_probability: float
    mean_hp_left: float
    death_probability: float


class Spending(NamedTuple):
    """How much of something limited one combatant uses up."""

    name: str
    side: str
    resource: str
    available: int
    mean_spent: float


class Blows(NamedTuple):
    """One combatant's mean damage, and its mean hit points after each round, from round 0."""

    name: str
    side: str
    deals: float
    takes: float
    hp: list[float]


@dataclass(frozen=True, eq=False, repr=False)
class Encounter(Result):
    """A solved group fight. `method` is exact, sampled or simulated, and `reason` says why."""

    wipe_probability: float
    no_drop_probability: float
    fates: tuple[Fate, ...]
    method: str
    reason: str
    unfinished_probability: float = 0.0
    spent: tuple[Spending, ...] = field(default=(), kw_only=True)
    no_drop_std_error: float = field(default=0.0, kw_only=True)
    fled_probability: float = field(default=0.0, kw_only=True)
    """The chance that at least one monster gets away."""
    blows: tuple[Blows, ...] = field(default=(), kw_only=True)
    """Only a simulation has these."""

    @property
    def difficulty(self) -> str:
        return verdict(self.damage_share, 1 - self.no_drop_probability, self.wipe_probability)

    def _quantities(self) -> list[str]:
        own = ["wipe_probability", "no_drop_probability", "unfinished_probability"]
        return [*super()._quantities(), *own, "hp_lost_mean", "healed_mean", "fled_probability"]

    def combatants(self) -> pd.DataFrame:
        return pd.DataFrame(self.fates)

    def resources(self) -> pd.DataFrame:
        """Each combatant's slots and limited uses, and how many are spent on average."""
        return pd.DataFrame(self.spent, columns=list(Spending._fields))

    def length(self) -> pd.DataFrame:
        """The chance that the fight ends in each round."""
        chances = self.ends_in_round[1:]
        return pd.DataFrame({"round": range(1, len(chances) + 1), "probability": chances})
