"""The names that a release's user docs show. The docs' examples are run by test_docs.py."""

import ast
import re
from pathlib import Path

import pytest

from helpers import succeed
from tabletop_odds import dice, dnd, dungeon, lnoe

RELEASED = {
    dice: "Roll parse",
    lnoe: "Fight fight sieges stand_or_run wound_chances",
    dungeon: "advice handicaps race room_values",
    dnd: """Attack Combatant Day Duel Encounter compare_builds damage day difficulty duel encounter
        find_fights hero how_many monster odds_by_level read reality_check""",
}


@pytest.mark.parametrize("module", RELEASED)
def test_exports(module):
    assert set(RELEASED[module].split()) <= set(module.__all__) <= set(dir(module))
    assert all(getattr(module, name).__name__ == name for name in module.__all__)


@pytest.mark.parametrize("game", [lnoe, dnd, dungeon])
def test_a_stub_tells_editors_where_each_name_is(game):
    imports = ast.parse(Path(game.__file__).with_suffix(".pyi").read_text()).body
    homes = {it.name: line.module for line in imports for it in line.names}
    assert homes == {name: getattr(game, name).__module__ for name in game.__all__}


def test_a_combatant_can_be_made_by_name():
    guard = dnd.Combatant(hp=11, ac=16, attacks=[dnd.Attack(to_hit=3, damage="1d6+1")])
    assert dnd.Combatant(srd="ogre").hp == 59
    assert isinstance(dnd.duel(guard, dnd.Combatant(srd="ogre")), dnd.Duel)


def test_make_targets():
    released = "all book explore test lint run bench lab lock clean help"
    assert set(released.split()) <= set(re.findall(r"^make (\w+)", succeed("make", "help"), re.M))
