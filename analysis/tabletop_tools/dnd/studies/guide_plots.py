"""Figures for the survey of real heroes, and for the atlas."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator

from tabletop_odds.study import style
from tabletop_tools.dnd.studies import encounter_plots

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


@style.steady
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


@style.steady
def outliers(table: pd.DataFrame) -> Figure:
    height = 1.5 + 0.22 * table.groupby("edition").size().max()
    figure, panels = _by_edition("Far deadlier, and far softer, than their XP", table, height)
    for axes, _, rows in panels:
        encounter_plots.multiples(axes, rows["xp_multiple"], margin=3)
        style.label(axes, "Multiple of its XP")
        style.rows(axes, [style.shortened(name, 24) for name in rows["monster"]])
    return figure


@style.steady
def variations(table: pd.DataFrame) -> Figure:
    title = "The hardest rating's fights, played in other ways"
    figure, panels = _by_edition(title, table, 4.2, sharey=True)
    for axes, _, rows in panels:
        colours = [style.BLUE] + [style.SKY] * (len(rows) - 1)
        bars = axes.barh(range(len(rows)), rows["wipe"], color=colours)
        axes.bar_label(bars, fmt="{:.0%}", padding=3, size="small")
        style.label(axes, "Mean chance of a wipe", units="%")
        axes.set(xlim=(0, 1.15), xticks=[0, 0.5, 1])
        style.rows(axes, rows["way"])
    return figure


@style.steady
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


@style.steady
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
