"""Choices: keeping slots and uses for the fights to come."""

from tabletop_tools.dnd.sim.ai import thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Fight
from tabletop_tools.dnd.sim.rules import ranks


def share(me: Creature, pool: int) -> float:
    """This fight's part of what it has, and of what short rests will bring."""
    fight = me.fight
    in_all = me.left[pool] + fight.rests_ahead * me.per_rest[pool]
    return min(me.left[pool] / fight.before_a_rest, in_all / fight.fights_ahead)


def hold_back(fight: Fight) -> None:
    """A part of a high slot is made up in lower ones. Of half a use, it keeps the use."""
    fight.rationing = True
    for me in fight.party.members:
        owed = 0.0
        for pool in me.rationed:
            level = me.slot_levels[pool]
            wanted = share(me, pool) + (owed / level if level else 0.0)
            allowed = max(0, min(me.left[pool], int(wanted + 0.49)))
            owed = (wanted - allowed) * level
            me.kept[pool], me.left[pool] = me.left[pool] - allowed, allowed


def let_go(fight: Fight) -> None:
    fight.rationing = False
    for me in fight.party.members:
        for pool in me.rationed:
            me.left[pool] += me.kept[pool]
            me.kept[pool] = 0


def _free(me: Creature, pool: int, wanted: int) -> None:
    freed = max(0, min(me.kept[pool], wanted - me.left[pool]))
    me.left[pool] += freed
    me.kept[pool] -= freed


def _free_some_healing(me: Creature, self_only: bool) -> None:
    for option in me.remedies:
        payable = me.left[option.pool] + me.kept[option.pool] >= option.spends
        if option.heal is not None and option.self_only == self_only and payable:
            _free(me, option.pool, option.spends)
            return


def think_again(me: Creature) -> None:
    """In danger, it will use one of anything this turn. For the hurt, its cheapest healing."""
    worth.take_stock(me)
    if thrift.in_danger(me):
        for pool in me.rationed:
            _free(me, pool, 1)
    for ally in me.line.members:
        if not ally.hp and not ally.dead:
            _free_some_healing(me, False)
    if ranks.bloodied(me):
        _free_some_healing(me, True)
