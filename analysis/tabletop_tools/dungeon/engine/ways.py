"""Finding the way. The board's routes allow for searching; a door that is known needs none."""

import numpy as np

from tabletop_tools.dungeon.engine.board import GREAT_HALL
from tabletop_tools.dungeon.engine.records import (
    DOOR_CARD,
    DOORS,
    NONE,
    PLACES,
    Dungeon,
    Game,
    Hero,
)


def door_between(dungeon: Dungeon, here: int, there: int) -> int:
    if dungeon.beside_door[here] and dungeon.beside_door[there]:
        for door in range(DOORS):
            one, other = dungeon.doors[door, 0], dungeon.doors[door, 1]
            if (one == here and other == there) or (one == there and other == here):
                return door
    return NONE


def cost(dungeon: Dungeon, hero: Hero, start: int, goal: int) -> int:
    """In spaces, for a hero who remembers no doors."""
    return int(np.int64(dungeon.cost_to[hero.kind, min(hero.powers[DOOR_CARD], 1), goal, start]))


def _shortcuts(hero: Hero) -> int:
    """With the secret door card, a known door is no better than any other."""
    return 0 if hero.powers[DOOR_CARD] else hero.doors_known


def _end(dungeon: Dungeon, hero: Hero, known: int, side: int) -> int:
    space: int = dungeon.doors[hero.doors[known], side]
    return space


def survey(dungeon: Dungeon, game: Game, hero: Hero) -> None:
    """Find the cheapest way through each known door, to each of its sides."""
    for known in range(_shortcuts(hero)):
        for side in range(2):
            before, beyond = _end(dungeon, hero, known, 1 - side), _end(dungeon, hero, known, side)
            stride = 1 + dungeon.delay[hero.kind, beyond]
            game.through[known, side] = cost(dungeon, hero, hero.at, before) + stride
            game.first_door[known, side] = 2 * known + side
    improved = _shortcuts(hero) > 1
    while improved:
        improved = False
        for known in range(_shortcuts(hero)):
            for side in range(2):
                spaces, first = distance(dungeon, game, hero, _end(dungeon, hero, known, 1 - side))
                spaces += 1 + dungeon.delay[hero.kind, _end(dungeon, hero, known, side)]
                if spaces < game.through[known, side]:
                    game.through[known, side], game.first_door[known, side] = spaces, first
                    improved = True


def distance(dungeon: Dungeon, game: Game, hero: Hero, goal: int) -> tuple[int, int]:
    """After a survey: the cost of the best way, and the first known door on it, if any."""
    best, first = cost(dungeon, hero, hero.at, goal), NONE
    for known in range(_shortcuts(hero)):
        for side in range(2):
            if game.through[known, side] < best:
                onward = cost(dungeon, hero, _end(dungeon, hero, known, side), goal)
                if game.through[known, side] + onward < best:
                    best, first = game.through[known, side] + onward, game.first_door[known, side]
    return best, first


def measure_places(dungeon: Dungeon, game: Game, hero: Hero, and_home: bool) -> None:
    """After a survey: the `distance` to every room and chamber at once, in `game.to_place`.

    `and_home` adds the way from there to the Great Hall.
    """
    kind, at, card = hero.kind, hero.at, min(hero.powers[DOOR_CARD], 1)
    for place in range(PLACES):
        game.to_place[place] = dungeon.cost_to_place[kind, card, at, place]
    for known in range(_shortcuts(hero)):
        for side in range(2):
            end, through = _end(dungeon, hero, known, side), game.through[known, side]
            for place in range(PLACES):
                this_way = np.int16(through + dungeon.cost_to_place[kind, card, end, place])
                game.to_place[place] = min(game.to_place[place], this_way)
    if and_home:
        for place in range(PLACES):
            game.to_place[place] += dungeon.cost_to_hall[kind, card, place]


def next_step(dungeon: Dungeon, hero: Hero, first_door: int) -> int:
    """By way of this known door, if any. One who is at their goal steps out, to cast a spell in."""
    goal = GREAT_HALL if hero.at == hero.goal else hero.goal
    if first_door != NONE:
        goal = _end(dungeon, hero, first_door // 2, 1 - first_door % 2)
        if goal == hero.at:
            return _end(dungeon, hero, first_door // 2, first_door % 2)
    return int(np.int64(dungeon.towards[hero.kind, min(hero.powers[DOOR_CARD], 1), goal, hero.at]))
