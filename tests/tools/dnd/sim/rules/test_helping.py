"""Torches, first aid and waiting, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import armed, blast, inflicts, once, play, sure
from tabletop_odds import dnd
from tabletop_tools.dnd.sim.rules import actions

TROLL = {"hp": 15, "regeneration": 10, "regeneration_stopped_by": "fire", "traits": ["rises"]}
SWORD = armed(sure("50 slashing"))


def test_a_fight_goes_on_while_a_troll_would_rise():
    """5.1, Troll, Regeneration."""
    fight = play(SWORD, TROLL)
    assert fight.m.hp == 10 and actions.going(fight.fight)


def test_in_2014_a_torch_takes_an_action_to_light_and_an_attack_to_use():
    """5.1, Tinderbox; Torch. The second hero lights it, and uses it once the troll is down."""
    lit = play([SWORD, SWORD], TROLL)
    assert "h2 lights a torch" in lit.story and lit.m.hp == 10
    for roll, burnt in [(10, True), (9, False)]:
        fight = play([SWORD, SWORD], TROLL, [1, roll], rounds=2)
        assert actions.going(fight.fight) != burnt


def test_in_2024_a_torch_is_lit_with_a_bonus_action_and_is_a_simple_weapon():
    """5.2, Tinderbox; Torch."""
    for roll, burnt in [(8, True), (7, False)]:
        fight = play([SWORD, SWORD], TROLL, [1, roll], edition=2024)
        assert actions.going(fight.fight) != burnt


def test_a_torch_carries_no_sneak_attack():
    """5.1, Sneak Attack: it needs a finesse or a ranged weapon."""
    fight = play([SWORD, SWORD | {"once_per_turn": 7}], TROLL, [1, 10], rounds=2)
    assert fight.story.endswith("m takes 1 fire damage, and has 0 hp.")


def test_nobody_lights_a_torch_beside_a_friend_with_fire():
    fight = play([SWORD, SWORD, armed(sure("1 fire"))], [TROLL, {}])
    assert "torch" not in fight.story and fight.m.dead


FALLEN = {"hp": 9, "death_saves": True}
FELLS = {"hp": 50, "actions": [once(sure(9))]}


@pytest.mark.parametrize(("roll", "stable"), [(10, True), (9, False)])
def test_first_aid_is_a_dc_10_check(roll, stable):
    """5.1, Stabilizing a Creature. One who is stable makes no death save."""
    dice = [roll] if stable else [roll, 12]
    fight = play([FALLEN, armed(sure(20))], FELLS, dice, order="m, h2, h")
    assert ("h is stable" in fight.story, fight.lost("m")) == (stable, 0)


def test_nobody_stops_for_first_aid_in_danger():
    foe = FELLS | armed(sure(9), hp=900)
    fight = play([FALLEN, armed(sure(20), hp=30)], foe, [12], order="m, h2, h")
    assert "first aid" not in fight.story and fight.lost("m") == 20


def test_a_round_spent_waiting_for_the_banished_is_not_counted():
    banisher = armed(sure(1, effects=[{"grants": "banished", "rounds": 5}]))
    fight = play(banisher, {}, rounds=4).fight
    assert fight.round - fight.waited == 1


def test_a_caster_lets_back_the_last_foe():
    """5.1, Concentration: it can be ended at any time."""
    banish = once(sure(0, effects=[{"grants": "banished", "rounds": 10}]), concentration=True)
    party = [armed(sure(1), actions=[banish]), armed(sure(10))]
    fight = play(party, [armed(sure(30)), {"hp": 10}], rounds=2)
    assert "h stops concentrating" in fight.story and fight.lost("m") == 11


@pytest.mark.parametrize(
    ("sizes", "held"),
    [("medium medium medium", 2), ("large medium", 1), ("medium large", 1), ("huge", 0)],
)
def test_whelm_holds_one_large_creature_or_two_smaller(sizes, held):
    """5.1, Water Elemental."""
    [whelm] = dnd.monster("water elemental").plain()["actions"][0]["attacks"]
    [hold] = whelm["effects"]
    hold = {name: it for name, it in hold.items() if name not in ("ongoing", "escape_dc", "rescue")}
    elemental = {"actions": [once(sure(1, targets=3, effects=[hold]))]}
    fight = play([{"size": size} for size in sizes.split()], elemental)
    assert whelm["targets"] == 2 and fight.story.count("is grappled") == held


@pytest.mark.parametrize("again", [False, True])
def test_nobody_struggles_with_a_grappler_who_is_sure_to_take_hold_again(again):
    seize = sure(1, effects=[{"conditions": "grappled, restrained", "escape_dc": 1}])
    grappler = (armed(seize) if again else {"actions": [once(seize)]}) | {"hp": 900}
    fight = play(armed(sure(10)), grappler, [] if again else [10], order="m, h")
    assert ("tries to escape" in fight.story) != again


@pytest.mark.parametrize(("kind", "woken"), [("humanoid", True), ("beast", False)])
def test_a_wolf_does_not_think_of_waking_another(kind, woken):
    lullaby = inflicts({"conditions": "unconscious", "ends": ["damaged", "shaken"]})
    pack = [armed(sure(20)), armed(sure(1), type=kind, saves={"int": -4})]
    assert ("shakes m awake" in play(lullaby, pack).story) == woken


def test_one_who_can_hurt_nobody_gives_first_aid_though_a_far_friend_could_heal():
    healer = {"actions": [{"name": "cure", "uses": 1, "heal": 5, "range": 5}], "speed": 0}
    party, foe = [FALLEN, armed(sure("5 fire")), healer], FELLS | {"immunities": "fire"}
    fight = play(party, foe, [10], order="m, h2, h, h3", places={"h3": (0, 0)})
    assert "h is stable" in fight.story


@pytest.mark.parametrize(("hp", "burnt"), [(100, True), (2, False)])
def test_a_hero_does_not_drop_a_friend_with_an_area(hp, burnt):
    flames = once(blast(10, area="60 ft emanation", dc=30))
    party = [armed(sure(1), actions=[flames]), {"current_hp": hp}]
    fight = play(party, [armed(sure(5))] * 8, [1] * 9 * burnt, distance=5)
    assert (fight.lost("h2") > 0) == burnt


def test_a_healer_speaks_from_afar_sooner_than_run_past_a_foe():
    cures = [
        {"name": "touch", "uses": 1, "heal": 9, "range": 5},
        {"name": "word", "uses": 1, "heal": 6, "range": 60},
    ]
    party = [{"current_hp": 5}, {"actions": cures}]
    places = {"h": (8, 9), "h2": (2, 9), "m": (5, 10)}
    fight = play(party, armed(sure(3, reach=5), speed=0), order="h2, h, m", places=places)
    assert "h2 uses word" in fight.story


def test_a_dying_friend_is_doused_before_it_gets_first_aid():
    """5.1, Fire Elemental, Fire Form: anyone can take an action to douse the fire."""
    flames = {"name": "burning", "ongoing": 1, "escape_dc": 0, "rescue": True}
    foe = {"hp": 50, "actions": [once(sure(9, effects=[flames]))]}
    fight = play([FALLEN, armed(sure(20))], foe, [10, 12], order="m, h2, h")
    assert "h2 tries to free h" in fight.story and fight.h.failures == 0
