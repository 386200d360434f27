"""Moving along a route, the attacks that it provokes, and falling."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Square, Strike
from tabletop_tools.dnd.sim.rules import (
    active_effects,
    auras,
    costs,
    facing,
    space,
    strikes,
    wounds,
)
from tabletop_tools.dnd.sim.rules.roller import die, tell

MOST_FALLING_DICE = 20


def _react(me: Creature, foe: Creature, strike: Strike, opportune: bool) -> None:
    """What is once a turn can be had again in someone else's."""
    me.opportune = opportune
    me.reaction_left, me.reacted_in, me.readied = False, me.fight.turn, False
    me.once_left, me.smitten, me.leeway = me.once is not None, 0, 0
    strikes.attack(me, foe, strike, me.actions[0])
    me.once_left, me.opportune, me.aimed_at = False, False, None
    me.fight.version += 1
    active_effects.sweep(me.fight)


def _provoke(me: Creature, to: Square) -> None:
    for foe in me.foes.members:
        leaves = space.gap(me, foe) <= foe.reach < space.gap_at(me, to.x, to.y, to.z, foe)
        if leaves and foe.opportunity is not None and facing.would_strike(foe, me):
            tell(foe, "{0} takes an opportunity attack.")
            _react(foe, me, foe.opportunity, True)


def _meet_polearms(me: Creature, was: Square) -> None:
    """Only in 2014 does this count as an opportunity attack."""
    for foe in me.foes.members:
        enters = space.gap(me, foe) <= foe.reach < space.gap_at(me, was.x, was.y, was.z, foe)
        if not (enters and foe.provocations & r.BY_ENTERING):
            continue
        free_to = facing.could_react_to(foe, me) if foe.modern else facing.would_strike(foe, me)
        if free_to and foe.opportunity is not None:
            tell(foe, "{0} strikes as {1} comes within reach.", me)
            _react(foe, me, foe.opportunity, not foe.modern)


def meet_sentinels(me: Creature, target: Creature, hit: bool) -> None:
    """After its attack on one of their friends. Only in 2024 is theirs an opportunity attack."""
    for foe in me.foes.members:
        provoked = foe.provocations & (r.BY_ATTACKING | r.BY_HITTING * hit) != 0
        free_to = provoked and space.beside(me, foe) and facing.could_react_to(foe, me)
        if free_to and foe is not target and foe.opportunity is not None:
            tell(foe, "{0} strikes back for {1}.", target)
            _react(foe, me, foe.opportunity, foe.modern)


def _arrive(me: Creature) -> None:
    auras.radiate(me, r.COMING_UP)
    if me.line.has_lenders:
        for ally in me.line.members:
            for it in active_effects.effects_on(ally):
                if it.effect.allies and it.counted != active_effects.works(it):
                    active_effects.refresh(ally)
    for foe in me.foes.members:
        ready = foe.readied and me.up and costs.can_react(foe) and space.gap(me, foe) <= foe.reach
        if ready and foe.opportunity is not None:
            tell(foe, "{0} makes its readied attack.")
            _react(foe, me, foe.opportunity, False)


def follow(me: Creature) -> None:
    """Take the planned route, for as long as it can. Nothing can get in a teleport's way."""
    route = me.fight.route
    if not route.steps:
        return
    me.fight.version += 1
    end = route.squares[route.steps]
    tell(me, "{0} {1:route}.", route)
    if route.teleports:
        strikes.break_holds(me)
    else:
        me.moves -= end.spent
        me.charged = route.other if route.sign > 0 and route.steps >= me.charge else None
    guarded = me.foes.provocations & r.BY_ENTERING != 0
    if route.teleports or not (route.risk or guarded or facing.treacherous(me)):
        me.x, me.y, me.z = end.x, end.y, end.z
    else:
        for step in range(1, route.steps + 1):
            was, to = route.squares[step - 1], route.squares[step]
            if route.risk:
                _provoke(me, to)
            if not (space.can_move(me) and me.x == was.x and me.y == was.y):
                me.moves = 0
                break
            me.x, me.y, me.z = to.x, to.y, to.z
            auras.meet(me, r.ENTERING | r.EACH_SQUARE, was.x, was.y, was.z)
            if guarded:
                _meet_polearms(me, was)
        space.find_room(me)
    _arrive(me)


def slide(me: Creature) -> None:
    """One who has been pushed meets whatever lay on the way."""
    steps, me.pushed = me.pushed, 0
    x, y, dx, dy = me.from_x, me.from_y, me.x - me.from_x, me.y - me.from_y
    me.x, me.y = x, y
    for step in range(1, steps + 1):
        was_x, was_y = me.x, me.y
        me.x, me.y = x + round(step * dx / steps), y + round(step * dy / steps)
        auras.meet(me, r.ENTERING | r.EACH_SQUARE, was_x, was_y, me.z)


def fall(me: Creature) -> None:
    height, me.z = me.z, 0
    if me.dead:
        return
    space.find_room(me)
    tell(me, "{0} falls {1:feet}.", height)
    had = me.hp + me.temp_hp
    for _ in range(min(MOST_FALLING_DICE, height // 2)):
        wounds.pile(me.fight, me.fight.fall.kind).amount += die(me, 6)
    wounds.land(me, me, me.fight.fall, False, False)
    if me.hp and me.hp + me.temp_hp < had and not me.condition_immunities & c.PRONE:
        tell(me, "{0} is prone.")
        active_effects.attach(me, me.fight.prone, me)
