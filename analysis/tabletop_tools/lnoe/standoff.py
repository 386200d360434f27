"""Stand or run: the fight that goes on, turn after turn, and the ways out of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import pandas as pd

from tabletop_tools import parallel
from tabletop_tools.lnoe.cards import Card, Loadout, name_of
from tabletop_tools.lnoe.solver import one_fight
from tabletop_tools.lnoe.solver.one_fight import Cards
from tabletop_tools.lnoe.solver.turns import AWAY, TURNS, End, Struggle

PLANS = ("stand", "run")
TABLE_ZOMBIES, TABLE_HEALTH = 5, 3
CASE = ["loadout", "zombies", "health"]


class Prices(NamedTuple):
    """How many kills would make up for a wound, and for the last wound."""

    wound: float
    life: float

    def score(self, end: End) -> list[float]:
        return [-end.zombies + (self.wound * (end.health - 1) if end.health else -self.life)]


@dataclass(frozen=True)
class Standoff:
    """A hero with these cards and up to this much health, against up to this many zombies."""

    loadout: Loadout
    zombies: int = TABLE_ZOMBIES
    health: int = TABLE_HEALTH
    zombie_card: Card | None = None

    def _struggle(self, plan: str) -> Struggle:
        rules = one_fight.rules(Cards(self.loadout, self.zombie_card))
        return Struggle(rules, self.zombies, self.health, plan)

    @property
    def _cases(self) -> list[tuple[int, int]]:
        return list(product(range(1, self.zombies + 1), range(1, self.health + 1)))

    def odds(self, plan: str) -> pd.DataFrame:
        """To `stand` to the end, or to `run`: playing to live, then for health, then for kills."""
        struggle, rows = self._struggle(plan), []
        mean = struggle.solve(lambda end: [-(not end.health), end.health, -end.zombies], goals=3)
        for turn, (zombies, health) in product(TURNS, self._cases):
            dead, health_left, zombies_left = mean(struggle.start(turn, zombies, health))
            case = (name_of(self.loadout), zombies, health, turn, plan)
            rows.append((*case, abs(dead), zombies + zombies_left, health_left))
        return pd.DataFrame(rows, columns=[*CASE, "turn", "plan", "die", "kills", "health_left"])

    @cached_property
    def _running(self) -> pd.DataFrame:
        return self.odds("run")

    def advice(self, prices: Prices) -> pd.DataFrame:
        """What staying gains, in kills, over a clean escape; the hero chooses again every turn.

        Stepping back can take twice the turns, so it must gain over twice as much as standing.
        An escape can fail, so where the advice is to run, `die_as_advised` is that plan's risk.
        """
        struggle, rows = self._struggle("choose"), []
        mean = struggle.solve(lambda end: [*prices.score(end), not end.health], goals=1)
        running = self._running.set_index(["turn", "zombies", "health"])["die"]
        for zombies, health in self._cases:
            spot = struggle.start("hero", zombies, health)._replace(step="shoot")
            means = {way: mean(spot._replace(away=away)) for way, away in AWAY.items()}
            gains = {way: means[way][0] - means["run"][0] for way in ("stand", "step back")}
            advice = "step back" if gains["step back"] > 2 * gains["stand"] else "stand"
            advice = advice if gains[advice] > 1e-9 else "run"
            die = {way: means[way][1] for way in gains} | {"run": running["hero", zombies, health]}
            case = (name_of(self.loadout), zombies, health)
            rows.append((*case, *gains.values(), advice, die[advice], die["step back"]))
        columns = [*CASE, "standing_gains", "stepping_back_gains", "advice"]
        columns += ["die_as_advised", "die_stepping_back"]
        return pd.DataFrame(rows, columns=columns)

    def solved(self, prices: Prices) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The odds of both plans, and the advice."""
        jobs = [lambda: self.odds("stand"), lambda: self._running, lambda: self.advice(prices)]
        *odds, advice = parallel.each(lambda job: job(), jobs, "solving", threads=True)
        return pd.concat(odds, ignore_index=True), advice


def summary(odds: pd.DataFrame, zombies: int, health: int, turn: str) -> pd.DataFrame:
    case = (odds["zombies"] == zombies) & (odds["health"] == health) & (odds["turn"] == turn)
    stand, run = (odds[case & (odds["plan"] == plan)].iloc[0] for plan in PLANS)
    values = {
        "clear": 1 - stand["die"],
        **{name: stand[name] for name in ("die", "kills", "health_left")},
        **{f"running_{name}": run[name] for name in ("die", "kills", "health_left")},
    }
    return pd.DataFrame(values.items(), columns=["quantity", "value"])


def all_odds(standoffs: Iterable[Standoff]) -> pd.DataFrame:
    return pd.concat([s.odds(plan) for s in standoffs for plan in PLANS], ignore_index=True)


def all_advice(standoffs: Iterable[Standoff], prices: Prices) -> pd.DataFrame:
    return pd.concat([standoff.advice(prices) for standoff in standoffs], ignore_index=True)


def other_prices(standoffs: list[Standoff], prices: Prices) -> pd.DataFrame:
    """The advice for a hero who minds wounds and death half as much, and twice as much."""
    tables = [
        all_advice(standoffs, Prices(prices.wound * times, prices.life * times)).assign(
            caution=times
        )
        for times in (0.5, 1, 2)
    ]
    return pd.concat(tables, ignore_index=True)
