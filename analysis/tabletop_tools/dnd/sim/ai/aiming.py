"""Where to put an area: over the most foes and the fewest friends, of a few likely places."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import targets, worth
from tabletop_tools.dnd.sim.records import Aim, Creature, Strike
from tabletop_tools.dnd.sim.rules import facing, space, wounds

FRIEND = 2.0
"""Harm to a friend weighs this many times as much as harm to a foe."""
MOST_TRIED, MOST_ROWS = 4, 6
"""Of more foes than this, or pairs of foes, only some are aimed at."""
SHORT = 3
"""A cone or a line of this length is not worth lining up."""
AFTER_MOVING = 0.9
"""What an aim counts for if it must go somewhere else to take it."""
CLIMB = 3
"""The movement that a flier keeps, to get out of reach again after it has come down."""


def care_for(me: Creature, friend: Creature) -> float:
    """A monster does not hold its breath for one with a small part of its own hit points."""
    return FRIEND * (1.0 if me.line is me.fight.party else min(1.0, friend.full_hp / me.full_hp))


def of_felling(me: Creature, friend: Creature, area: Strike) -> float:
    """The least that it counts for to kill a dying friend, or among heroes, to drop one."""
    drops = me.line is me.fight.party and 0 < friend.hp + friend.temp_hp <= area.parts[0].dice.mean
    return float(friend.full_hp) if (drops or wounds.dying(friend)) and not area.harmless else 0.0


def _can_be_caught(me: Creature, other: Creature, area: Strike) -> bool:
    if other.dead or other.flags & (c.SWALLOWED | c.BANISHED | c.GONE):
        return False
    if other is me and (area.shape <= r.EMANATION or area.longest == r.ANY_DISTANCE):
        return False
    spared = not area.friendly_fire or (area.sculpted and other is not me)
    return (not spared or other.line is me.foes) and targets.suits(me, other, area)


def _weigh(me: Creature, area: Strike) -> float:
    """Set everyone's stake, and put the fight's aim amid the foes. Returns their total."""
    total = x = y = z = 0.0
    for other in me.fight.creatures:
        other.stake = 0.0
        if _can_be_caught(me, other, area) and (area.harmless or worth.can_hurt(other, area)):
            stake = 1 + (other.threat if area.harmless else min(other.hp, area.parts[0].dice.mean))
            if other.line is not me.foes or other is me:
                other.stake = -care_for(me, other) * max(stake, of_felling(me, other, area))
            elif facing.asleep(other) and not area.harmless:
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
        aim.z = aim.z if me.z else min(aim.z, z)  # Or it would strike the ground behind its foe.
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


def _is_clear(me: Creature, x: int, y: int) -> bool:
    """Whether it could go and stand there, out of every foe's reach, and get away again."""
    spare = me.leeway // 2 if me.back else CLIMB * (space.highest(me) > 0)
    if max(abs(x - me.x), abs(y - me.y), me.z) > me.leeway - spare or me.threatened or me.anchored:
        return False
    for foe in me.foes.members:
        if foe.up and space.gap_at(me, x, y, 0, foe) <= max(1, foe.reach):
            return False
    return not me.flags & c.FRIGHTENED and space.entry(me, x, y, 0) == space.FREE


def _line_up(me: Creature, area: Strike, near: Creature, far: Creature) -> bool:
    """Aim along the ground through two foes, from the nearest square in a row with them."""
    aim, half, offset = me.fight.trial_aim, me.width / 2, (near.width - far.width) / 2
    x, y = near.x + near.width / 2, near.y + near.width / 2
    dx, dy = near.x - far.x + offset, near.y - far.y + offset
    apart = max(abs(dx), abs(dy))
    least = (half + near.width / 2 + max(1, near.reach)) / max(1.0, apart)
    most = (half + far.width / 2 + area.size - 1) / max(1.0, apart) - 1
    if near.z or far.z or not apart or least > most:
        return False
    beyond = ((me.x + half - x) * dx + (me.y + half - y) * dy) / (dx * dx + dy * dy)
    beyond = min(most, max(least, beyond))
    to_x, to_y = round(x + beyond * dx - half), round(y + beyond * dy - half)
    space.centre_on(aim, me)
    if _is_clear(me, to_x, to_y):
        aim.x, aim.y = to_x + half, to_y + half
    elif me.z:
        return False
    aim.z = 0.5
    space.point(aim, x - dx / 2 - aim.x, y - dy / 2 - aim.y, 0.0)
    return True


def _caught(me: Creature, area: Strike) -> float:
    """The stakes under the trial aim, which it marks if a friend is there."""
    aim, total = me.fight.trial_aim, 0.0
    aim.hits_a_friend = False
    for it in me.fight.creatures:
        if it.stake:
            stake = it.stake * space.covers(area, aim, it, it.x, it.y, it.z)
            total, aim.hits_a_friend = total + stake, aim.hits_a_friend | (stake < 0)
    return total


def _try_rows(me: Creature, area: Strike, most: float) -> None:
    """Keep the aim of any cone or line through two foes that would do better than the `most`."""
    fight, aim, tried = me.fight, me.fight.trial_aim, 0
    for near in me.foes.members:
        for far in me.foes.members:
            both = min(near.stake, far.stake) > 0 and space.gap(me, near) <= space.gap(me, far)
            if both and tried < MOST_ROWS and _line_up(me, area, near, far):
                tried += 1
                moves = me.z > 0 or aim.x != me.x + me.width / 2 or aim.y != me.y + me.width / 2
                caught = _caught(me, area) * (AFTER_MOVING if moves else 1.0)
                if caught > most and facing.reaches(me, near, area):
                    area.first_choice, fight.lined_up, most = near, moves, caught
                    copy(aim, fight.aim)


def copy(aim: Aim, to: Aim) -> None:
    to.x, to.y, to.z, to.margin = aim.x, aim.y, aim.z, aim.margin
    to.dx, to.dy, to.dz = aim.dx, aim.dy, aim.dz


def take_aim(me: Creature, area: Strike) -> Creature | None:
    """Leave the best as the fight's aim. Returns the foe whom it must get within range of."""
    fight = me.fight
    if fight.aimed is area and area.version == fight.version and area.leeway == me.leeway:
        return area.first_choice
    fight.aimed, fight.lined_up, area.version, area.leeway = area, False, fight.version, me.leeway
    area.first_choice, possible, most, tried = None, _weigh(me, area), 0.0, 0
    for foe in me.foes.members:
        if foe.stake <= 0 or not facing.reaches(me, foe, area):
            continue
        tried += 1
        for attempt in range(1 if area.shape == r.EMANATION else 2):
            if attempt and r.CUBE <= area.shape <= r.SPHERE and not fight.trial_aim.hits_a_friend:
                break
            _place(me, area, foe, attempt == 0)
            caught = _caught(me, area)
            if space.gap(me, foe) > area.longest:
                caught *= 0.99 * targets.convenience(me, foe, area)
            if caught > most:
                area.first_choice, most = foe, caught
                copy(fight.trial_aim, fight.aim)
            if most >= 0.98 * possible > 0:
                return area.first_choice
        if tried == MOST_TRIED:
            break
    if area.shape <= r.LINE and area.size > SHORT and most < AFTER_MOVING * possible:
        _try_rows(me, area, most)
    return area.first_choice


def mark(me: Creature, area: Strike) -> None:
    """Mark as chosen everyone who is in the area, as it is aimed."""
    for it in me.fight.creatures:
        inside = space.covers(area, me.fight.aim, it, it.x, it.y, it.z)
        it.chosen = inside and _can_be_caught(me, it, area)
