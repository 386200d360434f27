"""A day as people write one: fights and rests, in order."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import model_validator

from tabletop_odds.inputs.errors import InputError, brief, field_name, lookup
from tabletop_odds.inputs.fields import Name, choice, structured, to_list
from tabletop_odds.inputs.models import Model
from tabletop_tools.dnd.model.lineups import SIDES
from tabletop_tools.dnd.read import bestiary, names
from tabletop_tools.dnd.read.resolve import InEdition, Side

SHORT_REST, LONG_REST = RESTS = ("short rest", "long rest")
MAX_FIGHTS, MAX_STEPS = 30, 60
_THEN = re.compile(r"(?i);|\n|->|→|,? (?:and )?then ")
_REST = re.compile(r"(?i)(?:(?:take )?an? )?((?:\w+[ _-])?rest|(?:short|long)[ _-]?\w+)\.?")


class Step(Model):
    """A rest, or a fight with these monsters."""

    rest: Annotated[str, choice(*RESTS)] | None = None
    monsters: Side | None = None
    name: Name | None = None
    surprised: Annotated[str, choice("nobody", *SIDES)] = "nobody"

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.rest) == bool(self.monsters) or (self.rest and self.surprised != "nobody"):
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


def _fields(item: object, edition: int) -> object:
    if isinstance(item, Step):
        return item
    if rest := _rest(item):
        return {"rest": rest}
    if not (isinstance(item, Mapping) and {"monsters", "rest"} & {*map(field_name, item)}):
        item = {"monsters": item}
    given: dict[str, Any] = {field_name(name): it for name, it in item.items()}
    if str(given.get("rest")).lower() in {"short", "long"}:
        given["rest"] += " rest"
    if given.get("monsters") is not None:
        given["monsters"] = InEdition(given["monsters"], edition)
    return given


def steps(day: object, edition: int) -> list[object]:
    """Each step's fields. The limits are checked before any monster is looked up."""
    try:
        found = [_fields(item, edition) for item in _items(day)]
    except InputError as error:
        raise InputError(f"day: {error}") from None
    rests = sum(bool(it.get("rest") if isinstance(it, dict) else vars(it)["rest"]) for it in found)
    if len(found) - rests > MAX_FIGHTS or len(found) > MAX_STEPS:
        raise InputError(
            f"day: this is over the limit of {MAX_FIGHTS} fights, and {MAX_STEPS} steps in all."
        )
    if len(found) == rests:
        raise InputError(
            f"day: {brief(day)} has no fight. Write it like: 4 goblins; short rest; 2 ogres."
        )
    return found
