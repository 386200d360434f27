"""Reruns, through the command, bare papermill and an edited cell."""

import json
import os
import re
import subprocess
import sys

import nbclient
import nbformat
import psutil
import pytest

from browsing import flaws, in_firefox, needs_chromium, needs_firefox, watched_page
from helpers import ROOT, call, command, printed, prose, run, snapshot, succeed, table
from tabletop_odds import InputError, dnd
from tabletop_odds.study import saving
from tabletop_tools.app import catalogue, output_folder

NAME = "=1+1 <b> $x^$ a|b Zoë"


def test_a_run_repeats_from_its_parameters_and_keeps_users_files(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    saving.write(first / "tables/mine.csv", "mine")
    said = run(first, "lnoe_fights", hero_dice=3, max_zombies=1)
    assert "34.0%" in said and str(first / "report.html") in said
    assert "in **1 of 1** cases" in prose(first / "notebook.ipynb")
    assert (first / "tables/mine.csv").read_text() == "mine"
    page = (first / "report.html").read_text()
    assert "<math" in page and "<details>" in page
    assert not re.search(r'(src|<link [^>]*href)="(?!data:)', page)

    printed("run", "LNOE-Fights", "-f", first / "parameters.yaml", "--out", second)
    for file, content in snapshot(second).items():
        assert (first / file.relative_to(second)).read_bytes() == content

    broken = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    broken.cells.insert(5, nbformat.v4.new_code_cell("1 / 0"))
    nbformat.write(broken, tmp_path / "mine.ipynb")
    before = snapshot(first)
    failed = command("run", tmp_path / "mine.ipynb", "--out", first)
    assert failed.returncode and "ZeroDivisionError" in failed.stderr
    assert snapshot(first) == before


def test_the_answer_is_printed_while_the_notebook_is_still_running(tmp_path):
    """A last cell waits for a file, which is only made once the answer has been read."""
    waits = f"""import os, time
for _ in range(600):
    if os.path.exists({str(tmp_path / "go")!r}): break
    time.sleep(0.1)
else: 1 / 0"""
    mine = nbformat.read(ROOT / "notebooks/dnd_duel.ipynb", 4)
    mine.cells.append(nbformat.v4.new_code_cell(waits))
    nbformat.write(mine, tmp_path / "mine.ipynb")
    command = [f"{sys.prefix}/bin/tabletop-odds", "run", "mine.ipynb", "--out", "out"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as running:
        assert "%" in running.stdout.readline()
        (tmp_path / "go").touch()
        assert "Report: " in running.stdout.read()
    assert running.returncode == 0


def test_a_reversed_duel_with_an_awkward_name(tmp_path):
    first = {"name": NAME, "hp": 25, "ac": 10, "attacks": [{"hit_chance": "40%", "damage": 3}]}
    said = run(tmp_path, "dnd_duel", first=json.dumps(first))
    assert f"{NAME} beats Brute <0.1%" in said and "25.0 of 25 hit points" in said
    assert "<b>" not in (tmp_path / "report.html").read_text()
    assert "$x^$" in (tmp_path / "figures/win_by_round.svg").read_text()
    assert table(tmp_path, "average_damage").name[0] == "'" + NAME
    assert (table(tmp_path, "claims").verdict == "erratum").sum() == 6


def test_a_duel_with_a_mage_leads_with_the_full_fight(tmp_path):
    said = run(tmp_path, "dnd_duel", first="{preset: average, level: 5}", second="mage")
    hero = {"preset": "average", "level": 5}
    full = dnd.encounter([hero], "mage", "party, monsters", distance=5)
    assert said.startswith(f"Acting first, Level 5 hero beats Mage {full.win_probability:.1%}")
    assert full.win_probability < 0.25 and "Fireball" in said and "simpler duel" in said
    summary = table(tmp_path, "summary").set_index("quantity").value
    assert summary.win_probability == pytest.approx(full.win_probability)


def test_a_huge_purse_sends_everyone_upstairs(tmp_path):
    said = run(
        tmp_path, "dungeon_levels", gold_to_win="200,000", gold_fraction="100%", source="CARDS"
    )
    assert said.count("level 1") == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lnoe_fights", "-p", "hero_die", "3"], "Did you mean 'hero_dice'"),
        (["lnoe_fights", "-f", os.devnull], "is empty"),
        (["lnoe_fight"], "Did you mean 'lnoe_fights'"),
        (["dungeon_levels", "-p", "gold_fraction", "65"], "gold_fraction: 65 is more than 1"),
        (["dungeon_levels", "-f", "missing.yaml"], "cannot read 'missing.yaml'"),
        (
            ["dnd_duel", "-p", "first", "{hp: 5, ac: 5, attacks: {to_hit: 1, damage: 2d}}"],
            "first, attacks, item 1, damage",
        ),
        (["lnoe_fights", "--out", ROOT / "data/results/lnoe_fights"], "committed files"),
        (["lnoe_fights", "--out", ROOT], "committed files"),
    ],
)
def test_bad_input_fails_cleanly(tmp_path, arguments, message):
    done = call("tabletop-odds", "run", *arguments, cwd=tmp_path)
    assert done.returncode and message in done.stderr and "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())
    homes = (it.info["cwd"] for it in psutil.process_iter(["cwd"]))
    assert str(tmp_path) not in homes  # The kernel that was started meanwhile has gone.


def test_a_folder_loses_only_what_a_run_wrote_and_nobody_edited(tmp_path):
    def deliver(**files):
        for name, content in files.items():
            saving.write(tmp_path / "staged" / f"{name}.csv", content)
        output_folder.deliver(tmp_path / "staged", out)

    out = tmp_path / "out"
    deliver(kept="1", obsolete="1", edited="1")
    (out / "edited.csv").write_text("mine")
    deliver(kept="2")
    assert {f.name: f.read_text() for f in out.glob("*.csv")} == {
        "kept.csv": "2",
        "edited.csv": "mine",
    }
    with pytest.raises(InputError, match="will not be replaced"):
        deliver(kept="3", edited="3")
    assert (out / "kept.csv").read_text() == "2"


def test_the_command_ignores_a_stored_kernel(tmp_path):
    node = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    node.cells, node.metadata.kernelspec.name = node.cells[:4], "not-installed"
    nbformat.write(node, tmp_path / "mine.ipynb")
    other = {"argv": ["false"], "display_name": "Another Python", "language": "python"}
    saving.write(tmp_path / "kernels/python3/kernel.json", json.dumps(other))
    said = succeed(
        "tabletop-odds", "run", "mine.ipynb", cwd=tmp_path, env={"JUPYTER_PATH": str(tmp_path)}
    )
    assert "42.1%" in said and (tmp_path / "runs/mine/report.html").exists()


def test_bare_papermill_validates_and_alters_nothing(tmp_path):
    before = snapshot(ROOT / "data") | snapshot(ROOT / "figures")
    out = tmp_path / "out.ipynb"
    succeed("papermill", "lnoe_fights.ipynb", out, "-p", "hero_dice", "3-4", cwd=ROOT / "notebooks")
    assert "a hero with 3 dice **34.0%**" in prose(out)
    assert snapshot(ROOT / "data") | snapshot(ROOT / "figures") == before
    failed = call("papermill", "notebooks/lnoe_fights.ipynb", out, "-p", "hero_die", "3")
    assert failed.returncode and "Did you mean 'hero_dice'" in failed.stderr


@pytest.mark.parametrize("heading", ["", "# Parameters\n"])
def test_bare_papermill_cannot_lose_parameters_to_a_missing_tag(tmp_path, heading):
    node = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    node.cells = node.cells[:4]
    node.cells[1].metadata, node.cells[1].source = {}, heading + node.cells[1].source
    nbformat.write(node, tmp_path / "mine.ipynb")
    failed = call("papermill", "mine.ipynb", "out.ipynb", "-p", "hero_dice", "3", cwd=tmp_path)
    assert failed.returncode and "replaced your hero_dice" in failed.stderr
    succeed("papermill", "mine.ipynb", "out.ipynb", cwd=tmp_path)


def test_an_edited_cell_is_validated_and_can_be_mended():
    node = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    good, setup, answer = (cell.source for cell in node.cells[1:4])
    sources = [good + "\nmax_zombie = 2", setup, good, setup, answer, setup]
    node.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbclient.execute(node, allow_errors=True)
    errors = [(i, o.evalue) for i, c in enumerate(node.cells) for o in c.outputs if "evalue" in o]
    assert len(errors) == 1 and errors[0][0] == 1 and "'max_zombies'" in errors[0][1]


def test_list_shows_meanings_and_defaults():
    said = printed("list")
    assert all(name in said for name in catalogue.names())
    assert re.search(r"hero_dice: Dice that the hero rolls\s+default: \[2, 3, 4\]", said)


def test_copy_keeps_edits(tmp_path):
    (tmp_path / "dnd_duel.ipynb").write_text("mine")
    printed("copy", tmp_path)
    assert sorted(f.stem for f in tmp_path.iterdir()) == catalogue.names()
    assert (tmp_path / "dnd_duel.ipynb").read_text() == "mine"


def test_an_encounter_that_the_party_loses(tmp_path):
    party = [
        {"name": NAME, "hp": 9, "ac": 10, "count": 2, "attacks": {"to_hit": 2, "damage": "d4"}}
    ]
    said = run(
        tmp_path,
        "dnd_encounter",
        party=json.dumps(party),
        monsters="troll",
        order="monsters, party",
    )
    assert "wins <1%" in said and "wiped out >99%" in said
    assert not re.search(r"\b(100|0)\.0%", prose(tmp_path / "notebook.ipynb"))
    assert "standard error" in said and "regeneration" in prose(tmp_path / "notebook.ipynb")
    assert "<b>" not in (tmp_path / "report.html").read_text()


def test_the_objective_changes_the_best_weapon(tmp_path):
    said = run(
        tmp_path,
        "lnoe_weapons",
        loadouts="crowbar, Meat Cleaver",
        objective="kill",
        zombies=1,
        health=1,
    )
    assert "is meat cleaver: it kills the zombie" in said


def test_a_survey_of_one_level(tmp_path):
    said = run(
        tmp_path,
        "dnd_difficulty",
        levels=20,
        edition=2014,
        party_size=1,
        fights=100,
        monster="frog",
    )
    assert "party is Fighter, at level 20" in said and "1 hero can face at least 59 × Frog" in said
    assert "limit is 60 combatants" in said and "Frog has no attack" in said


def test_a_game_that_nobody_can_win(tmp_path):
    monsters = [
        {
            "level": n,
            **dict.fromkeys(["rogue", "cleric", "fighter", "wizard", "fireball", "lightning"], "-"),
        }
        for n in range(1, 7)
    ]
    said = run(
        tmp_path,
        "dungeon_strategy",
        heroes="ROGUE",
        games=10,
        players=2,
        monsters=json.dumps(monsters),
    )
    assert said.startswith("Nobody can win") and "level" not in said.partition("Report:")[0]
    assert not re.search("fastest plan|likeliest|holds|0.00%", prose(tmp_path / "notebook.ipynb"))


@needs_chromium
def test_a_report_reads_well_offline(tmp_path):
    run(tmp_path, "lnoe_fights", hero_dice="1,20", zombie_dice=20, max_zombies=30)
    with watched_page() as page:
        page.goto((tmp_path / "report.html").as_uri())
        first = page.locator("blockquote, p.inputs, details").all_text_contents()
        assert "%" in first[0] and "hero_dice 1, 20" in first[1] and "max_zombies: 30" in first[2]
        assert flaws(page) == []
        assert page.locator("math:visible").count() > 5
        assert "\\" not in page.inner_text("body")
        for folded in ("study.answer", "with_ties"):  # the setting up, and a solution
            assert page.locator("pre:not(:visible)", has_text=folded).count() == 1
        assert page.locator("pre:visible", has_text="smf.ols").count() == 2
        assert page.locator("pre:visible", has_text="def outcome").count() == 1


@needs_firefox
def test_a_reports_fractions_are_stacked_in_firefox(tmp_path):
    run(tmp_path / "run", "dnd_duel")
    boxes = """[...document.querySelectorAll("mfrac, merror")].map(
        it => [...it.children].map(part => part.getBoundingClientRect()))"""
    fractions = in_firefox(tmp_path / "run/report.html", boxes, tmp_path)
    assert fractions and all(0 < over["bottom"] <= under["top"] for over, under in fractions)
