"""A sweep's results together: stacked tables, a chart of each headline figure, and the answers."""

import html
import math
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from nbformat.v4 import new_raw_cell

from tabletop_odds.inputs import words
from tabletop_odds.inputs.errors import slug
from tabletop_odds.study import notebook, saving, style, text
from tabletop_odds.study.notebook import CHANCE
from tabletop_odds.study.text import estimate, pct
from tabletop_tools.app import execution, report, runner

MAX_ROWS_NAMED = 40


def _number(value: str) -> float:
    if not re.fullmatch(r"[-+]?(\d{1,3}(,\d{3})+|\d{0,15}\.?\d{1,15})%?", value):
        return np.nan
    return float(value.replace(",", "").rstrip("%")) / (100 if value.endswith("%") else 1)


def chart(title: str, name: str, rows: pd.DataFrame) -> Figure:
    """Numbers make lines. Names and files have no order, and so make rows of dots."""
    values, unit = list(rows["swept"].unique()), rows["unit"].iloc[0]
    places = rows["swept"].map(_number)
    in_order, groups = places.notna().all(), rows.assign(place=places).groupby("series", sort=False)
    tall = 1.8 + min(len(values), MAX_ROWS_NAMED) * (0.25 + 0.05 * min(groups.ngroups, 6))
    figure, [axes] = style.panels(title, height=3.8 if in_order else tall)
    for index, (series, group) in enumerate(groups):
        look: dict[str, Any] = style.series(index, groups.ngroups)
        look |= {
            "label": style.shortened(str(series))
            if groups.ngroups <= 2 * style.MAX_LINES_NAMED
            else ""
        }
        group = group.sort_values("place", kind="stable")
        errors = 2 * group["std_error"] if group["std_error"].any() else None
        if in_order:
            axes.errorbar(group["place"], group["value"], yerr=errors, capsize=3, **look)
        else:
            row = group["swept"].map(values.index) + 0.6 * ((index + 0.5) / groups.ngroups - 0.5)
            axes.errorbar(group["value"], row, xerr=errors, capsize=3, ls="", **look)
    measure = (
        unit if len(unit) < 3 else unit.capitalize()
    ) + " (bars: two standard errors)" * bool(rows["std_error"].any())
    scale = "%" if unit == notebook.CHANCE else " "
    if in_order:
        shares = any(value.endswith("%") for value in values)
        style.label(
            axes, name, measure, ("%" if shares else " " if (places % 1).any() else "#") + scale
        )
    else:
        step = -(-len(values) // MAX_ROWS_NAMED)
        style.label(axes, measure, name, scale)
        style.rows(axes, [value * (not n % step) for n, value in enumerate(values)])
    if 1 < groups.ngroups <= 2 * style.MAX_LINES_NAMED:
        style.legend(figure)
    return figure


def stacked(name: str, tables: Mapping[str, Path]) -> pd.DataFrame:
    """One table from every run, as text, after a first column that holds the run's value.

    A column of its own by that name is dropped if it says the same, and otherwise renamed.
    """
    parts = {
        str(saving.cell(value)): pd.read_csv(file, dtype=str, keep_default_na=False)
        for value, file in tables.items()
    }
    whole = pd.concat(parts, names=["_value", "_row"]).fillna("")
    swept = whole.index.get_level_values(0)
    if name in whole and (whole[name] == swept).all():
        whole = whole.drop(columns=name)
    whole = whole.rename(columns={name: f"{name}_in_table"}).reset_index(drop=True)
    whole.insert(0, name, swept)
    return whole


def _side_by_side(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    """One headline figure, with a row for each value and a column for each series."""
    shown = rows.assign(words=[_in_words(*it) for it in rows[notebook.HEADLINE_NUMBERS].to_numpy()])
    grid = shown.pivot(index="swept", columns="series", values="words")
    grid = grid.reindex(index=rows["swept"].unique(), columns=rows["series"].unique()).fillna("")
    grid.insert(0, name, grid.index, allow_duplicates=True)
    return grid


def _figures(runs: Mapping[str, Path]) -> Iterator[tuple[str, pd.DataFrame]]:
    """Where each run has one series, they make a single line, whatever each is called."""
    files = {value: run / "tables" / f"{notebook.HEADLINES}.csv" for value, run in runs.items()}
    tables = [_read_headlines(it).assign(swept=value) for value, it in files.items() if it.exists()]
    for title, rows in pd.concat(tables).groupby("figure", sort=False) if tables else ():
        yield str(title), rows.assign(series=rows["unit"]) if rows["swept"].is_unique else rows


def _answer(run: Path) -> str:
    node = nbformat.read(run / runner.NOTEBOOK, as_version=4)
    return execution.answer(node)


def _card(name: str, value: str, body: str) -> str:
    return f"<section><h3>{html.escape(f'{name} = {value}')}</h3>{body}</section>"


def write(
    out: Path,
    title: str,
    name: str,
    runs: Mapping[str, Path],
    failures: Mapping[str, str],
    fixed: Mapping[str, object],
) -> str:
    """Lay out the sweep's folder. `fixed` is what else was given. Returns the terminal's text."""
    good, cards = {value: run for value, run in runs.items() if value not in failures}, []
    for number, (value, run) in enumerate(runs.items(), 1):
        if value in failures:
            problem = (
                f"<p><strong>This run failed.</strong></p><pre>{html.escape(failures[value])}</pre>"
            )
            cards.append(_card(name, value, problem))
        else:
            home = f"values/{number}-{slug(value).encode('ascii', 'ignore').decode()[:40]}".rstrip(
                "-"
            )
            shutil.copytree(run, out / home)
            link = f'<p><a href="{home}/{runner.REPORT}">The whole report</a></p>'
            cards.append(_card(name, value, report.markdown(_answer(run)) + link))

    links = []
    folders = [run / "tables" for run in good.values()]
    files = {
        it.relative_to(folder).as_posix() for folder in folders for it in folder.rglob("*.csv")
    }
    for file in sorted(files):
        found = {value: it for value, run in good.items() if (it := run / "tables" / file).exists()}
        saving.write(
            out / "tables" / file, stacked(name, found).to_csv(index=False, lineterminator="\n")
        )
        links.append(f'<a href="tables/{html.escape(file)}">{html.escape(file[:-4])}</a>')

    parts, said = [f"<h1>{html.escape(title)}</h1>"], []
    failed = f" <strong>{len(failures)} failed</strong>, as the answers show." * bool(failures)
    count = words.plural(len(runs), "value")
    parts.append(f"<p>For {count} of <code>{html.escape(name)}</code>.{failed}</p>")
    parts.append(report.inputs_in_brief(fixed, "Also given"))
    for number, (figure, rows) in enumerate(_figures(good), 1):
        picture, table = chart(figure, name, rows), _side_by_side(name, rows)
        png, svg = saving.png_and_svg(picture)
        saving.write(out / f"figures/headline_{number}.png", png)
        saving.write(out / f"figures/headline_{number}.svg", svg)
        errors = "<p>± is one standard error.</p>" * bool(rows["std_error"].any())
        parts += [
            report.image(saving.png_as_text(png), f"{figure}, for each value of {name}."),
            f'<div class="table">{text.html_table(table)}</div>{errors}',
        ]
        heading = figure + " (± is one standard error)" * bool(errors)
        said.append(f"{heading}\n{table.to_string(index=False)}\n")
    if not said:
        parts.append("<p>This notebook declares no headline figures, so there is no chart.</p>")
        said = [f"{name} = {v}\n{report.plain_text(_answer(run))}\n" for v, run in good.items()]
    parts += [
        f'<h2>The answers</h2><div class="answers">{"".join(cards)}</div>',
        f"<h2>Tables</h2><p>Each is a CSV, with every run's rows: {', '.join(links)}.</p>",
    ]
    saving.write(
        out / runner.REPORT, report.page(f"{title} By {name}", list(map(new_raw_cell, parts)))
    )
    return "\n".join(said)


def _read_headlines(file: Path) -> pd.DataFrame:
    """Without the apostrophes that keep a spreadsheet from running a name."""
    words = dict.fromkeys(["figure", "series", "unit"], lambda it: it.removeprefix("'"))
    return pd.read_csv(file, converters=words).drop_duplicates(["figure", "series"], keep="last")


def _in_words(value: float, std_error: float, unit: str) -> str:
    if math.isnan(value):
        return ""
    if unit == CHANCE:
        error = pct(std_error).removesuffix("%")
        digits = int(0 < value < 1 or std_error < 0.0005)  # What never happened may not be so rare.
        return f"{estimate(value, digits)} ± {error}" if std_error > 0 else pct(value)
    digits = 0 if abs(value) >= 100 else 2
    return f"{value:z,.{digits}f}" + f" ± {std_error:,.{digits}f}" * (std_error > 0)
