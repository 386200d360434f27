"""What the survey of real heroes says about the official ratings, edition by edition."""

from collections.abc import Callable

import pandas as pd

from tabletop_odds.dice.distribution import error_of_mean
from tabletop_odds.study.text import estimate
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.read.rosters import Roster
from tabletop_tools.dnd.studies import ratings

TIERS_OF_PLAY = {"1 to 2": 2, "3 to 4": 4, "5 to 10": 10, "11 to 16": 16, "17 to 20": 20}
MIN_FIGHTS = 2
"""A monster needs this many fights to be named among the deadliest or the softest."""
Curves = dict[int, ratings.BudgetFit]


def rated(table: pd.DataFrame) -> pd.DataFrame:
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
    return {year: ratings.fit(rows) for year, rows in _editions(table).items()}


def each_curve(fits: Curves, sums: Callable[[ratings.BudgetFit], pd.DataFrame]) -> pd.DataFrame:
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

    return ratings.by_level(fits[year], levels, size, top).assign(edition=year)
