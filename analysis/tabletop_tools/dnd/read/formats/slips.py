"""Where a stat block's own arithmetic does not add up."""

import re
from collections.abc import Iterator

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.read.formats.printed import SECTIONS, Printed

_ROLL = re.compile(r"\b(\d{1,4}) ?\((\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,4})?)\)")


def _in(text: str) -> Iterator[str]:
    for found in _ROLL.finditer(text):
        try:
            roll = dice.parse(found[2])
        except InputError:
            continue
        if (mean := max(1, (roll.lowest + roll.highest) // 2)) != int(found[1]):
            yield f"{found[0]}, where the dice average {mean}"


def of_abilities(block: Printed) -> list[str]:
    entries = (entry for entry in block.entries if entry.section in SECTIONS)
    return [f"{entry.name} has {slip}" for entry in entries for slip in _in(entry.text)]


def of_hit_points(block: Printed) -> list[str]:
    """Each hit die adds the Constitution modifier."""
    text = block.lines.get("hp", "")
    found = list(_in(text))
    if (roll := _ROLL.search(text)) and "con" in block.scores:
        due = int(roll[2].split("d")[0]) * ((block.scores["con"] - 10) // 2)
        found += [f"{text}, where Constitution adds {due}"] * (dice.parse(roll[2]).modifier != due)
    return [f"hit points are {slip}" for slip in found]
