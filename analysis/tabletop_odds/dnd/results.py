"""What every kind of fight reports."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from tabletop_odds.dice import Chances, as_series, mean_and_sd

NEGLIGIBLE = 1e-12
"""An exact fight is followed until the chance that it still goes on is below this."""

BANDS = {"Trivial": 0.0, "Easy": 0.15, "Medium": 0.30, "Hard": 0.45, "Deadly": 0.70}
"""Tom Dunn's difficulties: the share of its hit points that a side expects to lose."""


def band(damage_share: float) -> str:
    return [name for name, floor in BANDS.items() if round(damage_share, 9) >= floor][-1]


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
