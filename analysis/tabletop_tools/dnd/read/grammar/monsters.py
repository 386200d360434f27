"""A whole stat block, as the fields of a combatant. Whatever is not played is listed."""

import re
from collections import Counter

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.read.formats.printed import DESCRIPTION, SECTIONS, Printed
from tabletop_tools.dnd.read.grammar import (
    abilities,
    body,
    changes,
    combos,
    headings,
    routines,
    turns,
)
from tabletop_tools.dnd.read.grammar.draft import Draft, Finder
from tabletop_tools.dnd.read.grammar.headings import Ability
from tabletop_tools.dnd.read.grammar.notes import Notes
from tabletop_tools.dnd.read.grammar.routines import Repertoire, Routine
from tabletop_tools.dnd.read.grammar.spellbook import Spellbook
from tabletop_tools.dnd.read.grammar.wording import Json, is_rules

MAX_ENTRIES = 100
_LEGENDARY_USES = re.compile(
    r"(?:can take|has) (\d+) legendary actions|^(?:legendary action uses: )?(\d)\b"
)
_BORROWS = re.compile(r"@ (?:makes (?:an?|\d) [\w ]+ attacks?|attacks [\w ]+)$")
_HEADS_A_LIST = re.compile("(?:1 of the following|following(?! effect| save))(?! spells)|below")


def _fighting_form(every: list[Ability]) -> str:
    """A hybrid, or else the form in which it can do most."""
    forms = Counter(word for it in every for word in it.forms.split() if word != "or")
    return "hybrid" if "hybrid" in forms or not forms else forms.most_common(1)[0][0]


def _read_own(draft: Draft, own: list[Ability]) -> None:
    """What is listed under an ability that we cannot read has that one's unknown limits."""
    heading = None
    for it in own:
        text = " ".join(sentence.plain for sentence in it.sentences)
        stands_alone = it.limits or it.name.endswith("casting") or " attack" in text[:40]
        listed = heading is not None and heading.section == it.section and not stands_alone
        if not listed and abilities.read(draft, it):
            heading = None
        else:
            draft.notes.unread(it.name, it.sentences)
            heading = heading if listed else it if _HEADS_A_LIST.search(text) else None
    for it, kind, value in draft.changes:
        if not changes.make(draft, it, kind, value):
            draft.notes.unread(it.name, it.sentences, in_part=True)


def _routines(draft: Draft, it: Ability, every: list[Ability], absent: set[str]) -> list[Routine]:
    free = draft.arsenal.free
    weapons = {n: a["range"] for n, a in free.items() if "to_hit" in a and "spell" not in a}
    cantrip = any("cantrip" in sentence.plain for sentence in it.sentences)
    actions = [a.name for a in every if a.section == "actions" and a.name != "Multiattack"]
    known = Repertoire(
        names=[*actions, *draft.spellbook.every_name],
        melee=[n for n in weapons if weapons[n] == "melee" and not n.endswith(turns.GRAPPLE)],
        ranged=[n for n in weapons if weapons[n] == "ranged"] or list(draft.arsenal.thrown),
        spells={
            by: [name for name in names if name in free or not cantrip]
            for by, names in draft.spellbook.cast_by.items()
        },
    )
    found, unread = combos.add(draft.arsenal, *routines.read(it.sentences, known))
    draft.notes.unread(it.name, unread, in_part=bool(found))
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
    name = it.name if it.name in first or first in it.name else f"{it.name}: {first}"[:80]
    if special := draft.arsenal.special.get(first):
        if "precast" not in special:
            draft.add_action(it, _on_its_tab(special) | {"name": name})
    elif attacks := draft.arsenal.attacks(routine):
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
    for it in borrowing:
        uses = _LEGENDARY_USES.search(it.sentences[0].plain) if it.sentences else None
        if uses and it.name in {"", "Legendary Action Uses"}:
            draft.fields["legendary_uses"] = int(uses[1] or uses[2])
        elif not abilities.read(draft, it):
            for routine in filter(None, _routines(draft, it, every, absent)):
                _add_borrowed(draft, it, routine)
    allowed = [routine for it in multiattacks for routine in _routines(draft, it, every, absent)]
    draft.fields |= turns.plan(draft.arsenal, list(filter(None, allowed)))
    if "heads" in draft.fields and len(draft.fields["attacks"]) == 1:
        draft.fields["attacks"][0]["count"] = draft.fields["heads"]["count"]
    draft.spellbook.finish(draft.fields)
    _note_the_unused(draft)


def read(block: Printed, find: Finder, notes: Notes, form: str | None = None) -> Json:
    """With no `form`, a shapechanger takes the one in which it fights."""
    if len(block.entries) > MAX_ENTRIES:
        raise InputError(f"it has more than {MAX_ENTRIES} paragraphs. Cut the text at its end.")
    fields = body.read(block, form, notes)
    every = headings.read(block)
    for it in every:
        if it.section in SECTIONS:
            continue
        if it.section != DESCRIPTION and any(is_rules(s.plain) for s in it.sentences):
            notes.unread(f"{it.section.title()} {it.name}".strip()[:80], it.sentences)
        elif it.sentences:
            notes.aside(it.section[:80], f'no rules in "{it.sentences[0].printed[:60]}..."')
    every = [it for it in every if it.section in SECTIONS]
    draft = Draft(fields, notes, Spellbook(block, fields, notes), find)
    _read_all(draft, every, form or _fighting_form(every))
    return fields | notes.fields()
