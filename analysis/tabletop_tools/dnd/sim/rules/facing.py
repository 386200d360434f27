"""Who can see and reach whom, who has the edge, and which circumstances hold."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Line, Strike
from tabletop_tools.dnd.sim.rules import costs, space
from tabletop_tools.dnd.sim.rules.active_effects import anchored, effects_on, holding, under, works

_IN_THE_WAY = r.ENTERING | r.EACH_SQUARE | r.DIFFICULT | r.STAYS
_WITLESS = -4
"""The save that goes with an Intelligence of 3."""


def able(me: Creature) -> bool:
    return (me.up or me.turned) and not me.flags & c.INCAPACITATED


def asleep(me: Creature) -> bool:
    """Whether it is out of the fight until it is hurt."""
    return me.endings & r.IF_DAMAGED != 0 and me.flags & c.NO_ACTIONS != 0


def bloodied(me: Creature) -> bool:
    return 2 * me.hp <= me.max_hp


def fights_in_melee(me: Creature) -> bool:
    return me.lead is not None and me.lead.reach == r.MELEE


def close(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether it would strike from within 5 feet. A melee attack with no reach always does."""
    if strike.reach == r.MELEE and strike.longest > 1:
        return strike.longest == r.ANY_DISTANCE or space.gap(me, foe) <= 1 + me.leeway
    return strike.reach == r.MELEE or space.beside(me, foe)


def ally_beside(me: Creature, foe: Creature) -> bool:
    for ally in me.line.members:
        if ally is not me and space.beside(ally, foe) and able(ally):
            return True
    return False


def front(line: Line) -> int:
    """How many are holding its front rank."""
    count = 0
    for member in line.members:
        if able(member) and not member.back and not member.flags & c.SWALLOWED:
            count += 1
    return count


def present(line: Line) -> int:
    """How many are standing, and not banished."""
    count = 0
    for member in line.members:
        count += int(member.up and not member.flags & c.BANISHED)
    return count


def would_strike(foe: Creature, me: Creature) -> bool:
    """Whether a foe could make an opportunity attack on it."""
    slips = me.disengaged and not foe.provocations & r.BY_DISENGAGING
    return not (slips or me.flags & c.AGILE) and could_react_to(foe, me)


def could_react_to(foe: Creature, me: Creature) -> bool:
    if not (me.up and foe.solid):
        return False
    return costs.can_react(foe) and sees(foe, me) and not under(foe, me, c.CHARMED)


def look_around(me: Creature) -> None:
    """Note who is upon it, and how far it is free to go."""
    me.leeway = me.moves if space.can_move(me) else 0
    if me.looked == me.fight.version:
        return
    me.looked, me.pressed, me.threatened = me.fight.version, False, 0.0
    for foe in me.foes.members:
        foe.way, gap = r.UNTRIED, space.gap(me, foe) + r.ANY_DISTANCE * (not foe.solid)
        if gap <= max(1, foe.reach):
            me.pressed = me.pressed or (gap <= 1 and able(foe) and sees(foe, me))
            me.threatened += (foe.blow + 0.01) * (foe.reach > 0 and would_strike(foe, me))
    me.anchored = me.anchors and anchored(me)
    shoots = me.back and not me.torch_lit and me.left[me.quiver] > 0
    me.hangs_back = shoots and (me.afar > 0 or front(me.line) > 0)


def sees(me: Creature, other: Creature) -> bool:
    if me.flags & c.BLINDSIGHT:
        return True
    unseen = other.flags & (c.INVISIBLE | c.REVEALED) == c.INVISIBLE and not me.flags & c.TRUESIGHT
    return not (me.flags & c.BLINDED or unseen or (me.averts and other.gazes))


def may_approach(me: Creature, foe: Creature, in_melee: bool) -> bool:
    if (in_melee and me.hangs_back) or (me.flags & c.FRIGHTENED and under(me, foe, c.FRIGHTENED)):
        return False
    return not me.anchored or under(foe, me, c.GRAPPLED | c.ATTACHED)


def reaches(me: Creature, foe: Creature, strike: Strike) -> bool:
    if (me.flags | foe.flags) & (c.SWALLOWED | c.CHARMED | c.BANISHED | c.NO_SPELLS):
        if me.flags & c.NO_SPELLS and strike.spell == 0:
            return False
        if me.flags & c.SWALLOWED:
            return under(me, foe, c.SWALLOWED)
        if foe.flags & (c.SWALLOWED | c.BANISHED) or under(me, foe, c.CHARMED):
            return False
    if (strike.needs_sight and not sees(me, foe)) or (strike.quiver and not me.left[strike.quiver]):
        return False
    short, melee = space.gap(me, foe) - strike.longest, strike.reach == r.MELEE
    if short <= 0 or (me.flags & c.GRAPPLED and under(me, foe, c.GRAPPLED)):  # at what holds it
        return True
    daring = me.leeway // 2 if me.back and strike.longest <= 3 else me.leeway  # and come back
    if short > daring or (melee and foe.way == r.BLOCKED):
        return False
    return space.can_rise_to(me, foe, strike.longest) and may_approach(me, foe, melee)


def within(owner: Creature, aura: Strike, me: Creature, x: int, y: int, z: int) -> bool:
    """Whether an aura, or a lasting area, would hold it there."""
    if (me.flags | owner.flags) & c.BANISHED or me.flags & c.SWALLOWED:
        return False
    if me.line is owner.line and not aura.friendly_fire:
        return False
    if aura.shape == r.EMANATION:  # Its own kind is used to it.
        return me.twin != owner.twin and space.gap_at(me, x, y, z, owner) <= aura.size
    return owner.zone is not None and space.covers(aura, owner.zone, me, x, y, z)


def has_zone(line: Line) -> bool:
    for member in line.members:
        if member.auras & r.STAYS:
            return True
    return False


def treacherous(me: Creature) -> bool:
    """Whether it could matter which squares it crosses."""
    if me.fight.auras & _IN_THE_WAY:
        for owner in me.fight.creatures:
            if owner.auras & (_IN_THE_WAY if owner.line is me.foes else r.STAYS) and owner.up:
                return True
    return False


def ground_at(me: Creature, x: int, y: int, z: int) -> int:
    """DIFFICULT if it would be slowed there, and STAYS if a lasting area could harm it."""
    found = 0
    for owner in me.fight.creatures:
        if owner.auras & _IN_THE_WAY and owner.up:
            for it in effects_on(owner):
                aura = it.effect.aura
                if aura is not None and works(it) and within(owner, aura, me, x, y, z):
                    harms = aura.timing & ~(r.STAYS | r.DIFFICULT) != 0
                    found |= aura.timing & (r.DIFFICULT | r.STAYS * harms)
    return found


def _marked(me: Creature, foe: Creature) -> bool:
    for it in effects_on(me):
        if it.effect.against_target and it.mark is foe and it.effect.flags & c.ADVANTAGE:
            return True
    return False


def _is_reckless(me: Creature, strike: Strike) -> bool:
    if me.modern:
        return strike.by_strength or strike.ranged_by_strength
    return strike.by_strength and me.began == me.fight.turn


def has_advantage(me: Creature, foe: Creature, strike: Strike) -> bool:
    if foe.flags & (c.ELUSIVE | c.INCAPACITATED) == c.ELUSIVE:
        return False
    if strike.advantage or me.flags & c.ADVANTAGE or foe.flags & c.EXPOSED or not sees(foe, me):
        return True
    if foe.flags & c.PRONE and close(me, foe, strike):
        return True
    if strike.reach == r.MELEE and me.flags & c.BLOOD_FRENZY and foe.hp < foe.max_hp:
        return True
    return (
        (me.flags & c.STRENGTH_ADVANTAGE != 0 and _is_reckless(me, strike))
        or (me.flags & c.PACK_TACTICS != 0 and ally_beside(me, foe))
        or (me.flags & c.ASSASSINATE != 0 and not foe.has_acted)
        or (me.singles_out and _marked(me, foe))
        or (me.flags & c.FRENZIED != 0 and bloodied(me))
        or (strike.advantage_when != r.ALWAYS and _as_things_stand(strike.advantage_when, me, foe))
    )


def has_disadvantage(me: Creature, foe: Creature, strike: Strike) -> bool:
    if strike.disadvantage or me.flags & c.DISADVANTAGE or foe.flags & c.GUARDED:
        return True
    if foe.flags & c.PRONE and not close(me, foe, strike):
        return True
    return (
        (strike.reach == r.RANGED and me.pressed and not strike.point_blank)
        or (strike.normal < strike.longest and space.gap(me, foe) > strike.normal + me.leeway)
        or not sees(me, foe)
        or (me.averts and foe.repels)
        or (foe.flags & c.BLURRED != 0 and not me.flags & c.UNDECEIVED)
        or (me.flags & c.WEAKENED != 0 and strike.by_strength)
        or (me.modern and me.flags & c.GRAPPLED != 0 and not under(me, foe, c.GRAPPLED))
    )


def edge(me: Creature, foe: Creature, strike: Strike) -> int:
    """The extra d20s of an attack roll: 1 or 2 for advantage, -1 for disadvantage, 0 for both."""
    extra = int(has_advantage(me, foe, strike)) - int(has_disadvantage(me, foe, strike))
    return 2 if extra > 0 and strike.elven_accuracy else extra


def holds(when: int, me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether the circumstance that some damage or an effect waits for is here."""
    return when == r.ALWAYS or _holds(abs(when), me, foe, strike) == (when > 0)


def _holds(when: int, me: Creature, foe: Creature, strike: Strike) -> bool:
    if when == r.IN_MELEE:
        return strike.reach == r.MELEE
    if when == r.BY_WEAPON:
        return strike.spell == r.NO_SPELL
    if when == r.BY_STRENGTH or when == r.MELEE_BY_STRENGTH:
        return strike.by_strength or (strike.ranged_by_strength and when == r.BY_STRENGTH)
    if when == r.ADVANTAGE_IN_TURN:
        return me.began == me.fight.turn and edge(me, foe, strike) > 0
    if when == r.SNEAKING or when == r.WITH_ADVANTAGE:
        chance = edge(me, foe, strike)
        return chance > 0 or (chance == 0 and when == r.SNEAKING and ally_beside(me, foe))
    return _as_things_stand(when, me, foe)


def _as_things_stand(when: int, me: Creature, foe: Creature) -> bool:
    if when == r.CHARGING:
        run_up = 0 if me.threatened else min(me.leeway, space.gap(me, foe) - 1)
        return me.charged is foe or me.charge <= run_up
    if when == r.ALLY_BESIDE:
        return ally_beside(me, foe)
    if when == r.BLOODIED or when == r.NOT_BLOODIED:
        return bloodied(me) == (when == r.BLOODIED)
    if when == r.FIRST_ROUND:
        return me.fight.round <= 1
    if when == r.AFTER_A_DROP or when == r.AFTER_A_CRIT_OR_DROP:
        return me.felled or (me.critted and when == r.AFTER_A_CRIT_OR_DROP)
    if when == r.OPPORTUNE:
        return me.opportune
    if when == r.AFTER_A_MAULING:
        return me.mauled
    if when == r.JUST_HIT or when == r.HIT_TWICE:
        return me.aimed_at is foe and me.hits >= (1 if when == r.JUST_HIT else 2)
    if when == r.ANOTHER_TARGET:
        return me.aimed_at is not foe
    if when == r.HOLDING_NOBODY:
        return not holding(me, c.HELD)
    if when == r.SWALLOWED_NOBODY:
        return not holding(me, c.SWALLOWED)
    return _of_the_target(when, me, foe)


def _of_the_target(when: int, me: Creature, foe: Creature) -> bool:
    held = under(foe, me, c.GRAPPLED | c.RESTRAINED | c.ATTACHED)
    if when == r.TARGET_HELD or when == r.NOT_HELD:
        return held == (when == r.TARGET_HELD)
    if when == r.HELD_IF_ANY:
        return held or not anchored(me)
    if when == r.IN_A_GRAPPLE:
        return under(foe, me, c.GRAPPLED) or under(me, foe, c.GRAPPLED)
    if when == r.TARGET_CHARMED or when == r.CHARMED_OR_HELD:
        return under(foe, me, c.CHARMED) or (held and when == r.CHARMED_OR_HELD)
    if when == r.AT_ITS_MERCY:
        stuck = foe.flags & (c.GRAPPLED | c.RESTRAINED | c.INCAPACITATED) != 0
        return stuck or under(foe, me, c.CHARMED)
    if when == r.TARGET_HURT:
        return foe.hp < foe.max_hp
    if when == r.TARGET_BLOODIED:
        return bloodied(foe)
    if when == r.TARGET_DOWN or when == r.TARGET_STANDING:
        return (foe.hp == 0) == (when == r.TARGET_DOWN)
    if when == r.TARGET_HAS_WITS:
        return foe.saves[r.INT] > _WITLESS
    if when == r.TARGET_IN_METAL or when == r.TARGET_STICKS:
        return not foe.web_walker if when == r.TARGET_STICKS else foe.in_metal and foe.form is None
    if when == r.TARGET_MUTABLE:
        return not foe.flags & c.IMMUTABLE
    if when == r.TARGET_SURPRISED:
        return foe.starts_surprised and me.fight.round <= 1
    if when == r.TARGET_FRIGHTENED or when == r.TARGET_ANIMATED:
        return foe.flags & (c.FRIGHTENED if when == r.TARGET_FRIGHTENED else c.ANIMATED) != 0
    return foe.flags & (c.PRONE if when == r.TARGET_PRONE else c.INCAPACITATED) != 0
