"""Whom an attack or a save is aimed at, from the words that come before it lands."""

import re
from collections.abc import Callable

from tabletop_tools.dnd.read.grammar.clauses import CIRCUMSTANCE, circumstance
from tabletop_tools.dnd.read.grammar.wording import CREATURE, SIZE, Json, is_rules, named

Says = Json | Callable[[re.Match[str]], Json]
TRAMPLED = 2
"""How many foes a monster is taken to run through, or to share its space with."""


def _area(feet: str, shape: str) -> Json:
    return {"area": f"{feet} ft {shape}", "many": True}


_WORDS: list[tuple[str, Says]] = [
    (r"(?:when @ dies it explodes|@ explodes when it dies)", {"on_death": True}),
    (r"(?:that )?starts its turn", {"timing": "start of their turn"}),
    (r"(?:that )?ends its turn", {"timing": "end of their turn"}),
    (
        r"(?:if|unless) @ is(?:n't)? incapacitated|while it (?:can see any creature and )?isn't "
        r"incapacitated"
        r"|while it is babbling",
        {"while_able": True},
    ),
    (r"it lasts for 1 minute or until a strong wind disperses it", {"rounds": 10}),
    (
        r"which lasts until @'s concentration ends on it|when the song starts",
        {"concentration": True},
    ),
    (
        rf"\(with advantage (?:if|during) {CIRCUMSTANCE}\)",
        lambda m: {"advantage_when": circumstance(m[1])},
    ),
    (r"\(([-+]\d+) to hit with shillelagh\)", lambda m: {"to_hit": int(m[1])}),
    (
        r"\((?:@|it) can have (?:only|up to) (\d+) creatures? swallowed at a time\)",
        lambda m: {"limit": int(m[1])},
    ),
    (r"\(demons succeed automatically\)|that isn't a demon", {}),
    (r"if @ sees its reflection in the cone @ must make this save", {}),
    (r"each object that isn't being worn or carried|if it can see (?:@|it)", {}),
    (r"that isn't currently affected by this breath", {}),
    (r"provided that it has no creature grappled", {"when": "holding nobody"}),
    (r"(\d+) bolts of \w+ each of which can strike a target", lambda m: {"count": int(m[1])}),
    (
        r"(?:if @ jumps .*? movement it|@ spends 5 ft of movement to jump to a space).*? contains "
        r"1 or more .*?creatures",
        {"targets": TRAMPLED, "range": "melee", "assume": f"it lands on {TRAMPLED} foes"},
    ),
    (
        r"@ moves up to its speed.*(?:whose space @ enters|whenever @ enters a creature's space).*",
        {"targets": TRAMPLED, "range": "melee", "assume": f"its move takes in {TRAMPLED} foes"},
    ),
    (
        r"(\d+) ft long \d+ ft wide line|line (?:of \w+ )?that is (\d+) ft long",
        lambda m: _area(m[1] or m[2], "line"),
    ),
    (
        r"(\d+) ft(?: radius)?(?: \d+ ft (?:high|tall))? (cone|cube|sphere|cylinder|emanation"
        r"|line)",
        lambda m: _area(m[1], m[2]),
    ),
    (r"(\d+) ft radius", lambda m: _area(m[1], "sphere")),
    (
        r"1 willing creature or a creature that is grappled by @ incapacitated or restrained"
        r"|that is willing or that is grappled incapacitated or restrained",
        {"when": "target at its mercy"},
    ),
    (r"charmed or grappled by @", {"when": "target charmed or held"}),
    (r"charmed by (?:@|it)(?: or a willing creature)?", {"when": "target charmed"}),
    (r"not grappled by @", {"when": "target not held"}),
    (r"grappled by (?:@|it)|it is grappling", {"when": "target held"}),
    (r"prone (?:creature|target)|that is prone", {"when": "target prone"}),
    (r"surprised (?:creature|target)", {"when": "target surprised"}),
    (r"frightened creature", {"when": "target frightened"}),
    (r"that has 0 hp(?: and is still alive)?", {"when": "target down"}),
    (rf"{SIZE} or smaller", lambda m: {"max_size": m[1]}),
    (
        rf"non-{CREATURE}|(?:that )?isn't an? {CREATURE}(?: or (?:an? )?{CREATURE})*",
        lambda m: {"never": named(CREATURE, m[0])},
    ),
    (r"living creature", {"never": ["undead", "construct"]}),
    (
        rf"(?:(?<=1 )|(?<=each )|(?<=any )|(?<=every )){CREATURE}(?: (?:or|and) {CREATURE})?",
        lambda m: {"only": named(CREATURE, m[0])},
    ),
    (r"\b(?:each|every|any|all|1 or more)\b|(?<!\d )\bcreatures(?= within| in )", {"many": True}),
    (
        r"(?:up to )?(\d+) (?:[a-z]+ )?(?:creatures|targets|enemies)",
        lambda m: {"targets": int(m[1])},
    ),
    (r"in @'s space", {"within": 0}),
    (r".*within (\d+) ft", lambda m: {"within": int(m[1]), "keep": True}),
    (r"(?:@|it) can see(?! @)", {"needs_sight": True}),
    (r"magic", {"magical": True}),
    (
        r"\bcontrol\b|without provoking opportunity attacks|as a bonus action|@ can force"
        r"|subjected to the following effect",
        {},
    ),
]


_CONDITIONAL = re.compile(
    r"\b(?:if|unless|while|provided|until|whenever|only|following|random|below|once|after|rounds?"
    r"|recharges?|rest|day|sacrifices?|including (?:itself|its allies)|or (?:less|lower))\b"
    r"|\b(?:creatures?|targets?|~) (?:that|who) (?:is|are|has|have)(?:n't)? (?!within|\d|~)"
)
_PLAIN_ROLL = re.compile(
    r"(?:reach|ranged?|or|and|ft|single|targets?|creatures?|object|with|in|the|swarm's space|that"
    r"|can see|of|its?|an?|up to|[\d/~@ .])*"
)
"""All that may be left of an attack roll's words, which have no room for colour."""


def read(text: str, rolled: bool = False) -> Json | None:
    """What the words say, or None if they set any condition that we do not know."""
    found: Json = {}
    for pattern, says in _WORDS:
        while match := re.search(pattern, text):
            found = (says(match) if callable(says) else says) | found
            if found.pop("keep", False):
                break
            text = f"{text[: match.start()]}~{text[match.end() :]}"
    if found.get("many") and found.get("within") == 0 and not (rolled or "timing" in found):
        room = {"targets": TRAMPLED, "range": "melee"}
        found |= room | {"assume": f"it moves onto {TRAMPLED} foes"}
    if rolled:
        if found.keys() & {"many", "targets"}:
            found["assume"] = "it is made against one target"
        return found if _PLAIN_ROLL.fullmatch(text) else None
    text = re.sub(r"^(?:if|when) a creature", "", text) if "timing" in found else text
    triggered = "timing" not in found and re.search(r"\bwhen\b", text)
    return None if is_rules(text) or triggered or _CONDITIONAL.search(text) else found


def reach(aim: Json) -> Json:
    """A save's area, or its range, as the fields of an attack."""
    within, many = aim.get("within"), aim.get("many") and "count" not in aim
    near = {"range": "melee"} if within is not None and within <= 10 else {}
    if "area" in aim or "targets" in aim:
        return {name: aim[name] for name in ("area", "targets", "range") if name in aim}
    if many and aim.get("when") == "target held":
        return {"targets": TRAMPLED}
    if many and within:
        return {"area": f"{within} ft sphere"} | near
    return near | ({"needs_sight": True} if aim.get("needs_sight") else {})
