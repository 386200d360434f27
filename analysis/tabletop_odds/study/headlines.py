"""A notebook's few chief numbers, which a sweep charts against its parameter."""

import math
from pathlib import Path

import pandas as pd

from tabletop_odds.study.text import estimate, pct

TABLE, CHANCE = "headline", "chance"
NUMBERS = ["value", "std_error", "unit"]


def rows(
    figure: str, value: float | pd.Series, std_error: float | pd.Series, unit: str
) -> pd.DataFrame:
    """A Series is a figure for each of several things, such as classes, named by its index."""
    values = value if isinstance(value, pd.Series) else pd.Series([value], [""])
    table = values.astype(float).to_frame("value").assign(std_error=std_error, unit=unit)
    names = [" ".join(map(str, it)) if isinstance(it, tuple) else str(it) for it in table.index]
    return table.assign(figure=figure, series=names)[["figure", "series", *NUMBERS]]


def read(file: Path) -> pd.DataFrame:
    """Without the apostrophes that keep a spreadsheet from running a name."""
    words = dict.fromkeys(["figure", "series", "unit"], lambda it: it.removeprefix("'"))
    return pd.read_csv(file, converters=words).drop_duplicates(["figure", "series"], keep="last")


def in_words(value: float, std_error: float, unit: str) -> str:
    if math.isnan(value):
        return ""
    if unit == CHANCE:
        error = pct(std_error).removesuffix("%")
        return f"{estimate(value)} ± {error}" if std_error > 0 else pct(value)
    digits = 0 if abs(value) >= 100 else 2
    return f"{value:z,.{digits}f}" + f" ± {std_error:,.{digits}f}" * (std_error > 0)
