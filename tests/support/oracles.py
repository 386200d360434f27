"""The D&D rules written again, in icepool, sharing no code with the package."""

import icepool
from icepool import d


def attack(to_hit, ac, count, sides, bonus, crit_range=20, advantage=False):
    def damage(roll):
        if roll >= crit_range:
            return ((2 * count) @ d(sides) + bonus).clip(0, None)
        if roll > 1 and roll + to_hit >= ac:
            return (count @ d(sides) + bonus).clip(0, None)
        return 0

    return (d(20).highest(2) if advantage else d(20)).map(damage)


def duel(first_turn, first_hp, second_turn, second_hp, rounds=60):
    """The first side's chance to win, by adding and clipping dice round by round."""
    first = second = icepool.Die([0])
    win = 0.0
    for _ in range(rounds):
        before = first.probability(second_hp)
        first = (first + first_turn).clip(None, second_hp)
        win += float(first.probability(second_hp) - before) * float(
            1 - second.probability(first_hp)
        )
        second = (second + second_turn).clip(None, first_hp)
    return win


def chances(die):
    return [float(die.probability(total)) for total in range(die.max_outcome() + 1)]
