"""The rules: cards, encounters, a turn and a whole game."""

from tabletop_odds.dungeon.rules import STRIKE_BACK
from tabletop_tools.dungeon.engine import choices, dice, ways
from tabletop_tools.dungeon.engine.board import GREAT_HALL, MOVE
from tabletop_tools.dungeon.engine.records import (
    CAGE,
    CHAMBER,
    DOOR_CARD,
    ESP,
    FIREBALL,
    FLOOR,
    HAND,
    LEVEL_SLOTS,
    LIGHTNING,
    MONSTER,
    NONE,
    PLACES,
    ROOM,
    SLIDE,
    SWORD,
    TELEPORT,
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


_, STUNNED, HURT, SERIOUSLY_HURT, CRUSHED = (blow.totals[0] for blow in STRIKE_BACK)
CARDS_OF_A_SPELL = 9
_EVERYONE = 255


def place(game: Game, hero: Hero, space: int, came_from: int) -> None:
    game.heroes_in[hero.at] -= 1
    game.heroes_in[space] += 1
    hero.at, hero.came_from = space, came_from


def begin(game: Game, hero: Hero) -> None:
    """As a new character, who knows no doors."""
    place(game, hero, GREAT_HALL, GREAT_HALL)
    hero.doors_known, hero.resting = 0, False
    if hero.is_wizard:
        count = 6 + dice.d6(hero, dice.OTHER) - hero.teleports
        most = min(count - count * (3 - hero.thirds) // 3, CARDS_OF_A_SPELL)
        hero.spellbook[hero.favourite] = most
        hero.spellbook[FIREBALL + LIGHTNING - hero.favourite] = count - most
        hero.spellbook[TELEPORT] = hero.teleports
        for spell in range(FIREBALL, TELEPORT + 1):
            hero.spells[spell] = hero.spellbook[spell]


def encounter(dungeon: Dungeon, game: Game, hero: Hero, space: int, attack: int) -> None:
    """One round of combat, and another after a slide. A spell that misses draws no strike back."""
    while game.guards[space]:
        look(dungeon, game, hero, space)
        game.seen[space] = _EVERYONE
        card = game.lurking[space]
        kind = dungeon.kind[card]
        hero.spells[attack] -= attack != HAND
        needs = dungeon.needs[card, hero.kind, attack]
        if kind == MONSTER and dice.two(hero, dice.ATTACK) + hero.sword < needs:
            if attack == HAND:
                _strike_back(dungeon, game, hero)
            return
        if hero.at != space:
            place(game, hero, space, hero.at)
        discard(dungeon, game, space)
        game.guards[space] -= 1
        loot(dungeon, game, hero, space)
        if kind == CAGE:
            hero.turns_lost = 2 if dice.d6(hero, dice.OTHER) > 3 else 1
        space, attack = choices.slide(dungeon, game, hero) if kind == SLIDE else NONE, HAND
        if space == NONE:
            return
        place(game, hero, space, space)
        if hero.goal != GREAT_HALL:
            hero.goal = space


def _strike_back(dungeon: Dungeon, game: Game, hero: Hero) -> None:
    roll, space = dice.two(hero, dice.STRIKE), hero.at
    if roll < STUNNED:
        return
    dropped = min(1, hero.cards)
    if roll >= SERIOUSLY_HURT:
        dropped = hero.cards if roll >= CRUSHED else (hero.cards + 1) // 2
    for _ in range(dropped):
        drop(dungeon, game, hero)
    if roll >= CRUSHED:
        begin(game, hero)
    elif roll >= SERIOUSLY_HURT:
        place(game, hero, GREAT_HALL, GREAT_HALL)
    elif roll >= HURT:
        place(game, hero, hero.came_from, hero.came_from)
        hero.turns_lost = 1
    if dropped:
        choices.turn_back(dungeon, game, hero, space)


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


def whole_game(dungeon: Dungeon, game: Game, heroes: Array, seed: int, max_turns: int) -> None:
    """One game, whose result is left in the heroes' `won` and `turns`."""
    set_up(dungeon, game)
    for seat in range(len(heroes)):
        heroes[seat].seat = seat
        dice.shake(heroes[seat], seed + seat)
        game.heroes_in[GREAT_HALL] += 1
        begin(game, heroes[seat])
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
        look(dungeon, game, hero, hero.goal)
        draw_treasure(dungeon, game, hero, hero.goal)
        hero.gazed_at = hero.goal
        return True
    space, attack = hero.at, HAND
    if hero.at != hero.goal or choices.attack(dungeon, game, hero, hero.at) != HAND:
        space, attack = _move(dungeon, game, hero)
    encounter(dungeon, game, hero, space, attack)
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
        place(game, hero, chamber, chamber)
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
        place(game, hero, there, hero.at)
        if _may_stop(dungeon, game, hero):
            free, before_free = there, hero.came_from
        if game.guards[there] or there == hero.goal:
            break
        if door != NONE:
            ways.survey(dungeon, game, hero)
            first_door = ways.distance(dungeon, game, hero, hero.goal)[1]
    place(game, hero, free, before_free)
    return free, HAND


def _stays_out(dungeon: Dungeon, game: Game, hero: Hero, there: int) -> bool:
    """Someone else is in that room, or the medallion shows that it is not worth it."""
    if dungeon.guards[there] == ROOM and game.heroes_in[there]:
        return True
    if not (hero.uses_esp and hero.powers[ESP]):
        return False
    look(dungeon, game, hero, there)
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
