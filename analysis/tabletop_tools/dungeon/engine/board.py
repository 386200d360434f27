"""The board as a graph, and the routes that heroes take across it."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from tabletop_odds.dungeon.cards import FOLDER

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
