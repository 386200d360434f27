"""Every piece of D&D advice, in a case whose answer is known beforehand."""

from itertools import product

import pandas as pd
import pytest

from helpers import prose, run, table
from tabletop_odds import InputWarning, dnd
from tabletop_odds.dnd.results import band
from tabletop_tools.app import catalogue
from tabletop_tools.dnd.read.rosters import CLASSIC, Roster
from tabletop_tools.dnd.studies import (
    difficulty,
    encounter_answer,
    encounters,
    sensitivity,
    statblocks,
)
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve


def known_survey(prices):
    """The odds of hit points lost are (XP share × price)² × count / level."""
    rows = [
        (name, count, level, xp, odds / (1 + odds), "low", "")
        for name, price in prices.items()
        for count, level, xp in product((1, 4), (1, 9), (0.3, 1))
        for odds in [(xp * price) ** 2 * count / level]
    ]
    columns = ["monster", "count", "level", "xp_share", "damage_share", "budget", "left_out"]
    return pd.DataFrame(rows, columns=columns)


@pytest.mark.filterwarnings("ignore::statsmodels.tools.sm_exceptions.PerfectSeparationWarning")
def test_our_budgets_invert_the_curve():
    """Three monsters at level 3 take a share s at an XP share of the root of s / (1 − s)."""
    curve = difficulty.fit(known_survey({f"m{n}": 1 for n in range(5)}))
    four, one = (Roster.of(CLASSIC, size) for size in (4, 1))
    third, twelfth = difficulty.by_level({2024: curve}, four, (3, 12)).to_numpy().tolist()
    assert third == [3, 670, 1000, 1400, 2400, 2024]
    assert twelfth == [12, 16_000, 25_000, 34_000, 57_000, 2024]
    assert difficulty.by_level({2024: curve}, one, (3,)).deadly[0] == 610
    assert curve.r_squared["XP alone"] < curve.r_squared[difficulty.FULLER] == pytest.approx(1)


def test_monsters_are_ranked_by_their_true_price():
    prices = {f"m{n}": 1 for n in range(200)} | {"soft": 0.5, "hard": 2, "lethal": 1000}
    ranked = difficulty.monsters(difficulty.fit(known_survey(prices)))
    assert list(ranked.monster.iloc[[0, -2, -1]]) == ["hard", "soft", "lethal"]
    assert list(ranked.xp_multiple.iloc[[0, -2]]) == pytest.approx([2, 0.5], rel=0.05)
    assert pd.isna(ranked.xp_multiple.iloc[-1])


def test_what_budgets_and_bands_mean():
    fights = pd.DataFrame({"damage_share": [n / 20 for n in range(1, 12)] + [1.0]})
    fights = fights.assign(
        budget=["low"] * 11 + ["high"],
        band=fights.damage_share.map(band),
        someone_drops=fights.damage_share * 1.5,
        wipe=fights.damage_share / 10,
    )
    [low, _] = difficulty.by_budget(fights).to_numpy()
    assert list(low[1:]) == pytest.approx([11, 0.1, 0.3, 0.5, 0.45, 0.03, 0.45, 0.03])
    bands = difficulty.by_band(fights)
    assert list(bands.iloc[2, 1:]) == pytest.approx([3, 0.525, 0.035, 0.04])


def test_the_bands_start_where_dunn_says():
    assert [band(s) for s in (0.149, 0.15, 0.299, 0.3, 0.449, 0.45, 0.699, 0.7)] == [
        *("Trivial", "Easy", "Easy", "Medium", "Medium", "Hard", "Hard", "Deadly")
    ]


def test_the_gaussian_is_tried_on_close_fights_and_its_error_is_its_optimism():
    errors = difficulty.gaussian_errors(catalogue.find("dnd_difficulty").validate({"levels": 1}))
    assert len(errors) > 10 and errors.win_probability.between(0.1, 0.9).all()
    assert list(errors.error) == list(errors.gaussian - errors.win_probability)
    it = errors[errors.kind == "1 to 4 plain monsters"].iloc[0]
    foes = {"srd": it.monster, "count": it["count"]}
    long = dnd.encounter({"preset": "average", "level": 1, "count": 4}, foes, std_error=0.005)
    assert it.win_probability == pytest.approx(long.win_probability, abs=4 * 0.5 / 1000**0.5)


def coin(name, hp=1, **more):
    return {"name": name, "hp": hp, "attacks": {"hit_chance": 0.5, "damage": 1}} | more


def test_what_the_opening_is_worth():
    """Whoever swings first wins 2/3. Surprise is a free swing, and then a fair fight."""
    lineup = DndEncounter.parse({"party": [coin("a")], "monsters": [coin("b")]})
    table = sensitivity.openings(lineup, solve(lineup))
    assert list(table.win_probability) == pytest.approx([3 / 4, 2 / 3, 1 / 2, 1 / 3, 1 / 4])


def test_the_shortcuts_know_who_is_likely_to_go_first():
    lineup = DndEncounter.parse({"party": [coin("a", initiative=10)], "monsters": [coin("b")]})
    assert encounters.party_leads(lineup) == pytest.approx((345 + 10 / 2) / 400)
    estimates = encounters.pooled_estimates(lineup, solve(lineup).win_probability)
    assert estimates.set_index("method").error["pooled hit points"] == pytest.approx(0, abs=1e-9)


def test_who_is_at_risk_and_whom_to_attack():
    monsters = [{"name": "Wall", "hp": 9}, coin("Imp")]
    lineup = DndEncounter.parse(
        {"party": [coin("Ann"), coin("Bo")], "monsters": monsters, "targeting": "list order"}
    )
    fight = solve(lineup)
    assert fight.fates[0].drop_probability > fight.fates[1].drop_probability
    kills = sensitivity.kill_orders(lineup, fight)
    assert kills.kill_order[0] == "Imp, then Wall"


def test_a_death_is_a_share_of_all_fights():
    fight = dnd.encounter([coin("Ann", death_saves=True)], [coin("Imp")], "monsters, party")
    ann = fight.fates[0]
    assert ann.drop_probability == ann.death_probability == pytest.approx(fight.wipe_probability)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({}, "Ann's damage has no type, so we ignore what Werewolf, Hybrid Form resists"),
        ({"type": "slashing"}, "Werewolf, Hybrid Form is immune to every attack"),
        ({"type": "fire"}, "2014. Nobody hides"),
    ],
)
def test_the_answer_says_what_became_of_an_immunity(damage, words):
    hero = {"name": "Ann", "hp": 9, "ac": 9, "attacks": {"to_hit": 5, "damage": 9, **damage}}
    lineup = DndEncounter.parse({"party": [hero], "monsters": "werewolf-hybrid"})
    said = encounter_answer.method(lineup, solve(lineup))
    assert words in said


def test_the_answer_says_what_is_left_out_and_what_is_simplified():
    said = statblocks.omissions([dnd.monster("gray ooze"), dnd.monster("bulette")])
    assert "Left out of Gray Ooze: Corrode Metal, part of its Pseudopod (some effects)." in said
    assert "Simplified in Bulette: burrowing (it stays above ground), Deadly Leap (it lands" in said


def test_an_attack_whose_damage_is_all_in_its_rider_is_not_untyped():
    sting = {"to_hit": 5, "damage": 0, "extra": {"damage": "d6", "type": "poison"}}
    assert not statblocks.defences(
        [dnd.Combatant(hp=1, attacks=sting)], [dnd.Combatant(srd="grick")]
    )


def test_how_many_by_hand():
    """A hero who always acts first and kills one a round is hit 0, 1, 3, 6, 10, ... times."""
    sure = {"attacks": {"hit_chance": 1, "damage": 1}}
    hero, imp = coin("Ann", 10, initiative=30) | sure, coin("Imp") | sure
    assert dnd.how_many([hero], imp) == 4
    table = sensitivity.by_count([hero], imp, around=4).set_index("count")
    assert table.damage_share.to_dict() == pytest.approx({3: 0.3, 4: 0.6, 5: 1, 6: 1})
    with pytest.warns(InputWarning, match="stops at 59"):
        assert dnd.how_many([hero | {"hp": 2000}], imp) == 59


def test_between_two_sure_wins_the_cheaper_order_is_best():
    monsters = [{"name": "Wall", "hp": 5}, coin("Imp")]
    hero = coin("Ann", 100) | {"attacks": {"hit_chance": 1, "damage": 1}}
    lineup = DndEncounter.parse({"party": [hero], "monsters": monsters})
    assert sensitivity.kill_orders(lineup, solve(lineup)).kill_order[0] == "Imp, then Wall"


def test_among_many_monsters_the_fiercest_are_tried_first():
    monsters = [
        {"name": str(n), "hp": 1, "attacks": {"hit_chance": 1, "damage": n}}
        for n in (2, 5, 1, 4, 3)
    ]
    hero = {"hp": 100, "attacks": {"hit_chance": 1, "damage": 1}}
    lineup = DndEncounter.parse({"party": [hero], "monsters": monsters, "order": "party, monsters"})
    best = sensitivity.kill_orders(lineup, solve(lineup)).kill_order[0]
    assert best == "5, then 4, then 3, then 2, then 1"


def test_going_first_in_a_duel(tmp_path):
    """It wins 2/9 of duels when acting first, and 1/9 when acting second."""
    said = run(tmp_path, "dnd_duel", first=coin("a"), second=coin("b", 2))
    assert "22.2%" in said and "first is worth **11.1 points**" in prose(
        tmp_path / "notebook.ipynb"
    )
    assert "0.460784" not in (tmp_path / "report.html").read_text()  # of the article's duel


def test_the_answer_carries_its_doubt_its_costs_and_a_story(tmp_path):
    party, dragon = "data/games/dnd/adventurers.yaml", "{srd: young red dragon, name: '*<b>*'}"
    said = run(tmp_path, "dnd_encounter", party=party, monsters=f"[{dragon}]")
    cases = table(tmp_path, "assumptions").set_index(["temper", "spacing"])["win_probability"]
    assert len(cases) == 9 and cases["ordinary", "scattered"] > cases["ordinary", "bunched"]
    assert cases["ruthless", "ordinary"] < cases["kind", "ordinary"]
    assert "Flight decides it: under a ceiling of 10 feet" in " ".join(said.split())
    spent = table(tmp_path, "resources")
    assert spent["mean_spent"].between(0, spent["available"]).all() and spent["mean_spent"].any()
    assert "against AC 18" in prose(tmp_path / "notebook.ipynb")
    assert "<b>" not in (tmp_path / "report.html").read_text()
