"""What a day accepts."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, model_validator

from tabletop_odds.inputs.errors import InputError, brief, field_name, slug, warn
from tabletop_odds.inputs.fields import Chance, Seed, to_whole, whole, whole_list
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.fields import MAX_LEVEL, Edition
from tabletop_tools.dnd.model.lineups import Lineup, Spacing, Targeting, Temper
from tabletop_tools.dnd.read import itinerary
from tabletop_tools.dnd.read.itinerary import Step
from tabletop_tools.dnd.read.parties import InEdition, Side
from tabletop_tools.dnd.studies.parameters import DndEncounter, HpLeft, WithSides, edition_in

DAYS = 10_000
"""Enough for a standard error of 0.005."""
MAX_DAYS = 250_000
SECONDS_A_FIGHT = 1e-4


def _pacing(value: object) -> str | int:
    word = slug(str(value))
    if word.isdigit():
        return to_whole(value, 1, itinerary.MAX_FIGHTS)
    for meaning, spellings in {"ration": ("ration",), "freely": ("free", "spend-free")}.items():
        if word.startswith(spellings):
            return meaning
    raise InputError(f"{brief(value)} is not ration, freely, or the number of fights expected.")


class Outing(WithSides):
    party: Side
    day: tuple[Step, ...]
    pacing: Annotated[str | int, BeforeValidator(_pacing)] = "ration"
    hp_left: HpLeft = 1.0
    resources_left: Chance = 1.0
    targeting: Targeting = Lineup.model_fields["targeting"].default
    temper: Temper = "ordinary"
    spacing: Spacing = "ordinary"
    edition: Edition = 2014
    days: Annotated[int, whole(100, MAX_DAYS)] = DAYS
    seed: Seed = 1

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        year, readers = edition_in(data), {"party": InEdition, "day": itinerary.steps}
        return {
            name: readers[field_name(name)](it, year) if field_name(name) in readers else it
            for name, it in data.items()
        }

    @property
    def fights(self) -> list[Step]:
        return [step for step in self.day if step.monsters]

    @property
    def expected_fights(self) -> int | None:
        """To spend freely is to take each fight for the last."""
        return self.pacing if isinstance(self.pacing, int) else {"freely": 1}.get(self.pacing)

    def _rules(self, step: Step) -> dict[str, Any]:
        shared = {
            n: getattr(self, n) for n in ("party", "targeting", "temper", "spacing", "edition")
        }
        return shared | {"monsters": step.monsters, "surprised": step.surprised}

    def lineup(self, step: Step) -> Lineup:
        return Lineup.model_construct(None, **self._rules(step))

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for number, step in enumerate(self.day, 1):
            if step.monsters:
                DndEncounter.parse(self._rules(step), f"day, item {number}")
        resting = any(step.rest == itinerary.SHORT_REST for step in self.day)
        if resting and (without := [it.name for it in self.party if not it.hit_dice]):
            warn(
                f"A short rest heals only by hit dice, and there are none for {listing(without)}. "
                "Add hit_dice, as in 5d10+10, and list under recovery what else comes back."
            )
        return self

    def expected_seconds(self) -> float:
        return SECONDS_A_FIGHT * self.days * len(self.fights)


class DndDay(Outing):
    levels: Annotated[tuple[int, ...], whole_list(1, MAX_LEVEL)] | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        """No levels may be written as `none`."""
        data = super().expand(data)
        if not isinstance(data, Mapping):
            return data
        blank = {"", "none", "no"}
        return {
            name: None if field_name(name) == "levels" and slug(str(it)) in blank else it
            for name, it in data.items()
        }
