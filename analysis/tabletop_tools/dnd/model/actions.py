"""What a combatant can do: attacks, actions, reactions and smites, and how its uses come back."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError, field_name
from tabletop_odds.inputs.fields import (
    Chance,
    Flag,
    Name,
    as_list,
    choice,
    tidy,
    to_list,
    to_name,
    to_whole,
    whole,
)
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.distances import RANGES, SQUARE, feet, parse_area, parse_range
from tabletop_tools.dnd.model.effects import (
    Damage,
    Effect,
    Effects,
    Timings,
    When,
    check_saves,
    with_no_damage,
)
from tabletop_tools.dnd.model.fields import (
    DAMAGE_TYPES,
    MATERIALS,
    MAX_ATTACKS,
    MAX_COMBATANTS,
    MAX_TURN_DAMAGE,
    Bonus,
    CritRange,
    DamageType,
    Dice,
    Modifier,
    Size,
    ToBeat,
)
from tabletop_tools.dnd.model.fields import Ability as Save

MAX_ACTIONS = 80
MAX_REACH = 120
MASTERIES = ("cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex")
TRIGGERS = (
    *("hit", "hit in melee", "hit at range", "damaged", "spell cast", "attacked", "save"),
    *("ally hit", "own save", "miss", "foe's roll"),
)
_OF_ROLLS = (
    *("advantage", "disadvantage", "crit_range", "lucky", "elven_accuracy", "crit_extra"),
    *("on_miss", "mastery", "to_hit_dice", "advantage_when", "power_attack", "point_blank"),
)
_OF_THE_ROLL = {
    "melee",
    "by strength",
    "melee by strength",
    "advantage",
    "advantage or ally beside",
}

Targets = Annotated[int, whole(1, MAX_COMBATANTS)]


def spell_level(value: object) -> int:
    return 0 if str(value).strip().lower() == "cantrip" else to_whole(value, 0, 9)


_A_TYPE = rf"(?:{'|'.join(DAMAGE_TYPES)})\]?"
_TWO_KINDS = re.compile(
    rf"(?i)(.{{,40}}?(?:{_A_TYPE}|d\d+ ?[+-] ?\d+)) ?(?:\+|plus|,) ?(\d*d\d.{{,20}}?{_A_TYPE})"
)


def with_extra_apart(fields: Mapping[Any, Any]) -> dict[Any, Any]:
    """In `1d8+4 + 2d6 fire`, only the last dice are fire."""
    if both := _TWO_KINDS.fullmatch(str(fields.get("damage"))):
        return {**fields, "damage": both[1], "extra": [both[2], *to_list(fields.get("extra"))]}
    return dict(fields)


class Attack(Damage):
    """An attack roll or a saving throw, made `count` times a turn."""

    name: Name | None = None
    count: Annotated[int, whole(1, MAX_ATTACKS)] = 1
    to_hit: Bonus | None = None
    hit_chance: Chance | None = None
    crit_range: CritRange = 20
    advantage: Flag = False
    disadvantage: Flag = False
    magical: Flag = False
    targets: Targets = 1
    targets_within: Annotated[int, feet(SQUARE, MAX_REACH)] | None = None
    extra: Annotated[tuple[Damage, ...], as_list] = ()
    to_hit_dice: Modifier | None = None
    lucky: Flag = False
    elven_accuracy: Flag = False
    crit_extra: Dice | None = None
    on_miss: Dice | None = None
    material: Annotated[str, choice(*MATERIALS)] | None = None
    range: Annotated[str, BeforeValidator(parse_range)] | None = None
    reach: Annotated[int, feet(SQUARE, MAX_REACH)] | None = None
    finesse: Flag = False
    needs_sight: Flag = False
    spell: Annotated[int, BeforeValidator(spell_level)] | None = None
    area: Annotated[str, BeforeValidator(parse_area)] | None = None
    friendly_fire: Flag = True
    sculpted: Flag = False
    timing: Timings = ("at once",)
    difficult: Flag = False
    mastery: Annotated[str, choice(*MASTERIES)] | None = None
    effects: Effects = ()
    advantage_when: When | None = None
    instead: Damage | None = None
    max_size: Size | None = None
    or_save: Save | None = None
    resisted: Flag = False
    turning: Flag = False
    hp_pool: Dice | None = None
    otherwise: "Attack | None" = None
    power_attack: Annotated[int, whole(0, 10)] = 0
    point_blank: Flag = False
    ammunition: Annotated[int, whole(1, 60)] | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        """`to_hit: 5+1d4` is a bonus and some dice."""
        data = with_no_damage(data, "effects")
        if not isinstance(data, Mapping):
            return data
        fields = with_extra_apart(data)
        for name, value in data.items():
            if field_name(name) == "to_hit" and re.search(r"d\d", str(value).lower()):
                if "to_hit_dice" in fields:
                    raise InputError("to_hit has dice, and so does to_hit_dice. Keep one.")
                roll = dice.parse(value)
                fields |= {name: roll.modifier, "to_hit_dice": dice.Roll(roll.pools, 0)}
        return fields

    @property
    def shape(self) -> str | None:
        """Your own `targets` wins over an area. One that is made in melee lies around its maker."""
        if not self.area or self.targets > 1:
            return None
        shape = self.area.split()[-1]
        return "emanation" if shape == "sphere" and self.stated_range == "melee" else shape

    @property
    def is_for_several(self) -> bool:
        return bool(self.area) or self.targets > 1

    @property
    def stays(self) -> bool:
        """Whether its area lasts."""
        return self.difficult or self.timing != ("at once",)

    @property
    def stated_range(self) -> str | None:
        """One of RANGES. To give a reach is to say that it is made in melee."""
        if self.reach or self.range in (None, *RANGES):
            return "melee" if self.reach else self.range
        return "any" if self.save else "ranged"

    @property
    def with_power(self) -> "Attack":
        """As a power attack, which adds to the damage twice what it takes off the roll."""
        return self.model_copy(
            update={
                "to_hit": (self.to_hit or 0) - self.power_attack,
                "damage": self.damage + dice.Roll((), 2 * self.power_attack),
                "on_miss": self.miss_damage,
                "effects": self.riders,
                "mastery": self.mastery if self.mastery in {"cleave", "nick"} else None,
                "power_attack": 0,
            }
        )

    @property
    def miss_damage(self) -> dice.Roll | None:
        grazes = self.mastery == "graze" and self.damage.modifier > 0
        return self.on_miss or (dice.Roll((), self.damage.modifier) if grazes else None)

    @property
    def riders(self) -> tuple[Effect, ...]:
        """Its effects, with its weapon mastery's."""
        mastered: dict[str | None, dict[str, Any]] = {
            "sap": {"grants": "disadvantage", "until": "start of source's next turn"},
            "vex": {"grants": "advantage", "until": "end of source's next turn"}
            | {"on_self": True, "against_target": True},
            "slow": {"speed": -10, "until": "start of source's next turn"},
            "push": {"pushes": 10, "max_size": "large"},
            "topple": {"conditions": "prone", "save": "con", "dc": max(0, 8 + (self.to_hit or 0))},
        }
        if fields := mastered.get(self.mastery):
            fields |= {"ends": "attacks"} if "grants" in fields else {}
            return (*self.effects, Effect.parse({"name": str(self.mastery).title()} | fields))
        return self.effects

    @model_validator(mode="after")
    def _one_way_to_land(self) -> Self:
        if sum(way is not None for way in (self.to_hit, self.hit_chance, self.save)) != 1:
            raise InputError(
                "give exactly one of to_hit, hit_chance and save. "
                "For a save that follows a hit, put it under extra."
            )
        if self.is_for_several and not self.save and self.hit_chance != 1:
            raise InputError(
                "only a save can have several targets, or an area. For attack rolls, use count."
            )
        if self.save and (misplaced := [name for name in _OF_ROLLS if name in self.changed()]):
            raise InputError(f"{misplaced[0]} belongs to attack rolls. Remove it from a save.")
        on_a_d20 = self.lucky or self.to_hit_dice or self.power_attack or self.mastery == "topple"
        if self.to_hit is None and on_a_d20:
            raise InputError(
                "power_attack, lucky, to_hit_dice and mastery: topple need to_hit, not hit_chance."
            )
        if (self.stays or self.sculpted or not self.friendly_fire) and not self.area:
            raise InputError(
                "timing, difficult, sculpted and friendly_fire need an area. Give one."
            )
        if self.advantage_when in _OF_THE_ROLL:
            raise InputError(
                f"advantage_when cannot be {self.advantage_when}, which depends on the attack "
                "itself. Use advantage: true, or ally beside."
            )
        if self.range in {"5", "10"} and not (self.save or self.reach or self.area):
            vars(self).update(reach=int(self.range), range="melee")
        if self.reach and self.range not in {None, "melee"}:
            raise InputError(f"reach belongs to melee attacks. Remove it, or range: {self.range}.")
        if self.instead and (not self.instead.when or self.save):
            raise InputError("instead is other damage for an attack roll, and needs a when.")
        if (self.or_save or self.resisted or self.turning) and not self.save:
            raise InputError(
                "or_save, resisted and turning change a save, and this attack has none."
            )
        if self.hp_pool and (self.hit_chance != 1 or not self.harmless):
            raise InputError("hp_pool needs hit_chance: 100% and effects, with no damage.")
        if self.otherwise and self.otherwise.otherwise:
            raise InputError("an attack under otherwise cannot have its own otherwise.")
        if self.spell:
            raise InputError("spell on an attack can only be cantrip. Give its action the level.")
        if self.spell == 0:
            vars(self)["magical"] = True
        check_saves(self.effects, self.save)
        return self


def _within_limits(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    if sum(attack.count for attack in attacks) > MAX_ATTACKS:
        raise InputError(f"these are over the limit of {MAX_ATTACKS} attacks a turn.")
    most = sum(
        a.count * abs(roll.highest)
        for a in attacks
        for roll in (a.damage, a.crit_extra, a.on_miss, *(part.damage for part in a.extra))
        if roll
    )
    if most > MAX_TURN_DAMAGE:
        raise InputError(f"{most:,} damage is over the limit of {MAX_TURN_DAMAGE:,} a turn.")
    return attacks


Attacks = Annotated[tuple[Attack, ...], as_list, AfterValidator(_within_limits)]


def _uses(value: object) -> int | str | None:
    if value is None:
        return None
    return to_name(value) if re.search(r"[^\W\d]", str(value)) else to_whole(value, 0, 1_000)


def _recharge(value: object) -> int:
    return to_whole(re.sub(" ?- ?6$", "", tidy(str(value))), 1, 6)


class Upcast(Model):
    """What each slot level above a spell's own adds, or `every` so many levels."""

    damage: Dice | None = None
    heal: Dice | None = None
    targets: Annotated[int, whole(0, 6)] = 0
    count: Annotated[int, whole(0, 5)] = 0
    every: Annotated[int, whole(1, 8)] = 1

    @classmethod
    def expand(cls, data: object) -> object:
        return {"damage": data} if isinstance(data, str | int) else data


class Ability(Model):
    """Something with a name and, perhaps, a cost."""

    name: Name
    uses: Annotated[int | str | None, BeforeValidator(_uses)] = None
    spends: Annotated[int, whole(1, 1_000)] = 1
    recharge: Annotated[int, BeforeValidator(_recharge)] | None = None
    spell: Annotated[int, BeforeValidator(spell_level)] | None = None
    upcast: Upcast | None = None
    during: Name | None = None
    consumable: Flag = False
    range: Annotated[int, feet(SQUARE)] | None = None
    effects: Effects = ()

    @property
    def is_free(self) -> bool:
        return self.uses is None and not self.recharge and not self.spell

    @model_validator(mode="after")
    def _can_be_paid_for(self) -> Self:
        if self.upcast and (not self.spell or self.uses is not None):
            raise InputError("upcast needs spell, a level from 1 up, and slots in place of uses.")
        if self.consumable and not isinstance(self.uses, int):
            raise InputError("consumable needs uses, as the number that it has.")
        if self.spends > 1 and not isinstance(self.uses, str):
            raise InputError("spends needs uses, naming the points under slots that it draws on.")
        check_saves(self.effects, None)
        return self


class Action(Ability):
    """Something to do instead of the usual attacks or, if `bonus` or `extra`, as well as them."""

    attacks: Attacks = ()
    heal: Dice | None = None
    targets: Targets = 1
    self_only: Flag = False
    others_only: Flag = False
    when_below: Chance | None = None
    divided: Chance | None = None
    extra: Flag = False
    any_action: Flag = False
    bonus: Flag = False
    concentration: Flag = False
    repeats: Annotated[int, whole(1, 1_000)] | None = None
    repeats_freely: Flag = False
    revives: Flag = False
    precast: Flag = False
    shares: Name | None = None
    cost: Annotated[int, whole(1, 10)] = 1
    alongside: Attacks = ()
    at_random: Annotated[int, whole(1, MAX_ATTACKS)] | None = None
    moves: Annotated[int, feet()] = 0
    disengages: Flag = False
    teleports: Flag = False
    headroom: Annotated[int, feet()] = 0

    @property
    def only_moves(self) -> bool:
        return not (self.attacks or self.heal or self.effects)

    @property
    def feature(self) -> str:
        kinds = {
            "healing": self.heal,
            "area": any(attack.is_for_several for attack in self.attacks),
            "recharge": self.recharge,
            "limited uses": self.uses is not None,
        }
        found = [kind for kind in kinds if kinds[kind]]
        found += [condition for effect in self.every_effect for condition in effect.conditions]
        return f"{self.name} ({', '.join(found) or 'an action'})"

    @property
    def every_effect(self) -> list[Effect]:
        return [*self.effects, *(effect for attack in self.attacks for effect in attack.riders)]

    @model_validator(mode="after")
    def _attacks_heals_or_helps(self) -> Self:
        if (self.attacks and self.heal) or (
            self.only_moves and not (self.moves or self.disengages)
        ):
            raise InputError("an action needs either attacks or heal, or else effects or moves.")
        if self.teleports and not (self.moves and self.only_moves):
            raise InputError(
                "teleports needs moves, in feet, and an action that does nothing else."
            )
        if self.range and self.attacks:
            raise InputError("an action's range is for healing and helping. Put it on the attack.")
        if (self.attacks and (self.targets > 1 or (self.self_only and not self.effects))) or (
            not self.heal and self.when_below not in (None, 0.25)
        ):
            raise InputError(
                "an action's targets, self_only and when_below are for healing and helping. "
                "For an area, put targets on the attack."
            )
        if self.divided is not None and not (self.heal and self.divided):
            raise InputError("divided needs heal, and the share of hit points that it heals up to.")
        if self.bonus and self.extra:
            raise InputError("bonus and extra contradict each other: an extra costs no action.")
        lasts = any(e.lasts for e in self.every_effect) or any(it.stays for it in self.attacks)
        if self.concentration and not (self.repeats or lasts):
            raise InputError("concentration needs an effect that lasts, or repeats.")
        if self.self_only and self.others_only:
            raise InputError("an action cannot be both self_only and others_only.")
        if self.precast and (self.attacks or self.heal or self.only_moves):
            raise InputError("precast is for effects. Nobody attacks, heals or moves beforehand.")
        if self.alongside and self.precast:
            raise InputError("precast is for effects alone, with nothing alongside.")
        for name, needed in [
            ("repeats", "attacks"),
            ("at_random", "attacks"),
            ("repeats_freely", "repeats"),
            ("revives", "heal"),
            ("any_action", "extra"),
        ]:
            if getattr(self, name) and not getattr(self, needed):
                raise InputError(f"{name} needs {needed}. Add that, or remove {name}.")
        if hostile := [effect.label for effect in self.effects if effect.save]:
            raise InputError(
                f"an action's own effects go on allies, who make no save. Put {hostile[0]} "
                "under the effects of one of its attacks."
            )
        if self.upcast:
            self._check_upcast(self.upcast)
        return self

    def _check_upcast(self, more: Upcast) -> None:
        hurts = self.attacks or any(effect.aura for effect in self.effects)
        for name, there in [("damage", hurts), ("heal", self.heal), ("count", self.attacks)]:
            if getattr(more, name) and not there:
                raise InputError(f"upcast adds {name}, but {self.name} has none to add to.")
        if more.targets and self.attacks and not self.attacks[0].save:
            raise InputError("upcast adds targets only to a save. For attack rolls, use count.")


class Reaction(Ability):
    """A trigger, a cost, and what happens."""

    when: Annotated[str, choice(*TRIGGERS)] = "hit"
    ac: Annotated[int, whole(0, 50)] = 0
    halves: Flag = False
    reduces: Dice | None = None
    attacks: Attacks = ()
    counter_check: Bonus | None = None
    counter_dc: ToBeat | None = None
    redirects: Flag = False
    adds: Annotated[int, whole(0, 50)] = 0
    die: Modifier | None = None
    rerolls: Bonus | None = None
    beforehand: Flag = False
    charms: Flag = False
    against: Annotated[tuple[DamageType, ...], as_list] = ()

    @model_validator(mode="after")
    def _fits_its_trigger(self) -> Self:
        fitting = {
            "damaged": ["attacks"],
            "spell cast": ["counter_check", "counter_dc"],
            "attacked": ["redirects"],
            "save": ["adds"],
            "ally hit": ["die"],
            "own save": ["die", "rerolls", "beforehand"],
            "foe's roll": ["rerolls", "beforehand"],
            "miss": ["die", "rerolls", "effects"],
        }.get(self.when, ["ac", "effects", "halves", "reduces"])
        responses = self.changed() - {
            "when",
            "charms",
            "against",
            *Ability.model_fields.keys() - {"effects"},
        }
        if len(responses) != 1 or not responses <= set(fitting):
            raise InputError(f"when: {self.when} needs exactly one of {', '.join(fitting)}.")
        if self.against and not self.when.startswith("hit"):
            raise InputError("against is only for a reaction to a hit. Remove it.")
        if self.charms and self.when != "ally hit":
            raise InputError("charms is only for `when: ally hit`. Remove it.")
        if self.effects and self.when != "miss" and sum(effect.ac for effect in self.effects) <= 0:
            raise InputError("a reaction's effects must raise ac, which is when it is used.")
        return self


class Smite(Ability):
    """More damage or an effect, chosen once an attack roll is seen to hit."""

    damage: Annotated[tuple[Damage, ...], as_list, Field(max_length=4)] = ()
    melee_only: Flag = True
    bonus: Flag = False
    once_per_turn: Flag = False
    concentration: Flag = False
    max_slot: Annotated[int, whole(1, 9)] = 9

    @model_validator(mode="after")
    def _adds_something(self) -> Self:
        if not (self.damage or self.effects):
            raise InputError("a smite needs damage or effects. Give one.")
        if self.upcast and (self.upcast.changed() != {"damage"} or not self.damage):
            raise InputError("a smite's upcast can only add to its damage.")
        return self


SPELL_SLOTS, PACT_SLOTS, HIT_DICE = "spell slots", "pact slots", "hit dice"
HIGHEST_SLOT_RECOVERED = 5
AT_WILL = 99
"""The uses of a spell that needs no slot, for a caster who has slots too."""

Amount = Annotated[int, whole(1, 1_000)]


class Recovery(Model):
    """Uses, points or slots that return: all of them, unless it gives an `amount` or an `up_to`.

    For `spell slots`, the amount is in slot levels.
    """

    restores: Annotated[tuple[Name, ...], as_list, Field(min_length=1)]
    name: Name | None = None
    when: Annotated[str, choice("short rest", "fight")] = "short rest"
    amount: Amount | None = None
    up_to: Amount | None = None
    if_empty: Flag = False
    once: Flag = False
    heal: Dice | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        return {"restores": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _has_one_limit(self) -> Self:
        if self.amount and self.up_to:
            raise InputError("amount and up_to both say how much comes back. Keep one.")
        return self
