"""Turns, reactions and ranks, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import armed, blast, inflicts, once, play, sure, swing

SLOTS = {"level 1": 1, "level 2": 1}


def cast(damage, level, **more):
    return {"name": f"spell {damage}", "spell": level, "attacks": [sure(damage)], **more}


def test_initiative():
    """5.1, Initiative."""
    duel = armed(sure(100), initiative=2), armed(sure(100))
    assert play(*duel, [10, 11], order="rolled").h.up
    assert play(*duel, [10, 13], order="rolled").m.up


def test_surprise_takes_a_turn_and_its_reactions_in_2014():
    """5.1, Surprise."""
    knight = armed(sure(), reactions=[{"name": "parry", "ac": 5}])
    fight = play(armed(), knight, [10, 10], rounds=2, surprised="monsters")
    assert fight.lost("m", "h") == [1, 1]


def test_surprise_only_slows_initiative_in_2024():
    """5.2, Surprise."""
    duel = armed(sure()), armed(sure(100))
    fight = play(*duel, [10, 20, 2], order="rolled", surprised="monsters", edition=2024)
    assert fight.lost("m", "h") == [1, 100]


def test_the_surprised_still_regenerate():
    """5.1, Surprise; Troll, Regeneration."""
    fight = play(armed(sure(14)), {"hp": 20, "regeneration": 10}, rounds=2, surprised="monsters")
    assert fight.m.hp == 12


def test_one_action_one_bonus_action_and_every_extra():
    """5.1, Your Turn; Bonus Actions; Fighter, Action Surge."""
    kinds = {1: {}, 2: {}, 10: {"bonus": True}, 20: {"bonus": True}, 100: {"extra": True}}
    actions = [once(sure(n), name=str(n), **kind) for n, kind in kinds.items()]
    assert play({"actions": actions}, armed(sure(60), hp=500)).lost("m") == 122


@pytest.mark.parametrize(
    ("edition", "bonus", "damage"),
    [
        (2014, cast(8, 1), 8 + 3),
        (2024, cast(8, 1), 8 + 3),
        (2014, cast(8, 0), 8 + 3),
        (2024, cast(8, 0), 8 + 10),
    ],
)
def test_the_limit_on_spells_in_a_turn(edition, bonus, damage):
    """5.1, Casting Time, Bonus Action; 5.2, One Spell with a Spell Slot per Turn."""
    caster = {"slots": SLOTS, "actions": [cast(3, 0), cast(10, 1), bonus | {"bonus": True}]}
    assert play(caster, {"hp": 999}, edition=edition).lost("m") == damage


def test_slots_run_out_and_higher_ones_add():
    """5.1, Spell Slots; Casting a Spell at a Higher Level."""
    caster = {"slots": SLOTS, "actions": [cast(10, 1, upcast=5)]}
    assert play(caster, {}, rounds=3).lost("m") == 25
    darts = {"slots": SLOTS, "actions": [cast(10, 1, upcast={"count": 1})]}
    assert play(darts, {}, rounds=3).lost("m") == 30


def test_points_are_spent_several_at_a_time():
    """5.1, Monk, Ki."""
    monk = {"slots": {"ki": 5}, "actions": [once(sure(10)) | {"uses": "ki", "spends": 2}]}
    assert play(monk, {}, rounds=4).lost("m") == 20


def test_recharge_is_shared_by_two_breaths():
    """5.1, Limited Usage; Brass Dragon, Breath Weapons."""
    fire = {"name": "fire", "recharge": "5-6", "attacks": [sure(10)]}
    gas = {"name": "gas", "shares": "fire", "attacks": [sure(7)]}
    assert play({}, {"actions": [fire, gas]}, [4, 5], rounds=3).lost("h") == 20


TAIL = {"name": "tail", "attacks": [sure(1)]}


def test_legendary_actions_come_after_other_turns_and_cost_uses():
    """5.1, Legendary Actions."""
    assert play([{}] * 4, {"legendary_actions": [TAIL]}).lost("h") == 3
    wing = {"name": "wing", "cost": 2, "attacks": [sure(10)]}
    assert play([{}] * 4, {"legendary_actions": [TAIL, wing]}, rounds=2).lost("h") == 22
    assert play([inflicts("stunned"), {}], {"legendary_actions": [TAIL]}).lost("h") == 0


@pytest.mark.parametrize("legend", [{"legendary": [sure()]}, {"legendary_actions": [TAIL]}])
def test_a_surprised_legend_acts_once_its_first_turn_is_over(legend):
    """5.1, Legendary Actions."""
    assert play({}, legend, surprised="monsters").lost("h") == 0
    assert play({}, legend, surprised="monsters", order="monsters, party").lost("h") == 1


def test_legendary_resistance_is_kept_for_what_matters():
    """5.1, Adult Red Dragon, Legendary Resistance."""
    stun = blast(1, effects=[{"conditions": "stunned", "rounds": 1}])
    dragon = armed(sure(), legendary_resistance=1)
    fight = play(armed(blast(), stun), dragon, [2] * 4, rounds=2)
    assert fight.lost("m", "h") == [21, 1]


SHIELD = {"name": "shield", "uses": 9}
SHIELD["effects"] = [{"ac": 5, "grants": "missile proof", "until": "start of its next turn"}]


def test_shield_is_cast_after_the_die_and_lasts():
    """5.1, Shield."""
    wizard = {"reactions": [SHIELD]}
    fight = play(armed(swing(count=4)), wizard, [9, 15, 14, 10])
    assert (fight.lost("m"), fight.m.left[1], fight.m.ac) == (1, 8, 10)
    darts = {"slots": SLOTS, "actions": [cast(10, 1)]}
    assert play(darts, wizard).lost("m") == 0


def test_parry_turns_one_melee_attack_a_round():
    """5.1, Knight, Parry; Reactions."""
    knight = {"reactions": [{"name": "parry", "when": "hit in melee", "ac": 2}]}
    assert play(armed(swing(count=2)), knight, [11] * 4, rounds=2).lost("m") == 2
    assert play(armed(rank="back"), knight, [11]).lost("m") == 1
    assert play(armed(swing(crit_range=11)), knight, [11]).lost("m") == 2


def test_uncanny_dodge_and_deflection():
    """5.1, Rogue, Uncanny Dodge; Monk, Deflect Missiles."""
    rogue = {"reactions": [{"name": "dodge", "halves": True}]}
    assert play(armed(swing(11, count=2)), rogue, [15, 15]).lost("m") == 5 + 11
    assert play(armed(swing(11), traits=["invisible"]), rogue, [15, 15]).lost("m") == 11
    monk = {"reactions": [{"name": "deflect", "when": "hit at range", "reduces": "1d10"}]}
    assert play(armed(swing(11), rank="back"), monk, [15], [7]).lost("m") == 4


def test_a_rebuke_answers_damage():
    """5.1, Hellish Rebuke."""
    warlock = {"reactions": [{"name": "rebuke", "when": "damaged", "attacks": [blast()]}]}
    assert play([{}, armed(sure(count=2))], warlock, [2]).lost("h", "h2") == [0, 10]


def counterer(**how):
    counter = {"name": "counter", "spell": 3, "when": "spell cast", **how}
    return {"slots": {"level 3": 1}, "reactions": [counter]}


def caster(level):
    return {"slots": {f"level {level}": 1}, "actions": [cast(10, level)]}


@pytest.mark.parametrize(("level", "dice", "damage"), [(3, [], 0), (5, [12], 0), (5, [11], 10)])
def test_counterspell_in_2014(level, dice, damage):
    """5.1, Counterspell."""
    fight = play(caster(level), counterer(counter_check=3), dice)
    assert (fight.lost("m"), fight.h.left[1], fight.m.left[1]) == (damage, 0, 0)


def test_a_second_counterspell_follows_one_that_fails():
    fight = play(caster(5), [counterer(counter_check=3)] * 2, [11, 12])
    assert fight.lost("m", "m2") == [0, 0]


@pytest.mark.parametrize(("holds", "damage"), [(False, 10), (True, 0)])
def test_a_spell_of_level_2_is_countered_only_if_it_would_last(holds, damage):
    spell = {"name": "spell", "spell": 2, "attacks": [sure(10, effects=[{"ac": -1}])]}
    mage = caster(2) | {"actions": [spell | {"concentration": holds}]}
    assert play(mage, counterer(counter_check=3)).lost("m") == damage


@pytest.mark.parametrize(("face", "damage", "slots"), [(14, 0, 1), (15, 10, 0)])
def test_counterspell_in_2024_spares_the_slot(face, damage, slots):
    """5.2, Counterspell."""
    fight = play(caster(3), counterer(counter_dc=15), [face], edition=2024)
    assert (fight.lost("m"), fight.h.left[1]) == (damage, slots)


SMITE = {"name": "smite", "spell": 1, "upcast": "10d1", "damage": ["20d1"]}


@pytest.mark.parametrize(
    ("face", "hp", "damage", "left"),
    [(2, 100, 0, [1, 1]), (15, 21, 21, [0, 1]), (20, 100, 62, [1, 0]), (15, 1, 1, [1, 1])],
)
def test_a_smite_is_chosen_after_the_hit(face, hp, damage, left):
    """5.1, Paladin, Divine Smite."""
    fight = play(armed(slots=SLOTS, smites=[SMITE]), {"hp": hp}, [face])
    assert (fight.lost("m"), fight.h.left[1:]) == (damage, left)


def test_in_2024_a_smite_takes_the_bonus_action():
    """5.2, Divine Smite."""
    paladin = armed(swing(count=2), slots=SLOTS, smites=[SMITE | {"bonus": True}])
    assert play(paladin, {}, [15, 15], edition=2024).lost("m") == 2 + 30


RANKS = [{"rank": "back"}, {}]


def test_shooting_in_close_combat_and_drawing_a_sword():
    """5.1, Ranged Attacks in Close Combat."""
    archer = armed(swing(5, range="ranged"))
    assert play(armed(sure()), archer, [15, 2]).lost("h") == 0
    assert play({}, archer | {"backup": [swing(4)]}, [15]).lost("h") == 5
    assert play(armed(sure()), archer | {"backup": [swing(4)]}, [15]).lost("h") == 4


def test_the_rooted_reach_only_their_neighbours():
    """5.1, Restrained."""
    web = {"actions": [once(blast(1, effects=["restrained"]))]}
    assert play(web, armed(sure(range="melee")), [2]).lost("h") == 0
