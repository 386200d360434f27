"""An attack or a save in any wording, found by its parts: a DC, dice, an area and a target.

The text is of plain sentences, with ` | ` between them. The caller quotes it as left out.
"""

import re

from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import ANY_ABILITY
from tabletop_tools.dnd.read.grammar import wording
from tabletop_tools.dnd.read.grammar.wording import (
    ABILITY,
    AROUND_A_POINT,
    CONDITION,
    CREATURE,
    DAMAGE,
    DICE,
    KIND,
)

TRAMPLED = 2
"""How many foes a monster is taken to run through, or to share its space with."""
IN_VIEW = 60
"""The feet within which we take everyone to be who can see or hear it."""
SWEEPS: Json = {
    "count": TRAMPLED,
    "when": "another target",
    "assume": f"it strikes {TRAMPLED} foes",
}
"""The aim of an attack roll that is made against everyone near."""

_ONE = re.compile(
    rf"(?<![\d/]){DICE}(?:(?: (?!ongoing)\w+)?? ({KIND})\b(?: or {KIND})?(?: damage)?"
    rf"|(?: (?!ongoing|less|more|or|{ANY_ABILITY})[a-z]+)? damage)"
)
_MORE = re.compile(rf" (?:plus|and)(?: an extra| takes)? {_ONE.pattern}")
_NOT_NOW = re.compile(
    r"ongoing|at the (?:start|end) of|whenever|each time|"
    r"(?<!see )(?<!hear )(?<!of )(?<!by )@ (?:takes|loses)|\bac |next time|\+ ?pb"
    rf"|^(?:an? )?{CREATURE}s? (?:creatures? )?(?:who|that) "
)
_NOT_ALWAYS = re.compile(
    r"(?: (?!and)\w+)? (?:at (?:the )?(?:start|end)|(?:for )?(?:each|every|per)\b"
    r"|if (?!it fails|used|wielded)|when|against|on a crit|on a hit|on a succ|for a melee"
    r"|to the (?!target|creature)|to [a-z ]*(?:structure|object))"
)
_DC = re.compile(
    rf"dc:? ?(\d\d?) (?:{ABILITY}\b(?! \(| check)|save)|{ABILITY} save:? \(?dc (\d\d?)"
)
"""A save that names no ability is taken to be of Dexterity."""
_CONDITION = re.compile(
    r"(?:save(?: against [\w ]+?)? or|on a fail(?:ure|ed save)|failure:|(?:that|who) fails?"
    r"|save(?= \w+ing)|(?:^|(?<=\| ))(?=[^|]*negates)|^(?!.*dc \d+ \w+ save))"
    r"(?:(?!\b(?:if|while|unless|isn't|not|immune|succe\w+|until|@ is|by \d)\b)[^|]){0,80}?"
    rf"\b(?!petrified|invisible|deafened)({CONDITION}|asleep)\b(?! creature| target)"
)
"""It follows a failure, or comes before `negates`, or opens what a hit with no save does."""
_UNTIL = re.compile(r"until (?:the )?(start|end) of (@'?s? )?")
_WAY_OUT = re.compile(r"escaped? dc:? (\d+)|dc (\d+) str\w*(?: \(\w+\))? check")
_HELD = r"grappled by (?:it|@)|(?:it|@) (?:is grappling|has grappled)"
_EACH_TURN = re.compile(
    rf"(?:dc (\d+) {ABILITY} save at the start of each of \S+ turns (?:or )?)?"
    rf"tak(?:es?|ing) {DAMAGE}(?(1)|(?: plus [^|]{{0,20}} damage)? at (?:the )?start of each)"
)
_EACH_TURN_2024 = re.compile(
    rf"(at the start of each of \S+ turns) \| {ABILITY} save: dc (\d+) \| failure: "
)
_SICKENS = re.compile(r"takes (\d+) (?:damage or more|or more damage)[^|]* dc (\d+) constitution")
_LINGERS = re.compile(
    r"(?:when )?(?:an?|any|each|every) creature [^|]{0,30}?"
    r"(?:enters|starts its turn|when it appears or)[^|]*?(?: it)?"
    r"(?:(?= must| makes| takes)| is subjected to the following effect)"
)
"""An area that stays is played as one that strikes once."""
_HALF = re.compile(
    r"(?<!equal to )(?<!regains )(?<!speed is )(?<!speed )(?<!speed is reduced by )"
    r"\bhal(?:f|ves|ved)\b"
    r"(?! (?:of )?(?:its|@'s|speed|cover))"
)
_VENOM = re.compile(
    r"(?:(?!dc |another|within)[^|])*?(?: and| \|(?: if it is a creature)?) "
    r"(it must (?:succeed on|make) [^|]*"
    r"(?: \| (?:on a (?:fail|succ)|if it (?:fail|succ))[^|]*){0,2})"
)
_WEAKER = re.compile(
    r"(?: or | \(| deals | reduced to )(half (?:damage|that)|\d[^|]*?) (?:if|when)"
    r"(?! it )[^|]{0,30}(?:bloodied|half(?: of its)? hp)"
)
_SHAPE = r"(cone|(?<!straight )line|stream|jet|bolt|cube|sphere|cylinder|emanation|radius|square)"
_AREA = re.compile(
    rf"(\d+) ft(?! tall| high)(?: [a-z]+| \d+ ft){{0,4}}? {_SHAPE}"
    rf"|{_SHAPE}(?: [a-z]+){{0,6}}? (\d+) ft(?! tall| high)"
)
_SHAPES = {"stream": "line", "jet": "line", "bolt": "line", "radius": "sphere", "square": "cube"}
_SEVERAL = r"\b(?:(?:each|every|all|any)(?! of| equip)|creatures|those|enemies|foes|everyone)\b"
_AROUND = re.compile(
    rf"{_SEVERAL}(?: [\w@'/-]+){{0,10}} within \d+ ft|area within \d+ ft of (?:@|it)"
    r"|within \d+ ft of (?:@|it) \| each creature in (?:the|that) area"
)
_AWARE = re.compile(r"that can (?:see|hear) (?:@|it)")
_OVERRUN = re.compile(
    r"each creature in (?:\S+ space|(?:the|its|@'s) path)|(?:enters|moves through) (?:a |another )?"
    r"creature'?s space"
    r"|moves? through (?:the )?spaces? of|contains 1\+? (?:or more )?[a-z ]*creatures"
    r"|creature (?:through which|whose space (?:it|@) (?:passes|moves))"
    r"|(?:when )?a creature shares its space"
)
_AS_A_RULE = re.compile(
    r"^(?:if @ (?:moves at least \d+ ft|has at least \d+ heads|doesn't have all of its hp)"
    r"|while (?:flying|touching [a-z ]*ground))|if it can (?:see or )?hear @|^if it is a creature"
    r"|visible only|^if it has no creatures? \w+ed"
)
"""Conditions that are met in almost any fight."""
_NEEDS = {
    r"(?:not|n't) (?:already )?(?:grappled|engulfed)": "target not held",
    r"grappled|is grappling|attached|engulfed": "target held",
    r"(?<!@ is )(?<!n't )incapacitated(?! by)|restrained|helpless": "target at its mercy",
    r"charmed": "target charmed",
    r"\bprone\b": "target prone",
    r"frightened": "target frightened",
    r"bloodied (?:creature|target)": "target bloodied",
}
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|provided|long as|only|combine|following|random\w*|(?:below|beneath)(?! the ft)"
    r"|against which|that ha(?:s|ve) (?!line)|that (?:ingest|drink|eat|touch|inhale)e?s"
    r"|unconscious|paralyzed|sleeping|asleep|swallowed|cursed|corpse|enters|(?:starts|ends) its)\b"
    r"|creature (?!targeted|affected)[a-z]+ed (?:by|in)\b"
)
_ONLY_SOMETIMES = re.compile(
    r"(?:^|\| )(?:if|while|when(?! (?:@|an? (?!creature|target)\w+) \w+s\b"
    r"(?<! is)(?<! hits)(?<! takes))) |only (?:if|while|when)"
    r"|(?:^|\| )(?:as|so) long as"
    r"|is underwater|^(?!.*when it appears).*\bwall\b|^in an? \w+ environment"
    r"|can combine|roll a d\d|next time|on a hit"
)


def damage(text: str) -> tuple[Json, int] | None:
    """The first damage and where it starts, if that is dealt at once and always."""
    if not (first := _ONE.search(text)):
        return None
    lead_up, rolls = text[: first.start()].rpartition(" | ")[2], [first]
    if _NOT_NOW.search(lead_up) or _NOT_ALWAYS.match(text, first.end()):
        return None
    while (more := _MORE.match(text, rolls[-1].end())) and not _NOT_ALWAYS.match(text, more.end()):
        rolls.append(more)
    main, *extra = (wording.damage(it[1], it[2]) for it in rolls)
    return main | ({"extra": extra} if extra else {}), first.start()


def weakened(attack: Json, text: str) -> Json:
    """The fields that give a swarm its lesser damage when it is bloodied, if the text has any."""
    if not (found := _WEAKER.search(text)):
        return {}
    halved = re.sub(r"(?<![d\d])\d+", lambda m: str(max(1, int(m[0]) // 2)), attack["damage"])
    lesser: Json = it[0] if (it := damage(f"{found[1]} damage")) else {"damage": halved}
    extra = [{"when": "not bloodied"} | part for part in attack.get("extra", [])]
    extra += [part | {"when": "bloodied"} for part in lesser.pop("extra", [])]
    kind = {"type": attack["type"]} if "type" in attack else {}
    return {"instead": kind | lesser | {"when": "bloodied"}} | ({"extra": extra} if extra else {})


def condition(text: str) -> tuple[Json, int] | None:
    """The first that a failed save brings, at its briefest, and where it is named."""
    if not (found := _CONDITION.search(text)):
        return None
    name, until = found[1].replace("asleep", "unconscious"), _UNTIL.search(text)
    whose = "source's" if until and until[2] else "its"
    effect: Json = {"until": f"{until[1] if until else 'end'} of {whose} next turn"}
    if name in {"grappled", "restrained"} and (way_out := _WAY_OUT.search(text)):
        effect |= {"escape_dc": int(way_out[1] or way_out[2])}
    effect |= {"ends": ["damaged"]} if re.search("takes (?:any )?damage", text) else {}
    effect = {"conditions": [name]} | ({} if name == "prone" else effect)
    return {"effects": [effect]}, found.start(1)


def engulfing(text: str) -> Json | None:
    """The effect that shuts in a creature which it holds, and hurts it turn after turn.

    It is at its briefest if the text may have some other way out.
    """
    text = _EACH_TURN_2024.sub(r"dc \3 \2 save \1 or takes ", text)
    hurt = _EACH_TURN.search(text)
    if not (hurt and re.search(_HELD, text.partition(" | ")[0]) and "restrained" in text):
        return None
    ongoing = wording.damage(hurt[3], hurt[4]) | {"timing": wording.timing(text[hurt.start() :])}
    effect: Json = {"conditions": wording.named("blinded|restrained", text), "limit": 1}
    effect["ongoing"] = ongoing | ({"save": hurt[2][:3], "dc": int(hurt[1])} if hurt[1] else {})
    effect |= {"grants": ["swallowed"]} if "total cover" in text else {}
    if way_out := _WAY_OUT.search(text):
        effect["escape_dc"] = int(way_out[1] or way_out[2])
    if sick := "grants" in effect and _SICKENS.search(text):
        effect |= {"release_damage": int(sick[1]), "release_dc": int(sick[2])}
    known = sum(map(bool, (hurt[1], way_out, sick))) == text.count("dc ")
    if not (known and (way_out or "grants" in effect)) or re.search("until|round|minute", text):
        effect["until"] = "end of source's next turn"
    return effect


def needs(aim: str) -> Json | None:
    """The state that its target must be in. None if that is something we cannot play."""
    aim = re.sub(r"\([^()]*advantage[^()]*\)", "", aim)
    for words, when in _NEEDS.items():
        if re.search(words, aim):
            return {"when": when}
    return None if _CONDITIONAL.search(aim) else {}


def _area(text: str) -> Json:
    if found := re.search(AROUND_A_POINT, text):
        return {"area": f"{found[1]} ft sphere"}
    if found := re.search(r"\bwall\b.*?(\d+) ft long", text):
        return {"area": f"{found[1]} ft wall"}
    text = re.sub(r"(?<=\w )(?:outwards?|out to) (\d+ ft)(?= \| each)", r"\1 emanation", text)
    text = re.sub(r"(?<=ft wide and )(\d+ ft) long", r"\1 line", text)
    if not (found := _AREA.search(text)):
        return {}
    shape = "cylinder" if "cylinder" in text else found[2] or found[3]
    shape, size = _SHAPES.get(shape, shape), found[1] or found[4]
    if shape == "line" and (long := re.search(r"(\d+) ft (?:long|line)", text)):
        size = "x".join([long[1], *re.findall(r"(\d\d) ft wide", text)[:1]])
    return {"area": f"{size} ft {shape}"}


def _aim(text: str) -> Json | None:
    """As `strikes.read_aim` gives it. None if it has an area or a condition that we cannot play."""
    *earlier, last = text.strip(" |").split(" | ")
    names_them = re.search(r"\bcreatures?\b", last)
    whom = last if names_them else " | ".join([*earlier[-1:], last])
    if (found := needs(_OVERRUN.sub("", whom))) is None or _ONLY_SOMETIMES.search(text):
        return None
    if re.search(_HELD, text) and not (found or re.search(_SEVERAL, whom)):
        found = {"when": "target held"}
    if re.search(r"when (?:@|it|the \w+) (?:dies|is destroyed|is killed)", text):
        found["on_death"] = True
    if _OVERRUN.search(text):
        return found | {"targets": TRAMPLED, "range": "melee", "assume": f"it hits {TRAMPLED} foes"}
    found |= _area(whom) or _area(text)
    if within := re.findall(r"within (\d+) ft", re.sub(AROUND_A_POINT, "", text)):
        found["within"] = int(within[0 if "area" in found else -1])
    several = r"(\d+) (?:(?:[a-z]+ )?(?:creatures|targets|enemies)|(?!ft)[a-z ]+ each of which)"
    if count := re.search(several, " | ".join([*earlier[-1:], last])):
        found["targets"] = int(count[1])
    said = {"many": _SEVERAL, "picks": "choice|chooses|hostile|enem"}
    found |= {name: True for name, words in said.items() if re.search(words, whom)}
    found |= (
        {"placed": True}
        if re.search(
            r"\b(?:point|spot|wall)\b|sphere (?:of \w+ )?within|\d ft away|cent\w+ on [^@i]", text
        )
        else {}
    )
    if "many" in found and not found.keys() & {"area", "within"} and _AWARE.search(whom):
        return found | {"within": IN_VIEW, "assume": f"it reaches {IN_VIEW} feet"}
    lost = "many" in found and not (found.keys() & {"area", "targets"} or _AROUND.search(text))
    return None if lost else found


def save(text: str) -> tuple[Json, Json] | None:
    """A save that deals damage or else brings a condition, and at whom it is aimed."""
    text = re.sub(r"(?<=\| )(?:structures|(?:unattended )?objects)\b[^|]*\| ", "", text)
    text = _AS_A_RULE.sub("", text)
    text = _LINGERS.sub("each creature in it", text) if _area(text) else text
    roll, dealt = _DC.search(text), damage(text) or condition(text)
    if not (roll and dealt):
        return None
    start, end = sorted([dealt[1], roll.start()])
    aim = _aim(text.partition("failure:")[0] if "failure:" in text else text[:start])
    between = re.sub(r"\| .* (?=\| on a fail)|advantage if[^|]*(?=\|)", "", text[start:end])
    if start == roll.start():
        apart = re.search(r"\bif (?!it fails|the save fails)|by \d|succe", between)
        apart = apart or _DC.search(text, roll.end(), end)
    else:  # Damage that comes first may belong to something else.
        apart = (
            None
            if _HALF.search(text, start) or "same damage" in text
            else re.search(r"\|", between)
        )
    if aim is not None and start == dealt[1] and not aim.keys() & {"area", "within", "targets"}:
        aim |= _area(between.partition(" | ")[0])
    if aim is None or apart or any(map(wording.is_rules, between.split(" | ")[1:-1])):
        return None
    attack = {"save": (roll[2] or roll[3] or "dex")[:3], "dc": int(roll[1] or roll[4])} | dealt[0]
    halved = "damage" in attack and _HALF.search(text, start)
    return attack | ({"half": True} if halved else {}), aim


def venom(text: str) -> Json | None:
    """The damage that follows every hit, with a save of its own."""
    found = _VENOM.match(text)
    if not (found and (saved := save(found[1]))):
        return None
    attack, aim = saved
    return attack if "damage" in attack and "extra" not in attack and not aim else None
