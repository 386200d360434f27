"""What the readers of other tools' records share."""

from collections.abc import Iterable, Mapping
from typing import Any

from tabletop_tools.dnd.model.fields import ABILITIES, SIZES
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.formats.text import paragraph

Record = Mapping[str, Any]

DEFENCES = {
    "resistances": "damage_resistances",
    "vulnerabilities": "damage_vulnerabilities",
    "immunities": "damage_immunities",
    "condition_immunities": "condition_immunities",
}
SECTIONS = {
    "special_abilities": "traits",
    **{
        name: name.replace("_", " ") for name in ("traits", "actions", "bonus_actions", "reactions")
    },
    **{f"{kind}_actions": f"{kind} actions" for kind in ("legendary", "mythic", "lair")},
}


def listed(value: Any) -> list[Any]:
    """Blank items are dropped, and a lone one need not be in a list."""
    return [it for it in (value if isinstance(value, list) else [value]) if it]


def size_from_letter(letter: object) -> str:
    return next((it for it in SIZES if it[0] == words(letter)[:1].lower()), "")


def words(value: object) -> str:
    """A list, a mapping or a number, as a stat block's line."""
    if isinstance(value, Mapping):
        pairs = (f"{name} {words(it)}" for name, it in value.items() if it)
        return str(value["name"]) if "name" in value else ", ".join(pairs)
    if isinstance(value, list):
        return ", ".join(map(words, value))
    return "" if value in (None, False, "False") else paragraph(str(value))


def whole(value: str | float) -> int:
    """Some tools write 17 as 17.0."""
    return int(str(value).removesuffix(".0"))


def bonuses(pairs: Iterable[tuple[object, Any]]) -> str:
    return ", ".join(f"{name} {whole(bonus):+}" for name, bonus in pairs if bonus is not None)


def _usage(usage: Record) -> str:
    if "min_value" in usage:
        return f" (Recharge {whole(usage['min_value'])})"
    return f" ({whole(usage.get('times', 1))}/Day)" if usage else ""


def common(record: Record) -> Printed:
    """What the formats with lower-case names share."""
    block = Printed(record.get("name", ""))
    subtype = words(record.get("subtype"))
    block.kind = f"{words(record.get('size'))} {words(record.get('type'))} ({subtype})"
    block.scores = {name[:3]: whole(record[name]) for name in ABILITIES if record.get(name)}
    block.lines = {line: words(record.get(name)) for line, name in DEFENCES.items()}
    block.lines |= {line: words(record.get(line)) for line in ("senses", "initiative")}
    block.lines |= {
        "speed": words(record.get("speed")) or "0" * (record.get("speed") == {"walk": 0}),
        "ac": words(record.get("armor_class", record.get("ac"))),
        "hp": words(record.get("hit_points", record.get("hp"))),
        "challenge": words(record.get("challenge_rating", record.get("cr"))),
    }
    for name, section in SECTIONS.items():
        if section == "legendary actions":
            about = words(record.get("legendary_desc") or record.get("legendary_description"))
            block.entries += [Entry(section, "", about)] * bool(about)
        for it in (*listed(record.get(name)), *listed(record.get(f"{name}+"))):
            it = {"name": it[0], "desc": it[1:]} if isinstance(it, list) else it
            it = it if isinstance(it, Mapping) else {"name": "", "desc": it}
            title = words(it.get("name")) + _usage(it.get("usage") or {})
            block.entries.append(Entry(section, title, words(it.get("desc"))))
    return block
