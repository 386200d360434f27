"""Rules: attacks that find someone other than their target, or nobody."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.model.fields import SIZES
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Active, Creature, Strike
from tabletop_tools.dnd.sim.rules import active_effects, costs, ranks, rolls
from tabletop_tools.dnd.sim.rules.roller import die, tell

_MEDIUM = SIZES.index("medium")


def stand_in(me: Creature, foe: Creature) -> Creature:
    """Whom an attack is made on, once its target has had the chance to swap places."""
    for option in foe.reactions:
        ready = option.trigger == r.ON_ATTACK and costs.can_react(foe) and ranks.sees(foe, me)
        if ready and costs.available(foe, option):
            for ally in foe.line.members:
                lesser = ally.size <= _MEDIUM and ally.threat < foe.threat
                if ally.up and lesser and ally.back == foe.back:
                    costs.pay_to_react(foe, option)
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
    if foe.hard_to_find and not me.flags & (c.BLINDED | c.BLINDSIGHT):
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
    face = rolls.d20(me, ranks.edge(me, foe, strike), strike.lucky)
    if face == 20 or (
        face > 1 and face + rolls.attack_bonus(me, strike) >= images.effect.duplicate_ac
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
