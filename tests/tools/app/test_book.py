import functools
import re
import shlex
import sys
from urllib.parse import unquote, urlsplit

import pypdf
import pytest
from bs4 import BeautifulSoup

from browsing import PHONE, flaws, needs_chromium, watched_page
from helpers import ROOT, succeed
from tabletop_tools.app import catalogue

RAW_TEX = re.compile(r"\\(frac|sum|text|cdot|times|sigma|log|\(|\[)|\$\$|\$\w")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    succeed(sys.executable, "-m", "tabletop_tools.app.book", folder)
    return folder


@functools.cache
def soup(page):
    return BeautifulSoup(page.read_text(), "html.parser")


def test_no_link_is_broken(site):
    for page in site.glob("*.html"):
        for tag in soup(page).select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme:
                assert tag.name == "a" or link.scheme == "data"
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


def test_a_page_has_its_answer_then_its_inputs_and_ways_onward(site):
    for name in catalogue.names():
        article, game = soup(site / f"{name}.html").article, name.split("_")[0]
        order = [it.name for it in article.select("blockquote, p.inputs, details")]
        assert order[:3] == ["blockquote", "p", "details"], name
        beside = article.select_one("p.beside")
        links = {it["href"] for it in beside.select("a")}
        assert links == {f"lookup_{game}.html", f"figures/cards/{game}.pdf", "rerunning.html"}
        _, _, notebook, *pair = shlex.split(beside.code.text)
        usual = catalogue.find(notebook).validate({})
        assert notebook == name
        assert catalogue.find(name).validate(dict([pair[1:]] if pair else [])) == usual


@needs_chromium
def test_every_page_reads_well_from_a_file(site):
    with watched_page() as page:
        for file in sorted(site.glob("*.html")):
            page.goto(file.as_uri())
            page.wait_for_function("!document.querySelector('.math:not(:has(mjx-container))')")
            text = page.inner_text("body")
            for name in page.locator("td > p > code").all_inner_texts():
                text = text.replace(name, "") if name.startswith("$") else text  # as in class files
            assert not RAW_TEX.search(text), file.name
            assert not page.locator("mjx-merror").count(), file.name
            cells = catalogue.find(file.stem).cells if file.stem in catalogue.names() else []
            methods = sum("method" in cell.tags for cell in cells)
            assert page.locator(".cell_input:visible").count() == methods, file.name
            assert flaws(page) == [], file.name


def test_the_contents_have_the_lookups_three_groups_and_the_manual(site):
    links = {it["href"] for it in soup(site / "dnd_duel.html").select("nav a")}
    assert links > {"lookup_lnoe.html", "lookup_dnd.html", "lookup_dungeon.html", "cards.html"}
    captions = [it.text for it in soup(site / "dnd_duel.html").select("nav .caption-text")]
    assert captions == ["At the table", *catalogue.groups(), "The manual"]


def test_the_data_dictionary_has_every_table(site):
    links = {it["href"] for it in soup(site / "data.html").select("article a[download]")}
    results = ROOT / "data/results"
    assert links > {f"results/{it.relative_to(results)}" for it in results.rglob("*.csv")}


@needs_chromium
def test_the_front_page_leads_to_the_lookups_within_a_screen(site):
    with watched_page(PHONE) as page:
        page.goto((site / "index.html").as_uri())
        boxes = [it.bounding_box() for it in page.locator("article a[href^=lookup_]").all()]
        assert len(boxes) == 3 and all(it["y"] + it["height"] < PHONE["height"] for it in boxes)


@needs_chromium
def test_a_search_gives_excerpts_and_lands_on_the_passage(site):
    from playwright.sync_api import expect

    with watched_page(PHONE) as page:
        page.goto((site / "search.html").as_uri() + "?q=initiative")
        results = page.locator("#search-results li")
        assert all("initiative" in it.lower() for it in results.locator("p").all_inner_texts())
        assert results.count() > 5 and "Benchmarks" not in results.first.inner_text()
        results.filter(has_text="disadvantage on initiative").first.locator("a").click()
        passage = page.locator(":target")
        expect(passage.locator(".highlighted").first).to_be_in_viewport()
        assert page.evaluate("scrollY") > 0


@needs_chromium
def test_a_search_finds_lookups_and_numbers_and_no_list_of_files(site):
    with watched_page(PHONE) as page:

        def search(words):
            page.goto(f"{(site / 'search.html').as_uri()}?q={words}")
            return page.locator("#search-results li")

        assert not search("regression").filter(has_text="Download any").count()
        assert "A straight line" in search("regression").first.inner_text()
        assert set(search("80.6").locator("mark").all_inner_texts()) == {"80.6"}
        for words, answer in [
            ("owlbears", "× Owlbear"),
            ("chainsaw", "you die"),
            ("rogue", "rogue"),
        ]:
            search(words).first.locator("a").click()
            assert answer in page.inner_text("#answer") and "not in" not in page.inner_text(
                "#answer"
            )


@needs_chromium
def test_the_contents_drawer_closes_on_a_phone(site):
    from playwright.sync_api import expect

    with watched_page(PHONE) as page:
        page.goto((site / "dnd_encounter.html").as_uri())
        page.locator("button.secondary-toggle:visible").click()
        page.locator("dialog[open] a", has_text="One fight").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("h2", has_text="One fight")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("game", "fact"), [("lnoe", "42%"), ("dnd", "Deadly"), ("dungeon", "Against rivals")]
)
def test_a_card_is_one_grey_page(game, fact):
    [page] = pypdf.PdfReader(ROOT / "figures/cards" / f"{game}.pdf").pages
    assert fact in page.extract_text()
    colours = [
        values for values, operator in page.get_contents().operations if operator in {b"rg", b"RG"}
    ]
    assert all(len(set(colour)) == 1 for colour in colours)
