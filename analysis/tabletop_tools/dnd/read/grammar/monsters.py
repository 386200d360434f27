"""A whole stat block, ability by ability, as the fields of a combatant."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.distances import MAX_SPEED, Speed
from tabletop_tools.dnd.model.effects import Effect
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats.printed import DESCRIPTION, SECTIONS, Printed
from tabletop_tools.dnd.read.grammar import (
    body,
    harmless,
    headings,
    moves,
    multiattack,
    own_attacks,
    strikes,
    traits,
)
from tabletop_tools.dnd.read.grammar.body import Notes
from tabletop_tools.dnd.read.grammar.headings import BLOODIED, SHARED, VARIANT, Ability
from tabletop_tools.dnd.read.grammar.limits import keep_to_limits, rule_out
from tabletop_tools.dnd.read.grammar.multiattack import Arsenal, Repertoire, Routine, Step
from tabletop_tools.dnd.read.grammar.phrasebook import merge
from tabletop_tools.dnd.read.grammar.spellcasting import Spellbook
from tabletop_tools.dnd.read.grammar.strikes import Strike
from tabletop_tools.dnd.read.grammar.wording import Sentence, is_rules

Finder = Callable[[str, int], Json | None]
"""From a monster's name and an edition to its fields, for those that it summons."""


@dataclass
class Draft:
    fields: Json
    notes: Notes
    spellbook: Spellbook
    find: Finder
    arsenal: Arsenal = field(default_factory=Arsenal)
    changes: list[tuple[Ability, str, object]] = field(default_factory=list)
    """What abilities do to attacks, which may come further down."""
    first_breath: str = ""
    missing: dict[str, list[Sentence]] = field(default_factory=dict)
    """The abilities without which it would be a much weaker monster."""
    inherited: list[str] = field(default_factory=list)
    """The actions that it has from the monster that it is a copy of."""

    @property
    def speed(self) -> Speed:
        return Speed.parse(self.fields["speed"])

    def add(self, name: str, item: Json) -> None:
        merge(self.fields, {name: [item]})

    def add_action(self, it: Ability, action: Json) -> None:
        """It takes the name, the limits and the kind of its ability, unless it has its own."""
        action = {"name": it.name} | action
        if (
            "attacks" in action
            and it.section != "actions"
            and "targets" not in action["attacks"][0]
        ):
            action |= moves.among(it.sentences, self.speed)
        if "shares" not in action and "uses" not in action:
            action |= it.limits
        if it.section == "legendary actions":
            spare = {"bonus", *("repeats", "concentration") * ("repeats" in action)}
            usable = {k: v for k, v in action.items() if k not in spare}
            self.add("legendary_actions", usable | {"cost": it.limits.get("cost", 1)})
        else:
            bonus = {"bonus": True} if it.section == "bonus actions" else {}
            self.arsenal.special[action["name"]] = action | bonus


_OF_AURAS = ("damage", "type", "save", "dc", "half", "only", "never", "effects", "extra")
MAX_ROWS = 12
_DRAWN = re.compile(
    r"^(?!.*(?:per day|to hit|\bdc\b)).*(?:random|roll a d\d|up to \d of the following)"
)


def _add_aura(draft: Draft, it: Ability, strike: Strike) -> None:
    aim = strike.aim
    radius = aim.get("within") or int(aim.get("area", "5").split()[0])
    aura = {name: strike.attack[name] for name in _OF_AURAS if name in strike.attack}
    aura |= {"radius": radius, **{name: aim[name] for name in ("timing", "gaze", "still_seen")}}
    picks = (
        "picks" in aim
        or aim["gaze"]
        or re.search("can force|hostile|enemy|other than|isn't a", it.sentences[0].plain)
    )
    aura |= {"friendly_fire": not picks, "difficult": "difficult terrain" in it.sentences[0].plain}
    effect = {"name": it.name, "aura": aura, "while_able": aim.get("while_able", False)}
    Effect.parse(effect)
    if it.section == "traits":
        draft.add("traits", effect)
    else:
        draft.add_action(it, {"self_only": True, "effects": [effect | {"rounds": aim["rounds"]}]})


def _add_attack(draft: Draft, it: Ability, strike: Strike) -> None:
    attack, remarks, arsenal = strike.attack, dict(strike.outcome.remarks), draft.arsenal
    arsenal.free[it.name] = attack
    if strike.aim.get("thrown"):
        hurled = {key: value for key, value in attack.items() if key != "reach"}
        arsenal.thrown[it.name] = (
            hurled | {"range": strike.aim["thrown"]} | remarks.get("at_range", {})
        )
    if "or_else" in remarks and "to_hit" in attack:
        name = arsenal.stand_ins[it.name] = it.name + multiattack.GRAPPLE
        bare = {key: attack[key] for key in ("to_hit", "range", "reach") if key in attack}
        arsenal.free[name] = {"name": name, "effects": [remarks["or_else"]]} | bare
    draft.changes += [(it, k, remarks[k]) for k in ("follow", "spares", "busy") if k in remarks]


def _add_strike(draft: Draft, it: Ability, strike: Strike) -> bool:
    """Whether we know when it is made."""
    if "as a bonus action" in it.sentences[0].plain:
        it = it._replace(section="bonus actions")
    elif it.section == "traits" and "recharge" in it.limits and "area" in strike.attack:
        it = it._replace(section="actions")
    if "timing" in strike.aim:
        lasts = it.section == "traits" or (it.section == "actions" and "rounds" in strike.aim)
        around_it = bool(strike.aim.keys() & {"within", "area"}) and "placed" not in strike.aim
        if known := lasts and around_it:
            _add_aura(draft, it, strike)
        if known or "area" not in strike.attack or it.section not in {"actions", "bonus actions"}:
            return known
        draft.notes.assume(it.name, "its area strikes once, and does not stay")
    if strike.aim.get("on_death"):
        draft.fields["death_burst"] = strike.attack
    elif it.section in {"traits", "reactions"}:
        return False
    elif it.section == "actions" and not it.limits and "concentration" not in strike.aim:
        _add_attack(draft, it, strike)
    else:
        action = {"attacks": [strike.attack], "concentration": "concentration" in strike.aim}
        if it.remark == SHARED:
            action |= {"shares": draft.first_breath} if draft.first_breath else {}
            draft.first_breath = draft.first_breath or it.name
        draft.add_action(it, action)
    return True


def _one_to_a_limb(attack: Json) -> None:
    """A blow at one foe holds one creature at a time, unless its text gives another limit."""
    if not attack.keys() & {"area", "targets"}:
        for effect in attack.get("effects", []):
            if "grappled" in effect.get("conditions", []):
                effect.setdefault("limit", 1)


def _read_strike(draft: Draft, it: Ability) -> bool:
    strike = own_attacks.read(draft.arsenal, it) or strikes.read(it.name, it.sentences)
    if not strike:
        return False
    limits = keep_to_limits(strike, it.sentences)
    if draft.fields["edition"] == 2024:
        _one_to_a_limb(strike.attack)
    if "unplayable" in limits:
        return False
    if "once" in limits and it.limits.keys() <= {"cost"} and it.section.endswith("actions"):
        it = it._replace(limits=it.limits | {"uses": 1})
        draft.notes.assume(it.name, "it is used only once, as its text sets a limit")
    said = {name: str(strike.attack.get(name, "0")) for name in it.numbers or {}}
    if it.numbers and "to_hit" in strike.attack and said["damage"] != "0":
        strike.attack |= it.numbers
        if said != {name: str(value) for name, value in it.numbers.items()}:
            rolled = "{to_hit:+} for {damage}".format(**it.numbers)
            draft.notes.assume(it.name, f"{rolled} as its file rolls it, and not as its text says")
    if it.remark == BLOODIED and strike.attack.setdefault("when", "bloodied") != "bloodied":
        return False
    remarks = [*strike.outcome.remarks, *strike.aim.items(), *limits.items()]
    if played := bool(strike.attack.keys() & {"damage", "effects"}):
        try:
            Attack.parse(strike.attack)
        except InputError:  # Its effects may add up to nothing that can be played.
            strike.attack.pop("effects", None)
            strike.unread = it.sentences
            Attack.parse(strike.attack)
        if not _add_strike(draft, it, strike):
            return False
    elif strike.unread or "aside" not in dict(remarks):
        return False
    draft.notes.unread(it.name, strike.unread, in_part=True)
    for kind, remark in remarks:
        if kind == "aside":
            draft.notes.aside(f"part of {it.name}" if played else it.name, remark)
        elif kind == "assume":
            draft.notes.assume(it.name, remark)
    return True


def _read_table(draft: Draft, it: Ability) -> bool:
    """Numbered options, of which chance picks some. One that we cannot read does nothing."""
    if not (1 < len(rows := it.table[1:]) <= MAX_ROWS and it.section == "actions"):
        return False
    if not _DRAWN.search(lead := " ".join(sentence.plain for sentence in it.table[0][1])):
        return False
    within = re.search(r"within (\d+) ft", lead)
    own, attacks = replace(draft, arsenal=Arsenal()), []
    for name, sentences in rows:
        read = _read_strike(own, Ability("actions", name, {}, sentences))
        if not (read and name in own.arsenal.free):
            draft.notes.unread(name, sentences)
        attack = own.arsenal.free.get(name) or {"name": name, "damage": 0} | strikes.SURE
        near = {"range": int(within[1])} if within and "area" not in attack else {}
        attacks.append(near | attack)
    count = re.search(r"(\d) of the following", lead)
    draft.add_action(it, {"attacks": attacks, "at_random": int(count[1]) if count else 1})
    return True


def _add_reserves(draft: Draft, it: Ability, calls: Json) -> bool:
    if called := draft.find(calls["monster"], draft.fields["edition"]):
        most = dice.parse(calls.get("count") or it.limits.get("uses", 1)).highest
        draft.add("reserves", called | {"count": most})
    return bool(called)


def _add_passage(draft: Draft, it: Ability, found: Json) -> None:
    for name, value in found.items():
        if name == "actions":
            draft.add_action(it, value[0])
        elif name in {"reactions", "smites"}:
            draft.add(name, {"name": it.name} | value[0] | it.limits)
        elif name == "traits":
            draft.add(name, {"name": it.name} | value[0])
        elif name == "when_hurt":
            draft.fields[name] = {"name": it.name} | value
        elif name == "legendary_resistance":
            draft.fields[name] = it.limits.get("uses", value)
        elif name == "assume":
            draft.notes.assume(it.name, value)
        elif name in {"all_attacks", "adds_to", "follows", "engulfs", "ammunition"}:
            draft.changes.append((it, name, value))
        elif name != "calls":
            merge(draft.fields, {name: value})


def _fits(it: Ability, passages: list[Json], whole: bool) -> bool:
    """A trait is always on, so it has no limit. Anything else is done, and must be read whole."""
    kinds = {name for found in passages for name in found}
    if "legendary_resistance" in kinds:
        return True
    if it.section != "traits":
        fitting = {"reactions"} if it.section == "reactions" else {"actions", "follows"}
        return whole and bool(kinds & fitting)
    takes_an_action = any("extra" not in act for f in passages for act in f.get("actions", []))
    return not takes_an_action and (not it.limits or bool(kinds & {"relentless", "calls"}))


def _read_passages(draft: Draft, it: Ability) -> bool:
    passages, rest = traits.read(it.sentences)
    if not passages or not _fits(it, passages, whole=not rest):
        return False
    if not all(_add_reserves(draft, it, found["calls"]) for found in passages if "calls" in found):
        return False
    for found in passages:
        _add_passage(draft, it, found)
    draft.notes.unread(it.name, rest, in_part=True)
    return True


def _read_spells(draft: Draft, it: Ability) -> bool:
    found = draft.spellbook.read(it)
    for spell in found or []:
        at_will = it.section in {"traits", "actions"} and "uses" not in spell and not it.limits
        if "when" in spell:
            draft.add("reactions", spell)
        elif spell["spell"] == 0 and at_will:
            cantrip = {"name": spell["name"], "spell": 0} | spell["attacks"][0]
            draft.arsenal.free[spell["name"]] = cantrip
        else:
            draft.add_action(it, spell)
    return found is not None


def _read_moves(draft: Draft, it: Ability) -> bool:
    first, *rest = it.sentences
    ways = moves.alone(first, draft.speed)
    if "bonus action" in first.plain:
        it = it._replace(section="bonus actions")
    if (
        not ways
        or it.section in {"traits", "reactions"}
        or any(re.search("dc |must be", s.plain) for s in rest)
        or rule_out(rest)
    ):
        return False
    if "swims" in first.plain and not draft.speed.in_water:
        draft.notes.aside(it.name, "light, water or objects")
        ways = []
    if "hide" in first.plain:
        draft.notes.assume(it.name, "it never hides")
    for way in ways:
        named = f"{it.name}: {'Dash' if 'moves' in way else 'Disengage'}" if ways[1:] else it.name
        draft.add_action(it, {"name": named} | way)
    draft.notes.unread(it.name, [s for s in rest if not harmless.why(s)], in_part=True)
    return True


def _read_ability(draft: Draft, it: Ability) -> bool:
    """Whether any of it was understood. If so, the rest has been noted."""
    clear = bool(it.sentences) and it.remark in {"", SHARED} and it.name != "Lair Actions"
    try:
        if clear and any(read(draft, it) for read in (_read_passages, _read_moves, _read_table)):
            return True
        if why := harmless.why_all(it.sentences):
            draft.notes.aside(it.name, why)
            return True
        known = traits.by_name(it.name, " ".join(sentence.plain for sentence in it.sentences))
        if it.section == "traits" and not it.sentences[1:] and known:
            _add_passage(draft, it, known | ({"assume": "as in the SRD"} if it.sentences else {}))
            return True
        if "level" in it.remark and it.name in draft.spellbook.every_name:
            draft.notes.aside(it.name, "it is among its spells")
            return True
        if (
            level := re.fullmatch(r"(\d)\w\w-level(?: spell)?", it.remark)
        ) and draft.spellbook.slots:
            return _read_strike(draft, it._replace(limits={"spell": int(level[1])}))
        if it.remark == BLOODIED and it.sentences:
            return _read_strike(draft, it)
        rolls = clear and re.match(
            r"(?:melee|ranged) .*hit:", " ".join(s.plain for s in it.sentences)
        )
        return clear and ((not rolls and _read_spells(draft, it)) or _read_strike(draft, it))
    except InputError:  # Its words are known, but add up to nothing that can be played.
        return False


def _change_all(arsenal: Arsenal, more: Json) -> None:
    actions = [action for action in arsenal.special.values() if "spell" not in action]
    limited = [attack for action in actions for attack in action.get("attacks", [])]
    for attack in (*arsenal.free.values(), *arsenal.thrown.values(), *limited):
        if "to_hit" in (rolled := attack.get("otherwise", attack)):
            rolled |= more
            attack |= more


def _make_change(draft: Draft, it: Ability, kind: str, value: object) -> bool:
    """Whether the attack that it names was there to change."""
    arsenal, free = draft.arsenal, draft.arsenal.free
    match kind, value:
        case "all_attacks", dict(more):
            _change_all(arsenal, more)
        case "engulfs", dict(more) if "Engulf" in free:
            for effect in free["Engulf"].get("effects", []):
                effect |= more if "escape_dc" in effect else {}
        case "adds_to", dict(more) if name := arsenal.named(more["attack"]):
            merge(free[name], {key: [part] for key, part in more.items() if key != "attack"})
        case "follows", {"attack": str(word), "when": when} if name := arsenal.named(word):
            second = free[name] | {"when": when}
            draft.add_action(it._replace(section="bonus actions"), {"attacks": [second]})
        case "ammunition", {"attack": str(word), "shots": shots} if name := arsenal.named(word):
            arsenal.thrown.get(name, free[name])["ammunition"] = shots
        case "follow", str(word) if name := arsenal.named(word):
            arsenal.follows[it.name] = Step(name, 1, "target prone")
        case "spares", str(word) if name := arsenal.named(word):
            free[name]["when"] = "target not held"
        case "busy", _ if name := arsenal.named("bite"):
            free[name]["when"] = "swallowed nobody"
        case _:
            return False
    return True


MAX_ENTRIES, MAX_FORMS = 100, 6
_HURTS = re.compile(r"to hit|\dd\d.* damage|damage.* \d+d\d")
_LEGENDARY_USES = re.compile(
    r"(?:can take|has) (\d+) legendary actions?|^(?:legendary action uses: )?(\d)\b"
)
_PREAMBLES = {"", "Legendary Actions", "Legendary Action Uses"}
_BORROWS = re.compile(r"@ (?:makes (?:an?|\d) [\w ]+ attacks?|attacks [\w ]+)$")
_AFTER_EACH_HERO = "Epic Actions"
"""Such a monster acts once for each hero, so a turn of its own would be far too little."""
_ONE_AT_RANDOM = re.compile(r"@ uses (?:1|a) random \w+(?: \w+)?")
_HEADS_A_LIST = re.compile("(?:1 of the following|following(?! effect| save))(?! spells)|below")


def _read_own(draft: Draft, own: list[Ability]) -> None:
    """What is listed under an ability that we cannot read has that one's unknown limits."""
    heading = None
    for it in own:
        text = " ".join(sentence.plain for sentence in it.sentences)
        stands_alone = it.limits or it.name.endswith("casting") or " attack" in text[:40]
        listed = heading is not None and heading.section == it.section and not stands_alone
        if not (listed or it.name.isdigit()) and _read_ability(draft, it):
            heading = None
        else:
            limit = [Sentence("", f"({it.remark})")] * (it.remark not in {"", SHARED, VARIANT})
            draft.notes.unread(it.name, limit + it.sentences or [Sentence("", "")])
            last = it.sentences[-1].plain if it.sentences else ""
            heading = heading if listed else it if _HEADS_A_LIST.search(last) else None
    for it, kind, value in draft.changes:
        if not _make_change(draft, it, kind, value):
            draft.notes.unread(it.name, it.sentences, in_part=True)


def _routines(draft: Draft, it: Ability, every: list[Ability], absent: set[str]) -> list[Routine]:
    free = draft.arsenal.free
    spells = [*draft.spellbook.every_name, *(n for n, a in free.items() if "spell" in a)]
    weapons = {n: a["range"] for n, a in free.items() if "to_hit" in a and n not in spells}
    cantrip = any("cantrip" in sentence.plain for sentence in it.sentences)
    actions = [a.name for a in every if a.section == "actions" and a.name != "Multiattack"]
    known = Repertoire(
        names=[*actions, *draft.inherited, *draft.spellbook.every_name],
        melee=[n for n in weapons if weapons[n] == "melee" and not n.endswith(multiattack.GRAPPLE)],
        ranged=[n for n in weapons if weapons[n] != "melee"] or list(draft.arsenal.thrown),
        spells={
            by: [name for name in names if name in free or not cantrip]
            for by, names in draft.spellbook.cast_by.items()
        },
    )
    about = " ".join(s.plain for a in every for s in a.sentences) * (it.name == "Multiattack")
    found, unread = multiattack.read(it.sentences, known, about)
    found, unread = multiattack.add_combos(draft.arsenal, found, unread)
    draft.notes.unread(it.name, unread, in_part=bool(found))
    if about and not any(found):
        draft.missing[it.name] = it.sentences
    return [routine for routine in found if not any(step.name in absent for step in routine)]


def _on_its_tab(action: Json) -> Json:
    """A copy of an action that draws on the original's uses."""
    if not action.keys() & {"uses", "recharge"} or isinstance(action.get("uses"), str):
        return action
    free = {name: value for name, value in action.items() if name not in {"uses", "recharge"}}
    return free | {"shares": action["name"]}


def _borrows(it: Ability) -> bool:
    attacks = it.section == "bonus actions" and any(_BORROWS.match(s.plain) for s in it.sentences)
    return attacks or it.section == "legendary actions"


def _add_borrowed(draft: Draft, it: Ability, routine: Routine) -> None:
    """A legendary or bonus action that makes use of other abilities."""
    first = routine[0].name
    name = it.name if first in it.name else f"{it.name}: {first}"[:80].removeprefix(": ")
    name = it.name if it.name and it.name in first else name
    if special := draft.arsenal.special.get(first):
        if "precast" not in special:
            draft.add_action(it, _on_its_tab(special) | {"name": name})
    elif attacks := draft.arsenal.attacks(routine):
        attacks = [a | {"when": "bloodied"} for a in attacks] if it.remark == BLOODIED else attacks
        draft.add_action(it, {"name": name, "attacks": attacks})


def _note_the_unused(draft: Draft) -> None:
    actions = [*draft.fields["actions"], *draft.fields.get("legendary_actions", [])]
    lists = [draft.fields["attacks"], draft.fields["backup"]]
    lists += [action.get(part, []) for action in actions for part in ("attacks", "alongside")]
    used = {attack.get("name") for attacks in lists for attack in attacks}
    for name in draft.arsenal.free:
        if name not in used:
            draft.notes.aside(name, "no better than its other attacks")


def _read_all(draft: Draft, every: list[Ability], form: str) -> None:
    here = [it for it in every if not it.forms or form in it.forms]
    absent = {it.name for it in every if it not in here}
    for name in sorted(absent):
        draft.notes.aside(name, "in another form")
    borrowing = list(filter(_borrows, here))
    multiattacks = [it for it in here if it.name == "Multiattack" and it not in borrowing]
    _read_own(draft, [it for it in here if it not in borrowing and it not in multiattacks])
    drawn = next((it for it in draft.arsenal.special.values() if "at_random" in it), None)
    for it in borrowing:
        opening = [s.plain for s in it.sentences[:1] if it.name in _PREAMBLES]
        if uses := _LEGENDARY_USES.search(next(iter(opening), it.name)):
            draft.fields["legendary_uses"] = max(1, int(uses[1] or uses[2]))
        elif drawn and it.sentences and _ONE_AT_RANDOM.fullmatch(it.sentences[0].plain):
            draft.add_action(it, _on_its_tab(drawn) | {"name": it.name, "at_random": 1})
            draft.notes.unread(it.name, it.sentences[1:], in_part=True)
        elif not _read_ability(draft, it):
            for routine in filter(None, _routines(draft, it, every, absent)):
                _add_borrowed(draft, it, routine)
                if grapple := draft.arsenal.stand_ins.get(routine[0].name):
                    _add_borrowed(draft, it._replace(name=grapple), [Step(grapple), *routine[1:]])
    allowed: list[Routine] = []
    for it in multiattacks:
        routines = _routines(draft, it, every, absent)
        best = max(map(draft.arsenal.attacks, routines), key=multiattack.worth, default=[])
        if it.limits and best:
            draft.add_action(it, {"attacks": best})
        else:
            allowed += routines
    allowed += [] if multiattacks else [draft.arsenal.usual]
    draft.fields |= multiattack.plan(draft.arsenal, list(filter(None, allowed)))
    if "heads" in draft.fields and len(draft.fields["attacks"]) == 1:
        draft.fields["attacks"][0]["count"] = draft.fields["heads"]["count"]
    draft.spellbook.finish(draft.fields)
    if not draft.fields.keys() >= {"regeneration", "regeneration_stopped_by"}:
        draft.fields.pop("regeneration_stopped_by", None)  # We could read only half of that trait.
        draft.fields["traits"] = [
            it for it in draft.fields["traits"] if "rises" not in it.get("grants", [])
        ]
    _note_the_unused(draft)
    draft.missing |= {it.name: it.sentences for it in here if it.name == _AFTER_EACH_HERO}
    if not multiattack.damage_in_a_round(draft.fields):
        lost = [it for it in here if any(note.startswith(it.name) for note in draft.notes.left_out)]
        hurtful = [it for it in lost if any(_HURTS.search(s.plain) for s in it.sentences)]
        hurtful = [it for it in hurtful if it.section == "actions"] or multiattacks
        draft.missing |= {it.name: it.sentences for it in hurtful}


_OF_TRAITS = (
    *("regeneration", "legendary_resistance", "death_burst", "relentless", "when_hurt", "heads"),
    *("absorbs", "once_per_turn", "immune_to_spells"),
)


def _start_from(draft: Draft, block: Printed) -> None:
    """Take up the abilities of the monster that it is a copy of, but for those that it replaces."""
    fields, gone = (
        draft.fields,
        {*block.dropped, *(it.name.partition(" (")[0] for it in block.entries)},
    )
    for kind in ("traits", "reactions", "legendary_actions", "actions", "attacks", "backup"):
        section = "actions" if kind in ("attacks", "backup") else kind.replace("_", " ")
        kept = [it for it in fields.get(kind, []) if not {it.get("name"), section} & gone]
        if kind == "attacks":
            draft.arsenal.usual = [
                Step(it["name"], it.get("count", 1)) for it in fields.get(kind, [])
            ]
        fields[kind] = kept
    for name in (it for it in _OF_TRAITS if {"traits", it.replace("_", " ").title()} & gone):
        fields.pop(name, None)
    for it in (*fields.pop("attacks"), *fields.pop("backup")):
        ways = draft.arsenal.thrown if it["name"] in draft.arsenal.free else draft.arsenal.free
        ways[it["name"]] = it | {"count": 1, "range": it.get("range", "any")}
    draft.arsenal.special = {it["name"]: it for it in fields.pop("actions")}
    draft.inherited = [*draft.arsenal.free, *draft.arsenal.special]
    draft.spellbook.slots |= fields.get("slots", {})
    for kind, notes in vars(draft.notes).items():
        if isinstance(notes, list):
            notes += [it for it in fields.get(kind, []) if it.partition(" (")[0] not in gone]


def _in_form(
    block: Printed, every: list[Ability], find: Finder, notes: Notes, form: str | None
) -> Json:
    fields = body.changed(block, notes) if block.base else body.read(block, form, notes)
    for it in (it for it in every if it.section not in SECTIONS):
        has_rules = it.section.endswith("actions") or any(is_rules(s.plain) for s in it.sentences)
        if it.section != DESCRIPTION and has_rules:
            notes.unread(f"{it.section.title()} {it.name}".strip()[:80], it.sentences)
        elif it.sentences:
            notes.aside(it.section[:80], f'no rules in "{it.sentences[0].printed[:60]}..."')
    every = [it for it in every if it.section in SECTIONS]
    draft = Draft(fields, notes, Spellbook(block, fields, notes), find)
    if block.base:
        _start_from(draft, block)
    _read_all(draft, every, form or "")
    text = " ".join(sentence.plain for it in every for sentence in it.sentences)
    if run := re.search(r"move[sd] (?:at least )?(\d?\d[05])\+? ft straight toward", text):
        fields["charge"] = min(int(run[1]), MAX_SPEED)
    missing = {name: " ".join(it.printed for it in said) for name, said in draft.missing.items()}
    return fields | notes.fields() | ({"missing": missing} if missing and notes.quoting else {})


def read(block: Printed, find: Finder, notes: Notes, form: str | None = None) -> Json:
    """With no `form`, a shapechanger fights as a hybrid, or else in the form that hits hardest.

    The result has `missing` if its number of attacks, or all of its damage, could not be found.
    """
    if len(block.entries) > MAX_ENTRIES:
        raise InputError(f"it has more than {MAX_ENTRIES} paragraphs. Cut the text at its end.")
    every = headings.read(block)
    named = headings.forms(every)
    if form or not named or "hybrid" in named:
        return _in_form(block, every, find, notes, form or ("hybrid" if named else None))
    tried = {it: _in_form(block, every, find, Notes(notes.quoting), it) for it in named[:MAX_FORMS]}
    best = max(
        tried, key=lambda it: ("missing" not in tried[it], multiattack.damage_in_a_round(tried[it]))
    )
    tried[best]["simplified"] += [f"its forms (it fights as {best})"]
    return tried[best]
