"""A hero's spells and slots."""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from tabletop_odds import dice
from tabletop_odds.inputs import paths
from tabletop_tools.dnd.model.actions import AT_WILL
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.read.heroes.features import Boost, FreeSpell

_LEVELS_FOR_ONE = {"full": 1, "half": 2, "third": 3}


@cache
def _of_a_full_caster(level: int) -> dict[str, int]:
    table = pd.read_csv(paths.GAMES / "dnd" / "spell_slots.csv", index_col="level")
    return {f"level {slot}": int(n) for slot, n in table.iloc[level - 1].items() if n and level}


def slots(jobs: Sequence[tuple[str | None, int]], edition: int) -> dict[str, int]:
    """From each class's kind of caster and its level.

    A lone class rounds its share of its levels up. Several round down, but for halves in 2024.
    """
    casters = [(_LEVELS_FOR_ONE[kind], level) for kind, level in jobs if kind]
    return _of_a_full_caster(
        sum(
            -(-level // each)
            if len(casters) == 1 or (each, edition) == (2, 2024)
            else level // each
            for each, level in casters
        )
    )


def _plus(roll: object, amount: int) -> str:
    return str(dice.parse(roll) + dice.Roll((), amount))


def _applies(boost: Boost, spell: Json) -> bool:
    kinds = [spell["name"], *(attack.get("type") for attack in spell.get("attacks", []))]
    kinds += ["cantrips"] * (spell["spell"] == 0) + ["healing"] * ("heal" in spell)
    return any(kind in boost.to for kind in kinds)


def _boost_healing(spell: Json, boost: Boost) -> None:
    more = spell.get("upcast")
    if boost.heal:
        spell["heal"] = _plus(spell["heal"], boost.heal + spell["spell"])
        spell["upcast"] = more = {"heal": _plus(more["heal"] if more else 0, 1)}
    if boost.regains:
        own = {"on_self": True, "regains": boost.regains + spell["spell"]}
        spell["effects"] = [*spell.get("effects", []), own]
    for holder in filter(None, [spell, more] if boost.maximises else []):
        holder["heal"] = dice.parse(holder["heal"]).highest


def _boost_attack(spell: Json, boost: Boost) -> None:
    first = spell["attacks"][0]
    if boost.spares_friends and "area" in first and "timing" not in first:
        first["sculpted"] = True
    if "damage" not in first:
        return
    stronger, count = _plus(first["damage"], boost.damage), int(first.get("count", 1))
    if boost.damage and count > 1 and not boost.every_hit:
        first["count"] = count - 1
        spell["attacks"].append(first | {"count": 1, "damage": stronger})
    else:
        first["damage"] = stronger
    if boost.half_if_saved and "save" in first:
        first["half"] = True
    if boost.half_if_missed and "to_hit" in first:
        roll = dice.parse(first["damage"])
        first["on_miss"] = (roll.lowest + roll.highest) // 4


def ways(
    name: str, caster: spells.Caster, boosts: Sequence[Boost], level: int | None = None
) -> list[Json]:
    """Each way to cast a spell, with whatever the hero's features add."""
    found = spells.cast(name, caster, level)
    for spell in found:
        for boost in sorted(boosts, key=lambda it: (it.half_if_missed, not it.every_hit)):
            if not _applies(boost, spell):
                continue
            if "heal" in spell and "revives" not in spell:
                _boost_healing(spell, boost)
            if "attacks" in spell:
                _boost_attack(spell, boost)
            if boost.effect and "effects" in spell:
                spell["effects"][0] |= boost.effect
    return found


def free(it: FreeSpell, caster: spells.Caster, boosts: Sequence[Boost]) -> list[Json]:
    """A spell that takes no slot. One with no limit is as good as a cantrip."""
    caster = caster._replace(dc=it.dc, to_hit=it.dc - 8) if it.dc else caster
    found = ways(it.spell, caster, boosts, it.at_level)[:1]
    for spell in found:
        spell.pop("upcast", None)
        spell |= {"uses": AT_WILL if it.uses is None else it.uses, "spends": it.spends}
        spell["name"] += f" (level {it.at_level})" if it.at_level else ""
    return found
