"""Effects that last. Ending one only marks it, and `sweep` then clears up."""

from tabletop_tools.dnd.model import conditions as c
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Active, Creature, Effect, Fight
from tabletop_tools.dnd.sim.rules import forms, space
from tabletop_tools.dnd.sim.rules.roller import first, tell

_AT_ZERO = c.flags(["unconscious", "prone"])


def effects_on(me: Creature) -> list[Active]:
    return first(me.active, me.affected)


def works(it: Active) -> bool:
    """What is lent to nearby allies rests while the lender is down, or too far off."""
    if it.effect.while_able and it.source.flags & c.INCAPACITATED:
        return False
    if it.effect.allies and not (
        it.source.solid and space.gap(it.mark, it.source) <= it.effect.allies
    ):
        return False
    return not it.over


def applies_to(it: Active, foe: Creature) -> bool:
    """An effect that singles out a target does nothing against any other, or if it is immune."""
    immune = r.NO_SPELL < it.spell <= foe.immune_to_spells
    return (it.mark is foe and not immune) or not it.effect.against_target


def has(me: Creature, effect: Effect) -> bool:
    for it in effects_on(me):
        if it.effect.key == effect.key and not it.over:
            return True
    return False


def under(me: Creature, source: Creature, flag: int) -> bool:
    """Whether it has this condition or trait from that source."""
    if me.flags & flag:
        for it in effects_on(me):
            if it.source is source and it.effect.flags & flag:
                return True
    return False


def holding(me: Creature, how: int) -> bool:
    """Whether it has hold of anyone who is still standing."""
    for foe in me.foes.members:
        if foe.up and under(foe, me, how):
            return True
    return False


def anchored(me: Creature) -> bool:
    """Whether it has a foe in its grip, which it would have to let go of to leave."""
    for foe in me.foes.members:
        if foe.up and foe.solid and under(foe, me, c.GRAPPLED | c.ATTACHED):
            return True
    return False


def _set_on_the_ground(me: Creature) -> None:
    """Its speed, which so far has only its effects' changes, and whether it takes up space."""
    speed = max(0, me.speed + (max(me.walk, me.fly) if me.flags & c.FLIES else me.walk))
    speed = speed * (2 if me.flags & c.HASTED else 1) // (2 if me.flags & c.HALF_SPEED else 1)
    me.speed = 0 if me.flags & c.ROOTED else speed
    was_solid = me.solid
    me.solid = me.hp > 0 and not me.dead and not me.flags & (c.SWALLOWED | c.BANISHED | c.GONE)
    if me.solid and not was_solid:
        space.find_room(me)
    if me.z and not space.stays_up(me):
        me.fight.unsettled = True


def refresh(me: Creature) -> None:
    """Add up its effects."""
    me.fight.version += 1
    me.flags = me.own_flags | (0 if me.hp > 0 else _AT_ZERO)
    me.ac, me.resistances = me.own_ac, me.own_resistances
    me.condition_immunities = me.own_condition_immunities
    me.save_advantage = me.save_disadvantage = me.endings = me.auras = me.speed = 0
    me.aim = me.ward = 0.0
    me.singles_out = me.gazes = me.repels = me.held = me.hard_to_find = False
    me.immune_to_spells = me.own_immune_to_spells
    for it in effects_on(me):
        me.flags |= 0 if it.over else it.effect.flags & c.INCAPACITATED
    for it in effects_on(me):
        it.counted = works(it)
        if it.counted:
            _add(me, it.effect)
    _set_on_the_ground(me)
    up = me.hp > 0 and not me.fled and not me.flags & (c.PETRIFIED | c.DOMINATED | c.GONE)
    if up != me.up:
        me.up = up
        me.line.standing += 1 if up else -1
        me.line.has_fallen = me.line.has_fallen or not up
        me.dropped = me.dropped or not me.hp or me.flags & (c.PETRIFIED | c.GONE) != 0


def _add(me: Creature, effect: Effect) -> None:
    if effect.against_target:
        me.singles_out = True
    me.flags |= effect.flags & ~c.ADVANTAGE if effect.against_target else effect.flags
    me.ac, me.speed = me.ac + effect.ac, me.speed + effect.speed
    me.resistances |= effect.resistances
    me.condition_immunities |= effect.condition_immunities
    me.save_advantage |= effect.save_advantage
    me.save_disadvantage |= effect.save_disadvantage
    me.endings |= effect.ends
    if effect.to_hit is not None:
        me.aim += effect.to_hit.mean
    if effect.saves is not None:
        me.ward += effect.saves.mean
    if effect.aura is not None:
        me.auras |= effect.aura.timing
        me.fight.auras |= effect.aura.timing
        me.gazes = me.gazes or (effect.aura.gaze and not effect.aura.still_seen)
        me.repels = me.repels or effect.aura.still_seen
    me.held = me.held or effect.escape_dc >= 0
    me.hard_to_find = me.hard_to_find or effect.duplicates > 0 or effect.ward_dc > 0
    me.immune_to_spells = max(me.immune_to_spells, effect.immune_to_spells)


def attach(me: Creature, effect: Effect, source: Creature) -> Active:
    """The same effect again only renews itself, but each source of a condition counts apart."""
    place = me.affected
    for n in range(0 if effect.stacks else me.affected):
        it = me.active[n]
        same = it.effect.key == effect.key and not it.over
        if same and (it.source is source or not effect.conditions):
            place = n
    if place == me.affected and place < len(me.active):
        me.affected += 1
    it = me.active[min(place, me.affected - 1)]
    it.effect, it.source, it.mark = effect, source, me
    it.since, it.turns = me.fight.turn, effect.turns
    it.magical = it.concentrated = it.over = False
    it.struck_in = -1
    it.damage, it.duplicates, it.spell = 0, effect.duplicates, r.NO_SPELL
    if effect.ongoing is not None and effect.ongoing.timing & (r.ITS_START | r.ITS_END):
        source.torments = True
    if effect.turns:
        it.turns += int(effect.at_start and me.fight.turn == 0)  # No turn of it has begun yet.
        (source if effect.by_source else me).keeps_time = True
    refresh(me)
    if effect.flags & (c.INCAPACITATED | c.DOMINATED | c.GONE) or not me.speed:
        me.fight.stale = True
    return it


def end(me: Creature, it: Active) -> None:
    it.over = me.fight.stale = True


def grow_immune(me: Creature, effect: Effect, source: Creature) -> None:
    """To this source's effect, if it allows that, or to that of all its kind."""
    if effect.immunity:
        for other in source.line.members:
            if other is source or (effect.immune_to_all and other.twin == source.twin):
                other.shrugged_off[me.index] |= effect.immunity


def lifts(effect: Effect, it: Active) -> bool:
    """Whether it is one that this effect cures or dispels."""
    found = effect.cures & it.effect.leading != 0 or (effect.dispels and it.spell >= 0)
    return found and not it.over


def end_if(me: Creature, ending: int) -> None:
    if me.endings & ending:
        for it in effects_on(me):
            if it.effect.ends & ending:
                end(me, it)


def stop_concentrating(me: Creature) -> None:
    if me.concentrating:
        me.concentrating = False
        for anyone in me.fight.creatures:
            for it in effects_on(anyone):
                if it.concentrated and it.source is me:
                    end(anyone, it)


def count_down(me: Creature, at_start: bool) -> None:
    """At the start or the end of this creature's turn, run down the effects that it times."""
    me.keeps_time = False
    for anyone in me.fight.creatures:
        for it in effects_on(anyone):
            if it.turns and (it.source if it.effect.by_source else anyone) is me:
                me.keeps_time = True
                if it.effect.at_start == at_start and it.since != me.fight.turn:
                    it.turns -= 1
                    if not it.turns:
                        end(anyone, it)


def _lapses(me: Creature, it: Active) -> bool:
    met = r.IF_UNCONSCIOUS if me.flags & c.UNCONSCIOUS else 0
    met |= r.IF_INCAPACITATED if me.flags & c.INCAPACITATED else 0
    met |= r.IF_SOURCE_INCAPACITATED if it.source.flags & c.INCAPACITATED else 0
    met |= 0 if it.source.up else r.IF_SOURCE_DROPS
    met |= 0 if me.temp_hp else r.IF_NO_TEMP_HP
    met |= 0 if me.speed else r.IF_STOPPED
    return it.effect.ends & met != 0 or (it.effect.conjures and not _has_servants(me))


def _has_servants(me: Creature) -> bool:
    for ally in me.line.members:
        if ally.master is me and not ally.dead:
            return True
    return False


def _dismiss(me: Creature) -> None:
    """They can then be conjured afresh."""
    for ally in me.line.members:
        if ally.master is me:
            if not ally.dead:
                tell(ally, "{0} vanishes.")
            for it in effects_on(ally):
                it.over = it.over or it.source is not ally or it.effect.conditions != 0
            ally.hp, ally.dead, ally.waiting, me.fight.stale = 0, True, True, True
            refresh(ally)


def _enter_behind_the_fight(me: Creature) -> None:
    """If a foe has come as far as its place, it starts from its own edge of the ground."""
    heroic = me.line is me.fight.party
    for foe in me.foes.members:
        if foe.solid and (foe.x < me.x + me.width if heroic else foe.x + foe.width > me.x):
            me.x = 0 if heroic else me.fight.length - me.width


def _remove(me: Creature, place: int) -> None:
    it = me.active[place]
    effect, source = it.effect, it.source
    me.affected -= 1
    me.active[place], me.active[me.affected] = me.active[me.affected], it
    if me.late is effect:
        tell(me, "{0} arrives.")
        _enter_behind_the_fight(me)
    elif not me.dead and effect is not me.fight.dodge:
        tell(me, "{0} {1:ended}.", effect)
    if effect.flags & c.SWALLOWED:
        me.x, me.y, me.z = source.x, source.y, source.z
    if effect.form is not None:
        forms.leave(me)
    if effect.conjures:
        _dismiss(me)
    if effect.immune_at_end:
        grow_immune(me, effect, source)
    if effect.afterwards is not None and not effect.afterwards.leading & me.condition_immunities:
        tell(me, "{0} is left with {1}.", effect.afterwards)
        attach(me, effect.afterwards, source)


def sweep(fight: Fight) -> None:
    """Remove what has ended, and whatever ends with it. Never call it in a loop over effects."""
    while fight.stale:
        fight.stale = False
        for me in fight.creatures:
            if me.concentrating and me.flags & c.INCAPACITATED:
                stop_concentrating(me)
            changed = False
            if me.bound and me.master is not None and me.master.dead and not me.dead:
                tell(me, "{0} goes with its master.")
                me.hp, me.dead, changed, fight.stale = 0, True, True, True
            for place in range(me.affected - 1, -1, -1):
                it = me.active[place]
                changed = changed or (it.effect.allies > 0 and it.counted != works(it))
                if it.over or (it.effect.ends and _lapses(me, it)):
                    _remove(me, place)
                    changed = True
            if changed:
                refresh(me)


def still_concentrating(me: Creature) -> bool:
    """A spell with nothing left to hold up needs no concentration."""
    if me.concentrating:
        for anyone in me.fight.creatures:
            for it in effects_on(anyone):
                if it.concentrated and it.source is me and not it.over and not anyone.dead:
                    return True
    me.concentrating = False
    return False
