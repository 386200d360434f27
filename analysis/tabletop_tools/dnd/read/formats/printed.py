"""A stat block as printed: what every format is turned into."""

from dataclasses import dataclass, field
from typing import NamedTuple

SECTIONS = ("traits", "actions", "bonus actions", "reactions", "legendary actions")
"""Those that are read. Entries under any other heading are reported."""
DESCRIPTION = "description"


class Entry(NamedTuple):
    """A paragraph. Its name includes any limit in brackets, and may be empty."""

    section: str
    name: str
    text: str


@dataclass
class Printed:
    name: str
    kind: str = ""
    """Its size, type and alignment."""
    lines: dict[str, str] = field(default_factory=dict)
    """The text after each label: ac, hp, speed, saves, resistances and so on."""
    scores: dict[str, int] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
