"""Any file of combatants. Its format is told from what it holds, and not from its name."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from tabletop_odds.inputs.errors import InputError, brief, field_name, located, slug, warn
from tabletop_odds.inputs.fields import MAX_NAME_LENGTH
from tabletop_odds.inputs.files import STARTS_AS_JSON, parse_yaml, read_text, start_of
from tabletop_odds.inputs.spreadsheets import NoHeaderError, is_workbook
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import bestiary, overrides
from tabletop_tools.dnd.read.formats import fight_club, printed, registry, sheets, text
from tabletop_tools.dnd.read.formats.printed import Printed
from tabletop_tools.dnd.read.grammar import body, monsters
from tabletop_tools.dnd.read.grammar.body import Notes
from tabletop_tools.dnd.read.grammar.multiattack import damage_in_a_round
from tabletop_tools.dnd.read.grammar.phrasebook import merge


def _summoned(name: str, edition: int) -> Json | None:
    found = bestiary.fields(name, edition) if bestiary.find(name, edition) else None
    return None if found and "reserves" in found else found


@cache
def _usual_damage(rating: str, edition: int) -> float:
    """The median of the bestiary's monsters of this rating. 0 if it has too few to tell."""
    every = (bestiary.record(key, edition) for key in bestiary.keys(edition))
    alike = [damage_in_a_round(dict(it)) for it in every if it.get("challenge") == rating]
    return (
        median(alike)
        if len(alike) > 2 and rating != "0"
        else _usual_damage(str(int(rating) - 1), edition)
        if rating.isdigit() and int(rating) > 1
        else 0.0
    )


def _fields(block: Printed, where: str) -> Json:
    with located(f"{where}, {brief(block.name)}"):
        block, more = overrides.applied(block, body.edition(block))
        merge(fields := monsters.read(block, _summoned, Notes()), more)
        name = fields["name"] = (
            fields["name"] if 0 < len(fields["name"]) <= MAX_NAME_LENGTH else "Monster"
        )
        played = StatBlock.parse({key: it for key, it in fields.items() if key != "missing"})
        if not (played.every_attack or block.scores or block.base or "missing" in fields):
            raise InputError("no ability scores were found, and no attack. Give its whole text.")
    for slip in printed.slips_in_abilities(block):
        warn(f"{name}'s {slip}. The dice are used.")
    free = [
        it
        for act in played.actions
        if not (act.recharge or act.uses or act.shares)
        for it in act.attacks
    ]
    areas = (str(it.name) for it in (*played.attacks, *free) if it.area and not it.harmless)
    if breath := next((it for it in areas if it.endswith("Breath")), None):
        warn(f"{name}'s {breath} is given no recharge, so it can be used every turn.")
    dealt, usual = (
        damage_in_a_round(fields),
        _usual_damage(played.challenge or "0", fields["edition"]),
    )
    if usual and not played.every_attack:
        fields.setdefault("missing", {"damage": ""})
    if dealt < usual / 2 and "missing" not in fields:
        warn(
            f"As we play it, {name} deals about {dealt:.0f} damage a round, which is under half of "
            f"the {usual:.0f} that is usual at challenge rating {played.challenge}."
        )
    return fields


MAX_BYTES = 5_000_000

Entry = tuple[str, Any]
"""Where it is in its file, and a name or the fields of a combatant."""


def _name(it: Any) -> str:
    return (
        str(it.name if isinstance(it, Printed) else dict(it).get("name", ""))
        if isinstance(it, Printed | Mapping)
        else ""
    )


def _each(records: Sequence[object], where: str, wanted: object) -> list[Entry]:
    """Only what is `wanted`, if one has that name. Among several, a bad one is passed over."""
    found: list[Entry] = []
    errors: list[InputError] = []
    asked = [it for it in records if wanted is not None and slug(_name(it)) == slug(str(wanted))]
    for n, record in enumerate(asked or records, 1):
        try:
            with located(where if len(asked or records) == 1 else f"{where}, {_name(record) or n}"):
                it = record if isinstance(record, Printed) else registry.read(record)
            if isinstance(it, Printed):
                found.append((where, _fields(it, where)))
            else:
                found.append((where, it) if it else (f"{where}, item {n}", record))
        except InputError as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    for problem in errors:
        warn(f"One stat block is passed over. {problem}")
    return found


_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}
_FENCE = re.compile(r"^(?:```|~~~) ?(statblock|json)[ \t]*\n((?:(?!```|~~~).*\n)*)", re.M)
_FRONT_MATTER = re.compile(r"---\n((?:(?!---).*\n)*)")


def _structured(content: str, path: str) -> object:
    """The JSON, YAML or XML that it holds, or None if it is some other text."""
    if re.match(
        r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*|<!DOCTYPE (?!html).*?)*<(?:compendium|monster)\b",
        content[:9_999],
        re.S,
    ):
        with located(path):
            return fight_club.records(content)
    if re.match(r"\s*<(?:\?xml|root version)", content) and "<html" not in content[:999]:
        tool = "Fantasy Grounds" if "<root version" in content[:999] else "a tool that saves XML"
        raise InputError(f"{path} is from {tool}, whose files we do not read. {registry.PASTE}")
    if fenced := _FENCE.findall(re.sub(r"(?m)^(?:> ?)+", "", content)):
        found = ((kind, registry.records(parse_yaml(it, path))) for kind, it in fenced)
        return [
            {"statblock": kind == "statblock", **it}
            if isinstance(it, Mapping)
            and "file" not in it
            and it.keys() & {"monster", "creature", "extends"}
            else it
            for kind, some in found
            for it in some
        ]
    if (front := _FRONT_MATTER.match(content)) and re.search("(?m)^statblock:", front[1]):
        return parse_yaml(front[1], path)
    try:
        return parse_yaml(content, path)
    except InputError:
        if STARTS_AS_JSON.match(content):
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


def from_text(content: str, where: str, wanted: object = None) -> list[Entry]:
    blocks = [it for it in text.blocks(content) if it.kind or it.scores or it.entries]
    return _each(blocks, where, wanted)


def entries(path: str | Path, wanted: object = None) -> list[Entry]:
    for mark, kind in _NOT_TEXT.items():
        if start_of(path).startswith(mark):
            raise InputError(f"{path} is {kind}. {registry.PASTE}")
    if is_workbook(path):
        return list(sheets.read(path))
    content, name = read_text(path, MAX_BYTES) + "\n", str(path)
    content = re.sub(r"\r\n?", "\n", content)
    data = _structured(content, name)
    if isinstance(data, list | Mapping) and not _is_printed(data):
        return _each(registry.records(data), name, wanted)
    if found := from_text(content, name, wanted):
        return found
    if Path(path).suffix.lower() in {".yaml", ".yml", ".json"}:
        return _each(registry.records(parse_yaml(content, name) or []), name, wanted)
    try:
        return list(sheets.read(path))
    except NoHeaderError as error:
        if Path(path).suffix.lower() in {".csv", ".tsv"}:
            raise
        raise InputError(
            f"{path} holds no stat block that we can find. One needs a name, and then lines that "
            f"start Armor Class (or AC) and Hit Points (or HP). As a spreadsheet, {error}"
        ) from None
