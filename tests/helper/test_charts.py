"""Long names and long lists leave room for the chart."""

import re
import sys

import matplotlib
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from helpers import ROOT, succeed
from tabletop_odds import dnd
from tabletop_odds.dnd import plots as duel_plots
from tabletop_odds.lnoe import fights, plots, regression
from tabletop_odds.study import style
from tabletop_tools.dnd.studies import plots as encounter_plots
from tabletop_tools.lnoe import plots as weapon_plots

NAMES = ["W" * 80, ("Sir Reginald the Unready " * 4)[:80]]
CROWDS = fights.wound_chances(6, range(1, 51))


def knight(name, count=1):
    return {"name": name, "count": count, "hp": 9, "attacks": {"hit_chance": 0.5, "damage": "d6"}}


def cards():
    rows = [(loadout, card, 0.5) for loadout in NAMES for card in [*"abcd", *NAMES]]
    return pd.DataFrame(rows, columns=["loadout", "card", "wound"])


def in_a_cell(names):
    figure = Figure()
    axes = figure.subplots()
    for height, name in enumerate(names):
        axes.plot([0, height], label=name)
    style.decorate(figure, "Title", "Across", "Up")
    return figure


CHARTS = {
    "50 lines": lambda: plots.wound_chance(CROWDS),
    "50 lines in a cell": lambda: in_a_cell(map(str, range(50))),
    "50 rows": lambda: plots.rule_error(regression.rule_of_thumb(CROWDS)),
    "legend": lambda: in_a_cell(map(style.shortened, NAMES)),
    "title": lambda: duel_plots.final_damage(
        dnd.duel(*map(knight, NAMES)).final_damage(), style.shortened(NAMES[0])
    ),
    "bars": lambda: encounter_plots.fates(
        dnd.encounter([knight(NAMES[0], 2)], [knight(NAMES[1])]).combatants()
    ),
    "grid": lambda: weapon_plots.grid(cards(), "card", "wound", "Title", "Across"),
}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("chart", CHARTS)
def test_the_data_keep_their_room(chart):
    figure = CHARTS[chart]()
    figure.draw_without_rendering()
    assert sum(a.get_position().width * a.get_position().height for a in figure.axes) > 0.25
    drawn = figure.get_tightbbox()
    assert drawn.x0 > -0.05 and drawn.x1 < figure.get_figwidth() + 0.05


def test_shortened_names_stay_apart():
    assert style.shortened("Ogre 2") == "Ogre 2"
    assert style.shortened(f"{NAMES[0]} 1") != style.shortened(f"{NAMES[0]} 2")


def texts(figure):
    figure.draw_without_rendering()
    return [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]


@pytest.mark.parametrize("chart", ["legend", "bars", "grid"])
def test_a_larger_font_enlarges_everything_in_proportion(chart):
    usual = CHARTS[chart]()
    sizes = {text.get_text(): text.get_fontsize() for text in texts(usual)}
    with matplotlib.rc_context({"font.size": 20}):
        large = CHARTS[chart]()
        doubled = {text.get_text(): text.get_fontsize() / 2 for text in texts(large)}
    assert doubled == pytest.approx(sizes)
    assert large.get_size_inches() == pytest.approx(2 * usual.get_size_inches())


def test_no_plot_fixes_a_font_size():
    files = [
        file
        for file in (ROOT / "analysis").rglob("*.py")
        if "style.round_inputs" in file.read_text()
    ]
    assert files and not [f for f in files if re.search(r"\b(font)?size=\d", f.read_text())]


def test_a_programs_settings_outlive_the_import_and_a_matplotlibrc_does_not(tmp_path):
    (tmp_path / "matplotlibrc").write_text("lines.linewidth: 9")
    code = """import matplotlib as m; m.rcParams["font.size"] = 17
import tabletop_odds.lnoe.plots; print(m.rcParams["font.size"], m.rcParams["lines.linewidth"])"""
    assert succeed(sys.executable, "-c", code, cwd=tmp_path) == "17.0 1.5\n"
