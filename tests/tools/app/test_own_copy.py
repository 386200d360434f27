"""A reader's own copy of a notebook, edited as the manual says."""

import re

import nbformat
import pandas as pd
import pytest

from helpers import ROOT, call, outputs, printed, run, succeed, table
from tabletop_odds import InputError
from tabletop_odds.inputs.models import Model
from tabletop_odds.study import saving
from tabletop_odds.study.notebook import Study

[FROM_THE_MANUAL] = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/rerunning.md").read_text(), re.S
)


@pytest.fixture
def mine(tmp_path):
    node = nbformat.read(ROOT / "notebooks/lnoe_fights.ipynb", 4)
    node.cells[1].source += "\nwounds = 2  # The wounds that kill the hero"
    added = [
        "crowds = fights.wound_chances()",
        FROM_THE_MANUAL,
        'study.save("wounds", pd.Series([wounds]))',
    ]
    node.cells[4:] = map(nbformat.v4.new_code_cell, added)
    nbformat.write(node, tmp_path / "mine.ipynb")
    return tmp_path / "mine.ipynb"


def saved_all(folder, notebook):
    assert list(table(folder, "wounds").value) == [3]
    assert list(table(folder, "means")) == ["zombies", "wound_chance"]
    assert {it.name for it in (folder / "figures").iterdir()} == {"my_chart.png", "my_chart.svg"}
    return sum("image/png" in it.data for it in outputs(notebook)) == 1


def test_with_the_command(mine, tmp_path):
    run(first := tmp_path / "first", mine, wounds=3)
    assert saved_all(first, first / "notebook.ipynb")
    again = ["-f", first / "parameters.yaml", "-p", "output_dir", tmp_path / "again"]
    printed("run", mine, *again)
    assert saved_all(tmp_path / "again", tmp_path / "again/notebook.ipynb")


def test_with_plain_papermill(mine, tmp_path):
    succeed(
        "papermill", mine, "out.ipynb", "-p", "wounds", 3, "-p", "output_dir", "kept", cwd=tmp_path
    )
    assert saved_all(tmp_path / "kept", tmp_path / "out.ipynb")


@pytest.mark.parametrize("tool", [["tabletop-odds", "run"], ["papermill"]], ids=lambda it: it[0])
def test_a_misspelt_parameter_is_refused(mine, tmp_path, tool):
    out = ["out.ipynb"] * (tool == ["papermill"])
    done = call(*tool, mine, *out, "-p", "wonds", 3, cwd=tmp_path)
    assert done.returncode and re.search("wonds.*wounds", done.stderr)


def test_output_dir_cannot_reach_the_committed_results(mine, tmp_path):
    done = call("papermill", mine, "out.ipynb", "-p", "output_dir", ROOT, cwd=tmp_path)
    assert done.returncode and "would mix with the committed results" in done.stderr


def test_pandas_own_plots_are_saved_and_anything_else_is_refused(tmp_path):
    study = Study(Model, {"output_dir": tmp_path})
    study.save("panels", FRAME.hist())
    assert (tmp_path / "figures/panels.svg").exists()
    with pytest.raises(InputError, match="cannot save total: give a DataFrame"):
        study.save("total", 3)


FRAME = pd.DataFrame({"a": ["x", "y"], "b": [1, 2], "c": [0.5, 1.5]})


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (FRAME, "a,b,c x,1,0.5 y,2,1.5"),
        (pd.Series([7, 7, 2]).value_counts().to_frame(), "index,count 7,2 2,1"),
        (FRAME.set_index("b"), "b,a,c 1,x,0.5 2,y,1.5"),
        (FRAME.set_index(["a", "b"]).c, "a,b,c x,1,0.5 y,2,1.5"),
        (FRAME[["c"]].agg(["min", "max"]), "index,c min,0.5 max,1.5"),
        (FRAME.groupby("a").agg({"c": ["sum"]}), "a,c sum x,0.5 y,1.5"),
        (pd.Series({6: 0.25}), "index,value 6,0.25"),
    ],
)
def test_a_table_is_saved_whole(result, text):
    assert saving.csv_text(result).split() == text.split()
