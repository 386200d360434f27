"""The simulator, against the exact solver and against cases worked by hand."""

import pytest

from helpers import ROOT
from tabletop_odds import InputError, dnd
from tabletop_tools.dnd.sim.simulation import simulate
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

N = 40_000
CLOSE = {"abs": 4 * 0.5 / N**0.5}


def sure(damage, **more):
    return [{"hit_chance": 1, "damage": damage, **more}]


def play(party, monsters, order=("party", "monsters"), fights=N, **options):
    named = [
        [{"name": f"{letter}{n}"} | c for n, c in enumerate(side)]
        for letter, side in [("h", party), ("m", monsters)]
    ]
    rules = {"targeting": "list order", **options}
    return simulate(
        DndEncounter.parse({"party": named[0], "monsters": named[1], "order": order} | rules),
        fights,
        "",
    )


def hp_left(fight):
    return [fate.mean_hp_left for fate in fight.fates]


@pytest.mark.parametrize("surprised", ["nobody", "party"])
def test_it_agrees_with_the_exact_solver(surprised):
    sting = {
        "to_hit": 2,
        "damage": "1 piercing",
        "extra": [{"damage": "1d8 poison", "save": "con", "dc": 9, "half": True}],
    }
    monsters = [{"count": 9, "resistances": "piercing", "hp": 20, "ac": 11, "attacks": [sting]}]
    lineup = DndEncounter.parse(
        {"party": ROOT / "examples/party.csv", "monsters": monsters, "surprised": surprised}
        | {"targeting": "list order", "distance": 300}
    )
    exact, trial = solve(lineup), solve(lineup.but(method="simulate"))
    assert exact.method == "exact" and 0 < trial.std_error <= 0.002
    assert trial.win_probability == pytest.approx(exact.win_probability, abs=4 * trial.std_error)
    assert trial.damage_taken_mean == pytest.approx(
        exact.damage_taken_mean, abs=4 * exact.damage_taken_sd / 250
    )
    assert trial.mean_rounds == pytest.approx(exact.mean_rounds, rel=0.01)
    assert [f.drop_probability for f in trial.fates] == pytest.approx(
        [f.drop_probability for f in exact.fates], abs=0.008
    )


def test_a_seed_repeats_and_auto_says_why():
    fights = [
        dnd.encounter("data/games/dnd/adventurers.yaml", "young green dragon", seed=s)
        for s in (1, 1, 2)
    ]
    assert fights[0].fates[0] == fights[1].fates[0] != fights[2].fates[0]
    assert "Poison Breath" in fights[0].reason and "Wizard" in fights[0].reason
    assert 0 < fights[0].fates[0].death_probability < fights[0].fates[0].drop_probability


def test_an_area_shares_one_roll_among_its_targets():
    blast = [{"save": "dex", "dc": 11, "damage": "d2", "targets": 2}]
    fight = play([{"hp": 1, "attacks": blast}], [{"hp": 2, "count": 2, "attacks": sure(1)}])
    assert fight.win_probability == pytest.approx(1 / 2 * 1 / 4, **CLOSE)
    fight = play([{"hp": 1, "attacks": blast}], [{"hp": 1, "count": 3, "attacks": sure(1)}])
    assert [f.drop_probability for f in fight.fates[1:]] == pytest.approx([0.5, 0.5, 0], **CLOSE)


def test_recharge():
    breath = {"name": "breath", "recharge": "5-6", "attacks": sure(10)}
    fight = play([{"hp": 2, "actions": [breath]}], [{"hp": 20, "attacks": sure(1)}])
    assert fight.win_probability == pytest.approx(1 / 3, **CLOSE)


def test_slots_are_shared_and_an_extra_comes_on_top():
    actions = [
        {"name": "weak", "uses": "spells", "attacks": sure(5)},
        {"name": "strong", "uses": "spells", "attacks": sure(10)},
        {"name": "surge", "uses": 1, "extra": True, "attacks": sure(100)},
    ]
    hero = {"hp": 4, "attacks": sure(1), "slots": {"spells": 2}, "actions": actions}
    assert hp_left(play([hero], [{"hp": 200, "attacks": sure(1)}], fights=5)) == [0, 200 - 122]


def test_an_area_is_chosen_only_while_it_is_best():
    blast = {"name": "blast", "attacks": [{"save": "dex", "dc": 99, "damage": 3, "targets": 2}]}
    monsters = [{"hp": 3}, {"hp": 20, "attacks": sure(1)}]
    assert hp_left(
        play([{"hp": 2, "attacks": sure(4), "actions": [blast]}], monsters, fights=5)
    ) == [0, 0, 13]


def test_legendary_attacks_follow_foes_turns_and_run_out():
    party = [{"hp": 50, "attacks": sure(1)}] * 3
    assert play(party, [{"hp": 7, "legendary": sure(1, count=2)}], fights=5).damage_taken_mean == 4


@pytest.mark.parametrize(("kind", "rounds"), [("cold", 8), ("fire", 2)])
def test_regeneration(kind, rounds):
    troll = {"hp": 12, "regeneration": 4, "regeneration_stopped_by": "fire"}
    hero = {"hp": 1, "attacks": sure(5 + (kind == "fire"), type=kind)}
    assert play([hero], [troll], fights=5).mean_rounds == rounds


def test_a_stalemate_is_refused():
    with pytest.raises(InputError, match="cannot end"):
        play([{"hp": 1, "attacks": sure(1)}], [{"hp": 9, "regeneration": 5}], fights=100)


def one_blow(damage):
    return [{"name": "blow", "uses": 1, "attacks": sure(damage)}]


def test_death_saves():
    def dies(successes=0, failures=0):
        if successes == 3 or failures >= 3:
            return failures >= 3
        return (
            10 * dies(successes + 1, failures)
            + 8 * dies(successes, failures + 1)
            + dies(successes, failures + 2)
        ) / 20

    party = [{"hp": 5, "death_saves": True}, {"hp": 1, "attacks": sure(1)}]
    victim = play(party, [{"hp": 8, "actions": one_blow(5)}]).fates[0]
    assert (victim.drop_probability, victim.death_probability) == pytest.approx(
        (1, dies()), **CLOSE
    )
    assert (
        play(party, [{"hp": 2, "actions": one_blow(10)}], fights=50).fates[0].death_probability == 1
    )


def test_healing_raises_the_fallen_and_costs_the_action():
    healer = {"hp": 9, "attacks": sure(1), "actions": [{"name": "cure", "heal": 30, "uses": 5}]}
    fight = play([{"hp": 5}, healer], [{"hp": 2, "actions": one_blow(6)}], ["m0", "h1", "h0"], 50)
    assert fight.fates[0][3:] == (1, 5, 0)
    assert (fight.mean_rounds, fight.no_drop_probability) == (3, 0)


@pytest.mark.parametrize(
    ("targeting", "losses"),
    [
        ("list order", [1, 0, 0]),
        ("weakest", [0, 1, 0]),
        ("most dangerous", [0, 0, 1]),
        ("random", [1 / 3] * 3),
    ],
)
def test_targeting(targeting, losses):
    monsters = [{"hp": 9}, {"hp": 5, "attacks": sure(1)}, {"hp": 9, "attacks": sure(3)}]
    fight = play([{"hp": 1, "attacks": sure(1)}], monsters, targeting={"party": targeting})
    assert [f.hp - f.mean_hp_left for f in fight.fates[1:]] == pytest.approx(losses, **CLOSE)


def test_healing_is_told_apart_from_hit_points_lost():
    mend = {"name": "mend", "heal": 3, "extra": True, "when_below": 1}
    hero = {"hp": 10, "attacks": sure(1), "actions": [mend]}
    fight = play([hero], [{"hp": 5, "attacks": sure(4)}], fights=5)
    assert (fight.damage_taken_mean, fight.healed_mean, fight.hp_lost_mean) == (16, 9, 7)
    assert (fight.damage_share, hp_left(fight)[0]) == (0.7, 3)
    assert fight.final_damage().probability[7] == 1
