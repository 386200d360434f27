"""A combatant as people give one: written out, or named and then adjusted."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from tabletop_odds.dnd.model.combatants import StatBlock
from tabletop_odds.dnd.model.fields import MAX_COMBATANTS
from tabletop_odds.dnd.reading import bestiary, presets
from tabletop_odds.inputs.errors import InputError, by_meaning, field_name, lookup, warn
from tabletop_odds.inputs.fields import to_whole

_Shorthand = Annotated[None, Field(exclude=True)]
"""A name that `Combatant.expand` replaces with a stat block."""

_GOES_WITH = {"attacks": "backup", "legendary": "legendary_actions"}
"""Whoever replaces one of these in a monster means the other to go too."""


def _monster(name: object, area_targets: object) -> dict[str, Any]:
    if area_targets is None:
        return bestiary.fields(name)
    if (alone := bestiary.fields(name, 1)) == bestiary.fields(name, MAX_COMBATANTS):
        warn(f"area_targets does nothing for {alone['name']}, which has no area that we play.")
    return bestiary.fields(name, to_whole(area_targets, 1, MAX_COMBATANTS))


class Combatant(StatBlock):
    srd: _Shorthand = None
    area_targets: _Shorthand = None
    preset: _Shorthand = None
    level: _Shorthand = None

    @classmethod
    def expand(cls, data: object) -> object:
        """A bare name, `srd` or `preset` brings in a stat block, which other fields override."""
        data = {"srd": data} if isinstance(data, str) else data
        if not isinstance(data, Mapping):
            return data
        given = by_meaning(data.items(), field_name, "A combatant")
        block = {}
        if "srd" in given:
            block = _monster(given.pop("srd"), given.pop("area_targets", None))
            for field, companion in _GOES_WITH.items():
                if field in given:
                    del block[companion]
        elif "preset" in given and "level" in given:
            lookup(given.pop("preset"), ["average"], "preset")
            block = presets.average_character(to_whole(given.pop("level"), 1, presets.MAX_LEVEL))
        if {"preset", "level", "area_targets"} & set(given):
            raise InputError(
                "level goes with preset, as in {preset: average, level: 5}, "
                "and area_targets with srd. Use one of those forms."
            )
        return block | given if block else data
