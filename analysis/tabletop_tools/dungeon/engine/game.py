"""The rules of a turn, and of a whole game."""

from tabletop_tools.dungeon.engine import choices, combat, dice, piles, ways
from tabletop_tools.dungeon.engine.board import GREAT_HALL, MOVE
from tabletop_tools.dungeon.engine.records import (
    CHAMBER,
    DOOR_CARD,
    ESP,
    FIREBALL,
    HAND,
    LEVEL_SLOTS,
    LIGHTNING,
    NONE,
    PLACES,
    ROOM,
    TELEPORT,
    Array,
    Dungeon,
    Game,
    Hero,
)

MAX_TURNS = 1_000


def set_up(dungeon: Dungeon, game: Game) -> None:
    for place in range(PLACES):
        space = dungeon.places[place]
        game.guards[space] = dungeon.guards[space]
        game.lurking[space] = game.prize[space] = NONE
        game.seen[space] = game.floor_gold[space] = game.floor_cards[space] = 0
    for level in range(LEVEL_SLOTS):
        game.monsters_left[level] = dungeon.first_monster[level + 1] - dungeon.first_monster[level]
        game.treasures_left[level] = (
            dungeon.first_treasure[level + 1] - dungeon.first_treasure[level]
        )
        game.discarded[level] = 0
    for card in range(dungeon.first_monster[-1]):
        game.monsters[card] = card
    for card in range(dungeon.first_treasure[-1]):
        game.treasures[card], game.holder[card] = card, NONE


def play(dungeon: Dungeon, game: Game, heroes: Array, seed: int, max_turns: int) -> None:
    """One game, whose result is left in the heroes' `won` and `turns`."""
    set_up(dungeon, game)
    for seat in range(len(heroes)):
        heroes[seat].seat = seat
        dice.shake(heroes[seat], seed + seat)
        game.heroes_in[GREAT_HALL] += 1
        combat.begin(game, heroes[seat])
    turns, active = 0, True
    while active and turns < max_turns:
        turns, active = turns + 1, False
        for seat in range(len(heroes)):
            hero = heroes[seat]
            active |= turn(dungeon, game, hero)
            if hero.at == GREAT_HALL and hero.gold >= hero.target:
                hero.won, active = True, False
                break
    for seat in range(len(heroes)):
        heroes[seat].turns = turns
        game.heroes_in[heroes[seat].at] = 0


def turn(dungeon: Dungeon, game: Game, hero: Hero) -> bool:
    """False if there is nothing left that this hero could do."""
    if hero.turns_lost:
        hero.turns_lost -= 1
        return True
    ways.survey(dungeon, game, hero)
    choices.aim(dungeon, game, hero)
    if hero.at == GREAT_HALL and hero.goal == GREAT_HALL:
        if hero.resting:
            _rest(hero)
        return hero.resting
    if choices.gazes(dungeon, game, hero):
        piles.look(dungeon, game, hero, hero.goal)
        piles.draw_treasure(dungeon, game, hero, hero.goal)
        hero.gazed_at = hero.goal
        return True
    space, attack = hero.at, HAND
    if hero.at != hero.goal or choices.attack(dungeon, game, hero, hero.at) != HAND:
        space, attack = _move(dungeon, game, hero)
    combat.encounter(dungeon, game, hero, space, attack)
    return True


def _rest(hero: Hero) -> None:
    spell = hero.favourite
    if hero.spells[spell] == hero.spellbook[spell]:
        spell = FIREBALL + LIGHTNING - spell
    hero.spells[spell] += 1


def _may_stop(dungeon: Dungeon, game: Game, hero: Hero) -> bool:
    shared = hero.at == GREAT_HALL or dungeon.guards[hero.at] == CHAMBER
    return bool(shared or game.heroes_in[hero.at] == 1)


def _teleports(dungeon: Dungeon, game: Game, hero: Hero, start: int, saving: int) -> bool:
    """From a chamber that the hero is in, or is stepping into, if it saves this many spaces."""
    if not hero.spells[TELEPORT]:
        return False
    to_beat = ways.cost(dungeon, hero, hero.at, hero.goal) - saving
    chamber = choices.teleport(dungeon, game, hero, start, to_beat)
    if chamber != NONE:
        hero.spells[TELEPORT] -= 1
        combat.place(game, hero, chamber, chamber)
    return chamber != NONE


def _move(dungeon: Dungeon, game: Game, hero: Hero) -> tuple[int, int]:
    """Up to five spaces. Gives the space to encounter, and the way of attacking there."""
    if _teleports(dungeon, game, hero, hero.at, 2 * MOVE):
        return hero.at, HAND
    free, before_free = hero.at, hero.came_from
    first_door = ways.distance(dungeon, game, hero, hero.goal)[1]
    for _ in range(MOVE):
        there = ways.next_step(dungeon, hero, first_door)
        door = ways.door_between(dungeon, hero.at, there)
        if door != NONE and not _passes(hero, door):
            break
        if game.guards[there]:
            if _stays_out(dungeon, game, hero, there):
                break
            if _teleports(dungeon, game, hero, there, MOVE):
                return hero.at, HAND
            attack = choices.attack(dungeon, game, hero, there)
            if attack != HAND and _may_stop(dungeon, game, hero):
                return there, attack
        combat.place(game, hero, there, hero.at)
        if _may_stop(dungeon, game, hero):
            free, before_free = there, hero.came_from
        if game.guards[there] or there == hero.goal:
            break
        if door != NONE:
            ways.survey(dungeon, game, hero)
            first_door = ways.distance(dungeon, game, hero, hero.goal)[1]
    combat.place(game, hero, free, before_free)
    return free, HAND


def _stays_out(dungeon: Dungeon, game: Game, hero: Hero, there: int) -> bool:
    """Someone else is in that room, or the medallion shows that it is not worth it."""
    if dungeon.guards[there] == ROOM and game.heroes_in[there]:
        return True
    if not (hero.uses_esp and hero.powers[ESP]):
        return False
    piles.look(dungeon, game, hero, there)
    return there == hero.goal and not choices.worth_fighting(dungeon, game, hero, there)


def _passes(hero: Hero, door: int) -> bool:
    """A secret door is remembered, whether it was found or opened by the card."""
    for known in range(hero.doors_known):
        if hero.doors[known] == door:
            return True
    if not hero.powers[DOOR_CARD] and dice.d6(hero, dice.OTHER) < hero.finds_door_on:
        return False
    hero.doors[hero.doors_known] = door
    hero.doors_known += 1
    return True
