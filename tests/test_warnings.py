"""Input that is ignored, or perhaps misread, is named in the answer itself."""

import json
import re
import warnings

import pytest

from helpers import ROOT, run, table
from tabletop_odds import InputError, InputWarning, dnd
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.app import catalogue, runner
from tabletop_tools.dnd.read import bestiary

SWORD = {"to_hit": 5, "damage": "1d8"}
BLAST = {"save": "dex", "dc": 12, "damage": "2d6"}
HEAL = {"name": "mend", "heal": 3, "self_only": True, "targets": 2}
RAKE = {"name": "rake", "dice": 1}
TRAP = {"level": 1, "kind": "cage", "rogue": 7}
GOLD = {"level": 1, "gp": 5}


def hero(**fields):
    return {"party": [{"name": "Ann", "hp": 9, "ac": 12, "attacks": SWORD} | fields]}


@pytest.mark.parametrize(
    ("notebook", "given", "message"),
    [
        ("dnd_encounter", {"party": "2 ogres", "monsters": "fighter 5"}, "the sides swapped"),
        ("dnd_encounter", hero(attacks=[]), "Ann has no attack"),
        ("dnd_encounter", hero(attacks=BLAST, once_per_turn="2d6"), "Ann's once_per_turn does no"),
        ("dnd_encounter", hero(regeneration_stopped_by="fire"), "stopped_by does nothing"),
        ("dnd_encounter", hero(slots={"third": 2}), "Ann's third slots do nothing"),
        ("dnd_encounter", hero(actions=[HEAL]), "mend is self_only"),
        ("dnd_encounter", hero(saves={"dex": 1, "dexterity": 7}), "dex: 1 and dexterity: 7"),
        (
            "dnd_encounter",
            {"party": {"class": "monk", "level": 1, "dex": 12, "dexterity": 16}},
            "dex: '12' and dexterity: '16'",
        ),
        ("dnd_encounter", {"party": "half-orc barbarian 5"}, "'half-orc' is ignored, as every"),
        ("dnd_encounter", {"monsters": {"srd": "ogre", "HP": 5, "hp": 7}}, "HP: 5 and hp: 7"),
        ("dnd_encounter", {"monsters": {"srd": "ogre", "area_targets": 3}}, "nothing for Ogre"),
        ("dnd_encounter", {"targeting": {"Party": "weakest", "party": "random"}}, "both Party"),
        ("dnd_difficulty", {"monster": {"srd": "ogre", "count": 3}}, "count does nothing"),
        ("lnoe_weapons", {"cards": [RAKE]}, "rake does nothing, as no loadout"),
        (
            "lnoe_weapons",
            {"cards": [RAKE, {"name": "Rake!", "dice": 2}], "loadouts": "rake"},
            r"cards 1 \(rake\) and 2 \(rake!\)",
        ),
        ("lnoe_weapons", {"loadouts": "chainsaw+crowbar+revolver"}, "3 weapons, and the limit"),
        ("lnoe_weapons", {"loadouts": "first aid kit", "health": 1}, "Healing does nothing"),
        ("lnoe_standoff", {"loadout": "crowbar+ammo+ammo+torch+gasoline"}, "5 items, and the"),
        ("lnoe_standoff", {"loadout": "heroic resolve", "zombies": 1}, "needs 2 zombies"),
        ("dungeon_strategy", {"heroes": "rogue", "plan": {"cleric": 2}}, "cleric's plan does no"),
        ("dungeon_strategy", {"heroes": "rogue", "gold_to_win": {"wizard": 9}}, "wizard's gold"),
        ("dungeon_strategy", {"plan": {"rogue": "2; rest"}}, "rest does nothing"),
        ("dungeon_strategy", {"plan": {"rogue": 2, "ROGUE": 3}}, "rogue: 2 and ROGUE: 3"),
        ("dungeon_levels", {"monsters": [TRAP], "treasures": [GOLD]}, "a trap is no fight"),
        (
            "dungeon_levels",
            {
                "monsters": [{"level": 1, "kind": "cage"}],
                "treasures": [GOLD | {"plus_two_from": 9}],
            },
            "it is no sword",
        ),
    ],
)
def test_what_does_nothing_is_named(notebook, given, message):
    with collect_warnings() as warned:
        catalogue.find(notebook).validate(given)
    assert len(warned) == 1 and re.search(message, warned[0])


def test_sound_input_draws_no_warning():
    with collect_warnings() as warned:
        for name in catalogue.names():
            catalogue.find(name).validate({})
        for file in (ROOT / "examples").glob("*.yaml"):
            catalogue.find(file.read_text().split()[3]).validate(runner.gather([file], []))
        for monster in map(dnd.Combatant.parse, bestiary.keys()):
            assert monster.hp
        everyone = {"heroes": "rogue", "plan": "2, 1", "gold_to_win": 5000}
        catalogue.find("dungeon_strategy").validate(everyone)
    assert not warned


def test_a_parameter_set_twice_in_one_place(tmp_path):
    (tmp_path / "p.yaml").write_text("hero dice: 3\nhero_dice: 4\nmax_zombies: 2\n")
    with collect_warnings() as warned:
        given = runner.gather([tmp_path / "p.yaml"], [("max_zombies", "5")])
    assert given == {"hero_dice": "4", "max_zombies": "5"}
    assert len(warned) == 1 and "hero dice: '3' and hero_dice: '4'" in warned[0]


def test_python_gets_a_real_warning_and_others_pass_through():
    with pytest.warns(InputWarning, match="Ann has no attack"):
        assert dnd.encounter(hero(attacks=[])["party"], "ogre").win_probability == 0
    with warnings.catch_warnings(record=True) as shown, collect_warnings() as warned:
        warnings.simplefilter("always")
        warnings.warn("not ours", stacklevel=1)
    assert len(shown) == 1 and not warned


def test_warnings_reach_the_printed_answer_and_the_report(tmp_path):
    rows = ["name,hp,ac,to_hit,damage", *["Fighter,44,18,7,1d8+4"] * 2, "<b>Bard,20,12,,"]
    (tmp_path / "party.csv").write_text("\n".join(rows))
    out = tmp_path / "out"
    said = run(out, "dnd_encounter", party=tmp_path / "party.csv", monsters="ogre")
    report = (out / "report.html").read_text()
    for words in ("row 2 and row 3 both describe Fighter", "Bard has no attack"):
        assert said.count(words) == report.count(words) == 1
    assert "<b>" not in report and len(table(out, "combatants")) == 4


def test_a_monster_that_cannot_be_hit_is_refused_before_the_survey():
    monster = json.dumps({"hp": 9, "attacks": SWORD})
    with pytest.raises(InputError, match=r"^monster: .*has no ac"):
        catalogue.find("dnd_difficulty").validate({"monster": monster})
