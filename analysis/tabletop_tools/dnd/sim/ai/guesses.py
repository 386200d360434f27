"""Choices: rules of thumb for how much an effect changes the damage dealt and taken.

At the usual 65% to hit, advantage is worth about a third more damage, and a point about 8%.
"""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim.records import Effect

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
    **dict.fromkeys([c.GUARDED, c.INVISIBLE], -EDGE),
    c.NO_HEALING: POINT,
}


def offence(effect: Effect) -> float:
    if effect.flags & (c.NO_ACTIONS | c.DOMINATED | c.GONE):
        return -1.0
    share = sum(weight for flag, weight in _OFFENCE.items() if effect.flags & flag)
    points = sum(dice.mean for dice in (effect.to_hit, effect.to_damage) if dice)
    return max(-1.0, share + POINT * points)


def gravity(effect: Effect) -> float:
    if effect.kills or effect.drops or effect.flags & (c.PETRIFIED | c.DOMINATED | c.GONE):
        return 1.0
    now = 0.0 if effect.conditions == c.PRONE else max(0.0, -effect.offence) * LOST_TURNS
    return now if effect.worsens is None else max(now, effect.worsens.gravity / 2)


def defence(effect: Effect) -> float:
    share = sum(weight for flag, weight in _DEFENCE.items() if effect.flags & flag)
    share -= POINT * effect.ac + POINT / 4 * (effect.saves.mean if effect.saves else 0)
    share -= EDGE * (bool(effect.duplicates) + bool(effect.ward_dc))
    share -= min(EDGE, effect.resistances.bit_count() * EDGE / 3)
    share += POINT / 4 * (bool(effect.save_disadvantage) - bool(effect.save_advantage))
    return max(-1.0, share - POINT / 4 * bool(effect.condition_immunities))
