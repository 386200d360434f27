"""What holds an ability back, so that none is played stronger than it is written."""

import re

from tabletop_tools.dnd.model.distances import FROM_ITSELF
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar.phrasebook import merge, phrases
from tabletop_tools.dnd.read.grammar.strikes import Strike
from tabletop_tools.dnd.read.grammar.wording import Sentence


def _found(file: str, text: str) -> Json:
    limits = Json()
    for it in phrases(file):
        if found := it.pattern.search(text):
            merge(limits, it.means(found))
    return limits


def _text(sentences: list[Sentence]) -> str:
    return " | ".join(it.plain for it in sentences)


def rule_out(unread: list[Sentence]) -> bool:
    """Whether these sentences may set a condition that we cannot play."""
    return "unplayable" in _found("limits", _text(unread))


def _allow_a_save(attack: Json, rider: Json) -> None:
    """Against whatever rides on a hit, but for a hold."""
    save = {name: rider[name] for name in ("save", "dc")}
    for part in attack.get("extra", []) if "half" in rider else ():
        part |= {} if "save" in part else save | {"half": True}
    for effect in attack.get("effects", []) if "negates" in rider else ():
        effect |= {} if effect.keys() & {"save", "escape_dc", "on_self"} else save


def _weaken(effect: Json, limits: Json, saved: bool) -> None:
    """Give it each way out that the words hint at."""
    if "escape_dc" in effect:
        effect |= limits.get("grip", {})
    elif "until" in effect and (ends := limits.get("ends")):
        effect["ends"] = list(dict.fromkeys([*effect.get("ends", []), *ends]))
    effect |= limits.get("hold", {}) if effect.keys() & {"conditions", "grants"} else {}
    effect |= limits.get("save", {}) if saved or "save" in effect else {}


def keep_to_limits(strike: Strike, sentences: list[Sentence]) -> Json:
    """Whatever the words that were not understood seem to forbid, it does not do."""
    limits, attack = _found("limits", _text(strike.unread)), strike.attack
    opening = re.split(r"\bdc \d|hit:|\dd\d+ (?:\w+ )?damage", _text(sentences))[0]
    if rolled := "to_hit" in attack.get("otherwise", attack):
        opening = opening.partition("to hit")[2]
    merge(limits, _found("needs", opening))
    if not (rolled or strike.aim.get("on_death")):
        limits |= limits.get("of_a_save", {})
        limits |= {} if "effects" in attack else limits.get("of_mere_damage", {})
    attack |= limits.get("roll", {}) if rolled else {}
    attack |= limits.get("attack", {}) | attack
    aimed = "range" in attack or attack.get("area", "").endswith(FROM_ITSELF)
    if not (rolled or aimed or "timing" in strike.aim or attack.get("when") == "target held"):
        attack |= limits.get("unaimed", {})
    if re.search(r"immune to [^|]*\b(?:any|all) ", _text(sentences)):
        merge(limits, {"save": {"immune_to_all": True}})
    if rolled and (rider := limits.get("rider")):
        _allow_a_save(attack, rider)
    for effect in attack.get("otherwise", attack).get("effects", []) + attack.get("effects", []):
        _weaken(effect, limits, "save" in attack)
    merge(attack, {"effects": limits["adds"]} if "adds" in limits else {})
    if "no_hold" in limits:
        attack["effects"] = [it for it in attack.get("effects", []) if "escape_dc" not in it]
    if "lets_go" in limits and attack.get("when") == "target held":
        merge(attack, {"effects": [{"cures": ["grappled"], "regardless": "save" in attack}]})
    return limits
