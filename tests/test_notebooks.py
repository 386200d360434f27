"""What must hold for every notebook."""

import ast
import re
import sys

import nbformat
import pandas as pd
import papermill
import pytest

from helpers import ROOT, outputs, succeed
from tabletop_odds import dnd
from tabletop_odds.inputs.files import parse_yaml
from tabletop_tools.app import catalogue, runner


@pytest.fixture(params=catalogue.names())
def notebook(request):
    return catalogue.find(request.param)


def test_every_parameter_is_shown_explained_and_validated(notebook):
    names = {*notebook.model.model_fields, "output_dir"}
    assert set(notebook.defaults) == set(notebook.meanings) == names
    shown = papermill.inspect_notebook(str(notebook.path))
    assert {name for name, parameter in shown.items() if parameter["help"]} == names


def test_saved_parameters_read_back_the_same(notebook):
    parameters = notebook.validate({})
    assert (
        notebook.validate(parse_yaml(runner.parameter_file(notebook.name, parameters.in_full())))
        == parameters
    )


def test_no_later_cell_reuses_a_parameters_name(notebook):
    code = "\n".join(
        c.source for c in notebook.cells if c.kind == "code" and "parameters" not in c.tags
    )
    names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    assert not {n.id for n in names if isinstance(n.ctx, ast.Store)} & set(notebook.defaults)


def test_the_method_is_shown_and_checked_against_the_package(notebook):
    shown = "\n".join(cell.source for cell in notebook.cells if "method" in cell.tags)
    assert any(isinstance(node, ast.Assert) for node in ast.parse(shown).body)


def test_every_notebook_is_listed_once_with_its_question(notebook):
    assert [name for group in catalogue.groups().values() for name in group].count(
        notebook.name
    ) == 1
    assert f"| {notebook.title} |" in (ROOT / "notebooks/README.md").read_text()


@pytest.mark.parametrize("name", catalogue.groups()["The articles"])
def test_an_article_closes_with_three_solved_exercises(name):
    cells = nbformat.read(catalogue.find(name).path, 4).cells[-6:]
    for number, (exercise, solution) in enumerate(zip(cells[::2], cells[1::2], strict=True), 1):
        assert f"**{number}.**" in exercise.source
        assert solution.metadata.tags == ["solution"] and solution.metadata.jupyter.source_hidden
        assert solution.outputs


def shown(name):
    return [
        " ".join(it.data["text/plain"].split())
        for it in outputs(catalogue.find(name).path)
        if "text/plain" in it.data
    ]


@pytest.mark.parametrize(
    ("name", "side_by_side"),
    [
        ("lnoe_fights", "12.421 2.70e-09 *** zombies ours 0.109486 0.008815 12.421 2.70e-09"),
        ("lnoe_fights", "Model: OLS"),
        ("dnd_duel", "3 0.460784 0.460784"),
        (
            "dungeon_levels",
            "719 186 533 2 ours 916 78.5% 21.5% 719 186 534",
        ),
    ],
)
def test_published_values_stand_beside_ours(name, side_by_side):
    assert any(side_by_side in text for text in shown(name))


def test_the_regression_has_no_date():
    assert not re.search("Date:|Time:", catalogue.find("lnoe_fights").path.read_text())


def test_the_duels_lesson_on_groups_agrees_with_the_exact_solver():
    hero = {"hp": 20, "ac": 16, "attacks": [{"to_hit": 5, "damage": "1d8+3"}]}
    [lesson] = (text for text in shown("dnd_duel") if "her chance to win" in text)
    for count in (1, 2, 3):
        fight = dnd.encounter([hero], f"{count} goblin", "party, monsters", method="exact")
        assert f"{count} {fight.win_probability:.1%}" in lesson


def test_headline_figures_are_declared(notebook):
    table = pd.read_csv(ROOT / "data/results" / notebook.name / "headline.csv")
    assert len(table) and table.value.notna().all() and (table.std_error >= 0).all()
    assert table.value[table.unit == "chance"].between(0, 1).all()


def test_committed_outputs_are_clean_and_complete(notebook):
    shown = outputs(notebook.path)
    assert {out.output_type for out in shown} <= {"display_data", "execute_result"}
    assert str(ROOT) + "/" not in notebook.path.read_text()
    figures = [out for out in shown if "image/png" in out.data]
    assert figures
    for figure in figures:
        name = figure.metadata.tabletop_odds.figure
        assert figure.metadata["image/png"].alt
        assert (ROOT / "data/results" / notebook.name / f"{name}.csv").exists()
        assert (ROOT / "figures" / notebook.name / f"{name}.svg").exists()


@pytest.mark.parametrize(
    ("name", "unneeded"),
    [
        ("lnoe_fights", "tabletop_tools"),
        ("dungeon_levels", "tabletop_tools"),
        ("dnd_duel", "numba"),
    ],
)
def test_an_article_runs_without(name, unneeded):
    cells = [it.source for it in catalogue.find(name).cells if it.kind == "code"]
    blocked = f"import sys; sys.modules[{unneeded!r}] = None"
    assert "text/markdown" in succeed(sys.executable, "-c", "\n".join([blocked, *cells]))
