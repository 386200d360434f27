"""`python -m tabletop_tools.app.book FOLDER` builds the site there, with warnings as errors."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from copy import copy
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from sphinx.cmd.build import build_main

from tabletop_odds.inputs import paths
from tabletop_odds.study import saving
from tabletop_tools import parallel
from tabletop_tools.app import catalogue, report
from tabletop_tools.app.book import lookups, pages
from tabletop_tools.app.execution import as_text

HERE = Path(__file__).parent
MARK = ".nojekyll"
_PASSAGES = "article :is(h1, h2, h3, p:not(.downloads), tbody tr)"
_NOT_PROSE = ".headerlink, .math, summary, figcaption, .beside"


def _words(tag: Tag) -> str:
    prose = copy(tag)
    for aside in prose.select(_NOT_PROSE):
        aside.decompose()
    cells = (cell.get_text() for cell in prose.find_all("td") or [prose])
    return " · ".join(filter(None, (" ".join(cell.split()) for cell in cells)))


def _passages(name: str, page: BeautifulSoup) -> Iterator[tuple[str, ...]]:
    title = section = ""
    for number, tag in enumerate(page.select(_PASSAGES)):
        if tag.name.startswith("h"):
            section = _words(tag)
            title = title or section
        if not tag.find_parent(["td", "th", "details", "figcaption"]) and (text := _words(tag)):
            tag["id"] = tag.get("id") or f"passage-{number}"
            yield name, title, section, str(tag["id"]), text


def _finish(site: Path) -> None:
    """Fit the pages to phones, replace Sphinx's own index, and add the look-up pages."""
    found = []
    for file in sorted(site.glob("*.html")):
        page = report.for_phones(BeautifulSoup(file.read_text("utf-8"), "html.parser"))
        if file.stem not in {"index", "search"} and not file.stem.startswith("lookup_"):
            found += list(_passages(file.name, page))
        saving.write(file, str(page))
    index = f"const PASSAGES = {json.dumps(found)}, LOOKUPS = {json.dumps(lookups.subjects())};\n"
    saving.write(site / "searchindex.js", index)
    for game in pages.GAMES:
        saving.write(site / f"lookup_{game}.html", lookups.page(game))


def build(site: Path) -> int:
    if site.exists() and any(site.iterdir()) and not (site / MARK).exists():
        sys.exit(f"{site} holds something other than the book. Choose another folder.")
    with tempfile.TemporaryDirectory() as temporary:
        source, built = Path(temporary, "source"), Path(temporary, "site")
        shutil.copytree(paths.ROOT / "docs", source)
        saving.write(source / "index.md", pages.front())
        saving.write(source / "ledger.md", pages.ledger())
        saving.write(source / "data.md", pages.data())
        saving.write(source / "cards.md", pages.cards())
        for game, (title, _) in pages.GAMES.items():  # for the contents; `_finish` replaces them
            saving.write(source / f"lookup_{game}.md", f"# Look up {title}\n")
        for name in catalogue.names():
            saving.write(source / f"{name}.ipynb", as_text(pages.notebook(name)))
        folders = ["-c", HERE, "-d", Path(temporary, "doctrees"), source, built]
        if failed := build_main(["-q", "-W", "--keep-going", *map(str, folders)]):
            return failed
        _finish(built)
        shutil.copytree(paths.FIGURES, built / "figures")
        shutil.copytree(paths.RESULTS, built / "results")
        (built / MARK).touch()
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(built, site)
    print(f"Open {site / 'index.html'}")
    return 0


if __name__ == "__main__":
    parallel.collect_rarely()
    sys.exit(build(Path(sys.argv[1])))
