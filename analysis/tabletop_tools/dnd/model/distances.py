"""Feet as people write them: ranges, areas and speeds."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from tabletop_odds.inputs.errors import InputError, brief, lookup
from tabletop_odds.inputs.fields import Flag, tidy, to_whole
from tabletop_odds.inputs.models import Model

SQUARE = 5
MAX_FEET, MAX_SPEED = 10_000, 300
RANGES = ("melee", "ranged", "any")
FROM_ITSELF = ("cone", "line", "emanation")
SHAPES = (*FROM_ITSELF, "cube", "cylinder", "sphere", "wall")
"""What does not start from whoever makes it is placed within its range."""
_UNIT = r"[ -]?(?:ft\b\.?|feet|foot|')"


def to_feet(value: object, low: int, high: int) -> int:
    found = to_whole(re.sub(f"{_UNIT}$", "", tidy(str(value)).lower()), low, high)
    if found % SQUARE:
        raise InputError(f"{found} feet is no whole number of squares. Give 5, 10, 15 and so on.")
    return found


def feet(low: int = 0, high: int = MAX_FEET) -> BeforeValidator:
    return BeforeValidator(lambda value: to_feet(value, low, high))


def parse_range(value: object) -> str:
    """One of RANGES, or feet: `120`, or `80/320` for a normal and a long range."""
    if not re.search(r"\d", str(value)):
        return lookup(value, RANGES, "range")
    found = [to_feet(it, SQUARE, MAX_FEET) for it in str(value).split("/", 1)]
    if found != sorted(found):
        raise InputError(f"{brief(value)} has its long range first. Write it like 80/320.")
    return "/".join(map(str, found))


def parse_area(value: object) -> str:
    """'20-foot-radius sphere' is '20 ft sphere'. A line may have a width, as in '60x10 ft line'."""
    text = tidy(str(value)).lower()
    sizes = [int(it[:5]) for it in re.findall(r"\d+", text)]
    shapes = [shape for shape in SHAPES if shape in text] or ["sphere"] * ("radius" in text)
    counted = len(shapes) == 1 and 1 <= len(sizes) <= 1 + (shapes == ["line"])
    if not (counted and 1 <= min(sizes) <= max(sizes) <= 1_000):
        raise InputError(
            f"{brief(value)} is not an area. Give up to 1,000 feet and one of "
            f"{', '.join(SHAPES)}, as in 30 ft cone."
        )
    return f"{'x'.join(map(str, sorted(sizes, reverse=True)))} ft {shapes[0]}"


def squares(text: object) -> list[int]:
    """Each number of feet in a range or an area, in squares."""
    return [-(-int(it) // SQUARE) for it in re.findall(r"\d+", str(text))]


Pace = Annotated[int, feet(0, MAX_SPEED)]
SLOW_ON_LAND = 10


class Speed(Model):
    walk: Pace = 30
    fly: Pace = 0
    hover: Flag = False
    swim: Pace = 0
    climb: Pace = 0
    burrow: Pace = 0

    @classmethod
    def expand(cls, data: object) -> object:
        """From `30`, or from a stat block's `40 ft., fly 80 ft. (hover)`."""
        if not isinstance(data, str | int | float):
            return data
        text = tidy(str(data)).lower()[:200]
        found = re.findall(
            r"(walk|fly|swim|climb|burrow)?(?:m?ing)?(?: speed)?(?: of)?[ :]*(-?\d+(?:\.\d+)?)",
            text,
        )
        if not found:
            raise InputError(f"{brief(data)} is not a speed. Write it like 30, or 30, fly 60.")
        return {way or "walk": it for way, it in reversed(found)} | {"hover": "hover" in text}

    @property
    def in_water(self) -> bool:
        """Whether it is so much better a swimmer that it would only be met there."""
        return self.walk <= SLOW_ON_LAND < self.swim

    @property
    def ground(self) -> int:
        return self.swim if self.in_water else self.walk

    def __str__(self) -> str:
        ways = [f"{way} {it} ft" for way, it in self if it and way not in {"walk", "hover"}]
        return ", ".join([f"{self.walk} ft", *ways]) + " (hover)" * self.hover
