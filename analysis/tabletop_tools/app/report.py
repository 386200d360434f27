"""An executed notebook as one HTML file that needs no network."""

import html
import platform
from collections.abc import Iterable, Mapping
from importlib import metadata
from typing import Any

import jinja2
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from tabletop_tools.app import layout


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
    if layout.is_folded(cell):
        code = f"<details><summary>Code</summary>{code}</details>"
    return str(code) + "".join(map(_output, cell.outputs))


def _asset(name: str) -> str:
    return (layout.ASSETS / name).read_text("utf-8")


def _code_style(name: str) -> str:
    """The colours of the words alone. The page gives the background."""
    formatter: Any = HtmlFormatter(style=name)
    return "\n".join(formatter.get_token_style_defs(".highlight"))


def page(title: str, parts: Iterable[str]) -> str:
    template: jinja2.Template = jinja2.Template(_asset("report.html"), autoescape=True)
    return template.render(
        title=title,
        parts=map(layout.for_phones, parts),
        light_code=_code_style("xcode"),
        dark_code=_code_style("github-dark"),
        narrow=_asset("narrow.css"),
        cues=_asset("cues.js"),
        versions=versions(),
    )


def render(node: NotebookNode, title: str, inputs: Mapping[str, object], in_full: str) -> str:
    """The answer first, then the inputs that gave it, and then the rest of the notebook."""
    opening, answer, setting_up, rest = layout.parts(node)
    used = f"<details><summary>Inputs in full</summary><pre>{html.escape(in_full)}</pre></details>"
    first = [*map(_cell, opening), *map(_output, answer), layout.inputs(inputs), used]
    return page(title, [*first, *map(_cell, setting_up + rest)])
