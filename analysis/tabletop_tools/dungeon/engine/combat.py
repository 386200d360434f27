"""The rules of an encounter: monsters, traps, and the strike back."""

from tabletop_odds.dungeon.rules import STRIKE_BACK
from tabletop_tools.dungeon.engine import choices, dice, piles
from tabletop_tools.dungeon.engine.board import GREAT_HALL
from tabletop_tools.dungeon.engine.records import (
    CAGE,
    FIREBALL,
    HAND,
    LIGHTNING,
    MONSTER,
    NONE,
    SLIDE,
    TELEPORT,
    Dungeon,
    Game,
    Hero,
)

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
        piles.look(dungeon, game, hero, space)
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
        piles.discard(dungeon, game, space)
        game.guards[space] -= 1
        piles.loot(dungeon, game, hero, space)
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
        piles.drop(dungeon, game, hero)
    if roll >= CRUSHED:
        begin(game, hero)
    elif roll >= SERIOUSLY_HURT:
        place(game, hero, GREAT_HALL, GREAT_HALL)
    elif roll >= HURT:
        place(game, hero, hero.came_from, hero.came_from)
        hero.turns_lost = 1
    if dropped:
        choices.turn_back(dungeon, game, hero, space)
