"""One headline figure against the parameter that was swept."""

import re
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.study import headlines, style

MAX_ROWS_NAMED = 40


def _number(value: str) -> float:
    if not re.fullmatch(r"[-+]?(\d{1,3}(,\d{3})+|\d{0,15}\.?\d{1,15})%?", value):
        return np.nan
    return float(value.replace(",", "").rstrip("%")) / (100 if value.endswith("%") else 1)


def draw(title: str, name: str, rows: pd.DataFrame) -> Figure:
    """Numbers make lines. Names and files have no order, and so make rows of dots."""
    values, unit = list(rows["swept"].unique()), rows["unit"].iloc[0]
    places = rows["swept"].map(_number)
    in_order, groups = places.notna().all(), rows.assign(place=places).groupby("series", sort=False)
    tall = 1.8 + min(len(values), MAX_ROWS_NAMED) * (0.25 + 0.05 * min(groups.ngroups, 6))
    figure, [axes] = style.panels(title, height=3.8 if in_order else tall)
    for index, (series, group) in enumerate(groups):
        look: dict[str, Any] = style.series(index, groups.ngroups)
        look |= {
            "label": style.shortened(str(series))
            if groups.ngroups <= 2 * style.MAX_LINES_NAMED
            else ""
        }
        group = group.sort_values("place", kind="stable")
        errors = 2 * group["std_error"] if group["std_error"].any() else None
        if in_order:
            axes.errorbar(group["place"], group["value"], yerr=errors, capsize=3, **look)
        else:
            row = group["swept"].map(values.index) + 0.6 * ((index + 0.5) / groups.ngroups - 0.5)
            axes.errorbar(group["value"], row, xerr=errors, capsize=3, ls="", **look)
    measure = (
        unit if len(unit) < 3 else unit.capitalize()
    ) + " (bars: two standard errors)" * bool(rows["std_error"].any())
    scale = "%" if unit == headlines.CHANCE else " "
    if in_order:
        shares = any(value.endswith("%") for value in values)
        style.label(
            axes, name, measure, ("%" if shares else " " if (places % 1).any() else "#") + scale
        )
    else:
        step = -(-len(values) // MAX_ROWS_NAMED)
        style.label(axes, measure, name, scale)
        style.rows(axes, [value * (not n % step) for n, value in enumerate(values)])
    if 1 < groups.ngroups <= 2 * style.MAX_LINES_NAMED:
        style.legend(figure)
    return figure
