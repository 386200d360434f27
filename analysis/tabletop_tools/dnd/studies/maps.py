"""The maps of a story: who stands where at the end of each round."""

from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MultipleLocator

from tabletop_odds.study import style
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.sim.story import Story, Token

COLOURS = {"party": style.BLUE, "monsters": style.RED}
AREAS = {"party": (style.SKY, style.GREEN), "monsters": (style.ORANGE, style.GREY)}
INCHES, LINE, LEAST_FEET = 3.8, 0.19, 60
"""The width fits a phone. The key takes so much for each line."""


def table(told: Story, number: int) -> pd.DataFrame:
    return pd.DataFrame(told.maps[number].tokens, columns=Token._fields)


def _mark(name: str) -> str:
    """`Dr` for the Young Red Dragon, and `K2` for Kobold 2."""
    *others, last = name.split()
    return others[-1][0] + last if others and last.isdigit() else last[:2]


def _key(it: Token) -> str:
    aloft = f", {it.height} ft up" if it.height else ""
    return f"{_mark(it.name)}: {style.shortened(it.name, 19 - len(aloft) / 2)}, {it.hp} hp{aloft}"


def _span(spaces: list[tuple[int, int]], whole: int, least: int) -> tuple[float, float]:
    """Enough of the ground to hold spaces with these edges and widths, and a margin."""
    low = min((edge for edge, _ in spaces), default=0) - SQUARE
    high = max(map(sum, spaces), default=0) + SQUARE
    spare = max(0, least - high + low) // (2 * SQUARE) * SQUARE
    return max(0, low - spare), min(whole, high + spare)


def draw(told: Story, number: int) -> Figure:
    """Heroes are round, monsters square, and the fallen hollow. Areas are shaded and named."""
    tokens, areas = told.maps[number]
    title = f"After round {number}" if number else "At the start"
    figure, [axes] = style.panels(title)
    xs = _span([(it.x, it.width) for it in tokens], told.ground[0], LEAST_FEET)
    ys = _span([(it.y, it.width) for it in tokens], told.ground[1], 2 * LEAST_FEET // 3)
    size = "small" if max(xs[1] - xs[0], ys[1] - ys[0]) <= 2 * LEAST_FEET else "xx-small"
    axes.add_patch(Rectangle((0, 0), *told.ground, fill=False, lw=4, color=style.GREY))
    for name, side, squares in areas:
        shade = AREAS[side][sorted({it[0] for it in areas if it[1] == side}).index(name) % 2]
        for n, (x, y) in enumerate(squares):
            look = {"color": shade, "alpha": 0.35, "lw": 0, "label": "" if n else name}
            axes.add_patch(Rectangle((SQUARE * x, SQUARE * y), SQUARE, SQUARE, **look))
    for it in sorted(tokens, key=lambda it: (it.height, it.hp > 0)):
        colour, shape = COLOURS[it.side], "circle" if it.side == "party" else "square"
        if it.width > SQUARE:
            axes.add_patch(Rectangle((it.x, it.y), it.width, it.width, color=colour, alpha=0.3))
        box = {"boxstyle": f"{shape},pad=0.15", "ec": colour, "fc": colour if it.hp else "white"}
        at, ink = (it.x + it.width / 2, it.y + it.width / 2), "white" if it.hp else colour
        axes.text(*at, _mark(it.name), c=ink, bbox=box, ha="center", va="center", size=size)
    axes.set(xlim=xs, ylim=ys, aspect="equal", xlabel="Feet", ylabel="Feet")
    for axis, (low, high) in [(axes.xaxis, xs), (axes.yaxis, ys)]:
        axis.set_major_locator(MultipleLocator(10 * (1 + (high - low) // 50)))
    step = SQUARE * (1 + int(xs[1] - xs[0]) // 400)
    lines: dict[str, Any] = {"color": "0.9", "lw": 0.8, "zorder": 0}
    axes.vlines(range(0, told.ground[0], step), *ys, **lines)  # Ticks are far slower to draw.
    axes.hlines(range(0, told.ground[1], step), *xs, **lines)
    handles, names = axes.get_legend_handles_labels()
    key: dict[str, Artist] = {
        _key(it): Rectangle((0, 0), 1, 1, color=COLOURS[it.side]) for it in tokens
    }
    key |= dict(zip((style.shortened(it, 22) for it in names), handles, strict=True))
    look = {"handlelength": 0.6, "handletextpad": 0.4, "columnspacing": 0.8, "borderaxespad": 0}
    figure.legend(key.values(), key, loc="outside lower center", ncols=2, **look)
    tall = (INCHES - 0.7) * min(1.5, (ys[1] - ys[0]) / (xs[1] - xs[0]))
    figure.set_size_inches(INCHES, 1.0 + tall + LINE * ((len(key) + 1) // 2))
    return figure
