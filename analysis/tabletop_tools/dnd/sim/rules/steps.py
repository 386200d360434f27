"""Rules: one step of a day. Each hero's state comes in as a row of numbers, and goes out as one."""

from tabletop_tools.dnd.sim.ai import rations, rest_healing, threat
from tabletop_tools.dnd.sim.records import Creature, Effect, Fight
from tabletop_tools.dnd.sim.rules import active_effects, fights, rests, wounds
from tabletop_tools.dnd.sim.rules.fights import Counts
from tabletop_tools.dnd.sim.rules.roller import first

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
    me.dead = me.dead and (me.makes_death_saves or not me.max_hp or not me.strength)
    states[row, HP] = 0 if rests.lost(me) else me.hp
    states[row, LOST], states[row, DEAD] = int(rests.lost(me)), int(me.dead)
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
        rations.let_go(fight)
        return ending
    if kind == GET_READY:
        rest_healing.tend(fight, False)
        for me in fight.party.members:
            if not rests.lost(me):
                rests.recover(me, False, fight.fights_ahead == 1)
    elif kind == SHORT_REST:
        rest_healing.tend(fight, True)
        rests.short_rest(fight)
    elif kind == LONG_REST:
        rests.long_rest(fight)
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
        if kind == FIGHT and not fight.sized:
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
