"""Figures for the Dungeon! level tables."""

import pandas as pd
from matplotlib.figure import Figure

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
