"""Approximations to a duel: average damage, and the Gaussian."""

import math
from collections.abc import Iterable
from itertools import count

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from tabletop_odds import dice
from tabletop_odds.dice import Chances, certain, mean_and_sd
from tabletop_odds.dnd.duels import Duel, attack, race, reach_chances

GOOD_FIT = 0.95
CRIT = 1 / 20


def average_winner_is_first(first_needs: float, second_needs: float) -> bool:
    return bool(np.ceil(round(first_needs, 9)) <= np.ceil(round(second_needs, 9)))


def average_damage(fight: Duel, without_crits: Iterable[Chances]) -> pd.DataFrame:
    """Rounds that each side needs at its average damage, with crits and the article's way.

    That counts only the hits that are not crits, so it needs each side's turn `without_crits`.
    """
    sides = [(fight.first, fight.second), (fight.second, fight.first)]
    rows = [
        (me.name, *mean_and_sd(me.turn), *(rounds_at_average(it, foe.hp) for it in (me.turn, bare)))
        for (me, foe), bare in zip(sides, without_crits, strict=True)
    ]
    columns = ["name", "damage_a_round", "sd", "rounds_needed", "rounds_ignoring_crits"]
    return pd.DataFrame(rows, columns=columns).replace(math.inf, math.nan)


def gaussian_reach(turn: Chances, hp: int, rounds: int, correction: float = 0.5) -> Chances:
    """The Gaussian's chance of first reaching `hp` in rounds 1, 2, ..."""
    mean, sd = mean_and_sd(turn)
    t = np.arange(1, rounds + 1)
    excess = mean * t - (hp - correction)
    reached = scipy.special.ndtr(excess / (sd * np.sqrt(t))) if sd > 1e-6 else excess >= -1e-9
    return np.diff(reached.astype(float), prepend=0)


def gaussian_win(
    turns: tuple[Chances, Chances], targets: tuple[int, int], correction: float = 0.5
) -> float:
    """The first side's chance to win if both sides' totals are Gaussian."""
    needs = min(map(rounds_at_average, turns, targets))
    rounds = 200 + math.ceil(60 * needs)
    reaches = (
        gaussian_reach(t, hp, rounds, correction) for t, hp in zip(turns, targets, strict=True)
    )
    return float(race(*reaches)[0].sum())


def win_estimates(fight: Duel) -> pd.DataFrame:
    """The first combatant's chance to win by each method, and each one's error."""
    targets = fight.second.hp, fight.first.hp
    needs = map(rounds_at_average, fight.turn_damage, targets)
    estimates = {
        "exact": fight.win_probability,
        "Gaussian, corrected": gaussian_win(fight.turn_damage, targets),
        "Gaussian, uncorrected": gaussian_win(fight.turn_damage, targets, 0),
        "average damage": float(average_winner_is_first(*needs)),
    }
    return against_the_first(estimates)


def against_the_first(estimates: dict[str, float]) -> pd.DataFrame:
    table = pd.DataFrame(estimates.items(), columns=["method", "win_probability"])
    return table.assign(error=table["win_probability"] - table["win_probability"][0])


def _against_gaussian(total: Chances) -> tuple[NDArray[np.int64], Chances, Chances]:
    """Totals within four standard deviations, their chances, and the Gaussian density there."""
    mean, sd = mean_and_sd(total)
    damage = np.arange(round(mean - 4 * sd), round(mean + 4 * sd) + 1)
    exact = np.append(total, 0)[np.where((damage >= 0) & (damage < len(total)), damage, -1)]
    if sd < 1e-6:
        return damage, exact, exact
    return damage, exact, scipy.stats.norm.pdf(damage, mean, sd)


def _r_squared(exact: Chances, gaussian: Chances) -> float:
    spread = np.sum((exact - exact.mean()) ** 2)
    return float(1 - np.sum((exact - gaussian) ** 2) / spread) if spread else 1.0


def gaussian_fit(turn: Chances, rounds: int = 3) -> pd.DataFrame:
    """Total damage after each round, beside the Gaussian of the same mean and spread."""
    tables, total = [], certain()
    for number in range(1, rounds + 1):
        total = np.convolve(total, turn)
        damage, exact, gaussian = _against_gaussian(total)
        columns = {"damage": damage, "probability": exact, "gaussian": gaussian}
        tables.append(
            pd.DataFrame({"round": number, **columns, "r_squared": _r_squared(exact, gaussian)})
        )
    return pd.concat(tables, ignore_index=True)


def attacks_for_gaussian() -> pd.DataFrame:
    """How many attacks with a bare die it takes for a Gaussian to fit their total well."""
    rows = []
    for sides in (4, 6, 8, 10, 12):
        for percent in range(20, 100, 5):
            total = one = attack(percent / 100, CRIT, dice.parse(f"d{sides}"))
            for attacks in count(1):
                if _r_squared(*_against_gaussian(total)[1:]) >= GOOD_FIT:
                    rows.append((f"d{sides}", percent / 100, attacks))
                    break
                total = np.convolve(total, one)
    return pd.DataFrame(rows, columns=["die", "hit_chance", "attacks"])


def stress_test(fight: Duel, turn: Chances) -> pd.DataFrame:
    """The Gaussian's hardest case: a `turn` of just one attack, against half the target."""
    hp = math.ceil(fight.second.hp / 2)
    needs = rounds_at_average(turn, hp)
    rounds = 4 + math.ceil(2 * needs) if needs < 2_000 else 4
    columns = {
        "exact": reach_chances(turn, hp, rounds),
        "gaussian": gaussian_reach(turn, hp, rounds),
        "uncorrected": gaussian_reach(turn, hp, rounds, 0),
    }
    table = pd.DataFrame({"hp": hp, "round": range(1, rounds + 1), **columns})
    error = table["gaussian"] - table["exact"]
    return table.assign(error=error, cumulative_error=error.cumsum())


def rounds_at_average(turn: Chances, hp: int) -> float:
    """Hit points over mean damage."""
    mean = mean_and_sd(turn)[0]
    return hp / mean if mean else math.inf
