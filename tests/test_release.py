"""What was released keeps working: copies of its notebooks, and its names, flags and columns."""

import inspect
import re

import pandas as pd
import pytest
import yaml

import tabletop_odds
from helpers import ROOT, run, succeed
from tabletop_odds import dice, dnd, lnoe
from tabletop_odds.dnd.claims import FIRST
from tabletop_tools.app import catalogue

V1 = ROOT / "tests/saved/v1"
TABLES = yaml.safe_load((V1 / "tables.yaml").read_text())
SMALL = {
    "lnoe_fights": ({"max_zombies": 3}, "42.1%"),
    "lnoe_weapons": ({"loadouts": "bare, crowbar", "zombies": 2}, "crowbar, at 74.5%"),
    "dnd_duel": ({}, "89.9%"),
    "dnd_encounter": ({"order": "party, monsters", "targeting": "list order"}, "wins 72.5%"),
    "dnd_difficulty": ({"levels": 1, "fights": 100}, "party of 4"),
    "dungeon_levels": ({}, "level 2 for the rogue (534 gp)"),
    "dungeon_strategy": ({"games": 10, "players": 2, "gold_to_win": 2000}, "Wizard: level"),
}


def assert_released_columns(name, folder):
    """New columns may follow the released ones, but never come between them."""
    for table, columns in TABLES[name].items():
        assert list(pd.read_csv(folder / f"{table}.csv"))[: len(columns)] == columns, table


@pytest.mark.parametrize("name", TABLES)
def test_a_copy_of_a_released_notebook_runs(tmp_path, name):
    parameters, answer = SMALL[name]
    assert answer in run(tmp_path, V1 / f"notebooks/{name}.ipynb", **parameters)
    assert_released_columns(name, tmp_path / "tables")


def test_a_released_duel_too_plays_spells(tmp_path):
    said = run(tmp_path, V1 / "notebooks/dnd_duel.ipynb", second="mage")
    assert f"beats Mage {dnd.duel(FIRST, 'mage').win_probability:.1%}" in said


@pytest.mark.parametrize("name", TABLES)
def test_a_notebook_keeps_its_parameters_and_columns(name):
    released = catalogue.find(str(V1 / f"notebooks/{name}.ipynb"))
    assert set(released.defaults) <= set(catalogue.find(name).defaults)
    assert_released_columns(name, ROOT / "data/results" / name)


@pytest.mark.parametrize(
    ("module", "names"),
    [
        (tabletop_odds, "InputError"),
        (dice, "Roll parse"),
        (lnoe, "Fight fight"),
        (dnd, "Attack Combatant Duel Encounter duel encounter how_many"),
    ],
)
def test_exports(module, names):
    assert all(name in module.__all__ and getattr(module, name) for name in names.split())


@pytest.mark.parametrize(
    ("function", "released"),
    [
        (dice.parse, "expression"),
        (lnoe.fight, "zombie_dice=1, hero_dice=2"),
        (dnd.duel, "first, second"),
        (dnd.Duel, "win_probability, ends_in_round, damage_taken, total_hp, std_error, first,"),
        (dnd.Encounter, "win_probability, ends_in_round, damage_taken, total_hp, std_error, wipe_"),
        (dnd.how_many, "party, monster, win_chance=0.95"),
        (
            dnd.encounter,
            "party, monsters, order='rolled', *, targeting='sensible', surprised='nobody', "
            "method='auto', seed=1",
        ),
    ],
)
def test_arguments(function, released):
    parameters = inspect.signature(function).parameters.values()
    now = inspect.Signature([p.replace(annotation=p.empty) for p in parameters])
    assert str(now).startswith(f"({released}")


def test_results_keep_their_attributes():
    ogre = dnd.Combatant(srd="ogre")
    guard = dnd.Combatant(hp=11, ac=16, attacks=[dnd.Attack(to_hit=3, damage="1d6+1")])
    duel, fight = dnd.duel(guard, ogre), dnd.encounter([guard], [ogre])
    shared = """win_probability std_error ends_in_round mean_rounds damage_taken damage_taken_mean
        damage_taken_sd total_hp damage_share difficulty summary final_damage bands """
    released = {
        duel: shared + "first second turn_damage reaches wins length_in_half_rounds by_round "
        "damage_by_round rounds_shown",
        fight: shared + "wipe_probability no_drop_probability unfinished_probability fates method "
        "reason combatants length",
    }
    assert not [n for result in released for n in released[result].split() if n not in dir(result)]
    assert isinstance(duel, dnd.Duel) and isinstance(fight, dnd.Encounter)
    assert isinstance(duel.second, dnd.Combatant) and duel.second == ogre and ogre.hp == 59
    assert list(fight.summary().quantity)[:9] == [
        *("win_probability", "std_error", "mean_rounds", "damage_taken_mean", "damage_taken_sd"),
        *("damage_share", "wipe_probability", "no_drop_probability", "unfinished_probability"),
    ]
    assert lnoe.fight()._asdict() == {"defend": 110, "kill": 15, "wound": 91}
    assert (dice.parse("2d6+1").lowest, dice.parse("2d6+1").highest) == (3, 13)
    assert issubclass(tabletop_odds.InputError, ValueError)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], "list run copy bestiary --version -h"),
        (["run"], "NOTEBOOK -p -f --out"),
        (["list"], "NOTEBOOKS"),
        (["copy"], "FOLDER"),
        (["bestiary"], "WORDS"),
    ],
)
def test_commands_and_flags(command, words):
    shown = re.findall(r"[-\w]+", succeed("tabletop-odds", *command, "--help"))
    assert set(words.split()) <= set(shown)


def test_make_targets():
    released = "all book explore test lint run bench lab lock clean help"
    assert set(released.split()) <= set(re.findall(r"^make (\w+)", succeed("make", "help"), re.M))
