"""An ability's heading: its name, how often it can be used, and in what form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.grammar.wording import Sentence, Wording

SHARED = "shared"
_CHOICE = re.compile(r"[\w' -]{0,40}(?:uses|plays) one of the following(?: [a-z]+){0,2}[.:]")
_OPTION = re.compile(r"(?:^|(?<=\.))[ *•]*([A-Z][a-z]{1,30}(?: [A-Z][a-z]{1,30}){0,2})\.(?= [A-Z])")
_RESTS = "can't take this action again until the start of its next turn"
_LIMITS = [
    (r"recharges? ?(?:on (?:a )?)?(\d)(?: ?(?:-|or|to) ?6)?", "recharge"),
    (
        r"(?:(\d+)|once) ?(?:/|per) ?(?:day|encounter|(?:short|long|short or long) rest)(?: each)?"
        r"(?:,? or \d/day in lair)?",
        "uses",
    ),
    (
        r"recharges? (?:after|on) a (?:short|long|short or long) rest()|recharge special|1/week",
        "uses",
    ),
    (r"(?:costs )?(\d) actions?", "cost"),
]
_FORMS = re.compile(r"([a-z ,/]{3,60}?) forms?(?: only)?\b")
_MAY_LIMIT = re.compile(
    r"\d|recharg|\b(?:day|rest|while|during|if|when|once|after|with|see|no|only)\b"
)
"""Any other words in an attack's heading are only part of its name."""
_IDLE = re.compile(
    r"1/turn|psionics|cantrip|gaze|\b[vsm]\b|[a-z]+ (?:in beast form|while shapeshifted)"
    r"|requires [a-z ]+|[;,]"
)


class Ability(NamedTuple):
    section: str
    name: str
    limits: Json
    sentences: list[Sentence]
    forms: str = ""
    remark: str = ""
    """Whatever else its heading says."""
    numbers: Json | None = None


def _ability(entry: Entry, wording: Wording) -> Ability:
    if astray := re.match(r"(\(Recharge[^()]*\))\.? ", entry.text):
        entry = entry._replace(name=f"{entry.name} {astray[1]}", text=entry.text[astray.end() :])
    name, _, rest = entry.name.partition("(")
    rest, limits = re.sub(r"[()]", " ", rest.lower()), {}
    for pattern, limit in _LIMITS:
        if found := re.search(pattern, rest):
            limits[limit], rest = int(found[1] or 1), rest.replace(found[0], "")
    if "cost" in limits and entry.section != "legendary actions":
        rest += f" costs {limits.pop('cost')}"
    forms = _FORMS.search(rest := _IDLE.sub(" ", rest))
    rest = _FORMS.sub("", rest).strip(" .")
    rest *= rest == SHARED or bool(_MAY_LIMIT.search(rest)) or " to hit" not in entry.text
    sentences = wording.sentences(entry.text)
    if any(it.plain.endswith(_RESTS) for it in sentences):
        limits["recharge"] = 1
        sentences = [it for it in sentences if not it.plain.endswith(_RESTS)]
    name = re.sub("(?i)^multi[- ]?attacks?$", "Multiattack", name.strip(" .,:"))
    return Ability(
        entry.section, name, limits, sentences, forms[1] if forms else "", rest, entry.numbers
    )


def _entries(block: Printed) -> Iterator[Entry]:
    """A choice, as of breaths, is an entry for each, all with the limit of the first."""
    limit, parts = "", []
    for entry in block.entries:
        found = _CHOICE.match(entry.text)
        lead, *options = _OPTION.split(entry.text[found.end() :] if found else "")
        if found and not lead and (options or "breath" in found[0]):
            limit, parts = "".join(entry.name.partition("(")[1:]), options
            for name, text in zip(parts[::2], parts[1::2], strict=True):
                yield Entry(entry.section, f"{name} {limit}({SHARED})", text.strip())
        elif limit and entry.name.endswith(" Breath"):
            if entry.name not in parts:
                yield entry._replace(name=f"{entry.name} {limit}({SHARED})")
        else:
            yield entry


def read(block: Printed) -> list[Ability]:
    wording = Wording(block)
    return [_ability(entry, wording) for entry in _entries(block)]


def forms(block: Printed) -> list[str]:
    """Each word by which a heading limits an ability to some form."""
    limits = (_IDLE.sub(" ", it.name.lower().partition("(")[2]) for it in block.entries)
    words = (word for it in limits for named in _FORMS.findall(it) for word in named.split())
    return [it for it in dict.fromkeys(words) if it not in {"or", "and", "in"}]
