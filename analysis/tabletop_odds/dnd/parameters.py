"""What the D&D notebooks accept."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import model_validator

from tabletop_odds.dnd.exact import duels, endings, orders
from tabletop_odds.dnd.model import plain
from tabletop_odds.dnd.model.combatants import StatBlock
from tabletop_odds.dnd.model.fields import edition
from tabletop_odds.dnd.model.lineups import SIDES, TARGETING, Lineup
from tabletop_odds.dnd.reading.parties import InEdition, Side
from tabletop_odds.dnd.reading.presets import MAX_LEVEL
from tabletop_odds.dnd.reading.shorthand import Combatant
from tabletop_odds.inputs.errors import InputError, field_name, warn
from tabletop_odds.inputs.fields import Seed, whole, whole_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing


def _warn_of_the_unarmed(combatants: list[Combatant]) -> None:
    for combatant in combatants:
        if not combatant.every_attack:
            warn(f"{combatant.name} has no attack.")


def _for_the_exact_method(combatant: Combatant, foes: list[StatBlock]) -> Combatant:
    """A monster from the bestiary, down to its plain attacks. What it loses is left out."""
    lost = plain.features(combatant, len(foes), any(map(plain.forces_saves, foes)))
    lost += [] if combatant.immune_to_spells is None else ["immunity to spells"]
    if not (combatant.from_bestiary and lost):
        return combatant
    warn(
        f"method: exact solves only plain attacks, so it leaves out {combatant.name}'s "
        f"{listing(lost)}. Use method: auto to play them."
    )
    return plain.stripped(combatant).model_copy(update={"left_out": (*lost, *combatant.left_out)})


class DndEncounter(Lineup):
    """A lineup as people give one, with names and files, that can be fought to an end."""

    party: Side
    monsters: Side

    @classmethod
    def expand(cls, data: object) -> object:
        """Names are looked up in the bestiary of the fight's edition."""
        if not isinstance(data, Mapping):
            return data
        given = {field_name(name): value for name, value in data.items()}
        try:
            year = edition(given.get("edition", 2014))
        except InputError:
            return data  # The field's own check will say so.
        return {n: InEdition(it, year) if field_name(n) in SIDES else it for n, it in data.items()}

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        if self.method == "exact":
            party, monsters = self.sides
            vars(self).update(
                party=tuple(_for_the_exact_method(c, monsters) for c in self.party),
                monsters=tuple(_for_the_exact_method(c, party) for c in self.monsters),
            )
        endings.check(self)
        if self.method == "exact":
            orders.check(self)
        if self.temper != "ordinary" and self.targeting["monsters"] != TARGETING[0]:
            warn(
                f"{self.temper.title()} monsters choose their own targets, whatever targeting says."
            )
        if self.surprised != "nobody" and self.side_that_waits is None and self.order != "rolled":
            warn("In 2024, surprise only lowers initiative, so it does nothing with a fixed order.")
        _warn_of_the_unarmed([*self.party, *self.monsters])
        return self

    def expected_seconds(self) -> float:
        if self.method != "exact":
            return 0
        return len(orders.to_play(self, orders.BUDGET_SECONDS)[0]) * orders.seconds_per_order(self)


class DndDifficulty(Model):
    levels: Annotated[tuple[int, ...], whole_list(1, MAX_LEVEL)]
    party_size: Annotated[int, whole(1, 10)]
    fights: Annotated[int, whole(100, 100_000)]
    seed: Seed
    monster: Combatant

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        heroes = {"preset": "average", "level": self.levels[0], "count": self.party_size}
        one = self.monster.model_copy(update={"count": 1})
        DndEncounter.parse({"party": [heroes], "monsters": [one]}, "monster")
        if self.monster.count > 1:
            warn("The monster's count does nothing: the notebook finds how many can be faced.")
        return self


class DndDuel(Model):
    first: Combatant
    second: Combatant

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
