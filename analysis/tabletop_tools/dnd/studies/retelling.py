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


def in_brief(told: Story, number: int) -> str:
    """One round: who used what, as far as there is room, and who fell."""
    events = [event for turn in told.turns if turn.round == number for event in turn.highlights]
    falls = []
    for fall in FALLS:
        if names := list(dict.fromkeys(who for who, what in events if what == fall)):
            who = listing(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} others"
            falls.append(f"{who} {fall if len(names) == 1 else fall[:-1]}.")
    uses = [
        f"{who} uses {listing(dict.fromkeys(what for _, what in some))}."
        for who, some in groupby((it for it in events if it[1] not in FALLS), lambda it: it[0])
    ]
    while uses and len(" ".join(uses + falls).split()) > BRIEF_WORDS / len(told.rounds):
        uses.pop()
    return f"{_heading(number)}. {esc(' '.join(uses + falls))} {_ending(told, number)}".strip()


def in_full(told: Story, number: int) -> str:
    """One round, as a list of turns. Round 0 is what comes before the fight."""
    turns = [f"- {esc(' '.join(it.sentences))}" for it in told.turns if it.round == number]
    return "\n".join([_heading(number), "", *turns, "", _ending(told, number)]).strip()
