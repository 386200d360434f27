"""Rules: what a creature can afford to do, and paying for it."""

from tabletop_odds.dnd.model import conditions as c
from tabletop_odds.dnd.sim import lasting
from tabletop_odds.dnd.sim import records as r
from tabletop_odds.dnd.sim.records import Creature, Option


def casting(option: Option) -> int:
    """How it counts towards the limit on spells in a turn."""
    if option.spell == r.NO_SPELL:
        return 0
    slot = r.SLOT_SPENT if option.slot else 0
    if option.bonus:
        return slot | r.BONUS_SPELL
    return slot | r.LEVELLED_SPELL if option.spell else 0


def within_spell_limit(me: Creature, cast: int, more: int) -> bool:
    """2014: beside a bonus action's spell, only a cantrip. 2024: one slot a turn."""
    if me.modern:
        return not cast & more & r.SLOT_SPENT
    both = r.BONUS_SPELL | r.LEVELLED_SPELL
    return (cast | more) & both != both


def available(me: Creature, option: Option) -> bool:
    if me.left[option.pool] < option.spends or not me.left[option.charge]:
        return False
    if option.bonus and not me.bonus_left:
        return False
    if option.needs is not None and not lasting.has(me, option.needs):
        return False
    if option.spell == r.NO_SPELL:
        return True
    return not me.flags & c.NO_SPELLS and within_spell_limit(me, me.cast, casting(option))


def can_react(me: Creature) -> bool:
    hindered = me.flags & (c.NO_REACTIONS | c.SLOWED) != 0
    return me.reaction_left and me.up and not me.surprised and not hindered


def pay(me: Creature, option: Option) -> None:
    me.left[option.pool] -= option.spends
    if option.charge:
        me.left[option.charge] = 0
    if option.bonus:
        me.bonus_left = False
    me.cast |= casting(option)
