"""Figures for weapons, sieges, rules of thumb, and standing or running."""

from functools import partial
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.inputs.words import plural
from tabletop_odds.study import style
from tabletop_odds.study.text import pct


def _bar_height(rows: int) -> float:
    return 1.7 + 0.28 * rows


@style.round_inputs
def outcomes(table: pd.DataFrame, turn: str = "hero") -> Figure:
    title = f"One zombie in the {turn} turn, with best play"
    figure, [axes] = style.panels(title, height=_bar_height(len(table)))
    start = table["kill"] * 0
    for outcome, colour, ink in [
        ("kill", style.BLUE, "white"),
        ("defend", "#DDDDDD", "black"),
        ("wound", style.RED, "white"),
    ]:
        bars = axes.barh(
            range(len(table)), table[outcome], left=start, color=colour, label=outcome.title()
        )
        labels = [f"{chance:.0%}" if chance > 0.04 else "" for chance in table[outcome]]
        axes.bar_label(bars, labels, label_type="center", size="small", color=ink)
        start = start + table[outcome]
    style.label(axes, "Chance", units="%")
    axes.set_xlim(0, 1)
    style.rows(axes, table["loadout"])
    style.legend(figure)
    return figure


@style.round_inputs
def grid(table: pd.DataFrame, column: str, value: str, title: str, across: str) -> Figure:
    """A chance for each loadout, across the values of `column`."""
    cells = table.pivot(index="loadout", columns=column, values=value)
    cells = cells.loc[table["loadout"].unique()[::-1], table[column].unique()]
    figure, [axes] = style.panels(title, height=_bar_height(len(cells)))
    style.heatmap(axes, cells, lambda chance: pct(chance, 0))
    style.label(axes, across)
    return figure


@style.round_inputs
def ranking(table: pd.DataFrame, zombies: int, goal: str) -> Figure:
    title = f"What breakage costs against {plural(zombies, 'zombie')}"
    figure, [axes] = style.panels(title, height=_bar_height(len(table)))
    rows = range(len(table))
    axes.hlines(rows, table["siege"], table["siege_repaired"], color=style.GREY, lw=1)
    dots = partial(axes.plot, marker="o", ls="", clip_on=False)
    ring: dict[str, Any] = {"ms": 8, "mfc": "white", "color": style.GREY}
    dots(table["siege_repaired"], rows, label="If repaired between fights", **ring)
    dots(table["siege"], rows, color=style.BLUE, label="As they really are")
    style.label(axes, f"Chance to {goal}", units="%")
    axes.set_xlim(left=0)
    style.rows(axes, table["loadout"])
    style.legend(figure)
    return figure


@style.round_inputs
def rules(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels("Two rules of thumb for the chance of a wound", 3, sharey=True)
    for axes, dice in zip(panels, (1, 3, 6), strict=True):
        rows = table[table["hero_dice"] == dice]
        exact = rows.drop_duplicates("zombies")
        axes.plot(exact["zombies"], exact["wound_chance"], color="#CCCCCC", lw=8, label="Exact")
        style.lines(axes, rows, "zombies", "estimate", "method", str.capitalize)
        axes.set_title(
            plural(dice, "hero die", "hero dice")
            + ("" if rows["in_range"].any() else " (not fitted)")
        )
        style.label(
            axes, "Zombies", "Chance of at least one wound" if axes is panels[0] else "", "#%"
        )
    style.legend(figure, 5)
    return figure


@style.round_inputs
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


@style.round_inputs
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
