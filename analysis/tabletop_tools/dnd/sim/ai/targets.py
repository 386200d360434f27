"""Whom to strike, heal or help."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.records import Creature, Effect, Line, Option, Strike
from tabletop_tools.dnd.sim.rules import active_effects, facing, space, wounds
from tabletop_tools.dnd.sim.rules.roller import luck

_LAST, _FIRST = 1e9, -1e6
_LEAVE_ALONE, _POINTLESS, _FAR = 1e6, 2e6, 1e3
STAYS = 1.5
"""A clever monster leaves its foe only for one who is this many times better to attack."""
PROVOKING = 6.0
"""A target loses half its appeal if this many times the damage provoked equals a round's own."""
BESET = 2
"""A dim monster does not leave its foe for one who has this many on it already."""


def draw_lots(me: Creature) -> None:
    if me.line.targeting == r.RANDOM:
        for foe in me.foes.members:
            foe.lot = luck(me)
        me.fight.version += 1


def forget(line: Line) -> None:
    for member in line.members:
        member.chosen = False


def worth_finishing(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether to strike one who is down, lest it rise or be healed, or one in its thrall.

    A thrall who lives through a blow may break free.
    """
    if strike.when == r.TARGET_CHARMED or strike.when == r.CHARMED_OR_HELD:
        for it in active_effects.effects_on(foe):
            if it.effect.save_ends & r.ON_DAMAGE and foe.hp > strike.parts[0].dice.mean:
                return False
        return foe.hp > 0
    if foe.hp or strike.harmless:
        return not foe.hp and strike.when == r.TARGET_DOWN
    if foe.flags & c.RISES:
        return not foe.burnt and strike.kinds & foe.stopped_by != 0
    if me.line.ruthless and strike.catches == 1:
        for ally in foe.line.members:
            if ally.heals and ally.up:
                return True
    return False


def suits(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether it is one whom the strike could affect, wherever it stands."""
    if not worth.of_type(foe, strike.only) or foe.size > strike.max_size:
        return False
    saved = strike.harmless or strike.save != r.NO_SAVE
    if saved and len(strike.effects) and not worth.could_matter(me, foe, strike):
        return False
    return facing.holds(strike.when, me, foe, strike)


def _eligible(me: Creature, foe: Creature, strike: Strike) -> bool:
    if foe.chosen or not (foe.up or worth_finishing(me, foe, strike)):
        return False
    return suits(me, foe, strike) and facing.reaches(me, foe, strike)


def convenience(me: Creature, foe: Creature, strike: Strike) -> float:
    """From 1, if it can strike this foe without provoking an attack, down towards 0."""
    risk = me.threatened if foe.way < 0 else foe.way
    if not risk or space.gap(me, foe) <= strike.longest:
        return 1.0
    return (1 + me.threat) / (1 + me.threat + PROVOKING * risk)


def _menace(foe: Creature) -> float:
    """What dropping it would stop: its own damage, its spell, and its picking up the others."""
    menace = 1 + foe.threat * (2 if foe.concentrating else 1)
    return menace + foe.line.threat if foe.heals else menace


def _harm(foe: Creature) -> float:
    """A healer keeps one more of its side in the fight."""
    kept = foe.line.threat / foe.line.standing if foe.heals and foe.line.standing > 1 else 0.0
    return 1 + kept + (foe.threat + foe.peril) * (2 if foe.concentrating else 1)


def _gain(me: Creature, foe: Creature, strike: Strike) -> float:
    """How much of the harm that this foe does would be ended, counting the share of it felled."""
    if strike.catches > 1:
        return _harm(foe) / (foe.hp + foe.temp_hp)
    dealt = worth.of_strike(me, foe, worth.best_swing(me, foe, strike))
    if me.once is not None and me.once_left and strike.save == r.NO_SAVE:
        dealt += worth.HITS * min(foe.hp, worth.part_mean(me.once, me, foe, strike, 0.0))
    return _harm(foe) * dealt / (foe.hp + foe.temp_hp)


def _attackers(me: Creature, foe: Creature) -> int:
    """How many others of its side are going for this foe."""
    count = 0
    for ally in me.line.members:
        count += (ally.target is foe) & ally.up & (ally is not me)
    return count


def _sensible(me: Creature, foe: Creature, strike: Strike) -> float:
    """Heroes gang up. Monsters spread out, and stay on a foe. Ties go to the nearest."""
    appeal, far = convenience(me, foe, strike), space.gap(me, foe) / _FAR
    if me.line is me.fight.party:
        return -_gain(me, foe, strike) * appeal * (1 - far)
    if me.clever:
        appeal *= (1 + foe.impression) * (STAYS if me.target is foe else 1)
        return -_gain(me, foe, strike) * appeal / (1 + _attackers(me, foe))
    if appeal < 1:
        return 2 * _FAR + far
    if me.grudge is foe and (me.target is foe or _attackers(me, foe) < BESET):
        return -2.0
    if me.target is foe:
        return -1.0
    return _attackers(me, foe) + foe.back * (_FAR if me.dim else 0.5) + far


def _priority(me: Creature, foe: Creature, strike: Strike) -> float:
    """The lowest is struck first."""
    rule = me.line.targeting
    if not foe.up:
        return _FIRST
    if me.foes.standing == 1:
        return 0.0
    if strike.harmless and len(strike.effects):
        return -worth.of_strike(me, foe, strike) * (1 + foe.impression)
    if me.line.sensible and not worth.can_hurt(foe, strike):
        return _POINTLESS
    if foe.endings & r.IF_DAMAGED and foe.flags & c.INCAPACITATED:
        return _LEAVE_ALONE + foe.hp
    if me.line.sensible and (foe.fleeing or active_effects.under(foe, me, c.CHARMED)):
        return _LEAVE_ALONE + foe.hp
    if rule == r.SENSIBLE and strike.inflicts & foe.flags & c.INCAPACITATED:
        return _LEAVE_ALONE / 2
    if rule == r.SENSIBLE:
        return _sensible(me, foe, strike)
    if rule == r.BEST:
        appeal = _menace(foe) * convenience(me, foe, strike)
        return -worth.of_strike(me, foe, strike) * appeal / (foe.hp + foe.temp_hp)
    if convenience(me, foe, strike) < 1:
        return _LEAVE_ALONE / 2
    if rule == r.WEAKEST or rule == r.HEALTHIEST:
        return float(foe.hp if rule == r.WEAKEST else -foe.hp)
    if rule == r.MOST_DANGEROUS:
        return -foe.danger
    return foe.lot if rule == r.RANDOM else 0.0


def _no_better(me: Creature, foe: Creature, best: Creature) -> bool:
    """Of two like monsters in a like state, a hero need not think about the healthier."""
    if foe.twin != best.twin or foe.hp + foe.temp_hp < best.hp + best.temp_hp:
        return False
    if space.gap(me, foe) < space.gap(me, best) and (foe.hp == best.hp or me.threatened):
        return False
    alike = foe.flags == best.flags and foe.endings == best.endings and not foe.concentrating
    return alike and best.way <= 0 and not best.fleeing


def _at_most(me: Creature, foe: Creature, strike: Strike) -> float:
    """A quick figure for a plain attack's gain, as if it could not miss."""
    plain = not len(strike.effects) and strike.with_power is None
    if not plain or foe.vulnerabilities or foe.stopped_by or foe.flags & c.HELPLESS:
        return _LAST
    dealt = me.once.dice.mean if me.once is not None and me.once_left else 0.0
    for part in strike.parts:
        dealt += part.dice.mean
    sure = _harm(foe) * min(1.0, dealt / (foe.hp + foe.temp_hp))
    return _LAST if me.singles_out or strike.catches > 1 else sure * convenience(me, foe, strike)


def foe_for(me: Creature, strike: Strike) -> Creature | None:
    """The first choice among those not yet chosen."""
    best, lowest = None, _LAST
    gangs_up = me.line.targeting == r.SENSIBLE and me.line is me.fight.party and not strike.harmless
    gangs_up = gangs_up and not (me.once is not None and me.once_left and me.once.when != r.ALWAYS)
    for foe in me.foes.members:
        if foe.dead or (gangs_up and best is not None and _no_better(me, foe, best)):
            continue
        if gangs_up and lowest < 0 and foe.up and _at_most(me, foe, strike) < -lowest:
            continue
        if _eligible(me, foe, strike):
            priority = _priority(me, foe, strike)
            if priority == 0 and me.line.in_order and not strike.harmless:
                return foe
            if priority < lowest:
                best, lowest = foe, priority
    return best


def quarry(me: Creature, mark: Effect) -> Creature:
    """Whom its usual attacks would go for; or itself, if it could not mark that one."""
    for strike in me.actions[0].strikes:
        foe = foe_for(me, strike)
        if foe is not None:
            unlimited = mark.marks_within == r.ANY_DISTANCE
            seen = space.gap(me, foe) <= mark.marks_within and facing.sees(me, foe)
            return foe if unlimited or seen else me
    return me


def first_choice(me: Creature, strike: Strike) -> Creature | None:
    """As `foe_for`, with nobody chosen. It is worked out again only once something has changed."""
    if strike.version != me.fight.version or strike.leeway != me.leeway:
        stays = me.line is me.fight.monsters and not me.clever and me.grudge is None
        held = me.target if stays and me.aimed_at is None else me.aimed_at
        if held is not None and stays_on(me, held, strike):
            strike.first_choice = held
        else:
            strike.first_choice = foe_for(me, strike)
        strike.version, strike.leeway = me.fight.version, me.leeway
    return strike.first_choice


def likely(me: Creature, strike: Strike) -> Creature | None:
    """To judge a strike by: the target of its usual attacks, if that one will do."""
    if me.lead is not None and me.lead is not strike and not me.lead.harmless:
        foe = first_choice(me, me.lead)
        if foe is not None and stays_on(me, foe, strike):
            return foe
    return first_choice(me, strike)


def stays_on(me: Creature, foe: Creature, strike: Strike) -> bool:
    """Whether the foe that it has set about is within reach, with no reason to think again."""
    if me.line.targeting != r.SENSIBLE or strike.harmless or strike.catches > 1 or not foe.up:
        return False
    if space.gap(me, foe) > strike.normal or foe.fleeing or foe.endings & r.IF_DAMAGED:
        return False
    plain = foe.line is me.foes and not foe.flags & (c.CHARMED | strike.inflicts & c.INCAPACITATED)
    return plain and _eligible(me, foe, strike) and worth.can_hurt(foe, strike)


def choose(me: Creature, strike: Strike, foe: Creature) -> None:
    """Mark as chosen this foe, and as many of the next best as the strike is for."""
    foe.chosen = True
    if strike.catches == 1:
        return
    for it in me.foes.members:  # For now, so that they are passed over
        it.chosen = it.chosen or space.gap(foe, it) > strike.targets_within
    for _ in range(min(strike.catches, len(me.foes.members)) - 1):
        other = foe_for(me, strike)
        if other is None:
            break
        other.chosen = True
    for it in me.foes.members:
        it.chosen = it is foe or (it.chosen and space.gap(foe, it) <= strike.targets_within)


def share_darts(me: Creature, dart: Strike) -> None:
    """Each foe gets as many as should drop it, and the first gets any that are left over."""
    left, foe = dart.count, foe_for(me, dart)
    first = foe
    while foe is not None and left:
        foe.darts = min(left, 1 + int((foe.hp + foe.temp_hp) / (dart.parts[0].dice.mean + 0.01)))
        foe.chosen, left = True, left - foe.darts
        foe = foe_for(me, dart)
    forget(me.foes)
    if first is not None:
        first.darts += left


def spare_the_strong(me: Creature, pool: float) -> None:
    """Leave chosen only the weakest, for as long as their hit points fit in the pool."""
    for it in me.fight.creatures:
        it.gain = pool
        for other in me.fight.creatures:
            sooner = other.hp < it.hp or (other.hp == it.hp and other.place <= it.place)
            it.gain -= other.hp if other.chosen and sooner else 0
    for it in me.fight.creatures:
        it.chosen = it.chosen and it.gain >= 0 and it.hp > 0


def can_get_to(me: Creature, ally: Creature, distance: int) -> bool:
    """As the crow flies."""
    leeway = 0 if me.anchored else me.leeway
    return space.gap(me, ally) <= distance + leeway and space.can_rise_to(me, ally, distance)


def _can_help(me: Creature, ally: Creature, option: Option) -> bool:
    if ally is me:
        return not (ally.chosen or option.revives or option.others_only)
    apart = (me.flags | ally.flags) & (c.SWALLOWED | c.BANISHED) != 0
    suited = wounds.newly_dead(ally) if option.revives else not ally.dead
    if ally.chosen or not suited or option.self_only or apart:
        return False
    if me.threatened and option.targets > 1 and option.heal is None:  # The rest can do without.
        return space.gap(me, ally) <= option.range
    return can_get_to(me, ally, option.range)


def room(ally: Creature, option: Option) -> int:
    """The most that this could heal."""
    return int(ally.max_hp * (option.divided if option.divided else 1.0)) - ally.hp


def patient(me: Creature, option: Option) -> Creature | None:
    """The ally, not yet chosen, with the least share of its hit points."""
    best, lowest = None, 1.0
    for ally in me.line.members:
        hurt = ally.hp < lowest * ally.max_hp and room(ally, option) > 0
        curable = hurt and not ally.flags & (c.NO_HEALING | c.PETRIFIED | c.GONE)
        if curable and _can_help(me, ally, option):
            best, lowest = ally, ally.hp / ally.max_hp
    return best


def neediest(me: Creature, option: Option) -> Creature | None:
    """Whom it would heal first, or else the furthest of those whom it would help."""
    if option.heal is not None:
        return patient(me, option)
    choose_friends(me, option)
    furthest = me
    for ally in me.line.members:
        if ally.chosen and space.gap(me, ally) > space.gap(me, furthest):
            furthest = ally
    forget(me.line)
    return furthest


def choose_friends(me: Creature, option: Option) -> float:
    """Mark as chosen the allies who would gain most from its effects. Returns what they gain."""
    for ally in me.line.members:
        ally.gain = -_LAST
        if ally.up and _can_help(me, ally, option):
            ally.gain = 0.0
            for effect in option.effects:
                if effect.against_target and effect.marks_within < r.ANY_DISTANCE:
                    foe = quarry(ally, effect)
                    if foe is ally or wounds.ignores_spell(foe, option.spell):
                        continue
                if not effect.on_self or ally is me:
                    ally.gain += worth.of_effect(me, ally, effect, 1.0)
    total = 0.0
    for _ in range(option.targets):
        best = me
        for ally in me.line.members:
            if not ally.chosen and (best.chosen or ally.gain > best.gain):
                best = ally
        if not best.chosen and best.gain > -_LAST:
            best.chosen = True
            total += best.gain
    return total
