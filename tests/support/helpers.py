import os
import re
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import nbformat
import pandas as pd
from click.testing import CliRunner

from tabletop_tools.app.command import main

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
FIRST = {"hp": 30, "ac": 12, "attacks": [{"count": 2, "to_hit": 5, "damage": "d6+4"}]}
SECOND = {"hp": 30, "ac": 12, "attacks": [{"to_hit": 5, "damage": "d8+5"}]}
"""The D&D article's duellists."""


def call(*words, cwd=ROOT, env=None):
    """Run a program as a user of this environment would."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("MAKE", "MFLAGS"))}
    env = inherited | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | (env or {})
    return subprocess.run(list(map(str, words)), cwd=cwd, env=env, capture_output=True, text=True)


def _output(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def succeed(*words, **options):
    return _output(call(*words, **options))


def command(*words, cwd=ROOT):
    """`call` for our own command, in this process. That spares it a second of imports."""
    with chdir(cwd):
        done = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)


def printed(*words, cwd=ROOT):
    return _output(command(*words, cwd=cwd))


def outputs(path):
    return [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]


def prose(path):
    """What a notebook computed and said, on one line."""
    said = " ".join(out.get("data", {}).get("text/markdown", "") for out in outputs(path))
    return " ".join(said.replace("\n> ", " ").split())


def run(out, notebook, **parameters):
    """What the command prints for a run that leaves no warning, nan or inf in its notebook."""
    pairs = [part for name, value in parameters.items() for part in ("-p", name, value)]
    said = printed("run", notebook, *pairs, "--out", out)
    assert not [o for o in outputs(out / "notebook.ipynb") if o.output_type == "stream"]
    assert not re.search(r"\b(nan|inf)\b", prose(out / "notebook.ipynb"))
    if isinstance(notebook, str):  # Ours never save stray row numbers.
        assert not [it for it in out.glob("tables/*.csv") if it.read_bytes().startswith(b"index,")]
    return said


def table(folder, name):
    return pd.read_csv(folder / "tables" / f"{name}.csv")


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
