"""Games in which heroes compete for the same rooms, and the targets that make them fair."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import HEROES
from tabletop_tools import parallel
from tabletop_tools.dungeon.engine.board import GREAT_HALL, LEVELS, MOVE, World, routes
from tabletop_tools.dungeon.engine.records import Array
from tabletop_tools.dungeon.plans import best_response, plans, simulation
from tabletop_tools.dungeon.plans.best_response import Seating
from tabletop_tools.dungeon.plans.hill_climb import knockout
from tabletop_tools.dungeon.plans.plans import Plan
from tabletop_tools.dungeon.strategy import BEST, PAPER, TIED, YOURS, Contenders

FIGURES_PER_CLASS = 2


class Race(NamedTuple):
    world: World
    advice: str
    plans: Mapping[str, Sequence[Plan]]
    players: int
    games: int
    seed: int

    def _results(self) -> Array:
        """Players draw figures from the box, sit in random order, and draw one of their plans."""
        dice = f"race {self.seed} {self.players}"
        random = np.random.default_rng(simulation.seed_for(dice)).random
        copies = max(FIGURES_PER_CLASS, math.ceil(self.players / len(self.plans)))
        figures = random((self.games, copies * len(self.plans))).argsort()[:, : self.players]
        classes, counts = figures // copies, np.array([len(own) for own in self.plans.values()])
        picks = (counts.cumsum() - counts)[classes] + random(classes.shape) * counts[classes]
        heroes = [simulation.seated(self.world, h, p) for h, own in self.plans.items() for p in own]
        return simulation.play(self.world, simulation.together(heroes), picks.astype(int), dice)

    def play(self) -> list[dict[str, Any]]:
        """One row for each class."""
        results = self._results()
        won, robbed = results["won"], results["rivals_drops"].sum()
        shared = {
            "mean_turns": _ratio(results["turns"][won].sum(), won.sum()),
            "unfinished": self.games - int(won.sum()),
            "taken_by_rivals": _ratio(robbed, robbed + results["own_drops"].sum()),
        }
        race = {"advice": self.advice, "players": self.players}
        return [{**race, "hero": name, **_rates(results, name), **shared} for name in self.plans]


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


def _rates(results: Array, name: str) -> dict[str, float]:
    """Wins per seat. Two seats in one game are not independent, so the error is taken by game."""
    own = results["kind"] == list(HEROES).index(name)
    seats, wins = own.sum(axis=1), (own & results["won"]).sum(axis=1)
    rate, deepest = _ratio(wins.sum(), seats.sum()), results["deepest"][own]
    return {
        "win_rate": rate,
        "std_error": _ratio(math.sqrt(((wins - rate * seats) ** 2).sum()), seats.sum()),
        **{f"reaches_level_{n}": _ratio((deepest >= n).sum(), len(deepest)) for n in (3, 4, 5)},
    }


def races(
    world: World, contenders: Contenders, players: Sequence[int], games: int, seed: int
) -> pd.DataFrame:
    """Every table size, with everyone on our plans (or the user's), and again on the paper's.

    Where our plans tie, all of them are played, so that nothing hangs on which came first.
    """

    def followed(options: Mapping[str, Plan], source: str) -> list[Plan]:
        ours = [plan for name, plan in options.items() if name.startswith((BEST, TIED))]
        return [options[source]] if source in options else ours

    jobs = [
        Race(world, label, {h: followed(o, source) for h, o in contenders.items()}, n, games, seed)
        for label, source in {"ours": YOURS, "paper": PAPER}.items()
        for n in players
    ]
    played = parallel.each(Race.play, jobs, "racing", threads=True)
    return pd.DataFrame(row for rows in played for row in rows)


def crowding(table: pd.DataFrame) -> pd.DataFrame:
    """How often heroes who follow the paper are pushed deeper, or robbed, by table size."""
    paper = table[table["advice"] == "paper"].set_index("players")
    pushed = {
        f"{hero}_tries_level_{level}": paper[f"reaches_level_{level}"][paper["hero"] == hero]
        for hero, level in [("rogue", 3), ("cleric", 3), ("cleric", 4), ("fighter", 5)]
        if hero in set(paper["hero"])
    }
    robbed = paper["taken_by_rivals"].groupby("players").first()
    return pd.DataFrame({**pushed, "drops_taken_by_rivals": robbed}).reset_index()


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
    """Each seat's distance from an equal share of the games that someone won."""
    return seats["win_rate"].sub(seats["win_rate"].mean()).abs()


def _together(jobs: Sequence[Callable[[], Any]], label: str) -> list[Any]:
    return parallel.each(lambda job: job(), jobs, label, threads=True)


@dataclass(frozen=True)
class Contest:
    """`games` and `seed` are for measuring. What the seats learn does not depend on them."""

    world: World
    games: int
    seed: int

    def learn(self, seats: Sequence[str], targets: Sequence[int]) -> list[Seating]:
        """The table as it is, and the fairest that we can make it."""
        table = self.world, tuple(seats), tuple(targets)
        searches = (best_response.settle, best_response.fair_targets)
        return _together([partial(search, *table) for search in searches], "learning")

    def measure(self, table: Seating) -> pd.DataFrame:
        """On fresh dice. `lowest` and `highest` are among the learning runs."""
        wins = table.wins(self.games, f"measure {self.seed}")
        by_run = wins / np.array(best_response.games_by_run(self.games))[:, None]
        rate = wins.sum(axis=0) / self.games
        return pd.DataFrame(
            {
                "seat": range(1, len(rate) + 1),
                "hero": table.names,
                "gold_to_win": table.targets,
                "win_rate": rate,
                "std_error": np.sqrt(rate * (1 - rate) / self.games),
                "lowest": by_run.min(axis=0),
                "highest": by_run.max(axis=0),
            }
        )

    def _on_solo_plan(self, table: Seating, place: int) -> tuple[str, float]:
        hero = table.names[place]
        alone = replace(self.world, gold_to_win={hero: table.targets[place]})
        plan = knockout(alone, hero).leaders[0].plan
        wins = table.wins(self.games, f"measure {self.seed}", {place: plan})
        return str(plan), float(wins[:, place].sum() / self.games)

    def against_solo_plans(self, table: Seating, seats: pd.DataFrame) -> pd.DataFrame:
        """Each seat's chance if it alone keeps to its fastest fixed plan for a solo game."""
        jobs = [partial(self._on_solo_plan, table, place) for place in range(len(seats))]
        solo = pd.DataFrame(_together(jobs, "comparing"), columns=["solo_plan", "on_solo_plan"])
        return seats[["seat", "hero"]].join(solo).assign(on_best_reply=seats["win_rate"])

    def handicaps(self, seatings: Sequence[Sequence[str]]) -> pd.DataFrame:
        """The fair targets for each of several tables."""

        def fair(seats: Sequence[str]) -> pd.DataFrame:
            given = tuple(self.world.gold_to_win[hero] for hero in seats)
            before = best_response.settle(self.world, tuple(seats), given)
            after = best_response.fair_targets(self.world, tuple(seats), given)
            found = self.measure(after)
            found.insert(0, "table", ", ".join(seats))
            return found.assign(
                without_handicap=self.measure(before)["win_rate"],
                route=[plans.route_in_words((it,)) for it in usual_levels(after)],
                route_without_handicap=[plans.route_in_words((it,)) for it in usual_levels(before)],
            )

        return pd.concat(parallel.each(fair, seatings, "tables", threads=True), ignore_index=True)


def on_offer(world: World) -> pd.DataFrame:
    """Each level's rooms, its treasure cards' total, and the shortest way to one of its rooms."""
    rows, spaces = [], routes(world.board, 1, (0,) * len(LEVELS)).cost[GREAT_HALL]
    for level, (_, treasures) in world.cards.items():
        rooms = [room for room in world.board.rooms if world.board.level[room] == level]
        gold = sum(card.gp for card in treasures)
        rows.append((level, len(rooms), gold, math.ceil(spaces[rooms].min() / MOVE)))
    return pd.DataFrame(rows, columns=["level", "rooms", "gold", "moves_from_hall"])


def levels_looted(table: Seating) -> pd.DataFrame:
    """The share of its games in which each seat has each level on its route, in mid game."""
    on_route = np.array([[level in route for level in LEVELS] for route in plans.ROUTES])
    rows = []
    for place, hero in enumerate(table.names):
        seats = [run.seats[it] for run in table.runs for it in run.alike(place)]
        odds = np.mean([seat.odds()[0] for seat in seats], axis=0)
        rows += [(place + 1, hero, *pair) for pair in zip(LEVELS, odds @ on_route, strict=True)]
    return pd.DataFrame(rows, columns=["seat", "hero", "level", "share"])


def usual_levels(table: Seating) -> list[tuple[int, ...]]:
    """For each seat, the levels that it loots in most games, and always its commonest."""
    looted = levels_looted(table)
    least = looted.groupby("seat")["share"].transform("max").clip(upper=0.5)
    return [tuple(it) for _, it in looted[looted["share"] >= least].groupby("seat")["level"]]


def targets_by_table(fair: pd.DataFrame) -> Mapping[str, str]:
    """From `Contest.handicaps`: each table's targets on one line."""
    golds = fair["hero"] + " " + fair["gold_to_win"].map("{:,}".format)
    return {str(name): ", ".join(rows) for name, rows in golds.groupby(fair["table"], sort=False)}
