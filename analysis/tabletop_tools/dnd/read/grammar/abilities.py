"""Adding one ability to a draft: as traits, as spells, or as an attack or a save."""

import re

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.effects import Effect
from tabletop_tools.dnd.read.grammar import harmless, strikes, traits, turns
from tabletop_tools.dnd.read.grammar.draft import Draft, merge
from tabletop_tools.dnd.read.grammar.headings import SHARED, Ability
from tabletop_tools.dnd.read.grammar.strikes import Strike
from tabletop_tools.dnd.read.grammar.wording import Json

_OF_AURAS = ("damage", "type", "save", "dc", "half", "only", "never", "effects", "extra")
_SWALLOWS = re.compile(r"@ makes 1 (\w+) attack against an? (\w+) or smaller \w+ it is grappling")


def _add_aura(draft: Draft, it: Ability, strike: Strike) -> None:
    aim = strike.aim
    radius = aim.get("within") or int(aim.get("area", "5").split()[0])
    aura = {name: strike.attack[name] for name in _OF_AURAS if name in strike.attack}
    aura |= {"radius": radius, "timing": aim["timing"], "gaze": aim["gaze"]}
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
        arsenal.thrown[it.name] = hurled | {"range": "ranged"} | remarks.get("at_range", {})
    if "or_else" in remarks and "to_hit" in attack:
        name = arsenal.stand_ins[it.name] = it.name + turns.GRAPPLE
        bare = {key: attack[key] for key in ("to_hit", "range", "reach") if key in attack}
        arsenal.free[name] = {"name": name, "effects": [remarks["or_else"]]} | bare
    draft.changes += [(it, k, remarks[k]) for k in ("follow", "spares", "busy") if k in remarks]


def _add_strike(draft: Draft, it: Ability, strike: Strike) -> bool:
    """Whether we know when it is made."""
    if "as a bonus action" in it.sentences[0].plain:
        it = it._replace(section="bonus actions")
    if "timing" in strike.aim:
        known = it.section == "traits" or (it.section == "actions" and "rounds" in strike.aim)
        if known:
            _add_aura(draft, it, strike)
        return known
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


def _swallowing(draft: Draft, it: Ability) -> Strike | None:
    """One of its own attacks, against a foe that it holds, with another outcome."""
    opening, *rest = it.sentences
    found = _SWALLOWS.fullmatch(opening.plain)
    if not (
        found
        and 0 < len(rest) <= strikes.MAX_SENTENCES
        and (bite := draft.arsenal.free.get(found[1].title()))
    ):
        return None
    rest[0] = rest[0]._replace(plain=rest[0].plain.removeprefix("if the attack hits "))
    attack = {k: v for k, v in bite.items() if k not in {"name", "effects", "when"}}
    return strikes.finish(it.name, attack, {"when": "target held", "max_size": found[2]}, rest)


def _read_strike(draft: Draft, it: Ability) -> bool:
    if not (strike := _swallowing(draft, it) or strikes.read(it.name, it.sentences)):
        return False
    remarks = [*strike.outcome.remarks, *strike.aim.items()]
    if played := bool(strike.attack.keys() & {"damage", "effects"}):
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


def _add_reserves(draft: Draft, it: Ability, name: str, count: str | None) -> bool:
    if called := draft.find(name, draft.fields["edition"]):
        most = dice.parse(count or it.limits.get("uses", 1)).highest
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
        elif name in {"all_attacks", "adds_to", "follows", "engulfs"}:
            draft.changes += [(it, name, value)] if value else []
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
    if not all(_add_reserves(draft, it, *found["calls"]) for found in passages if "calls" in found):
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


def read(draft: Draft, it: Ability) -> bool:
    """Whether any of it was understood. If so, the rest has been noted."""
    clear = bool(it.sentences) and it.remark in {"", SHARED} and it.name != "Lair Actions"
    try:
        if clear and _read_passages(draft, it):
            return True
        if why := harmless.why_all(it.sentences):
            draft.notes.aside(it.name, why)
            return True
        return clear and (_read_spells(draft, it) or _read_strike(draft, it))
    except InputError:  # Its words are known, but add up to nothing that can be played.
        return False
