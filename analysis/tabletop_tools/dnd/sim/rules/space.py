"""The grid: distances, who can stand where, and what an area covers.

A creature fills a cube of squares. Those side by side are 1 apart, and a diagonal counts as 1.
"""

import math

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Aim, Creature, Strike

TINY, TINY_TO_A_SQUARE = 0, 4
FREE, IN_PASSING, AS_DIFFICULT, BARRED = range(4)
WALL_HEIGHT, CYLINDER_HEIGHT = 4, 8


def gap_at(me: Creature, x: int, y: int, z: int, other: Creature) -> int:
    """How far it would be from another, if it stood there."""
    ahead = max(other.x - x, other.y - y, other.z - z) - me.width
    return 1 + max(ahead, max(x - other.x, y - other.y, z - other.z) - other.width)


def gap(me: Creature, other: Creature) -> int:
    return gap_at(me, me.x, me.y, me.z, other)


def beside(me: Creature, other: Creature) -> bool:
    return gap(me, other) <= 1


def can_move(me: Creature) -> bool:
    return me.speed > 0 and me.solid and not me.flags & (c.PRONE | c.INCAPACITATED)


def highest(me: Creature) -> int:
    return max(0, me.fight.ceiling - me.width) if me.flags & c.FLIES else 0


def can_rise_to(me: Creature, other: Creature, distance: int) -> bool:
    return other.z - (highest(me) + me.width - 1) <= distance


def stays_up(me: Creature) -> bool:
    """Whether a flier can keep from falling."""
    limp = me.flags & c.PRONE or not me.speed or (me.modern and me.flags & c.INCAPACITATED)
    return me.flags & c.FLIES != 0 and not me.dead and (me.flags & c.HOVERS != 0 or not limp)


def _passing(me: Creature, other: Creature) -> int:
    if other.line is me.line or (me.modern and other.size == TINY):
        return IN_PASSING if me.modern else AS_DIFFICULT
    slips = abs(me.size - other.size) >= 2 or me.flags & c.INCORPOREAL != 0
    return AS_DIFFICULT if slips or (me.modern and other.flags & c.INCAPACITATED) else BARRED


def is_on_the_ground(me: Creature, x: int, y: int) -> bool:
    return min(x, y) >= 0 and x + me.width <= me.fight.length and y + me.width <= me.fight.width


def _same_ground(me: Creature, x: int, y: int, other: Creature) -> bool:
    """This is the busiest test of all, so it asks at once whether four numbers are negative."""
    dx, dy, both = other.x - x - me.width, other.y - y - me.width, me.width + other.width
    return (dx & dy & (-dx - both) & (-dy - both)) < 0


def entry(me: Creature, x: int, y: int, z: int) -> int:
    """Whether it could stop there, only pass through, or neither."""
    if not is_on_the_ground(me, x, y):
        return BARRED
    found, sharing = FREE, 1
    for other in me.fight.creatures:
        if _same_ground(me, x, y, other) and other.solid and other is not me:
            if not other.z - me.width < z < other.z + other.width:
                continue
            sharing += 1
            if max(me.size, other.size) > TINY or sharing > TINY_TO_A_SQUARE:
                found = max(found, _passing(me, other))
    return found


def find_room(me: Creature) -> None:
    """Shift it to the nearest free space, if there is any."""
    for ring in range(max(me.fight.length, me.fight.width)):
        for dx in range(-ring, ring + 1):
            for dy in range(-ring, ring + 1, 1 if abs(dx) == ring else 2 * ring):
                if entry(me, me.x + dx, me.y + dy, me.z) == FREE:
                    me.x, me.y = me.x + dx, me.y + dy
                    return


def push(me: Creature, other: Creature, squares: int) -> int:
    """Straight away, or with a negative, towards it. Returns how far it went."""
    offset, sign = (other.width - me.width) / 2, 1 if squares > 0 else -1
    dx, dy = other.x - me.x + offset, other.y - me.y + offset
    scale, x, y = sign / max(0.5, abs(dx), abs(dy)), other.x, other.y
    for step in range(1, abs(squares) + 1):
        to_x, to_y = x + round(step * scale * dx), y + round(step * scale * dy)
        to_z = other.z - int(squares < 0 and other.z > me.z)
        same = to_x == other.x and to_y == other.y and to_z == other.z
        there = squares < 0 and (beside(me, other) or step > max(abs(dx), abs(dy), other.z - me.z))
        if same or there or entry(other, to_x, to_y, to_z) != FREE:
            return step - 1
        other.x, other.y, other.z = to_x, to_y, to_z
    return abs(squares)


def centre_on(aim: Aim, me: Creature) -> None:
    half = me.width / 2
    aim.x, aim.y, aim.z, aim.margin = me.x + half, me.y + half, me.z + half, half - 0.5


def point(aim: Aim, dx: float, dy: float, dz: float) -> None:
    scale = 1 / max(1e-9, math.sqrt(dx * dx + dy * dy + dz * dz))
    aim.dx, aim.dy, aim.dz = dx * scale, dy * scale, dz * scale


def covers(area: Strike, aim: Aim, me: Creature, x: int, y: int, z: int) -> bool:
    """Whether the area holds the middle of any square that it would fill there."""
    half, margin = me.width / 2, (me.width - 1) / 2
    dx, dy, dz = x + half - aim.x, y + half - aim.y, z + half - aim.z
    ax, ay, az = max(0.0, abs(dx) - margin), max(0.0, abs(dy) - margin), max(0.0, abs(dz) - margin)
    if area.shape == r.SPHERE:
        return ax * ax + ay * ay + az * az <= area.size * area.size
    if area.shape == r.CUBE or area.shape == r.CYLINDER:
        if z and area.timing & r.DIFFICULT:  # It lies on the ground.
            return False
        if area.shape == r.CUBE:
            return 2 * max(ax, ay, az) < area.size
        return ax * ax + ay * ay <= area.size * area.size and z < CYLINDER_HEIGHT
    along = dx * aim.dx + dy * aim.dy + dz * aim.dz
    if area.shape == r.WALL:
        across = -half <= dx * aim.dy - dy * aim.dx < half  # On a grid line, it takes one side.
        return abs(along) <= area.size / 2 + margin and across and z < WALL_HEIGHT
    if max(ax, ay, az) > area.size + aim.margin + 1e-9:
        return False
    wide = area.width / 2 if area.shape == r.LINE else (along + margin - aim.margin) / 2
    off = dx * dx + dy * dy + dz * dz - along * along
    return area.shape == r.EMANATION or (along > 0 and off <= (wide + margin) * abs(wide + margin))
