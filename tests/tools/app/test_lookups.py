"""The look-up pages, used on a phone from a file."""

import re
import shlex

import pandas as pd
import pytest

from browsing import PHONE, needs_chromium, watched_page
from helpers import ROOT
from tabletop_tools.app import catalogue, report
from tabletop_tools.app.book import lookups
from tabletop_tools.app.explore import tabs

pytestmark = needs_chromium


@pytest.fixture
def opened(request, tmp_path):
    file = tmp_path / "page.html"
    file.write_text(lookups.page(request.param), "utf-8")
    assert file.stat().st_size < 2_000_000
    with watched_page(PHONE) as page:
        page.goto(file.as_uri())
        assert all(it.bounding_box()["height"] >= 44 for it in page.locator("input, select").all())
        yield page


def answer(page):
    return " ".join(page.inner_text("#answer").split())


def commanded(page):
    """The notebook's answer to the command that the page shows."""
    _, _, name, *rest = shlex.split(page.inner_text("#command"))
    parameters = catalogue.find(name).validate(dict(zip(rest[1::3], rest[2::3], strict=True)))
    [view] = [it.view for it in tabs.every_tab() if it.notebook == name]
    return report.plain_text(next(view(parameters)))


def shared(page):
    """The answer that the page's link gives to someone else."""
    link = page.locator("#share").evaluate("it => it.href")
    page.goto("about:blank")
    page.goto(link)
    return answer(page)


@pytest.mark.parametrize("opened", ["dnd"], indirect=True)
def test_a_fight_is_looked_up_by_keyboard(opened):
    opened.focus("[name=edition]")
    for keys in ("2024", "4", "3"):
        opened.keyboard.type(keys)
        opened.keyboard.press("Tab")
    opened.keyboard.type("owlb")
    atlas = pd.read_csv(ROOT / "data/results/dnd_atlas/atlas.csv")
    [row] = atlas.query(
        "edition == 2024 and level == 4 and monster == 'owlbear' and count == 3"
    ).itertuples()
    said = answer(opened)
    assert f"level 4 party beats 3 × Owlbear {row.win_probability:.0%} of" in said
    afresh = float(re.search(r"wins ([\d.]+)%", commanded(opened))[1]) / 100
    assert abs(afresh - row.win_probability) < 3 * row.std_error + 0.006
    assert shared(opened) == said

    for typed, found in [("bear", "Bear"), ("wolves", "× Wolf "), ("<b>qq", "called “<b>qq”")]:
        opened.fill("[name=monster]", typed)
        assert found in answer(opened) and "Bearded" not in answer(opened)
    opened.goto(opened.url.partition("#")[0] + "#level=21&monster=ogre")
    opened.get_by_text("level 21, which is not in the tables").wait_for()


@pytest.mark.parametrize("opened", ["lnoe"], indirect=True)
def test_a_standoff_is_looked_up(opened):
    assert f"you die {(91 / 106) ** 2:.1%}" in answer(opened)
    for name, value in {"loadout": "pump shotgun", "zombies": "3", "turn": "zombie"}.items():
        opened.select_option(f"[name={name}]", value)
    said = answer(opened)
    assert re.findall(r"[\d.]+%", said) == re.findall(r"die ([\d.]+%)", commanded(opened))
    assert shared(opened) == said


@pytest.mark.parametrize("opened", ["dungeon"], indirect=True)
def test_a_next_step_and_the_handicaps_are_looked_up(opened):
    for hero, gear, gold in [
        ("wizard", "2", "5,000"),
        ("wizard", "0", "9000"),
        ("cleric", "1", "10000"),
    ]:
        opened.select_option("[name=hero]", hero)
        opened.select_option("[name=gear]", gear)
        opened.fill("[name=gold]", gold)
        said = answer(opened)
        assert commanded(opened).endswith(said.partition(" That is")[0])
        assert shared(opened) == said
    assert said.startswith("Head home")

    fair = pd.read_csv(ROOT / "data/results/dungeon_handicaps/handicaps.csv")
    opened.select_option("[name=table]", seats := fair["table"][0])
    shown = opened.locator("table").last.locator("td:nth-child(2)").all_inner_texts()
    assert shown == [f"{gold:,} gp" for gold in fair[fair["table"] == seats]["gold_to_win"]]
    opened.fill("[name=gold]", "-5")
    assert "whole number" in answer(opened)
