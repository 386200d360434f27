"""The index behind the book's search: every passage, with a mark to land on."""

import json
from collections.abc import Iterator
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag

_NOT_PROSE = ".headerlink, .math, summary, figcaption, .beside"


def _words(tag: Tag) -> str:
    prose = copy(tag)
    for aside in prose.select(_NOT_PROSE):
        aside.decompose()
    cells = (cell.get_text() for cell in prose.find_all("td") or [prose])
    return " · ".join(filter(None, (" ".join(cell.split()) for cell in cells)))


def _passages(name: str, page: BeautifulSoup) -> Iterator[tuple[str, ...]]:
    title = section = ""
    for number, tag in enumerate(page.select("article :is(h1, h2, h3, p, tbody tr)")):
        if tag.name.startswith("h"):
            section = _words(tag)
            title = title or section
        if not tag.find_parent(["td", "th", "details", "figcaption"]) and (text := _words(tag)):
            tag["id"] = tag.get("id") or f"passage-{number}"
            yield name, title, section, str(tag["id"]), text


def index(site: Path) -> None:
    """Mark the passages in the site's pages, and replace Sphinx's own index."""
    found = []
    for file in sorted(site.glob("*.html")):
        if file.stem not in {"index", "search"}:
            page = BeautifulSoup(file.read_text("utf-8"), "html.parser")
            found += list(_passages(file.name, page))
            file.write_text(str(page), "utf-8")
    (site / "searchindex.js").write_text(f"const PASSAGES = {json.dumps(found)};\n", "utf-8")
