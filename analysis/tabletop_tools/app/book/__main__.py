"""`python -m tabletop_tools.app.book FOLDER` builds the site there, with warnings as errors."""

import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from tabletop_odds.inputs import paths
from tabletop_odds.study import saving
from tabletop_tools import garbage
from tabletop_tools.app import catalogue, layout
from tabletop_tools.app.book import lookups, pages, search
from tabletop_tools.app.execution import as_text

HERE = Path(__file__).parent
MARK = ".nojekyll"


def _finish(site: Path) -> None:
    """Add what Sphinx does not make."""
    for page in site.glob("*.html"):
        saving.write(page, layout.for_phones(page.read_text("utf-8")))
    search.index(site)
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
    garbage.collect_rarely()
    sys.exit(build(Path(sys.argv[1])))
