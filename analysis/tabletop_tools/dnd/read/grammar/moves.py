"""Actions that move whoever takes them: a dash, a charge, a leap or a teleport."""

import re

from tabletop_tools.dnd.model.distances import SQUARE, Speed
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar.wording import Sentence

_MOVE = (
    r"(?:can )?(?:then |magically )?(?:moves?|fl(?:y|ies)|swims|jumps|(?P<teleports>teleports?))"
    r"(?: along with any equipment it is wearing or carrying| itself or a willing demon within 10 "
    r"ft of itself)? up to (?:(?P<feet>\d{1,3}) ft|(?P<half>half )?its (?:\w+ )?speed)"
    r"(?: or burrow speed| by spending (?P<spent>\d+) ft of movement)?"
    r"(?: (?:straight )?toward an? (?:enemy|hostile creature)| to an unoccupied space)?"
    r"(?: (?:that )?(?:it|@) can (?:see|sense))?(?P<safely> without provoking opportunity attacks)?"
)
_ALONE = re.compile(rf"(?:as a bonus action )?@ {_MOVE}")
_AMONG = re.compile(rf"(?:@|it) {_MOVE}")
_ACTIONS = re.compile(
    r"(?:on each of its turns )?@ (?:can take|takes|can use a bonus action to take) the"
    r"(?: (?:dash|disengage|hide|or))+ action(?: as a bonus action)?(?: on each of its turns)?"
)


def _fields(found: re.Match[str], speed: Speed) -> Json:
    feet = int(found["feet"] or max(speed.ground, speed.fly) // (2 if found["half"] else 1))
    feet = max(0, feet - int(found["spent"] or 0)) // SQUARE * SQUARE
    return {
        "moves": feet,
        "teleports": bool(found["teleports"]),
        "disengages": bool(found["safely"]),
    }


def alone(sentence: Sentence, speed: Speed) -> list[Json]:
    """Each way to take an ability that opens with this sentence, if it only moves."""
    if found := _ALONE.fullmatch(sentence.plain):
        return [_fields(found, speed)]
    ways: dict[str, Json] = {
        "dash": {"moves": max(speed.ground, speed.fly)},
        "disengage": {"disengages": True},
    }
    named = _ACTIONS.fullmatch(sentence.plain)
    return [way for word, way in ways.items() if named and word in sentence.plain]


def among(sentences: list[Sentence], speed: Speed) -> Json:
    """The movement that comes with an attack. A teleport is taken as a move that provokes none."""
    if not (found := _AMONG.search(" ".join(it.plain for it in sentences))):
        return {}
    fields = _fields(found, speed)
    return fields | {"teleports": False, "disengages": fields["disengages"] or fields["teleports"]}
