"""What a blow or an effect seems worth just now, in hit points of damage to the foe.

These are a player's estimates. They decide what is done, and never what comes of it.
"""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.model.fields import MAX_HP, SIZES
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Effect, Line, Part, Strike
from tabletop_tools.dnd.sim.rules import (
    active_effects,
    control_variates,
    facing,
    forms,
    rolls,
    space,
    summoning,
    wounds,
)

MEDIUM = SIZES.index("medium")
EDGE, POINT = 0.35, 0.08
LOST_TURNS = 0.3
"""To lose a turn or two is about as bad as to lose this share of one's hit points."""

_OFFENCE = {
    **dict.fromkeys([c.ADVANTAGE, c.STRENGTH_ADVANTAGE, c.INVISIBLE, c.HASTED], EDGE),
    **dict.fromkeys([c.DISADVANTAGE, c.WEAKENED, c.BLINDED, c.SLOWED, c.ENFEEBLED], -EDGE),
    **dict.fromkeys([c.CONFUSED, c.BABBLING], -2 * EDGE),
    **dict.fromkeys([c.CHARMED, c.ROOTED, c.NO_BONUS_ACTIONS], -POINT),
}
_DEFENCE = {
    **dict.fromkeys([c.EXPOSED, c.BLINDED, c.HELPLESS, c.PRONE], EDGE),
    **dict.fromkeys([c.GUARDED, c.BLURRED, c.INVISIBLE], -EDGE),
    c.NO_HEALING: POINT,
}


def offence_of(effect: Effect) -> float:
    if effect.flags & (c.NO_ACTIONS | c.DOMINATED | c.GONE):
        return -1.0
    if effect.conditions == c.PRONE:  # It will stand up before it attacks.
        return 0.0
    share = sum(weight for flag, weight in _OFFENCE.items() if effect.flags & flag)
    points = sum(dice.mean for dice in (effect.to_hit, effect.to_damage) if dice)
    return max(-1.0, share + POINT * points)


def gravity_of(effect: Effect) -> float:
    """One that may get worse is feared as its worst, since no healing will undo that."""
    if effect.kills or effect.drops or effect.flags & (c.PETRIFIED | c.DOMINATED | c.GONE):
        return 1.0
    now = max(0.0, -effect.offence) * LOST_TURNS
    return now if effect.worsens is None else max(now, effect.worsens.gravity)


def defence_of(effect: Effect) -> float:
    share = sum(weight for flag, weight in _DEFENCE.items() if effect.flags & flag)
    share -= POINT * effect.ac + POINT / 4 * (effect.saves.mean if effect.saves else 0)
    share -= EDGE * (bool(effect.duplicates) + bool(effect.ward_dc))
    share -= min(EDGE, effect.resistances.bit_count() * EDGE / 3)
    share += POINT / 4 * (bool(effect.save_disadvantage) - bool(effect.save_advantage))
    return max(-1.0, share - POINT / 4 * bool(effect.condition_immunities))


LONGEST_VIEW = 6.0
"""Nobody plans for more rounds than this."""
STAYING = 0.75
"""The share of the rounds left for which an effect is trusted to last, and its bearer too."""
GRIP = 0.35
"""The share by which a creature that can use a hold does better, once it has one."""
A_PUSH = 0.01
"""For each square. Its victim can usually walk back, so it is only better than doing nothing."""
STOPPED_TOGETHER = 2.0
"""Heroes who are stopped at one stroke lose more than their blows, as none can help another."""
HITS = 0.65
"""The usual chance that an attack hits."""


def _add_up(line: Line) -> None:
    line.hp, line.frailest, line.regains = 0, MAX_HP, 0
    line.threat = line.steady = 0.01
    line.danger, line.peril, line.risk = 0.0, 0.0, -1.0
    for member in line.members:
        if not member.dead:
            line.frailest = min(line.frailest, member.hp)
        if member.up or (line.has_risers and wounds.rising(member)):
            line.hp += member.hp + member.temp_hp + (0 if member.burnt else member.regeneration)
            line.regains = max(line.regains, member.regeneration)
            line.threat += member.threat
            line.steady += member.steady
            line.danger += max(member.threat, member.danger, member.on_the_charmed)
            line.peril += member.peril


def take_stock(me: Creature) -> None:
    if me.fight.stock_taken == me.fight.version:
        return
    me.fight.stock_taken = me.fight.version
    _add_up(me.line)
    _add_up(me.foes)
    rounds = min(me.line.hp / me.foes.threat, me.foes.hp / me.line.threat)
    me.fight.horizon = min(LONGEST_VIEW, rounds)


def rate(me: Creature) -> float:
    """What a hit point kept is worth. In a race, each side's are measured by its own damage."""
    return min(4.0, me.line.threat / me.foes.threat)


def useful(damage: float, hp: int) -> float:
    """The part of a mean damage that is not overkill, allowing for the dice's spread."""
    if damage <= 0.75 * hp:
        return damage
    if damage >= 1.25 * hp:
        return float(hp)
    return damage - (damage - 0.75 * hp) * (damage - 0.75 * hp) / hp


def fails(foe: Creature, ability: int, dc: int, magical: bool, against: int) -> float:
    if magical and foe.flags & c.MAGIC_PROOF:
        return 0.0
    if rolls.fails_outright(foe, ability):
        return 1.0
    passes = min(20.0, max(0.0, 21 - dc + foe.saves[ability] + foe.ward)) / 20
    return 1 - control_variates.with_edge(passes, rolls.save_edge(foe, ability, magical, against))


def lands(me: Creature, foe: Creature, strike: Strike) -> float:
    if strike.save != r.NO_SAVE:
        ability = rolls.chosen_save(foe, strike)
        return fails(foe, ability, strike.dc, strike.magical, strike.inflicts)
    chance = strike.hit_chance
    if chance < 0 and strike.spell != r.NO_SPELL and foe.flags & c.MAGIC_PROOF:
        return 0.0
    if chance < 0:
        bonus = strike.to_hit + me.aim
        if strike.to_hit_dice is not None:
            bonus += strike.to_hit_dice.mean
        chance = min(19.0, max(21.0 - min(20, strike.crit_range), 21 + bonus - foe.ac)) / 20
    strike.edge = facing.edge(me, foe, strike)
    return control_variates.with_edge(chance, strike.edge)


def can_hurt(foe: Creature, strike: Strike) -> bool:
    """Whether any of its damage would get past the foe's immunities."""
    immune = foe.immunities | foe.absorbs
    if not wounds.counts_as_magical(strike, foe):
        immune |= immune >> r.NONMAGICAL
    if strike.spell != r.NO_SPELL and immune & r.FROM_SPELLS:
        return False
    return strike.kinds & ~immune != 0 and not wounds.ignores_spell(foe, strike.spell)


def takes_riders(strike: Strike) -> bool:
    """Sneak Attack and smites are for weapons, and for any cantrip among the usual attacks."""
    return strike.spell == r.NO_SPELL or strike.usual


def of_type(foe: Creature, only: int) -> bool:
    """Whether it is one of the `only` creature types that are affected, where none means all."""
    return not only or only & foe.type != 0


def counts(part: Part, me: Creature, foe: Creature, strike: Strike) -> bool:
    rides = part is not me.once or takes_riders(strike)
    return of_type(foe, part.only) and rides and facing.holds(part.when, me, foe, strike)


def part_mean(part: Part, me: Creature, foe: Creature, strike: Strike, crits: float) -> float:
    """Its mean on a hit, of which a share `crits` are critical."""
    kind = part.kind if part.kind else strike.kind
    names = wounds.names_for(kind, foe, strike)
    if names & (foe.immunities | foe.absorbs) or not counts(part, me, foe, strike):
        return 0.0
    mean = part.dice.mean + crits * (part.on_crit.mean - part.dice.mean)
    if part.save != r.NO_SAVE:
        failed = fails(foe, part.save, part.dc, strike.magical, 0)
        mean *= (1 + failed) / 2 if part.half else failed
    if names & foe.resistances:
        mean = max(0.0, mean / 2 - 0.25)
    return 2 * mean if names & foe.vulnerabilities else mean


def crit_share(foe: Creature, strike: Strike, chance: float) -> float:
    if strike.save != r.NO_SAVE or chance <= 0:
        return 0.0
    if foe.flags & c.HELPLESS and strike.reach == r.MELEE:
        return 1.0
    return min(1.0, control_variates.with_edge((21 - strike.crit_range) / 20, strike.edge) / chance)


def on_landing(me: Creature, foe: Creature, strike: Strike, chance: float) -> float:
    crits = crit_share(foe, strike, chance)
    mean = -float(wounds.reduction(strike.kind, foe, strike))
    for part in strike.parts:
        mean += part_mean(part, me, foe, strike, crits)
    if strike.save == r.NO_SAVE and not rolls.is_automatic(strike):
        for it in active_effects.effects_on(me):
            more = it.effect.bonus_damage
            if more is not None and active_effects.applies_to(it, foe):
                mean += part_mean(more, me, foe, strike, crits)
    return max(0.0, mean)


def otherwise(foe: Creature, strike: Strike, landed: float) -> float:
    """The mean damage of a miss, or of a successful save."""
    if strike.on_miss is not None and landed > 0:
        return strike.on_miss.mean
    evades = strike.save == r.DEX and foe.flags & c.EVASION != 0
    return max(0.0, landed / 2 - 0.25) if strike.half and not evades else 0.0


def _unresisted(foe: Creature) -> float:
    """What a failed save is worth against legendary resistance, which it only helps to use up.

    A second chance at the save may fail too, and so counts as half of one.
    """
    spare = float(foe.left[foe.resistance_pool]) if foe.resistance_pool else 0.0
    for option in foe.reactions:
        if option.trigger == r.ON_OWN_SAVE and foe.left[option.pool] >= option.spends:
            spare += 0.5
    return 1 / (1 + spare)


def of_strike(me: Creature, foe: Creature, strike: Strike) -> float:
    if wounds.ignores_spell(foe, strike.spell):
        return 0.0
    chance = lands(me, foe, strike)
    landed = on_landing(me, foe, strike, chance)
    if not foe.hp:  # One blow keeps a regenerator down, but the dying take two or three.
        rounds = 0.5 if foe.makes_death_saves else max(1.0, me.fight.horizon)
        return chance * foe.threat * rounds if landed > 0 or strike.harmless else 0.0
    if strike.hp_pool is not None and foe.hp > strike.hp_pool.mean:
        return 0.0
    hp = foe.hp + foe.temp_hp
    value = useful(landed, hp)
    if strike.dire and landed > 0:
        value -= (value - useful(otherwise(foe, strike, landed), hp)) * (1 - _unresisted(foe))
    if strike.kinds & foe.stopped_by and not foe.burnt and landed > 0:
        value += (foe.regeneration + foe.head_heals + 2 * foe.head_heals_each) / strike.count
    for effect in strike.effects:
        if effect.on_self:
            value += max(0.0, of_effect(me, me, effect, 1.0))
            continue
        left = 1.0 if effect.flags & c.SWALLOWED else 1 - landed / hp  # Even the dying are gulped.
        if left > 0 and can_take(me, foe, effect, strike):
            value += of_rider(me, foe, effect, strike, chance) * left
    return chance * value + (1 - chance) * useful(otherwise(foe, strike, landed), hp)


def of_waking(me: Creature, foe: Creature, strike: Strike) -> float:
    """What it costs to catch a foe who would otherwise have slept while its friends were beaten."""
    if not facing.asleep(foe) or foe.line.standing == 1 or strike.harmless or not foe.hp:
        return 0.0
    dealt = on_landing(me, foe, strike, 0.0) if can_hurt(foe, strike) else float(foe.hp)
    return max(0.0, 1 - dealt / foe.hp) * foe.threat * rate(me) * me.fight.horizon


def _at_stake(me: Creature, foe: Creature, strike: Strike) -> float:
    """With the damage that rides on the first hit of a turn."""
    chance = lands(me, foe, strike)
    landed = on_landing(me, foe, strike, chance)
    if me.once is not None and me.once_left:
        landed += part_mean(me.once, me, foe, strike, crit_share(foe, strike, chance))
    hp = max(1, foe.hp + foe.temp_hp)
    return chance * useful(landed, hp) + (1 - chance) * useful(otherwise(foe, strike, landed), hp)


def best_swing(me: Creature, foe: Creature, strike: Strike) -> Strike:
    """A power attack, if it has one that does more to this foe."""
    wild = strike.with_power
    if wild is not None and _at_stake(me, foe, wild) > _at_stake(me, foe, strike) + 1e-9:
        return wild
    return strike


def _room_taken(foe: Creature, effect: Effect) -> int:
    return effect.limit if effect.large_fills_limit and foe.size > MEDIUM else 1


def can_take(me: Creature, foe: Creature, effect: Effect, strike: Strike) -> bool:
    """Whether the effect could take hold, saving throw aside."""
    if effect.leading & foe.condition_immunities or effect.never & foe.type:
        return False
    if not of_type(foe, effect.only) or foe.size > effect.max_size:
        return False
    if foe.challenge > effect.max_challenge:
        return False
    if foe.hp > effect.max_hp or (effect.immunity and me.shrugged_off[foe.index] & effect.immunity):
        return False
    if effect.limit:
        held = _room_taken(foe, effect)
        for other in me.foes.members:
            for it in active_effects.effects_on(other):
                if it.source is me and it.effect.key == effect.key and not other.dead:
                    held += _room_taken(other, effect)
        if held > effect.limit:
            return False
    return facing.holds(effect.when, me, foe, strike)


def has_shrugged_off(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether an earlier save against this strike has left the foe immune to all of it."""
    if strike.save != r.NO_SAVE:
        for effect in strike.effects:
            if effect.immunity and me.shrugged_off[foe.index] & effect.immunity:
                return True
    return False


def could_matter(me: Creature, foe: Creature, strike: Strike) -> bool:
    if not of_type(foe, strike.only) or has_shrugged_off(me, foe, strike):
        return False
    for effect in strike.effects:
        if can_take(me, foe, effect, strike) and (
            effect.stacks or not active_effects.has(foe, effect)
        ):
            return True
    return not strike.harmless


def of_rider(me: Creature, foe: Creature, effect: Effect, strike: Strike, chance: float) -> float:
    """An effect on a foe, once its strike has landed. Nothing is better than a kill."""
    failed = chance if strike.save != r.NO_SAVE else 1.0
    holds = 1.0
    if effect.save != r.NO_SAVE:
        failed = fails(foe, effect.save, effect.dc, strike.magical, effect.conditions)
        holds = 1.0 if effect.no_first_save else failed
    if failed < 1:
        holds *= _unresisted(foe)
    for_good = effect.flags & (c.GONE | c.PETRIFIED) and not (effect.turns or effect.save_ends)
    if effect.kills or for_good:  # No healer will bring this one back.
        return holds * (foe.hp + foe.threat * rate(me) * max(1.0, me.fight.horizon))
    if effect.flags & c.BANISHED and facing.present(foe.line) <= 1:  # There is only waiting to do.
        return 0.0
    harm = -of_effect(me, foe, effect, failed)
    if effect.flags & c.CHARMED and harm > 0:
        harm += me.on_the_charmed * min(1.0, me.fight.horizon)
    if me.grips and effect.flags & c.GRAPPLED and not active_effects.holding(me, c.HELD):
        harm += GRIP * me.threat * max(0.0, me.fight.horizon - 1)
    stops = effect.flags & c.INCAPACITATED != 0 and not effect.ends & r.IF_SHAKEN
    if stops and strike.catches > 1 and me.line is me.fight.monsters:
        harm *= STOPPED_TOGETHER
    if effect.worsens is not None:
        harm += failed * max(0.0, -of_effect(me, foe, effect.worsens, failed) - harm)
    if effect.ends & r.IF_SHAKEN:  # Sleepers are woken one at a time.
        harm *= (1 + failed * min(strike.catches, foe.line.standing)) / 2
    return holds * max(0.0, min(harm, float(foe.hp)))


def of_effect(me: Creature, bearer: Creature, effect: Effect, fails_again: float) -> float:
    """The good that it would do its bearer. What the bearer already has is worth nothing."""
    if effect.cures or effect.dispels:
        gained = 0.0
        for it in active_effects.effects_on(bearer):
            gained -= (
                of_having(me, bearer, it.effect, 0.5) if active_effects.lifts(effect, it) else 0.0
            )
        return gained
    if effect.summons is not None:
        called = summoning.next_for(me, effect)
        rounds = me.fight.horizon - (0.0 if effect.delay is None else effect.delay.mean)
        return 0.0 if called is None else effect.summons.mean * called.threat * max(0.0, rounds)
    if not effect.stacks and active_effects.has(bearer, effect):
        return 0.0
    if effect.flags & c.NO_SPELLS and bearer is me and me.concentrating:
        return 0.0
    if effect.conjures:
        return summoning.waiting_threat(me) * me.fight.horizon
    if effect.form is not None and effect.temp_hp is not None:
        return _of_form(me, bearer, effect, effect.form, effect.temp_hp.mean)
    if effect.raises_hp or effect.death_ward:  # It goes to whoever is in the most danger.
        return (effect.raises_hp + effect.death_ward) * incoming_damage(bearer) / bearer.hp
    if effect.flags and (effect.flags & ~bearer.flags == 0 or bearer.flags & c.INCAPACITATED):
        return 0.0
    return of_having(me, bearer, effect, fails_again)


def has_a_slot(me: Creature) -> bool:
    for pool in me.rationed:
        if me.slot_levels[pool] and me.left[pool]:
            return True
    return False


def _of_casting(me: Creature) -> float:
    """What its spells add to a round."""
    if me.lead is not None and me.lead.spell != r.NO_SPELL:
        return me.danger
    return me.threat - me.steady if has_a_slot(me) else 0.0


def _of_form(
    me: Creature, bearer: Creature, effect: Effect, form: Creature, temp_hp: float
) -> float:
    """The damage that it gains or gives up while the form lasts, and the blows that it absorbs.

    It may last until the foes are beaten, however soon its side looks like losing. While they
    waste their turns on a sturdy form, its own spells are only put off.
    """
    if not forms.can_take(bearer, form):
        return 0.0
    dealt = 0.0
    for foe in bearer.foes.members:
        for strike in form.actions[0].strikes:
            if foe.up and foe.z < strike.longest + form.width:
                dealt += strike.count * _at_stake(bearer, foe, strike) / bearer.foes.standing
    if not dealt:
        return 0.0
    incoming = incoming_damage(bearer)
    more_hits = (bearer.ac - form.own_ac) / 20 / bearer.is_hit_with
    in_form = incoming * (1 + more_hits * bearer.foes.by_rolls)
    rounds = max(1.0, STAYING * min(LONGEST_VIEW, bearer.foes.hp / bearer.line.threat))
    if effect.ends & r.IF_NO_TEMP_HP:
        rounds = min(rounds, max(1.0, temp_hp / max(0.01, in_form)))
    absorbed = incoming * rounds - max(0.0, in_form * rounds - temp_hp)
    put_off = min(rounds, absorbed / bearer.foes.threat) * min(1.0, temp_hp / bearer.max_hp)
    given_up = (bearer.danger if has_a_slot(bearer) else bearer.threat) * (rounds - put_off)
    kept = absorbed * rate(me) * (1.0 if facing.bloodied(bearer) else 0.5)
    return dealt * rounds - given_up + kept


def _of_flight(me: Creature) -> float:
    """In a round: the foes that it could now get at, or else the blows that it could rise above."""
    gained = 0.0
    for foe in me.foes.members:
        if foe.up and facing.fights_in_melee(me) and not space.can_rise_to(me, foe, me.reach):
            gained += (me.steady - me.afar) * foe.hp / max(1, me.foes.hp)
        elif foe.up and me.back and not foe.flags & c.FLIES and me.fight.ceiling > 3:
            gained += (foe.steady - foe.afar) * rate(me) / 2 / max(1, me.line.standing)
    return gained


def _of_a_fall(flier: Creature) -> float:
    """Its dice, and the blows of the half of its foes who will act before it is up again."""
    value = 3.5 * (flier.z // 2)
    for foe in flier.foes.members:
        if foe.up and not space.can_rise_to(foe, flier, foe.reach):
            value += (foe.steady - foe.afar) / 2
    return value


def incoming_damage(me: Creature) -> float:
    """What it can expect in a round: all of it, if it is first in the foes' order."""
    for ally in me.line.members:
        if ally.up and me.foes.targeting == r.LIST_ORDER and not ally.back:
            if ally is me:
                return me.foes.threat
            break
    share = (0.5 if me.back else 1.0) / max(1, me.line.standing)
    if me.foes.targeting != r.SENSIBLE:
        return share * me.foes.threat
    total = 0.01
    for foe in me.foes.members:
        busy = foe.target is not None and foe.target.up
        total += foe.up * foe.threat * (1.0 if foe.target is me else share / 2 if busy else share)
    return total


def _has_a_foe_in_reach(me: Creature) -> bool:
    for foe in me.foes.members:
        if foe.up and me.lead is not None and facing.reaches(me, foe, me.lead):
            return True
    return False


def _offence(me: Creature, bearer: Creature, effect: Effect) -> float:
    """Advantage turns some of its misses into hits. A charm spares only the charmer."""
    if effect.flags & c.STRENGTH_ADVANTAGE and not _has_a_foe_in_reach(bearer):
        return 0.0
    if effect.flags & c.HASTED and bearer.lead is not None and bearer.lead.spell != r.NO_SPELL:
        return 0.0
    if effect.offence > 0 and effect.flags & (c.ADVANTAGE | c.STRENGTH_ADVANTAGE):
        return effect.offence - EDGE + 1 - bearer.hits_with
    if effect.flags & c.CHARMED and bearer.line is not me.line:
        return min(effect.offence, -min(1.0, me.hp / max(1, me.line.hp)))
    return effect.offence


def _share_fooled(line: Line) -> float:
    """Of its threat, by an illusion or by invisibility."""
    fooled = 0.0
    for member in line.members:
        fooled += member.threat if member.up and not member.flags & c.UNDECEIVED else 0.0
    return min(1.0, fooled / line.threat)


def _defence(bearer: Creature, effect: Effect) -> float:
    """Disadvantage saves more for one who is hard to hit already.

    To be exposed costs less for one who is hit anyway, or who shrugs off half of it.
    """
    if effect.flags & (c.GUARDED | c.BLURRED | c.INVISIBLE):
        fooled = 1.0 if effect.flags & c.GUARDED else _share_fooled(bearer.foes)
        return effect.defence + EDGE - (1 - bearer.is_hit_with) * fooled
    if not (effect.flags & c.EXPOSED and effect.offence > 0):
        return effect.defence
    raging = bearer.resistances != bearer.own_resistances
    return (effect.defence - EDGE + 1 - bearer.is_hit_with) * (0.5 if raging else 1.0)


def _is_scorched(me: Creature) -> bool:
    """Whether a foe's aura is hurting it."""
    for foe in me.foes.members:
        for it in active_effects.effects_on(foe):
            aura = it.effect.aura
            if aura is None or aura.harmless:
                continue
            if foe.up and facing.within(foe, aura, me, me.x, me.y, me.z):
                return True
    return False


def _added(me: Creature, strike: Strike, more: Part) -> float:
    """To a hit, over the foes who are left, as some may resist it."""
    total, hp = 0.0, 1e-9
    for foe in me.foes.members:
        if foe.up:
            total, hp = total + foe.hp * part_mean(more, me, foe, strike, 0.0), hp + foe.hp
    return total / hp


def of_having(me: Creature, bearer: Creature, effect: Effect, fails_again: float) -> float:
    dealing, taking = (1.0, rate(me)) if bearer.line is me.line else (rate(me), 1.0)
    offence, defence = _offence(me, bearer, effect), _defence(bearer, effect)
    shields = effect.temp_hp is not None or effect.temp_hp_each_turn > 0
    needed = defence != 0 or effect.immune_to_spells > 0 or shields
    incoming = incoming_damage(bearer) if needed else 0.0
    deals = offence * bearer.threat * (bearer.by_rolls if offence > -1 else 1.0)
    takes = defence * incoming * (1.0 if effect.resistances else bearer.foes.by_rolls)
    takes -= min(float(effect.temp_hp_each_turn), incoming)
    if effect.flags & c.FLIES:
        deals += _of_flight(bearer)
    if effect.flags & c.NO_SPELLS and bearer is me:
        deals -= _of_casting(me)
    if effect.immune_to_spells > 0:
        takes -= incoming * (1 - bearer.foes.by_rolls)
    if effect.save_advantage & r.ALL_SAVES == r.ALL_SAVES:
        takes -= EDGE * bearer.foes.peril / max(1, bearer.line.standing)
    if effect.bonus_damage is not None:
        for strike in bearer.actions[0].strikes:
            if strike.save == r.NO_SAVE:
                deals += HITS * strike.count * _added(bearer, strike, effect.bonus_damage)
    lost = 0.0
    if effect.aura is not None:
        more = 0 if bearer.back else effect.aura.size  # How many it may yet draw in
        for foe in bearer.foes.members:
            outside = space.gap(bearer, foe) - effect.aura.size
            if facing.asleep(foe) and foe.line.standing > 1:
                lost += of_waking(bearer, foe, effect.aura) * (outside <= 0)
            elif foe.up and foe.solid and (outside <= 0 or (more > 0 and outside <= bearer.speed)):
                more -= 1
                stays = 0.5 if foe.z and space.highest(foe) > effect.aura.size else 1.0
                deals += stays * min(float(foe.hp), _unavoided(bearer, foe, effect.aura))
                deals += foe.regeneration if effect.aura.kinds & foe.stopped_by else 0
                for rider in effect.aura.effects:
                    deals -= rider.offence * foe.threat / 2
    if effect.retaliation is not None and not bearer.back:
        deals += HITS * effect.retaliation.parts[0].dice.mean
    if effect.ongoing is not None:
        takes += _unavoided(me, bearer, effect.ongoing)
    rounds = STAYING * me.fight.horizon
    if offence <= -1:  # A side that is about to fall has all the more need to stop a foe's turn.
        rounds = max(rounds, min(1.0, me.foes.hp / me.line.threat))
    if effect.turns:
        rounds = min(rounds, float(effect.turns))
    if effect.conditions == c.PRONE or effect.ends & (r.IF_ATTACKS | r.IF_ATTACKED | r.IF_ACTS):
        rounds = min(rounds, 0.5)
    if effect.ends & (r.IF_DAMAGED | r.IF_SHAKEN):
        takes = min(0.0, takes)
        if bearer.line.standing == 1 or _is_scorched(bearer):  # It will soon be woken.
            rounds = min(rounds, 0.25)
        elif effect.ends & r.IF_SHAKEN:  # It will cost a friend one action.
            rounds = min(rounds, 1.0)
    if effect.flags & c.DOMINATED:
        takes += bearer.steady
    if effect.save_ends & (r.AT_START | r.AT_END):
        rounds = min(rounds, 1 + fails_again * (1 + fails_again))
    at_once = -float(bearer.hp) if effect.kills or effect.drops else 0.0
    at_once -= A_PUSH * abs(effect.pushes)
    if effect.temp_hp is not None:
        at_once += max(0.0, min(effect.temp_hp.mean, incoming * rounds) - bearer.temp_hp)
    if effect.drains_strength is not None:
        at_once -= bearer.hp * effect.drains_strength.mean / max(1, bearer.strength)
    if bearer.z and effect.flags & (c.ROOTED | c.PRONE) and not bearer.flags & c.HOVERS:
        at_once -= _of_a_fall(bearer)
        if effect.ends & r.IF_DAMAGED and bearer.z > 1:  # The fall will wake it.
            rounds = 0.0
    if offence <= -1 and not bearer.has_acted:  # Its first turn would have been its best.
        lost += max(0.0, bearer.danger - bearer.threat) * min(1.0, rounds)
    return (deals * dealing - takes * taking) * rounds + at_once * taking - lost * dealing


def _unavoided(me: Creature, foe: Creature, strike: Strike) -> float:
    """The mean damage of an aura, or of a wound that goes on."""
    mean = part_mean(strike.parts[0], me, foe, strike, 0.0)
    if strike.save == r.NO_SAVE:
        return mean
    chance = fails(foe, strike.save, strike.dc, strike.magical, 0)
    return chance * mean + (1 - chance) * otherwise(foe, strike, mean)
