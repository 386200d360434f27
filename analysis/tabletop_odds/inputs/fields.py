"""Field types that accept values as people type them, for use in `Annotated[...]`."""

import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from tabletop_odds.inputs.errors import InputError, brief, lookup
from tabletop_odds.inputs.files import parse_yaml

MAX_NAME_LENGTH = 80
_DASHES = dict.fromkeys([0x2212, *range(0x2010, 0x2016)], "-")


def tidy(text: str) -> str:
    """Undo what word processors do to numbers: typographic minus signs and odd spaces."""
    return re.sub(r"\s", " ", text.translate(_DASHES)).strip()


def to_whole(value: object, low: int, high: int) -> int:
    number = None
    if isinstance(value, str):
        text = tidy(value)
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
            raise InputError(f"{text!r} could mean two things. Write it without the dot.")
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}([, '’_]\d{3})+(\.0+)?", text):
            text = re.sub("[, '’_]", "", text)
        if match := re.fullmatch(r"([+-]?\d{1,100})([.,]0+)?", text):
            number = int(match[1])
        elif re.fullmatch(r"\d(\.\d+)?[eE]\+?\d\d?", text) and float(text).is_integer():
            number = int(float(text))
    elif isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0:
        number = int(math.floor(value))  # noqa: RUF046
    if number is None:
        what = "a blank" if value is None else brief(value)
        raise InputError(f"{what} is not a whole number. Give one from {low} to {high:,}.")
    if not low <= number <= high:
        raise InputError(f"{brief(number)} is outside the limit: give {low} to {high:,}.")
    return number


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(lambda value: to_whole(value, low, high))


def to_chance(value: object) -> float:
    text = re.sub(" +%$", "%", tidy(str(value))).replace(",", ".")
    if parts := re.fullmatch(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})", text):
        text = f"{100 * int(parts[1]) / int(parts[2]):.15f}%"
    try:
        number = float(text[:-1] + "e-2") if re.fullmatch(r"[\d.]+%", text) else float(text)
    except ValueError:
        raise InputError(f"{brief(value)} is not a fraction. Write it like 0.65 or 65%.") from None
    if 1 < number <= 100 and not text.endswith("%"):
        raise InputError(f"{text} is more than 1. Did you mean {text}%? Write it with the % sign.")
    if not 0 <= number <= 1:
        raise InputError(f"{brief(value)} is outside the limit: give 0 to 1, or 0% to 100%.")
    return number


def to_flag(value: object) -> bool:
    text = str(value).strip().lower()
    if text in {"true", "yes", "y", "on", "1"}:
        return True
    if text in {"false", "no", "n", "off", "0"}:
        return False
    raise InputError(f"{brief(value)} is neither true nor false. Write one of those.")


def to_name(value: object) -> str:
    if not isinstance(value, str | numbers.Real):
        raise InputError(f"{brief(value)} is not text. Put the name in quotes.")
    # papermill passes an emoji to a notebook in two halves.
    joined = str(value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    name = unicodedata.normalize("NFC", " ".join(joined.split()))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"{brief(value)} is outside the limit of 1 to {MAX_NAME_LENGTH} letters.")
    if any(unicodedata.category(letter) in {"Cc", "Cs"} for letter in name):
        raise InputError(f"{brief(value)} holds a control character, or half of one. Remove it.")
    return name


def choice(*options: str) -> BeforeValidator:
    return BeforeValidator(lambda value: lookup(value, options, "choice"))


def structured(value: object) -> Any:
    """Parse a list or mapping that arrived as text, as it does through `-p`."""
    if isinstance(value, str) and re.match(r"\s*(\[|\{(?![^:{}]*\} ?k))", value):  # not {d6,d6}kh
        return parse_yaml(value, brief(value))
    return value


def to_list(value: object) -> list[Any]:
    """A list, from `[a, b]`, `a, b` or a lone `a`."""
    value = structured(value)
    if value is None:
        return []
    if isinstance(value, str):
        return [item.strip() for item in re.split("[,;]", value) if item.strip()]
    if isinstance(value, range) and value[100_000:]:
        raise InputError(f"{value} is over the limit of 100,000 items.")
    if isinstance(value, Iterable) and not isinstance(value, Mapping | BaseModel):
        return list(value)
    return [value]


def whole_list(low: int, high: int) -> BeforeValidator:
    """Distinct whole numbers in rising order; `2-4` is a range."""

    def convert(value: object) -> tuple[int, ...]:
        found: set[int] = set()
        for item in to_list(value):
            if span := re.fullmatch(r"(\d+) ?(?:-|\.\.|to) ?(\d+)", tidy(str(item))):
                first, last = (to_whole(end, low, high) for end in span.groups())
                if first > last:
                    raise InputError(f"{item!r} runs backwards. Write {last}-{first}.")
                found.update(range(first, last + 1))
            else:
                found.add(to_whole(item, low, high))
        if not found:
            raise InputError(f"{brief(value)} is empty. Give a list such as 2,3 or 2-4.")
        return tuple(sorted(found))

    return BeforeValidator(convert)


Chance = Annotated[float, BeforeValidator(to_chance)]
Flag = Annotated[bool, BeforeValidator(to_flag)]
Name = Annotated[str, BeforeValidator(to_name)]
Seed = Annotated[int, whole(0, 2**63 - 1)]
as_list = BeforeValidator(to_list)


Numbers = int | str | Iterable[int]
"""One, a list, or text such as `1-5`."""
