"""The hero's dice, as a sorted tuple, keeping only what can still matter."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from tabletop_odds.lnoe.fights import FACES

Hand = tuple[int, ...]
CROWDED = 7
"""This many dice always hold a pair, so only their number and the top one matter."""


def has_pair(hand: Hand) -> bool:
    return len(set(hand)) < len(hand)


def top_die(dice: int, at_least: int = 1) -> list[tuple[float, int]]:
    """The chances of the highest of some new dice and one that is already showing."""
    tops = [((at_least / 6) ** dice, at_least)]
    tops += [((face / 6) ** dice - ((face - 1) / 6) ** dice, face) for face in FACES[at_least:]]
    return [(chance, face) for chance, face in tops if chance]


@cache
def reduced(hand: Hand, may_reroll: bool, most: int) -> Hand:
    """One stand-in for all the hands that play alike. Dice past `most` are not counted."""
    if not may_reroll and has_pair(hand):
        return hand[-1], hand[-1]
    return (1,) * (min(len(hand), most) - 1) + hand[-1:] if len(hand) >= CROWDED else hand


@cache
def with_more(hand: Hand, dice: int, faces: Hand = tuple(FACES)) -> list[tuple[float, Hand]]:
    """Every hand that some more dice may make."""
    if not dice:
        return [(1.0, hand)]
    chances: dict[Hand, float] = defaultdict(float)
    for chance, partial in with_more(hand, dice - 1, faces):
        for face in faces:
            chances[tuple(sorted((*partial, face)))] += chance / 6
    return [(chance, result) for result, chance in chances.items()]


def rolled(kept: Hand, dice: int) -> list[tuple[float, Hand]]:
    """The same, but a crowded hand shows only its top die."""
    if len(kept) + dice < CROWDED:
        return with_more(kept, dice)
    rest = (1,) * (len(kept) + dice - 1)
    return [(chance, (*rest, top)) for chance, top in top_die(dice, max(kept, default=1))]


def without(hand: Hand, dice: Hand) -> Hand:
    left = list(hand)
    for die in dice:
        left.remove(die)
    return tuple(left)


def subsets(hand: Hand, most: int) -> list[Hand]:
    sizes = range(1, min(most, len(hand)) + 1)
    return list(dict.fromkeys(dice for size in sizes for dice in combinations(hand, size)))


def heros_rerolls(hand: Hand, most: int) -> list[Hand]:
    """Only the top die and a pair can be worth keeping; pick up the lowest of the rest."""
    top = hand[-1:]
    keeps = [top, ()]
    if has_pair(hand) and len(hand) < CROWDED:
        pair = (max(die for die in hand if hand.count(die) > 1),) * 2
        keeps = [pair if top == pair[:1] else pair + top, pair, *keeps]
    return [dice for dice in dict.fromkeys(without(hand, keep)[:most] for keep in keeps) if dice]


def zombies_rerolls(hand: Hand, most: int) -> list[Hand]:
    """Any dice; but in a crowded hand, only all those from some face up can be worth it."""
    if len(hand) < CROWDED:
        return subsets(hand, most)
    sizes = range(1, min(most, len(hand)) + 1)
    return [hand[-size:] for size in sizes if size == len(hand) or hand[-size - 1] < hand[-size]]
