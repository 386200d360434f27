"""The one format of classes, subclasses, feats and items, and how what they give is combined."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tabletop_odds import dice
from tabletop_odds.inputs.errors import by_meaning, lookup
from tabletop_odds.inputs.fields import Flag, Name, as_list, choice, structured, to_list, whole
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.fields import (
    DAMAGE_TYPES,
    Ability,
    Bonus,
    Json,
    Level,
    ToBeat,
    to_ability,
)
from tabletop_tools.dnd.read import spells


def _once_each(given: object) -> object:
    if isinstance(found := structured(given), Mapping):
        return by_meaning(found.items(), to_ability, "A hero")
    return found


Scores = Annotated[dict[Ability, Annotated[int, whole(1, 30)]], BeforeValidator(_once_each)]
Abilities = Annotated[tuple[Ability, ...], as_list]
Names = Annotated[tuple[Name, ...], as_list]
Kind = Annotated[
    str,
    choice(
        *("melee", "ranged", "one-handed", "two-handed", "finesse or ranged", "monk", "unarmed"),
        *("light", "heavy", "heavy melee", "polearm", "hafted", "bow", "crossbow", "hand crossbow"),
    ),
]
Wearing = Annotated[str, choice("armour", "heavy armour", "no heavy armour", "shield", "neither")]


class WeaponModifier(Model):
    """What a feature does for weapon attacks."""

    only: Kind | None = None
    to_hit: Bonus = 0
    damage: Bonus = 0
    least_die: (
        Annotated[str, BeforeValidator(lambda it: re.sub(r"^(?=\d+$)", "d", str(it)))] | None
    ) = None
    each_die: Annotated[str, choice("min3", "ro<=2")] | None = None
    crit_dice: Annotated[int, whole(0, 10)] = 0
    finesse: Flag = False
    mastery: Flag = False
    savage: Flag = False
    once_a_turn: Flag = False
    in_attack_action: Flag = False
    full_off_hand: Flag = False
    long_range: Flag = False
    loads: Flag = False
    fields: Json = Field(default={})


def _kinds_of_spell(given: object) -> list[str]:
    known = ["cantrips", "healing", *DAMAGE_TYPES, *spells.names()]
    return [lookup(it, known, "spell or kind of spell") for it in to_list(given)]


class Boost(Model):
    """What a feature does for spells: those named, those of a damage type, cantrips or healing."""

    to: Annotated[tuple[str, ...], BeforeValidator(_kinds_of_spell)]
    damage: Bonus = 0
    every_hit: Flag = False
    heal: Bonus = 0
    regains: Bonus = 0
    maximises: Flag = False
    half_if_saved: Flag = False
    half_if_missed: Flag = False
    spares_friends: Flag = False
    effect: Json = Field(default={})


class FreeSpell(Model):
    spell: Name
    uses: Annotated[int, whole(0, 100)] | Name | None = None
    spends: Annotated[int, whole(1, 100)] = 1
    at_level: Annotated[int, whole(1, 9)] | None = None
    dc: ToBeat | None = None


class Plus(Model):
    hp: Annotated[int, whole(0, 1_000)] = 0
    ac: Bonus = 0
    initiative: Bonus = 0
    speed: Annotated[int, whole(0, 100)] = 0
    saves: Bonus = 0
    spell_attack: Bonus = 0
    spell_dc: Bonus = 0


class Feature(Model):
    level: Level = 1
    needs: Kind | None = None
    wearing: Wearing | None = None
    action: Json | None = None
    bonus_attack: Json | None = None
    if_weaponless: Flag = False
    for_its_spells: Flag = False
    reaction: Json | None = None
    smite: Json | None = None
    trait: Json | None = None
    slots: Json = Field(default={})
    fields: Json = Field(default={})
    plus: Plus = Plus()
    proficient: Abilities = ()
    weapon: WeaponModifier | None = None
    boost: Boost | None = None
    casts: Annotated[tuple[FreeSpell, ...], as_list] = ()
    recovery: Json | None = None
    simplified: str | None = None
    left_out: Flag = False
    unused: str | None = None


class Source(Model):
    """A subclass, a feat or an item. Its features are read once the hero's numbers are known."""

    name: Name
    kind: Annotated[str, choice("origin feat", "fighting style")] | None = None
    raises: Scores = Field(default={})
    up_to: Annotated[int, whole(1, 30)] = 20
    sets: Scores = Field(default={})
    wields: Names = ()
    suits: Names = ()
    favours: Ability | None = None
    enchants: Annotated[int, whole(0, 3)] | None = None
    attuned: Flag = False
    attunements: Annotated[int, whole(1, 10)] = 3
    armour: Name = "none"
    unarmoured: str | int | None = None
    unshielded: str | int | None = None
    shield: Flag = False
    attacks: Annotated[int, whole(1, 10)] = 1
    casts_with: Ability | None = None
    slots: Annotated[str, choice("full", "half", "third")] | None = None
    spells: dict[Level, Names] = Field(default={})
    feats: Names = ()
    table: Json = Field(default={})
    features: dict[Name, Json] = Field(default={})

    @classmethod
    def expand(cls, data: Any) -> Any:
        """The fields of a feature may stand at the top, and then it has the source's name."""
        if cls is not Source or not isinstance(data, Mapping) or "name" not in data:
            return data
        own = {
            name: it
            for name, it in data.items()
            if name in Feature.model_fields and (name != "slots" or isinstance(it, Mapping))
        }
        rest = {name: it for name, it in data.items() if name not in own}
        others = rest.get("features") or {}
        sound = own and isinstance(others, Mapping)
        return rest | {"features": {data["name"]: own, **others}} if sound else data

    def spells_by(self, level: int) -> list[str]:
        return [name for at, some in sorted(self.spells.items()) if at <= level for name in some]


class HeroClass(Source):
    """`subclass` names the one whose features it has, and `usual_subclass` the one to add."""

    subclass: Name | None = None
    usual_subclass: Name | None = None
    hit_die: Annotated[int, whole(2, 20)]
    saves: Abilities
    scores: Scores
    improvements: Annotated[tuple[Level, ...], as_list] = (4, 8, 12, 16, 19)
    requires: Abilities = ()
    weapon: str | Json | None = None
    off_hand: Name | None = None
    backup: Name | None = None
    rank: Annotated[str, choice("front", "back")] | None = None


_LISTS = {
    *("resistances", "immunities", "vulnerabilities", "condition_immunities", "absorbs"),
    *("damage_reduction_against", "provoked_by", "extra", "effects", "forms", "reserves"),
    *("traits", "actions", "reactions", "smites", "recovery", "simplified", "left_out", "unused"),
}


def combined(old: Any, new: Any, name: str = "") -> Any:
    """Two sources of one field. Lists and critical dice add up. Of numbers, the better stands."""
    if name in _LISTS:
        return [*to_list(old), *to_list(new)]
    if name == "speed":
        old, new = ({"walk": it} if str(it).isdigit() else it for it in (old, new))
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return {**old} | {n: combined(old[n], it, n) if n in old else it for n, it in new.items()}
    if name == "crit_extra":
        return f"{old}+{new}"
    if name == "rest_bonus" or (str(old).isdigit() and str(new).isdigit()):
        return (min if name == "crit_range" else max)(old, new, key=lambda it: dice.parse(it).mean)
    return new
