"""The ground that a fight is played on, and where everyone starts."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from tabletop_odds.inputs.errors import InputError, brief, slug
from tabletop_odds.inputs.fields import choice, to_list
from tabletop_tools.dnd.model.distances import SQUARE, feet, to_feet
from tabletop_tools.dnd.model.fields import SIZES

DISTANCE, MAX_DISTANCE = 30, 1_000
SIDE, MARGIN = 20, 4
"""In squares: the open ground's side, and the room that it always leaves behind each line."""
OPEN_WIDTH, SKY = SIDE * SQUARE, 200
WIDTHS = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))
"""The side of each size's space, in squares."""
SPACINGS = {"scattered": 3, "ordinary": 1, "bunched": 0}
"""The empty squares between those who start side by side."""
OPEN = {"", "none", "open", "open-sky", "sky"}


def _room(value: object) -> str | None:
    if slug(str(value)) in OPEN:
        return None
    sides = re.split("(?i)[x×*,]|by", ",".join(map(str, to_list(value))))
    if len(sides) != 2 or not all(re.search(r"\d", it) for it in sides):
        raise InputError(f"{brief(value)} is not a room. Give its two sides in feet, as in 30x60.")
    return "x".join(str(to_feet(it, SQUARE, MAX_DISTANCE)) for it in sides)


def _ceiling(value: object) -> int | None:
    return None if slug(str(value)) in OPEN else to_feet(value, SQUARE, MAX_DISTANCE)


Distance = Annotated[int, feet(SQUARE, MAX_DISTANCE)]
Room = Annotated[str | None, BeforeValidator(_room)]
Ceiling = Annotated[int | None, BeforeValidator(_ceiling)]
OUTDOORS = "open"
OwnRoom = Annotated[str, BeforeValidator(lambda it: _room(it) or OUTDOORS)]
OwnCeiling = Annotated[int | str, BeforeValidator(lambda it: _ceiling(it) or OUTDOORS)]
"""For one fight of a day, which may be outdoors when the others are not."""
Spacing = Annotated[str, choice(*SPACINGS)]


class Body(NamedTuple):
    """Rank 0 is the front, 1 the back, and 2 those who arrive later."""

    rank: int
    width: int


class Start(NamedTuple):
    """The corner of a body's space that is nearest to square 0, 0."""

    body: Body
    x: int
    y: int


class Layout(NamedTuple):
    """In squares. The party starts towards x = 0, and the monsters towards the far end."""

    length: int
    width: int
    distance: int
    starts: tuple[list[Start], list[Start]]


def _first_square(widths: list[int], across: int, apart: int) -> int:
    """A row is centred on its biggest, if it has one, so that no minion shifts its master's aim."""
    spare = across + apart - sum(width + apart for width in widths)
    if widths.count(most := max(widths)) > 1:
        return spare // 2
    before = sum(width + apart for width in widths[: widths.index(most)])
    return max(0, min(spare, (across - most) // 2 - before))


def _rows(side: Sequence[Body], across: int, apart: int) -> tuple[list[Start], int]:
    """Row behind row, the biggest in the middle. Here x is how far back. Also their depth."""
    rows: list[list[Body]] = []
    for body in sorted(side, key=lambda it: (it.rank, -it.width)):
        row = rows[-1] if rows else []
        if (
            not row
            or row[0].rank != body.rank
            or sum(b.width + apart for b in row) + body.width > min(across, SIDE)
        ):
            rows.append(row := [])
        row.insert(len(row) * (len(row) % 2), body)
    starts, depth = list[Start](), -apart
    for row in rows:
        depth += apart + bool(starts and apart and row[0].rank != starts[-1].body.rank)
        y = _first_square([body.width for body in row], across, apart)
        for body in row:
            starts.append(Start(body, depth, y))
            y += body.width + apart
        depth += max(body.width for body in row)
    return starts, depth


@lru_cache(256)
def lay_out(
    party: tuple[Body, ...], foes: tuple[Body, ...], distance: int, room: str | None, spacing: str
) -> Layout:
    """A row is no wider than the open ground, so that a larger hall does not thin a crowd out.

    In a room that is too short, the sides close ranks, and then start nearer each other.
    """
    sides = sorted(int(it) // SQUARE for it in room.split("x")) if room else [SIDE, 0]
    (width, length), between = sides, distance // SQUARE - 1
    for aparts in [(SPACINGS[spacing], SPACINGS["ordinary"]), (0, 0)]:
        (ours, near), (theirs, far) = map(_rows, (party, foes), (width, width), aparts)
        length = length or max(SIDE, near + between + far + 2 * MARGIN)
        if near + between + far <= length:
            break
    widest = max(body.width for body in (*party, *foes))
    if near + far > length or widest > width:
        enough = f"{SQUARE * max(widest, width)}x{SQUARE * max(near + far, length)}"
        raise InputError(f"a room of {room} feet is too small for those in it. Try {enough}.")
    between = min(between, length - near - far)
    front = min(max(near, (length - between) // 2), length - between - far)
    ours = [it._replace(x=front - it.x - it.body.width) for it in ours]
    theirs = [it._replace(x=front + between + it.x) for it in theirs]
    return Layout(length, width, between + 1, (ours, theirs))
