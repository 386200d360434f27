"""An ability that makes an attack roll, or forces a saving throw."""

import re
from dataclasses import dataclass, field

from tabletop_odds import dice
from tabletop_tools.dnd.model.actions import MAX_REACH
from tabletop_tools.dnd.read.grammar import aims, outcomes
from tabletop_tools.dnd.read.grammar.outcomes import Outcome
from tabletop_tools.dnd.read.grammar.wording import ABILITY, DAMAGE, SIZE, Json, Sentence

SURE = {"hit_chance": 1, "crit_range": "none"}
MAX_SENTENCES = 30
"""Any more are reported unread, which keeps the time linear."""

_ROLL = re.compile(
    r"(melee or ranged|melee|ranged)(?: weapon| (spell))? attack(?: roll)?:? ?([-+]?\d+)(?: to "
    r"hit)?"
)
_SAVE = re.compile(
    rf"(?:must (?:then )?|to )(?:succeed on|make) an? dc (\d+) {ABILITY}(?: or \w+)? save"
    r"(?: \(target's choice\))?( against [\w ]+?(?= or | taking |$))?(?: (?:unless"
    r"|if) @ is.*)?(?: or)?"
)
_SAVE_2024 = re.compile(rf"{ABILITY} save: dc (\d+)")
_NO_ROLL = re.compile(
    rf"(?=takes {DAMAGE})|(?=can't regain hp)|(?<=dealing )|(?<=^@ swallows )(?=an? {SIZE})"
)
_GAZE = re.compile(r"avert|^if it (?:does so it can't see @|looks at @ in the meantime)")
_OF_AIM = ("when", "only", "never", "max_size", "count", "advantage_when", "to_hit", "magical")


@dataclass
class Strike:
    """An attack's fields, and what else its ability says."""

    attack: Json
    aim: Json = field(default_factory=dict)
    outcome: Outcome = field(default_factory=lambda: Outcome({}))
    unread: list[Sentence] = field(default_factory=list)


def _after(sentences: list[Sentence], n: int, at: int) -> list[Sentence]:
    return [sentences[n]._replace(plain=sentences[n].plain[at:].strip()), *sentences[n + 1 :]]


def _before(sentences: list[Sentence], n: int, at: int) -> str:
    return " ".join([*(it.plain for it in sentences[:n]), sentences[n].plain[:at]])


def _long_reach(aim: str) -> Json:
    found = re.search(r"\breach (\d{1,3})\b", aim)
    feet = min(MAX_REACH, int(found[1]) // 5 * 5) if found else 0
    return {"reach": feet} if feet > 5 else {}


def _attack_roll(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    if not (roll := _ROLL.match(sentences[0].plain)):
        return None
    attack: Json = {"to_hit": int(roll[3]), "range": "ranged" if roll[1] == "ranged" else "melee"}
    attack |= {"magical": True, "finesse": True} if roll[2] else {}
    for n, sentence in enumerate(sentences[:3]):
        if hit := re.search(r"(?<!to )\bhit\b:?", sentence.plain):
            aim = _before(sentences, n, hit.start())[roll.end() :]
            thrown = roll[1] == "melee or ranged"
            attack |= _long_reach(aim) if attack["range"] == "melee" else {}
            return attack | {"thrown": thrown}, aim, _after(sentences, n, hit.end())
    return None


def _save(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    for n, sentence in enumerate(sentences):
        if save := _SAVE_2024.search(sentence.plain):
            first = (m for m in range(n, len(sentences)) if "failure:" in sentences[m].plain)
            m = next(first, n)
            at = max(0, sentences[m].plain.find("failure:")) if m == n else 0
            aim = _before(sentences, m, at).replace(save[0], "")
            return {"save": save[1][:3], "dc": int(save[2])}, aim, _after(sentences, m, at)
        if save := _SAVE.search(sentence.plain):
            aim = _before(sentences, n, save.start()) + " magic" * ("magic" in (save[3] or ""))
            aim += " if @ isn't incapacitated" * ("incapacitated" in save[0])
            return {"save": save[2][:3], "dc": int(save[1])}, aim, _after(sentences, n, save.end())
    return None


def _no_roll(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    for n, sentence in enumerate(sentences[:2]):
        if found := _NO_ROLL.search(sentence.plain):
            aim, rest = _before(sentences, n, found.start()), _after(sentences, n, found.end())
            if aim == "@ swallows ":
                aim, rest[0] = rest[0].plain, rest[0]._replace(plain="swallowed")
            aim = re.sub("dealing $", "", aim) + " each" * ("creatures within" in aim)
            return dict(SURE), aim, rest
    return None


def _with_its_remarks(attack: Json, outcome: Outcome) -> Json:
    if outcome.remark("brutal"):
        rolls = [dice.parse(part["damage"]) for part in (attack, *attack.get("extra", []))]
        attack["crit_extra"] = str(dice.Roll(tuple(p for roll in rolls for p in roll.pools), 0))
    if attack.pop("otherwise", False):
        parts, effects = attack.pop("extra", []), attack.pop("effects", [])
        hurting = attack | (parts.pop(0) if "damage" not in attack and parts else {})
        bare = {name: value for name, value in attack.items() if name not in {"damage", "type"}}
        return bare | {"effects": effects, "otherwise": hurting | {"extra": parts}}
    if outcome.remark("cannot_miss"):
        sure = {k: v for k, v in attack.items() if k not in {"to_hit", "effects"}} | SURE
        return sure | {"when": "target held", "otherwise": attack}
    return attack


def finish(name: str, attack: Json, aim: Json, sentences: list[Sentence]) -> Strike:
    """Read what happens when it lands."""
    aim = aim | {"gaze": any(_GAZE.search(it.plain) for it in sentences)}
    sentences = [it for it in sentences if not _GAZE.search(it.plain)]
    attack = {"name": name} | attack | {key: aim[key] for key in _OF_AIM if key in aim}
    attack |= aims.reach(aim) if "to_hit" not in attack else {}
    outcome, unread = outcomes.read(attack, sentences)
    attack = _with_its_remarks(outcome.attack, outcome)
    for effect in attack.get("effects", []) if "limit" in aim else []:
        effect["limit"] = aim["limit"]
    if "extra" in attack:
        attack.setdefault("damage", "0")
    return Strike(attack, aim, outcome, unread)


def read(name: str, sentences: list[Sentence]) -> Strike | None:
    """None if it is neither, or if we cannot tell whom it is for."""
    sentences, beyond = sentences[:MAX_SENTENCES], sentences[MAX_SENTENCES:]
    found = sentences and (_attack_roll(sentences) or _save(sentences) or _no_roll(sentences))
    if not found or (aim := aims.read(found[1], "to_hit" in found[0])) is None:
        return None
    attack, _, rest = found
    aim |= {"thrown": attack.pop("thrown", False)}
    strike = finish(name, attack, aim, rest)
    strike.unread += beyond
    return strike
