"""The official ratings of a fight, by each edition's own rules."""

from collections.abc import Sequence
from functools import cache

import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_tools.dnd.model.combatants import StatBlock

RATINGS = {2014: ("Easy", "Medium", "Hard", "Deadly"), 2024: ("low", "moderate", "high")}


@cache
def _rows(name: str) -> list[list[int]]:
    return list(pd.read_csv(paths.GAMES / "dnd" / f"{name}.csv").to_numpy().tolist())


def budgets(levels: Sequence[int], edition: int) -> dict[str, int]:
    """For heroes of these levels. In 2014 a rating starts at its figure, and in 2024 ends there."""
    table = _rows("xp_budgets" if edition == 2024 else "xp_thresholds")
    totals = map(sum, zip(*(table[level - 1][1:] for level in levels), strict=True))
    return dict(zip(RATINGS[edition], totals, strict=True))


def per_day(levels: Sequence[int]) -> int:
    """The XP, once multiplied, that the 2014 rules expect these heroes to face in a day."""
    return sum(_rows("xp_per_day")[level - 1][1] for level in levels)


def multiplier(monsters: int, heroes: int, edition: int) -> float:
    """In 2014 a group counts for more than its XP, and more still against a small party."""
    if edition == 2024:
        return 1
    row = [row for row in _rows("xp_multipliers") if row[0] <= monsters][-1]
    return row[1 + (heroes > 2) + (heroes > 5)]


def rating(xp: float, levels: Sequence[int], edition: int) -> str:
    """Of XP that is already multiplied."""
    limits = budgets(levels, edition)
    if edition == 2024:
        return next((name for name, most in limits.items() if xp <= most), "above high")
    return ["below Easy", *(name for name, least in limits.items() if xp >= least)][-1]


def rated(
    party: Sequence[StatBlock], monsters: Sequence[StatBlock], edition: int
) -> tuple[str, int | None]:
    """The rating and the plain XP, as far as levels and prices are known. List each one singly."""
    levels, prices = [it.level for it in party if it.level], [it.xp for it in monsters]
    if None in prices:
        return "", None
    xp, times = sum(filter(None, prices)), multiplier(len(monsters), len(party), edition)
    return rating(xp * times, levels, edition) if len(levels) == len(party) else "", xp


def official(party: Sequence[StatBlock], monsters: Sequence[StatBlock], edition: int) -> str:
    """A sentence, or nothing if the fight cannot be rated."""
    name, xp = rated(party, monsters, edition)
    if not name or xp is None:
        return ""
    times = multiplier(len(monsters), len(party), edition)
    counted = f"{xp:,} XP" + f", which counts as {xp * times:,.0f}" * (times != 1)
    return f"The {edition} rules rate this fight {name} ({counted})."
