"""Seating heroes, and playing many games."""

import hashlib
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from tabletop_odds.dungeon.rules import HEROES, WIZARD_ATTACKS, finds_door_on
from tabletop_tools.dungeon.engine import records
from tabletop_tools.dungeon.engine.board import LEVELS, World
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.engine.records import Array
from tabletop_tools.dungeon.plans.plans import Advice, Plan, Stages, following

BATCH, USUAL_TURNS = 5_000, 50
_RESULTS = np.dtype(
    [(name, records.layout(records.Hero)[name]) for name in ("kind", "won", "turns", "deepest")]
    + [("own_drops", int), ("rivals_drops", int)]
)


def seed_for(purpose: str) -> int:
    """Choosing and reporting have different purposes, and so different dice."""
    return int(hashlib.sha256(purpose.encode()).hexdigest()[:15], 16)


def affordable(games: int, turns: float) -> int:
    """Fewer games where they are unusually long, so that a search takes much the same time."""
    return max(20, round(games * min(1, USUAL_TURNS / turns)))


@cache
def ranks(stages: Stages) -> list[int]:
    """Each level's place in line. Those that a plan leaves out come last, from the top."""
    places = {level: n for n, stage in enumerate(stages) for level in stage}
    return [0, *(places.get(level, len(stages) + level) for level in LEVELS)]


def seated(world: World, name: str, plan: Plan | Advice, target: int = 0) -> Array:
    """A hero's record, in an array of one."""
    advice, hero = following(plan), np.zeros(1, records.layout(records.Hero))
    fields: dict[str, Any] = {
        **{field: getattr(advice, field) for field in Advice._fields[1:]},
        "kind": list(HEROES).index(name),
        "is_wizard": name == "wizard",
        "finds_door_on": finds_door_on(name),
        "target": target or world.gold_to_win[name],
        "rank": [[ranks(heading.stages) for heading in row] for row in advice.headings],
        "homeward": [[heading.homeward for heading in row] for row in advice.headings],
        "favourite": WIZARD_ATTACKS.index(world.spell_for(advice.headings[-1][0].stages[0])),
    }
    for field, value in fields.items():
        hero[field] = value
    return hero


def play(
    world: World, heroes: Array, picks: Array, purpose: str, max_turns: int = MAX_TURNS
) -> Array:
    """A game for each row of `picks`, which says which of the `heroes` takes each seat.

    Gives each seat's `kind`, `won`, `turns`, `deepest`, `own_drops` and `rivals_drops`.
    """
    from tabletop_tools.dungeon.engine import compiled  # slow to import; bad input need not wait

    results, table = np.zeros(picks.shape, _RESULTS), np.zeros(1, records.layout(records.Game))
    for first in range(0, len(picks), BATCH):
        batch = copies(heroes, picks[first : first + BATCH])
        seed = seed_for(purpose) + compiled.SEATS * first
        compiled.player()(world.dungeon, table, batch, seed, max_turns)
        for field in _RESULTS.names or ():
            results[field][first : first + BATCH] = batch[field]
    return results


def copies(heroes: Array, picks: Array) -> Array:
    """Records are copied as plain bytes, which is many times quicker."""
    return np.ascontiguousarray(heroes.view(f"V{heroes.itemsize}")[picks]).view(heroes.dtype)


def together(heroes: list[Array]) -> Array:
    return np.concatenate([h.view(f"V{h.itemsize}") for h in heroes]).view(heroes[0].dtype)


def telling(played: Mapping[Plan, Array]) -> list[Plan]:
    """The plans, less any whose games nearly all went the same without one of its levels."""
    by_stages = {plan.stages: turns for plan, turns in played.items()}

    def has_idle_level(plan: Plan) -> bool:
        for level in plan.levels:
            stages = (tuple(n for n in stage if n != level) for stage in plan.stages)
            without = by_stages.get(tuple(filter(None, stages)))
            if without is not None and (without == played[plan]).mean() > 0.8:
                return True
        return False

    return [plan for plan in played if not has_idle_level(plan)]


def solo(
    world: World,
    name: str,
    plan: Plan | Advice,
    games: int,
    purpose: str,
    max_turns: int = MAX_TURNS,
    target: int = 0,
) -> Array:
    """Turns to win in each game; one past the limit if it never finished."""
    hero, picks = seated(world, name, plan, target), np.zeros((games, 1), int)
    results = play(world, hero, picks, f"{purpose} {name}", max_turns)[:, 0]
    return np.where(results["won"], results["turns"], max_turns + 1)
