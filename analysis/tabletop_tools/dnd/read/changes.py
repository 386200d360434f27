"""A user's changes to a class, a bestiary monster or a file: lists add, and the rest replaces."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import create_model

from tabletop_odds.inputs.errors import lookup, slug, warn
from tabletop_odds.inputs.fields import to_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model.actions import HIT_DICE, Ability
from tabletop_tools.dnd.model.combatants import StatBlock, slot_kind, slot_level
from tabletop_tools.dnd.model.effects import Effect
from tabletop_tools.dnd.model.fields import Json

_ABILITIES = ("actions", "reactions", "smites", "legendary_actions", "lair_actions")
_ADDED_TO = (
    *(*_ABILITIES, "traits", "recovery", "legendary"),
    *("resistances", "vulnerabilities", "immunities", "condition_immunities"),
    *("absorbs", "bypassed_by", "forms", "provoked_by"),
)
_NAMED = (*_ADDED_TO, "attacks", "backup")
_LONE = ("death_burst", "when_hurt")
_fields: Json = {
    name: (it.annotation, it)
    for name, it in StatBlock.model_fields.items()
    if name in (*_NAMED, *_LONE, "slots", "saves")
}
_Lists = create_model("_Lists", __base__=Model, **_fields)


def _lists(fields: Json) -> Json:
    """Each is checked by itself, as they make sense together only once they are joined."""
    given = {name: it for name, it in fields.items() if name in _fields}
    return {name: it for name, it in _Lists.parse(given) if name in given}


def _name(item: Any) -> str:
    """An unnamed trait goes by the conditions and traits that it grants."""
    if isinstance(item, Effect) and (item.conditions or item.grants):
        return item.label
    return item if isinstance(item, str) else item.name or ""


def _replaces(new: Any, old: Any) -> bool:
    if _name(new) and slug(_name(new)) == slug(_name(old)):
        return True
    return not _name(new) and new == old.model_copy(update={"name": None})


def _slots(own: dict[str, int], given: dict[str, int]) -> dict[str, int]:
    """Spell slots are replaced all together, and other points one by one."""
    new_spell_slots = any(map(slot_level, given))
    kept = {name: n for name, n in own.items() if not (new_spell_slots and slot_level(name))}
    return kept | given if given else {}


def _abilities(lists: Json) -> list[Ability]:
    return [it for kind in _ABILITIES for it in lists.get(kind, ())]


def _stranded(lists: Json, had_spell_slots: bool) -> Iterator[Ability]:
    """The abilities that depend on an action or a slot which is no longer there."""
    actions, slots = {it.name for it in lists.get("actions", ())}, lists.get("slots", {})
    highest = max(map(slot_level, slots), default=0)
    for it in _abilities(lists):
        if (
            {it.during, getattr(it, "shares", None)} - {None, *actions}
            or (isinstance(it.uses, str) and it.uses not in slots)
            or (had_spell_slots and it.uses is None and (it.spell or 0) > highest)
        ):
            yield it


def _tidy(lists: Json, own: Json, given: Json) -> list[str]:
    """Drop whatever of its own the changes have left with no use. Returns the abilities lost."""
    yours, lost = _abilities(given), []
    had_spell_slots = any(map(slot_level, own.get("slots", ())))
    while gone := [it for it in _stranded(lists, had_spell_slots) if it not in yours]:
        lost += [it.name for it in gone]
        lists |= {k: [it for it in lists[k] if it not in gone] for k in _ABILITIES if k in lists}
    abilities = _abilities(lists)
    lowest = min((it.spell for it in abilities if it.spell and it.uses is None), default=10)
    used = {it.uses for it in abilities} | given.get("slots", {}).keys()
    slots = {
        n: it for n, it in lists.get("slots", {}).items() if n in used or slot_level(n) >= lowest
    }
    limited = {*slots, *(it.name for it in abilities if isinstance(it.uses, int)), HIT_DICE}
    limited |= {kind for name in slots if (kind := slot_kind(name))}
    lists["slots"] = slots
    lists["recovery"] = [
        it
        for it in lists.get("recovery", ())
        if it in given.get("recovery", ()) or {*map(slug, it.restores)} <= {*map(slug, limited)}
    ]
    return lost


def _summons(part: object) -> bool:
    """Whether anything in it, however deep, calls on reserves."""
    if isinstance(part, Model | dict):
        fields = dict(part)
        return bool(fields.get("summons") or fields.get("conjures")) or any(
            map(_summons, fields.values())
        )
    return isinstance(part, list | tuple) and any(map(_summons, part))


def _without(own: Json, unwanted: Sequence[object], whose: str) -> Json:
    lone = {kind: own[kind] for kind in _LONE if own.get(kind)}
    every = [*(it for kind in _NAMED for it in own.get(kind, ())), *lone.values()]
    known = dict.fromkeys(filter(None, map(_name, every)))
    gone = {slug(lookup(name, known, f"ability or defence of {whose}")) for name in unwanted}
    own = own | {kind: None for kind, it in lone.items() if slug(_name(it)) in gone}
    return own | {
        kind: [it for it in own[kind] if slug(_name(it)) not in gone]
        for kind in _NAMED
        if kind in own
    }


def changed(block: Json, changes: Json, unwanted: Sequence[object]) -> Json:
    """A stat block with these fields added or replaced, and without what is `unwanted`."""
    if changes.get("left_out"):
        changes = changes | {
            "left_out": [*block.get("left_out", ()), *to_list(changes["left_out"])]
        }
    if not (unwanted or changes.keys() & {*_ADDED_TO, "slots", "saves"}):
        return block | changes
    own, given = _without(_lists(block), unwanted, block.get("name", "it")), _lists(changes)
    lists = own | given
    for kind in given.keys() & own.keys() & set(_ADDED_TO):
        kept = [old for old in own[kind] if not any(_replaces(new, old) for new in given[kind])]
        lists[kind] = [*kept, *given[kind]] if given[kind] else []
    if given.get("legendary") == () and "legendary_actions" not in given:
        lists["legendary_actions"] = []
    if given.get("saves"):
        lists["saves"] = own.get("saves", {}) | given["saves"]
    if "slots" in given:
        lists["slots"] = _slots(own.get("slots", {}), given["slots"])
    if lost := _tidy(lists, own, given):
        warn(f"With these changes, {block.get('name', 'it')} can no longer use {listing(lost)}.")
    fields = block | changes | lists
    if "reserves" in block.keys() - changes.keys() and not _summons(fields):
        del fields["reserves"]
    return fields
