"""A stat block as printed, which every format is turned into, and the slips in its arithmetic."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import ABILITIES, Json, challenge

SECTIONS = ("traits", "actions", "bonus actions", "reactions", "legendary actions")
"""Those that are read. Entries under any other heading are reported."""
DESCRIPTION = "description"
ANY_ABILITY = f"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in ABILITIES)})"


class Entry(NamedTuple):
    """A paragraph. Its name includes any limit in brackets, and may be empty.

    `numbers` are fields of its attack that the file holds apart from the text, and overrule it.
    """

    section: str
    name: str
    text: str
    numbers: Json | None = None


@dataclass
class Printed:
    name: str
    kind: str = ""
    """Its size, type and alignment."""
    lines: dict[str, str] = field(default_factory=dict)
    """The text after each label: ac, hp, speed, saves, resistances and so on."""
    scores: dict[str, int] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    base: str = ""
    """A bestiary monster that it is a changed copy of."""
    base_edition: int = 2014
    dropped: list[str] = field(default_factory=list)
    """The abilities of that monster, or whole sections or lines, that it does without."""

    def modifier(self, ability: str) -> int:
        return (self.scores.get(ability, 10) - 10) // 2

    @property
    def challenge(self) -> str | None:
        found = re.match(r"\d\d? ?/ ?\d|\d*\.\d+|\d\d?", self.lines.get("challenge", ""))
        return challenge(found[0].replace(" ", "")) if found else None

    @property
    def proficiency(self) -> int:
        rating = self.challenge or "0"
        return 2 + max(0, int(rating) - 1) // 4 if rating.isdigit() else 2


_ROLL = re.compile(r"\b(\d{1,4}) ?\((\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,4})?)\)")


def _in(text: str) -> Iterator[str]:
    for found in _ROLL.finditer(text):
        try:
            roll = dice.parse(found[2])
        except InputError:
            continue
        if (mean := max(1, (roll.lowest + roll.highest) // 2)) != int(found[1]):
            yield f"{found[0]}, where the dice average {mean}"


def slips_in_abilities(block: Printed) -> list[str]:
    entries = (entry for entry in block.entries if entry.section in SECTIONS)
    return [f"{entry.name} has {slip}" for entry in entries for slip in _in(entry.text)]


def slips_in_hit_points(block: Printed) -> list[str]:
    """Each hit die adds the Constitution modifier."""
    text = block.lines.get("hp", "")
    found = list(_in(text))
    if (roll := _ROLL.search(text)) and "con" in block.scores:
        due = int(roll[2].split("d")[0]) * ((block.scores["con"] - 10) // 2)
        found += [f"{text}, where Constitution adds {due}"] * (dice.parse(roll[2]).modifier != due)
    return [f"hit points are {slip}" for slip in found]
