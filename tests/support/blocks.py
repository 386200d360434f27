"""One monster of our own, as each tool would save it."""

import json
import re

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

_OPEN5E_2 = {
    "name": "Peat Brute",
    "size": {"name": "Large"},
    "type": {"name": "Plant"},
    "ability_scores": _SCORES,
    "armor_class": 14,
    "hit_points": 45,
    "speed": {"walk": 30, "unit": "feet"},
    "saving_throws": {"constitution": 4, "wisdom": 2, "strength": 0},
    "skill_bonuses": {"athletics": 5},
    "resistances_and_immunities": {
        "damage_resistances_display": LINES["Damage Resistances"],
        "condition_immunities": [{"name": "Poisoned"}, {"name": "Prone"}],
    },
    "blindsight_range": 30,
    "challenge_rating": 0.5,
    "traits": listed(TRAITS),
    "actions": [
        it
        | {"action_type": "ACTION", "name": it["name"].split(" (")[0]}
        | {"usage_limits": {"type": "RECHARGE_ON_ROLL", "param": 5} if "(" in it["name"] else None}
        for it in listed(ACTIONS)
    ],
}


def _tagged(text):
    text = re.sub(r"Melee Weapon Attack: \+(\d)", r"{@atk mw} {@hit \1}", text)
    text = re.sub(r"\((\dd\d[^)]*)\)", r"({@damage \1})", text.replace("Hit: ", "{@h}"))
    text = text.replace("prone", "{@condition prone|phb}").replace(
        "(Recharge 5-6)", "{@recharge 5}"
    )
    return re.sub(r"DC (\d+)", r"{@dc \1}", text)


FIVE_E_TOOLS = SCORES | {
    "name": "Peat Brute",
    "source": "HB",
    "size": ["L"],
    "type": "plant",
    "ac": [{"ac": 14, "from": ["natural armor"]}],
    "hp": {"average": 45, "formula": "6d10 + 12"},
    "speed": {"walk": 30},
    "save": {"con": "+4", "wis": "+2"},
    "skill": {"athletics": "+5"},
    "resist": [
        "cold",
        {
            "resist": ["bludgeoning", "piercing", "slashing"],
            "note": MUNDANE[MUNDANE.index("from") :],
        },
    ],
    "conditionImmune": ["poisoned", "prone"],
    "senses": ["blindsight 30 ft."],
    "cr": "1/2",
    "trait": [{"name": name, "entries": [text]} for name, text in TRAITS.items()],
    "action": [{"name": _tagged(n), "entries": [_tagged(text)]} for n, text in ACTIONS.items()],
}
_TETRA_CUBE = (
    _COMMON
    | {f"{name}Points": score for name, score in SCORES.items()}
    | {
        "size": "large",
        "hitDice": 6,
        "armorName": "natural armor",
        "natArmorBonus": 5,
        "shieldBonus": 0,
        "speed": 30,
        "blindsight": 30,
        "cr": "1/2",
        "sthrows": [{"name": "con"}, {"name": "wis"}],
        "skills": [{"name": "athletics", "stat": "str"}],
        "damagetypes": [{"name": "cold", "type": "r"}],
        "specialdamage": [{"name": MUNDANE, "type": "r"}],
        "conditions": [{"name": "poisoned"}, {"name": "prone"}],
        "shortName": "brute",
        "abilities": listed(TRAITS),
        "actions": [
            it
            | {
                "desc": it["desc"]
                .replace("+5 to", "[STR ATK] to")
                .replace("7 (1d8 + 3)", "[STR 1D8]")
                .replace("DC 13", "DC [STR SAVE]")
                .replace("brute", "[MON]")
            }
            for it in listed(ACTIONS)
        ],
    }
)


def _elements(pairs):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in pairs)


_FIGHT_CLUB = _elements(
    [
        *(_COMMON | SCORES | {"size": "L", "ac": 14, "hp": TOP["Hit Points"], "cr": "1/2"}).items(),
        *[("save", "Constitution +4"), ("save", "Wisdom +2"), ("skill", "Athletics +5")],
        *[("resist", LINES["Damage Resistances"]), ("conditionImmune", "poisoned, prone")],
        ("senses", LINES["Senses"]),
        *(("trait", _elements([("name", n), ("text", it)])) for n, it in TRAITS.items()),
        *(("action", _elements([("name", n), ("text", it)])) for n, it in ACTIONS.items()),
    ]
)


def item(name, kind, text="", **system):
    return {
        "name": name,
        "type": kind,
        "system": {"description": {"value": f"<p>{text}</p>"}, **system},
    }


def _die(number, sides, kind):
    return {"number": number, "denomination": sides, "types": [kind]}


def foundry(*items):
    """Its traits and its Multiattack, with these other items."""
    abilities = {
        n: {"value": it, "proficient": int(n in ("con", "wis"))} for n, it in SCORES.items()
    }
    attributes = {"ac": {"calc": "natural", "flat": 14}, "hp": {"max": 45}}
    attributes |= {"movement": {"walk": 30}, "senses": {"blindsight": 30}}
    kinds = ["cold", "bludgeoning", "piercing", "slashing"]
    traits = {"size": "lg", "dr": {"value": kinds, "bypasses": ["mgc", "sil"]}}
    system = {"abilities": abilities, "attributes": attributes, "skills": {"ath": {"value": 1}}}
    system |= {"details": {"cr": 0.5, "type": {"value": "plant"}}}
    system |= {"traits": traits | {"ci": {"value": ["poisoned", "prone"]}}}
    plain = [item(n, "feat", it) for n, it in (TRAITS | ACTIONS).items() if n.startswith("M")]
    return {"name": "Peat Brute", "type": "npc", "system": system, "items": [*plain, *items]}


_ACT = {"activation": {"type": "action"}}
FOUNDRY_3 = foundry(
    *(
        item(name, "weapon", ACTIONS[name], actionType="mwak", damage={"parts": [part]}, **_ACT)
        for name, part in [
            ("Bite", ["1d8 + @mod", "piercing"]),
            ("Fist", ["1d6 + @mod", "bludgeoning"]),
        ]
    ),
    item("Spew", "feat", ACTIONS["Spew (Recharge 5-6)"], recharge={"value": 5}, **_ACT),
)
_STRIKE = _ACT | {"type": "attack", "damage": {"includeBase": True}}
_FOUNDRY_5 = foundry(
    item(
        "Bite",
        "weapon",
        "[[/attack extended]]. [[/damage average extended]].",
        damage={"base": _die(1, 8, "piercing")},
        activities={
            "a": _STRIKE | {"damage": {"includeBase": True, "parts": [_die(1, 4, "acid")]}}
        },
    ),
    item(
        "Fist",
        "weapon",
        "[[/attack extended]]. [[/damage extended]]. If the target is a creature, it must succeed "
        "on a [[/save]] saving throw or be knocked &amp;Reference[prone apply=false].",
        damage={"base": _die(1, 6, "bludgeoning")},
        activities={
            "a": _STRIKE,
            "b": {"type": "save", "save": {"ability": ["str"], "dc": {"calculation": "str"}}},
        },
    ),
    item(
        "Spew",
        "feat",
        "The [[lookup @name lowercase]] spews peat in a [[lookup @target.template.size activity=c]]"
        "-foot cone. Each creature in that area must make a [[/save format=long]], taking "
        "[[/damage average]] damage on a failed save, or half as much damage on a successful one.",
        uses={"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
        activities={
            "c": _ACT
            | {"type": "save", "target": {"template": {"size": "15"}}}
            | {"save": {"ability": ["dex"], "dc": {"calculation": "con"}}}
            | {"damage": {"parts": [_die(3, 6, "acid")]}}
        },
    ),
)

FORMATS = {
    "open5e 2": json.dumps(_OPEN5E_2),
    "5etools": json.dumps({"_meta": {}, "monster": [FIVE_E_TOOLS]}),
    "tetra-cube": json.dumps(_TETRA_CUBE),
    "fight club": f"<compendium>\n<monster>{_FIGHT_CLUB}</monster></compendium>",
    "foundry 3": json.dumps(FOUNDRY_3),
    "foundry 5": json.dumps(_FOUNDRY_5),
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
