"""The records that other tools save, as stat blocks. Only their text and numbers are trusted."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import ABBREVIATIONS, ABILITIES
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.formats.text import paragraph

Record = Mapping[str, Any]

PASTE = "Copy the stat block's text from it, paste that into a text file, and give that file."
_DEFENCES = {
    "resistances": "damage_resistances",
    "vulnerabilities": "damage_vulnerabilities",
    "immunities": "damage_immunities",
    "condition_immunities": "condition_immunities",
}
_SECTIONS = {
    "special_abilities": "traits",
    **{
        name: name.replace("_", " ") for name in ("traits", "actions", "bonus_actions", "reactions")
    },
    **{f"{kind}_actions": f"{kind} actions" for kind in ("legendary", "mythic", "lair")},
}
_UNREAD = {
    "Foundry VTT": [{"_id", "system"}, {"system", "items"}, {"prototypeToken"}],
    "5etools": [{"source", "str", "hp"}, {"_meta", "monster"}],
    "Roll20": [{"attribs"}, {"schema_version", "character"}],
    "D&D Beyond": [{"armorClass", "averageHitPoints"}, {"baseHitPoints"}, {"success", "data"}],
    "CritterDB": [{"flavor", "stats"}],
    "Tetra-cube": [{"strPoints"}],
    "version 2 of Open5e's API": [{"ability_scores", "resistances_and_immunities"}],
}


def _words(value: object) -> str:
    """A list, a mapping or a number, as a stat block's line."""
    if isinstance(value, Mapping):
        pairs = (f"{name} {_words(it)}" for name, it in value.items() if it)
        return str(value["name"]) if "name" in value else ", ".join(pairs)
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    return "" if value is None else paragraph(str(value))


def _whole(value: str | float) -> int:
    """Some tools write 17 as 17.0."""
    return int(str(value).removesuffix(".0"))


def _bonuses(pairs: Iterable[tuple[object, Any]]) -> str:
    return ", ".join(f"{name} {_whole(bonus):+}" for name, bonus in pairs if bonus is not None)


def _usage(usage: Record) -> str:
    if "min_value" in usage:
        return f" (Recharge {_whole(usage['min_value'])})"
    return f" ({_whole(usage.get('times', 1))}/Day)" if usage else ""


def _common(record: Record) -> Printed:
    """What the formats with lower-case names share."""
    block = Printed(_words(record.get("name")))
    subtype = _words(record.get("subtype"))
    block.kind = f"{_words(record.get('size'))} {_words(record.get('type'))} ({subtype})"
    block.scores = {name[:3]: _whole(record[name]) for name in ABILITIES if name in record}
    block.lines = {line: _words(record.get(name)) for line, name in _DEFENCES.items()}
    block.lines |= {line: _words(record.get(line)) for line in ("speed", "senses", "initiative")}
    block.lines |= {
        "ac": _words(record.get("armor_class", record.get("ac"))),
        "hp": _words(record.get("hit_points", record.get("hp"))),
        "challenge": _words(record.get("challenge_rating", record.get("cr"))),
    }
    for name, section in _SECTIONS.items():
        if section == "legendary actions":
            about = _words(record.get("legendary_desc") or record.get("legendary_description"))
            block.entries += [Entry(section, "", about)] * bool(about)
        for it in record.get(name) or []:
            title = _words(it.get("name")) + _usage(it.get("usage") or {})
            block.entries.append(Entry(section, title, _words(it.get("desc"))))
    return block


def _fifth_edition_api(record: Record) -> Printed:
    block = _common(record)
    classes = record["armor_class"]
    if isinstance(classes, list):
        worn = [it for it in classes if it.get("type") not in {"spell", "condition"}] or classes
        block.lines["ac"] = str(max(_whole(it["value"]) for it in worn))
    trained = [(it["proficiency"]["name"], it["value"]) for it in record["proficiencies"]]
    block.lines["saves"] = _bonuses(it for it in trained if it[0].startswith("Saving"))
    block.lines["skills"] = _bonuses(it for it in trained if it[0].startswith("Skill"))
    return block


def _open5e(record: Record) -> Printed:
    """A database row has its lists as JSON text, and the API's reply has them plain."""
    rows = {
        n.removesuffix("_json"): json.loads(it or "null")
        for n, it in record.items()
        if n.endswith("_json")
    }
    block = _common({**record, **rows})
    block.lines["saves"] = _bonuses((name, record.get(f"{name}_save")) for name in ABILITIES)
    block.lines["skills"] = _bonuses((rows.get("skills") or record.get("skills") or {}).items())
    return block


def _pairs(items: list[Record] | Record | None) -> list[tuple[str, Any]]:
    records = [items] if isinstance(items, Mapping) else items or []
    return [pair for item in records for pair in item.items()]


def _fantasy_statblocks(record: Record) -> Printed:
    block = _common(record)
    block.scores = dict(zip(ABBREVIATIONS, map(_whole, record["stats"]), strict=True))
    block.lines["saves"] = _bonuses(_pairs(record.get("saves")))
    block.lines["skills"] = _bonuses(_pairs(record.get("skillsaves")))
    block.lines["initiative"] = block.lines["initiative"] or _words(record.get("modifier"))
    if lines := record.get("spells"):
        texts = [it if isinstance(it, str) else "{}: {}".format(*_pairs(it)[0]) for it in lines]
        block.entries.insert(0, Entry("traits", "Spellcasting", paragraph("\n".join(texts))))
    return block


def _improved_initiative(record: Record) -> Printed:
    block = Printed(_words(record["Name"]), _words(record.get("Type")))
    block.scores = {name.lower(): _whole(score) for name, score in record["Abilities"].items()}
    bonus = (block.scores["dex"] - 10) // 2 + _whole(record.get("InitiativeModifier") or 0)
    block.lines = {
        line: _words(record.get(name.title().replace("_", ""))) for line, name in _DEFENCES.items()
    }
    block.lines |= {
        line: _words(record.get(line.title())) for line in ("speed", "senses", "challenge")
    }
    block.lines |= {line: _words(record[line.upper()]["Value"]) for line in ("ac", "hp")}
    block.lines["initiative"] = f"{bonus:+}"
    for line in ("saves", "skills"):
        listed = record.get(line.title()) or []
        block.lines[line] = _bonuses((it["Name"], it["Modifier"]) for it in listed)
    for name, section in _SECTIONS.items():
        for it in record.get(name.title().replace("_", "")) or []:
            title = _words(it["Name"]) + (f" ({_words(it['Usage'])})" if it.get("Usage") else "")
            block.entries.append(Entry(section, title, _words(it.get("Content"))))
    return block


_READERS: dict[str, tuple[set[str], Callable[[Record], Printed]]] = {
    "the 5e API": ({"hit_points", "proficiencies"}, _fifth_edition_api),
    "Open5e": ({"hit_points", "armor_class", "dexterity"}, _open5e),
    "Improved Initiative": ({"HP", "Abilities"}, _improved_initiative),
    "Fantasy Statblocks": ({"stats", "hp"}, _fantasy_statblocks),
}


def records(data: object) -> list[object]:
    """One for each monster, out of whatever list or wrapping holds them."""
    if isinstance(data, Mapping):
        inner = (data.get(name) for name in ("results", "monsters", "monster", "creatures"))
        data = next((it for it in inner if isinstance(it, list)), [data])
    items = data if isinstance(data, list) else [data]
    return [
        it["fields"] if isinstance(it, Mapping) and {"fields", "model"} <= set(it) else it
        for it in items
    ]


def block(record: object) -> Printed | None:
    """None if it is from no tool that we know."""
    if not isinstance(record, Mapping):
        return None
    for tool, signs in _UNREAD.items():
        if any(names <= set(record) for names in signs):
            raise InputError(f"this is from {tool}, whose files we do not read. {PASTE}")
    for tool, (names, read) in _READERS.items():
        if names <= set(record):
            try:
                return read(record)
            except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
                raise InputError(
                    f"this looks like a monster from {tool}, but a part is missing or not as that "
                    f"saves it ({type(error).__name__}: {str(error)[:80]}). {PASTE}"
                ) from None
    return None
