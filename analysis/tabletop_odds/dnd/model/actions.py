"""What a combatant can do."""

import re
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    model_validator,
)

from tabletop_odds.dnd.model.fields import (
    MAX_ATTACKS,
    MAX_COMBATANTS,
    MAX_TURN_DAMAGE,
    Ability,
    Bonus,
    CritRange,
    DamageType,
    Dice,
    ToBeat,
)
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.fields import (
    Chance,
    Flag,
    Name,
    as_list,
    tidy,
    to_name,
    to_whole,
    whole,
)
from tabletop_odds.inputs.models import Model


class Damage(Model):
    """Dice of one type, which a saving throw may halve or avoid."""

    damage: Dice
    type: DamageType | None = None
    save: Ability | None = None
    dc: ToBeat | None = None
    half: Flag = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {"damage": data} if cls is Damage and isinstance(data, str | int) else data

    @model_validator(mode="after")
    def _whole_save(self) -> Self:
        if (self.save is None) != (self.dc is None) or (self.half and not self.save):
            raise InputError("a saving throw needs both save and dc, as in save: dex, dc: 15.")
        return self


class Attack(Damage):
    """An attack roll or a saving throw, made `count` times a turn."""

    name: Name | None = None
    count: Annotated[int, whole(1, MAX_ATTACKS)] = 1
    to_hit: Bonus | None = None
    hit_chance: Chance | None = None
    crit_range: CritRange = 20
    advantage: Flag = False
    disadvantage: Flag = False
    magical: Flag = False
    targets: Annotated[int, whole(1, MAX_COMBATANTS)] = 1
    extra: Annotated[tuple[Damage, ...], as_list] = ()

    @model_validator(mode="after")
    def _one_way_to_land(self) -> Self:
        if sum(way is not None for way in (self.to_hit, self.hit_chance, self.save)) != 1:
            raise InputError(
                "give exactly one of to_hit, hit_chance and save. "
                "For a save that follows a hit, put it under extra."
            )
        if self.targets > 1 and not self.save:
            raise InputError("only a save can have several targets. For attack rolls, use count.")
        if self.save and (self.advantage or self.disadvantage or self.crit_range != 20):
            raise InputError(
                "advantage and crit_range belong to attack rolls. Remove them from a save."
            )
        return self


def _within_limits(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
    if sum(attack.count for attack in attacks) > MAX_ATTACKS:
        raise InputError(f"these are over the limit of {MAX_ATTACKS} attacks a turn.")
    most = sum(a.count * abs(part.damage.highest) for a in attacks for part in (a, *a.extra))
    if most > MAX_TURN_DAMAGE:
        raise InputError(f"{most:,} damage is over the limit of {MAX_TURN_DAMAGE:,} a turn.")
    return attacks


Attacks = Annotated[tuple[Attack, ...], as_list, AfterValidator(_within_limits)]


def _uses(value: object) -> int | str | None:
    if value is None:
        return None
    return to_name(value) if re.search(r"[^\W\d]", str(value)) else to_whole(value, 0, 1_000)


class Action(Model):
    """Something to do instead of the usual attacks or, if `extra`, as well as them."""

    name: Name
    attacks: Attacks = ()
    heal: Dice | None = None
    targets: Annotated[int, whole(1, MAX_COMBATANTS)] = 1
    self_only: Flag = False
    when_below: Chance = 0.25
    uses: Annotated[int | str | None, BeforeValidator(_uses)] = None
    recharge: (
        Annotated[
            int, BeforeValidator(lambda v: to_whole(re.sub(" ?- ?6$", "", tidy(str(v))), 1, 6))
        ]
        | None
    ) = None
    extra: Flag = False

    @property
    def feature(self) -> str:
        kinds = {
            "healing": self.heal,
            "area": any(attack.targets > 1 for attack in self.attacks),
            "recharge": self.recharge,
            "limited uses": self.uses is not None,
        }
        return f"{self.name} ({', '.join(kind for kind in kinds if kinds[kind]) or 'an action'})"

    @model_validator(mode="after")
    def _attacks_or_heals(self) -> Self:
        if bool(self.attacks) == bool(self.heal):
            raise InputError("an action needs either attacks or heal. Give one.")
        if self.attacks and (self.targets, self.self_only, self.when_below) != (1, False, 0.25):
            raise InputError(
                "an action's targets, self_only and when_below are for healing. "
                "For an area, put targets on the attack."
            )
        return self
