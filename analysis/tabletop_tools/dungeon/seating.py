"""Races between named seats, each playing its best reply; and the targets that make them fair."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from tabletop_odds.dungeon.cards import Decks
from tabletop_tools import parallel
from tabletop_tools.dungeon.engine.board import GREAT_HALL, LEVELS, MOVE, routes
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans import handicaps, plans, replies, simulation
from tabletop_tools.dungeon.plans.knockout import knockout
from tabletop_tools.dungeon.plans.replies import Table

FAIR = 0.03
"""A table is fair if every seat is this close to an equal share."""


def on_plans(seats: Sequence[tuple[str, str, int]], games: int, seed: int) -> pd.DataFrame:
    """Who won each of some races, with the game's own cards. A seat is a class, plan and target."""
    world = World(Decks(), {})
    heroes = [simulation.seated(world, hero, plans.parse(plan), gold) for hero, plan, gold in seats]
    picks = np.tile(np.arange(len(seats)), (games, 1))
    won = simulation.play(world, simulation.together(heroes), picks, f"fixed {seed}")["won"]
    return pd.DataFrame(won, columns=[hero for hero, _, _ in seats])


def gaps(seats: pd.DataFrame) -> pd.Series:
    """Each seat's distance from an equal share."""
    return (seats["win_rate"] - 1 / len(seats)).abs()


def _together(jobs: Sequence[Callable[[], Any]], label: str) -> list[Any]:
    return parallel.each(lambda job: job(), jobs, label, threads=True)


@dataclass(frozen=True)
class Contest:
    """`games` and `seed` are for measuring. What the seats learn does not depend on them."""

    world: World
    games: int
    seed: int

    def learn(self, seats: Sequence[str], targets: Sequence[int]) -> list[Table]:
        """The table as it is, and the fairest that we can make it."""
        table = self.world, tuple(seats), tuple(targets)
        searches = (replies.settle, handicaps.fair)
        return _together([partial(search, *table) for search in searches], "learning")

    def measure(self, table: Table) -> pd.DataFrame:
        """On fresh dice. `lowest` and `highest` are among the schools."""
        wins = table.wins(self.games, f"measure {self.seed}")
        by_school = wins / np.array(replies.games_by_school(self.games))[:, None]
        rate = wins.sum(axis=0) / self.games
        return pd.DataFrame(
            {
                "seat": range(1, len(rate) + 1),
                "hero": table.names,
                "gold_to_win": table.targets,
                "win_rate": rate,
                "std_error": np.sqrt(rate * (1 - rate) / self.games),
                "lowest": by_school.min(axis=0),
                "highest": by_school.max(axis=0),
            }
        )

    def _on_solo_plan(self, table: Table, place: int) -> tuple[str, float]:
        hero = table.names[place]
        alone = replace(self.world, gold_to_win={hero: table.targets[place]})
        plan = knockout(alone, hero).leaders[0].plan
        wins = table.wins(self.games, f"measure {self.seed}", {place: plan})
        return str(plan), float(wins[:, place].sum() / self.games)

    def against_solo_plans(self, table: Table, seats: pd.DataFrame) -> pd.DataFrame:
        """Each seat's chance if it alone keeps to its fastest fixed plan for a solo game."""
        jobs = [partial(self._on_solo_plan, table, place) for place in range(len(seats))]
        solo = pd.DataFrame(_together(jobs, "comparing"), columns=["solo_plan", "on_solo_plan"])
        return seats[["seat", "hero"]].join(solo).assign(on_best_reply=seats["win_rate"])

    def handicaps(self, seatings: Sequence[Sequence[str]]) -> pd.DataFrame:
        """The fair targets for each of several tables."""

        def fair(seats: Sequence[str]) -> pd.DataFrame:
            given = tuple(self.world.gold_to_win[hero] for hero in seats)
            before = self.measure(replies.settle(self.world, tuple(seats), given))
            after = self.measure(handicaps.fair(self.world, tuple(seats), given))
            after.insert(0, "table", ", ".join(seats))
            return after.assign(without_handicap=before["win_rate"])

        return pd.concat(parallel.each(fair, seatings, "tables", threads=True), ignore_index=True)


def on_offer(world: World) -> pd.DataFrame:
    """Each level's rooms, its treasure cards' total, and the shortest way to one of its rooms."""
    rows, spaces = [], routes(world.board, 1, (0,) * len(LEVELS)).cost[GREAT_HALL]
    for level, (_, treasures) in world.cards.items():
        rooms = [room for room in world.board.rooms if world.board.level[room] == level]
        gold = sum(card.gp for card in treasures)
        rows.append((level, len(rooms), gold, math.ceil(spaces[rooms].min() / MOVE)))
    return pd.DataFrame(rows, columns=["level", "rooms", "gold", "moves_from_hall"])


def levels_looted(table: Table) -> pd.DataFrame:
    """The share of its games in which each seat has each level on its route, in mid game."""
    on_route = np.array([[level in route for level in LEVELS] for route in plans.ROUTES])
    rows = []
    for place, hero in enumerate(table.names):
        seats = [school.seats[it] for school in table.schools for it in school.alike(place)]
        odds = np.mean([seat.odds()[0] for seat in seats], axis=0)
        rows += [(place + 1, hero, *pair) for pair in zip(LEVELS, odds @ on_route, strict=True)]
    return pd.DataFrame(rows, columns=["seat", "hero", "level", "share"])


def targets_by_table(fair: pd.DataFrame) -> Mapping[str, str]:
    """From `Contest.handicaps`: each table's targets on one line."""
    golds = fair["hero"] + " " + fair["gold_to_win"].map("{:,}".format)
    return {str(name): ", ".join(rows) for name, rows in golds.groupby(fair["table"], sort=False)}
