"""The hero's dice, as a sorted tuple, keeping only what can still matter."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from tabletop_odds.lnoe.fights import FACES

Hand = tuple[int, ...]
CROWDED = 7
"""This many dice always hold a pair, so only their number and the top one matter."""


def has_pair(hand: Hand) -> bool:
    return len(set(hand)) < len(hand)


def top_die(dice: int, at_least: int = 1) -> list[tuple[float, int]]:
    """The chances of the highest of some new dice and one that is already showing."""
    tops = [(min(at_least / 6, 1) ** dice, at_least)]
    tops += [((face / 6) ** dice - ((face - 1) / 6) ** dice, face) for face in FACES[at_least:]]
    return [(chance, face) for chance, face in tops if chance]


@cache
def top_dice(dice: int, kept: int, showing: Hand = ()) -> list[tuple[float, Hand]]:
    """The chances of the `kept` highest, among some new dice and those already showing."""
    if not dice:
        return [(1.0, showing[-kept:])]
    return _merged(
        (chance / 6, tuple(sorted((*best, face)))[-kept:])
        for chance, best in top_dice(dice - 1, kept, showing)
        for face in FACES
    )


def _merged(hands: Iterable[tuple[float, Hand]]) -> list[tuple[float, Hand]]:
    chances: dict[Hand, float] = defaultdict(float)
    for chance, hand in hands:
        chances[hand] += chance
    return [(chance, hand) for hand, chance in chances.items()]


class Detail(NamedTuple):
    """How closely the cards that are left can look at a hand."""

    picks_up: int = 0
    """The most dice that one of them re-rolls."""
    faces: bool = False
    """Whether a low die may yet count, because it can be nudged or the zombie's can fall."""


@cache
def reduced(hand: Hand, detail: Detail) -> Hand:
    """One stand-in for all the hands that play alike.

    Usually only three things matter: the top die, whether and where there is a pair, and how many
    other dice could be picked up. A new die is as likely to match one low face as another.
    """
    top, enough = hand[-1], detail.picks_up + 3
    size = min(len(hand), enough)
    if has_pair(hand) and detail == Detail():
        return top, top
    if len(hand) >= CROWDED or (len(hand) >= enough and has_pair(hand[:-1])):
        return (1,) * (size - 1) + (top,)
    if detail.faces:
        return hand
    if not has_pair(hand):
        return (*range(1, len(hand)), top)
    return (1,) * (size - 2) + (top if hand[-2] == top else 1, top)


@cache
def landed(kept: Hand, dice: int, detail: Detail) -> list[tuple[float, Hand]]:
    """The stand-ins that some more dice may make."""
    return _merged((chance, reduced(hand, detail)) for chance, hand in rolled(kept, dice))


@cache
def with_more(hand: Hand, dice: int, faces: Hand = tuple(FACES)) -> list[tuple[float, Hand]]:
    """Every hand that some more dice may make."""
    if not dice:
        return [(1.0, hand)]
    return _merged(
        (chance / 6, tuple(sorted((*partial, face))))
        for chance, partial in with_more(hand, dice - 1, faces)
        for face in faces
    )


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


def nudged(hand: Hand, die: int, by: int) -> Hand:
    return tuple(sorted((*without(hand, (die,)), die + by)))


@cache
def subsets(hand: Hand, most: int) -> list[Hand]:
    sizes = range(1, min(most, len(hand)) + 1)
    return list(dict.fromkeys(dice for size in sizes for dice in combinations(hand, size)))


@cache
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
