"""Any file of combatants. Its format is told from what it holds, and not from its name."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tabletop_odds.inputs.errors import InputError, brief, field_name, located, warn
from tabletop_odds.inputs.fields import MAX_NAME_LENGTH
from tabletop_odds.inputs.files import parse_yaml, read_text, start_of
from tabletop_odds.inputs.spreadsheets import NoHeaderError, is_workbook
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.formats import json_exports, printed, sheets, text
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar import monsters
from tabletop_tools.dnd.read.grammar.body import Notes


def _summoned(name: str, edition: int) -> Json | None:
    found = bestiary.fields(name, edition) if bestiary.find(name, edition) else None
    return None if found and "reserves" in found else found


def _fields(block: Printed, where: str) -> Json:
    name = block.name if 0 < len(block.name) <= MAX_NAME_LENGTH else "Monster"
    with located(f"{where}, {brief(block.name)}"):
        fields = monsters.read(block, _summoned, Notes()) | {"name": name}
        if not StatBlock.parse(fields).every_attack and not block.scores:
            raise InputError("no ability scores were found, and no attack. Give its whole text.")
    for slip in printed.slips_in_abilities(block):
        warn(f"{name}'s {slip}. The dice are used.")
    return fields


def _from_blocks(blocks: list[Printed], where: str) -> list[Json]:
    """Among several, one that cannot be read is passed over with a warning."""
    found, errors = [], []
    for block in blocks:
        try:
            found.append(_fields(block, where))
        except InputError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    for problem in errors:
        warn(f"One stat block is passed over. {problem}")
    return found


MAX_BYTES = 5_000_000

Entry = tuple[str, Any]
"""Where it is in its file, and a name or the fields of a combatant."""

_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
_XML = {
    "<compendium": "Fight Club 5e",
    "<root version": "Fantasy Grounds",
    "<?xml": "a tool that saves XML",
}
_FENCE = re.compile(r"^(?:```|~~~) ?(?:statblock|json)[ \t]*\n((?:(?!```|~~~).*\n)*)", re.M)
_FRONT_MATTER = re.compile(r"---\n((?:(?!---).*\n)*)")


def _from_records(data: object, path: str) -> list[Entry]:
    records = json_exports.records(data)
    with located(path):
        blocks = [json_exports.block(record) for record in records]
    if any(blocks):
        ours = [(path, record) for record, block in zip(records, blocks, strict=True) if not block]
        return [*((path, it) for it in _from_blocks(list(filter(None, blocks)), path)), *ours]
    return [(f"{path}, item {n}", record) for n, record in enumerate(records, 1)]


def _structured(content: str, path: str) -> object:
    """The JSON or the YAML that it holds, or None if it is some other text."""
    if fenced := _FENCE.findall(content):
        return [record for it in fenced for record in json_exports.records(parse_yaml(it, path))]
    if (front := _FRONT_MATTER.match(content)) and re.search("(?m)^statblock:", front[1]):
        return parse_yaml(front[1], path)
    try:
        return parse_yaml(content, path)
    except InputError:
        if re.match(r'\s*(?:\[\s*)?\{\s*"', content):
            raise
        return None


def _is_printed(data: object) -> bool:
    """Lines such as `Armor Class: 15` are YAML only by accident."""
    records = data if isinstance(data, list) else [data]
    names = [name for it in records if isinstance(it, Mapping) for name in it]
    return (
        any(field_name(name) in {"str", "speed"} and not str(name).islower() for name in names)
        and "HP" not in names
    )


def from_text(content: str, where: str) -> list[Entry]:
    blocks = [
        block for block in text.blocks(content) if block.kind or block.scores or block.entries
    ]
    return [(where, fields) for fields in _from_blocks(blocks, where)] if blocks else []


def _refuse_other_kinds(path: str | Path) -> None:
    start = start_of(path)
    for mark, kind in _NOT_TEXT.items():
        if start.startswith(mark):
            raise InputError(f"{path} is {kind}. {json_exports.PASTE}")
    for tag, tool in _XML.items():
        if tag.encode() in start and b"<html" not in start:
            raise InputError(
                f"{path} is from {tool}, whose files we do not read. {json_exports.PASTE}"
            )


def entries(path: str | Path) -> list[Entry]:
    _refuse_other_kinds(path)
    if is_workbook(path):
        return list(sheets.read(path))
    content, name = read_text(path, MAX_BYTES) + "\n", str(path)
    content = re.sub(r"\r\n?", "\n", content)
    data = _structured(content, name)
    if isinstance(data, list | Mapping) and not _is_printed(data):
        return _from_records(data, name)
    if found := from_text(content, name):
        return found
    if Path(path).suffix.lower() in {".yaml", ".yml", ".json"}:
        return _from_records(parse_yaml(content, name) or [], name)
    try:
        return list(sheets.read(path))
    except NoHeaderError as error:
        if Path(path).suffix.lower() in {".csv", ".tsv"}:
            raise
        raise InputError(
            f"{path} holds no stat block that we can find. One needs a name, and then lines that "
            f"start Armor Class (or AC) and Hit Points (or HP). As a spreadsheet, {error}"
        ) from None
