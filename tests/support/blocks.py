"""One monster of our own, as each tool would save it."""

import json

import yaml

from tabletop_odds import dnd
from tabletop_tools.dnd.studies import statblocks

SCORES = {"str": 17, "dex": 8, "con": 14, "int": 5, "wis": 10, "cha": 7}
LONG = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
MUNDANE = "bludgeoning, piercing, and slashing from nonmagical attacks that aren't silvered"
TRAITS = {
    "Magic Resistance": (
        "The brute has advantage on saving throws against spells and other magical effects."
    )
}
ACTIONS = {
    "Multiattack": "The brute makes three attacks: one with its bite and two with its fists.",
    "Bite": (
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing "
        "damage plus 2 (1d4) acid damage."
    ),
    "Fist": (
        "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) bludgeoning "
        "damage. If the target is a creature, it must succeed on a DC 13 Strength saving throw "
        "or be knocked prone."
    ),
    "Spew (Recharge 5-6)": (
        "The brute spews peat in a 15-foot cone. Each creature in that area must make a DC 12 "
        "Dexterity saving throw, taking 10 (3d6) acid damage on a failed save, or half as much "
        "damage on a successful one."
    ),
}
LINES = {
    "Saving Throws": "Con +4, Wis +2",
    "Skills": "Athletics +5",
    "Damage Resistances": f"cold; {MUNDANE}",
    "Condition Immunities": "poisoned, prone",
    "Senses": "blindsight 30 ft., passive Perception 10",
    "Languages": "—",
    "Challenge": "1/2 (100 XP)",
}
TOP = {"Armor Class": "14 (natural armor)", "Hit Points": "45 (6d10 + 12)", "Speed": "30 ft."}
CELLS = [f"{score} ({(score - 10) // 2:+})" for score in SCORES.values()]
HEADS = [name.upper() for name in SCORES]


def laid_out(title, kind, line, table, entry, heading):
    def each(form, pairs):
        return [form.format(*pair) for pair in pairs.items()]

    return "\n".join(
        [
            title.format("Peat Brute"),
            kind.format("Large plant, unaligned"),
            *each(line, TOP),
            table,
            *each(line, LINES),
            *each(entry, TRAITS),
            heading.format("Actions"),
            *each(entry, ACTIONS),
        ]
    )


def listed(pairs, name="name", text="desc"):
    return [{name: title, text: words} for title, words in pairs.items()]


TEXT = laid_out("{}", "{}", "{} {}", f"{' '.join(HEADS)}\n{' '.join(CELLS)}", "{}. {}", "{}")
_PIPES = f"|{'|'.join(HEADS)}|\n{'|:-:' * 6}|\n|{'|'.join(CELLS)}|"
_CELLS = (
    f"<table><tr><th>{'</th><th>'.join(HEADS)}</th></tr>"
    f"<tr><td>{'</td><td>'.join(CELLS)}</td></tr></table>"
)
_OLD = laid_out(
    "## {}", "*{}*\n___", "- **{}** {}", f"___\n{_PIPES}\n___", "***{}.*** {}\n", "### {}"
)
_COMMON = {"name": "Peat Brute", "size": "Large", "type": "plant"}
_SCORES = dict(zip(LONG, SCORES.values(), strict=True))
_OPEN5E = (
    _COMMON
    | _SCORES
    | {
        "armor_class": 14,
        "hit_points": 45,
        "speed": {"walk": 30, "fly": 0},
        "constitution_save": 4,
        "wisdom_save": 2,
        "strength_save": None,
        "skills": {"athletics": 5},
        "damage_resistances": LINES["Damage Resistances"],
        "condition_immunities": "poisoned, prone",
        "senses": LINES["Senses"],
        "challenge_rating": "1/2",
        "special_abilities": listed(TRAITS),
        "actions": listed(ACTIONS),
        "reactions": "",
    }
)
_API = (
    _COMMON
    | _SCORES
    | {
        "armor_class": [{"type": "natural", "value": 14}],
        "hit_points": 45,
        "speed": {"walk": "30 ft."},
        "proficiencies": [
            {"value": value, "proficiency": {"name": name}}
            for name, value in [
                ("Saving Throw: CON", 4),
                ("Saving Throw: WIS", 2),
                ("Skill: Athletics", 5),
            ]
        ],
        "damage_resistances": ["cold", MUNDANE],
        "condition_immunities": [{"name": "Poisoned"}, {"name": "Prone"}],
        "senses": {"blindsight": "30 ft.", "passive_perception": 10},
        "challenge_rating": 0.5,
        "special_abilities": listed(TRAITS),
        "actions": [
            *listed(ACTIONS)[:-1],
            listed(ACTIONS)[-1]
            | {"name": "Spew", "usage": {"type": "recharge on roll", "min_value": 5}},
        ],
    }
)
_FANTASY = _COMMON | {
    "ac": 14,
    "hp": 45,
    "stats": list(SCORES.values()),
    "saves": [{"constitution": 4}, {"wisdom": 2}],
    "skillsaves": [{"athletics": 5}],
    "damage_resistances": LINES["Damage Resistances"],
    "condition_immunities": "poisoned, prone",
    "senses": LINES["Senses"],
    "cr": "1/2",
    "traits": listed(TRAITS),
    "actions": listed(ACTIONS),
}
_IMPROVED = {
    "Name": "Peat Brute",
    "Type": "Large plant, unaligned",
    "HP": {"Value": 45},
    "AC": {"Value": 14},
    "InitiativeModifier": 0,
    "Abilities": {name.title(): score for name, score in SCORES.items()},
    "DamageResistances": LINES["Damage Resistances"].split(", "),
    "ConditionImmunities": ["poisoned", "prone"],
    "Saves": [{"Name": "Con", "Modifier": 4}, {"Name": "Wis", "Modifier": 2}],
    "Skills": [{"Name": "Athletics", "Modifier": 5}],
    "Senses": ["blindsight 30 ft."],
    "Challenge": "1/2",
    "Traits": listed(TRAITS, "Name", "Content"),
    "Actions": listed(ACTIONS, "Name", "Content"),
}
_ROW = {k: v for k, v in _OPEN5E.items() if not isinstance(v, list | dict)} | {
    f"{k}_json": json.dumps(v) for k, v in _OPEN5E.items() if isinstance(v, list | dict)
}

FORMATS = {
    "text": TEXT,
    "web page": laid_out(
        "{}",
        "{}",
        "{}\n{}",
        "\n".join(f"{h}\n{c}" for h, c in zip(HEADS, CELLS, strict=True)),
        "{}. {}\n",
        "{}",
    ),
    "html": laid_out(
        "<h1>{}</h1>",
        "<p><i>{}</i></p>",
        "<p><b>{}</b> {}</p>",
        _CELLS,
        "<p><em><b>{}.</b></em> {}</p>",
        "<h3>{}</h3>",
    ),
    "homebrewery": "{{monster,frame\n"
    + laid_out("## {}", "*{}*\n___", "**{}** :: {}", _PIPES, "***{}.*** {}\n:", "### {}")
    + "\n}}",
    "old homebrewery": "___\n" + "\n".join(f"> {line}" for line in _OLD.splitlines()),
    "fantasy statblocks": f"# Notes\n\n```statblock\n{yaml.safe_dump(_FANTASY)}```\n",
    "front matter": f"---\nstatblock: true\n{yaml.safe_dump(_FANTASY)}---\nIt lives in the bog.\n",
    "5e api": json.dumps(_API),
    "open5e": json.dumps({"count": 1, "results": [_OPEN5E]}, indent="\t"),
    "open5e row": json.dumps([{"model": "api.monster", "fields": _ROW}]),
    "improved initiative": json.dumps(_IMPROVED),
}

NEW = """Ash Stalker
Medium Fiend, Neutral Evil
AC 15 Initiative +5 (15)
HP 52 (8d8 + 16)
Speed 40 ft., Fly 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 12 +1 +1 Dex 17 +3 +5 Con 14 +2 +2
Int 8 −1 −1 Wis 12 +1 +3 Cha 14 +2 +2
Immunities Fire, Poison; Charmed, Poisoned
Senses Darkvision 60 ft.; Passive Perception 11
Languages Infernal
CR 3 (XP 700; PB +2)
Actions
Multiattack. The stalker makes two Rake attacks. It can replace one attack with a use of Smother.
Rake. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Slashing damage.
Smother (Recharge 6). Constitution Saving Throw: DC 12, each creature in a 10-foot Emanation
originating from the stalker. Failure: 7 (2d6) Fire damage, and the target has the Blinded
condition until the end of its next turn. Success: Half damage only.
Bonus Actions
Mend (2/Day). The stalker casts Healing Word or Bless, using Charisma as the spellcasting ability.
"""

HEAD = TEXT[: TEXT.index("Magic Resistance")]
HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d6 + 3) slashing damage"
CLAW = f"Claw. {HIT}."


def brute(*lines):
    return dnd.Combatant.parse(HEAD + "\n".join(lines))


def said(monster):
    return "; ".join(statblocks.offence(monster) + statblocks.special(monster))
