"""The story of one play, in brief and roll by roll."""

from itertools import groupby

from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import esc
from tabletop_tools.dnd.sim.story import FALLS, Story

BRIEF_WORDS = 360
"""For the whole fight. What is over that is told only in the full story."""


def _heading(number: int) -> str:
    return f"**Round {number}**" if number else "**Before the fight**"


def _ending(told: Story, number: int) -> str:
    endings = {"party": "The party wins.", "monsters": "The monsters win."}
    ending = endings.get(told.winner or "", "The fight goes on, but we stop the story here.")
    return f"**{ending}**" * (number == len(told.maps) - 1)


def _sentence(subject: str, events: list[tuple[str, str]]) -> str:
    """Of one who uses things, or else of those who fall in one way."""
    names, used = (list(dict.fromkeys(it)) for it in zip(*events, strict=True))
    if subject not in FALLS:
        return f"{subject} uses {listing(used)}."
    who = listing(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"
    return f"{who} {subject if len(names) == 1 else subject[:-1]}."


def in_brief(told: Story, number: int) -> str:
    """One round in order: who fell, and who used what as far as there is room."""
    events = [event for turn in told.turns if turn.round == number for event in turn.highlights]
    while True:
        runs = groupby(events, lambda it: it[1] if it[1] in FALLS else it[0])
        text = " ".join(_sentence(subject, list(some)) for subject, some in runs)
        uses = [n for n, (_, what) in enumerate(events) if what not in FALLS]
        if not uses or len(text.split()) <= BRIEF_WORDS / len(told.rounds):
            return f"{_heading(number)}. {esc(text)} {_ending(told, number)}".strip()
        del events[uses[-1]]


def in_full(told: Story, number: int) -> str:
    """One round, as a list of turns. Round 0 is what comes before the fight."""
    turns = [f"- {esc(' '.join(it.sentences))}" for it in told.turns if it.round == number]
    return "\n".join([_heading(number), "", *turns, "", _ending(told, number)]).strip()
