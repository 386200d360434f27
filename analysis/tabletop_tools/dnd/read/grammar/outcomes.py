"""What an attack does once it lands, put together clause by clause.

A sentence counts only if all of it is understood. Whatever follows one that is not may depend on
it, so that is left unread too.
"""

import math
import re
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from tabletop_tools.dnd.model.effects import AT_ONCE, MODIFIERS
from tabletop_tools.dnd.read.grammar import harmless
from tabletop_tools.dnd.read.grammar.clauses import CLAUSES, FILLER
from tabletop_tools.dnd.read.grammar.wording import Json, Sentence

_GATES = {"max_size", "when", "only", "never", "max_hp"}
_DOES = {*MODIFIERS, *AT_ONCE}
_ENDS = {"rounds", "until", "save_ends", "ends", "escape_dc", "lasting", "afterwards", "lingers"}
_AFFLICTIONS = {"blinded", "poisoned", "petrified", "no healing", "doomed"}
"""One of these, with no end given, lasts until it is cured."""
_OF_THE_WHOLE = {"immune_after", "immune_if_saved", "worse_by", "worse_at"}
_REMARKS = {
    *(
        "aside",
        "assume",
        "brutal",
        "busy",
        "cannot_miss",
        "follow",
        "or_else",
        "at_range",
        "spares",
    ),
}
"""What a clause may say of the ability as a whole."""


class _UnclearError(Exception):
    """A clause is unknown, or contradicts an earlier one."""


@dataclass
class Outcome:
    attack: Json
    effects: list[Json] = field(default_factory=lambda: [{}])
    remarks: list[tuple[str, Any]] = field(default_factory=list)
    stage: str = "failure"
    fresh: bool = True
    """Whether this sentence has yet to touch the last effect."""
    dangling: bool = False
    """Whether the last thing said was an `if` that governs nothing yet."""

    def remark(self, name: str) -> object:
        return next((value for key, value in self.remarks if key == name), None)

    def begin_effect(self) -> None:
        self.effects.append({})
        self.fresh = False

    def add_damage(self, part: Json) -> None:
        effect = self.effects[-1]
        if self.stage != "failure" or (self.dangling and "max_hp" in effect):
            raise _UnclearError
        terms = {k: effect[k] for k in ("save", "dc", "when", "only", "never") if k in effect}
        if self.fresh and effect.keys() & _DOES:
            terms = {}
        if terms or "when" in part or "damage" in self.attack:
            self.attack.setdefault("extra", []).append(terms | part)
        else:
            self.attack |= part

    def add_half(self) -> None:
        saved = [it for it in (self.attack, *self.attack.get("extra", [])) if "save" in it]
        if not saved:
            raise _UnclearError
        for part in saved:
            part["half"] = True

    def add_field(self, name: str, value: object) -> None:
        effect = self.effects[-1]
        saved = "save" in effect or "save" in self.attack
        starts_anew = name in _GATES or (name == "conditions" and not saved)
        if self.stage == "success" and name not in _OF_THE_WHOLE:
            raise _UnclearError
        if self.fresh and starts_anew and (effect.keys() & _DOES or value == "target down"):
            self.begin_effect()
        effect, self.fresh = self.effects[-1], False
        if self.stage == "either" or (name == "drains_hp" and "half" in self.attack):
            effect["regardless"] = True
        by_margin = effect.keys() & {"worse_by", "worse_at"}
        if (
            self.stage == "worse"
            and name not in _OF_THE_WHOLE
            and not (by_margin and name == "save_ends")
        ):
            effect = effect.setdefault("worsens", {})
        if isinstance(value, list):
            effect[name] = list(dict.fromkeys([*effect.get(name, []), *value]))
        elif effect.setdefault(name, value) != value and name not in {"name", "lingers"}:
            raise _UnclearError

    def move_to(self, stage: str) -> None:
        """A failure that follows a repeated save is a second one."""
        repeated = "save_ends" in self.effects[-1] and self.stage == "failure"
        self.stage = "worse" if stage == "failure" and repeated else stage

    def take(self, name: str, value: object) -> None:
        match name, value:
            case "hurts", dict(part):
                self.add_damage(part)
            case "half", _:
                self.add_half()
            case "rolls", dict(save):
                if "save" in self.attack or "save" in self.effects[-1]:
                    raise _UnclearError
                if self.effects[-1].keys() & _DOES:
                    self.begin_effect()
                self.effects[-1] |= save
            case "stage", str(stage):
                self.move_to(stage)
            case "spared", _:
                if self.stage != "success" and "half" not in self.attack:
                    raise _UnclearError
            case "leads_on", _:
                pass
            case "same", _:
                self.fresh = False
            case "apart", dict(effect):
                self.effects.insert(0, effect)
            case "sets", dict(fields):
                self.attack |= fields
            case "enchanted", dict(part):
                self.attack |= part | {"magical": True}
            case "instead" | "otherwise", _:
                self.attack[name] = value
            case _ if name in _REMARKS:
                self.remarks.append((name, value))
            case _:
                self.add_field(name, value)


def _clause(text: str, at: int) -> tuple[Json, int]:
    """What the longest clause that starts here says, and where it ends."""
    known = [] if text[at] == " " else CLAUSES
    fitting = [(found, says) for pattern, says in known if (found := pattern.match(text, at))]
    if fitting:
        found, says = max(fitting, key=lambda it: it[0].end())
        return says(found) if callable(says) else deepcopy(says), found.end()
    if filler := FILLER.match(text, at):
        return {}, filler.end()
    raise _UnclearError


def _scan(outcome: Outcome, text: str) -> tuple[Outcome, bool]:
    """The outcome after this sentence, and whether all of it was read.

    Of a sentence that was not, only the damage that opens it is kept.
    """
    kept, outcome, at = outcome, deepcopy(outcome), 0
    outcome.fresh = True
    try:
        while at < len(text):
            said, at = _clause(text, at)
            for name, value in said.items():
                outcome.take(name, value)
                outcome.dangling = name in _GATES and not outcome.effects[-1].keys() & _DOES
            first = "damage" in outcome.attack and "damage" not in kept.attack
            whole = text.startswith((" and ", " or ", " plus "), at) or first
            alone = not any(e.keys() & _DOES for e in outcome.effects)
            if whole and (alone or ("half" in said and outcome.effects == kept.effects)):
                kept = deepcopy(outcome)
    except _UnclearError:
        return kept, False
    if outcome.dangling:
        return kept, False
    if outcome.stage == "success" and kept.stage != "success" and "success:" not in text:
        outcome.stage = "failure"
    return outcome, True


def _worse(effect: Json) -> Json | None:
    """A worse stage keeps the first one's conditions and time, unless it takes their place."""
    worse: Json = effect.get("worsens", {})
    if not worse.keys() & _DOES:
        return None
    if "worse_by" in effect and "petrified" not in worse.get("conditions", []):
        kept = [*worse.get("conditions", []), *effect.get("conditions", [])]
        worse["conditions"] = list(dict.fromkeys(kept))
        if not worse.keys() & {"rounds", "until"}:
            worse |= {name: effect[name] for name in ("rounds", "until") if name in effect}
        if "save_ends" in effect:
            worse["save_ends"], effect["only_at_first"] = effect["save_ends"], True
    return _lingering(worse)


def _lingering(effect: Json) -> Json:
    """With only a `lingers` that can matter: what a save or a friend can end is soon over."""
    afflicts = _AFFLICTIONS.intersection([*effect.get("conditions", []), *effect.get("grants", [])])
    if afflicts and _is_open(effect):
        effect = effect | {"lingers": "cured"}
    brief = effect.keys() & {"rounds", "until", "save_ends", "escape_dc"}
    brief = brief or {"damaged", "shaken"}.intersection(effect.get("ends", []))
    return {k: v for k, v in effect.items() if k != "lasting" and not (brief and k == "lingers")}


def _finished(effect: Json, dc: int) -> list[Json]:
    effect = dict(effect)
    if "worse_at" in effect:
        effect["worse_by"] = effect.get("dc", dc) - effect.pop("worse_at")
    if (sated := effect.pop("sated", 0)) and "drinks" in effect:
        effect["rounds"] = math.ceil(effect.pop("drinks") / sated)
    if worse := _worse(effect):
        effect["worsens"] = worse
    else:
        effect = {k: v for k, v in effect.items() if k not in {"worsens", "worse_by"}}
    effect = _lingering(effect)
    if not effect.keys() & _DOES:
        return []
    if not effect.keys() & set(MODIFIERS):
        return [{k: v for k, v in effect.items() if k not in _ENDS}]
    if "prone" in (conditions := effect.get("conditions", [])) and len(conditions) > 1:
        gates = {k: v for k, v in effect.items() if k in {*_GATES, "save", "dc"}}
        effect["conditions"] = [name for name in conditions if name != "prone"]
        return [effect, gates | {"conditions": ["prone"]}]
    return [effect]


def _is_open(effect: Json) -> bool:
    """Whether it lasts, and nothing says how it ends."""
    lasts = effect.keys() & set(MODIFIERS) and effect.get("conditions") != ["prone"]
    return bool(lasts) and not effect.keys() & _ENDS


def read(attack: Json, sentences: list[Sentence]) -> tuple[Outcome, list[Sentence]]:
    """The attack with all that it does, and the sentences that were not understood."""
    outcome, unread, over = Outcome(attack), list[Sentence](), False
    for sentence in sentences:
        over = over or bool(re.match("whenever meanwhile it finishes a long rest", sentence.plain))
        if over or (reason := harmless.why(sentence)):
            outcome.remarks.append(("aside", harmless.LATER if over else reason))
        elif unread and not re.match("success: half|on a success", sentence.plain):
            unread.append(sentence)
        else:
            outcome, understood = _scan(outcome, sentence.plain)
            if not understood and not unread and _is_open(outcome.effects[-1]):
                outcome.effects[-1] = {}
            unread += [] if understood else [sentence]
    if any(re.search("repeats? the save", it.plain) for it in unread):
        outcome.effects = [it for it in outcome.effects if "rounds" not in it or "save_ends" in it]
    effects = [it for effect in outcome.effects for it in _finished(effect, attack.get("dc", 0))]
    outcome.attack |= {"effects": effects} if effects else {}
    return outcome, unread
