"""From what people give, such as names, files and changes to those, to combatants and sides."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tabletop_odds.inputs.errors import (
    InputError,
    brief,
    by_meaning,
    field_name,
    located,
    lookup,
    slug,
    warn,
)
from tabletop_odds.inputs.fields import structured, to_list, to_whole
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.model import fields as f
from tabletop_tools.dnd.model.actions import Action
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS, Json
from tabletop_tools.dnd.read import bestiary, changes, files, names
from tabletop_tools.dnd.read.heroes import building, classes

_Shorthand = Annotated[None, Field(exclude=True)]
"""A name that `Combatant.resolve` replaces with a stat block."""

SOURCES = ("srd", "file", "class", "classes", "preset")
_NEEDS = {"area_targets": "srd", "monster": "file", "without": "class, srd or file"} | {
    name: "class" for name in (*building.CHOICES, *building.SCORES) if name != "strength"
}
_SYNONYMS = {
    **{"hit_points": "hp", "armor_class": "ac", "armour_class": "ac", "init": "initiative"},
    **{"cr": "challenge", "saving_throws": "saves"},
    **{f"damage_{it}": it for it in ("resistances", "vulnerabilities", "immunities")},
}


def _areas(part: object) -> Iterator[Json]:
    """Every area that deals damage."""
    if isinstance(part, dict) and "area" in part and part["damage"] != "0":
        yield part
    for inner in (
        part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    ):
        yield from _areas(inner)


def _catching(block: Json, targets: object) -> None:
    count, areas = to_whole(targets, 1, f.MAX_COMBATANTS), list(_areas(block))
    for attack in areas:
        for name in ("area", "friendly_fire", "sculpted", "timing", "difficult"):
            attack.pop(name, None)
        attack["targets"] = count
    if not areas:
        warn(f"area_targets does nothing for {block['name']}, which has no area that we play.")


def _one_from_file(path: object, wanted: object) -> Json:
    entries = files.entries(names.unquoted(str(path)), wanted)
    if any(names.holds_a_file(entry) for _, entry in entries):
        raise InputError(
            f"{path} names other files. Give it as a whole side, or name one of those."
        )
    missing = {
        it["name"]: it.pop("missing")
        for _, it in entries
        if isinstance(it, dict) and "missing" in it
    }
    found = [Combatant.parse(entry, where) for where, entry in entries]
    if wanted is not None:
        name = lookup(wanted, [it.name for it in found], f"monster in {path}")
        found = [it for it in found if it.name == name]
    elif len(found) != 1:
        raise InputError(
            f"{path} holds {len(found)} combatants, where one is needed. Say which, as in "
            f"{{file: {path}, monster: {found[0].name if found else 'its name'}}}."
        )
    return found[0].plain() | {"missing": missing.get(found[0].name)}


def _stop_if_weaker(block: Json, given: Json) -> None:
    """Unless the user has given the attacks that we could not read, or does `without` them."""
    missing = dict(block.pop("missing", None) or given.pop("missing", None) or {})
    spared = {slug(str(it)) for it in to_list(given.get("without"))} & {*map(slug, missing)}
    if spared:
        given["without"] = [it for it in to_list(given["without"]) if slug(str(it)) not in spared]
    lost = [name for name in missing if slug(name) not in spared]
    if lost and not (block and "attacks" in given):
        fields = block or given
        known = next(
            (it for it in fields.get("attacks", []) if "to_hit" in it),
            {"to_hit": 5, "damage": "2d6+3"},
        )
        line = ", ".join(
            f"{it}: {known[it]}" for it in ("name", "to_hit", "damage", "type") if it in known
        )
        counts = lost[0].endswith(("Multiattack", " Actions"))
        what = "how many attacks it makes" if counts else "what damage it deals"
        words = missing[lost[0]][:400]
        quoted = f'Its {lost[0]} says: "{words}"' if words else "We found no attack in it."
        raise InputError(
            f"we cannot tell {what}, so the odds would be for a weaker {fields['name']}. "
            f"{quoted} Beside `file`, add a line like "
            f"`attacks: [{{count: 2, {line}}}]`, with its own numbers. "
            f"Or add `without: [{', '.join(lost)}]` to go on without that."
        )


def _named(given: Json) -> Json:
    """The stat block that a shorthand brings in. The shorthand is taken out of `given`."""
    if "srd" in given:
        return bestiary.fields(given.pop("srd"), f.edition(given.get("edition") or 2014))
    if "file" in given:
        return _one_from_file(given.pop("file"), given.pop("monster", None))
    for name in given.keys() & {"class", "classes"}:
        return building.hero(given.pop(name), given)
    if "preset" in given:
        preset = lookup(given.pop("preset"), ["average", *classes.names()], "preset")
        if preset != "average":
            return building.hero(preset, given)
        if "level" not in given:
            raise InputError("preset needs a level, as in {preset: average, level: 5}.")
        return bestiary.average_character(to_whole(given["level"], 1, f.MAX_LEVEL))
    return {}


def _as_printed(given: Json) -> Json:
    """Take values as a stat block prints them: `18 (4d8)`, or a dash for nothing."""
    for name in given.keys() & {"hp", "ac", "initiative", "challenge"}:
        if isinstance(given[name], str):
            given[name] = f.without_note(given[name])
    for name in given.keys() & {"resistances", "immunities"}:
        lines = [it for it in f.defence_lines(given[name]) if " from " in it]
        if materials := [it for line in lines for it in f.defences_in_words(line)[1]]:
            given.setdefault("bypassed_by", materials)
    for name in [name for name, value in given.items() if f.is_blank(value) and name != "name"]:
        field = StatBlock.model_fields.get(name)
        if field and not field.is_required():
            given[name] = field.default
    if given.get("challenge") is not None and "xp" not in given:
        given["xp"] = bestiary.xp_for(f.challenge(given["challenge"]))
    return given


def potions(count: int, edition: object) -> Json:
    """In 2024, to drink one or to give it takes only a bonus action."""
    how = {"uses": count, "consumable": True, "bonus": f.edition(edition or 2014) == 2024}
    return {"name": "Potion of Healing", "heal": "2d4+2", "range": 5, **how}


def _is_called(action: Any, name: str) -> bool:
    return isinstance(action, Mapping | Action) and dict(action).get("name") == name


def _with_potions(fields: Json) -> Json:
    if not f.is_blank(given := fields.pop("potions", None) or "-"):
        carried = potions(to_whole(given, 0, 50), fields.get("edition"))
        others = [
            it for it in to_list(fields.get("actions")) if not _is_called(it, carried["name"])
        ]
        fields["actions"] = [*others, carried]
    return fields


def _with_forms(fields: Json, edition: object) -> Json:
    """Bring in each creature that an effect names as a `form`.

    Whoever changes only itself keeps its own mind, and so its own mental saves.
    """
    year = f.edition(edition or 2014)
    forms = [one(it, year, "forms") for it in to_list(fields.get("forms"))[:MAX_COMBATANTS]]
    actions = [
        deepcopy(it) if isinstance(it, dict) else it for it in to_list(fields.get("actions"))
    ]
    for action in (it for it in actions if isinstance(it, dict)):
        for effect in (it for it in to_list(action.get("effects")) if isinstance(it, dict)):
            if effect.get("form") and slug(str(effect["form"])) not in [
                slug(it.name) for it in forms
            ]:
                form = one(effect["form"], year, "form")
                if Fraction(form.challenge or 0) > to_whole(fields.get("level", 20), 1, 20):
                    raise InputError(
                        f"a {form.name} has a challenge rating of {form.challenge}, which is over "
                        "this hero's level. Choose another form."
                    )
                if action.get("self_only") and isinstance(saves := fields.get("saves"), dict):
                    mind = {name: saves.get(name, 0) for name in f.ABBREVIATIONS[3:]}
                    form = form.model_copy(update={"saves": form.saves | mind})
                forms, effect["form"] = [*forms, form], form.name
    return fields | {"forms": forms, "actions": actions} if forms else fields


def _point_to_the_bestiary(name: object) -> None:
    if isinstance(name, str) and any(bestiary.find(name, it) for it in bestiary.EDITIONS):
        raise InputError(f"to start from the bestiary, write `srd: {name}`. Otherwise give its hp.")


class Combatant(StatBlock):
    """A stat block that can be given by name, as in `Combatant(srd="ogre", hp=80)`."""

    srd: _Shorthand = None
    area_targets: _Shorthand = None
    preset: _Shorthand = None
    file: _Shorthand = None
    monster: _Shorthand = None
    potions: _Shorthand = None
    without: _Shorthand = None

    def __init__(self, /, **given: object) -> None:
        super().__init__(**self.resolve(given))

    @classmethod
    def resolve(cls, data: Any) -> Any:
        """A name, `srd`, `file`, `class` or `preset` brings in a stat block to change."""
        data = structured(data)
        if isinstance(data, str) and (pasted := files.from_text(data, brief(data, 30))):
            if len(pasted) > 1:
                raise InputError(f"this text holds {len(pasted)} stat blocks, where one is needed.")
            return pasted[0][1]
        data = names.entry(data) if isinstance(data, str | Path | Mapping) else data
        if not isinstance(data, Mapping):
            return data
        meant = by_meaning(
            data.items(), lambda it: _SYNONYMS.get(n := field_name(it), n), "A combatant"
        )
        given = _as_printed(meant)
        if len(sources := [name for name in SOURCES if name in given]) > 1:
            raise InputError(f"{listing(sources)} each bring a stat block. Keep one.")
        if "srd" in given and "level" in given:
            raise InputError("level goes with a class or a preset. A monster has a challenge.")
        _stop_if_weaker(block := _named(given), given)
        if block.get("from_bestiary"):
            if (targets := given.pop("area_targets", None)) is not None:
                _catching(block, targets)
            if "attacks" in given:  # The rest of its usual turn goes with them.
                block = {name: it for name, it in block.items() if name not in ("backup", "heads")}
                for action in block.get("actions", []):
                    action.pop("alongside", None)
        if not block and "hp" not in given:
            _point_to_the_bestiary(given.get("monster") or given.get("name"))
        unwanted = given.pop("without", None) if block else None
        if stray := [name for name in given if name in _NEEDS]:
            name = stray[0]
            raise InputError(f"{name} goes with {_NEEDS[name]}. Add that, or remove {name}.")
        edition = given.get("edition") or block.get("edition")
        block, given = _with_forms(block, edition), _with_forms(given, edition)
        fields = changes.changed(block, given, to_list(unwanted)) if block else given
        if reserves := to_list(fields.get("reserves")):
            fields["reserves"] = [cls.parse(it, "reserves") for it in reserves[:MAX_COMBATANTS]]
        return _with_potions(fields)


def monster(name: str, edition: int = 2014) -> Combatant:
    """A monster from the bestiary of 2014 or 2024."""
    return Combatant.parse({"srd": name, "edition": edition})


def hero(name: str, level: int, edition: int = 2014, **changes: object) -> Combatant:
    """An ordinary hero of one of the twelve classes. `changes` are as in a party's file."""
    return Combatant.parse({"class": name, "level": level, "edition": edition} | changes)


def with_any_hp(given: object) -> object:
    """Where only damage matters, a combatant that is written out needs no hit points."""
    fields = structured(given)
    if isinstance(fields, Mapping) and not {*SOURCES, "hp", "hit_points"} & {
        *map(field_name, fields)
    }:
        return {"hp": 1, **fields}
    return given


MAX_DEPTH = 3
"""A side's file may name files that name files."""


WITH_PATHS = {"file", "class", "classes", "subclass", "feats", "items", "form"}


def _beside(value: Any, folder: Path) -> Any:
    """With each file that is in this folder by its whole path."""
    if isinstance(value, Mapping):
        return {_beside(name, folder): it for name, it in value.items()}
    if isinstance(value, str) and names.is_file(near := str(folder / value)):
        return near
    items = to_list(value)
    listed = isinstance(value, list) or (len(items) > 1 and any(map(classes.is_yaml, items)))
    return [_beside(it, folder) for it in items] if listed else value


def in_edition(item: object, edition: int | None, folder: Path | None = None) -> object:
    """A name as fields, in this edition unless it has its own, with any file found in `folder`."""
    if not isinstance(item := structured(item), str | Path | Mapping) or (
        isinstance(item, str) and "\n" in item
    ):
        return item
    fields = names.entry(item)
    given = {field_name(name): name for name in fields}
    if folder:
        fields = {
            n: _beside(it, folder) if field_name(n) in WITH_PATHS else it
            for n, it in fields.items()
        }
    preset = "preset" in given and slug(str(fields[given["preset"]])) != "average"
    unsaid = (preset or given.keys() & {"srd", "class", "classes"}) and "edition" not in given
    return {**fields, "edition": edition} if unsaid and edition else fields


def _whole_file(item: object) -> str | Path | None:
    """The path, of an item that says nothing else."""
    only = isinstance(item, Mapping) and [*map(field_name, item)] == ["file"]
    path = next(iter(item.values())) if only and isinstance(item, Mapping) else None
    return path if path is None or isinstance(path, Path) else names.unquoted(str(path))


def _from_file(path: str | Path, edition: int | None, depth: int = 1) -> Iterator[files.Entry]:
    if depth > MAX_DEPTH:
        raise InputError(f"{path} names itself, or files nest past the limit of {MAX_DEPTH}.")
    for where, given in files.entries(path):
        item = in_edition(given, edition, Path(path).parent)
        if inner := _whole_file(item):
            yield from _from_file(inner, edition, depth + 1)
        else:
            yield where, item


def _parted(item: object, edition: int) -> Sequence[object]:
    shorthand = (
        isinstance(item, str)
        and "\n" not in item
        and (names.is_file(item) or isinstance(structured(item), str))
    )
    return names.split(str(item), edition) if shorthand else [item]


def _items(value: object, edition: int | None) -> Iterator[files.Entry]:
    """Each with its place, if it is from a file."""
    value = value if isinstance(value, str) and names.is_file(value) else structured(value)
    listed = [value] if isinstance(value, str) else to_list(value)
    for given in (each for it in listed for each in _parted(it, edition or 2014)):
        if isinstance(given, str) and "\n" in given:
            pasted = files.from_text(given, brief(given, 30))
            lines = (in_edition(it, edition) for it in names.split(given, edition or 2014))
            yield from (("", it) for it in ([fields for _, fields in pasted] or lines))
        elif path := _whole_file(item := in_edition(given, edition)):
            yield from _from_file(path, edition)
        else:
            yield "", item


def _entries(value: object, edition: int | None) -> list[files.Entry]:
    entries = list(_items(value, edition))
    if not 0 < len(entries) < MAX_COMBATANTS:
        raise InputError(
            f"a side needs someone in it, and the limit is {MAX_COMBATANTS} combatants in all."
        )
    return entries


def one(given: object, edition: int = 2014, where: str = "") -> Combatant:
    """A single combatant, whose name is of this edition unless it has its own."""
    with located(where):
        given = in_edition(given, edition)
    return Combatant.parse(given, where)


def side(given: object, edition: int = 2014, where: str = "") -> tuple[Combatant, ...]:
    """Shorthand, a file, or a list of names, files and combatants."""
    with located(where):
        entries = _entries(given, edition)
    who = "hero" if where == "party" else "monster" if where.endswith("monsters") else "item"
    return tuple(
        Combatant.parse(item, f"{where}: {file}" if where and file else file or place)
        for n, (file, item) in enumerate(entries, 1)
        for place in [where and f"{where}, {who} {n}"]
    )


def _plain(value: object) -> object:
    return value.plain() if isinstance(value, Model) else str(value)


def records(given: object) -> list[Json]:
    """A side as plain values, with its files read. Names stay names, tied to no edition."""
    found = []
    for where, item in _entries(given, None):
        fields = {field_name(n): it for n, it in item.items()} if isinstance(item, Mapping) else {}
        if (where or "file" in fields or not fields) and not fields.keys() & {*SOURCES} - {"file"}:
            fields = Combatant.parse(item, where).plain()
        if "classes" in fields:
            fields["classes"] = building.levels(fields["classes"], None)
        found.append(json.loads(json.dumps(fields, default=_plain)))
    return found


def read(path: str | Path, edition: int = 2014) -> list[Combatant]:
    """Every combatant in a file of any kind that we read. Its names are of this `edition`.

    Each one's `left_out` has the sentences of its stat block that were not understood.
    """
    path = path if isinstance(path, Path) else names.unquoted(path)
    found, entries = [], list(_from_file(path, f.edition(edition)))
    for where, item in entries:
        try:
            found.append(Combatant.parse(item, where))
        except InputError as error:
            if len(entries) == 1 or "missing" not in item:
                raise
            warn(f"One stat block is passed over. {error}")
    return found


def edition_in(data: Mapping[Any, Any]) -> int:
    """The first that is given. If it is no edition, the field's own check will say so."""
    given = {field_name(name): value for name, value in data.items()}.get("edition")
    try:
        return min(map(f.edition, to_list(given)), default=2014)
    except InputError:
        return 2014


def warn_of_the_unarmed(combatants: Iterable[StatBlock]) -> None:
    for combatant in combatants:
        if not combatant.every_attack:
            warn(f"{combatant.name} has no attack.")


Readers = Mapping[str, Callable[[Any, int, str], object]]


class WithSides(Model):
    """A notebook's parameters, with a reader for each that may hold names and files."""

    readers: ClassVar[Readers] = {"party": side, "monsters": side}

    @classmethod
    def resolve(cls, data: Any) -> Any:
        def read(name: str, value: object) -> object:
            unsaid = name not in cls.readers or value is cls.model_fields[name].default
            return value if unsaid else cls.readers[name](value, year, name)

        year = edition_in(data)
        return {name: read(field_name(name), value) for name, value in data.items()}

    @classmethod
    def records(cls, name: str, given: Mapping[str, Any]) -> Any:
        if cls.readers.get(name) is one:
            return in_edition(given[name], None)
        return records(given[name]) if name in ("party", "monsters", "builds") else None
