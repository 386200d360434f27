"""Abilities that aim at nobody: traits, reactions, healing and help for allies.

Each pattern takes one or more whole sentences, and gives fields of a combatant. An ability among
them gets its name, and its limits, from the entry.
"""

import re

from tabletop_tools.dnd.model.fields import MAX_COMBATANTS, Json
from tabletop_tools.dnd.read.grammar import harmless
from tabletop_tools.dnd.read.grammar.strikes import SURE
from tabletop_tools.dnd.read.grammar.wording import (
    ABILITY,
    CONDITION,
    DAMAGE,
    DICE,
    KIND,
    Says,
    Sentence,
    damage,
    named,
)

MAX_SENTENCES = 8
"""The most that one pattern can take."""

_ANY = "[^|]*"
_NEXT = r" \| "
_ALLY = r"within 5 ft of an ally of @(?:'s)? that isn't incapacitated"
_BURNS = {"name": "burning", "ongoing": damage("1d4", "fire"), "escape_dc": 0}
_UNSEEN = {"conditions": ["invisible"], "ends": ["attacks", "acts"]}


def _trait(**fields: object) -> Json:
    return {"traits": [fields]}


def _grants(*names: str) -> Json:
    return _trait(grants=list(names))


def _action(*effects: Json, **fields: object) -> Json:
    return {"actions": [fields | ({"effects": list(effects)} if effects else {})]}


def _reaction(**fields: object) -> Json:
    return {"reactions": [fields]}


def _once(when: str | None) -> Says:
    return lambda m: {"once_per_turn": damage(m[1], m[2]) | ({"when": when} if when else {})}


def _aura(m: re.Match[str]) -> Json:
    aura = damage(m[4], m[5]) | {"radius": int(m[2] or m[3]), "timing": f"{m[1]} of its turn"}
    aura["friendly_fire"] = "choice" not in m[0]
    burns = {"effects": [_BURNS]} if "start burning" in m[0] else {}
    return _trait(aura=aura | burns, while_able="unless @" in m[0])


def _charge(m: re.Match[str]) -> Json:
    extra = re.search(rf"an extra {DAMAGE}", m[0])
    save = re.search(rf"dc (\d+) {ABILITY} save", m[0])
    follow = re.search(r"can make (?:1|another) (?:attack with its (\w+)|(\w+) attack)", m[0])
    prone = save and {"conditions": ["prone"], "save": save[2][:3], "dc": int(save[1])}
    if prone and (pushed := re.search(r"pushed up to (\d+) ft", m[0])):
        prone["pushes"] = int(pushed[1])
    adds = {"extra": extra and damage(extra[1], extra[2]), "effects": prone}
    return {
        "adds_to": (m[1], {k: it | {"when": "charging"} for k, it in adds.items() if it}),
        "follows": follow and (follow[1] or follow[2], "target prone"),
    }


def _defence(m: re.Match[str]) -> Json:
    """To resist a condition is to save against it with advantage."""
    kinds, conditions = named(KIND, m[3]), named(CONDITION, m[3])
    if "immun" in (m[1] or m[2]):
        return {"immunities": kinds, "condition_immunities": conditions}
    return {"resistances": kinds} | (_trait(save_advantage=conditions) if conditions else {})


def _heads(m: re.Match[str]) -> Json:
    heals = "heals_each" if "for each head regrown" in m[0] else "heals"
    heads = {"count": int(m[1]), "lost_at": int(m[3]), "stopped_by": [m[4]], heals: int(m[5])}
    return {"heads": heads} | (_trait(save_advantage=named(CONDITION, m[2])) if m[2] else {})


def _limbs(m: re.Match[str]) -> Json:
    tired = {"name": "exhaustion", "to_hit": -2, "saves": -2, "stacks": True, "ends": ["healed"]}
    hurt = {"by": [m[2]], "at_least": int(m[1]), "bloodied": True}
    return {"when_hurt": hurt | {"effects": [tired, {"summons": 1}]}, "calls": (m[3], None)}


def _children(m: re.Match[str]) -> Json:
    summons = {"count": m[1], "delay": m[3], "bound": True}
    return _action({"summons": summons}) | {
        "calls": (f"swarm of {m[2]}", m[1]),
        "assume": f"it calls {m[2]}",
    }


_DEFENCES: list[tuple[str, Says]] = [
    (
        r"(?:if|when) @ fails a save (?:it|@) (?:can|may) (?:choose to )?succeed instead",
        {"legendary_resistance": 3},
    ),
    (
        r"(?:(?:@|it) has )?advantage on (?:all )?saves against (?:all other )?spells and "
        r"(?:other )?magic(?:al)? effects",
        _grants("magic resistance"),
    ),
    (
        r"@ has advantage on saves against (?:any effect|effects) that turns? undead",
        _trait(save_advantage=["turning"]),
    ),
    (
        r"@ and any \w+ within (\d+) ft of it have advantage on saves against effects that turn "
        r"undead",
        lambda m: _trait(save_advantage=["turning"], allies_within=int(m[1])),
    ),
    (
        r"@ automatically succeeds on saves against spells and other magical effects and the "
        r"attack rolls of spells automatically miss it",
        _grants("magic proof"),
    ),
    (
        r"@ can't be affected or detected by spells of (\d)\w\w level or lower unless it wishes "
        r"to be",
        lambda m: {"immune_to_spells": int(m[1])},
    ),
    (
        r"@ has advantage on (?:wisdom \(perception\) checks and on )?saves against being((?: "
        rf"(?:{CONDITION}|and|or|knocked))+)( magic can't put (?:@|it) to sleep)?",
        lambda m: (
            _trait(save_advantage=named(CONDITION, m[1]))
            | ({"condition_immunities": ["unconscious"]} if m[2] else {})
        ),
    ),
    (
        r"@ has advantage on strength and dexterity saves made against effects that would knock "
        r"it prone",
        _trait(save_advantage=["prone"]),
    ),
    (
        r"@ has advantage on saves against poison spells and illusions as well as to resist being "
        r"charmed or paralyzed",
        _trait(grants=["magic resistance"], save_advantage=["poisoned", "charmed", "paralyzed"]),
    ),
    (
        r"@ has advantage on intelligence wisdom and charisma saves against magic",
        _trait(save_advantage=["int", "wis", "cha"]) | {"assume": "it works on all such saves"},
    ),
    (
        r"@ can't be frightened while it can see an allied creature within 30 ft of it",
        {"condition_immunities": ["frightened"], "assume": "an ally is always near"},
    ),
    (
        r"@ ignores difficult terrain and magical effects can't reduce its speed or cause it to "
        rf"be restrained{_NEXT}it can spend 5 ft of movement to escape{_ANY}",
        {"condition_immunities": ["grappled", "restrained"]},
    ),
    (
        r"if @ is subjected to an effect that allows it to make a dexterity save to take only "
        rf"half damage{_ANY}(?:{_NEXT}it can't use this trait if it is incapacitated)?",
        _grants("evasion"),
    ),
    (
        r"attack rolls against @ are made with disadvantage unless @ is incapacitated",
        _trait(grants=["guarded"], while_able=True),
    ),
    (
        r"if targeted by dispel magic @ must succeed on a constitution save against the caster's "
        r"spell save dc or fall unconscious for 1 minute",
        _grants("animated"),
    ),
    (
        rf"(?:in addition )?(?:@|it) (?:is (resistant|immune)|has (resistance|immunity)) to((?: "
        rf"(?:{KIND}|{CONDITION}|damage|exhaustion|conditions?|and|to|the))+)",
        _defence,
    ),
    (r"@ is invisible", _trait(conditions=["invisible"])),
    (r"@ can't regain hp or gain temporary hp", _grants("no healing")),
    (r"@ can take 1 reaction on every turn (?:in a|of) combat", _grants("reactive")),
    (
        rf"if damage reduces @ to 0 hp it (?:must make|makes) a constitution save{_ANY}radiant or "
        rf"from a critical hit{_NEXT}on a success{_ANY}1 hp instead",
        _grants("undead fortitude"),
    ),
    (
        r"if @ takes (\d+) damage or less that would reduce it to 0 hp it is reduced to 1 hp "
        r"instead",
        lambda m: {"relentless": int(m[1])},
    ),
    (
        rf"whenever @ is subjected to ({KIND}) damage it (?:takes no damage and (?:instead "
        r")?)?regains a number of hp equal to the \1 damage dealt",
        lambda m: {"absorbs": [m[1]]},
    ),
    (
        r"@ regains (\d+) hp at the start of (?:its turn|each of its turns)(?: if it has at least "
        r"1 hp)?(?: and isn't in sunlight or running water)?",
        lambda m: {"regeneration": int(m[1])},
    ),
    (
        r"@ regains (\d+) hp at the start of (?:its turn|each of its turns) unless it (?:took|has "
        rf"taken)((?: (?:{KIND}|or))+) damage since its (?:last|previous) turn",
        lambda m: {"regeneration": int(m[1]), "regeneration_stopped_by": named(KIND, m[2])},
    ),
    (
        rf"if (?:@|it) takes((?: (?:{KIND}|or|damage))+)(?: from holy water)? this trait doesn't "
        r"function (?:at the start of|on) (?:@'s|its) next turn",
        lambda m: {"regeneration_stopped_by": named(KIND, m[1])},
    ),
    (r"@ dies only if it starts its turn with 0 hp and doesn't regenerate", _grants("rises")),
    (
        rf"if @ takes ({KIND}) damage it has disadvantage on attack rolls and ability checks "
        r"until the end of its next turn",
        lambda m: {
            "when_hurt": {
                "by": [m[1]],
                "effects": [
                    {"grants": ["disadvantage", "poor checks"], "until": "end of its next turn"}
                ],
            }
        },
    ),
    (
        rf"@ has (\d+) heads{_NEXT}(?:while it has more than 1 head @ has advantage on saves "
        rf"against being({_ANY}){_NEXT})?"
        r"whenever @ takes (\d+) (?:or more damage|damage or more) [io]n a single turn 1 of its "
        rf"heads dies{_NEXT}{_ANY}{_NEXT}"
        rf"{_ANY}grows 2 heads for each{_ANY}unless it has taken ({KIND}) damage since its last "
        rf"turn{_NEXT}@ regains (\d+) hp{_ANY}",
        _heads,
    ),
    (
        rf"if @ ends any turn bloodied and took (\d+)\+ ({KIND}) damage during that "
        rf"turn{_ANY}becomes a ([\w ]+){_NEXT}"
        rf"the limb acts immediately after @'s turn{_NEXT}@ has 1 exhaustion level for each "
        rf"missing limb{_ANY}",
        _limbs,
    ),
]
_OFFENCES: list[tuple[str, Says]] = [
    (
        r"@'s (?:weapon )?attacks are magical"
        r"(?: and deal an extra [^|]*\(included in the attacks\))?",
        {"all_attacks": {"magical": True}},
    ),
    (
        r"@ has advantage on (?:an )?attack rolls? against a (?:creature|target) if (?:an ally|at "
        r"least 1 of (?:@'s|its) allies) is within 5 ft of it(?: and (?:the|that) ally isn't "
        r"incapacitated)?",
        _grants("pack tactics"),
    ),
    (
        r"@'s (?:weapon )?attacks score a critical hit on a roll of (1\d)(?: or |-)20",
        lambda m: {"all_attacks": {"crit_range": int(m[1])}},
    ),
    (
        r"@ has advantage on melee attack rolls against any creature that doesn't have all its hp",
        _grants("blood frenzy"),
    ),
    (
        r"@ has advantage on attack rolls against any creature that doesn't have all its hp",
        {"all_attacks": {"advantage_when": "target hurt"}},
    ),
    (
        r"@ has advantage on attack rolls against any creature grappled by it",
        {"all_attacks": {"advantage_when": "target held"}},
    ),
    (
        r"in the first round of (?:a )?combat @ has advantage on attack rolls against any "
        r"creature it (?:has )?surprised",
        {"all_attacks": {"advantage_when": "target surprised"}},
    ),
    (r"while bloodied @ has advantage on attack rolls and saves", _grants("frenzied")),
    (
        r"while bloodied @ has advantage on attack rolls|@ has advantage on melee attack rolls "
        r"while it is bloodied",
        {"all_attacks": {"advantage_when": "bloodied"}},
    ),
    (
        r"during its first turn @ has advantage on attack rolls against any creature that hasn't "
        rf"taken a turn{_NEXT}any hit @ scores against a surprised creature is a critical hit",
        _grants("assassinate"),
    ),
    (
        rf"(?:once per turn )?@ deals an extra {DAMAGE} when it hits a target with a weapon "
        rf"attack and has advantage on the attack roll or when it is {_ALLY}{_ANY}",
        _once("advantage or ally beside"),
    ),
    (
        rf"once per turn @ can deal an extra {DAMAGE} to a creature it hits with a weapon attack "
        rf"if it is {_ALLY}",
        _once("ally beside"),
    ),
    (
        rf"once per turn @ (?:can deal|deals) an extra {DAMAGE} (?:to a creature it hits"
        r"|when it hits a (?:target|creature)) with an? (?:weapon )?attack",
        _once(None),
    ),
    (
        r"if @ surprises a creature and hits it with an attack during the first round of combat "
        rf"it takes an extra {DAMAGE} from the attack",
        lambda m: _trait(bonus_damage=damage(m[1], m[2]) | {"when": "target surprised"}),
    ),
    (
        r"at the start of its turn @ can gain advantage on all melee weapon attack "
        rf"rolls{_ANY}but attack rolls against it have advantage until the start of its next turn",
        _action(
            {"grants": ["strength advantage", "exposed"], "until": "start of its next turn"},
            extra=True,
            self_only=True,
        ),
    ),
    (
        r"if @ moves at least \d+ ft straight toward a \w+ and then hits it with (?:an?"
        r"|its) ([\w ]+?)(?: attack)? on the same turn"
        rf"(?: it takes an extra {DAMAGE})?(?:(?:{_NEXT}i[ft] it is a creature)? it must succeed "
        r"on a dc \d+ \w+ save or be (?:pushed up to \d+ ft away and )?knocked prone)?"
        rf"(?:{_NEXT}if it is prone @ can make (?:1|another) [\w ]+ against it as a bonus action)?",
        _charge,
    ),
    (
        r"when @ reduces a creature to 0 hp with a melee attack on its turn @ can take a bonus "
        r"action to move up to half its speed and make a (\w+) attack",
        lambda m: {"follows": (m[1], "after a drop")},
    ),
    (
        r"immediately after dealing damage to a creature that \w+ already bloodied @ (?:can move"
        r"|moves) up to half its speed and it makes 1 (\w+) attack",
        lambda m: {"follows": (m[1], "after hitting the bloodied")},
    ),
    (
        r"as a bonus action @ can expend a spell slot to cause its melee weapon attacks to "
        rf"magically deal an extra {DAMAGE} to a target on a hit"
        rf"{_NEXT}this benefit lasts until the end of the turn{_NEXT}if @ expends a spell slot of "
        rf"2nd level or higher the extra damage increases by {DICE} for each level above 1st",
        lambda m: {
            "smites": [{"spell": 1, "bonus": True, "damage": [damage(m[1], m[2])], "upcast": m[3]}]
        },
    ),
    (
        r"(?:when )?(?:a|any) creature (?:that|who|within 5 ft(?: of @)?) (?:touches @ or hits it"
        r"|hits (?:@|it)) with a melee attack(?: roll| while within 5 ft of it)?(?: it| the "
        rf"attacker)? takes {DAMAGE}",
        lambda m: _trait(retaliation=damage(m[1], m[2])),
    ),
    (
        r"at the (start|end) of each of (?:@'s|its) turns each creature (?:of @'s choice "
        r")?(?:within (\d+) ft of (?:it|@)|in a (\d+) ft emanation originating from @)"
        rf" takes {DAMAGE}(?: unless @ is incapacitated| and flammable objects{_ANY})?"
        rf"(?:{_NEXT}creatures and flammable objects in the emanation start burning)?",
        _aura,
    ),
    (
        rf"at the start of each of its turns @ deals {DAMAGE} to any creature (?:it is grappling "
        r"or any creature )?grappling it",
        lambda m: _trait(
            aura=damage(m[1], m[2])
            | {"radius": 30, "timing": "start of its turn", "when": "in a grapple"}
        ),
    ),
    (
        rf"the first time it enters a creature's space on a turn it takes {DAMAGE}(?: and catches "
        rf"fire until someone takes an action to douse the fire it takes {DAMAGE} at the start of "
        r"each of its turns)?",
        lambda m: (
            _action(
                extra=True,
                attacks=[
                    SURE
                    | damage(m[1], m[2])
                    | {
                        "range": "melee",
                        "effects": [_BURNS | {"ongoing": damage(m[3], m[4]), "rescue": True}]
                        if m[3]
                        else [],
                    }
                ],
            )
            | {"assume": "it enters one foe's space a turn"}
        ),
    ),
    (
        rf"(?:as an action )?a creature within 5 ft of @ can {_ANY}pull a creature or (?:an "
        rf")?object out of @(?:{_NEXT})?{_ANY}takes {DAMAGE}",
        lambda m: {"engulfs": {"rescue": True, "rescue_damage": damage(m[1], m[2])}},
    ),
    (
        r"(?:creatures inside @ have total cover and )?@ can hold (?:only )?1 large creature or "
        r"up to (\d+) medium or small(?:er)? creatures inside it(?:self)? at a time",
        lambda m: {"engulfs": {"limit": int(m[1])}},
    ),
    (
        r"@ (?:carries|has(?=.* regrow)) (twenty-)?(\d+) ([a-z ]+?s)(?: that it can use to make "
        rf"([a-z ]+) attacks)?(?:{_NEXT}used \w+ regrow{_ANY})?",
        lambda m: {"ammunition": (m[4] or m[3], int(m[2]) + 20 * bool(m[1]))},
    ),
]
_HELP: list[tuple[str, Says]] = [
    (
        rf"@ adds \+?(\d+) to its ac against 1 melee attack that would hit it(?:{_NEXT}to do so @ "
        rf"must see the attacker{_ANY})?"
        rf"|trigger: @ is hit by a melee attack roll(?: while holding a weapon)?{_NEXT}response: "
        r"@ adds (\d+) to its ac against (?:that|the) attack possibly causing it to miss",
        lambda m: _reaction(when="hit in melee", ac=int(m[1] or m[2])),
    ),
    (
        rf"@ halves the damage that it takes from an attack that hits it(?:{_NEXT}@ must be able "
        r"to see the attacker)?|when an attacker (?:that )?@ can see hits it with an attack "
        r"(?:it|@) (?:halves|can halve) the (?:attack's )?damage(?: against it)?",
        _reaction(halves=True),
    ),
    (
        rf"trigger: a creature @ can see makes an attack roll against it{_NEXT}response: @ "
        rf"chooses a small or medium ally within 5 ft of itself{_NEXT}@ and that ally swap "
        rf"places{_ANY}",
        _reaction(when="attacked", redirects=True),
    ),
    (
        r"trigger: @ or another creature within 30 ft makes an ability check or a "
        rf"save{_NEXT}response: @ adds (\d+) to the roll",
        lambda m: _reaction(when="save", adds=int(m[1])),
    ),
    (
        rf"@ touches another creature(?: with its \w+)?{_NEXT}it magically regains {DICE} hp(?: "
        r"and is freed from any curse disease poison blindness or deafness"
        rf"|{_NEXT}in addition the touch removes all diseases and neutralizes all poisons "
        r"afflicting it)?",
        lambda m: _action(
            *(
                [{"cures": ["poisoned", *["blinded", "deafened"] * ("blindness" in m[0])]}]
                * ("poison" in m[0])
            ),
            heal=m[1],
            range=5,
        ),
    ),
    (
        rf"@ touches a creature (?:restoring|and restores) {DICE} hp(?: to it)?|(?:1|an?) (?:ally"
        rf"|creature)(?: @ can see)? within \d+ ft(?: of (?:@|it))? regains {DICE} hp",
        lambda m: _action(heal=m[1] or m[2]),
    ),
    (rf"@ (?:magically )?regains {DICE} hp", lambda m: _action(heal=m[1], self_only=True)),
    (
        r"for 1 minute @ can utter a special command or warning whenever a nonhostile creature "
        r"that it can see within (\d+) ft of it makes an attack roll or a save"
        rf"{_NEXT}it can add a (d\d+) to its roll{_ANY}{_NEXT}a creature can benefit from only "
        rf"1{_ANY}{_NEXT}this effect ends if @ is incapacitated",
        lambda m: _action(
            {
                "to_hit": f"1{m[2]}",
                "saves": f"1{m[2]}",
                "rounds": 10,
                "ends": ["source incapacitated"],
            },
            targets=MAX_COMBATANTS,
            range=int(m[1]),
        ),
    ),
    (
        r"while in a (\d+) ft emanation originating from @ @ and its allies have advantage on "
        r"attack rolls and saves provided @ isn't incapacitated",
        lambda m: _trait(
            grants=["advantage"],
            save_advantage=["str", "dex", "con", "int", "wis", "cha"],
            allies_within=int(m[1]),
            while_able=True,
        ),
    ),
    (
        rf"@ or 1 creature of its choice that can see or hear it gains {DICE} temporary hp and "
        r"has advantage on attack rolls until the start of @'s next turn",
        lambda m: _action(
            {"temp_hp": m[1], "grants": ["advantage"], "until": "start of source's next turn"}
        ),
    ),
    (
        r"@ (?:creates a shimmering magical field around|targets) itself or (?:another"
        rf"|1) creature it can see within \d+ ft of it(?:self)?{_NEXT}"
        rf"it gains (?:a \+(\d+) bonus to ac|{DICE} temporary hp and its ac increases by (\d+)) "
        r"until the end of @'s next turn",
        lambda m: _action(
            {"ac": int(m[1] or m[3]), "until": "end of source's next turn"}
            | ({"temp_hp": m[2]} if m[2] else {})
        ),
    ),
    (
        rf"@(?: and its light)? (?:magically (?:turns|becomes?)|is) invisible until {_ANY}"
        rf"(?:attacks|attack roll){_ANY}"
        rf"(?:{_NEXT}while invisible it leaves no physical evidence{_ANY})?(?:{_NEXT}any "
        rf"equipment{_ANY}is invisible with it\w?)?",
        _action(_UNSEEN, self_only=True, concentration=True),
    ),
    (
        rf"@ magically calls {DICE} swarms of (\w+) or {_ANY}{_NEXT}while "
        rf"outdoors{_ANY}{_NEXT}the called creatures arrive in {DICE} rounds{_ANY}{_NEXT}the "
        rf"beasts remain for{_ANY}",
        _children,
    ),
    (
        rf"@ targets a humanoid (?:corpse )?within{_ANY}has been dead for no longer than 1 "
        rf"minute{_ANY}{_NEXT}its spirit rises as a (\w+) {_ANY}"
        rf"{_NEXT}the \1 is under @'s control{_NEXT}@ can have no more than (\d+){_ANY}",
        lambda m: _action({"summons": {"from_the_dead": True}}) | {"calls": (m[1], m[2])},
    ),
]
_MOVEMENT: list[tuple[str, Says]] = [
    (
        r"@ doesn't provoke (?:an )?opportunity attacks? when it flies out of [^|]* reach",
        _grants("flyby"),
    ),
    (
        r"@ doesn't provoke (?:an )?opportunity attacks? when it moves out of [^|]* reach",
        _grants("agile"),
    ),
    (
        r"(?:in addition )?@ can (?:move through other creatures and objects as if they were "
        r"difficult terrain|enter an? (?:hostile )?\w+'s space and stop there|occupy another "
        rf"creature's space and vice versa{_ANY})",
        _grants("incorporeal"),
    ),
    (
        rf"if @ takes ({KIND}) damage (?:it partially freezes )?its speed (?:is reduced|decreases) "
        r"by (\d+) ft until the end of its next turn",
        lambda m: {
            "when_hurt": {
                "by": [m[1]],
                "effects": [{"speed": -int(m[2]), "until": "end of its next turn"}],
            }
        },
    ),
    (
        r"the ground in a (\d+) ft emanation originating from @ is difficult terrain",
        lambda m: _trait(aura={"radius": int(m[1]), "difficult": True, "friendly_fire": True}),
    ),
    (
        r"for each head @ has beyond 1 it gets an extra reaction [^|]* opportunity attacks",
        _grants("reactive") | {"assume": "it has one reaction in every turn"},
    ),
    (rf"@ needn't spend extra movement to move a creature{_ANY}", {"assume": "it drags nobody"}),
    (rf"@ ignores movement restrictions caused by web{_ANY}", {"assume": "the Web spell holds it"}),
    (
        rf"@ can burrow through nonmagical{_ANY}(?:{_NEXT}while doing so{_ANY})?",
        {"assume": "it stays above ground"},
    ),
]
_PATTERNS = [
    (re.compile(rf"(?:{pattern})(?= \| |$)"), says)
    for pattern, says in [*_DEFENCES, *_OFFENCES, *_HELP, *_MOVEMENT]
]


def by_name(name: str) -> Json | None:
    """A trait of the SRD's, which a short stat block may only name."""
    known = (
        "magic resistance",
        "pack tactics",
        "undead fortitude",
        "blood frenzy",
        "evasion",
        "flyby",
    )
    found = {it: _grants(it) for it in known} | {
        "legendary resistance": {"legendary_resistance": 3}
    }
    found |= {"magic weapons": {"all_attacks": {"magical": True}}}
    return found.get(name.lower())


def _next(sentences: list[Sentence]) -> tuple[Json, int] | None:
    """What the first few sentences give, and how many they are."""
    text = " | ".join(sentence.plain for sentence in sentences)
    for pattern, says in _PATTERNS:
        if found := pattern.match(text):
            return says(found) if callable(says) else says, found[0].count(" | ") + 1
    return None


def read(sentences: list[Sentence]) -> tuple[list[Json], list[Sentence]]:
    """The fields that each understood passage gives, and the sentences left over."""
    found, rest, at = [], [], 0
    while at < len(sentences):
        if passage := _next(sentences[at : at + MAX_SENTENCES]):
            found.append(passage[0])
        elif not harmless.why_all(sentences[at : at + 1]):
            rest.append(sentences[at])
        at += passage[1] if passage else 1
    return found, rest
