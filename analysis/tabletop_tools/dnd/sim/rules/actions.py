"""Carrying out an action, and whatever it provokes."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import aiming, choices, footwork, targets, thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Fight, Line, Option, Strike
from tabletop_tools.dnd.sim.rules import (
    active_effects,
    costs,
    facing,
    movement,
    rolls,
    space,
    strikes,
    wounds,
)
from tabletop_tools.dnd.sim.rules.roller import luck, roll, tell


def _will_rise(line: Line) -> bool:
    for member in line.members:
        if wounds.rising(member):
            return True
    return False


def beaten(line: Line) -> bool:
    return not (line.standing or (line.has_risers and _will_rise(line)))


def going(fight: Fight) -> bool:
    return not (beaten(fight.party) or beaten(fight.monsters))


def _deliver(me: Creature, strike: Strike, option: Option) -> bool:
    """Bring a strike to those marked as chosen, who share one roll of a save's damage."""
    me.leeway, me.fight.struck_in = 0, me.fight.round
    me.left[strike.quiver] -= int(strike.quiver > 0)
    if strike.save != r.NO_SAVE:
        me.roused = me.roused or me.modern
        for part in strike.parts:
            strikes.roll_part(me, part, False)
    if strike.hp_pool is not None:
        pool = roll(me, strike.hp_pool)
        tell(me, "{0} rolls {1} hp to affect.", pool)
        targets.spare_the_strong(me, float(pool))
    hit = False
    for foe in me.fight.creatures if strike.shape else me.foes.members:
        if foe.chosen:
            foe.chosen = False
            if strike.save == r.NO_SAVE:
                hit = strikes.attack(me, foe, strike, option)
            else:
                strikes.expose(me, foe, strike, option)
    me.fight.version += 1
    if strike.charges:
        me.charged = None
    if me.fight.stale:
        active_effects.sweep(me.fight)
    return hit


def _or_its_torch(me: Creature, strike: Strike) -> Strike:
    """A lit torch takes the place of a weapon's attack, against a foe who would rise."""
    if me.torch is not None and strike.spell == r.NO_SPELL and strike.save == r.NO_SAVE:
        foe = targets.foe_for(me, me.torch)
        if foe is not None and wounds.rising(foe) and not strike.kinds & foe.stopped_by:
            return me.torch
    return strike


def _unleash(me: Creature, area: Strike, option: Option) -> None:
    """An area, as it has been aimed."""
    tell(me, "", area)
    if area.zone is not None and me.zone is not None:
        aiming.copy(me.fight.aim, me.zone)
        me.zone_spell, me.zone_idle = option, False
        active_effects.attach(me, area.zone, me).concentrated = option.concentration
        me.concentrating = me.concentrating or option.concentration
    if area.timing & r.AT_ONCE and (len(area.effects) or not area.harmless):
        aiming.mark(me, area)
        _deliver(me, area, option)


def _aim(me: Creature, strike: Strike) -> Creature | None:
    if strike.shape and me.solid:
        return aiming.take_aim(me, strike)
    return footwork.way_to(me, strike)


def _take_position(me: Creature, strike: Strike) -> Creature | None:
    """Choose a target and go within range of it. If that goes wrong, choose again from there."""
    foe = _aim(me, strike)
    if foe is None or not me.leeway:
        return foe
    moves, lines_up = me.moves, strike.shape != r.NO_SHAPE and me.solid and me.fight.lined_up
    if lines_up:
        footwork.walk_to(me, me.fight.aim.x, me.fight.aim.y)
    else:
        footwork.close_with(me, foe, strike)
    if me.moves == moves and space.gap(me, foe) <= strike.longest and not lines_up:
        return foe
    if not facing.able(me):
        return None
    if strike.reach != r.MELEE or space.gap(me, foe) > strike.longest:
        facing.look_around(me)
    me.leeway = 0
    kept = not strike.shape and not foe.dead and facing.reaches(me, foe, strike)
    return foe if kept else _aim(me, strike)


def _cleave(me: Creature, foe: Creature, strike: Strike, option: Option) -> None:
    for other in me.foes.members:
        other.chosen = other is foe or not space.beside(foe, other)
    second = targets.foe_for(me, strike)
    targets.forget(me.foes)
    if second is not None and not second.endings & r.IF_DAMAGED:
        me.cleave_left, second.chosen = False, True
        _deliver(me, strike, option)


def _make(me: Creature, strike: Strike, option: Option) -> bool:
    """Aim one strike and make it. Returns whether anyone was there to strike."""
    foe = me.aimed_at
    if me.fight.aimed is strike and strike.version == me.fight.version and not strike.leeway:
        foe = strike.first_choice  # It has only just taken aim.
    elif foe is None or me.torch_lit or not targets.stays_on(me, foe, strike):
        facing.look_around(me)
        strike = _or_its_torch(me, strike) if me.torch_lit else strike
        foe = _take_position(me, strike)
    if foe is None and strike.otherwise is not None and facing.able(me):
        strike = strike.otherwise
        foe = _take_position(me, strike)
    if foe is None:
        return False
    if strike.reach == r.RANGED:
        facing.look_around(me)
    me.leeway = 0
    if foe.hard_to_find and strike.catches == 1 and strikes.warded_off(me, foe):
        warded, foe.chosen = foe, True
        foe = targets.foe_for(me, strike)
        warded.chosen = False
        if foe is None:
            return True
    if strike.save != r.NO_SAVE and not strike.announced:
        tell(me, "{0} uses {1}.", strike)
    if strike.shape and me.solid:
        _unleash(me, strike, option)
        return True
    targets.choose(me, strike, foe)
    hit = _deliver(me, strike, option)
    if strike.catches == 1 and not strike.harmless:
        me.target = foe
    if me.foes.provocations and strike.save == r.NO_SAVE and not rolls.is_automatic(strike):
        movement.meet_sentinels(me, foe, hit)
    if hit and me.cleave_left and strike.cleave is not None and facing.able(me):
        _cleave(me, foe, strike.cleave, option)
    targets.draw_lots(me)
    return True


def _answer(me: Creature, foe: Creature) -> None:
    """React to being hurt, by striking back."""
    for option in me.reactions:
        ready = option.trigger == r.ON_HURT and costs.can_react(me) and foe.up
        if ready and costs.available(me, option) and facing.sees(me, foe):
            for strike in option.strikes:
                for _ in range(strike.count):
                    me.leeway = 0
                    worth.take_stock(me)
                    of_use = worth.of_strike(me, foe, strike) > thrift.price(me, option)
                    if foe.up and of_use and facing.reaches(me, foe, strike):
                        if me.reaction_left:
                            strikes.react(me, option)
                        foe.chosen = True
                        _deliver(me, strike, option)


def _burst(me: Creature, strike: Strike) -> None:
    me.bursting = False
    if strike.shape:
        tell(me, "{0} uses {1}.", strike)
        space.centre_on(me.fight.aim, me)
        me.fight.aimed = None
        _unleash(me, strike, me.actions[0])
    else:
        _make(me, strike, me.actions[0])


def settle(fight: Fight) -> None:
    """Play the reactions to damage, the pushes, the falls and the death bursts that are waiting."""
    active_effects.sweep(fight)
    while fight.unsettled:
        fight.unsettled = False
        for me in fight.creatures:
            if me.bursting and me.death_burst is not None:
                _burst(me, me.death_burst)
            if me.pushed:
                movement.slide(me)
                active_effects.sweep(fight)
            if me.z and not space.stays_up(me) and not me.flags & c.SWALLOWED:
                movement.fall(me)
                active_effects.sweep(fight)
            foe = me.provoked_by
            if foe is not None:
                me.provoked_by = None
                _answer(me, foe)


def strike_once(me: Creature, strike: Strike, option: Option) -> bool:
    made = going(me.fight) and facing.able(me) and _make(me, strike, option)
    if me.fight.unsettled:
        settle(me.fight)
    return made


def _volley(me: Creature, dart: Strike, option: Option) -> bool:
    """Darts strike at once, so all are aimed before any is rolled. Returns whether they were."""
    if not (going(me.fight) and facing.able(me)) or _take_position(me, dart) is None:
        return False
    me.leeway = 0
    targets.share_darts(me, dart)
    for foe in me.foes.members:
        darts, foe.darts = foe.darts, 0
        if darts and not (foe.hard_to_find and strikes.warded_off(me, foe)):
            me.target = foe
            for n in range(darts):
                foe.chosen = foe.hp > 0 or not n
                _deliver(me, dart, option)
    settle(me.fight)
    return True


def _countered(me: Creature, spell: Option) -> bool:
    dear = spell.spends > 0 or len(spell.strikes) > 0
    for foe in me.foes.members:
        counter = choices.counterspell(foe, me, spell) if len(foe.reactions) else None
        if counter is None:
            continue
        strikes.react(foe, counter)
        if counter.counter_dc < 0:
            sure = counter.spell >= spell.spell
            if sure or rolls.check(foe, counter.counter_check, 10 + spell.spell):
                return True
        elif rolls.save(me, r.CON, counter.counter_dc, True, 0, dear) < 0:
            me.left[spell.pool] += spell.spends if spell.slot else 0
            return True
    return False


def help_allies(me: Creature, option: Option) -> None:
    """Heal allies, who share or divide one roll, or put effects on them."""
    amount = patients = 0
    if option.heal is None:
        targets.choose_friends(me, option)
    else:
        amount = roll(me, option.heal)
        for _ in range(option.targets):
            patient = targets.patient(me, option)
            if patient is not None:
                patient.chosen = True
                patients += 1
    for ally in me.line.members:
        if ally.chosen and option.divided:
            share = min(amount // patients, targets.room(ally, option))
            amount, patients = amount - share, patients - 1
            wounds.heal(ally, share)
        elif ally.chosen:
            ally.dead = ally.dead and not option.revives
            wounds.heal(ally, amount)
        for effect in option.effects:
            if (ally is me) if effect.on_self else ally.chosen:
                mark = targets.quarry(ally, effect) if effect.against_target else ally
                strikes.bestow(me, ally, effect, mark, option)
    targets.forget(me.line)
    active_effects.sweep(me.fight)


def _go_to_help(me: Creature, option: Option) -> bool:
    """Get within range of whoever needs it most. Returns whether it is still worth doing."""
    ally = targets.neediest(me, option)
    arrived = ally is not None and footwork.get_to(me, ally, option.range)
    me.leeway = 0
    return arrived or (facing.able(me) and choices.value_of(me, option) > 0)


def get_in_range(me: Creature, option: Option) -> bool:
    """Before it spends anything. Returns False if it turns out that it cannot."""
    if option.heal is not None and option.range < r.ANY_DISTANCE:
        return _go_to_help(me, option)
    if option is me.actions[0] or not (len(option.strikes) and me.leeway):
        return True
    strike, spell = option.strikes[0], option.spell != r.NO_SPELL  # Where it is cast can matter.
    if option.alongside is not None and strike.shape == r.EMANATION:
        _take_position(me, option.alongside.strikes[0])
    if not option.announced or (strike.when != r.ALWAYS and not spell):
        hoped = strike.reach == r.MELEE and targets.first_choice(me, strike) is not None
        return not hoped or footwork.way_to(me, strike) is not None
    from_afar = strike.longest > footwork.NEAR and strike.shape not in (r.CONE, r.LINE)
    if from_afar or (strike.otherwise is not None and not spell):
        return True
    if _take_position(me, strike) is not None:
        return True
    return strike.otherwise is not None and _take_position(me, strike.otherwise) is not None


def perform(me: Creature, option: Option) -> None:
    moves_first = choices.moves_first(option)
    if moves_first:
        footwork.hasten(me, option)
    if option.range < r.ANY_DISTANCE and not option.self_only and not _go_to_help(me, option):
        return
    _carry_out(me, option)
    if option.moves and not moves_first:
        footwork.hasten(me, option)
    if option.alongside is not None and facing.able(me) and not me.flags & c.SLOWED:
        _carry_out(me, option.alongside)


def _carry_out(me: Creature, option: Option) -> None:
    costs.pay(me, option)
    if option.announced:
        tell(me, "{0} uses {1}.", option)
    if option.spell != r.NO_SPELL and _countered(me, option):
        tell(me, "{0}'s {1} is countered.", option)
        me.was_countered = True
        return
    if option.concentration:
        active_effects.stop_concentrating(me)
    done = option.heal is not None or len(option.effects) > 0
    if done:
        help_allies(me, option)
    in_a_form = me.form is not None
    wanted, left = option.share * len(option.strikes), len(option.strikes) + 1
    for strike in option.strikes:
        left -= 1
        if option.share < 1 and luck(me) * left >= wanted:
            continue
        wanted -= 1
        if (
            strike.count > 1
            and option.spell > 0
            and rolls.is_automatic(strike)
            and not strike.harmless
        ):
            done = _volley(me, strike, option) or done
            continue
        for _ in range(me.heads if me.heads and option is me.actions[0] else strike.count):
            done = strike_once(me, strike, option) or done
            slowed = done and me.flags & c.SLOWED != 0 and option.spell == r.NO_SPELL
            if slowed or (in_a_form and me.form is None):
                return
    if len(option.strikes) and not (done or option.bonus) and facing.able(me) and going(me.fight):
        tell(me, "{0} can reach nobody.")
    if len(option.strikes) or (option.spell != r.NO_SPELL and not len(option.effects)):
        active_effects.end_if(me, r.IF_ACTS)
