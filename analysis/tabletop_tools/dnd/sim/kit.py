"""A stat block's attacks, effects and options, as the simulator's records."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice import Roll
from tabletop_odds.dice.distribution import from_lowest
from tabletop_tools.dnd.model import actions, areas, conditions, effects, fields
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.ai import guesses
from tabletop_tools.dnd.sim.records import Dice, Effect, Option, Part, Strike

MAX_ACTIVE = 100
"""The most effects that can be on one creature at once. One more takes the newest one's place."""
_NOTHING = Roll((), 0)
_ENDS_WITH_SOURCE = conditions.FRIGHTENED | conditions.CHARMED | conditions.DOMINATED
_ENDS_WITH_SOURCE |= conditions.SWALLOWED | conditions.ATTACHED


def bits(names: Iterable[str | None], known: Sequence[str]) -> int:
    return sum({1 << known.index(name) for name in names if name})


def kinds(names: Iterable[str | None]) -> int:
    """Damage types, or defences against them."""
    return sum(
        bits([name.split()[-1]], fields.DAMAGE_TYPES) << (r.NONMAGICAL if " " in name else 0)
        for name in set(names)
        if name
    )


def ability(name: str | None) -> int:
    return [full[:3] for full in fields.ABILITIES].index(name) if name else r.NO_SAVE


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


def places_for(effect: Effect) -> int:
    return MAX_ACTIVE if effect.stacks else 1


class Reach(NamedTuple):
    """What a stat block's effects ask of a fight. One creature may bear `places` of them."""

    places: int
    auras: bool
    rescues: bool


class Kit:
    """Builds one stat block's records, and numbers the pools that its options draw on."""

    def __init__(self, stats: StatBlock, spacing: str, keys: dict[object, int]) -> None:
        self.stats, self.spacing, self.keys = stats, spacing, keys
        self.pools: list[tuple[str, int, int]] = [("", 1, 0)]
        """Each one's name, size, and roll to recharge."""
        self.effects: list[Effect] = []
        self._immunities: dict[object, int] = {}

    @cached_property
    def reach(self) -> Reach:
        """To be asked once every record is built."""
        places = {it.key: places_for(it) for it in self.effects if it.lasts}
        auras, rescues = any(it.aura for it in self.effects), any(it.rescue for it in self.effects)
        return Reach(sum(places.values()), auras, rescues)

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
        ends |= r.IF_SOURCE_DROPS if flags & _ENDS_WITH_SOURCE else 0
        ends |= r.IF_SOURCE_INCAPACITATED if flags & conditions.GRAPPLED else 0
        if immunises := given.immune_after or given.immune_if_saved:
            self._immunities.setdefault(key, 1 << len(self._immunities) % 63)

        def later(stage: effects.Effect | None) -> Effect | None:
            return self.effect(stage, "", spell, brought_by=saved) if stage else None

        def hazard(damage: effects.Damage | None, more: Roll = _NOTHING) -> Strike | None:
            return (
                self._hazard(damage, given.name or owner or name, spell, more) if damage else None
            )

        built = Effect(
            name=name,
            key=self.keys.setdefault(key, len(self.keys)),
            on_self=given.on_self,
            save=ability(given.save),
            dc=given.dc or 0,
            when=_when(given.when),
            only=bits(given.only, fields.CREATURE_TYPES),
            never=bits(given.never, fields.CREATURE_TYPES),
            max_size=fields.SIZES.index(given.max_size or fields.SIZES[-1]),
            max_hp=given.max_hp or fields.MAX_HP,
            max_challenge=challenge(given.max_challenge),
            immunity=self._immunities[key] if immunises else 0,
            immune_at_end=given.immune_after,
            no_first_save=given.no_first_save,
            regardless=given.regardless,
            limit=given.limit or 0,
            large_fills_limit=given.large_fills_limit,
            allies=areas.catches(f"{given.allies_within} ft sphere") if given.allies_within else 0,
            lasts=given.lasts,
            conditions=conditions.bits(given.conditions),
            leading=conditions.bits(given.conditions[:1]),
            flags=flags,
            ac=given.ac,
            to_hit=_maybe(given.to_hit),
            saves=_maybe(given.saves),
            save_advantage=_saves_against(given.save_advantage),
            save_disadvantage=_saves_against(given.save_disadvantage),
            resistances=kinds(given.resistances),
            condition_immunities=conditions.bits(given.condition_immunities),
            bonus_damage=part(given.bonus_damage, name) if given.bonus_damage else None,
            against_target=given.against_target,
            ongoing=hazard(given.ongoing),
            aura=hazard(given.aura, more),
            retaliation=hazard(given.retaliation),
            stacks=given.stacks,
            to_damage=_maybe(given.to_damage),
            duplicates=given.duplicates or 0,
            duplicate_ac=-1 if given.duplicate_ac is None else given.duplicate_ac,
            ward_dc=given.ward_dc or 0,
            immune_to_spells=given.immune_to_spells or r.NO_SPELL,
            holds_on=given.holds_on or 0,
            while_able=given.while_able,
            temp_hp=_maybe(given.temp_hp),
            drains_strength=_maybe(given.drains_strength),
            drains_hp=given.drains_hp,
            leeches=given.leeches,
            kills=given.kills,
            drops=given.drops,
            stabilises=given.stabilises,
            regains=_maybe(given.regains),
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
            rescue=given.rescue,
            rescue_damage=hazard(given.rescue_damage),
            release_damage=given.release_damage or 0,
            release_dc=given.release_dc or 0,
            worsens=later(given.worsens),
            worse_by=given.worse_by or 0,
            only_at_first=given.only_at_first,
            afterwards=later(given.afterwards),
            lingers=_lingers(given),
        )
        built.offence, built.defence = guesses.offence(built), guesses.defence(built)
        built.gravity = guesses.gravity(built)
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
            return self._strike(given, name, (), spell, more)
        return replace(
            self._strike(given, name, given.effects, spell, more),
            radius=given.radius,
            catches=areas.spaced(areas.catches(f"{given.radius} ft sphere"), self.spacing),
            timing=effects.TIMINGS.index(given.timing),
            gaze=given.gaze,
        )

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
        it.reach = ("melee", "ranged", "any").index(self.stats.range_of(given))
        it.count, it.needs_sight = given.count, given.needs_sight
        it.hp_pool = _maybe(pool)
        it.inflicts |= r.RESISTED * given.resisted | r.TURNING * given.turning
        it.max_size = fields.SIZES.index(given.max_size or fields.SIZES[-1])
        it.advantage_when = _when(given.advantage_when)
        if given.otherwise:
            it.otherwise = self.strike(given.otherwise, owner, spell, more)
        if given.catches > 1 or given.area:
            it.catches = areas.spaced(given.catches, self.spacing)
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
        return it

    def usual(self, attacks: Sequence[actions.Attack]) -> Option:
        return Option(name="its attacks", strikes=[self.strike(attack) for attack in attacks])
