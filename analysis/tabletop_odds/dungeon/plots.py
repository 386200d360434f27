"""Figures for the Dungeon! level tables."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.study import style
from tabletop_odds.study.text import gp


@style.round_inputs
def net_value(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(
        "What one attempt at a room is worth", table["hero"].nunique(), sharey=True
    )
    for axes, (hero, levels) in zip(panels, table.groupby("hero", sort=False), strict=True):
        suggested = levels["level"].isin(HEROES[str(hero)].suggested_levels)
        for rows, colour, name in [
            (levels[suggested], style.BLUE, "Suggested by the rulebook"),
            (levels[~suggested], "#BBBBBB", "Other levels"),
        ]:
            if len(rows):
                bars = axes.bar(rows["level"], rows["net_value"], color=colour, label=name)
                axes.bar_label(
                    bars, fmt=lambda value: gp(value).removesuffix(" gp"), size="x-small", padding=2
                )
        axes.axhline(0, color=style.BLACK, lw=0.8)
        style.label(axes, "Level", "Net value (gp)" if axes is panels[0] else "", " #")
        axes.set(title=str(hero).title(), xticks=levels["level"], ymargin=0.08)
    style.legend(figure)
    return figure


@style.round_inputs
def by_gold_carried(sweep: pd.DataFrame) -> Figure:
    figure, panels = style.panels("The best levels as the purse fills", 3, sharey=True)
    for axes, (hero, rows) in zip(panels, sweep.groupby("hero", sort=False), strict=True):
        top = rows.groupby("level")["net_value"].mean().nlargest(3).index
        best = rows[rows["best"]]
        axes.plot(best["gold_carried"], best["net_value"], color="#D5D5D5", lw=9, label="Best")
        for level in sorted({*top, *best["level"]}):
            line = rows[rows["level"] == level]
            look = style.series(level - 1)
            axes.plot(
                line["gold_carried"],
                line["net_value"],
                label=f"Level {level}",
                markevery=25,
                **look,
            )
        style.label(axes, "Gold carried (gp)", "Net value (gp)" if axes is panels[0] else "", "##")
        axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axes.set_title(str(hero).title())
    style.legend(figure, 6)
    return figure


@style.round_inputs
def repeated_tries(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("Trying the same monster again", height=3.8)
    style.lines(axes, table, "tries", "win_chance", "needs", "Needs {} or more".format)
    axes.set_ylim(0, 1.03)
    style.label(axes, "Tries", "Chance to have won", "#%")
    style.legend(figure)
    return figure
