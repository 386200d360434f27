"""The d20, in attack rolls, saving throws and checks."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.model.fields import NEVER
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Effect, Strike
from tabletop_tools.dnd.sim.rules import control_variates, costs, facing, rerolls
from tabletop_tools.dnd.sim.rules.active_effects import effects_on, works
from tabletop_tools.dnd.sim.rules.roller import die, roll, tell

FAILED_OUTRIGHT = -100


def d20(me: Creature, edge: int, lucky: bool) -> int:
    """With `edge` more dice, the best; with -1, the worse of two. Luck re-rolls one 1."""
    kept = 0
    for n in range(1 + abs(edge)):
        face = die(me, 20)
        if face == 1 and lucky:
            face, lucky = die(me, 20), False
        if n == 0 or (face > kept if edge > 0 else face < kept):
            kept = face
    return kept


def sapped(me: Creature) -> int:
    """How far its Strength modifier has been drained."""
    return me.full_strength // 2 - me.strength // 2


def is_automatic(strike: Strike) -> bool:
    return strike.hit_chance == 1 and strike.crit_range == NEVER


def attack_bonus(me: Creature, foe: Creature, strike: Strike) -> int:
    bonus = strike.to_hit - (sapped(me) if strike.by_strength else 0)
    if strike.to_hit_dice is not None:
        bonus += roll(me, strike.to_hit_dice)
    for it in effects_on(me):
        if it.effect.to_hit is not None and works(it):
            fits = facing.holds(it.effect.to_hit_when, me, foe, strike)
            bonus += roll(me, it.effect.to_hit) if fits else 0
    return bonus


def fails_outright(me: Creature, ability: int) -> bool:
    return me.flags & c.FAILS_STR_AND_DEX != 0 and ability <= r.DEX


def chosen_save(me: Creature, strike: Strike) -> int:
    """Where it has the choice of two, the one with the higher bonus."""
    better = strike.or_save != r.NO_SAVE and me.saves[strike.or_save] > me.saves[strike.save]
    return strike.or_save if better else strike.save


def save_edge(me: Creature, ability: int, magical: bool, against: int) -> int:
    about = against | r.STR_SAVES << ability
    helped = (
        (me.save_advantage | r.RESISTED) & about != 0
        or (magical and me.flags & c.MAGIC_RESISTANCE != 0)
        or (me.flags & c.FRENZIED != 0 and 2 * me.hp <= me.max_hp)
    )
    hindered = (
        me.save_disadvantage & about != 0
        or (against == r.CONCENTRATION and me.flags & c.DISTRACTED != 0)
        or (ability == r.DEX and me.flags & c.RESTRAINED != 0)
        or (ability == r.STR and me.flags & c.WEAKENED != 0)
    )
    return int(helped) - int(hindered)


def save_dice(me: Creature) -> int:
    bonus = 0
    for it in effects_on(me):
        if it.effect.saves is not None and works(it):
            bonus += roll(me, it.effect.saves)
    return bonus


def _help_with(me: Creature, short_by: int) -> int:
    """What an ally's reaction, or its own, adds to a save that it would turn."""
    for ally in me.line.members:
        for option in ally.reactions:
            if option.adds >= short_by and costs.can_react(ally) and costs.available(ally, option):
                costs.pay_to_react(ally, option)
                return option.adds
    return 0


def _roll_save(me: Creature, ability: int, dc: int, edge: int, more: int, dire: bool) -> int:
    face = d20(me, edge, False)
    bonus = me.saves[ability] + more + save_dice(me) - (sapped(me) if ability == r.STR else 0)
    control_variates.note(
        me, r.SAVE_LUCK, (1 + dire) * control_variates.surprise(face, dc - bonus, edge)
    )
    tell(
        me, "{0} rolls a {1:ability} save{2:edge}: {3}{4:+} against DC {5}, and {6:passes}.",
        ability, edge, face, bonus, dc, face + bonus - dc,
    )  # fmt: skip
    return face + bonus - dc


def save(me: Creature, ability: int, dc: int, magical: bool, against: int, dire: bool) -> int:
    """The margin of a saving throw `against` some conditions: 0 or more succeeds.

    Legendary resistance and second chances are kept for a failure that would be `dire`.
    """
    if magical and me.flags & c.MAGIC_PROOF:
        tell(me, "{0} shrugs off the magic.")
        return 0
    if fails_outright(me, ability):
        margin = FAILED_OUTRIGHT
        tell(me, "{0} fails a {1:ability} save outright.", ability)
    else:
        edge = save_edge(me, ability, magical, against)
        edge += int(dire and edge <= 0 and rerolls.take_beforehand(me, r.ON_OWN_SAVE))
        margin = _roll_save(me, ability, dc, edge, 0, dire)
        hopeful = margin < 0 and dire and rerolls.could_pass(me, ability, dc)
        again = rerolls.take(me, r.ON_OWN_SAVE, -margin) if hopeful else None
        if again is not None and again.rerolls:
            margin = _roll_save(me, ability, dc, edge, again.reroll_bonus, dire)
        elif again is not None:
            margin += rerolls.added(me, again)
    if margin < 0 and me.line.has_helpers:
        margin += _help_with(me, -margin)
    if margin < 0 and dire and me.resistance_pool and me.left[me.resistance_pool]:
        me.left[me.resistance_pool] -= 1
        tell(me, "{0} succeeds instead, by legendary resistance.")
        return 0
    return margin


def escape_bonus(me: Creature, effect: Effect) -> int:
    """A wound is stanched with Wisdom (Medicine), for which the Wisdom save stands in."""
    return me.saves[r.WIS] if effect.ends & r.IF_HEALED else me.escape


def check(me: Creature, bonus: int, dc: int) -> bool:
    edge = -1 if me.flags & c.POOR_CHECKS else 0
    face = d20(me, edge, False)
    tell(
        me, "{0} rolls a check{1:edge}: {2}{3:+} against DC {4}, and {5:passes}.",
        edge, face, bonus, dc, face + bonus - dc,
    )  # fmt: skip
    return face + bonus >= dc
