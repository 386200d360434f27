"""A fixed plan is a list of levels to loot. Advice depends on what a hero has now."""

import math
import re
from itertools import combinations, permutations
from typing import Any, NamedTuple

from tabletop_odds.dungeon.rules import HEROES, turns_to_beat
from tabletop_odds.inputs.errors import InputError, brief
from tabletop_odds.inputs.fields import tidy, to_whole
from tabletop_odds.inputs.words import listing
from tabletop_tools.dungeon.engine.board import LEVELS
from tabletop_tools.dungeon.engine.records import BANDS, GEARS

ALWAYS = 12
Stages = tuple[tuple[int, ...], ...]
ROUTES = (
    *(tuple(range(top, end)) for top, end in combinations(range(1, 8), 2) if end - top <= 4),
    *((1, 4), (2, 4), (1, 3, 4), (4, 6)),
)
"""Runs of levels, and the others that lie close together on the board."""


def route_in_words(stages: Stages) -> str:
    return ", then ".join(f"{'levels' if s[1:] else 'level'} {listing(s)}" for s in stages)


class Plan(NamedTuple):
    """Within a stage, take the nearest room of its levels. Go back to a monster that needs at
    most `retry`. With `rest`, a wizard who is out of spells walks home for more."""

    stages: Stages
    retry: int = ALWAYS
    rest: bool = False

    def __str__(self) -> str:
        route = ", ".join("+".join(map(str, stage)) for stage in self.stages)
        return f"{route}; retry {self.retry}" + ("; rest" if self.rest else "")

    @property
    def levels(self) -> tuple[int, ...]:
        return tuple(level for stage in self.stages for level in stage)

    @property
    def in_words(self) -> str:
        route = route_in_words(self.stages)
        back = f"going back for monsters that need {self.retry} or less"
        back = "always going back" if self.retry == ALWAYS else back
        return f"{route}, {back}" + (", and home for more spells" if self.rest else "")


def parse(value: object) -> Plan:
    """Read '2, 1+3; retry 9; rest', or just a list of levels."""
    if isinstance(value, Plan):
        return value
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    form = r"\[?(\d+(?: *[,+] *\d+)*)\]?(?: *[;,] *retry (\d+))?( *[;,] *rest)?"
    if not (match := re.fullmatch(form, tidy(text).lower())):
        raise InputError(f"{brief(value)} is not a plan. Write it like '2, 1+3; retry 9'.")
    stages = [
        [to_whole(n, LEVELS[0], LEVELS[-1]) for n in stage.split("+")]
        for stage in match[1].split(",")
    ]
    plan = Plan(
        tuple(tuple(sorted(s)) for s in stages),
        to_whole(match[2] or ALWAYS, 0, ALWAYS),
        bool(match[3]),
    )
    if len(set(plan.levels)) < len(plan.levels):
        raise InputError(f"{brief(value)} has a level twice. Name each once.")
    return plan


PAPER = {"rogue": parse("2, 1, 3"), "cleric": parse("2, 1, 3"), "fighter": parse("3, 2, 1, 4")}
"""The paper's advice, as we read its conclusion. It has none for the wizard."""


def rulebook(hero: str) -> Plan:
    return Plan((HEROES[hero].suggested_levels,))


def routes_to_try() -> list[Plan]:
    """Any one to four levels taken together, and any two or three in order."""
    together = [(group,) for size in range(1, 5) for group in combinations(LEVELS, size)]
    in_order = [
        tuple((n,) for n in order) for size in (2, 3) for order in permutations(LEVELS, size)
    ]
    return [Plan(stages, 10) for stages in [*together, *in_order]]


NEVER = 2**31 - 1
ALL_SPELLS, EASY = 12, 6
LAST_STRETCHES = (0.025, 0.05, 0.1)
"""The shares of the gold to win that are tried for `last_stretch`."""


class Heading(NamedTuple):
    """Where to look next. `homeward` takes the room that is least out of the way home."""

    stages: Stages
    homeward: bool = False


class Advice(NamedTuple):
    headings: tuple[tuple[Heading, ...], ...]
    """By sword or spells left, and then by quarter of the gold to win."""
    least: tuple[int, ...]
    """The least gold worth going back for, by the number needed, from 0 to 12."""
    rest: tuple[int, ...] = (0,) * BANDS
    """By quarter, the spells that a wizard goes home and waits for."""
    spare: int = 0
    """Gold beyond the target to gather before heading home."""
    thirds: int = 2
    """How much of a wizard's book is the spell that suits the first levels."""
    teleports: int = 0
    uses_esp: bool = True
    uses_ball: bool = False
    last_stretch: int = 0
    """When this much gold short, any level will do, and the room least out of the way home."""

    def but(self, field: str, value: Any) -> "Advice":
        return self._replace(**{field: value})

    def heading(self, new: Heading, gears: range, bands: range) -> "Advice":
        """The same, but for a new heading in these cases."""
        rows = (
            tuple(new if gear in gears and band in bands else old for band, old in enumerate(row))
            for gear, row in enumerate(self.headings)
        )
        return self._replace(headings=tuple(rows))


def retrying(hardest: int) -> tuple[int, ...]:
    return tuple(0 if needs <= hardest else NEVER for needs in range(13))


def round_number(gold: float) -> int:
    """The nearest of 1, 1.5, 2, 2.5, 3, 4 ... 9 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(max(gold, 1)))
    steps = (1, 1.5, 2, 2.5, *range(3, 11))
    return round(min((step * power for step in steps), key=lambda n: abs(n - gold)))


def priced(turn: float) -> tuple[int, ...]:
    """Go back for an easy monster, or if the gold in there pays for the turns at this much each."""
    return tuple(round_number(turn * turns_to_beat(n)) if n > EASY else 0 for n in range(13))


def following(plan: Plan | Advice) -> Advice:
    if isinstance(plan, Advice):
        return plan
    headings = ((Heading(plan.stages),) * BANDS,) * GEARS
    return Advice(headings, retrying(plan.retry), (ALL_SPELLS * plan.rest,) * BANDS)
