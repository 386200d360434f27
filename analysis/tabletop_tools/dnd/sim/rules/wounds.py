"""Damage, healing and death."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Active, Creature, Fight, Pile, Strike
from tabletop_tools.dnd.sim.rules import active_effects, rolls
from tabletop_tools.dnd.sim.rules.roller import first, tell

DEATH_SAVES = 3


def pile(fight: Fight, kind: int) -> Pile:
    """Where the blow that is being rolled keeps its damage of this type."""
    for found in first(fight.piles, fight.piled):
        if found.kind == kind:
            return found
    new = fight.piles[fight.piled]
    fight.piled += 1
    new.kind, new.amount, new.apart = kind, 0, 0
    return new


def counts_as_magical(strike: Strike, against: Creature) -> bool:
    return strike.magical or strike.material & against.bypassed_by != 0


def names_for(kind: int, me: Creature, strike: Strike) -> int:
    """The defences that would work against this damage."""
    if strike.spell != r.NO_SPELL:
        return kind | r.FROM_SPELLS
    return kind if counts_as_magical(strike, me) else kind | kind << r.NONMAGICAL


def ignores_spell(me: Creature, level: int) -> bool:
    return r.NO_SPELL < level <= me.immune_to_spells


def reduction(kind: int, me: Creature, strike: Strike) -> int:
    if not me.reduction or kind != strike.kind:
        return 0
    return me.reduction if names_for(kind, me, strike) & me.reduction_against else 0


def _defended(me: Creature, amount: int, kind: int, strike: Strike) -> int:
    """Reduction, then immunity, resistance and vulnerability."""
    names = names_for(kind, me, strike)
    amount = max(0, amount - reduction(kind, me, strike))
    if kind & me.absorbs:
        heal(me, amount)
    if names & (me.immunities | me.absorbs):
        return 0
    if names & me.resistances:
        amount //= 2
    return 2 * amount if names & me.vulnerabilities else amount


def land(source: Creature, me: Creature, strike: Strike, halved: bool, crit: bool) -> None:
    """Deal the damage that has been piled up."""
    fight = me.fight
    total = kinds = necrotic = acid = 0
    for each in first(fight.piles, fight.piled):
        rolled = max(0, each.amount) + each.apart
        amount = _defended(me, rolled, each.kind, strike)
        if amount != rolled:
            tell(me, "{0}'s defences turn {1}{2:kind} damage into {3}.", rolled, each.kind, amount)
        total += amount
        kinds |= each.kind if amount else 0
        necrotic += amount if each.kind == r.NECROTIC else 0
        acid += amount if each.kind == r.ACID else 0
        me.tally += amount if each.kind & me.hurt_by else 0
    fight.piled = 0
    fight.drained, total = (necrotic or acid or total) // (1 + halved), total // (1 + halved)
    if total:
        wound(source, me, total, kinds, crit)


def wound(source: Creature, me: Creature, amount: int, kinds: int, crit: bool) -> None:
    shielded = min(me.temp_hp, amount)
    lost = min(me.hp, amount - shielded)
    beyond = amount - shielded - lost
    was_down = me.hp == 0
    me.temp_hp -= shielded
    me.fight.stale = me.fight.stale or me.endings & r.IF_NO_TEMP_HP != 0
    if lost and lost == me.hp and (death_warded(me) or _endures(me, amount, kinds, crit)):
        lost -= 1
    elif lost and lost == me.hp and beyond < me.max_hp and me.affected:
        left = _holds_on(me)
        me.hp, lost = (me.hp + left - 1, lost - 1) if left else (me.hp, lost)
    me.hp -= lost
    me.line.damage_taken += lost if me.counted else 0
    me.taken += lost + shielded
    dealer = source if source.master is None else source.master
    dealer.dealt += lost + shielded if source.line is not me.line else 0
    me.burnt = me.burnt or kinds & me.stopped_by != 0
    me.roused = me.roused or not me.modern
    if me.dim and source.line is not me.line and (me.grudge is None or source is me.target):
        me.grudge = source
    if source.flags & c.SWALLOWED:
        for it in active_effects.effects_on(source):
            it.damage += amount if it.source is me else 0
    tell(me, "{0} takes {1}{2:kind} damage, and has {3} hp.", amount, kinds, me.hp)
    if me.hp == 0:
        if beyond >= me.max_hp and not me.flags & c.RISES:
            kill(me)
        elif not was_down:
            _fall(me)
        elif me.makes_death_saves:
            _fail_death_saves(me, 2 if crit else 1)
        if not was_down and source.line is not me.line and source.temp_hp < source.temp_hp_per_kill:
            source.temp_hp = source.temp_hp_per_kill
            tell(source, "{0} has {1} temporary hp.", source.temp_hp)
    elif me.affected or me.concentrating:
        _shake(source, me, amount)
    if me.hp and len(me.reactions) and source.line is not me.line:
        me.provoked_by = source
        me.fight.unsettled = True


def death_warded(me: Creature) -> bool:
    """Whether it had a ward, which is now used up."""
    for it in active_effects.effects_on(me):
        if it.effect.death_ward and not it.over:
            tell(me, "{0} is saved by {1}.", it.effect)
            active_effects.end(me, it)
            return True
    return False


def _endures(me: Creature, amount: int, kinds: int, crit: bool) -> bool:
    """Whether a blow that would drop it leaves it 1 hit point."""
    if amount <= me.relentless and not me.endured:
        me.endured = True
        tell(me, "{0} refuses to fall.")
        return True
    if me.flags & c.UNDEAD_FORTITUDE and not crit and not kinds & r.RADIANT:
        return rolls.save(me, r.CON, 5 + amount, False, 0, True) >= 0
    return False


def _holds_on(me: Creature) -> int:
    """The hit points that an effect leaves it, on a save that is harder each time."""
    for it in active_effects.effects_on(me):
        if it.effect.holds_on and active_effects.works(it):
            me.held_on += 1
            passed = rolls.save(me, r.CON, 5 + 5 * me.held_on, False, 0, True) >= 0
            return it.effect.holds_on if passed else 0
    return 0


def _shake(source: Creature, me: Creature, amount: int) -> None:
    """What damage does to concentration, and to effects."""
    if active_effects.still_concentrating(me):
        dc = max(10, amount // 2)
        if (
            rolls.save(me, r.CON, min(dc, 30) if me.modern else dc, False, r.CONCENTRATION, False)
            < 0
        ):
            tell(me, "{0} loses concentration.")
            active_effects.stop_concentrating(me)
    active_effects.end_if(me, r.IF_DAMAGED)
    save_again(me, r.ON_DAMAGE)
    for it in active_effects.effects_on(me):
        if it.effect.save_ends & r.ON_ANOTHERS_DAMAGE and it.source is not source and not it.over:
            _save_to_end(me, it)


def save_again(me: Creature, moment: int) -> None:
    for it in active_effects.effects_on(me):
        if it.effect.save_ends & moment and not it.over:
            _save_to_end(me, it)


def _save_to_end(me: Creature, it: Active) -> None:
    worse = None if it.effect.only_at_first else it.effect.worsens
    if worse is not None and it.since == me.fight.turn:
        return
    save, dc = it.effect.ending_save, it.effect.ending_dc
    if rolls.save(me, save, dc, it.magical, it.effect.conditions, True) >= 0:
        active_effects.end(me, it)
        active_effects.grow_immune(me, it.effect, it.source)
    elif worse is not None:
        tell(me, "It gets worse, and {0} {1:effect}.", worse)
        it.effect, it.turns = worse, worse.turns
        me.keeps_time = it.source.keeps_time = me.fight.stale = True
        active_effects.refresh(me)
        if worse.kills:
            kill(me)


def drop(me: Creature) -> None:
    """To 0 hit points, with no damage."""
    if me.hp:
        me.line.damage_taken += me.hp if me.counted else 0
        me.hp = 0
        _fall(me)


def dying(me: Creature) -> bool:
    return not (me.hp or me.dead) and me.makes_death_saves and me.successes < DEATH_SAVES


def rises(me: Creature) -> bool:
    """Whether it gets up from 0 hit points, unless it takes damage of a certain type."""
    return me.flags & c.RISES != 0 and me.regeneration > 0 and me.stopped_by != 0 and not me.dead


def rising(me: Creature) -> bool:
    """Whether it is down, but will be up again on its turn."""
    return not (me.hp or me.burnt or me.flags & c.NO_HEALING) and rises(me)


def _fall(me: Creature) -> None:
    me.dropped = True
    if me.flags & c.DOOMED or not (me.makes_death_saves or me.flags & c.RISES):
        kill(me)
        return
    tell(me, "{0} drops.")
    me.successes = me.failures = 0
    active_effects.refresh(me)
    me.fight.stale = True


def kill(me: Creature) -> None:
    if not me.dead:
        tell(
            me,
            "{0} {1:dies}.",
            me.hp == 0 and not me.makes_death_saves and me.line is me.fight.party,
        )
        me.line.damage_taken += me.hp if me.counted else 0
        me.hp, me.dead, me.died_in = 0, True, me.fight.round
        active_effects.refresh(me)
        me.fight.stale = True
        if me.death_burst is not None:
            me.bursting = me.fight.unsettled = True


def newly_dead(me: Creature) -> bool:
    """Whether it died in the last minute, and has a life to come back to."""
    lately = me.dead and me.fight.round - me.died_in < r.A_MINUTE
    return lately and me.makes_death_saves and me.max_hp > 0 and me.strength > 0 and not me.fled


def heal(me: Creature, amount: int) -> None:
    if me.dead or amount <= 0 or me.hp >= me.max_hp or me.flags & c.NO_HEALING:
        return
    was_down = me.hp == 0
    gained = min(amount, me.max_hp - me.hp)
    me.hp, me.fight.version = me.hp + gained, me.fight.version + 1
    tell(me, "{0} regains {1} hp, and has {2}.", gained, me.hp)
    active_effects.end_if(me, r.IF_HEALED)
    if was_down:
        if me.falls_prone and not me.condition_immunities & c.PRONE:
            active_effects.attach(me, me.fight.prone, me)
        active_effects.refresh(me)
        me.fight.stale = True


def drain(me: Creature, amount: int) -> None:
    me.max_hp = max(0, me.max_hp - amount)
    me.hp = min(me.hp, me.max_hp)
    tell(me, "{0}'s maximum falls to {1} hp.", me.max_hp)
    if me.max_hp == 0:
        kill(me)


def _fail_death_saves(me: Creature, count: int) -> None:
    if me.successes >= DEATH_SAVES:
        me.successes = me.failures = 0
    me.failures += count
    tell(me, "{0} has failed {1} of 3 death saves.", min(me.failures, DEATH_SAVES))
    if me.failures >= DEATH_SAVES:
        kill(me)


def death_save(me: Creature) -> None:
    """10 or more succeeds, a 1 fails twice, and a 20 restores a hit point."""
    if me.successes >= DEATH_SAVES:
        return
    face = rolls.d20(me, -1 if me.save_disadvantage & r.ALL_SAVES == r.ALL_SAVES else 0, False)
    bonus = rolls.save_dice(me)
    tell(me, "{0} rolls a death save: {1}{2:+}.", face, bonus)
    if face == 20:
        heal(me, 1)
    elif face == 1 or face + bonus < 10:
        _fail_death_saves(me, 2 if face == 1 else 1)
    else:
        me.successes += 1
