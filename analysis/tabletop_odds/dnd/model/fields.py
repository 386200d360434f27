"""The kinds of value in a stat block, and their limits."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import (
    BeforeValidator,
    PlainSerializer,
    PlainValidator,
)

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError, brief, by_meaning, lookup
from tabletop_odds.inputs.fields import (
    structured,
    tidy,
    to_list,
    to_whole,
    whole,
)

MAX_COMBATANTS = 60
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
    return by_meaning(((n, to_whole(b, -50, 50)) for n, b in value.items()), _ability, "saves")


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
ToBeat = Annotated[int, whole(0, 100)]


Saves = Annotated[dict[str, int], BeforeValidator(_saves)]
CritRange = Annotated[int, BeforeValidator(_crit_range)]
