"""A party at every level against one to eight of every monster."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from typing import Annotated, Self

import numpy as np
import pandas as pd
import scipy
from pydantic import Field, model_validator

from tabletop_odds.inputs.errors import InputError, slug, warn
from tabletop_odds.inputs.fields import Name, Numbers, as_list
from tabletop_odds.inputs.words import listing
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.fields import MAX_LEVEL
from tabletop_tools.dnd.read import bestiary, rosters
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.simulation import Trial, trial
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.dnd.studies.difficulty import SurveyParameters

SECONDS_A_COLUMN = 0.03
"""What the atlas takes for one monster at one level, on two cores."""


class DndAtlas(SurveyParameters):
    monsters: Annotated[tuple[Name, ...], as_list, Field(min_length=1)]

    @property
    def chosen(self) -> list[tuple[int, str]]:
        """Each monster's edition and key."""
        if [slug(name) for name in self.monsters] == ["all"]:
            return [(year, key) for year in self.edition for key in bestiary.keys(year)]
        found = (
            (year, bestiary.find(name, year)) for year in self.edition for name in self.monsters
        )
        return list(dict.fromkeys((year, key) for year, key in found if key))

    @model_validator(mode="after")
    def _are_known(self) -> Self:
        for name in self.monsters:
            known = any(bestiary.find(name, year) for year in self.edition)
            if not known and [slug(it) for it in self.monsters] != ["all"]:
                bestiary.key(name, self.edition[0])  # complains
        if unarmoured := [it.name for it in self.roster.heroes(1, 2014) if it.ac is None]:
            raise InputError(f"party: {listing(unarmoured)} must have an ac.")
        return self

    def expected_seconds(self) -> float:
        return SECONDS_A_COLUMN * len(self.chosen) * len(self.levels)


COUNTS = range(1, 9)
STANDARD_ERROR = 0.025
SETTLED = 0.05
"""A chance this near to 0 or 1 settles the easier fights, or the harder ones."""
BEARABLE, FINE_FIGHTS = 0.05, 10_000
"""The risk of a wipe that a party can face, and the plays that tell which side of it a fight is."""
CHANCES = ["win_probability", "someone_drops", "wipe"]
SAFE, HOPELESS = (1.0, 0.0, 0.0), (0.0, 1.0, 1.0)
LINES = {"drop_in_4": ("someone_drops", 0.25), "wipe_in_10": ("wipe", 0.1)}

Chances = tuple[float, ...]
Row = tuple[object, ...]


def _near(chances: Sequence[float], end: Chances) -> bool:
    return all(abs(a - b) <= SETTLED for a, b in zip(chances, end, strict=True))


def _halfway(chances: Chances, end: Chances) -> Chances:
    return tuple((a + b) / 2 for a, b in zip(chances, end, strict=True))


@dataclass(frozen=True)
class Atlas:
    roster: Roster
    levels: Sequence[int]
    seed: int

    @classmethod
    def classic(cls) -> "Atlas":
        return cls(Roster.of(rosters.CLASSIC), range(1, MAX_LEVEL + 1), seed=1)

    def play(self, edition: int, key: str, level: int, count: int, seed: int = 0) -> Trial:
        lineup = self.roster.against(key, count, level, edition, self.seed + seed)
        return trial(lineup, error=STANDARD_ERROR)

    def page(self, monster: tuple[int, str]) -> list[Row]:
        """A fight next to a safe one is safer at a higher level. Next to a hopeless one, it is
        worse with one more monster. Either way its chances lie in a narrow range, and we take the
        middle."""
        edition, key = monster
        known: dict[tuple[int, int], tuple[Chances, float, int, float]] = {}
        for count, (lower, level) in product(COUNTS, pairwise([0, *self.levels])):
            for neighbour, end in [((lower, count), SAFE), ((level, count - 1), HOPELESS)]:
                if neighbour in known and _near(known[neighbour][0], end):
                    chances, error, _, cost = known[neighbour]
                    cost = (cost + 1) / 2 if end is HOPELESS else np.nan
                    known[level, count] = _halfway(chances, end), error, 0, cost
                    break
            else:
                played = self.play(edition, key, level, count)
                known[level, count] = (
                    played[:3],
                    played.std_error,
                    played.fights,
                    played.damage_share,
                )
        return [(edition, key, *cell, *it[0], *it[1:]) for cell, it in known.items()]

    def run(self, monsters: Sequence[tuple[int, str]]) -> pd.DataFrame:
        """A settled fight has no `fights` of its own, and the error of the one that settled it.

        If it is settled as safe, its `damage_share` is unknown.
        """
        simulation.get_ready()
        pages = parallel.each(self.page, monsters, "monsters")
        cell = ["edition", "monster", "level", "count"]
        columns = [*cell, *CHANCES, "std_error", "fights", "damage_share"]
        table = pd.DataFrame([row for page in pages for row in page], columns=columns)
        return table.round(3).sort_values(cell, ignore_index=True)

    def most_faced(self, fights: pd.DataFrame) -> int:
        """Of one monster at one level. Its page is too rough for that, and gives only a start."""
        edition, key, level = fights[["edition", "monster", "level"]].to_numpy().tolist()[0]

        @cache
        def bearable(count: int) -> bool:
            lineup = self.roster.against(key, count, level, edition, self.seed)
            return trial(lineup, FINE_FIGHTS).wipe <= BEARABLE

        most = int((fights["wipe"] <= BEARABLE).cummin().sum())
        while most and not bearable(most):
            most -= 1
        while most < COUNTS[-1] and bearable(most + 1):
            most += 1
        return most

    def replay(self, table: pd.DataFrame, how_many: int = 200) -> pd.DataFrame:
        """Play some settled fights that lie next to a played one, where a slip would show."""
        by_cell = table.assign(played=table["fights"] > 0)
        before = [
            by_cell.groupby(["edition", "monster", other])["played"].shift(fill_value=False)
            for other in ("level", "count")
        ]
        edge = table[~by_cell["played"] & (before[0] | before[1])]
        sample = edge.sample(min(how_many, len(edge)), random_state=self.seed % 2**32).sort_index()
        cells = sample[["edition", "monster", "level", "count"]]
        again = np.array([self.play(e, m, n, c, 1)[:3] for e, m, n, c in cells.to_numpy()]).reshape(
            -1, 3
        )
        error = np.abs(again - sample[CHANCES].to_numpy()).max(axis=1, initial=0)
        return cells.assign(error=error).reset_index(drop=True)


def index(chosen: Sequence[tuple[int, str]]) -> pd.DataFrame:
    """What a reader of each monster's page must be told."""
    rows = [
        (
            *(edition, key, it.name, it.challenge, it.xp or 0),
            *(statblocks.needs_magic(it), statblocks.lost(it), "; ".join(it.simplified)),
        )
        for edition, key in chosen
        for it in [rosters.group(key, 1, edition)]
    ]
    columns = "edition monster name challenge xp resists_plain_weapons left_out simplified"
    return pd.DataFrame(rows, columns=columns.split())


def _crossing(fights: pd.DataFrame, chance: str, line: float) -> float:
    """The XP at which a rising curve through the mean chances passes the line, to two figures."""
    means = fights.groupby("xp")[chance].agg(["mean", "size"])
    rising = scipy.optimize.isotonic_regression(means["mean"], weights=means["size"]).x
    if not (len(rising) and rising[0] < line < rising[-1]):
        return np.nan
    steps = pd.Series(np.log(means.index.to_numpy())).groupby(rising.round(9)).mean()
    return float(f"{np.exp(np.interp(line, steps.index, steps)):.2g}")


def lines(table: pd.DataFrame, listed: pd.DataFrame, roster: Roster) -> pd.DataFrame:
    """Where fights with monsters that we play whole turn dangerous, in each edition's own XP."""
    whole = listed[(listed["left_out"] == "") & (listed["xp"] > 0)]
    fights = table.merge(whole[["edition", "monster", "xp"]])
    rows = []
    for edition, level in table[["edition", "level"]].drop_duplicates().to_numpy().tolist():
        levels = roster.levels(level)
        these = fights[(fights["edition"] == edition) & (fights["level"] == level)]
        counted = {n: n * budgets.multiplier(n, len(levels), edition) for n in COUNTS}
        these = these.assign(xp=these["xp"] * these["count"].map(counted))
        top = max(budgets.budgets(levels, edition).values())
        rows.append((edition, level, top, *(_crossing(these, *line) for line in LINES.values())))
    return pd.DataFrame(rows, columns=["edition", "level", "top_budget", *LINES])


def odds_by_level(
    monsters: str | Iterable[str],
    party: object = CLASSIC,
    levels: Numbers = "1-20",
    *,
    edition: Numbers = 2014,
    seed: int = 1,
) -> pd.DataFrame:
    """The atlas's pages for these monsters: a win, a drop and a wipe against 1 to 8 of each."""
    p = DndAtlas.parse(locals())
    for name, missing in index(p.chosen)[["name", "left_out"]].to_numpy():
        if missing:
            warn(f"Left out of {name}: {missing}.")
    return Atlas(p.roster, p.levels, p.seed).run(p.chosen)
