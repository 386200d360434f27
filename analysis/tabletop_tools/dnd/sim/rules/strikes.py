"""One attack, or one saving throw, from the dice to the damage and the effects."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, threat, worth
from tabletop_tools.dnd.sim.records import Active, Creature, Effect, Option, Part, Strike
from tabletop_tools.dnd.sim.rules import (
    active_effects,
    control_variates,
    costs,
    facing,
    forms,
    rerolls,
    rolls,
    space,
    summoning,
    wounds,
)
from tabletop_tools.dnd.sim.rules.roller import die, first, luck, roll, tell


def stand_in(me: Creature, foe: Creature) -> Creature:
    """Whom an attack is made on, once its target has had the chance to swap places."""
    for option in foe.reactions:
        ready = option.trigger == r.ON_ATTACK and costs.can_react(foe) and facing.sees(foe, me)
        if ready and costs.available(foe, option):
            for ally in foe.line.members:
                lesser = ally.size <= worth.MEDIUM and ally.threat < foe.threat
                if ally.up and lesser and ally.solid and space.beside(foe, ally):
                    costs.pay_to_react(foe, option)
                    foe.x, foe.y, ally.x, ally.y = ally.x, ally.y, foe.x, foe.y
                    space.find_room(foe)
                    return ally
    return foe


def warded_off(me: Creature, foe: Creature) -> bool:
    """Whether it fails the save that it needs to single out this foe."""
    for it in active_effects.effects_on(foe):
        if it.effect.ward_dc and not it.over:
            tell(me, "{0} meets {1}'s {2}.", foe, it.effect)
            return rolls.save(me, r.WIS, it.effect.ward_dc, True, 0, False) < 0
    return False


def _images(me: Creature, foe: Creature) -> Active | None:
    if foe.hard_to_find and not me.flags & (c.BLINDED | c.UNDECEIVED):
        for it in active_effects.effects_on(foe):
            if it.duplicates and not it.over:
                return it
    return None


def _destroy(foe: Creature, images: Active) -> None:
    images.duplicates -= 1
    tell(foe, "A duplicate of {0} is destroyed, leaving {1}.", images.duplicates)
    if not images.duplicates:
        active_effects.end(foe, images)


def aims_at_a_duplicate(me: Creature, foe: Creature, strike: Strike) -> bool:
    """2014: a d20 decides before the attack is rolled, and a duplicate has its own AC."""
    images = _images(me, foe)
    if images is None or images.effect.duplicate_ac < 0:
        return False
    if die(foe, 20) < (11 if images.duplicates == 1 else 8 if images.duplicates == 2 else 6):
        return False
    tell(me, "{0} attacks a duplicate of {1}.", foe)
    face = rolls.d20(me, facing.edge(me, foe, strike), strike.lucky)
    if face == 20 or (
        face > 1 and face + rolls.attack_bonus(me, foe, strike) >= images.effect.duplicate_ac
    ):
        _destroy(foe, images)
    return True


def hits_a_duplicate(me: Creature, foe: Creature) -> bool:
    """2024: after a hit, each duplicate takes it on a d6 of 3 or more."""
    images = _images(me, foe)
    if images is not None and images.effect.duplicate_ac < 0:
        for _ in range(images.duplicates):
            if die(foe, 6) >= 3:
                _destroy(foe, images)
                return True
    return False


SURE = 1_000


def roll_part(me: Creature, part: Part, crit: bool) -> None:
    dice = part.on_crit if crit else part.dice
    part.rolled = roll(me, dice)
    control_variates.note(me, r.BLOW_LUCK, part.rolled - dice.mean)
    if len(dice.up_to) > 1:
        tell(me, "{0} rolls {1} on {2}{3:for}.", part.rolled, dice, part)


def _pile_up(me: Creature, foe: Creature, strike: Strike, part: Part) -> None:
    pile = wounds.pile(me.fight, part.kind if part.kind else strike.kind)
    if part.save == r.NO_SAVE:
        pile.amount += part.rolled
    elif rolls.save(foe, part.save, part.dc, strike.magical, 0, part.rolled >= foe.hp) < 0:
        pile.apart += max(0, part.rolled)
    elif part.half:
        pile.apart += max(0, part.rolled) // 2


def _add(me: Creature, foe: Creature, strike: Strike, part: Part, crit: bool) -> bool:
    """Roll one part of a hit's damage, if it counts here."""
    if not worth.counts(part, me, foe, strike):
        return False
    roll_part(me, part, crit)
    _pile_up(me, foe, strike, part)
    return True


def _lift(me: Creature, bearer: Creature, effect: Effect, level: int) -> None:
    """Cure one condition, or dispel every spell. One above `level` needs a check."""
    for it in active_effects.effects_on(bearer):
        if active_effects.lifts(effect, it):
            if effect.cures:
                active_effects.end(bearer, it)
                return
            if it.spell <= level or rolls.check(me, effect.dispel_bonus, 10 + it.spell):
                active_effects.end(bearer, it)


def break_holds(me: Creature) -> None:
    """End every grapple that it is in, as it is no longer there."""
    for other in me.fight.creatures:
        for it in active_effects.effects_on(other):
            if it.effect.flags & (c.GRAPPLED | c.ATTACHED) and (other is me or it.source is me):
                active_effects.end(other, it)


def _shove(me: Creature, other: Creature, squares: int) -> None:
    other.from_x, other.from_y = other.x, other.y
    other.pushed = moved = space.push(me, other, squares)
    if moved:
        me.fight.unsettled = True
        tell(other, "{0} is {1:shoved} {2:feet}.", squares, moved)
        if squares > 0:
            break_holds(other)


def bestow(me: Creature, bearer: Creature, effect: Effect, mark: Creature, option: Option) -> None:
    """Let an effect take hold."""
    me.fight.version += 1
    if effect.form is not None:
        if not forms.can_take(bearer, effect.form):
            return
        tell(bearer, "{0} takes the form of {1}.", effect.form)
        forms.take(bearer, effect.form)
        threat.size_up_one(bearer)
    if effect.raises_hp and not active_effects.has(bearer, effect):
        bearer.max_hp += effect.raises_hp
        wounds.heal(bearer, effect.raises_hp)
    if effect.conjures:
        summoning.summon(me, effect, len(me.line.members))
    if effect.temp_hp is not None:
        bearer.temp_hp = max(bearer.temp_hp, roll(me, effect.temp_hp))
        tell(bearer, "{0} has {1} temporary hp.", bearer.temp_hp)
    if effect.drains_strength is not None:
        bearer.strength = max(0, bearer.strength - roll(me, effect.drains_strength))
        tell(bearer, "{0}'s Strength falls to {1}.", bearer.strength)
    if effect.drains_hp and me.fight.drained:
        wounds.drain(bearer, me.fight.drained)
    if effect.leeches:
        wounds.heal(me, me.fight.drained)
    if effect.regains is not None:
        wounds.heal(me, roll(me, effect.regains))
    if effect.cures or effect.dispels:
        _lift(me, bearer, effect, max(3, option.spell))
    if effect.summons is not None:
        summoning.summon(me, effect, roll(me, effect.summons))
    if effect.pushes and bearer.solid:
        _shove(me, bearer, effect.pushes)
    if effect.drops:
        wounds.drop(bearer)
    if effect.stabilises and not bearer.hp:
        bearer.successes = wounds.DEATH_SAVES
    if (effect.kills and not wounds.death_warded(bearer)) or bearer.strength == 0:
        wounds.kill(bearer)
    if effect.lasts and not (bearer.dead or (effect.against_target and mark.dead)):
        if effect.against_target:
            tell(bearer, "{0} has {1} against {2}.", effect, mark)
        else:
            tell(bearer, "{0} {1:effect}.", effect)
        if effect.conditions & c.UNCONSCIOUS and not bearer.condition_immunities & c.PRONE:
            active_effects.attach(bearer, me.fight.prone, bearer)
        for old in active_effects.effects_on(bearer):
            swallowed = effect.flags & c.SWALLOWED and old.effect.flags & c.GRAPPLED
            if swallowed or old.effect.leading & effect.condition_immunities:
                active_effects.end(bearer, old)
        it = active_effects.attach(bearer, effect, me)
        it.mark, it.concentrated = mark, option.concentration
        it.magical, it.spell = option.spell != r.NO_SPELL, option.spell
        me.concentrating = me.concentrating or option.concentration


def _inflict(
    me: Creature, foe: Creature, effect: Effect, strike: Strike, option: Option, margin: int
) -> None:
    """An effect of a strike that has landed, with a save that was failed by `margin`."""
    if effect.on_self:
        bestow(me, me, effect, foe, option)
    elif not foe.dead and worth.can_take(me, foe, effect, strike):
        if effect.save != r.NO_SAVE and not effect.no_first_save:
            margin = rolls.save(
                foe, effect.save, effect.dc, strike.magical, effect.conditions, effect.gravity > 0
            )
        if margin >= 0:
            active_effects.grow_immune(foe, effect, me)
            return
        if effect.worse_by and -margin >= effect.worse_by and effect.worsens is not None:
            effect = effect.worsens
        bestow(me, foe, effect, foe, option)
        for it in active_effects.effects_on(foe):
            if it.effect is effect and it.source is me:
                it.magical = strike.magical


def _unaffected(foe: Creature, strike: Strike) -> bool:
    proof = foe.flags & c.MAGIC_PROOF != 0 and strike.spell != r.NO_SPELL and strike.hit_chance < 0
    if wounds.ignores_spell(foe, strike.spell) or (proof and strike.save == r.NO_SAVE):
        tell(foe, "{0} is immune to {1}.", strike)
        return True
    return False


def _would_maim(foe: Creature, strike: Strike) -> bool:
    """Whether it would drop it, or a failure cost a legendary creature a quarter of its all."""
    total = 0
    for part in strike.parts:
        names = wounds.names_for(part.kind if part.kind else strike.kind, foe, strike)
        felt = part.rolled // (2 if names & foe.resistances else 1)
        total += 0 if names & foe.immunities else 2 * felt if names & foe.vulnerabilities else felt
    at_stake = total // 2 if strike.half else total
    return total >= foe.hp + foe.temp_hp or (foe.resistance_pool > 0 and 4 * at_stake >= foe.max_hp)


def expose(me: Creature, foe: Creature, strike: Strike, option: Option) -> None:
    """One creature meets an area, an aura or the like, whose damage has been rolled."""
    if _unaffected(foe, strike) or not worth.could_matter(me, foe, strike):
        return
    margin, ability = -1, rolls.chosen_save(foe, strike)
    if strike.save != r.NO_SAVE:
        dire = strike.dire or _would_maim(foe, strike)
        margin = rolls.save(foe, ability, strike.dc, strike.magical, strike.inflicts, dire)
    evades = strike.half and ability == r.DEX and foe.flags & c.EVASION != 0
    evades = evades and not (foe.modern and foe.flags & c.INCAPACITATED)
    if margin < 0 or (strike.half and not evades):
        for part in strike.parts:
            if (margin < 0 or part.save == r.NO_SAVE) and worth.counts(part, me, foe, strike):
                _pile_up(me, foe, strike, part)
        if margin >= 0 or evades:
            for pile in first(me.fight.piles, me.fight.piled):
                pile.amount //= 2
        wounds.land(me, foe, strike, False, False)
    for effect in strike.effects:
        if margin < 0:
            _inflict(me, foe, effect, strike, option, margin)
        elif effect.regardless and not foe.dead:
            bestow(me, foe, effect, foe, option)
        else:
            active_effects.grow_immune(foe, effect, me)


def suffer(me: Creature, foe: Creature, strike: Strike) -> None:
    """Roll an aura, a retaliation or ongoing damage, for one creature."""
    if worth.could_matter(me, foe, strike):
        tell(foe, "{0} meets {1}'s {2}.", me, strike)
        roll_part(me, strike.parts[0], False)
        spell = me.zone_spell if strike.shape and strike.timing & r.STAYS else None
        expose(me, foe, strike, me.actions[0] if spell is None else spell)


def _defence(me: Creature, foe: Creature, strike: Strike, short_by: int) -> Option | None:
    """The target's reaction to a hit: one that adds `short_by` to its AC, or else softens it."""
    fitting = r.ON_MELEE_HIT if strike.reach == r.MELEE else r.ON_RANGED_HIT
    for option in foe.reactions:
        if option.trigger != r.ON_HIT and option.trigger != fitting:
            continue
        if option.against and not strike.kinds & (option.against | r.UNTYPED):
            continue
        works = option.ac >= short_by if short_by else option.ac == 0 and not strike.harmless
        seen = option.spell != r.NO_SPELL or facing.sees(foe, me)
        if works and seen and costs.can_react(foe) and costs.available(foe, option):
            react(foe, option)
            return option
    return None


def react(me: Creature, option: Option) -> None:
    costs.pay_to_react(me, option)
    for effect in option.effects:
        bestow(me, me, effect, me, option)


def _blocks_missiles(me: Creature) -> bool:
    for option in me.reactions:
        for effect in option.effects:
            helps = effect.flags & ~me.flags & c.MISSILE_PROOF != 0
            if helps and costs.can_react(me) and costs.available(me, option):
                react(me, option)
    return me.flags & c.MISSILE_PROOF != 0


def _by_chance(me: Creature, foe: Creature, strike: Strike, edge: int) -> int:
    """An attack with a fixed chance has no d20 for anything but advantage to change."""
    if rolls.is_automatic(strike):
        missile = (
            strike.spell > 0 and not strike.harmless and strike.kind & (r.FORCE | r.UNTYPED) != 0
        )
        outcome = r.MISS if missile and _blocks_missiles(foe) else r.HIT
    else:
        drawn = luck(me)
        crit = min(strike.hit_chance, (21 - strike.crit_range) / 20)
        outcome = r.HIT if drawn < control_variates.with_edge(strike.hit_chance, edge) else r.MISS
        outcome = r.CRIT if drawn < control_variates.with_edge(crit, edge) else outcome
    if not (strike.harmless and rolls.is_automatic(strike)):
        tell(me, "{0} attacks {1}{2:with}, and {3:outcome}.", foe, strike, outcome)
    return outcome


def _margin(me: Creature, foe: Creature, strike: Strike, edge: int, more: int) -> int:
    """By how much an attack roll beats the AC. No die can change SURE, which a crit doubles."""
    face = rolls.d20(me, edge, strike.lucky)
    bonus = rolls.attack_bonus(me, foe, strike) + more
    control_variates.note_attack(me, foe, strike, face, foe.ac - bonus, edge)
    margin = SURE if face == 20 else -SURE if face == 1 else face + bonus - foe.ac
    margin = 2 * SURE if face >= strike.crit_range else margin
    tell(
        me, "{0} attacks {1}{2:with}{3:edge}: {4}{5:+} against AC {6}, and {7:outcome}.",
        foe, strike, edge, face, bonus, foe.ac, int(margin >= 0) + int(margin > SURE),
    )  # fmt: skip
    return margin


def _attack_roll(me: Creature, foe: Creature, strike: Strike) -> int:
    edge = facing.edge(me, foe, strike)
    if strike.hit_chance >= 0:
        return _by_chance(me, foe, strike, edge)
    wary = len(foe.reactions) > 0 and facing.bloodied(foe)
    if wary and edge >= 0 and rerolls.take_beforehand(foe, r.ON_FOES_ROLL):
        edge = 0 if edge else -1
    margin = _margin(me, foe, strike, edge, 0)
    forced = (
        rerolls.take(foe, r.ON_FOES_ROLL, 0) if margin > SURE or (wary and margin >= 0) else None
    )
    if forced is not None:
        margin = min(margin, _margin(me, foe, strike, 0, -forced.reroll_bonus))
    again = rerolls.take(me, r.ON_MISS, -margin) if margin < 0 else None
    if again is not None and again.rerolls:
        margin = _margin(me, foe, strike, edge, again.reroll_bonus)
    elif again is not None:
        margin += rerolls.added(me, again)
    if margin < 0 or margin >= SURE:
        return int(margin >= 0) + int(margin > SURE)
    parried = len(foe.reactions) > 0 and _defence(me, foe, strike, margin + 1) is not None
    if parried or (foe.line.has_helpers and rerolls.spoiled(me, foe, margin + 1)):
        tell(foe, "The attack misses {0} after all.")
        return r.MISS
    return r.HIT


def _piled_up(me: Creature, foe: Creature, strike: Strike) -> int:
    dealt = 0
    for pile in first(me.fight.piles, me.fight.piled):
        names = wounds.names_for(pile.kind, foe, strike)
        if not names & foe.immunities:
            dealt += (pile.amount + pile.apart) // (2 if names & foe.resistances else 1)
    return dealt


def _smite(me: Creature, foe: Creature, strike: Strike, crit: bool) -> None:
    """One hit may carry several, if they draw on different things."""
    used = 0
    option = choices.smite(me, foe, strike, _piled_up(me, foe, strike), crit, used)
    while option is not None:
        costs.pay(me, option)
        me.smitten, used = me.smitten | option.once_per_turn, used | option.once_per_hit
        option.added = True
        tell(me, "{0} adds {1}.", option)
        for part in option.parts:
            _add(me, foe, strike, part, crit)
        option = choices.smite(me, foe, strike, _piled_up(me, foe, strike), crit, used)


def _hit(me: Creature, foe: Creature, strike: Strike, option: Option, crit: bool) -> None:
    for part in strike.parts:
        _add(me, foe, strike, part, crit)
    own = wounds.pile(me.fight, strike.kind)
    own.amount -= rolls.sapped(me) if strike.by_strength else 0
    if me.once_left and me.once is not None and strike is not me.torch:
        me.once_left = not _add(me, foe, strike, me.once, crit)
    rolled = not rolls.is_automatic(strike)
    for it in active_effects.effects_on(me):
        more = it.effect.bonus_damage
        if more is not None and rolled and active_effects.applies_to(it, foe):
            _add(me, foe, strike, more, crit)
        if it.effect.to_damage is not None and active_effects.works(it):
            own.amount += roll(me, it.effect.to_damage)
    if me.flags & c.ENFEEBLED and strike.by_strength:
        own.amount //= 2
    smites = me.smites
    if len(smites):
        _smite(me, foe, strike, crit)
    softened = _defence(me, foe, strike, 0) if len(foe.reactions) and rolled else None
    if softened is not None and softened.reduces is not None:
        less = roll(foe, softened.reduces)
        tell(foe, "{0} takes {1} off the damage.", less)
        for pile in first(me.fight.piles, me.fight.piled):
            pile.amount, less = max(0, pile.amount - less), max(0, less - max(0, pile.amount))
    was_up, was_bloodied = foe.hp > 0, facing.bloodied(foe)
    wounds.land(me, foe, strike, softened is not None and softened.halves, crit)
    me.felled = me.felled or (was_up and not foe.hp and strike.reach == r.MELEE)
    me.critted = me.critted or (crit and strike.reach == r.MELEE)
    me.mauled = me.mauled or (was_bloodied and me.fight.drained > 0)
    if rolled:
        _spend_edges(me, foe)
    for effect in strike.effects:
        _inflict(me, foe, effect, strike, option, -1)
    for smite in smites:
        if smite.added:
            smite.added = False
            for effect in smite.effects:
                _inflict(me, foe, effect, strike, smite, -1)
    if strike.reach == r.MELEE and facing.close(me, foe, strike):
        for it in active_effects.effects_on(foe):
            if it.effect.retaliation is not None and not me.dead:
                suffer(foe, me, it.effect.retaliation)


def _spend_edges(me: Creature, foe: Creature) -> None:
    """End what lasted until this attack."""
    if me.endings & r.IF_ATTACKS:
        for it in active_effects.effects_on(me):
            if it.effect.ends & r.IF_ATTACKS and active_effects.applies_to(it, foe):
                active_effects.end(me, it)
    active_effects.end_if(foe, r.IF_ATTACKED)
    if me.fight.stale:
        active_effects.sweep(me.fight)


def attack(me: Creature, foe: Creature, strike: Strike, option: Option) -> bool:
    """Make one attack roll. Returns whether it hit."""
    rolled = not rolls.is_automatic(strike)
    if rolled and len(foe.reactions):
        foe = stand_in(me, foe)
    if _unaffected(foe, strike):
        return False
    me.roused, strike = True, worth.best_swing(me, foe, strike)
    tricked = rolled and foe.hard_to_find
    outcome = r.MISS
    if not (tricked and aims_at_a_duplicate(me, foe, strike)):
        outcome = _attack_roll(me, foe, strike)
    if tricked and outcome != r.MISS and hits_a_duplicate(me, foe):
        outcome = r.MISS
    me.hits = 0 if outcome == r.MISS else me.hits + 1 if me.aimed_at is foe else 1
    me.aimed_at = foe
    if outcome == r.HIT and rolled:
        helpless = foe.flags & c.HELPLESS and facing.close(me, foe, strike)
        if helpless or (me.flags & c.ASSASSINATE and foe.surprised):
            tell(foe, "{0} cannot defend itself, so the hit is critical.")
            outcome = r.CRIT
    if outcome != r.MISS:
        _hit(me, foe, strike, option, outcome == r.CRIT)
        return True
    if strike.on_miss is not None:
        wounds.pile(me.fight, strike.kind).amount += roll(me, strike.on_miss)
        wounds.land(me, foe, strike, False, False)
    _spend_edges(me, foe)
    for lesson in me.reactions:
        if lesson.trigger == r.ON_MISS and len(lesson.effects) and costs.available(me, lesson):
            costs.pay(me, lesson)
            for effect in lesson.effects:
                bestow(me, me, effect, foe, lesson)
    return False
