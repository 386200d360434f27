"""What a Multiattack says will follow when two of its attacks hit one foe."""

import re

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.read.grammar import strikes
from tabletop_tools.dnd.read.grammar.routines import Routine, Step
from tabletop_tools.dnd.read.grammar.turns import TWO_HITS, Arsenal
from tabletop_tools.dnd.read.grammar.wording import SIZE, Sentence

NAME = "Two hits"
_FOE = rf"(?:the same|a single|an?|1) (?:{SIZE} or smaller )?(?:creature|target)"
_BOTH = r"(?:both|2)(?: of its)?(?P<with>(?: [a-z]+){0,3}?)(?: attacks)?"
_OPENINGS = [
    re.compile(rf"if {_BOTH} hit {_FOE}(?: in 1 turn| on the same turn)? (?P<then>(?:it|@) .*)"),
    re.compile(
        rf"if (?:@|it) hits {_FOE} with {_BOTH}(?: in 1 turn| on the same turn)? "
        r"(?P<then>(?:it|@) .*)"
    ),
]
_ANOTHER = re.compile(r"(?:it|@) (?:can make|makes) (?:an?|1) ([\w ]+) attack against it")


def _follow_up(arsenal: Arsenal, size: str | None, sentences: list[Sentence]) -> str | None:
    """The name of an attack that does all that these sentences say."""
    if (another := _ANOTHER.fullmatch(sentences[0].plain)) and not size and not sentences[1:]:
        return arsenal.named(another[1])
    aim = {"when": TWO_HITS} | ({"max_size": size} if size else {})
    strike = strikes.finish(NAME, dict(strikes.SURE), aim, sentences)
    attack = strike.attack | {"range": "any"}
    if strike.unread or any(kind != "aside" for kind, _ in strike.outcome.remarks):
        return None
    try:
        Attack.parse(attack)
    except InputError:
        return None
    arsenal.free[NAME] = attack
    return NAME


def _with_it(routine: Routine, needed: str | None, follow_up: str) -> Routine:
    first = [step for step in routine if needed in (None, step.name)]
    if sum(step.times for step in first) < 2:
        return routine
    return [*first, Step(follow_up, 1, TWO_HITS), *(s for s in routine if s not in first)]


def add(
    arsenal: Arsenal, routines: list[Routine], unread: list[Sentence]
) -> tuple[list[Routine], list[Sentence]]:
    """Both as they were, unless the sentences left over tell of two hits and nothing else."""
    openings = (pattern.fullmatch(unread[0].plain) for pattern in _OPENINGS if unread)
    if not (found := next(filter(None, openings), None)) or len(unread) > strikes.MAX_SENTENCES:
        return routines, unread
    needed = arsenal.named(found["with"].strip())
    size = re.search(SIZE, found[0][: found.start("then")])
    then = [unread[0]._replace(plain=found["then"]), *unread[1:]]
    known = needed or not found["with"]
    if not (follow_up := known and _follow_up(arsenal, size[0] if size else None, then)):
        return routines, unread
    longer = [_with_it(routine, needed, str(follow_up)) for routine in routines]
    return (longer, []) if longer != routines else (routines, unread)
