"""Figures for group fights and for the survey of monsters."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

from tabletop_odds.study import style
from tabletop_odds.study.text import pct_for
from tabletop_tools.dnd.model.lineups import ALLIES
from tabletop_tools.dnd.model.results import BANDS


@style.steady
def fates(table: pd.DataFrame, std_error: float = 0) -> Figure:
    height = 1.9 + 0.3 * len(table)
    figure, (drops, left) = style.panels(
        "Who drops, and what they have left", 2, height=height, sharey=True
    )
    for side, colour in [("party", style.BLUE), (ALLIES, style.GREEN), ("monsters", style.RED)]:
        if (rows := table[table["side"] == side]).empty:
            continue
        bars = drops.barh(rows.index, rows["drop_probability"], color=colour, label=side.title())
        drops.bar_label(bars, fmt=pct_for(std_error, 0), padding=3, size="small")
        bars = left.barh(rows.index, rows["mean_hp_left"] / rows["hp"], color=colour)
        amounts = [
            f"{hp:,.1f} of {full:,}"
            for hp, full in rows[["mean_hp_left", "hp"]].itertuples(index=False)
        ]
        left.bar_label(bars, amounts, padding=3, size="small")
    if table["death_probability"].notna().any():
        drops.barh(table.index, table["death_probability"], 0.3, color=style.BLACK, label="Dies")
    for axes, name in [(drops, "Chance to drop"), (left, "Mean share of hit points left")]:
        style.label(axes, name, units="%")
        axes.set(xlim=(0, 1.25), xticks=[0, 0.5, 1])
        style.rows(axes, table["name"])
    style.legend(figure)
    return figure


@style.steady
def length(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("When the fight ends", height=3.2)
    likely = table[table["probability"] > table["probability"].max() / 1000]
    axes.bar(likely["round"], likely["probability"], 0.8 if len(likely) < 60 else 1)
    style.label(axes, "Round", "Chance", "#%")
    return figure


@style.steady
def openings(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What the opening is worth", height=3)
    colours = [
        style.BLUE if name == "rolled initiative" else style.SKY for name in table["opening"]
    ]
    bars = axes.barh(table.index, table["win_probability"], color=colours)
    axes.bar_label(bars, fmt=pct_for(table["std_error"].max()), padding=3, size="small")
    style.label(axes, "The party's chance to win", units="%")
    axes.set(xlim=(0, 1.1), xticks=[0, 0.25, 0.5, 0.75, 1])
    style.rows(axes, table["opening"].str.capitalize())
    return figure


@style.steady
def budgets(fights: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("The same XP buys very different fights", height=4.8)
    whole = fights["left_out"] == ""
    for rows, index, name in [
        (fights[~whole], 1, "Abilities left out"),
        (fights[whole], 0, "Nothing left out"),
    ]:
        axes.scatter(
            rows["xp_share"],
            rows["damage_share"],
            9,
            alpha=0.55,
            lw=0,
            label=name,
            **style.series(index),
        )
    line = fights.sort_values("xp_share")
    axes.plot(line["xp_share"], line["by_xp"], color=style.BLACK, label="Fit to XP alone")
    axes.set(xscale="log")
    style.label(
        axes,
        "Monsters' XP as a share of the high budget (log scale)",
        "Party's hit points lost",
        "%%",
    )
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.minorticks_off()
    style.legend(figure)
    return figure


@style.steady
def outliers(table: pd.DataFrame) -> Figure:
    """Rows run from deadliest to softest. A star marks a monster with abilities left out."""
    figure, [axes] = style.panels(
        "Far deadlier, and far softer, than their rating", height=1.3 + 0.22 * len(table)
    )
    multiples(axes, table["xp_multiple"])
    style.label(axes, "Fights like this multiple of its XP (* abilities left out)")
    style.rows(axes, table["monster"] + table["left_out"].map(lambda text: "*" if text else ""))
    return figure


def multiples(axes: Axes, ratios: pd.Series, margin: float = 1.6) -> None:
    """Bars that grow either way from 1."""
    colours = [style.RED if ratio > 1 else style.BLUE for ratio in ratios]
    bars = axes.barh(range(len(ratios)), ratios - 1, left=1, color=colours)
    axes.bar_label(bars, [f"{ratio:.2g}×" for ratio in ratios], padding=3, size="small")
    axes.set(xscale="log", xlim=(ratios.min() / margin, ratios.max() * margin))
    axes.xaxis.set_major_locator(
        LogLocator(4 if ratios.max() > 8 * ratios.min() else 2, numticks=99)
    )
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda ratio, _: f"{ratio:g}×" if ratio >= 1 else f"1/{1 / ratio:g}")
    )
    axes.minorticks_off()


@style.steady
def bands(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What each of Dunn's bands risks", height=4.5)
    for index, (column, name) in enumerate(
        [("someone_drops", "Someone drops"), ("wipe", "Everyone drops")]
    ):
        axes.scatter(
            table["damage_share"],
            table[column],
            7,
            alpha=0.5,
            lw=0,
            label=name,
            **style.series(index),
        )
    for name, floor in BANDS.items():
        axes.axvline(floor, color=style.GREY, lw=0.8)
        axes.text(floor + 0.008, 1.04, name, size="small")
    axes.set(ylim=(-0.02, 1.11), xlim=(0, 1))
    style.label(axes, "Share of its hit points that the party expects to lose", "Chance", "%%")
    axes.grid(False, axis="x")
    style.legend(figure)
    return figure


@style.steady
def gaussian(errors: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("The pooled Gaussian against the full fight", height=4.8)
    for index, (kind, rows) in enumerate(errors.groupby("kind")):
        name = str(kind).capitalize()
        axes.scatter(
            rows["win_probability"],
            rows["gaussian"],
            14,
            alpha=0.7,
            lw=0,
            label=name,
            **style.series(index),
        )
    axes.axline((0, 0), slope=1, color=style.GREY, lw=1)
    axes.set(xlim=(0, 1), ylim=(-0.02, 1.02))
    style.label(axes, "The party's simulated chance to win", "The Gaussian's estimate", "%%")
    style.legend(figure, 2)
    return figure
