"""A hero alone: advice and fixed plans in solo games, and what spells and swords are worth."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import SPELLS
from tabletop_tools import parallel
from tabletop_tools.dungeon.engine import board
from tabletop_tools.dungeon.engine.board import World
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.engine.records import Array
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.hill_climb import advice_for, knockout, saving
from tabletop_tools.dungeon.plans.plans import Advice, Plan, round_number

UNFINISHED = MAX_TURNS + 1
ADVICE, BEST, TIED, RUNNER_UP = "advice", "our best", "tied", "runner-up"
RULEBOOK, PAPER, YOURS = "rulebook", "paper", "yours"
TIE, MOST_TIES = 0.03, 3
"""Plans whose mean turns are within this share of each other are tied: about a turn a game."""

Contenders = Mapping[str, Mapping[str, Plan]]
"""For each class, its fixed plans by where they come from."""


class Trial(NamedTuple):
    """Some solo games. Trials with the same `purpose` meet the same dice."""

    world: World
    hero: str
    plan: Plan | Advice
    games: int
    purpose: str

    def turns(self) -> Array:
        return simulation.solo(*self)


def _played(trials: Sequence[Trial], label: str) -> list[Array]:
    return parallel.each(Trial.turns, trials, label, threads=True)


def _statistics(turns: Array) -> dict[str, float]:
    done = pd.Series(turns[turns < UNFINISHED], dtype=float)
    return {
        "mean_turns": done.mean(),
        "std_error": float(done.std() / np.sqrt(max(1, len(done)))),
        "median": done.median(),
        "slowest_tenth": float(done.quantile(0.9)),
        "games": len(turns),
        "unfinished": len(turns) - len(done),
    }


def _saved(before: Array, after: Array) -> tuple[float, float]:
    """Over the games that both won."""
    both = np.maximum(before, after) < UNFINISHED
    return saving(before[both], after[both]) if both.sum() > 1 else (np.nan, np.nan)


def _verdict(lead: float, error: float) -> str:
    if abs(lead) <= 2 * error:
        return "too close to call"
    return "holds" if lead > 0 else "overturned"


def _route(plan: Plan | Advice) -> str:
    return str(plan) if isinstance(plan, Plan) else "as advised"


def solo(hero: str, plan: str, gold_to_win: int, games: int, seed: int) -> pd.Series:
    """The turns taken in each of some solo games, with the game's own cards."""
    setting = World(Decks(), {hero: gold_to_win})
    return pd.Series(Trial(setting, hero, plans.parse(plan), games, f"solo {seed}").turns())


@dataclass(frozen=True)
class Search:
    """`games` and `seed` are for measuring. What is chosen does not depend on them."""

    world: World
    games: int
    seed: int

    def _choose(self, hero: str) -> dict[str, Plan]:
        (best, *others), by_the_book = knockout(self.world, hero)
        others = [other for other in others if other.plan != by_the_book]
        tied = [plan for turns, plan in others if turns <= (1 + TIE) * best.turns][:MOST_TIES]
        chosen = {BEST: best.plan} | {f"{TIED} {n}": plan for n, plan in enumerate(tied, 1)}
        if untied := others[len(tied) :]:
            chosen[RUNNER_UP] = untied[0].plan
        chosen[RULEBOOK] = by_the_book
        return chosen | ({PAPER: plans.PAPER[hero]} if hero in plans.PAPER else {})

    def contenders(self, heroes: Sequence[str], own: Mapping[str, Plan]) -> Contenders:
        found = zip(heroes, parallel.each(self._choose, heroes, "plans", threads=True), strict=True)
        return {hero: ours | ({YOURS: own[hero]} if hero in own else {}) for hero, ours in found}

    def advice(self, heroes: Sequence[str]) -> dict[str, Advice]:
        found = parallel.each(partial(advice_for, self.world), heroes, "advice", threads=True)
        return dict(zip(heroes, found, strict=True))

    def _entries(
        self, contenders: Contenders, advice: Mapping[str, Advice], without: str
    ) -> list[tuple[str, str, Plan | Advice]]:
        """Each class's advice, and then its plans."""
        entries: list[tuple[str, str, Plan | Advice]] = []
        for hero, options in contenders.items():
            entries += [(hero, ADVICE, advice[hero])]
            entries += [(hero, name, plan) for name, plan in options.items() if name != without]
        return entries

    def compare(
        self, contenders: Contenders, advice: Mapping[str, Advice]
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each plan's statistics, and its chance to have won by each turn."""
        cases, dice = self._entries(contenders, advice, RUNNER_UP), f"report {self.seed}"
        trials = [Trial(self.world, hero, plan, self.games, dice) for hero, _, plan in cases]
        rows, curves, first = [], [], dict[str, Array]()
        for (hero, source, plan), turns in zip(cases, _played(trials, "comparing"), strict=True):
            behind, error = _saved(turns, first.setdefault(hero, turns))
            row = {"hero": hero, "plan": source, "route": _route(plan), **_statistics(turns)}
            rows.append(row | {"turns_behind": behind, "std_error_behind": error})
            won = np.bincount(turns[turns < UNFINISHED], minlength=2)[1:] / len(turns)
            curve = {"turns": range(1, len(won) + 1), "probability": won, "won_by": won.cumsum()}
            curves.append(pd.DataFrame({"hero": hero, "plan": source, **curve}))
        return pd.DataFrame(rows), pd.concat(curves, ignore_index=True)

    def extras(self, advice: Mapping[str, Advice]) -> pd.DataFrame:
        """The turns that each device or precaution saves, the rest of the advice being kept."""
        cases = []
        for hero, ours in advice.items():
            spare = ours.spare or round_number(self.world.gold_to_win[hero] / 20)
            options = {
                "use the ESP medallion": ("uses_esp", True),
                "use the crystal ball": ("uses_ball", True),
                f"gather {spare:,} gp to spare": ("spare", spare),
            } | ({"bring a teleport": ("teleports", 1)} if hero == "wizard" else {})
            for words, (field, on) in options.items():
                pair = [ours.but(field, value) for value in (0, on)]
                cases.append((hero, words, bool(getattr(ours, field)), pair))
        dice = f"extras {self.seed}"
        trials = [Trial(self.world, h, a, self.games, dice) for h, *_, pair in cases for a in pair]
        turns = _played(trials, "extras")
        return pd.DataFrame(
            [(*case[:3], *_saved(*turns[2 * n : 2 * n + 2])) for n, case in enumerate(cases)],
            columns=["hero", "option", "advised", "turns_saved", "std_error"],
        )

    def sensitivity(self, contenders: Contenders, advice: Mapping[str, Advice]) -> pd.DataFrame:
        """Under each reading of the data: our advice, and its lead over the next best."""
        entries, games = self._entries(contenders, advice, YOURS), max(10, self.games // 4)
        rows, worlds = [], dict[str, World]()
        for hero in contenders:
            options = list(dict.fromkeys(plan for name, _, plan in entries if name == hero))
            for reading in [board.AS_TRANSCRIBED, *board.sensitivity(hero)]:
                setting = worlds.setdefault(reading, replace(self.world, reading=reading))
                trials = [Trial(setting, hero, p, games, f"doubt {self.seed}") for p in options]
                ours, *others = _played(trials, "doubting")
                rival = int(np.argmin([turns.mean() for turns in others]))
                if ours.min() == others[rival].min() == UNFINISHED:
                    rows.append((hero, reading, np.nan, "", np.nan, np.nan, "no game won"))
                else:
                    lead, route = saving(others[rival], ours), _route(options[1 + rival])
                    rows.append((hero, reading, ours.mean(), route, *lead, _verdict(*lead)))
        columns = "hero reading mean_turns best_other_plan lead std_error_of_lead verdict"
        return pd.DataFrame(rows, columns=columns.split())


def _values(world: World, hero: str, attack: str, bonus: int = 0) -> pd.DataFrame:
    """The paper's table for one way of attacking, carrying half the gold to win."""
    averages = levels.card_averages(world.decks, [attack], bonus).assign(hero=hero)
    return levels.values(averages, {hero: world.gold_to_win[hero] / 2})


def wizard(world: World) -> pd.DataFrame:
    """A spell that misses draws no strike back, so it loses nothing but itself."""
    tables = [_values(world, "wizard", "wizard").assign(attack="hand weapon")]
    for spell in SPELLS:
        table = _values(world, "wizard", spell)
        tables.append(
            table.assign(attack=spell, expected_loss=0.0, net_value=table["expected_take"])
        )
    columns = [
        "attack",
        "level",
        "treasure_value",
        "success",
        "expected_take",
        "expected_loss",
        "net_value",
    ]
    return pd.concat(tables, ignore_index=True)[columns]


def spell_to_bring(table: pd.DataFrame) -> pd.DataFrame:
    success = table.pivot(index="level", columns="attack", values="success").round(12)
    spells = success[list(SPELLS)]
    bring = spells.idxmax(axis=1).where(spells.nunique(axis=1) > 1, "either")
    return success[["hand weapon", *SPELLS]].assign(bring=bring).reset_index()


def swords(world: World, heroes: Iterable[str]) -> pd.DataFrame:
    """Each class's best level with no sword, a +1 and a +2. A wizard can use none."""
    rows = []
    for hero in heroes:
        for bonus in range(1 if hero == "wizard" else 3):
            best = levels.best(_values(world, hero, hero, bonus)).iloc[0]
            rows.append(
                (hero, bonus, best["best_level"], best["net_value"], best["levels_that_pay"])
            )
    return pd.DataFrame(
        rows, columns=["hero", "sword", "best_level", "net_value", "levels_that_pay"]
    )


def persistence(world: World, heroes: Iterable[str]) -> pd.DataFrame:
    """The chance to win each try by hand, given that the same monster won every try before."""
    printed = levels.paper_averages().set_index(["hero", "level"])["success"]
    rows = []
    for hero in heroes:
        for level, (monsters, _) in world.cards.items():
            wins = np.array([card.chance(hero) for card in monsters])
            weights = [(1 - wins) ** losses for losses in range(3)]
            tries = [np.average(wins, weights=w) if w.any() else math.nan for w in weights]
            paper = math.nan if world.decks.custom else printed.get((hero, level), math.nan)
            rows.append((hero, level, *tries, paper))
    return pd.DataFrame(
        rows, columns=["hero", "level", "first_try", "second_try", "third_try", "paper"]
    )
