import re
import sys
from urllib.parse import unquote, urlsplit

import pypdf
import pytest
from bs4 import BeautifulSoup

from browsing import DESKTOP, PHONE, needs_chromium, watched_page
from helpers import ROOT, succeed
from tabletop_odds.running import catalogue

RAW_TEX = re.compile(r"\\(frac|sum|text|cdot|times|sigma|log|\(|\[)|\$\$|\$\w")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    succeed(sys.executable, "-m", "tabletop_odds.book", folder)
    return folder


def soup(page):
    return BeautifulSoup(page.read_text(), "html.parser")


def test_no_link_is_broken(site):
    for page in site.glob("*.html"):
        for tag in soup(page).select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme:
                assert tag.name == "a"
                continue
            target = site / unquote(link.path) if link.path else page
            assert target.exists(), (page.name, link.path)
            if link.fragment and link.path:
                assert soup(target).find(id=link.fragment), (page.name, link.geturl())


def test_every_figure_has_alt_text_and_downloads(site):
    for name in catalogue.names():
        figures = soup(site / f"{name}.html").select("article figure")
        assert len(figures) == len(list((ROOT / "figures" / name).glob("*.png")))
        for figure in figures:
            assert figure.img["alt"]
            assert [a["href"][-3:] for a in figure.select("a[download]")] == ["csv", "svg"]


@needs_chromium
@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_every_page_reads_well_from_a_file(site, viewport):
    with watched_page(viewport) as page:
        for file in sorted(site.glob("*.html")):
            page.goto(file.as_uri())
            page.wait_for_function("!document.querySelector('.math:not(:has(mjx-container))')")
            text = page.inner_text("body")
            for name in page.locator("td > p > code").all_inner_texts():
                text = text.replace(name, "") if name.startswith("$") else text  # as in class files
            assert not RAW_TEX.search(text), file.name
            assert not page.locator("mjx-merror").count(), file.name
            methods = 1 if file.stem in catalogue.names() else 0
            assert page.locator(".cell_input:visible").count() == methods, file.name
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], (
                file.name
            )


@needs_chromium
def test_search_works_from_a_file(site):
    with watched_page() as page:
        page.goto((site / "search.html").as_uri() + "?q=pitchfork")
        assert page.wait_for_selector("#search-results a[href^='lnoe_weapons']")


@pytest.mark.parametrize(
    ("game", "fact"), [("lnoe", "42%"), ("dnd", "Deadly"), ("dungeon", "fireball")]
)
def test_a_card_is_one_grey_page(game, fact):
    [page] = pypdf.PdfReader(ROOT / "figures/cards" / f"{game}.pdf").pages
    assert fact in page.extract_text()
    colours = [
        values for values, operator in page.get_contents().operations if operator in {b"rg", b"RG"}
    ]
    assert all(len(set(colour)) == 1 for colour in colours)
