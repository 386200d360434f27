"""What the survey says about XP budgets, difficulty bands and the Gaussian."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.model.results import BANDS
from tabletop_tools.dnd.read.presets import xp_budgets
from tabletop_tools.dnd.studies.survey import TIERS

OFF_THE_SCALE = 0.9
FULLER = "plus level and count"


def on_budget(table: pd.DataFrame) -> pd.DataFrame:
    """The fights that were chosen by their XP alone, and so can judge it fairly."""
    return table[(table["budget"] != "") & (table["damage_share"] > 0)]


def by_budget(table: pd.DataFrame) -> pd.DataFrame:
    tiers = on_budget(table).groupby("budget")
    summary = tiers.agg(
        fights=("wipe", "size"),
        hp_lost_10th=("damage_share", lambda share: share.quantile(0.1)),
        hp_lost_median=("damage_share", "median"),
        hp_lost_90th=("damage_share", lambda share: share.quantile(0.9)),
        someone_drops=("someone_drops", "mean"),
        wipe=("wipe", "mean"),
        someone_drops_median=("someone_drops", "median"),
        wipe_median=("wipe", "median"),
    )
    return summary.loc[
        [tier for tier in (*TIERS, *RATINGS[2014]) if tier in summary.index]
    ].reset_index()


class BudgetFit(NamedTuple):
    coefficients: pd.DataFrame
    r_squared: dict[str, float]
    typical_miss: float
    fights: pd.DataFrame


def fit(table: pd.DataFrame) -> BudgetFit:
    """Logistic curves for the share of hit points lost: on log XP, then with log level and count.

    A share cannot pass 100%, so a straight line would not do. Errors are clustered by monster.
    """
    from statsmodels.genmod.api import GLM, families  # slow to import

    fights = on_budget(table)
    share = fights["damage_share"]
    logs = (
        fights[["xp_share", "level", "count"]]
        .apply(np.log)
        .add_prefix("log_")
        .assign(intercept=1.0)
    )
    more_terms = [name for name in ("log_level", "log_count") if logs[name].nunique() > 1]
    clusters = {"groups": fights["monster"].factorize()[0]}
    curves = {
        name: GLM(share, logs[["intercept", "log_xp_share", *more]], families.Binomial()).fit(
            cov_type="cluster", cov_kwds=clusters
        )
        for name, more in {"XP alone": [], FULLER: more_terms}.items()
    }
    coefficients = pd.concat(
        {
            name: pd.DataFrame({"estimate": c.params, "std_error": c.bse})
            for name, c in curves.items()
        },
        names=["model", "term"],
    )
    misses = {name: np.mean((share - c.fittedvalues) ** 2) for name, c in curves.items()}
    alone, full = curves.values()
    return BudgetFit(
        coefficients.reset_index(),
        {name: float(1 - miss / np.var(share)) for name, miss in misses.items()},
        float(np.sqrt(misses["XP alone"])),
        fights[["monster", "count", "level", "xp_share", "damage_share", "left_out"]].assign(
            by_xp=alone.fittedvalues, by_more=full.fittedvalues
        ),
    )


def monsters(curve: BudgetFit) -> pd.DataFrame:
    """The multiple of its XP at which the fuller curve predicts each monster's damage.

    It is blank for a monster that all but wipes the party in every fight, which sets no ceiling.
    """
    slope = curve.coefficients.set_index(["model", "term"])["estimate"][FULLER]["log_xp_share"]

    def shift(fights: pd.DataFrame) -> float:
        if fights["damage_share"].min() > OFF_THE_SCALE:
            return np.nan
        odds, lost = (
            scipy.special.logit(fights["by_more"].to_numpy()),
            fights["damage_share"].mean(),
        )
        return float(
            scipy.optimize.brentq(
                lambda step: scipy.special.expit(odds + step).mean() - lost, -40, 40
            )
        )

    rows = [
        (name, np.exp(shift(fights) / slope), len(fights), fights["left_out"].iloc[0])
        for name, fights in curve.fights.groupby("monster")
    ]
    ranked = pd.DataFrame(rows, columns=["monster", "xp_multiple", "fights", "left_out"]).round(6)
    return ranked.sort_values("xp_multiple", ascending=False, kind="stable", ignore_index=True)


def by_level(
    curve: BudgetFit,
    levels: Iterable[int],
    party_size: int,
    top: Callable[[int], float] | None = None,
) -> pd.DataFrame:
    """The 2024 budgets, and the XP at which three typical monsters reach each band.

    `top` gives the XP that is an `xp_share` of 1, if that is not the high budget.
    """
    terms = curve.coefficients.set_index(["model", "term"])["estimate"][FULLER]
    rows = []
    for level in levels:
        budgets = {tier: party_size * xp for tier, xp in xp_budgets(level).items()}
        base = (
            terms["intercept"]
            + terms.get("log_level", 0) * np.log(level)
            + terms.get("log_count", 0) * np.log(3)
        )
        bands = {
            band.lower(): (top(level) if top else budgets["high"])
            * np.exp((scipy.special.logit(share) - base) / terms["log_xp_share"])
            for band, share in BANDS.items()
            if share
        }
        rows.append(
            {
                "level": level,
                **budgets,
                **{band: int(float(f"{xp:.2g}")) for band, xp in bands.items()},
            }
        )
    return pd.DataFrame(rows)


def by_band(table: pd.DataFrame) -> pd.DataFrame:
    """What each difficulty means. Deadly has no ceiling, so it includes hopeless fights."""
    summary = table.groupby("band").agg(
        fights=("wipe", "size"),
        someone_drops=("someone_drops", "mean"),
        wipe=("wipe", "mean"),
        worst_wipe=("wipe", "max"),
    )
    return summary.loc[[band for band in BANDS if band in summary.index]].reset_index()


def gaussian_errors(table: pd.DataFrame) -> pd.DataFrame:
    """The pooled Gaussian's error in each fight that is in doubt."""
    close = table[table["in_doubt"]].dropna(subset="gaussian")
    kind = np.select(
        [close["has_specials"], close["count"] <= 4],
        ["monsters with breath, spells or the like", "1 to 4 plain monsters"],
        "5 or more plain monsters",
    )
    shown = close[["monster", "count", "level", "win_probability", "pooled", "gaussian"]]
    return shown.assign(kind=kind, error=close["gaussian"] - close["win_probability"])


def gaussian_summary(errors: pd.DataFrame) -> pd.DataFrame:
    kinds = errors.groupby("kind")["error"]
    return kinds.agg(fights="size", mean_error="mean", lowest="min", highest="max").reset_index()
