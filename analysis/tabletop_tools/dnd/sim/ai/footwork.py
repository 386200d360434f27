"""Where to stand: closing in, keeping away, flying out of reach, and running for it."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import paths, targets, thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Option, Strike
from tabletop_tools.dnd.sim.rules import active_effects, costs, facing, movement, space, wounds
from tabletop_tools.dnd.sim.rules.roller import tell

CRUISE = 8
"""The highest that a flier climbs. It also keeps within half its speed, to dive and climb again."""
NEAR = 12
"""With no more range than this, it gets into place before it starts to cast."""
APART = 6
"""How far heroes keep from each other, against foes with areas."""
ARMS_LENGTH = 3
"""How far one who shoots or casts keeps from a foe who is busy with someone else."""


def _nearest(me: Creature) -> Creature | None:
    """Of those that it could get at, if there are any."""
    best, least = None, r.ANY_DISTANCE
    for foe in me.foes.members:
        if (foe.up and foe.solid) or (me.torch_lit and wounds.rising(foe)):
            gap = space.gap(me, foe) + 1_000 * (not space.can_rise_to(me, foe, 1))
            gap += 100 * (foe.fleeing or foe.flags & c.INCAPACITATED != 0)
            if gap < least:
                best, least = foe, gap
    return best


def _range(me: Creature) -> int:
    """How near its usual attacks need it to be."""
    strike = me.lead
    if me.hangs_back and facing.fights_in_melee(me):
        strike = me.backup.strikes[0] if len(me.backup.strikes) else None
    if strike is None:
        return r.ANY_DISTANCE
    if (strike.harmless and not me.back) or not me.left[strike.quiver]:
        return 1  # It does its harm in some other way.
    return 1 if strike.reach == r.MELEE and strike.normal == r.ANY_DISTANCE else strike.normal


def _mover(me: Creature, bonus: bool, escaping: bool) -> Option | None:
    """The first that it can spare, to get away or else to get closer."""
    for option in me.movers:
        fits = option.disengages if escaping else option.moves > 0
        fits = fits and option.bonus == bonus and (option.teleports or space.can_move(me))
        if fits and costs.available(me, option) and thrift.price(me, option) < me.threat:
            return option
    return None


def hasten(me: Creature, option: Option) -> None:
    me.moves, me.disengaged = me.moves + option.moves, me.disengaged or option.disengages
    me.fight.version += 1


def go(me: Creature, mover: Option | None) -> None:
    """Along the course that is set, with any help."""
    if mover is not None:
        costs.pay(me, mover)
        tell(me, "{0} uses {1}.", mover)
        if mover.teleports:
            me.fight.route.teleports = True
            paths.plan(me, mover.moves)
            movement.follow(me)
            me.fight.route.teleports = False
        else:
            hasten(me, mover)
    if space.can_move(me):
        paths.plan(me, me.moves)
        movement.follow(me)


def _ends_beside_a_foe(me: Creature) -> bool:
    for foe in me.foes.members:
        if foe.solid and facing.able(foe) and paths.ends_within(me, foe, 1):
            return True
    return False


def close_with(me: Creature, foe: Creature, strike: Strike) -> None:
    """It provokes an attack only to get within range at all."""
    melee, gap = strike.reach == r.MELEE, space.gap(me, foe)
    wanted = strike.normal
    if melee and (wanted == r.ANY_DISTANCE or foe.flags & (c.PRONE | c.HELPLESS)):
        wanted = 1
    if not space.can_rise_to(me, foe, wanted):
        wanted = strike.longest
    if gap <= wanted or not me.leeway or not facing.may_approach(me, foe, melee):
        return
    route, needed = me.fight.route, gap > strike.longest
    if not needed and gap > wanted + me.leeway and _lets_them_come(me):
        return
    if (not paths.towards(me, foe, wanted, me.moves) or route.risk) and needed:
        if not paths.towards(me, foe, strike.longest, me.moves) and (melee or route.risk):
            return
        mover = _mover(me, True, True) if route.risk else None
        if mover is not None and not mover.spends:
            go(me, mover)
            return
    if needed or not (route.risk or (not melee and _ends_beside_a_foe(me))):
        movement.follow(me)


def walk_to(me: Creature, x: float, y: float) -> None:
    """To a point on the ground, unless that would provoke an attack."""
    paths.make_for(me, x, y, 0, me.moves)
    if not me.fight.route.risk:
        movement.follow(me)


def get_to(me: Creature, ally: Creature, distance: int) -> bool:
    """Go to help it. Returns whether it is now near enough, and still able."""
    if space.gap(me, ally) > distance and space.can_move(me) and not me.anchored:
        paths.towards(me, ally, distance, me.moves)
        movement.follow(me)
    return space.gap(me, ally) <= distance and facing.able(me)


def cruising_height(me: Creature) -> int:
    return 0 if me.line.lands else min(space.highest(me), me.speed // 2, CRUISE, me.furthest)


def _climb(me: Creature) -> bool:
    """Fly out of reach, if that spares it more than it provokes. Returns whether it is out.

    With nothing to be spared, it stays on a foe who shoots or casts, and would be free to leave.
    """
    height = cruising_height(me)
    if not height:
        return False
    paths.set_course(me, me, 0, r.ANY_DISTANCE, height)
    paths.plan(me, me.moves)
    route, spared, safe, pins = me.fight.route, 0.0, True, False
    end = route.squares[route.steps]
    for foe in me.foes.members:
        shoots = facing.able(foe) and not facing.fights_in_melee(foe)
        pins = pins or (shoots and not me.back and space.gap(me, foe) <= me.reach)
        if facing.able(foe) and foe.steady > foe.afar:
            reach = max(1, foe.reach)
            above = end.z - (space.highest(foe) + foe.width - 1) > reach
            safe = safe and above
            if above and space.gap(me, foe) <= foe.speed + reach:
                spared += (foe.steady - foe.afar) * me.threat / max(me.threat, me.line.threat)
    if not route.steps or not (spared > route.risk or (safe and not (route.risk or pins))):
        return safe and not route.steps
    movement.follow(me)
    return safe


def _pursues(foe: Creature) -> bool:
    return facing.able(foe) and facing.fights_in_melee(foe) and not foe.hangs_back


def _can_keep_away(me: Creature) -> bool:
    """If it can slip off, or has friends to hold the foes, or loses nothing by trying.

    A flier can too, if that costs its foes a greater share of their damage than it gives up.
    """
    for ally in me.line.members:
        if facing.able(ally) and not (ally.back or ally.adapts):
            return True
    if me.afar >= me.steady or _mover(me, True, True) is not None:
        return True
    spared = faced = 0.0
    for foe in me.foes.members:
        spared, faced = spared + foe.up * (foe.steady - foe.afar), faced + foe.up * foe.threat
    return me.flags & c.FLIES != 0 and spared * me.steady > (me.steady - me.afar) * faced


def choose_rank(me: Creature) -> None:
    """Distance is no shelter from foes who all shoot or cast, and they hate to be crowded."""
    pursued = False
    for foe in me.foes.members:
        pursued = pursued or _pursues(foe)
    me.back, me.looked = not facing.fights_in_melee(me) or (pursued and _can_keep_away(me)), -1


def _safe_from(me: Creature, foe: Creature) -> int:
    """How far to keep. One with an aura need only dash to bring that to bear."""
    aura = 0
    for trait in foe.traits:
        if trait.aura is not None:
            aura = max(aura, min(APART, trait.aura.size))
    if foe.target is not None and foe.target is not me and space.beside(foe, foe.target):
        return max(ARMS_LENGTH, aura + 1)
    return 2 * foe.speed + aura + 1 if aura else foe.speed + 2


def _back_away(me: Creature, mover: Option | None) -> None:
    """From the foe who could soonest be upon it, but not out of its own range."""
    menace, most, safe = None, 0, 0
    for foe in me.foes.members:
        if _pursues(foe):
            wanted = min(_safe_from(me, foe), max(ARMS_LENGTH, _range(me)))
            if wanted - space.gap(me, foe) > most:
                menace, most, safe = foe, wanted - space.gap(me, foe), wanted
    if menace is not None:
        paths.set_course(me, menace, safe, r.ANY_DISTANCE, me.z)
        paths.plan(me, me.moves if space.can_move(me) else 0)
        if mover is not None and (mover.moves or me.fight.route.steps):
            go(me, mover)
        elif not me.fight.route.risk:
            movement.follow(me)


def open_with(me: Creature) -> None:
    """A bonus action that lets it reach a foe, or slip away from one before it shoots."""
    mover = _mover(me, True, me.back or not me.speed)
    foe = _nearest(me)
    if mover is None or foe is None or me.anchored:
        return
    short = space.gap(me, foe) - _range(me) - me.leeway
    if me.back:
        forgoes_more = mover.slot > 0 and me.danger > 2 * me.steady and worth.has_a_slot(me)
        if me.pressed and (
            not (mover.spends and me.speed) or (facing.bloodied(me) and not forgoes_more)
        ):
            _back_away(me, mover)
    elif 0 < short <= mover.moves and space.can_rise_to(me, foe, _range(me)):
        paths.head_for(me, foe, _range(me))
        go(me, mover)


def _lets_them_come(me: Creature) -> bool:
    """Until one is hurt, heroes hold their ground while every foe has far to walk to them."""
    if me.line is not me.fight.party or me.line.damage_taken:
        return False
    coming = False
    for foe in me.foes.members:
        if foe.up and foe.solid:
            willing = foe.speed > 0 and not foe.fleeing and facing.may_approach(foe, me, True)
            if not (_pursues(foe) and willing) or foe.back:
                return False
            for ally in me.line.members:
                if ally.solid and space.gap(ally, foe) <= foe.speed + foe.reach:
                    return False
            coming = True
    return coming


def better_to_run(me: Creature, throw: float) -> bool:
    """A Dash saves it a turn of throwing, if it could not get there next turn without one."""
    foe = _nearest(me)
    if foe is None or me.back or not me.leeway or not space.can_rise_to(me, foe, _range(me)):
        return False
    if me.line is me.fight.party and foe.speed and not foe.back and facing.able(foe):
        return False  # A monster who is coming anyway can do the running.
    return space.gap(me, foe) - _range(me) > me.moves + me.speed and me.steady > 2 * throw


def _would_wait_for(me: Creature, foe: Creature) -> bool:
    """A flier that must come within its reach, and would leave without provoking it."""
    return foe.flags & c.AGILE != 0 and facing.fights_in_melee(foe) and 0 < foe.reach <= me.reach


def make_do(me: Creature) -> None:
    """With nobody to strike: Dash, or else Ready an attack, or Dodge. A flier stops short."""
    foe, route = _nearest(me), me.fight.route
    if foe is None:
        return
    wanted = _range(me)
    in_melee = wanted <= 2 and facing.fights_in_melee(me)
    eager = facing.may_approach(me, foe, in_melee) and not _lets_them_come(me)
    if eager and space.can_rise_to(me, foe, wanted):
        clear = min(CRUISE, me.speed // 2) if me.z and space.gap(me, foe) > me.moves else 0
        paths.towards(me, foe, max(wanted, clear), me.moves + me.speed if space.can_move(me) else 0)
        leap = _mover(me, False, False)
        if leap is not None and space.gap(me, foe) > wanted + me.leeway:
            go(me, leap)
            return
        if route.squares[route.steps].spent > me.moves:
            tell(me, "{0} dashes.")
            me.moves += me.speed
            movement.follow(me)
            return
        if clear:
            movement.follow(me)
    if _would_wait_for(me, foe):
        tell(me, "{0} readies an attack.")
        me.readied = True
    elif me.speed and not active_effects.under(me, foe, c.CHARMED):
        tell(me, "{0} dodges.")
        active_effects.attach(me, me.fight.dodge, me)
    else:
        tell(me, "{0} can reach nobody.")


def _leave_zone(me: Creature) -> None:
    for owner in me.fight.creatures:
        harmed = owner.auras & r.STAYS and facing.ground_at(me, me.x, me.y, me.z) & r.STAYS
        if harmed and owner.zone is not None and not owner.auras & r.EACH_SQUARE:
            paths.set_course(me, me, -1, r.ANY_DISTANCE, me.z)
            me.fight.route.x, me.fight.route.y = owner.zone.x, owner.zone.y
            go(me, None)


def _get_beneath(me: Creature, flier: Creature) -> None:
    """One hero does, so that no breath can catch them all. A paladin's friends need it near."""
    for trait in me.traits:
        if trait.allies:
            return
    for ally in me.line.members:
        across = space.gap_at(ally, ally.x, ally.y, flier.z, flier)
        if ally.up and ally.solid and across <= ARMS_LENGTH:
            return
    if facing.may_approach(me, flier, False) and not flier.auras:
        walk_to(me, flier.x + flier.width / 2, flier.y + flier.width / 2)


def _would_wake_a_foe(me: Creature) -> bool:
    """With its aura, at the end of the route."""
    for it in active_effects.effects_on(me):
        aura = it.effect.aura
        if aura is not None:
            for foe in me.foes.members:
                if worth.of_waking(me, foe, aura) > 0 and paths.ends_within(me, foe, aura.size):
                    return True
    return False


def _advance(me: Creature) -> None:
    """Towards the nearest foe. Only a monster would dash on ahead of its friends."""
    if me.target is not None and facing.able(me.target) and space.beside(me, me.target):
        return
    foe, wanted = _nearest(me), 1 if me.auras or me.torch_lit else _range(me)
    if foe is None or space.gap(me, foe) <= wanted or _lets_them_come(me):
        return
    if not space.can_rise_to(me, foe, wanted):
        if me.line.spreads:
            _get_beneath(me, foe)
        return
    mover = _mover(me, True, False) if me.line is me.fight.monsters else None
    if mover is not None and not mover.spends and space.gap(me, foe) > me.moves + wanted:
        paths.head_for(me, foe, wanted)
        go(me, mover)
    elif facing.may_approach(me, foe, False):
        paths.towards(me, foe, wanted, me.moves)
        safe = not me.fight.route.risk and me.fight.route.wary
        if safe and not (me.auras and _would_wake_a_foe(me)):
            movement.follow(me)


def _spread_out(me: Creature) -> None:
    """Step away from the nearest friend who is no further back, unless a foe is upon it."""
    foe, friend, least = _nearest(me), None, APART
    if foe is None or me.z or space.gap(me, foe) <= max(1, me.reach) or not space.can_move(me):
        return
    for ally in me.line.members:
        ahead = ally is not me and ally.up and space.gap(ally, foe) <= space.gap(me, foe)
        if ahead and ally.solid and space.gap(me, ally) < least:
            friend, least = ally, space.gap(me, ally)
    if friend is not None:
        paths.set_course(me, friend, APART, r.ANY_DISTANCE, 0)
        paths.plan(me, me.moves)
        if not me.fight.route.risk:
            movement.follow(me)


def finish(me: Creature) -> None:
    """What it does with the movement that it has left."""
    if not (me.moves or len(me.movers)) or (me.anchors and active_effects.anchored(me)):
        return
    if space.can_move(me) and facing.treacherous(me):
        _leave_zone(me)
    if me.z and me.flags & c.CHARMED and me.foes.standing == 1:  # It sees nobody to fear.
        paths.set_course(me, me, 0, r.ANY_DISTANCE, 0)
        go(me, None)
        return
    if me.flags & c.FLIES and space.can_move(me) and _climb(me):
        return
    if me.back and me.left[me.quiver] and not (me.torch_lit and not me.foes.standing):
        facing.look_around(me)
        _back_away(me, _mover(me, True, True) if me.threatened else None)
    elif space.can_move(me) and (me.auras or me.torch_lit or facing.fights_in_melee(me)):
        _advance(me)
    if me.line.spreads and me.moves and not me.auras and facing.able(me):
        _spread_out(me)


def shift(me: Creature, options: list[Option], uses_left: int) -> int:
    """Take an option that only moves it, if a foe is upon it or, in melee, none is.

    Returns the uses that this cost.
    """
    foe = _nearest(me)
    for option in options:
        spare = option.cost <= uses_left and costs.available(me, option)
        able = (option.teleports or space.can_move(me)) and not me.anchored
        if foe is not None and spare and able and option.moves and not len(option.strikes):
            if me.back and me.pressed and option.disengages:
                _back_away(me, option)
                return option.cost
            if not (me.back or me.z) and space.gap(me, foe) > _range(me) and not foe.z:
                paths.head_for(me, foe, _range(me))
                go(me, option)
                return option.cost
            break
    return 0


def _wave(me: Creature) -> int:
    return 0 if me.late is None else me.late.turns


def loses_heart(me: Creature) -> bool:
    """Latecomers are not daunted by the losses of those whom they came to help."""
    down = count = 0
    if me.flees_if_half_down:
        for ally in me.line.members:
            to_come = ally.late is not None and ally.flags & c.BANISHED != 0
            if ally.master is None and not to_come and _wave(ally) >= _wave(me):
                down, count = down + int(not ally.up), count + 1
    leaderless = me.leader is not None and not me.leader.up
    return me.hp <= me.flees_at * me.max_hp or leaderless or 2 * down >= count > 0


def flee(me: Creature) -> bool:
    """Make for the edge of the ground. Returns False if it is cornered, and must fight on."""
    if not me.fleeing:
        tell(me, "{0} turns to flee.")
    me.fleeing = True
    facing.look_around(me)
    edge = 0 if me.line is me.fight.party else me.fight.length - me.width
    paths.make_for(me, edge + me.width / 2, me.y + me.width / 2, cruising_height(me), 2 * me.leeway)
    mover = _mover(me, True, me.threatened > 0 or not me.speed)
    if not (me.fight.route.steps or mover is not None or (me.leeway and me.x == edge)):
        return False
    if (me.threatened or me.fight.route.risk) and (mover is None or not mover.disengages):
        tell(me, "{0} disengages.")
        me.disengaged = True
    else:
        tell(me, "{0} dashes.")
        me.moves += me.speed
    go(me, mover)
    if me.up and me.moves and me.x == edge:
        tell(me, "{0} has fled.")
        me.fled = me.dead = me.fight.stale = True
        active_effects.stop_concentrating(me)
        active_effects.refresh(me)
    return True


def way_to(me: Creature, strike: Strike) -> Creature | None:
    """Its first choice of target, once it has seen whom it can really get to, and at what risk."""
    foe = targets.first_choice(me, strike)
    while strike.reach == r.MELEE and foe is not None and foe.way == r.UNTRIED:
        if space.gap(me, foe) <= strike.longest or not me.leeway:
            break
        arrives = paths.head_for(me, foe, strike.longest) <= me.moves
        arrives = arrives and paths.plan_to_arrive(me, foe, me.moves)
        foe.way = me.fight.route.risk if arrives else r.BLOCKED
        if foe.way:
            foe = strike.first_choice = targets.foe_for(me, strike)
    return foe
