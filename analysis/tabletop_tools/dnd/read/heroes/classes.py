"""A class as its file describes it, at one level of one edition."""

import difflib
import math
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, guess, lookup, slug, warn
from tabletop_odds.inputs.fields import Flag, Name, as_list, choice, structured, to_list, whole
from tabletop_odds.inputs.files import read_yaml
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.fields import Ability, Bonus, Json, Level

_FROM = re.compile(r"from (\d{1,2})")
_MINIMUM = re.compile(r" min ?(\d{1,4})$")
_NAMED = re.compile(r"\$(?:\(([^()]*)\)|(\w+))")


def chosen(value: Any, level: int, edition: int) -> Any:
    """With each `{2014: a, 2024: b}` and `{from 1: a, from 5: b}` settled. Nothing is dropped."""
    if isinstance(value, list):
        return [it for item in value if (it := chosen(item, level, edition)) is not None]
    if not isinstance(value, Mapping):
        return value
    if value and set(value) <= {"2014", "2024"}:
        return chosen(value.get(str(edition)), level, edition)
    starts = [_FROM.fullmatch(str(key)) for key in value]
    if value and all(starts):
        reached = [(int(it[1]), it[0]) for it in starts if it and int(it[1]) <= level]
        return chosen(value[max(reached)[1]], level, edition) if reached else None
    settled = {key: chosen(item, level, edition) for key, item in value.items()}
    return {key: item for key, item in settled.items() if item is not None}


def _value(formula: str, names: Mapping[str, Any]) -> Any:
    """One name, or a sum of products of names and whole numbers, which may have a minimum."""
    if floor := _MINIMUM.search(formula):
        return max(int(floor[1]), _value(f"{formula[: floor.start()]} + 0", names))
    terms = [[word.strip() for word in term.split("*")] for term in formula.split("+")]
    found = [[w if w.isdigit() else names[lookup(w, names, "$name")] for w in t] for t in terms]
    if len(found) == len(found[0]) == 1:
        return found[0][0]
    try:
        return sum(math.prod(map(int, term)) for term in found)
    except (TypeError, ValueError):
        raise InputError(f"{brief(formula)} can add and multiply only whole numbers.") from None


def filled(value: Any, names: Mapping[str, Any]) -> Any:
    """With each `$name` and `$(a + 2 * b)` replaced."""
    if isinstance(value, list):
        return [filled(item, names) for item in value]
    if isinstance(value, Mapping):
        return {filled(key, names): filled(item, names) for key, item in value.items()}
    if not isinstance(value, str):
        return value
    if whole := _NAMED.fullmatch(value):
        return _value(whole[1] or whole[2] or "", names)
    return _NAMED.sub(lambda m: str(_value(m[1] or m[2] or "", names)), value).replace("+-", "-")


FOLDER = paths.GAMES / "dnd" / "classes"
Scores = Annotated[dict[Ability, Annotated[int, whole(1, 30)]], BeforeValidator(structured)]
Kind = Annotated[
    str, choice("melee", "ranged", "one-handed", "two-handed", "finesse or ranged", "monk")
]


class WeaponModifier(Model):
    """What a feature does for weapon attacks."""

    only: Kind | None = None
    to_hit: Bonus = 0
    damage: Bonus = 0
    least_die: str | None = None
    each_die: Annotated[str, choice("min3", "ro<=2")] | None = None
    crit_dice: Annotated[int, whole(0, 10)] = 0
    finesse: Flag = False
    mastery: Flag = False
    savage: Flag = False
    once_a_turn: Flag = False
    fields: Json = Field(default={})


class Boost(Model):
    """What a feature does for spells: those named, those of a damage type, cantrips or healing."""

    to: Annotated[tuple[str, ...], as_list]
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
    uses: Annotated[int, whole(0, 100)] | None = None


class Plus(Model):
    hp: Annotated[int, whole(0, 1_000)] = 0
    ac: Bonus = 0
    initiative: Bonus = 0
    speed: Annotated[int, whole(0, 100)] = 0


class Feature(Model):
    level: Level
    needs: Kind | None = None
    action: Json | None = None
    if_weaponless: Flag = False
    reaction: Json | None = None
    smite: Json | None = None
    trait: Json | None = None
    slots: Json = Field(default={})
    fields: Json = Field(default={})
    plus: Plus = Plus()
    weapon: WeaponModifier | None = None
    boost: Boost | None = None
    casts: Annotated[tuple[FreeSpell, ...], as_list] = ()
    recovery: Json | None = None
    simplified: str | None = None
    left_out: Flag = False


class HeroClass(Model):
    """Its features are read one by one, once the numbers that they name are known."""

    name: Name
    subclass: Name
    hit_die: Annotated[int, whole(2, 20)]
    saves: Annotated[tuple[Ability, ...], as_list]
    scores: Scores
    armour: Name = "none"
    unarmoured: str | None = None
    unshielded: str | None = None
    shield: Flag = False
    weapon: str | Json | None = None
    off_hand: Name | None = None
    backup: Name | None = None
    attacks: Annotated[int, whole(1, 10)] = 1
    rank: Annotated[str, choice("front", "back")] | None = None
    casts_with: Ability | None = None
    slots: Annotated[str, choice("full", "half")] | None = None
    spells: dict[Level, Annotated[tuple[Name, ...], as_list]] = Field(default={})
    table: dict[str, str] = Field(default={})
    features: dict[Name, Json] = Field(default={})


@cache
def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.yaml"))


def named_in(text: str) -> list[str]:
    """The classes among these words, singular or plural."""
    return [name for word in slug(text).split("-") if (name := word.removesuffix("s")) in names()]


def nearly(text: str, alike: float = 0.75) -> bool:
    """Whether it names a class, if perhaps with a slip."""
    return bool(named_in(text) or difflib.get_close_matches(slug(text), names(), cutoff=alike))


@cache
def _ours(name: str) -> Any:
    return read_yaml(FOLDER / f"{name}.yaml")


def several(given: object) -> InputError:
    return InputError(
        f"{brief(given)} is more than one class, and we have no multiclassing. Give the main one "
        "at the hero's total level, with your own hp, ac and attacks. Put a comma between heroes."
    )


def _file(given: str) -> Any:
    if re.search(r"(?i)\.ya?ml$", given):
        return read_yaml(given)
    if len(found := named_in(given)) > 1 or re.search(r"\w ?/ ?\w", given):
        raise several(given)
    if not found:
        advice = guess(given, names()) or f"Choose from: {', '.join(names())}."
        raise InputError(f"unknown class {brief(given)}. {advice}")
    ours = _ours(found[0])
    rest = slug(re.sub(f"(?i){found[0]}s?", "", given))
    if rest and slug(ours["subclass"])[:4] not in rest:
        warn(f"We have only the {ours['subclass']} {found[0]}, who stands in for {brief(given)}.")
    return ours


def load(given: str | Path, level: int, edition: int) -> HeroClass:
    """One of the twelve by name, or a file of your own."""
    content = _file(str(given).strip())
    if not isinstance(content, Mapping):
        raise InputError(f"{given} is not a class file. Start from a copy of one of ours.")
    return HeroClass.parse(chosen(content, level, edition), str(given))


def spell_list(hero: HeroClass, level: int, own: object) -> list[str]:
    """Your own spells if you gave any, and otherwise those learnt so far."""
    if own is not None:
        return [str(name) for name in to_list(own)]
    return [name for learnt, some in hero.spells.items() if learnt <= level for name in some]
