"""What a search for a fight accepts."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.inputs.errors import InputError, field_name, guess, lookup, slug, warn
from tabletop_odds.inputs.fields import Chance, Name, Seed, as_list, to_list, whole
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.fields import CreatureTypes, Edition
from tabletop_tools.dnd.model.lineups import SIDES, Temper
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.parties import InEdition, Side
from tabletop_tools.dnd.studies import candidates
from tabletop_tools.dnd.studies.candidates import SHAPES, Kind
from tabletop_tools.dnd.studies.parameters import (
    MAX_PARTY,
    DndEncounter,
    HpLeft,
    WithSides,
    edition_in,
)

MAX_TRIES, MAX_SHOWN = 5_000, 12
SECONDS_A_TRY = 0.015
_FILTERS = ("types", "names", "challenge")


def _shapes(value: object) -> list[str]:
    given = [slug(str(it)) for it in to_list(value)]
    if given in ([], ["all"]):
        return list(SHAPES)
    meant = {candidates.LEADER: "leader|minion", candidates.SOLO: "^(boss|single|solos)$"}
    meant |= {
        shape: f"^{shape}s$" for shape in (candidates.PAIR, candidates.GROUP, candidates.HORDE)
    }
    wanted = {
        next((s for s in meant if re.search(meant[s], it)), None) or lookup(it, SHAPES, "shape")
        for it in given
    }
    return [shape for shape in SHAPES if shape in wanted]


def _singular(value: object) -> list[str]:
    return [re.sub("s$", "", re.sub("ies$", "y", slug(str(it)))) for it in to_list(value)]


def _challenge(value: object) -> str | None:
    text = ", ".join(map(str, to_list(value)))
    return text if bestiary.challenges(text) else None


class DndFinder(WithSides):
    party: Side
    someone_drops: Chance
    max_wipe: Chance
    within: Chance = 0.1
    types: Annotated[CreatureTypes, BeforeValidator(_singular)] = ()
    names: Annotated[tuple[Name, ...], as_list, Field(max_length=100)] = ()
    challenge: Annotated[str | None, BeforeValidator(_challenge)] = None
    monsters: Side | None = None
    shapes: Annotated[tuple[str, ...], BeforeValidator(_shapes)] = SHAPES
    how_many: Annotated[int, whole(1, MAX_SHOWN)] = len(SHAPES)
    tries: Annotated[int, whole(10, MAX_TRIES)] = 300
    hp_left: HpLeft = 1.0
    resources_left: Chance = 1.0
    edition: Edition = 2014
    temper: Temper = "ordinary"
    seed: Seed = 1

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data
        return {
            name: InEdition(it, edition_in(data))
            if field_name(name) in SIDES and it is not None
            else it
            for name, it in data.items()
        }

    def _passes(self, kind: Kind) -> bool:
        named = (bestiary.matches(words, f"{kind.key} {kind.name}") for words in self.names)
        return (
            (not self.types or kind.type in self.types)
            and (not self.names or any(named))
            and (not self.challenge or kind.challenge in bestiary.challenges(self.challenge))
        )

    def _every_kind(self) -> list[Kind]:
        if not self.monsters:
            return list(candidates.in_the_bestiary(self.edition).values())
        found = (candidates.of_your_own(it, self.edition) for it in self.monsters)
        return list({kind.key or id(kind): kind for kind in list(found)}.values())

    @property
    def kinds(self) -> list[Kind]:
        """The monsters to search among."""
        passed = list(filter(self._passes, self._every_kind()))
        if self.monsters or self.names:
            return passed
        return [it for it in passed if it.key in candidates.everyday(self.edition)] or passed

    @property
    def held_back(self) -> list[Kind]:
        """Those that pass the filters, but are tried only if asked for by name."""
        tried = {it.key for it in self.kinds}
        return [it for it in self._every_kind() if self._passes(it) and it.key not in tried]

    @property
    def fights(self) -> dict[str, list[candidates.Fight]]:
        """Those of each shape that was asked for, and that can be made."""
        found = candidates.fights(self.kinds, self.edition, all_mix=bool(self.monsters))
        return {shape: found[shape] for shape in self.shapes if found[shape]}

    @model_validator(mode="after")
    def _has_something_to_try(self) -> Self:
        if sum(it.count for it in self.party) > MAX_PARTY:
            raise InputError(f"party: a search's party is over the limit of {MAX_PARTY} heroes.")
        every = self._every_kind()
        for words in self.names:
            if not any(bestiary.matches(words, f"{it.key} {it.name}") for it in every):
                advice = guess(words, [it.name for it in every]) or "Try a shorter word."
                raise InputError(f"names: no monster that fights is called {words!r}. {advice}")
        if not (kinds := self.kinds):
            given = listing(name for name in _FILTERS if getattr(self, name))
            raise InputError(f"no monster is left by your {given}. Allow more.")
        if not self.fights:
            raise InputError(
                f"shapes: these monsters make no {listing(self.shapes, 'or')}. Allow more shapes, "
                "or list under monsters the ones that may go together."
            )
        for kind in kinds if self.monsters else kinds[:1]:
            foe = kind.group(1, self.edition)
            DndEncounter.parse({"party": self.party, "monsters": [foe], "edition": self.edition})
        if any(it.count > 1 for it in self.monsters or ()):
            warn("A count under monsters does nothing: the search finds how many.")
        return self

    def expected_seconds(self) -> float:
        return SECONDS_A_TRY * self.tries
