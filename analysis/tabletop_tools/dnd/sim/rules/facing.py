"""Who can reach whom, and who has the edge, with two ranks in place of a map.

Two creatures are side by side if either one's last melee attack was on the other.
"""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.model.crowds import ALL_THE_ROOM, CORNERS, MEDIUM
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Line, Strike
from tabletop_tools.dnd.sim.rules.active_effects import effects_on, holding, under

HOLDS = 3
"""How many foes each one in the front rank keeps from the back."""
WHOLE_FIELD = 30
"""An aura of this many feet reaches both ranks."""


def able(me: Creature) -> bool:
    return (me.up or me.turned) and not me.flags & c.INCAPACITATED


def bloodied(me: Creature) -> bool:
    return 2 * me.hp <= me.max_hp


def beside(me: Creature, other: Creature) -> bool:
    return me.engaged is other or other.engaged is me


@r.not_inlined
def ally_beside(me: Creature, foe: Creature) -> bool:
    for ally in me.line.members:
        if ally is not me and able(ally) and beside(ally, foe):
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


def place(me: Creature) -> int:
    """How many stand before it in its rank."""
    count = 0
    for ally in me.line.members:
        if ally.place < me.place and ally.up and ally.back == me.back:
            count += 1
    return count


def has_room(me: Creature, foe: Creature) -> bool:
    """Whether it has a place around a foe, or could take one. Longer reaches stand further out."""
    if not me.jostles or me.engaged is foe:
        return True
    taken, corners = me.at_a_corner[foe.size], CORNERS - int(me.size > MEDIUM)
    for ally in me.line.members:
        there = ally.engaged is foe and ally.up and not ally.flags & (c.SWALLOWED | c.BANISHED)
        if there and ally.jostles and ally.stands_at == me.stands_at:
            corners -= int(ally.size > MEDIUM)
            taken += ally.at_a_corner[foe.size] if corners >= 0 else ally.along_a_side[foe.size]
    return taken <= ALL_THE_ROOM


def _crowded_out(me: Creature) -> bool:
    """Whether everyone in the foes' front rank is already surrounded."""
    for foe in me.foes.members:
        if foe.up and not foe.back and has_room(me, foe):
            return False
    return True


def look_around(me: Creature) -> None:
    """Note whether it can get at the foes' back rank, and whether a foe is upon it."""
    me.passes = not me.foes.has_back or me.flags & c.FLIES != 0
    me.passes = me.passes or place(me) >= HOLDS * front(me.foes)
    me.passes = me.passes or (me.jostles and _crowded_out(me))
    me.pressed = False
    for foe in me.foes.members:
        if beside(me, foe) and able(foe) and sees(foe, me):
            me.pressed = True


def sees(me: Creature, other: Creature) -> bool:
    if me.flags & c.BLINDSIGHT:
        return True
    return not (me.flags & c.BLINDED or other.flags & c.INVISIBLE or (me.averts and other.gazes))


@r.inlined
def reaches(me: Creature, foe: Creature, strike: Strike) -> bool:
    if (me.flags | foe.flags) & (c.SWALLOWED | c.CHARMED | c.BANISHED):
        if me.flags & c.SWALLOWED:
            return under(me, foe, c.SWALLOWED)
        if foe.flags & (c.SWALLOWED | c.BANISHED) or under(me, foe, c.CHARMED):
            return False
    if strike.needs_sight and not sees(me, foe):
        return False
    if strike.reach != r.MELEE:
        return True
    if not has_room(me, foe):
        return under(me, foe, c.GRAPPLED)
    if beside(me, foe) or under(me, foe, c.GRAPPLED):
        return True
    if me.flags & c.ROOTED or under(me, foe, c.FRIGHTENED) or (me.back and front(me.line) > 0):
        return False
    return me.passes or not foe.back


def within(owner: Creature, foe: Creature, aura: Strike) -> bool:
    if foe.flags & (c.SWALLOWED | c.BANISHED) or owner.flags & c.BANISHED:
        return False
    if beside(owner, foe) or aura.radius >= WHOLE_FIELD:
        return True
    return not (owner.back or foe.back) and aura.radius > 5 and place(foe) < aura.catches


@r.not_inlined
def _marked(me: Creature, foe: Creature) -> bool:
    for it in effects_on(me):
        if it.effect.against_target and it.mark is foe and it.effect.flags & c.ADVANTAGE:
            return True
    return False


def has_advantage(me: Creature, foe: Creature, strike: Strike) -> bool:
    if foe.flags & (c.ELUSIVE | c.INCAPACITATED) == c.ELUSIVE:
        return False
    if strike.advantage or me.flags & c.ADVANTAGE or foe.flags & c.EXPOSED or not sees(foe, me):
        return True
    if strike.reach == r.MELEE and (
        foe.flags & c.PRONE or (me.flags & c.BLOOD_FRENZY and foe.hp < foe.max_hp)
    ):
        return True
    return (
        (me.flags & c.STRENGTH_ADVANTAGE != 0 and strike.by_strength)
        or (me.flags & c.PACK_TACTICS != 0 and ally_beside(me, foe))
        or (me.flags & c.ASSASSINATE != 0 and not foe.has_acted)
        or (me.singles_out and _marked(me, foe))
        or (me.flags & c.FRENZIED != 0 and bloodied(me))
        or (strike.advantage_when != r.ALWAYS and _as_things_stand(strike.advantage_when, me, foe))
    )


def has_disadvantage(me: Creature, foe: Creature, strike: Strike) -> bool:
    if strike.disadvantage or me.flags & c.DISADVANTAGE or foe.flags & c.GUARDED:
        return True
    if strike.reach != r.MELEE and foe.flags & c.PRONE and not beside(me, foe):
        return True
    return (
        (strike.reach == r.RANGED and me.pressed)
        or not sees(me, foe)
        or (me.flags & c.WEAKENED != 0 and strike.by_strength)
        or (me.modern and me.flags & c.GRAPPLED != 0 and not under(me, foe, c.GRAPPLED))
    )


def edge(me: Creature, foe: Creature, strike: Strike) -> int:
    """The extra d20s of an attack roll: 1 or 2 for advantage, -1 for disadvantage, 0 for both."""
    extra = int(has_advantage(me, foe, strike)) - int(has_disadvantage(me, foe, strike))
    return 2 if extra > 0 and strike.elven_accuracy else extra


@r.inlined
def holds(when: int, me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether the circumstance that some damage or an effect waits for is here."""
    return when == r.ALWAYS or _holds(abs(when), me, foe, strike) == (when > 0)


@r.not_inlined
def _holds(when: int, me: Creature, foe: Creature, strike: Strike) -> bool:
    if when == r.IN_MELEE:
        return strike.reach == r.MELEE
    if when == r.BY_STRENGTH or when == r.MELEE_BY_STRENGTH:
        return strike.by_strength or (strike.ranged_by_strength and when == r.BY_STRENGTH)
    if when == r.SNEAKING or when == r.WITH_ADVANTAGE:
        chance = edge(me, foe, strike)
        return chance > 0 or (chance == 0 and when == r.SNEAKING and ally_beside(me, foe))
    return _as_things_stand(when, me, foe)


def _as_things_stand(when: int, me: Creature, foe: Creature) -> bool:
    if when == r.CHARGING:
        return me.engaged is None and not beside(me, foe)
    if when == r.ALLY_BESIDE:
        return ally_beside(me, foe)
    if when == r.BLOODIED or when == r.NOT_BLOODIED:
        return bloodied(me) == (when == r.BLOODIED)
    if when == r.FIRST_ROUND:
        return me.fight.round <= 1
    if when == r.AFTER_A_DROP:
        return me.felled
    if when == r.AFTER_A_MAULING:
        return me.mauled
    if when == r.JUST_HIT or when == r.HIT_TWICE:
        return me.aimed_at is foe and me.hits >= (1 if when == r.JUST_HIT else 2)
    if when == r.ANOTHER_TARGET:
        return me.aimed_at is not foe
    if when == r.HOLDING_NOBODY:
        return not holding(me)
    return _of_the_target(when, me, foe)


@r.not_inlined
def _of_the_target(when: int, me: Creature, foe: Creature) -> bool:
    held = under(foe, me, c.GRAPPLED | c.RESTRAINED | c.ATTACHED)
    if when == r.TARGET_HELD or when == r.NOT_HELD:
        return held == (when == r.TARGET_HELD)
    if when == r.HELD_IF_ANY:
        return held or not holding(me)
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
    if when == r.TARGET_SURPRISED:
        return foe.surprised
    if when == r.TARGET_FRIGHTENED or when == r.TARGET_ANIMATED:
        return foe.flags & (c.FRIGHTENED if when == r.TARGET_FRIGHTENED else c.ANIMATED) != 0
    return foe.flags & (c.PRONE if when == r.TARGET_PRONE else c.INCAPACITATED) != 0
