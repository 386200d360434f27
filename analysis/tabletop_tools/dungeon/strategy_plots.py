"""Figures for whole games of Dungeon!."""

import math

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabletop_odds.study import style
from tabletop_tools.dungeon.search import ADVICE, BEST, PAPER, RULEBOOK, YOURS


def _by_class(title: str, table: pd.DataFrame) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    groups = list(table.groupby("hero", sort=False))
    rows = 2 if len(groups) == 4 else 1
    figure, panels = style.panels(
        title, math.ceil(len(groups) / rows), rows, 1.6 + 2.2 * rows, sharey=True
    )
    for axes, (hero, _) in zip(panels, groups, strict=True):
        axes.set_title(str(hero).title())
    return figure, [(axes, group) for axes, (_, group) in zip(panels, groups, strict=True)]


@style.steady
def wizard(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("What one attempt at a room is worth to a wizard", height=3.8)
    style.lines(axes, table, "level", "net_value", "attack", str.capitalize)
    axes.axhline(0, color=style.BLACK, lw=0.8)
    style.label(axes, "Level", "Net value (gp)", "##")
    style.legend(figure)
    return figure


@style.steady
def persistence(table: pd.DataFrame) -> Figure:
    figure, panels = _by_class("A monster that has beaten you is a hard one", table)
    for axes, rows in panels:
        if rows["paper"].notna().any():
            axes.plot(
                rows["level"], rows["paper"], color="#CCCCCC", lw=7, label="The paper, every try"
            )
        for index, column in enumerate(["first_try", "second_try", "third_try"]):
            axes.plot(
                rows["level"],
                rows[column],
                label=column.replace("_", " ").capitalize(),
                **style.series(index),
            )
        style.label(axes, "Level", "Chance to win", "#%")
    style.legend(figure)
    return figure


@style.steady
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


@style.steady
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
