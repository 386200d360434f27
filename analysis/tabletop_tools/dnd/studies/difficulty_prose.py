"""The sentences of the difficulty notebook that depend on its numbers."""

from collections.abc import Iterable

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, spans
from tabletop_tools.dnd.model.budgets import RATINGS
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS
from tabletop_tools.dnd.read.heroes.building import MAGIC_WEAPONS_FROM
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.dnd.studies.atlas import DndAtlas
from tabletop_tools.dnd.studies.difficulty import (
    AS_SURVEYED,
    OFF_THE_SCALE,
    SPENT,
    STYLES,
    Curves,
    DndDifficulty,
    played_whole,
)
from tabletop_tools.dnd.studies.sensitivity import DECISIVE

HIGH_LEVEL = 11


def _names(monsters: Iterable[str]) -> str:
    names = list(monsters)
    return listing(names, between="; " if any("," in name for name in names) else ", ")


def _party(p: DndDifficulty | DndAtlas) -> str:
    levels = sorted({n for level in p.levels for n in p.roster.levels(level)})
    return f"{esc(p.roster.in_words())}, at level{'s' * (len(levels) > 1)} {spans(levels)}"


def assumptions(p: DndDifficulty | DndAtlas) -> str:
    """What every answer about a survey must say."""
    heroes = [it for year in p.edition for it in p.roster.heroes(p.levels[-1], year)]
    missing = dict.fromkeys(note for it in heroes for note in it.left_out)
    plain = any(statblocks.has_plain_weapons(it) for it in heroes)
    classes = any(it.about for it in heroes) and not plain
    gear = f"""Its weapons count as magical from level {MAGIC_WEAPONS_FROM}.""" * classes
    left_out = esc(f"Left out of the heroes: {listing(missing)}.") if missing else ""
    caution = f"""From level {HIGH_LEVEL}, expect a real party to do better: it has
        potions, rings and spells such as Wall of Force, which we do not play."""
    return f"""The party is {_party(p)}. It is rested, and saves nothing for later. {gear}
        Heroes gang up, and monsters spread out. There is no map, so nobody flees,
        hides or takes cover. {statblocks.OPEN_GROUND}
        {left_out} {caution * (p.levels[-1] >= HIGH_LEVEL)}"""


def how_many(p: DndDifficulty, most: int) -> str:
    size, name = len(p.roster.levels(p.middle)), esc(p.monster.name)
    heroes = f"At level {p.middle} in {p.edition[0]}, {plural(size, 'hero', 'heroes')}"
    if not most:
        return f"{heroes} cannot beat even **one {name}** 95% of the time."
    count = f"at least {most}" if most + size == MAX_COMBATANTS else f"up to {most}"
    return f"{heroes} can face **{count} × {name}** and still win 95% of the time or more."


def _costs(tiers: pd.DataFrame) -> str:
    return "\n".join(
        f"- **{it['budget']}** ({it['edition']}) costs {estimate(it['hp_lost_median'], 0)}: "
        f"someone drops {estimate(it['someone_drops'], 0)} "
        f"(median {estimate(it['someone_drops_median'], 0)}), "
        f"a wipe {estimate(it['wipe'])} (median {estimate(it['wipe_median'])})"
        for it in tiers.to_dict("records")
    )


def answer(p: DndDifficulty, table: pd.DataFrame, tiers: pd.DataFrame, most: int) -> str:
    top = tiers.iloc[-1]
    whole = table.groupby(["edition", "monster"])["left_out"].first() == ""
    wipes = played_whole(table[table["budget"] == top["budget"]]).groupby("group")["wipe"].mean()
    crowds = listing(f"{estimate(it, 0)} against {size}" for size, it in wipes.items())
    opening = "What each official rating typically takes of the party's hit points, and its risks:"
    return f"{opening}\n\n{_costs(tiers)}\n\n" + paragraphs(
        f"""The costs are medians. Each risk is a mean over many fights, which a few deadly ones
        raise; its median is that of the middling fight.
        Among {top["budget"]} fights, the gentlest tenth cost {estimate(top["hp_lost_10th"], 0)} or
        less, and the harshest tenth {estimate(top["hp_lost_90th"], 0)} or more. By the number of
        monsters, a wipe is {crowds}. {how_many(p, most)}
        {esc(statblocks.lists_of_omissions([p.monster]))}""",
        f"""{assumptions(p)} We rate the {whole.sum()} monsters that we play whole and that fit a
        budget, but not {(~whole).sum()} more that lose an ability. Each fight is simulated
        {p.fights:,} times from seed {p.seed}, for a standard error of at most
        {100 * table["std_error"].max():.1f} points;
        a mean over many fights is much closer. None of this is calibrated on real tables.""",
    )


def _range(rows: pd.DataFrame, by: str, what: str) -> str:
    ranked = rows.round(9).sort_values("wipe", kind="stable").to_dict("records")
    low, high = ranked[0], ranked[-1]
    if len(ranked) == 1:
        return ""
    return f"""A {low["budget"]} fight of {low["edition"]} wipes from {estimate(low["wipe"], 0)} of
        parties ({what.format(low[by])}) to {estimate(high["wipe"], 0)}
        ({what.format(high[by])})."""


def breakdown(table: pd.DataFrame, by: str) -> str:
    """How far each edition's top rating keeps its meaning."""
    what = "at levels {}" if by == "levels" else "against {}"
    tops = table[table["budget"].isin([ratings[-1] for ratings in RATINGS.values()])]
    return paragraphs(" ".join(_range(rows, by, what) for _, rows in tops.groupby("edition")))


def explained(fits: Curves) -> str:
    said = [
        f"""In {year}, XP alone explains {alone:.0%} of the variance and typically misses by
        {plural(round(100 * curve.typical_miss), "point")}; with the other terms we reach
        {more:.0%}."""
        for year, curve in fits.items()
        for alone, more in [curve.r_squared.values()]
    ]
    return paragraphs(f"{' '.join(said)} Most of the rest is the monsters themselves.")


def outliers(extremes: pd.DataFrame, prices: pd.DataFrame) -> str:
    said = []
    for year, rows in extremes.groupby("edition"):
        beyond = prices["monster"][prices["xp_multiple"].isna() & (prices["edition"] == year)]
        off_the_chart = f"""Off the chart, since every fight on budget costs over
            {OFF_THE_SCALE:.0%} of the party's hit points: {_names(beyond)}."""
        said.append(
            f"""In {year} the deadliest for their price are {_names(rows["monster"][:3])}, and the
            softest are {_names(rows["monster"][::-1][:3])}. {off_the_chart * bool(len(beyond))}"""
        )
    return paragraphs(*said)


def variations(table: pd.DataFrame) -> str:
    said = []
    for year, rows in table.groupby("edition"):
        wipes = rows.set_index("way")["wipe"].round(9)
        parties = wipes.drop([AS_SURVEYED, SPENT, *STYLES])
        shown = wipes.map(lambda chance: estimate(chance, 0))
        best, worst = str(parties.idxmin()), str(parties.idxmax())
        said.append(
            f"""In {year}, these {rows["fights"].iloc[0]} fights wipe {shown[AS_SURVEYED]} of
            parties. Kind monsters make that {shown["kind monsters"]}, and ruthless ones
            {shown["ruthless monsters"]}. Other parties run from {shown[best]} ({best}) to
            {shown[worst]} ({worst}). With nothing left to spend, it is **{shown[SPENT]}**."""
        )
    return paragraphs(*said)


def magic_weapons(table: pd.DataFrame) -> str:
    if table.empty:
        return "No monster in these fights resists plain weapons, so the question does not arise."
    decided = table[table["wipe_plain"] - table["wipe_magic"] >= DECISIVE]
    verdict = (
        f"""The chance of a wipe falls by {100 * DECISIVE:.0f} points or more against
        {_names(decided["monster"])}."""
        if len(decided)
        else "It decides none of them."
    )
    return paragraphs(
        f"""{plural(len(table), "monster")} in these fights, from
        {listing(table["edition"].unique())}, can shrug off plain weapons. {verdict}"""
    )


def risks(bands: pd.DataFrame) -> str:
    """From the last edition's fights."""
    rows = bands[bands["edition"] == bands["edition"].iloc[-1]]

    def first_band(risk: str, chance: float) -> str:
        names = rows["band"][rows[risk] > chance]
        return f"from his {names.iloc[0]} band up" if len(names) else "in no band"

    return paragraphs(
        f"""In {rows["edition"].iloc[0]}, someone usually drops {first_band("someone_drops", 0.5)}.
        The risk of a wipe passes one in twenty {first_band("wipe", 0.05)}."""
    )


def gaussian(errors: pd.DataFrame, summary: pd.DataFrame) -> str:
    if errors.empty:
        return "None of these fights is in doubt, so there is nothing to compare."
    worst = summary.sort_values("mean_error", key=abs).iloc[-1]
    near = summary[(summary["mean_error"] - worst["mean_error"]).abs() < 0.005]
    pooling = (errors["pooled"] - errors["win_probability"]).abs().mean()
    return paragraphs(
        f"""It does worst against {listing(near["kind"])}, where it
        {"overrates" if worst["mean_error"] > 0 else "underrates"} the party's chance by
        {100 * abs(worst["mean_error"]):.1f} points on average. Over all these fights it misses by
        {100 * errors["error"].abs().mean():.1f} points, and pooling with the exact dice still
        misses by {100 * pooling:.1f}. Pools never weaken and waste no overkill, and they know only
        a monster's usual attacks."""
    )
