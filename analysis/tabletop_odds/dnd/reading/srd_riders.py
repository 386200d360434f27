"""What a stat block's sentences do to a target besides damage.

Each clause that is understood adds to the effect and is struck out. Whatever is not struck out is
reported, so nothing is guessed at.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]

DAMAGE = r"(\d+)(?: ?\((\d+d\d+(?: ?[-+] ?\d+)?)\))? (\w+)(?: or \w+)? damage"
SAVE = r"must (?:succeed on|make) a DC (\d+) (\w{3})\w+ saving throw"
_ONE = r"(?:[Tt]he|[Aa]|[Tt]hat) (?:\w+ )?(?:target|creature)|[Ii]t"
_WAKES = r"(?:another creature|someone) (?:takes|uses|can use) an action to (?:shake|wake) [^.]*"
_COUNTS = {"two": 2, "ten": 10}
_FILLER = rf"\b(?:{_ONE}|and|or|is|be|becomes?|also|then|In addition|On a failed save)\b"


def _ongoing(found: re.Match[str]) -> Json:
    return {"ongoing": {"damage": found[2] or found[1], "type": found[3]}}


def _condition(found: re.Match[str]) -> Json:
    return {"conditions": [found[1]]}


_Says = Json | Callable[[re.Match[str]], Json]
_CLAUSES: list[tuple[str, _Says]] = [
    # How it is thrown off
    (
        r"If the \w+ takes (\d+) damage or more on a single turn from[^.]*DC (\d+).*?\.(?= If)",
        lambda m: {"release_damage": int(m[1]), "release_dc": int(m[2])},
    ),
    (
        r"(?:\w+ )?(?:\w+ )?\w+ can repeat the saving throw (?:at the end of|on) each of its "
        r"turns, ending the [\w ]+ on itself (?:on a success|with a successful save)",
        {"save_ends": True},
    ),
    (
        r"(?:If a \w+'s saving throw is successful|On a successful saving throw|A target that "
        r"succeeds)[^.]* is immune to [^.]* 24 hours",
        {"immune_after": True},
    ),
    # Whom it can affect
    (r"[Ii]f the target is (?:a )?(\w+) or smaller(?: creature)?,?", lambda m: {"max_size": m[1]}),
    (r"if it is a (\w+) or smaller creature", lambda m: {"max_size": m[1]}),
    (
        r"If the target is a creature other than an? (\w+)(?: or (?:an? )?(\w+))?,",
        lambda m: {"never": [kind for kind in m.groups() if kind]},
    ),
    (r"If the target is a creature(?: or a flammable object)?,", {}),
    (
        SAVE + r"(?: against (?:this magic|being magically petrified))?",
        lambda m: {"save": m[2], "dc": int(m[1])},
    ),
    # Turning to stone, swallowing and holding
    (
        r"(?:magically )?begins to turn to stone and is restrained\..*?repeat the saving throw "
        r"at the end of its next turn[.,].*?petrified[^.]*\.(?: The petrification lasts[^.]*\.)?",
        {"conditions": ["restrained"], "save_ends": True, "worsens": "petrified"},
    ),
    (
        r"If the saving throw fails by (\d+) or more, the creature is instantly petrified\. "
        r"Otherwise, a creature that fails the save",
        lambda m: {"worse_by": int(m[1])},
    ),
    (
        rf"swallowed(?: by the \w+|, and the grapple ends)\. .*?blinded and restrained, it has "
        rf"total cover[^,]*, and it takes {DAMAGE} at the start of each of the \w+'s turns\.",
        lambda m: (
            {"name": "swallowed", "conditions": ["restrained", "blinded"]}
            | {"grants": ["swallowed"], "afterwards": "prone", **_ongoing(m)}
        ),
    ),
    (r"If the \w+ dies, a swallowed creature is no longer restrained.*?exiting prone", {}),
    (r"\w+ \w+ can have only one \w+ swallowed at a time", {"limit": 1}),
    (
        r"grappled \(escape DC (\d+)\)",
        lambda m: {"conditions": ["grappled"], "escape_dc": int(m[1])},
    ),
    (r"Until th\w+ grapple ends,|until th\w+ grapple ends", {}),
    (r"the \w+ can't use the same \w+ on another target", {}),
    (r"the \w+ can't [\w ]+ (?:another target|other targets)", {"limit": 1}),
    (r"if the \w+ isn't already \w+ a creature", {"limit": 1}),
    (r"the \w+ doesn't have two other creatures grappled", {"limit": 2}),
    (
        r"The \w+ has (two|ten) \w+, each of which can grapple (?:only )?one target",
        lambda m: {"limit": _COUNTS[m[1]]},
    ),
    (
        r"by webbing\. As an action, the restrained \w+ can make a DC (\d+) Strength check,[^.]*",
        lambda m: {"escape_dc": int(m[1])},
    ),
    # Conditions
    (
        r"If the target fails the saving throw by (\d+) or more, it is also paralyzed for the "
        r"same duration",
        lambda m: {"worse_by": int(m[1]), "also": "paralyzed"},
    ),
    (
        rf"If the saving throw fails by (\d+) or more, the target (?:is also|falls) unconscious"
        rf"[^.]*?(?:\. The target wakes up if|, or until) it takes damage or (?:if )?{_WAKES}",
        lambda m: (
            {"worse_by": int(m[1])}
            | {
                "worsens": {
                    "conditions": ["poisoned", "unconscious"],
                    "ends": ["damaged", "shaken"],
                }
            }
        ),
    ),
    (
        rf"This effect ends for a creature if the creature takes damage or {_WAKES}",
        {"ends": ["damaged", "shaken"]},
    ),
    (r"Until this poison ends,|While poisoned in this way,", {}),
    (
        r"(?:pushed up to \d+ (?:feet|ft\.) away(?: from the [\w ]+?)? and )?knocked (prone)",
        _condition,
    ),
    (r"(?:fall|is) (unconscious)", _condition),
    (r"Another creature can use an action to shake the target awake", {"ends": ["shaken"]}),
    (r"(?<=[se] )(poisoned|paralyzed|frightened|blinded|stunned)\b", _condition),
    (r"(?<=[sd] )(restrained)\b", _condition),
    (r"can't regain hit points", {"grants": ["no healing"]}),
    (
        r"can't use reactions, its speed is halved, and it can't make more than one attack on its "
        r"turn\. In addition,[^.]*not both\. These effects last",
        {"grants": ["slowed"]},
    ),
    (
        r"have disadvantage on Strength-based attack rolls, Strength checks, and Strength saving "
        r"throws",
        {"grants": ["weakened"]},
    ),
    # Wounds that go on, and drains
    (
        rf"ignites\. Until a \w+ takes an action to douse the fire, the target takes {DAMAGE} at "
        r"the (?:start|end) of each of its turns",
        lambda m: {"name": "burning", "escape_dc": 0, **_ongoing(m)},
    ),
    (rf"takes {DAMAGE} at the start of each of its turns", _ongoing),
    (
        r"(?:have its|its|The target's) hit point maximum (?:is )?reduced by an amount equal to "
        r"the (?:necrotic )?damage taken",
        {"drains_hp": True},
    ),
    (r"the \w+ regains hit points equal to that amount", {"leeches": True}),
    (r"the target's Strength score is reduced by (\w+)", lambda m: {"drains_strength": m[1]}),
    (r"The target dies if this [\w ]+ to 0", {}),
    (r"(?:Otherwise, the|The|This) (?:reduction|poison) lasts until[^.]*", {}),
    (r"(?:If a non-evil|A) humanoid (?:dies from|slain)[^.]* rises .*", {}),
    # How long it lasts
    (r"for 1 minute", {"rounds": 10}),
    (r"for (?:\d+ hours?|10 minutes)", {}),
    (
        r"until the (start|end) of (?:its|the creature's) next turn",
        lambda m: {"until": f"{m[1]} of its next turn"},
    ),
    (
        r"until the (start|end) of the [\w ]+'s next turn",
        lambda m: {"until": f"{m[1]} of source's next turn"},
    ),
]


_ASIDES = (
    r", with disadvantage if the \w+ is within line of sight",
    r"the \w+ can automatically hit the target with its tail,",
    r"and has disadvantage on Strength checks and Strength saving throws",
)
"""Not played, but an effect is still right without them."""


class Rider(NamedTuple):
    effect: Json | None
    unread: str


def _has_words(text: str) -> bool:
    return bool(re.search("[a-z]{3}", re.sub(_FILLER, "", text)))


def read(text: str) -> Rider:
    """The effect, and the sentences passed over. A sentence half understood spoils the effect."""
    effect: Json = {}
    rest = " ".join(text.split()).lstrip(" .,")
    asides = re.findall("|".join(_ASIDES), rest)
    rest = re.sub("|".join(_ASIDES), "", rest)
    for pattern, says in _CLAUSES:
        while found := re.search(pattern, rest):
            for name, value in (says(found) if callable(says) else says).items():
                effect[name] = effect.get(name, []) + value if isinstance(value, list) else value
            rest = rest[: found.start()] + " ~ " + rest[found.end() :]
    if worse := effect.pop("also", None):
        effect["worsens"] = {"conditions": [worse, *effect["conditions"]], "until": effect["until"]}
    unread = [sentence for sentence in rest.split(". ") if _has_words(sentence)]
    does = effect.keys() & {"conditions", "grants", "ongoing", "drains_hp", "drains_strength"}
    if not does or any("~" in sentence for sentence in unread):
        return Rider(None, text if _has_words(text) else "")
    return Rider(effect, ". ".join([*unread, *asides]))
