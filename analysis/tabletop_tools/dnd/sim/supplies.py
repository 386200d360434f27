"""What a stat block starts with and gets back over a day, as a creature's fields."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tabletop_odds.dice import Roll
from tabletop_tools.dnd.model.combatants import slot_level
from tabletop_tools.dnd.model.recovery import AT_WILL, HIT_DICE
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.kit import Kit, dice
from tabletop_tools.dnd.sim.records import Dice, Recovery

_NO_LIMIT = 10**6


def _recoveries(kit: Kit) -> Iterator[Recovery]:
    """What recharges, or is cast at will, is ready for every fight."""
    pools = list(enumerate(kit.pools))[1:]
    if ready := [n for n, (name, _, roll) in pools if roll or name not in kit.stats.limited]:
        yield Recovery(
            name="waiting",
            at_rest=False,
            pools=ready,
            costs=[1] * len(ready),
            amount=_NO_LIMIT,
            up_to=AT_WILL,
        )
    for bit, it in enumerate(kit.stats.recovery):
        costs = {
            n: cost
            for wanted, cost in kit.stats.restored_by(it).items()
            for n, (name, _, roll) in pools
            if name == wanted and not roll
        }
        up_to = it.up_to or _NO_LIMIT
        whole = sum(cost * min(up_to, kit.pools[n][1]) for n, cost in costs.items())
        yield Recovery(
            name=it.name or it.when,
            at_rest=it.when == "short rest",
            pools=list(costs),
            costs=list(costs.values()),
            amount=min(whole, it.amount or whole),
            up_to=up_to,
            if_empty=it.if_empty,
            once=it.once << bit,
            heal=dice(it.heal) if it.heal else None,
        )


def _hit_die(all_of_them: Roll) -> Dice:
    [pool] = all_of_them.pools
    return dice(Roll((replace(pool, count=1, keep=1),), all_of_them.modifier // pool.count))


def of(kit: Kit, abilities: dict[str, Any]) -> dict[str, Any]:
    """To be asked once every pool is numbered."""
    stats, recoveries = kit.stats, list(_recoveries(kit))
    spent = {stats.resource(name): count for name, count in stats.spent.items()}
    per_rest = [0] * len(kit.pools)
    options = [*abilities["actions"], *abilities["bonuses"], *abilities["extras"]]
    reactions = [it for it in abilities["reactions"] if it.trigger != r.ON_OWN_SAVE]
    rationed = {it.pool for it in (*options, *reactions, *abilities["smites"])} - {0}
    for it in (it for it in recoveries if not it.once):
        for pool, cost in zip(it.pools, it.costs, strict=True):
            gives = min(kit.pools[pool][1], it.up_to, it.amount // cost)
            per_rest[pool] += gives * it.at_rest
            if not it.at_rest and gives == kit.pools[pool][1]:
                rationed.discard(pool)
    consumed = {it.name for it in stats.abilities if it.consumable}
    levels = [slot_level(name) * (name in stats.slots) for name, _, _ in kit.pools]
    hit_dice = stats.limited.get(HIT_DICE, 0) if stats.hit_dice else 0
    return {
        "first_left": [max(0, n - spent.get(name, 0) * (not roll)) for name, n, roll in kit.pools],
        "per_rest": per_rest,
        "renewed": [n for n, (name, _, _) in enumerate(kit.pools) if name not in consumed],
        "slot_levels": levels,
        "rationed": sorted(rationed, key=lambda pool: (-levels[pool], pool)),
        "recoveries": recoveries,
        "remedies": [it for it in options if it.heal or any(e.cures for e in it.effects)],
        "hit_die": _hit_die(stats.hit_dice) if stats.hit_dice else None,
        "full_hit_dice": hit_dice,
        "first_hit_dice": hit_dice - spent.get(HIT_DICE, 0) * bool(hit_dice),
        "rest_bonus": dice(stats.rest_bonus) if stats.rest_bonus else None,
    }
