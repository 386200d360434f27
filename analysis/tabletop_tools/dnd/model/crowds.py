"""How many can surround one creature: SRD 5.1, Space, and SRD 5.2, Creature Size."""

from collections import defaultdict
from collections.abc import Sequence

from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import SIZES

CROWDING = "the limit on how many can surround a creature"
SQUARES = dict(zip(SIZES, (1, 1, 1, 2, 3, 4), strict=True))
"""The side of each size's space, in squares of 5 feet."""
TINY_TO_A_SQUARE = 4
LARGE_AROUND_MEDIUM = 5
"""The rulebook's own figure. A grid would allow four."""
CORNERS = 4
"""A creature of any size can stand at one, with just a square of it within reach."""
MEDIUM = SIZES.index("medium")
ALL_THE_ROOM = 1 + 1e-9
"""Shares of it are fractions, whose sum may round up."""


def fit(size: str, around: str, reach: int = 5) -> int:
    """How many of one size can strike a creature of another at once, on open ground.

    They stand in square rings, from as far out as they can reach: one at each corner, and along
    each side as many as fit.
    """
    width, inside = SQUARES[size], SQUARES[around]
    if (size, inside, reach) == ("large", 1, 5):
        return LARGE_AROUND_MEDIUM
    gaps = range(reach // 5 - 1, -1, -width)
    spaces = sum(CORNERS + 4 * ((inside + 2 * gap) // width) for gap in gaps)
    return spaces * (TINY_TO_A_SQUARE if size == "tiny" else 1)


def shares(size: str, around: str, reach: int) -> tuple[float, float]:
    """How much of the room one takes at a corner, and along a side. For the big, that differs."""
    most = fit(size, around, reach)
    if SIZES.index(size) <= MEDIUM:
        return 1 / most, 1 / most
    corner = 1 / fit("medium", around, reach)
    return corner, (1 - CORNERS * corner) / (most - CORNERS) if most > CORNERS else 1.0


def stands_at(block: StatBlock) -> int:
    """In feet: near enough for all of its usual attack rolls in melee."""
    rolls = (it for it in block.attacks if not it.save and it.range in {None, "melee"})
    return min((it.reach or 5 for it in rolls), default=5)


def closes(block: StatBlock) -> bool:
    """Whether it makes any attack in melee."""
    return any(block.range_of(it) == "melee" for it in block.every_attack)


def needs_room(block: StatBlock, foes: Sequence[StatBlock]) -> bool:
    """With no range on its attacks and no ranks on the field, it might as well be an archer."""
    stated = any(it.stated_range == "melee" for it in block.every_attack)
    return stated or (any(it.rank for it in (block, *foes)) and closes(block))


def too_many(side: Sequence[StatBlock], foes: Sequence[StatBlock]) -> bool:
    """Whether these creatures could not all strike the smallest foe. Each is listed once."""
    smallest = min((foe.size for foe in foes), key=SIZES.index, default=SIZES[-1])
    taken: dict[int, list[float]] = defaultdict(list)
    for block in sorted(side, key=lambda it: -SIZES.index(it.size)):
        reach = stands_at(block)
        at_a_corner, along_a_side = shares(block.size, smallest, reach)
        taken[reach].append(at_a_corner if len(taken[reach]) < CORNERS else along_a_side)
    return any(sum(ring) > ALL_THE_ROOM for ring in taken.values())


def jostling(side: Sequence[StatBlock], foes: Sequence[StatBlock]) -> list[StatBlock]:
    """Those who need room to strike, if there might not be enough."""
    if len(side) <= CORNERS:
        return []
    kinds = {id(block): block for block in side}
    needy = {key for key, block in kinds.items() if needs_room(block, foes)}
    found = [block for block in side if id(block) in needy]
    return found if too_many(found, foes) else []
