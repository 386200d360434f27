"""The cells of an .xlsx workbook, as the text that a CSV of each sheet would hold."""

import io
import warnings
import zipfile
from datetime import date
from pathlib import Path
from typing import Any

from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.files import start_of

MAX_BYTES = 5_000_000
MAX_UNPACKED = 20_000_000
MAX_ROWS, MAX_COLUMNS = 5_000, 200


def is_workbook(path: str | Path) -> bool:
    return start_of(path).startswith(b"PK\x03\x04") and b"xl/workbook" in start_of(path, MAX_BYTES)


def _text(value: object, formula: object, where: str) -> str:
    if value is None and str(formula).startswith("="):
        raise InputError(
            f"{where} has a formula with no saved result. Open the workbook and save it."
        )
    if isinstance(value, date):
        raise InputError(
            f"{where} is a date, which is what a spreadsheet makes of 1/4. Type '1/4, or 0.25."
        )
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _cells(raw: bytes, results: bool) -> dict[str, list[Any]]:
    import openpyxl  # slow to import

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it does not know
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=results)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        limits = {"max_row": MAX_ROWS + 1, "max_col": MAX_COLUMNS}
        return {sheet.title: list(sheet.iter_rows(values_only=True, **limits)) for sheet in shown}


def sheets(path: str | Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything."""
    raw = start_of(path, MAX_BYTES)
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(raw)).infolist())
            > MAX_UNPACKED
        ):
            raise ValueError(f"it unpacks past the limit of {MAX_UNPACKED:,} bytes")
        values, formulas = _cells(raw, results=True), _cells(raw, results=False)
    except Exception as error:  # a damaged workbook fails in many ways
        raise InputError(f"{path} is not a readable workbook: {error}. Save it again.") from None
    found = {}
    for title, rows in values.items():
        table = [
            [_text(*pair, f"{path}, sheet {title}, row {n}") for pair in zip(*pairs, strict=True)]
            for n, pairs in enumerate(zip(rows, formulas[title], strict=True), 1)
        ]
        if any(map(any, table[MAX_ROWS:])):
            raise InputError(f"{path} is over the limit of {MAX_ROWS:,} rows.")
        if any(map(any, table)):
            found[f"the sheet {title}"] = table
    return found
