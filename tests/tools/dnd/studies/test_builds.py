"""A repeatable turn, beside icepool and the simulator."""

import icepool
import numpy as np
import pytest

from helpers import prose, run, table
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read.heroes import shorthand
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.studies import builds
from tabletop_tools.dnd.studies.builds import DndBuilds

d = icepool.d


def outcome(bonus, ac, d20=icepool.d20):
    """0 for a miss, 1 for a hit and 2 for a crit, which is how many times the dice are rolled."""
    return d20.map(lambda face: 2 if face == 20 else int(face > 1 and face + bonus >= ac))


def rogue(ac):
    def turn(main, off):
        blades = (main @ d(6)) + 4 * bool(main) + (off @ d(6))
        return blades + (3 * (main or off)) @ d(6)

    return icepool.map(turn, outcome(7, ac), outcome(7, ac))


def warlock(ac):
    return 2 @ outcome(7, ac).map(lambda n: n @ (d(10) + d(6)) + 4 * bool(n))


def barbarian(ac):
    return 3 @ outcome(7, ac, icepool.d20.highest(2)).map(lambda n: n @ d(12) + 6 * bool(n))


@pytest.mark.parametrize("ac", [5, 15, 30])
@pytest.mark.parametrize("build", [rogue, warlock, barbarian])
def test_a_turn_is_icepools(build, ac):
    ours, theirs = dnd.damage(f"{build.__name__} 5", {"ac": ac}), build(ac)
    assert list(ours) == pytest.approx([float(theirs.probability(n)) for n in ours.index])
    assert ours.sum() == pytest.approx(1)


def test_vex_carries_over_as_it_does_in_a_long_fight():
    blade = {"hp": 1, "attacks": [{"to_hit": 0, "damage": "1d6", "mastery": "vex"}]}
    turn = dnd.damage(blade, {"ac": 13})
    fight = Lineup.parse({"party": [blade], "monsters": [{"hp": 1000, "ac": 13}], "edition": 2024})
    assert simulation.damage_dealt(fight, 100, 2000) / 100 == pytest.approx(
        turn @ turn.index, abs=0.025
    )


def compare(*attacks):
    given = [{"name": name, "attacks": [it]} for name, it in zip("AB", attacks, strict=True)]
    return builds.turns(DndBuilds.parse({"builds": given, "armour_classes": "10-20"}))


def test_builds_cross_where_the_algebra_says():
    plain = {"crit_range": "none"}
    turns = compare({"to_hit": 7, "damage": 10} | plain, {"to_hit": 2, "damage": 20} | plain)
    # 10 (28 - ac) = 20 (23 - ac) at 18, where they tie.
    assert builds.crossings(builds.damage(turns)).to_numpy().tolist() == [[19, "A", "B"]]


def alone(attack):
    build = {"hp": 1, "attacks": attack | {"crit_range": "none"}}
    return builds.DndBuilds.parse({"builds": [build], "armour_classes": 15})


def test_a_weak_foe_is_not_worth_a_power_attack():
    p = alone({"to_hit": 10, "damage": 5, "power_attack": 5})  # It hits 80% or 55% of the time.
    assert list(builds.distributions(p)["drops"][[5, 6, 15]]) == pytest.approx([0.8, 0.55, 0.55])
    turns = builds.finishing(p).set_index("hp")["turns"]
    assert list(turns[[5, 15, 20]]) == pytest.approx([1 / 0.8, 1 / 0.55, 1 / 0.8 + 1 / 0.55])


def test_the_turns_to_finish_are_a_negative_binomials_mean():
    needed = builds.finishing(alone({"hit_chance": 0.25, "damage": 4}))
    assert list(needed["turns"]) == pytest.approx(list(4 * np.ceil(needed["hp"] / 4)))


def test_one_build_alone_has_an_answer(tmp_path):
    run(tmp_path, "dnd_builds", builds="monk 11", armour_classes="14", edition=2024)
    assert list(table(tmp_path, "damage")["ac"]) == [14]
    assert "Monk" in prose(tmp_path / "notebook.ipynb")


@pytest.mark.parametrize("job", ["warlock", "wizard", "cleric"])
def test_a_caster_casts_its_cantrip_if_that_beats_the_weapon_on_its_sheet(job):
    def build(**gear):
        hero = {"class": job, "level": 5, "rank": "front", **gear}
        p = DndBuilds.parse({"builds": [hero], "armour_classes": "10-22"})
        return list(builds.damage(builds.turns(p))["mean"]), builds.as_played(p).assuming[0]

    (bare, _), (armed, assumed) = build(), build(weapon="dagger")
    assert armed == pytest.approx(bare) and "beats its weapon" in assumed
    strong, assumed = build(weapon="maul +3", scores={"str": 30})
    assert strong[-1] > bare[-1] and "beats its weapon" not in assumed


def master(ac):
    """At level 5, with Great Weapon Fighting and no Strength improvement."""
    blade = d(6).reroll([1, 2], depth=1)

    def turn(power):
        roll = icepool.d20.map(lambda f: 2 if f >= 19 else int(f > 1 and f + 6 - power >= ac))

        def blow(n):
            return (2 * n) @ blade + (3 + 2 * power) * bool(n)

        def both(one, other):
            return blow(one) + blow(other) + (roll.map(blow) if 2 in (one, other) else 0)

        return icepool.map(both, roll, roll)

    return max(turn(0), turn(5), key=lambda it: it.mean())


@pytest.mark.parametrize("ac", [10, 15, 22])
def test_a_great_weapon_masters_turn_is_icepools(ac):
    ours, theirs = dnd.damage("fighter 5 with great weapon master", {"ac": ac}), master(ac)
    assert list(ours) == pytest.approx([float(theirs.probability(n)) for n in ours.index])


@pytest.mark.parametrize("ac", [11, 19])
@pytest.mark.parametrize(
    ("build", "edition"),
    [
        ("fighter 8 with great weapon master", 2014),
        ("fighter 8 with great weapon master and polearm master", 2014),
        ("fighter 8 with sharpshooter and crossbow expert", 2014),
        ("fighter 8 with flame tongue and belt of hill giant strength", 2014),
        ("fighter 8 with great weapon master", 2024),
    ],
)
def test_the_simulator_deals_what_a_build_is_worked_out_to_deal(build, edition, ac):
    spared = ["Action Surge", "Second Wind", *["Heroic Inspiration"] * (edition == 2024)]
    hero = dnd.Combatant.parse(shorthand.hero(build) | {"edition": edition, "without": spared})
    turn = dnd.damage(hero, {"ac": ac})
    sides = {"party": [hero], "monsters": [{"hp": 10_000, "ac": ac, "speed": 0}]}
    dealt = simulation.damage_dealt(Lineup.parse(sides | {"edition": edition}), 50, 1000) / 50
    mean = turn @ turn.index
    error = (turn @ (turn.index - mean) ** 2 / 50_000) ** 0.5
    assert dealt == pytest.approx(mean, abs=4 * error)


def test_a_weaker_weapon_is_not_named_as_left_out():
    with collect_warnings() as warned:
        dnd.compare_builds("cleric 5, cleric 8", 15)
    assert [it.rpartition("'s ")[2] for it in warned] == ["other spells."] * 2
