"""What stays the same from game to game: the board and its routes, the cards and the targets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from tabletop_odds.dungeon.cards import FOLDER, UNBEATABLE, Decks, Monster, Treasure
from tabletop_odds.dungeon.rules import HEROES, SPELLS, WIZARD_ATTACKS, at_least, door_chance
from tabletop_tools.dungeon.engine import records

GREAT_HALL = 0
MOVE = 5
LEVELS = range(1, 7)
MONSTERS_IN = {"room": 1, "chamber": 3}
DOUBTFUL_DOOR = (11, 17)
"""The secret door that cuts off three level 1 rooms; the tracing may have missed a passage."""


class Board:
    def __init__(self, doubtful_door_open: bool = False) -> None:
        spaces = pd.read_csv(FOLDER / "spaces.csv", index_col="space")
        self.level: list[int] = spaces["level"].fillna(0).astype(int).tolist()
        self.guards = [MONSTERS_IN.get(kind, 0) for kind in spaces["kind"]]
        self.rooms: list[int] = spaces.index[spaces["kind"] == "room"].tolist()
        self.chambers: list[int] = spaces.index[spaces["kind"] == "chamber"].tolist()
        passages = pd.read_csv(FOLDER / "passages.csv").to_numpy().tolist()
        self.steps = [step for a, b, _ in passages for step in ((a, b), (b, a))]
        hidden = {(a, b) for a, b, kind in passages if kind == "secret"}
        hidden -= {DOUBTFUL_DOOR} if doubtful_door_open else set()
        self.secret = hidden | {(b, a) for a, b in hidden}


@cache
def board(doubtful_door_open: bool = False) -> Board:
    return Board(doubtful_door_open)


class Routes:
    """The cheapest way from anywhere to anywhere, counting likely delays as extra spaces.

    A secret door costs the movement lost in finding it, and a room or chamber its level's delay.
    """

    def __init__(self, board: Board, door_chance: float, delays: tuple[int, ...]) -> None:
        search = (1 - door_chance) * (MOVE / 2 + MOVE * (1 - door_chance) / door_chance)
        self.delay = [
            delays[level - 1] if n else 0
            for n, level in zip(board.guards, board.level, strict=True)
        ]
        costs = [
            1 + self.delay[b] + round(search) * ((a, b) in board.secret) for a, b in board.steps
        ]
        graph = coo_array((costs, tuple(np.transpose(board.steps).astype(np.int32)))).tocsr()
        self.cost = dijkstra(graph)
        onward = np.full(self.cost.shape, np.inf)
        step = np.zeros(self.cost.shape, int)
        for (a, b), cost in zip(board.steps, costs, strict=True):  # ties go to the first listed
            better = cost + self.cost[b] < onward[a]
            onward[a, better], step[a, better] = cost + self.cost[b, better], b
        self.towards = step.T
        """`towards[goal, space]` is the next space."""


@lru_cache(maxsize=32)
def routes(board: Board, door_chance: float, delays: tuple[int, ...]) -> Routes:
    return Routes(board, door_chance, delays)


AS_TRANSCRIBED = "as transcribed"
MISSED_PASSAGE = "a missed passage"
WIZARD_SHIFTS = {"wizard needs 1 more": 1, "wizard needs 1 less": -1}
STOP, LOSS = 3, 10
"""What a fight on the way costs, in spaces; and what more it costs if it is lost."""


def sensitivity(hero: str) -> list[str]:
    """The other readings of the data that could matter to this class."""
    return [MISSED_PASSAGE, *WIZARD_SHIFTS] if hero == "wizard" else [MISSED_PASSAGE]


@dataclass(frozen=True, eq=False)
class World:
    decks: Decks
    gold_to_win: Mapping[str, int]
    reading: str = AS_TRANSCRIBED

    @property
    def board(self) -> Board:
        return board(self.reading == MISSED_PASSAGE)

    @cached_property
    def cards(self) -> dict[int, tuple[list[Monster], list[Treasure]]]:
        shift = WIZARD_SHIFTS.get(self.reading, 0)

        def shifted(card: Monster) -> Monster:
            numbers = {name: getattr(card, name) for name in WIZARD_ATTACKS}
            return card.model_copy(
                update={k: n + shift for k, n in numbers.items() if n and n < UNBEATABLE}
            )

        levels = self.decks.levels().items()
        return {
            n: ([shifted(card) for card in monsters], treasures)
            for n, (monsters, treasures) in levels
        }

    @cached_property
    def odds(self) -> dict[int, dict[str, float]]:
        """Each way of attacking an unknown monster, by level."""
        return {
            level: {
                name: round(fmean(card.chance(name) for card in monsters), 9)
                for name in (*HEROES, *SPELLS)
            }
            for level, (monsters, _) in self.cards.items()
        }

    @cached_property
    def usual_gold(self) -> dict[int, int]:
        """A level's mean treasure, to two figures, as a player would remember it."""
        means = {n: fmean(card.gp for card in cards[1]) for n, cards in self.cards.items()}
        return {level: round(float(f"{mean:.2g}")) for level, mean in means.items()}

    def spell_for(self, levels: Iterable[int]) -> str:
        return max(SPELLS, key=lambda spell: sum(self.odds[n][spell] for n in levels))

    def routes(self, hero: str, door_card: bool = False) -> Routes:
        attacks = WIZARD_ATTACKS if hero == "wizard" else [hero]
        losses = (1 - max(odds[attack] for attack in attacks) for odds in self.odds.values())
        delays = tuple(STOP + round(LOSS * chance) for chance in losses)
        return routes(self.board, 1 if door_card else door_chance(hero), delays)

    @cached_property
    def dungeon(self) -> records.Array:
        """All of this as the engine reads it, in an array of one."""
        monster_decks = [[], *(deck for deck, _ in self.cards.values())]
        treasure_decks = [[], *(deck for _, deck in self.cards.values())]
        monsters = [card for deck in monster_decks for card in deck]
        treasures = [card for deck in treasure_decks for card in deck]
        ways = [[self.routes(hero, card) for card in (False, True)] for hero in HEROES]
        doors = sorted((a, b) for a, b in self.board.secret if a < b)
        places = self.board.rooms + self.board.chambers
        levels = np.array(self.board.level)[places]
        cost = np.array([[way.cost for way in pair] for pair in ways])
        fields: dict[str, Any] = {
            "level": self.board.level,
            "guards": self.board.guards,
            "places": places,
            "by_level": levels.argsort(kind="stable"),
            "first_place": [0, *np.bincount(levels).cumsum()],
            "doors": doors,
            "beside_door": np.isin(np.arange(records.SPACES), doors),
            "delay": [plain.delay for plain, _ in ways],
            "cost_to": cost.swapaxes(2, 3),
            "cost_to_place": cost[..., places],
            "cost_to_hall": cost[..., places, GREAT_HALL],
            "towards": [[way.towards for way in pair] for pair in ways],
            "first_monster": np.cumsum([0, *map(len, monster_decks)]),
            "kind": [records.KINDS.index(card.kind) for card in monsters],
            "needs": [[[c.needs(a) for a in (h, *SPELLS)] for h in HEROES] for c in monsters],
            "first_treasure": np.cumsum([0, *map(len, treasure_decks)]),
            "gold": [card.gp for card in treasures],
            "power": [records.POWERS.index(card.power) for card in treasures],
            "plus_two_from": [card.plus_two_from or UNBEATABLE for card in treasures],
            "usual_gold": [0, *self.usual_gold.values()],
            "wizards_odds": [
                [0] * 3,
                *([o[a] for a in WIZARD_ATTACKS] for o in self.odds.values()),
            ],
            "at_least": [at_least(total) for total in range(records.NUMBERS)],
        }
        packed = np.zeros(1, records.layout(records.Dungeon))
        for field, values in fields.items():
            packed[field][0, : len(values)] = values
        return packed
