"""A monster in the schema of 5etools."""

import re
from collections.abc import Mapping
from typing import Any

from tabletop_tools.dnd.model.fields import ABBREVIATIONS, Json
from tabletop_tools.dnd.read.formats.exports import (
    Record,
    bonuses,
    listed,
    size_from_letter,
    whole,
    words,
)
from tabletop_tools.dnd.read.formats.printed import Entry, Printed

NAME = "5etools"


def sniff(record: Record) -> bool:
    return "_copy" in record or {"source", "str", "hp"} <= record.keys()


_LISTS = {"trait": "traits", "action": "actions", "bonus": "bonus actions", "reaction": "reactions"}
_LISTS |= {"legendary": "legendary actions", "mythic": "mythic actions"}
_LINES = {"resist": "resistances", "vulnerable": "vulnerabilities", "immune": "immunities"}
_LINES |= {"conditionImmune": "condition_immunities"}
_TAG = re.compile(r"\{@(\w+) ?([^{}]*)\}")
_PHRASES = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "chance": "{} percent",
}
_PHRASES |= {
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
}
_PHRASES |= {
    "actResponse": "Response:",
    "actSaveFailBy": "Failure by {} or More:",
    "recharge": "(Recharge {})",
}
MAX_NESTING = 5


def _tag(found: re.Match[str]) -> str:
    tag, (first, *others) = found[1], found[2].split("|")
    if tag in ("atk", "atkr"):
        kinds = " or ".join(it for it in ("Melee", "Ranged") if it[0].lower() in first)
        return f"{kinds} " + (
            "Attack Roll:"
            if tag == "atkr"
            else "Spell Attack:"
            if "s" in first
            else "Weapon Attack:"
        )
    if tag in ("hit", "d20"):
        return f"{int(first):+}"
    if tag == "actSave":
        return f"{first.title()} Saving Throw:"
    if tag == "actSaveFail":
        return {"1": "First ", "2": "Second "}.get(first, "") + "Failure:"
    if tag in _PHRASES:
        return _PHRASES[tag].format(first or 6)
    return (
        others[-1]
        if len(others) > 1 and others[-1] and tag not in ("book", "filter", "scaledamage")
        else first
    )


def _text(entry: Any) -> str:
    """Entries nest, as lists and as named items."""
    if isinstance(entry, list):
        return " ".join(map(_text, entry))
    if isinstance(entry, Mapping):
        name = [f"{entry['name'].rstrip('.')}."] if entry.get("name") else []
        return _text(
            name + [entry[it] for it in ("entry", "entries", "items", "rows") if it in entry]
        )
    text = str(entry)
    for _ in range(MAX_NESTING):
        text = _TAG.sub(_tag, text)
    return words(text)


def _defence(it: Any, name: str) -> str:
    if isinstance(it, str):
        return it
    kinds = ", ".join(_defence(each, name) for each in it.get(name, []))
    return _text(f"{it.get('preNote', '')} {kinds or it.get('special')} {it.get('note', '')}")


def _measure(it: Any) -> str:
    """An armour class or a speed, which may have a condition."""
    if not isinstance(it, Mapping):
        return str(it)
    return _text(
        f"{it.get('ac') or it.get('number') or it.get('special')} {it.get('condition', '')}"
    )


def _spellcasting(it: Record) -> Entry:
    """A list that is `hidden` is already in the text."""
    lists = {"At will": it.get("will")} if "will" not in it.get("hidden", []) else {}
    for kind in sorted({"daily", "rest", "restLong"} - {*it.get("hidden", [])}):
        lists |= {f"{n[0]}/day{' each' * ('e' in n)}": some for n, some in it.get(kind, {}).items()}
    for level, at in it.get("spells", {}).items():
        lists[
            "Cantrips (at will)"
            if level == "0"
            else f"{level}th level ({at.get('slots', 1)} slots)"
        ] = at["spells"]
    text = " ".join(
        f"{name}: {', '.join(map(_text, some))}" for name, some in lists.items() if some
    )
    text = _text([it.get("headerEntries", []), text, it.get("footerEntries", [])])
    return Entry(_LISTS.get(it.get("displayAs", ""), "traits"), _text(it["name"]), text)


def _copied(record: Record, base: Record) -> Json:
    """With its `_mod`s made. One that we do not know becomes an ability, and so is left out."""
    found: Json = {
        **base,
        **record,
        "dropped": [],
        "_copy": base.get("_copy") if base else record["_copy"],
    }
    unknown = listed(record["_copy"].get("_templates") or record["_copy"].get("_trait"))
    for name, mods in record["_copy"].get("_mod", {}).items():
        for mod in listed(mods):
            mode = mod if isinstance(mod, str) else mod["mode"]
            if mode == "replaceTxt" and not re.search(r"\d|damage", mod["replace"] + mod["with"]):
                continue  # It gives the monster another name.
            if name in _LISTS and mode == "remove":
                found[name], found["dropped"] = [], [*found["dropped"], _LISTS[name]]
            elif name in _LISTS and mode.endswith("Arr"):
                gone = listed(mod.get("names") or mod.get("replace"))
                kept = [it for it in listed(found.get(name)) if it.get("name") not in gone]
                found[name], found["dropped"] = (
                    kept + listed(mod.get("items")),
                    found["dropped"] + gone,
                )
            else:
                unknown.append(f"{mode} of {name}")
    changes = [{"name": "Changes to the copy", "entries": [words(unknown)]}] * bool(unknown)
    return found | {"trait": listed(found.get("trait")) + changes}


def with_originals(records: list[Any]) -> list[Any]:
    """Each copy is given any monster of the same file that it names."""
    by_name = {
        str(it.get("name")): it for it in records if isinstance(it, Mapping) and "_copy" not in it
    }
    return [
        {**it, "original": by_name.get(str(it["_copy"].get("name")), {})}
        if isinstance(it, Mapping) and isinstance(it.get("_copy"), Mapping)
        else it
        for it in records
    ]


def read(record: Record) -> Printed:
    record = _copied(record, record["original"]) if "_copy" in record else record
    kind, rating, hp = record.get("type", ""), record.get("cr"), record.get("hp", {})
    kind = (
        f"{words(kind['type'])} ({words(kind.get('tags'))})" if isinstance(kind, Mapping) else kind
    )
    block = Printed(record["name"], f"{size_from_letter(record.get('size'))} {kind}")
    block.base, block.dropped = (
        (record.get("_copy") or {}).get("name", ""),
        list(map(words, record.get("dropped", []))),
    )
    block.scores = {name: whole(record[name]) for name in ABBREVIATIONS if record.get(name)}
    speeds = record.get("speed", {})
    speeds = speeds if isinstance(speeds, Mapping) else {"walk": speeds}
    block.lines = {
        "ac": ", ".join(map(_measure, listed(record.get("ac")))),
        "hp": _text(hp.get("average") or hp.get("special") or ""),
        "speed": ", ".join(
            f"{way} {_measure(it)}"
            for way, it in speeds.items()
            if way.islower() and way != "alternate"
        ),
        "challenge": words(rating["cr"] if isinstance(rating, Mapping) else rating),
        "senses": _text(record.get("senses") or ""),
        "saves": bonuses(it for it in record.get("save", {}).items() if it[0] in ABBREVIATIONS),
        "skills": bonuses(it for it in record.get("skill", {}).items() if it[0] != "other"),
    }
    for name, line in _LINES.items():
        block.lines[line] = "; ".join(_defence(it, name) for it in listed(record.get(name)))
    if isinstance(first := record.get("initiative"), Mapping):
        bonus = block.modifier("dex") + block.proficiency * whole(first.get("proficiency", 0))
        edge = " advantage" * (first.get("advantageMode") == "adv")
        first = f"{first.get('initiative', bonus)}{edge}"
    block.lines["initiative"] = words(first)
    block.entries = list(map(_spellcasting, listed(record.get("spellcasting"))))
    if uses := record.get("legendaryActions"):
        block.entries.append(Entry("legendary actions", "Legendary Action Uses", str(uses)))
    for name, section in _LISTS.items():
        for it in listed(record.get(name)):
            block.entries.append(Entry(section, _text(it.get("name", "")), _text(it["entries"])))
    return block
