"""The book's own pages, and the notebooks dressed for it. Every number comes from a result."""

import html
import re

import nbformat
import pandas as pd
from nbformat import NotebookNode

from tabletop_odds.inputs import paths
from tabletop_odds.running import catalogue, report
from tabletop_odds.running.execution import outputs
from tabletop_odds.study import claims, text

GAMES = {
    "lnoe": ("Last Night on Earth", "lnoe_fights", "lnoe_fights/wound_chance"),
    "dnd": ("D&D fifth edition", "dnd_duel", "dnd_duel/win_by_round"),
    "dungeon": ("Dungeon!", "dungeon_levels", "dungeon_race/chances"),
}
"""Each game's name, the notebook that opens its chapter, and its figure for the front page."""
LAST = ("dnd_day", "dnd_finder", "dnd_atlas", "dnd_reality", "dungeon_race", "dungeon_handicaps")
MANUAL = (
    "rerunning",
    "python",
    "inputs",
    "heroes",
    "models",
    "credits",
    "benchmarks",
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
        f'Download the <a href="results/{notebook}/{name}.csv" download>CSV</a> or the '
        f'<a href="{image}.svg" download>SVG</a>.</figcaption></figure>'
    )


def notebook(name: str) -> NotebookNode:
    """Code folded but for the method, downloads under each figure, and tables listed last."""
    node = _read(name)
    for cell in node.cells:
        if cell.cell_type == "code" and report.METHOD not in cell.metadata.get("tags", []):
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


def front() -> str:
    parts = [
        "# What are my odds in this fight?",
        "Answers that you can check, for three tabletop games. Each begins with a published "
        "analysis, rebuilt number for number, and goes on to what its author left open.",
    ]
    for game, (title, _, best) in GAMES.items():
        parts.append(f"## {title}")
        entries = []
        for name in _chapter(game):
            node, question = _read(name), re.sub(r"^.*?: ", "", catalogue.find(name).title)
            question = question[0].upper() + question[1:]
            entries.append(f"{question} <{name}>")
            parts += [
                f"### [{question}]({name}.ipynb)",
                outputs(node, "answer")[0].data["text/markdown"],
            ]
            parts += [
                _figure(name, figure)
                for figure in outputs(node, "figure")
                if f"{name}/{figure.metadata.tabletop_odds.figure}" == best
            ]
        card = f'<a href="figures/cards/{game}.pdf">one-page card</a>'
        parts += [f"Take the {card} to the table.", _contents(title, entries)]
    parts += [
        "## Can you trust them?",
        "The [claims ledger](ledger.md) sets every published number beside ours, the "
        "[reality check](dnd_reality.ipynb) does the same for our D&D heroes, and the "
        "[manual](rerunning.md) shows how to rerun anything with your own.",
        f"Unofficial. Built with {report.versions()}.",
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
