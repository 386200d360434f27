"""A `<monster>` of a Fight Club 5e compendium."""

import re
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import ABBREVIATIONS
from tabletop_tools.dnd.read.formats.exports import Record, size_from_letter, whole, words
from tabletop_tools.dnd.read.formats.printed import Entry, Printed

NAME = "Fight Club 5e"


def sniff(record: Record) -> bool:
    return "<monster>" in record


_LINES = {"ac": "ac", "hp": "hp", "speed": "speed", "init": "initiative", "save": "saves"}
_LINES |= {"skill": "skills", "senses": "senses", "cr": "challenge", "resist": "resistances"}
_LINES |= {
    "vulnerable": "vulnerabilities",
    "immune": "immunities",
    "conditionImmune": "condition_immunities",
}
_TAGS = {
    "trait": "traits",
    "action": "actions",
    "reaction": "reactions",
    "legendary": "legendary actions",
}
_HEADING = re.compile(r"(?i)(?:(lair|mythic) actions|regional effects)\b")


def records(xml: str) -> list[Record]:
    try:
        found = list(ElementTree.fromstring(xml.strip()).iter("monster"))
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise InputError(f"this is not XML that we can read: {error}.") from None
    if not found:
        raise InputError("this Fight Club compendium has no monster in it.")
    return [{"<monster>": it, "name": it.findtext("name")} for it in found]


def _all(element: Element, tag: str, between: str = ", ") -> str:
    return between.join(it.text for it in element.findall(tag) if it.text)


def _entry(section: str, it: Element) -> Entry:
    """Its `<attack>` is a roll of all its damage together, so it counts only with bare text."""
    name, text = words(_all(it, "name")), words(_all(it, "text", "\n"))
    limit = re.fullmatch(r"D(\d)|(\d+)/DAY|SHORT|LONG", _all(it, "recharge").upper())
    if limit and not re.search(r"(?i)recharge|/day", name):
        name += f" (Recharge {limit[1]})" if limit[1] else f" ({limit[2] or 1}/Day)"
    roll = re.fullmatch(r"[^|]*\|\+?(-?\d+)\|(.+)", it.findtext("attack") or "")
    if roll and section == "actions" and not re.search(r"\d", text):
        text = f"Attack: {int(roll[1]):+} to hit. Hit: {roll[2]} damage. {text}".strip()
    name, marked = re.subn(r"(?i) ?\(bonus action\)", "", name)
    return Entry(
        "bonus actions"
        if marked
        else it.get("category", "").replace("lair", "lair actions") or section,
        name,
        text,
    )


def _add_spells(block: Printed, spells: str, slots: list[str]) -> None:
    """They may be listed only apart from the text. With no slots, we cannot tell how often."""
    levels = [f"{n}th level ({it} slots):" for n, it in enumerate(slots, 1) if it.strip("0 ")]
    about = next((it for it in block.entries if it.name == "Spellcasting"), None)
    if spells and levels and about:
        whole_text = f"{about.text} {levels[0]} {spells.replace(',', ', ')} {' '.join(levels[1:])}"
        block.entries[block.entries.index(about)] = about._replace(text=whole_text)
    elif spells:
        block.entries.append(Entry("traits", "Spells", spells))


def read(record: Record) -> Printed:
    it = record["<monster>"]
    block = Printed(_all(it, "name"), f"{size_from_letter(_all(it, 'size'))} {_all(it, 'type')}")
    block.lines = {line: words(_all(it, tag)) for tag, line in _LINES.items()}
    block.scores = {name: whole(_all(it, name)) for name in ABBREVIATIONS if _all(it, name)}
    for tag, section in _TAGS.items():
        for entry in it.findall(tag):
            heading = _HEADING.match(entry.findtext("name") or "")
            section = heading[0].lower() if heading else section
            if entry.findtext("name") not in {"Source", "Proficiency Bonus", "Gear"}:
                block.entries.append(_entry(section, entry))
    if not any(re.search(r"(?i)slots?\)|at will\)?:|/day.{0,5}:", e.text) for e in block.entries):
        _add_spells(block, _all(it, "spells"), _all(it, "slots").strip(",").split(","))
    return block
