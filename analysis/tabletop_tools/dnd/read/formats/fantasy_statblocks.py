"""A monster in an Obsidian note, as the Fantasy Statblocks plugin has it."""

import re

from tabletop_tools.dnd.model.fields import ABBREVIATIONS
from tabletop_tools.dnd.read.formats.exports import (
    SECTIONS,
    Record,
    bonuses,
    common,
    listed,
    whole,
    words,
)
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.formats.text import paragraph

NAME = "Fantasy Statblocks"


def sniff(record: Record) -> bool:
    return {"stats", "hp"} <= record.keys() or bool(record.get("statblock") and _base(record))


def _base(record: Record) -> str:
    return words(record.get("monster") or record.get("creature") or record.get("extends"))


def _line(given: object) -> str:
    """From a line, from a list of lines, or from a list of pairs."""
    return ", ".join(it if isinstance(it, str) else bonuses(it.items()) for it in listed(given))


def read(record: Record) -> Printed:
    """Beside a `monster` to copy, `actions+` adds to its actions, and `actions` replaces them."""
    block = common(record)
    if stats := record.get("stats"):
        scores = re.findall(r"(?<![-+\d(])\d+", stats) if isinstance(stats, str) else stats
        block.scores = dict(zip(ABBREVIATIONS, map(whole, scores), strict=True))
    block.lines["saves"] = _line(record.get("saves"))
    block.lines["skills"] = _line(record.get("skillsaves"))
    block.lines["initiative"] = block.lines["initiative"] or words(record.get("modifier"))
    if lines := listed(record.get("spells")):
        texts = [it if isinstance(it, str) else "{}: {}".format(*it.popitem()) for it in lines]
        block.entries.insert(0, Entry("traits", "Spellcasting", paragraph("\n".join(texts))))
    block.base = "" if stats and record.get("hp") else _base(record)
    block.dropped = [section for name, section in SECTIONS.items() if name in record]
    block.dropped += [words(it) for name in SECTIONS for it in listed(record.get(f"{name}-"))]
    return block
