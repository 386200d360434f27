"""Whole fights, from initiative to the last blow, and a count of how they end."""

import numpy as np
from numpy.typing import NDArray

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, footwork, threat, thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Fight, Line, Option
from tabletop_tools.dnd.sim.rules import (
    actions,
    active_effects,
    control_variates,
    costs,
    facing,
    forms,
    rolls,
    space,
    strikes,
    turns,
)
from tabletop_tools.dnd.sim.rules.roller import luck, tell

PATIENCE = 20
"""A stalemate is said to have lasted this many rounds beyond its lowest total of hit points."""
LAIR_COUNT = 20
TAKE_OFF = 3
"""The height at which those start who fly faster than they walk."""
ADVANTAGE_ADDS = 3.325
"""To the mean of a d20, exactly."""

Counts = NDArray[np.int64]
WON, WIPED, STUCK, TOO_LONG, OUT_OF_REACH = range(5)
ENDING, ROUNDS, DAMAGE, HP_LEFT, DROPS, DEATHS, FLED, LUCK = range(8)
EARLY_LUCK, WIDTH = LUCK + 2 * r.LUCKS, LUCK + 4 * r.LUCKS
"""The columns of a count by fight. Luck is in thousandths."""
DROPPED, LEFT, DIED, DEALT, TAKEN, HP_AFTER = range(6)
SPENT = HP_AFTER + r.ROUNDS_TRACKED
"""The columns of a count by creature. There is one for each round, and then for each pool."""


def _rest(me: Creature) -> None:
    """Back to how it came to the fight."""
    forms.leave(me)
    me.dealt, me.taken, me.died_in = 0, 0, -r.A_MINUTE
    me.hp, me.max_hp, me.temp_hp = me.first_hp, me.full_hp, me.first_temp_hp
    me.strength, me.surprised = me.full_strength, me.starts_surprised
    me.affected = me.successes = me.failures = me.cast = me.smitten = 0
    me.legendary_used = me.legendary_made = 0
    me.up = me.dropped = me.dead = me.burnt = me.endured = me.has_acted = me.bursting = False
    me.concentrating = me.keeps_time = me.roused = me.averts = me.pressed = False
    me.once_left = me.bonus_left = me.cleave_left = me.torch_lit = False
    me.readied = me.fleeing = me.fled = me.disengaged = me.anchored = me.zone_idle = False
    me.moves = me.leeway = me.z = me.pushed = 0
    me.threatened = 0.0
    me.hangs_back = me.back = me.back or me.adapts
    me.reaction_left, me.solid = True, me.master is None
    me.charged = me.provoked_by = me.aimed_at = me.target = me.grudge = None
    me.heads, me.heads_lost, me.tally, me.arrives_in, me.reacted_in = me.full_heads, 0, 0, 0, 0
    me.raised = me.bound = me.was_countered = me.torments = False
    me.held_on, me.hit_dice, me.recovered = 0, me.first_hit_dice, 0
    me.waiting = me.dead = me.master is not None
    me.hp = 0 if me.waiting else me.hp
    for pool in range(len(me.left)):
        me.left[pool] = me.first_left[pool]
    for n in range(len(me.shrugged_off)):
        me.shrugged_off[n] = 0
    active_effects.refresh(me)


def _take_places(fight: Fight, line: Line) -> None:
    """Each in turn takes the next place for its kind. In a narrow room, tough heroes go first."""
    in_file = line is fight.party and line.shuffled and fight.width < 2 * len(line.members)
    for me in line.members:
        before = 0
        for ally in line.members:
            tougher = in_file * (ally.full_hp * ally.ac - me.full_hp * me.ac)
            ahead = tougher > 0 or (not tougher and ally.place < me.place)
            before += int(ahead and ally.body == me.body and ally.master is None)
        for at in range(0, len(line.starts), 3):
            before -= int(line.starts[at] == me.body)
            if before < 0:
                me.x, me.y = line.starts[at + 1], line.starts[at + 2]
                break


def _line_up(fight: Fight, line: Line) -> None:
    """Who stands nearest is a matter of chance. Those who may be summoned come last."""
    count = 0
    for me in fight.creatures:
        if me.line is line:
            at = int(luck(me) * (count + 1)) if me.master is None else count
            line.members[count] = line.members[at]
            line.members[at] = me
            count += 1
    for at in range(count):
        line.members[at].place = at


def reset(fight: Fight) -> None:
    fight.round = fight.waited = fight.turn = fight.piled = fight.struck_in = fight.auras = 0
    choices.size_each_other_up(fight)
    if fight.party.shuffled:
        _line_up(fight, fight.party)
    if fight.monsters.shuffled:
        _line_up(fight, fight.monsters)
    fight.party.has_fallen = fight.monsters.has_fallen = False
    for n in range(len(fight.luck)):
        fight.luck[n] = fight.early_luck[n] = 0.0
    fight.party.standing = fight.monsters.standing = 0
    fight.party.damage_taken = fight.monsters.damage_taken = 0
    for me in fight.creatures:
        _rest(me)
    _take_places(fight, fight.party)
    _take_places(fight, fight.monsters)
    for me in fight.creatures:
        for trait in me.traits:
            if trait.lasts:
                active_effects.attach(me, trait, me)
            for ally in trait.shared_with:
                if ally is not me:
                    active_effects.attach(ally, trait, me)


def _already_cast(me: Creature, option: Option) -> bool:
    """Whether more of its side have the effect than those who cast it before could account for."""
    effect, bearers, by_others = option.effects[0], 0, 0
    if option.self_only:
        return active_effects.has(me, effect) or (effect.temp_hp is not None and me.temp_hp > 0)
    for ally in me.line.members:
        bearers += active_effects.has(ally, effect)
    for ally in me.fight.creatures:
        if ally is me:
            break
        for other in ally.precast:
            alike = ally.line is me.line and other.effects[0].key == effect.key
            by_others += other.targets * (alike and other.cheaper is None)
    return bearers > by_others or bearers == me.line.standing


def _cast_this_morning(me: Creature, option: Option) -> bool:
    """Its own ward for the whole day is among any slots that it has already spent."""
    all_day = option.slot > 0 and option.self_only and option.effects[0].lingers == r.LONG_REST
    return all_day and me.up and me.left[option.pool] < me.full[option.pool]


def _prepare(me: Creature) -> None:
    for trait in me.traits:
        if trait.temp_hp is not None:
            strikes.bestow(me, me, trait, me, me.actions[0])
    for option in me.precast:
        taken = (option.concentration and me.concentrating) or _already_cast(me, option)
        me.bonus_left, me.leeway = True, r.ANY_DISTANCE
        paid = _cast_this_morning(me, option)
        if (paid or costs.available(me, option)) and option.cheaper is None and not taken:
            if not paid:
                costs.pay(me, option)
            tell(me, "{0} has used {1} beforehand.", option)
            actions.help_allies(me, option)
        me.cast, me.bonus_left, me.leeway = 0, False, 0
    if me.late is not None:
        active_effects.attach(me, me.late, me)
    if me.fly > me.walk and (not me.surprised or not me.walk) and space.stays_up(me):
        me.z = min(TAKE_OFF, footwork.cruising_height(me))


def _roll_initiative(fight: Fight) -> None:
    """Ties fall at random, and a group keeps its list order."""
    rolled = 0.0
    for n in range(len(fight.creatures)):
        me = fight.creatures[n]
        if not me.follows:
            edge = int(me.flags & c.QUICK != 0) - int(me.slow)
            face = rolls.d20(me, edge, False)
            tell(me, "{0} rolls initiative{1:edge}: {2}{3:+}.", edge, face, me.initiative)
            control_variates.note(me, r.FIRST_LUCK, face - 10.5 - ADVANTAGE_ADDS * edge)
            rolled = face + me.initiative + luck(me)
        me.rolled = rolled if me.master is None else me.master.rolled
        while n > 0 and fight.order[n - 1].rolled < me.rolled:
            fight.order[n] = fight.order[n - 1]
            n -= 1
        fight.order[n] = me


def begin(fight: Fight) -> None:
    if not fight.sized:
        threat.size_up(fight)
    worth.take_stock(fight.creatures[0])
    for me in fight.creatures:
        if me.up:
            _prepare(me)
    if fight.fights_ahead > 1:
        thrift.hold_back(fight)
    if fight.rolls_initiative:
        _roll_initiative(fight)


def _apart(fight: Fight) -> bool:
    return actions.going(fight) and (_away(fight.party) or _away(fight.monsters))


def _away(line: Line) -> bool:
    return line.standing > 0 and not facing.present(line)


def _act_in_lairs(fight: Fight) -> None:
    """Like monsters share one lair."""
    acted = -1
    for me in fight.lairs:
        if me.twin != acted and facing.able(me):
            acted = me.twin
            turns.act_in_lair(me)


def play_round(fight: Fight) -> None:
    fight.round += 1
    waiting, lairs_due = True, len(fight.lairs) > 0
    for me in fight.order:
        if lairs_due and (me.rolled < LAIR_COUNT or not fight.rolls_initiative):
            _act_in_lairs(fight)
            lairs_due = False
        if actions.going(fight):
            waiting = waiting and _apart(fight)
            turns.take_turn(me)
    if lairs_due:
        _act_in_lairs(fight)
    fight.waited += int(waiting)


def won(fight: Fight) -> bool:
    """Of a fight that is over. If only their allies are left, the heroes have not won it."""
    return hp_left(fight.party) > 0


def hp_left(line: Line) -> int:
    """One who is turned to stone, or against its friends, has nothing left."""
    total = 0
    for me in line.members:
        total += me.hp if me.up and me.counted else 0
    return total


def _track(fight: Fight) -> None:
    """Each one's hit points, for this round and for any that the fight does not reach."""
    last = fight.round + 1 if actions.going(fight) else r.ROUNDS_TRACKED
    for me in fight.creatures:
        for n in range(fight.round, min(last, len(me.hp_after))):
            me.hp_after[n] = me.hp if me.up else 0


def play(fight: Fight) -> int:
    """Fight from however the creatures stand, and leave them as they end. Returns how it ended."""
    begin(fight)
    _track(fight)
    lowest, lowest_in = hp_left(fight.party) + hp_left(fight.monsters), 0
    while actions.going(fight) and fight.round < fight.max_rounds:
        play_round(fight)
        _track(fight)
        total = hp_left(fight.party) + hp_left(fight.monsters)
        if total < lowest:
            lowest, lowest_in = total, fight.round
        if fight.round - max(lowest_in, fight.struck_in) > PATIENCE + fight.length // 2:
            return OUT_OF_REACH
    if not actions.going(fight):
        return WON if won(fight) else WIPED
    if lowest_in > fight.max_rounds // 2:
        return TOO_LONG
    fight.round, fight.waited = lowest_in + PATIENCE, 0
    return STUCK


def count(fight: Fight, ending: int, by_fight: Counts, by_creature: Counts, n: int) -> None:
    by_fight[n, ENDING] = ending
    by_fight[n, ROUNDS] = fight.round - fight.waited
    by_fight[n, DAMAGE] = fight.party.damage_taken
    by_fight[n, HP_LEFT] = hp_left(fight.party)
    for kind in range(len(fight.luck)):
        by_fight[n, LUCK + kind] = int(1000 * fight.luck[kind])
        by_fight[n, EARLY_LUCK + kind] = int(1000 * fight.early_luck[kind])
    for me in fight.creatures:
        died = (me.dead or not me.line.standing) and not me.fled
        dropped = int(me.dropped or not (me.up or me.waiting or me.fled))  # Or it is dominated.
        by_fight[n, FLED] += int(me.fled and me.line is fight.monsters)
        if me.line is fight.party and me.counted:
            by_fight[n, DAMAGE] += 0 if me.up else me.hp  # What `hp_left` counts as lost
            by_fight[n, DROPS] += dropped
            by_fight[n, DEATHS] += int(died and (me.makes_death_saves or not me.line.standing))
        by_creature[me.index, DROPPED] += dropped
        by_creature[me.index, LEFT] += me.hp if me.up or me.fled else 0
        by_creature[me.index, DIED] += int(died)
        by_creature[me.index, DEALT] += me.dealt
        by_creature[me.index, TAKEN] += me.taken
        for at in range(len(me.hp_after)):
            by_creature[me.index, HP_AFTER + at] += me.hp_after[at]
        for pool in range(1, len(me.left)):
            by_creature[me.index, SPENT + pool] += me.first_left[pool] - me.left[pool]
