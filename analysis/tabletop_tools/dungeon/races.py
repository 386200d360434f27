"""Games in which several heroes compete for the same rooms."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study.text import spans
from tabletop_tools import parallel
from tabletop_tools.dungeon.engine.records import Array
from tabletop_tools.dungeon.engine.world import World
from tabletop_tools.dungeon.plans import simulation
from tabletop_tools.dungeon.plans.plans import Plan
from tabletop_tools.dungeon.search import BEST, PAPER, TIED, YOURS, Contenders

FIGURES_PER_CLASS = 2
COMMON = 0.2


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


def verdicts(crowds: pd.DataFrame) -> list[str]:
    """Each of the paper's claims, judged at the table sizes that were played."""
    table = crowds.set_index("players")
    claims = {
        "Rogues are forced down to level 3": ("rogue_tries_level_3", range(2, 9), True),
        "Clerics are forced down to level 3": ("cleric_tries_level_3", range(2, 9), True),
        "With up to four, a cleric can skip level 4": ("cleric_tries_level_4", range(1, 5), False),
        "With more, a cleric may need level 4": ("cleric_tries_level_4", range(5, 9), True),
        "A crowd pushes a fighter past level 4": ("fighter_tries_level_5", range(5, 9), True),
        "Rivals take what you drop": ("drops_taken_by_rivals", range(2, 9), True),
    }
    lines = []
    for claim, (column, sizes, common) in claims.items():
        if column in table and len(shares := table[column].reindex(sizes).dropna()):
            holds = shares.index[(shares >= COMMON) == common]
            verdict = (
                f"**holds** at tables of {spans(holds)}" if len(holds) else "**does not hold**"
            )
            lines.append(f"{claim}: {verdict}.")
    return lines
