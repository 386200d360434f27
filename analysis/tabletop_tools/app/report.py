"""An executed notebook laid out for reading, as one HTML file that needs no network."""

import html
import platform
import re
from collections.abc import Iterable, Mapping
from copy import deepcopy
from importlib import metadata
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

ASSETS = Path(__file__).with_name("templates")
LETTERS_ON_A_PHONE, LONGEST_VALUE = 40, 90
METHOD = "method"
"""The tag of a cell whose code is meant to be read, and so is never folded away."""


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
            return Parts(opening, answer, [cell], cells[end:])
    return Parts(cells[:1], [], [], cells[1:])


def is_folded(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and METHOD not in _tags(cell)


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


def _width(column: list[str]) -> float:
    """In letters, when it has wrapped as far as is pleasant."""
    longest_word = max(map(len, " ".join(column).replace(" gp", "_gp").split()), default=0)
    is_prose = any(len(cell) > LETTERS_ON_A_PHONE for cell in column[1:])
    return 2.5 + longest_word + 10 * is_prose


def _labelled(table: re.Match[str]) -> str:
    rows = [
        [html.unescape(re.sub(r"<[^>]*>", "", cell)).strip() for cell in cells]
        for row in table[0].split("</tr>")[:-1]
        for cells in [re.findall(r"(?s)<t[hd]\b[^>]*>(.*?)</t[hd]>", row)]
    ]
    if len(set(map(len, rows))) != 1 or len(rows[0]) != len(re.findall(r"<th\b", table[0])):
        return table[0]
    if sum(_width(list(column)) for column in zip(*rows, strict=True)) <= LETTERS_ON_A_PHONE:
        return table[0]
    labels = cycle(map(html.escape, rows[0]))
    marked = re.sub(r"<td\b", lambda _: f'<td data-label="{next(labels)}"', table[0])
    return marked.replace("<table", "<table data-stacks", 1)


def for_phones(markup: str) -> str:
    """Mark each table that a phone cannot hold, and give its cells their headings."""
    return re.sub(r"(?s)<table\b.*?</table>", _labelled, markup)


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


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return image(data["image/png"], data.get("text/plain", "A figure"))
    if "text/html" in data:
        return f'<div class="table">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    text = data.get("text/plain") or output.get("text")
    return f"<pre>{html.escape(text)}</pre>" if text else ""


def _cell(cell: NotebookNode) -> str:
    if cell.cell_type != "code":
        return markdown(cell.source)
    code = highlight(cell.source, PythonLexer(), HtmlFormatter())
    if is_folded(cell):
        code = f"<details><summary>Code</summary>{code}</details>"
    return str(code) + "".join(map(_output, cell.outputs))


def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _code_style(name: str) -> str:
    """The colours of the words alone. The page gives the background."""
    formatter: Any = HtmlFormatter(style=name)
    return "\n".join(formatter.get_token_style_defs(".highlight"))


def page(title: str, parts: Iterable[str]) -> str:
    template: jinja2.Template = jinja2.Template(_asset("report.html"), autoescape=True)
    return template.render(
        title=title,
        parts=map(for_phones, parts),
        light_code=_code_style("xcode"),
        dark_code=_code_style("github-dark"),
        narrow=_asset("narrow.css"),
        cues=_asset("cues.js"),
        versions=versions(),
    )


def render(node: NotebookNode, title: str, inputs: Mapping[str, object], in_full: str) -> str:
    """The answer first, then the inputs that gave it, and then the rest of the notebook."""
    opening, answer, setting_up, rest = parts(node)
    used = f"<details><summary>Inputs in full</summary><pre>{html.escape(in_full)}</pre></details>"
    first = [*map(_cell, opening), *map(_output, answer), inputs_in_brief(inputs), used]
    return page(title, [*first, *map(_cell, setting_up + rest)])
