"""Each hero's dice. Every use has its own stream, so that two plans meet much the same luck."""

import numpy as np

from tabletop_tools.dungeon.engine.records import Hero

ATTACK, STRIKE, OTHER, MONSTERS, TREASURES = 0, 1, 2, 2, 8
"""A level is added to the last two."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def _mixed(state: np.uint64) -> np.uint64:
    """SplitMix64, by Steele, Lea and Flood."""
    state = (state ^ (state >> np.uint64(30))) * _FIRST
    state = (state ^ (state >> np.uint64(27))) * _SECOND
    return state ^ (state >> np.uint64(31))


def shake(hero: Hero, seed: int) -> None:
    start = _mixed(np.uint64(seed))
    for stream in range(len(hero.dice)):
        hero.dice[stream] = _mixed(start + np.uint64(stream))


def pick(hero: Hero, stream: int, count: int) -> int:
    """One of `count` things, numbered from 0."""
    hero.dice[stream] += _STEP
    return (int(np.int64(_mixed(hero.dice[stream]) >> np.uint64(24))) * count) >> 40


def d6(hero: Hero, stream: int) -> int:
    return 1 + pick(hero, stream, 6)


def two(hero: Hero, stream: int) -> int:
    return d6(hero, stream) + d6(hero, stream)
