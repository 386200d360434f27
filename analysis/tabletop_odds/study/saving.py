"""Writing tables and figures so that the same result gives the same bytes."""

import base64
import io
import re
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def cell(value: object) -> object:
    """Round floats to 12 digits; put an apostrophe before text that a spreadsheet would run."""
    if isinstance(value, float):
        return "" if pd.isna(value) else f"{value:z.12g}"
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return value if re.fullmatch(r"[-+][\d.,]+%?", value) else "'" + value
    return value


def flat(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """With one row of headings, and its index as columns, unless that just counts rows from 0."""
    if isinstance(table, pd.Series):
        table = table.to_frame("value" if table.name is None else table.name)
    if table.index.names != [None] or list(table.index) != list(range(len(table))):
        table = table.reset_index(allow_duplicates=True)
    return table.set_axis(list(map(_heading, table.columns)), axis=1)


def _heading(name: object) -> object:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else name


def csv_text(table: pd.DataFrame | pd.Series) -> str:
    table = flat(table)
    columns = [[cell(name), *map(cell, values.tolist())] for name, values in table.items()]
    rows = pd.DataFrame(columns, dtype=object).T
    return rows.to_csv(index=False, header=False, lineterminator="\n")


def figure_bytes(figure: "Figure", kind: str) -> bytes:
    """Render as png, svg or pdf, without the date or the library's version."""
    volatile = {
        "png": ["Software"],
        "svg": ["Creator", "Date"],
        "pdf": ["Creator", "Producer", "CreationDate"],
    }
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, metadata=dict.fromkeys(volatile[kind]))
    return _with_plain_ids(buffer.getvalue()) if kind == "svg" else buffer.getvalue()


def png_and_svg(figure: "Figure") -> tuple[bytes, bytes]:
    with warnings.catch_warnings():
        # A letter that no installed font has is a box in the PNG; the SVG keeps it.
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        png = figure_bytes(figure, "png")
        figure.set_layout_engine("none")
        return png, figure_bytes(figure, "svg")


def _with_plain_ids(svg: bytes) -> bytes:
    """Number ids by first appearance. matplotlib's own are hashes of every last digit."""
    ids = re.findall(rb'<\w+ [^<>]*?\bid="(\w*[0-9a-f]{10})"', svg)
    numbers: dict[bytes, int] = {}

    def renumbered(match: re.Match[bytes]) -> bytes:
        if match[0] not in ids:
            return match[0]
        return b"id%d" % numbers.setdefault(match[0], len(numbers) + 1)

    return re.sub(rb'(?<=["#])\w+(?=[")])', renumbered, svg)


def png_as_text(png: bytes) -> str:
    return base64.b64encode(png).decode()


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
