"""An ability's heading: its name, how often it can be used, and in what form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.grammar.wording import Sentence, Wording

SHARED = "shared"
_BREATHS = re.compile(r"uses one of the following breath weapons[.:]")
_RESTS = "can't take this action again until the start of its next turn"
_LIMITS = [
    (r"recharges? ?(?:on (?:a )?)?(\d)(?: ?(?:-|or|to) ?6)?", "recharge"),
    (
        r"(?:(\d+)|once) ?(?:/|per) ?(?:day|encounter|(?:short|long|short or long) rest)(?: each)?"
        r"(?:,? or \d/day in lair)?",
        "uses",
    ),
    (r"recharges? (?:after|on) a (?:short|long|short or long) rest()", "uses"),
    (r"(?:costs )?(\d) actions?", "cost"),
]
_FORMS = re.compile(r"([a-z ]{3,60}) form only")
_IDLE = re.compile(r"1/turn|psionics|[a-z]+ in beast form|requires [a-z ]+|[;,]")


class Ability(NamedTuple):
    section: str
    name: str
    limits: Json
    sentences: list[Sentence]
    forms: str = ""
    remark: str = ""
    """Whatever else its heading says."""


def _ability(entry: Entry, wording: Wording) -> Ability:
    name, _, rest = entry.name.partition("(")
    rest, limits = re.sub(r"[()]", " ", rest.lower()), {}
    for pattern, limit in _LIMITS:
        if found := re.search(pattern, rest):
            limits[limit], rest = int(found[1] or 1), rest.replace(found[0], "")
    if "cost" in limits and entry.section != "legendary actions":
        rest += f" costs {limits.pop('cost')}"
    forms = _FORMS.search(rest)
    rest = _IDLE.sub("", _FORMS.sub("", rest)).strip(" .")
    sentences = wording.sentences(entry.text)
    if any(it.plain.endswith(_RESTS) for it in sentences):
        limits["recharge"] = 1
        sentences = [it for it in sentences if not it.plain.endswith(_RESTS)]
    return Ability(
        entry.section, name.strip(" .,"), limits, sentences, forms[1] if forms else "", rest
    )


def _entries(block: Printed) -> Iterator[Entry]:
    """A choice of breaths is an entry for each, all with the limit of the first."""
    limit = ""
    for entry in block.entries:
        if found := _BREATHS.search(entry.text):
            limit = "".join(entry.name.partition("(")[1:])
            parts = re.split(r" ([A-Z][a-z]{1,30} Breath)\.", entry.text[found.end() :])[1:]
            for name, text in zip(parts[::2], parts[1::2], strict=True):
                yield Entry(entry.section, f"{name} {limit}({SHARED})", text.strip())
        elif limit and entry.name.endswith(" Breath"):
            yield entry._replace(name=f"{entry.name} {limit}({SHARED})")
        else:
            yield entry


def read(block: Printed) -> list[Ability]:
    wording = Wording(block)
    return [_ability(entry, wording) for entry in _entries(block)]
