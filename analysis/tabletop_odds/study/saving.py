"""Writing tables and figures so that the same result gives the same bytes."""

import base64
import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _cell(value: object) -> object:
    """Round floats to 12 digits; put an apostrophe before text that a spreadsheet would run."""
    if isinstance(value, float):
        return "" if pd.isna(value) else f"{value:z.12g}"
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return value if re.fullmatch(r"[-+][\d.,]+%?", value) else "'" + value
    return value


def csv_text(table: pd.DataFrame) -> str:
    columns = {_cell(name): [_cell(value) for value in table[name].tolist()] for name in table}
    return pd.DataFrame(columns, dtype=object).to_csv(index=False, lineterminator="\n")


def figure_bytes(figure: "Figure", kind: str) -> bytes:
    """Render as png, svg or pdf, without the date or the library's version."""
    volatile = {
        "png": ["Software"],
        "svg": ["Creator", "Date"],
        "pdf": ["Creator", "Producer", "CreationDate"],
    }
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, metadata=dict.fromkeys(volatile[kind]))
    return buffer.getvalue()


def png_as_text(png: bytes) -> str:
    return base64.b64encode(png).decode()


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
