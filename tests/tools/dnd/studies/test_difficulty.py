"""The official ratings, the survey of real heroes, the atlas and the reality check."""

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.read import bestiary, rosters
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.sim.records import LUCKS
from tabletop_tools.dnd.sim.rules.fights import LUCK
from tabletop_tools.dnd.sim.setup import CreatureCache, set_out
from tabletop_tools.dnd.sim.simulation import Player, trial, unflattered, without_luck
from tabletop_tools.dnd.studies import atlas, difficulty, difficulty_answer, reality
from tabletop_tools.dnd.studies.atlas import DndAtlas
from tabletop_tools.dnd.studies.difficulty import DndDifficulty, Survey
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

SURVEY = {"party": CLASSIC, "edition": 2014}
SURVEY |= {"levels": "1-20", "party_size": 4, "fights": 100, "seed": 1, "monster": "ogre"}


def committed(notebook, name):
    return pd.read_csv(ROOT / "data/results" / notebook / f"{name}.csv", keep_default_na=False)


def test_the_rulebooks_own_examples():
    """2014's worked party, and 5.2, Combat Encounter Difficulty."""
    assert list(budgets.budgets([3, 3, 3, 2], 2014).values()) == [275, 550, 825, 1400]
    assert budgets.budgets([1] * 4, 2024)["low"] == 200
    assert budgets.budgets([3] * 5, 2024)["moderate"] == 1125
    assert budgets.budgets([15] * 6, 2024)["high"] == 46_800


@pytest.mark.parametrize(
    ("monsters", "heroes", "times"),
    [
        (1, 4, 1),
        (2, 3, 1.5),
        (6, 5, 2),
        (7, 4, 2.5),
        (15, 4, 4),
        (1, 2, 1.5),
        (1, 6, 0.5),
        (15, 1, 5),
    ],
)
def test_only_2014_multiplies_a_group(monsters, heroes, times):
    assert [budgets.multiplier(monsters, heroes, year) for year in (2014, 2024)] == [times, 1]


def test_a_rating_starts_at_its_figure_in_2014_and_ends_there_in_2024():
    def rated(year):
        return [budgets.rating(xp, [5] * 4, year) for xp in (1999, 2000, 2001)]

    assert rated(2014) == ["Easy", "Medium", "Medium"]
    assert rated(2024) == ["low", "low", "moderate"]


def test_every_surveyed_fight_has_the_rating_that_its_edition_gives_it():
    fights = committed("dnd_difficulty", "difficulty")
    for it in fights.to_dict("records"):
        year, count = it["edition"], it["count"]
        xp = rosters.group(it["key"], 1, year).xp * count * budgets.multiplier(count, 4, year)
        assert budgets.rating(xp, [it["level"]] * 4, year) == it["budget"]
    assert set(fights["level"]) == set(range(1, 21))


def test_only_monsters_played_whole_are_rated():
    fights = committed("dnd_difficulty", "difficulty")
    partial = fights[fights["left_out"] != ""][["edition", "monster"]]
    assert len(partial) and partial.merge(committed("dnd_difficulty", "monsters")).empty
    assert len(difficulty.played_whole(fights)) == len(fights) - len(partial)


def test_a_quick_count_agrees_with_a_long_one():
    survey = Survey(Roster.of([{"preset": "average", "count": 4}]), [3], [2014], 20_000, 1)
    staged = pd.DataFrame([{"edition": 2014, "level": 3, "key": "ogre", "count": 3}])
    [quick] = survey.play({"plain": survey.roster}, staged).to_dict("records")
    long = dnd.encounter({"preset": "average", "level": 3, "count": 4}, "3 ogres")
    error = np.hypot(quick["std_error"], long.std_error)
    assert abs(quick["wipe"] - long.wipe_probability) < 4 * error
    assert quick["damage_share"] == pytest.approx(long.damage_share, abs=0.01)


def test_taking_out_the_luck_saves_fights_and_keeps_the_error_true():
    party = {"preset": "average", "level": 3, "count": 4}
    club = {"to_hit": 6, "damage": "2d8+4"}
    ogres = {"count": 3, "hp": 59, "ac": 11, "initiative": -1, "attacks": club}
    fight = DndEncounter.parse({"party": party, "monsters": ogres, "targeting": "list order"})
    exact = solve(fight)
    quick = [trial(fight.model_copy(update={"seed": 1000 * n}), error=0.025) for n in range(200)]
    misses = np.array([it.wipe for it in quick]) - exact.wipe_probability
    assert exact.method == "exact" and abs(misses.mean()) < 3 * 0.025 / 200**0.5
    assert 0.02 < misses.std() < 0.025 * (1 + 3 / 400**0.5)
    plain_count = exact.wipe_probability * exact.win_probability / 0.025**2
    assert np.mean([it.fights for it in quick]) < 0.8 * plain_count


@pytest.mark.parametrize("chance", [0.08, 0.15, 0.85])
def test_stopping_when_a_chance_looks_sure_does_not_flatter_it(chance):
    plays = np.arange(1, 500)
    seen = (np.random.default_rng(1).random((10_000, len(plays))) < chance).cumsum(axis=1)
    hedged = (seen + 1) / (plays + 2)
    sure = (plays >= 50) & (hedged * (1 - hedged) / plays <= atlas.STANDARD_ERROR**2)
    stops = [(row[at] / plays[at], plays[at]) for row, at in zip(seen, sure.argmax(1), strict=True)]
    counted, corrected = np.mean([(p, unflattered(np.array([p]), n)[0]) for p, n in stops], axis=0)
    assert abs(corrected - chance) < 0.003 < abs(counted - chance)


@pytest.mark.parametrize("edition", [2014, 2024])
def test_luck_has_a_mean_of_nothing(edition):
    party = "barbarian 7, bard 7, cleric 7, rogue 7"
    cached, plays = CreatureCache(), 20_000
    lineup = DndEncounter.parse(
        {"party": party, "monsters": "young red dragon, mage, 2 wolves", "edition": edition}
    )
    fight = set_out(lineup, cached)
    fight.luck, fight.early_luck = [0.0] * 2 * LUCKS, [0.0] * 2 * LUCKS
    luck = Player(fight, cached)(1, plays)[0][:, LUCK:]
    assert (abs(luck.mean(axis=0)) <= 4 * luck.std(axis=0) / plays**0.5).all()
    assert np.count_nonzero(luck.std(axis=0)) >= 14


def test_luck_that_never_varied_explains_nothing():
    happened = np.arange(100) < 40
    assert without_luck(happened, np.full((100, 1), -50))[0] == pytest.approx(0.4)


def test_a_spent_party_has_nothing_left_but_its_mage_armor():
    party = Roster.of(CLASSIC)._replace(change="spent").heroes(9, 2014)
    spent = dnd.encounter(party, "troll").spent
    assert [it.resource for it in spent if it.mean_spent] in ([], ["Mage Armor"])


def test_heroes_with_levels_are_surveyed_at_those():
    p = DndDifficulty.parse(SURVEY | {"party": "fighter 3, wizard 5"})
    assert p.levels == (4,) and p.roster.levels(4) == [3, 5]


def test_a_party_with_no_level_is_refused():
    with pytest.raises(InputError, match="level"):
        DndDifficulty.parse(SURVEY | {"party": [{"hp": 30, "ac": 15}]})


def test_your_own_party_is_surveyed_and_named_as_typed(tmp_path):
    (tmp_path / "ours.csv").write_text("name,class,level,hp\n*Ada*,paladin,4,40\nBo,bard,3,\n")
    p = DndDifficulty.parse(SURVEY | {"party": str(tmp_path / "ours.csv"), "edition": 2024})
    assert [(it.hp, it.edition) for it in p.roster.heroes(4, 2024)] == [(40, 2024), (24, 2024)]
    staged = Survey(p.roster, p.levels, p.edition, p.fights, p.seed).staged()
    assert set(staged["budget"]) == {"low", "moderate", "high"}
    said = difficulty_answer.assumptions(p)
    assert "and Bo, at levels 3 to 4" in said and "*Ada*" not in said


def test_the_atlas_has_every_fight_within_its_error():
    fights = committed("dnd_atlas", "atlas")
    assert len(fights) == 20 * 8 * sum(len(bestiary.keys(year)) for year in (2014, 2024))
    assert fights["std_error"].max() <= 0.025
    assert (fights["wipe"] <= fights["someone_drops"]).all()
    assert (fights["wipe"] + fights["win_probability"] <= 1.0011).all()


def test_a_page_of_the_atlas_repeats_and_agrees_with_long_runs():
    page = atlas.Atlas.classic().run([(2014, "owlbear")])
    kept = pd.read_csv(ROOT / "data/results/dnd_atlas/atlas.csv")
    kept = kept.query("edition == 2014 and monster == 'owlbear'")
    pd.testing.assert_frame_equal(page, kept.reset_index(drop=True))
    settled, played = page[page["fights"] == 0], page[page["fights"] > 0]
    assert len(settled) > len(played) > 0
    for it in pd.concat([settled[::40], played[::12]]).to_dict("records"):
        party = [{"class": name, "level": it["level"]} for name in CLASSIC]
        fight = DndEncounter.parse(
            {"party": party, "monsters": {"srd": "owlbear", "count": it["count"]}}
        )
        long = solve(fight, error=0.005)
        assert abs(it["wipe"] - long.wipe_probability) < 3 * atlas.STANDARD_ERROR
        assert abs(it["someone_drops"] - 1 + long.no_drop_probability) < 3 * atlas.STANDARD_ERROR


def test_the_atlas_names_an_unknown_monster():
    with pytest.raises(InputError, match="ogre"):
        DndAtlas.parse(
            {"monsters": "ogrre", "levels": 1, "seed": 1, "party": CLASSIC, "edition": 2014}
        )


def test_every_wide_gap_is_explained_and_every_note_is_needed():
    ledger = committed("dnd_reality", "ledger")
    assert set(ledger["verdict"]) == {"close", "explained"}
    assert set(ledger["note"]) - {""} == set(reality.notes().values())


def test_a_note_explains_a_gap_only_in_its_own_direction():
    rows = [("damage", "Dunn", "barbarian", 5, ours, 100) for ours in (125, 126, 74)]
    assert list(reality.ledger(rows)["verdict"]) == ["close", "explained", "unexplained"]
