"""Damage, and the effects that outlast a blow."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.inputs.errors import InputError, field_name, lookup
from tabletop_odds.inputs.fields import Flag, Name, as_list, choice, to_list, whole
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.conditions import CONDITIONS, TRAITS
from tabletop_tools.dnd.model.distances import MAX_SPEED, Pace, feet
from tabletop_tools.dnd.model.fields import (
    ABBREVIATIONS,
    ABILITIES,
    MAX_HP,
    Ability,
    Bonus,
    Challenge,
    Conditions,
    CreatureTypes,
    DamageType,
    Defences,
    Dice,
    Feet,
    Modifier,
    Size,
    ToBeat,
    TypedDice,
    names,
    spelt,
)

MAX_EFFECTS = 8
MAX_STAGES = 4
MAX_ROUNDS = 1_000

WHEN = (
    "melee", "charging", "ally beside", "advantage or ally beside", "bloodied", "not bloodied",
    "target hurt", "target surprised", "target prone", "target held", "target helpless",
    "advantage", "first round", "after a drop", "after hitting the bloodied", "holding nobody",
    "target bloodied", "target charmed", "target charmed or held", "target frightened",
    "target at its mercy", "target not held", "target held if any", "in a grapple", "target down",
    "target standing", "target just hit", "target hit twice", "another target", "target animated",
    "by strength", "melee by strength", "after a crit or a drop", "opportunity attack",
    "weapon", "target has wits", "swallowed nobody", "target mutable", "target in metal",
    "advantage in its turn", "target sticks",
)  # fmt: skip
UNTIL = (
    *("start of its next turn", "end of its next turn"),
    *("start of source's next turn", "end of source's next turn"),
)
MOMENTS = ("start of turn", "end of turn", "damaged", "damaged by another")
ENDINGS = (
    *("damaged", "attacks", "attacked", "acts", "healed", "idle", "shaken"),
    *("unconscious", "incapacitated", "source drops", "source incapacitated"),
    *("temp hp gone", "speed 0"),
)
TIMINGS = (
    *("start of their turn", "end of their turn", "start of its turn", "end of its turn"),
    *("entering", "each square", "coming up to them", "at once"),
)
LINGERS = ("short rest", "long rest", "cured")
OTHER_SAVES = ("concentration", "turning")

When = Annotated[str, choice(*WHEN)]


def with_no_damage(data: object, *instead: str) -> object:
    """Damage may be left unsaid where one of these fields is there in its place."""
    if isinstance(data, Mapping):
        given = {field_name(name) for name in data}
        if "damage" not in given and given.intersection(instead):
            return {"damage": 0, **data}
    return data


class Damage(Model):
    """Dice of one type, which a saving throw may halve or avoid."""

    damage: TypedDice
    type: DamageType | None = None
    save: Ability | None = None
    dc: ToBeat | None = None
    half: Flag = False
    when: When | None = None
    only: CreatureTypes = ()
    never: CreatureTypes = ()

    @classmethod
    def expand(cls, data: object) -> object:
        return {"damage": data} if cls is Damage and isinstance(data, str | int) else data

    @property
    def harmless(self) -> bool:
        return self.damage.highest <= 0

    @model_validator(mode="after")
    def _whole_save(self) -> Self:
        if (self.save is None) != (self.dc is None) or (self.half and not self.save):
            raise InputError("a saving throw needs both save and dc, as in save: dex, dc: 15.")
        return self

    @model_validator(mode="after")
    def _type_from_the_dice(self) -> Self:
        if label := self.damage.label:
            if self.type not in (None, label):
                raise InputError(f"damage says {label}, but type says {self.type}. Keep one.")
            vars(self)["type"] = label
        return self


class Ongoing(Damage):
    """Damage turn after turn: on `their` turn, the victim's, or on `its`, the source's."""

    timing: Annotated[str, choice(*TIMINGS[:4])] = TIMINGS[0]

    @classmethod
    def expand(cls, data: object) -> object:
        return Damage.expand(data)


def _moments(value: object) -> list[str]:
    if str(value).lower() in {"true", "yes"}:
        return ["end of turn"]
    if str(value).lower() in {"false", "no"}:
        return []
    return [lookup(item, MOMENTS, "moment") for item in to_list(value)]


def _saves_against(value: object) -> list[str]:
    known = [*ABBREVIATIONS, *ABILITIES, *CONDITIONS, *OTHER_SAVES]
    found = [spelt(item, known, "ability or condition") for item in to_list(value)]
    return [name[:3] if name in ABILITIES else name for name in found]


_SavesAgainst = Annotated[tuple[str, ...], BeforeValidator(_saves_against)]

AT_ONCE = (
    *("temp_hp", "drains_strength", "drains_hp", "leeches", "kills", "drops", "stabilises"),
    *("regains", "cures", "dispels", "summons", "pushes", "pulls"),
)
MODIFIERS = (
    *("conditions", "grants", "ac", "to_hit", "saves", "save_advantage", "save_disadvantage"),
    *("resistances", "condition_immunities", "bonus_damage", "ongoing", "aura", "retaliation"),
    *("to_damage", "duplicates", "ward_dc", "immune_to_spells", "holds_on", "speed"),
    *("form", "raises_hp", "death_ward", "temp_hp_each_turn", "conjures", "restless"),
)
_GATES = ("when", "only", "never", "max_size", "max_hp", "max_challenge", "limit")
_DURATIONS = (
    "rounds",
    "until",
    "save_ends",
    "ends",
    "escape_dc",
    "afterwards",
    "limit",
    "stacks",
    "lingers",
)


class Summons(Model):
    """A call on some of a combatant's `reserves`."""

    count: Dice = Field(default="1", validate_default=True)
    delay: Dice | None = None
    bound: Flag = False
    from_the_dead: Flag = False

    @classmethod
    def expand(cls, data: object) -> object:
        return {"count": data} if isinstance(data, str | int) else data


class Effect(Model):
    """Something that happens to a creature besides damage. docs/inputs.md has every field."""

    name: Name | None = None

    # Whether it takes hold
    on_self: Flag = False
    save: Ability | None = None
    dc: ToBeat | None = None
    when: When | None = None
    only: CreatureTypes = ()
    never: CreatureTypes = ()
    max_size: Size | None = None
    max_hp: Annotated[int, whole(1, MAX_HP)] | None = None
    max_challenge: Challenge | None = None
    immune_after: Flag = False
    immune_if_saved: Flag = False
    immune_to_all: Flag = False
    no_first_save: Flag = False
    regardless: Flag = False
    limit: Annotated[int, whole(1, 20)] | None = None
    large_fills_limit: Flag = False
    allies_within: Feet | None = None
    allies_named: Name | None = None

    # What it does while it lasts
    conditions: Conditions = ()
    grants: Annotated[tuple[str, ...], names(TRAITS, "trait")] = ()
    ac: Bonus = 0
    to_hit: Modifier | None = None
    to_hit_when: When | None = None
    saves: Modifier | None = None
    save_advantage: _SavesAgainst = ()
    save_disadvantage: _SavesAgainst = ()
    resistances: Defences = ()
    condition_immunities: Conditions = ()
    bonus_damage: Damage | None = None
    against_target: Flag = False
    ongoing: Ongoing | None = None
    aura: "Aura | None" = None
    retaliation: Damage | None = None
    stacks: Flag = False
    to_damage: Modifier | None = None
    duplicates: Annotated[int, whole(1, 3)] | None = None
    duplicate_ac: ToBeat | None = None
    ward_dc: ToBeat | None = None
    immune_to_spells: Annotated[int, whole(1, 9)] | None = None
    holds_on: Annotated[int, whole(1, MAX_HP)] | None = None
    while_able: Flag = False
    speed: Annotated[int, feet(-MAX_SPEED, MAX_SPEED)] = 0
    form: Name | None = None
    raises_hp: Annotated[int, whole(0, 1_000)] = 0
    death_ward: Flag = False
    temp_hp_each_turn: Annotated[int, whole(0, 1_000)] = 0
    conjures: Flag = False
    restless: Flag = False

    # What it does at once
    temp_hp: Dice | None = None
    drains_strength: Dice | None = None
    drains_hp: Flag = False
    leeches: Flag = False
    kills: Flag = False
    drops: Flag = False
    stabilises: Flag = False
    regains: Dice | None = None
    cures: Conditions = ()
    dispels: Bonus | None = None
    summons: Summons | None = None
    pushes: Pace = 0
    pulls: Pace = 0

    # How it ends
    rounds: Annotated[int, whole(1, MAX_ROUNDS)] | None = None
    until: Annotated[str, choice(*UNTIL)] | None = None
    save_ends: Annotated[tuple[str, ...], BeforeValidator(_moments)] = ()
    ends: Annotated[tuple[str, ...], names(ENDINGS, "ending")] = ()
    escape_dc: ToBeat | None = None
    rescue: Flag = False
    rescue_damage: Damage | None = None
    release_damage: Annotated[int, whole(1, MAX_HP)] | None = None
    release_dc: ToBeat | None = None
    worsens: "Effect | None" = None
    worse_by: Annotated[int, whole(1, 20)] | None = None
    only_at_first: Flag = False
    afterwards: "Effect | None" = None
    lingers: Annotated[str, choice(*LINGERS)] | None = None

    @classmethod
    def expand(cls, data: object) -> object:
        """A bare name is a condition or a trait."""
        if not isinstance(data, str):
            return data
        name = spelt(data, [*CONDITIONS, *TRAITS], "condition or trait")
        return {"conditions" if name in CONDITIONS else "grants": [name]}

    @property
    def label(self) -> str:
        given = self.changed()
        others = [name.replace("_", " ") for name in (*MODIFIERS, *AT_ONCE) if name in given]
        return self.name or listing([*self.conditions, *self.grants] or others)

    @property
    def lasts(self) -> bool:
        return any(getattr(self, name) for name in MODIFIERS)

    @property
    def stages(self) -> list["Effect"]:
        """Itself, and every effect that it can lead to."""
        later = [self.worsens, self.afterwards, *(self.aura.effects if self.aura else ())]
        return [self, *(stage for effect in later if effect for stage in effect.stages)]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        given = self.changed()
        if not self.lasts and not given.intersection(AT_ONCE):
            raise InputError("this effect does nothing. Give it conditions, grants or a modifier.")
        if self.to_hit_when and not self.to_hit:
            raise InputError("to_hit_when needs to_hit. Add it.")
        if not self.lasts and (timed := [name for name in _DURATIONS if name in given]):
            raise InputError(f"{timed[0]} needs something that lasts, such as conditions.")
        for pair in [("save", "dc"), ("release_damage", "release_dc")]:
            if len(given.intersection(pair)) == 1:
                raise InputError(f"{pair[0]} and {pair[1]} go together. Give both.")
        for pair in [
            ("rounds", "until"),
            ("rounds", "lingers"),
            ("until", "lingers"),
            ("on_self", "save"),
            ("only", "never"),
            ("pushes", "pulls"),
        ]:
            if given.issuperset(pair):
                raise InputError(f"{pair[0]} and {pair[1]} contradict each other. Keep one.")
        for name, needed, there in [
            ("worse_by", "worsens", self.worsens),
            ("worsens", "save_ends or worse_by", self.save_ends or self.worse_by),
            ("release_damage", "grants: swallowed", "swallowed" in self.grants),
            ("no_first_save", "save and save_ends", self.save and self.save_ends),
            ("large_fills_limit", "limit", self.limit),
            ("only_at_first", "worse_by", self.worse_by),
            ("duplicate_ac", "duplicates", self.duplicates),
            ("rescue", "escape_dc", self.escape_dc is not None),
            ("rescue_damage", "rescue", self.rescue),
            ("against_target", "bonus_damage or grants: advantage", self._can_single_out),
        ]:
            if name in given and not there:
                raise InputError(f"{name} needs {needed}. Add that, or remove {name}.")
        if self.on_self:
            self.check_ungated()
        if len(self.stages) > MAX_STAGES:
            raise InputError(
                f"worsens, afterwards and aura may lead to {MAX_STAGES - 1} effects at most."
            )
        return self

    def check_ungated(self) -> None:
        """What goes on its owner, or on an ally, always takes hold."""
        if gates := [name for name in _GATES if name in self.changed()]:
            raise InputError(
                f"{gates[0]} says which foes an effect can take hold on, and {self.label} goes on "
                "no foe. To limit its damage, put when or only under that damage."
            )

    @property
    def _can_single_out(self) -> bool:
        return bool(self.bonus_damage) or "advantage" in self.grants

    @model_validator(mode="after")
    def _does_not_undo_itself(self) -> Self:
        for one, other in [
            ("save_advantage", "save_disadvantage"),
            ("conditions", "condition_immunities"),
        ]:
            if both := sorted({*getattr(self, one)} & {*getattr(self, other)}):
                raise InputError(f"{one} and {other} both have {both[0]}. Keep it in one.")
        for pair in [("advantage", "disadvantage"), ("exposed", "guarded"), ("hasted", "slowed")]:
            if set(pair) <= set(self.grants):
                raise InputError(f"grants has both {pair[0]} and {pair[1]}. Keep one.")
        return self


Effects = Annotated[tuple[Effect, ...], as_list, Field(max_length=MAX_EFFECTS)]


def check_saves(effects: tuple[Effect, ...], inherited: str | None) -> None:
    """An effect that turns on a saving throw needs one, of its own or from its attack."""
    for effect in effects:
        save = effect.save or inherited
        for name in ("save_ends", "worse_by", "immune_after", "immune_if_saved", "regardless"):
            if getattr(effect, name) and not save:
                raise InputError(f"{name} needs a saving throw. Add save and dc to {effect.label}.")
        check_saves(tuple(e for e in (effect.worsens, effect.afterwards) if e), save)


Timings = Annotated[tuple[str, ...], names(TIMINGS, "timing")]


class Aura(Damage):
    """What befalls the foes near a creature, turn after turn."""

    radius: Feet = 5
    timing: Timings = TIMINGS[:1]
    difficult: Flag = False
    friendly_fire: Flag = False
    gaze: Flag = False
    still_seen: Flag = False
    effects: Effects = ()

    @classmethod
    def expand(cls, data: object) -> object:
        return with_no_damage(data, "effects", "difficult")

    @model_validator(mode="after")
    def _saves_exist(self) -> Self:
        check_saves(self.effects, self.save)
        if self.gaze and (not self.save or self.timing != TIMINGS[:1]):
            raise InputError("gaze needs a save, at the start of their turn.")
        if "at once" in self.timing:
            raise InputError("at once is for an attack's area. Give an aura another timing.")
        return self


Effect.model_rebuild()
