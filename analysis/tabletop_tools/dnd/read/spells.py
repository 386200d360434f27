"""The spells of data/games/dnd/spells.yaml, as one caster's abilities."""

import json
import re
from functools import cache
from string import Template
from typing import NamedTuple

from tabletop_odds import dice
from tabletop_odds.inputs import paths
from tabletop_odds.inputs.files import read_yaml
from tabletop_tools.dnd.model.actions import Upcast
from tabletop_tools.dnd.model.fields import Json

_MORE_DICE_AT = (5, 11, 17)


class Caster(NamedTuple):
    dc: int
    to_hit: int
    modifier: int
    level: int
    edition: int
    ac: int
    dexterity: int
    """Its modifier."""
    sees_in_darkness: bool = False
    ac_bonus: int = 0
    """The part of its AC that adds to Mage Armor, as a cloak's does."""


def _key(name: str) -> str:
    """Spaces count for nothing, as a PDF loses them, and nor does a wizard's name in front."""
    return re.sub(r"^\w+'s (?=acid|hideous|arcane)|[^a-z]", "", name.lower())


@cache
def _book() -> tuple[dict[str, tuple[str, Json]], dict[str, str]]:
    book = read_yaml(paths.GAMES / "dnd" / "spells.yaml")
    played = {_key(name): (name, fields) for name, fields in book["played"].items()}
    return played, {_key(name): why for why, names in book["idle"].items() for name in names}


def names() -> list[str]:
    return [name for name, _ in _book()[0].values()]


MAX_WORDS = 60
"""A longer list with no commas is left whole, and so is reported as a spell that we lack."""
COUNTED = "already counted"
"""Why a spell is idle, if a monster's attacks have it in their numbers."""


def is_a_cantrip(name: str) -> bool:
    return _book()[0].get(_key(name), ("", {}))[1].get("spell") == "0"


def why_idle(name: str) -> str | None:
    return _book()[1].get(_key(name))


def run_together(text: str) -> list[str]:
    """The names in a list that has lost its commas. It must have two that we know."""
    words, found, strange = text.split(), list[str](), list[str]()
    while 0 < len(words) <= MAX_WORDS:
        spans = (" ".join(words[:n]) for n in range(5, 0, -1))
        if name := next((it for it in spans if _key(it) in _book()[0] or why_idle(it)), ""):
            found.append(name)
        else:
            strange.append(words[0])
        del words[: max(1, len(name.split()))]
    return [*found, *filter(None, [" ".join(strange)])] if found[1:] else [text]


def tier(level: int) -> int:
    """A cantrip's number of dice."""
    return 1 + sum(level >= start for start in _MORE_DICE_AT)


def _filled(fields: Json, caster: Caster, above: int) -> Json:
    text = re.sub(r"\$\((\d+)\+\)", lambda m: str(int(m[1]) + above), json.dumps(fields))
    filled: Json = json.loads(
        Template(text).substitute(
            dc=caster.dc,
            to_hit=caster.to_hit,
            modifier=f"{caster.modifier:+}",
            tier=tier(caster.level),
            unarmoured=max(0, 13 + caster.dexterity + caster.ac_bonus - caster.ac),
            bark=max(0, 16 - caster.ac),
            bark_2024=max(0, 17 - caster.ac),
            at_least_1=max(1, caster.modifier),
            bare_ac=10 + caster.dexterity,
            in_darkness="invisible" if caster.sees_in_darkness else "invisible, blinded",
        )
    )
    return filled


def _raise(spell: Json, more: Upcast, above: int) -> None:
    """Add for good what a higher slot would."""
    above //= more.every
    first = spell["attacks"][0] if "attacks" in spell else spell
    hurting = first if "attacks" in spell else spell.get("effects", [{}])[0].get("aura", {})
    for holder, name, more_dice in [
        (hurting, "hp_pool" if "hp_pool" in hurting else "damage", more.damage),
        (spell, "heal", more.heal),
    ]:
        if more_dice and name in holder:
            holder[name] = str(sum([more_dice] * above, dice.parse(holder[name])).tidied())
    for name in ("count", "targets"):
        if getattr(more, name):
            first[name] = int(first.get(name, 1)) + getattr(more, name) * above


def cast(name: str, caster: Caster, level: int | None = None) -> list[Json]:
    """Each way to cast it, or none if we do not play it. With a `level`, it is cast at no other."""
    title, fields = _book()[0].get(_key(name), ("", {}))
    changes = fields.get("2024", {}) if caster.edition == 2024 else {}
    if not fields or changes is None:
        return []
    fields = {k: v for k, v in (fields | changes).items() if k != "2024" and v is not None}
    own = int(fields["spell"])
    above = max(0, (level or 0) - own) if own else 0
    spell: Json = _filled(fields, caster, above) | {"spell": own + above}
    if level is not None and "upcast" in spell:
        _raise(spell, Upcast.parse(spell.pop("upcast")), above)
    also = spell.pop("also", None)
    ways = [{"name": title} | spell]
    return [*ways, also | {"name": f"{title} on an ally", "spell": own + above}] if also else ways


def kind_of(way: Json) -> str:
    """The field of a combatant that it belongs under."""
    return "reactions" if "when" in way else "smites" if "damage" in way else "actions"


def adds_nothing(way: Json) -> bool:
    """As Barkskin does, for one whose armour is better."""
    return [it.get("ac") for it in way.get("effects", [])] == ["0"]


def is_for_heroes(way: Json) -> bool:
    """It needs a weapon's hit, or another creature's stat block."""
    return (
        "damage" in way or "reserves" in way or any("form" in it for it in way.get("effects", []))
    )
