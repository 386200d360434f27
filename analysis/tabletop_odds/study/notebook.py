"""What a running notebook uses to check its parameters and to show and save its results."""

import ast
import inspect
import io
import json
import os
import tokenize
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from tabletop_odds.inputs.errors import InputError, listen
from tabletop_odds.inputs.models import Model
from tabletop_odds.inputs.paths import OUT_VARIABLE, WARNINGS_VARIABLE
from tabletop_odds.inputs.words import listing
from tabletop_odds.study import claims, saving, text

PAPERMILL_HEADER = "# Parameters\n"


def _assigned(source: str) -> set[str]:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return set()
    targets = [t for s in statements if isinstance(s, ast.Assign) for t in s.targets]
    targets += [s.target for s in statements if isinstance(s, ast.AnnAssign)]
    return {
        t.id
        for t in targets
        if isinstance(t, ast.Name) and not t.id.startswith(("_", "PAPERMILL_"))
    }


def _is_papermills(source: str) -> bool:
    """Its cell has a header and, unlike one that a person headed the same, no other comment."""
    if not source.startswith(PAPERMILL_HEADER) or not _assigned(source):
        return False
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return sum(token.type == tokenize.COMMENT for token in tokens) == 1


def _names_given(history: list[str], known: Collection[str]) -> set[str]:
    """Names set by the latest run of the parameters cell, and by papermill's cell after it.

    The kernel's history is the only place where a misspelt name differs from any other variable.
    """
    cells = [source for source in history[:-1] if source]
    names: set[str] = set()
    for source in reversed(cells):
        assigned = _assigned(source)
        if _is_papermills(source):
            names |= assigned
        elif assigned & set(known):
            if _is_papermills(cells[0]) and not names:
                raise InputError(
                    f"the defaults have replaced your {listing(sorted(_assigned(cells[0])))}, as "
                    "no cell is tagged 'parameters'. Tag the one that holds them, and run it again."
                )
            return names | assigned
    return names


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


P = TypeVar("P", bound=Model)
MAX_ROWS_SHOWN = 60


def _show_answer(markdown: str) -> None:
    quoted = "> " + markdown.replace("\n", "\n> ")
    display({"text/markdown": quoted}, metadata={"tabletop_odds": {"answer": True}}, raw=True)


class Study(Generic[P]):
    """One run of a notebook. Files are written only when `make` or the command asks for them."""

    def __init__(self, model: type[P], namespace: Mapping[str, Any]) -> None:
        self._out = os.environ.get(OUT_VARIABLE)
        self._warned: list[str] = json.loads(os.environ.get(WARNINGS_VARIABLE, "[]"))
        self._answered = False
        self._headlines: list[pd.DataFrame] = []
        listen(self._hear)
        given = _names_given(namespace.get("In", []), model.model_fields)
        names = sorted({*model.model_fields, *given} & set(namespace))
        self.parameters = model.parse({name: namespace[name] for name in names})

    def _hear(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.append(warning)
            if self._answered:
                _show_answer(text.caution(warning))

    def _write(self, name: str, content: str | bytes) -> None:
        if self._out:
            saving.write(Path(self._out) / name, content)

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
        self.save(HEADLINES, pd.concat(self._headlines))

    def save(self, name: str, table: pd.DataFrame) -> None:
        """Keep a table as `tables/<name>.csv`."""
        self._write(f"tables/{name}.csv", saving.csv_text(table))

    def show(self, table: pd.DataFrame, **formats: text.Format) -> None:
        """Show a table, with a format for any column; `rest` formats the other floats."""
        shown = text.formatted(table.head(MAX_ROWS_SHOWN), formats)
        markup = text.html_table(shown)
        if len(table) > len(shown):
            markup += f"<p>The first {len(shown)} of {len(table):,} rows; the CSV has them all.</p>"
        display({"text/html": markup, "text/plain": shown.to_string(index=False)}, raw=True)

    def table(self, name: str, table: pd.DataFrame, /, **formats: text.Format) -> None:
        """Save a table and show it."""
        self.save(name, table)
        self.show(table, **formats)

    def figure(self, name: str, figure: Figure, table: pd.DataFrame, alt: str) -> None:
        """Show a figure, and keep it as PNG and SVG with the table that it draws."""
        png, svg = saving.png_and_svg(figure)
        self._write(f"figures/{name}.svg", svg)
        self._write(f"figures/{name}.png", png)
        self.save(name, table)
        bundle = {"image/png": saving.png_as_text(png), "text/plain": alt}
        metadata = {"image/png": {"alt": alt}, "tabletop_odds": {"figure": name}}
        display(bundle, metadata=metadata, raw=True)

    def ledger(self, ledger: pd.DataFrame) -> None:
        """Save an article's claims, and show the tally and whatever was not reproduced."""
        self.save("claims", ledger)
        self.say(claims.summary(ledger))
        self.show(claims.disputed(ledger))
