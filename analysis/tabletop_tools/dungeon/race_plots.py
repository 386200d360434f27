"""Figures for races between named seats."""

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study import style
from tabletop_odds.study.text import pct


def _seat_names(seats: pd.DataFrame) -> pd.Series:
    return seats["seat"].astype(str) + ". " + seats["hero"].str.title()


@style.steady
def chances(seats: pd.DataFrame, fair: pd.DataFrame) -> Figure:
    height = 2 + 0.4 * len(seats)
    figure, panels = style.panels("Each seat's chance to win", 2, height=height, sharex=True)
    for axes, table, title in zip(
        panels, (seats, fair), ("As given", "With handicaps"), strict=True
    ):
        rows = range(len(table))
        axes.barh(rows, table["win_rate"], 0.6, color=style.SKY)
        axes.hlines(
            rows, table["lowest"], table["highest"], style.BLACK, label="Range of the schools"
        )
        axes.axvline(1 / len(table), color=style.RED, ls="--", label="An equal share")
        style.rows(axes, _seat_names(table) + table["gold_to_win"].map(", {:,} gp".format))
        style.label(axes, "Chance to win", "", "%")
        axes.set_title(title)
    panels[0].set_xlim(left=0)
    style.legend(figure)
    return figure


@style.steady
def levels(looted: pd.DataFrame) -> Figure:
    grid = looted.assign(name=_seat_names(looted)).pivot(
        index="name", columns="level", values="share"
    )
    title = "How often each level is on a seat's route"
    figure, [axes] = style.panels(title, height=1.4 + 0.45 * len(grid))
    style.heatmap(axes, grid, lambda share: pct(share, 0) if share else "", top=1)
    axes.invert_yaxis()
    style.label(axes, "Level")
    return figure


@style.steady
def handicaps(fair: pd.DataFrame) -> Figure:
    names = list(fair["table"].unique())
    title = "How far each seat is from an equal share"
    height = 2 + 0.3 * len(names)
    figure, panels = style.panels(title, 2, height=height, sharex=True, sharey=True)
    shares, rows = (
        1 / fair.groupby("table")["seat"].transform("size"),
        fair["table"].map(names.index),
    )
    columns = {"without_handicap": "As given", "win_rate": "With handicaps"}
    for axes, (column, heading) in zip(panels, columns.items(), strict=True):
        axes.axvline(0, color=style.BLACK, lw=0.8)
        for index, hero in enumerate(HEROES):
            if (own := fair["hero"] == hero).any():
                ahead = 100 * (fair[column] - shares)[own]
                axes.plot(ahead, rows[own], ls="", label=hero.title(), **style.series(index))
        style.rows(axes, [name.capitalize() for name in names])
        style.label(axes, "Points above an equal share")
        axes.set_title(heading)
    style.legend(figure)
    return figure
