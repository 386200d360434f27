"""The article's straight line through the wound chances, and its rule of thumb."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

TERMS = ("zombies", "hero_dice")
QUARTILES = ("residual_min", "residual_q1", "residual_median", "residual_q3", "residual_max")


@dataclass(frozen=True)
class Regression:
    """Everything that R's `summary(lm(...))` prints."""

    coefficients: pd.DataFrame
    statistics: pd.DataFrame
    residuals: pd.DataFrame
    dropped: tuple[str, ...]


def _stars(p: float) -> str:
    codes = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")]
    return next((code for level, code in codes if p < level), "")


def fit(chances: pd.DataFrame) -> Regression:
    """Least squares. A term with one value is dropped; what too few points cannot give is NaN."""
    from statsmodels.regression.linear_model import OLS  # slow to import

    terms = [term for term in TERMS if chances[term].nunique() > 1]
    design = chances.assign(intercept=1.0)[["intercept", *terms]]
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")  # about the NaNs
        line = OLS(chances["wound_chance"], design).fit()
        free = 1.0 if line.df_resid else np.nan
        sloped = 1.0 if terms else np.nan
        errors = {"std_error": line.bse * free, "t": line.tvalues * free, "p": line.pvalues * free}
        statistics = {
            **dict(zip(QUARTILES, np.quantile(line.resid, np.linspace(0, 1, 5)), strict=True)),
            "residual_std_error": np.sqrt(line.scale) * free,
            "residual_df": line.df_resid,
            "r_squared": line.rsquared * sloped,
            "adjusted_r_squared": line.rsquared_adj * free * sloped,
            "f_statistic": line.fvalue * free * sloped,
            "model_df": line.df_model,
            "f_p_value": line.f_pvalue * free * sloped,
        }
    fitted = design @ line.params
    coefficients = pd.DataFrame({"estimate": line.params, **errors}).reset_index(names="term")
    return Regression(
        coefficients.assign(significance=coefficients["p"].map(_stars)),
        pd.DataFrame(statistics.items(), columns=["quantity", "value"]),
        chances.assign(fitted=fitted, residual=chances["wound_chance"] - fitted),
        tuple(term for term in TERMS if term not in terms),
    )


def rule_of_thumb(chances: pd.DataFrame) -> pd.DataFrame:
    """The article's 50 + 10z - 6h, and how far the exact chance lies above it."""
    rule = (50 + 10 * chances["zombies"] - 6 * chances["hero_dice"]) / 100
    return chances.assign(rule=rule, residual=chances["wound_chance"] - rule)
