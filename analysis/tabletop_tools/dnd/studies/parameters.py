"""What the D&D notebooks accept."""

from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tabletop_odds.dnd import duels
from tabletop_odds.inputs.errors import InputError, field_name, slug, warn
from tabletop_odds.inputs.fields import (
    Chance,
    Name,
    Seed,
    as_list,
    structured,
    to_list,
    whole,
    whole_list,
)
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact import endings, orders
from tabletop_tools.dnd.model import crowds, plain, roles
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import MAX_LEVEL, Bonus, Edition, edition
from tabletop_tools.dnd.model.lineups import LIST_ORDER, SENSIBLE, SIDES, Lineup
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.parties import InEdition, Side, as_given, in_edition
from tabletop_tools.dnd.read.rosters import CLASSIC, Records, Roster
from tabletop_tools.dnd.read.shorthand import Combatant, with_any_hp

MAX_PARTY = 10
MAX_BUILDS = 12
TYPICAL_AC = 15
STANDARD_ERROR = 0.002
SECONDS_A_COLUMN = 0.03
"""What the atlas takes for one monster at one level, on two cores."""


def edition_in(data: Mapping[Any, Any]) -> int:
    """The first that is given. If it is no edition, the field's own check will say so."""
    given = {field_name(name): value for name, value in data.items()}.get("edition")
    try:
        return min(map(edition, to_list(given)), default=2014)
    except InputError:
        return 2014


def _some(share: float) -> float:
    if not share:
        raise InputError("a party with no hit points cannot set out. Give over 0%.")
    return share


HpLeft = Annotated[Chance, AfterValidator(_some)]


def _attainable(error: float) -> float:
    if not 0.001 <= error <= 0.05:
        raise InputError(f"{100 * error:g}% is outside the limit: give 0.1% to 5%.")
    return error


def _warn_of_the_unarmed(combatants: Iterable[StatBlock]) -> None:
    for combatant in combatants:
        if not combatant.every_attack:
            warn(f"{combatant.name} has no attack.")


def _for_the_exact_method(
    combatant: Combatant, side: list[StatBlock], foes: list[StatBlock]
) -> Combatant:
    """A hero or a monster of ours, down to its plain attacks. What it loses is left out."""
    if combatant.ally is None and roles.is_ally(combatant, side):
        warn(
            f"method: exact counts {combatant.name} as a hero. Use method: auto to make it an ally."
        )
        combatant = combatant.model_copy(update={"ally": False})
    lost = plain.features(combatant, len(foes), any(map(plain.forces_saves, foes)))
    lost += [] if combatant.immune_to_spells is None else ["immunity to spells"]
    room = ["need for room to strike"] * (combatant in crowds.jostling(side, foes))
    if not ((combatant.from_bestiary or combatant.about) and (lost or room)):
        return combatant
    warn(
        f"method: exact solves only plain attacks, so it leaves out {combatant.name}'s "
        f"{listing(lost + room)}. Use method: auto to play them."
    )
    return plain.stripped(combatant).model_copy(update={"left_out": (*lost, *combatant.left_out)})


class WithSides(Model):
    """Parameters of which some are sides, given in shorthand."""

    @classmethod
    def records(cls, name: str, given: Mapping[str, Any]) -> Any:
        if name in (*SIDES, "builds") and given.get(name) is not None:
            return as_given(given[name], edition_in(given))
        return None


class DndEncounter(WithSides, Lineup):
    """A lineup as people give one, with names and files, that can be fought to an end."""

    party: Side
    monsters: Side
    std_error: Annotated[Chance, AfterValidator(_attainable)] = STANDARD_ERROR

    @property
    def budget(self) -> float:
        """The seconds that an exact answer may take: as with a simulation, less if less will do."""
        return orders.BUDGET_SECONDS * min(1, STANDARD_ERROR / self.std_error) ** 2

    @classmethod
    def expand(cls, data: object) -> object:
        """Names are looked up in the bestiary of the fight's edition."""
        if not isinstance(data, Mapping):
            return data
        year = edition_in(data)
        return {n: InEdition(it, year) if field_name(n) in SIDES else it for n, it in data.items()}

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        if self.method == "exact":
            party, monsters = self.sides
            vars(self).update(
                party=tuple(_for_the_exact_method(c, party, monsters) for c in self.party),
                monsters=tuple(_for_the_exact_method(c, monsters, party) for c in self.monsters),
            )
        endings.check(self)
        if self.method == "exact":
            orders.check(self)
        if self.temper != "ordinary" and self.targeting["monsters"] not in (SENSIBLE, LIST_ORDER):
            warn(
                f"{self.temper.title()} monsters choose their own targets, whatever targeting says."
            )
        if self.surprised != "nobody" and self.side_that_waits is None and self.order != "rolled":
            warn("In 2024, surprise only lowers initiative, so it does nothing with a fixed order.")
        if any(it.about for it in self.party):
            for it in (it for it in self.party if it.from_bestiary and it.name == "Druid"):
                warn(f"With no level, {it.name} is the monster. For a hero, write it as druid 5.")
        _warn_of_the_unarmed([*self.party, *self.monsters])
        return self

    def expected_seconds(self) -> float:
        if self.method != "exact":
            return 0
        return len(orders.to_play(self, self.budget)[0]) * orders.seconds_per_order(self)


Editions = Annotated[
    tuple[int, ...],
    BeforeValidator(lambda it: sorted({*map(edition, to_list(it))})),
    Field(min_length=1),
]


class _Survey(Model):
    """A party whose heroes have levels of their own is surveyed at those alone."""

    levels: Annotated[tuple[int, ...], whole_list(1, MAX_LEVEL)]
    seed: Seed
    party: Records | None = None
    edition: Editions = (2014,)

    @property
    def roster(self) -> Roster:
        """With no party, it is the average character's."""
        size = getattr(self, "party_size", len(CLASSIC))
        return Roster.of(self.party or [{"preset": "average", "count": size}], size)

    @model_validator(mode="after")
    def _has_levels(self) -> Self:
        roster = self.roster
        heroes = roster.heroes(self.levels[0], self.edition[0])
        roster.heroes(self.levels[-1], self.edition[-1])
        if sum(it.count for it in heroes) > MAX_PARTY:
            raise InputError(f"party: a survey's party has at most {MAX_PARTY} heroes.")
        if not roster.grows and all(it.level for it in roles.heroes(heroes)):
            own = (round(fmean(roster.levels(1))),)
            if self.levels not in (own, tuple(range(1, MAX_LEVEL + 1))):
                warn("levels does nothing, as these heroes have levels of their own.")
            vars(self)["levels"] = own
        elif not roster.grows and len(self.levels) > 1:
            raise InputError(
                "the budgets need to know this party's level. Give levels as that one number, "
                "or give each hero a level."
            )
        _warn_of_the_unarmed(heroes)
        return self


class DndDifficulty(_Survey):
    party_size: Annotated[int, whole(1, MAX_PARTY)]
    fights: Annotated[int, whole(100, 100_000)]
    monster: Combatant

    @classmethod
    def expand(cls, data: object) -> object:
        """The monster is from the first edition surveyed."""
        if not isinstance(data, Mapping):
            return data
        year = edition_in(data)
        return {
            n: in_edition(it, year) if field_name(n) == "monster" else it for n, it in data.items()
        }

    @property
    def middle(self) -> int:
        """The level of the examples."""
        return self.levels[(len(self.levels) - 1) // 4]

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        heroes = self.roster.heroes(self.levels[0], self.edition[0])
        one = self.monster.model_copy(update={"count": 1})
        DndEncounter.parse({"party": heroes, "monsters": [one]}, "monster")
        if self.monster.count > 1:
            warn("The monster's count does nothing: the notebook finds how many can be faced.")
        if self.party_size not in (len(CLASSIC), sum(it.count for it in heroes)):
            warn("party_size does nothing for a party of your own.")
        return self


class DndAtlas(_Survey):
    monsters: Annotated[tuple[Name, ...], as_list, Field(min_length=1)]

    @property
    def chosen(self) -> list[tuple[int, str]]:
        """Each monster's edition and key."""
        if [slug(name) for name in self.monsters] == ["all"]:
            return [(year, key) for year in self.edition for key in bestiary.keys(year)]
        found = (
            (year, bestiary.find(name, year)) for year in self.edition for name in self.monsters
        )
        return list(dict.fromkeys((year, key) for year, key in found if key))

    @model_validator(mode="after")
    def _are_known(self) -> Self:
        for name in self.monsters:
            known = any(bestiary.find(name, year) for year in self.edition)
            if not known and [slug(it) for it in self.monsters] != ["all"]:
                bestiary.key(name, self.edition[0])  # complains
        if unarmoured := [it.name for it in self.roster.heroes(1, 2014) if it.ac is None]:
            raise InputError(f"party: {listing(unarmoured)} must have an ac.")
        return self

    def expected_seconds(self) -> float:
        return SECONDS_A_COLUMN * len(self.chosen) * len(self.levels)


class DndReality(Model):
    fights: Annotated[int, whole(100, 100_000)]
    seed: Seed


class DndBuilds(WithSides):
    builds: Annotated[Side, Field(max_length=MAX_BUILDS)]
    armour_classes: Annotated[tuple[int, ...], whole_list(0, 40)]
    save_bonus: Bonus = 0
    edition: Edition = 2014

    @classmethod
    def expand(cls, data: object) -> object:
        if not isinstance(data, Mapping):
            return data

        def side(given: object) -> InEdition:
            listed = isinstance(given := structured(given), list | tuple | Mapping)
            return InEdition(
                list(map(with_any_hp, to_list(given))) if listed else given, edition_in(data)
            )

        return {n: side(it) if field_name(n) == "builds" else it for n, it in data.items()}

    @property
    def named(self) -> dict[str, Combatant]:
        """Those who share a name are told apart by level, or else by number."""
        plain_names = [it.name for it in self.builds]
        names = [
            f"{it.name} {it.level}" if it.level and plain_names.count(it.name) > 1 else it.name
            for it in self.builds
        ]
        numbered = (f"{it} (#{n})" if names.count(it) > 1 else it for n, it in enumerate(names, 1))
        return dict(zip(numbered, self.builds, strict=True))

    @property
    def middle(self) -> int:
        """The armour class of the examples."""
        return min(self.armour_classes, key=lambda ac: abs(ac - TYPICAL_AC))

    @model_validator(mode="after")
    def _can_attack(self) -> Self:
        _warn_of_the_unarmed(self.builds)
        return self


class DndDuel(Model):
    first: Combatant
    second: Combatant

    @classmethod
    def records(cls, name: str, given: Mapping[str, Any]) -> Any:
        return in_edition(given[name], None)

    @property
    def names(self) -> tuple[str, str]:
        """The two names, numbered if they are the same."""
        a, b = self.first.name, self.second.name
        return (f"{a} 1", f"{b} 2") if a == b else (a, b)

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        duels.check(self.first, self.second)
        _warn_of_the_unarmed([self.first, self.second])
        return self
