"""The controls' panels, worked as the page works them but with no browser."""

import re
import shlex
import shutil
import time
from datetime import datetime

import ipywidgets
import psutil
import pytest
from bs4 import BeautifulSoup

from helpers import ROOT, succeed
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.app import catalogue, runner
from tabletop_tools.app.explore import inputs, panel, tabs

ZOMBIES, WEAPONS = "Last Night on Earth", "Its weapons"


class Page:
    def __init__(self, title, folder):
        self.panel = panel.Panel(next(it for it in tabs.every_tab() if it.title == title), folder)
        self.panel.update()

    def widgets(self, widget=None):
        yield (widget := widget or self.panel.widget)
        for child in getattr(widget, "children", []):
            yield from self.widgets(child)

    def __getitem__(self, label):
        [found] = [
            it
            for it in self.widgets()
            if label in (getattr(it, "description", None), getattr(it, "tooltip", None))
        ]
        return found

    def __setitem__(self, label, value):
        self[label].value = value

    def upload(self, label, name, content):
        about = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now()}
        self[label] = (about | {"content": memoryview(content)},)

    def text(self, selector):
        markup = "".join(it.value for it in self.widgets() if isinstance(it, ipywidgets.HTML))
        found = BeautifulSoup(markup, "html.parser").select(selector)
        return " ".join(" ".join(it.get_text() for it in found).split())

    @property
    def answer(self):
        return self.text("[role=status]")

    @property
    def problem(self):
        return self.text("[role=alert]")


CHANGES = {
    ZOMBIES: {
        "You hold": "revolver",
        "Add a card": "crowbar",
        "Zombies": "4",
        "More settings": "loadouts: bare",
    },
    WEAPONS: {"Compare": "pitchfork, bare", "Hero dice": "3", "Whose turn": "zombie"},
    "D&D": {"Set every level": "2", "HP of hero 4": "9", "Count of monster 1": "2"},
    "Dungeon!": {
        "Class": "wizard",
        "Gold carried": "5,000 gp",
        "More settings": "{games: 40, players: 1}",
    },
}


@pytest.mark.parametrize("title", CHANGES)
def test_the_saved_command_prints_the_pages_answer_and_the_settings_load_back(title, tmp_path):
    folder = tmp_path / "Kim's runs"
    page = Page(title, folder)
    before = page.answer
    for label, value in CHANGES[title].items():
        page[label] = value
    assert page.answer and page.answer != before

    page["Save settings"].click()
    command = shlex.split(page.text("pre"))
    printed = succeed(*command, cwd=tmp_path, env={"PATH": "/usr/bin:/bin"})
    assert page.answer in " ".join(printed.split())

    fresh = Page(title, folder)
    fresh["Start again"].click()
    assert fresh.answer == before
    fresh["Load saved settings"] = f"{page.panel.tab.notebook}.yaml"
    assert fresh.answer == page.answer


def test_a_party_is_built_row_by_row(tmp_path):
    page = Page("D&D", tmp_path)
    page["Remove hero 2"].click()
    page["Add a hero"].click()
    page["Class of hero 4"] = "paladin"
    page["AC of hero 4"] = "21"
    page["HP of hero 4"] = "77"
    page["Level of hero 1"] = "7"
    party = page.panel.settings()["party"]
    assert [(it["class"], int(it["level"])) for it in party] == [
        ("fighter", 7),
        ("rogue", 3),
        ("wizard", 3),
        ("paladin", 3),
    ]
    assert "Paladin 77 21" in page.text("tr:-soup-contains(Paladin) td")
    assert "Who drops" in page.text("h2") and "Simplified in Wizard" in page.text("p")


def test_monsters_are_searched_for_pasted_and_mixed(tmp_path):
    page = Page("D&D", tmp_path)
    page["Search the bestiary"] = "goblins"
    page["Search the bestiary"] = ""
    page["Add this monster"].click()
    page["Count of monster 2"] = "20"
    page["Or paste a stat block"] = (ROOT / "examples/mire_hag.txt").read_text()
    page["Add what is pasted"].click()
    assert page.answer.startswith("Deadly. Against 3 × Ogre, 20 × Goblin and Mire Hag")

    page["Count of monster 2"] = "2000"
    assert "2000" in page.problem.replace(",", "") and not page.answer
    assert page["Save settings"].disabled and page["Count of monster 2"].value == "2000"


def test_a_search_prefers_whole_words():
    assert inputs.found("bear", 2014) == [
        "black-bear",
        "brown-bear",
        "polar-bear",
        "werebear-bear",
    ]
    assert inputs.found("goblins", 2014) == ["goblin"]
    assert inputs.found("wolves", 2014)[0] == "wolf"
    assert "zombie" in inputs.found("undead", 2024)
    with pytest.raises(InputError, match="Did you mean 'owlbear'"):
        inputs.found("owlbeer", 2014)


def test_the_edition_reaches_heroes_monsters_and_the_search(tmp_path):
    page = Page("D&D", tmp_path)
    page["Edition"] = "2024"
    assert "(2024 rules, " in page.answer
    assert "goblin-warrior" in page["Monster"].options


@pytest.mark.parametrize("name", ["our_party.csv", "party.csv"])
def test_an_uploaded_party_is_saved_whole(name, tmp_path):
    page, typed = Page("D&D", tmp_path), Page("D&D", tmp_path)
    page.upload("Upload a party", name, (ROOT / "examples" / name).read_bytes())
    typed["Type the party"] = f"examples/{name}"
    assert page.answer == typed.answer != ""
    page["Save settings"].click()
    typed["Type the party"] = "bard 1"
    typed.upload("Upload settings", "mine.yaml", (tmp_path / "dnd_encounter.yaml").read_bytes())
    assert typed.answer == page.answer


def test_a_level_that_is_only_a_label_cannot_be_changed(tmp_path):
    page = Page("D&D", tmp_path)
    page["Type the party"] = "data/games/dnd/adventurers.yaml"
    before = page.answer
    page["Set every level"] = "3"
    assert page["Level of hero 1"].disabled and page["Level of hero 1"].value != "3"
    assert page.answer == before


def test_a_bad_file_changes_nothing_and_is_named(tmp_path):
    page = Page(ZOMBIES, tmp_path)
    page["Zombies"] = "5"
    before = page.answer
    for content, cause in [
        (b"zombies: 2\nhealth: lots", "health"),
        (b"# tabletop-odds run dnd_encounter -f <this file>\nseed: 1", "is for dnd_encounter"),
        (b"\x00\x01", "mine.yaml is not text"),
    ]:
        page.upload("Upload settings", "mine.yaml", content)
        assert cause in page.problem and "/" not in page.problem
        assert (page.answer, page["Zombies"].value) == (before, "5")


@pytest.mark.parametrize(
    ("title", "name"),
    [(WEAPONS, "lnoe_weapons"), ("D&D", "dnd_encounter"), ("D&D", "four_ogres")],
)
def test_settings_of_the_first_release_load_whole(title, name, tmp_path):
    page, file = Page(title, tmp_path), ROOT / f"tests/saved/v1/{name}.yaml"
    page.panel.load(file)
    notebook = catalogue.find(page.panel.tab.notebook)
    assert page.answer
    assert notebook.validate(page.panel.settings()) == notebook.validate(runner.gather([file], []))


def test_users_text_stays_text(tmp_path):
    page, name = Page("D&D", tmp_path), "<img src=x> $1$"
    page["Type the monsters"] = f"{{srd: ogre, name: '{name}'}}"
    assert name in page.answer and name in page.text("[role=paragraph]")
    assert name in page.text("td")


def test_more_settings_takes_the_rest_and_only_the_rest(tmp_path):
    page = Page(ZOMBIES, tmp_path)
    page["More settings"] = "life worth: 100"
    assert "your life 100 kills" in page.answer
    page["More settings"] = "zombies: 2"
    assert "has a control of its own" in page.problem and not page.answer


def test_saving_never_overwrites_and_says_when_it_cannot(tmp_path):
    page = Page(ZOMBIES, tmp_path / "runs")
    for name in ("", "", "../Friday's siege"):
        page["Save as"] = name
        page["Save settings"].click()
        time.sleep(0.02)  # files' times are coarse
    newest_first = [f"lnoe_standoff{it}.yaml" for it in ("-fridays-siege", "-2", "")]
    assert list(page["Load saved settings"].options[1:]) == newest_first
    shutil.rmtree(tmp_path / "runs")
    (tmp_path / "runs").write_text("mine")
    page["Save settings"].click()
    assert page.problem.startswith("Could not save")


def test_a_target_of_ones_own_gets_advice_of_its_own(tmp_path):
    page = Page("Dungeon!", tmp_path)
    page["Gold carried"] = "500"
    assert "Head home" not in page.answer
    page["More settings"] = "{gold_to_win: 500, games: 10}"
    assert "Head home" in page.answer


def test_a_heros_row_takes_feats_and_items(tmp_path):
    page = Page("D&D", tmp_path)
    before = page.answer
    page["Items of hero 1"] = "+3 plate, belt of storm giant strength"
    assert page.answer != before and not page.problem
    page["Feats of hero 1"] = "sentinal"
    assert "Did you mean 'Sentinel'" in page.problem


def test_the_boss_is_tuned_again_when_the_wish_changes(tmp_path):
    page = Page("D&D boss", tmp_path)
    assert "Owlbear: Hit Points" in page.answer
    page["Rounds to last"] = "6"
    assert re.search(r"then lasts (5\.[5-9]|6\.[0-5]) rounds", page.answer)


def test_a_change_can_be_undone_and_outlasts_a_reload(tmp_path):
    page = Page("D&D", tmp_path)
    page["Name of hero 1"], page["Weapon of hero 1"] = "Ash", "greataxe"
    whole = page.answer
    page["Remove hero 1"].click()
    page["Remove hero 1"].click()
    page["Count of monster 1"] = "0"
    for heroes in (2, 3, 4):
        page["Undo"].click()
        assert len(page.panel.settings()["party"]) == heroes and not page.problem
    reloaded = Page("D&D", tmp_path)
    assert page.answer == reloaded.answer == whole
    assert reloaded["Weapon of hero 1"].value == "greataxe" and "Ash" in reloaded.text("td")


def test_a_bad_entry_changes_nothing_and_its_message_clears(tmp_path):
    page = Page("D&D", tmp_path)
    before = page.panel.settings()
    page["Search the bestiary"] = "gobiln"
    page["Add this monster"].click()
    assert "Did you mean 'goblin'" in page.problem
    page["Search the bestiary"] = ""
    page["Set every level"] = "55"
    assert "from 1 to 20" in page.problem and page.panel.settings() == before
    page["Type the party"] = "figter 3"
    page["Level of hero 1"] = "4"
    assert not page.problem


def test_settings_that_would_not_run_are_not_saved(tmp_path):
    page = Page("D&D", tmp_path)
    page["Count of monster 1"] = "0"
    page["Save settings"].click()  # the click may be on its way before the button is disabled
    assert not list(tmp_path.glob("dnd*")) and "Saved" not in page.text("p")


def test_a_hint_may_be_typed_and_nothing_is_ignored_in_silence(tmp_path):
    page = Page("Dungeon!", tmp_path)
    before = page.answer
    page["Sword's bonus"], page["Wizard's spells left"] = "None", "all"
    assert page.answer == before
    page["More settings"] = "plan: {rogue: '3'}"
    assert "your own plan" in page.answer
    page = Page(WEAPONS, tmp_path)
    page["Hero dice"] = "2-4"
    assert "first number of dice" in page.answer


def test_slow_work_says_how_long_and_a_new_value_stops_it(tmp_path):
    page, others = Page(ZOMBIES, tmp_path), set(psutil.Process().children())
    before = page.answer
    page["Zombies"], page["Your health"] = "20", "10"
    page["You hold"] = "baseball bat+welding torch+pitchfork+revolver+faith"
    assert re.search(r"roughly \d minutes", page.text("[role=progressbar]")) and not page.answer
    started = set(psutil.Process().children()) - others
    [worker] = [it for it in started if "popen_loky" in " ".join(it.cmdline())]
    page["Start again"].click()
    assert page.answer == before and not page.text("[role=progressbar]")
    assert not worker.is_running()


def test_work_done_aside_gives_the_same_answer(tmp_path, monkeypatch):
    usual = Page(WEAPONS, tmp_path)
    monkeypatch.setattr(runner, "LONG_WAIT_SECONDS", 0)
    page = Page(WEAPONS, tmp_path)
    for _ in range(900):
        time.sleep(0.1 * bool(page.text("[role=progressbar]")))
    assert page.text("p, td") == usual.text("p, td")


def test_the_chances_in_a_chart_are_also_text(tmp_path):
    assert Page(WEAPONS, tmp_path).text("tr:-soup-contains(bare) td").endswith(f"{91 / 216:.1%}")
    page = Page(ZOMBIES, tmp_path)
    page["You hold"], page["Zombies"] = "bare", "1"
    assert page.text("td").startswith(f"1 {(91 / 106) ** 2:.1%}")


def test_a_zombie_card_of_ones_own_is_played_or_pointed_out(tmp_path):
    page = Page(ZOMBIES, tmp_path)
    page["More settings"] = "cards: [{name: Frenzy, kind: zombie, dice: 2}]"
    assert "To play against your card frenzy" in page.answer
    page["Zombie card"] = "frenzy"
    assert "the card frenzy in every fight" in page.answer and "To play" not in page.answer


def test_what_is_typed_after_a_mistake_outlasts_a_reload_and_is_undone_step_by_step(tmp_path):
    page = Page("D&D", tmp_path)
    page["Feats of hero 1"], page["HP of hero 2"] = "sentinal", "40"
    reloaded = Page("D&D", tmp_path)
    assert reloaded["HP of hero 2"].value == "40" and "Did you mean 'Sentinel'" in reloaded.problem
    page["Undo"].click()
    assert (page["Feats of hero 1"].value, page["HP of hero 2"].value) == ("sentinal", "")


def test_a_hero_whose_level_is_not_set_is_named(tmp_path):
    page = Page("D&D", tmp_path)
    page["Type the party"] = "Bob the fighter 5, paladin 3 / warlock 2"
    page["Set every level"] = "9"
    assert (page["Name of hero 1"].value, page["Level of hero 1"].value) == ("Bob", "9")
    assert "Hero 2: unchanged" in page.text("p")


def test_a_sheets_spells_are_in_view(tmp_path):
    page = Page("D&D", tmp_path)
    page["Type the party"] = str(ROOT / "examples/our_party.csv")
    assert "fire bolt" in page["Spells of hero 4"].value.lower()
    page["Class of hero 4"], page["Spells of hero 4"] = "barbarian", ""
    assert page.answer and not page.problem


def test_saved_settings_are_not_taken_for_a_party(tmp_path):
    page = Page("D&D", tmp_path)
    before = page.panel.settings()
    page.upload("Upload a party", "friday.yaml", b"party: [fighter 5]\nmonsters: [2 trolls]\n")
    assert "settings of a whole fight" in page.problem and page.panel.settings() == before


def test_the_boss_tab_copies_the_fight_and_names_all_that_it_leaves_alone(tmp_path):
    fight = Page("D&D", tmp_path)
    fight["Type the party"], fight["Type the monsters"] = "paladin 4, bard 4", "ogre, 2 kobolds"
    boss = Page("D&D boss", tmp_path)
    boss["Copy the D&D tab"].click()
    assert boss.panel.settings()["party"] == fight.panel.settings()["party"]
    assert "Unchanged, and also in the fight: 2 × Kobold" in boss.answer
    boss["More settings"] = "max_wipe: 1%"
    assert "no use for max_wipe" in boss.answer
    boss["Chance of a wipe"] = "1"
    assert "Did you mean 1%?" in boss.problem
