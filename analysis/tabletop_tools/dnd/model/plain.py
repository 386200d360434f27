"""What the exact methods can hold. Any other field makes a fight one for the simulator.

The lists name what is held, so a field added later is never ignored and called exact.
"""

from typing import TYPE_CHECKING, TypeVar, cast

from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.effects import Damage, Effect

if TYPE_CHECKING:
    from tabletop_tools.dnd.model.combatants import StatBlock

Block = TypeVar("Block", bound="StatBlock")

AT_FIRST = (
    None,
    "not bloodied",
    "holding nobody",
    "target held if any",
    "target not held",
    "swallowed nobody",
)
"""The circumstances that hold as a fight starts."""

_DAMAGE = {"damage", "type", "save", "dc", "half"}
_ATTACK = _DAMAGE | {
    *("name", "count", "to_hit", "hit_chance", "crit_range", "advantage", "disadvantage"),
    *("magical", "extra", "to_hit_dice", "lucky", "elven_accuracy", "crit_extra", "on_miss"),
    *("material", "finesse", "needs_sight", "spell", "point_blank"),
}
_BLOCK = {
    *("name", "count", "hp", "ac", "initiative", "shared_initiative", "saves", "resistances"),
    *("vulnerabilities", "immunities", "bypassed_by", "damage_reduction", "xp", "left_out"),
    *("damage_reduction_against", "unused", "from_bestiary", "challenge", "simplified"),
    *("level", "hit_dice", "about", "ally"),
}
_IDLE = {
    *("slots", "regeneration_stopped_by", "edition", "type", "size", "strength", "escape"),
    *("condition_immunities", "immune_to_spells", "backup", "legendary_uses"),
    *("recovery", "rest_bonus", "spent", "speed", "charge", "forms", "metal_armour", "web_walker"),
}
"""These matter only once something else, that is not held, has come into play."""
_IDLE_TRAITS = {
    *("flies", "hovers", "incorporeal"),
    *("blindsight", "truesight", "animated", "immutable"),
}
_NAMES = {
    "legendary": "legendary attacks",
    "current_hp": "wounds",
    **dict.fromkeys(["temp_hp", "temp_hp_per_kill"], "temporary hit points"),
    "advantage_when": "conditional advantage",
    "or_save": "choice of saves",
    "when_hurt": "response to damage",
    "reserves": "reinforcements",
    "arrives": "late arrival",
    "flees_when": "readiness to flee",
    "provoked_by": "extra opportunity attacks",
    "never_surprised": "alertness",
    **dict.fromkeys(["when", "only", "never", "instead", "max_size"], "conditional damage"),
    "otherwise": "conditional damage",
}


def _of_damage(part: Damage) -> list[str]:
    return ["conditional damage"] if part.changed() - _DAMAGE else []


def _of_attack(attack: Attack, foes: int) -> list[str]:
    found = [name for part in attack.extra for name in _of_damage(part)]
    for field in sorted(attack.changed() - _ATTACK):
        if field in {"targets", "targets_within", "area", "friendly_fire", "sculpted"}:
            found += ["area attack"] * (foes > 1)
        elif field in {"range", "reach"}:
            found += ["ranged attack"] * (attack.stated_range == "ranged" and not attack.save)
        elif field == "mastery":
            found += [f"{attack.mastery} mastery"] * (
                attack.mastery in {"cleave", "sap", "topple", "vex"}
            )
        elif field == "effects":
            found += [f"{attack.name or 'attack'} ({effect.label})" for effect in attack.effects]
        else:
            found.append(_NAMES.get(field, field.replace("_", " ")))
    return found


def _is_idle(trait: Effect, foes_force_saves: bool) -> bool:
    idle = _IDLE_TRAITS | (set() if foes_force_saves else {"magic resistance", "evasion"})
    against_conditions = all(len(name) > 3 for name in trait.save_advantage)
    only_these = trait.changed() <= {
        "name",
        "grants",
        "save_advantage",
        "allies_within",
        "allies_named",
    }
    return only_these and against_conditions and set(trait.grants) <= idle


def _usual_damage(block: "StatBlock") -> list[Damage]:
    parts = [part for attack in block.attacks for part in (attack, *attack.extra)]
    return [*parts, block.once_per_turn] if block.once_per_turn else parts


def forces_saves(block: "StatBlock") -> bool:
    return any(part.save for part in _usual_damage(block))


def has_conditional_damage(block: "StatBlock") -> bool:
    return any(part.when or part.only or part.never for part in _usual_damage(block))


def features(block: "StatBlock", foes: int, foes_force_saves: bool = True) -> list[str]:
    """Whatever the exact methods cannot hold, by name."""
    found = [action.feature for action in block.actions]
    found += [name for attack in block.attacks for name in _of_attack(attack, foes)]
    found += _of_damage(block.once_per_turn) if block.once_per_turn else []
    found += [trait.label for trait in block.traits if not _is_idle(trait, foes_force_saves)]
    found += [ability.name for ability in (*block.reactions, *block.smites)]
    found += ["place in the back rank"] * (block.rank == "back")
    seen = {"actions", "attacks", "once_per_turn", "traits", "reactions", "smites", "rank"}
    rest = block.changed() - _BLOCK - _IDLE - seen
    for field in sorted(rest):
        if getattr(block, field):
            found.append(_NAMES.get(field, field.replace("_", " ")))
    return list({name.lower(): name for name in found}.values())


def _bare(attack: Attack) -> Attack:
    kept = {name: getattr(attack, name) for name in attack.changed() & _ATTACK}
    kept["extra"] = tuple(part for part in attack.extra if not _of_damage(part))
    return Attack.model_construct(**kept)


def stripped(block: Block) -> Block:
    """The same combatant with only what the exact methods hold."""
    kept = {name: getattr(block, name) for name in block.changed() & (_BLOCK | {"type", "size"})}
    usual = [a if a.when in AT_FIRST else a.otherwise for a in block.attacks]
    hurting = [a for a in usual if a and (a.extra or not a.harmless)]
    once = block.once_per_turn
    bare = block.model_construct(
        **kept,
        attacks=tuple(map(_bare, hurting)),
        once_per_turn=None if once is None or _of_damage(once) else once,
    )
    return cast(Block, bare)
