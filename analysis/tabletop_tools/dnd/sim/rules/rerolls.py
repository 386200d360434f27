"""A second chance at a d20, for its roller or against it."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Option
from tabletop_tools.dnd.sim.rules import costs, facing, space
from tabletop_tools.dnd.sim.rules.roller import roll, tell


def _might_turn(option: Option, short_by: int) -> bool:
    """A die is spent only where it has about an even chance."""
    return option.rerolls or (option.die is not None and short_by <= option.die.mean + 0.5)


def could_pass(me: Creature, ability: int, dc: int) -> bool:
    """Whether a 20 would be enough for a save, with any of its second chances."""
    for option in me.reactions:
        best = 20 + me.saves[ability] + me.ward + option.reroll_bonus
        if option.trigger == r.ON_OWN_SAVE and (best >= dc or not option.rerolls):
            return True
    return False


def take(me: Creature, trigger: int, short_by: int) -> Option | None:
    """Pay for one of its own second chances. These take no reaction."""
    for option in me.reactions:
        if (
            option.trigger == trigger
            and _might_turn(option, short_by)
            and costs.available(me, option)
        ):
            costs.pay(me, option)
            tell(me, "{0} uses {1}.", option)
            return option
    return None


def take_beforehand(me: Creature, trigger: int) -> bool:
    """Pay for an edge on a roll that is yet to be made."""
    for option in me.reactions:
        if option.trigger == trigger and option.beforehand and costs.available(me, option):
            costs.pay(me, option)
            tell(me, "{0} uses {1}.", option)
            return True
    return False


def added(me: Creature, option: Option) -> int:
    if option.die is None:
        return 0
    amount = roll(me, option.die)
    tell(me, "{0} changes the roll by {1}.", amount)
    return amount


def spoiled(attacker: Creature, target: Creature, by: int) -> bool:
    """Whether someone on the target's side turns a hit, by taking at least `by` off its roll."""
    for ally in target.line.members:
        for option in ally.reactions:
            fits = option.trigger == r.ON_ALLY_HIT and _might_turn(option, by)
            fits = fits and not (option.charms and attacker.condition_immunities & c.CHARMED)
            able = fits and costs.can_react(ally) and costs.available(ally, option)
            if able and facing.sees(ally, attacker) and space.gap(ally, attacker) <= option.range:
                costs.pay_to_react(ally, option)
                return added(ally, option) >= by
    return False
