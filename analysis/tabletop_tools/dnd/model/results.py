"""What every kind of fight reports."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.dice.distribution import Chances, as_series, mean_and_sd

NEGLIGIBLE = 1e-12
"""An exact fight is followed until the chance that it still goes on is below this."""

BANDS = {"Trivial": 0.0, "Easy": 0.15, "Medium": 0.30, "Hard": 0.45, "Deadly": 0.70}
"""Tom Dunn's difficulties: the share of its hit points that a side expects to lose."""


def band(damage_share: float) -> str:
    return [name for name, floor in BANDS.items() if round(damage_share, 9) >= floor][-1]


_DROPS = {"Easy": 0.05, "Medium": 0.15, "Hard": 0.5}
_WIPES = {"Medium": 0.01, "Hard": 0.03, "Deadly": 0.1}
"""The chances that someone drops, and that everyone does, from which a fight is no easier."""


def verdict(damage_share: float, someone_drops: float, wipe: float) -> str:
    """The harshest of what a fight's cost and its two risks would each call it."""
    risks = [(_DROPS, someone_drops), (_WIPES, wipe)]
    names = [n for floors, risk in risks for n, floor in floors.items() if round(risk, 9) >= floor]
    return max([band(damage_share), *names], key=BANDS.__getitem__)


class Summarised:
    """Shows its `summary` in Jupyter and at the prompt, in place of its arrays."""

    def summary(self) -> pd.DataFrame:
        raise NotImplementedError

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={value:.4g}" for name, value in self.summary().to_numpy())
        return f"{type(self).__name__}({figures})"

    def _repr_html_(self) -> str:
        return self.summary().to_html(index=False, float_format="{:.4g}".format)


@dataclass(frozen=True, eq=False, repr=False)
class Result(Summarised):
    """A fight as the first combatant, or the party, sees it.

    `damage_taken` counts every blow. `hp_lost` is what is still missing at the end, after any
    healing.
    """

    win_probability: float
    ends_in_round: Chances
    damage_taken: Chances
    total_hp: int
    std_error: float
    after_healing: Chances | None = field(default=None, kw_only=True)

    @property
    def hp_lost(self) -> Chances:
        return self.damage_taken if self.after_healing is None else self.after_healing

    @property
    def rounds(self) -> pd.Series:
        """The chance that the fight ends in each round."""
        return as_series(self.ends_in_round, "round")

    @property
    def losses(self) -> pd.Series:
        """The chance of each number of hit points lost."""
        return as_series(self.hp_lost, "hp_lost")

    @property
    def mean_rounds(self) -> float:
        return mean_and_sd(self.ends_in_round)[0]

    @property
    def damage_taken_mean(self) -> float:
        return mean_and_sd(self.damage_taken)[0]

    @property
    def damage_taken_sd(self) -> float:
        return mean_and_sd(self.damage_taken)[1]

    @property
    def hp_lost_mean(self) -> float:
        return mean_and_sd(self.hp_lost)[0]

    @property
    def healed_mean(self) -> float:
        return max(0.0, round(self.damage_taken_mean - self.hp_lost_mean, 9))

    @property
    def damage_share(self) -> float:
        return self.hp_lost_mean / self.total_hp

    @property
    def difficulty(self) -> str:
        return band(self.damage_share)

    def _quantities(self) -> list[str]:
        damage = ["damage_taken_mean", "damage_taken_sd", "damage_share"]
        return ["win_probability", "std_error", "mean_rounds", *damage]

    def summary(self) -> pd.DataFrame:
        rows = [(name, float(getattr(self, name))) for name in self._quantities()]
        return pd.DataFrame(rows, columns=["quantity", "value"])

    def final_damage(self) -> pd.DataFrame:
        """The chance of each number of hit points lost, and the band that it falls in."""
        damage = np.arange(len(self.hp_lost))
        bands = [band(amount / self.total_hp) for amount in damage]
        return pd.DataFrame({"damage": damage, "probability": self.hp_lost, "band": bands})

    def bands(self) -> pd.DataFrame:
        """The chance that the fight plays out as each difficulty."""
        chances = self.final_damage().groupby("band")["probability"].sum()
        return chances.reindex(pd.Index(BANDS, name="band"), fill_value=0.0).reset_index()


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

    @property
    def difficulty(self) -> str:
        return verdict(self.damage_share, 1 - self.no_drop_probability, self.wipe_probability)

    def _quantities(self) -> list[str]:
        own = ["wipe_probability", "no_drop_probability", "unfinished_probability"]
        return [*super()._quantities(), *own, "hp_lost_mean", "healed_mean"]

    def combatants(self) -> pd.DataFrame:
        return pd.DataFrame(self.fates)

    def resources(self) -> pd.DataFrame:
        """Each combatant's slots and limited uses, and how many are spent on average."""
        return pd.DataFrame(self.spent, columns=list(Spending._fields))

    def length(self) -> pd.DataFrame:
        """The chance that the fight ends in each round."""
        chances = self.ends_in_round[1:]
        return pd.DataFrame({"round": range(1, len(chances) + 1), "probability": chances})
