"""A stat block's attacks, effects and abilities, as the simulator's records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple, TypeVar

import numpy as np

from tabletop_odds.dice import Roll, from_lowest
from tabletop_odds.inputs.errors import slug
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model import actions, conditions, effects, fields
from tabletop_tools.dnd.model.actions import (
    PACT_SLOTS,
    TRIGGERS,
    Ability,
    Action,
    Reaction,
    Smite,
    Upcast,
)
from tabletop_tools.dnd.model.combatants import StatBlock, slot_kind, slot_level
from tabletop_tools.dnd.model.distances import RANGES, SHAPES, SQUARE, squares
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.ai.choices import LOW, MOST_ABOVE
from tabletop_tools.dnd.sim.records import Creature, Dice, Effect, Option, Part, Strike

Record = TypeVar("Record")
MAX_ACTIVE = 100
"""The most effects that can be on one creature at once. One more takes the newest one's place."""
_NOTHING = Roll((), 0)
BIG_AREA = 4
"""In squares. An area of this size is guessed to catch three foes, and a smaller one two."""
_ENDS_WITH_SOURCE = conditions.FRIGHTENED | conditions.CHARMED | conditions.DOMINATED
_ENDS_WITH_SOURCE |= conditions.SWALLOWED | conditions.ATTACHED


def bits(names: Iterable[str | None], known: Sequence[str]) -> int:
    return sum({1 << known.index(name) for name in names if name})


def kinds(names: Iterable[str | None]) -> int:
    """Damage types, or defences against them."""
    given = set(names)
    return r.FROM_SPELLS * (fields.SPELLS in given) + sum(
        bits([name.split()[-1]], fields.DAMAGE_TYPES) << (r.NONMAGICAL if " " in name else 0)
        for name in given - {fields.SPELLS}
        if name
    )


def ability(name: str | None) -> int:
    return fields.ABBREVIATIONS.index(name) if name else r.NO_SAVE


def _saves_against(names: Sequence[str]) -> int:
    by_ability = sum({r.STR_SAVES << ability(name) for name in names if len(name) == 3})
    others = bits((name for name in names if name in effects.OTHER_SAVES), effects.OTHER_SAVES)
    return conditions.bits(names) | by_ability | others * r.CONCENTRATION


def challenge(rating: str | None) -> int:
    """Whoever has no rating is above them all."""
    return fields.CHALLENGES.index(rating) if rating else len(fields.CHALLENGES)


def _when(when: str | None) -> int:
    return effects.WHEN.index(when) + 1 if when else r.ALWAYS


def _lingers(effect: effects.Effect) -> int:
    """Stone stays stone unless something says otherwise."""
    for_good = "petrified" in effect.conditions or "gone" in effect.grants
    if for_good and not effect.changed() & {"rounds", "until", "save_ends", "lingers"}:
        return r.CURED
    return effects.LINGERS.index(effect.lingers) + 1 if effect.lingers else 0


def _types(damage: effects.Damage) -> int:
    """The creature types that it can hurt, or 0 for all."""
    only, never = (bits(names, fields.CREATURE_TYPES) for names in (damage.only, damage.never))
    return (only or -1) & ~never if never else only


@lru_cache(2_000)
def dice(roll: Roll) -> Dice:
    """Rounded, so that every processor makes the same choices."""
    chances = from_lowest(roll)
    up_to = np.append(chances.cumsum()[:-1].round(13), 1)
    guide = np.searchsorted(up_to, np.arange(len(up_to)) / len(up_to) - 1e-12)
    mean = round(roll.lowest + float(chances @ np.arange(len(chances))), 9)
    return Dice(
        name=str(roll.tidied()),
        lowest=roll.lowest,
        mean=mean,
        up_to=up_to.tolist(),
        guide=guide.tolist(),
    )


def _maybe(roll: Roll | None) -> Dice | None:
    return dice(roll) if roll else None


def part(damage: effects.Damage, name: str = "", more: Roll = _NOTHING) -> Part:
    roll = damage.damage + more
    return Part(
        name=name,
        dice=dice(roll),
        on_crit=dice(roll if damage.save else roll.doubled()),
        kind=kinds([damage.type]),
        save=ability(damage.save),
        dc=damage.dc or 0,
        half=damage.half,
        when=_when(damage.when),
        only=_types(damage),
    )


def _shaped(it: Strike, given: actions.Attack | effects.Aura, area: str, shape: str) -> Strike:
    it.shape, (it.size, it.width, *_) = SHAPES.index(shape) + 1, [*squares(area), 1]
    it.catches, it.friendly_fire = 2 + (it.size >= BIG_AREA), given.friendly_fire
    it.sculpted = isinstance(given, actions.Attack) and given.sculpted
    it.timing = bits(given.timing, effects.TIMINGS) | r.DIFFICULT * given.difficult
    return it


def _like(given: Model, record: type[Record], **own: object) -> Record:
    """Any field that is not among its `own` has the value of the same name, or 0 for none."""
    for name, kind in record.__annotations__.items():
        if name not in own and name in type(given).model_fields:
            value = getattr(given, name)
            own[name] = _maybe(value) if kind == "Dice | None" else 0 if value is None else value
    return record(**own)


def places_for(effect: Effect) -> int:
    return MAX_ACTIVE if effect.stacks else 1


class Reach(NamedTuple):
    """What a stat block's effects ask of a fight. One creature may bear `places` of them."""

    places: int
    auras: bool
    rescues: bool
    conditions: int


class RecordBuilder:
    """Builds one stat block's records, and numbers the pools that its options draw on."""

    def __init__(self, stats: StatBlock, keys: dict[object, int]) -> None:
        self.stats, self.keys = stats, keys
        self.pools: list[tuple[str, int, int]] = [("", 1, 0)]
        """Each one's name, size, and roll to recharge."""
        self.effects: list[Effect] = []
        self.kinds = 0
        """The types of damage that its strikes deal."""
        self.forms: dict[str, Creature] = {}
        """By the slug of their names."""
        self.quivers: dict[str, int] | None = {}
        """The pools of ammunition, by the names of their attacks. A form has none."""
        self._immunities: dict[object, int] = {}

    @cached_property
    def reach(self) -> Reach:
        """To be asked once every record is built."""
        places = {it.key: places_for(it) for it in self.effects if it.lasts}
        auras, rescues = any(it.aura for it in self.effects), any(it.rescue for it in self.effects)
        inflicted = reduce(or_, (it.conditions for it in self.effects), 0)
        return Reach(sum(places.values()), auras, rescues, inflicted)

    def pool(self, name: str, size: int, recharge: int = 0) -> int:
        self.pools.append((name, size, recharge))
        return len(self.pools) - 1

    def effect(
        self,
        given: effects.Effect,
        owner: str,
        spell: int | None = None,
        more: Roll = _NOTHING,
        brought_by: effects.Damage | effects.Effect | None = None,
    ) -> Effect:
        saved = given if given.save or brought_by is None else brought_by
        name = given.label if given.name or given.conditions or not owner else owner
        key = name, given.conditions, given.grants, frozenset(given.changed())
        flags = conditions.flags(given.conditions, given.grants)
        ends = bits(given.ends, effects.ENDINGS)
        asleep = flags & conditions.UNCONSCIOUS
        ends |= r.IF_SOURCE_DROPS if flags & _ENDS_WITH_SOURCE and not asleep else 0
        ends |= r.IF_SOURCE_INCAPACITATED if flags & conditions.GRAPPLED else 0
        ends |= r.IF_UNCONSCIOUS if flags & conditions.ATTACHED else 0
        ends |= r.IF_SOURCE_DROPS if given.conjures else 0
        form, temp_hp = self.forms[slug(given.form)] if given.form else None, given.temp_hp
        if form:
            ends |= r.IF_UNCONSCIOUS | (0 if temp_hp else r.IF_NO_TEMP_HP)
            temp_hp = temp_hp or Roll((), form.full_hp)
        if immunises := given.immune_after or given.immune_if_saved:
            self._immunities.setdefault(key, 1 << len(self._immunities) % 63)

        def later(stage: effects.Effect | None) -> Effect | None:
            return self.effect(stage, "", spell, brought_by=saved) if stage else None

        def hazard(damage: effects.Damage | None, more: Roll = _NOTHING) -> Strike | None:
            return (
                self._hazard(damage, given.name or owner or name, spell, more) if damage else None
            )

        built = _like(
            given,
            Effect,
            name=name,
            marks_within=r.ANY_DISTANCE,
            key=self.keys.setdefault(key, len(self.keys)),
            save=ability(given.save),
            when=_when(given.when),
            to_hit_when=_when(given.to_hit_when),
            only=bits(given.only, fields.CREATURE_TYPES),
            never=bits(given.never, fields.CREATURE_TYPES),
            max_size=fields.SIZES.index(given.max_size or fields.SIZES[-1]),
            max_hp=given.max_hp or fields.MAX_HP,
            max_challenge=challenge(given.max_challenge),
            immunity=self._immunities[key] if immunises else 0,
            immune_at_end=given.immune_after,
            allies=sum(squares(given.allies_within)),
            allies_named=slug(given.allies_named or ""),
            shared_with=[],
            speed=given.speed // SQUARE,
            pushes=(given.pushes - given.pulls) // SQUARE,
            lasts=given.lasts,
            form=form,
            temp_hp=_maybe(temp_hp),
            conditions=conditions.bits(given.conditions),
            leading=conditions.bits(given.conditions[:1]),
            flags=flags,
            save_advantage=_saves_against(given.save_advantage),
            save_disadvantage=_saves_against(given.save_disadvantage),
            resistances=kinds(given.resistances),
            condition_immunities=conditions.bits(given.condition_immunities),
            bonus_damage=part(given.bonus_damage, name) if given.bonus_damage else None,
            ongoing=hazard(given.ongoing),
            aura=hazard(given.aura, more),
            retaliation=hazard(given.retaliation),
            duplicate_ac=-1 if given.duplicate_ac is None else given.duplicate_ac,
            immune_to_spells=given.immune_to_spells or r.NO_SPELL,
            cures=conditions.bits(given.cures),
            dispels=given.dispels is not None,
            dispel_bonus=given.dispels or 0,
            summons=dice(given.summons.count) if given.summons else None,
            delay=_maybe(given.summons.delay) if given.summons else None,
            bound=bool(given.summons and given.summons.bound),
            from_the_dead=bool(given.summons and given.summons.from_the_dead),
            turns=given.rounds or int(given.until is not None),
            by_source="its" not in (given.until or ""),
            at_start="end" not in (given.until or ""),
            save_ends=bits(given.save_ends, effects.MOMENTS),
            ending_save=ability(saved.save),
            ending_dc=saved.dc or 0,
            ends=ends,
            escape_dc=-1 if given.escape_dc is None else given.escape_dc,
            rescue_damage=hazard(given.rescue_damage),
            worsens=later(given.worsens),
            afterwards=later(given.afterwards),
            lingers=_lingers(given),
        )
        built.offence, built.defence = worth.offence_of(built), worth.defence_of(built)
        built.gravity = worth.gravity_of(built)
        self.effects.append(built)
        return built

    def _strike(
        self,
        given: effects.Damage,
        name: str,
        riders: Sequence[effects.Effect],
        spell: int | None,
        more: Roll,
    ) -> Strike:
        kind = kinds([given.type]) or r.UNTYPED
        self.kinds |= kind | kinds(it.type for it in getattr(given, "extra", ()))
        self.kinds |= r.FROM_SPELLS * (spell is not None)
        own = replace(part(given, more=more), save=r.NO_SAVE, when=r.ALWAYS, only=0)
        built = [self.effect(effect, name, spell, brought_by=given) for effect in riders]
        return Strike(
            name=name,
            parts=[own],
            kind=kind,
            kinds=kind,
            save=ability(given.save),
            dc=given.dc or 0,
            half=given.half,
            effects=built,
            inflicts=conditions.bits(c for e in riders if not e.save for c in e.conditions),
            harmless=given.harmless,
            dire=bool(given.save) and any(effect.gravity for effect in built),
            magical=spell is not None,
            spell=r.NO_SPELL if spell is None else spell,
            when=_when(given.when),
            only=_types(given),
        )

    def _hazard(self, given: effects.Damage, name: str, spell: int | None, more: Roll) -> Strike:
        if not isinstance(given, effects.Aura):
            timing = [given.timing] if isinstance(given, effects.Ongoing) else []
            it = self._strike(given, name, (), spell, more)
            return replace(it, timing=bits(timing, effects.TIMINGS))
        it = self._strike(given, name, given.effects, spell, more)
        it.gaze, it.still_seen = given.gaze, given.still_seen
        return _shaped(it, given, f"{given.radius} ft", "emanation")

    def _zone(self, it: Strike) -> Effect:
        """What keeps a lasting area on the ground."""
        zone = self.token(it.name, None)
        zone.aura = replace(it, timing=it.timing | r.STAYS)
        return zone

    def token(self, name: str, rounds: int | None) -> Effect:
        """An effect that does nothing but last."""
        token = self.effect(
            effects.Effect.model_construct(name=name, on_self=True, rounds=rounds), ""
        )
        token.lasts = True
        return token

    def strike(
        self,
        given: actions.Attack,
        owner: str = "",
        spell: int | None = None,
        more: Roll = _NOTHING,
    ) -> Strike:
        spell = given.spell if spell is None else spell
        pool, more = (given.hp_pool + more, _NOTHING) if given.hp_pool else (None, more)
        it = self._strike(given, given.name or owner or r.UNNAMED, given.riders, spell, more)
        it.parts += map(part, given.extra)
        it.parts[0].on_crit = dice((given.damage + more).doubled() + (given.crit_extra or _NOTHING))
        if given.instead:
            it.parts[0].when = -_when(given.instead.when)
            it.parts.append(part(given.instead))
        it.kinds |= kinds(extra.type for extra in given.extra)
        it.harmless = all(damage.harmless for damage in (given, *given.extra))
        it.announced = it.name == owner
        it.magical = it.magical or given.magical
        it.material = bits([given.material], fields.MATERIALS)
        it.reach = RANGES.index(self.stats.range_of(given))
        ranges = self.stats.squares_of(given) or [r.ANY_DISTANCE]
        it.normal, it.longest = ranges[0], ranges[-1]
        it.charges = r.CHARGING in [*(p.when for p in it.parts), *(e.when for e in it.effects)]
        it.count, it.needs_sight = given.count, given.needs_sight
        it.hp_pool, it.or_save = _maybe(pool), ability(given.or_save)
        it.inflicts |= r.RESISTED * given.resisted | r.TURNING * given.turning
        it.max_size = fields.SIZES.index(given.max_size or fields.SIZES[-1])
        it.advantage_when = _when(given.advantage_when)
        if given.otherwise:
            it.otherwise = self.strike(given.otherwise, owner, spell, more)
        it.catches = given.targets
        it.targets_within = sum(squares(given.targets_within)) or r.ANY_DISTANCE
        if given.area and given.shape:
            _shaped(it, given, given.area, given.shape)
        it.to_hit, it.to_hit_dice = given.to_hit or 0, _maybe(given.to_hit_dice)
        it.hit_chance = -1.0 if given.hit_chance is None else given.hit_chance
        it.crit_range, it.on_miss = given.crit_range, _maybe(given.miss_damage)
        it.advantage, it.disadvantage = given.advantage, given.disadvantage
        it.lucky, it.elven_accuracy = given.lucky, given.elven_accuracy
        strong = not given.finesse and spell is None
        it.by_strength = strong and it.reach == r.MELEE
        it.ranged_by_strength = strong and it.reach == r.RANGED
        if given.mastery == "cleave":
            bare = Roll(given.damage.pools, min(0, given.damage.modifier))
            second = {"name": "Cleave", "damage": bare, "mastery": None, "count": 1}
            it.cleave = self.strike(given.model_copy(update=second))
        it.point_blank = given.point_blank
        if given.ammunition and self.quivers is not None:
            shots = self.quivers.get(it.name) or self.pool(it.name, given.ammunition)
            it.quiver = self.quivers[it.name] = shots
        if given.power_attack:
            it.with_power = self.strike(given.with_power, owner, spell, more)
            it.with_power.name = f"{it.name} (power attack)"
        it.zone = self._zone(it) if given.stays and it.shape else None
        return it

    def usual(self, attacks: Sequence[actions.Attack]) -> Option:
        strikes = [replace(self.strike(attack), usual=True) for attack in attacks]
        return Option(name="its attacks", strikes=strikes)


_NO_MORE = Upcast()


def _times(roll: Roll | None, times: int) -> Roll:
    return sum([roll] * times if roll else [], Roll((), 0))


class Options:
    def __init__(self, builder: RecordBuilder) -> None:
        self.builder, stats = builder, builder.stats
        self._slots = {name: builder.pool(name, size) for name, size in stats.slots.items()}
        self._uses, self._charges = {}, {}
        for it in stats.abilities:
            if isinstance(it.uses, int):
                self._uses[id(it)] = builder.pool(it.name, it.uses)
            if it.recharge:
                self._charges[id(it)] = builder.pool(it.name, 1, it.recharge)

    def _ways(self, it: Ability) -> Iterator[tuple[Option, int]]:
        """Each way to pay, cheapest first, with the times that its upcast counts."""
        payer = it
        if isinstance(it, Action) and it.shares:
            payer = next(
                a for a in self.builder.stats.actions if a.name == it.shares and not a.shares
            )
        free = Option(
            name=it.name,
            charge=self._charges.get(id(payer), 0),
            spell=r.NO_SPELL if it.spell is None else it.spell,
            bonus=isinstance(it, Action | Smite) and it.bonus,
            extra=isinstance(it, Action) and it.extra,
            concentration=isinstance(it, Action | Smite) and it.concentration,
            range=it.range // SQUARE if it.range else r.ANY_DISTANCE,
        )
        if it.during:
            first = next(a for a in self.builder.stats.actions if a.name == it.during)
            free.needs = self.builder.effect(next(e for e in first.effects if e.lasts), first.name)
        slots = self.builder.stats.slots_for(payer)
        if not slots:
            pool = self._uses.get(id(payer), 0)
            yield replace(free, pool=pool, spends=int(pool > 0)), 0
        last, word = None, isinstance(it, Action) and it.bonus and bool(it.heal)
        for name in slots:
            way = replace(free, pool=self._slots[name], spends=payer.spends)
            if it.spell and slot_level(name) >= it.spell:
                way.spell = way.slot = slot_level(name)
                way.name += f" ({'pact ' * (slot_kind(name) == PACT_SLOTS)}level {way.slot})"
            above = max(0, way.slot - (it.spell or 0))
            way.last_resort = not it.upcast or above > MOST_ABOVE or word
            way.cheaper, last = last, way
            yield way, above // (it.upcast or _NO_MORE).every

    def actions(self, given: Iterable[Action]) -> list[Option]:
        found = []
        for it in given:
            ways = list(self._ways(it))
            for (lesser, _), (greater, _) in pairwise([] if it.alongside or it.repeats else ways):
                lesser.greater = greater
            found += [option for way in ways for option in self._action(it, *way)]
            for way, _ in ways if it.repeats else ():
                way.tokens = [other.effects[-1] for other, _ in ways]
        return found

    def _action(self, it: Action, option: Option, above: int) -> Iterator[Option]:
        more = it.upcast or _NO_MORE
        damage = _times(more.damage, above)
        spell = None if it.spell is None else option.spell
        option.strikes = []
        for n, attack in enumerate(it.attacks):
            strike = self.builder.strike(
                attack, it.name, spell, _times(more.damage, above * (n == 0))
            )
            if n == 0:
                strike.count += more.count * above
                strike.catches += more.targets * above
            option.strikes.append(strike)
        option.effects = [self.builder.effect(e, it.name, spell, damage) for e in it.effects]
        for effect in option.effects:
            effect.marks_within = option.range
        for effect in option.effects if it.precast else ():
            effect.lingers = effect.lingers or r.LONG_REST * (effect.lasts and not effect.turns)
        option.heal = dice(it.heal + _times(more.heal, above)) if it.heal else None
        option.targets = it.targets + (0 if it.attacks else more.targets * above)
        option.others_only = it.others_only
        option.self_only = it.self_only or (
            not it.heal
            and all(e.on_self or e.against_target or e.summons or e.conjures for e in it.effects)
        )
        if it.heal and (it.when_below is not None or it.extra):
            option.when_below = LOW if it.when_below is None else it.when_below
        option.revives, option.cost, option.any_action = it.revives, it.cost, it.any_action
        option.share = min(1.0, it.at_random / len(it.attacks)) if it.at_random else 1.0
        option.kills = any(e.kills or e.drops for a in it.attacks for e in a.effects)
        option.divided, option.headroom = it.divided or 0.0, it.headroom // SQUARE
        option.moves, option.teleports = it.moves // SQUARE, it.teleports
        option.disengages = it.disengages or it.teleports
        option.alongside = self.builder.usual(it.alongside) if it.alongside else None
        only_rolls = not it.effects and it.attacks and not any(a.save for a in it.attacks)
        option.announced = bool(option.spends or option.charge or not only_rolls)
        if it.repeats:
            token = self.builder.token(option.name, it.repeats)
            option.again = Option(
                name=it.name,
                announced=not only_rolls,
                needs=token,
                bonus=it.bonus and not it.repeats_freely,
                extra=it.extra or it.repeats_freely,
                strikes=option.strikes,
                share=option.share,
                headroom=option.headroom,
            )
            option.effects = [*option.effects, token]
            yield option.again
        yield option

    def reactions(self, given: Iterable[Reaction]) -> list[Option]:
        return [self._reaction(it, *way) for it in given for way in self._ways(it)]

    def _reaction(self, it: Reaction, option: Option, above: int) -> Option:
        more = _times((it.upcast or _NO_MORE).damage, above)
        spell = None if it.spell is None else option.spell
        option.trigger = TRIGGERS.index(it.when)
        option.effects = [self.builder.effect(effect, it.name, spell) for effect in it.effects]
        option.strikes = [
            self.builder.strike(attack, it.name, spell, more) for attack in it.attacks
        ]
        option.ac = it.ac + sum(effect.ac for effect in it.effects)
        option.halves, option.reduces = it.halves, dice(it.reduces) if it.reduces else None
        option.adds, option.die = it.adds, dice(it.die) if it.die else None
        option.rerolls, option.reroll_bonus = it.rerolls is not None, it.rerolls or 0
        option.counter_check, option.beforehand = it.counter_check or 0, it.beforehand
        option.charms, option.against = it.charms, kinds(it.against)
        option.counter_dc = -1 if it.counter_dc is None else it.counter_dc
        return option

    def smites(self, given: Iterable[Smite]) -> list[Option]:
        found, groups = [], dict[object, int]()
        for n, it in enumerate(given):
            group = groups.setdefault(it.uses if isinstance(it.uses, str) else n, n)
            for option, above in self._ways(it):
                above = min(above, max(0, it.max_slot - (it.spell or 0)))
                more = _times((it.upcast or _NO_MORE).damage, above)
                option.parts = [part(it.damage[0], it.name, more)] if it.damage else []
                option.parts += [part(damage, it.name) for damage in it.damage[1:]]
                option.effects = [self.builder.effect(effect, it.name) for effect in it.effects]
                option.melee_only, option.once_per_hit = it.melee_only, 1 << group
                option.once_per_turn = 1 << n if it.once_per_turn else 0
                option.at_best = option.parts[0].dice.mean if option.parts else 0.0
                if not it.bonus:  # It burns a slot, but no spell is cast.
                    option.spell = r.NO_SPELL
                found.append(option)
        return found
