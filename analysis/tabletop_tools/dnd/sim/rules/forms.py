"""Taking another creature's shape, and leaving it."""

from tabletop_tools.dnd.sim.records import Creature
from tabletop_tools.dnd.sim.rules import space


def _copy(shape: Creature, to: Creature) -> None:
    """All that a form replaces, and the estimates that follow from that."""
    to.own_ac, to.saves, to.escape = shape.own_ac, shape.saves, shape.escape
    to.own_resistances, to.own_flags = shape.own_resistances, shape.own_flags
    to.immunities, to.vulnerabilities = shape.immunities, shape.vulnerabilities
    to.absorbs, to.own_condition_immunities = shape.absorbs, shape.own_condition_immunities
    to.size, to.width, to.back = shape.size, shape.width, shape.back
    to.walk, to.fly, to.charge = shape.walk, shape.fly, shape.charge
    to.actions, to.bonuses, to.extras = shape.actions, shape.bonuses, shape.extras
    to.reactions, to.smites, to.movers = shape.reactions, shape.smites, shape.movers
    to.lead, to.backup, to.once = shape.lead, shape.backup, shape.once
    to.opportunity, to.reach, to.provocations = shape.opportunity, shape.reach, shape.provocations
    to.has_hands, to.torch, to.heals = shape.has_hands, shape.torch, shape.heals
    to.plans, to.grips, to.anchors = shape.plans, shape.grips, shape.anchors
    to.steady, to.threat, to.danger = shape.steady, shape.threat, shape.danger
    to.peril, to.on_the_charmed, to.at_will = shape.peril, shape.on_the_charmed, shape.at_will
    to.by_rolls, to.hits_with = shape.by_rolls, shape.hits_with
    to.blow, to.afar, to.furthest = shape.blow, shape.afar, shape.furthest


def can_take(me: Creature, form: Creature) -> bool:
    fits = form.width <= min(me.fight.width, me.fight.length, me.fight.ceiling)
    return fits and me.form is None and form.challenge <= me.level


def take(me: Creature, form: Creature) -> None:
    _copy(me, me.own_shape[0])
    _copy(form, me)
    me.form = form
    space.find_room(me)


def leave(me: Creature) -> None:
    if me.form is not None:
        _copy(me.own_shape[0], me)
        me.form, me.temp_hp = None, 0
