"""An ability that makes an attack roll or forces a save: at whom, and what it does on landing."""

import math
import re
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from tabletop_odds import dice
from tabletop_tools.dnd.model.actions import MAX_REACH
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.effects import AT_ONCE, MODIFIERS
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar import harmless, parts
from tabletop_tools.dnd.read.grammar.parts import TRAMPLED
from tabletop_tools.dnd.read.grammar.phrasebook import phrases
from tabletop_tools.dnd.read.grammar.wording import ABILITY, DAMAGE, SIZE, Sentence, is_rules

MOST_HELD = 10
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|while|provided|long as|until|whenever|only|following|random"
    r"|below(?! the ft)|once|after|rounds?|that (?:ingest|drink|eat|inhale)s|environment"
    r"|combine|(?:1|the) ally|creature [a-z]+ed (?:by|in)"
    r"|recharges?|rest|day|sacrifices?|including (?:itself|its allies)|or (?:less|lower))\b"
    r"|\b(?:creatures?|targets?|~) (?:that|who) (?:is|are|has|have)(?:n't)? (?!within|\d|~)"
)
_PLAIN_ROLL = re.compile(
    r"(?:reach|ranged?|or|and|ft|single|targets?|creatures?|object|with|in|the|swarm's space|that"
    r"|can see|of|its?|an?|up to|on|to hit|[\d/~@ .:])*"
)
"""All that may be left of an attack roll's words, which have no room for colour."""


def _known_aims(text: str) -> tuple[Json, str]:
    """What we understand of these words, and the rest of them."""
    found: Json = {}
    for it in phrases("aims"):
        while match := it.pattern.search(text):
            found = it.means(match) | found
            if found.pop("keep", False):
                break
            text = f"{text[: match.start()]}~{text[match.end() :]}"
    return found, text


def read_aim(text: str, rolled: bool = False) -> Json | None:
    """What the words say, or None if they set any condition that we do not know."""
    found, text = _known_aims(text)
    if found.get("many") and found.get("within") == 0 and not (rolled or "timing" in found):
        room = {"targets": TRAMPLED, "range": "melee"}
        found |= room | {"assume": f"it moves onto {TRAMPLED} foes"}
    if rolled:
        if found.keys() & {"many", "targets"}:
            found = parts.SWEEPS | found
        return found if _PLAIN_ROLL.fullmatch(text) else None
    shaped = re.search(r"\b(?:cone|line(?! of sight)|cube|sphere|radius|cylinder)\b", text)
    lost = "many" in found and not found.keys() & {"within", "when", "targets", "count", "timing"}
    if (shaped or lost or found.keys() >= {"many", "placed"}) and "area" not in found:
        return None
    text = re.sub(r"^(?:if|when) a creature", "", text) if "timing" in found else text
    triggered = "timing" not in found and re.search(r"\bwhen\b", text)
    return None if is_rules(text) or triggered or _CONDITIONAL.search(text) else found


def _whole_squares(feet: object) -> int:
    return max(SQUARE, int(str(feet)) // SQUARE * SQUARE)


def reach(aim: Json) -> Json:
    """A save's area, and its range, as the fields of an attack."""
    within, many = aim.get("within"), aim.get("many") and "count" not in aim
    feet = _whole_squares(within or 0)
    near: Json = {}
    if within is not None:
        near = {"range": feet} if feet > 10 else {"range": "melee", "reach": feet}
    picks = {"friendly_fire": False} if "picks" in aim else {}
    if "targets" in aim:
        if within is None and "area" in aim and "placed" not in aim:  # It picks them in its area.
            near = {"range": _whole_squares(re.split(r"\D", aim["area"])[0])}
        return {"targets": aim["targets"]} | ({"range": aim["range"]} if "range" in aim else near)
    if many and aim.get("when") == "target held":
        return {"targets": MOST_HELD}
    if "placed" in aim and "area" in aim:
        return {"area": aim["area"]} | ({"range": feet} if within else {}) | picks
    if "area" in aim or (many and within):
        return {
            "area": aim.get("area", f"{within} ft sphere").replace("sphere", "emanation")
        } | picks
    return near | ({"needs_sight": True} if aim.get("needs_sight") else {})


_GATES = {"max_size", "when", "only", "never", "max_hp"}
_DOES = {*MODIFIERS, *AT_ONCE}
_ENDS = {"rounds", "until", "save_ends", "ends", "escape_dc", "lasting", "afterwards", "lingers"}
_AFFLICTIONS = {"blinded", "poisoned", "petrified", "no healing", "doomed"}
"""One of these, with no end given, lasts until it is cured."""
_HOBBLES = {"incapacitated", "paralyzed", "restrained", "stunned", "unconscious", "disadvantage"}
_HOLDS = {"grappled", "swallowed", "attached", "target down"}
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
        if self.stage == "success" and "damage" in self.attack:
            full, lesser = (dice.parse(it["damage"]).mean for it in (self.attack, part))
            if 2 * lesser >= full > lesser:
                self.add_half()
                return
        halved = "half" in self.attack and "damage" in self.attack
        if self.stage != "failure" or halved or (self.dangling and "max_hp" in effect):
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
        self.fresh = self.fresh and not (stage == "failure" and "save" in self.effects[-1])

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
            case "saves_again", dict(save):
                if not any(save.items() <= it.items() for it in (self.attack, self.effects[-1])):
                    raise _UnclearError
            case "leads_on", _:
                if self.stage == "success":
                    raise _UnclearError
            case "same", _:
                self.fresh, (*earlier, last) = False, self.effects
                if earlier and _is_open(last):  # It lasts as long as the one that it goes with.
                    last |= {k: v for k, v in earlier[-1].items() if k in {"rounds", "until"}}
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


_FILLER = re.compile(
    r"(?:a (?:target|creature)|it|is|and|be|becomes?|becoming|also|then|has|have"
    r"|(?:on (?:a )?)?hit:?)(?![\w'])|[ .]"
)


def _clause(text: str, at: int) -> tuple[Json, int]:
    """What the longest clause that starts here says, and where it ends."""
    known = [] if text[at] == " " else phrases("clauses", r"(?![\w'])")
    if fitting := [(found, it) for it in known if (found := it.pattern.match(text, at))]:
        found, longest = max(fitting, key=lambda it: it[0].end())
        return longest.means(found), found.end()
    if filler := _FILLER.match(text, at):
        return {}, filler.end()
    raise _UnclearError


def _scan(outcome: Outcome, text: str) -> tuple[Outcome, bool]:
    """The outcome after this sentence, and whether all of it was read.

    Of a sentence that was not, only the damage that opens it is kept.
    """
    kept, outcome, at, stage = outcome, deepcopy(outcome), 0, outcome.stage
    outcome.fresh = True
    try:
        while at < len(text):
            said, at = _clause(text, at)
            for name, value in said.items():
                outcome.take(name, value)
                outcome.dangling = name in _GATES and not outcome.effects[-1].keys() & _DOES
            first = "hurts" in said and "damage" in outcome.attack and "damage" not in kept.attack
            first = first and not re.match(" ?(?:for each|for every|per|on a succ)", text[at:])
            whole = text.startswith((" and ", " or ", " plus "), at) or first
            alone = not any(e.keys() & _DOES for e in outcome.effects)
            if whole and (alone or ("half" in said and outcome.effects == kept.effects)):
                kept = deepcopy(outcome)
    except _UnclearError:
        return kept, False
    if outcome.dangling or (text and said == {"stage": "success"}):
        return kept, False
    if outcome.stage == "success" != stage and "success:" not in text:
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
            worse |= {k: effect[k] for k in ("rounds", "until", "lingers") if k in effect}
        if "save_ends" in effect:
            worse["save_ends"], effect["only_at_first"] = effect["save_ends"], True
    return _lingering(worse)


def _lingering(effect: Json) -> Json:
    """With only a `lingers` that can matter: what a save or a friend can end is soon over."""
    afflicts = _AFFLICTIONS.intersection([*effect.get("conditions", []), *effect.get("grants", [])])
    if afflicts and _is_open(effect):
        effect = effect | {"lingers": "cured"}
    brief = effect.keys() & {"rounds", "until", "save_ends", "escape_dc"}
    if not brief and "poisoned" in afflicts and "shaken" in effect.get("ends", []):
        awake = {"conditions": ["poisoned"]} | {k: v for k, v in effect.items() if k == "lingers"}
        effect = effect | {"afterwards": awake}
    brief = brief or {"damaged", "shaken"}.intersection(effect.get("ends", []))
    return {k: v for k, v in effect.items() if k != "lasting" and not (brief and k == "lingers")}


def _finished(effect: Json, dc: int) -> list[Json]:
    effect = dict(effect)
    if "worse_at" in effect:
        effect["worse_by"] = effect.get("dc", dc) - effect.pop("worse_at")
    if (sated := effect.pop("sated", 0)) and "drinks" in effect:
        effect["rounds"] = math.ceil(effect.pop("drinks") / dice.parse(sated).mean)
    if worse := _worse(effect):
        effect["worsens"] = worse
    else:
        effect = {k: v for k, v in effect.items() if k not in {"worsens", "worse_by"}}
    effect = _lingering(effect)
    if "conditions" in effect:  # Immunity goes by the first, and deafness does nothing.
        effect["conditions"] = sorted(effect["conditions"], key=lambda it: it == "deafened")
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


def _hobbles_for_good(effect: Json) -> bool:
    """With no end given, and no hold to keep it going."""
    names = {*effect.get("conditions", []), *effect.get("grants", []), effect.get("when")}
    return _is_open(effect) and bool(names & _HOBBLES) and not names & _HOLDS


def _at_its_briefest(effect: Json) -> Json:
    """The words that we could not read may end it sooner, so it costs its victim one turn."""
    if (
        not effect.keys() & set(MODIFIERS)
        or "until" in effect
        or effect.get("conditions") == ["prone"]
    ):
        return effect
    longer = {"rounds", "lingers", "worsens", "worse_by", "only_at_first"}
    kept = {name: it for name, it in effect.items() if name not in longer}
    return kept | {"until": "end of its next turn"}


def read_outcome(attack: Json, sentences: list[Sentence]) -> tuple[Outcome, list[Sentence]]:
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
    effects = [it for effect in outcome.effects for it in _finished(effect, attack.get("dc", 0))]
    if any("worsens" in it and not it.keys() & _DOES for it in outcome.effects):
        unread += [it for it in sentences if "fail" in it.plain and it not in unread][-1:]
    if unread:
        timed = any(
            re.search(r"until (?:the )?(?:start|end)|\brounds?\b", it.plain) for it in unread
        )
        effects = [
            it if "escape_dc" in it and not timed else _at_its_briefest(it) for it in effects
        ]
    elif any(map(_hobbles_for_good, effects)):
        effects = [_at_its_briefest(it) if _hobbles_for_good(it) else it for it in effects]
        outcome.remarks.append(("assume", "with no end given, it lasts for one turn"))
    outcome.attack |= {"effects": effects} if effects else {}
    return outcome, unread


SURE = {"hit_chance": 1, "crit_range": "none"}
MAX_SENTENCES = 30
"""Any more are reported unread, which keeps the time linear."""

_ROLL = re.compile(
    r"(?:attack(?: roll)?(?: bonus)?[:.]* ?|to hit:? )(?P<after>[-+]\d+|\d+(?= to hit))(?: to hit)?"
    r"|(?P<before>[-+]\d+) (?:to (?:hit|attack)|bonus to hit)"
)
_HIT = re.compile(
    rf"(?<!to )\bhit\b:?|(?={DAMAGE})|(?=\d+d\d)|(?<!if )(?=it (?:is )?(?:grappled|restrained))"
    r"|(?<=\| )(?=it must (?:make|succeed))"
)
_SAVE = re.compile(
    rf"(?:(?:must (?:then )?|to )(?:succeed on|make|attempt)|makes) an? dc (\d+) {ABILITY}"
    rf"(?: or (?:{ABILITY}|\w+))? save"
    r"(?: \(target's choice\))?( against [\w ]+?(?= or | taking |$))?(?: (?:unless"
    r"|if) @ is.*)?(?: or)?"
)
_SAVE_2024 = re.compile(rf"{ABILITY} save: dc (\d+)")
_NO_ROLL = re.compile(
    rf"(?=takes {DAMAGE})|(?=can't regain hp)|(?<=dealing )|(?<=^@ swallows )(?=an? {SIZE})"
)
_REEL = re.compile(r"@ pulls (each creature grappled by it) (up to \d+ ft straight toward) it")
_GAZE = re.compile(r"avert|^if it (?:does so it can't see @|looks at @ in the meantime)")
_FITS = re.compile(rf"^if it is an? {SIZE} or smaller creature")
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
    found = re.search(r"(?:\breach:? |^ ?(?=\d+ ft))(\d{1,3})\b", aim)
    feet = min(MAX_REACH, _whole_squares(found[1])) if found else 0
    return {"reach": feet} if feet > SQUARE else {}


def _range(aim: str) -> str:
    found = re.search(
        r"(?:\branged?:? |^ ?(?!.*range)(?=\d+(?: ft|/)))(\d{1,4})(?: ft)?(?: ?/ ?(\d{1,4}))?", aim
    )
    return "/".join(str(_whole_squares(it)) for it in found.groups() if it) if found else "ranged"


def _attack_roll(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    """What it does starts at `Hit:`, or else at its dice. Words before its bonus say its kind."""
    text = " | ".join(it.plain for it in sentences[:4])
    roll = _ROLL.search(text)
    if (
        not roll
        or parts.needs(kind := text[: roll.start()]) != {}
        or is_rules(re.sub("spell|damage:", "", kind))
    ):
        return None
    if not (hit := _HIT.search(text, roll.end())):
        return None
    aim, n = text[roll.end() : hit.start()].replace(" | ", " "), text.count(" | ", 0, hit.end())
    aim = re.sub(r"reach(?= \d+/)", "range", aim)
    attack: Json = {"to_hit": int(roll["after"] or roll["before"]), "range": "melee"}
    attack |= {"magical": True, "finesse": True} if "spell" in kind else {}
    melee, ranged = "melee" in kind or "reach" in aim, "ranged" in kind or "range" in aim
    melee = melee and not (re.match(r" ?range \d+/", aim) and "ranged" not in kind)  # a misprint
    attack |= {"range": _range(aim)} if ranged and not melee else _long_reach(aim)
    at = len(text[: hit.end()].rpartition(" | ")[2])
    thrown = melee and re.search(r"\d/\d|\branged?:? (?:[2-9]|1\d)\d", aim) and _range(aim)
    return attack | {"thrown": thrown}, aim, _after(sentences, n, at)


def _save(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    for n, sentence in enumerate(sentences):
        if save := _SAVE_2024.search(sentence.plain):
            first = (m for m in range(n, len(sentences)) if "failure:" in sentences[m].plain)
            m = next(first, n)
            at = max(0, sentences[m].plain.find("failure:")) if m == n else 0
            aim = _before(sentences, m, at).replace(save[0], "")
            return {"save": save[1][:3], "dc": int(save[2])}, aim, _after(sentences, m, at)
        if save := _SAVE.search(sentence.plain):
            aim = _before(sentences, n, save.start()) + " magic" * ("magic" in (save[4] or ""))
            aim += " if @ isn't incapacitated" * ("incapacitated" in save[0])
            either = {"or_save": save[3][:3]} if save[3] else {}
            attack = {"save": save[2][:3], "dc": int(save[1])} | either
            return attack, aim, _after(sentences, n, save.end())
    return None


def _no_roll(sentences: list[Sentence]) -> tuple[Json, str, list[Sentence]] | None:
    if reel := _REEL.fullmatch(sentences[0].plain):
        return (
            dict(SURE),
            reel[1],
            [sentences[0]._replace(plain=f"pulled {reel[2]}"), *sentences[1:]],
        )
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
    averting = " ".join(it.plain for it in sentences if _GAZE.search(it.plain))
    aim = aim | {"gaze": bool(averting), "still_seen": "disadvantage on attack" in averting}
    sentences = [it for it in sentences if not _GAZE.search(it.plain)]
    attack = {"name": name} | attack | {key: aim[key] for key in _OF_AIM if key in aim}
    attack |= reach(aim) if "to_hit" not in attack else {}
    outcome, unread = read_outcome(attack, sentences)
    attack = _with_its_remarks(outcome.attack, outcome)
    for effect in attack.get("effects", []) if "limit" in aim else []:
        effect["limit"] = aim["limit"]
    if "extra" in attack:
        attack.setdefault("damage", "0")
    return Strike(attack, aim, outcome, unread)


def _add_its_parts(attack: Json, text: str) -> None:
    """To an attack roll whose hit was not wholly understood."""
    dealt = parts.damage(text)
    if dealt and parts.needs(lead_up := text[: dealt[1]]) == {} and "dc " not in lead_up:
        may_be_saved = "damage" in attack and re.match(r"[^|]*(?<!escape )dc ", text)
        attack |= {} if may_be_saved else dealt[0] | attack
    saved = any("save" in it for it in (*attack.get("extra", []), *attack.get("effects", [])))
    if "damage" in attack and not saved and (venom := parts.venom(text)):
        attack["extra"] = [*attack.get("extra", []), venom]
    if "damage" in attack and "instead" not in attack:
        attack |= parts.weakened(attack, text)
    elif not attack.keys() & {"damage", "effects"} and (it := parts.condition(_FITS.sub("", text))):
        size = re.search(f"{SIZE} or smaller", text)
        attack |= it[0] | ({"max_size": size[1]} if size else {})
        if roll := _SAVE.search(text[: it[1]]):
            attack["effects"][0] |= {"save": roll[2][:3], "dc": int(roll[1])}


def _in_full(name: str, sentences: list[Sentence]) -> Strike | None:
    found = _attack_roll(sentences) or _save(sentences) or _no_roll(sentences)
    if not found:
        return None
    attack, words, rest = found
    aim = read_aim(words, "to_hit" in attack)
    if unclear := aim is None and "to_hit" in attack:
        aim = parts.needs(words)
    if aim is None:
        return None
    aim |= {"thrown": attack.pop("thrown", False)}
    strike = finish(name, attack, aim, rest)
    strike.unread[:0] = sentences[:1] * unclear
    if "hit_chance" in attack and any(
        re.search(r"\bdc\b|\bunless\b", it.plain) for it in strike.unread
    ):
        return None  # It may not be as sure as it looked.
    if "to_hit" in attack and strike.unread:
        _add_its_parts(strike.attack, " | ".join(it.plain for it in rest))
    return strike


def read(name: str, sentences: list[Sentence]) -> Strike | None:
    """None if it is neither, or if we cannot tell whom it is for.

    A save that is not wholly understood has its damage, or else its condition, from its parts.
    """
    sentences, beyond = sentences[:MAX_SENTENCES], sentences[MAX_SENTENCES:]
    strike = _in_full(name, sentences) if sentences else None
    text = " | ".join(it.plain for it in sentences)
    unsure = not strike or (strike.unread and "to_hit" not in strike.attack)
    if unsure and not _ROLL.search(text) and (found := parts.save(text)):
        attack, aim = found
        if strike and "save" in strike.attack:
            read_in_full = {"effects"} & strike.attack.keys()
            strike.attack |= {name: it for name, it in attack.items() if name not in read_in_full}
        else:
            before, _, after = text.partition("dc ")
            words = after.partition(" | ")[0] if before.endswith("save: ") else before
            whom = _known_aims(words.rpartition(" | ")[2])[0]
            gate = {key: it for key, it in whom.items() if key in {"only", "never", "max_size"}}
            gate |= {"when": aim["when"]} if "when" in aim else {}
            strike = Strike({"name": name} | attack | gate | reach(aim), aim, unread=sentences)
    if strike:
        strike.unread = [*dict.fromkeys(strike.unread), *beyond]
    return strike
