"""Creatures who come into a fight after it has begun."""

from tabletop_tools.dnd.sim.records import Creature, Effect
from tabletop_tools.dnd.sim.rules import active_effects
from tabletop_tools.dnd.sim.rules.roller import roll, tell


def corpse(me: Creature) -> Creature | None:
    for foe in me.foes.members:
        if foe.dead and not foe.raised and foe.master is None:
            return foe
    return None


def next_for(me: Creature, effect: Effect) -> Creature | None:
    """The next of its reserves that this effect would call."""
    if not effect.from_the_dead or corpse(me) is not None:
        for ally in me.line.members:
            if ally.master is me and ally.waiting:
                return ally
    return None


def waiting_threat(me: Creature) -> float:
    total = 0.0
    for ally in me.line.members:
        total += ally.threat if ally.master is me and ally.waiting else 0.0
    return total


def summon(me: Creature, effect: Effect, count: int) -> None:
    delay = 0 if effect.delay is None else max(0, roll(me, effect.delay))
    for _ in range(count):
        called = next_for(me, effect)
        if called is not None:
            called.waiting, called.bound, called.arrives_in = False, effect.bound, delay + 1
            body = corpse(me) if effect.from_the_dead else None
            if body is not None:
                body.raised = True
            if not delay:
                draw_near(called)


def draw_near(me: Creature) -> None:
    me.arrives_in -= 1
    if me.arrives_in == 0 and not (me.bound and me.master is not None and me.master.dead):
        me.hp, me.dead = me.first_hp, False
        if me.master is not None:
            me.x, me.y = me.master.x, me.master.y
        active_effects.refresh(me)
        tell(me, "{0} joins the fight.")
