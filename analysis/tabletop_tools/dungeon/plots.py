"""Figures for whole games of Dungeon!."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study import style
from tabletop_odds.study.text import pct
from tabletop_tools.dungeon.strategy import ADVICE, BEST, PAPER, RULEBOOK, YOURS


def _by_class(title: str, table: pd.DataFrame) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    groups = list(table.groupby("hero", sort=False))
    rows = 2 if len(groups) == 4 else 1
    figure, panels = style.panels(
        title, math.ceil(len(groups) / rows), rows, 1.6 + 2.2 * rows, sharey=True
    )
    for axes, (hero, _) in zip(panels, groups, strict=True):
        axes.set_title(str(hero).title())
    return figure, [(axes, group) for axes, (_, group) in zip(panels, groups, strict=True)]


def _in_words(column: str) -> str:
    return column.replace("_", " ").capitalize()


@style.round_inputs
def wizard(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What one attempt at a room is worth to a wizard", height=3.8)
    style.lines(axes, table, "level", "net_value", "attack", str.capitalize)
    axes.axhline(0, color=style.BLACK, lw=0.8)
    style.label(axes, "Level", "Net value (gp)", "##")
    style.legend(figure)
    return figure


@style.round_inputs
def persistence(table: pd.DataFrame) -> Figure:
    figure, panels = _by_class("A monster that has beaten you is a hard one", table)
    for axes, rows in panels:
        if rows["paper"].notna().any():
            axes.plot(
                rows["level"], rows["paper"], color="#CCCCCC", lw=7, label="The paper, every try"
            )
        tries = rows.melt("level", ["first_try", "second_try", "third_try"])
        style.lines(axes, tries, "level", "value", "variable", _in_words)
        style.label(axes, "Level", "Chance to win", "#%")
    style.legend(figure)
    return figure


@style.round_inputs
def turns(curves: pd.DataFrame) -> Figure:
    figure, panels = _by_class("How soon each plan wins a solo game", curves)
    names = {
        ADVICE: "Our advice",
        BEST: "Best fixed plan",
        RULEBOOK: "Rulebook",
        PAPER: "Paper",
        YOURS: "Yours",
    }
    for axes, rows in panels:
        for index, (plan, name) in enumerate(names.items()):
            if len(curve := rows[rows["plan"] == plan]):
                look = style.series(index)
                axes.plot(curve["turns"], curve["won_by"], label=name, markevery=0.2, **look)
        nearly_all = rows["won_by"] <= 0.99 * rows.groupby("plan")["won_by"].transform("max")
        axes.set(xlim=(0, max(2, rows["turns"][nearly_all].max())), ylim=(-0.02, 1.02))
        style.label(axes, "Turns", "Games won by then", "#%")
    style.legend(figure, 5)
    return figure


@style.round_inputs
def races(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels("Who wins a race if nobody changes plan", 2, sharey=True)
    titles = {"ours": "On the fastest fixed plans", "paper": "On the paper's advice"}
    for axes, (advice, rows) in zip(panels, table.groupby("advice", sort=False), strict=True):
        sizes = rows["players"].drop_duplicates()
        axes.plot(sizes, 1 / sizes, "o-", color="#CCCCCC", lw=6, ms=6, mew=0, label="A fair share")
        style.lines(axes, rows, "players", "win_rate", "hero", str.title)
        style.label(axes, "Players", "A hero's chance to win" if axes is panels[0] else "", "#%")
        axes.set(title=titles[str(advice)])
    panels[0].set_ylim(bottom=0)
    style.legend(figure, 5)
    return figure


def _seat_names(seats: pd.DataFrame) -> pd.Series:
    return seats["seat"].astype(str) + ". " + seats["hero"].str.title()


@style.round_inputs
def chances(seats: pd.DataFrame, fair: pd.DataFrame) -> Figure:
    height = 2 + 0.4 * len(seats)
    figure, panels = style.panels("Each seat's chance to win", 2, height=height, sharex=True)
    for axes, table, title in zip(
        panels, (seats, fair), ("As given", "With handicaps"), strict=True
    ):
        rows = range(len(table))
        axes.barh(rows, table["win_rate"], 0.6, color=style.SKY)
        axes.hlines(
            rows,
            table["lowest"],
            table["highest"],
            style.BLACK,
            label="Range over the learning runs",
        )
        axes.axvline(1 / len(table), color=style.RED, ls="--", label="An equal share")
        style.rows(axes, _seat_names(table) + table["gold_to_win"].map(", {:,} gp".format))
        style.label(axes, "Chance to win", "", "%")
        axes.set_title(title)
    panels[0].set_xlim(left=0)
    style.legend(figure)
    return figure


@style.round_inputs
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


@style.round_inputs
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
