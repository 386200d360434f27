"""An executed notebook as one HTML file that needs no network and no scripts."""

import html
import platform
from collections.abc import Iterable
from importlib import metadata, resources
from typing import Any

import jinja2
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

METHOD = "method"
"""The tag of a cell whose code is meant to be read, and so is never folded away."""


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
    return f'<img alt="{html.escape(alt)}" src="data:image/png;base64,{png}">'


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
    if METHOD not in cell.metadata.get("tags", []):
        code = f"<details><summary>Code</summary>{code}</details>"
    return str(code) + "".join(map(_output, cell.outputs))


def page(title: str, parts: Iterable[str], parameters: str = "") -> str:
    template = resources.files(__package__).joinpath("report.html").read_text("utf-8")
    layout: jinja2.Template = jinja2.Template(template, autoescape=True)
    return layout.render(
        title=title,
        cells=parts,
        parameters=parameters,
        code_style=HtmlFormatter().get_style_defs(".highlight"),  # type: ignore[no-untyped-call]
        versions=versions(),
    )


def render(node: NotebookNode, title: str, parameters: str) -> str:
    return page(title, map(_cell, node.cells), parameters)
