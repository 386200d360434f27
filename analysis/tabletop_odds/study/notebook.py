"""What a running notebook uses to check its parameters and to show and save its results."""

import inspect
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, listen
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.paths import OUT_VARIABLE, WARNINGS_VARIABLE
from tabletop_odds.study import claims, parameters, saving, text

HEADLINES, CHANCE = "headline", "chance"
HEADLINE_NUMBERS = ["value", "std_error", "unit"]


def _headline_rows(
    figure: str, value: float | pd.Series, std_error: float | pd.Series, unit: str
) -> pd.DataFrame:
    """A Series is a figure for each of several things, such as classes, named by its index."""
    values = value if isinstance(value, pd.Series) else pd.Series([value], [""])
    table = values.astype(float).to_frame("value").assign(std_error=std_error, unit=unit)
    names = [" ".join(map(str, it)) if isinstance(it, tuple) else str(it) for it in table.index]
    return table.assign(figure=figure, series=names)[["figure", "series", *HEADLINE_NUMBERS]]


Table = pd.DataFrame | pd.Series
P = TypeVar("P", bound=Model)
MAX_ROWS_SHOWN = 60


def _renumbered(table: Table) -> Table:
    """Some rows of a table, without the row numbers that they had in it."""
    numbered = table.ndim == 2 and table.index.names == [None] and table.index.dtype.kind == "i"
    return table.reset_index(drop=True) if numbered else table


def _show_answer(markdown: str) -> None:
    quoted = "> " + markdown.replace("\n", "\n> ")
    display({"text/markdown": quoted}, metadata={"tabletop_odds": {"answer": True}}, raw=True)


def _folder(given: object) -> Path | None:
    """`make` and the command choose their own, and deliver it only after a whole run."""
    if not (chosen := os.environ.get(OUT_VARIABLE) or str(given or "").strip()):
        return None
    folder = Path(chosen).expanduser().resolve()
    if any((folder / "figures").is_relative_to(it) for it in (paths.DATA, paths.FIGURES)):
        raise InputError(f"output_dir: {chosen} would mix with the committed results. Change it.")
    return folder


class Study(Generic[P]):
    """One run of a notebook. It writes files only if it has an `output_dir`."""

    def __init__(self, model: type[P], namespace: Mapping[str, Any]) -> None:
        self._out = _folder(namespace.get(parameters.OUTPUT_DIR))
        self._warned: list[str] = json.loads(os.environ.get(WARNINGS_VARIABLE, "[]"))
        self._answered = False
        self._headlines: list[pd.DataFrame] = []
        listen(self._hear)
        parameters.refuse_misspellings(namespace.get("In", []), model.model_fields)
        names = [name for name in model.model_fields if name in namespace]
        self.parameters = model.parse({name: namespace[name] for name in names})

    def _hear(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.append(warning)
            if self._answered:
                _show_answer(text.caution(warning))

    def _write(self, name: str, content: str | bytes) -> None:
        if self._out:
            saving.write(self._out / name, content)

    def say(self, markdown: str) -> None:
        """Show computed prose, if there is any. Pass users' text through `text.esc` first."""
        if markdown:
            display({"text/markdown": inspect.cleandoc(markdown)}, raw=True)

    def answer(self, markdown: str) -> None:
        """Show the headline answer, with any warnings so far. The command also prints it."""
        _show_answer("\n\n".join([inspect.cleandoc(markdown), *map(text.caution, self._warned)]))
        self._answered = True

    def headline(
        self,
        figure: str,
        value: float | pd.Series,
        std_error: float | pd.Series = 0.0,
        unit: str = CHANCE,
    ) -> None:
        """Declare a number that a sweep should chart, or a Series of them. It shows nothing."""
        self._headlines.append(_headline_rows(figure, value, std_error, unit))
        self.save(HEADLINES, pd.concat(self._headlines, ignore_index=True))

    def save(self, name: str, result: Table | Figure | Axes | NDArray[Any]) -> None:
        """Keep a table as `tables/<name>.csv`, or show a figure and keep it under `figures/`."""
        if isinstance(result, np.ndarray) and result.size:  # pandas returns its panels so
            result = result.flat[0]
        if isinstance(result, Figure | Axes):
            self.figure(name, result)
        elif isinstance(result, pd.DataFrame | pd.Series):
            self._write(f"tables/{name}.csv", saving.csv_text(result))
        else:
            raise InputError(f"cannot save {name}: give a DataFrame, a Series or a figure.")

    def show(self, table: Table, **formats: text.Format) -> None:
        """Show a table, with a format for any column; `rest` formats the other floats."""
        shown = text.formatted(saving.flat(_renumbered(table)).head(MAX_ROWS_SHOWN), formats)
        markup = text.html_table(shown)
        if len(table) > len(shown):
            markup += f"<p>The first {len(shown)} of {len(table):,} rows; the CSV has them all.</p>"
        if len(table):
            display({"text/html": markup, "text/plain": shown.to_string(index=False)}, raw=True)

    def table(self, name: str, table: Table, /, **formats: text.Format) -> None:
        """Save a table and show it."""
        self.save(name, table)
        self.show(table, **formats)

    def figure(
        self, name: str, drawn: Figure | Axes, table: Table | None = None, alt: str = ""
    ) -> None:
        """Show a figure, and keep it as PNG and SVG with the table that it draws."""
        figure = drawn.get_figure(root=True)
        assert figure is not None
        plt.close(figure)  # or else Jupyter shows it again
        png, svg = saving.png_and_svg(figure)
        self._write(f"figures/{name}.svg", svg)
        self._write(f"figures/{name}.png", png)
        if table is not None:
            self.save(name, _renumbered(table))
        bundle = {"image/png": saving.png_as_text(png), "text/plain": alt or name}
        metadata = {"image/png": {"alt": alt or name}, "tabletop_odds": {"figure": name}}
        display(bundle, metadata=metadata, raw=True)

    def ledger(self, ledger: pd.DataFrame) -> None:
        """Save an article's claims, and show the tally and whatever was not reproduced."""
        self.save("claims", ledger)
        self.say(claims.summary(ledger))
        self.show(claims.disputed(ledger))
