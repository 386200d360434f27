"""A side of a fight, from a list, a YAML file or a spreadsheet."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from tabletop_odds.dnd.model.actions import Attack
from tabletop_odds.dnd.model.fields import ABILITIES, MAX_COMBATANTS
from tabletop_odds.dnd.reading.shorthand import Combatant
from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.inputs.fields import structured, to_list
from tabletop_odds.inputs.files import read_yaml
from tabletop_odds.inputs.spreadsheets import read_rows

_OWN = (
    *("name", "count", "hp", "ac", "initiative", "srd", "preset", "level", "once_per_turn"),
    *("resistances", "vulnerabilities", "immunities", "regeneration", "death_saves"),
    *("rank", "current_hp", "temp_hp", "exhaustion", "damage_reduction", "traits", "edition"),
    *("size", "strength", "condition_immunities"),
)
_ATTACK = {"attack": "name", "attacks": "count"} | {
    name: name for name in Attack.model_fields if name not in {"name", "count", "extra", "only"}
}
_SAVES = {f"{ability[:3]}_save": ability for ability in ABILITIES}


def _warn_of_namesake(entries: list[tuple[str, dict[str, Any]]], where: str, name: object) -> None:
    if earlier := [place for place, entry in entries if name and entry.get("name") == name]:
        warn(
            f"{earlier[-1]} and {where.rpartition(', ')[2]} both describe {name}, so there are two "
            "of them. If the second is another attack, leave all but its attack columns blank."
        )


def _read_csv(path: str | Path) -> list[Combatant]:
    """A row is a combatant and one attack. A row with only an attack adds it to the one above."""
    entries: list[tuple[str, dict[str, Any]]] = []
    for where, row in read_rows(path, [*_OWN, *_ATTACK, *_SAVES]):
        own: dict[str, Any] = {name: row[name] for name in _OWN if name in row}
        if saves := {ability: row[column] for column, ability in _SAVES.items() if column in row}:
            own["saves"] = saves
        if not entries or own not in ({}, {"name": entries[-1][1].get("name")}):
            _warn_of_namesake(entries, where, own.get("name"))
            entries.append((where, own))
        if attack := {field: row[column] for column, field in _ATTACK.items() if column in row}:
            entries[-1][1].setdefault("attacks", []).append(Attack.parse(attack, where))
    return [Combatant.parse(entry, where) for where, entry in entries]


def _side(value: object) -> list[Any]:
    value = structured(value)
    if isinstance(value, Path) or (isinstance(value, str) and "." in value):
        if Path(value).suffix.lower() in {".yaml", ".yml", ".json"}:
            return [
                Combatant.parse(entry, f"{value}, item {n}")
                for n, entry in enumerate(_entries(read_yaml(value)), 1)
            ]
        return _read_csv(value)
    return _entries(value)


def _entries(value: object) -> list[Any]:
    entries = to_list(value)
    if not 0 < len(entries) < MAX_COMBATANTS:
        raise InputError(
            f"a side needs someone in it, and the limit is {MAX_COMBATANTS} combatants in all."
        )
    return entries


Side = Annotated[tuple[Combatant, ...], BeforeValidator(_side)]
