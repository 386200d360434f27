"""Finding a way across the grid. With no inner walls, it is enough to take the best next step."""

from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Square
from tabletop_tools.dnd.sim.rules import facing, space
from tabletop_tools.dnd.sim.rules.roller import first

_VEER, _TURN = 3, 9
"""What it costs to veer by 45 degrees, and by each 45 more, in tenths of a square."""
_IN_PASSING, _SLOW, _WORST = 5, 20, 100
_FINELY = 256
"""Of two places as many squares away, the one straighter ahead is taken."""


def _short(me: Creature, at: Square, treacherous: bool) -> int:
    """How far this square is from where the route should end."""
    route = me.fight.route
    short = abs(at.z - route.height)
    if route.other is not None:
        gap = space.gap_at(me, at.x, at.y, at.z, route.other)
        short += 2 * max(0, gap - route.most, route.least - gap)
    else:
        half = me.width / 2
        short += 2 * int(max(abs(at.x + half - route.x), abs(at.y + half - route.y)))
    if treacherous and route.sign < 0 and facing.ground_at(me, at.x, at.y, at.z) & r.STAYS:
        short += 20
    return short


def _been_at(me: Creature, steps: int, x: int, y: int, z: int) -> bool:
    times = 0
    for was in first(me.fight.route.squares, steps):
        times += not abs(was.x - x) + abs(was.y - y) + abs(was.z - z)
    return times > 0


def _sign(of: float) -> int:
    return int(of > 0.5) - int(of < -0.5)


def _step(me: Creature, n: int, treacherous: bool) -> bool:
    """Fill in the nth square, if there is one to go to. A free square is worth a small detour."""
    route = me.fight.route
    was, to = route.squares[n - 1], route.squares[n]
    left_x = route.sign * (route.x - was.x - me.width / 2)
    left_y = route.sign * (route.y - was.y - me.width / 2)
    dx, dy, z = _sign(left_x), _sign(left_y), was.z + _sign(route.height - was.z)
    last_x, last_y, side = dx if dx or dy else 1, dy, 1 if dx * left_y > dy * left_x else -1
    wary = treacherous and route.wary and not facing.ground_at(me, was.x, was.y, was.z) & r.STAYS
    best = _WORST
    for tried in range(8):
        cost = tried and _VEER + _TURN * ((tried - 1) >> 1)
        if cost >= best:
            break
        x, y = was.x + dx, was.y + dy
        route.veered = route.veered or tried > 0 or not (dx or dy)
        again = route.veered and _been_at(me, n, x, y, z)
        entry = space.BARRED if again else space.entry(me, x, y, z)
        ground = facing.ground_at(me, x, y, z) if treacherous else 0
        if route.teleports and space.is_on_the_ground(me, x, y):
            entry, ground = min(entry, space.IN_PASSING), 0
        slow = entry == space.AS_DIFFICULT or ground & r.DIFFICULT != 0
        cost += 0 if entry == space.FREE else _SLOW if slow and was.free else _IN_PASSING
        if cost < best and entry != space.BARRED and not (wary and ground & r.STAYS):
            best, to.x, to.y, to.z = cost, x, y, z
            to.spent, to.free = was.spent + 1 + int(slow), entry == space.FREE
        veered_x, veered_y = _sign(last_x - side * last_y), _sign(last_y + side * last_x)
        dx, dy, last_x, last_y, side = veered_x, veered_y, dx if dx or dy else 1, dy, -side
    return best < _WORST


def _risk(me: Creature) -> float:
    route, risk = me.fight.route, 0.0
    end = route.squares[route.steps]
    for foe in me.foes.members:
        if not (foe.reach and foe.solid):
            continue
        by_way_of = space.gap(me, foe) + space.gap_at(me, end.x, end.y, end.z, foe)
        if by_way_of <= route.steps + 2 * foe.reach:
            was_in = False
            for at in first(route.squares, route.steps + 1):
                is_in = space.gap_at(me, at.x, at.y, at.z, foe) <= foe.reach
                if was_in and not is_in:
                    risk += (foe.blow + 0.01) * facing.would_strike(foe, me)
                    break
                was_in = is_in
    return risk


def plan(me: Creature, budget: int) -> None:
    """Get as near to the route's end as this much movement allows, and stop in a free space."""
    route, treacherous = me.fight.route, facing.treacherous(me)
    start = route.squares[0]
    start.x, start.y, start.z, start.spent, start.free = me.x, me.y, me.z, 0, True
    route.steps, route.veered, least = 0, False, _short(me, start, treacherous)
    for n in range(1, min(budget + 1, len(route.squares))):
        at = route.squares[n]
        if not least or not _step(me, n, treacherous) or at.spent > budget:
            break
        short = _short(me, at, treacherous)
        if at.free and short < least:
            route.steps, least = n, short
    route.risk = 0.0 if route.teleports else _risk(me)


def set_course(me: Creature, other: Creature, least: int, most: int, height: int) -> None:
    """Towards another, or with a `least` distance, away from it."""
    route = me.fight.route
    route.other, route.least, route.most, route.height = other, least, most, height
    route.sign, route.wary, route.teleports, route.version = -1 if least else 1, True, False, -1
    route.x, route.y = other.x + other.width / 2, other.y + other.width / 2


def make_for(me: Creature, x: float, y: float, height: int, budget: int) -> None:
    """Plan a way to have its middle over this point."""
    route = me.fight.route
    set_course(me, me, 0, 0, height)
    route.other, route.x, route.y = None, x, y
    plan(me, budget)


def ends_within(me: Creature, other: Creature, distance: int) -> bool:
    end = me.fight.route.squares[me.fight.route.steps]
    return space.gap_at(me, end.x, end.y, end.z, other) <= distance


def _find_a_place_by(me: Creature, other: Creature) -> int:
    """Make for the nearest free space from which it could strike. Returns how far off that is."""
    route, least = me.fight.route, r.ANY_DISTANCE
    side = me.width + other.width + 2 * route.most - 1
    left, top = other.x - me.width - route.most + 1, other.y - me.width - route.most + 1
    for across in range(side):
        x = left + (side - 1 - across if me.x > other.x else across)
        for down in range(side if _FINELY * abs(x - me.x) < least else 0):
            y = top + (side - 1 - down if me.y > other.y else down)
            far = _FINELY * max(abs(x - me.x), abs(y - me.y)) + min(abs(x - me.x), abs(y - me.y))
            if far < least and space.entry(me, x, y, route.height) == space.FREE:
                least, route.x, route.y = far, x + me.width / 2, y + me.width / 2
    return least // _FINELY


def head_for(me: Creature, other: Creature, distance: int) -> int:
    """Set a course to come within this distance. Returns a least figure for the movement needed."""
    low, high = other.z - me.width + 1 - distance, other.z + other.width - 1 + distance
    height = low if me.line.lands else max(low, min(me.z, high))
    set_course(me, other, 0, distance, max(0, min(height, space.highest(me))))
    return _find_a_place_by(me, other) if distance <= 2 else 0


def plan_to_arrive(me: Creature, other: Creature, budget: int) -> bool:
    """Returns whether it will. It braves a foe's area only if it cannot go round."""
    route = me.fight.route
    plan(me, budget)
    if not ends_within(me, other, route.most) and facing.has_zone(me.foes):
        route.wary = facing.has_zone(me.line)
        plan(me, budget)
    route.version = me.fight.version if budget == me.moves else -1
    return ends_within(me, other, route.most)


def towards(me: Creature, other: Creature, distance: int, budget: int) -> bool:
    """Both of those, unless that is the route that it last planned."""
    route = me.fight.route
    known = route.version == me.fight.version and budget == me.moves
    if known and route.other is other and route.most == distance:
        return ends_within(me, other, distance)
    head_for(me, other, distance)
    return plan_to_arrive(me, other, budget)
