"""A user's fields on a class, a bestiary monster or a file; and what else a typed side means."""

import pytest

from helpers import ROOT
from tabletop_odds import InputError, InputWarning, dnd
from tabletop_tools.dnd.studies.encounters import DndEncounter

SAVED = ROOT / "tests/saved/v2"
POKE = {"to_hit": 5, "damage": "1d4"}
MINE = {
    "traits": {"name": "Mine", "save_advantage": "concentration"},
    "actions": {"name": "Mine", "attacks": [POKE]},
    "legendary_actions": {"name": "Mine", "attacks": [POKE]},
    "reactions": {"name": "Mine", "ac": 2},
    "smites": {"name": "Mine", "damage": "1d6"},
    "recovery": {"name": "Mine", "restores": "spell slots", "amount": 1},
    "resistances": "thunder",
    "immunities": "thunder",
    "condition_immunities": "deafened",
}
PALADIN = {"class": "paladin", "level": 7}
HAG = {"file": str(ROOT / "examples/mire_hag.txt")}


def made(fields):
    return DndEncounter.parse({"party": [fields], "monsters": "ogre"}).party[0]


def names(items):
    return [it.name for it in items]


@pytest.mark.parametrize("field", MINE)
@pytest.mark.parametrize("base", [PALADIN, {"class": "wizard", "level": 9}, {"srd": "lich"}])
def test_a_list_adds_to_its_own(base, field):
    own, more = made(base), made(base | {field: [MINE[field]]})
    assert getattr(more, field)[:-1] == getattr(own, field)
    assert more.model_copy(update={field: getattr(own, field)}).plain() == own.plain()


def test_a_list_adds_to_a_files_own():
    more = made(HAG | {"actions": [MINE["actions"]]})
    assert names(more.actions) == [*names(made(HAG).actions), "Mine"]


def test_one_of_the_same_name_replaces():
    aura = {"name": "aura of protection", "saves": 5}
    traits = made(PALADIN | {"traits": [aura]}).traits
    assert [it.saves.lowest for it in traits if it.saves] == [5]
    assert len(traits) == len(made(PALADIN).traits)


def test_without_removes_and_an_empty_list_clears():
    assert names(made(PALADIN | {"without": ["aura of protection"]}).traits) == ["Aura of Devotion"]
    assert made(PALADIN | {"traits": []}).traits == ()
    assert "fire" not in made({"srd": "pit fiend", "without": "fire"}).immunities
    with pytest.raises(InputError, match="Aura of Protection"):
        made(PALADIN | {"without": ["aura of protecton"]})


def test_attacks_and_numbers_replace():
    troll = made({"srd": "troll", "attacks": [POKE], "hp": 9})
    assert (len(troll.attacks), troll.hp) == (1, 9)


def test_what_a_change_leaves_unusable_is_named():
    with pytest.warns(InputWarning, match="can no longer use .*Fireball"):
        wizard = made({"class": "wizard", "level": 5, "slots": {"level 1": 4}})
    assert "Fireball" not in names(wizard.actions)


def test_one_more_legendary_attack_makes_a_dragon_no_safer():
    party, dragon = "fighter 8, cleric 8, rogue 8, wizard 8", {"srd": "adult white dragon"}
    own, more = (
        dnd.encounter(party, [dragon | it], std_error=0.01)
        for it in ({}, {"legendary": [{"to_hit": 11, "damage": "2d8+6"}]})
    )
    assert more.damage_share > own.damage_share


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
def test_a_party_of_the_second_release_opens_with_nothing_doubled():
    """That release made people copy out a class's abilities in order to add one."""
    paladin, wizard, fighter = DndEncounter.parse(
        {"party": str(SAVED / "party.yaml"), "monsters": "ogre"}
    ).party
    assert names(paladin.traits) == ["Aura of Protection", "Aura of Devotion", None]
    assert names(paladin.smites) == ["Divine Smite"]
    assert names(wizard.actions).count("Magic Missile") == 1
    assert (wizard.slots, wizard.reactions) == ({"level 1": 4}, ())
    assert fighter.resistances == ("fire",)


@pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")
def test_a_sheet_and_a_class_file_of_the_second_release_open_whole():
    party = DndEncounter.parse({"party": str(SAVED / "party.csv"), "monsters": "ogre"}).party
    assert names(party) == ["Front", "Healer", "Scout", "Blaster"]
    assert (party[0].hp, party[0].attacks[0].name, party[1].ac) == (49, "greataxe", 18)
    saved = made({"class": str(SAVED / "paladin_class.yaml"), "level": 7})
    ours = made(PALADIN).plain()
    actions = {it["name"]: it for it in ours["actions"]}  # That file has no later mends.
    del actions["Sacred Weapon"]["effects"][0]["to_hit_when"]
    del actions["Lay on Hands"]["range"], actions["Turn the Unholy"]["attacks"][0]["magical"]
    worded = {
        "about": ours["about"][:3],
        "simplified": list(saved.simplified),
    }  # Dueling is no feat.
    assert saved.plain() == ours | worded and len(saved.simplified) == len(ours["simplified"])


def test_what_was_spent_may_be_named_by_an_ability_that_draws_on_it():
    """In the second release, Land's Aid had uses of its own."""
    druid = dnd.hero("druid", 6, 2024, spent={"Land's Aid": 2})
    assert druid.resource("Land's Aid") == "wild shape"


@pytest.mark.parametrize("field", [{"alignment": "neutral"}, {"distance": 120}])
def test_an_unknown_field_gets_no_far_fetched_suggestion(field):
    with pytest.raises(InputError) as refusal:
        made(PALADIN | field)
    assert "did you mean" not in str(refusal.value).lower()


def test_a_blank_hit_points_cell_is_called_that(tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("name,hp,ac,to_hit,damage\nFighter,,18,5,1d8+3\n")
    with pytest.raises(InputError, match="hit points") as refusal:
        dnd.encounter(str(sheet), "ogre")
    assert "wight" not in str(refusal.value)


@pytest.mark.parametrize("field", ["name", "monster"])
def test_a_bestiary_monster_under_the_wrong_field_is_pointed_to_the_right_one(field):
    with pytest.raises(InputError, match="write `srd: ogre`"):
        dnd.encounter("fighter 5", [{field: "ogre", "count": 3}])


def test_a_death_burst_can_be_taken_away():
    assert dnd.monster("magmin").death_burst
    assert dnd.Combatant(srd="magmin", without="death burst").death_burst is None
