"""A side of a fight: shorthand text, a file, or a list of names, files and records."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from tabletop_odds.inputs.errors import InputError, brief, field_name, slug
from tabletop_odds.inputs.fields import structured, to_list
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS
from tabletop_tools.dnd.model.fields import edition as to_edition
from tabletop_tools.dnd.read import files, names
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.read.shorthand import Combatant

MAX_DEPTH = 3
"""A side's file may name files that name files."""


class InEdition(NamedTuple):
    """A side, and the edition whose bestiary and classes its names are in."""

    side: object
    edition: int


def in_edition(item: object, edition: int | None, folder: Path | None = None) -> object:
    """A name as fields, in this edition unless it has its own, with any file found in `folder`."""
    if not isinstance(item := structured(item), str | Path | Mapping) or (
        isinstance(item, str) and "\n" in item
    ):
        return item
    fields = names.entry(item)
    given = {field_name(name): name for name in fields}
    for name in (given[it] for it in ("file", "class") if it in given):
        if folder and names.is_file(near := str(folder / str(fields[name]))):
            fields = {**fields, name: near}
    preset = "preset" in given and slug(str(fields[given["preset"]])) != "average"
    unsaid = (preset or given.keys() & {"srd", "class"}) and "edition" not in given
    return {**fields, "edition": edition} if unsaid and edition else fields


def _whole_file(item: object) -> str | Path | None:
    """The path, of an item that says nothing else."""
    only = isinstance(item, Mapping) and [*map(field_name, item)] == ["file"]
    path = next(iter(item.values())) if only and isinstance(item, Mapping) else None
    return path if path is None or isinstance(path, Path) else names.unquoted(str(path))


def _from_file(path: str | Path, edition: int | None, depth: int = 1) -> Iterator[files.Entry]:
    if depth > MAX_DEPTH:
        raise InputError(f"{path} names itself, or files nest past the limit of {MAX_DEPTH}.")
    for where, given in files.entries(path):
        item = in_edition(given, edition, Path(path).parent)
        if inner := _whole_file(item):
            yield from _from_file(inner, edition, depth + 1)
        else:
            yield where, item


def _parted(item: object, edition: int) -> Sequence[object]:
    shorthand = (
        isinstance(item, str)
        and "\n" not in item
        and (names.is_file(item) or isinstance(structured(item), str))
    )
    return names.split(str(item), edition) if shorthand else [item]


def _items(value: object, edition: int | None) -> Iterator[files.Entry]:
    """Each with its place, if it is from a file."""
    value = value if isinstance(value, str) and names.is_file(value) else structured(value)
    listed = [value] if isinstance(value, str) else to_list(value)
    for given in (each for it in listed for each in _parted(it, edition or 2014)):
        if isinstance(given, str) and "\n" in given:
            pasted = files.from_text(given, brief(given, 30))
            lines = (in_edition(it, edition) for it in names.split(given, edition or 2014))
            yield from (("", it) for it in ([fields for _, fields in pasted] or lines))
        elif path := _whole_file(item := in_edition(given, edition)):
            yield from _from_file(path, edition)
        else:
            yield "", item


def _entries(value: object, edition: int | None) -> list[files.Entry]:
    entries = list(_items(value, edition))
    if not 0 < len(entries) < MAX_COMBATANTS:
        raise InputError(
            f"a side needs someone in it, and the limit is {MAX_COMBATANTS} combatants in all."
        )
    return entries


def _side(value: object) -> list[Any]:
    entries = _entries(*value) if isinstance(value, InEdition) else _entries(value, 2014)
    return [Combatant.parse(item, where) if where else item for where, item in entries]


def as_given(side: object, edition: int) -> list[object]:
    """An item for each combatant of the side, with names as fields, and nobody yet built."""
    return [item for _, item in _entries(side, edition)]


def _plain(value: object) -> object:
    return value.plain() if isinstance(value, Model) else str(value)


def records(party: object) -> list[dict[str, Any]]:
    """A party as plain values, with its files read, but its classes not yet built."""
    found = []
    for where, item in _entries(party, None):
        fields = {field_name(n): it for n, it in item.items()} if isinstance(item, Mapping) else {}
        if slug(str(fields.get("srd"))) in classes.names():  # Here a druid is a hero.
            fields["class"] = fields.pop("srd")
        if fields.keys() & {"class", "preset"}:
            found.append(json.loads(json.dumps(fields, default=_plain)))
        else:
            found.append(Combatant.parse(item, where).plain())
    return found


def editable(side: object, edition: int) -> list[dict[str, Any]]:
    """A side as plain values that need no file, and whose names are tied to no edition."""
    found = []
    for where, item in _entries(side, None):
        built = Combatant.parse(in_edition(item, edition), where)
        fields = {field_name(n): it for n, it in item.items()} if isinstance(item, Mapping) else {}
        needs_a_file = "file" in fields or names.is_file(str(fields.get("class", "")))
        plain = built.plain() if needs_a_file or not fields else fields
        found.append(json.loads(json.dumps(plain, default=_plain)))
    return found


Side = Annotated[tuple[Combatant, ...], BeforeValidator(_side)]


def side(given: object, edition: int = 2014) -> list[Combatant]:
    return [Combatant.parse(item) for item in _side(InEdition(given, edition))]


def read(path: str | Path, edition: int = 2014) -> list[Combatant]:
    """Every combatant in a file of any kind that we read. Its names are of this `edition`.

    Each one's `left_out` has the sentences of its stat block that were not understood.
    """
    path = path if isinstance(path, Path) else names.unquoted(path)
    return [Combatant.parse(item, where) for where, item in _from_file(path, to_edition(edition))]
