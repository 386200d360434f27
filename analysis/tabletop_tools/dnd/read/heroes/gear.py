"""Armour class, and a hero's attacks with a weapon."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from tabletop_odds import dice
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, by_meaning, field_name, lookup, slug
from tabletop_odds.inputs.fields import structured, to_flag
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.actions import Attack, with_extra_apart
from tabletop_tools.dnd.model.fields import MATERIALS, Json
from tabletop_tools.dnd.read.heroes.features import WeaponModifier, combined

_PLUS = re.compile(r"^\+ ?([1-3]) |,? ?\(?\+ ?([1-3])\)?$")

METAL = f"(?i)({'|'.join(MATERIALS)})"
"""How the name of a silvered or adamantine weapon starts."""


class Weapon(NamedTuple):
    """`plus` is None unless it is magical. `own` has any attack fields that were written out.

    `magic` is what it does as a magic item.
    """

    name: str
    damage: str
    two_hands: str = ""
    type: str = ""
    properties: str = ""
    mastery: str = ""
    range: str = ""
    plus: int | None = None
    own: Json = {}  # noqa: RUF012
    magic: tuple[WeaponModifier, ...] = ()

    def has(self, quality: str) -> bool:
        return quality in self.properties.split()


@cache
def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(paths.GAMES / "dnd" / f"{name}.csv", dtype=str, keep_default_na=False)


@cache
def _weapons(edition: int) -> dict[str, Weapon]:
    rows = (row for row in _table("weapons").to_numpy() if row[-1] in {"", str(edition)})
    return {row[0]: Weapon(*row[:-1]) for row in rows}


def _listed(text: str, edition: int, needed: bool) -> Weapon:
    """From `longsword`, `Long Sword +1` or `crossbow, light`."""
    plus = _PLUS.search(text)
    words = slug(_PLUS.sub("", text)).split("-")
    known = {slug(name).replace("-", ""): it for name, it in _weapons(edition).items()}
    found = known.get("".join(words)) or known.get("".join(reversed(words)))
    if needed and not found:
        try:
            lookup(text, _weapons(edition), "weapon")
        except InputError as error:
            raise InputError(f"{error} For any other, give its damage and type too.") from None
    if not found:  # An elven longbow is a longbow.
        kinds = (known.get("".join(words[n:])) for n in range(len(words[:6])))
        found = next(filter(None, kinds), Weapon("", ""))._replace(name=text)
    return found._replace(plus=plus and int(plus[1] or plus[2]))


def weapon(given: object, edition: int) -> Weapon:
    """A name from the SRD, or the fields of an attack."""
    given = structured(given)
    if isinstance(given, str) and (made := re.match(rf"{METAL}\w* (.+)", given)):
        given = {"name": made[2], "material": made[1]}
    if isinstance(given, str):
        return _listed(given.strip(), edition, needed=True)
    if not isinstance(given, Mapping):
        raise InputError(f"{brief(given)} is not a weapon. Give one name, or an attack's fields.")
    own = with_extra_apart(by_meaning(given.items(), field_name, "A weapon"))
    if not own.keys() & {"name", "damage"}:
        raise InputError(f"{listing(own)} belongs to an attack. Give its weapon or its damage too.")
    found = _listed(str(own.pop("name", "weapon")), edition, needed="damage" not in own)
    if not found.damage:
        qualities = ["finesse"] * to_flag(own.get("finesse", False))
        melee = own.get("range", "melee") in ("melee", "any")
        qualities += ["heavy", "monk polearm hafted" if melee else "ranged bow crossbow"]
        found = found._replace(properties=" ".join(qualities))
    return found._replace(own=own)


def enchanted(part: Any) -> Any:
    """The same fields, with every attack roll in them magical unless it says that it is not."""
    if isinstance(part, list):
        return list(map(enchanted, part))
    if not isinstance(part, Mapping):
        return part
    names = set(map(field_name, part))
    rolled = names & {"to_hit", "hit_chance"} and "damage" in names and "magical" not in names
    return {name: enchanted(it) for name, it in part.items()} | (
        {"magical": True} if rolled else {}
    )


def disenchanted(part: Any) -> Any:
    """The same fields, with no attack roll magical but a monk's fists."""
    if isinstance(part, list):
        return list(map(disenchanted, part))
    if not isinstance(part, Mapping) or "unarmed" in str(part.get("name")) or part.get("spell"):
        return part
    kept = (name for name in part if name != "magical" or "to_hit" not in part)
    return {name: disenchanted(part[name]) for name in kept}


class Armour(NamedTuple):
    """Heavy armour asks for some `strength`, and has a `lighter` kind of about its price."""

    name: str
    ac: int
    most_dexterity: int
    strength: int
    lighter: str
    metal: bool

    def armour_class(self, dexterity: int) -> int:
        return self.ac + (0 if self.lighter else min(dexterity, self.most_dexterity))


def armour(name: str) -> Armour:
    rows = _table("armour").to_numpy()
    known = {it[0]: it for it in rows}
    name, ac, most_dexterity, strength, lighter, metal = known[lookup(name, known, "armour")]
    return Armour(name, int(ac), int(most_dexterity), int(strength or 0), lighter, metal == "yes")


def named(words: str, edition: int) -> tuple[str, str]:
    """`weapon` or `armour`, and its name in our tables, if the words are one."""
    for name in _table("armour")["name"][1:]:
        if slug(words) in (slug(name), slug(f"{name} mail"), slug(name).replace("-mail", "mail")):
            return "armour", name
    found = _listed(words, edition, needed=False)
    return ("weapon", found.name) if found.name in _weapons(edition) else ("", "")


def is_of_metal(words: str) -> bool:
    """Whether they name a silvered or adamantine weapon."""
    return bool(re.match(METAL, words)) and named(words.partition(" ")[2], 2024)[0] == "weapon"


class Wielder(NamedTuple):
    """`numbers` has the ability modifiers and `prof`. `busy` says that the other hand is full."""

    numbers: Mapping[str, Any]
    modifiers: Sequence[WeaponModifier]
    busy: bool
    shield: bool

    def _two_handed(self, it: Weapon) -> bool:
        """A duellist does better with one hand."""
        duels = any(modifier.only == "one-handed" for modifier in self.modifiers)
        return it.has("two-handed") or (bool(it.two_hands) and not (self.busy or duels))

    def fits(self, it: Weapon, kind: str | None) -> bool:
        melee, paired = not it.has("ranged"), self.busy and not self.shield
        return {
            "melee": melee,
            "ranged": not melee,
            "one-handed": melee and not (self._two_handed(it) or it.has("unarmed") or paired),
            "two-handed": melee and self._two_handed(it),
            "finesse or ranged": it.has("finesse") or not melee,
            "monk": it.has("monk") and not self.shield,
            "heavy melee": melee and it.has("heavy"),
            "hand crossbow": it.name == kind,
        }.get(kind or "", not kind or it.has(kind))

    def _for(self, it: Weapon) -> list[WeaponModifier]:
        return [
            modifier for modifier in (*self.modifiers, *it.magic) if self.fits(it, modifier.only)
        ]

    def fires_once(self, it: Weapon) -> bool:
        return (
            it.has("loading") and "count" not in it.own and not any(k.loads for k in self._for(it))
        )

    def _dice(self, it: Weapon, modifiers: Sequence[WeaponModifier], savage: bool) -> dice.Roll:
        usual = it.two_hands if it.two_hands and self._two_handed(it) else it.damage
        rolls = [usual, *(modifier.least_die for modifier in modifiers if modifier.least_die)]
        rolls = [it.own["damage"]] if "damage" in it.own else rolls
        roll = max(map(dice.parse, rolls), key=lambda each: each.highest)
        if len(roll.pools) != 1:
            return roll
        pool = roll.pools[0]
        for change in (
            modifier.each_die for modifier in modifiers if modifier.each_die and pool.sides > 3
        ):
            pool = (
                replace(pool, minimum=3) if change == "min3" else replace(pool, reroll=range(1, 3))
            )
        return replace(roll, pools=(replace(pool, tries=2) if savage else pool,))

    def attack(
        self, it: Weapon, off_hand: bool = False, savage: bool = False, in_action: bool = False
    ) -> Json:
        """Bare dice gain the hero's bonuses. Damage with a number of its own is taken as it is."""
        modifiers = [k for k in self._for(it) if in_action or not k.in_attack_action]
        off_hand = off_hand and not any(k.full_off_hand for k in modifiers)
        strength, dexterity = self.numbers["str"], self.numbers["dex"]
        nimble = (it.has("finesse") or any(k.finesse for k in modifiers)) and dexterity > strength
        by_dexterity = nimble or (it.has("ranged") and not it.has("finesse"))
        ability, plus = dexterity if by_dexterity else strength, it.plus or 0
        roll = self._dice(it, modifiers, savage)
        added = 0 if it.has("fixed") else min(0, ability) if off_hand else ability
        bonus = added + plus + sum(k.damage for k in modifiers)
        made: Json = {
            "name": it.name,
            "to_hit": self.numbers["prof"] + ability + plus + sum(k.to_hit for k in modifiers),
            "type": roll.label or it.type or None,
            "range": (it.range or "ranged") if it.has("ranged") else "melee",
            "finesse": by_dexterity,
            "magical": it.plus is not None,
        }
        if it.has("reach") and it.own.get("range", "melee") == "melee":
            made["reach"] = 10
        for modifier in modifiers:
            made = combined(made, modifier.fields)
            if modifier.crit_dice and roll.pools:
                made = combined(made, {"crit_extra": f"{modifier.crit_dice}d{roll.pools[0].sides}"})
            if modifier.long_range:
                made["range"] = made["range"].split("/")[-1]
            # Nick is no part of an attack: it moves the off hand's into the action.
            if modifier.mastery and it.mastery and it.mastery != "nick":
                made["mastery"] = it.mastery
                made |= {"on_miss": max(0, ability)} if it.mastery == "graze" else {}
        bonus = 0 if "damage" in it.own and roll.modifier else bonus
        both = {n: combined(made.get(n), it.own.get(n), n) for n in ("extra", "effects")}
        made |= it.own | both | {"damage": str(replace(roll, modifier=roll.modifier + bonus))}
        if made.keys() & {"save", "hit_chance"}:
            made = it.own | {"name": it.name}
        return Attack.parse(made | {"count": 1}, f"the weapon {it.name}").plain()

    def attack_action(self, it: Weapon, count: int, savage: bool = False) -> list[Json]:
        count = int(Attack.parse({**self.attack(it), "count": it.own.get("count", count)}).count)
        count = 1 if self.fires_once(it) else count
        first = [self.attack(it, savage=True, in_action=True)] if savage else []
        rest = count - len(first)
        return first + ([self.attack(it, in_action=True) | {"count": rest}] if rest else [])
