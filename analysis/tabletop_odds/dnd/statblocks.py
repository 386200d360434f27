"""Combatants in words, as the model sees them."""

from collections.abc import Iterable

import pandas as pd

from tabletop_odds.dnd.combatants import NEVER, Attack, Combatant, Damage


def _damage(part: Damage) -> str:
    dealt = f"{part.damage} {part.type or ''}".strip()
    if part.save:
        return f"{dealt} (DC {part.dc} {part.save} save for {'half' if part.half else 'none'})"
    return dealt


def _attack(attack: Attack) -> str:
    words = [f"{attack.count} ×"] * (attack.count > 1) + [f"{attack.name}:"] * bool(attack.name)
    if attack.to_hit is not None:
        words.append(f"{attack.to_hit:+} for")
    elif attack.hit_chance is not None:
        words.append(f"{100 * attack.hit_chance:g}% for")
    words.append(" plus ".join(map(_damage, (attack, *attack.extra))))
    notes = [name for name in ("advantage", "disadvantage", "magical") if getattr(attack, name)]
    if attack.crit_range != 20:
        notes.append(
            "no crits" if attack.crit_range == NEVER else f"crits on {attack.crit_range}-20"
        )
    return " ".join(words + [f"({', '.join(notes)})"] * bool(notes))


def offence(combatant: Combatant) -> list[str]:
    lines = [_attack(attack) for attack in combatant.attacks]
    if combatant.once_per_turn:
        lines.append(f"once a turn, {_damage(combatant.once_per_turn)} more on a hit")
    return lines


def defence(combatant: Combatant) -> list[str]:
    kinds = {
        "resists": combatant.resistances,
        "vulnerable to": combatant.vulnerabilities,
        "immune to": combatant.immunities,
    }
    return [f"{label} {', '.join(types)}" for label, types in kinds.items() if types]


def roster(combatants: Iterable[Combatant]) -> pd.DataFrame:
    rows = [
        (
            c.name,
            c.hp,
            "" if c.ac is None else str(c.ac),
            "; ".join(offence(c) + defence(c)) or "no attacks",
        )
        for c in combatants
    ]
    return pd.DataFrame(rows, columns=["name", "HP", "AC", "as_modelled"])
