"""The article's seven figures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabletop_odds.dnd.results import BANDS
from tabletop_odds.inputs.words import plural
from tabletop_odds.study import style
from tabletop_odds.study.text import pct_for

_BAND_COLOURS = dict(
    zip(BANDS, ("#BBBBBB", style.SKY, style.BLUE, style.ORANGE, style.RED), strict=True)
)


def _bars(axes: Axes, table: pd.DataFrame, colour: str, name: str) -> None:
    """A bar for each amount of damage, drawn as one shape so that thousands stay cheap."""
    damage = np.arange(table["damage"].min(), table["damage"].max() + 1)
    heights = table.set_index("damage")["probability"].reindex(damage, fill_value=0)
    edges = np.append(damage, damage[-1] + 1) - 0.5
    axes.stairs(
        heights,
        edges,
        fill=True,
        fc=colour,
        ec=colour,
        lw=0.8 if len(damage) > 100 else 0,
        label=name,
    )


@style.round_inputs
def damage_by_round(table: pd.DataFrame, name: str) -> Figure:
    """A panel for each round. A `gaussian` column is drawn over the bars."""
    fitted = "gaussian" in table
    title = f"{style.shortened(name)}: total damage after each round"
    if fitted:
        title += ", and its Gaussian"
    figure, panels = style.panels(title, rows=table["round"].nunique(), height=5.2, sharex=True)
    for axes, (number, rows) in zip(panels, table.groupby("round"), strict=True):
        _bars(axes, rows[rows["probability"] > 1e-5], style.BLUE, "Exact")
        note = f"Round {number}"
        if fitted:
            axes.plot(rows["damage"], rows["gaussian"], color=style.RED, label="Gaussian")
            note += f", r² = {rows['r_squared'].iloc[0]:.2f}"
        axes.set_title(note, loc="left")
        style.label(axes, "Total damage (hit points)" if axes is panels[-1] else "", "Chance", "#%")
    if fitted:
        style.legend(figure)
    return figure


def _by_round(title: str, curves: dict[str, pd.Series], action: str) -> Figure:
    """Chances in each round, and their running total, over the rounds where anything happens."""
    figure, (each, total) = style.panels(title, 2, height=3.9)
    running = pd.DataFrame(curves).cumsum()
    moving = running.index[
        (running > 1e-6).any(axis=1) & (running < running.max() - 1e-3).any(axis=1)
    ]
    low, high = (
        (moving[0] - 1, moving[-1] + 1)
        if len(moving)
        else (1, int(running.sum(axis=1).argmax()) + 2)
    )
    for index, (name, chances) in enumerate(curves.items()):
        look: dict[str, Any] = style.series(index) | {
            "markevery": 1 + (high - low) // 25,
            "label": name,
        }
        each.plot(chances.loc[low:high], **look)
        total.plot(running[name].loc[low:high], **look)
    style.label(each, "Round", f"Chance to {action} in this round", "#%")
    style.label(total, "Round", f"Chance to {action} by this round", "#%")
    total.set_ylim(-0.03, 1.03)
    style.legend(figure, 3)
    return figure


def _sides(table: pd.DataFrame, column: str, names: tuple[str, str]) -> dict[str, pd.Series]:
    sides = table.pivot(index="round", columns="combatant", values=column)
    pairs = zip(map(style.shortened, names), sides, strict=True)
    return {f"{name} (acts {side})": sides[side] for name, side in pairs}


@style.round_inputs
def reach(table: pd.DataFrame, names: tuple[str, str]) -> Figure:
    title = "When each would finish the other, if left alone"
    return _by_round(title, _sides(table, "reach", names), "finish")


@style.round_inputs
def wins(table: pd.DataFrame, names: tuple[str, str]) -> Figure:
    return _by_round("Who wins, and when", _sides(table, "win", names), "win")


@style.round_inputs
def stress_test(table: pd.DataFrame) -> Figure:
    names = {
        "exact": "Exact",
        "gaussian": "Gaussian, corrected",
        "uncorrected": "Gaussian, uncorrected",
    }
    curves = {name: table.set_index("round")[column] for column, name in names.items()}
    target = plural(table["hp"][0], "hit point")
    return _by_round(f"One attack a round against {target}", curves, "finish")


@style.round_inputs
def final_damage(table: pd.DataFrame, name: str, std_error: float = 0) -> Figure:
    figure, [axes] = style.panels(
        f"{style.shortened(name)}: hit points lost by the end of the fight"
    )
    chance = pct_for(std_error, 0)
    for band, rows in table.groupby("band", sort=False):
        _bars(axes, rows, _BAND_COLOURS[str(band)], f"{band} ({chance(rows['probability'].sum())})")
    tallest, next_tallest = (row for _, row in table.nlargest(2, "probability").iterrows())
    if tallest["probability"] > 3 * next_tallest["probability"] > 1e-3:
        axes.set_ylim(0, 1.4 * next_tallest["probability"])
        side = "right" if tallest["damage"] > table["damage"].mean() else "left"
        note = f"  this bar is cut: {chance(tallest['probability'])}  "
        axes.text(tallest["damage"], 1.3 * next_tallest["probability"], note, ha=side, size="small")
    style.label(axes, "Hit points lost", "Chance", "#%")
    style.legend(figure, 5)
    return figure


@style.round_inputs
def attacks_for_gaussian(table: pd.DataFrame) -> Figure:
    figure, [axes] = style.panels("Attacks needed before a Gaussian fits with r² of 0.95")
    style.lines(axes, table, "hit_chance", "attacks", "die")
    axes.set_ylim(bottom=0)
    style.label(axes, "Chance to hit, crits included", "Attacks", "%#")
    style.legend(figure, 5)
    return figure
