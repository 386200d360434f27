"""Whom to strike, heal or help."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.records import Creature, Line, Option, Strike
from tabletop_tools.dnd.sim.rules import active_effects, facing
from tabletop_tools.dnd.sim.rules.roller import luck

_LAST, _FIRST = 1e9, -1e6
_LEAVE_ALONE, _POINTLESS, _FAR = 1e6, 2e6, 1e3
STAYS = 1.5
"""A clever monster leaves its foe only for one who is this many times better to attack."""
BESET = 2
"""A dim monster does not leave its foe for one who has this many on it already."""


def draw_lots(me: Creature) -> None:
    if me.line.targeting == r.RANDOM:
        for foe in me.foes.members:
            foe.lot = luck(me)


def forget(line: Line) -> None:
    for member in line.members:
        member.chosen = False


@r.not_inlined
def _worth_finishing(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether to strike one who is down, lest it rise or be healed, or one in its thrall."""
    if strike.when == r.TARGET_CHARMED or strike.when == r.CHARMED_OR_HELD:
        return foe.hp > 0
    if foe.hp or strike.harmless:
        return not foe.hp and strike.when == r.TARGET_DOWN
    if foe.flags & c.RISES:
        return not foe.burnt and strike.kinds & foe.stopped_by != 0
    if me.line.ruthless and strike.catches == 1:
        for ally in foe.line.members:
            if ally.heals and ally.up:
                return True
    return False


@r.inlined
def _eligible(me: Creature, foe: Creature, strike: Strike) -> bool:
    if foe.chosen or not (foe.up or _worth_finishing(me, foe, strike)):
        return False
    if (strike.only and not strike.only & foe.type) or foe.size > strike.max_size:
        return False
    if len(strike.effects) and not worth.could_matter(me, foe, strike):
        return False
    return facing.reaches(me, foe, strike) and facing.holds(strike.when, me, foe, strike)


def _menace(foe: Creature) -> float:
    """What dropping it would stop: its own damage, its spell, and its picking up the others."""
    menace = 1 + foe.threat * (2 if foe.concentrating else 1)
    return menace + foe.line.threat if foe.heals else menace


def _gain(me: Creature, foe: Creature, strike: Strike) -> float:
    """How much of the harm that this foe does would be ended, counting the share of it felled."""
    harm = 1 + (foe.threat + foe.peril) * (2 if foe.concentrating else 1)
    if strike.catches > 1:
        return harm / (foe.hp + foe.temp_hp)
    dealt = worth.of_strike(me, foe, strike)
    if me.once is not None and me.once_left and strike.save == r.NO_SAVE:
        dealt += worth.HITS * min(foe.hp, worth.part_mean(me.once, me, foe, strike, 0.0))
    return harm * dealt / (foe.hp + foe.temp_hp)


def _attackers(me: Creature, foe: Creature) -> int:
    """How many others of its side are going for this foe."""
    count = 0
    for ally in me.line.members:
        count += int(ally.target is foe and ally.up and ally is not me)
    return count


def _sensible(me: Creature, foe: Creature, strike: Strike) -> float:
    """Heroes gang up. Monsters spread out, and stay on a foe. Ties go to the nearest."""
    if me.line is me.fight.party:
        return -_gain(me, foe, strike)
    if me.clever:
        appeal = (1 + foe.impression) * (STAYS if me.target is foe else 1)
        return -_gain(me, foe, strike) * appeal / (1 + _attackers(me, foe))
    if me.grudge is foe and (me.target is foe or _attackers(me, foe) < BESET):
        return -2.0
    if me.target is foe:
        return -1.0
    return _attackers(me, foe) + foe.back * (_FAR if me.dim else 0.5)


@r.inlined
def _priority(me: Creature, foe: Creature, strike: Strike) -> float:
    """The lowest is struck first."""
    rule = me.line.targeting
    if not foe.up:
        return _FIRST
    if me.foes.standing == 1:
        return 0.0
    if strike.harmless and len(strike.effects):
        return -worth.of_strike(me, foe, strike) * (1 + foe.impression)
    if me.line.sensible and not worth.can_hurt(foe, strike):
        return _POINTLESS
    if foe.endings & r.IF_DAMAGED and foe.flags & c.INCAPACITATED:
        return _LEAVE_ALONE + foe.hp
    if me.line.sensible and active_effects.under(foe, me, c.CHARMED):
        return _LEAVE_ALONE + foe.hp
    if rule == r.SENSIBLE:
        return _sensible(me, foe, strike)
    if rule == r.BEST:
        return -worth.of_strike(me, foe, strike) * _menace(foe) / (foe.hp + foe.temp_hp)
    if rule == r.WEAKEST or rule == r.HEALTHIEST:
        return float(foe.hp if rule == r.WEAKEST else -foe.hp)
    if rule == r.MOST_DANGEROUS:
        return -foe.danger
    return foe.lot if rule == r.RANDOM else 0.0


def _no_better(foe: Creature, best: Creature) -> bool:
    """Of two like monsters in a like state, a hero need not think about the healthier."""
    alike = foe.twin == best.twin and foe.flags == best.flags and not foe.concentrating
    return alike and foe.hp + foe.temp_hp >= best.hp + best.temp_hp and foe.endings == best.endings


def foe_for(me: Creature, strike: Strike) -> Creature | None:
    """The first choice among those not yet chosen."""
    best, lowest = None, _LAST
    gangs_up = me.line.targeting == r.SENSIBLE and me.line is me.fight.party and not strike.harmless
    gangs_up = gangs_up and not (me.once is not None and me.once_left and me.once.when != r.ALWAYS)
    for foe in me.foes.members:
        if foe.dead or (gangs_up and best is not None and _no_better(foe, best)):
            continue
        if _eligible(me, foe, strike):
            priority = _priority(me, foe, strike)
            if priority == 0 and me.line.in_order and not strike.harmless:
                return foe
            if priority < lowest:
                best, lowest = foe, priority
    return best


def _catch_next(me: Creature, near: Creature | None, picks: bool) -> Creature | None:
    """An area fills the rank of the one at its centre first.

    A monster's damage then catches whoever stands next to that one, and not its second choice.
    """
    best, lowest = None, _LAST
    spills = me.line is me.fight.monsters and me.line.targeting == r.SENSIBLE and not picks
    for foe in me.foes.members:
        priority = foe.priority
        if near is not None:
            if spills and priority < _LEAVE_ALONE:
                priority = float(abs(foe.place - near.place))
            priority += _LAST / 2 if near.back != foe.back else 0.0
        if not foe.chosen and priority < lowest:
            best, lowest = foe, priority
    if best is not None:
        best.chosen = True
    return best


def catch(me: Creature, strike: Strike) -> Creature | None:
    """Mark as chosen everyone whom an area catches, and return the one at its centre."""
    if strike.catches == 1:
        centre = foe_for(me, strike)
        if centre is not None:
            centre.chosen = True
        return centre
    for foe in me.foes.members:
        foe.priority = (
            _priority(me, foe, strike) if not foe.dead and _eligible(me, foe, strike) else _LAST
        )
    centre = _catch_next(me, None, True)
    if strike.catches >= len(me.foes.members):
        for foe in me.foes.members:
            foe.chosen = foe.chosen or foe.priority < _LAST
    else:
        for _ in range(strike.catches - 1):
            _catch_next(me, centre, strike.harmless)
    return centre


def _can_help(me: Creature, ally: Creature, option: Option) -> bool:
    if ally is me:
        return not ally.chosen
    apart = (me.flags | ally.flags) & (c.SWALLOWED | c.BANISHED) != 0
    return not (ally.chosen or ally.dead or option.self_only or apart)


def room(ally: Creature, option: Option) -> int:
    """The most that this could heal."""
    return int(ally.max_hp * (option.divided if option.divided else 1.0)) - ally.hp


def patient(me: Creature, option: Option) -> Creature | None:
    """The ally, not yet chosen, with the least share of its hit points."""
    best, lowest = None, 1.0
    for ally in me.line.members:
        if _can_help(me, ally, option) and not ally.flags & (c.NO_HEALING | c.PETRIFIED | c.GONE):
            share = ally.hp / ally.max_hp
            if share < lowest and room(ally, option) > 0:
                best, lowest = ally, share
    return best


def choose_friends(me: Creature, option: Option) -> float:
    """Mark as chosen the allies who would gain most from its effects. Returns what they gain."""
    for ally in me.line.members:
        ally.gain = -_LAST
        if ally.up and _can_help(me, ally, option):
            ally.gain = 0.0
            for effect in option.effects:
                if not effect.on_self or ally is me:
                    ally.gain += worth.of_effect(me, ally, effect, 1.0)
    total = 0.0
    for _ in range(option.targets):
        best = me
        for ally in me.line.members:
            if not ally.chosen and (best.chosen or ally.gain > best.gain):
                best = ally
        if not best.chosen and best.gain > -_LAST:
            best.chosen = True
            total += best.gain
    return total
