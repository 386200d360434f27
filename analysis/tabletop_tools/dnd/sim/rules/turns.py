"""A turn from its start to its end, and the legendary actions that follow it."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, helping, targets, thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Option, Strike
from tabletop_tools.dnd.sim.rules import (
    actions,
    active_effects,
    control_variates,
    costs,
    facing,
    rolls,
    strikes,
    summoning,
    wounds,
)
from tabletop_tools.dnd.sim.rules.roller import die, luck, tell

FIRST_AID_DC = 10


def _meet_aura(owner: Creature, me: Creature, aura: Strike) -> None:
    if not (me.up and facing.within(owner, me, aura) and facing.holds(aura.when, owner, me, aura)):
        return
    if aura.gaze:
        if not facing.able(owner) or me.flags & c.BLINDED or not facing.sees(me, owner):
            return
        if worth.could_matter(owner, me, aura) and choices.averts(me, aura):
            me.averts = True
            tell(me, "{0} looks away from {1}.", owner)
            return
    strikes.suffer(owner, me, aura)


def _meet_auras(me: Creature, timing: int) -> None:
    for owner in me.foes.members:
        if owner.up and owner.auras >> timing & 1:
            for it in active_effects.effects_on(owner):
                aura = it.effect.aura
                if aura is not None and aura.timing == timing and active_effects.works(it):
                    _meet_aura(owner, me, aura)


def _radiate(me: Creature, timing: int) -> None:
    if me.auras >> timing & 1:
        for it in active_effects.effects_on(me):
            aura = it.effect.aura
            if aura is not None and aura.timing == timing and me.up and active_effects.works(it):
                for foe in me.foes.members:
                    _meet_aura(me, foe, aura)


def _feel_effects(me: Creature) -> None:
    for it in active_effects.effects_on(me):
        if it.effect.ongoing is not None and not it.over and not me.dead:
            strikes.suffer(it.source, me, it.effect.ongoing)
    _radiate(me, r.ITS_START)
    wounds.save_again(me, r.AT_START)


def _recover(me: Creature) -> None:
    if me.regeneration and (me.hp or me.flags & c.RISES):
        if not me.burnt:
            wounds.heal(me, me.regeneration)
        if not me.hp:
            wounds.kill(me)
        me.burnt = False
    elif not me.hp and me.makes_death_saves:
        wounds.death_save(me)
    for pool in range(1, len(me.left)):
        if me.recharges[pool] == 1:
            me.left[pool] = 1
        elif me.recharges[pool] and not me.left[pool] and me.hp:
            face = die(me, 6)
            me.left[pool] = int(face >= me.recharges[pool])
            control_variates.note(me, r.RECHARGE_LUCK, me.left[pool] - (7 - me.recharges[pool]) / 6)
            tell(me, "{0} rolls {1} to recharge, and {2:passes}.", face, face - me.recharges[pool])


def _start(me: Creature) -> None:
    me.legendary_used = me.legendary_made = me.smitten = 0
    me.reaction_left = me.bonus_left = me.cleave_left = True
    me.once_left = me.once is not None
    me.averts = me.felled = me.mauled = False
    me.aimed_at = None
    _recover(me)
    if me.affected:
        _feel_effects(me)
    if me.foes.has_auras:
        _meet_auras(me, r.THEIR_START)
    if me.fight.stale or me.fight.unsettled:
        actions.settle(me.fight)


def _get_ready(me: Creature) -> None:
    """Stand up, and spend the bonus action to move a mark from a foe who is down."""
    for it in active_effects.effects_on(me):
        if it.effect.conditions == c.PRONE and not it.turns and not me.flags & c.ROOTED:
            tell(me, "{0} stands up.")
            active_effects.end(me, it)
        if it.effect.against_target and it.concentrated and (not it.mark.up or it.mark is me):
            it.mark, me.bonus_left = actions.quarry(me), False
            tell(me, "{0} moves {1} to {2}.", it.effect, it.mark)
    active_effects.sweep(me.fight)


def _take_extras(me: Creature, before: bool) -> None:
    """What only puts effects on comes before the action, and the rest after."""
    for option in me.extras:
        if (option.heal is None and not len(option.strikes)) == before and _can_go_on(me):
            worth.take_stock(me)
            if choices.value_of(me, option) > 0:
                actions.perform(me, option)


def _can_go_on(me: Creature) -> bool:
    return me.up and not me.flags & c.NO_ACTIONS and actions.going(me.fight)


def _rescue(me: Creature, ally: Creature) -> None:
    it = helping.rescuable(ally)
    if it is not None:
        tell(me, "{0} tries to free {1}.", ally)
        if rolls.check(me, me.escape, it.effect.escape_dc):
            active_effects.end(ally, it)
        if it.effect.rescue_damage is not None:
            strikes.suffer(it.source, me, it.effect.rescue_damage)


def _stabilise(me: Creature, ally: Creature) -> None:
    """A Wisdom (Medicine) check, for which its Wisdom save stands in."""
    tell(me, "{0} gives {1} first aid.", ally)
    if rolls.check(me, me.saves[r.WIS], FIRST_AID_DC):
        ally.successes, ally.failures = wounds.DEATH_SAVES, 0
        tell(ally, "{0} is stable.")


def _light_a_torch(me: Creature) -> None:
    tell(me, "{0} lights a torch.")
    me.torch_lit = True


def _take_action(me: Creature, action: Option | None) -> None:
    value = 0.0 if action is None else action.value
    hold = helping.hold_to_escape(me, value) if me.held else None
    ally = helping.ally_to_wake(me, value)
    caught = helping.ally_to_rescue(me, value) if me.line.has_rescues else None
    healing = action is not None and action.heal is not None
    dying = helping.ally_to_stabilise(me, value) if me.line.has_fallen else None
    if hold is not None:
        tell(me, "{0} tries to escape {1}.", hold.effect)
        if rolls.check(me, me.escape, hold.effect.escape_dc):
            active_effects.end(me, hold)
    elif ally is not None:
        tell(me, "{0} shakes {1} awake.", ally)
        active_effects.end_if(ally, r.IF_SHAKEN)
    elif caught is not None:
        _rescue(me, caught)
    elif dying is not None:
        _stabilise(me, dying)
    elif not (me.modern or healing) and helping.wants_a_torch(me):
        _light_a_torch(me)
    else:
        _take_extras(me, True)
        if action is not None and not costs.available(me, action):  # An extra has had its slot.
            action = _best_action(me)
        actions.perform(me, me.actions[0] if action is None else action)
    active_effects.sweep(me.fight)


def _best_action(me: Creature) -> Option | None:
    """A backup weapon is drawn only when the usual attacks cannot reach, or are hindered."""
    usual = me.actions[0]
    if choices.has_no_choice(me):
        for option in me.actions:
            option.value = 1.0 if option is usual else 0.0
        return usual
    best = choices.best_of(me, me.actions)
    if len(me.backup.strikes) and (usual.value <= 0 or choices.hindered(me, usual)):
        me.backup.value = choices.value_of(me, me.backup)
        if me.backup.value > (0.0 if best is None else best.value):
            return me.backup
    return best


def _goes_first(bonus: Option) -> bool:
    """A bonus action that only helps goes before the action, unless that would end it.

    Healing that can wait does, in case a hit finds a better use for the bonus action.
    """
    if bonus.heal is not None and bonus.value < choices.URGENT:
        return False
    for effect in bonus.effects:
        if effect.ends & (r.IF_ATTACKS | r.IF_ACTS) and not effect.flags & c.ADVANTAGE:
            return False
    return not len(bonus.strikes)


def _act(me: Creature) -> None:
    """An action and a bonus action, chosen as a pair."""
    facing.look_around(me)
    if me.modern and me.bonus_left and helping.wants_a_torch(me):
        me.bonus_left = False
        _light_a_torch(me)
    worth.take_stock(me)
    action = _best_action(me)
    slowed = me.flags & c.SLOWED != 0
    bonus = choices.bonus_to_plan_for(me, action) if me.plans and not slowed else None
    if bonus is not None and action is not me.backup:
        action = choices.best_beside(me, bonus)
    if bonus is not None and _goes_first(bonus):
        actions.perform(me, bonus)
        if bonus.heal is not None and action is not None and action.heal is not None:
            action = _best_action(me)  # One cure may have been enough.
    if _can_go_on(me):
        _take_action(me, action)
    if me.flags & c.HASTED:
        for strike in me.actions[0].strikes:
            if strike.save == r.NO_SAVE and actions.strike_once(me, strike, me.actions[0]):
                break
    if me.bonus_left and len(me.bonuses) and not slowed and _can_go_on(me):
        worth.take_stock(me)
        bonus = choices.best_of(me, me.bonuses)
        if bonus is not None:
            actions.perform(me, bonus)
    _take_extras(me, False)


def _end(me: Creature) -> None:
    if me.foes.has_auras:
        _meet_auras(me, r.THEIR_END)
    if me.heads_lost and not me.dead:
        _regrow(me)
    me.burnt = me.burnt and not me.heads
    if me.affected and not me.dead:
        _radiate(me, r.ITS_END)
        wounds.save_again(me, r.AT_END)
        _flag_if_idle(me)
        if me.flags & c.SWALLOWED:
            _sicken(me)
    me.surprised = me.roused = me.once_left = me.bonus_left = False
    me.has_acted, me.grudge = True, None
    me.cast = 0


def _regrow(me: Creature) -> None:
    if not me.burnt:
        me.heads += 2 * me.heads_lost
        tell(me, "{0} grows new heads, and has {1}.", me.heads)
        wounds.heal(me, me.head_heals + 2 * me.heads_lost * me.head_heals_each)
    me.heads_lost = 0


def _take_the_toll(me: Creature) -> None:
    """What follows from the damage that it took in this turn."""
    enough = me.tally >= me.hurt_at and (facing.bloodied(me) or not me.hurt_if_bloodied)
    me.tally = 0
    if not enough or me.dead:
        return
    if me.heads:
        me.heads, me.heads_lost = me.heads - 1, me.heads_lost + 1
        tell(me, "{0} loses a head, and has {1}.", me.heads)
        if not me.heads:
            wounds.kill(me)
    for effect in me.when_hurt:
        if effect.summons is not None and summoning.next_for(me, effect) is None:
            return
        strikes.bestow(me, me, effect, me, me.actions[0])


def _flag_if_idle(me: Creature) -> None:
    """In 2024 a spare bonus action keeps a rage going, and its first turn is free."""
    if me.endings & r.IF_IDLE and not me.roused:
        for it in active_effects.effects_on(me):
            kept = me.modern and ((me.bonus_left and facing.able(me)) or it.since == me.fight.turn)
            if it.effect.ends & r.IF_IDLE and not kept:
                active_effects.end(me, it)


def _sicken(me: Creature) -> None:
    """Enough damage from inside in one turn may bring up everyone who was swallowed."""
    for it in active_effects.effects_on(me):
        enough = 0 < it.effect.release_damage <= it.damage
        it.damage = 0
        if enough and rolls.save(it.source, r.CON, it.effect.release_dc, False, 0, False) < 0:
            for ally in me.line.members:
                for other in active_effects.effects_on(ally):
                    if other.source is it.source and other.effect.flags & c.SWALLOWED:
                        active_effects.end(ally, other)


def _act_out_of_turn(me: Creature, after: Creature) -> None:
    """A legendary creature's answer to another's turn. `legendary` attacks follow only foes'."""
    if me is after or me.surprised or not after.hp or not _can_go_on(me):
        return
    targets.draw_lots(me)
    facing.look_around(me)
    worth.take_stock(me)
    option = choices.legendary_action(me, me.legendary_uses - me.legendary_used)
    if option is not None:
        tell(me, "{0} takes a legendary action.")
        me.legendary_used += option.cost
        actions.perform(me, option)
        me.cast = 0
    elif me.legendary_made < len(me.legendary) and after.line is not me.line:
        tell(me, "{0} takes a legendary action.")
        me.legendary_made += 1
        actions.strike_once(me, me.legendary[me.legendary_made - 1], me.actions[0])


def _turn_on_friends(me: Creature) -> None:
    """The dominated make their usual attacks on their own side."""
    tell(me, "{0} turns on its friends.")
    foes, me.foes, me.turned = me.foes, me.line, True
    actions.perform(me, me.actions[0])
    me.foes, me.turned = foes, False


def _lash_out(me: Creature) -> None:
    """One melee attack on anyone: a foe beside it, or an ally in its rank."""
    victim, lowest = me, 1.0
    for other in me.fight.creatures:
        near = other.back == me.back if other.line is me.line else facing.beside(me, other)
        lot = luck(me) if near and other.up and other is not me else 1.0
        if lot < lowest:
            victim, lowest = other, lot
    for strike in me.actions[0].strikes:
        if strike.reach == r.MELEE and strike.save == r.NO_SAVE and victim is not me:
            strikes.attack(me, victim, strike, me.actions[0])
            return


def _loses_its_head(me: Creature) -> bool:
    """Up to 6 on its die, the confused do nothing. On 7 or 8 they lash out."""
    face = die(me, 8 if me.flags & c.BABBLING else 10)
    tell(me, "{0} is confused, and rolls {1}.", face)
    if face == 7 or face == 8:
        _lash_out(me)
    return face <= 8


def _play(me: Creature) -> None:
    if me.flags & (c.CONFUSED | c.BABBLING) and _loses_its_head(me):
        return
    targets.draw_lots(me)
    if me.affected:
        _get_ready(me)
    if me.chooses or me.flags & c.HASTED or helping.may_help(me):
        _act(me)
    else:
        actions.perform(me, me.actions[0])


def _stop_waiting(me: Creature) -> None:
    """With nobody else left to fight, it lets back a foe whom it has banished."""
    if me.foes.standing and not facing.present(me.foes):
        for foe in me.foes.members:
            if me.concentrating and active_effects.under(foe, me, c.BANISHED):
                tell(me, "{0} stops concentrating.")
                active_effects.stop_concentrating(me)
        active_effects.sweep(me.fight)


def take_turn(me: Creature) -> None:
    """Even the dead have a place in the order, where what they began runs out."""
    fight = me.fight
    fight.turn += 1
    if me.keeps_time:
        active_effects.count_down(me, True)
        active_effects.sweep(fight)
    if me.arrives_in:
        summoning.draw_near(me)
    if not me.dead:
        tell(me, "")
        _start(me)
        if me.concentrating:
            _stop_waiting(me)
        if fight.rationing and me.line is fight.party:
            thrift.think_again(me)
        if me.surprised:
            tell(me, "{0} is surprised.")
        elif _can_go_on(me):
            _play(me)
        elif me.flags & (c.DOMINATED | c.NO_ACTIONS) == c.DOMINATED and actions.going(fight):
            _turn_on_friends(me)
        elif me.up and actions.going(fight):
            tell(me, "{0} can do nothing.")
        if actions.going(fight):
            _end(me)
    if me.keeps_time:
        active_effects.count_down(me, False)
    if fight.stale or fight.unsettled:
        actions.settle(fight)
    for hurt in fight.talliers:
        _take_the_toll(hurt)
    for legend in fight.legends:
        _act_out_of_turn(legend, me)
