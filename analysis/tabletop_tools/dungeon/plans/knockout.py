"""The fastest fixed plans: many play a few solo games each, and the survivors play more.

Its dice are always the same, so the plans do not depend on who asks, or with what seed.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tabletop_tools.dungeon.engine.game import MAX_TURNS
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.plans import ALWAYS, Plan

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
