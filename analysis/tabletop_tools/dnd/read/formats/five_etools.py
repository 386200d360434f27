"""A monster in the schema of 5etools."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tabletop_odds.inputs.errors import InputError, slug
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
    rolled = isinstance(record.get("hp"), Mapping)
    return "_copy" in record or ({"str", "hp"} <= record.keys() and ("source" in record or rolled))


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
_OF_2024 = {"XMM", "XPHB", "XDMG"}
_PERIODS = {"daily", "rest", "restLong", "weekly", "monthly", "yearly"}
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
    for kind in sorted(_PERIODS - {*it.get("hidden", [])}):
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


def _other_spells(it: Record) -> Iterator[Entry]:
    """Those with a limit that we cannot give a list, which are therefore left out."""
    for kind in sorted({"recharge", "charges", "legendary"} - {*it.get("hidden", [])} & it.keys()):
        yield Entry("traits", f"Other spells, by {kind}", _text([*it[kind].values()]))


def _renames(mod: Record, original: str) -> bool:
    """Whether a `replaceTxt` does no more than give the monster another name."""
    of_its_name = set(slug(mod["replace"]).split("-")) & set(slug(original).split("-")) - {"the"}
    return bool(of_its_name) and not re.search(r"\d|damage", mod["replace"] + mod["with"])


def _copied(record: Record, others: Record, depth: int = 0) -> Json:
    """With its `_mod`s made. One that we do not know becomes an ability, and so is left out."""
    copy = record["_copy"]
    base = others.get(copy["name"], {})
    base = {} if base.get("_copy") == copy else base  # It keeps the name of a bestiary monster.
    if depth > MAX_NESTING:
        raise InputError(f"{record['name']} is a copy of copies that never end. Write one out.")
    base = _copied(base, others, depth + 1) if "_copy" in base else base
    found: Json = {**base, **record, "_copy": base.get("_copy") if base else copy}
    dropped = [
        *base.get("dropped", []),
        *(n for it, n in (_LISTS | _LINES).items() if it in record),
    ]
    unknown = listed(copy.get("_templates") or copy.get("_trait"))
    for name, mods in copy.get("_mod", {}).items():
        for mod in listed(mods):
            mode = mod if isinstance(mod, str) else mod["mode"]
            if name in _LISTS and mode == "remove":
                found[name], dropped = [], [*dropped, _LISTS[name]]
            elif name in _LISTS and mode.endswith("Arr"):
                gone = listed(mod.get("names") or mod.get("replace"))
                kept = [it for it in listed(found.get(name)) if it.get("name") not in gone]
                found[name] = kept + listed(mod.get("items"))
                dropped += [_text(it).partition(" (")[0] for it in gone]
            elif mode != "replaceTxt":
                unknown.append(f"{mode} of {name}")
            elif not _renames(mod, copy["name"]):
                unknown.append(f"{mod['with']} in place of {mod['replace']}")
    changes = [{"name": "Changes to the copy", "entries": [words(unknown)]}] * bool(unknown)
    return found | {"trait": listed(found.get("trait")) + changes, "dropped": dropped}


def with_originals(records: list[Any]) -> list[Any]:
    """Each copy is given the monsters of the same file, as it may name one."""
    named = [it for it in records if isinstance(it, Mapping)]
    others = {str(it.get("name")): it for it in named}
    originals = others | {str(it.get("name")): it for it in named if "_copy" not in it}
    return [
        {**it, "others": originals} if isinstance(it, Mapping) and "_copy" in it else it
        for it in records
    ]


def read(record: Record) -> Printed:
    record = _copied(record, record["others"]) if "_copy" in record else record
    kind, rating, hp = record.get("type", ""), record.get("cr"), record.get("hp", {})
    kind = (
        f"{words(kind['type'])} ({words(kind.get('tags'))})" if isinstance(kind, Mapping) else kind
    )
    block = Printed(record["name"], f"{size_from_letter(record.get('size'))} {kind}")
    if copy := record.get("_copy"):
        block.base, block.dropped = copy["name"], record["dropped"]
        block.base_edition = 2024 if copy.get("source") in _OF_2024 else 2014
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
    for it in listed(record.get("spellcasting")):
        block.entries += [_spellcasting(it), *_other_spells(it)]
    if lair := record.get("legendaryGroup"):
        block.entries.append(Entry("lair actions", "", f"Any in the lair of {words(lair)}."))
    if uses := record.get("legendaryActions"):
        block.entries.append(Entry("legendary actions", "Legendary Action Uses", str(uses)))
    for name, section in _LISTS.items():
        for it in listed(record.get(name)):
            block.entries.append(Entry(section, _text(it.get("name", "")), _text(it["entries"])))
    return block
