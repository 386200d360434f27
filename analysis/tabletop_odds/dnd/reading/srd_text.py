"""Reading one action of an SRD stat block. The prose is read, as the JSON beside it has gaps."""

import re
from dataclasses import dataclass, field

from tabletop_odds import dice
from tabletop_odds.dnd.reading import srd_riders
from tabletop_odds.dnd.reading.srd_riders import DAMAGE, SAVE, Json

_SAVE_OR_DAMAGE = re.compile(
    r"DC (?P<dc>\d+) (?P<ability>\w{3})\w+ saving throw(?: against this magic)?"
    r"(?:,? taking|,? or take|\. On a failure, a target takes) "
    rf"(?P<damage>{DAMAGE}(?: plus {DAMAGE})?)"
    r"(?: on a failed save)?(?P<half>,? (?:or|and) half as much damage on a successful one)?"
)
_EFFECTS = {
    "grapple": "grappling",
    "restrained": "restraining",
    "prone": "knocking prone",
    "poisoned": "the poisoned condition",
    "paralyzed": "paralysis",
    "petrified": "petrifying",
    "swallow": "swallowing",
    "disease": "disease",
    "curse": "a curse",
    "hit point maximum": "draining hit points",
    "(damage|points) at the (start|end)": "ongoing damage",
    "or die": "instant death",
}
# Their damage needs a target that is already held, charmed or asleep, or a run-up, or water.
_NEED_A_SET_UP = (
    "Engulf",
    "Fling",
    "Tentacle Slam",
    "Draining Kiss",
    "Ink Cloud",
    "Roar",
    "Wall of Ice",
)


@dataclass
class Reading:
    """An attack as combatant fields, and what its text says beyond that."""

    attack: Json
    left_out: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    conditional: bool = False
    bloodied: Json | None = None
    """What it becomes at half its hit points."""


def plain_name(name: str) -> str:
    return re.sub(r" \(.*", "", name)


def limits(entry: Json) -> Json:
    if "shares" in entry:
        return {"shares": entry["shares"]}
    match entry.get("usage", {}):
        case {"min_value": lowest}:
            return {"recharge": lowest}
        case {"times": times}:
            return {"uses": times}
        case {"type": "recharge after rest"}:
            return {"uses": 1}
    return {}


def _mended(text: str) -> str:
    """Undo scanning errors: 'DC l3', 'Sd8', '3d1O' and '1 d4'."""
    digits = str.maketrans("lOS", "105", " ")
    return re.sub(
        r"(?<=\()[\dlOS]+ ?d[\dlO]+|(?<=DC )l", lambda match: match[0].translate(digits), text
    )


def _parts(text: str) -> list[Json]:
    return [{"damage": roll or flat, "type": kind} for flat, roll, kind in re.findall(DAMAGE, text)]


def _save(match: re.Match[str]) -> Json:
    half = bool(match["half"]) or bool(re.search("successful, the target takes half", match.string))
    return {"save": match["ability"].lower(), "dc": int(match["dc"]), "half": half}


def _add_rider(reading: Reading, text: str, saved: bool = False) -> Reading:
    """If the attack is `saved` against, the text's effect has no save of its own."""
    effect, unread = srd_riders.read(text)
    if effect:
        own = {k: v for k, v in effect.items() if not (saved and k in {"save", "dc"})}
        reading.attack["effects"] = [own]
    if unread:
        effects = [effect for word, effect in _EFFECTS.items() if re.search(word, unread)]
        reading.left_out.append(
            f"{reading.attack['name']} ({', '.join(effects) or 'other effects'})"
        )
    return reading


def _attack_roll(name: str, text: str, roll: re.Match[str]) -> Reading | None:
    aim, rest = roll[3], roll[4]
    parts, unused, weaker = [], [], []
    if opening := re.match(rf"\s*{DAMAGE}", rest):
        parts, rest = _parts(opening[0]), rest[opening.end() :]
        if other := re.match(rf"(?: in melee)?(?:,? or |, ){DAMAGE}[^.]*?(?=,? plus|\.|$)", rest):
            rest = rest[other.end() :]
            if "half of its" in other[0]:
                weaker = _parts(other[0])
            else:
                unused = [f"{name} (its other damage roll)"]
        if plus := re.match(rf",? plus {DAMAGE}", rest):
            parts, rest = parts + _parts(plus[0]), rest[plus.end() :]
    if rider := _SAVE_OR_DAMAGE.search(rest):
        parts += [part | _save(rider) for part in _parts(rider["damage"])]
        rest = (
            re.sub(r"must (make|succeed on) a $", "", rest[: rider.start()]) + rest[rider.end() :]
        )
    first = parts.pop(0) if parts and "save" not in parts[0] else {"damage": 0}
    attack = {"name": name, "to_hit": int(roll[1] + roll[2]), **first, "extra": parts}
    attack["range"] = "ranged" if text.startswith("Ranged") else "melee"
    if "prone" in aim:
        attack["when"] = "target prone"
    conditional = bool(re.search(r"(?<!not )grappled by|incapacitated", aim))
    reading = _add_rider(Reading(attack, [], unused, conditional), rest)
    if rider and "effects" in attack and "save" not in attack["effects"][0]:
        attack["effects"][0] |= {"save": rider["ability"], "dc": int(rider["dc"])}
    if weaker:
        reading.bloodied = attack | weaker[0] | {"when": "bloodied"}
        attack["when"] = "not bloodied"
    return reading if opening or parts or "effects" in attack else None


def _area(text: str, area_targets: int | None) -> Json:
    """Whom a save reaches. An effect with no damage keeps its size, whatever `area_targets` is."""
    if "grappled by" in text:
        return {"when": "target held"}
    if not re.search(r"[Ee]ach (?:[-\w]+ )?(?:creature|target)", text) or "'s space" in text:
        return {}
    shape = re.search(r"(\d+)- ?(?:foot|ft\.?)[- ](cone|line|radius|cube)", text)
    line = re.search(r"line[\w ]* (\d+) (?:feet|ft\.) long", text)
    near = re.search(r".*within (\d+) f", text)
    if area_targets or not (size := shape or line or near):
        return {"targets": area_targets or 2}
    area = f"{size[1]} ft {shape[2] if shape else 'line' if line else 'sphere'}"
    return {"area": area} | ({"range": "melee"} if size is near and int(size[1]) <= 10 else {})


def saving_throw(name: str, text: str, area_targets: int | None) -> Reading | None:
    text = _mended(text)
    if save := _SAVE_OR_DAMAGE.search(text):
        first, *riders = _parts(save["damage"])
        attack = {"name": name, **first, **_save(save), "extra": riders}
        attack |= _area(text[: save.start()], area_targets)
        if "three bolts" in text:
            attack["count"] = 3
        rest = re.sub(r"The \w+ can then fly up to half its flying speed", "", text[save.end() :])
        return _add_rider(Reading(attack), rest, saved=True)
    if not (save := re.search(SAVE, text)) or "starts its turn" in text:
        return None
    attack = {"name": name, "save": save[2].lower(), "dc": int(save[1])}
    attack |= _area(text[: save.start()], None)
    reading = _add_rider(Reading(attack), text[save.start() :], saved=True)
    if spared := re.search(r"non-(undead)|isn't an? (aberration)", text[: save.start()]):
        for effect in attack.get("effects", []):
            effect["never"] = [spared[1] or spared[2]]
    return reading if "effects" in attack else None


def read(action: Json, area_targets: int | None) -> Reading | None:
    """What an action does, or None if it does nothing that we can play."""
    name = plain_name(action["name"])
    text = _mended(action["desc"])
    if name in _NEED_A_SET_UP:
        return None
    if roll := re.search(r"([-+]) ?(\d+) to hit(.*?)Hit:(.*)", text, re.S):
        return _attack_roll(name, text, roll)
    return saving_throw(name, text, area_targets)


def swallow(action: Json, bite: Json) -> Reading | None:
    """A bite, against a target that is held, which swallows it."""
    found = re.search(
        r"a (\w+) or smaller \w+ it is grappling\. If the attack hits, (.*)", action["desc"], re.S
    )
    if not found:
        return None
    attack = {name: bite[name] for name in bite if name != "effects"}
    text = re.sub("the target takes the bite's damage,", "", found[2])
    reading = _add_rider(Reading(attack | {"name": action["name"], "when": "target held"}), text)
    for effect in reading.attack.get("effects", []):
        effect["max_size"] = found[1]
    return reading if "effects" in reading.attack else None


def separate_breaths(action: Json) -> list[Json]:
    """An action that is a choice of breaths, as one action for each. They share the first's use."""
    if "options" not in action:
        return [action]
    breaths = [line.split(". ", 1) for line in action["desc"].splitlines()[1:] if line.strip()]
    return [
        {"name": name, "desc": text}
        | ({"shares": breaths[0][0]} if n else {"usage": action["usage"]})
        for n, (name, text) in enumerate(breaths)
    ]


def worth(attacks: list[Json]) -> float:
    """Rough mean damage against AC 15 and +2 saves: enough to tell which option is best."""

    def lands(part: Json) -> float:
        if "save" in part:
            fails = min(1.0, max(0.0, float(part["dc"] - 3) / 20))
            return fails + (1 - fails) / 2 if part.get("half") else fails
        return min(0.95, max(0.05, float(part["to_hit"] + 6) / 20)) if "to_hit" in part else 1

    def mean(part: Json) -> float:
        roll = dice.parse(part.get("damage", 0))
        return (roll.lowest + roll.highest) / 2

    return float(
        sum(
            a.get("count", 1)
            * (2 if "area" in a or a.get("targets", 1) > 1 else 1)
            * lands(a)
            * (mean(a) + sum(lands(e) * mean(e) for e in a.get("extra", []) if "when" not in e))
            for a in attacks
            if a.get("when") in (None, "not bloodied")
        )
    )
