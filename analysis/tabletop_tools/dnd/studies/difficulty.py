"""A party against every monster, and what that says about the official ratings."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from statistics import fmean
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
import pandas as pd
import scipy
from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.dice import error_of_mean
from tabletop_odds.dnd.results import BANDS, band
from tabletop_odds.inputs.errors import InputError, field_name, warn
from tabletop_odds.inputs.fields import Numbers, Seed, to_list, whole, whole_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.study.text import estimate
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.budgets import RATINGS, xp_budgets
from tabletop_tools.dnd.model.fields import MAX_LEVEL, edition
from tabletop_tools.dnd.model.lineups import LIST_ORDER, Lineup
from tabletop_tools.dnd.read import bestiary, rosters
from tabletop_tools.dnd.read.resolve import Combatant, in_edition
from tabletop_tools.dnd.read.rosters import CLASSIC, Records, Roster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.ai import threat
from tabletop_tools.dnd.sim.setup import build
from tabletop_tools.dnd.sim.simulation import Trial, trial
from tabletop_tools.dnd.studies import candidates, encounters, statblocks
from tabletop_tools.dnd.studies.encounters import (
    MAX_PARTY,
    DndEncounter,
    edition_in,
    solve,
    warn_of_the_unarmed,
)

Editions = Annotated[
    tuple[int, ...],
    BeforeValidator(lambda it: sorted({*map(edition, to_list(it))})),
    Field(min_length=1),
]


class SurveyParameters(Model):
    """A party whose heroes have levels of their own is surveyed at those alone."""

    levels: Annotated[tuple[int, ...], whole_list(1, MAX_LEVEL)]
    seed: Seed
    party: Records | None = None
    edition: Editions = (2014,)

    @property
    def roster(self) -> Roster:
        """With no party, it is the average character's."""
        size = getattr(self, "party_size", len(CLASSIC))
        return Roster.of(self.party or [{"preset": "average", "count": size}], size)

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

    @classmethod
    def expand(cls, data: object) -> object:
        """The monster is from the first edition surveyed."""
        if not isinstance(data, Mapping):
            return data
        year = edition_in(data)
        return {
            n: in_edition(it, year) if field_name(n) == "monster" else it for n, it in data.items()
        }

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


MAX_GROUP = 24
MAX_BUDGET_GROUP = 12
BUDGET_SLACK = 0.2
DOUBT = (0.1, 0.9)
MAX_TRIES = 4
TIERS = ("half of low", "low", "moderate", "high")
COLUMNS = (
    *("monster", "count", "level", "win_probability", "damage_share", "std_error"),
    *("someone_drops", "wipe", "band", "in_doubt", "xp_share", "pooled", "gaussian"),
    *("has_specials", "left_out", "budget"),
)


@cache
def _hero(level: int) -> Combatant:
    return Combatant.parse({"preset": "average", "level": level})


def party(level: int, size: int) -> list[Combatant]:
    return [_hero(level).model_copy(update={"count": size})]


def _budgets(level: int, party_size: int) -> dict[str, int]:
    each = budgets.xp_budgets(level)
    return {
        tier: party_size * xp for tier, xp in (each | {"half of low": each["low"] // 2}).items()
    }


@dataclass(frozen=True)
class Survey:
    levels: Sequence[int]
    party_size: int
    fights: int
    seed: int

    def lineup(self, monster: Combatant, count: int, level: int) -> Lineup:
        """Each fight has its own seed, so its result does not depend on what else is surveyed."""
        seed = zlib.crc32(f"{self.seed} {monster.name} {count} {level}".encode())
        monsters = [monster.model_copy(update={"count": count})]
        return DndEncounter.parse(
            {"party": party(level, self.party_size), "monsters": monsters, "seed": seed}
        )

    def _fight(self, monster: Combatant, count: int, level: int) -> dict[str, Any]:
        lineup = self.lineup(monster, count, level)
        result = simulation.simulate(lineup, self.fights, "it is one of many")
        shortcut = encounters.pooled_win_chances(lineup)
        return {
            "monster": monster.name,
            "count": count,
            "level": level,
            "win_probability": result.win_probability,
            "damage_share": result.damage_share,
            "std_error": result.std_error,
            "someone_drops": 1 - result.no_drop_probability,
            "wipe": result.wipe_probability,
            "band": result.difficulty,
            "in_doubt": DOUBT[0] <= result.win_probability <= DOUBT[1],
            "xp_share": count * (monster.xp or 0) / _budgets(level, self.party_size)["high"],
            "pooled": shortcut.get("pooled hit points", math.nan),
            "gaussian": shortcut.get("pooled and Gaussian", math.nan),
            "has_specials": bool(lineup.specials),
            "left_out": "; ".join(monster.left_out),
        }

    def _on_budget(self, monster: Combatant) -> dict[tuple[int, int], str]:
        """For each budget, the fight nearest to three monsters that spends it."""
        chosen = {}
        for tier in TIERS if monster.xp else ():
            fits = [
                (abs(math.log(count / 3)), abs(spent - 1), level, count)
                for level in self.levels
                for share in [(monster.xp or 0) / _budgets(level, self.party_size)[tier]]
                for count in range(1, MAX_BUDGET_GROUP + 1)
                if abs((spent := count * share) - 1) <= BUDGET_SLACK
            ]
            if fits:
                *_, level, count = min(fits)
                chosen[count, level] = tier
        return chosen

    def _strengths(self, monster: Combatant) -> dict[tuple[int, int], float]:
        """Lanchester's guess at each fight: the log of the monsters' strength over the party's."""
        guesses = {}
        for level in self.levels:
            hero, size = _hero(level), self.party_size
            sides: dict[str, Any] = {"party": party(level, size), "monsters": [monster]}
            fight = build(Lineup.model_construct(**sides))
            threat.size_up(fight)
            theirs = monster.hp * max(0.1, fight.monsters.members[0].threat)
            ours = hero.hp * max(0.1, fight.party.members[0].threat)
            for count in range(1, MAX_GROUP + 1):
                guesses[count, level] = math.log(
                    theirs * count * (count + 1) / (ours * size * (size + 1))
                )
        return guesses

    def monster(self, key: str) -> list[dict[str, Any]]:
        """The fights that spend each budget, and a search for a small and a large one in doubt."""
        monster = Combatant.parse(key)
        if not monster.every_attack:
            return []
        tiers = self._on_budget(monster)
        rows = {case: self._fight(monster, *case) for case in tiers}
        strength = self._strengths(monster)
        for counts in (range(1, 4), range(4, MAX_GROUP + 1)):
            cases = sorted(
                (case for case in strength if case[0] in counts), key=strength.__getitem__
            )
            aim = 0.0
            tried: set[tuple[int, int]] = set()
            while len(tried) < MAX_TRIES and not any(
                rows[c]["in_doubt"] for c in cases if c in rows
            ):
                near = [c for c in cases if c not in tried and abs(strength[c] - aim) < 0.7]
                if not near:
                    break
                case = min(near, key=lambda c: round(abs(strength[c] - aim) + 0.03 * c[0], 9))
                tried.add(case)
                rows[case] = rows.get(case) or self._fight(monster, *case)
                aim = strength[case] + 1.2 * (rows[case]["win_probability"] - 0.5)
        return [row | {"budget": tiers.get(case, "")} for case, row in sorted(rows.items())]

    def run(self, every: int = 1) -> pd.DataFrame:
        """The whole 2014 bestiary, or one monster in `every` so many."""
        simulation.get_ready()
        found = parallel.each(self.monster, bestiary.keys()[::every], "monsters")
        return pd.DataFrame([row for rows in found for row in rows], columns=list(COLUMNS))

    def spot_check(self, table: pd.DataFrame, how_many: int = 5) -> pd.DataFrame:
        """Solve some of the smallest close fights exactly and by simulation, both in list order."""
        plain = table[~table["has_specials"] & table["in_doubt"]]
        fights = {
            at: lineup.but(targeting=LIST_ORDER)
            for at, row in plain.iterrows()
            for lineup in [self.lineup(Combatant.parse(row["monster"]), row["count"], row["level"])]
        }
        sample = (
            plain.drop(index=[at for at, lineup in fights.items() if lineup.obstacles])
            .sort_values(["level", "count"], kind="stable")
            .drop_duplicates("count")
            .head(how_many)
        )
        lineups = [fights[at] for at in sample.index]
        exact = [solve(lineup.but(method="exact"), budget=2) for lineup in lineups]
        longer = [solve(lineup.but(method="simulate")) for lineup in lineups]
        short = [simulation.simulate(lineup, self.fights, "a check") for lineup in lineups]
        return sample[["monster", "count", "level"]].assign(
            win_probability=[result.win_probability for result in short],
            std_error=[result.std_error for result in short],
            exact_win_probability=[result.win_probability for result in exact],
            longer_run=[result.win_probability for result in longer],
            its_std_error=[result.std_error for result in longer],
        )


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
        for it in (
            cases * parallel.prefer_threads()
        ):  # Building a hero can catch warnings, as no thread may.
            it.roster.heroes(it.level, it.edition)
        order = sorted(range(len(cases)), key=lambda n: (cases[n].edition, cases[n].key))
        jobs = [[cases[n] for n in order[at : at + _JOB]] for at in range(0, len(order), _JOB)]
        done = [
            it
            for job in parallel.each(self._job, jobs, "fights", parallel.prefer_threads())
            for it in job
        ]
        return table.join(pd.DataFrame(done, index=order, columns=list(Trial._fields)))

    def _shortcuts(self, cell: Sequence[Any]) -> tuple[float, float]:
        edition, level, key, count = cell
        found = encounters.pooled_win_chances(
            self.roster.against(key, count, level, edition, self.seed)
        )
        return found.get("pooled hit points", math.nan), found.get("pooled and Gaussian", math.nan)

    def run(self) -> pd.DataFrame:
        table = self.play({AS_SURVEYED: self.roster}, self.staged())
        table["in_doubt"] = table["win_probability"].between(*DOUBT)
        close = table[table["in_doubt"]]
        shortcuts = parallel.each(
            self._shortcuts,
            close[_CELL].to_numpy().tolist(),
            "shortcuts",
            parallel.prefer_threads(),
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


OFF_THE_SCALE = 0.9
FULLER = "plus level and count"


def on_budget(table: pd.DataFrame) -> pd.DataFrame:
    """The fights that were chosen by their XP alone, and so can judge it fairly."""
    return table[(table["budget"] != "") & (table["damage_share"] > 0)]


def by_budget(table: pd.DataFrame) -> pd.DataFrame:
    tiers = on_budget(table).groupby("budget")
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
    return summary.loc[
        [tier for tier in (*TIERS, *RATINGS[2014]) if tier in summary.index]
    ].reset_index()


class BudgetFit(NamedTuple):
    coefficients: pd.DataFrame
    r_squared: dict[str, float]
    typical_miss: float
    fights: pd.DataFrame


def fit(table: pd.DataFrame) -> BudgetFit:
    """Logistic curves for the share of hit points lost: on log XP, then with log level and count.

    A share cannot pass 100%, so a straight line would not do. Errors are clustered by monster.
    """
    from statsmodels.genmod.api import GLM, families  # slow to import

    fights = on_budget(table)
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


def _band_xp(
    curve: BudgetFit,
    levels: Iterable[int],
    party_size: int,
    top: Callable[[int], float] | None = None,
) -> pd.DataFrame:
    """The 2024 budgets, and the XP at which three typical monsters reach each band.

    `top` gives the XP that is an `xp_share` of 1, if that is not the high budget.
    """
    terms = curve.coefficients.set_index(["model", "term"])["estimate"][FULLER]
    rows = []
    for level in levels:
        budgets = {tier: party_size * xp for tier, xp in xp_budgets(level).items()}
        base = (
            terms["intercept"]
            + terms.get("log_level", 0) * np.log(level)
            + terms.get("log_count", 0) * np.log(3)
        )
        bands = {
            band.lower(): (top(level) if top else budgets["high"])
            * np.exp((scipy.special.logit(share) - base) / terms["log_xp_share"])
            for band, share in BANDS.items()
            if share
        }
        rows.append(
            {
                "level": level,
                **budgets,
                **{band: int(float(f"{xp:.2g}")) for band, xp in bands.items()},
            }
        )
    return pd.DataFrame(rows)


def by_band(table: pd.DataFrame) -> pd.DataFrame:
    """What each difficulty means. Deadly has no ceiling, so it includes hopeless fights."""
    summary = table.groupby("band").agg(
        fights=("wipe", "size"),
        someone_drops=("someone_drops", "mean"),
        wipe=("wipe", "mean"),
        worst_wipe=("wipe", "max"),
    )
    return summary.loc[[band for band in BANDS if band in summary.index]].reset_index()


def gaussian_errors(table: pd.DataFrame) -> pd.DataFrame:
    """The pooled Gaussian's error in each fight that is in doubt."""
    close = table[table["in_doubt"]].dropna(subset="gaussian")
    kind = np.select(
        [close["has_specials"], close["count"] <= 4],
        ["monsters with breath, spells or the like", "1 to 4 plain monsters"],
        "5 or more plain monsters",
    )
    shown = close[["monster", "count", "level", "win_probability", "pooled", "gaussian"]]
    return shown.assign(kind=kind, error=close["gaussian"] - close["win_probability"])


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
    names = [name for names in budgets.RATINGS.values() for name in names]
    ordered = table.assign(levels=tiers, budget=pd.Categorical(table["budget"], names))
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
    year, size = max(fits), len(roster.levels(levels[0]))

    def top(level: int) -> float:
        most = max(budgets.budgets(roster.levels(level), year).values())
        return most / budgets.multiplier(3, size, year)

    return _band_xp(fits[year], levels, size, top).assign(edition=year)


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
    survey = {"party": party, "levels": levels, "edition": edition, "fights": fights, "seed": seed}
    p = DndDifficulty.parse({**survey, "party_size": len(CLASSIC), "monster": "ogre"})
    rated = played_whole(ClassSurvey(p.roster, p.levels, p.edition, p.fights, p.seed).run())
    _, errors = mean_chance(rated, "wipe", "edition", "budget")
    return each_edition(rated, by_budget).merge(errors.reset_index())
