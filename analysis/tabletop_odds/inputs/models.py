"""The base of every validated input, and errors that read as advice."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from tabletop_odds.inputs.errors import InputError, brief, located, lookup
from tabletop_odds.inputs.fields import structured
from tabletop_odds.inputs.spreadsheets import read_rows

MAX_ERRORS_SHOWN = 6


class Model(BaseModel):
    """An immutable record that refuses names it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def resolve(cls, data: Any) -> Any:
        """Replace names and files by what they stand for. `parse` does this before it validates."""
        return data

    @classmethod
    def expand(cls, data: Any) -> Any:
        """Rewrite a shorthand as fields. Subclasses that have one override this."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _known_names(cls, data: Any) -> Any:
        data = cls.expand(structured(data))
        if isinstance(data, cls):
            return data
        if not isinstance(data, Mapping):
            names = ", ".join(cls.model_fields)
            raise InputError(f"{brief(data)} should be a set of name: value pairs, from {names}.")
        named = {}
        for key, value in data.items():
            try:
                name = key if key in cls.model_fields else lookup(key, cls.model_fields, "name")
            except InputError as error:
                raise InputError(f"{error} (It was given the value {brief(value)}.)") from None
            if name in named:
                raise InputError(f"{name} is given twice. Keep one.")
            named[name] = value
        return named

    @classmethod
    def parse(cls, data: object, where: str = "") -> Self:
        """Validate `data`, or raise an InputError that says what to change."""
        with located(where):
            data = cls.resolve(data)
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            problems = [_describe(problem, where) for problem in error.errors()]
            if (more := len(problems) - MAX_ERRORS_SHOWN) > 0:
                problems[MAX_ERRORS_SHOWN:] = [f"... and {more} more."]
            raise InputError("\n".join(problems)) from None

    @classmethod
    def read_csv(cls, path: str | Path) -> list[Self]:
        """One record for each row of a spreadsheet."""
        required = [name for name, field in cls.model_fields.items() if field.is_required()]
        return [cls.parse(row, where) for where, row in read_rows(path, cls.model_fields, required)]

    def expected_seconds(self) -> float:
        """How long these values would keep someone waiting, where that can be far from usual."""
        return 0

    def changed(self) -> set[str]:
        """The fields that are not at their defaults."""
        defaults = _defaults(type(self))
        return {name for name, value in vars(self).items() if value != defaults[name]}

    @classmethod
    def records(cls, name: str, given: Mapping[str, Any]) -> Any:
        """A parameter's shorthand as fields that can be changed, where it has a shorthand."""
        return None

    def in_full(self) -> dict[str, Any]:
        """Every value, with any files written out, so that it alone repeats a run."""
        return self.model_dump(mode="json") | self.plain()

    def plain(self) -> dict[str, Any]:
        """The values as lists, dicts and text, in a form that `parse` accepts."""
        return self.model_dump(mode="json", exclude_defaults=True)


@cache
def _defaults(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.default for name, field in model.model_fields.items()}


def _in_our_words(problem: Mapping[str, Any]) -> str:
    given, details = brief(problem["input"]), problem.get("ctx", {})
    match problem["type"]:
        case "value_error":
            return str(details["error"])
        case "missing":
            return "a value is missing. Add one."
        case "too_long":
            return f"this list is over the limit of {details['max_length']} items. Shorten it."
        case "too_short":
            return "this list is empty. Add something to it."
        case "string_type":
            return f"{given} is not text. Put it in quotes."
        case "tuple_type":
            return f"{given} is not a list. Write it like [a, b]."
        case "none_required":
            return f"{given} does nothing here. Remove it."
    return f"{given} is not the kind of value that belongs here."


def _describe(problem: Mapping[str, Any], where: str) -> str:
    steps = [f"item {step + 1}" if isinstance(step, int) else step for step in problem["loc"]]
    place, message = ", ".join(filter(None, [where, *steps])), _in_our_words(problem)
    return f"{place}: {message}" if place else message
