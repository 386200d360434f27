"""What a creature can afford to do, and paying for it."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Option
from tabletop_tools.dnd.sim.rules import active_effects
from tabletop_tools.dnd.sim.rules.roller import tell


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
    if option.bonus and (not me.bonus_left or me.flags & c.NO_BONUS_ACTIONS):
        return False
    if option.needs is not None and not active_effects.has(me, option.needs):
        return False
    if option.spell == r.NO_SPELL:
        return True
    return not me.flags & c.NO_SPELLS and within_spell_limit(me, me.cast, casting(option))


def can_react(me: Creature) -> bool:
    hindered = me.flags & (c.NO_REACTIONS | c.SLOWED) != 0
    again = me.flags & c.REACTIVE != 0 and me.reacted_in != me.fight.turn
    return (me.reaction_left or again) and me.up and not me.surprised and not hindered


def pay(me: Creature, option: Option) -> None:
    me.left[option.pool] -= option.spends
    if option.charge:
        me.left[option.charge] = 0
    if option.bonus:
        me.bonus_left = False
    me.cast |= casting(option)


def pay_to_react(me: Creature, option: Option) -> None:
    me.reaction_left, me.reacted_in = False, me.fight.turn
    cast = me.cast
    pay(me, option)
    me.cast = cast
    tell(me, "{0} reacts with {1}.", option)
