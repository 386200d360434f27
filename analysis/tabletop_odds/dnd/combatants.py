"""Who fights, and with what."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from tabletop_odds import dice
from tabletop_odds.study.errors import InputError, brief, lookup
from tabletop_odds.study.fields import (
    Chance,
    Flag,
    Name,
    as_list,
    structured,
    tidy,
    to_list,
    to_whole,
    whole,
)
from tabletop_odds.study.models import Model

MAX_HP = 10_000
MAX_ATTACKS = 50
MAX_TURN_DAMAGE = 20_000
NEVER = 21

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
_DEFENCES = (*DAMAGE_TYPES, *(f"nonmagical {kind}" for kind in DAMAGE_TYPES))


def _ability(value: object) -> str:
    return lookup(value, [*(name[:3] for name in ABILITIES), *ABILITIES], "ability")[:3]


def _saves(value: object) -> dict[str, int]:
    value = structured(value)
    if not isinstance(value, Mapping):
        raise InputError(
            f"{brief(value)} is not a set of bonuses. Write it like {{dex: 1, con: 5}}."
        )
    return {_ability(name): to_whole(bonus, -50, 50) for name, bonus in value.items()}


def _defences(value: object) -> list[str]:
    return [lookup(item, _DEFENCES, "damage type") for item in to_list(value)]


def _crit_range(value: object) -> int:
    text = tidy(str(value)).lower()
    return NEVER if text in {"none", "never"} else to_whole(re.sub(" ?- ?20$", "", text), 2, NEVER)


Dice = Annotated[dice.Roll, PlainValidator(dice.parse), PlainSerializer(str)]
Ability = Annotated[str, BeforeValidator(_ability)]
DamageType = Annotated[str, BeforeValidator(lambda v: lookup(v, DAMAGE_TYPES, "damage type"))]
Defences = Annotated[tuple[str, ...], BeforeValidator(_defences)]
Bonus = Annotated[int, whole(-50, 50)]
Target = Annotated[int, whole(0, 100)]


class Damage(Model):
    """Dice of one type, which a saving throw may halve or avoid."""

    damage: Dice
    type: DamageType | None = None
    save: Ability | None = None
    dc: Target | None = None
    half: Flag = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {"damage": data} if cls is Damage and isinstance(data, str | int) else data

    @model_validator(mode="after")
    def _whole_save(self) -> Self:
        if (self.save is None) != (self.dc is None) or (self.half and not self.save):
            raise InputError("a saving throw needs both save and dc, as in save: dex, dc: 15.")
        return self


class Attack(Damage):
    """An attack roll or a saving throw, made `count` times a turn."""

    name: Name | None = None
    count: Annotated[int, whole(1, MAX_ATTACKS)] = 1
    to_hit: Bonus | None = None
    hit_chance: Chance | None = None
    crit_range: Annotated[int, BeforeValidator(_crit_range)] = 20
    advantage: Flag = False
    disadvantage: Flag = False
    magical: Flag = False
    extra: Annotated[tuple[Damage, ...], as_list] = ()

    @model_validator(mode="after")
    def _one_way_to_land(self) -> Self:
        if sum(way is not None for way in (self.to_hit, self.hit_chance, self.save)) != 1:
            raise InputError(
                "give exactly one of to_hit, hit_chance and save. "
                "For a save that follows a hit, put it under extra."
            )
        if self.save and (self.advantage or self.disadvantage or self.crit_range != 20):
            raise InputError(
                "advantage and crit_range belong to attack rolls. Remove them from a save."
            )
        return self


def _within_limits(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    if sum(attack.count for attack in attacks) > MAX_ATTACKS:
        raise InputError(f"these are over the limit of {MAX_ATTACKS} attacks a turn.")
    most = sum(a.count * abs(part.damage.highest) for a in attacks for part in (a, *a.extra))
    if most > MAX_TURN_DAMAGE:
        raise InputError(f"{most:,} damage is over the limit of {MAX_TURN_DAMAGE:,} a turn.")
    return attacks


Attacks = Annotated[tuple[Attack, ...], as_list, AfterValidator(_within_limits)]


class Combatant(Model):
    name: Name = "Combatant"
    hp: Annotated[int, whole(1, MAX_HP)]
    ac: Target | None = None
    initiative: Bonus = 0
    saves: Annotated[dict[str, int], BeforeValidator(_saves)] = Field(default={})
    resistances: Defences = ()
    vulnerabilities: Defences = ()
    immunities: Defences = ()
    attacks: Attacks = ()
    once_per_turn: Damage | None = None
