"""A run that dies is reported by what is known of its death."""

import signal

import nbformat
import pytest

from helpers import call
from tabletop_tools.app import stopping

START = """import os, resource
import joblib
from tabletop_odds.lnoe.fights import LnoeFights
from tabletop_odds.study.notebook import Study
study = Study(LnoeFights, globals())
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
def crash():
    os.kill(os.getpid(), 11)"""
RUN, SWEEP = ["run", "own.ipynb"], ["sweep", "own.ipynb", "max_zombies", "1", "2"]


@pytest.mark.parametrize(
    ("command", "cell", "said"),
    [
        (RUN, "crash()", "own crashed (SIGSEGV)."),
        (SWEEP, "crash()", "own crashed (SIGSEGV)."),
        (RUN, "joblib.Parallel(2)([joblib.delayed(crash)()])", "a worker crashed (SIGSEGV)."),
    ],
)
def test_a_crash_is_not_blamed_on_memory(tmp_path, command, cell, said):
    cells = ["max_zombies = 1\nhero_dice = 2\nzombie_dice = 1", START, cell]
    node = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    node.cells[0].metadata.tags = ["parameters"]
    nbformat.write(node, tmp_path / "own.ipynb")
    done = call("tabletop-odds", *command, cwd=tmp_path)
    assert done.returncode == 1 and said in done.stderr and "memory" not in done.stderr


def test_only_a_kill_suggests_memory():
    codes = [None, *range(-64, 256)]
    assert [code for code in codes if "memory" in stopping.cause(code)] == [-signal.SIGKILL]
    assert stopping.cause(-signal.SIGTERM) == "was stopped (SIGTERM)."
