"""Races between named seats: best replies, their errors, and fair targets."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

from helpers import ROOT, run
from tabletop_odds import InputError, dungeon
from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_tools.app import catalogue
from tabletop_tools.dungeon import race_answer, races
from tabletop_tools.dungeon.engine import records
from tabletop_tools.dungeon.engine.board import World
from tabletop_tools.dungeon.plans import best_response, plans, simulation

WORLD = World(Decks(), {})


def result(name):
    return pd.read_csv(ROOT / f"data/results/{name}.csv")


def parameters(notebook="dungeon_race", **given):
    return catalogue.find(notebook).validate(given)


@cache
def rivals():
    """Two who want the same rooms."""
    return best_response.settle(WORLD, ("rogue", "cleric"), (10_000, 10_000))


def test_no_seat_gains_by_switching_to_any_fixed_route():
    games, table = 2_000, rivals()
    ours = table.wins(20_000, "ours").sum(axis=0) / 20_000
    for place in range(2):
        for route in plans.ROUTES:
            wins = table.wins(games, "switch", {place: plans.Plan((route,), 10)})[:, place].sum()
            assert wins / games < ours[place] + 3 * 0.5 / games**0.5, route


def test_errors_hold_from_seed_to_seed():
    runs = pd.concat(races.Contest(WORLD, 500, seed).measure(rivals()) for seed in range(60))
    first = runs[runs.seat == 1]
    assert first.win_rate.std() == pytest.approx(first.std_error.mean(), rel=0.3)
    assert runs.win_rate.sum() == pytest.approx(60)


def test_the_seats_learn_where_the_gold_is():
    monsters = [dict.fromkeys([*HEROES, *SPELLS], 2) | {"level": n} for n in range(1, 7)]
    treasures = [{"level": n, "gp": 5000 if n == 5 else 1, "copies": 20} for n in range(1, 7)]
    rich = World(Decks(monsters=monsters, treasures=treasures), {})
    looted = races.levels_looted(best_response.settle(rich, ("rogue", "wizard"), (10_000, 10_000)))
    assert list(looted.share[looted.level == 5]) == pytest.approx([1, 1])


def test_the_usual_tables_are_fair_in_round_numbers():
    fair = result("dungeon_handicaps/handicaps")
    assert fair.table.nunique() == 11 and not (fair.gold_to_win % 250).any()
    assert all(races.gaps(seats).max() <= 0.03 for _, seats in fair.groupby("table"))
    four = result("dungeon_race/handicaps")
    assert fair.tail(4).reset_index()[list(four)].equals(four)


def test_what_the_notebook_says_of_the_games_own_decks():
    offer = result("dungeon_race/on_offer").set_index("level")
    assert 10_000 < offer.gold[1] + offer.gold[2] < 20_000
    assert offer.moves_from_hall[4] <= 2


def test_handicaps_given_back_as_targets_are_fair_on_other_dice(tmp_path):
    fair = result("dungeon_handicaps/handicaps").query("table == 'cleric, fighter'")
    targets = str(list(fair.gold_to_win))
    run(tmp_path, "dungeon_race", seats="Cleric, fighter", gold_to_win=targets, seed=7)
    seats = pd.read_csv(tmp_path / "tables/seats.csv")
    assert list(seats)[:5] == ["seat", "hero", "gold_to_win", "win_rate", "std_error"]
    assert list(seats.gold_to_win) == list(fair.gold_to_win) and races.gaps(seats).max() < 0.03


def seats(rates, targets=(10_000, 10_000), error=0.003):
    table = pd.DataFrame({"seat": [1, 2], "hero": "rogue", "gold_to_win": targets})
    return table.assign(win_rate=rates, std_error=error, lowest=rates, highest=rates)


@pytest.mark.parametrize(
    ("given", "fair", "words"),
    [
        (seats([0.51, 0.49]), seats([0.51, 0.49]), "fair as it stands"),
        (seats([0.52, 0.48]), seats([0.5, 0.5], (10_500, 10_000)), "fair as it stands"),
        (seats([0.6, 0.4]), seats([0.5, 0.5], (10_000, 9_000)), "rogue in seat 2 **9,000 gp**"),
        (seats([0.6, 0.4]), seats([0.55, 0.45], (10_000, 9_000)), "do not show a fair table"),
        (seats([0.6, 0.4]), seats([0.55, 0.45], error=0.05), "play more games"),
        (seats([0.3, 0.3]), seats([0.3, 0.3]), "Nobody wins the other 40.0%"),
        (seats([0, 0]), seats([0, 0]), "Nobody can win"),
    ],
)
def test_the_answer_claims_no_more_than_the_games_show(given, fair, words):
    assert words in race_answer.answer(parameters(), given, fair)


@pytest.mark.parametrize(
    ("gold", "targets"),
    [
        (None, (30_000, 10_000, 30_000)),
        ("5,000", (5_000,) * 3),
        ({"wizard": 25_000}, (25_000, 10_000, 25_000)),
        ("[1, 2, 3]", (1, 2, 3)),
        ("30,000, 9000, 25,000", (30_000, 9_000, 25_000)),
    ],
)
def test_targets(gold, targets):
    assert parameters(seats="wizard, Rogue+wizard", gold_to_win=gold).targets == targets


@pytest.mark.parametrize(
    ("notebook", "given", "message"),
    [
        ("dungeon_race", {"seats": "rogue"}, "2 to 8 seats, not 1"),
        ("dungeon_race", {"seats": ["rogue"] * 9}, "2 to 8 seats, not 9"),
        ("dungeon_race", {"seats": "rogue, wizzard"}, "Did you mean 'wizard'"),
        ("dungeon_race", {"gold_to_win": [1, 2]}, "2 targets for 4 seats"),
        ("dungeon_race", {"gold_to_win": [1, 2, 3, 10**6]}, "all the treasures come to"),
        ("dungeon_handicaps", {"tables": []}, "1 to 20 tables"),
        ("dungeon_handicaps", {"tables": "rogue, cleric"}, r"like 'rogue\+wizard'"),
    ],
)
def test_bad_parameters(notebook, given, message):
    with pytest.raises(InputError, match=message):
        parameters(notebook, **given)


def test_a_race_on_fixed_plans_goes_to_the_seat_that_needs_far_less():
    won = races.on_plans([("fighter", "3", 20_000), ("rogue", "1", 1)], 100, 1)
    assert np.array_equal(won.sum(), [0, 100])


def test_like_seats_differ_only_by_their_order():
    table = best_response.settle(WORLD, ("fighter",) * 3, (20_000,) * 3)
    rates = table.wins(20_000, "alike").sum(axis=0) / 20_000
    assert np.abs(rates - 1 / 3).max() < races.FAIR
    looted = races.levels_looted(table)
    assert (looted.groupby("level")["share"].std() < 1e-12).all()


@pytest.mark.parametrize("cleared", [False, True])
def test_it_is_the_chambers_that_hold_the_first_seat_back(cleared):
    world = World(Decks(), {})
    guards = world.dungeon["guards"]
    guards[(guards == records.CHAMBER) & cleared] = 0
    rogue = simulation.seated(world, "rogue", plans.parse(4), 10_000)
    first, *others = simulation.play(world, rogue, np.zeros((20_000, 3), int), "")["won"].mean(
        axis=0
    )
    assert first > max(others) if cleared else first < min(others)


def test_seats_are_alike_by_class_and_target():
    names, targets = ("rogue", "cleric", "rogue", "rogue"), (2_200, 2_000, 500, 2_000)
    run = best_response.Seating(WORLD, names, targets).runs[0]
    assert [run.alike(place) for place in range(4)] == [[3, 0], [1], [2], [3, 0]]


@pytest.mark.parametrize(
    ("seats", "given", "fair"),
    [
        ("rogue+rogue", [12_000, 10_000], [10_000, 10_000]),
        ("rogue+wizard", [10_000, 25_000], [10_000, 25_000]),
    ],
)
def test_the_favourite_keeps_its_target_and_a_fair_table_keeps_all(seats, given, fair):
    assert list(dungeon.handicaps(seats, given).gold_to_win) == fair


def said_of(rates, error, spread):
    seats = pd.DataFrame(
        {"seat": [1, 2], "hero": "rogue", "gold_to_win": 10_000, "win_rate": rates}
    )
    seats = seats.assign(std_error=error, lowest=0.3, highest=0.3 + spread)
    return race_answer.answer(catalogue.find("dungeon_race").validate({}), seats, seats)


def test_luck_is_not_taken_for_a_groups_habits_or_for_fairness():
    few, many = said_of(0.5, 0.035, 0.22), said_of(0.5, 0.003, 0.05)
    assert "may be luck" in few and "matters" not in few
    assert "may be luck" not in many and "matters" in many


def test_games_that_nobody_wins_make_no_table_unfair():
    assert "fair as it stands" in said_of([0.387, 0.394], 0.003, 0)
