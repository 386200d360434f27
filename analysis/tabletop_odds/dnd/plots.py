"""The chart of what a fight costs."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tabletop_odds.dnd.results import BANDS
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
def final_damage(table: pd.DataFrame, title: str, std_error: float = 0) -> Figure:
    figure, [axes] = style.panels(title)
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
