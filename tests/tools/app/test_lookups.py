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
from tabletop_tools.dnd.read import bestiary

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


@pytest.mark.parametrize("opened", ["dnd"], indirect=True)
def test_every_name_means_the_monster_that_the_command_would_play(opened):
    for year in bestiary.EDITIONS:
        names = [bestiary.record(key, year)["name"] for key in bestiary.keys(year)]
        typed = {it for name in names for it in (name, f"{name}s", *name.split(), name.upper())}
        meant = {it: key for it in sorted(typed) if (key := bestiary.find(it, year))}
        commands = opened.evaluate(
            """([edition, names]) => names.map(
                (monster) => lookUp({edition, monster, level: 7, count: 2}).command)""",
            [year, list(meant)],
        )
        found = [it and re.search(r'"2 ([\w-]+)"', it)[1] for it in commands]
        assert found == list(meant.values())
        assert "vampire" in map(str.lower, meant)


@pytest.mark.parametrize("opened", ["dnd"], indirect=True)
def test_a_number_may_be_typed_with_the_name(opened):
    for typed, found in [
        ("an ogre", "1 × Ogre "),
        ("two wolves", "2 × Wolf "),
        ("ankheg", "2 × Ankheg "),
        ("99 rats", "against 1 to"),
        ("3 owlbears", "3 × Owlbear "),
    ]:
        opened.fill("[name=monster]", typed)
        assert found in answer(opened)
    assert "The party is a fighter, " in answer(opened)
    opened.select_option("[name=count]", "4")
    assert "4 × Owlbear" in answer(opened)


@pytest.mark.parametrize("opened", ["lnoe"], indirect=True)
def test_a_standoff_is_looked_up(opened):
    assert f"you die {(91 / 106) ** 2:.1%}" in answer(opened)
    for name, value in {"loadout": "pump shotgun", "zombies": "3", "turn": "zombie"}.items():
        opened.select_option(f"[name={name}]", value)
    said = answer(opened)
    risks = [sorted(re.findall(r"die ([\d.]+%)", it)) for it in (said, commanded(opened))]
    assert risks[0] == risks[1]
    assert shared(opened) == said


@pytest.mark.parametrize("opened", ["lnoe"], indirect=True)
def test_advice_to_stay_has_its_own_risk_and_one_fight_has_the_articles_odds(opened):
    assert f"take a wound {91 / 216:.1%}" in answer(opened)
    opened.select_option("[name=loadout]", "chainsaw")
    opened.select_option("[name=zombies]", "1")
    risk = re.search(r"afresh each turn, you die ([\d.]+%)", commanded(opened))[1]
    assert answer(opened).startswith("Step back") and f"turn, you die {risk}" in answer(opened)


@pytest.mark.parametrize("opened", ["lnoe"], indirect=True)
def test_the_link_is_copied_and_says_so(opened):
    opened.context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened.select_option("[name=zombies]", "3")
    opened.click("#share")
    opened.get_by_text("Copied.").wait_for()
    assert "zombies=3" in opened.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("opened", ["dungeon"], indirect=True)
def test_a_next_step_and_the_handicaps_are_looked_up(opened):
    opened.select_option("[name=table]", "alone")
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
    opened.select_option("[name=table]", seats := fair["table"][0])  # which has a cleric
    shown = opened.locator("table").last.locator("td:nth-child(2)").all_inner_texts()
    assert shown == [f"{gold:,} gp" for gold in fair[fair["table"] == seats]["gold_to_win"]]
    opened.fill("[name=gold]", "-5")
    assert "whole number" in answer(opened)


@pytest.mark.parametrize("opened", ["dungeon"], indirect=True)
def test_the_advice_is_for_the_table_and_the_target_chosen(opened):
    fair = pd.read_csv(ROOT / "data/results/dungeon_handicaps/handicaps.csv")
    row = fair.query("hero == 'fighter' and gold_to_win < 20_000").iloc[-1]
    opened.select_option("[name=hero]", "fighter")
    opened.select_option("[name=table]", row["table"])
    opened.fill("[name=gold]", str(row["gold_to_win"]))
    assert answer(opened).startswith(f"Take the nearest room on {row['route_without_handicap']}.")
    opened.select_option("[name=target]", "fair")
    assert answer(opened).startswith("Head home")
    opened.fill("[name=gold]", "0")
    assert answer(opened).startswith(f"Take the nearest room on {row['route']}.")
    opened.select_option("[name=table]", "rogue, cleric")
    assert "no fighter at this table" in answer(opened)


@pytest.mark.parametrize("opened", ["dungeon"], indirect=True)
@pytest.mark.parametrize("link", ["hero=wizard&gold=5000&gear=0", "hero=wizard"])
def test_a_link_gives_the_same_answer_in_an_open_page_as_in_a_fresh_one(opened, link):
    opened.select_option("[name=table]", "alone")
    opened.goto(address := f"{opened.url.partition('#')[0]}#{link}")
    opened.get_by_text("for a wizard").wait_for()
    said = answer(opened)
    opened.goto("about:blank")
    opened.goto(address)
    assert answer(opened) == said and said.startswith("Rest") == ("gear=0" in link)
