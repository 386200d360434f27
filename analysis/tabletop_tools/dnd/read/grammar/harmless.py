"""Sentences that cannot change a fight on bare, level ground, and why."""

import re
from functools import cache

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.read.grammar.wording import CONDITION, Sentence

LATER = "outside a fight"
_NO_RULES = (
    rf"(?:(?!\dd\d|damage|\bdc\b|\bsaves?\b|\battack|advantage|resistan|immun|{CONDITION}).)*"
)


@cache
def _known() -> dict[str, re.Pattern[str]]:
    return {
        reason: re.compile("|".join(lines.splitlines()).replace(".*", _NO_RULES))
        for reason, lines in read_yaml(paths.GAMES / "dnd" / "harmless.yaml").items()
    }


def why(sentence: Sentence) -> str | None:
    return next((why for why, known in _known().items() if known.fullmatch(sentence.plain)), None)


def why_all(sentences: list[Sentence]) -> str | None:
    """A paragraph has no bearing only if every one of its sentences is known to have none."""
    reasons = list(map(why, sentences))
    return reasons[0] if reasons and all(reasons) else None
