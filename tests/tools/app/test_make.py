"""The real Makefile and build step, on a copy of the project with stand-in notebooks."""

import shutil
import sys

import nbformat

from helpers import ROOT, call, snapshot, succeed

NAMES = ["dnd_duel", "dungeon_levels", "lnoe_fights"]
CELL = """
import os, pathlib
for name in ["tables/claims.csv", "figures/plot.svg"]:
    file = pathlib.Path(os.environ["TABLETOP_ODDS_OUT"], name)
    file.parent.mkdir()
    file.write_text("claim\\n{}\\n")
"""


def write_notebook(path, source):
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)


def test_make_follows_real_dependencies(tmp_path):
    for name in ("analysis", "data/games", "data/published"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("Makefile", "data/dictionary.yaml"):
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "notebooks").mkdir()
    for name in NAMES:
        write_notebook(tmp_path / f"notebooks/{name}.ipynb", CELL.format(name))
    make = ["make", "-C", tmp_path, "ENV=", "CARDS=", f"BIN={sys.prefix}/bin"]

    def stale():
        return [name for name in NAMES if f"notebook {name}" in succeed(*make, "-n")]

    succeed(*make, "lnoe_fights")
    assert stale() == ["dnd_duel", "dungeon_levels"]
    misspelt = call(*make, "figures/lnoe_fights/plto.svg")
    assert misspelt.returncode and "plto.svg. That notebook makes: plot.svg" in misspelt.stderr
    write_notebook(tool := tmp_path / "notebooks/dnd_tool.ipynb", "1 / 0")
    succeed(*make, "-j2", "articles")
    assert (tmp_path / "data/results/claims.csv").read_text().split() == ["claim", *NAMES]
    assert "notebook dnd_tool" in succeed(*make, "-n", "figures")
    tool.unlink()
    succeed(*make)
    assert call(*make, "-q").returncode == 0

    before = snapshot(tmp_path / "figures") | snapshot(tmp_path / "notebooks")
    (tmp_path / "figures/dnd_duel/plot.svg").unlink()
    assert stale() == ["dnd_duel"]
    succeed(*make, "figures")
    assert snapshot(tmp_path / "figures") | snapshot(tmp_path / "notebooks") == before

    for deep in ("analysis/tabletop_tools/dnd/a/b/rule.py", "data/games/dnd/a/b/spells.yaml"):
        (tmp_path / deep).parent.mkdir(parents=True)
        (tmp_path / deep).touch()
        assert stale() == ["dnd_duel"]
        (tmp_path / deep).unlink()
    (shared := tmp_path / "analysis/tabletop_odds/new.py").touch()
    assert stale() == NAMES
    shared.unlink()
    (tmp_path / "analysis/tabletop_tools/app/book/pages.py").touch()
    assert stale() == []

    (tmp_path / "analysis/tabletop_odds/lnoe/fights.py").touch()
    assert stale() == ["lnoe_fights"]
    (tmp_path / "data/games/dungeon/monsters.csv").touch()
    assert stale() == ["dungeon_levels", "lnoe_fights"]

    write_notebook(tmp_path / "notebooks/dnd_duel.ipynb", CELL.format("changed") + "1 / 0")
    before = (
        snapshot(tmp_path / "figures")
        | snapshot(tmp_path / "data")
        | snapshot(tmp_path / "notebooks")
    )
    failed = call(*make)
    assert failed.returncode and "ZeroDivisionError" in failed.stderr
    assert all(file.read_bytes() == content for file, content in before.items())
    assert "dnd_duel" in stale()

    succeed(*make, "clean")
    assert not snapshot(tmp_path / "figures") and not snapshot(tmp_path / "data/results")
    assert all(f.exists() for f in before if not {"figures", "results"} & set(f.parts))
