"""A party that a survey can send out at any level, in either edition."""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tabletop_odds.inputs.errors import collect_warnings, slug
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model import lineups
from tabletop_tools.dnd.model.actions import AT_WILL, HIT_DICE
from tabletop_tools.dnd.model.combatants import StatBlock, slot_level
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read import resolve
from tabletop_tools.dnd.read.heroes import classes, gear
from tabletop_tools.dnd.read.resolve import Combatant, monster

CLASSIC = ("fighter", "cleric", "rogue", "wizard")
JOINERS = ("paladin", "ranger", "bard", "barbarian", "druid", "sorcerer")
"""Who joins the classic four, in order, when a party is larger."""


def records(party: object) -> list[dict[str, Any]]:
    """Here a druid with no level is a hero, and not the monster."""
    found = resolve.records(party)
    for it in found:
        if slug(str(it.get("srd"))) in classes.names():
            it["class"] = it.pop("srd")
    return found


def _is_built(record: Mapping[str, Any]) -> bool:
    return "class" in record or "preset" in record


def with_magic_weapons(hero: StatBlock) -> StatBlock:
    """The same hero, with attacks that count as magical and gain nothing else."""

    with collect_warnings():
        return type(hero).parse(gear.enchanted(hero.plain()))


def with_plain_weapons(hero: StatBlock) -> StatBlock:
    """The same hero, with weapons that keep any bonus but do not count as magical."""
    with collect_warnings():
        return type(hero).parse(gear.disenchanted(hero.plain()))


def spent(hero: StatBlock) -> StatBlock:
    """The same hero with no slot, point or use left, but for what was cast beforehand."""

    def emptied(abilities: Sequence[Any]) -> tuple[Any, ...]:
        limited = [isinstance(it.uses, int) and it.uses < AT_WILL for it in abilities]
        return tuple(
            it.model_copy(update={"uses": 1 if getattr(it, "precast", False) else 0})
            if few or (getattr(it, "precast", False) and it.spell)
            else it
            for it, few in zip(abilities, limited, strict=True)
        )

    kinds = {kind: emptied(getattr(hero, kind)) for kind in ("actions", "reactions", "smites")}
    return hero.model_copy(update=kinds | {"slots": dict.fromkeys(hero.slots, 0)})


def worn(hero: StatBlock, hp_left: float, resources_left: float) -> StatBlock:
    """The same hero with a share spent, which is taken from the highest slot down."""
    spent, owed = {hero.resource(name): count for name, count in hero.spent.items()}, 0.0
    carried = {it.name for it in hero.abilities if it.consumable}
    tiring = {name: count for name, count in hero.limited.items() if name not in carried}
    for name, count in sorted(tiring.items(), key=lambda it: -slot_level(it[0])):
        owed = count * (1 - resources_left) + (0 if name == HIT_DICE else owed)
        taken = min(count, int(owed + 0.49))
        spent[name], owed = max(taken, spent.get(name, 0)), owed - taken
    hp = min(hero.current_hp or hero.hp, max(1, round(hp_left * hero.hp)))
    return hero.model_copy(update={"current_hp": hp, "spent": spent})


CHANGES = {"magic weapons": with_magic_weapons, "spent": spent}


class Roster(NamedTuple):
    """Its records are JSON, so that a worker can tell a party that it has already built."""

    records: str
    change: str | None = None

    @classmethod
    def of(cls, party: object, size: int = 4) -> "Roster":
        """The classic party grows or shrinks to `size`. Any other is as it is."""
        found = records(party)
        if found == [{"class": name} for name in CLASSIC]:
            found = [{"class": name} for name in (*CLASSIC, *JOINERS)[:size]]
        return cls(json.dumps(found))

    @property
    def grows(self) -> bool:
        """Whether anyone in it is built afresh for each level."""
        return any(_is_built(it) and "level" not in it for it in json.loads(self.records))

    def with_no_items(self) -> "Roster":
        """Its classes carry plain weapons at every level, unless they were given others."""
        plain = {"magic_weapon": "none"}
        records = [
            plain | it if it.keys() & {"class", "classes"} else it
            for it in json.loads(self.records)
        ]
        return self._replace(records=json.dumps(records))

    def heroes(self, level: int, edition: int) -> tuple[StatBlock, ...]:
        return _heroes(self, level, edition)

    def levels(self, level: int) -> list[int]:
        """Each hero's own, or else this one."""
        records = json.loads(self.records)
        party = self.heroes(1, 2014)
        return [
            it.level if it.level and given.keys() & {"level", "classes"} else level
            for given, it in zip(records, party, strict=True)
            if not lineups.is_ally(it, party)
            for _ in range(it.count)
        ]

    def in_words(self) -> str:
        heroes = self.heroes(1, 2014)
        return listing(f"{it.count} × " * (it.count > 1) + it.name for it in heroes)

    def against(
        self, key: str, count: int, level: int, edition: int, seed: int, **more: Any
    ) -> Lineup:
        """Each fight has its own seed, so its result does not depend on what else is played."""
        own = zlib.crc32(f"{seed} {key} {count} {level} {edition}".encode())
        sides: dict[str, Any] = {
            "party": self.heroes(level, edition),
            "monsters": (group(key, count, edition),),
        }
        return Lineup.model_construct(None, **sides, seed=own, edition=edition, **more)


@cache
def _heroes(roster: Roster, level: int, edition: int) -> tuple[StatBlock, ...]:
    if roster.change:
        return tuple(map(CHANGES[roster.change], _heroes(Roster(roster.records), level, edition)))
    found = []
    for record in json.loads(roster.records):
        when = {"level": level} if _is_built(record) else {}
        when |= {"edition": edition} if when or "classes" in record else {}
        found.append(Combatant.parse(when | record, "party"))
    return tuple(found)


_monster = cache(monster)


@lru_cache(16)
def group(key: str, count: int, edition: int) -> StatBlock:
    return _monster(key, edition).model_copy(update={"count": count})
