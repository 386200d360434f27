"""A turn from its start to its end, and the legendary actions that follow it."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, footwork, helping, targets, thrift, worth
from tabletop_tools.dnd.sim.records import Active, Creature, Option
from tabletop_tools.dnd.sim.rules import (
    actions,
    active_effects,
    auras,
    control_variates,
    costs,
    facing,
    rolls,
    space,
    strikes,
    summoning,
    wounds,
)
from tabletop_tools.dnd.sim.rules.roller import die, luck, tell

FIRST_AID_DC = 10


def _take_ongoing(me: Creature, it: Active, timing: int) -> None:
    """What lasts until some next turn does not hurt in the turn that it begins."""
    harm, fresh = it.effect.ongoing, it.turns == 1 and it.since == me.fight.turn
    if harm is not None and harm.timing == timing and not (it.over or me.dead or fresh):
        strikes.suffer(it.source, me, harm)


def _deal_ongoing(me: Creature, timing: int) -> None:
    for victim in me.fight.creatures:
        for it in active_effects.effects_on(victim):
            if it.source is me:
                _take_ongoing(victim, it, timing)


def _feel_effects(me: Creature) -> None:
    for it in active_effects.effects_on(me):
        _take_ongoing(me, it, r.THEIR_START)
        if it.effect.temp_hp_each_turn > me.temp_hp and me.hp and not it.over:
            me.temp_hp = it.effect.temp_hp_each_turn
            tell(me, "{0} has {1} temporary hp.", me.temp_hp)
    auras.radiate(me, r.ITS_START)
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
    me.averts = me.felled = me.critted = me.mauled = me.readied = me.zone_idle = False
    me.aimed_at, me.began = None, me.fight.turn
    _recover(me)
    if me.affected:
        _feel_effects(me)
    if me.fight.auras & r.THEIR_START:
        auras.meet(me, r.THEIR_START, 0, 0, 0)
    if me.fight.stale or me.fight.unsettled:
        actions.settle(me.fight)
    me.moves, me.fight.version = me.speed, me.fight.version + 1
    if me.z and 0 < me.fly < me.walk:
        me.moves = me.speed * me.fly // me.walk


def _get_ready(me: Creature) -> None:
    """Stand up, for half its speed, and move a mark from a fallen foe, for the bonus action."""
    for it in active_effects.effects_on(me):
        if it.effect.conditions == c.PRONE and not it.turns and me.speed:
            if me.moves == me.speed:
                tell(me, "{0} stands up.")
            me.moves = me.speed // 2
            active_effects.end(me, it)
        if it.effect.against_target and it.concentrated and (not it.mark.up or it.mark is me):
            facing.look_around(me)
            it.mark = targets.quarry(me, it.effect)
            if it.mark is not me:
                me.bonus_left = False
                tell(me, "{0} moves {1} to {2}.", it.effect, it.mark)
    active_effects.sweep(me.fight)


def _leave_form(me: Creature) -> None:
    """A druid takes its own shape again, for a bonus action. A spell's form cannot be left so."""
    for it in active_effects.effects_on(me):
        own = it.effect.form is not None and it.source is me and not it.concentrated
        if own and me.bonus_left and helping.needs_own_shape(me):
            me.bonus_left = False
            active_effects.end(me, it)
    active_effects.sweep(me.fight)


def _take_stock(me: Creature) -> None:
    facing.look_around(me)
    worth.take_stock(me)


def _take_extra(me: Creature, option: Option) -> None:
    if len(option.strikes) and option.strikes[0].reach == r.MELEE:
        footwork.way_to(me, option.strikes[0])  # To learn whether its way is barred
    best = choices.best_of(me, me.actions) if option.any_action and len(me.actions) > 1 else None
    if best is not None and best.value > thrift.price(me, option):
        costs.pay(me, option)
        tell(me, "{0} uses {1}.", option)
        actions.perform(me, best)
    elif choices.value_of(me, option) > 0:
        actions.perform(me, option)


def _take_extras(me: Creature, before: bool) -> None:
    """What only puts effects on comes before the action, and the rest after."""
    for option in me.extras:
        due = (option.heal is None and not len(option.strikes)) == before
        if option.needs is not None:  # A spell is not repeated in the turn that it is cast.
            for it in active_effects.effects_on(me):
                due = due and not (it.effect is option.needs and it.since == me.fight.turn)
        if due and costs.available(me, option) and _can_go_on(me):
            facing.look_around(me)
            _take_extra(me, option)


def _can_go_on(me: Creature) -> bool:
    return me.up and not me.flags & c.NO_ACTIONS and actions.going(me.fight)


def _can_act_out_of_turn(me: Creature) -> bool:
    """What only costs it its own turn, as Command does, leaves it its legendary actions."""
    free = me.up and facing.able(me) and not (me.surprised or facing.asleep(me))
    return free and actions.going(me.fight)


def _rescue(me: Creature, ally: Creature) -> None:
    it = helping.rescuable(ally)
    if it is not None:
        tell(me, "{0} tries to free {1}.", ally)
        if rolls.check(me, rolls.escape_bonus(me, it.effect), it.effect.escape_dc):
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
    me.torch_lit, me.fight.version = True, me.fight.version + 1


def _has_nobody_to_strike(me: Creature, action: Option | None) -> bool:
    if action is me.backup:
        return footwork.better_to_run(me, me.backup.value)
    if action is not None or not len(me.actions[0].strikes):
        return False
    if me.torch_lit and me.torch is not None and targets.first_choice(me, me.torch) is not None:
        return False
    for strike in me.actions[0].strikes:
        if targets.first_choice(me, strike) is not None or (
            strike.otherwise is not None and me.pressed
        ):
            return False
    return True


def _carry_on_with(me: Creature, action: Option | None) -> None:
    """Unless there is nobody to strike, or it turns out that its way is barred."""
    idle = _has_nobody_to_strike(me, action)
    if not idle:
        _take_extras(me, True)
        if action is not None and not costs.available(me, action):  # An extra has had its slot.
            action = _best_action(me)
        if action is not None and not actions.get_in_range(me, action) and _can_go_on(me):
            moves, me.moves = me.moves, 0
            _take_stock(me)
            action = _best_action(me)
            idle, me.moves = _has_nobody_to_strike(me, action), moves
            facing.look_around(me)
    if _can_go_on(me) and idle:
        footwork.make_do(me)
    elif _can_go_on(me):
        actions.perform(me, me.actions[0] if action is None else action)


def _take_action(me: Creature, action: Option | None) -> None:
    value = 0.0 if action is None else action.value
    hold = helping.hold_to_escape(me, value) if me.held else None
    ally = helping.ally_to_wake(me, value)
    caught = helping.ally_to_rescue(me, value) if me.line.has_rescues else None
    healing = action is not None and action.heal is not None
    dying = helping.ally_to_stabilise(me, value) if me.line.has_fallen else None
    if hold is not None:
        tell(me, "{0} tries to escape {1}.", hold.effect)
        if rolls.check(me, rolls.escape_bonus(me, hold.effect), hold.effect.escape_dc):
            active_effects.end(me, hold)
    elif ally is not None and footwork.get_to(me, ally, 1):
        tell(me, "{0} shakes {1} awake.", ally)
        active_effects.end_if(ally, r.IF_SHAKEN)
    elif caught is not None and (caught.flags & c.SWALLOWED or footwork.get_to(me, caught, 1)):
        _rescue(me, caught)
    elif dying is not None and footwork.get_to(me, dying, 1):
        _stabilise(me, dying)
    elif not (me.modern or healing) and helping.wants_a_torch(me):
        _light_a_torch(me)
    elif _can_go_on(me):
        _carry_on_with(me, action)
    active_effects.sweep(me.fight)


def _best_action(me: Creature) -> Option | None:
    """A backup weapon is drawn only when the usual attacks cannot reach, or are hindered."""
    usual = me.actions[0]
    if me.lead is not None and me.lead.reach == r.MELEE and not me.pressed:
        footwork.way_to(me, me.lead)
    if choices.has_no_choice(me):
        for option in me.actions:
            option.value = 1.0 if option is usual else 0.0
        return usual
    best = choices.best_of(me, me.actions)
    short = me.lead is not None and targets.first_choice(me, me.lead) is None
    if len(me.backup.strikes) and (usual.value <= 0 or short or choices.hindered(me)):
        me.backup.value = choices.value_of(me, me.backup)
        if me.backup.value > (0.0 if best is None else best.value):
            return me.backup
    return best


def _needs_a_blow(me: Creature, bonus: Option) -> bool:
    """Whether it would end with this turn, as a rage of 2014 does, unless there is an attack."""
    for effect in bonus.effects:
        if effect.ends & r.IF_IDLE:
            return not (me.modern or me.roused)
    return False


def _goes_first(bonus: Option) -> bool:
    """A bonus action that only helps goes before the action, unless that would end it.

    Healing that can wait does, in case a hit finds a better use for the bonus action. So does AC.
    """
    if bonus.heal is not None and bonus.value < choices.URGENT:
        return False
    for effect in bonus.effects:
        if effect.ac > 0 and not effect.offence:
            return False
        if effect.ends & (r.IF_ATTACKS | r.IF_ACTS) and not effect.flags & c.ADVANTAGE:
            return False
    return not len(bonus.strikes)


def _act(me: Creature) -> None:
    """An action and a bonus action, chosen as a pair."""
    if me.modern and me.bonus_left and helping.wants_a_torch(me):
        me.bonus_left = False
        _light_a_torch(me)
    _take_stock(me)
    action = _best_action(me)
    slowed = me.flags & c.SLOWED != 0
    bonus = choices.bonus_to_plan_for(me, action) if me.plans and not slowed else None
    if bonus is not None and action is not me.backup:
        action = choices.best_beside(me, bonus)
    unsure = bonus is not None and _needs_a_blow(me, bonus) and action is not me.actions[0]
    if bonus is not None and _goes_first(bonus) and not unsure:
        actions.perform(me, bonus)
        facing.look_around(me)
        cured = bonus.heal is not None and action is not None and action.heal is not None
        marked = len(bonus.effects) > 0 and bonus.effects[0].against_target
        if cured or marked or me.moves < me.speed or me.form is not None:
            action = _best_action(me)  # One cure may have been enough, and a mark rewards attacks.
    if _can_go_on(me):
        _take_action(me, action)
    if me.flags & c.HASTED:
        for strike in me.actions[0].strikes:
            weapon = strike.save == r.NO_SAVE and strike.spell == r.NO_SPELL
            if weapon and actions.strike_once(me, strike, me.actions[0]):
                break
    if me.bonus_left and len(me.bonuses) and not slowed and _can_go_on(me):
        facing.look_around(me)
        bonus = choices.best_of(me, me.bonuses)
        if bonus is not None and not _needs_a_blow(me, bonus):
            actions.perform(me, bonus)
    _take_extras(me, False)


def _come_to_rest(me: Creature) -> None:
    me.cast = me.moves = me.leeway = 0
    me.disengaged, me.charged, me.aimed_at = False, None, None


def _leave_the_fallen(me: Creature) -> None:
    """It has let go of anyone whom it has dropped and walked away from."""
    for foe in me.foes.members:
        for it in active_effects.effects_on(foe):
            left = not foe.hp and space.gap(me, foe) > max(1, me.reach)
            if left and it.source is me and it.effect.flags & c.GRAPPLED:
                active_effects.end(foe, it)


def _end(me: Creature) -> None:
    if me.anchors and me.foes.has_fallen:
        _leave_the_fallen(me)
    if me.fight.auras & r.THEIR_END:
        auras.meet(me, r.THEIR_END, 0, 0, 0)
    if me.heads_lost and not me.dead:
        _regrow(me)
    me.burnt = me.burnt and not me.heads
    if me.affected and not me.dead:
        for it in active_effects.effects_on(me):
            _take_ongoing(me, it, r.THEIR_END)
        auras.radiate(me, r.ITS_END)
        wounds.save_again(me, r.AT_END)
        _flag_if_idle(me)
        if me.flags & c.SWALLOWED:
            _sicken(me)
    me.surprised = me.roused = me.once_left = me.bonus_left = False
    me.has_acted, me.grudge = True, None
    _come_to_rest(me)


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
    if me is after or not after.hp or not _can_act_out_of_turn(me):
        return
    targets.draw_lots(me)
    me.fight.version += 1
    _take_stock(me)
    uses_left = me.legendary_uses - me.legendary_used
    option = choices.legendary_action(me, uses_left)
    if option is not None:
        tell(me, "{0} takes a legendary action.")
        me.legendary_used += option.cost
        actions.perform(me, option)
        if me.moves and _can_go_on(me):
            footwork.finish(me)
    elif me.legendary_made < len(me.legendary) and after.line is not me.line:
        tell(me, "{0} takes a legendary action.")
        me.legendary_made += 1
        actions.strike_once(me, me.legendary[me.legendary_made - 1], me.actions[0])
    else:
        me.legendary_used += footwork.shift(me, me.legendary_actions, uses_left)
    _come_to_rest(me)
    actions.settle(me.fight)


def act_in_lair(me: Creature) -> None:
    if _can_act_out_of_turn(me):
        targets.draw_lots(me)
        me.fight.version += 1
        _take_stock(me)
        option = choices.best_of(me, me.lair_actions)
        me.fight.turn += 1
        tell(me, "")
        if option is None:
            footwork.shift(me, me.lair_actions, 1)
        else:
            tell(me, "{0} takes a lair action.")
            actions.perform(me, option)
        _come_to_rest(me)
        actions.settle(me.fight)


def _turn_on_friends(me: Creature) -> None:
    """The dominated make their usual attacks on their own side."""
    tell(me, "{0} turns on its friends.")
    foes, me.foes, me.turned = me.foes, me.line, True
    actions.perform(me, me.actions[0])
    me.foes, me.turned = foes, False


def _lash_out(me: Creature) -> None:
    """One melee attack on anyone beside it."""
    victim, lowest = me, 1.0
    for other in me.fight.creatures:
        near = other.solid and space.beside(me, other)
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
    if me.form is not None:
        _leave_form(me)
    elif me.adapts:
        footwork.choose_rank(me)
    if (me.fleeing or footwork.loses_heart(me)) and footwork.flee(me):
        return
    if len(me.movers):
        _take_stock(me)
        footwork.open_with(me)
    if not _can_go_on(me):
        return
    facing.look_around(me)
    thinks = me.chooses or me.flags & c.HASTED != 0 or helping.may_help(me)
    if thinks or me.lead is None or footwork.way_to(me, me.lead) is None:
        _act(me)
    else:
        actions.perform(me, me.actions[0])
    if _can_go_on(me):
        footwork.finish(me)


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
    tell(me, "")
    if me.torments:
        _deal_ongoing(me, r.ITS_START)
    if me.keeps_time:
        active_effects.count_down(me, True)
        active_effects.sweep(fight)
    if me.arrives_in:
        summoning.draw_near(me)
    if not me.dead:
        _start(me)
        if me.concentrating:
            _stop_waiting(me)
        if me.auras & r.STAYS:
            auras.mind_zone(me)
        if fight.rationing and me.line is fight.party:
            thrift.think_again(me)
        if me.surprised:
            tell(me, "{0} is surprised.")
        elif _can_go_on(me):
            _play(me)
        elif me.flags & (c.DOMINATED | c.NO_ACTIONS) == c.DOMINATED and actions.going(fight):
            _turn_on_friends(me)
        elif me.up and actions.going(fight) and not me.flags & c.BANISHED:
            tell(me, "{0} can do nothing.")
        if actions.going(fight):
            _end(me)
    if me.torments and actions.going(fight):
        _deal_ongoing(me, r.ITS_END)
    if me.keeps_time:
        active_effects.count_down(me, False)
    if fight.stale or fight.unsettled:
        actions.settle(fight)
    for hurt in fight.talliers:
        _take_the_toll(hurt)
    for legend in fight.legends:
        _act_out_of_turn(legend, me)
