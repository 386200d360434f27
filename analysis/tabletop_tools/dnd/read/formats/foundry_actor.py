"""An actor of Foundry's dnd5e system: its numbers, as its active effects leave them."""

import re
from collections.abc import Callable, Mapping
from operator import add, mul
from typing import Any

from tabletop_odds import dice
from tabletop_tools.dnd.model.fields import ABBREVIATIONS
from tabletop_tools.dnd.read.formats.exports import Record, listed, whole

_ARMOUR = {
    "mage": "13 + @dex",
    "draconic": "13 + @dex",
    "unarmoredMonk": "10 + @dex + @wis",
    "unarmoredBarb": "10 + @dex + @con",
    "unarmoredBard": "10 + @dex + @cha",
}
_MODES: dict[str, Callable[[int, int], int]] = {"1": mul, "2": add, "3": min, "4": max}
"""How an effect changes a number. In any other mode, it replaces it."""
_UNREAD = re.compile(r"bonuses\.(?:[mr][ws]ak|spell)|save\.roll|traits\.dm|halflingLucky")


def at(data: Any, path: str, otherwise: Any = "") -> Any:
    for name in path.split("."):
        data = data.get(name) if isinstance(data, Mapping) else None
    return otherwise if data in (None, "") else data


def effects_on(record: Record) -> list[Record]:
    return [it for it in listed(record.get("effects")) if not it.get("disabled")]


def changes(effects: list[Record], path: str) -> list[Record]:
    every = (it for effect in effects for it in listed(effect.get("changes")))
    return [it for it in every if it["key"] == f"system.{path}"]


def _is_a_formula(change: Record) -> bool:
    """For a score, which we work out before anything that a formula could name."""
    is_a_score = re.fullmatch(r"system\.abilities\.\w+\.value", change["key"])
    return bool(is_a_score) and not re.fullmatch(r"[-+]?\d+(?:\.0)?", str(change["value"]).strip())


def unread(effects: list[Record]) -> list[str]:
    """The names of those that bear on a fight in a way that we do not read."""
    return [
        it.get("name") or "An effect"
        for it in effects
        if any(_UNREAD.search(c["key"]) or _is_a_formula(c) for c in listed(it.get("changes")))
    ]


class Actor:
    def __init__(self, record: Record, proficiency: int) -> None:
        self.record, self.system, self.items = record, record["system"], listed(record.get("items"))
        self.effects = self.effects_from(self.items)
        self.scores = {it: self._score(f"abilities.{it}.value") for it in ABBREVIATIONS}
        self.numbers = {name: score // 2 - 5 for name, score in self.scores.items()}
        casting = self.numbers.get(at(self.system, "attributes.spellcasting"), 0)
        self.numbers |= {"prof": proficiency, "spellcasting": casting}
        jobs = (it for it in self.items if it["type"] == "class")
        self.numbers |= {it["name"].lower(): whole(it["system"]["levels"]) for it in jobs}

    def effects_from(self, items: list[Record]) -> list[Record]:
        """Its own, and those that these items pass on to it."""
        worn = (it for it in items if it["system"].get("equipped", True))
        passed = [effect for it in worn for effect in effects_on(it) if effect.get("transfer")]
        return passed + effects_on(self.record)

    def _score(self, path: str) -> int:
        score = whole(at(self.system, path, 10))
        for it in changes(self.effects, path):
            change = _MODES.get(str(it.get("mode")), lambda _, new: new)
            score = score if _is_a_formula(it) else change(score, whole(it["value"]))
        return score

    def roll(self, formula: object, modifier: int = 0) -> dice.Roll:
        names = self.numbers | {"mod": modifier}
        text = re.sub(
            r"@(?:abilities\.|attributes\.|classes\.)?(\w+)(?:\.mod|\.levels)?",
            lambda m: str(names[m[1]]),
            str(formula or 0),
        )
        text = re.sub(
            r"(-?\d+) ?\* ?(\d+)",
            lambda m: str(int(m[1]) * int(m[2])),
            re.sub(r"\[\w+\]", "", text),
        )
        return dice.parse(re.sub(r"\+ *(?=[-+])", "", f"0+{text}"))

    def changed(self, path: str) -> list[Any]:
        """What is stored there, and what its effects and those of what it wears make of it."""
        return [at(self.system, path, 0), *(it["value"] for it in changes(self.effects, path))]

    def bonus(self, path: str) -> int:
        return sum(self.roll(it).modifier for it in self.changed(path))

    def is_trained(self, ability: str) -> bool:
        return bool(whole(self.changed(f"abilities.{ability}.proficient")[-1]))

    def save(self, ability: str) -> int:
        more = self.bonus(f"abilities.{ability}.bonuses.save") + self.bonus(
            "bonuses.abilities.save"
        )
        return self.numbers[ability] + self.numbers["prof"] * self.is_trained(ability) + more

    def worn(self, *kinds: str) -> list[Record]:
        equipped = (it for it in self.items if it["system"].get("equipped"))
        return [it for it in equipped if at(it, "system.type.value") in kinds]

    @property
    def armour_class(self) -> int:
        def given(it: Record) -> int:
            return whole(at(it, "system.armor.value", 0)) + plus(it, "armor.magicalBonus")

        ac, base = self.system["attributes"]["ac"], 10 + self.numbers["dex"]
        own = {"natural": ac.get("flat"), "custom": self.changed("attributes.ac.formula")[-1]}
        way, formulas = self.changed("attributes.ac.calc")[-1] or "default", _ARMOUR | own
        if way not in (*formulas, "default"):
            return whole(ac["flat"])
        for it in self.worn("light", "medium", "heavy")[:1]:
            dexterity = min(self.numbers["dex"], whole(at(it, "system.armor.dex", 99)))
            base = given(it) + dexterity * (at(it, "system.type.value") != "heavy")
        base = self.roll(formulas[way]).modifier if way in formulas else base
        return base + sum(map(given, self.worn("shield")[:1])) + self.bonus("attributes.ac.bonus")


def plus(item: Record, path: str = "magicalBonus") -> int:
    """Its own bonus, or an enchantment's."""
    given = (it["value"] for it in changes(effects_on(item), path))
    return whole(at(item, f"system.{path}", next(given, 0)))
