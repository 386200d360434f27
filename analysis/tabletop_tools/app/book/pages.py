"""The book's own pages, and the notebooks dressed for it. Every number comes from a result."""

import html
import re
import shlex
from itertools import islice

import nbformat
import pandas as pd
from nbformat import NotebookNode

from tabletop_odds.inputs import paths
from tabletop_odds.study import claims, text
from tabletop_tools.app import catalogue, report
from tabletop_tools.app.execution import outputs

GAMES = {
    "lnoe": ("Last Night on Earth", "lnoe_fights", "Stand or run?"),
    "dnd": ("D&D fifth edition", "dnd_duel", "Can my party win this?"),
    "dungeon": ("Dungeon!", "dungeon_levels", "Where next? What is fair?"),
}
"""Each game's name, the notebook that opens its chapter, and what its look-up page answers."""
LAST = ("dnd_day", "dnd_finder", "dnd_atlas", "dnd_reality", "dungeon_race", "dungeon_handicaps")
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
        cell.metadata.tags = ["hide-input"]
    for output in outputs(node, "figure"):
        output.data, output.metadata = {"text/html": _figure(name, output)}, {}
    files = sorted((paths.RESULTS / name).glob("*.csv"))
    links = ", ".join(f'<a href="results/{name}/{f.name}" download>{f.stem}</a>' for f in files)
    node.cells.append(nbformat.v4.new_markdown_cell(f"## Tables\n\nEvery table as CSV: {links}."))
    return node


def _chapter(game: str) -> list[str]:
    """A game's opening notebook, then the rest from the shortest name up, and then its LAST."""
    names = [name for name in catalogue.names() if name.split("_")[0] == game]
    return sorted(
        names,
        key=lambda name: (
            name != GAMES[game][1],
            LAST.index(name) if name in LAST else -1,
            len(name),
        ),
    )


def _contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", "", *pages, "```"])


def _question(name: str) -> str:
    question = re.sub(r"^.*?: ", "", catalogue.find(name).title)
    return question[0].upper() + question[1:]


def front() -> str:
    lookups, chapters, contents = [], [], []
    for game, (title, _, question) in GAMES.items():
        heading, names = f"<b>{html.escape(title)}</b>", _chapter(game)
        links = [f'<a href="{name}.html">{html.escape(_question(name))}</a>' for name in names]
        links.append(f'<a href="figures/cards/{game}.pdf">A card to print</a>')
        lookups.append(f'<a href="lookup_{game}.html">{heading}{question}</a>')
        chapters.append(f"<div>{heading}<ul><li>{'</li><li>'.join(links)}</li></ul></div>")
        contents.append(_contents(title, [f"{_question(name)} <{name}>" for name in names]))
    parts = [
        "# What are my odds in this fight?",
        "Look up the game in front of you. It takes no install and no network.",
        f'<div class="lookups">{"".join(lookups)}</div>',
        "Or read how we know. Each game begins with a published analysis, rebuilt number for "
        "number in the [ledger](ledger.md), and goes on to what its author left open. The "
        "[manual](rerunning.md) shows how to rerun anything with your own numbers.",
        f'<div class="games">{"".join(chapters)}</div>',
        f'<p class="beside">Unofficial. Built with {report.versions()}.</p>',
        *contents,
        _contents("Reference", ["ledger", *MANUAL]),
    ]
    return "\n\n".join(parts) + "\n"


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
    for title, _, _ in GAMES.values():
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
