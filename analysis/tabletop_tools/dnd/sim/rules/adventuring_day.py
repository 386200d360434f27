"""The steps of a day: fights and rests. A hero's state goes between them as a row of numbers."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import rest_healing, threat, thrift
from tabletop_tools.dnd.sim.records import Creature, Dice, Effect, Fight, Recovery
from tabletop_tools.dnd.sim.rules import active_effects, fights, forms, wounds
from tabletop_tools.dnd.sim.rules.fights import Counts
from tabletop_tools.dnd.sim.rules.roller import first, roll, tell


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
    if not me.hp:
        wounds.heal(me, 1)
    for it in active_effects.effects_on(me):
        if it.effect.restless:
            return False
    me.endured, me.held_on = False, 0
    if rest == r.LONG_REST or not me.modern:
        me.strength = me.full_strength
    return True


def _spend_hit_dice(me: Creature) -> bool:
    """Until a die would be partly wasted, and it has over half its hit points."""
    had = me.hit_dice
    while me.hit_dice and not me.flags & c.NO_HEALING:
        die = me.hit_die[me.hit_dice - 1]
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
            if _spend_hit_dice(me) and bonus is not None:
                wounds.heal(me, roll(me, bonus))
            recover(me, True, fight.rests_ahead == 0)


def long_rest(fight: Fight) -> None:
    for me in fight.party.members:
        if me.master is None and _settle_down(me, r.LONG_REST):
            me.max_hp, me.temp_hp, me.recovered = me.full_hp, 0, 0
            me.hp = min(me.hp, me.max_hp)
            wounds.heal(me, me.max_hp)
            regained = len(me.hit_die) if me.modern else max(1, len(me.hit_die) // 2)
            me.hit_dice = min(len(me.hit_die), me.hit_dice + regained)
            for pool in me.renewed:
                me.left[pool] = me.full[pool]
            for trait in me.traits:
                if trait.lingers:
                    active_effects.attach(me, trait, me)


START, GET_READY, FIGHT, SHORT_REST, LONG_REST, ALONE = range(6)
"""The kinds of step. A fight ALONE is in no day, and has no states."""
KIND, FIGHTS_AHEAD, BEFORE_A_REST, RESTS_AHEAD = range(4)
ONE_FIGHT = 100
"""The columns of a plan, and its unit of fighting."""
(
    HP, LOST, DEAD, WOUNDS, DRAINED, TEMP_HP, SAPPED, ENDURED, HELD_ON, HIT_DICE, RECOVERED, POOLS,
) = range(12)  # fmt: skip
"""The columns of a state. After the pools, each lingering effect has one."""
CONCENTRATING = -1


def _times_on(me: Creature, effect: Effect) -> int:
    times = 0
    for it in active_effects.effects_on(me):
        if it.effect.key == effect.key and not it.over:
            if it.concentrated:
                return CONCENTRATING if it.source is me else 0
            times = times + 1 if effect.stacks else 1
    return times


def save(me: Creature, states: Counts, row: int) -> None:
    """Whoever makes no death saves is only out of the fight, unless drained to nothing."""
    forms.leave(me)
    me.dead = me.dead and (me.makes_death_saves or not me.max_hp or not me.strength)
    states[row, HP] = 0 if lost(me) else me.hp
    states[row, LOST], states[row, DEAD] = int(lost(me)), int(me.dead)
    states[row, WOUNDS], states[row, DRAINED] = me.max_hp - me.hp, me.full_hp - me.max_hp
    states[row, TEMP_HP], states[row, SAPPED] = me.temp_hp, me.full_strength - me.strength
    states[row, ENDURED], states[row, HELD_ON] = int(me.endured), me.held_on
    states[row, HIT_DICE], states[row, RECOVERED] = me.hit_dice, me.recovered
    for pool in range(len(me.left)):
        states[row, POOLS + pool] = me.left[pool]
    for n in range(len(me.lingering)):
        states[row, POOLS + len(me.left) + n] = _times_on(me, me.lingering[n])


def load(me: Creature, states: Counts, row: int) -> None:
    """Into one who has just been reset. The dying have been made stable."""
    me.max_hp = me.full_hp - states[row, DRAINED]
    me.hp, me.dead = me.max_hp - states[row, WOUNDS], states[row, DEAD] != 0
    me.temp_hp, me.strength = states[row, TEMP_HP], me.full_strength - states[row, SAPPED]
    me.endured, me.held_on = states[row, ENDURED] != 0, states[row, HELD_ON]
    me.hit_dice, me.recovered = states[row, HIT_DICE], states[row, RECOVERED]
    me.successes = 0 if me.hp else wounds.DEATH_SAVES
    for pool in range(len(me.left)):
        me.left[pool] = states[row, POOLS + pool]
    for it in active_effects.effects_on(me):
        if it.effect.lingers and it.source is me:
            active_effects.end(me, it)
    active_effects.sweep(me.fight)
    for n in range(len(me.lingering)):
        times = states[row, POOLS + len(me.left) + n]
        for _ in range(abs(times)):
            it = active_effects.attach(me, me.lingering[n], me)
            it.concentrated = times == CONCENTRATING
            me.concentrating = me.concentrating or it.concentrated
    active_effects.refresh(me)
    me.dropped, me.fight.stale = False, True


def take(fight: Fight, kind: int) -> int:
    """Returns how it ended. Only a fight can end badly."""
    if kind == FIGHT:
        ending = fights.play(fight)
        thrift.let_go(fight)
        if ending == fights.WON and fight.party.has_fallen:
            rest_healing.revive(fight)
        return ending
    if kind == GET_READY:
        rest_healing.tend(fight, False)
    if kind == GET_READY or (kind == START and fight.fights_ahead):
        for me in fight.party.members:
            if not lost(me):
                recover(me, False, fight.fights_ahead == 1)
    elif kind == SHORT_REST:
        rest_healing.tend(fight, True)
        short_rest(fight)
    elif kind == LONG_REST:
        rest_healing.tend(fight, True)
        long_rest(fight)
    return fights.WON


def play_many(
    fight: Fight, by_fight: Counts, by_creature: Counts, plan: Counts, states: Counts
) -> None:
    """`states` has a row for each hero of each day."""
    kind, heroes = plan[0, KIND], len(states) // len(by_fight)
    fight.fights_ahead = plan[0, FIGHTS_AHEAD] / ONE_FIGHT
    fight.before_a_rest = plan[0, BEFORE_A_REST] / ONE_FIGHT
    fight.rests_ahead = plan[0, RESTS_AHEAD]
    for day in range(len(by_fight)):
        fights.reset(fight)
        if kind in (FIGHT, GET_READY) and not fight.sized:
            threat.size_up(fight)
        if kind != START and kind != ALONE:
            for me in first(fight.creatures, heroes):
                load(me, states, day * heroes + me.index)
            active_effects.sweep(fight)
            fight.party.has_fallen = False
        fights.count(
            fight, take(fight, FIGHT if kind == ALONE else kind), by_fight, by_creature, day
        )
        for me in first(fight.creatures, heroes):
            save(me, states, day * heroes + me.index)
