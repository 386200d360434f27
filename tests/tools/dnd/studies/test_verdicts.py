"""Whose risk an answer reports, and the word that it gives for it."""

import itertools

import pytest

from helpers import ROOT, printed, table
from scripted import armed, sure
from tabletop_odds import InputError, dnd
from tabletop_odds.dnd.results import BANDS, band
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.results import verdict
from tabletop_tools.dnd.studies import encounter_answer
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

PARTY = "fighter 9, cleric 9, rogue 9, wizard 9"


def quickly(party, monsters, **options):
    return dnd.encounter(party, monsters, std_error=0.01, **options)


def test_a_cat_fights_but_is_no_hero():
    alone, with_cat = (quickly(party, "6 bugbears") for party in (PARTY, f"{PARTY}, cat"))
    cat = with_cat.combatants().set_index("name").loc["Cat"]
    assert cat["side"] == "allies" and cat["drop_probability"] > 0.2
    assert with_cat.total_hp == alone.total_hp
    assert with_cat.no_drop_probability > alone.no_drop_probability - 0.02


def test_anyone_can_be_called_an_ally_or_a_hero():
    party = ["fighter 5", {"class": "rogue", "level": 5, "ally": True}]
    party += [{"srd": "knight", "ally": False}]
    sides = quickly(party, "ogre").combatants().set_index("name")["side"]
    assert list(sides[["Fighter", "Rogue", "Knight"]]) == ["party", "allies", "party"]
    with pytest.raises(InputError, match="everyone in the party is an ally"):
        quickly(party[1:2], "ogre")


def test_a_party_of_monsters_are_its_heroes():
    assert set(quickly("knight, 2 guards", "ogre").combatants()["side"]) == {"party", "monsters"}


def test_it_is_a_wipe_when_only_allies_are_left():
    party = [{"name": "h", "hp": 5}, armed(sure(50), name="a", hp=50, ally=True)]
    monster = armed(sure(5), name="m", hp=50)
    fight = dnd.encounter(party, [monster], "m, a, h", targeting="list order")
    assert (fight.wipe_probability, fight.hp_lost_mean) == (1, 5)


def test_allies_are_left_out_of_the_official_budgets():
    p = DndEncounter.parse({"party": f"{PARTY}, 2 mastiffs", "monsters": "6 ogres"})
    said = " ".join(encounter_answer.method(p, solve(p, error=0.02)).split())
    rating = budgets.official(
        DndEncounter.parse({"party": PARTY, "monsters": "ogre"}).party, p.sides[1], 2014
    )
    assert "Allies, who are not heroes" in said and " ".join(rating.split()) in said


def test_hp_is_the_maximum_of_one_who_starts_hurt():
    hurt = quickly([{"class": "cleric", "level": 5, "current_hp": 5}], "kobold").combatants()
    assert hurt["hp"][0] == dnd.hero("cleric", 5).hp


def test_a_verdict_never_softens_as_a_cost_or_a_risk_grows():
    steps = [n / 20 for n in range(21)]
    for cost, drop, wipe in itertools.product(steps, repeat=3):
        word = verdict(cost, drop, wipe)
        assert BANDS[word] >= BANDS[band(cost)]
        assert drop < 0.15 or word not in ("Trivial", "Easy")
        for worse in [
            (cost + 0.05, drop, wipe),
            (cost, drop + 0.05, wipe),
            (cost, drop, wipe + 0.05),
        ]:
            assert BANDS[verdict(*worse)] >= BANDS[word]


def test_a_fire_giant_who_is_likely_to_drop_someone_is_not_easy():
    fight = quickly("fighter 7, cleric 7, rogue 7, wizard 7", "fire giant", edition=2024)
    assert band(fight.damage_share) == "Easy" and fight.no_drop_probability < 0.85
    assert fight.difficulty in ("Medium", "Hard")


def test_a_casters_duel_is_played_in_full(tmp_path):
    duel = dnd.duel("wizard 5", "ogre")
    assert duel.win_probability > 0.9 > 0.2 > duel.usual_win_probability
    assert duel.summary().set_index("quantity")["value"]["win_probability"] == duel.win_probability
    duellists = "-p", "first", "wizard 5", "-p", "second", "ogre"
    printed("sweep", "dnd_duel", "first.level", 5, 6, *duellists, "--out", tmp_path)
    rows = table(tmp_path, "summary").query("quantity == 'win_probability'")
    assert rows["value"].iloc[0] == pytest.approx(duel.win_probability)
    assert duel.win_probability == pytest.approx(table(tmp_path, "headline")["value"][0])


def test_heroes_with_no_healing_make_death_saves_in_a_day():
    party = ROOT / "examples/party.csv"
    day = dnd.day(party, "3 ogres; 2 ogres; 2 ogres", targeting="list order")
    assert day.no_loss_probability < day.win_probability - 0.03
