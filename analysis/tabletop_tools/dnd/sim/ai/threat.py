"""How much damage each creature can do, by which it and its options are judged."""

from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.records import Creature, Effect, Fight, Line, Option, Strike
from tabletop_tools.dnd.sim.rules import facing

_DAMAGE, _BY_ROLLS, _CHANCE, _PERIL, _ON_THE_CHARMED, _BLOW, _AURAS, _HIT_WITH = range(8)


def _caught(me: Creature, strike: Strike) -> float:
    """How many foes it catches. A minion counts for little, as it will not be there for long."""
    total = most = 0
    for foe in me.foes.members:
        if foe.master is None:
            total, most = total + foe.full_hp, max(most, foe.full_hp)
    return min(float(strike.catches), total / most)


def _against(me: Creature, foe: Creature, strikes: list[Strike], rolls_only: bool) -> float:
    """With every area as full as these foes can make it."""
    total, missed = 0.0, 1.0
    for strike in strikes:
        if rolls_only and strike.save != r.NO_SAVE:
            continue
        fits = worth.of_type(foe, strike.only) and facing.holds(strike.when, me, foe, strike)
        if strike.otherwise is not None and not fits:
            strike = strike.otherwise
        if facing.holds(strike.when, me, foe, strike):
            strike = worth.best_swing(me, foe, strike)
            chance = worth.lands(me, foe, strike)
            landed = worth.on_landing(me, foe, strike, chance)
            each = chance * landed + (1 - chance) * worth.otherwise(foe, strike, landed)
            total += each * strike.count * _caught(me, strike)
            for _ in range(strike.count if strike.save == r.NO_SAVE else 0):
                missed *= 1 - chance
    return total if me.once is None else total + (1 - missed) * me.once.dice.mean


def _gravity(me: Creature, foe: Creature, strike: Strike, effect: Effect) -> float:
    if effect.on_self or not worth.can_take(me, foe, effect, strike):
        return 0.0
    gravity = effect.gravity
    if effect.drains_strength is not None:
        gravity += effect.drains_strength.mean / foe.full_strength
    if effect.save == r.NO_SAVE:
        return gravity
    return gravity * worth.fails(foe, effect.save, effect.dc, strike.magical, 0)


def _peril(me: Creature, foe: Creature, strike: Strike) -> float:
    """What its effects are as bad as, in hit points."""
    if not worth.of_type(foe, strike.only):
        return 0.0
    share = 0.0
    for effect in strike.effects:
        share += _gravity(me, foe, strike, effect)
    times = strike.count * _caught(me, strike)
    return share and min(1.0, share) * worth.lands(me, foe, strike) * times * foe.full_hp


def _blow(me: Creature, foe: Creature) -> float:
    if me.opportunity is None:
        return 0.0
    chance = worth.lands(me, foe, me.opportunity)
    landed = worth.on_landing(me, foe, me.opportunity, chance)
    return chance * (landed if me.once is None else landed + me.once.dice.mean)


def _hit_with(me: Creature, foe: Creature) -> float:
    """By the foe's first attack roll."""
    for strike in foe.actions[0].strikes:
        if strike.save == r.NO_SAVE:
            return max(0.05, worth.lands(foe, me, strike))
    return worth.HITS


def _measure(me: Creature, foe: Creature, strikes: list[Strike], what: int) -> float:
    if what in (_DAMAGE, _BY_ROLLS):
        return _against(me, foe, strikes, what == _BY_ROLLS)
    if what in (_BLOW, _HIT_WITH):
        return _blow(me, foe) if what == _BLOW else _hit_with(me, foe)
    total = 0.0
    if what == _AURAS:
        for trait in me.traits:
            total += 0.0 if trait.aura is None else _peril(me, foe, trait.aura)
        return total
    for strike in strikes:
        if what == _CHANCE:
            total += worth.lands(me, foe, strike) / len(strikes)
        elif what == _PERIL:
            total += _peril(me, foe, strike)
        elif strike.when in (r.TARGET_CHARMED, r.CHARMED_OR_HELD, r.AT_ITS_MERCY):
            chance = worth.lands(me, foe, strike)
            total += chance * worth.on_landing(me, foe, strike, chance)
    return total


def _rounded(figure: float) -> float:
    """So that near ties are ties."""
    return int(figure * 1e9 + 0.5) / 1e9


def _mean(me: Creature, strikes: list[Strike], what: int) -> float:
    """Against the foes by their hit points, lest a minion change how it fights their master."""
    total, each, seen, measured = 0.0, 0.0, 0, -1
    for foe in me.fight.creatures:
        if foe.line is me.foes and foe.master is None:
            if foe.twin != measured:
                each, measured = _measure(me, foe, strikes, what), foe.twin
            total, seen = total + foe.full_hp * each, seen + foe.full_hp
    return _rounded(total / seen)


def _rate(me: Creature, option: Option) -> float:
    """Its mean damage. `at_best` also counts the room left in its area."""
    option.at_best = mean = option.share * _mean(me, option.strikes, _DAMAGE)
    if len(option.strikes):
        option.at_best *= max(1.0, option.strikes[0].catches / len(me.foes.members))
    return mean


def _best(me: Creature, options: list[Option]) -> float:
    """The best of those that are never used up. The best of all raises its `danger`."""
    most = 0.0
    for option in options:
        mean = _rate(me, option)
        if option.alongside is not None:
            mean += _rate(me, option.alongside)
        me.danger = max(me.danger, mean / option.cost)
        free = not (option.spends or option.charge) and option.needs is None
        peril = option.share * _mean(me, option.strikes, _PERIL)
        me.peril = max(me.peril, peril if free else peril / 2)
        me.on_the_charmed = max(me.on_the_charmed, _mean(me, option.strikes, _ON_THE_CHARMED))
        if free:
            most = max(most, mean / option.cost)
            for strike in option.strikes:
                me.at_will |= strike.kinds
    return most


def _size_up_its_range(me: Creature) -> None:
    """What it can do to a foe out of reach, and how far off it can stay with nothing lost."""
    normal = r.ANY_DISTANCE if me.lead is None else me.lead.normal
    melee = facing.fights_in_melee(me) and normal < r.ANY_DISTANCE
    me.afar = 0.0 if melee else me.steady
    me.furthest = r.ANY_DISTANCE if melee else normal
    if len(me.backup.strikes) and melee:
        me.afar = me.backup.at_best
    best = 0.0
    for option in me.legendary_actions:
        if option.at_best / option.cost > best and option.strikes[0].catches == 1:
            best, reach = option.at_best / option.cost, option.strikes[0].normal + option.moves
            me.furthest = min(reach, me.furthest if not melee else r.ANY_DISTANCE)
    for trait in me.traits:
        if trait.aura is not None:
            me.furthest = min(me.furthest, trait.aura.size)
    for strike in me.legendary:
        me.furthest = min(me.furthest, strike.normal)


def size_up_one(me: Creature) -> None:
    leeway, me.leeway, me.peril = me.leeway, r.ANY_DISTANCE, 0.0
    legendary = me.legendary_uses * _best(me, me.legendary_actions)
    once, me.once = me.once, None
    legendary += _mean(me, me.legendary_attacks.strikes, _DAMAGE)
    me.once, me.danger = once, 0.0
    _rate(me, me.backup)
    _best(me, me.extras)
    lair = _best(me, me.lair_actions)
    usual = _best(me, me.actions) + _best(me, me.bonuses) + legendary + lair
    me.steady, me.danger = usual, me.danger + legendary
    me.threat = (2 * usual + max(usual, me.danger)) / 3
    strikes = me.actions[0].strikes
    in_all = _mean(me, strikes, _DAMAGE)
    me.by_rolls = _mean(me, strikes, _BY_ROLLS) / in_all if in_all else 1.0
    me.hits_with, me.is_hit_with = _mean(me, strikes, _CHANCE), _mean(me, strikes, _HIT_WITH)
    me.blow, me.peril = _mean(me, strikes, _BLOW), me.peril + _mean(me, strikes, _AURAS)
    _size_up_its_range(me)
    me.leeway = leeway


def _share_by_rolls(line: Line) -> float:
    by_rolls = in_all = 1e-9
    for me in line.members:
        by_rolls, in_all = by_rolls + me.threat * me.by_rolls, in_all + me.threat
    return _rounded(by_rolls / in_all)


def size_up(fight: Fight) -> None:
    """Once, before the first fight. Those who share a stat block are judged alike."""
    fight.sized = True
    for me in fight.creatures:
        twin = fight.creatures[me.twin]
        if twin is me:
            size_up_one(me)
        me.steady, me.threat, me.danger = twin.steady, twin.threat, twin.danger
        me.peril, me.on_the_charmed = twin.peril, twin.on_the_charmed
        me.by_rolls, me.at_will = twin.by_rolls, twin.at_will
        me.hits_with, me.is_hit_with = twin.hits_with, twin.is_hit_with
        me.blow, me.afar, me.furthest = twin.blow, twin.afar, twin.furthest
    fight.party.by_rolls = _share_by_rolls(fight.party)
    fight.monsters.by_rolls = _share_by_rolls(fight.monsters)
