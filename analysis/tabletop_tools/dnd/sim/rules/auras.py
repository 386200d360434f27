"""Auras, and areas that stay on the ground, which are played as auras of whoever made them."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import choices, worth
from tabletop_tools.dnd.sim.records import Creature, Strike
from tabletop_tools.dnd.sim.rules import active_effects, facing, space, strikes, wounds
from tabletop_tools.dnd.sim.rules.roller import tell


def _strike(owner: Creature, me: Creature, aura: Strike) -> bool:
    """Returns whether it was in the way."""
    alive = me.up or (wounds.dying(me) and not aura.harmless)
    if not (alive and facing.within(owner, aura, me, me.x, me.y, me.z)):
        return False
    if not facing.holds(aura.when, owner, me, aura):
        return False
    if aura.gaze:
        if not facing.able(owner) or me.flags & c.BLINDED or not facing.sees(me, owner):
            return False
        if worth.could_matter(owner, me, aura) and choices.averts(me, aura):
            me.averts = True
            tell(me, "{0} looks away from {1}.", owner)
            return False
    strikes.suffer(owner, me, aura)
    return True


def meet(me: Creature, timing: int, x: int, y: int, z: int) -> None:
    """In its own turn, once for each aura. One that it enters must not have held x, y, z."""
    for owner in me.fight.creatures:
        if owner.auras & timing and owner.up:
            for it in active_effects.effects_on(owner):
                aura = it.effect.aura
                if aura is None or not aura.timing & timing or not active_effects.works(it):
                    continue
                if aura.timing & timing & r.EACH_SQUARE:
                    _strike(owner, me, aura)
                elif it.struck_in != me.fight.turn:
                    stayed = timing & r.ENTERING and facing.within(owner, aura, me, x, y, z)
                    if not stayed and _strike(owner, me, aura):
                        it.struck_in = me.fight.turn


def radiate(me: Creature, timing: int) -> None:
    """One that comes up to them spares whoever it held at the start of the route."""
    was = me.fight.route.squares[0]
    if me.auras & timing:
        for it in active_effects.effects_on(me):
            aura = it.effect.aura
            if aura is not None and aura.timing & timing and me.up and active_effects.works(it):
                for other in me.fight.creatures:
                    held = space.gap_at(me, was.x, was.y, was.z, other) <= aura.size
                    if not (held and timing == r.COMING_UP):
                        _strike(me, other, aura)


def mind_zone(me: Creature) -> None:
    """Once no foe is in its lasting area, it may cast another, and drops it to spare a friend."""
    foes = friends = fatal = False
    for it in active_effects.effects_on(me):
        aura = it.effect.aura
        if aura is not None and aura.timing & r.STAYS:
            for other in me.fight.creatures:
                inside = not other.dead and facing.within(
                    me, aura, other, other.x, other.y, other.z
                )
                if inside and other.line is me.line and wounds.dying(other) and not aura.harmless:
                    fatal = fatal or aura.timing & (r.THEIR_START | r.THEIR_END) != 0
                if inside and other.up:
                    stands = aura.timing & r.EACH_SQUARE != 0 and facing.ally_beside(me, other)
                    foes = foes or (other.line is me.foes and not stands)
                    friends = friends or other.line is me.line
    me.zone_idle = not foes
    if (fatal or (friends and not foes)) and me.concentrating:
        tell(me, "{0} stops concentrating.")
        active_effects.stop_concentrating(me)
        active_effects.sweep(me.fight)
