"""The book's own pages, and the notebooks dressed for it. Every number comes from a result."""

import html
import json
import shlex
from itertools import groupby, islice

import nbformat
import pandas as pd
from nbformat import NotebookNode

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.words import listing
from tabletop_odds.study import claims, text
from tabletop_tools.app import catalogue, data_package, report
from tabletop_tools.app.execution import outputs

GAMES = {
    "lnoe": ("Last Night on Earth", "Stand or run?"),
    "dnd": ("D&D fifth edition", "Can my party win this?"),
    "dungeon": ("Dungeon!", "Where next? What is fair?"),
}
"""Each game's name, and what its look-up page answers."""
MANUAL = (
    "rerunning",
    "python",
    "inputs",
    "heroes",
    "models",
    "credits",
    "benchmarks",
    "building",
    "developing",
)


def _read(name: str) -> NotebookNode:
    node: NotebookNode = nbformat.read(paths.NOTEBOOKS / f"{name}.ipynb", as_version=4)
    return node


def _figure(notebook: str, output: NotebookNode) -> str:
    name, alt = output.metadata.tabletop_odds.figure, html.escape(output.data["text/plain"])
    image = f"figures/{notebook}/{name}"
    return (
        f'<figure><a href="{image}.png"><img src="{image}.png" alt="{alt}"></a><figcaption>'
        f'<a href="{image}.png">Enlarge</a>, or download the '
        f'<a href="results/{notebook}/{name}.csv" download>CSV</a> or the '
        f'<a href="{image}.svg" download>SVG</a>.</figcaption></figure>'
    )


def _beside(name: str) -> str:
    """The inputs that a page was run with, how to change them, and where else to look."""
    game, source = name.split("_")[0], catalogue.find(name)
    scalars = (it for it in source.defaults.items() if isinstance(it[1], str | int | float))
    example = "".join(f" -p {key} {shlex.quote(str(value))}" for key, value in islice(scalars, 1))
    return (
        f'{report.inputs_in_brief(source.validate({}).in_full())}\n<p class="beside">'
        f"Rerun it with your own: <code>tabletop-odds run {name}{html.escape(example)}</code><br>"
        f'<a href="lookup_{game}.html">Look up your game</a> · '
        f'<a href="figures/cards/{game}.pdf">One-page card</a> · '
        '<a href="rerunning.html">Get the tool, and its manual</a></p>'
    )


def notebook(name: str) -> NotebookNode:
    """The answer first, code folded but for the method, and downloads for figures and tables."""
    node = _read(name)
    opening, answer, setting_up, rest = report.parts(node)
    beside = nbformat.v4.new_markdown_cell(_beside(name))
    node.cells = [*opening, *answer, beside, *setting_up, *rest]
    for cell in filter(report.is_folded, node.cells):
        if report.is_solution(cell):
            prompts = dict.fromkeys(["code_prompt_show", "code_prompt_hide"], "Solution")
            cell.metadata = {"tags": ["hide-cell"], "mystnb": prompts}
        else:
            cell.metadata.tags = ["hide-input"]
    for output in outputs(node, "figure"):
        output.data, output.metadata = {"text/html": _figure(name, output)}, {}
    files = sorted((paths.RESULTS / name).glob("*.csv"))
    links = ", ".join(f'<a href="results/{name}/{f.name}" download>{f.stem}</a>' for f in files)
    meanings = 'The <a href="data.html">data dictionary</a> explains their columns.'
    tables = f'<p class="downloads">Download any as CSV: {links}. {meanings}</p>'
    node.cells.append(nbformat.v4.new_markdown_cell(f"## Tables\n\n{tables}"))
    return node


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])


def front() -> str:
    lookups = "".join(
        f'<a href="lookup_{game}.html"><b>{html.escape(title)}</b>{question}</a>'
        for game, (title, question) in GAMES.items()
    )
    cards = (f'<a href="figures/cards/{it}.pdf">{html.escape(GAMES[it][0])}</a>' for it in GAMES)
    lists, contents = [], []
    for group, names in catalogue.groups().items():
        links = (f'<a href="{it}.html">{html.escape(catalogue.find(it).title)}</a>' for it in names)
        lists.append(f"<div><b>{group}</b><ul><li>{'</li><li>'.join(links)}</li></ul></div>")
        contents.append(_contents(group, names))
    parts = [
        "# What are my odds in this fight?",
        "Look up the game in front of you. It takes no install and no network.",
        f'<div class="lookups">{lookups}</div>',
        f"There is also a card to print for {listing(cards)}",
        "Or read how we know. We rebuild three published articles number for number, list their "
        "slips in the [ledger](ledger.md), and go on to what their authors left open. The "
        "[manual](rerunning.md) shows how to rerun anything with your own numbers.",
        f'<div class="games">{"".join(lists)}</div>',
        f'<p class="beside">Unofficial. Built with {report.versions()}.</p>',
        _contents("At the table", [*(f"lookup_{game}" for game in GAMES), "cards"]),
        *contents,
        _contents("The manual", ["ledger", "data", *MANUAL]),
    ]
    return "\n\n".join(parts) + "\n"


def cards() -> str:
    links = (f'- <a href="figures/cards/{it}.pdf">{html.escape(GAMES[it][0])}</a>' for it in GAMES)
    opening = "# Cards to print\n\nEach game's chief numbers fit on one page, in black and white.\n"
    return "\n".join([opening, *links]) + "\n"


def _table(table: pd.DataFrame) -> str:
    return f'<div class="scrolls">\n{text.html_table(text.formatted(table, {}))}\n</div>'


def ledger() -> str:
    everything = pd.read_csv(paths.RESULTS / "claims.csv", dtype=str, keep_default_na=False)
    everything["source"] = everything["source"].map(lambda game: GAMES[game][0])
    parts = [
        "# Claims and errata",
        "Every result that the [three articles](credits.md) print is compared with ours at its "
        "printed precision. An *erratum* is a slip that we can point to; *unexplained* means that "
        'we found no cause. The whole ledger is a <a href="results/claims.csv" download>CSV</a>.',
        "The *basis* says what a claim is checked against: the game's rules, its cards and board, "
        "or a derivation of the equation. Where it is the article's own printed averages or "
        "figures, only the arithmetic is checked.",
        _table(claims.tally(everything).rename(columns={"source": "game"})),
    ]
    for title, _ in GAMES.values():
        rows = everything[everything["source"] == title]
        parts += [
            f"## {title}",
            claims.summary(rows),
            _table(claims.disputed(rows)),
            f"<details><summary>All {len(rows)} claims</summary>\n"
            + _table(claims.in_words(rows))
            + "\n</details>",
        ]
    return "\n\n".join(parts) + "\n"


def data() -> str:
    parts = [
        "# Data dictionary",
        "These are the columns of every CSV in `data/results/`. A *chance* or a *share* is a "
        "fraction of 1. Programs can read the same from "
        '<a href="results/datapackage.json" download>datapackage.json</a>, which is a Frictionless '
        "Data Package. Your own runs write tables of the same form.",
    ]
    resources = json.loads(data_package.FILE.read_bytes())["resources"]
    for folder, some in groupby(resources, lambda it: it["path"].rpartition("/")[0]):
        parts.append(f"## {folder or 'All three articles'}")
        for it in some:
            columns = ["name", "type", "unit", "description"]
            fields = pd.DataFrame(it["schema"]["fields"], columns=columns)
            link = f'<a href="results/{it["path"]}" download>{it["path"].rpartition("/")[2]}</a>'
            parts += [
                f"<p>{link}: {html.escape(it['description'])}</p>",
                f"<details><summary>Columns</summary>\n{_table(fields)}\n</details>",
            ]
    return "\n\n".join(parts) + "\n"
