"""The sentences of the difficulty notebook that depend on its numbers."""

from collections.abc import Iterable

import pandas as pd

from tabletop_odds.dnd import statblocks, survey
from tabletop_odds.dnd.model.fields import MAX_COMBATANTS
from tabletop_odds.dnd.parameters import DndDifficulty
from tabletop_odds.dnd.ratings import OFF_THE_SCALE, BudgetFit
from tabletop_odds.study.text import esc, estimate, listing, paragraphs, plural


def _names(monsters: Iterable[str]) -> str:
    names = list(monsters)
    return listing(names, between="; " if any("," in name for name in names) else ", ")


def how_many(p: DndDifficulty, level: int, most: int) -> str:
    heroes, name = plural(p.party_size, "hero", "heroes"), esc(p.monster.name)
    if not most:
        return f"At level {level}, {heroes} cannot beat even **one {name}** 95% of the time."
    count = f"at least {most}" if most + p.party_size == MAX_COMBATANTS else f"up to {most}"
    return paragraphs(
        f"""At level {level}, {heroes} can face **{count} × {name}** and still win 95% of the time
        or more."""
    )


def answer(
    p: DndDifficulty, table: pd.DataFrame, tiers: pd.DataFrame, level: int, most: int
) -> str:
    lost = tiers.set_index("budget").map(lambda share: estimate(share, 0))
    passed_by = statblocks.defences(survey.party(level, 1), [p.monster])
    whole = table.groupby("monster")["left_out"].first() == ""
    return paragraphs(
        f"""Against monsters who focus their fire, an average party of {p.party_size} typically
        loses **{lost["hp_lost_median"]["low"]}** of its hit points on the *low* XP budget, and
        **{lost["hp_lost_median"]["high"]}** on the *high* one. The choice of monster matters a
        great deal. On the low budget, the gentlest tenth cost {lost["hp_lost_10th"]["low"]} or
        less, and the harshest tenth {lost["hp_lost_90th"]["low"]} or more.""",
        f"""Use this to compare monsters, not to judge your own party. These heroes have no spells,
        healing or tactics. They and the monsters are from the 2014 rules, while the budgets are
        from 2024's. Of {len(whole)} monsters, {(~whole).sum()} have an ability that we leave out.
        Each fight is simulated {p.fights:,} times from seed {p.seed}, for a standard error of at
        most {100 * table["std_error"].max():.1f} points.""",
        f"{how_many(p, level, most)} {esc(passed_by)} {esc(statblocks.omissions([p.monster]))}",
    )


def extent(table: pd.DataFrame) -> str:
    return paragraphs(
        f"""In all there are {len(table):,} fights with {table["monster"].nunique()} monsters, and
        we found a fight in doubt for {table["monster"][table["in_doubt"]].nunique()} of them. The
        table `difficulty` has every fight, with whatever its monster loses."""
    )


def explained(curve: BudgetFit) -> str:
    alone, more = curve.r_squared.values()
    return paragraphs(
        f"""XP alone explains {alone:.0%} of the variance, and typically misses by
        {plural(round(100 * curve.typical_miss), "point")}. With the other terms we reach
        {more:.0%}. Most of the rest is the monsters themselves."""
    )


def outliers(prices: pd.DataFrame) -> str:
    ranked, beyond = prices.dropna(), prices["monster"][prices["xp_multiple"].isna()]
    softest = ranked["monster"][ranked["left_out"] == ""][::-1]
    off_the_chart = f"""Some are off the chart, because every fight on budget costs the party over
        {OFF_THE_SCALE:.0%} of its hit points: {_names(beyond)}."""
    return paragraphs(
        f"""The deadliest for their price are {_names(ranked["monster"][:3])}. Distrust a soft
        monster with a star: its danger may lie in a charm, a spell or a resistance that this survey
        does not play. Among those with no abilities left out, the softest are
        {_names(softest[:3])}.""",
        off_the_chart if len(beyond) else "",
    )


def risks(p: DndDifficulty, bands: pd.DataFrame) -> str:
    def first_band(risk: str, chance: float) -> str:
        names = bands["band"][bands[risk] > chance]
        return f"in {names.iloc[0]} fights and harder" if len(names) else "in no band"

    focus = f"""These monsters all go for the same hero, who has only {1 / p.party_size:.0%} of the
        party's hit points, so they drop someone as early as they can."""
    return paragraphs(
        f"""Someone usually drops {first_band("someone_drops", 0.5)}. The risk of a wipe passes one
        in twenty {first_band("wipe", 0.05)}. {focus if p.party_size > 1 else ""}"""
    )


def gaussian(errors: pd.DataFrame, summary: pd.DataFrame) -> str:
    worst = summary.sort_values("mean_error", key=abs).iloc[-1]
    pooling = (errors["pooled"] - errors["win_probability"]).abs().mean()
    return paragraphs(
        f"""It does worst against {worst["kind"]}, where it
        {"overrates" if worst["mean_error"] > 0 else "underrates"} the party's chance by
        {100 * abs(worst["mean_error"]):.1f} points on average. Over all these fights it misses by
        {100 * errors["error"].abs().mean():.1f} points, and pooling with the exact dice still
        misses by {100 * pooling:.1f}. Pools never weaken and waste no overkill, and they know only
        a monster's usual attacks."""
    )
