"""The values of a sweep, and the parameters that each one stands for."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tabletop_odds.inputs.errors import (
    InputError,
    brief,
    field_name,
    guess,
    heard,
    lookup,
    slug,
    warn,
)
from tabletop_odds.inputs.fields import tidy
from tabletop_odds.inputs.models import MAX_ERRORS_SHOWN, Model
from tabletop_tools.app.catalogue import Notebook

MAX_VALUES = 200
_NUMBER = r"(-?\d{0,12}\.?\d{1,12})(%?)"
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|\.\.|to) ?{_NUMBER}(?: ?(?::|by|step) ?{_NUMBER})?")
_KNOWN_BY = ("name", "srd", "class")


class Case(NamedTuple):
    value: str
    parameters: Model
    warnings: list[str]


def _each(text: str) -> list[str]:
    """The values of a range, such as `1-6`, `10-50:10` or `10%-90%:20%`; or else just the one."""
    match = _RANGE.fullmatch(re.sub(r"(?<=\d),(?=\d{3}\b)", "", tidy(text).lower()))
    if not match or os.path.exists(text):
        return [text]
    first, last, step = (Decimal(number or 1) for number in match.groups()[::2])
    if first > last:
        raise InputError(f"the range {text} runs backwards. Put the lower end first.")
    if step <= 0 or (not match[5] and (first % 1 or last % 1)):
        raise InputError(f"the range {text} needs a step above 0, as in 0.1-0.5:0.1.")
    sign, count = "%" * any(match.groups()[1::2]), int((last - first) / step) + 1
    return [f"{(first + n * step).normalize():f}{sign}" for n in range(min(count, MAX_VALUES + 1))]


def expanded(typed: Iterable[str]) -> list[str]:
    values = [value for text in typed for value in _each(text)]
    if options := [value for value in values if re.match("--?[a-zA-Z]", value)]:
        raise InputError(f"there is no option {options[0]}. Choose from -p, -f and --out.")
    if len(values) > MAX_VALUES:
        raise InputError(f"a sweep is limited to {MAX_VALUES} values. Take longer steps.")
    if len(set(values)) < len(values):
        warn("A value that is given twice is run once.")
    return list(dict.fromkeys(values))


def _names(*records: Any) -> list[str]:
    return [
        str(it[key]) for it in records if isinstance(it, Mapping) for key in _KNOWN_BY if key in it
    ]


def _chosen(step: str, full: list[Any], short: list[Any]) -> list[int]:
    """The items that a step of a path names, by number or by name."""
    if step.isdecimal():
        if not 1 <= int(step[:9]) <= len(full):
            raise InputError(f"there is no item {step}. Count from 1 to {len(full)}.")
        return [int(step) - 1]
    spellings = {slug(step), slug(step).removesuffix("s")}
    return [
        n
        for n, both in enumerate(zip(full, short, strict=True))
        if spellings & {*map(slug, _names(*both))}
    ]


def _in_every_item(path: Sequence[str], value: str, full: list[Any], short: list[Any]) -> list[Any]:
    """Those that lack the field, such as a day's rests, stay as they are."""
    items, problems = list(short), []
    for n, both in enumerate(zip(full, short, strict=True)):
        try:
            items[n] = _changed(path, value, *both)
        except InputError as error:
            problems.append(str(error))
    if len(problems) < len(items):
        return items
    if path[1:] and (names := list(dict.fromkeys(_names(*full)))):
        advice = guess(path[0], names) or f"Choose from: {', '.join(names)}."
        raise InputError(f"nothing here is called {brief(path[0])}, or has such a field. {advice}")
    raise InputError(problems[0] if problems else "this list is empty, so it has no fields.")


def _changed(path: Sequence[str], value: str, full: Any, short: Any) -> Any:
    """With `value` at the end of `path`. `full` is written out, and `short` is as it was given.

    A hero's own field is set on the short form, so that a new level builds a new hero.
    """
    if not path:
        return value
    step, *rest = path
    if isinstance(full, list):
        if not (chosen := _chosen(step, full, short)):
            return _in_every_item(path, value, full, short)
        both = enumerate(zip(full, short, strict=True))
        return [_changed(rest, value, *it) if n in chosen else it[1] for n, it in both]
    if not isinstance(full, Mapping):
        raise InputError(f"{brief(full)} has no field {brief(step)}. Sweep it as a whole.")
    record = short if isinstance(short, Mapping) else full
    if rest:
        key = lookup(step, {**full, **record}, "field")
        record = full if key in full else record
        return {**record, key: _changed(rest, value, record[key], record[key])}
    return {k: it for k, it in record.items() if field_name(k) != field_name(step)} | {step: value}


def parameter(notebook: Notebook, name: str) -> list[str]:
    """A parameter, and then the steps to a field inside it."""
    top, *inside = re.split(r"\]?\.|\[", name.removesuffix("]"))
    return [lookup(top, notebook.model.model_fields, "parameter"), *inside]


def cases(notebook: Notebook, name: str, values: list[str], given: Mapping[str, Any]) -> list[Case]:
    """Check every value, and name all that are wrong."""
    top, *inside = parameter(notebook, name)
    settings: list[Any] = list(values)
    if inside:
        with heard():  # each value is checked below
            full = notebook.validate(given).in_full()[top]
            short = notebook.model.records(top, {**notebook.defaults, **given}) or full
        try:
            settings = [_changed(inside, value, full, short) for value in values]
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    found, problems = [], dict[str, list[str]]()
    for value, setting in zip(values, settings, strict=True):
        try:
            with heard() as warned:
                parameters = notebook.validate({**given, top: setting})
            found.append(Case(value, parameters, warned))
        except InputError as error:
            problems.setdefault(str(error), []).append(value)
    if problems:
        lines = [
            f"With {name} = {', '.join(map(brief, bad))}: {why}" for why, bad in problems.items()
        ]
        shown = MAX_ERRORS_SHOWN if found else 2  # where all fail, it is mostly for one reason
        if (more := len(lines) - shown) > 0:
            lines[shown:] = [f"... and {more} more."]
        hint = ["Put spaces between the values of a sweep."] * ("," in values[0] and not values[1:])
        raise InputError("\n".join([*lines, *hint, "Nothing was run."]))
    return found
