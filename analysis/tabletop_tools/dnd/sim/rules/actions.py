"""Carrying out an action, and whatever it provokes."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, targets, worth
from tabletop_tools.dnd.sim.records import Creature, Fight, Line, Option, Strike
from tabletop_tools.dnd.sim.rules import active_effects, costs, facing, rolls, strikes, wounds
from tabletop_tools.dnd.sim.rules.roller import roll, tell


def _will_rise(line: Line) -> bool:
    for member in line.members:
        if wounds.rising(member):
            return True
    return False


def beaten(line: Line) -> bool:
    return not (line.standing or (line.has_risers and _will_rise(line)))


def going(fight: Fight) -> bool:
    return not (beaten(fight.party) or beaten(fight.monsters))


def _spare_the_strong(me: Creature, pool: int) -> None:
    """Leave chosen only the weakest, for as long as their hit points fit in the pool."""
    tell(me, "{0} rolls {1} hp to affect.", pool)
    for foe in me.foes.members:
        needed = 0
        for other in me.foes.members:
            sooner = other.hp < foe.hp or (other.hp == foe.hp and other.place <= foe.place)
            needed += other.hp if other.chosen and sooner else 0
        foe.gain = float(pool - needed)
    for foe in me.foes.members:
        foe.chosen = foe.chosen and foe.gain >= 0


def _deliver(me: Creature, strike: Strike, option: Option) -> bool:
    """Bring a strike to the foes marked as chosen, who share one roll of a save's damage."""
    if strike.save != r.NO_SAVE:
        me.roused = me.roused or me.modern
        for part in strike.parts:
            strikes.roll_part(me, part, False)
    if strike.hp_pool is not None:
        _spare_the_strong(me, roll(me, strike.hp_pool))
    hit = False
    for foe in me.foes.members:
        if foe.chosen:
            foe.chosen = False
            if strike.save == r.NO_SAVE:
                hit = strikes.attack(me, foe, strike, option)
            else:
                strikes.expose(me, foe, strike, option)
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


def _make(me: Creature, strike: Strike, option: Option) -> bool:
    """Aim one strike and make it. Returns whether anyone was there to strike."""
    if strike.reach == r.RANGED or me.foes.has_back:
        facing.look_around(me)
    strike = _or_its_torch(me, strike) if me.torch_lit else strike
    foe = targets.catch(me, strike)
    if foe is None and strike.otherwise is not None:
        strike = strike.otherwise
        foe = targets.catch(me, strike)
    if foe is None:
        return False
    if foe.hard_to_find and strike.catches == 1 and strikes.warded_off(me, foe):
        warded, foe = foe, targets.catch(me, strike)
        warded.chosen = False
        if foe is None:
            return True
    if strike.save != r.NO_SAVE and not strike.announced:
        tell(me, "{0} uses {1}.", strike)
    hit = _deliver(me, strike, option)
    if strike.reach == r.MELEE and me.up:
        me.engaged = foe
    if strike.catches == 1 and not strike.harmless:
        me.target = foe
    if hit and me.cleave_left and strike.cleave is not None and facing.able(me):
        foe.chosen = True
        second = targets.foe_for(me, strike.cleave)
        foe.chosen = False
        if second is not None and second.back == foe.back and not second.endings & r.IF_DAMAGED:
            me.cleave_left, second.chosen = False, True
            _deliver(me, strike.cleave, option)
    targets.draw_lots(me)
    return True


def _answer(me: Creature, foe: Creature) -> None:
    """React to being hurt, by striking back."""
    for option in me.reactions:
        ready = option.trigger == r.ON_HURT and costs.can_react(me) and foe.up
        if ready and costs.available(me, option) and facing.sees(me, foe):
            for strike in option.strikes:
                for _ in range(strike.count):
                    near = strike.reach != r.MELEE or facing.beside(me, foe)
                    of_use = strike.harmless or worth.can_hurt(foe, strike)
                    if foe.up and near and of_use and facing.reaches(me, foe, strike):
                        if me.reaction_left:
                            strikes.react(me, option)
                        foe.chosen = True
                        _deliver(me, strike, option)


def settle(fight: Fight) -> None:
    """Play the reactions to damage and the death bursts that are waiting."""
    active_effects.sweep(fight)
    while fight.unsettled:
        fight.unsettled = False
        for me in fight.creatures:
            if me.bursting and me.death_burst is not None:
                me.bursting = False
                _make(me, me.death_burst, me.actions[0])
            foe = me.provoked_by
            if foe is not None:
                me.provoked_by = None
                _answer(me, foe)


def strike_once(me: Creature, strike: Strike, option: Option) -> bool:
    made = going(me.fight) and facing.able(me) and _make(me, strike, option)
    if me.fight.unsettled:
        settle(me.fight)
    return made


def _countered(me: Creature, spell: Option) -> bool:
    for foe in me.foes.members:
        counter = choices.counterspell(foe, me, spell) if len(foe.reactions) else None
        if counter is None:
            continue
        strikes.react(foe, counter)
        if counter.counter_dc < 0:
            sure = counter.spell >= spell.spell
            return sure or rolls.check(foe, counter.counter_check, 10 + spell.spell)
        if rolls.save(me, r.CON, counter.counter_dc, True, 0, True) >= 0:
            return False
        if spell.slot:
            me.left[spell.pool] += spell.spends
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
            wounds.heal(ally, amount)
        for effect in option.effects:
            if (ally is me) if effect.on_self else ally.chosen:
                strikes.bestow(me, ally, effect, quarry(ally), option)
    targets.forget(me.line)
    active_effects.sweep(me.fight)


def quarry(me: Creature) -> Creature:
    """Whom its usual attacks would go for."""
    for strike in me.actions[0].strikes:
        foe = targets.foe_for(me, strike)
        if foe is not None:
            return foe
    return me


def perform(me: Creature, option: Option) -> None:
    _carry_out(me, option)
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
    for strike in option.strikes:
        for _ in range(me.heads if me.heads and option is me.actions[0] else strike.count):
            done = strike_once(me, strike, option) or done
            if done and me.flags & c.SLOWED and option.spell == r.NO_SPELL:
                return
    if len(option.strikes) and not done and going(me.fight):
        tell(me, "{0} can reach nobody.")
    if len(option.strikes) or (option.spell != r.NO_SPELL and not len(option.effects)):
        active_effects.end_if(me, r.IF_ACTS)
