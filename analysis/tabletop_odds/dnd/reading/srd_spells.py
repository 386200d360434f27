"""A stat block's spells: those that only deal damage from their data, and others from ours."""

import json
from collections.abc import Callable
from functools import cache
from string import Template

from tabletop_odds.dnd.model.fields import ABILITIES
from tabletop_odds.dnd.reading.srd_riders import Json
from tabletop_odds.dnd.reading.srd_text import limits
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.files import read_yaml

_SECOND_TYPE = {"ice-storm": "cold", "flame-strike": "radiant"}
_LINGERS = {"guiding-bolt", "produce-flame"}


@cache
def _written_out() -> dict[str, Template]:
    spells = read_yaml(paths.GAMES / "dnd" / "monster_spells.yaml")
    assert isinstance(spells, dict)
    return {name: Template(json.dumps(fields)) for name, fields in spells.items()}


def _damaging(spell: Json, casting: Json, area_targets: int | None) -> Json | None:
    """A spell that deals its damage at once, by an attack roll or a save."""
    damage = spell.get("damage", {})
    lasting = spell["duration"] != "Instantaneous" and spell["index"] not in _LINGERS
    if lasting or "damage_type" not in damage or not {"dc", "attack_type"} & set(spell):
        return None
    rolls = damage.get("damage_at_slot_level") or damage["damage_at_character_level"]
    level = spell["level"] or casting.get("level", 1)
    roll = rolls[max((key for key in rolls if int(key) <= level), key=int)]
    attack = {"name": spell["name"], "damage": roll, "type": damage["damage_type"]["index"]}
    action: Json = {"attacks": [attack]}
    if kind := _SECOND_TYPE.get(spell["index"]):
        attack["damage"], second = roll.split(" + ")
        attack["extra"] = [{"damage": second, "type": kind}]
    elif spell["level"] and "+" not in roll and (higher := rolls.get(str(level + 1))):
        count, sides = roll.split("d")
        action["upcast"] = f"{int(higher.split('d')[0]) - int(count)}d{sides}"
    if "dc" not in spell:
        attack |= {
            "to_hit": casting.get("modifier", casting["dc"] - 8),
            "range": spell["attack_type"],
        }
        return action
    save = spell["dc"]
    attack |= {
        "save": save["dc_type"]["index"],
        "dc": casting["dc"],
        "half": save["dc_success"] == "half",
    }
    if (area := spell.get("area_of_effect")) and spell["index"] != "disintegrate":
        attack |= (
            {"targets": area_targets}
            if area_targets
            else {"area": f"{area['size']} ft {area['type']}"}
        )
    else:
        attack["needs_sight"] = "you can see" in spell["desc"][0]
    return action


def _known(monster: Json, spell: Json, casting: Json, area_targets: int | None) -> Json | None:
    if template := _written_out().get(spell["name"]):
        score = next(monster[name] for name in ABILITIES if name[:3] == casting["ability"]["index"])
        numbers = {"dc": casting["dc"], "to_hit": casting.get("modifier", casting["dc"] - 8)}
        fields: Json = json.loads(template.substitute(numbers, modifier=f"{(score - 10) // 2:+}"))
        return fields
    return _damaging(spell, casting, area_targets)


def read(monster: Json, ac: int, fetch: Callable[[str], Json], area_targets: int | None) -> Json:
    """Its spells as actions, reactions and slots. One that sets its AC is cast beforehand."""
    found: Json = {"actions": [], "reactions": [], "slots": {}}
    armour = {it["spell"]["name"]: it["value"] for it in monster["armor_class"] if "spell" in it}
    for trait in monster["special_abilities"]:
        casting = trait.get("spellcasting", {})
        for known in casting.get("spells", []) if "dc" in casting else []:
            spell = fetch(known["url"])
            fields = _known(monster, spell, casting, area_targets)
            if known["name"] in armour:
                fields = {
                    "precast": True,
                    "self_only": True,
                    "concentration": spell["concentration"],
                }
                fields["effects"] = [{"ac": armour[known["name"]] - ac}]
            if fields is None:
                continue
            fields |= {"name": known["name"], "spell": spell["level"]} | (
                limits(known) or limits(trait)
            )
            if "slots" in casting and spell["level"] and "uses" not in fields:
                found["slots"] |= {
                    f"level {n}": count
                    for n, count in casting["slots"].items()
                    if int(n) >= spell["level"]
                }
            else:
                fields.pop("upcast", None)
            found["reactions" if "when" in fields else "actions"].append(fields)
    found["slots"] = dict(sorted(found["slots"].items()))
    return found
