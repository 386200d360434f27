"""Figures for a day of fights."""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.study import style
from tabletop_odds.study.text import estimate
from tabletop_tools.dnd.studies.days import SHARES
from tabletop_tools.dnd.studies.endurance import YOURS


def _names(table: pd.DataFrame) -> list[str]:
    return [f"[{number}] {name}" for number, name in table[["stage", "name"]].to_numpy()]


@style.steady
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
        bars = axes.barh(range(len(fights)), fights[column].fillna(0), color=colour)
        labels = ["" if pd.isna(it) else estimate(it) for it in fights[column]]
        axes.bar_label(bars, labels, padding=3, size="small")
        style.label(axes, name, units="%")
        axes.set(xlim=(0, 1.3), xticks=[0, 0.5, 1])
        style.rows(axes, _names(fights))
    return figure


@style.steady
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
    if axes.lines:
        style.legend(figure)
    return figure


@style.steady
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
