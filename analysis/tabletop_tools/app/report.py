"""An executed notebook laid out for reading, as one HTML file that needs no network."""

import html
import platform
from collections.abc import Mapping, Sequence
from copy import deepcopy
from importlib import metadata
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_raw_cell
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from traitlets.config import Config

ASSETS = Path(__file__).with_name("templates")
LETTERS_ON_A_PHONE, LONGEST_VALUE = 40, 90
_SHOWN = ["image/png", "text/html", "text/markdown", "text/plain"]
METHOD = "method"
"""The tag of a cell whose code is meant to be read, and so is never folded away."""
APPENDIX = "appendix"


class Parts(NamedTuple):
    """`setting_up` is the code that led to the answer, as one cell with any other outputs."""

    opening: list[NotebookNode]
    answer: list[NotebookNode]
    setting_up: list[NotebookNode]
    rest: list[NotebookNode]


def _tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def _is_answer(output: NotebookNode) -> bool:
    return "answer" in output.get("metadata", {}).get("tabletop_odds", {})


def parts(node: NotebookNode) -> Parts:
    """Without the cells of parameters, as the defaults in them may not have been used."""
    cells = [
        it for it in deepcopy(node.cells) if not _tags(it) & {"parameters", "injected-parameters"}
    ]
    for end, cell in enumerate(cells, 1):
        if answer := list(filter(_is_answer, cell.get("outputs", []))):
            code = [it for it in cells[:end] if it.cell_type == "code"]
            cell.outputs = [out for it in code for out in it.outputs if not _is_answer(out)]
            cell.source = "\n\n".join(it.source for it in code)
            opening = [it for it in cells[:end] if it.cell_type != "code"]
            said = [new_markdown_cell(it.data["text/markdown"]) for it in answer]
            return Parts(opening, said, [cell], cells[end:])
    return Parts(cells[:1], [], [], cells[1:])


def is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and METHOD not in _tags(cell)


def is_solution(cell: NotebookNode) -> bool:
    """It answers an exercise, so its output is folded away too."""
    return "solution" in _tags(cell)


def _in_brief(value: object) -> str:
    if isinstance(value, Mapping) and value.keys() & {"name", "class"}:
        name = value.get("name") or value["class"]
        count, level = value.get("count", 1), value.get("level")
        named = f"{name} {level}" if level else str(name)
        return named if count == 1 else f"{count} × {named}"
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_in_brief(it)}" for name, it in value.items())
    if isinstance(value, list | tuple):
        nested = any(isinstance(it, list) for it in value)
        return ("; " if nested else ", ").join(map(_in_brief, value))
    return "" if value is None else str(value)


def inputs_in_brief(values: Mapping[str, object], lead: str = "Inputs") -> str:
    """One paragraph, with a combatant or a card by its name alone."""
    shown = []
    for name, value in values.items():
        if text := _in_brief(value):
            cut = text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
            shown.append(f"<strong>{html.escape(name)}</strong> {html.escape(cut)}")
    return f'<p class="inputs mathjax_ignore">{lead}: {" · ".join(shown)}</p>' if shown else ""


def _width(column: Sequence[str]) -> float:
    """In letters, when it has wrapped as far as is pleasant."""
    longest_word = max(map(len, " ".join(column).replace(" gp", "_gp").split()), default=0)
    is_prose = any(len(cell) > LETTERS_ON_A_PHONE for cell in column[1:])
    return 2.5 + longest_word + 10 * is_prose


def for_phones(page: BeautifulSoup) -> BeautifulSoup:
    """Mark each table that a phone cannot hold, and give its cells their headings."""
    for table in page("table"):
        rows = [[cell.get_text().strip() for cell in row(["th", "td"])] for row in table("tr")]
        is_plain = set(map(len, rows)) == {len(table("th"))}
        if is_plain and sum(map(_width, zip(*rows, strict=True))) > LETTERS_ON_A_PHONE:
            table["data-stacks"] = ""
            for cell, heading in zip(table("td"), cycle(rows[0])):
                cell["data-label"] = heading
    return page


def _maths(tex: str, options: dict[str, Any]) -> str:
    return str(convert(tex, display="block" if options["display_mode"] else "inline"))


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_maths, allow_digits=False)


def plain_text(markdown: str) -> str:
    """Markdown as a terminal should show it."""
    paragraphs = [token.children for token in _MARKDOWN.parse(markdown) if token.children]
    return "\n".join(
        "".join(
            " " if t.type == "softbreak" else t.content for t in tokens if t.type != "html_inline"
        )
        for tokens in paragraphs
    )


def versions() -> str:
    packages = ("tabletop-odds", "numpy", "pandas", "statsmodels", "matplotlib")
    named = [f"{package} {metadata.version(package)}" for package in packages]
    return ", ".join([f"Python {platform.python_version()}", *named])


def markdown(source: str) -> str:
    return str(_MARKDOWN.render(source))


def image(png: str, alt: str) -> str:
    picture = f'<img alt="{html.escape(alt)}" src="data:image/png;base64,{png}">'
    enlarge = '<label class="enlarge"><input type="checkbox"> Enlarge</label>'
    return f'<div class="figure"><div>{picture}</div>{enlarge}</div>'


def _code_style(name: str) -> str:
    """The colours of the words alone. The page gives the background."""
    formatter: Any = HtmlFormatter(style=name)
    return "\n".join(formatter.get_token_style_defs(".highlight"))


def page(title: str, cells: list[NotebookNode]) -> str:
    """A raw cell holds HTML."""
    from nbconvert import TemplateExporter  # slow to import, and the controls need none of it

    exporter: Any = TemplateExporter(
        template_file="report.html",
        extra_template_paths=[str(ASSETS)],
        config=Config(NbConvertBase={"display_data_priority": _SHOWN}),
        filters={
            "markdown": markdown,
            "image": image,
            "is_folded": is_folded,
            "is_solution": is_solution,
            "highlight": lambda code: highlight(code, PythonLexer(), HtmlFormatter()),
            "code_style": _code_style,
        },
    )
    node = NotebookNode(cells=cells, metadata=NotebookNode(), nbformat=4, nbformat_minor=5)
    markup, _ = exporter.from_notebook_node(node, {"title": title, "versions": versions()})
    return str(for_phones(BeautifulSoup(markup, "html.parser")))


def render(node: NotebookNode, title: str, inputs: Mapping[str, object], in_full: str) -> str:
    """The answer first. Its inputs follow it, or else open the appendix if there is one."""
    opening, answer, setting_up, rest = parts(node)
    used = f"<details><summary>Inputs in full</summary><pre>{html.escape(in_full)}</pre></details>"
    at = next((n for n, cell in enumerate(rest, 1) if APPENDIX in _tags(cell)), 0)
    given = [new_raw_cell(inputs_in_brief(inputs) + used), *setting_up]
    return page(title, [*opening, *answer, *rest[:at], *given, *rest[at:]])
