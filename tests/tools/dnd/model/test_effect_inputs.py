"""Effects and abilities that make no sense are refused before the fight, by field."""

import pytest

from helpers import ROOT
from tabletop_odds import InputError, dnd
from tabletop_odds.dnd import Combatant
from tabletop_tools.dnd.studies.encounters import DndEncounter


def with_effect(effect):
    return {"attacks": [{"to_hit": 5, "damage": 1, "effects": [effect]}]}


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"attacks": [{"to_hit": 5, "damage": 1, "advantage_when": "melee"}]}, "advantage_when"),
        (with_effect({"rounds": 3}), "does nothing"),
        (with_effect({"conditions": "parlyzed"}), "paralyzed"),
        (with_effect({"conditions": "prone", "save": "str"}), "save and dc"),
        (with_effect({"conditions": "prone", "save_ends": True}), "save_ends"),
        (
            with_effect({"conditions": "prone", "rounds": 1, "until": "end of its next turn"}),
            "rounds and until",
        ),
        (with_effect({"conditions": "prone", "rounds": 10**6}), "rounds"),
        (
            with_effect({"conditions": "prone", "condition_immunities": "prone"}),
            "condition_immunities",
        ),
        (with_effect({"grants": ["hasted", "slowed"]}), "grants"),
        (with_effect({"to_hit": "100d100"}), "to_hit"),
        (with_effect({"ac": 500}), "ac"),
        (with_effect({"kills": True, "rounds": 2}), "rounds"),
        ({"attacks": [{"to_hit": 5, "effects": ["prone"] * 9}]}, "effects"),
        ({"actions": [{"name": "a", "heal": 1, "bonus": True, "extra": True}]}, "bonus and extra"),
        ({"actions": [{"name": "a", "heal": 1, "concentration": True}]}, "concentration"),
        ({"slots": {"level 1": 1}, "actions": [{"name": "a", "heal": 1, "spell": 3}]}, "slots"),
        ({"reactions": [{"name": "a", "ac": 2, "halves": True}]}, "exactly one"),
        ({"legendary_actions": [{"name": "a", "heal": 1, "cost": 4}]}, "legendary_uses"),
        ({"traits": [{"grants": "advantage", "when": "bloodied"}]}, "when"),
        ({"traits": [{"bonus_damage": "1d6", "only": "undead"}]}, "only"),
        ({"attacks": [{"to_hit": 5, "damage": 1, "spell": 3}]}, "spell"),
        ({"current_hp": 11}, "current_hp"),
    ],
)
def test_refusals(fields, named):
    with pytest.raises(InputError, match=named):
        Combatant.parse({"hp": 10} | fields)


@pytest.mark.parametrize("party", ["adventurers", "champions"])
def test_the_worked_parties_can_be_written_out_and_read_back(party):
    lineup = DndEncounter.parse(
        {"party": ROOT / f"data/games/dnd/{party}.yaml", "monsters": "ogre"}
    )
    assert DndEncounter.parse(lineup.plain()) == lineup


HERO = {"hp": 40, "ac": 16, "attacks": [{"to_hit": 6, "damage": "2d6+3"}]}


def test_the_exact_method_solves_a_monsters_plain_attacks_and_says_so():
    with pytest.warns(UserWarning, match=r"leaves out Wolf's Bite \(prone\) and Pack Tactics"):
        fight = dnd.encounter([HERO], [{"srd": "wolf", "count": 3}], method="exact")
    wolves = {"hp": 11, "ac": 13, "initiative": 2, "count": 3}
    plain = dnd.encounter([HERO], [wolves | {"attacks": [{"to_hit": 4, "damage": "2d4+2"}]}])
    assert (fight.method, fight.win_probability) == ("exact", plain.win_probability)


def test_the_exact_method_refuses_what_you_wrote_yourself():
    with pytest.raises(InputError, match=r"cannot hold .*prone"):
        dnd.encounter([HERO | with_effect("prone")], "ogre", method="exact")


def test_damage_warns_of_what_it_leaves_out():
    with pytest.warns(UserWarning, match="Pack Tactics"):
        assert dnd.damage("wolf", {"ac": 15})[0] == pytest.approx(0.5)
