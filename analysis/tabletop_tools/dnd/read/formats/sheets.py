"""Combatants from a spreadsheet's rows."""

import re
from pathlib import Path
from typing import Any

from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.inputs.fields import to_list
from tabletop_odds.inputs.spreadsheets import read_rows
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.fields import ABILITIES, is_blank
from tabletop_tools.dnd.read import bestiary
from tabletop_tools.dnd.read.heroes import classes, shorthand

_OWN = (
    *("name", "count", "hp", "ac", "initiative", "srd", "preset", "level", "once_per_turn"),
    *("resistances", "vulnerabilities", "immunities", "regeneration", "death_saves"),
    *("rank", "current_hp", "temp_hp", "exhaustion", "damage_reduction", "traits", "edition"),
    *("size", "condition_immunities", "class", "challenge", "xp", "saves", "file"),
    *("magic_weapon", "spells", "shield", "potions", "hit_dice", "ally", "without", *ABILITIES),
    *("speed", "arrives", "flees_when", "subclass", "feats", "items", "form", "off_hand"),
)
_NOT_COLUMNS = {"name", "count", "extra", "only", "never", "instead", "otherwise"}
_ATTACK = {"attack": "name", "attacks": "count"} | {
    name: name for name in Attack.model_fields if name not in _NOT_COLUMNS
}
_SAVES = {f"{ability[:3]}_save": ability for ability in ABILITIES}
_SYNONYMS = {
    **dict.fromkeys(["hit_points", "max_hp", "hp_max", "health", "maximum_hp"], "hp"),
    **dict.fromkeys(["class_level", "class_and_level", "classes"], "class"),
    **dict.fromkeys(["armor_class", "armour_class"], "ac"),
    **dict.fromkeys(["init", "initiative_bonus"], "initiative"),
    **dict.fromkeys(["cr", "challenge_rating"], "challenge"),
    **dict.fromkeys(["number", "quantity", "qty"], "count"),
    **dict.fromkeys(["character", "character_name"], "name"),
    **{"monster": "srd", "lvl": "level", "saving_throws": "saves", "weapon": "attack"},
    **{ability[:3]: ability for ability in ABILITIES},
    **{"attack_bonus": "to_hit", "damage_type": "type"},
    **{"feat": "feats", "magic_items": "items", "item": "items"},
}

Entry = tuple[str, dict[str, Any]]
"""Where it is in its file, and its fields."""


def _says_nothing(column: str, cell: str) -> bool:
    means_it = column == "crit_range" or (column, cell.lower()) == ("magic_weapon", "none")
    return is_blank(cell) and not means_it


def _warn_of_namesake(entries: list[Entry], where: str, name: object) -> None:
    if earlier := [place for place, entry in entries if name and entry.get("name") == name]:
        warn(
            f"{earlier[-1]} and {where.rpartition(', ')[2]} both describe {name}, so there are two "
            "of them. If the second is another attack, leave all but its attack columns blank."
        )


def _as_a_hero(own: dict[str, Any]) -> dict[str, Any]:
    """One attack is its weapon, which it swings as often as its class allows."""
    if len(own.get("attacks", [])) == 1:
        weapon, name = own.pop("attacks")[0], own.get("name", own["class"])
        if "dc" in weapon and "save" not in weapon:
            warn(f"The DC of {name} is skipped. That of its spells comes from its scores.")
            del weapon["dc"]
        sneaks = re.search(r"d\d.*\+ ?\d+d6", weapon.get("damage", ""))
        if sneaks and "rogue" in classes.named_in(own["class"]):
            warn(f"{name} gets Sneak Attack on top of {weapon['damage']}, so leave it out of that.")
        own |= {"weapon": weapon} if weapon else {}
    elif "attacks" in own:
        warn(
            f"{own.get('name', own['class'])} has several rows, so it makes all those attacks each "
            "turn, just as written. For its class's rules, keep one, and put a spare weapon under "
            "items or off_hand."
        )
    if "level" not in own:
        job = shorthand.hero(own.pop("class"))
        return own | {
            n: it + to_list(own.get(n)) if isinstance(it, list) else it for n, it in job.items()
        }
    return own


def _filled_in(own: dict[str, Any], where: str) -> dict[str, Any]:
    """A row is one of our classes if it can be. Otherwise a class is only a label."""
    named = own.keys() & {"srd", "preset", "file"}
    if job := own.get("class"):
        whole = named or (
            "hp" in own and any("damage" in dict(it) for it in own.get("attacks", []))
        )
        ours = classes.named_in(job) and ("level" in own or any(map(str.isdigit, job)))
        equipped = classes.named_in(job) and own.keys() & {"feats", "items", "spells"}
        if not whole or ((ours or equipped) and not named):
            return _as_a_hero(own)
        warn(
            f"{own.get('name', job)} is not one of our classes with a level, and has only its row."
        )
        own = {
            name: it
            for name, it in own.items()
            if name not in ("class", "subclass", *ABILITIES[1:])
        }
        own = own if named else {"name": job} | own
    if "level" in own and own.keys() & {"srd", "file"}:
        del own["level"]
    elif "level" in own and not named and not own.keys() >= {"hp", "attacks"}:
        own["preset"] = "average"
        warn(
            f"{own.get('name', 'A row')} has a level, but no class. "
            f"What is missing is that of the average character of level {own['level']}."
        )
    elif "name" in own and "hp" not in own and not named:
        known = any(bestiary.find(own["name"], edition) for edition in bestiary.EDITIONS)
        if not known and (own.keys() & {"ac", "attacks"} or classes.named_in(own["name"])):
            raise InputError(
                f"{where}: {own['name']} has no hit points. Fill in its hp, or give it a class and "
                "a level, or the name of a monster in the bestiary."
            )
        own["srd"] = own["name"]
    return own


def read(path: str | Path) -> list[Entry]:
    """A row is a combatant and one attack. A row with only an attack adds it to the one above."""
    entries: list[Entry] = []
    for where, cells in read_rows(path, [*_OWN, *_ATTACK, *_SAVES], synonyms=_SYNONYMS, spare=True):
        row = {name: cell for name, cell in cells.items() if not _says_nothing(name, cell)}
        own: dict[str, Any] = {name: row[name] for name in _OWN if name in row}
        if (
            re.fullmatch(r"(?i)(?:party )?(?:totals?|sum|averages?|avg):?", own.get("name", ""))
            and "class" not in own
        ):
            continue
        if hurt := re.fullmatch(r"(\d+) ?(?:/|of) ?(\d+)", own.get("hp", "")):
            own |= {"hp": hurt[2]} | ({} if hurt[1] == hurt[2] else {"current_hp": hurt[1]})
        if saves := {ability: row[column] for column, ability in _SAVES.items() if column in row}:
            own["saves"] = saves
        if not entries or own not in ({}, {"name": entries[-1][1].get("name")}):
            _warn_of_namesake(entries, where, own.get("name"))
            entries.append((where, own))
        if attack := {field: row[column] for column, field in _ATTACK.items() if column in row}:
            so_far = entries[-1][1].setdefault("attacks", [])
            may_be_a_weapon = "class" in entries[-1][1] and not so_far
            so_far.append(attack if may_be_a_weapon else Attack.parse(attack, where))
    return [(where, _filled_in(own, where)) for where, own in entries]
