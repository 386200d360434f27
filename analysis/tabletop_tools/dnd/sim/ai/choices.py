"""What to do, and what to save for later."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import aiming, helping, paths, targets, thrift, worth
from tabletop_tools.dnd.sim.records import Creature, Fight, Option, Strike
from tabletop_tools.dnd.sim.rules import active_effects, costs, facing, space, wounds
from tabletop_tools.dnd.sim.rules.roller import luck

URGENT = 1e6
BYSTANDER = 0.5
"""Damage spread about is worth less than damage to the chosen target: it hastens the fall only of
those behind it in the queue, who are half of the foes on average."""
PER_SLOT_LEVEL = 0.03
"""The share by which a slot must do better, for each of its levels."""
MOST_ABOVE = 2
"""A spell is cast more levels than this above its own only for want of a lower slot."""
TRUST = 0.6
"""What healing or an effect is worth is a guess, so for a hero it must beat damage by a margin.
So must a monster's, if the heroes could end it by breaking its concentration."""
HABIT = 0.9
"""So must any other attack beat the usual one, if by less."""
WHIM = 0.3
"""The share by which a fight's risk, or a spell to concentrate on, may be misjudged."""
PAST_A_COUNTERSPELL = 0.3
"""The share of its worth that a spell keeps while a foe who has countered one could do so again."""
LOW = 0.25
"""The share of its hit points from which a creature is worth a spell or an action to heal."""
SAFE_GAZE = 0.15
"""A creature less likely than this to fail its save meets a gaze, sooner than fight blind."""


def size_each_other_up(fight: Fight) -> None:
    """Nobody at a table does these sums, so a close call goes one way tonight and another tomorrow.

    Otherwise the least change to a side could tip every fight into a different plan.
    """
    if fight.party.thrifty and fight.party.targeting == r.SENSIBLE:
        fight.party.fear = 1 + WHIM * (2 * luck(fight.creatures[0]) - 1)
    for me in fight.creatures:
        if me.line is fight.party and len(me.line.members) > 1 and me.foes.targeting == r.SENSIBLE:
            me.impression = luck(me)
        for option in me.actions:
            if option.concentration and me.line.targeting == r.SENSIBLE:
                guess = 1 + WHIM * (2 * luck(me) - 1)
                option.liking = guess if option.cheaper is None else option.cheaper.liking


def _with_the_drop(me: Creature, foe: Creature, dealt: float) -> float:
    """Damage is worth more as it nears dropping a foe, who then loses a turn's attacks."""
    share = min(1.0, dealt / max(1, foe.hp + foe.temp_hp))
    return dealt + share * share * share * foe.threat * worth.rate(me)


def _of_hurting_a_friend(me: Creature, friend: Creature, area: Strike, dealt: float) -> float:
    """However badly their fight is going, heroes do not hold each other cheap."""
    dear = max(worth.rate(me), 1.0 if me.line is me.fight.party else 0.0)
    return dealt and max(dealt * dear, aiming.of_felling(me, friend, area))


def _bystanders_count(me: Creature) -> float:
    """Monsters spread their damage anyway, so it all counts if they will last long enough."""
    if me.line is me.fight.party:
        return BYSTANDER
    return max(BYSTANDER, min(1.0, me.line.threat * me.fight.horizon / max(1, me.foes.hp)))


def _squares_crossed(me: Creature, foe: Creature, area: Strike) -> float:
    """A foe walks half of the way to the nearest of its side, unless it can fight from there."""
    way = 0 if foe.back else 2 * area.size
    for ally in me.line.members:
        way = min(way, space.gap(ally, foe) - foe.reach) if ally.up else way
    return max(0, way) / 2


def _of_area(me: Creature, strike: Strike) -> float:
    if strike.hp_pool is not None and strike.hp_pool.mean < me.foes.frailest:
        return 0.0
    shaped = strike.shape != r.NO_SHAPE and me.solid
    centre = aiming.take_aim(me, strike) if shaped else targets.first_choice(me, strike)
    if centre is None:
        return 0.0
    if shaped:
        aiming.mark(me, strike)
    else:
        targets.choose(me, strike, centre)
    if strike.hp_pool is not None:
        targets.spare_the_strong(me, strike.hp_pool.mean)
    value = most = 0.0
    for it in me.fight.creatures:
        if it.chosen:
            it.chosen = False
            dealt = worth.of_strike(me, it, strike)
            dealt = dealt if strike.harmless else _with_the_drop(me, it, dealt)
            if it.line is not me.foes:
                loss = dealt if strike.harmless else _of_hurting_a_friend(me, it, strike, dealt)
                value -= aiming.care_for(me, it) * loss
            elif strike.harmless:
                value += dealt
            elif it.up or targets.worth_finishing(me, it, strike):
                waking = worth.of_waking(me, it, strike)
                value += _bystanders_count(me) * dealt - waking
                most = max(most, dealt - waking)
    value += (1 - _bystanders_count(me)) * most  # One of them is its main target.
    return value * _squares_crossed(me, centre, strike) if strike.timing & r.EACH_SQUARE else value


def _set_up(strike: Strike, grip: float) -> float:
    """The chance that earlier strikes bring about what this one waits for."""
    if strike.when == r.JUST_HIT or strike.when == r.HIT_TWICE:
        return worth.HITS if strike.when == r.JUST_HIT else worth.HITS * worth.HITS
    held = strike.when == r.TARGET_HELD or strike.when == r.CHARMED_OR_HELD
    return grip if held or strike.when == r.AT_ITS_MERCY else 0.0


def _of_strikes(me: Creature, option: Option) -> float:
    """Strikes go on one foe, and then on the next as the first is likelier to have dropped."""
    value = dealt = 0.0
    unspent = 1.0 if me.once_left else 0.0
    first, grip = None, 0.0
    for strike in option.strikes:
        if strike.harmless and len(option.strikes) == 1 and strike.otherwise is None:
            return strike.count * _of_area(me, strike)
        foe = targets.likely(me, strike) if strike.catches == 1 else None
        if foe is None and first is not None and strike.when != r.ALWAYS:
            value += _set_up(strike, grip) * worth.of_strike(me, first, strike)
            continue
        if foe is None and strike.otherwise is not None:
            strike = strike.otherwise
            foe = targets.first_choice(me, strike)
        if foe is not None and strike.inflicts & c.GRAPPLED:
            first, grip = foe, worth.lands(me, foe, strike)
        if foe is None or strike.harmless:
            value += strike.count * _of_area(me, strike)
            continue
        first, strike = foe, worth.best_swing(me, foe, strike)
        hp, each = float(max(1, foe.hp + foe.temp_hp)), worth.of_strike(me, foe, strike)
        rides = strike.save == r.NO_SAVE and (unspent > 0 or len(me.smites) > 0)
        chance = worth.lands(me, foe, strike) if rides else 0.0
        smiting = smite(me, foe, strike, 0, False, 0) if rides else None
        if smiting is not None:
            each += chance * _of_smite(me, foe, strike, smiting) / strike.count
        for _ in range(strike.count):
            now = each + (unspent * chance * _of_once(me, foe, strike, chance) if rides else 0.0)
            unspent *= 1 - chance
            gone = min(1.0, dealt * dealt / (hp * hp))
            if gone > 0.1 and me.foes.standing > 1:  # The next is guessed to be much like it.
                lands = chance if rides else worth.lands(me, foe, strike)
                value += gone * lands * worth.on_landing(me, foe, strike, lands)
            dealt += (1 - gone) * now
            if me.flags & c.SLOWED and option.spell == r.NO_SPELL:
                return _with_the_drop(me, foe, dealt)
    return value if first is None else value + _with_the_drop(me, first, dealt)


def _of_once(me: Creature, foe: Creature, strike: Strike, chance: float) -> float:
    if me.once is None:
        return 0.0
    usual = worth.on_landing(me, foe, strike, chance)
    more = worth.part_mean(me.once, me, foe, strike, worth.crit_share(foe, strike, chance))
    return worth.useful(usual + more, foe.hp) - worth.useful(usual, foe.hp)


def _worth_healing(ally: Creature, option: Option, mean: float) -> bool:
    """What costs only a bonus action, or a turn in a lull, is used once it would not be wasted."""
    if option.when_below >= 0:
        return False
    cheap = (option.bonus or option.extra) and option.spell == r.NO_SPELL
    if (cheap or not facing.present(ally.foes)) and ally.max_hp - ally.hp >= mean:
        return True
    return ally.hp <= LOW * ally.max_hp


def _of_getting_up(me: Creature, ally: Creature, healed: float) -> float:
    """The turns that it will have before it drops again, and the blow that is wasted on it."""
    incoming = max(1.0, me.foes.threat / (me.line.standing + 1))
    rounds = max(1.0, min(me.fight.horizon, 1 + healed / incoming))
    return ally.threat * rounds + incoming * worth.rate(me)


def _of_healing(me: Creature, option: Option, mean: float) -> float:
    """Orders come first. So do the fallen, if there is time, or a word would stave off death.

    Otherwise it is weighed, as even a bonus action's spell rules out a greater one that turn.
    The last one standing gains little by an action that heals less than it takes in a round.
    """
    value = 0.0
    for n in range(option.targets):
        ally = targets.patient(me, option)
        if ally is None:
            break
        share, healed = ally.hp / ally.max_hp, min(mean, float(targets.room(ally, option)))
        last_chance = ally.failures == wounds.DEATH_SAVES - 1 and option.bonus and option.slot > 0
        at_once = share == 0 and (last_chance or thrift.has_time(me))
        if n == 0 and (at_once or share <= option.when_below):
            value = URGENT
        elif share == 0:
            value += _of_getting_up(me, ally, healed)
        elif n == 0 and not _worth_healing(ally, option, mean):
            break
        elif me.line.standing == 1 and not (option.bonus or option.extra):
            healed *= min(1.0, healed / me.foes.threat)
        ally.chosen = True
        provoked = 0.0
        if n == 0 and space.gap(me, ally) > option.range:
            paths.towards(me, ally, option.range, me.moves)
            provoked = me.fight.route.risk
        value += (healed - provoked / TRUST) * worth.rate(me)  # That cost is no guess.
        mean -= healed if option.divided else 0.0
    targets.forget(me.line)
    return value


def _in_hand(me: Creature, option: Option) -> bool:
    """Whether it can be paid for, and not in a cheaper way."""
    if me.left[option.pool] < option.spends:
        return False
    cheaper = option.cheaper if option.last_resort else None
    while cheaper is not None:
        if me.left[cheaper.pool] >= option.spends:
            return False
        cheaper = cheaper.cheaper
    return True


def _would_be_countered(me: Creature, option: Option) -> bool:
    for foe in me.foes.members:
        if counterspell(foe, me, option) is not None:
            return True
    return False


def _with_repeats(me: Creature, again: Option, value: float) -> float:
    """A repeat that takes its action gains only what it does beyond an ordinary turn."""
    slog = me.fight.horizon / worth.LONGEST_VIEW  # In a long fight, its other slots will run out.
    ordinary = me.threat - (me.threat - me.steady) * slog * slog
    gain = value if again.bonus or again.extra else max(0.0, value - ordinary)
    return value + gain * max(0.0, worth.STAYING * me.fight.horizon - 1)


def value_of(me: Creature, option: Option) -> float:
    """What it is worth now: nothing if it cannot be done, or is better saved."""
    if not (_in_hand(me, option) and costs.available(me, option)):
        return 0.0
    if option.concentration and not me.zone_idle and active_effects.still_concentrating(me):
        option.ceiling = 0.0
        return 0.0
    for token in option.tokens:
        if active_effects.has(me, token):
            option.ceiling = 0.0
            return 0.0
    worth.take_stock(me)
    price = thrift.price(me, option)
    if price == thrift.PRICELESS and option.heal is None:
        option.ceiling = 0.0
        return 0.0
    value = option.share * _of_strikes(me, option) if len(option.strikes) else 0.0
    if option.heal is not None:
        value = _of_healing(me, option, option.heal.mean)
        if value >= URGENT:
            return URGENT + (value - URGENT) / (1 + option.slot)
    elif len(option.effects):
        value += targets.choose_friends(me, option)
        targets.forget(me.line)
    follows_up = option.bonus and len(option.strikes) > 0 and not option.strikes[0].harmless
    if not (option.at_best or option.kills or follows_up) and (
        me.line.thrifty or option.concentration
    ):
        value *= TRUST
    elif option is not me.actions[0] and not option.kills:
        value *= HABIT
    value *= option.liking
    if option.again is not None:
        value = _with_repeats(me, option.again, value)
    option.ceiling = value
    value = max(0.0, value - price)
    value *= 1 - PER_SLOT_LEVEL * option.slot
    if me.was_countered and _would_be_countered(me, option):
        value *= PAST_A_COUNTERSPELL
    if option.alongside is not None and value > 0:
        value += _of_strikes(me, option.alongside)
    return value


def best_of(me: Creature, options: list[Option]) -> Option | None:
    """Leaves each option's value on it. To save time, that is 0 for a spell that is outdone."""
    best, most, best_spell = None, 0.0, 0.0
    for n in range(len(options) - 1, -1, -1):
        option = options[n]
        option.ceiling = 2 * URGENT if option.greater is None else option.greater.ceiling
        open_to_it = option.ceiling > best_spell and _in_hand(me, option)
        option.value = value_of(me, option) if open_to_it else 0.0
        if option.value >= most and option.value > 0:
            best, most = option, option.value
        if option.slot and not option.concentration and option.value < URGENT:
            best_spell = max(best_spell, option.value)
    return best


def has_no_choice(me: Creature) -> bool:
    """Whether its usual attacks are all that it has, and will do. Then nothing need be weighed."""
    usual = me.actions[0]
    for option in me.actions:
        if option is not usual and _in_hand(me, option) and me.left[option.charge]:
            return False
    if me.lead is None or hindered(me) or helping.may_help(me):
        return False
    foe = targets.first_choice(me, me.lead)
    return foe is not None and worth.can_hurt(foe, me.lead)


def moves_first(option: Option) -> bool:
    """One that strikes all around it, as with a dragon's wings, moves only afterwards."""
    with_an_area = len(option.strikes) > 0 and option.strikes[0].shape != r.NO_SHAPE
    return (option.moves > 0 or option.disengages) and not with_an_area


def legendary_action(me: Creature, uses_left: int) -> Option | None:
    """The best for its cost."""
    best, most = None, 0.0
    for option in me.legendary_actions:
        me.leeway = option.moves if moves_first(option) and space.can_move(me) else 0
        value = value_of(me, option) / option.cost if option.cost <= uses_left else 0.0
        if value > most:
            best, most = option, value
    return best


def hindered(me: Creature) -> bool:
    return (
        me.pressed and me.lead is not None and me.lead.reach == r.RANGED and not me.lead.point_blank
    )


def _go_together(me: Creature, action: Option, bonus: Option) -> bool:
    if action.concentration and bonus.concentration:
        return False
    if action.value >= URGENT and bonus.value >= URGENT:
        return False
    if action.pool == bonus.pool and me.left[action.pool] < action.spends + bonus.spends:
        return False
    return costs.within_spell_limit(me, costs.casting(action), costs.casting(bonus))


def bonus_to_plan_for(me: Creature, action: Option | None) -> Option | None:
    """The bonus action in the best legal pair, once `best_of` has valued the actions."""
    best_of(me, me.bonuses)
    best, most = None, 0.0 if action is None else action.value
    for bonus in me.bonuses:
        if bonus.value > 0:
            partner = action if action is me.backup else best_beside(me, bonus)
            together = bonus.value + (0.0 if partner is None else partner.value)
            if together > most:
                best, most = bonus, together
    return best


def best_beside(me: Creature, bonus: Option) -> Option | None:
    best, most = None, 0.0
    for action in me.actions:
        if action.value > most and _go_together(me, action, bonus):
            best, most = action, action.value
    return best


def _of_smite(me: Creature, foe: Creature, strike: Strike, option: Option) -> float:
    value = 0.0
    for part in option.parts:
        value += worth.part_mean(part, me, foe, strike, 0.0)
    for effect in option.effects:
        if worth.can_take(me, foe, effect, strike):
            value += worth.of_rider(me, foe, effect, strike, 1.0)
    return min(value, float(foe.hp))


def smite(
    me: Creature, foe: Creature, strike: Strike, dealt: int, crit: bool, used: int
) -> Option | None:
    """What to add to a hit, besides those `used`: the cheapest that does as much good as any."""
    best, most = None, 0.0
    room = foe.hp + foe.temp_hp - dealt
    for option in me.smites:
        if (option.melee_only and strike.reach != r.MELEE) or not worth.takes_riders(strike):
            continue
        if used & option.once_per_hit or wounds.ignores_spell(foe, option.spell):
            continue
        if option.concentration and active_effects.still_concentrating(me):
            continue
        if not me.smitten & option.once_per_turn and costs.available(me, option):
            more = min(_of_smite(me, foe, strike, option) * (2 if crit else 1), float(room))
            value = more + (foe.threat * worth.rate(me) if 0 < room <= more else 0.0)
            value = (value - thrift.price(me, option)) * (1 - PER_SLOT_LEVEL * option.slot)
            if value > most:
                best, most = option, value
    return best


def counterspell(me: Creature, caster: Creature, spell: Option) -> Option | None:
    """With the lowest slot that is sure, if any is. Few spells of level 2 are worth one."""
    best, lowest = None, 2 if spell.concentration and not spell.bonus else 3
    if spell.spell >= lowest and costs.can_react(me) and facing.sees(me, caster):
        for option in me.reactions:
            near = space.gap(me, caster) <= option.range
            if option.trigger == r.ON_SPELL and near and costs.available(me, option):
                if option.counter_dc >= 0 or option.spell >= spell.spell:
                    return option
                if best is None:
                    best = option
    return best


def averts(me: Creature, gaze: Strike) -> bool:
    risk = worth.fails(me, gaze.save, gaze.dc, gaze.magical, gaze.inflicts)
    return not me.surprised and risk >= SAFE_GAZE
