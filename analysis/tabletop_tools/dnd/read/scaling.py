"""A monster made tougher or gentler, with whole dice, and what changes in its stat block."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tabletop_odds import dice
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import MAX_HP
from tabletop_tools.dnd.read.resolve import Combatant

_DICE = {"damage": "", "on_miss": " on a miss", "crit_extra": " on a critical hit"}
_NOT_ITS_OWN = {"upcast", "reserves", "forms"}
_SMALLER = (12, 10, 8, 6, 4)


def _roll(roll: dice.Roll, by: float) -> dice.Roll:
    """More or fewer of its dice, or else one smaller die. Any modifier makes up the rest."""
    if by == 1 or roll.mean <= 0:
        return roll
    wanted = roll.mean * by
    if not roll.pools:
        return dice.Roll((), max(1, round(wanted)))
    own = roll.pools[0].sides
    sides = next((n for n in (own, *_SMALLER) if n <= own and n + 1 <= 2 * wanted), min(own, 4))
    die = (sides + 1) / 2
    count = max(1, round((roll.mean - roll.modifier) * by / die))
    count -= count > 1 and roll.modifier > 0 and count * die > wanted
    modifier = round(wanted - count * die) if roll.modifier or count <= 2 else 0
    return dice.Roll((replace(roll.pools[0], count=count, keep=count, sides=sides),), modifier)


def _harder(part: Any, by: float, name: str = "") -> Any:
    if isinstance(part, dict) and name not in _NOT_ITS_OWN:
        return {key: _harder(it, by, key) for key, it in part.items()}
    if isinstance(part, list) and name not in _NOT_ITS_OWN:
        return [_harder(it, by) for it in part]
    return str(_roll(dice.parse(part), by)) if name in _DICE else part


def scaled(monster: StatBlock, hp: float, damage: float) -> Combatant:
    """With its hit points and all its damage multiplied by these."""
    fields = _harder(monster.plain(), damage)
    for name in fields.keys() & {"hp", "current_hp"}:
        fields[name] = min(MAX_HP, max(1, round(fields[name] * hp)))
    with collect_warnings():
        return Combatant.parse(fields)


def _dice_in(part: Any, owner: str = "") -> Iterator[tuple[str, str]]:
    """Each roll of damage, with the name of the ability that it is part of."""
    if isinstance(part, list):
        for it in part:
            yield from _dice_in(it, owner)
    elif isinstance(part, dict):
        owner = part.get("name", owner) if "hp" not in part else "Attack"
        for name, it in part.items():
            if name in _DICE and isinstance(it, str):
                kind = f" {part['type']}" if part.get("type") and "name" not in part else ""
                yield owner, re.sub("(?<=.)([-+])", r" \1 ", it) + kind + _DICE[name]
            elif name not in _NOT_ITS_OWN:
                yield from _dice_in(it, owner)


def changes(before: StatBlock, after: StatBlock) -> list[tuple[str, str, str]]:
    """Each line of its stat block that differs: its name, what it was, and what it is."""
    found: dict[str, dict[tuple[str, str], None]] = {}
    for (name, old), (_, new) in zip(
        _dice_in(before.plain()), _dice_in(after.plain()), strict=True
    ):
        found.setdefault(name, {})[old, new] = None
    lines = [("Hit Points", str(before.hp), str(after.hp))]
    for name, rolls in found.items():
        was, now = (" plus ".join(each) for each in zip(*rolls, strict=True))
        lines.append((name, was, now))
    return [line for line in lines if line[1] != line[2]]
