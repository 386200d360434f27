"""An encounter solved on the tracks, averaged over turn orders."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from tabletop_odds.dice.distribution import Chances, mean_and_sd, mixed
from tabletop_odds.dnd import duels
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact import initiative
from tabletop_tools.dnd.exact.attacks import turn_damage
from tabletop_tools.dnd.exact.pace import expected_rounds, paces, rounds_at_average
from tabletop_tools.dnd.exact.tracks import MAX_ROUNDS, TILE, Tracks
from tabletop_tools.dnd.model.lineups import SIDES, Lineup
from tabletop_tools.dnd.model.results import Encounter, Fate, Outcome
from tabletop_tools.progress import progress

BUDGET_SECONDS = 20.0
MAX_CELLS = 30_000_000
MAX_GROUPS_LISTED = 7
ALWAYS_EXACT_GROUPS = 5
SAMPLED_ORDERS = (30, 500)

Orders = dict[tuple[int, ...], float]


def _merged(lineup: Lineup, weighted: Iterable[tuple[Iterable[int], float]]) -> Orders:
    """Turn orders of members. Allies with the same attacks can swap adjacent turns freely."""
    groups = lineup.groups
    kinds = [(m.side, m.stats.attacks, m.stats.once_per_turn) for m in lineup.members]
    twins = [kinds.index(kind) for kind in kinds]
    orders: Orders = defaultdict(float)
    for order, weight in weighted:
        runs = groupby((member for group in order for member in groups[group]), twins.__getitem__)
        orders[tuple(member for _, run in runs for member in sorted(run))] += weight
    return orders


def all_orders(lineup: Lineup) -> Orders | None:
    """Every distinct turn order with its chance, unless there are too many to list."""
    if len(lineup.groups) > MAX_GROUPS_LISTED:
        return None
    return _merged(lineup, initiative.orders(lineup.bonuses, lineup.slow_groups))


def cells(lineup: Lineup) -> int:
    party, monsters = (sum(c.hp for c in side) for side in lineup.sides)
    return party * monsters


def fits(lineup: Lineup) -> bool:
    """One against one needs no grid, and so has no limit on its size."""
    return len(lineup.members) == 2 or cells(lineup) <= MAX_CELLS


def check(lineup: Lineup) -> None:
    """Refuse a fight that the exact method cannot solve."""
    if lineup.obstacles:
        raise InputError(
            f"method: exact cannot hold {listing(lineup.obstacles)}. "
            "Use method: auto, or remove that."
        )
    if not fits(lineup):
        raise InputError(
            f"method: exact has a limit of {MAX_CELLS:,} for the two sides' hit points multiplied "
            f"together, and this fight has {cells(lineup):,}. Lower them, or use method: auto if "
            "the fight is short enough to simulate."
        )
    check_length(lineup)


def check_length(lineup: Lineup) -> None:
    """Refuse a fight that would pass the limit on rounds. Most are cleared by one attacker."""
    lead, foes = lineup.party[0], lineup.monsters
    if sum(f.count * rounds_at_average(turn_damage(lead, f), f.hp) for f in foes) <= MAX_ROUNDS:
        return
    if (rounds := expected_rounds(lineup)) > MAX_ROUNDS:
        raise InputError(
            f"this fight would last about {rounds:,.0f} rounds, past the limit of {MAX_ROUNDS:,}. "
            "Raise the damage."
        )


def seconds_per_order(lineup: Lineup) -> float:
    """A rough cost, from the size of the fight and never a clock, so that every machine agrees.

    A turn multiplies the live part of the grid by a band, tile by tile. Both widen with the scatter
    of the damage, and a close fight drags on as its members drop. The constants are fitted to CPU
    times such as those in `tests/test_dnd_exact_cost.py`.
    """
    both = paces(lineup)
    fast, slow = sorted(pace.rounds for pace in both)
    if len(lineup.members) == 2:
        return (4 + 2 * fast) * 5e-5
    spread = 12 * math.sqrt(fast + 1)
    live = [min(pace.target, TILE + spread * mean_and_sd(pace.damage)[1]) for pace in both]
    seconds = 0.0
    for side, pace, columns, rows in zip(lineup.sides, both, live, live[::-1], strict=True):
        band = TILE / 4 + min(pace.target, len(pace.damage) / len(side) / 2)
        turn = 2.7e-5 * (1 + columns / TILE) + 6e-11 * columns * (rows + 3 * TILE) * band
        seconds += len(side) * turn
    return (4 + fast * (1 + fast / slow)) * seconds


def to_play(lineup: Lineup, budget: float) -> tuple[Orders, int]:
    """Every turn order or, if that would take over `budget` seconds, a sample and its size."""
    orders = all_orders(lineup)
    if len(lineup.groups) > ALWAYS_EXACT_GROUPS:
        affordable = int(budget / seconds_per_order(lineup))
        if orders is None or len(orders) > max(affordable, SAMPLED_ORDERS[0]):
            samples = int(np.clip(affordable, *SAMPLED_ORDERS))
            rng = np.random.default_rng(lineup.seed)
            rolled = initiative.roll(lineup.bonuses, samples, rng, lineup.slow_groups)
            return _merged(lineup, ((order, 1 / samples) for order in rolled)), samples
    assert orders is not None
    return orders, 0


def _outcomes(lineup: Lineup, orders: Orders) -> list[Outcome]:
    surprised = lineup.side_that_waits
    if len(lineup.members) == 2:
        pair = lineup.party[0], lineup.monsters[0]
        return [duels.as_encounter(pair, order, surprised) for order in orders]
    tracks = Tracks(*lineup.sides)
    outcomes: list[Outcome] = []
    with progress(len(orders), "turn orders") as reached:
        for order in orders:
            outcomes.append(
                tracks.play(order, surprised, lambda part: reached(len(outcomes) + part))
            )
    return outcomes


def solve(lineup: Lineup, budget: float, reason: str) -> Encounter:
    """The lineup must have passed `check`."""
    orders, samples = to_play(lineup, budget)
    if samples:
        reason = (
            f"there are too many turn orders, so {samples} random ones were each solved exactly"
        )
    outcomes = _outcomes(lineup, orders)
    weights = np.array(list(orders.values()))
    party, monsters, rounds = (
        mixed(*(weight * part for weight, part in zip(weights, parts, strict=True)))
        for parts in zip(*outcomes, strict=True)
    )
    wins = np.array([outcome.monsters[-1] for outcome in outcomes])
    win = min(1.0, float(monsters[-1]))
    fates, ends = [], [0, 0]
    for member in lineup.members:
        track = (party, monsters)[member.side]
        ends[member.side] += member.stats.hp
        left = np.clip(ends[member.side] - np.arange(len(track)), 0, member.stats.hp)
        drop = float(track[ends[member.side] :].sum())
        fates.append(
            Fate(
                member.name, SIDES[member.side], member.stats.hp, drop, float(left @ track), np.nan
            )
        )

    def error(by_order: Chances) -> float:
        scatter = weights @ (by_order - weights @ by_order) ** 2
        return float(np.sqrt(scatter / (samples - 1))) if samples else 0.0

    first_hp = lineup.party[0].hp
    return Encounter(
        win_probability=win,
        ends_in_round=rounds,
        damage_taken=party,
        total_hp=len(party) - 1,
        std_error=error(wins),
        wipe_probability=float(party[-1]),
        no_drop_probability=float(party[:first_hp].sum()),
        no_drop_std_error=error(np.array([it.party[:first_hp].sum() for it in outcomes])),
        fates=tuple(fates),
        method="sampled" if samples else "exact",
        reason=reason,
    )
