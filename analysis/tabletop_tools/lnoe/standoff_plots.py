"""Figures for standing and running."""

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.study import style
from tabletop_odds.study.text import pct


@style.steady
def risks(odds: pd.DataFrame) -> Figure:
    figure, panels = style.panels("Standing to the end, and running", 2, height=3.8)
    names = {"stand": "Stand to the end", "run": "Run"}
    for axes, column in zip(panels, ("die", "kills"), strict=True):
        style.lines(axes, odds, "zombies", column, "plan", names.__getitem__)
        axes.set_ylim(bottom=0)
    style.label(panels[0], "Zombies in the space", "Chance that you die", "#%")
    style.label(panels[1], "Zombies in the space", "Zombies killed, on average", "#")
    style.legend(figure)
    return figure


@style.steady
def clearing(odds: pd.DataFrame) -> Figure:
    """The chance to clear the space, by loadout and zombies, in a panel for each health."""
    names, healths = odds["loadout"].unique(), odds.groupby("health")
    title = "The chance to clear the space, standing to the end from your own turn"
    figure, panels = style.panels(title, healths.ngroups, height=1.9 + 0.28 * len(names))
    for axes, (health, rows) in zip(panels, healths, strict=True):
        cells = 1 - rows.pivot(index="loadout", columns="zombies", values="die").loc[names[::-1]]
        style.heatmap(axes, cells, lambda chance: pct(chance, 0), top=1)
        axes.set_title(f"{health} health")
        axes.tick_params(labelleft=axes is panels[0])
        style.label(axes, "Zombies")
    return figure
