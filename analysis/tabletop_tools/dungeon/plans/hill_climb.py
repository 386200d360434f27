"""The fastest way alone: a knockout among fixed plans, and then one improvement at a time."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import groupby, product
from typing import NamedTuple

from tabletop_tools.dungeon.engine.board import LEVELS, World
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.engine.records import BANDS, GEARS, Array
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.plans import (
    ALL_SPELLS,
    ALWAYS,
    LAST_STRETCHES,
    NEVER,
    ROUTES,
    Advice,
    Heading,
    Plan,
    following,
    priced,
    round_number,
)

FINALISTS = 5


class Finish(NamedTuple):
    turns: float
    plan: Plan


class Results(NamedTuple):
    leaders: list[Finish]
    """Fastest first, and no two begin on the same levels."""
    rulebook: Plan


def _variations(world: World, name: str, plan: Plan) -> list[Plan]:
    """A limit that no monster on its levels exceeds is written as no limit."""
    hardest = max(card.needs(name) for level in plan.levels for card in world.cards[level][0])
    limits = [*range(7, min(hardest, ALWAYS)), ALWAYS]
    rests = [False, True] if name == "wizard" else [False]
    return [Plan(plan.stages, retry, rest) for retry in limits for rest in rests]


def _different(finishes: list[Finish]) -> list[Finish]:
    firsts: dict[tuple[int, ...], Finish] = {}
    for finish in finishes:
        firsts.setdefault(finish.plan.stages[0], finish)
    return list(firsts.values())


@lru_cache(maxsize=16)
def knockout(world: World, name: str) -> Results:
    def race(
        options: Iterable[Plan], games: int, pace: float, limit: int = MAX_TURNS
    ) -> list[Finish]:
        """An unfinished game counts as the longest."""
        count, dice = simulation.affordable(games, pace), f"knockout {games}"
        played = {plan: simulation.solo(world, name, plan, count, dice, limit) for plan in options}
        return sorted(Finish(float(turns.mean()), plan) for plan, turns in played.items())

    suggested = _variations(world, name, plans.rulebook(name))
    pace = race(suggested, 20, 1)[0].turns
    by_the_book = race(suggested, 2_000, pace)[0].plan
    limit = min(round(2 * pace), MAX_TURNS)
    routes = [plan._replace(rest=by_the_book.rest) for plan in plans.routes_to_try()]
    count = simulation.affordable(60, pace)
    first = {plan: simulation.solo(world, name, plan, count, "knockout", limit) for plan in routes}
    routes = sorted(simulation.telling(first), key=lambda plan: first[plan].mean())[:30]
    routes = [plan for _, plan in _different(race(routes, 300, pace, limit))[:8]]
    varied = race((v for plan in routes for v in _variations(world, name, plan)), 500, pace)
    finalists = [plan for _, plan in varied[:4] + _different(varied)[:FINALISTS]]
    final = race(dict.fromkeys([*finalists, by_the_book]), 6_000, pace)
    return Results(_different(final), by_the_book)


GLANCE, SCREEN, CONFIRM = 120, 600, 6_000
WORTH_SAYING = 0.004
"""The share of a game that an exception must save, as it makes the advice longer."""


class Decision(NamedTuple):
    options: Callable[[Advice], list[Advice]]
    must_save: float = WORTH_SAYING
    games: int = SCREEN


def _headings(gears: range, bands: range, advice: Advice) -> list[Advice]:
    now = advice.headings[gears[0]][bands[0]]
    first = set(now.stages[0])
    sets = [first ^ {n} for n in LEVELS] + [{n} for n in LEVELS]
    others = [Heading((tuple(sorted(levels)),), now.homeward) for levels in sets if levels]
    others.append(now._replace(homeward=not now.homeward))
    return [advice.heading(other, gears, bands) for other in others]


def _rests(band: int, advice: Advice) -> list[Advice]:
    waits = (0, 2, 3, 4, 6, 8, ALL_SPELLS)
    return [advice._replace(rest=advice.rest[:band] + (n,) * (BANDS - band)) for n in waits]


def _each(field: str, values: list[object], advice: Advice) -> list[Advice]:
    return [advice.but(field, value) for value in values]


def _length(advice: Advice) -> int:
    """The clauses that it takes to say."""
    return sum(len(list(groupby(row))) for row, _ in groupby(advice.headings))


def _simpler(advice: Advice) -> list[Advice]:
    """Shortest first: one row for all, or one of its headings given to more cases."""
    columns = [dict.fromkeys(column) for column in zip(*advice.headings, strict=True)]
    options = [advice._replace(headings=(row,) * GEARS) for row in product(*columns)]
    for heading in dict.fromkeys(heading for column in columns for heading in column):
        options += [advice.heading(heading, *case) for case in _cases()]
    return sorted((a for a in dict.fromkeys(options) if _length(a) < _length(advice)), key=_length)


def _cases() -> list[tuple[range, range]]:
    """Blocks of the table, broad ones first. The whole of it was the knockout's to choose."""
    gears = [range(n, GEARS) for n in range(GEARS)] + [range(1)]
    bands = [range(n, BANDS) for n in range(BANDS)] + [range(1), range(2)]
    return list(product(gears, bands))[1:]


def _rule(target: int, pace: float, thrift: float) -> tuple[int, ...]:
    """For going back. Nobody waits for a room to hold more than the gold to win."""
    return tuple(gold if gold <= target else NEVER for gold in priced(thrift * target / pace))


def _decisions(name: str, target: int, pace: float) -> Iterator[Decision]:
    def either(field: str, *values: object, must_save: float = WORTH_SAYING) -> Decision:
        return Decision(partial(_each, field, list(values)), must_save, 4 * SCREEN)

    yield either("least", *(_rule(target, pace, 1.3**n) for n in range(-5, 5)), must_save=0)
    if name == "wizard":
        yield either("thirds", 2, 3)
        yield either("teleports", 0, 1)
        yield from (Decision(partial(_rests, n), games=3 * SCREEN) for n in range(BANDS)[::-1])
    yield either("uses_ball", False, True)
    yield either("spare", 0, *(round_number(target * share) for share in (0.025, 0.075)))
    yield either("last_stretch", 0, *(round_number(target * share) for share in LAST_STRETCHES))
    yield from (Decision(partial(_headings, *case)) for case in _cases())


def _in_two_parts(start: Advice) -> Iterator[Advice]:
    """A change of levels part of the way through. Small steps would not always find it."""
    for band, levels, homeward in product(range(1, BANDS), ROUTES, (False, True)):
        yield start.heading(Heading((levels,), homeward), range(GEARS), range(band, BANDS))


def saving(before: Array, after: Array) -> tuple[float, float]:
    """The mean turns saved, game by game on the same dice, and its standard error."""
    saved = before - after
    return float(saved.mean()), float(saved.std(ddof=1) / math.sqrt(len(saved)))


class _Climber:
    """Compares advice on one set of dice for each number of games."""

    def __init__(self, world: World, name: str, pace: float, purpose: str) -> None:
        @cache
        def turns(advice: Advice, games: int) -> Array:
            games, dice = simulation.affordable(games, pace), f"{purpose} {games}"
            return simulation.solo(
                world, name, advice, games, dice, min(round(10 * pace), MAX_TURNS)
            )

        self.turns, self.pace = turns, pace
        self.decisions = list(_decisions(name, world.gold_to_win[name], pace))

    def saving(self, old: Advice, new: Advice, games: int = CONFIRM) -> tuple[float, float]:
        return saving(self.turns(old, games), self.turns(new, games))

    def worth_saying(self, old: Advice, new: Advice, share: float = WORTH_SAYING) -> float:
        """Fewer turns will do for a change that touches few games, such as those with a sword."""
        touched = (self.turns(old, CONFIRM) != self.turns(new, CONFIRM)).mean()
        return share * self.pace * min(1, max(0.5, 2 * float(touched)))

    def fastest(self, options: Iterable[Advice], games: int, keep: int) -> list[Advice]:
        return sorted(dict.fromkeys(options), key=lambda a: self.turns(a, games).mean())[:keep]

    def improved(self, advice: Advice) -> Advice:
        """The likeliest options of each decision must prove themselves on other dice."""
        for options, must_save, games in self.decisions:
            hints = {option: self.saving(advice, option, games) for option in options(advice)}
            likely = [option for option in hints if hints[option][0] > must_save * self.pace / 4]
            for option in sorted(likely, key=lambda o: hints[o][1] - hints[o][0])[:2]:
                saved, error = self.saving(advice, option)
                if saved > max(3 * error, self.worth_saying(advice, option, must_save)):
                    advice = option
        return advice

    def simplified(self, advice: Advice) -> Advice:
        """Without what later changes have made pointless."""
        for option in _simpler(advice):
            if self.saving(option, advice, SCREEN)[0] < WORTH_SAYING * self.pace:
                saved, error = self.saving(option, advice)
                if saved < max(2 * error, self.worth_saying(option, advice)):
                    return self.simplified(option)
        return advice


@lru_cache(maxsize=16)
def advice_for(world: World, name: str) -> Advice:
    """Try the fastest fixed plans with every ending, and climb from the best of those."""
    leaders = knockout(world, name).leaders
    pace = leaders[0].turns
    if pace > MAX_TURNS / 2:
        return following(leaders[0].plan)
    first, second = (_Climber(world, name, pace, f"climb {lap}") for lap in range(2))
    least = _rule(world.gold_to_win[name], pace, 0.75)
    starts = [following(p)._replace(least=least) for turns, p in leaders if turns < 1.1 * pace]
    options = first.fastest((a for s in starts for a in _in_two_parts(s)), GLANCE, 60)
    options = first.fastest(first.fastest(options, SCREEN, 10) + starts[:1], CONFIRM, 1)
    best = first.simplified(first.improved(options[0]))
    best = second.simplified(second.improved(best))
    return second.fastest([best, following(leaders[0].plan)], CONFIRM, 1)[0]
