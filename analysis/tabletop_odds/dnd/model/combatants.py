"""Who fights."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import (
    BeforeValidator,
    Field,
    model_validator,
)

from tabletop_odds.dnd.model.actions import Action, Attack, Attacks, Damage
from tabletop_odds.dnd.model.fields import (
    MAX_COMBATANTS,
    MAX_HP,
    Bonus,
    DamageType,
    Defences,
    Saves,
    ToBeat,
)
from tabletop_odds.inputs.errors import InputError, brief, by_meaning, warn
from tabletop_odds.inputs.fields import (
    Flag,
    Name,
    as_list,
    structured,
    to_name,
    to_whole,
    whole,
)
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing


def _slots(value: object) -> dict[str, int]:
    value = structured(value)
    if not isinstance(value, Mapping):
        raise InputError(f"{brief(value)} is not a set of slots. Write it like {{level 3: 2}}.")
    return by_meaning(((n, to_whole(c, 0, 1_000)) for n, c in value.items()), to_name, "slots")


class StatBlock(Model):
    """A combatant with every number written out, which is all that the engines see."""

    name: Name = "Combatant"
    count: Annotated[int, whole(1, MAX_COMBATANTS - 1)] = 1
    hp: Annotated[int, whole(1, MAX_HP)]
    ac: ToBeat | None = None
    initiative: Bonus = 0
    shared_initiative: Flag = True
    saves: Saves = Field(default={})
    resistances: Defences = ()
    vulnerabilities: Defences = ()
    immunities: Defences = ()
    attacks: Attacks = ()
    once_per_turn: Damage | None = None
    actions: Annotated[tuple[Action, ...], as_list, Field(max_length=20)] = ()
    slots: Annotated[dict[str, int], BeforeValidator(_slots)] = Field(default={})
    legendary: Attacks = ()
    regeneration: Annotated[int, whole(0, MAX_HP)] = 0
    regeneration_stopped_by: Annotated[tuple[DamageType, ...], as_list] = ()
    death_saves: Flag | None = None
    xp: Annotated[int, whole(0, 10**7)] | None = None
    left_out: Annotated[tuple[str, ...], as_list] = ()
    unused: Annotated[tuple[str, ...], as_list] = ()

    @model_validator(mode="after")
    def _slots_exist(self) -> Self:
        for action in self.actions:
            if isinstance(action.uses, str) and action.uses not in self.slots:
                raise InputError(
                    f"{action.name!r} uses {action.uses!r}, which is not under slots. "
                    f"Add it there, spelt the same, or give a number."
                )
        return self

    @model_validator(mode="after")
    def _everything_does_something(self) -> Self:
        on_its_turn = (*self.attacks, *(a for action in self.actions for a in action.attacks))
        if self.once_per_turn and all(attack.save for attack in on_its_turn):
            warn(f"{self.name}'s once_per_turn does nothing: it needs an attack roll to ride on.")
        if self.regeneration_stopped_by and not self.regeneration:
            warn(f"{self.name}'s regeneration_stopped_by does nothing without regeneration.")
        if idle := [slot for slot in self.slots if all(a.uses != slot for a in self.actions)]:
            warn(f"{self.name}'s {listing(idle)} slots do nothing: no action uses them.")
        for action in self.actions:
            if action.self_only and action.targets > 1:
                warn(f"{self.name}'s {action.name} is self_only, so its targets does nothing.")
        return self

    @property
    def every_attack(self) -> tuple[Attack, ...]:
        return (*self.attacks, *self.legendary, *(a for act in self.actions for a in act.attacks))

    def features(self, foes: int) -> list[str]:
        """What it has, beyond the same attacks every turn, that matters against this many foes."""
        has = {
            "area attack": foes > 1 and any(attack.targets > 1 for attack in self.attacks),
            "legendary attacks": self.legendary,
            "regeneration": self.regeneration,
            "death saves": self.death_saves,
        }
        return [action.feature for action in self.actions] + [name for name in has if has[name]]

    @property
    def beyond_a_duel(self) -> list[str]:
        """The features that a duel does not play. It ends at the first drop, so no death saves."""
        return [feature for feature in self.features(foes=1) if feature != "death saves"]
