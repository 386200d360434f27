"""Who deals and takes the damage in a fight, and everyone's hit points round by round."""

import pandas as pd

from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.model.results import Blows, Encounter
from tabletop_tools.dnd.studies import sensitivity

MOSTLY_OVER = 0.95


def blows(p: Lineup, fight: Encounter) -> tuple[Blows, ...]:
    """The exact method does not follow these, so beside it they come from a small simulation."""
    if fight.blows or sensitivity.too_long_to_check(fight):
        return fight.blows
    return sensitivity.beside_exact(p, fight).blows


def damage(some: tuple[Blows, ...]) -> pd.DataFrame:
    return pd.DataFrame(some, columns=list(Blows._fields)).drop(columns="hp")


def hit_points(some: tuple[Blows, ...], fight: Encounter) -> pd.DataFrame:
    """From round 0, until the fight is nearly always over."""
    last = int(fight.ends_in_round.cumsum().searchsorted(MOSTLY_OVER))
    rows = [(it.name, it.side, n, hp) for it in some for n, hp in enumerate(it.hp[: last + 1])]
    return pd.DataFrame(rows, columns=["name", "side", "round", "mean_hp"])


def at_a_glance(p: Lineup, fight: Encounter, dealt: pd.DataFrame) -> pd.DataFrame:
    """A row for each of the party, and the mean of each kind of monster."""
    table = fight.combatants().merge(dealt, how="left", on=["name", "side"])
    table["who"] = [
        f"{it.stats.name} (each of {it.stats.count})" if it.side and it.stats.count > 1 else it.name
        for it in p.members
    ]
    names = {"drop_probability": "drops", "death_probability": "dies"}
    columns = table.rename(columns=names).groupby("who", sort=False)[
        [*names.values(), "deals", "takes"]
    ]
    return columns.mean().dropna(axis=1, how="all")
