"""The state of a game, as NumPy records that compiled code can share. Each class is a layout."""

from functools import cache
from typing import Annotated, Any, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dungeon.cards import MAX_CARDS

Array = NDArray[Any]
SPACES, DOORS, PLACES, CLASSES = 423, 24, 92, 4
LEVEL_SLOTS, NUMBERS = 7, 22
"""Levels and the numbers that monsters need index their arrays directly."""

NONE = -1
ROOM, CHAMBER = 1, 3
"""The monsters that each holds."""
HAND, FIREBALL, LIGHTNING, TELEPORT = range(4)
KINDS = ("monster", "cage", "slide")
MONSTER, CAGE, SLIDE = range(3)
POWERS = ("none", "sword", "secret_door", "esp", "crystal_ball")
SWORD, DOOR_CARD, ESP, BALL = range(1, 5)
FLOOR = 100
"""A treasure's holder is a seat, or this plus the space where it lies."""

GEARS, BANDS = 3, 4
"""Advice goes by sword (or spells left), and by quarters of the gold to win."""
FEW_SPELLS = 3


class Dungeon:
    """What no game changes. Routes are for each class, without and with the secret door card.

    `places` are the rooms and chambers. `by_level` numbers them level by level, and each level
    begins there at its `first_place`. `cost_to` takes the goal first, and then the start.
    """

    level: Annotated[Array, "i8", SPACES]
    guards: Annotated[Array, "i8", SPACES]
    places: Annotated[Array, "i8", PLACES]
    by_level: Annotated[Array, "i8", PLACES]
    first_place: Annotated[Array, "i8", LEVEL_SLOTS + 1]
    doors: Annotated[Array, "i8", (DOORS, 2)]
    beside_door: Annotated[Array, "i1", SPACES]
    delay: Annotated[Array, "i8", (CLASSES, SPACES)]
    cost_to: Annotated[Array, "i2", (CLASSES, 2, SPACES, SPACES)]
    cost_to_place: Annotated[Array, "i2", (CLASSES, 2, SPACES, PLACES)]
    cost_to_hall: Annotated[Array, "i2", (CLASSES, 2, PLACES)]
    towards: Annotated[Array, "i2", (CLASSES, 2, SPACES, SPACES)]
    first_monster: Annotated[Array, "i8", LEVEL_SLOTS + 1]
    kind: Annotated[Array, "i8", MAX_CARDS]
    needs: Annotated[Array, "i8", (MAX_CARDS, CLASSES, 3)]
    first_treasure: Annotated[Array, "i8", LEVEL_SLOTS + 1]
    gold: Annotated[Array, "i8", MAX_CARDS]
    power: Annotated[Array, "i8", MAX_CARDS]
    plus_two_from: Annotated[Array, "i8", MAX_CARDS]
    usual_gold: Annotated[Array, "i8", LEVEL_SLOTS]
    wizards_odds: Annotated[Array, "f8", (LEVEL_SLOTS, 3)]
    at_least: Annotated[Array, "f8", NUMBERS]


class Game:
    """The board and the decks. `seen` has a bit for each seat that knows a space's monster."""

    guards: Annotated[Array, "i8", SPACES]
    heroes_in: Annotated[Array, "i8", SPACES]
    lurking: Annotated[Array, "i8", SPACES]
    seen: Annotated[Array, "i8", SPACES]
    prize: Annotated[Array, "i8", SPACES]
    floor_gold: Annotated[Array, "i8", SPACES]
    floor_cards: Annotated[Array, "i8", SPACES]
    monsters: Annotated[Array, "i8", MAX_CARDS]
    monsters_left: Annotated[Array, "i8", LEVEL_SLOTS]
    discards: Annotated[Array, "i8", MAX_CARDS]
    discarded: Annotated[Array, "i8", LEVEL_SLOTS]
    treasures: Annotated[Array, "i8", MAX_CARDS]
    treasures_left: Annotated[Array, "i8", LEVEL_SLOTS]
    holder: Annotated[Array, "i8", MAX_CARDS]
    dropped_by: Annotated[Array, "i8", MAX_CARDS]
    # For the hero who is moving: the cost to get through each known door, and the first on the way.
    through: Annotated[Array, "i8", (DOORS, 2)]
    first_door: Annotated[Array, "i8", (DOORS, 2)]
    to_place: Annotated[Array, "i2", PLACES]


class Hero:
    # Who this is, and the advice that they follow.
    kind: int
    is_wizard: bool
    finds_door_on: int
    target: int
    rank: Annotated[Array, "i1", (GEARS, BANDS, LEVEL_SLOTS)]
    homeward: Annotated[Array, "i1", (GEARS, BANDS)]
    least: Annotated[Array, "i4", 13]
    rest: Annotated[Array, "i1", BANDS]
    spare: int
    last_stretch: int
    favourite: int
    thirds: int
    teleports: int
    uses_esp: bool
    uses_ball: bool
    # How their game stands.
    seat: int
    dice: Annotated[Array, "u8", 16]
    at: int
    came_from: int
    goal: int
    gazed_at: int
    turns_lost: int
    resting: bool
    desperate: bool
    gold: int
    cards: int
    sword: int
    powers: Annotated[Array, "i2", len(POWERS)]
    spells: Annotated[Array, "i1", 4]
    spellbook: Annotated[Array, "i1", 4]
    doors: Annotated[Array, "i1", DOORS]
    doors_known: int
    # How it went.
    won: bool
    turns: int
    deepest: int
    own_drops: int
    rivals_drops: int


@cache
def layout(record: type) -> np.dtype[Any]:
    hints = get_type_hints(record, include_extras=True).items()
    return np.dtype([(name, *(get_args(hint)[1:] or [hint])) for name, hint in hints], align=True)
