"""Choices: how much damage each creature can do, by which it and its options are judged."""

from tabletop_odds.dnd.sim import ranks, worth
from tabletop_odds.dnd.sim import records as r
from tabletop_odds.dnd.sim.records import Creature, Fight, Option, Strike

SAMPLE = 8
"""Of more foes than this, only some are looked at."""


def _against(me: Creature, foe: Creature, strikes: list[Strike], rolls_only: bool) -> float:
    """With every area as full as these foes can make it."""
    total, missed = 0.0, 1.0
    for strike in strikes:
        if rolls_only and strike.save != r.NO_SAVE:
            continue
        if strike.otherwise is not None and not ranks.holds(strike.when, me, foe, strike):
            strike = strike.otherwise
        if ranks.holds(strike.when, me, foe, strike):
            chance = worth.lands(me, foe, strike)
            landed = worth.on_landing(me, foe, strike, chance)
            each = chance * landed + (1 - chance) * worth.otherwise(foe, strike, landed)
            total += each * strike.count * min(strike.catches, len(me.foes.members))
            for _ in range(strike.count if strike.save == r.NO_SAVE else 0):
                missed *= 1 - chance
    return total if me.once is None else total + (1 - missed) * me.once.dice.mean


def _mean_damage(me: Creature, strikes: list[Strike], rolls_only: bool) -> float:
    """Against a foe taken at random, rounded so that near ties are ties."""
    foes = 0
    for foe in me.foes.members:
        foes += int(foe.master is None)
    total, seen = 0.0, 0
    for n in range(0, foes, (foes + SAMPLE - 1) // SAMPLE):
        total += _against(me, me.foes.members[n], strikes, rolls_only)
        seen += 1
    return int(total / seen * 1e9 + 0.5) / 1e9


def _rate(me: Creature, option: Option) -> float:
    """Its mean damage. `at_best` also counts the room left in its area."""
    option.at_best = mean = _mean_damage(me, option.strikes, False)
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
        if not (option.spends or option.charge) and option.needs is None:
            most = max(most, mean / option.cost)
    return most


def _size_up(me: Creature) -> None:
    legendary = me.legendary_uses * _best(me, me.legendary_actions)
    once, me.once = me.once, None
    legendary += _mean_damage(me, me.legendary_attacks.strikes, False)
    me.once, me.danger = once, 0.0
    _rate(me, me.backup)
    _best(me, me.extras)
    usual = _best(me, me.actions) + _best(me, me.bonuses) + legendary
    me.danger += legendary
    me.threat = (2 * usual + max(usual, me.danger)) / 3
    in_all = _mean_damage(me, me.actions[0].strikes, False)
    me.by_rolls = _mean_damage(me, me.actions[0].strikes, True) / in_all if in_all else 1.0


def size_up(fight: Fight) -> None:
    """Once, before the first fight. Those who share a stat block are judged alike."""
    fight.sized = True
    fight.party.by_rolls = fight.monsters.by_rolls = 0.0
    for me in fight.creatures:
        twin = fight.creatures[me.twin]
        if twin is me:
            _size_up(me)
        me.threat, me.danger, me.by_rolls = twin.threat, twin.danger, twin.by_rolls
        me.line.by_rolls += me.by_rolls
    fight.party.by_rolls /= len(fight.party.members)
    fight.monsters.by_rolls /= len(fight.monsters.members)
