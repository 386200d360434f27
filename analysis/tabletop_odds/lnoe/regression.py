"""A fitted line in the terms of R's `summary(lm(...))`, and the article's rule of thumb."""

from typing import Any

import numpy as np
import pandas as pd

QUARTILES = ("residual_min", "residual_q1", "residual_median", "residual_q3", "residual_max")


def _stars(p: float) -> str:
    codes = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")]
    return next((code for level, code in codes if p < level), "")


@np.errstate(all="ignore")
def coefficients(line: Any) -> pd.DataFrame:
    """Of a least-squares fit from statsmodels. What too few points cannot give is blank."""
    errors = pd.DataFrame({"std_error": line.bse, "t": line.tvalues, "p": line.pvalues})
    table = line.params.to_frame("estimate").join(errors * (1 if line.df_resid else np.nan))
    table = table.rename(str.lower).rename_axis("term")
    return pd.DataFrame(table.assign(significance=table["p"].map(_stars)))


@np.errstate(all="ignore")
def statistics(line: Any) -> pd.Series:
    free, sloped = (1 if it else np.nan for it in (line.df_resid, line.df_model))
    found = {
        **dict(zip(QUARTILES, np.quantile(line.resid, np.linspace(0, 1, 5)), strict=True)),
        "residual_std_error": np.sqrt(line.scale) * free,
        "residual_df": line.df_resid,
        "r_squared": line.rsquared * sloped,
        "adjusted_r_squared": line.rsquared_adj * free * sloped,
        "f_statistic": line.fvalue * free * sloped,
        "model_df": line.df_model,
        "f_p_value": line.f_pvalue * free * sloped,
    }
    return pd.Series(found).rename_axis("quantity")


def rule_of_thumb(chances: pd.DataFrame) -> pd.DataFrame:
    """The article's 50 + 10z - 6h, and how far the exact chance lies above it."""
    rule = (50 + 10 * chances["zombies"] - 6 * chances["hero_dice"]) / 100
    return chances.assign(rule=rule, residual=chances["wound_chance"] - rule)
