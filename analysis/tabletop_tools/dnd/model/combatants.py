"""Who fights."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.inputs.errors import InputError, brief, by_meaning, lookup, slug, warn
from tabletop_odds.inputs.fields import (
    Flag,
    Name,
    as_list,
    choice,
    structured,
    to_chance,
    to_name,
    to_whole,
    whole,
)
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model import plain
from tabletop_tools.dnd.model.actions import (
    AT_WILL,
    HIGHEST_SLOT_RECOVERED,
    HIT_DICE,
    MAX_ACTIONS,
    PACT_SLOTS,
    SPELL_SLOTS,
    Ability,
    Action,
    Attack,
    Attacks,
    Reaction,
    Recovery,
    Smite,
)
from tabletop_tools.dnd.model.distances import SQUARE, Pace, Speed, squares
from tabletop_tools.dnd.model.effects import Damage, Effect, Effects, check_saves
from tabletop_tools.dnd.model.fields import (
    CREATURE_TYPES,
    MATERIALS,
    MAX_COMBATANTS,
    MAX_HP,
    Bonus,
    Challenge,
    Conditions,
    DamageType,
    Defences,
    Dice,
    Edition,
    Level,
    Saves,
    Size,
    ToBeat,
    names,
)

MAX_TRAITS = 24
MAX_RESERVES = 12
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def _slots(value: object) -> dict[str, int]:
    value = structured(value)
    if not isinstance(value, Mapping):
        raise InputError(f"{brief(value)} is not a set of slots. Write it like {{level 3: 2}}.")
    return by_meaning(((n, to_whole(c, 0, 1_000)) for n, c in value.items()), to_name, "slots")


def slot_level(name: str) -> int:
    """3, from '3', '3rd', 'level 3' or 'third level'; 0 for anything that is no spell slot."""
    word = re.sub(r"pact|level|slots?|[\W_]", "", name.lower())
    if word in _ORDINALS:
        return _ORDINALS.index(word) + 1
    return int(word[0]) if re.fullmatch("[1-9](st|nd|rd|th)?", word) else 0


def slot_kind(name: str) -> str | None:
    """A warlock's slots are told from any others by their name, as in 'pact level 2'."""
    return (PACT_SLOTS if "pact" in name.lower() else SPELL_SLOTS) if slot_level(name) else None


PROVOCATIONS = ("entering reach", "disengaging", "attacking an ally", "hitting an ally")
ROUTS = HALF_DOWN, LEADER_DROPS = "half down", "leader drops"
MAX_ARRIVAL = 20


def _round(value: object) -> int:
    return to_whole(re.sub("(?i)^ *(?:in )?round", "", str(value)), 1, MAX_ARRIVAL)


def _flees_when(value: object) -> str | None:
    """A share of its hit points, or one of ROUTS."""
    if re.search(r"\d", str(value)):
        return f"{100 * to_chance(value):g}%"
    words = {"bloodied": "50%", "half hp": "50%", "never": None} | {it: it for it in ROUTS}
    return words[lookup(value, words, "reason to flee (or give a share, such as 50%)")]


Hp = Annotated[int, whole(0, MAX_HP)]
DamageTypes = Annotated[tuple[DamageType, ...], as_list]
Actions = Annotated[tuple[Action, ...], as_list, Field(max_length=MAX_ACTIONS)]


class WhenHurt(Model):
    """What befalls a creature at the end of any turn in which it took enough damage."""

    name: Name
    by: DamageTypes = ()
    at_least: Annotated[int, whole(1, MAX_HP)] = 1
    bloodied: Flag = False
    effects: Annotated[Effects, Field(min_length=1)]

    @model_validator(mode="after")
    def _saves_exist(self) -> Self:
        check_saves(self.effects, None)
        return self


class Heads(Model):
    """One attack for each head. A head is lost to a turn's damage, and two grow in its place."""

    count: Annotated[int, whole(1, 20)]
    lost_at: Annotated[int, whole(1, MAX_HP)]
    stopped_by: DamageTypes = ()
    heals: Hp = 0
    heals_each: Hp = 0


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
    actions: Actions = ()
    slots: Annotated[dict[str, int], BeforeValidator(_slots)] = Field(default={})
    legendary: Attacks = ()
    regeneration: Hp = 0
    regeneration_stopped_by: DamageTypes = ()
    death_saves: Flag | None = None
    xp: Annotated[int, whole(0, 10**7)] | None = None
    left_out: Annotated[tuple[str, ...], as_list] = ()
    unused: Annotated[tuple[str, ...], as_list] = ()

    edition: Edition | None = None
    type: Annotated[str, choice(*CREATURE_TYPES)] = "humanoid"
    size: Size = "medium"
    strength: Annotated[int, whole(1, 30)] | None = None
    escape: Bonus | None = None
    rank: Annotated[str, choice("front", "back")] | None = None
    current_hp: Annotated[int, whole(1, MAX_HP)] | None = None
    temp_hp: Hp = 0
    exhaustion: Annotated[int, whole(0, 5)] = 0
    damage_reduction: Hp = 0
    damage_reduction_against: Defences = ()
    bypassed_by: Annotated[tuple[str, ...], names(MATERIALS, "material")] = ()
    absorbs: DamageTypes = ()
    condition_immunities: Conditions = ()
    immune_to_spells: Annotated[int, whole(0, 9)] | None = None
    relentless: Hp = 0
    traits: Annotated[tuple[Effect, ...], as_list, Field(max_length=MAX_TRAITS)] = ()
    backup: Attacks = ()
    reactions: Annotated[tuple[Reaction, ...], as_list, Field(max_length=16)] = ()
    smites: Annotated[tuple[Smite, ...], as_list, Field(max_length=8)] = ()
    legendary_actions: Actions = ()
    legendary_uses: Annotated[int, whole(1, 10)] = 3
    legendary_resistance: Annotated[int, whole(0, 10)] = 0
    death_burst: Attack | None = None
    from_bestiary: Flag = False
    challenge: Challenge | None = None
    simplified: Annotated[tuple[str, ...], as_list] = ()
    when_hurt: WhenHurt | None = None
    heads: Heads | None = None
    reserves: Annotated[tuple["StatBlock", ...], as_list, Field(max_length=4)] = ()
    temp_hp_per_kill: Hp = 0
    level: Level | None = None
    hit_dice: Dice | None = None
    about: Annotated[tuple[str, ...], as_list] = ()
    recovery: Annotated[tuple[Recovery, ...], as_list, Field(max_length=40)] = ()
    rest_bonus: Dice | None = None
    spent: Annotated[dict[str, int], BeforeValidator(_slots)] = Field(default={})
    ally: Flag | None = None
    speed: Speed = Speed()
    charge: Pace = 20
    arrives: Annotated[int, BeforeValidator(_round)] = 1
    flees_when: Annotated[str | None, BeforeValidator(_flees_when)] | None = None
    lair_actions: Actions = ()
    forms: Annotated[tuple["StatBlock", ...], as_list, Field(max_length=4)] = ()
    provoked_by: Annotated[tuple[str, ...], names(PROVOCATIONS, "provocation")] = ()
    never_surprised: Flag = False
    metal_armour: Flag | None = None
    web_walker: Flag = False

    @property
    def every_action(self) -> tuple[Action, ...]:
        return (*self.actions, *self.legendary_actions, *self.lair_actions)

    @property
    def flies(self) -> bool:
        return bool(self.speed.fly) or any("flies" in trait.grants for trait in self.traits)

    @property
    def limited(self) -> dict[str, int]:
        """Its slots, points, uses and hit dice, with how many it has when rested."""
        uses = {it.name: it.uses for it in self.abilities if isinstance(it.uses, int)}
        dice = {HIT_DICE: sum(pool.count for pool in self.hit_dice.pools)} if self.hit_dice else {}
        return self.slots | {name: n for name, n in uses.items() if n != AT_WILL} | dice

    def resource(self, name: str) -> str:
        """One of `limited`, in any spelling, or by the name of an ability that draws on it."""
        slots = [it for it in self.slots if slot_level(it) == slot_level(name) > 0]
        slots.sort(key=lambda it: slot_kind(it) != slot_kind(name))
        if slug(name) not in map(slug, self.limited):
            drawing = (it.uses for it in self.abilities if slug(it.name) == slug(name))
            slots += [it for it in drawing if isinstance(it, str)]
        if not self.limited:
            raise InputError(f"{self.name} has no slots, uses or hit dice, so no {brief(name)}.")
        return slots[0] if slots else lookup(name, self.limited, f"resource of {self.name}")

    def restored_by(self, recovery: Recovery) -> dict[str, int]:
        """Each thing that it restores, and what one costs of its amount, dearest first."""
        found: dict[str, int] = {}
        for name in recovery.restores:
            if (kind := slug(name).replace("-", " ")) in (SPELL_SLOTS, PACT_SLOTS):
                levels = {it: slot_level(it) for it in self.slots if slot_kind(it) == kind}
                found |= {it: n for it, n in levels.items() if n <= HIGHEST_SLOT_RECOVERED}
            else:
                found[self.resource(name)] = 1
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.every_action, *self.reactions, *self.smites)

    def slots_for(self, ability: Ability) -> list[str]:
        """The slots that can pay for it, lowest first. Of one level, a pact slot goes first."""
        if isinstance(ability.uses, str):
            return [ability.uses]
        if ability.uses is not None or not ability.spell:
            return []
        high_enough = (it for it in self.slots if slot_level(it) >= ability.spell)
        return sorted(high_enough, key=lambda it: (slot_level(it), slot_kind(it) != PACT_SLOTS))

    @property
    def every_attack(self) -> tuple[Attack, ...]:
        options: list[Action | Reaction] = [*self.every_action, *self.reactions]
        special = (attack for option in options for attack in option.attacks)
        beside = (attack for action in self.actions for attack in action.alongside)
        found = (*self.attacks, *self.legendary, *special, *beside, *self.backup)
        return (*found, *(attack.otherwise for attack in found if attack.otherwise))

    @property
    def every_effect(self) -> list[Effect]:
        attacks = (*self.every_attack, *filter(None, [self.death_burst]))
        found = [*self.traits, *(e for attack in attacks for e in attack.riders)]
        found += [effect for ability in self.abilities for effect in ability.effects]
        found += self.when_hurt.effects if self.when_hurt else ()
        return [stage for effect in found for stage in effect.stages]

    def range_of(self, attack: Attack) -> str:
        """Unless it says, a save reaches anyone, and an attack roll goes by its maker's rank."""
        usual = "any" if attack.save else "ranged" if self.rank == "back" else "melee"
        return attack.stated_range or usual

    def squares_of(self, attack: Attack) -> list[int]:
        """Its normal and any long range. None at all, if it can strike anyone."""
        if attack.shape in {"cone", "line", "emanation"}:
            return squares(attack.area)[:1]
        if self.range_of(attack) == "melee" and (attack.stated_range or self.rank):
            return squares(attack.reach or SQUARE)
        return squares(attack.range)

    @property
    def needs_a_map(self) -> bool:
        """Whether it matters to any of its attacks where everyone stands."""
        return any(it.shape or self.squares_of(it) for it in self.every_attack)

    @property
    def beyond_a_duel(self) -> list[str]:
        """The features that a duel does not play. It ends at the first drop, so no death saves."""
        found = [feature for feature in plain.features(self, foes=1) if feature != "death saves"]
        return found + ["flight"] * (self.flies and self.needs_a_map)

    @model_validator(mode="after")
    def _can_pay_for_everything(self) -> Self:
        for ability in self.abilities:
            if isinstance(ability.uses, str) and ability.uses not in self.slots:
                raise InputError(
                    f"{ability.name!r} uses {ability.uses!r}, which is not under slots. "
                    f"Add it there, spelt the same, or give a number."
                )
            if ability.spell and ability.uses is None and not self.slots_for(ability):
                if any(map(slot_level, self.slots)) or ability.upcast:
                    raise InputError(
                        f"{ability.name!r} is a level {ability.spell} spell, and slots has none "
                        f"so high. Add one, as in {{level {ability.spell}: 2}}, or give it uses."
                    )
                if not self.from_bestiary and not ability.recharge:
                    warn(f"{self.name} has no spell slots, so casts {ability.name} at will.")
        lasting = [action.name for action in self.actions if any(e.lasts for e in action.effects)]
        for ability in self.abilities:
            if ability.during and ability.during not in lasting:
                raise InputError(
                    f"{ability.name!r} is used during {ability.during!r}, which is not one of its "
                    "actions with effects that last. Spell it the same."
                )
        owners = [action.name for action in self.actions if not action.shares]
        for action in self.every_action:
            if action.shares and (action.shares not in owners or action.uses or action.recharge):
                raise InputError(
                    f"shares must name another action, whose uses and recharge {action.name!r} "
                    "then has in place of its own."
                )
        return self

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.current_hp or 0) > self.hp:
            raise InputError(f"current_hp is more than hp, {self.hp}. For more, use temp_hp.")
        if costly := [
            action.name for action in (*self.actions, *self.lair_actions) if action.cost > 1
        ]:
            raise InputError(f"cost is for legendary_actions. Move {costly[0]!r}, or use spends.")
        for action in (*self.legendary_actions, *self.lair_actions):
            if action.cost > self.legendary_uses:
                raise InputError(f"the cost of {action.name!r} is more than legendary_uses.")
            if misplaced := sorted(action.changed() & {"bonus", "extra", "precast", "repeats"}):
                raise InputError(f"{misplaced[0]} is not for legendary or lair actions. Remove it.")
        for trait in self.traits:
            if trait.save:
                raise InputError(f"traits are its own, so {trait.label} has no save. Use an aura.")
            if trait.raises_hp:
                raise InputError("raises_hp is for an action. For a trait, add it to hp.")
        helpful = (it for it in self.abilities if not isinstance(it, Smite))
        for effect in (*self.traits, *(effect for it in helpful for effect in it.effects)):
            effect.check_ungated()
        if any(e.allies_within for e in self.every_effect if e not in self.traits):
            raise InputError("allies_within is for traits. Give an action targets instead.")
        check_saves(self.traits, None)
        return self

    @model_validator(mode="after")
    def _has_what_it_spends(self) -> Self:
        if self.hit_dice and {pool.sign for pool in self.hit_dice.pools} != {1}:
            raise InputError("hit_dice are dice, and what they add, as in 5d10+10 or 5d10+2d8+14.")
        if any(HIT_DICE in self.restored_by(recovery) for recovery in self.recovery):
            raise InputError("only a long rest restores hit dice. Remove them from recovery.")
        for name, count in self.spent.items():
            if count > (most := self.limited[self.resource(name)]):
                raise InputError(f"{self.name} cannot have spent {count} of {name}: it has {most}.")
        return self

    @model_validator(mode="after")
    def _has_the_parts(self) -> Self:
        if self.heads and (len(self.attacks) != 1 or self.when_hurt):
            raise InputError("heads needs one attack under attacks, and no when_hurt.")
        if bool(self.reserves) != any(it.summons or it.conjures for it in self.every_effect):
            raise InputError("reserves and an effect that summons them go together. Give both.")
        if sum(it.count for it in self.reserves) > MAX_RESERVES:
            raise InputError(f"reserves are over the limit of {MAX_RESERVES}.")
        if any(it.reserves or it.forms for it in (*self.reserves, *self.forms)):
            raise InputError("reserves and forms cannot have reserves or forms of their own.")
        helpful = [e for action in self.actions for e in action.effects]
        for effect in (it for it in self.every_effect if it.form or it.conjures):
            if effect not in helpful:
                raise InputError("form and conjures are for the effects of one of its actions.")
            if effect.form:
                lookup(effect.form, [it.name for it in self.forms], "name under forms")
        return self

    @model_validator(mode="after")
    def _everything_does_something(self) -> Self:
        on_its_turn = (*self.attacks, *(a for action in self.actions for a in action.attacks))
        if self.once_per_turn and all(attack.save for attack in on_its_turn):
            warn(f"{self.name}'s once_per_turn does nothing: it needs an attack roll to ride on.")
        for name, needed in [
            ("regeneration_stopped_by", "regeneration"),
            ("damage_reduction_against", "damage_reduction"),
        ]:
            if getattr(self, name) and not getattr(self, needed):
                warn(f"{self.name}'s {name} does nothing without {needed}.")
        used = {slot for ability in self.abilities for slot in self.slots_for(ability)}
        if idle := [slot for slot in self.slots if slot not in used]:
            warn(f"{self.name}'s {listing(idle)} slots do nothing: no action uses them.")
        for action in self.actions:
            if action.self_only and action.targets > 1:
                warn(f"{self.name}'s {action.name} is self_only, so its targets does nothing.")
        return self


def one_by_one(side: Iterable[StatBlock]) -> list[StatBlock]:
    """Each stat block, as many times as its `count`."""
    return [block for block in side for _ in range(block.count)]
