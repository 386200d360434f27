"""A party against every monster, and what that says about the official ratings."""

import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, product
from statistics import fmean
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
import scipy
from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.dice import error_of_mean
from tabletop_odds.dnd.results import BANDS, band
from tabletop_odds.inputs.errors import InputError, located, warn
from tabletop_odds.inputs.fields import Numbers, Seed, to_list, whole
from tabletop_odds.study.text import estimate
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.model.fields import MAX_LEVEL, Levels, edition
from tabletop_tools.dnd.read import bestiary, resolve, rosters
from tabletop_tools.dnd.read.resolve import Combatant, WithSides, warn_of_the_unarmed
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.simulation import Trial, trial
from tabletop_tools.dnd.studies import candidates, encounters, statblocks
from tabletop_tools.dnd.studies.encounters import MAX_PARTY, DndEncounter

Editions = Annotated[
    tuple[int, ...],
    BeforeValidator(lambda it: sorted({*map(edition, to_list(it))})),
    Field(min_length=1),
]


def _records(party: object, _edition: int, where: str) -> object:
    with located(where):
        return rosters.records(party)


class SurveyParameters(WithSides):
    """A party whose heroes have levels of their own is surveyed at those alone."""

    levels: Levels
    seed: Seed
    party: tuple[dict[str, Any], ...]
    edition: Editions

    readers: ClassVar[resolve.Readers] = {"party": _records}

    @property
    def roster(self) -> Roster:
        return Roster.of(self.party, getattr(self, "party_size", len(CLASSIC)))

    @model_validator(mode="after")
    def _has_levels(self) -> Self:
        roster = self.roster
        heroes = roster.heroes(self.levels[0], self.edition[0])
        roster.heroes(self.levels[-1], self.edition[-1])
        if sum(it.count for it in heroes) > MAX_PARTY:
            raise InputError(f"party: a survey's party has at most {MAX_PARTY} heroes.")
        if not roster.grows and all(it.level for it in lineups.heroes(heroes)):
            own = (round(fmean(roster.levels(1))),)
            if self.levels not in (own, tuple(range(1, MAX_LEVEL + 1))):
                warn("levels does nothing, as these heroes have levels of their own.")
            vars(self)["levels"] = own
        elif not roster.grows and len(self.levels) > 1:
            raise InputError(
                "the budgets need to know this party's level. Give levels as that one number, "
                "or give each hero a level."
            )
        warn_of_the_unarmed(heroes)
        return self


class DndDifficulty(SurveyParameters):
    party_size: Annotated[int, whole(1, MAX_PARTY)]
    fights: Annotated[int, whole(100, 100_000)]
    monster: Combatant

    readers: ClassVar = {"party": _records, "monster": resolve.one}

    @property
    def middle(self) -> int:
        """The level of the examples."""
        return self.levels[(len(self.levels) - 1) // 4]

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        heroes = self.roster.heroes(self.levels[0], self.edition[0])
        one = self.monster.model_copy(update={"count": 1})
        DndEncounter.parse({"party": heroes, "monsters": [one]}, "monster")
        if self.monster.count > 1:
            warn("The monster's count does nothing: the notebook finds how many can be faced.")
        if self.party_size not in (len(CLASSIC), sum(it.count for it in heroes)):
            warn("party_size does nothing for a party of your own.")
        return self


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
_COLUMNS = """monster count level win_probability damage_share std_error someone_drops wipe band
    xp_share left_out budget edition key group resists_plain_weapons taken_share rounds"""
_CELL = ["edition", "level", "key", "count"]


def _ranges(levels: Sequence[int], edition: int) -> dict[str, tuple[float, float]]:
    """The XP, once multiplied, that we accept for each rating."""
    limits = budgets.budgets(levels, edition)
    if edition == 2024:
        return {name: (SPENDS_AT_LEAST * most, most) for name, most in limits.items()}
    ends = [*list(limits.values())[1:], DEADLY_UP_TO * limits["Deadly"]]
    return {name: (limits[name], end - 0.01) for name, end in zip(limits, ends, strict=True)}


@cache
def _about(key: str, edition: int) -> tuple[str, str, bool]:
    it = rosters.group(key, 1, edition)
    return it.name, statblocks.lost(it), statblocks.needs_magic(it)


@dataclass(frozen=True)
class Survey:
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
                    top = max(budgets.budgets(parties[level], edition).values())
                    spends = rating, group, counted[count] * xp / top
                    yield edition, level, key, count, *spends, *_about(key, edition)

    def staged(self) -> pd.DataFrame:
        """For each monster, rating and size of group, one fight at any level where it fits."""
        rows = [row for edition in self.editions for row in self._staged(edition)]
        about = ["budget", "group", "xp_share", "monster", "left_out", "resists_plain_weapons"]
        table = pd.DataFrame(rows, columns=[*_CELL, *about])
        return table.sort_values(_CELL, ignore_index=True)

    def play(self, ways: Mapping[str, Roster], staged: pd.DataFrame) -> pd.DataFrame:
        """Every staged fight in each way. A way's name may be one of the STYLES."""

        def job(cells: list[list[Any]]) -> list[Trial]:
            fights = (
                ways[way].against(key, count, level, edition, self.seed, **STYLES.get(way, {}))
                for edition, level, key, count, way in cells
            )
            return [trial(it, self.fights) for it in fights]

        simulation.get_ready()
        table = pd.concat([staged.assign(way=way) for way in ways], ignore_index=True)
        by_monster = table.sort_values(["edition", "key"], kind="stable")
        cells, threads = by_monster[[*_CELL, "way"]].to_numpy().tolist(), parallel.prefer_threads()
        for year, level, *_, way in cells * threads:  # This catches warnings, as no thread may.
            ways[way].heroes(level, year)
        jobs = [cells[at : at + _JOB] for at in range(0, len(cells), _JOB)]
        done = chain(*parallel.each(job, jobs, "fights", threads))
        return table.join(pd.DataFrame(done, by_monster.index, list(Trial._fields)))

    def run(self) -> pd.DataFrame:
        table = self.play({AS_SURVEYED: self.roster}, self.staged())
        return table.assign(band=table["damage_share"].map(band))[_COLUMNS.split()].round(4)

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


OFF_THE_SCALE = 0.9
CLOSE = (0.1, 0.9)
"""The chances of a win between which a fight is close."""
_RATINGS = [name for names in RATINGS.values() for name in names]
FULLER = "plus level and count"


def by_budget(table: pd.DataFrame) -> pd.DataFrame:
    tiers = table.groupby("budget")
    summary = tiers.agg(
        fights=("wipe", "size"),
        hp_lost_10th=("damage_share", lambda share: share.quantile(0.1)),
        hp_lost_median=("damage_share", "median"),
        hp_lost_90th=("damage_share", lambda share: share.quantile(0.9)),
        someone_drops=("someone_drops", "mean"),
        wipe=("wipe", "mean"),
        someone_drops_median=("someone_drops", "median"),
        wipe_median=("wipe", "median"),
    )
    return summary.loc[[name for name in _RATINGS if name in summary.index]].reset_index()


class BudgetFit(NamedTuple):
    coefficients: pd.DataFrame
    r_squared: dict[str, float]
    typical_miss: float
    fights: pd.DataFrame


def fit(fights: pd.DataFrame) -> BudgetFit:
    """Logistic curves for the share of hit points lost: on log XP, then with log level and count.

    A share cannot pass 100%, so a straight line would not do. Errors are clustered by monster.
    """
    from statsmodels.genmod.api import GLM, families  # slow to import

    share = fights["damage_share"]
    logs = (
        fights[["xp_share", "level", "count"]]
        .apply(np.log)
        .add_prefix("log_")
        .assign(intercept=1.0)
    )
    more_terms = [name for name in ("log_level", "log_count") if logs[name].nunique() > 1]
    clusters = {"groups": fights["monster"].factorize()[0]}
    curves = {
        name: GLM(share, logs[["intercept", "log_xp_share", *more]], families.Binomial()).fit(
            cov_type="cluster", cov_kwds=clusters
        )
        for name, more in {"XP alone": [], FULLER: more_terms}.items()
    }
    coefficients = pd.concat(
        {
            name: pd.DataFrame({"estimate": c.params, "std_error": c.bse})
            for name, c in curves.items()
        },
        names=["model", "term"],
    )
    misses = {name: np.mean((share - c.fittedvalues) ** 2) for name, c in curves.items()}
    alone, full = curves.values()
    return BudgetFit(
        coefficients.reset_index(),
        {name: float(1 - miss / np.var(share)) for name, miss in misses.items()},
        float(np.sqrt(misses["XP alone"])),
        fights[["monster", "count", "level", "xp_share", "damage_share", "left_out"]].assign(
            by_xp=alone.fittedvalues, by_more=full.fittedvalues
        ),
    )


def monsters(curve: BudgetFit) -> pd.DataFrame:
    """The multiple of its XP at which the fuller curve predicts each monster's damage.

    It is blank for a monster that all but wipes the party in every fight, which sets no ceiling.
    """
    slope = curve.coefficients.set_index(["model", "term"])["estimate"][FULLER]["log_xp_share"]

    def shift(fights: pd.DataFrame) -> float:
        if fights["damage_share"].min() > OFF_THE_SCALE:
            return np.nan
        odds, lost = (
            scipy.special.logit(fights["by_more"].to_numpy()),
            fights["damage_share"].mean(),
        )
        return float(
            scipy.optimize.brentq(
                lambda step: scipy.special.expit(odds + step).mean() - lost, -40, 40
            )
        )

    rows = [
        (name, np.exp(shift(fights) / slope), len(fights), fights["left_out"].iloc[0])
        for name, fights in curve.fights.groupby("monster")
    ]
    ranked = pd.DataFrame(rows, columns=["monster", "xp_multiple", "fights", "left_out"]).round(6)
    return ranked.sort_values("xp_multiple", ascending=False, kind="stable", ignore_index=True)


def by_band(table: pd.DataFrame) -> pd.DataFrame:
    """What each difficulty means. Deadly has no ceiling, so it includes hopeless fights."""
    summary = table.groupby("band").agg(
        fights=("wipe", "size"),
        someone_drops=("someone_drops", "mean"),
        wipe=("wipe", "mean"),
        worst_wipe=("wipe", "max"),
    )
    return summary.loc[[band for band in BANDS if band in summary.index]].reset_index()


def _close_fight(p: DndDifficulty, key: str, counts: range) -> list[tuple[object, ...]]:
    """Halve this monster's fights, from the cheapest in XP to the dearest, until one is close."""

    def share(case: tuple[int, int]) -> float:
        count, level = case
        crowd = count * budgets.multiplier(count, p.party_size, 2014)
        return crowd / budgets.budgets([level], 2014)["Deadly"]

    average = Roster.of([{"preset": "average", "count": p.party_size}])
    cases = sorted(product(counts, p.levels), key=share)
    while cases:
        count, level = cases[middle := len(cases) // 2]
        lineup = average.against(key, count, level, 2014, p.seed)
        won = trial(lineup).win_probability
        if CLOSE[0] / 2 < won < 1 - CLOSE[0] / 2:  # Or that glance shows that it is not close.
            won = trial(lineup, 10 * p.fights).win_probability
        if CLOSE[0] <= won <= CLOSE[1] and (guesses := encounters.pooled_win_chances(lineup)):
            kind = f"{'1 to 4' if count <= 4 else '5 or more'} plain monsters"
            kind = "monsters with breath, spells or the like" if lineup.specials else kind
            pooled = guesses["pooled hit points"], guesses["pooled and Gaussian"]
            return [(lineup.monsters[0].name, count, level, won, *pooled, kind)]
        cases = cases[:middle] if won < 0.5 else cases[middle + 1 :]
    return []


def gaussian_errors(p: DndDifficulty) -> pd.DataFrame:
    """The pooled Gaussian's error for the average party, against a sample of 2014's monsters."""
    simulation.get_ready()
    jobs = list(product(bestiary.fighters(2014)[::6], (range(1, 4), range(4, 25))))
    found = parallel.each(lambda job: _close_fight(p, *job), jobs, "close fights")
    columns = ["monster", "count", "level", "win_probability", "pooled", "gaussian", "kind"]
    table = pd.DataFrame(chain(*found), columns=columns)
    return table.assign(error=table["gaussian"] - table["win_probability"])


def gaussian_summary(errors: pd.DataFrame) -> pd.DataFrame:
    kinds = errors.groupby("kind")["error"]
    return kinds.agg(fights="size", mean_error="mean", lowest="min", highest="max").reset_index()


TIERS_OF_PLAY = {"1 to 2": 2, "3 to 4": 4, "5 to 10": 10, "11 to 16": 16, "17 to 20": 20}
MIN_FIGHTS = 2
"""A monster needs this many fights to be named among the deadliest or the softest."""
Curves = dict[int, BudgetFit]


def played_whole(table: pd.DataFrame) -> pd.DataFrame:
    """The fights with monsters that we play whole."""
    return table[table["left_out"] == ""]


def mean_chance(fights: pd.DataFrame, chance: str, *by: str) -> tuple[pd.Series, pd.Series]:
    """Over each group of fights, with its standard error."""
    groups = fights.groupby(list(by))
    return groups[chance].mean(), groups["std_error"].agg(error_of_mean)


def _stacked(tables: dict[int, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([it.assign(edition=year) for year, it in tables.items()], ignore_index=True)


def _editions(table: pd.DataFrame) -> dict[int, pd.DataFrame]:
    return {int(year): table[table["edition"] == year] for year in table["edition"].unique()}


def each_edition(table: pd.DataFrame, sums: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    return _stacked({year: sums(rows) for year, rows in _editions(table).items()})


def curves(table: pd.DataFrame) -> Curves:
    return {year: fit(rows) for year, rows in _editions(table).items()}


def each_curve(fits: Curves, sums: Callable[[BudgetFit], pd.DataFrame]) -> pd.DataFrame:
    return _stacked({year: sums(curve) for year, curve in fits.items()})


def breakdown(table: pd.DataFrame, by: str) -> pd.DataFrame:
    """Each rating's means, by `levels` or by `group`."""
    tiers = pd.cut(table["level"], [0, *TIERS_OF_PLAY.values()], labels=list(TIERS_OF_PLAY))
    ordered = table.assign(levels=tiers, budget=pd.Categorical(table["budget"], _RATINGS))
    groups = ordered.groupby(["edition", "budget", by], observed=True)
    means = groups[["damage_share", "someone_drops", "wipe"]].mean()
    medians = groups[["someone_drops", "wipe"]].median().add_suffix("_median")
    means = means.assign(fights=groups.size()).join(medians)
    return means.reset_index().astype({"budget": str, by: str})


def side_by_side(table: pd.DataFrame, by: str) -> pd.DataFrame:
    """A breakdown for a reader: a row for each rating, with `someone drops / wipe` in each cell."""
    pairs = table[["someone_drops", "wipe"]].to_numpy()
    cells = table.assign(
        cell=[f"{estimate(drop, 0)} / {estimate(wipe, 0)}" for drop, wipe in pairs]
    )
    grid = cells.pivot(index=["edition", "budget"], columns=by, values="cell")
    rows = pd.MultiIndex.from_frame(table[["edition", "budget"]].drop_duplicates())
    columns = sorted(grid.columns, key=lambda name: int(name.split()[0]))
    named = grid.loc[rows, columns].add_prefix("levels " if by == "levels" else "against ")
    return named.reset_index().rename(columns={"budget": "rating"})


def extremes(prices: pd.DataFrame, each: int = 8) -> pd.DataFrame:
    """The deadliest and the softest of each edition, among those with fights enough."""

    def ends(rows: pd.DataFrame) -> pd.DataFrame:
        enough = rows["fights"] >= min(MIN_FIGHTS, rows["fights"].median())
        ranked = rows[enough].dropna().reset_index(drop=True)
        return ranked[(ranked.index < each) | (ranked.index >= len(ranked) - each)]

    return each_edition(prices, ends)


def official(roster: Roster, levels: tuple[int, ...]) -> pd.DataFrame:
    """Both editions' figures for this party."""
    rows = [
        {"level": level}
        | {
            n: xp
            for e in budgets.RATINGS
            for n, xp in budgets.budgets(roster.levels(level), e).items()
        }
        for level in levels
    ]
    return pd.DataFrame(rows)


def by_level(fits: Curves, roster: Roster, levels: tuple[int, ...]) -> pd.DataFrame:
    """The plain XP at which three monsters of the latest edition reach each of Dunn's bands."""
    year = max(fits)
    terms = fits[year].coefficients.set_index(["model", "term"])["estimate"][FULLER]
    floors = pd.Series(BANDS).rename(str.lower).drop("trivial")
    rows = {}
    for level in levels:
        party = roster.levels(level)
        top = max(budgets.budgets(party, year).values()) / budgets.multiplier(3, len(party), year)
        base = terms["intercept"] + terms.get("log_level", 0) * np.log(level)
        base += terms.get("log_count", 0) * np.log(3)
        xp = top * np.exp((scipy.special.logit(floors) - base) / terms["log_xp_share"])
        rows[level] = xp.map(lambda amount: int(float(f"{amount:.2g}")))
    return pd.DataFrame(rows).T.reset_index(names="level").assign(edition=year)


def difficulty(
    party: object = CLASSIC,
    levels: Numbers = "1-20",
    *,
    edition: Numbers = 2014,
    fights: int = 100,
    seed: int = 1,
) -> pd.DataFrame:
    """What each official rating costs a rested party, over the monsters that we play whole.

    Every fight is simulated `fights` times. `std_error` is for its two chances.
    """
    p = DndDifficulty.parse(locals() | {"party_size": len(CLASSIC), "monster": "ogre"})
    rated = played_whole(Survey(p.roster, p.levels, p.edition, p.fights, p.seed).run())
    _, errors = mean_chance(rated, "wipe", "edition", "budget")
    return each_edition(rated, by_budget).merge(errors.reset_index())
