"""A creature from Improved Initiative."""

from tabletop_tools.dnd.read.formats.exports import (
    DEFENCES,
    SECTIONS,
    Record,
    bonuses,
    whole,
    words,
)
from tabletop_tools.dnd.read.formats.printed import Entry, Printed

NAME = "Improved Initiative"


def sniff(record: Record) -> bool:
    return {"HP", "Abilities"} <= record.keys()


def read(record: Record) -> Printed:
    block = Printed(words(record["Name"]), words(record.get("Type")))
    block.scores = {name.lower(): whole(score) for name, score in record["Abilities"].items()}
    bonus = (block.scores["dex"] - 10) // 2 + whole(record.get("InitiativeModifier") or 0)
    block.lines = {
        line: words(record.get(name.title().replace("_", ""))) for line, name in DEFENCES.items()
    }
    block.lines |= {
        line: words(record.get(line.title())) for line in ("speed", "senses", "challenge")
    }
    block.lines |= {line: words(record[line.upper()]["Value"]) for line in ("ac", "hp")}
    block.lines["initiative"] = f"{bonus:+}" + " advantage" * bool(
        record.get("InitiativeAdvantage")
    )
    for line in ("saves", "skills"):
        listed = record.get(line.title()) or []
        block.lines[line] = bonuses((it["Name"], it["Modifier"]) for it in listed)
    for name, section in SECTIONS.items():
        for it in record.get(name.title().replace("_", "")) or []:
            title = words(it["Name"]) + (f" ({words(it['Usage'])})" if it.get("Usage") else "")
            block.entries.append(Entry(section, title, words(it.get("Content"))))
    return block
