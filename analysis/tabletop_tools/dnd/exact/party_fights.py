"""An encounter solved on the tracks and averaged over turn orders, unless it could never end."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dice import Chances, certain, mean_and_sd, mixed
from tabletop_odds.dnd.duels import MAX_ROUNDS, Duellist, fight_it_out
from tabletop_odds.dnd.shortcuts import rounds_at_average
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact.attacks import blow, hit_and_crit, turn_damage
from tabletop_tools.dnd.exact.tracks import TILE, Tracks
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import SIDES, Lineup
from tabletop_tools.dnd.model.results import Encounter, Fate, Outcome
from tabletop_tools.parallel import progress


def initiative_orders(
    bonuses: Sequence[int], slow: Sequence[int] = ()
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Every possible order of the groups, with its chance. The `slow` have disadvantage.

    Orders grow from the front. `ends[k, v]` is the chance of the order so far with its last k + 1
    groups tied on total v; a tie of n falls in the wanted order one time in n factorial.
    """
    totals = np.arange(min(bonuses) + 1, max(bonuses) + 21)
    rolls = [((totals > bonus) & (totals <= bonus + 20)) / 20 for bonus in bonuses]
    for group in slow:
        rolls[group] *= (41 - 2 * (totals - bonuses[group])) / 20

    def grow(order: tuple[int, ...], ends: Chances) -> Iterator[tuple[tuple[int, ...], float]]:
        if len(order) == len(bonuses):
            yield order, float(ends.sum())
        higher = np.append(np.cumsum(ends.sum(axis=0)[:0:-1])[::-1], 0)
        follows = np.vstack([higher, ends / np.arange(2, len(ends) + 2)[:, None]])
        for group, roll in enumerate(rolls):
            if group not in order and (longer := follows * roll).any():
                yield from grow((*order, group), longer)

    for group, roll in enumerate(rolls):
        yield from grow((group,), roll[None, :])


def roll_initiative(
    bonuses: Sequence[int], times: int, rng: np.random.Generator, slow: Sequence[int] = ()
) -> NDArray[np.intp]:
    """Random orders, one to a row. The fractional part of each roll breaks ties."""
    rolls = 20 * rng.random((times, len(bonuses)))
    for group in slow:
        rolls[:, group] = (
            np.minimum(rolls[:, group] // 1, rng.integers(0, 20, times)) + rolls[:, group] % 1
        )
    return np.argsort(-(rolls + bonuses), axis=1)


class Pace(NamedTuple):
    """A side's damage in one round, and the hit points that it must get through."""

    damage: Chances
    target: int

    @property
    def rounds(self) -> float:
        return rounds_at_average(self.damage, self.target)


def _pace(side: tuple[StatBlock, ...], foes: tuple[StatBlock, ...]) -> Pace:
    """Everyone makes their usual attacks, on a foe drawn in proportion to hit points."""
    target = sum(foe.count * foe.hp for foe in foes)
    damage = certain()
    for attacker in side:
        turn = mixed(*(f.count * f.hp / target * turn_damage(attacker, f) for f in foes))
        for _ in range(attacker.count):
            damage = np.convolve(damage, turn)
            damage = damage[: np.count_nonzero(np.cumsum(damage[::-1]) > 1e-18)]
    return Pace(damage, target)


def paces(lineup: Lineup) -> tuple[Pace, Pace]:
    return _pace(lineup.party, lineup.monsters), _pace(lineup.monsters, lineup.party)


def expected_rounds(lineup: Lineup) -> float:
    """Roughly how long the usual attacks would take to end a fight."""
    return min(pace.rounds for pace in paces(lineup))


_HARMFUL = {"bonus_damage", "ongoing", "aura", "retaliation", "drains_strength", "kills", "drops"}


def check_that_it_ends(lineup: Lineup) -> None:
    pairs = [pair for a in lineup.party for b in lineup.monsters for pair in ((a, b), (b, a))]
    for attacker, target in pairs:
        for attack in (a for it in (attacker, *attacker.reserves) for a in it.every_attack):
            if not attack.save:
                hit_and_crit(attack, target)  # complains of a missing AC
    if not any(can_hurt(*pair) for pair in pairs):
        raise InputError(
            "this fight cannot end: neither side can damage the other. "
            "Check their attacks and immunities."
        )
    if not lineup.obstacles:
        _check_for_stalemate(*lineup.sides)


def can_hurt(attacker: StatBlock, target: StatBlock) -> bool:
    once = [attacker.once_per_turn] if attacker.once_per_turn else []
    blows = (blow(attack, target, *once) for attack in attacker.every_attack)
    if any(each.damage[1:].any() for each in blows) or attacker.smites:
        return True
    return any(
        e.changed() & _HARMFUL or "petrified" in e.conditions or "dominated" in e.grants
        for e in attacker.every_effect
    )


def _check_for_stalemate(party: list[StatBlock], monsters: list[StatBlock]) -> None:
    """Follow who may be at the front of each line, looking for a pair that nobody left can hurt."""
    known: dict[tuple[int, int], bool] = {}

    def threatened(target: StatBlock, attackers: list[StatBlock]) -> bool:
        for attacker in attackers:
            if (pair := (id(attacker), id(target))) not in known:
                known[pair] = can_hurt(attacker, target)
            if known[pair]:
                return True
        return False

    reachable = {(0, 0)}
    for i, hero in enumerate(party):
        for j, monster in enumerate(monsters):
            if (i, j) in reachable:
                ways = {(i + 1, j)} if threatened(hero, monsters[j:]) else set()
                ways |= {(i, j + 1)} if threatened(monster, party[i:]) else set()
                if not ways:
                    raise InputError(
                        f"this fight cannot end once {hero.name!r} faces {monster.name!r}: "
                        "nobody left can damage either. Change an attack, or a list's order."
                    )
                reachable |= ways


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
    return _merged(lineup, initiative_orders(lineup.bonuses, lineup.slow_groups))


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
    times such as those in `tests/tools/dnd/exact/test_exact_cost.py`.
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
            rolled = roll_initiative(lineup.bonuses, samples, rng, lineup.slow_groups)
            return _merged(lineup, ((order, 1 / samples) for order in rolled)), samples
    assert orders is not None
    return orders, 0


def _outcomes(lineup: Lineup, orders: Orders) -> list[Outcome]:
    surprised = lineup.side_that_waits
    if len(lineup.members) == 2:
        pair = lineup.party[0], lineup.monsters[0]
        return [as_encounter(pair, order, surprised) for order in orders]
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


def duellists(a: StatBlock, b: StatBlock) -> tuple[Duellist, Duellist]:
    """Each with its usual attacks against the other."""
    return Duellist(a.name, a.hp, turn_damage(a, b)), Duellist(b.name, b.hp, turn_damage(b, a))


def as_encounter(
    pair: tuple[StatBlock, StatBlock], order: Sequence[int], surprised: int | None
) -> Outcome:
    """What the tracks would give for one hero against one monster, far sooner."""
    first, second = order
    place = None if surprised is None else order.index(surprised)
    with progress(1, "the duel") as reached:
        duel, dealt = fight_it_out(
            *duellists(pair[first], pair[second]), place, MAX_ROUNDS, reached
        )
    tracks = {first: duel.damage_taken, second: dealt}
    return Outcome(tracks[0], tracks[1], duel.ends_in_round)
