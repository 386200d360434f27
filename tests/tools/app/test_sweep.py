"""`tabletop-odds sweep`."""

import os
import signal
import subprocess
import time

import nbformat
import pandas as pd
import psutil
import pytest

from helpers import BIN, ROOT, command, outputs, printed, run, snapshot, table
from tabletop_odds import InputError, InputWarning
from tabletop_odds.study import notebook
from tabletop_tools.app import catalogue, sweep, sweep_report


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1-3", "1 2 3"),
        ("1..2|5", "1 2 5"),
        ("-2 to 2 by 2", "-2 0 2"),
        ("10%-50%:20%", "10% 30% 50%"),
        ("0.1-0.3:0.1", "0.1 0.2 0.3"),
        ("10,000-20,000:5,000", "10000 15000 20000"),
        ("[2-5]|1/2-3|1d6-1|-1", "[2-5] 1/2-3 1d6-1 -1"),
    ],
)
def test_values(typed, meant):
    assert sweep.expand_ranges(typed.split("|")) == meant.split()


def parameters(notebook, name, value, **given):
    [case] = sweep._checked(catalogue.find(notebook), name, [value], given)
    return catalogue.find(notebook).validate(case.parameters.values)


def test_a_field_of_one_item_or_of_all():
    fight = {"party": "fighter 5, wizard 5", "monsters": "ogre, 2 goblins"}
    for name in ("monsters.goblins.count", "Monsters.2.count", "monsters[2].count"):
        assert [it.count for it in parameters("dnd_encounter", name, "7", **fight).monsters] == [
            1,
            7,
        ]
    assert [it.ac for it in parameters("dnd_encounter", "party.ac", "9", **fight).party] == [9, 9]


@pytest.mark.parametrize(
    ("notebook", "name"),
    [
        ("dnd_encounter", "party"),
        ("dnd_day", "party"),
        ("dnd_finder", "party"),
        ("dnd_builds", "builds"),
        ("dnd_duel", "first"),
    ],
)
def test_a_new_level_builds_a_new_hero(notebook, name):
    swept = parameters(notebook, f"{name}.level", "11", **{name: "fighter 2"})
    assert swept == catalogue.find(notebook).validate({name: "fighter 11"})


def test_a_new_level_brings_its_own_hit_points():
    with pytest.warns(InputWarning, match="usual hit points"):
        p = parameters("dnd_encounter", "party.level", "1", party="examples/our_party.csv")
    assert max(it.hp for it in p.party) < 15


def test_a_heros_score():
    stronger = catalogue.find("dnd_builds").validate(
        {"builds": {"class": "bard", "level": 5, "str": 20}}
    )
    assert parameters("dnd_builds", "builds.str", "20", builds="bard 5") == stronger
    bard = [{"class": "bard", "level": 5, "scores": {"str": 16}}]
    assert parameters("dnd_builds", "builds.scores.str", "20", builds=bard) == stronger


def test_fields_further_in():
    assert parameters("dungeon_race", "gold_to_win.Wizard", "5").targets[-2:] == (20_000, 5)
    day = parameters("dnd_day", "day.monsters.ogre.count", "2").day
    assert [it.count for step in day for it in step.monsters or () if it.name == "Ogre"] == [2, 2]
    duel = parameters("dnd_duel", "first.attacks.damage", "2d6")
    assert (str(duel.first.attacks[0].damage), duel.first.attacks[0].count) == ("2d6", 2)
    party = parameters(
        "dnd_encounter", "party.1.hp", "3", party=str(ROOT / "examples/party.csv")
    ).party
    assert party[0].hp == 3 < party[1].hp


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("sead", "1", "Did you mean 'seed'"),
        ("seed.x", "1", "has no field 'x'"),
        ("party.figter.ac", "1", "Did you mean 'Fighter'"),
        ("party.0.ac", "1", "Count from 1 to 4"),
        ("party.1.acc", "1", "unknown name 'acc'"),
        ("seed", "1 x 2 y", "(?s)seed = 'x'.*seed = 'y'.*Nothing was run"),
        ("seed", "1,2,3", "Put spaces between"),
        ("seed", "3-1", "runs backwards"),
        ("seed", "0.1-0.5", "needs a step"),
        ("seed", "1-5:0", "needs a step"),
        ("seed", "1-999999999", "limited to 200"),
        ("seed", "1 --ot x", "no option --ot"),
    ],
)
def test_bad_sweeps(name, typed, message):
    with pytest.raises(InputError, match=message):
        sweep._checked(
            catalogue.find("dnd_encounter"), name, sweep.expand_ranges(typed.split()), {}
        )


def test_stacking(tmp_path):
    (tmp_path / "a").write_text("n,x\n1,-1e-05\n2,'=1\n")
    (tmp_path / "b").write_text("n,y\n1,NA\n")
    stacked = sweep_report.stacked("n", {"=A": tmp_path / "a", "1": tmp_path / "b"})
    assert stacked.to_csv(index=False).split() == [
        *("n,n_in_table,x,y", "'=A,1,-1e-05,", "'=A,2,'=1,", "1,1,,NA")
    ]
    assert list(sweep_report.stacked("n", {"1": tmp_path / "b"})) == ["n", "y"]


@pytest.mark.parametrize(("swept", "across"), [(["10%", "1"], True), (["b", "$a$"], False)])
@pytest.mark.parametrize("error", [0, 0.05])
def test_only_a_simulated_figure_has_error_bars(swept, across, error):
    rows = pd.concat(
        notebook._headline_rows("Wins", 0.5, error, "chance").assign(swept=it) for it in swept
    )
    [bars] = sweep_report.chart("Wins", "n", rows.reset_index()).axes[0].containers
    assert (bars.has_yerr, bars.has_xerr) == (bool(error) and across, bool(error) and not across)
    assert not across or list(bars[0].get_xdata()) == [0.1, 1]


def test_a_sweep_is_its_runs(tmp_path):
    out, alone = tmp_path / "sweep", tmp_path / "run"
    said = printed("sweep", "lnoe_fights", "hero-dice", "1-2", "--out", out)
    assert "58.3%" in said and "42.1%" in said
    run(alone, "lnoe_fights", hero_dice=2)
    for file in [*alone.glob("*/*"), alone / "parameters.yaml"]:
        assert (out / "values/2-2" / file.relative_to(alone)).read_bytes() == file.read_bytes()
    ours, theirs = (outputs(it / "notebook.ipynb") for it in (out / "values/2-2", alone))
    assert [it.data for it in ours] == [it.data for it in theirs]
    for file in alone.glob("tables/*"):
        stacked = table(out, file.stem)
        assert stacked.columns[0] == "hero_dice" and set(stacked.hero_dice) == {1, 2}
    page = (out / "report.html").read_text()
    assert page.count("<img") == 2 and page.count("<blockquote>") == 2


@pytest.fixture
def own(tmp_path):
    """A new notebook, which logs its runs and fails or hangs when a file says so."""
    cells = [
        "max_zombies = 1  # Any\nhero_dice = 2  # Any\nzombie_dice = 1  # Any",
        """import os, time
from tabletop_odds.lnoe.fights import LnoeFights
from tabletop_odds.study.notebook import Study
study = Study(LnoeFights, globals())""",
        """n = study.parameters.max_zombies
print(n, file=open("log", "a"), flush=True)
assert not os.path.exists(f"fail{n}"), "<b>broken</b>"
if os.path.exists(f"die{n}"): os._exit(9)
if os.path.exists(f"hang{n}"): time.sleep(100)
study.answer(f"Twice is {2 * n}.")
study.headline("Twice", 2 * n, unit="things")""",
    ]
    node = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    node.cells[0].metadata.tags = ["parameters"]
    nbformat.write(node, tmp_path / "own.ipynb")
    return ["sweep", "own.ipynb", "max_zombies"]


def runs_since(folder):
    log = sorted((folder / "log").read_text().split())
    (folder / "log").unlink()
    return "".join(log)


def test_failures_lose_nothing_and_only_they_are_run_again(tmp_path, own):
    for name in ("fail2", "die3"):
        (tmp_path / name).touch()
    done, out = command(*own, "1-4", cwd=tmp_path), tmp_path / "runs/own-sweep"
    assert done.returncode == 1 and "max_zombies = 2: own failed with AssertionError" in done.stderr
    assert list(table(out, "headline").value) == [2, 8] and runs_since(tmp_path) == "1234"
    page = (out / "report.html").read_text()
    assert "2 failed" in page and "&lt;b&gt;broken" in page and "with exit code 9" in page
    for name in ("fail2", "die3"):
        (tmp_path / name).unlink()
    printed(*own, "1-4", cwd=tmp_path)
    assert list(table(out, "headline").value) == [2, 4, 6, 8] and runs_since(tmp_path) == "23"
    assert [it.name for it in out.glob(".*")] == [".tabletop-odds.json"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_sweep_resumes(tmp_path, own, stop):
    (tmp_path / "hang3").touch()
    running = subprocess.Popen(
        [BIN / "tabletop-odds", *own, "1-3"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # even if the tests ignore it
    )
    try:
        assert any(line.startswith("2 of 3") for line in running.stderr)
        for _ in range(300):
            if "3" in (tmp_path / "log").read_text():
                break
            time.sleep(0.1)
        workers = psutil.Process(running.pid).children()
        os.kill(running.pid, stop)
        said = running.communicate(timeout=30)[1]
    finally:
        running.kill()
    assert "same command" in said and "Traceback" not in said
    assert workers and not any(it.is_running() for it in workers) and runs_since(tmp_path) == "123"
    (tmp_path / "hang3").unlink()
    printed(*own, "1-3", cwd=tmp_path)
    assert runs_since(tmp_path) == "3" and len(table(tmp_path / "runs/own-sweep", "headline")) == 3


def test_a_sweep_that_is_killed_outright_leaves_nothing_running(tmp_path, own):
    for name in ("hang1", "hang2", "log"):
        (tmp_path / name).touch()
    with subprocess.Popen([BIN / "tabletop-odds", *own, "1-2"], cwd=tmp_path) as running:
        while running.poll() is None and not (tmp_path / "log").read_text():
            time.sleep(0.1)
        kernels = psutil.Process(running.pid).children()
        running.kill()
    _, left = psutil.wait_procs(kernels, timeout=10)
    assert kernels and all(it.status() == psutil.STATUS_ZOMBIE for it in left)


def test_the_output_folder_gets_a_runs_care(tmp_path, own):
    out = tmp_path / "out"
    printed(*own, "1", "2", "--out", out, cwd=tmp_path)
    (out / "notes.txt").write_text("mine")
    printed(*own, "3", "--out", out, cwd=tmp_path)
    assert [it.name for it in (out / "values").iterdir()] == ["1-3"] and (
        out / "notes.txt"
    ).exists()
    (tmp_path / "fail4").touch()
    before = snapshot(out)
    assert "every value failed" in command(*own, "4", "--out", out, cwd=tmp_path).stderr
    assert snapshot(out) == before
    (out / "report.html").write_text("edited")
    runs_since(tmp_path)
    for place, message in [(out, "has been edited"), (ROOT / "data/results", "committed files")]:
        assert message in command(*own, "1", "--out", place, cwd=tmp_path).stderr
    assert "Nothing was run" in command(*own, "1", "0", cwd=tmp_path).stderr
    assert not (tmp_path / "log").exists() and not (tmp_path / "runs").exists()


def test_a_level_is_not_swept_where_it_would_change_nothing():
    with pytest.raises(InputError, match="written out in full"):
        parameters("dnd_encounter", "party.level", "8", party="examples/party.csv")
    mixed = ["fighter 3", {"name": "Bo", "hp": 9, "ac": 9, "attacks": [{"to_hit": 2, "damage": 3}]}]
    with pytest.raises(InputError, match="'Bo' is written out in full"):
        parameters("dnd_encounter", "party.level", "8", party=mixed)


def edited(tmp_path, parameter):
    node = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    node.cells[1].source += f"\n{parameter}"
    nbformat.write(node, path := tmp_path / "mine.ipynb")
    return catalogue.find(str(path))


def test_a_parameter_that_the_notebook_overwrites_is_warned_of(tmp_path):
    with pytest.warns(InputWarning, match="A later cell sets p too"):
        edited(tmp_path, "p = 0.5").check({})


def test_a_sweep_does_not_resume_once_a_file_of_your_own_has_changed(tmp_path):
    (scores := tmp_path / "scores.csv").write_text("10")
    notebook = edited(tmp_path, f"scores = {str(scores)!r}")
    cases = sweep._checked(notebook, "max_zombies", ["2"], {})
    before = sweep._fingerprints(notebook, cases)
    os.utime(scores, (0, 0))
    assert sweep._fingerprints(notebook, cases) != before


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
def test_a_sweep_of_levels_leaves_a_pet_as_it_is():
    dog = {"name": "Dog", "ally": True, "hp": 5, "ac": 12, "attacks": [{"to_hit": 2, "damage": 3}]}
    party = [{"class": "fighter", "level": 5, "hit points": 49}, dog, {"srd": "wolf", "hp": 20}]
    swept = parameters("dnd_encounter", "party.level", "1", party=party).party
    assert [it.hp for it in swept] == [12, 5, 20]
