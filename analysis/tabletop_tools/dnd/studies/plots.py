"""Figures for the D&D notebooks beyond the duel."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

from tabletop_odds.dnd.results import BANDS
from tabletop_odds.study import style
from tabletop_odds.study.text import estimate, pct_for
from tabletop_tools.dnd.model.lineups import ALLIES
from tabletop_tools.dnd.studies import finder, reality
from tabletop_tools.dnd.studies.days import SHARES
from tabletop_tools.dnd.studies.endurance import YOURS
from tabletop_tools.dnd.studies.finder import DndFinder, wanted_drops


def _shares(axes: Axes, title: str, names: Iterable[str]) -> None:
    """Name the bars of a chart from 0 to 100%, and leave room for their labels."""
    style.label(axes, title, units="%")
    axes.set(xlim=(0, 1.25), xticks=[0, 0.5, 1])
    style.rows(axes, names)


def _bars(axes: Axes, lengths: pd.Series, write: Callable[[float], str], colour: object) -> None:
    bars = axes.barh(range(len(lengths)), lengths.fillna(0), color=colour)
    axes.bar_label(bars, lengths.map(write, "ignore").fillna(""), padding=3, size="small")


def _dots(axes: Axes, x: pd.Series, y: pd.Series, name: str, index: int, area: int) -> None:
    axes.scatter(x, y, area, alpha=0.6, lw=0, label=name, **style.series(index))


@style.round_inputs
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
    _shares(drops, "Chance to drop", table["name"])
    _shares(left, "Mean share of hit points left", table["name"])
    style.legend(figure)
    return figure


@style.round_inputs
def hit_points(table: pd.DataFrame) -> Figure:
    """Like monsters are drawn as one line, and a crowd of any kind as its total."""
    figure, panels = style.panels("Hit points, round by round", rows=2, sharex=True)
    figure.set_size_inches(4.6, 5.2)  # to fit a phone
    for axes, (title, rows) in zip(
        panels,
        [("Party", table["side"] != "monsters"), ("Monsters", table["side"] == "monsters")],
        strict=True,
    ):
        names = table["name"][rows]
        kinds = names.str.replace(r" \d+$", "", regex=True) if title == "Monsters" else names
        kinds = kinds if kinds.nunique() <= 8 else pd.Series("All of them", kinds.index)
        for n, (kind, some) in enumerate(table[rows].groupby(kinds, sort=False)):
            count = some["name"].nunique()
            label = f"{count} × " * (
                count > 1 and kinds.nunique() < names.nunique()
            ) + style.shortened(str(kind), 22)
            axes.plot(some.groupby("round")["mean_hp"].sum(), label=label, **style.series(n))
        style.label(axes, "After round", "Mean hit points", "#")
        axes.set(title=title, ylim=(0, None))
        axes.legend(fontsize="small")
        axes.label_outer()
    return figure


@style.round_inputs
def length(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("When the fight ends", height=3.2)
    likely = table[table["probability"] > table["probability"].max() / 1000]
    axes.bar(likely["round"], likely["probability"], 0.8 if len(likely) < 60 else 1)
    style.label(axes, "Round", "Chance", "#%")
    return figure


@style.round_inputs
def openings(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What the opening is worth", height=3)
    colours = np.where(table["opening"] == "rolled initiative", style.BLUE, style.SKY)
    _bars(axes, table["win_probability"], pct_for(table["std_error"].max(), 0), colours)
    _shares(axes, "The party's chance to win", table["opening"].str.capitalize())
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


@style.round_inputs
def bands(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What each of Dunn's bands risks", height=4.5)
    _dots(axes, table["damage_share"], table["someone_drops"], "Someone drops", 0, area=7)
    _dots(axes, table["damage_share"], table["wipe"], "Everyone drops", 1, area=7)
    for name, floor in BANDS.items():
        axes.axvline(floor, color=style.GREY, lw=0.8)
        axes.text(floor + 0.008, 1.04, name, size="small")
    axes.set(ylim=(-0.02, 1.11), xlim=(0, 1))
    style.label(axes, "Share of its hit points that the party expects to lose", "Chance", "%%")
    axes.grid(False, axis="x")
    style.legend(figure)
    return figure


@style.round_inputs
def gaussian(errors: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("The pooled Gaussian against the full fight", height=4.8)
    for index, (kind, rows) in enumerate(errors.groupby("kind")):
        _dots(axes, rows["win_probability"], rows["gaussian"], str(kind).capitalize(), index, 14)
    axes.axline((0, 0), slope=1, color=style.GREY, lw=1)
    axes.set(xlim=(0, 1), ylim=(-0.02, 1.02))
    style.label(axes, "The party's simulated chance to win", "The Gaussian's estimate", "%%")
    style.legend(figure, 2)
    return figure


_TOP = {2014: "Deadly threshold", 2024: "high budget"}


def _by_edition(
    title: str, table: pd.DataFrame, height: float, **shared: bool
) -> tuple[Figure, list[tuple[Axes, int, pd.DataFrame]]]:
    years = sorted(map(int, table["edition"].unique()))
    figure, panels = style.panels(title, len(years), 1, height, **shared)
    for axes, year in zip(panels, years, strict=True):
        axes.set_title(f"{year} rules", loc="left")
    pairs = zip(panels, years, strict=True)
    return figure, [(axes, year, table[table["edition"] == year]) for axes, year in pairs]


@style.round_inputs
def scatter(fights: pd.DataFrame) -> Figure:
    figure, panels = _by_edition("The same XP buys very different fights", fights, 4.2, sharey=True)
    for axes, year, rows in panels:
        axes.scatter(rows["xp_share"], rows["damage_share"], 6, alpha=0.35, lw=0, label="A fight")
        line = rows.sort_values("xp_share")
        axes.plot(line["xp_share"], line["by_xp"], color=style.BLACK, label="Fit to XP alone")
        axes.set(xscale="log", ylim=(-0.02, 1.02))
        lost = "Party's hit points lost" if axes is panels[0][0] else ""
        style.label(axes, f"XP / {_TOP[year]} (log scale)", lost, "%%")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 5, 7)))
        axes.minorticks_off()
    style.legend(figure)
    return figure


@style.round_inputs
def outliers(table: pd.DataFrame) -> Figure:
    height = 1.5 + 0.22 * table.groupby("edition").size().max()
    figure, panels = _by_edition("Far deadlier, and far softer, than their XP", table, height)
    for axes, _, rows in panels:
        multiples(axes, rows["xp_multiple"], margin=3)
        style.label(axes, "Multiple of its XP")
        named = rows[["monster", "fights"]].to_numpy()
        style.rows(axes, [f"{style.shortened(name, 22)} ({fights})" for name, fights in named])
    return figure


@style.round_inputs
def variations(table: pd.DataFrame) -> Figure:
    title = "The hardest rating's fights, played in other ways"
    figure, panels = _by_edition(title, table, 4.2, sharey=True)
    for axes, _, rows in panels:
        colours = [style.BLUE] + [style.SKY] * (len(rows) - 1)
        _bars(axes, rows["wipe"], "{:.0%}".format, colours)
        _shares(axes, "Mean chance of a wipe", rows["way"])
    return figure


@style.round_inputs
def pages(table: pd.DataFrame) -> Figure:
    """A row of panels for each monster: a drop, and a wipe."""
    groups = table.groupby("name", sort=False)
    figure, panels = style.panels(
        f"Some pages of the atlas, by the {table['edition'].iloc[0]} rules",
        2,
        groups.ngroups,
        1 + 1.7 * groups.ngroups,
        sharex=True,
        sharey=True,
    )
    chances = {"someone_drops": "someone drops", "wipe": "everyone drops"}
    cells = [(name, rows, column) for name, rows in groups for column in chances]
    for axes, (name, rows, column) in zip(panels, cells, strict=True):
        grid = rows.pivot(index="count", columns="level", values=column)
        levels = range(rows["level"].min(), rows["level"].max() + 1)
        grid, across = grid.reindex(columns=levels), [n - 0.5 for n in (*levels, levels.stop)]
        up = [n - 0.5 for n in (*grid.index, grid.index[-1] + 1)]
        mesh = axes.pcolormesh(across, up, grid, cmap="Blues", vmin=0, vmax=1, ec="white", lw=0.3)
        axes.set_title(f"{name}: {chances[column]}", loc="left")
        style.label(axes, "Party level", "How many", "##")
        axes.grid(False)
        axes.label_outer()
    percent = FuncFormatter(lambda chance, _: f"{chance:.0%}")
    figure.colorbar(mesh, ax=panels, format=percent, label="Chance", aspect=12 * groups.ngroups)
    return figure


@style.round_inputs
def lines(table: pd.DataFrame) -> Figure:
    figure, panels = _by_edition("Where fights turn dangerous", table, 3.9, sharey=True)
    named = {"drop_in_4": "A drop one time in four", "wipe_in_10": "A wipe one time in ten"}
    for axes, year, rows in panels:
        for index, (column, name) in enumerate(named.items()):
            share = rows[column] / rows["top_budget"]
            axes.plot(rows["level"], share, label=name, **style.series(index))
        axes.axhline(1, color=style.GREY, lw=1)
        style.label(axes, "Party level", f"XP, as a share of the {_TOP[year]}", "#%")
    panels[0][0].set_ylim(bottom=0)
    style.legend(figure, 2)
    return figure


def _names(table: pd.DataFrame) -> list[str]:
    return [f"[{number}] {name}" for number, name in table[["stage", "name"]].to_numpy()]


@style.round_inputs
def dangers(stages: pd.DataFrame) -> Figure:
    fights = stages[stages["kind"] == "fight"]
    figure, panels = style.panels(
        "Where the day goes wrong", 2, 1, 1.7 + 0.36 * len(fights), sharey=True
    )
    shown = [
        ("someone_drops", "Someone drops, if they get here", style.BLUE),
        ("wipe", "The day ends here in a wipe", style.RED),
    ]
    for axes, (column, name, colour) in zip(panels, shown, strict=True):
        _bars(axes, fights[column], estimate, colour)
        _shares(axes, name, _names(fights))
    return figure


@style.round_inputs
def left(stages: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What is left after each stage", height=2 + 0.36 * len(stages))
    for index, (column, name) in enumerate(SHARES.items()):
        if stages[column].notna().any():
            axes.plot(
                stages[column], range(len(stages)), label=name.capitalize(), **style.series(index)
            )
    style.label(axes, "Share of what the rested party has", units="%")
    axes.set_xlim(-0.02, 1.02)
    style.rows(axes, _names(stages))
    style.legend(figure)
    return figure


@style.round_inputs
def endurance(curves: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("How many Medium fights can a party take in a day?", height=4.6)
    parties = curves.groupby("party", sort=False)
    for index, (name, rows) in enumerate(parties):
        look: dict[str, Any] = style.series(index, parties.ngroups) | {
            "lw": 3 if name == YOURS else 1.3
        }
        axes.plot(rows["fights"], rows["win_probability"], label=str(name).capitalize(), **look)
    table = curves[curves["fights"] == curves["table_allows"].round()]
    ring: dict[str, Any] = {"s": 170, "facecolors": "none", "edgecolors": style.BLACK, "zorder": 3}
    axes.scatter(table["fights"], table["win_probability"], label="The 2014 daily budget", **ring)
    style.label(axes, "Medium fights, with two short rests", "Chance of winning them all", "#%")
    axes.set_ylim(0, 1.03)
    style.legend(figure)
    return figure


@style.round_inputs
def search(tried: pd.DataFrame, found: pd.DataFrame, p: DndFinder) -> Figure:
    figure, [axes] = style.panels("Every fight that the search tried", height=4.6)
    low, high = wanted_drops(p)
    wanted = "What you asked for"
    axes.fill_between([low, high], p.max_wipe, color=style.ORANGE, alpha=0.3, lw=0, label=wanted)
    dots, glanced = partial(axes.scatter, clip_on=False), f"Played {finder.GLANCE} times"
    dots(tried["someone_drops"], tried["wipe"], 14, style.GREY, alpha=0.4, lw=0, label=glanced)
    dots(found["someone_drops"], found["wipe"], 45, style.BLUE, ec="white", label="In the answer")
    axes.set_yscale("function", functions=(lambda y: np.sqrt(np.abs(y)), np.square))
    style.label(axes, "Chance that someone drops", "Chance of a wipe (square-root scale)", "%%")
    axes.set(xlim=(0, 1), ylim=(0, 1), yticks=[0, 0.01, 0.03, 0.1, 0.25, 0.5, 1])
    style.legend(figure, 3)
    return figure


@style.round_inputs
def damage_by_ac(table: pd.DataFrame) -> Figure:
    figure, (mean, sd) = style.panels("A turn's damage against each armour class", 2, sharey=True)
    for axes, column, name in [(mean, "mean", "Mean"), (sd, "sd", "Standard deviation")]:
        style.lines(axes, table, "ac", column, "build", style.shortened)
        style.label(axes, "Armour class", "Hit points" if axes is mean else "", "#")
        axes.set_title(name, loc="left")
    mean.set_ylim(bottom=0)
    style.legend(figure, 2)
    return figure


@style.round_inputs
def at_least(table: pd.DataFrame, ac: int) -> Figure:
    figure, [axes] = style.panels(f"The chance to drop a foe of AC {ac} in one turn")
    likely = table[(table["damage"] > 0) & (table["drops"] > 0.002)]
    style.lines(axes, likely if len(likely) else table, "damage", "drops", "build", style.shortened)
    style.label(axes, "The foe's hit points", "Chance", "#%")
    axes.set_ylim(0, 1.02)
    style.legend(figure, 2)
    return figure


@style.round_inputs
def classes(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels("Our classes beside other people's", 2, height=4.4)
    for axes, (check, rows) in zip(panels, table.groupby("check", sort=False), strict=True):
        for index, (source, some) in enumerate(rows.groupby("source")):
            name = {"Dunn": "Dunn's classes (2014)"}.get(str(source), "Premade characters (2024)")
            _dots(axes, some["theirs"], some["ours"], name, index, area=18)
        most = 1.05 * float(rows[["ours", "theirs"]].to_numpy().max())
        band = [0, most * (1 - reality.GAP)], [0, most * (1 + reality.GAP)]
        axes.fill_between([0, most], *band, color="#DDDDDD", zorder=0.8, label="Within a quarter")
        axes.set(xlim=(0, most), ylim=(0, most))
        axes.set_title(str(check).capitalize(), loc="left")
        style.label(axes, "Theirs", "Ours", "##")
    style.legend(figure, 3)
    return figure
