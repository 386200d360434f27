"""Spreadsheets, as CSV or .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Mapping
from datetime import date
from pathlib import Path
from typing import Any

from tabletop_odds.inputs.errors import InputError, brief, field_name, guess, warn
from tabletop_odds.inputs.files import read_text, start_of
from tabletop_odds.inputs.words import listing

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


IGNORED_COLUMNS = {"note", "notes", "comment", "comments", "remarks", "description", "player"}


class NoHeaderError(InputError):
    """No row has the name of any column."""


def _split(path: str | Path, text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise InputError(f"{path} is not a readable CSV: {error}.") from None


def _check_header(
    where: str, header: list[str], columns: Collection[str], required: Collection[str]
) -> None:
    for name in filter(None, header):
        if header.count(name) > 1:
            raise InputError(f"{where}: the column {name!r} appears twice. Keep one.")
        if name not in columns and name not in IGNORED_COLUMNS:
            problem = f"{where}: unknown column {brief(name)}. {guess(name, columns)}".rstrip()
            raise InputError(
                f"{problem} The columns may be: {', '.join(columns)}. "
                "One headed 'notes' is ignored."
            )
    if missing := [name for name in required if name not in header]:
        raise InputError(f"{where}: add the missing column {', '.join(missing)}.")


def read_rows(
    path: str | Path,
    columns: Collection[str],
    required: Collection[str] = (),
    synonyms: Mapping[str, str] | None = None,
) -> list[tuple[str, dict[str, str]]]:
    """Read a spreadsheet as (file and row, its non-empty cells by column).

    The header, and the delimiter or the sheet, are those that give the most known column names.
    """

    def headings(row: list[str]) -> list[str]:
        return [(synonyms or {}).get(name, name) for name in map(field_name, row)]

    if is_workbook(path):
        tables = sheets(path)
    else:
        text = read_text(path)
        tables = {delimiter: _split(path, text, delimiter) for delimiter in ",;\t|"}
    known, start, delimiter = min(
        (
            (-len(set(headings(row)) & set(columns)), index, delimiter)
            for delimiter, rows in tables.items()
            for index, row in enumerate(rows[:50])
        ),
        key=lambda candidate: candidate[:2],
        default=(0, 0, ","),
    )
    if not known:
        raise NoHeaderError(f"{path} has no header row. Its columns may be: {', '.join(columns)}.")
    header = headings(tables[delimiter][start])
    if len(delimiter) > 1 and (others := [name for name in tables if name != delimiter]):
        warn(f"Only {delimiter} of {path} is read, and not {listing(others, 'or')}.")
    _check_header(f"{path}, row {start + 1}", header, columns, required)
    records = []
    for number, row in enumerate(tables[delimiter][start + 1 :], start + 2):
        where = f"{path}, row {number}"
        if headings(row) == header:
            continue
        record = {}
        for index, cell in enumerate(row):
            if cell and (index >= len(header) or not header[index]):
                raise InputError(
                    f"{where}: {brief(cell)} is under no column heading. "
                    + (
                        "Give it one."
                        if len(delimiter) > 1
                        else f"Put quotes around any value that holds {delimiter!r}."
                    )
                )
            if cell and header[index] not in IGNORED_COLUMNS:
                if delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,0+)?( ?gp)?", cell):
                    cell = cell.replace(".", "")  # where commas are decimal, dots group thousands
                record[header[index]] = cell
        if record:
            records.append((where, record))
    if not records:
        raise InputError(f"{path} has a header but no rows.")
    return records
