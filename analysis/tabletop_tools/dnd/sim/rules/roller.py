"""The dice and the storyteller. Compiled code has its own dice, and tells nothing."""

from typing import TypeVar

import numpy as np

from tabletop_tools.dnd.sim.records import Creature, Dice

Item = TypeVar("Item")


def total_at(dice: Dice, luck: float) -> int:
    at = dice.guide[int(luck * len(dice.guide))]
    while dice.up_to[at] <= luck:
        at += 1
    return dice.lowest + at


class Roller:
    """Seeded dice, which fall as the compiled ones do."""

    def __init__(self, seed: int = 0) -> None:
        self.luck = np.random.RandomState(seed).random_sample

    def die(self, sides: int) -> int:
        return int(self.luck() * sides) + 1

    def roll(self, dice: Dice) -> int:
        return total_at(dice, self.luck())

    def tell(self, who: Creature, sentence: str, *details: object) -> None:
        """Hear what happens. In the sentence, {0} is `who` and the details follow."""


def luck(who: Creature) -> float:
    return who.fight.roller.luck()


def die(who: Creature, sides: int) -> int:
    return who.fight.roller.die(sides)


def roll(who: Creature, dice: Dice) -> int:
    return dice.lowest if len(dice.up_to) == 1 else who.fight.roller.roll(dice)


def tell(who: Creature, sentence: str, *details: object) -> None:
    who.fight.roller.tell(who, sentence, *details)


def first(items: list[Item], count: int) -> list[Item]:
    return items[:count]
