"""Advice for wherever a hero is now. A fixed plan is advice that never changes."""

import math
from typing import Any, NamedTuple

from tabletop_odds.dungeon.rules import turns_to_beat
from tabletop_tools.dungeon.engine.records import BANDS, GEARS
from tabletop_tools.dungeon.plans.plans import Plan, Stages

NEVER = 2**31 - 1
ALL_SPELLS, EASY = 12, 6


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
