"""The clauses that say what a hit, or a failed save, does.

Each gives fields of an effect, or one of the instructions that `strikes.Outcome` takes.
"""

import re

from tabletop_odds import dice
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.grammar.harmless import LATER, TERRAIN
from tabletop_tools.dnd.read.grammar.wording import (
    ABILITY,
    CONDITION,
    CREATURE,
    DAMAGE,
    DICE,
    SIZE,
    Says,
    damage,
    named,
)

_TURN = r"at (?:the )?(?:start|end) of each of (?:its|@'s) turns"
_WAKES = (
    r"(?:if |until )?(?:another creature|someone|a creature within 5 ft of it) (?:takes"
    r"|uses) an action to (?:shake it awake|wake it)"
)
_ANYONE = (
    r"(?:a creature(?: including it)?|any creature|someone|(?:after )?it or a creature "
    r"within 5 ft of it)"
)
_CHARGED = r"@ moved \d+\+ ft straight toward it immediately before the hit"
_OF_A_TYPE = rf"(?:an? )?{CREATURE}(?: or (?:an? )?{CREATURE})*"
_SPARED = rf"(?:knocked |flung away or )*(?:{CONDITION}|pushed|pulled)"
_BY_ITS_CHECK = "it is broken by a check, and not by damage"
CIRCUMSTANCES = {
    r"(?:@|the attack roll) had advantage(?: on the attack roll)?": "advantage",
    r"@ (?:is bloodied|has half of its hp or (?:fewer|less))": "bloodied",
    r"it is bloodied": "target bloodied",
    r"it is grappled by @": "target held",
    r"it is prone": "target prone",
    r"it doesn't have all its hp|it is missing any (?:of its )?hp": "target hurt",
    r"the first round of each combat": "first round",
    _CHARGED: "charging",
}
CIRCUMSTANCE = f"({'|'.join(CIRCUMSTANCES)})"


def circumstance(text: str) -> str:
    return next(when for words, when in CIRCUMSTANCES.items() if re.fullmatch(words, text))


def _for_long(m: re.Match[str]) -> Json:
    """An hour passes in a short rest, and up to a day by the end of a long one."""
    ends = {("1", "hour"): "short rest", ("1", "day"): "long rest"}
    return {
        "lasting": True,
        "lingers": ends.get((m[1], m[2]), "long rest" if m[2] == "hour" else "cured"),
    }


def _hurts(m: re.Match[str]) -> Json:
    return {"hurts": damage(m[1], m[2])}


def _ongoing(m: re.Match[str]) -> Json:
    return {"ongoing": damage(m[1], m[2] if m.re.groups > 1 else None)}


def _until(m: re.Match[str]) -> Json:
    whose = "its" if m[2] == "its" else "source's"
    return {"until": f"{m[1]} of {whose} next turn"}


def _sated(m: re.Match[str]) -> Json:
    roll = dice.parse(m[1])
    return {"ongoing": damage(m[1], None), "sated": (roll.lowest + roll.highest) / 2}


def _swallowed(**more: object) -> Json:
    return {"name": "swallowed", "grants": ["swallowed"], **more}


_SAVES: list[tuple[str, Says]] = [
    (
        rf"(?:must )?(?:then )?(?:succeeds? on|makes?(?: on)?) an? dc (\d+) {ABILITY}(?: or \w+)? "
        r"save"
        r"(?: \(target's choice\))?(?: against (?:this magic|being [\w ]+?ed|disease"
        r"|poison))?(?: or)?",
        lambda m: {"rolls": {"save": m[2][:3], "dc": int(m[1])}},
    ),
    (rf"{ABILITY} save: dc (\d+)$", lambda m: {"rolls": {"save": m[1][:3], "dc": int(m[2])}}),
    (r"subjected to the following effect|must make the following save", {"leads_on": True}),
    (
        r"(?:first )?failure:|on a fail(?:ed save|ure)?|if it fails(?: the save)?(?! by| the save "
        r"by)",
        {"stage": "failure"},
    ),
    (r"second failure:", {"stage": "worse"}),
    (
        r"(?:if the save fails|(?:if it|a creature that) fails the save|failure) by (\d+) or "
        r"more:?",
        lambda m: {"worse_by": int(m[1]), "stage": "worse"},
    ),
    (r"if its save result is (\d+) or lower", lambda m: {"worse_at": int(m[1]), "stage": "worse"}),
    (r"otherwise a creature that fails the save", {"stage": "failure"}),
    (r"failure or success:|hit or miss:", {"stage": "either"}),
    (
        r"(?:if (?:a \w+'s|its) save is successful|if it successfully saves against the effect) "
        r"or (?:if )?the effect (?:ends for it|on it ends) it is immune to .* 24 hours",
        {"immune_after": True},
    ),
    (
        r"(?:if a \w+'s save is successful|on a successful save|success:"
        r"|a (?:target|creature) that (?:succeeds on "
        r"the save|successfully saves))(?: it)? is immune to .* 24 hours",
        {"immune_if_saved": True},
    ),
    (
        r"(?:or |and )?(?:takes? )?(?:only )?half(?: as much| the)?(?: \w+)? damage(?: only)?"
        r"(?: on a success(?:ful (?:1|save))?)?"
        r"|or half(?: as much)? on a success(?:ful (?:1|save))?"
        r"|(?:a )?success(?:ful save)? halves (?:the|this) damage|save for half(?: damage)?",
        {"half": True},
    ),
    (r"success:|on a success(?:ful save)?|if the save is successful", {"stage": "success"}),
    (
        rf"isn't {_SPARED}(?: n?or {_SPARED})*|suffers no (?:other|additional) effects?",
        {"spared": True},
    ),
]
_GATES: list[tuple[str, Says]] = [
    (
        rf"if it is (?:a )?{SIZE} or smaller(?: creature)? grappled by @",
        lambda m: {"max_size": m[1], "when": "target held"},
    ),
    (rf"if it is (?:an? )?{SIZE} or smaller(?: creature)?", lambda m: {"max_size": m[1]}),
    (rf"(?:if )?{_CHARGED}", {"when": "charging"}),
    (
        r"if it is a (?:creature (?:other than|that isn't)|non-)((?: ?(?:an? "
        rf"|or )*{CREATURE})+)(?: creature)?",
        lambda m: {"never": named(CREATURE, m[1])},
    ),
    (rf"if it is {_OF_A_TYPE}", lambda m: {"only": named(CREATURE, m[0])}),
    (rf"^if {CIRCUMSTANCE}(?= it takes| it must)", lambda m: {"when": circumstance(m[1])}),
    (r"if it (?:is a creature that )?has (\d+) hp or fewer", lambda m: {"max_hp": int(m[1])}),
    (
        r"i[ft] it is a creature(?: or a flammable object(?: that isn't being worn or carried)?)?",
        {},
    ),
    (
        r"if (?:the poison damage|this damage) reduces it to 0 hp|if it is reduced to 0 hp by "
        r"this attack",
        {"when": "target down"},
    ),
    (r"^(?:otherwise it|it otherwise)(?= takes)", {"otherwise": True}),
]
_DAMAGE: list[tuple[str, Says]] = [
    (rf"(?:takes?|taking) {DAMAGE} {_TURN}", _ongoing),
    (
        rf"takes {DAMAGE} plus {DAMAGE} {_TURN}",
        lambda m: {
            "ongoing": damage(f"{m[1]}+{m[3]}", m[2]),
            "assume": f"its {m[4]} damage is taken as {m[2]}",
        },
    ),
    (rf"{_TURN} (?:meanwhile )?(?:it|each target grappled by (?:it|@)) takes {DAMAGE}", _ongoing),
    (rf"instead {_TURN} it loses {DICE} hp due to blood loss", _sated),
    (rf"loses? {DICE} hp {_TURN}", _ongoing),
    (
        rf"(?:or )?{DAMAGE} (?:if|when) (?:used|wielded) (?:with|in) 2 hands(?: to make a melee "
        r"attack)?",
        {"aside": "in two hands"},
    ),
    (rf"in melee or {DAMAGE} at range", lambda m: {"at_range": damage(m[1], m[2])}),
    (rf"or {DAMAGE} in small or medium form", {"aside": "a smaller form"}),
    (rf"or {DAMAGE} with shillelagh", lambda m: {"enchanted": damage(m[1], m[2])}),
    (
        rf"or {DAMAGE} if {CIRCUMSTANCE}",
        lambda m: {"instead": damage(m[1], m[2]) | {"when": circumstance(m[3])}},
    ),
    (
        rf"plus {DAMAGE} if {CIRCUMSTANCE}",
        lambda m: {"hurts": damage(m[1], m[2]) | {"when": circumstance(m[3])}},
    ),
    (
        rf"plus {DAMAGE} if it is {_OF_A_TYPE}$",
        lambda m: {"hurts": damage(m[1], m[2]) | {"only": named(CREATURE, m[0])}},
    ),
    (r"\(magical\)", {"sets": {"magical": True}}),
    (rf"(?:plus |(?:takes?|taking) (?:an (?:extra|additional) )?)?{DAMAGE}", _hurts),
    (r"if @ scores a critical hit it rolls damage dice 3 times instead of twice", {"brutal": True}),
    (r"takes the bite's damage", {}),
    (
        r"(?:have )?its hp maximum (?:is reduced|reduced|decreases) by an amount equal to the "
        r"(?:necrotic |acid )?damage taken",
        {"drains_hp": True},
    ),
    (
        r"@ regains hp equal to (?:that amount|the (?:\w+ )?damage (?:it takes|dealt))",
        {"leeches": True},
    ),
    (rf"@ regains {DICE} hp", lambda m: {"regains": m[1]}),
    (rf"if it dies @ regains {DICE} hp", lambda m: {"regains": m[1]}),
    (
        rf"its strength score (?:is reduced|decreases) by {DICE}",
        lambda m: {"drains_strength": m[1]},
    ),
    (
        r"dies if this (?:effect |attack )?reduces (?:its hp maximum|its strength|that score) to 0",
        {},
    ),
    (
        r"dies (?:and turns to dust )?if (?:it is )?reduced to 0 hp by this attack",
        {"apart": {"kills": True, "when": "target down"}},
    ),
    (r"dies?\b(?! if)", {"kills": True}),
    (r"drops? to 0 hp", {"drops": True}),
    (r"stable(?: but)?", {"stabilises": True}),
    (r"even after regaining hp", {}),
    (
        r"if meanwhile it drops to 0 hp it instead becomes an? \w+ under the gm's control and has "
        r"10 hp",
        {
            "name": "the curse",
            "grants": ["doomed"],
            "assume": "a cursed hero who drops is lost, and fights for nobody",
        },
    ),
]
_HOLDS: list[tuple[str, Says]] = [
    (
        r"instead of dealing damage @ can grapple it \(?escape dc (\d+)\)",
        lambda m: {"or_else": {"conditions": ["grappled"], "escape_dc": int(m[1])}},
    ),
    (
        r"grappled( and restrained)? \(?escape dc:? (\d+)\)?",
        lambda m: {"conditions": named(CONDITION, m[0]), "escape_dc": int(m[2])},
    ),
    (r"from 1 of (\d+) \w+", lambda m: {"limit": int(m[1])}),
    (
        r"from (?:both(?: of @'s front)?|all \d+) \w+|if @ isn't already \w+ a creature"
        r"|(?:if )?@ doesn't have another creature grappled",
        {"limit": 1},
    ),
    (r"@ doesn't have (\d+) other creatures grappled", lambda m: {"limit": int(m[1])}),
    (
        r"@ has (\d+) \w+ each of which can grapple (?:only )?1 target",
        lambda m: {"limit": int(m[1])},
    ),
    (
        r"@ can grapple 1 large creature or up to (\d+) medium or smaller creatures at (?:a"
        r"|1) time(?: with \w+)?",
        lambda m: {"limit": int(m[1]), "large_fills_limit": True},
    ),
    (
        r"(?:@|an? \w+) can (?:have|smother) only 1 (?:creature|target)(?: \w+(?: by this "
        r"action)?)? at (?:a|1) time",
        {"limit": 1},
    ),
    (r"@ can't use the same \w+ on another target", {}),
    (r"@ can't [\w ]+? (?:another target|other targets)", {"sets": {"when": "target held if any"}}),
    (
        r"@ can \w+ only meanwhile it and has advantage on attack rolls to do so",
        {"sets": {"when": "target held if any", "advantage_when": "target held"}},
    ),
    (r"@ can automatically hit it with its \w+", {"cannot_miss": True}),
    (r"can't be targeted by @'s (\w+)", lambda m: {"spares": m[1]}),
    (r"ability checks made to escape this grapple have disadvantage", {"grants": ["poor checks"]}),
    (
        r"(?:as an action )?a creature within 5 ft of @ can pull a creature(?: or object)? out of "
        r"it by .*dc \d+ strength.*",
        {"rescue": True},
    ),
    (r"by webbing", {"name": "web"}),
    (
        r"(?:as an action meanwhile it can make|meanwhile it can try to escape by taking an "
        r"action to make) "
        r"a dc (\d+) strength(?: \(athletics\))? check(?: \w+ing (?:from )?the webbing on a "
        r"success)?",
        lambda m: {"escape_dc": int(m[1])},
    ),
    (r"(?:on a success(?:ful check)?) it escapes and enters .*", {}),
    (
        r"the webbing (?:can also be attacked|has ac).*|the effect also ends if the webbing is "
        r"destroyed",
        {"assume": _BY_ITS_CHECK},
    ),
    (
        r"until the web is destroyed \(ac (\d+) hp \d [^()]*\)",
        lambda m: {"name": "web", "escape_dc": int(m[1]), "rescue": True, "assume": _BY_ITS_CHECK},
    ),
    (r"@ attaches to it", {"name": "attached", "grants": ["attached"], "stacks": True}),
    (
        r"@ (?:doesn't attack|can't make \w+ attacks)(?! against)",
        {"sets": {"when": "holding nobody"}},
    ),
    (r"@ can detach itself by spending 5 ft of (?:its )?movement", {}),
    (
        r"it does so after it drains (\d+) hp of blood from it or it dies",
        lambda m: {"drinks": int(m[1])},
    ),
    (
        rf"{_ANYONE} can (?:use its action to detach @|detach @ as an action)",
        {"escape_dc": 0, "rescue": True},
    ),
    (
        r"(?:@ swallows it which is no longer grappled|swallowed(?: by @)?)(?! at)",
        _swallowed(afterwards="prone"),
    ),
    (r"engulfed", _swallowed(name="engulfed")),
    (r"(?:the grapple|grappled) ends|no longer grappled|isn't grappled but|@ enters its space", {}),
    (r"has total cover against attacks and other effects outside @", {}),
    (
        r"if @ takes (\d+) damage or more on a single turn from .* dc (\d+) constitution save .* "
        r"regurgitate .*",
        lambda m: {"release_damage": int(m[1]), "release_dc": int(m[2])},
    ),
    (
        r"if @ dies (?:meanwhile it|any swallowed creature) (?:is no longer|isn't) restrained.* "
        r"prone",
        {},
    ),
    (r"(?:while swallowing it @ )?can't use bite(?: while it has meanwhile it)?", {"busy": True}),
    (
        rf"at the end of @'s next turn meanwhile it takes {DAMAGE}",
        lambda m: _ongoing(m) | {"until": "end of source's next turn"},
    ),
    (r"if that damage doesn't kill it @ disgorges it causing it to exit prone", {}),
    (r"when @ moves meanwhile it moves with it.*|pulled into @'s space", {}),
    (
        r"(?:unable to breathe|can't breathe|(?:at risk of )?suffocating)(?: unless it can "
        r"breathe water)?"
        r"|can't teleport",
        {"aside": "too slow to tell"},
    ),
]
_STATES: list[tuple[str, Says]] = [
    (r"(?:magically )?begins to turn to stone", {}),
    (r"(?:instantly|instead)(?= petrified| poisoned)|instead of restrained", {}),
    (
        r"becoming petrified on a failure or ending the effect on a success",
        {"stage": "worse", "conditions": ["petrified"]},
    ),
    (rf"(?:knocked |falls? |magically )?({CONDITION})(?: by @)?", lambda m: {"conditions": [m[1]]}),
    (r"can't regain hp(?! except)", {"grants": ["no healing"]}),
    (r"can't (?:take|use) reactions", {"grants": ["no reactions"]}),
    (r"can't take a bonus action or reaction", {"grants": ["no reactions", "no bonus actions"]}),
    (
        r"can (?:take|use) either an action or a bonus action on its turn (?:but )?not both",
        {"grants": ["no bonus actions"]},
    ),
    (r"can't make more than 1 attack on its turn", {"grants": ["slowed"]}),
    (r"can't cast spells(?: with a verbal component)?", {"grants": ["no spells"]}),
    (r"(?:have )?its speed (?:is 0|(?:is )?reduced to 0)", {"grants": ["rooted"]}),
    (
        r"disadvantage on strength-based (?:attack rolls strength checks and strength saves"
        r"|d20 tests)",
        {"grants": ["weakened"]},
    ),
    (
        r"disadvantage on strength checks and strength saves",
        {"grants": ["poor checks"], "save_disadvantage": ["str"]},
    ),
    (
        r"disadvantage on (?:ability checks and attack rolls|attack rolls and ability checks)",
        {"grants": ["disadvantage", "poor checks"]},
    ),
    (
        rf"disadvantage on {ABILITY} saves and all ability checks",
        lambda m: {"grants": ["poor checks"], "save_disadvantage": [m[1][:3]]},
    ),
    (r"disadvantage on saves to maintain concentration", {"grants": ["distracted"]}),
    (
        r"disadvantage on (?:the|its) next attack roll(?: it makes)?",
        {"grants": ["disadvantage"], "ends": ["attacks"]},
    ),
    (r"disadvantage on (?:all )?attack rolls", {"grants": ["disadvantage"]}),
    (
        r"the next attack roll made against it(?=.* has advantage$)",
        {"grants": ["exposed"], "ends": ["attacked"]},
    ),
    (r"(?<=turn has )advantage$", {}),
    (
        r"@ has advantage on the next attack roll it makes before the end of this turn",
        {
            "apart": {
                "grants": ["advantage"],
                "on_self": True,
                "ends": ["attacks"],
                "until": "start of its next turn",
            }
        },
    ),
    (rf"subtracts {DICE} from its damage rolls", lambda m: {"to_damage": f"0-{m[1]}"}),
    (
        rf"rolls {DICE} whenever it makes an ability check or attack roll and subtracts the "
        r"number rolled from the d20 test",
        lambda m: {"to_hit": f"0-{m[1]}"},
    ),
    (
        r"gains 1 exhaustion level",
        {
            "name": "exhaustion",
            "to_hit": "-2",
            "saves": "-2",
            "stacks": True,
            "lingers": "long rest",
            "assume": "six levels do not kill",
        },
    ),
    (r"while it has any exhaustion levels it appears .* older", {}),
    (r"takes a (-\d+) penalty to ac", lambda m: {"ac": int(m[1])}),
    (r"transported to a harmless demiplane", {"grants": ["banished"]}),
    (
        r"at which point (?:it reappears .*|the \w+ disappears|@ disappears)|(?<=success: )(?:the "
        r"\w+|@) disappears",
        {},
    ),
    (r"starts? burning", {"name": "burning", "ongoing": damage("1d4", "fire"), "escape_dc": 0}),
    (r"ignites|catches fire", {"name": "burning"}),
    (
        r"until (?:a creature|someone) takes an action to douse the fire",
        {"escape_dc": 0, "rescue": True, "same": True},
    ),
    (
        r"receives an infernal wound(?: if it doesn't have 1)?|due to an infernal wound"
        r"|doesn't already have an infernal wound",
        {"name": "infernal wound"},
    ),
    (
        r"each time @ hits the wounded target with this attack the damage dealt by the wound "
        r"increases by \S+",
        {"stacks": True, "assume": "each new wound allows a save, and is stanched apart"},
    ),
    (
        rf"{_ANYONE} (?:can take|takes) an action to stanch the wound .*dc (\d+) wisdom "
        r"\(medicine\) check",
        lambda m: {"escape_dc": int(m[1]), "rescue": True},
    ),
    (r"the wound closes after 1 minute", {"rounds": 10}),
    (
        r"the wound also closes if it receives magical healing|after a spell restores hp to it or",
        {"ends": ["healed"]},
    ),
    (
        r"(?:is under @'s control|acts as an ally to @ and is under its control while within \d+ "
        r"ft of it|obeys @'s verbal or telepathic commands)",
        {"grants": ["dominated"]},
    ),
    (
        r"regards @ as a trusted friend to be heeded and protected|although it isn't under @'s "
        r"control .*",
        {"assume": "the charmed only stop attacking it"},
    ),
    (
        r"@ and it can communicate telepathically .*|ignores the (?:songs|luring song) of other "
        r"harpies",
        {},
    ),
    (
        r"@ can have no more than (\d+) humanoids? and up to \d+ beasts charmed at a time",
        lambda m: {"limit": int(m[1])},
    ),
    (r"if it charms another the effect on the previous target ends", {}),
    (
        r"(?:can't take reactions until the start of its next turn and )?rolls (?:a "
        r"|1)d8 to determine what it does.*",
        {"grants": ["babbling"]},
    ),
    (
        r"^(?:on a \d (?:to|or) \d )?it (?:does nothing|takes no action or bonus action and uses "
        r"all its movement|makes a melee attack against a randomly).*",
        {},
    ),
]
_ENDINGS: list[tuple[str, Says]] = [
    (
        r"until the end of its next turn (?:at which point|when) it repeats the save",
        {"save_ends": ["end of turn"]},
    ),
    (r"(?:until|before) (?:the )?(start|end) of (its|@'s) next turn", _until),
    (r"until the end of its turn", {"until": "end of its next turn"}),
    (r"for 1 minute|after 1 minute it succeeds automatically", {"rounds": 10}),
    (r"for (\d+) rounds?", lambda m: {"rounds": int(m[1])}),
    (r"for (?:\S+ minutes|the same duration(?: or)?)|or until @ dies", {"lasting": True}),
    (r"for (\S+) (hour|day)s?", _for_long),
    (r"until @ dies or.*|otherwise the effect lasts 24 hours .*", {"lasting": True}),
    (
        r"until (?:freed by|magic such as|the disease is cured$).*",
        {"lasting": True, "lingers": "cured"},
    ),
    (
        r"until the song ends|the song ends if @ is incapacitated",
        {"ends": ["source incapacitated"]},
    ),
    (
        r"@ must take a bonus action on its subsequent turns to continue singing"
        r"|it can stop singing at any time",
        {},
    ),
    (r"(?:these effects last|this effect lasts)", {"same": True}),
    (
        r"(?:can (?:also )?|must )?repeats? the save (?:at the end of|on) (?:each of its turns"
        r"|its turns?|its next turn)(?: if it is still \w+)?"
        r"|at the end of each of its turns it (?:(?:can )?repeats? the|(?:gets|(?:can )?makes?) "
        r"(?:a new|another)) save(?: to (?:end|shake off) the \w+)?"
        r"|can re-save at end of each of its turns(?: success ends effect on itself)?",
        {"save_ends": ["end of turn"]},
    ),
    (
        r"repeats the save whenever it takes damage(?: as well as after every 24 hours .*? from @)?"
        r"|(?:whenever meanwhile it takes damage|each time @ or .*? do anything harmful to it"
        r"|if it suffers any harm .*?command) it can repeat the save"
        r"|doesn't avoid opportunity attacks .* whenever it takes damage from a source other than "
        r"@ it (?:can repeat|repeats) the save",
        {"save_ends": ["damaged"]},
    ),
    (r"with disadvantage if @ is within line of sight", {"save_disadvantage": ["frightened"]}),
    (r"ending (?:the \w+|\w+ed)(?: on itself)? (?:on a success|with a successful save)", {}),
    (
        r"(?:on a success|if the save is successful) the effect ends(?: on it)?"
        r"|if the save is successful the effect ends on it",
        {},
    ),
    (
        r"(?:this effect ends for (?:a creature|it) if|wakes up if|which ends early if"
        r"|until) it takes (?:any )?damage(?: or)?",
        {"ends": ["damaged"]},
    ),
    (rf"{_WAKES}|another creature can use an action to shake it awake", {"ends": ["shaken"]}),
    (r"until it ends its turn with @ out of line of sight", {"aside": TERRAIN}),
    (
        r"meanwhile|in addition|until (?:the|this) (?:grapple|poison|curse) ends"
        rf"|while (?:it is )?(?:{CONDITION}|swallowed|cursed|wounded|attached)(?: in this way"
        r"| by @)?",
        {"same": True},
    ),
    (r"@ can make 1 (\w+) attack against it", lambda m: {"follow": m[1]}),
]
_MOVES: list[tuple[str, Says]] = [
    (
        r"(?<!half damage and it is )(?:@ (?:pulls|pushes|moves) it|pushed|pulled|flung)(?: up)?"
        r"(?: to)? (\d+) ft(?: straight)?(?: (?:away|toward|back)(?: from)?(?: @| itself)?)?"
        r"(?: in a random direction)?",
        lambda m: {"pulls" if re.search("pull|toward", m[0]) else "pushes": int(m[1])},
    ),
    (
        r"(?:pushed (?:5 ft )?out of @'s space|moves to an unoccupied space|if (?:there is )?no "
        r"unoccupied space|can choose to be pushed|a creature that chooses not to be pushed).*"
        r"|(?<=half damage and it is )pushed 5 ft straight away from @|@ can then fly up to .*",
        {},
    ),
    (r"must succeed on a strength contest against @ or", {"assume": "it always wins the contest"}),
    (r"can move or take 1 action on its turn not both", {"assume": "its target can move and act"}),
    (r"its speed is halved", {"grants": ["half speed"]}),
    (r"its speed (?:decreases|is reduced) by (\d+) ft", lambda m: {"speed": -int(m[1])}),
    (
        r"if (?:meanwhile )?it is more than 5 ft (?:away )?from @ it (?:must )?moves? .*",
        {"assume": "the charmed stay where they are"},
    ),
    (r"if it is thrown at another creature .*", {"assume": "nobody is thrown at another"}),
]
_ASIDES: list[tuple[str, Says]] = [
    (r"the \w+ magically returns to @'s hand.*|being underwater doesn't grant resistance .*", {}),
    (
        r"(?:magically )?cursed(?: with (?:\w+ lycanthropy|mummy rot))?|diseased"
        r"|contract a disease|ages \S+ × 10 years",
        {"aside": LATER},
    ),
    (
        r"its hp maximum (?:doesn't return to normal .*?long rest|decreases by \S+ (?:for )?every "
        r"24 hours(?: that elapse)?)",
        {"aside": LATER},
    ),
    (
        r"gains no benefit from finishing a long rest|repeats the save every 24 hours that elapse",
        {"aside": LATER},
    ),
    (
        r"until the disease is cured it can't regain hp except by magical means"
        r"|@ gains its memories .*",
        {"aside": LATER},
    ),
]

CLAUSES = [
    (re.compile(rf"(?:{pattern})(?![\w'])"), says)
    for group in (_SAVES, _GATES, _DAMAGE, _HOLDS, _STATES, _ENDINGS, _MOVES, _ASIDES)
    for pattern, says in group
]
FILLER = re.compile(
    r"(?:a (?:target|creature)|it|is|and|be|becomes?|becoming|also|then|has|have"
    r"|(?:on (?:a )?)?hit:?)(?![\w'])|[ .]"
)
