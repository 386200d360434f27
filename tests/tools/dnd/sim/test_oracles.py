"""The simulator against answers found another way: the exact solver, and Markov chains."""

import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

from helpers import ROOT
from random_fights import random_creature
from scripted import sure
from tabletop_odds import dnd
from tabletop_tools import parallel
from tabletop_tools.dnd.sim.jit import compiled
from tabletop_tools.dnd.sim.simulation import simulate
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

N = 60_000


def random_fight(rng):
    size = rng.randint(1, 2)
    return {
        "party": [random_creature(rng, f"h{n}") for n in range(size)],
        "monsters": [random_creature(rng, f"m{n}") for n in range(size)],
        "surprised": rng.choice(["nobody", "nobody", "party", "monsters"]),
        "edition": rng.choice([2014, 2024]),
        "targeting": "list order",
    }


@pytest.mark.parametrize("seed", range(30))
def test_random_plain_fights_agree_with_the_exact_solver(seed):
    lineup = DndEncounter.parse(random_fight(random.Random(seed)))
    exact, trial = solve(lineup), simulate(lineup, N, "")
    assert exact.method == "exact"
    assert trial.win_probability == pytest.approx(exact.win_probability, abs=4 * trial.std_error)
    assert trial.damage_taken_mean == pytest.approx(
        exact.damage_taken_mean, abs=4 * exact.damage_taken_sd / N**0.5
    )


SWORD = {"to_hit": 5, "damage": "1d8+3"}


@pytest.mark.parametrize(
    ("change", "target", "mean"),
    [
        ({"to_hit": "5+1d4"}, {}, 5.2875),
        ({"to_hit": "5+1d4", "advantage": True}, {}, 7.1231),
        ({"lucky": True}, {}, 4.5675),
        ({"lucky": True, "disadvantage": True}, {}, 2.5080),
        ({"elven_accuracy": True, "advantage": True}, {}, 7.4584),
        ({"damage": "1d12+3", "crit_extra": "1d12"}, {}, 5.875),
        ({"damage": "2d6+3", "on_miss": 3}, {}, 7.2),
        ({}, {"damage_reduction": 3}, 2.7),
    ],
)
def test_mean_damage_exactly_and_simulated(change, target, mean):
    attacker, target = {"attacks": [SWORD | change]}, {"ac": 15, **target}
    chances = dnd.damage(attacker, target)
    assert (chances.sum(), chances @ chances.index) == pytest.approx((1, mean), abs=5e-5)
    dummy = target | {"hp": 99, "attacks": [sure()]}
    fight = dnd.encounter([attacker | {"hp": 1}], [dummy], "party, monsters", method="simulate")
    assert 99 - fight.fates[1].mean_hp_left == pytest.approx(mean, abs=4 * 6 / 250)


def outcomes(needs, edge=0):
    """The chances of a miss, a hit and a crit, by listing the dice."""
    keep = {1: max, -1: min, 0: lambda dice: dice[0]}[edge]
    faces = Counter(keep(dice) for dice in product(range(1, 21), repeat=2))
    miss = sum(faces[face] for face in range(1, needs)) / 400
    return miss, 1 - miss - faces[20] / 400, faces[20] / 400


def blows(needs, edge=0, always_crit=False):
    """Everyone here deals 1d1, so a hit is 1 damage and a crit 2."""
    miss, hit, crit = outcomes(needs, edge)
    return [(miss, 0), (hit, 1 + always_crit), (crit, 2)]


def chance_to_win(hero_turn, monster_turn, start):
    """A state is (hero's hp, monster's hp, anything else). A turn lists (chance, next state)."""
    states, won = {start: 1.0}, 0.0
    for turn in [cache(hero_turn), cache(monster_turn)] * 150:
        after = Counter()
        for state, chance in states.items():
            for odds, (hero, monster, other) in turn(*state):
                if monster <= 0:
                    won += chance * odds
                elif hero > 0:
                    after[hero, monster, other] += chance * odds
        states = after
    return won


def assert_agrees(expected, hero, monster):
    plain = {"hp": 5, "ac": 9, "attacks": [{"to_hit": 0, "damage": "1d1"}]}
    fight = dnd.encounter([plain | hero], [plain | monster], "party, monsters")
    assert 0.1 < expected < 0.9
    assert fight.win_probability == pytest.approx(expected, abs=4 * fight.std_error)


def claws(*effects):
    return {"attacks": [{"to_hit": 0, "damage": "1d1", "effects": list(effects)}]}


def test_a_duel_with_paralysis():
    def hero_turn(h, m, held):
        if held:
            return [(0.5, (h, m, True)), (0.5, (h, m, False))]
        return [(p, (h, m - d, False)) for p, d in blows(9)]

    def ghoul_turn(h, m, held):
        return [
            (p / 2, (h - d, m, held or (d > 0 and fails)))
            for p, d in blows(9, edge=int(held), always_crit=held)
            for fails in (True, False)
        ]

    rider = {"conditions": "paralyzed", "save": "con", "dc": 11, "save_ends": True}
    assert_agrees(chance_to_win(hero_turn, ghoul_turn, (8, 5, False)), {"hp": 8}, claws(rider))


def test_a_duel_with_poison_that_wears_off():
    def hero_turn(h, m, sick):
        return [(p, (h, m - d, False)) for p, d in blows(9, edge=-sick)]

    def snake_turn(h, m, _):
        return [(p, (h - d, m, d > 0)) for p, d in blows(9)]

    rider = {"conditions": "poisoned", "until": "end of its next turn"}
    assert_agrees(chance_to_win(hero_turn, snake_turn, (5, 5, False)), {}, claws(rider))


def test_a_duel_with_concentration():
    def hero_turn(h, m, blessed):
        bonuses = [1, 2, 3, 4] if blessed else [0]
        return [(p / len(bonuses), (h, m - d, blessed)) for b in bonuses for p, d in blows(9 - b)]

    def monster_turn(h, m, blessed):
        keeps = np.mean([d20 + d4 >= 10 for d20 in range(1, 21) for d4 in range(1, 5)])
        return [
            (p * odds, (h - d, m, blessed and (kept or d == 0)))
            for p, d in blows(9)
            for odds, kept in [(keeps, True), (1 - keeps, False)]
        ]

    bless = {"name": "bless", "uses": 1, "precast": True, "concentration": True}
    bless["effects"] = [{"to_hit": "1d4", "saves": "1d4"}]
    assert_agrees(chance_to_win(hero_turn, monster_turn, (5, 5, True)), {"actions": [bless]}, {})


def test_a_duel_with_two_shields():
    def hero_turn(h, m, shields):
        return [(p, (h, m - d, shields)) for p, d in blows(9)]

    def monster_turn(h, m, shields):
        if not shields:
            return [(p, (h - d, m, 0)) for p, d in blows(9)]
        return [(5 / 20, (h, m, shields - 1)), (8 / 20, (h, m, shields))] + [
            (p, (h - d, m, shields)) for p, d in blows(14)[1:]
        ]

    shield = {
        "name": "shield",
        "uses": 2,
        "effects": [{"ac": 5, "until": "start of its next turn"}],
    }
    assert_agrees(
        chance_to_win(hero_turn, monster_turn, (5, 6, 2)), {"reactions": [shield]}, {"hp": 6}
    )


@pytest.mark.parametrize(
    ("party", "monsters"),
    [
        ("adventurers", ["ghast", "mage", "dire wolf", "giant toad", "ice mephit"]),
        ("champions", ["troll", "medusa", "knight", "shadow"]),
        ("champions", ["adult brass dragon"]),
    ],
)
def test_compiled_or_not_and_on_any_number_of_cores_the_fights_are_the_same(
    party, monsters, monkeypatch
):
    lineup = DndEncounter.parse(
        {"party": ROOT / f"data/games/dnd/{party}.yaml", "monsters": monsters}
    )

    def figures(fights):
        fight = simulate(lineup, fights, "")
        return fight.combatants().to_csv(), fight.resources().to_csv(), list(fight.ends_in_round)

    few, many = figures(60), figures(5_000)
    monkeypatch.setattr(parallel, "cores", lambda: 5)
    assert figures(5_000) == many
    monkeypatch.setattr(compiled, "player", lambda wait: None)
    assert figures(60) == few
