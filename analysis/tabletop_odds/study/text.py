"""Numbers and names as a reader wants them. Users' text always stays text."""

import html
import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import groupby
from typing import Any

import pandas as pd

from tabletop_odds.inputs.words import listing

Format = str | Callable[[Any], str]


def pct(chance: float, digits: int = 1) -> str:
    """0.4213 is '42.1%'. What is merely close to impossible or certain is not shown as such."""
    step, noise = 10.0 ** -(digits + 2), 1e-11
    if noise < chance < step / 2:
        return f"<{step:.{digits}%}"
    if noise < 1 - chance < step / 2:
        return f">{1 - step:.{digits}%}"
    return f"{chance:z.{digits}%}"


def estimate(chance: float, digits: int = 1) -> str:
    """A simulated chance. What was never seen is not impossible, so it never reads 0% or 100%."""
    return pct(min(max(chance, 1e-9), 1 - 1e-9), digits)


def pct_for(std_error: float, digits: int = 1) -> Callable[[float], str]:
    """The format for chances that have this error, which is 0 if they are exact."""
    return partial(estimate if std_error else pct, digits=digits)


def paragraphs(*parts: str) -> str:
    """Markdown from pieces of any indentation, each a paragraph. Empty ones vanish."""
    return "\n\n".join(" ".join(part.split()) for part in parts if part.strip())


def points(difference: float) -> str:
    """A difference between two chances, in percentage points, with its sign."""
    return f"{100 * difference:+z.1f}".replace("-", "−")


def gp(gold: float) -> str:
    return f"{gold:z,.0f} gp".replace("-", "−")


def spans(numbers: Iterable[int]) -> str:
    """Rising numbers, with runs shortened: '2 and 4 to 8'."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    return listing(f"{run[0]} to {run[-1]}" if len(run) > 1 else run[0] for run in runs)


def _without_maths(markup: str) -> str:
    """MathJax pairs no delimiters across elements, so each would-be delimiter gets its own."""
    return markup.replace("$", "<span>&#36;</span>").replace("\\", "<span>&#92;</span>")


def esc(text: object) -> str:
    """Make text safe to place in Markdown."""
    special = r"[<>&*_`\[\]|~#!{}@:]|^[-+=]|(?<=\d)[.)](?= )|(?<=www)\."
    return _without_maths(re.sub(special, lambda match: f"&#{ord(match[0])};", str(text)))


def caution(warning: str) -> str:
    return f"**Warning:** {esc(warning)}"


def formatted(table: pd.DataFrame, formats: Mapping[str, Format]) -> pd.DataFrame:
    """The table as text. The format named `rest` serves every unnamed column of floats."""
    shown = {}
    for column, values in table.items():
        rest = formats.get("rest", "{:,.2f}") if values.dtype.kind == "f" else str
        form = formats.get(str(column), "{:,}" if values.dtype.kind == "i" else rest)
        write = form.format if isinstance(form, str) else form
        shown[str(column).replace("_", " ")] = ["" if pd.isna(v) else write(v) for v in values]
    return pd.DataFrame(shown)


def alignments(shown: pd.DataFrame) -> list[str]:
    """Numbers go to the right of their column, and words to the left."""
    number = re.compile(r"([-+−<>±]? ?\d[\d,./e+-]*(%| gp| points)?)?")
    return [
        "right" if all(map(number.fullmatch, column)) else "left" for _, column in shown.items()
    ]


def html_table(shown: pd.DataFrame) -> str:
    sides = alignments(shown)

    def row(tag: str, cells: Iterable[str]) -> str:
        texts = (_without_maths(html.escape(cell)) for cell in cells)
        pairs = zip(sides, texts, strict=True)
        return "".join(f'<{tag} style="text-align:{side}">{text}</{tag}>' for side, text in pairs)

    body = "\n".join(f"<tr>{row('td', cells)}</tr>" for cells in shown.to_numpy())
    head = f"<thead><tr>{row('th', shown.columns)}</tr></thead>"
    return f'<table class="dataframe">\n{head}\n<tbody>\n{body}\n</tbody>\n</table>'
