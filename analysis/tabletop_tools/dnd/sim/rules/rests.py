"""Rules: short and long rests, and whatever else comes back between fights."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Dice, Fight, Recovery
from tabletop_tools.dnd.sim.rules import active_effects, wounds
from tabletop_tools.dnd.sim.rules.roller import roll, tell


def lost(me: Creature) -> bool:
    return me.dead or me.flags & (c.PETRIFIED | c.GONE) != 0


def _restore(me: Creature, it: Recovery, for_real: bool) -> int:
    """Returns how much of its amount it uses. The dearest slots come back first."""
    used = 0
    for n in range(len(it.pools)):
        pool, cost = it.pools[n], it.costs[n]
        room = 0 if it.if_empty and me.left[pool] else min(me.full[pool], it.up_to) - me.left[pool]
        gained = max(0, min(room, (it.amount - used) // cost))
        used += gained * cost
        me.left[pool] += gained if for_real else 0
    return used


def recover(me: Creature, at_rest: bool, last_chance: bool) -> None:
    """What works once a day is kept until none of it would be wasted, or the day is ending."""
    for it in me.recoveries:
        if it.at_rest == at_rest and not me.recovered & it.once:
            used = _restore(me, it, False)
            if used and (not it.once or last_chance or used >= it.amount):
                _restore(me, it, True)
                me.recovered |= it.once
                tell(me, "{0} recovers by {1}.", it)
                if it.heal is not None:
                    wounds.heal(me, roll(me, it.heal))


def _wear_off(me: Creature, rest: int) -> None:
    """What stacks, as exhaustion does, goes one level at a time."""
    for effect in me.lingering:
        for it in active_effects.effects_on(me):
            if effect.lingers <= rest and it.effect.key == effect.key:
                active_effects.end(me, it)
                break
    active_effects.sweep(me.fight)


def _settle_down(me: Creature, rest: int) -> bool:
    """Whether it can rest. The party waits for the stable to come round."""
    _wear_off(me, rest)
    if lost(me):
        return False
    me.endured, me.held_on = False, 0
    if rest == r.LONG_REST or not me.modern:
        me.strength = me.full_strength
    if not me.hp:
        wounds.heal(me, 1)
    return True


def _spend_hit_dice(me: Creature, die: Dice) -> bool:
    """Until a die would be partly wasted, and it has over half its hit points."""
    had = me.hit_dice
    while me.hit_dice and not me.flags & c.NO_HEALING:
        if me.max_hp - me.hp < max(1.0, die.mean) and 2 * me.hp > me.max_hp:
            break
        me.hit_dice -= 1
        wounds.heal(me, max(int(me.modern), roll(me, die)))
    return me.hit_dice < had


def _best_rest_bonus(fight: Fight) -> Dice | None:
    best, most = None, 0.0
    for me in fight.party.members:
        if me.up and me.rest_bonus is not None and me.rest_bonus.mean > most:
            best, most = me.rest_bonus, me.rest_bonus.mean
    return best


def short_rest(fight: Fight) -> None:
    for me in fight.party.members:
        me.chosen = me.master is None and _settle_down(me, r.SHORT_REST)
    bonus = _best_rest_bonus(fight)
    for me in fight.party.members:
        if me.chosen:
            me.chosen = False
            if me.hit_die is not None and _spend_hit_dice(me, me.hit_die) and bonus is not None:
                wounds.heal(me, roll(me, bonus))
            recover(me, True, fight.rests_ahead == 0)


def long_rest(fight: Fight) -> None:
    for me in fight.party.members:
        if me.master is None and _settle_down(me, r.LONG_REST):
            me.max_hp, me.temp_hp, me.recovered = me.full_hp, 0, 0
            wounds.heal(me, me.max_hp)
            regained = me.full_hit_dice if me.modern else max(1, me.full_hit_dice // 2)
            me.hit_dice = min(me.full_hit_dice, me.hit_dice + regained)
            for pool in me.renewed:
                me.left[pool] = me.full[pool]
            for trait in me.traits:
                if trait.lingers:
                    active_effects.attach(me, trait, me)
