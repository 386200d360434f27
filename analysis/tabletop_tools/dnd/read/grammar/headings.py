"""An ability's heading: its name, how often it can be used, and in what form."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import Entry, Printed
from tabletop_tools.dnd.read.grammar.wording import Sentence, Wording

SHARED, BLOODIED, VARIANT = "shared", "while bloodied", "Variant"
_RUN_IN = re.compile(
    r"(?:(?<=\. )|(?<=hours ))([A-Z][\w'-]{1,20}(?: [\w'-]{1,20}){0,3})"
    r"(?:( \((?:Recharge|\d/Day|\d+ HP|Costs? \d)[^()]{0,30}\))\. "
    r"|\. (?=(?:Melee|Ranged)[\w ]{1,25}:))"
)
_CHOICE = re.compile(r"[\w' -]{0,40}(?:uses|plays) one of the following(?: [a-z]+){0,2}[.:]")
_EXHALES = re.compile(r"[^(.]+\. [^.]+ exhales ")
_OPTION = re.compile(r"(?:^|(?<=\.))[ *•]*([A-Z][a-z]{1,30}(?: [A-Z][a-z]{1,30}){0,2})\.(?= [A-Z])")
_NUMBERED = re.compile(r"(?<=[.:]) \d\d?\. ([A-Z][\w' -]{2,40})[.:] ")
_RESTS = "can't take this action again until the start of its next turn"
_LIMITS = [
    (r"recharges? ?(?:on (?:a )?)?(\d)(?: ?(?:-|or|to) ?6)?", "recharge"),
    (
        r"(?:(\d+)|once) ?(?:/|per) ?(?:day|encounter|(?:short|long|short or long) rest)(?: each)?"
        r"(?:,? or \d/day in lair)?",
        "uses",
    ),
    (
        r"recharges?(?: after a| on a|:) (?:short|long|short(?: or |/)long) rest()"
        r"|recharge special|1/week",
        "uses",
    ),
    (r"(?:costs? )?(\d) actions?", "cost"),
]
_FACES = re.compile(r"(?<=recharge )([1-4]) ?- ?([2-5])\b")
"""A recharge on 2 or 3 is as likely as one on 5 or 6."""
_FORMS = re.compile(r"([a-z ,/-]{3,60}?) forms?(?: only)?\b")
_WHEN_BLOODIED = re.compile(r"^(?:\d+ hp or fewer|(?:requires )?bloodied(?: only)?)$")
_MODE = re.compile(r"(?!while|when|if|at|in|on|during)([a-z]{3,20}) only")
_A_NAME = re.compile(
    r"(?!.*(?:ed|ing|ly|recharge|reload|once|twice|rest|day)$)(?:\+\d )?[a-z'-]+(?: head| of \w+)?"
    r"|.*handed|\+\d|[a-z]+ hands?|(?:melee or )?ranged|(?:long|short) range|silvered|unarmed"
)
"""In an attack's heading, this is part of its name. Any other words may be a limit."""
_IDLE = re.compile(
    r"1/turn|psionics|cantrip|gaze|concentration|\b[vsm]\b"
    r"|[a-z]+ (?:in beast form|while shapeshifted)|[;,]"
    r"|requires (?!.*(?:turn|action|round|load|bloodied|hp|hit points))[a-z ]+"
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
    table: tuple[tuple[str, list[Sentence]], ...] = ()
    """If it has numbered options: the words before them, and then each by name."""


def _ability(entry: Entry, wording: Wording) -> Ability:
    if astray := re.match(r"(\(Recharge[^()]*\))\.? ", entry.text):
        entry = entry._replace(name=f"{entry.name} {astray[1]}", text=entry.text[astray.end() :])
    name, _, rest = entry.name.partition("(")
    rest, limits = re.sub(r"[()]", " ", rest.lower()), {}
    rest = _FACES.sub(lambda it: str(6 - abs(int(it[2]) - int(it[1]))), rest)
    for pattern, limit in _LIMITS:
        if found := re.search(pattern, rest):
            limits[limit], rest = int(found[1] or 1), rest.replace(found[0], "")
    if "cost" in limits and entry.section != "legendary actions":
        rest += f" costs {limits.pop('cost')}"
    forms = _FORMS.search(rest := _IDLE.sub(" ", rest))
    rest = _WHEN_BLOODIED.sub(BLOODIED, _FORMS.sub("", rest).strip(" ."))
    rest *= not _A_NAME.fullmatch(rest) or " to hit" not in entry.text
    rest = VARIANT if name.startswith(VARIANT) else rest
    sentences = wording.sentences(entry.text)
    if any(it.plain.endswith(_RESTS) for it in sentences):
        limits["recharge"] = 1
        sentences = [it for it in sentences if not it.plain.endswith(_RESTS)]
    name = re.sub("(?i)^mul[it]{2,3}[- ]?attacks?$", "Multiattack", name.strip(" .,:"))
    form = forms[1] if forms else ""
    rows = ["", *_NUMBERED.split(entry.text)]
    named = zip(rows[::2], rows[1::2], strict=True) if rows[2:] else ()
    table = tuple((title, wording.sentences(text)) for title, text in named)
    return Ability(entry.section, name, limits, sentences, form, rest, entry.numbers, table)


def _parted(entry: Entry) -> Iterator[Entry]:
    """An action may have lost the break before it, and run on from the last."""
    acts = entry.section in {"actions", "legendary actions"} and entry.name
    own, *others = _RUN_IN.split(entry.text) if acts else [entry.text]
    if entry.name.startswith(VARIANT) or re.search("following|below", own):
        own, others = entry.text, []
    yield entry._replace(text=own.strip())
    for name, limit, text in zip(others[::3], others[1::3], others[2::3], strict=True):
        yield Entry(entry.section, name + (limit or ""), text.strip())


def _entries(block: Printed) -> Iterator[Entry]:
    """A choice, as of breaths, is an entry for each, all with the limit of the first."""
    limit, parts = "", []
    for entry in (it for whole in block.entries for it in _parted(whole)):
        found = _CHOICE.match(entry.text)
        lead, *options = _OPTION.split(entry.text[found.end() :] if found else "")
        if found and not lead and (options or "breath" in f"{entry.name} {found[0]}".lower()):
            limit, parts = "".join(entry.name.partition("(")[1:]), options
            for name, text in zip(parts[::2], parts[1::2], strict=True):
                yield Entry(entry.section, f"{name} {limit}({SHARED})", text.strip())
        elif limit and (
            entry.name.endswith(" Breath") or _EXHALES.match(f"{entry.name}. {entry.text}")
        ):
            if entry.name not in parts:
                yield entry._replace(name=f"{entry.name} {limit}({SHARED})")
        else:
            yield entry


def read(block: Printed) -> list[Ability]:
    """Of several modes, as in `Anger Only`, it must be in one. So they are as good as forms."""
    wording = Wording(block)
    every = [_ability(entry, wording) for entry in _entries(block)]
    modes = {it.remark: found[1] for it in every if (found := _MODE.fullmatch(it.remark))}
    return [
        it._replace(forms=modes[it.remark], remark="")
        if len(modes) > 1 and it.remark in modes
        else it
        for it in every
    ]


def forms(abilities: list[Ability]) -> list[str]:
    """Each word by which a heading limits an ability to some form."""
    words = (word for it in abilities for word in it.forms.split())
    return [it for it in dict.fromkeys(words) if it not in {"or", "and", "in"}]
