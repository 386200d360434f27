"""Where to put an area: over the most foes and the fewest friends, of a few likely places."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import targets, worth
from tabletop_tools.dnd.sim.records import Aim, Creature, Strike
from tabletop_tools.dnd.sim.rules import facing, space

FRIEND = 2.0
"""Harm to a friend weighs this many times as much as harm to a foe."""
MOST_TRIED = 4
"""Of more foes than this, only some are aimed at."""


def care_for(me: Creature, friend: Creature) -> float:
    """A monster does not hold its breath for one with a small part of its own hit points."""
    return FRIEND * (1.0 if me.line is me.fight.party else min(1.0, friend.full_hp / me.full_hp))


def _can_be_caught(me: Creature, other: Creature, area: Strike) -> bool:
    if other.dead or other.flags & (c.SWALLOWED | c.BANISHED | c.GONE):
        return False
    if other is me and (area.shape <= r.EMANATION or area.longest == r.ANY_DISTANCE):
        return False
    return (area.friendly_fire or other.line is me.foes) and targets.suits(me, other, area)


def _weigh(me: Creature, area: Strike) -> float:
    """Set everyone's stake, and put the fight's aim amid the foes. Returns their total."""
    total = x = y = z = 0.0
    for other in me.fight.creatures:
        other.stake = 0.0
        if _can_be_caught(me, other, area) and (area.harmless or worth.can_hurt(other, area)):
            stake = 1 + (other.threat if area.harmless else min(other.hp, area.parts[0].dice.mean))
            if other.line is not me.foes or other is me:
                other.stake = -care_for(me, other) * stake
            elif other.endings & r.IF_DAMAGED and other.flags & c.NO_ACTIONS and not area.harmless:
                other.stake = stake / 10
            elif other.up or targets.worth_finishing(me, other, area):
                other.stake, half = stake, other.width / 2
                x, y = x + stake * (other.x + half), y + stake * (other.y + half)
                z, total = z + stake * (other.z + half), total + stake
    middle, share = me.fight.middle, 1 / max(total, 1e-9)
    middle.x, middle.y, middle.z = x * share, y * share, z * share
    return total


def _nearest_friend(me: Creature, foe: Creature) -> Creature:
    nearest = me
    for ally in me.line.members:
        if ally.stake < 0 and space.gap(ally, foe) < space.gap(nearest, foe):
            nearest = ally
    return nearest


def _place(me: Creature, area: Strike, foe: Creature, first_try: bool) -> None:
    """Over a foe: first leaning towards the others, and then straight at it or clear of friends."""
    aim, middle, half = me.fight.trial_aim, me.fight.middle, foe.width / 2
    x, y, z = foe.x + half, foe.y + half, foe.z + half
    if area.shape <= r.EMANATION:
        space.centre_on(aim, me)
        dx, dy, dz = x - aim.x, y - aim.y, z - aim.z
        share = max(0, space.gap(me, foe) - area.longest) / max(1.0, abs(dx), abs(dy), abs(dz))
        aim.x, aim.y, aim.z = aim.x + share * dx, aim.y + share * dy, aim.z + share * dz
        if first_try:
            x, y, z = (x + middle.x) / 2, (y + middle.y) / 2, (z + middle.z) / 2
        space.point(aim, x - aim.x, y - aim.y, z - aim.z)
        return
    dx, dy = middle.x - x, middle.y - y
    radius = area.size / 2 if area.shape == r.CUBE else float(area.size)
    if not first_try:
        friend = _nearest_friend(me, foe)
        dx, dy = x - friend.x - friend.width / 2, y - friend.y - friend.width / 2
    space.point(aim, dx, dy, 0.0)
    lean = min(radius - 0.5, dx * aim.dx + dy * aim.dy) if first_try else radius - 0.1
    if area.shape == r.WALL:
        lean = 0.0
        if not (first_try and (dx or dy)):
            space.point(aim, y - me.y - me.width / 2, me.x + me.width / 2 - x, 0.0)
    aim.x, aim.y, aim.z = x + lean * aim.dx, y + lean * aim.dy, z


def copy(aim: Aim, to: Aim) -> None:
    to.x, to.y, to.z, to.margin = aim.x, aim.y, aim.z, aim.margin
    to.dx, to.dy, to.dz = aim.dx, aim.dy, aim.dz


def take_aim(me: Creature, area: Strike) -> Creature | None:
    """Leave the best as the fight's aim. Returns the foe whom it must get within range of."""
    fight = me.fight
    if fight.aimed is area and area.version == fight.version and area.leeway == me.leeway:
        return area.first_choice
    fight.aimed, area.version, area.leeway = area, fight.version, me.leeway
    area.first_choice, possible, most, tried = None, _weigh(me, area), 0.0, 0
    for foe in me.foes.members:
        if foe.stake <= 0 or not facing.reaches(me, foe, area):
            continue
        tried += 1
        friends = 1.0
        for attempt in range(1 if area.shape == r.EMANATION else 2):
            if not friends and r.CUBE <= area.shape <= r.SPHERE:
                break
            _place(me, area, foe, attempt == 0)
            caught = friends = 0.0
            for it in fight.creatures:
                stake = it.stake * space.covers(area, fight.trial_aim, it, it.x, it.y, it.z)
                caught, friends = caught + stake, min(friends, stake)
            if space.gap(me, foe) > area.longest:
                caught *= 0.99 * targets.convenience(me, foe, area)
            if caught > most:
                area.first_choice, most = foe, caught
                copy(fight.trial_aim, fight.aim)
            if most >= 0.98 * possible > 0:
                return area.first_choice
        if tried == MOST_TRIED:
            break
    return area.first_choice


def mark(me: Creature, area: Strike) -> None:
    """Mark as chosen everyone who is in the area, as it is aimed."""
    for it in me.fight.creatures:
        inside = space.covers(area, me.fight.aim, it, it.x, it.y, it.z)
        it.chosen = inside and _can_be_caught(me, it, area)
