"""Abilities that aim at nobody: traits, reactions, healing and help for allies."""

import re

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar import harmless
from tabletop_tools.dnd.read.grammar.phrasebook import phrases
from tabletop_tools.dnd.read.grammar.wording import Sentence

MAX_SENTENCES = 8
"""The most that one wording can take."""
_SIGNS = {
    "magic resistance": r"against (?:all )?magic|spell.*magic",
    "pack tactics": r"advantage(?!.*[2-9] (?!ft))",
    "undead fortitude": r"\bcon(?:stitution)? sav",
    "blood frenzy": r"advantage.*(?:all|max)",
    "evasion": "no damage",
    "flyby": "opportunity",
    "legendary resistance": "succe",
    "magic weapons": "magical",
}
"""Traits of the SRD's, and what any rewording of each must say."""
_FIELDS: dict[str, Json] = {
    "legendary resistance": {"legendary_resistance": 3},
    "magic weapons": {"all_attacks": {"magical": True}},
}


def by_name(name: str, text: str) -> Json | None:
    """One of those, which a short stat block may only name."""
    sign = _SIGNS.get(name := name.lower())
    if not sign or (text and (not re.search(sign, text) or "except" in text)):
        return None
    return _FIELDS.get(name, {"traits": [{"grants": [name]}]})


def _next(sentences: list[Sentence]) -> tuple[Json, int] | None:
    """What the first few sentences give, and how many they are."""
    text = " | ".join(sentence.plain for sentence in sentences)
    for it in phrases("traits", r"(?= \| |$)"):
        if found := it.pattern.match(text):
            return it.means(found), found[0].count(" | ") + 1
    return None


def read(sentences: list[Sentence]) -> tuple[list[Json], list[Sentence]]:
    """The fields that each understood passage gives, and the sentences left over.

    An opening `if` or `when` that we cannot read may govern all that follows.
    """
    found, rest, at = [], [], 0
    while at < len(sentences):
        if passage := _next(sentences[at : at + MAX_SENTENCES]):
            found.append(passage[0])
        elif not harmless.why_all(sentences[at : at + 1]):
            if not at and sentences[0].plain.startswith(("if ", "when ")):
                return [], sentences
            rest.append(sentences[at])
        at += passage[1] if passage else 1
    return found, rest
