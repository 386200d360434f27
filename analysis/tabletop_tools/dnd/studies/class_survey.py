"""A party of real heroes against every monster, in fights built by the official rules."""

import math
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import pandas as pd

from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.results import band
from tabletop_tools.dnd.read import bestiary, rosters
from tabletop_tools.dnd.read.rosters import Roster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.trials import Trial, trial
from tabletop_tools.dnd.studies import candidates, pooled, statblocks
from tabletop_tools.dnd.studies.survey import COLUMNS, DOUBT

GROUPS = {"1": range(1, 2), "2 to 4": range(2, 5), "5 to 8": range(5, 9)}
DEADLY_UP_TO = 1.5
"""Deadly has no ceiling in 2014. Ours is this multiple of its threshold."""
SPENDS_AT_LEAST = 0.8
"""The share of a 2024 budget that a fight must use."""
AS_SURVEYED, SPENT = "as surveyed", "no slots or uses left"
STYLES: dict[str, dict[str, Any]] = {
    "kind monsters": {"temper": "kind"},
    "random targets": {"targeting": {"party": "sensible", "monsters": "random"}},
    "ruthless monsters": {"temper": "ruthless"},
}
PARTIES = (
    ("barbarian", "fighter", "monk", "rogue"),
    ("cleric", "druid", "sorcerer", "wizard"),
    ("paladin", "barbarian", "ranger", "bard"),
    ("paladin", "monk", "druid", "warlock"),
)
_JOB = 40
_CELL = ["edition", "level", "key", "count"]


class Case(NamedTuple):
    roster: Roster
    edition: int
    level: int
    key: str
    number: int
    style: str = ""


def _ranges(levels: Sequence[int], edition: int) -> dict[str, tuple[float, float]]:
    """The XP, once multiplied, that we accept for each rating."""
    limits = budgets.budgets(levels, edition)
    if edition == 2024:
        return {name: (SPENDS_AT_LEAST * most, most) for name, most in limits.items()}
    ends = [*list(limits.values())[1:], DEADLY_UP_TO * limits["Deadly"]]
    return {name: (limits[name], end - 0.01) for name, end in zip(limits, ends, strict=True)}


@cache
def _about(key: str, edition: int, heroes: int) -> tuple[str, str, bool, bool]:
    it = rosters.group(key, 1, edition)
    return it.name, statblocks.lost(it), statblocks.needs_magic(it), bool(it.features(heroes))


@dataclass(frozen=True)
class ClassSurvey:
    roster: Roster
    levels: Sequence[int]
    editions: Sequence[int]
    fights: int
    seed: int

    def _staged(self, edition: int) -> Iterator[tuple[object, ...]]:
        parties = {level: self.roster.levels(level) for level in self.levels}
        ranges = {level: _ranges(levels, edition) for level, levels in parties.items()}
        size = len(parties[self.levels[0]])
        counted = {n: n * budgets.multiplier(n, size, edition) for g in GROUPS.values() for n in g}
        for key, allowed in candidates.numbers_met(edition).items():
            xp = bestiary.record(key, edition)["xp"]
            for rating, (group, counts) in product(budgets.RATINGS[edition], GROUPS.items()):
                fits = [
                    (zlib.crc32(f"{key} {count} {level}".encode()), level, count)
                    for level, count in product(self.levels, counts)
                    for least, most in [ranges[level][rating]]
                    if least <= counted[count] * xp <= most and count in allowed
                ]
                if fits:
                    _, level, count = min(fits)
                    share = (
                        counted[count] * xp / max(budgets.budgets(parties[level], edition).values())
                    )
                    yield (
                        edition,
                        level,
                        key,
                        count,
                        rating,
                        group,
                        share,
                        *_about(key, edition, size),
                    )

    def staged(self) -> pd.DataFrame:
        """For each monster, rating and size of group, one fight at any level where it fits."""
        rows = [row for edition in self.editions for row in self._staged(edition)]
        about = ["budget", "group", "xp_share", "monster", "left_out", "resists_plain_weapons"]
        table = pd.DataFrame(rows, columns=[*_CELL, *about, "has_specials"])
        return table.sort_values(_CELL, ignore_index=True)

    def _job(self, cases: Sequence[Case]) -> list[Trial]:
        return [
            trial(
                it.roster.against(
                    it.key, it.number, it.level, it.edition, self.seed, **STYLES.get(it.style, {})
                ),
                self.fights,
            )
            for it in cases
        ]

    def play(self, ways: Mapping[str, Roster], staged: pd.DataFrame) -> pd.DataFrame:
        """Every staged fight in each way. A way's name may be one of the STYLES."""
        simulation.get_ready()
        table = pd.concat([staged.assign(way=way) for way in ways], ignore_index=True)
        cells = table[[*_CELL, "way"]].to_numpy()
        cases = [Case(ways[way], e, level, key, count, way) for e, level, key, count, way in cells]
        for it in cases * parallel.few():  # Building a hero can catch warnings, as no thread may.
            it.roster.heroes(it.level, it.edition)
        order = sorted(range(len(cases)), key=lambda n: (cases[n].edition, cases[n].key))
        jobs = [[cases[n] for n in order[at : at + _JOB]] for at in range(0, len(order), _JOB)]
        done = [
            it for job in parallel.each(self._job, jobs, "fights", parallel.few()) for it in job
        ]
        return table.join(pd.DataFrame(done, index=order, columns=list(Trial._fields)))

    def _shortcuts(self, cell: Sequence[Any]) -> tuple[float, float]:
        edition, level, key, count = cell
        found = pooled.win_chances(self.roster.against(key, count, level, edition, self.seed))
        return found.get("pooled hit points", math.nan), found.get("pooled and Gaussian", math.nan)

    def run(self) -> pd.DataFrame:
        table = self.play({AS_SURVEYED: self.roster}, self.staged())
        table["in_doubt"] = table["win_probability"].between(*DOUBT)
        close = table[table["in_doubt"]]
        shortcuts = parallel.each(
            self._shortcuts, close[_CELL].to_numpy().tolist(), "shortcuts", parallel.few()
        )
        table = table.join(pd.DataFrame(shortcuts, close.index, ["pooled", "gaussian"], float))
        table = table.assign(band=table["damage_share"].map(band))
        more = ["edition", "key", "group", "resists_plain_weapons", "taken_share", "rounds"]
        return table[[*COLUMNS, *more]].round(4)

    def hardest(self, table: pd.DataFrame) -> pd.DataFrame:
        """The fights of each edition's top rating, ready to be played again."""
        tops = [ratings[-1] for ratings in budgets.RATINGS.values()]
        return table[table["budget"].isin(tops)][[*_CELL, "monster", "resists_plain_weapons"]]

    def variations(self, table: pd.DataFrame) -> pd.DataFrame:
        """Some of the hardest fights, with other monsters' tempers and other parties."""
        fights = self.hardest(table)
        levels = sorted(set(fights["level"]))
        fights = fights[fights["level"].isin(levels[len(levels) // 8 :: max(1, len(levels) // 4)])]
        fights = fights.sample(frac=1, random_state=0).groupby(["edition", "level"]).head(20)
        size = len(self.roster.levels(self.levels[0]))
        ways = dict.fromkeys([AS_SURVEYED, *STYLES], self.roster)
        ways[SPENT] = self.roster._replace(change="spent")
        for classes in PARTIES:
            names = ", ".join(classes[n % len(classes)] for n in range(size))
            ways[names] = Roster.of(names)
        played = self.play(ways, fights).groupby(["edition", "way"], sort=False)
        means = played[["damage_share", "someone_drops", "wipe", "rounds"]].mean()
        return means.assign(fights=played.size()).reset_index()

    def magic_weapons(self, table: pd.DataFrame) -> pd.DataFrame:
        """What it is worth merely to count as magical, in the hardest fights where it could."""
        fights = self.hardest(table).query("resists_plain_weapons")
        ways = {
            "plain": self.roster.with_no_items(),
            "magic": self.roster._replace(change="magic weapons"),
        }
        columns = [f"{it}_{way}" for it in ("wipe", "damage_share") for way in ways]
        if fights.empty:
            return pd.DataFrame(columns=["edition", "monster", *columns])
        played = self.play(ways, fights)
        means = played.pivot_table(["wipe", "damage_share"], ["edition", "monster"], "way")
        means.columns = pd.Index(["_".join(pair) for pair in means.columns])
        gain = (means["damage_share_magic"] - means["damage_share_plain"]).round(9)
        return means.iloc[gain.argsort(kind="stable")][columns].reset_index()
