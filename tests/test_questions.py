"""The functions for Python give their notebooks' numbers."""

import re

import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from helpers import ROOT
from tabletop_odds import InputError, InputWarning, dice, dnd, dungeon, lnoe
from tabletop_odds.lnoe import plots
from tabletop_tools.app import catalogue

pytestmark = pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")


def result(name):
    return pd.read_csv(ROOT / f"data/results/{name}.csv")


def test_every_notebook_has_one_documented_function():
    page = (ROOT / "docs/python.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| `(\w+)\.(\w+)` \|", page, re.M)
    assert sorted(notebook for notebook, _, _ in rows) == catalogue.names()
    for _, game, name in rows:
        assert name in globals()[game].__all__ and getattr(globals()[game], name).__doc__


@pytest.mark.parametrize(
    ("ask", "table", "rows"),
    [
        (lambda: lnoe.wound_chances(6, "2-4"), "lnoe_fights/wound_chance", "zombies > 0"),
        (lambda: lnoe.sieges("Revolver"), "lnoe_weapons/sieges", "loadout == 'revolver'"),
        (lambda: dnd.compare_builds("rogue 5"), "dnd_builds/damage", "build == 'Rogue'"),
        (
            lambda: dnd.odds_by_level("goblin"),
            "dnd_atlas/atlas",
            "monster == 'goblin' and edition == 2014",
        ),
        (
            lambda: dungeon.race(["rogue", "wizard"])[["hero", "win_rate"]].rename(
                columns={"win_rate": "without_handicap"}
            ),
            "dungeon_handicaps/handicaps",
            "table == 'rogue, wizard'",
        ),
    ],
)
def test_a_table_is_its_notebooks(ask, table, rows):
    ours = ask()
    theirs = result(table).query(rows).reset_index()[list(ours)]
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False, atol=1e-9)


def test_stand_or_run():
    summary = result("lnoe_standoff/summary").set_index("quantity").value
    odds = lnoe.stand_or_run(["chainsaw", "crowbar"], zombies=3)
    assert list(odds.die) == pytest.approx([summary["die"], summary["running_die"]])


def test_harder_ratings_cost_more():
    table = dnd.difficulty(levels=1).set_index("budget")
    assert list(table.index) == ["Easy", "Medium", "Hard", "Deadly"]
    assert table.someone_drops.is_monotonic_increasing and table.std_error.between(1e-4, 0.02).all()


def test_the_reality_check_is_its_notebooks():
    ours, theirs = dnd.reality_check(fights=100), result("dnd_reality/ledger")
    assert list(ours) == list(theirs) and list(ours.subject) == list(theirs.subject)
    assert ours.ours.to_numpy() == pytest.approx(theirs.ours, rel=0.25, abs=0.03)


@pytest.mark.parametrize(
    ("text", "mean", "variance"), [("2d6+3", 10, 35 / 6), ("1d4-3", -0.5, 1.25), ("7", 7, 0)]
)
def test_a_roll_has_a_mean(text, mean, variance):
    roll = dice.parse(text)
    assert (roll.mean, roll.sd**2) == (mean, pytest.approx(variance))
    chances = roll.distribution()
    assert list(chances.index) == list(range(roll.lowest, roll.highest + 1))
    assert chances.sum() == pytest.approx(1)


def test_a_fights_distributions_are_series():
    coin = {"hp": 1, "attacks": {"hit_chance": 0.5, "damage": 1}}
    duel = dnd.duel(coin, coin)
    assert duel.losses.to_dict() == pytest.approx({0: 2 / 3, 1: 1 / 3})
    assert duel.rounds.loc[:2].to_dict() == pytest.approx({1: 3 / 4, 2: 3 / 16})


def test_the_error_of_a_drop_is_binomial_if_simulated_and_otherwise_nothing():
    coin = {"hp": 1, "attacks": {"hit_chance": 0.5, "damage": 1}}
    played, exact = (dnd.encounter([coin], [coin], method=m) for m in ("simulate", "exact"))
    assert (
        played.no_drop_std_error == pytest.approx(0.002, rel=0.01) and not exact.no_drop_std_error
    )


def test_results_display_in_jupyter():
    shown = DisplayFormatter().format
    for it in (dnd.duel("ogre", "ogre"), dnd.encounter("ogre", "ogre"), dnd.day("ogre", "wolf")):
        bundle, _ = shown(it)
        assert "<td>win_probability</td>" in bundle["text/html"] and len(bundle["text/plain"]) < 400
    assert "image/png" in shown(plots.wound_chance(lnoe.wound_chances()))[0]


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: lnoe.sieges("chainsore"), "Did you mean 'chainsaw'"),
        (lambda: lnoe.stand_or_run(health=0), "health: 0 is outside"),
        (lambda: dnd.find_fights("fighter 1", typs="undead"), "Did you mean 'types'"),
        (lambda: dungeon.advice("bard"), "unknown class 'bard'"),
        (lambda: dungeon.room_values(65), "Did you mean 65%"),
    ],
)
def test_bad_input(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_what_is_left_out_is_said():
    with pytest.warns(InputWarning, match="without Fighter's Action Surge"):
        dnd.compare_builds("fighter 5", 15)
