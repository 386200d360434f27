"""Turning a whole SRD stat block into combatant fields, and listing what does not fit."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tabletop_odds.dnd.model.fields import ABILITIES
from tabletop_odds.dnd.reading import srd_spells, srd_text, srd_traits
from tabletop_odds.dnd.reading.srd_riders import Json
from tabletop_odds.dnd.reading.srd_text import Reading, limits, plain_name, read, worth

_XP_BY_RATING = {0.25: 50, 0.5: 100, 1: 200, 2: 450}  # the packaged copy has a few of these wrong
_TEXT_COUNTS = {"Number of Heads": 5, "1d4": 2}
_MAGIC_WEAPONS = {"Magic Weapons", "Angelic Weapons", "Hellish Weapons"}
_IN_THE_NUMBERS = {*_MAGIC_WEAPONS, "Brute", "Heated Weapons"}
_NO_BEARING = re.compile(
    "Keen |Amphib|Hold Breath|Water Breathing|Spider Climb|Web (Walker|Sense)|Camouflage|"
    "False Appearance|Echolocation|Illumination|(Standing|Running) Leap|Siege|Ice Walk|"
    "Sure-Footed|Telepath|Mimicry|Wakeful|Devil's Sight|Detect|Shapechanger|Amorphous|Immutable|"
    "Inscrutable|Rejuvenation|Beast of Burden|Labyrinthine|Tunneler|Treasure Sense|Iron Scent|"
    "Divine Awareness|Speak with|Sense Magic|Move$"
)


class _Option(NamedTuple):
    """One way to spend an action: its attacks, what limits its use, and the actions it draws on."""

    name: str
    attacks: list[Json]
    limits: Json
    sources: list[str]


def _named(wanted: str, names: list[str]) -> str:
    """Multiattacks say 'Claws' for 'Claw', and add or drop a form in brackets."""
    stem = plain_name(wanted).rstrip("s")
    return next((name for name in names if name.rstrip("s") == stem), wanted)


def _multiattacks(monster: Json, singles: dict[str, _Option], notes: list[str]) -> list[_Option]:
    options = []
    for action in monster["actions"]:
        if "multiattack_type" not in action:
            continue
        choices = action.get("action_options", {}).get("from", {}).get("options")
        if "If that attack hits" in action["desc"]:
            notes.append("Multiattack (its second attack needs the first to hit)")
        for items in [c.get("items", [c]) for c in choices] if choices else [action["actions"]]:
            option = _Option("Multiattack", [], {}, [])
            for item in items:
                count = item["count"]
                if count in _TEXT_COUNTS:
                    notes.append(
                        f"Multiattack ({count.lower()} attacks, taken as {_TEXT_COUNTS[count]})"
                    )
                    count = _TEXT_COUNTS[count]
                if (monster["index"], item["action_name"]) == ("veteran", "Shortsword"):
                    count = 1  # as its text says
                if single := singles.get(_named(item["action_name"], list(singles))):
                    option.attacks.extend(a | {"count": int(count)} for a in single.attacks)
                    option.limits.update(single.limits)
                    option.sources.append(single.name)
            options.append(option)
    return options


def _legendary(
    monster: Json, singles: dict[str, _Option], targets: int | None, notes: list[str]
) -> list[Json]:
    found = []
    for action in monster["legendary_actions"]:
        name, said = plain_name(action["name"]), action["desc"].lower()
        cost = int(match[1]) if (match := re.search(r"Costs (\d)", action["name"])) else 1
        ways = [
            option.attacks
            for single, option in singles.items()
            if re.search(rf"(makes|uses).* {single.lower()}\b", said)
        ]
        if not ways and (reading := read(action, targets)):
            ways = [[reading.attack]]
            notes += reading.left_out
        found += [{"name": name, "attacks": attacks, "cost": cost} for attacks in ways]
        notes += [] if ways else [f"legendary {name}"]
    return found


def _defences(monster: Json, notes: list[str]) -> Json:
    fields: Json = {
        "condition_immunities": [
            c["index"] for c in monster["condition_immunities"] if c["index"] != "exhaustion"
        ]
    }
    for field in ("resistances", "vulnerabilities", "immunities"):
        fields[field] = []
        for entry in monster[f"damage_{field}"]:
            if " " not in entry:
                fields[field].append(entry)
            elif "nonmagical" in entry and "stoneskin" not in entry:
                kinds = re.findall("bludgeoning|piercing|slashing", entry)
                fields[field] += [f"nonmagical {kind}" for kind in kinds]
                fields["bypassed_by"] = re.findall("silver|adamantine", entry)
            else:
                notes.append(f"{field}: {entry}")
    return fields


def _readings(
    monster: Json, targets: int | None, notes: list[str]
) -> dict[str, tuple[Reading, Json]]:
    """Each action that we can play, with what limits its use."""
    actions = [a for a in monster["actions"] if "multiattack_type" not in a]
    entries = {plain_name(b["name"]): b for a in actions for b in srd_text.separate_breaths(a)}
    found = {n: r for n, a in entries.items() if n != "Swallow" and (r := read(a, targets))}
    if "Swallow" in entries and (r := srd_text.swallow(entries["Swallow"], found["Bite"].attack)):
        found["Swallow"] = r
    if not all(reading.conditional for reading in found.values()):
        found = {name: reading for name, reading in found.items() if not reading.conditional}
    notes += [name for name in entries if name not in found]
    for name, reading in found.items():
        notes += reading.left_out
        notes += [f"{name} (needs a helpless target)"] if reading.conditional else []
    return {name: (reading, limits(entries[name])) for name, reading in found.items()}


def _does_more(option: _Option, usual: _Option) -> bool:
    """Whether it has an effect, or damage in some circumstance, that the usual attacks lack."""
    return any(
        a.get("effects") or "when" in a or any("when" in part for part in a.get("extra", []))
        for a in option.attacks
        if a["name"] not in usual.sources
    )


def _hurts_one(attack: Json) -> bool:
    return "to_hit" in attack or ("damage" in attack and not {"area", "targets"} & set(attack))


def _is_ranged(option: _Option) -> bool:
    return all(a.get("range") == "ranged" for a in option.attacks if "to_hit" in a)


def _offence(
    monster: Json,
    readings: dict[str, tuple[Reading, Json]],
    targets: int | None,
    notes: list[str],
    unused: list[str],
) -> Json:
    magical = any(trait["name"] in _MAGIC_WEAPONS for trait in monster["special_abilities"])
    singles = {
        name: _Option(
            name,
            [{"magical": magical} | a for a in (reading.attack, reading.bloodied) if a],
            limited,
            [name],
        )
        for name, (reading, limited) in readings.items()
    }
    options = [*_multiattacks(monster, singles, notes), *singles.values()]
    at_will = [o for o in options if not o.limits and any(map(_hurts_one, o.attacks))]
    none = _Option("", [], {}, [])
    usual = max(at_will, key=lambda o: worth(o.attacks), default=none)
    others = [o for o in at_will if _is_ranged(o) != _is_ranged(usual) and worth(o.attacks)]
    backup = max(others, key=lambda o: worth(o.attacks), default=none)
    better = [o for o in options if worth(o.attacks) > worth(usual.attacks) or _does_more(o, usual)]
    # An attack that is also part of a multiattack has one recharge, so keep its best use.
    special = {
        next(
            (s for s in o.sources if singles[s].limits),
            o.name if len(o.sources) == 1 else str(o.sources),
        ): o
        for o in sorted(better, key=lambda o: worth(o.attacks))
    }
    legendary = _legendary(monster, singles, targets, notes)
    used = {source for option in (usual, backup, *special.values()) for source in option.sources}
    used |= {attack["name"] for action in legendary for attack in action["attacks"]}
    for name, (reading, _) in readings.items():
        unused += reading.unused if name in used else [name]
    return {
        "attacks": usual.attacks,
        "backup": backup.attacks,
        "actions": [{"name": o.name, "attacks": o.attacks, **o.limits} for o in special.values()],
        "legendary_actions": legendary,
    }


def _body(monster: Json) -> Json:
    saves = {name[:3]: (monster[name] - 10) // 2 for name in ABILITIES}
    initiative, escapes = saves["dex"], [saves["str"], saves["dex"]]
    for entry in monster["proficiencies"]:
        if (name := entry["proficiency"]["index"]).startswith("saving-throw-"):
            saves[name[-3:]] = entry["value"]
        elif name in {"skill-athletics", "skill-acrobatics"}:
            escapes.append(entry["value"])
    classes = monster["armor_class"]
    worn = [ac["value"] for ac in classes if ac["type"] not in {"spell", "condition"}]
    grants = ["flies"] if "fly" in monster["speed"] else []
    grants += ["blindsight"] if {"blindsight", "truesight"} & set(monster["senses"]) else []
    return {
        "name": monster["name"],
        "hp": monster["hit_points"],
        "ac": max(worn or [classes[0]["value"]]),
        "initiative": initiative,
        "saves": saves,
        "escape": max(escapes),
        "strength": monster["strength"],
        "size": monster["size"],
        "type": "beast" if "swarm" in monster["type"] else monster["type"],
        "xp": _XP_BY_RATING.get(monster["challenge_rating"], monster["xp"]),
        "traits": grants,
        "from_bestiary": True,
    }


def _merge(fields: Json, more: Json) -> None:
    for name, value in more.items():
        fields[name] = [*fields.get(name, []), *value] if isinstance(value, list) else value


def convert(monster: Json, spell: Callable[[str], Json], area_targets: int | None) -> Json:
    """`spell` fetches a spell by its address in the data."""
    notes: list[str] = []
    unused: list[str] = []
    fields, readings = _body(monster), _readings(monster, area_targets, notes)
    attacks = {name: reading.attack for name, (reading, _) in readings.items()}
    for trait in [*monster["special_abilities"], *monster.get("reactions", [])]:
        name = plain_name(trait["name"])
        if "Spellcasting" in name:
            notes.append(f"{name} (any spell not shown)")
        elif name not in _IN_THE_NUMBERS:
            more = srd_traits.read(trait, attacks, area_targets)
            notes += more.pop("left_out", [])
            _merge(fields, more)
    spells = srd_spells.read(monster, fields["ac"], spell, area_targets)
    cantrips = [a["attacks"][0] for a in spells["actions"] if not a["spell"]]
    spells["actions"] = [action for action in spells["actions"] if action["spell"]]
    readings |= {a["name"]: (Reading(a | {"spell": 0}), {}) for a in cantrips}
    _merge(fields, _offence(monster, readings, area_targets, notes, unused))
    _merge(fields, _defences(monster, notes))
    _merge(fields, spells)
    played = {a.get("name") for action in fields["actions"] for a in action.get("attacks", [])}
    idle = [note for note in notes if _NO_BEARING.search(note)]
    return fields | {
        "left_out": list(dict.fromkeys(note for note in notes if note not in idle)),
        "unused": [name for name in unused if name not in played] + idle,
    }
