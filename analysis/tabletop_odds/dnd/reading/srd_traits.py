"""A stat block's traits and reactions, as combatant fields. One that we cannot play is named."""

import re
from collections.abc import Callable

from tabletop_odds.dnd.model.conditions import CONDITIONS
from tabletop_odds.dnd.reading import srd_riders, srd_text
from tabletop_odds.dnd.reading.srd_riders import DAMAGE, Json

_GRANTS = {
    "Assassinate": "assassinate",
    "Blood Frenzy": "blood frenzy",
    "Evasion": "evasion",
    "Magic Resistance": "magic resistance",
    "Pack Tactics": "pack tactics",
    "Swarm": "no healing",
    "Undead Fortitude": "undead fortitude",
}
_EXTRA = r"an extra \d+ \((\w+)\) (?:(\w+) )?damage"


def _damage(found: re.Match[str]) -> Json:
    return {"damage": found[2] or found[1], "type": found[3]}


def _regeneration(name: str, found: re.Match[str]) -> Json:
    text = found.string
    return {
        "regeneration": int(found[1]),
        "regeneration_stopped_by": re.findall("acid|fire|radiant", text),
        "traits": [{"name": "dies only if it cannot regenerate", "grants": "rises"}]
        if "dies only if" in text
        else [],
        "left_out": [f"{name} (sunlight and water)"] if "sunlight" in text else [],
    }


def _aura(name: str, found: re.Match[str]) -> Json:
    """What befalls whoever starts a turn nearby."""
    text, _, avoiding = found.string.partition("\n")
    save = re.search(r"make a DC \d+ \w+ saving throw|succeed on a DC", text)
    tail = (
        re.sub(
            r",? (?:unless|if) the [\w ]+ is(?:n't)? incapacitated[^.]*", "", text[save.start() :]
        )
        if save
        else ""
    )
    effect, unread = srd_riders.read(f"must {tail}")
    if not effect or "save" not in effect:
        return {"left_out": [name]}
    aura = {"save": effect.pop("save"), "dc": effect.pop("dc"), "radius": int(found[1])}
    aura |= {"gaze": "avert its eyes" in avoiding, "effects": [effect]}
    return {
        "traits": [{"name": name, "aura": aura}],
        "left_out": [f"{name} (other effects)"] if unread else [],
    }


def _burning_body(name: str, found: re.Match[str]) -> Json:
    text = found.string
    trait = {"name": name, "retaliation": _damage(found)}
    if aura := re.search(rf"At the start of each.*? within 5 feet of it takes {DAMAGE}", text):
        trait["aura"] = _damage(aura) | {"timing": "start of its turn"}
    more = text[found.end() :].strip(". ")
    return {"traits": [trait], "left_out": [f"{name} (other effects)"] if more else []}


def _once(when: str) -> Callable[[str, re.Match[str]], Json]:
    return lambda name, m: {"once_per_turn": {"damage": m[1], "when": when}}


def _steady(name: str, found: re.Match[str]) -> Json:
    against = [condition for condition in CONDITIONS if condition in found[1]]
    more = [f"{name} (other effects)"] if "25 or more" in found.string else []
    return {"traits": [{"name": name, "save_advantage": against}], "left_out": more}


_RECKLESS = {"grants": ["strength advantage", "exposed"], "until": "start of its next turn"}
_PATTERNS: list[tuple[str, Callable[[str, re.Match[str]], Json]]] = [
    (r"regains (\d+) hit points at the start of its turn", _regeneration),
    (r"(?:starts its turn) within (\d+) f.*(?:DC \d+)", _aura),
    (rf"hits it with a melee attack while within 5 f\w+\.? of it takes {DAMAGE}", _burning_body),
    (rf"{_EXTRA} when it hits .* has advantage", _once("advantage or ally beside")),
    (rf"{_EXTRA} to a creature .* within 5 ft. of an ally", _once("ally beside")),
    (r"saving throws against being ([^.]*)\.", _steady),
    (
        rf"surprises a creature .* {_EXTRA}",
        lambda name, m: {
            "traits": [{"name": name, "bonus_damage": {"damage": m[1], "when": "target surprised"}}]
        },
    ),
    (
        r"adds (\d) to its AC against one melee attack",
        lambda name, m: {"reactions": [{"name": name, "when": "hit in melee", "ac": int(m[1])}]},
    ),
    (
        r"takes (\d+) damage or less that would reduce it to 0",
        lambda _, m: {"relentless": int(m[1])},
    ),
    (
        r"subjected to (\w+) damage, it takes no damage and instead regains",
        lambda _, m: {"absorbs": [m[1]]},
    ),
    (
        r"can gain advantage on all melee weapon attack rolls",
        lambda name, _: {
            "actions": [{"name": name, "extra": True, "self_only": True, "effects": [_RECKLESS]}]
        },
    ),
    (
        r"can't be affected or detected by spells of (\d)th level or lower",
        lambda name, m: {
            "immune_to_spells": int(m[1]),
            "traits": [{"name": name, "grants": "magic resistance"}],
        },
    ),
    (
        r"^The \w+ is invisible\.$",
        lambda name, _: {"traits": [{"name": name, "conditions": "invisible"}]},
    ),
]


def _attack_named(word: str, attacks: dict[str, Json]) -> Json | None:
    return next(
        (a for name, a in attacks.items() if name.lower().rstrip("s") == word.rstrip("s")), None
    )


def _charge(name: str, found: re.Match[str], attacks: dict[str, Json]) -> Json:
    """Adds to the attack that it names, and may give a bonus action against the fallen."""
    attack, text = _attack_named(found[1], attacks), found[2]
    if attack is None:
        return {"left_out": [name]}
    if extra := re.search(_EXTRA, text):
        attack["extra"] = [
            *attack["extra"],
            {"damage": extra[1], "type": extra[2], "when": "charging"},
        ]
    if save := re.search(srd_riders.SAVE, text):
        prone = {"name": name, "conditions": "prone", "save": save[2], "dc": int(save[1])}
        attack["effects"] = [*attack.get("effects", []), prone | {"when": "charging"}]
    follow = re.search(r"can make (?:one|another) (?:attack with its (\w+)|(\w+) attack)", text)
    if follow and (second := _attack_named(follow[1] or follow[2], attacks)):
        return {
            "actions": [
                {"name": name, "bonus": True, "attacks": [second | {"when": "target prone"}]}
            ]
        }
    return {}


def read(trait: Json, attacks: dict[str, Json], area_targets: int | None) -> Json:
    """The fields that a trait adds, with `left_out`. A charge changes one of the `attacks`."""
    name, text = srd_text.plain_name(trait["name"]), trait["desc"]
    if name in _GRANTS:
        return {"traits": [{"name": name, "grants": _GRANTS[name]}]}
    if name == "Legendary Resistance":
        return {"legendary_resistance": trait.get("usage", {}).get("times", 3)}
    if found := re.search(
        r"hits it with (?:an?|its) (\w+)(?: attack)? on the same turn,(.*)", text
    ):
        return _charge(name, found, attacks)
    if re.match(r"When the \w+ dies", text) and (
        burst := srd_text.saving_throw(name, text, area_targets)
    ):
        return {"death_burst": burst.attack, "left_out": burst.left_out}
    for pattern, fields in _PATTERNS:
        if found := re.search(pattern, text):
            return fields(name, found)
    return {"left_out": [name]}
