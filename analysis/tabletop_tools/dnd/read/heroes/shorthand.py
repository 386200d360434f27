"""A hero in a line, such as `paladin 5 / warlock 2 with sentinel and a +1 shield`."""

import re

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.heroes import catalogue, classes, gear

_LEVEL = re.compile(
    r"(?i)\b(?:(?:level|lvl|lv|l)\.? ?(\d+)|(\d+)(?:st|nd|rd|th)[ -]level)\b|(?<=[a-z)]) ?(\d+)$"
)
_EXTRAS = re.compile(r"(?i)(.*?\d.*?)(?: with (.+)|(?<=\d) ?\((.+)\))")
_LEVELS_LAST = re.compile(r"(\D+) (\d+(?:/\d+)+)")
_BETWEEN = re.compile(r"(?i)(?:[,;]| and | & )(?![^(]*\))")


def _one_class(text: str) -> Json:
    """The class, and any level, of `fighter 5`, `level 5 fighter` or `5th-level fighter`."""
    levels = [next(filter(None, found)) for found in _LEVEL.findall(text)]
    if len(levels) != 1:
        return {"class": text}
    return {"class": _LEVEL.sub("", text).replace("()", "").strip(" ,"), "level": levels[0]}


def _parts(text: str) -> list[Json]:
    """Each class of one or several."""
    pieces = [text] if classes.is_yaml(text) else re.split("[+/,]", text)
    parts = [_one_class(it.strip()) for it in pieces]
    several = all("level" in it or classes.nearly(it["class"]) for it in parts)
    return parts if several and all(it["class"] for it in parts) else [_one_class(text)]


def levels(text: str, level: object) -> Json:
    """The level of each class: its own, or else from `level`, which may be like `5/2`."""
    parts = _parts(text)
    given = [] if level is None else str(level).split("/")
    if len(given) == len(parts):
        parts = [{"level": each.strip()} | it for it, each in zip(parts, given, strict=True)]
    if len(parts) > 1 and not all("level" in it for it in parts):
        raise InputError(f"each class of {text} needs its level, as in paladin 5 / warlock 2.")
    if "level" not in parts[0]:
        raise InputError(f"{text} needs a level, as in {text} 5, or {{class: {text}, level: 5}}.")
    found = {it["class"]: it["level"] for it in parts}
    if len(found) < len(parts):
        raise InputError("a hero takes each class once. Put a comma between heroes.")
    return found


def has_extras(text: str) -> bool:
    found = _EXTRAS.match(text)
    return bool(found and classes.nearly(found[1]))


def hero(text: str) -> Json:
    """Its `class` and any `level`, or its `classes`; and any subclass, feats and items."""
    fields: Json = {}
    if has_extras(text) and (found := _EXTRAS.fullmatch(text)):
        text = found[1]
        for it in filter(None, map(str.strip, _BETWEEN.split(found[2] or found[3]))):
            if gear.is_of_metal(words := re.sub("(?i)^an? ", "", it)):
                fields["weapon"] = words
                continue
            subclass = classes.is_yaml(it) or (
                classes.srd_subclass(it) and not catalogue.is_known(it)
            )
            kind = "subclass" if subclass else "feats" if catalogue.is_a_feat(it) else "items"
            if found[3] and kind == "items" and not catalogue.is_known(it, or_nearly=True):
                kind = "subclass"  # as in fighter 5 (battle master)
            fields.setdefault(kind, []).append(it)
    if (found := _LEVELS_LAST.fullmatch(text)) and len(classes.named_in(text)) > 1:
        return {"classes": levels(found[1], found[2])} | fields
    parts = _parts(text)
    if 1 < len(parts) == len({it["class"] for it in parts if "level" in it}):
        return {"classes": levels(text, None)} | fields
    return (parts[0] if len(parts) == 1 else {"class": text}) | fields
