"""Values in a hero's files that depend on its edition, its level or its numbers."""

import math
import re
from collections.abc import Mapping
from typing import Any

from tabletop_odds.inputs.errors import InputError, brief, lookup

_FROM = re.compile(r"from (\d{1,2})")
_MINIMUM = re.compile(r" min ?(\d{1,4})$")
_NAMED = re.compile(r"\$(?:\(([^()]*)\)|(\w+))")


def chosen(value: Any, level: int, edition: int) -> Any:
    """With each `{2014: a, 2024: b}` and `{from 1: a, from 5: b}` settled.

    A feature whose `level` is for the other edition comes to nothing.
    """
    if isinstance(value, list):
        return [it for item in value if (it := chosen(item, level, edition)) is not None]
    if not isinstance(value, Mapping):
        return value
    if value and set(value) <= {"2014", "2024"}:
        return chosen(value.get(str(edition)), level, edition)
    starts = [_FROM.fullmatch(str(key)) for key in value]
    if value and all(starts):
        reached = [(int(it[1]), it[0]) for it in starts if it and int(it[1]) <= level]
        return chosen(value[max(reached)[1]], level, edition) if reached else None
    settled = {key: chosen(item, level, edition) for key, item in value.items()}
    if settled.get("level", 1) is None:
        return None
    return {key: item for key, item in settled.items() if item is not None}


def _value(formula: str, names: Mapping[str, Any]) -> Any:
    """One name, or a sum of products of names and whole numbers, which may have a minimum."""
    if floor := _MINIMUM.search(formula):
        return max(int(floor[1]), _value(f"{formula[: floor.start()]} + 0", names))
    terms = [[word.strip() for word in term.split("*")] for term in formula.split("+")]
    found = [[w if w.isdigit() else names[lookup(w, names, "$name")] for w in t] for t in terms]
    if len(found) == len(found[0]) == 1:
        return found[0][0]
    try:
        return sum(math.prod(map(int, term)) for term in found)
    except (TypeError, ValueError):
        raise InputError(f"{brief(formula)} can add and multiply only whole numbers.") from None


def filled(value: Any, names: Mapping[str, Any]) -> Any:
    """With each `$name` and `$(a + 2 * b)` replaced."""
    if isinstance(value, list):
        return [filled(item, names) for item in value]
    if isinstance(value, Mapping):
        return {filled(key, names): filled(item, names) for key, item in value.items()}
    if not isinstance(value, str):
        return value
    if whole := _NAMED.fullmatch(value):
        return _value(whole[1] or whole[2] or "", names)
    return _NAMED.sub(lambda m: str(_value(m[1] or m[2] or "", names)), value).replace("+-", "-")
