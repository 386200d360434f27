"""Whole games of Dungeon!, compiled: what must hold in every one, and exact answers."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chisquare

from tabletop_odds import InputError
from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.dungeon.rules import HEROES, SPELLS
from tabletop_tools.app import catalogue
from tabletop_tools.dungeon import races, strategy
from tabletop_tools.dungeon.engine import board, compiled, dice, play, records
from tabletop_tools.dungeon.engine.board import World
from tabletop_tools.dungeon.plans import plans, simulation
from tabletop_tools.dungeon.plans.plans import following

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")  # the dice wrap by design

WORLD = World(Decks(), {name: hero.gold_to_win for name, hero in HEROES.items()})
DUNGEON = WORLD.dungeon.view(np.recarray)[0]
SEATS = st.lists(
    st.tuples(st.sampled_from(list(HEROES)), st.sampled_from(plans.routes_to_try()), st.booleans()),
    min_size=1,
    max_size=8,
)


def laid_out(seats):
    """With a flag, a seat uses every device."""
    heroes = [
        simulation.seated(
            WORLD, name, following(plan)._replace(uses_ball=flag, teleports=int(flag))
        )
        for name, plan, flag in seats
    ]
    table = np.zeros(1, records.layout(records.Game))
    return table.view(np.recarray), simulation.together(heroes).view(np.recarray)


def played(seats, seed, turns):
    table, heroes = laid_out(seats)
    compiled.player()(WORLD.dungeon, np.asarray(table), np.asarray(heroes)[None], seed, turns)
    return table[0], heroes


@settings(max_examples=200, deadline=None)
@given(SEATS, st.integers(0, 2**40), st.integers(1, 60))
def test_no_card_is_created_or_lost(seats, seed, turns):
    table, heroes = played(seats, seed, turns)
    count = DUNGEON.first_treasure[-1]
    in_decks = [
        card
        for first, left in zip(DUNGEON.first_treasure, table.treasures_left, strict=False)
        for card in table.treasures[first : first + left]
    ]
    foreseen = [card for card in table.prize[DUNGEON.places] if card != records.NONE]
    out = np.flatnonzero(table.holder[:count] != records.NONE)
    assert sorted([*in_decks, *foreseen, *out]) == list(range(count))
    assert list(heroes.gold) == [
        DUNGEON.gold[:count] @ (table.holder[:count] == h.seat) for h in heroes
    ]
    assert table.floor_gold.sum() + heroes.gold.sum() == DUNGEON.gold[out].sum()
    assert (heroes.spells >= 0).all() and (heroes.spells <= heroes.spellbook).all()
    assert heroes.won.sum() <= 1 and (table.guards >= 0).all()


@settings(max_examples=10, deadline=None)
@given(SEATS, st.integers(0, 2**40))
def test_compiling_changes_nothing(seats, seed):
    table, heroes = laid_out(seats)
    play.whole_game(DUNGEON, table[0], heroes, seed, 12)
    quick = played(seats, seed, 12)[1]
    assert all((heroes[field] == quick[field]).all() for field in heroes.dtype.names)


def test_the_dice_are_fair_and_independent():
    [hero], pairs = laid_out([("rogue", plans.parse(1), False)])[1], Counter()
    for seed in range(3_600):
        dice.shake(hero, seed)
        pairs[dice.d6(hero, dice.ATTACK), dice.d6(hero, seed % 2)] += 1
    assert len(pairs) == 36 and chisquare(list(pairs.values())).pvalue > 0.001


@pytest.mark.parametrize(("name", "room"), [("rogue", 112), ("fighter", 55)])
def test_played_rates_match_the_exact_table(name, room):
    wins, tries = Counter(), Counter()
    [fresh], _ = table, heroes = laid_out([(name, plans.parse(1), False)])
    play.set_up(DUNGEON, fresh)
    for seed in range(2_000):
        [state], [hero] = table.copy(), heroes.copy()
        dice.shake(hero, seed)
        for attempt in ("first_try", "second_try"):
            if state.guards[room]:
                play.encounter(DUNGEON, state, hero, room, records.HAND)
                tries[attempt] += 1
                wins[attempt] += not state.guards[room]
    exact = strategy.persistence(WORLD, [name]).set_index("level").loc[WORLD.board.level[room]]
    for attempt, count in tries.items():
        assert wins[attempt] / count == pytest.approx(exact[attempt], abs=4 * 0.5 / count**0.5)


def test_exact_tables():
    rogue = strategy.persistence(WORLD, ["rogue"]).set_index("level").loc[3]
    assert (rogue.first_try, rogue.second_try) == pytest.approx((0.389, 0.271), abs=5e-4)
    fireball = strategy.wizard(WORLD).query("attack == 'fireball' and level == 6").iloc[0]
    assert fireball.net_value == pytest.approx((21 + 21 + 15 + 30 + 3 + 3) / 36 / 7 * 68_000 / 12)


def test_unfinished_games_are_counted():
    hopeless = [dict.fromkeys([*HEROES, *SPELLS], "-") | {"level": n} for n in range(1, 7)]
    trial = strategy.Trial(
        World(Decks(monsters=hopeless), WORLD.gold_to_win), "rogue", plans.parse(1), 3, ""
    )
    assert strategy._statistics(trial.turns())["unfinished"] == 3


def test_each_race_has_one_winner():
    [row] = races.Race(WORLD, "ours", {"cleric": [plans.parse("1+2+3")]}, 4, 30, 1).play()
    assert (row["win_rate"], row["std_error"], row["unfinished"]) == (0.25, 0, 0)


def test_a_doubt_changes_the_world():
    shifted = World(Decks(), WORLD.gold_to_win, "wizard needs 1 more")
    assert shifted.cards[1][0][0].wizard == WORLD.cards[1][0][0].wizard + 1
    assert len(World(Decks(), {}, board.MISSED_PASSAGE).board.secret) == len(WORLD.board.secret) - 2


@pytest.mark.parametrize("typed", ["2, 3+1; retry 9", "2,1+3, RETRY 9"])
def test_plans(typed):
    assert str(plans.parse(typed)) == "2, 1+3; retry 9"
    assert plans.parse(typed).in_words == (
        "level 2, then levels 1 and 3, going back for monsters that need 9 or less"
    )


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"plan": "2, 7"}, "1 to 6"),
        ({"plan": "2, 2"}, "level twice"),
        ({"plan": "go deep"}, "not a plan"),
        ({"heroes": "rouge"}, "Did you mean 'rogue'"),
        ({"gold_to_win": 10**6}, "all the treasures come to"),
        ({"players": 9}, "1 to 8"),
    ],
)
def test_bad_parameters(given, message):
    with pytest.raises(InputError, match=message):
        catalogue.find("dungeon_strategy").validate(given)
