"""Feats and items in play, with scripted dice."""

import pytest

from scripted import armed, at, blast, play, sure, swing
from tabletop_odds import dnd

MELEE = {"range": "melee"}
BESIDE = {"h": (5, 5), "h2": (5, 6), "m": (6, 5)}


def carrying(edition=2014, level=8, **what):
    """A fighter with only the features that these feats and items give."""
    without = ["Action Surge", "Second Wind", *["Heroic Inspiration"] * (edition == 2024)]
    return dnd.hero("fighter", level, edition, without=without, **what).plain() | {"name": "h"}


def idle(hero):
    return hero | {"attacks": [], "backup": []}


def test_a_power_attack_is_chosen_for_each_target():
    mighty = armed(swing(10, to_hit=5, power_attack=5))
    assert play(mighty, {"ac": 5}, [5]).lost("m") == 20
    assert play(mighty, {"ac": 5}, [4]).lost("m") == 0
    assert play(mighty, {"ac": 20}, [15]).lost("m") == 10
    assert play(mighty, {"ac": 5, "hp": 10}, [2]).m.dead


def test_a_great_weapon_master_strikes_again_after_a_crit_or_a_kill():
    hero, tough = carrying(level=4, feats="great weapon master"), {"ac": 25}
    assert play(hero, tough, [2]).lost("m") == 0
    assert play(hero, tough, [20, 2], [9]).lost("m") == 9
    assert play(hero, [{"hp": 1}, tough], [15, 20], [9, 7], distance=5).lost("m2") == 7


def test_a_crossbow_expert_is_not_hindered_by_a_foe_beside_it():
    bow, foe = swing(range="80/320"), {"speed": 0, "attacks": [sure(0, **MELEE)]}
    assert play(armed(bow, speed=0), foe, [15, 2], distance=5).lost("m") == 0
    assert play(armed(bow | {"point_blank": True}, speed=0), foe, [15], distance=5).lost("m") == 1


def test_a_polearm_master_strikes_a_foe_who_comes_within_reach():
    glaive = armed(sure(3, reach=10, **MELEE), speed=0)
    foe, first = armed(sure(1, **MELEE)), {"order": "monsters, party"}
    assert play(glaive, foe, **first).lost("m") == 3
    assert play(glaive | {"provoked_by": "entering reach"}, foe, **first).lost("m") == 6


def test_a_sentinels_opportunity_attack_stops_the_foe():
    hero, foe = carrying(level=4, feats="sentinel, polearm master"), armed(sure(7, **MELEE))
    turn = {"order": "monsters, party", "places": {"h": (5, 5), "m": (9, 5)}}
    stopped = play(hero, foe, [15, 1, 1], [5], **turn)
    assert (stopped.lost("h"), at(stopped.m)[0]) == (0, 7)
    assert play(hero, foe, [1, 1, 1], **turn).lost("h") == 7


@pytest.mark.parametrize(
    ("provocation", "d20", "strikes"),
    [("attacking an ally", 2, True), ("hitting an ally", 2, False), ("hitting an ally", 15, True)],
)
def test_a_sentinel_strikes_one_who_goes_for_a_friend(provocation, d20, strikes):
    sentinel = armed(sure(3, **MELEE), provoked_by=provocation)
    fight = play([{}, sentinel], armed(swing(**MELEE)), [d20], places=BESIDE)
    assert fight.lost("m") == 3 + 3 * strikes


def test_disengaging_is_no_escape_from_a_sentinel():
    slips = {"actions": [{"name": "slip", "bonus": True, "disengages": True}], "rank": "back"}
    archer, guard = armed(sure(1, range="80/320"), **slips), armed(sure(3, **MELEE), speed=10)
    assert "uses slip" in play(guard, archer, distance=5).story
    assert play(guard, archer, distance=5).lost("m") == 3
    assert play(guard | {"provoked_by": "disengaging"}, archer, distance=5).lost("m") == 6


def test_in_2014_luck_forces_a_second_roll_and_the_lower_counts():
    hero = idle(carrying(feats="lucky"))
    assert play(hero, armed(swing()), [20, 2]).lost("h") == 0
    assert play(hero, armed(swing()), [20, 19]).lost("h") == 1
    assert play(hero, armed(swing()), [20, 2] * 3 + [20], rounds=4).lost("h") == 2


def test_in_2024_luck_is_spent_before_the_roll():
    hero = idle(carrying(2024, feats="lucky"))
    stun = armed(blast(1, effects=[{"conditions": "stunned"}]))
    assert play(hero, stun, [1, 20], edition=2024).lost("h") == 0
    assert play(hero | {"current_hp": 9}, armed(swing()), [20, 2], edition=2024).lost("h") == 0


@pytest.mark.parametrize(
    ("edition", "blow", "lost"),
    [
        (2014, {"type": "slashing"}, 7),
        (2014, {"type": "slashing", "magical": True}, 10),
        (2014, {"type": "fire"}, 10),
        (2024, {"type": "slashing", "magical": True}, 7),
    ],
)
def test_a_heavy_armor_master_takes_less(edition, blow, lost):
    hero = idle(carrying(edition, feats="heavy armor master"))
    assert play(hero, armed(sure(10, **blow)), edition=edition).lost("h") == lost


def test_the_alert_are_not_surprised_in_2014():
    assert play(armed(sure()), {}, surprised="party").lost("m") == 0
    assert play(armed(sure(), never_surprised=True), {}, surprised="party").lost("m") == 1


def test_a_war_caster_has_advantage_to_keep_concentration():
    cleric = dnd.hero("cleric", 4, feats="war caster", spells="Shield of Faith").plain()
    cleric["actions"] = [it for it in cleric["actions"] if it["name"] == "Shield of Faith"]
    fight = play(idle(cleric) | {"name": "h"}, armed(swing(20, to_hit=9)), [19, 1, 19])
    assert "Shield of Faith" in fight.story and "loses concentration" not in fight.story


def test_a_cloak_of_displacement_fails_after_a_wound_until_its_wearers_next_turn():
    """5.1, Cloak of Displacement."""
    hero, foe = idle(carrying(items="cloak of displacement")), armed(swing(to_hit=9, count=2))
    assert play(hero, foe, [19, 19, 19, 19, 1, 19, 1], rounds=2).lost("h") == 2


def test_a_dragon_slayer_adds_its_dice_only_against_a_dragon():
    """5.1, Dragon Slayer."""
    hero = carrying(level=4, items="dragon slayer longsword")
    assert play(hero, {"type": "giant"}, [15], [9]).lost("m") == 9
    assert play(hero, {"type": "dragon"}, [15], [9, 11]).lost("m") == 20


def test_a_wand_spends_its_charges_and_no_slot():
    """5.1, Wand of Fireballs."""
    hero = idle(carrying(items="wand of fireballs"))
    fight = play(hero, {"hp": 999, "speed": 0}, [14] * 7, [30] * 7, rounds=8, distance=60)
    assert fight.lost("m") == 7 * 30


def test_one_hit_carries_a_smite_from_each_source():
    smites = [{"name": name, "uses": 2, "damage": [10]} for name in ("one", "other")]
    assert play(armed(swing(), smites=smites), armed(sure(20)), [10]).lost("m") == 21
