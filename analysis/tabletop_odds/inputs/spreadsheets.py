"""Spreadsheets, as CSV or .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Mapping
from datetime import date
from difflib import get_close_matches
from itertools import zip_longest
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


class _Unusable(str):
    """What is wrong with a cell. That matters only if the cell is used."""


def _text(cell: Any, formula: object) -> str:
    value = cell.value
    if value is None and cell.data_type != "str" and str(formula).startswith("="):
        return _Unusable("has a formula with no saved result. Open the workbook and save it.")
    if isinstance(value, date):
        return _Unusable("is a date, which is what a spreadsheet makes of 1/4. Type '1/4, or 0.25.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _unmerge(rows: list[list[str]], xml: bytes) -> None:
    """A merged cell counts for each that it covers, unless its row's first cell is merged too."""
    from openpyxl.utils import range_boundaries

    for cells in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml)[:MAX_ROWS]:
        left, top, right, bottom = (int(it or 0) for it in range_boundaries(cells.decode()))
        for row in rows[top - 1 : bottom] if 1 < left <= MAX_COLUMNS else ():
            if row is rows[top - 1] or any(row[: left - 1]):
                row[left - 1 : right] = rows[top - 1][left - 1 : left] * len(row[left - 1 : right])


def _cells(raw: bytes, parts: zipfile.ZipFile) -> dict[str, list[list[str]]]:
    import openpyxl  # slow to import

    found, limits = {}, (1, MAX_ROWS + 1, 1, MAX_COLUMNS)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it does not know
        results, formulas = (
            openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=it)
            for it in (True, False)
        )
        for sheet in (it for it in results.worksheets if it.sheet_state == "visible"):
            typed = formulas[sheet.title].iter_rows(*limits, values_only=True)
            rows = [
                list(map(_text, *it)) for it in zip(sheet.iter_rows(*limits), typed, strict=True)
            ]
            _unmerge(rows, parts.read(vars(sheet)["_worksheet_path"]))
            found[f"the sheet {sheet.title}"] = rows
    return found


def sheets(path: str | Path) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that holds anything."""
    raw = start_of(path, MAX_BYTES)
    try:
        parts = zipfile.ZipFile(io.BytesIO(raw))
        if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED:
            raise ValueError(f"it unpacks past the limit of {MAX_UNPACKED:,} bytes")
        found = _cells(raw, parts)
    except Exception as error:  # a damaged workbook fails in many ways
        raise InputError(f"{path} is not a readable workbook: {error}. Save it again.") from None
    if any(any(row) for rows in found.values() for row in rows[MAX_ROWS:]):
        raise InputError(f"{path} is over the limit of {MAX_ROWS:,} rows.")
    return {title: rows for title, rows in found.items() if any(map(any, rows))}


IGNORED_COLUMNS = {"note", "notes", "comment", "comments", "remarks", "description", "player"}


class NoHeaderError(InputError):
    """No row has the name of any column."""


def _split(path: str | Path, text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise InputError(f"{path} is not a readable CSV: {error}.") from None


def _is_a_rule(row: list[str]) -> bool:
    """Or a fence, as Markdown has; or a blank."""
    return bool(re.fullmatch(r"[-: ]*|(?:```|~~~)\w*", "".join(row)))


def _check_header(
    where: str, header: list[str], columns: Collection[str], required: Collection[str], spare: bool
) -> None:
    """If there may be `spare` columns, only one that is nearly a known name is an error."""
    unknown = [it for it in dict.fromkeys(header) if it and it not in {*columns, *IGNORED_COLUMNS}]
    for name in filter(None, header):
        if header.count(name) > 1 and name in columns:
            raise InputError(f"{where}: the column {name!r} appears twice. Keep one.")
        slip = any(sorted(name) == sorted(it) for it in columns) or get_close_matches(
            name, columns, 1, 0.8
        )
        if name in unknown and (slip or not spare):
            problem = f"{where}: unknown column {brief(name)}. {guess(name, columns)}".rstrip()
            raise InputError(
                f"{problem} The columns may be: {', '.join(columns)}. "
                "One headed 'notes' is ignored."
            )
    if missing := [name for name in required if name not in header]:
        raise InputError(f"{where}: add the missing column {', '.join(missing)}.")
    if unknown:
        warn(f"{where}: we have no use for {listing(map(brief, unknown), 'or')}.")


def read_rows(
    path: str | Path,
    columns: Collection[str],
    required: Collection[str] = (),
    synonyms: Mapping[str, str] | None = None,
    spare: bool = False,
) -> list[tuple[str, dict[str, str]]]:
    """Read a spreadsheet as (file and row, its non-empty cells by column).

    The header, and the delimiter or the sheet, are those that give the most known column names.
    The names may also run down a column.
    """

    def headings(row: list[str]) -> list[str]:
        return [(synonyms or {}).get(name, name) for name in map(field_name, row)]

    if is_workbook(path):
        tables = sheets(path)
    else:
        text = read_text(path)
        tables = {delimiter: _split(path, text, delimiter) for delimiter in ",;\t|"}
    ways = {(name, "row"): rows for name, rows in tables.items()}
    for name, rows in tables.items():
        kept = (it[:MAX_COLUMNS] for it in rows[:MAX_COLUMNS] if not _is_a_rule(it))
        ways[name, "column"] = list(map(list, zip_longest(*kept, fillvalue="")))
    known, _, start, (delimiter, line) = min(
        (
            (-len(set(headings(row)) & set(columns)), way[1] == "column", index, way)
            for way, rows in ways.items()
            for index, row in enumerate(rows[: 50 if way[1] == "row" else 3])
        ),
        key=lambda candidate: candidate[:3],
        default=(0, False, 0, (",", "row")),
    )
    if not known:
        raise NoHeaderError(f"{path} has no header row. Its columns may be: {', '.join(columns)}.")
    rows = ways[delimiter, line]
    header = headings(rows[start])
    if line == "column" and "name" not in header:  # The corner is often left blank.
        top = next(n for n, name in enumerate(header) if name in columns) - 1
        header[max(0, top) : top + 1] = ["name"] * (top >= 0)
    if len(delimiter) > 1 and (others := [name for name in tables if name != delimiter]):
        warn(f"Only {delimiter} of {path} is read, and not {listing(others, 'or')}.")
    _check_header(f"{path}, {line} {start + 1}", header, columns, required, spare)
    records = []
    for number, row in enumerate(rows[start + 1 :], start + 2):
        where = f"{path}, {line} {number}"
        if headings(row) == header or _is_a_rule(row):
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
            if cell and header[index] in columns:
                if isinstance(cell, _Unusable):
                    raise InputError(f"{where} {cell}")
                if delimiter == ";" and re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+(,0+)?( ?gp)?", cell):
                    cell = cell.replace(".", "")  # where commas are decimal, dots group thousands
                record[header[index]] = cell
        if record:
            records.append((where, record))
    if not records:
        raise InputError(f"{path} has a header but no rows.")
    return records
