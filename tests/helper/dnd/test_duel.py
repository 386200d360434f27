import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oracles
from helpers import FIRST, ROOT, SECOND
from tabletop_odds import InputError, dnd
from tabletop_odds.dnd import claims, shortcuts
from tabletop_odds.inputs.errors import collect_warnings


def test_the_articles_duel():
    fight = dnd.duel(FIRST, SECOND)
    assert fight.win_probability == pytest.approx(0.899058, abs=5e-7)
    assert fight.mean_rounds == pytest.approx(3.204369, abs=5e-7)
    assert fight.length_in_half_rounds == pytest.approx((2.75484, 0.84365), abs=5e-6)
    assert fight.damage_taken_mean == pytest.approx(15.49616, abs=5e-6)
    assert fight.damage_taken_sd == pytest.approx(8.83226, abs=5e-6)
    assert 1 - dnd.duel(SECOND, FIRST).win_probability == pytest.approx(0.729730, abs=5e-7)


def test_the_articles_own_duellists_are_those_of_the_full_rules():
    read = dnd.duel(FIRST, SECOND)
    assert read.first.turn == pytest.approx(claims.FIRST.turn)
    assert read.second.turn == pytest.approx(claims.SECOND.turn)


def test_a_hit_chance_includes_crits():
    first = {"hp": 30, "attacks": [{"count": 2, "hit_chance": 0.65, "damage": "d6+4"}]}
    second = {"hp": 30, "attacks": [{"hit_chance": 0.65, "damage": "d8+5"}]}
    assert dnd.duel(first, second).win_probability == pytest.approx(0.880267, abs=5e-7)


side = st.tuples(
    st.integers(1, 25),
    st.integers(1, 3),
    st.integers(4, 9),
    st.integers(0, 4),
    st.integers(18, 20),
    st.booleans(),
)


@settings(max_examples=20)
@given(side, side)
def test_duels_match_icepool(a, b):
    ours, theirs = [], []
    for hp, count, to_hit, bonus, crit_range, advantage in (a, b):
        attack = {"count": count, "to_hit": to_hit, "damage": f"d8+{bonus}"}
        ours.append(
            {
                "hp": hp,
                "ac": 12,
                "attacks": [attack | {"crit_range": crit_range, "advantage": advantage}],
            }
        )
        theirs += [count @ oracles.attack(to_hit, 12, 1, 8, bonus, crit_range, advantage), hp]
    fight = dnd.duel(*ours)
    assert fight.win_probability == pytest.approx(oracles.duel(*theirs), abs=1e-10)
    assert fight.damage_taken.sum() == pytest.approx(1, abs=1e-11)


def test_damage_by_round_is_not_capped():
    damage = pd.read_csv(ROOT / "data/results/dnd_duel/damage_by_round.csv")
    assert list(damage.groupby(["combatant", "round"]).probability.sum()) == pytest.approx([1] * 12)
    assert damage.query("combatant == 'first' and round == 3").damage.max() == 96


def test_a_harmless_side_always_loses():
    fight = dnd.duel({"hp": 20, "ac": 12}, SECOND)
    assert (fight.win_probability, fight.difficulty) == (0, "Deadly")
    assert list(shortcuts.win_estimates(fight).win_probability) == [0] * 4


def test_the_gaussian_improves_with_length():
    fight = dnd.duel(FIRST | {"hp": 3200}, SECOND | {"hp": 5000})
    assert 0.1 < fight.win_probability < 0.9
    assert abs(shortcuts.win_estimates(fight).error[1]) < 0.002


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hpp": 5}, "Did you mean 'hp'"),
        ({"hp": 10**9}, "limit: give 1 to 10,000"),
        ({"ac": None}, "has no ac"),
        (
            {"immunities": "fire", "attacks": {"to_hit": 5, "damage": 5, "type": "fire"}},
            "cannot end",
        ),
        ({"attacks": {"hit_chance": 1e-9, "damage": 50}}, "too slow"),
    ],
)
def test_bad_duels_are_refused(change, message):
    with pytest.raises(InputError, match=message):
        dnd.duel(FIRST | change, FIRST | change)


@pytest.mark.parametrize(
    "second",
    ["mage", "ghoul", SECOND | {"regeneration": 5}, SECOND | {"legendary": SECOND["attacks"]}],
)
def test_a_duel_plays_all_that_a_duellist_has(second):
    duel = dnd.duel(FIRST, second)
    assert duel.win_probability < duel.usual_win_probability - 3 * duel.std_error


def test_a_duel_warns_of_what_it_leaves_out():
    with collect_warnings() as warned:
        dnd.duel(FIRST, SECOND | {"death_saves": True})
        assert not warned
        dnd.duel(FIRST, "ghost")
    assert re.search("Left out of Ghost: Etherealness, part of its Possession", " ".join(warned))


def test_a_huge_duel_is_solved():
    giant = {"hp": 10_000, "attacks": {"hit_chance": 0.7, "damage": "1d6"}}
    fight = dnd.duel(giant, giant)
    tie = fight.reaches[0] @ fight.reaches[1]
    assert fight.win_probability == pytest.approx((1 + tie) / 2, abs=1e-9)
    assert fight.mean_rounds == pytest.approx(10_000 / (0.75 * 3.5), rel=0.01)
