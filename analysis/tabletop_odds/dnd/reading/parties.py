"""A side of a fight: shorthand text, a file, or a list of names, files and records."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from tabletop_odds.dnd.model.fields import MAX_COMBATANTS
from tabletop_odds.dnd.model.fields import edition as to_edition
from tabletop_odds.dnd.reading import files, names
from tabletop_odds.dnd.reading.shorthand import Combatant
from tabletop_odds.inputs.errors import InputError, brief, field_name
from tabletop_odds.inputs.fields import structured, to_list

MAX_DEPTH = 3
"""A side's file may name files that name files."""


class InEdition(NamedTuple):
    """A side, and the edition whose bestiary its names are in."""

    side: object
    edition: int


def _in_edition(item: object, edition: int, folder: Path | None = None) -> object:
    if not isinstance(item := structured(item), str | Path | Mapping):
        return item
    fields = names.entry(item)
    given = {field_name(name): name for name in fields}
    if (
        folder
        and "file" in given
        and names.is_file(near := str(folder / str(fields[given["file"]])))
    ):
        return {**fields, given["file"]: near}
    return {**fields, "edition": edition} if "srd" in given and "edition" not in given else fields


def _whole_file(item: object) -> str | Path | None:
    """The path, of an item that says nothing else."""
    only = isinstance(item, Mapping) and [*map(field_name, item)] == ["file"]
    path = next(iter(item.values())) if only and isinstance(item, Mapping) else None
    return path if path is None or isinstance(path, Path) else names.unquoted(str(path))


def _from_file(path: str | Path, edition: int, depth: int = 1) -> Iterator[Combatant]:
    if depth > MAX_DEPTH:
        raise InputError(f"{path} names itself, or files nest past the limit of {MAX_DEPTH}.")
    for where, given in files.entries(path):
        item = _in_edition(given, edition, Path(path).parent)
        if inner := _whole_file(item):
            yield from _from_file(inner, edition, depth + 1)
        else:
            yield Combatant.parse(item, where)


def _items(value: object, edition: int) -> Iterator[Any]:
    value = value if isinstance(value, str) and names.is_file(value) else structured(value)
    for given in (
        names.split(value, edition)
        if isinstance(value, str) and "\n" not in value
        else to_list([value] if isinstance(value, str) else value)
    ):
        if isinstance(given, str) and "\n" in given:
            pasted = files.from_text(given, brief(given, 30))
            lines = (_in_edition(it, edition) for it in names.split(given, edition))
            yield from (fields for _, fields in pasted) if pasted else lines
        elif path := _whole_file(item := _in_edition(given, edition)):
            yield from _from_file(path, edition)
        else:
            yield item


def _side(value: object) -> list[Any]:
    entries = list(_items(*value) if isinstance(value, InEdition) else _items(value, 2014))
    if not 0 < len(entries) < MAX_COMBATANTS:
        raise InputError(
            f"a side needs someone in it, and the limit is {MAX_COMBATANTS} combatants in all."
        )
    return entries


Side = Annotated[tuple[Combatant, ...], BeforeValidator(_side)]


def read(path: str | Path, edition: int = 2014) -> list[Combatant]:
    """Every combatant in a file of any kind that we read. Its names are of this `edition`.

    Each one's `left_out` has the sentences of its stat block that were not understood.
    """
    path = path if isinstance(path, Path) else names.unquoted(path)
    return list(_from_file(path, to_edition(edition)))
