"""Turning a whole SRD stat block into combatant fields, and listing what does not fit."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tabletop_odds.dnd.model.fields import ABILITIES
from tabletop_odds.dnd.reading.srd_text import Json, Reading, plain_name, read, read_spell, worth

LEGENDARY_ACTIONS = 3
_XP_BY_RATING = {0.25: 50, 0.5: 100, 1: 200, 2: 450}  # the packaged copy has a few of these wrong
_TEXT_COUNTS = {"Number of Heads": 5, "1d4": 2}
_MAGIC_WEAPONS = {"Magic Weapons", "Angelic Weapons", "Hellish Weapons"}
_MODELLED_TRAITS = {*_MAGIC_WEAPONS, "Brute", "Regeneration", "Spellcasting", "Innate Spellcasting"}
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


def _limits(entry: Json) -> Json:
    match entry.get("usage", {}):
        case {"min_value": lowest}:
            return {"recharge": lowest}
        case {"times": times}:
            return {"uses": times}
        case {"type": "recharge after rest"}:
            return {"uses": 1}
    return {}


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
                    option.attacks.append(single.attacks[0] | {"count": int(count)})
                    option.limits.update(single.limits)
                    option.sources.append(single.name)
            options.append(option)
    return options


def _spells(
    monster: Json, spell: Callable[[str], Json], targets: int
) -> tuple[list[_Option], Json]:
    options, slots = [], {}
    for trait in monster["special_abilities"]:
        casting = trait.get("spellcasting", {})
        for known in casting.get("spells", []) if "dc" in casting else []:
            if attack := read_spell(spell(known["url"]), casting, targets):
                limits = _limits(known) or _limits(trait)
                if count := casting.get("slots", {}).get(str(known["level"])):
                    limits = {"uses": f"level {known['level']}"}
                    slots[limits["uses"]] = count
                options.append(_Option(known["name"], [attack], limits, []))
    return options, slots


def _legendary(
    monster: Json, singles: dict[str, _Option], targets: int
) -> tuple[list[Json], list[str]]:
    """Its best damage for the cost, as often as it can pay; and the names of the rest."""
    options: dict[str, list[Json]] = {}
    for action in monster["legendary_actions"]:
        cost = int(match[1]) if (match := re.search(r"Costs (\d)", action["name"])) else 1
        said = action["desc"].lower()
        attacks = [
            o.attacks[0]
            for name, o in singles.items()
            if re.search(rf"(makes|uses).* {name.lower()}\b", said)
        ]
        if not attacks and (reading := read(action, targets)):
            attacks = [reading.attack]
        count = LEGENDARY_ACTIONS // cost
        options[plain_name(action["name"])] = [
            a | {"count": count * a.get("count", 1)} for a in attacks[:1]
        ]
    best = max(options, key=lambda name: worth(options[name]), default="")
    chosen = options.get(best, [])
    return chosen, [f"legendary {name}" for name in options if name != best or not chosen]


def _defences(monster: Json, notes: list[str]) -> Json:
    fields: Json = {}
    for field in ("resistances", "vulnerabilities", "immunities"):
        fields[field] = []
        for entry in monster[f"damage_{field}"]:
            if " " not in entry:
                fields[field].append(entry)
            elif "nonmagical" in entry and "stoneskin" not in entry:
                kinds = re.findall("bludgeoning|piercing|slashing", entry)
                fields[field] += [f"nonmagical {kind}" for kind in kinds]
                notes += [
                    f"its weakness to {m} weapons" for m in re.findall("silver|adamantine", entry)
                ]
            else:
                notes.append(f"{field}: {entry}")
    return fields


def _regeneration(monster: Json, notes: list[str]) -> Json:
    for trait in monster["special_abilities"]:
        if trait["name"] == "Regeneration":
            text = trait["desc"]
            if "dies only if" in text:
                notes.append("Regeneration from 0 hit points")
            if "sunlight" in text:
                notes.append("Regeneration (sunlight and water)")
            stoppers = re.findall("acid|fire|radiant", text)
            return {
                "regeneration": int(re.findall(r"\d+", text)[0]),
                "regeneration_stopped_by": stoppers,
            }
    return {}


def _offence(
    monster: Json, spell: Callable[[str], Json], targets: int, notes: list[str], unused: list[str]
) -> Json:
    entries = {plain_name(a["name"]): a for a in monster["actions"] if "multiattack_type" not in a}
    readings: dict[str, Reading] = {n: r for n, a in entries.items() if (r := read(a, targets))}
    if not all(reading.conditional for reading in readings.values()):
        readings = {name: reading for name, reading in readings.items() if not reading.conditional}
    notes += [name for name in entries if name not in readings]
    magical = any(trait["name"] in _MAGIC_WEAPONS for trait in monster["special_abilities"])
    singles = {
        name: _Option(
            reading.attack["name"],
            [reading.attack | {"magical": magical}],
            _limits(entries[name]),
            [name],
        )
        for name, reading in readings.items()
    }
    spells, slots = _spells(monster, spell, targets)
    options = [*_multiattacks(monster, singles, notes), *singles.values(), *spells]
    at_will = [
        o for o in options if not o.limits and all(a.get("targets", 1) == 1 for a in o.attacks)
    ]
    usual = max(at_will, key=lambda o: worth(o.attacks), default=_Option("", [], {}, []))
    better = [o for o in options if worth(o.attacks) > worth(usual.attacks)]
    # A limited attack that is also part of a multiattack has one recharge, so keep its best use.
    special = {
        next((s for s in o.sources if singles[s].limits), o.name): o
        for o in sorted(better, key=lambda o: worth(o.attacks))
    }
    legendary, other_legendary = _legendary(monster, singles, targets)
    notes += other_legendary
    chosen = [usual, *special.values()]
    used = {source for option in chosen for source in option.sources} | {
        a["name"] for a in legendary
    }
    for name, reading in readings.items():
        notes += reading.left_out
        if reading.conditional:
            notes.append(f"{name} (needs a helpless target)")
        unused += reading.unused if name in used else [name]
    actions = [{"name": o.name, "attacks": o.attacks, **o.limits} for o in special.values()]
    needed = {
        name: count for name, count in slots.items() if any(a.get("uses") == name for a in actions)
    }
    return {"attacks": usual.attacks, "actions": actions, "slots": needed, "legendary": legendary}


def convert(monster: Json, spell: Callable[[str], Json], area_targets: int) -> Json:
    """`spell` fetches a spell by its address in the data."""
    notes: list[str] = []
    unused: list[str] = []
    saves = {name[:3]: (monster[name] - 10) // 2 for name in ABILITIES}
    initiative = saves["dex"]
    for entry in monster["proficiencies"]:
        if (name := entry["proficiency"]["index"]).startswith("saving-throw-"):
            saves[name[-3:]] = entry["value"]
    classes = monster["armor_class"]
    worn = [ac["value"] for ac in classes if ac["type"] not in {"spell", "condition"}]
    notes += [f"AC {ac['value']} by a {ac['type']}" for ac in classes if ac["value"] not in worn]
    fields = _offence(monster, spell, area_targets, notes, unused)
    fields |= _defences(monster, notes) | _regeneration(monster, notes)
    for trait in monster["special_abilities"]:
        if "Spellcasting" in trait["name"]:
            notes.append(f"{trait['name']} (any spell not shown, and casting at higher levels)")
        elif trait["name"] not in _MODELLED_TRAITS:
            notes.append(plain_name(trait["name"]))
    notes += [f"{reaction['name']} (a reaction)" for reaction in monster.get("reactions", [])]
    idle = [note for note in notes if _NO_BEARING.search(note)]
    return {
        "name": monster["name"],
        "hp": monster["hit_points"],
        "ac": max(worn or [classes[0]["value"]]),
        "initiative": initiative,
        "saves": saves,
        "xp": _XP_BY_RATING.get(monster["challenge_rating"], monster["xp"]),
        "left_out": list(dict.fromkeys(note for note in notes if note not in idle)),
        "unused": unused + idle,
        **fields,
    }
