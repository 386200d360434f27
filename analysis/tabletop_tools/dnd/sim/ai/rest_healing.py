"""Healing and curing between fights, when nobody is counting actions."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import targets, thrift, worth
from tabletop_tools.dnd.sim.records import Active, Creature, Fight, Option
from tabletop_tools.dnd.sim.rules import actions, active_effects, costs, wounds
from tabletop_tools.dnd.sim.rules.roller import tell

FIT_TO_FIGHT = 0.5
"""Slots, and other healing that could go to anyone, are kept for those below this share."""
NO_SLOT = 0.25
"""What healing that takes no slot is thought to cost, in slot levels."""
POTION = 16.0
"""A potion is gone for good, so it is thought to cost a slot level for this many hit points."""
MOST_HEALING = 200


def _can_use(me: Creature, option: Option) -> bool:
    me.bonus_left, me.cast, me.leeway = True, 0, r.ANY_DISTANCE
    return me.up and not me.flags & c.NO_ACTIONS and costs.available(me, option)


def _cure(patient: Creature, it: Active) -> None:
    for me in patient.line.members:
        for option in me.remedies:
            able = not (option.others_only if me is patient else option.self_only)
            for effect in option.effects:
                fits = effect.cures & it.effect.leading and able
                if fits and not it.over and _can_use(me, option):
                    costs.pay(me, option)
                    tell(me, "{0} cures {1} with {2}.", patient, option)
                    active_effects.end(patient, it)


def _faces_a_hard_fight(me: Creature) -> bool:
    worth.take_stock(me)
    return not thrift.has_time(me)


def _wanted(ally: Creature, option: Option, mean: float, resting: bool) -> bool:
    if not option.spends or (resting and ally.hp > 0):
        return option.when_below < 0 or ally.hp <= option.when_below * ally.max_hp
    unwasted = option.spell == r.NO_SPELL and ally.max_hp - ally.hp >= mean
    if unwasted and (option.self_only or (not resting and _faces_a_hard_fight(ally))):
        return True
    return ally.hp < FIT_TO_FIGHT * ally.max_hp


def _cost(me: Creature, option: Option) -> float:
    for pool in me.renewed:
        if pool == option.pool:
            return max(NO_SLOT, float(option.slot))
    return NO_SLOT if option.heal is None else max(NO_SLOT, option.heal.mean / POTION)


def _good_for_its_cost(me: Creature, option: Option, mean: float, resting: bool) -> float:
    healed = 0.0
    for n in range(option.targets):
        ally = targets.patient(me, option)
        if ally is None or (n == 0 and not _wanted(ally, option, mean, resting)):
            break
        ally.chosen = True
        gain = min(mean, float(targets.room(ally, option)))
        healed, mean = healed + gain, mean - gain if option.divided else mean
    targets.forget(me.line)
    return healed / _cost(me, option)


def _heal_once(fight: Fight, resting: bool) -> bool:
    """Before a short rest, only with what the rest will bring back."""
    healer, best, most = fight.creatures[0], None, 0.0
    for me in fight.party.members:
        for option in me.remedies:
            returns = me.per_rest[option.pool] > me.full[option.pool] - me.left[option.pool]
            free = not resting or not option.spends or returns
            if option.heal is not None and free and _can_use(me, option):
                good = _good_for_its_cost(me, option, option.heal.mean, resting)
                if good > most:
                    healer, best, most = me, option, good
    if best is None:
        return False
    costs.pay(healer, best)
    tell(healer, "{0} uses {1}.", best)
    actions.help_allies(healer, best)
    return True


def revive(fight: Fight) -> None:
    """As soon as a fight is won. A caster who is down is first brought round, if anyone can."""
    for body in fight.party.members:
        for me in fight.party.members:
            for option in me.remedies:
                if option.revives and wounds.newly_dead(body):
                    if not (me.hp or me.dead):
                        tend(fight, False)
                    if _can_use(me, option) and targets.patient(me, option) is not None:
                        costs.pay(me, option)
                        tell(me, "{0} uses {1}.", option)
                        actions.help_allies(me, option)


def tend(fight: Fight, resting: bool) -> None:
    for me in fight.party.members:
        if me.regeneration and me.hp:
            wounds.heal(me, me.max_hp)
        for it in active_effects.effects_on(me):
            if not me.dead and it.effect.lingers > (r.SHORT_REST if resting else 0):
                _cure(me, it)
    active_effects.sweep(fight)
    for _ in range(MOST_HEALING):
        if not _heal_once(fight, resting):
            break
