"""A day as people write one: fights and rests, in order."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import model_validator

from tabletop_odds.inputs.errors import InputError, brief, field_name, located, lookup
from tabletop_odds.inputs.fields import Name, choice, structured, to_list
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.ground import Distance, OwnCeiling, OwnRoom
from tabletop_tools.dnd.model.lineups import SIDES
from tabletop_tools.dnd.read import bestiary, names
from tabletop_tools.dnd.read.resolve import Combatant, side

SHORT_REST, LONG_REST = RESTS = ("short rest", "long rest")
MAX_FIGHTS, MAX_STEPS = 30, 60
_STEP = {"monsters", "rest"}
_THEN = re.compile(r"(?i);|\n|->|→|,? (?:and )?then ")
_REST = re.compile(r"(?i)(?:(?:take )?an? )?((?:\w+[ _-])?rest|(?:short|long)[ _-]?\w+)\.?")


class Step(Model):
    """A rest, or a fight with these monsters."""

    rest: Annotated[str, choice(*RESTS)] | None = None
    monsters: tuple[Combatant, ...] | None = None
    name: Name | None = None
    surprised: Annotated[str, choice("nobody", *SIDES)] = "nobody"
    distance: Distance | None = None
    room: OwnRoom | None = None
    ceiling: OwnCeiling | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.rest) == bool(self.monsters) or (
            self.rest and self.changed() - {"rest", "name"}
        ):
            raise InputError("a step is a rest, or a fight with monsters. Give one.")
        return self

    @property
    def label(self) -> str:
        return self.name or self.rest or names.in_words(self.monsters or ())


def _rest(item: object) -> str | None:
    text = item.strip() if isinstance(item, str) else ""
    found = _REST.fullmatch({"sr": SHORT_REST, "lr": LONG_REST}.get(text.lower(), text))
    if not found or names.is_file(found[0]) or bestiary.find(found[1]):
        return None
    if found[1].lower() == "rest":
        raise InputError("say which rest: short rest or long rest.")
    return lookup(re.sub("(?i)(?<=short|.long)(?=rest)", " ", f" {found[1]}"), RESTS, "rest")


def _in_text(text: str) -> Iterator[str]:
    """Commas part the monsters of one fight, but a rest among them parts two fights."""
    for piece in [text] if names.is_file(text) else _THEN.split(text):
        fight: list[str] = []
        for item in piece.split(","):
            if _rest(item):
                yield from (",".join(fight), item)
                fight = []
            else:
                fight.append(item)
        yield ",".join(fight)


def _items(day: object) -> Iterator[object]:
    day = structured(day)
    for item in _in_text(day) if isinstance(day, str) else to_list(day):
        one_line = isinstance(item := structured(item), str) and "\n" not in item
        yield from (it.strip() for it in _in_text(item) if it.strip()) if one_line else [item]


def _fields(item: Any) -> dict[str, Any]:
    if rest := _rest(item):
        return {"rest": rest}
    if not (isinstance(item, Step | Mapping) and _STEP & {*map(field_name, dict(item))}):
        return {"monsters": item}
    given = {field_name(name): it for name, it in dict(item).items()}
    if str(given.get("rest")).lower() in {"short", "long"}:
        given["rest"] += " rest"
    return given


def steps(day: object, edition: int, where: str) -> list[dict[str, Any]]:
    """Each step's fields. The limits are checked before any monster is looked up."""
    with located(where):
        found = list(map(_fields, _items(day)))
        fights = sum(not it.get("rest") for it in found)
        if fights > MAX_FIGHTS or len(found) > MAX_STEPS:
            raise InputError(
                f"this is over the limit of {MAX_FIGHTS} fights, and {MAX_STEPS} steps in all."
            )
        if not fights:
            raise InputError(
                f"{brief(day)} has no fight. Write it like: 4 goblins; short rest; 2 ogres."
            )
    for n, it in enumerate(found, 1):
        if it.get("monsters") is not None:
            it["monsters"] = side(it["monsters"], edition, f"{where}, item {n}, monsters")
    return found
