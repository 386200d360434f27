"""The choices that a hero's advice makes: where to go, what to fight, and with what."""

import numpy as np

from tabletop_tools.dungeon.engine import ways
from tabletop_tools.dungeon.engine.board import GREAT_HALL, MOVE
from tabletop_tools.dungeon.engine.records import (
    BALL,
    BANDS,
    CHAMBER,
    FEW_SPELLS,
    FIREBALL,
    HAND,
    LEVEL_SLOTS,
    LIGHTNING,
    NONE,
    PLACES,
    ROOM,
    TELEPORT,
    Dungeon,
    Game,
    Hero,
)

SURE_BY_HAND = 2 / 3
"""A wizard saves spells against anything that a hand weapon beats this often."""
EVEN_CHANCE = 1 / 2
"""A monster that is merely in the way gets a spell only on the winning run home, at these odds."""
WORTH_A_LOOK = 2 * MOVE
"""The crystal ball is for rooms that are further off than this."""
_FAR = 1_000_000 * PLACES


def _attack_spells(hero: Hero) -> int:
    return int(hero.spells[FIREBALL] + hero.spells[LIGHTNING])


def _band(hero: Hero) -> int:
    return min(BANDS * hero.gold // hero.target, BANDS - 1)


def _gear(hero: Hero) -> int:
    if not hero.is_wizard:
        return hero.sword
    return (_attack_spells(hero) > 0) + (_attack_spells(hero) > FEW_SPELLS)


def _knows(game: Game, hero: Hero, space: int) -> bool:
    return bool(game.seen[space] >> hero.seat & 1)


def worth_fighting(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> bool:
    """The one rule for going back: is there enough gold in there, for the number needed?"""
    is_room = dungeon.guards[space] == ROOM
    if not game.guards[space] or (is_room and game.heroes_in[space] > (hero.at == space)):
        return False
    if not (is_room or game.floor_gold[space]):
        return False
    if not _knows(game, hero, space):
        return True
    needs = dungeon.needs[game.lurking[space], hero.kind, HAND] - hero.sword
    for spell in range(FIREBALL, LIGHTNING + 1):
        if hero.spells[spell]:
            needs = min(needs, dungeon.needs[game.lurking[space], hero.kind, spell])
    at_stake = game.floor_gold[space]
    if hero.gazed_at == space and game.prize[space] != NONE:
        at_stake += dungeon.gold[game.prize[space]]
    elif is_room:
        at_stake += dungeon.usual_gold[dungeon.level[space]]
    return bool(needs <= 12 and (hero.desperate or at_stake >= hero.least[max(needs, 0)]))


def _best_room(dungeon: Dungeon, game: Game, hero: Hero) -> tuple[int, int]:
    """The nearest of the best rank of level, and a score that is lower the better it is."""
    gear, band = _gear(hero), _band(hero)
    nearly = hero.last_stretch > 0 and hero.gold >= hero.target - hero.last_stretch
    ways.measure_places(dungeon, game, hero, nearly or hero.homeward[gear, band] != 0)
    best, lowest = GREAT_HALL, 100 * _FAR  # Scores go by rank, then distance, then place.
    for level in range(1, LEVEL_SLOTS):
        rank = 0 if nearly else _FAR * int(np.int64(hero.rank[gear, band, level]))
        if rank > lowest:
            continue
        for n in range(dungeon.first_place[level], dungeon.first_place[level + 1]):
            place = dungeon.by_level[n]
            space = dungeon.places[place]
            score = rank + PLACES * int(np.int64(game.to_place[place])) + place
            if score < lowest and worth_fighting(dungeon, game, hero, space):
                best, lowest = space, score
    return best, lowest // PLACES


def _homing(hero: Hero) -> bool:
    enough = hero.target + (0 if hero.goal == GREAT_HALL else hero.spare)
    return hero.resting or hero.gold >= enough


def aim(dungeon: Dungeon, game: Game, hero: Hero) -> None:
    """Keep the goal or choose another. If nothing is worth it, anything that can be beaten is."""
    spells = _attack_spells(hero)
    if hero.is_wizard and (hero.at == GREAT_HALL or not spells):
        full = hero.spellbook[FIREBALL] + hero.spellbook[LIGHTNING]
        hero.resting = spells < min(hero.rest[_band(hero)], full)
    if _homing(hero):
        hero.goal = GREAT_HALL
    elif not worth_fighting(dungeon, game, hero, hero.goal):
        for attempt in range(2):
            hero.desperate = attempt > 0
            hero.goal = _best_room(dungeon, game, hero)[0]
            if hero.goal != GREAT_HALL or hero.gold >= hero.target:
                break
        if dungeon.guards[hero.goal] == ROOM:
            hero.deepest = max(hero.deepest, dungeon.level[hero.goal])


def turn_back(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> None:
    """For cards just dropped there."""
    if hero.gold < hero.target and worth_fighting(dungeon, game, hero, space):
        hero.goal = space


def attack(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> int:
    """The spell to cast from the doorway, if one is better than walking in."""
    if not _attack_spells(hero):
        return HAND
    known, best, top = _knows(game, hero, space), HAND, 0.0
    for way in range(HAND, LIGHTNING + 1):
        chance = dungeon.wizards_odds[dungeon.level[space], way]
        if known:
            chance = dungeon.at_least[dungeon.needs[game.lurking[space], hero.kind, way]]
        if way == HAND and chance >= SURE_BY_HAND:
            return HAND
        if way == HAND or (hero.spells[way] and chance >= top and chance > 0):
            best, top = way, chance
    spare = hero.gold >= hero.target and top >= EVEN_CHANCE
    return best if space == hero.goal or spare else HAND


def gazes(dungeon: Dungeon, game: Game, hero: Hero) -> bool:
    if not (hero.uses_ball and hero.powers[BALL] and dungeon.guards[hero.goal] == ROOM):
        return False
    far = ways.distance(dungeon, game, hero, hero.goal)[0] > WORTH_A_LOOK
    return far and not _knows(game, hero, hero.goal)


def _danger(dungeon: Dungeon, game: Game, hero: Hero, chamber: int) -> int:
    return int(dungeon.delay[hero.kind, chamber]) if game.guards[chamber] else 0


def teleport(dungeon: Dungeon, game: Game, hero: Hero, start: int, to_beat: int) -> int:
    """The chamber to go to from `start`, if that leaves under `to_beat` spaces to the goal."""
    best = NONE
    if hero.spells[TELEPORT] and (start == GREAT_HALL or dungeon.guards[start] == CHAMBER):
        for place in range(-1, PLACES):
            space = GREAT_HALL if place < 0 else dungeon.places[place]
            near = abs(dungeon.level[space] - dungeon.level[start]) <= 1
            if near and dungeon.guards[space] != ROOM:
                left = ways.cost(dungeon, hero, space, hero.goal)
                left += _danger(dungeon, game, hero, space)
                if left < to_beat:
                    best, to_beat = space, left
    return best


def slide(dungeon: Dungeon, game: Game, hero: Hero) -> int:
    """The chamber one level down that is handiest for what comes next."""
    start, best, lowest = hero.at, NONE, 0
    for place in range(PLACES):
        space = dungeon.places[place]
        if dungeon.guards[space] == CHAMBER and dungeon.level[space] == dungeon.level[start] + 1:
            hero.at = space
            ways.survey(dungeon, game, hero)
            score = ways.distance(dungeon, game, hero, GREAT_HALL)[0]
            if not _homing(hero):
                score = _best_room(dungeon, game, hero)[1]
            score += _danger(dungeon, game, hero, space)
            if best == NONE or score < lowest:
                best, lowest = space, score
    hero.at = start
    return best
