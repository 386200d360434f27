"""Who waits for the compiler, and when its cache goes stale."""

import os
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT, call, run, succeed, table
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.jit import compiled

FIGHT = "from tabletop_odds import dnd; dnd.encounter('ogre', 'ogre', method='{}')"


def test_an_exact_fight_does_not_import_the_compiler():
    program = f"import sys; {FIGHT.format('auto')}; print('numba' in sys.modules)"
    assert succeed(sys.executable, "-c", program) == "False\n"


def test_an_exact_notebook_compiles_nothing(tmp_path, monkeypatch):
    fight = {
        "party": "[{preset: average, level: 1, count: 2}]",
        "monsters": "{preset: average, level: 2}",
    }
    fight["targeting"] = "list order"
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    run(tmp_path / "cold", "dnd_encounter", **fight)
    assert not list(tmp_path.rglob("*.nbc"))
    assert len(table(tmp_path / "cold", "assumptions")) == 3


def test_it_says_that_it_is_compiling_and_does_so_once(tmp_path):
    command = sys.executable, "-c", FIGHT.format("simulate")
    cold = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=cold, stderr=subprocess.PIPE, text=True) as first:
        said = next(line for line in first.stderr if line.strip())
        first.kill()
    assert "Compiling the D&D simulator" in said
    simulation.get_ready()
    warm = call(*command)
    assert (warm.returncode, warm.stderr) == (0, "")


def test_an_edit_to_any_rule_changes_the_key_of_the_cache(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "analysis/tabletop_tools/dnd", tmp_path / "dnd")
    monkeypatch.setattr(compiled, "__file__", str(tmp_path / "dnd/sim/jit/compiled.py"))
    keys = {compiled.fingerprint()}
    for name in ("sim/rules/wounds.py", "sim/ai/choices.py", "model/conditions.py"):
        (tmp_path / "dnd" / name).write_text("")
        keys.add(compiled.fingerprint())
    assert len(keys) == 4


def test_with_numba_switched_off_it_plays_the_same_fights_uncompiled():
    program = (
        "from tabletop_odds import dnd; "
        "print(dnd.encounter('cleric 1, rogue 1', 'orc, wolf', std_error=0.05).summary(), "
        "dnd.day('cleric 1', 'orc; short rest; wolf', days=100).summary())"
    )
    off = succeed(sys.executable, "-c", program, env={"NUMBA_DISABLE_JIT": "1"})
    assert off == succeed(sys.executable, "-c", program)


SMALL = """
from tabletop_tools import jit

def double(n):
    return 2 * n

compiled = jit.cached(double)
print(jit.despite_damage(compiled, compiled, 21))
"""


@pytest.mark.parametrize("damaged", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_truncated_cache_is_compiled_afresh(tmp_path, damaged, kept):
    (tmp_path / "small.py").write_text(SMALL)
    command = sys.executable, tmp_path / "small.py"
    succeed(*command, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    [file] = tmp_path.rglob(damaged)
    whole = file.stat().st_size
    os.truncate(file, int(kept * whole))
    assert succeed(*command, env={"NUMBA_CACHE_DIR": str(tmp_path)}) == "42\n"
    assert file.stat().st_size > whole / 2
