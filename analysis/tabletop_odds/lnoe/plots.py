"""Figures for Last Night on Earth."""

import pandas as pd
from matplotlib.figure import Figure

from tabletop_odds.inputs.words import plural
from tabletop_odds.study import style
from tabletop_odds.study.text import points


def _dice(count: int) -> str:
    return plural(count, "hero die", "hero dice")


@style.round_inputs
def wound_chance(chances: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("How likely is a wound?")
    style.lines(axes, chances, "zombies", "wound_chance", "hero_dice", _dice)
    axes.set_ylim(0, 1.02)
    style.label(axes, "Zombies in the space", "Chance of at least one wound", "#%")
    style.legend(figure)
    return figure


@style.round_inputs
def rule_error(table: pd.DataFrame) -> Figure:
    grid = table.pivot(index="hero_dice", columns="zombies", values="residual")
    title = "The exact chance minus the rule of thumb's, in points"
    figure, [axes] = style.panels(title, height=min(7, 1.6 + 0.5 * len(grid)))
    style.heatmap(axes, grid, points, diverging=True)
    style.label(axes, "Zombies in the space", "Hero dice")
    return figure
