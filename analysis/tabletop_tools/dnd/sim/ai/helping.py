"""Actions that are on no stat block, such as escaping, first aid and lighting a torch."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import targets, thrift, worth
from tabletop_tools.dnd.sim.records import Active, Creature
from tabletop_tools.dnd.sim.rules import (
    active_effects,
    control_variates,
    facing,
    rolls,
    space,
    wounds,
)


def may_help(me: Creature) -> bool:
    """Whether it might spend its action on any of these."""
    for ally in me.line.members:
        if ally.endings & r.IF_SHAKEN or (ally.held and (ally is me or me.line.has_rescues)):
            return True
        if wounds.dying(ally):
            return True
    return wants_a_torch(me)


def _of_freeing(me: Creature, held: Creature, it: Active) -> float:
    """Whoever seized it, or set it alight, may do so again before it has had a turn."""
    chance = min(20, max(0, 21 + rolls.escape_bonus(me, it.effect) - it.effect.escape_dc)) / 20
    chance = control_variates.with_edge(chance, -1 if me.flags & c.POOR_CHECKS else 0)
    repeats = it.effect.flags & c.GRAPPLED != 0 or it.effect.ongoing is not None
    if repeats and it.spell == r.NO_SPELL and facing.able(it.source):
        chance *= 1 - it.source.hits_with
    return -chance * worth.of_having(me, held, it.effect, 1.0)


def hold_to_escape(me: Creature, instead: float) -> Active | None:
    """The effect to break out of, if that is worth more than the best action."""
    for it in active_effects.effects_on(me):
        if it.effect.escape_dc >= 0 and (instead <= 0 or _of_freeing(me, me, it) > instead):
            return it
    return None


def _worth_freeing(me: Creature, ally: Creature, it: Active, instead: float) -> bool:
    """For one who is down, it is first aid to end whatever goes on hurting it."""
    if not ally.up:
        hurts = it.effect.ongoing is not None and ally.makes_death_saves
        can_help = me.has_hands and not ally.flags & c.SWALLOWED
        return hurts and can_help and _has_time_for_first_aid(me, instead)
    price = it.effect.rescue_damage
    cost = instead + (0.0 if price is None else price.parts[0].dice.mean * worth.rate(me))
    cost += 0.0 if space.beside(me, ally) else me.threatened * worth.rate(me)
    return _of_freeing(me, ally, it) > cost


def ally_to_rescue(me: Creature, instead: float) -> Creature | None:
    for ally in me.line.members:
        it = rescuable(ally) if ally is not me and ally.held and not ally.dead else None
        if it is None or not (ally.flags & c.SWALLOWED or targets.can_get_to(me, ally, 1)):
            continue
        if _worth_freeing(me, ally, it, instead):
            return ally
    return None


def rescuable(me: Creature) -> Active | None:
    for it in active_effects.effects_on(me):
        if it.effect.rescue and not it.over:
            return it
    return None


def ally_to_wake(me: Creature, instead: float) -> Creature | None:
    if me.dim and not me.has_hands:
        return None
    for ally in me.line.members:
        asleep = ally is not me and ally.up and ally.endings & r.IF_SHAKEN != 0
        if asleep and ally.threat * me.fight.horizon > instead and targets.can_get_to(me, ally, 1):
            return ally
    return None


def _healing_left(me: Creature) -> bool:
    for ally in me.line.members:
        for option in ally.remedies:
            payable = ally.left[option.pool] + ally.kept[option.pool] >= option.spends
            heals = option.heal is not None and not (option.self_only or option.revives)
            if heals and payable and facing.able(ally):
                return True
    return False


def needs_own_shape(me: Creature) -> bool:
    """Whether a beast would do better as itself: it has no foe in reach, or a friend to raise."""
    if me.own_shape[0].heals and not me.temp_hp:
        for ally in me.line.members:
            if wounds.dying(ally) and _healing_left(me):
                return True
    for foe in me.foes.members:
        if foe.up and space.can_rise_to(me, foe, me.reach):
            return False
    return True


def _has_time_for_first_aid(me: Creature, instead: float) -> bool:
    """If it has nothing else to do, or nobody can heal and it is safe.

    While one more blow could end the fight, that is the better first aid.
    """
    return instead <= 0 or (thrift.has_time(me) and instead < me.foes.hp and not _healing_left(me))


def ally_to_stabilise(me: Creature, instead: float) -> Creature | None:
    """The nearest to death."""
    if not me.has_hands or me.flags & c.SWALLOWED:
        return None
    patient, failures = None, -1
    for ally in me.line.members:
        near = not ally.flags & c.SWALLOWED and targets.can_get_to(me, ally, 1)
        if wounds.dying(ally) and ally.failures > failures and near:
            patient, failures = ally, ally.failures
    return patient if patient is not None and _has_time_for_first_aid(me, instead) else None


def wants_a_torch(me: Creature) -> bool:
    """Once a foe has fallen that will rise unless it is burnt, and nobody has fire to spare.

    A second torch is lit only by someone with nobody left to fight.
    """
    if not me.foes.has_risers or me.torch is None or me.torch_lit:
        return False
    if me.back and facing.front(me.line):
        return False
    stopped_by = 0
    for foe in me.foes.members:
        if foe.dropped and wounds.rises(foe) and foe.stopped_by & r.FIRE:
            stopped_by |= foe.stopped_by if foe.hp or not foe.burnt else 0
    for ally in me.line.members:
        if ally.at_will & stopped_by and (ally is me or (facing.able(ally) and me.foes.standing)):
            return False
        if ally.torch_lit and facing.able(ally) and me.foes.standing:
            return False
    return stopped_by != 0
