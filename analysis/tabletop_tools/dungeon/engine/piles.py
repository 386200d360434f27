"""The rules for cards: drawing them, carrying them and dropping them."""

from tabletop_tools.dungeon.engine import dice
from tabletop_tools.dungeon.engine.records import (
    FLOOR,
    NONE,
    ROOM,
    SWORD,
    Array,
    Dungeon,
    Game,
    Hero,
)


def _take(deck: Array, first: int, left: int, place: int) -> int:
    card: int = deck[first + place]
    deck[first + place] = deck[first + left - 1]
    return card


def look(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> None:
    """See a space's monster, drawing one if it has none. If all are out, a copy stands in."""
    game.seen[space] |= 1 << hero.seat
    if game.lurking[space] != NONE:
        return
    level = dungeon.level[space]
    first, stream = dungeon.first_monster[level], dice.MONSTERS + level
    if not game.monsters_left[level]:
        for place in range(first, first + game.discarded[level]):
            game.monsters[place] = game.discards[place]
        game.monsters_left[level], game.discarded[level] = game.discarded[level], 0
    left = game.monsters_left[level]
    if left:
        game.lurking[space] = _take(game.monsters, first, left, dice.pick(hero, stream, left))
        game.monsters_left[level] -= 1
    else:
        count = dungeon.first_monster[level + 1] - first
        game.lurking[space] = first + dice.pick(hero, stream, count)


def discard(dungeon: Dungeon, game: Game, space: int) -> None:
    level = dungeon.level[space]
    place = dungeon.first_monster[level] + game.discarded[level]
    if place < dungeon.first_monster[level + 1]:  # Only copies could overfill the pile.
        game.discards[place] = game.lurking[space]
        game.discarded[level] += 1
    game.lurking[space], game.seen[space] = NONE, 0


def draw_treasure(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> None:
    """A room has one, while its level's deck lasts. A chamber has none."""
    level = dungeon.level[space]
    left = game.treasures_left[level]
    if dungeon.guards[space] == ROOM and game.prize[space] == NONE and left:
        place = dice.pick(hero, dice.TREASURES + level, left)
        game.prize[space] = _take(game.treasures, dungeon.first_treasure[level], left, place)
        game.treasures_left[level] -= 1


def gain(dungeon: Dungeon, game: Game, hero: Hero, card: int) -> None:
    game.holder[card] = hero.seat
    hero.gold += dungeon.gold[card]
    hero.cards += 1
    hero.powers[dungeon.power[card]] += 1
    if dungeon.power[card] == SWORD and not hero.sword and not hero.is_wizard:
        hero.sword = 2 if dice.two(hero, dice.OTHER) >= dungeon.plus_two_from[card] else 1


def loot(dungeon: Dungeon, game: Game, hero: Hero, space: int) -> None:
    draw_treasure(dungeon, game, hero, space)
    if game.prize[space] != NONE:
        gain(dungeon, game, hero, game.prize[space])
        game.prize[space] = NONE
    if game.floor_cards[space]:
        for card in range(dungeon.first_treasure[-1]):
            if game.holder[card] == FLOOR + space:
                gain(dungeon, game, hero, card)
                hero.own_drops += game.dropped_by[card] == hero.seat
                hero.rivals_drops += game.dropped_by[card] != hero.seat
        game.floor_cards[space] = game.floor_gold[space] = 0


def drop(dungeon: Dungeon, game: Game, hero: Hero) -> None:
    """A random card. While the hero has a spare sword, the bonus stays."""
    card, skip = 0, dice.pick(hero, dice.STRIKE, hero.cards)
    while game.holder[card] != hero.seat or skip:
        skip -= game.holder[card] == hero.seat
        card += 1
    game.holder[card], game.dropped_by[card] = FLOOR + hero.at, hero.seat
    game.floor_gold[hero.at] += dungeon.gold[card]
    game.floor_cards[hero.at] += 1
    hero.gold -= dungeon.gold[card]
    hero.cards -= 1
    hero.powers[dungeon.power[card]] -= 1
    if not hero.powers[SWORD]:
        hero.sword = 0
