"""One look for every figure. Importing this module applies it.

Every size is relative to matplotlib's `font.size`, so that one setting enlarges a whole figure.
"""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, StrMethodFormatter

from tabletop_odds.study import saving

GREY = "#777777"
MARKERS = "osD^vPX"
MAX_NAME_WIDTH = 36
MAX_LINES_NAMED = 12
_UNNAMED = ("_child", "_nolegend", "_container")  # a user's name may start with _ too
P = ParamSpec("P")

USUAL_FONT = 10

# A personal matplotlibrc must not change committed figures, but what a program has set stays.
_set_in_code: dict[Any, Any] = {
    name: mpl.rcParams[name]
    for name in mpl.rcParams
    if name != "backend" and mpl.rcParams[name] != mpl.rcParamsOrig[name]
}
_OURS = mpl.rc_params_from_file(Path(__file__).with_name("figures.mplstyle"), True, False)
mpl.rcdefaults()
mpl.rcParams.update({**_OURS, **_set_in_code})
COLOURS = tuple(_OURS["axes.prop_cycle"].by_key()["color"])
BLUE, RED, GREEN, _, ORANGE, SKY, BLACK = COLOURS


class _Shown(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter shows it, with no need for pyplot."""
        return saving.figure_bytes(self, "png")


def _scale() -> float:
    return float(mpl.rcParams["font.size"]) / USUAL_FONT


def round_inputs(draw: Callable[P, Figure]) -> Callable[P, Figure]:
    """Round a plot's tables first, since their last digits differ between processors."""

    def rounded(value: Any) -> Any:
        return value.round(10) if isinstance(value, pd.DataFrame) else value

    @wraps(draw)
    def with_rounded(*args: P.args, **kwargs: P.kwargs) -> Figure:
        return draw(*map(rounded, args), **kwargs)

    return with_rounded


def _headed(figure: Figure, title: str, height: float) -> None:
    figure.set_size_inches(8 * _scale(), height * _scale(), forward=False)
    figure.set_layout_engine("constrained")
    figure.suptitle(textwrap.fill(title, 72), x=0.01, ha="left")


def panels(
    title: str, columns: int = 1, rows: int = 1, height: float = 4.2, **shared: Any
) -> tuple[Figure, list[Axes]]:
    """A titled figure and its axes. It grows with the font, so that labels keep their room."""
    _headed(figure := _Shown(), title, height)
    return figure, list(figure.subplots(rows, columns, squeeze=False, **shared).flat)


def label(axes: Axes, x: str = "", y: str = "", units: str = "") -> None:
    """Name both axes. `units` has a letter for each: % a chance, # a count, anything else as is."""
    for axis, name, unit in zip((axes.xaxis, axes.yaxis), (x, y), units.ljust(2), strict=True):
        axis.set_label_text(name)
        if unit == "%":
            axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
            axis.set_major_formatter(
                FuncFormatter(lambda chance, _: f"{100 * round(float(chance), 10):zg}%")
            )
        elif unit == "#":
            axis.set_major_locator(
                MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
            )
            axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _width(name: str) -> float:
    """Roughly, in average small letters."""
    return sum(1.8 if c in "MWmw@%" or c > "\u2e7f" else 1.25 if c.isupper() else 1 for c in name)


def shortened(name: str, width: float = MAX_NAME_WIDTH) -> str:
    """A name that fits. Its end stays, since that may be all that tells it from another."""
    if _width(name) <= width:
        return name
    head, tail = name[:-6], name[-6:]
    while _width(f"{head}…{tail}") > width:
        head = head[:-1]
    return f"{head}…{tail}"


def _in_two_lines(name: str) -> str:
    if _width(name) <= MAX_NAME_WIDTH:
        return name
    middle = len(name) // 2
    breaks = [i for i in range(middle - 8, middle + 9) if name[i - 1] in " +"]
    cut = min(breaks, key=lambda i: abs(i - middle), default=middle)
    return f"{name[:cut].rstrip()}\n{name[cut:]}"


def _row_labels(names: Iterable[object]) -> tuple[list[str], float]:
    """Labels and their font size. Long ones take two smaller lines, to leave room for the chart."""
    labels = list(map(str, names))
    if max(map(_width, labels), default=0) <= MAX_NAME_WIDTH:
        return labels, mpl.rcParams["font.size"]
    return [_in_two_lines(shortened(label, 2 * MAX_NAME_WIDTH)) for label in labels], 7.5 * _scale()


def rows(axes: Axes, names: Iterable[str]) -> None:
    """Name the rows of a horizontal chart, first at the top."""
    labels, size = _row_labels(names)
    axes.set_yticks(range(len(labels)), labels, size=size)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(False, axis="y")


def series(index: int, count: int = 1) -> dict[str, Any]:
    """Colour and marker for one of `count` lines, so that colour is never the only cue."""
    colour: Any = COLOURS[index % len(COLOURS)]
    if count > len(COLOURS):
        colour = mpl.colormaps["viridis"](0.9 * index / count)
    return {"color": colour, "marker": MARKERS[index % len(MARKERS)]}


def _tell_apart(drawn: Sequence[Line2D]) -> None:
    """Give each its own colour and marker. Of very many, shaded in order, only a few are named."""
    count = len(drawn)
    named = range(count) if count <= MAX_LINES_NAMED else np.linspace(0, count - 1, 8).round()
    for index, line in enumerate(drawn):
        points = len(np.asarray(line.get_xdata()))
        line.set(**series(index, count), markevery=max(1, points // 25))
        if index not in named:
            line.set(label="", marker="" if points > 1 else ".", lw=0.5, zorder=1.9)


def lines(
    axes: Axes, table: pd.DataFrame, x: str, y: str, by: str, name: Callable[[Any], str] = str
) -> None:
    """A marked line for each value of `by`."""
    groups = table.groupby(by, sort=False)
    _tell_apart([axes.plot(rows[x], rows[y], label=name(key))[0] for key, rows in groups])


def decorate(
    figure: Figure, title: str, x: str, y: str, units: str = "", height: float = 4.2
) -> None:
    """Give a figure of plain matplotlib our size, a title, labelled axes, markers and a legend."""
    _headed(figure, title, height)
    for axes in figure.axes:
        place = axes.get_subplotspec()
        assert place is not None
        label(axes, x * place.is_last_row(), y * place.is_first_col(), units)
        axes.legend_ = None
        _tell_apart([it for it in axes.lines if not str(it.get_label()).startswith(_UNNAMED)])
    legend(figure, 6 if len(figure.axes[0].lines) > 4 else 4)


def legend(figure: Figure, columns: int = 4) -> None:
    """One legend under the figure, where it can cover no data."""
    drawn: list[Any] = []
    for axes in figure.axes:
        drawn += [*axes.lines, *axes.collections, *axes.patches, *axes.containers]
    entries = {name: a for a in drawn if (name := a.get_label()) and not name.startswith(_UNNAMED)}
    names = [textwrap.fill(name, 100 // columns) for name in entries]
    if handles := list(entries.values()):
        figure.legend(handles, names, loc="outside lower center", ncols=columns, markerscale=1.4)


def _name_columns(axes: Axes, names: Sequence[object]) -> None:
    """Upright where they fit side by side, and otherwise slanted, in a taller figure."""
    step = 1 + (len(names) - 1) // 24
    places, labels = np.arange(len(names))[::step] + 0.5, [str(name) for name in names[::step]]
    wrapped = [textwrap.fill(shortened(label), 12) for label in labels]
    if len(labels) * max(_width(line) for label in wrapped for line in label.split("\n")) < 75:
        axes.set_xticks(places, wrapped)
    elif isinstance(figure := axes.figure, Figure):
        axes.set_xticks(places, [shortened(label, 24) for label in labels], rotation=40, ha="right")
        figure.set_figheight(figure.get_figheight() + _scale())


def heatmap(
    axes: Axes,
    grid: pd.DataFrame,
    write: Callable[[float], str],
    diverging: bool = False,
    top: float = 0,
) -> None:
    """A grid of values, each written in its cell where there is room; otherwise a colour bar.

    The darkest colour is for `top`, or else for the largest value.
    """
    values = grid.to_numpy(dtype=float)
    top = top or float(np.nanmax(np.abs(values))) or 1.0
    low, colours = (-top, "RdBu_r") if diverging else (0.0, "Blues")
    mesh = axes.pcolormesh(values, cmap=colours, vmin=low, vmax=top, edgecolors="white", lw=0.5)
    _name_columns(axes, list(grid.columns))
    step = math.ceil(len(grid) / (4 * axes.figure.bbox.height / axes.figure.dpi / _scale()))
    down, size = _row_labels(grid.index[::step])
    axes.set_yticks(np.arange(len(grid))[::step] + 0.5, down, size=size)
    axes.grid(False)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if grid.shape[1] > 12 or grid.shape[0] > 24:
        axes.figure.colorbar(mesh, ax=axes, format=FuncFormatter(lambda v, _: write(v)))
        return
    for (row, column), value in np.ndenumerate(values):
        if not np.isnan(value):
            ink = "white" if abs(value) > 0.62 * top else "black"
            middle = column + 0.5, row + 0.5
            axes.text(*middle, write(value), ha="center", va="center", size="small", color=ink)
