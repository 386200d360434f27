"""Attack rolls, saves, damage and dying, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import NO_HANDS, armed, blast, inflicts, once, play, sure, swing


@pytest.mark.parametrize(
    ("bonus", "face", "damage"), [(0, 9, 0), (0, 10, 1), (30, 1, 0), (-30, 20, 2), (0, 19, 1)]
)
def test_attack_rolls(bonus, face, damage):
    """5.1, Attack Rolls; Rolling 1 or 20."""
    assert play(armed(swing(to_hit=bonus)), {}, [face]).lost("m") == damage


def test_a_crit_doubles_the_dice_of_every_part_and_no_modifier():
    """5.1, Critical Hits; Barbarian, Brutal Critical; Fighter, Improved Critical."""
    attack = swing("2d1+5", extra=["3d1 fire"], crit_extra="1d1", crit_range=19)
    assert play(armed(attack, once_per_turn="4d1"), {}, [19]).lost("m") == 2 * 9 + 5 + 1


@pytest.mark.parametrize(
    ("fields", "dice", "damage"),
    [
        ({"advantage": True}, [2, 15], 1),
        ({"disadvantage": True}, [15, 2], 0),
        ({"advantage": True, "disadvantage": True}, [15], 1),
        ({"advantage": True, "elven_accuracy": True}, [2, 3, 15], 1),
        ({"lucky": True}, [1, 15], 1),
        ({"lucky": True, "disadvantage": True}, [1, 15, 1], 0),
    ],
)
def test_advantage_and_luck(fields, dice, damage):
    """5.1, Advantage and Disadvantage; Halfling Traits, Lucky."""
    assert play(armed(swing(**fields)), {}, dice).lost("m") == damage


@pytest.mark.parametrize(
    ("bonus", "face", "damage"), [(0, 9, 11), (0, 10, 5), (9, 1, 5), (-11, 20, 11)]
)
def test_a_save_halves_and_knows_no_natural_1_or_20(bonus, face, damage):
    """5.1, Saving Throws."""
    assert play(armed(blast(11, half=True)), {"saves": {"dex": bonus}}, [face]).lost("m") == damage


def test_an_area_rolls_its_damage_once():
    """5.1, Damage Rolls."""
    fight = play(armed(blast("8d6", half=True, targets=2)), [{}] * 3, [1, 20], [31])
    assert fight.lost("m", "m2", "m3") == [31, 15, 0]


@pytest.mark.parametrize(
    ("attack", "target", "damage"),
    [
        ({}, {"resistances": "slashing"}, 12),
        ({}, {"vulnerabilities": "slashing"}, 50),
        ({}, {"immunities": "slashing"}, 0),
        ({}, {"resistances": "slashing", "damage_reduction": 5}, 10),
        ({}, {"resistances": "slashing", "vulnerabilities": "slashing"}, 24),
        ({}, {"immunities": "nonmagical slashing", "bypassed_by": "silver"}, 0),
        (
            {"material": "silver"},
            {"immunities": "nonmagical slashing", "bypassed_by": "silver"},
            25,
        ),
        ({"magical": True}, {"immunities": "nonmagical slashing"}, 25),
        ({"spell": 0}, {"resistances": "damage from spells"}, 12),
        ({"spell": 0}, {"resistances": "spells, slashing"}, 12),
        ({"magical": True}, {"resistances": "spells"}, 25),
        ({}, {"absorbs": "slashing", "current_hp": 50}, -25),
    ],
)
def test_defences(attack, target, damage):
    """5.1, Damage Resistance and Vulnerability; Silvered Weapons; Flesh Golem; Archmage."""
    assert play(armed(sure("25 slashing", **attack)), target).lost("m") == damage


def test_temporary_hit_points_go_first_and_do_not_add_up():
    """5.1, Temporary Hit Points."""
    ward = {"name": "ward", "precast": True, "effects": [{"temp_hp": 8}]}
    assert play(armed(sure(10)), {"temp_hp": 5, "actions": [ward]}).lost("m") == 2


def test_sneak_attack_needs_an_edge_and_comes_once_a_turn():
    """5.1, Rogue, Sneak Attack."""
    rogue = armed(swing(count=2), once_per_turn={"damage": 10, "when": "advantage or ally beside"})
    assert play(rogue, {}, [15, 15]).lost("m") == 2
    assert play([armed(), rogue], {}, [2, 15, 15]).lost("m") == 12
    hindered = rogue | {"traits": ["disadvantage"]}
    assert play([armed(), hindered], {}, [2, *[15] * 4]).lost("m") == 2


@pytest.mark.parametrize(("face", "damage"), [(9, 5), (10, 0)])
def test_evasion(face, damage):
    """5.1, Rogue, Evasion."""
    assert play(armed(blast(11, half=True)), {"traits": ["evasion"]}, [face]).lost("m") == damage


def test_magic_resistance_helps_only_against_magic():
    """5.1, Archmage, Magic Resistance."""
    target = {"traits": ["magic resistance"]}
    assert play(armed(blast(magical=True)), target, [2, 15]).lost("m") == 0
    assert play(armed(blast()), target, [2]).lost("m") == 10


def test_immunity_to_low_spells():
    """5.1, Rakshasa, Limited Magic Immunity."""
    spells = [once(sure(level), name=str(level), spell=level, extra=True) for level in (6, 7)]
    assert play({"actions": spells}, {"immune_to_spells": 6}).lost("m") == 7
    assert play(armed(sure(spell="cantrip")), {"immune_to_spells": 6}).lost("m") == 0


DYING = [{"hp": 10, "death_saves": True}, NO_HANDS]


def felled(damage=10):
    return {"actions": [once(sure(damage))]}


@pytest.mark.parametrize(
    ("dice", "rounds", "dead", "hp"),
    [
        ([9, 9, 9], 3, True, 0),
        ([1, 9], 2, True, 0),
        ([10, 10, 10], 5, False, 0),
        ([9, 20], 2, False, 1),
    ],
)
def test_death_saves(dice, rounds, dead, hp):
    """5.1, Death Saving Throws."""
    hero = play(DYING, felled(), dice, rounds=rounds, order="monsters, party").h
    assert (hero.dead, hero.hp) == (dead, hp)


@pytest.mark.parametrize(("damage", "dead"), [(19, False), (20, True)])
def test_massive_damage(damage, dead):
    """5.1, Instant Death."""
    assert play(DYING, felled(damage)).h.dead == dead


def test_a_blow_to_the_dying_is_a_crit_and_two_failures():
    """5.1, Damage at 0 Hit Points; Unconscious."""
    party = [{"hp": 10, "death_saves": True}, {"actions": [{"name": "cure", "heal": 1}]}]
    monster = armed(sure(10), swing())
    assert play(party, monster, [2, 15], temper="ruthless").h.failures == 2
    assert play(party, monster, [15]).h.failures == 0


def test_the_healed_must_stand_up():
    """5.1, Healing; Unconscious."""
    party = [{"hp": 10, "rank": "front"}, {"actions": [{"name": "cure", "heal": 30}]}]
    fight = play(party, [felled(), armed()], [2, 15], order="m, h2, m2, h")
    assert fight.lost("h") == 1 and "h stands up" in fight.story


@pytest.mark.parametrize(("blows", "hp"), [([7], 1), ([8], 0), ([7, 7], 0)])
def test_relentless(blows, hp):
    """5.1, Boar, Relentless."""
    assert play(armed(*map(sure, blows)), {"hp": 5, "relentless": 7}).m.hp == hp


@pytest.mark.parametrize(
    ("attack", "dice", "hp"),
    [(sure(6), [11], 1), (sure(6), [10], 0), (sure("6 radiant"), [], 0), (swing(6), [20], 0)],
)
def test_undead_fortitude(attack, dice, hp):
    """5.1, Zombie, Undead Fortitude."""
    assert play(armed(attack), {"hp": 5, "traits": ["undead fortitude"]}, dice).m.hp == hp


TROLL = {"hp": 15, "regeneration": 10, "regeneration_stopped_by": "fire"}


def test_regeneration_stops_only_for_damage_that_is_taken():
    """5.1, Troll, Regeneration."""
    flaming = armed(sure("4 slashing"), once_per_turn="4 fire")
    assert play(flaming, TROLL, rounds=2).m.dead
    assert play(armed(sure("4 cold"), blast("4 fire")), TROLL, [20]).lost("m") == 0


def test_a_troll_rises_unless_burnt():
    """5.1, Troll, Regeneration."""
    trolls = [TROLL | {"traits": ["rises"]}, {}]
    assert play(armed(sure(50)), trolls).m.hp == 10
    assert play(armed(sure(50), sure("1 fire")), trolls).m.dead


def test_a_drained_maximum_limits_healing_and_feeds_the_drainer():
    """5.1, Vampire, Bite."""
    bite = sure("5 piercing", extra=["20 necrotic"], effects=[{"drains_hp": True, "leeches": True}])
    victim = {"actions": [{"name": "cure", "heal": 99, "when_below": 1}]}
    fight = play(armed(bite, current_hp=1), victim)
    assert (fight.m.hp, fight.h.hp) == (80, 21)


def test_drained_strength_weakens_and_then_kills():
    """5.1, Shadow, Strength Drain."""
    shadow = armed(sure(1, effects=[{"drains_strength": 4}]))
    assert play(shadow, armed(swing(10, count=2), strength=8), [11, 12]).lost("h") == 8
    assert play(shadow, {"strength": 8}, rounds=2).m.dead


def test_instant_death_has_a_limit():
    """5.1, Power Word Kill."""
    word = inflicts({"kills": True, "max_hp": 50})
    assert [play(word, {"hp": hp}).m.dead for hp in (51, 52)] == [True, False]


def test_a_death_burst_strikes_whoever_is_close():
    """5.1, Steam Mephit, Death Burst."""
    mephit = {"hp": 1, "death_burst": blast(4, range="melee", targets=5)}
    assert play([{}, armed(sure())], [mephit, {}], [2]).lost("h", "h2") == [0, 4]


def test_a_swarm_bites_less_at_half_its_hit_points():
    """5.1, Swarm of Rats."""
    swarm = armed(sure(8, when="not bloodied"), sure(3, when="bloodied"))
    assert [play(armed(sure(n)), swarm).lost("h") for n in (49, 50)] == [8, 3]


def test_a_charge_needs_a_run_up():
    """5.1, Boar, Charge."""
    boar = armed(sure(1, extra=[{"damage": 10, "when": "charging"}]))
    assert play(boar, {}, rounds=2).lost("m") == 12
    assert play(armed(sure()), boar).lost("h") == 1


def test_pack_tactics_and_blood_frenzy():
    """5.1, Wolf, Pack Tactics; Reef Shark; Hunter Shark, Blood Frenzy."""
    assert play([armed(traits=["pack tactics"])] * 2, {}, [2, 2, 15]).lost("m") == 1
    shark = armed(swing(count=2), traits=["blood frenzy"])
    assert play(shark, {}, [15, 2, 15]).lost("m") == 2


def test_assassinate():
    """5.1, Assassin, Assassinate; Bugbear, Surprise Attack."""
    ambush = {"bonus_damage": {"damage": 10, "when": "target surprised"}}
    assassin = armed(traits=["assassinate", ambush])
    assert play(assassin, {}, [2, 15, 15], rounds=2, surprised="monsters").lost("m") == 12 + 1


def test_graze_and_cleave():
    """5.2, Mastery Properties."""
    assert play(armed(swing("1d1+3", mastery="graze")), {}, [2]).lost("m") == 3
    axe = armed(swing("1d1+3", mastery="cleave", count=2))
    assert play(axe, [{}, {}], [15, 15, 15], room="10x35").lost("m", "m2") == [8, 1]
    assert play(axe, [{}, {}], [15, 15]).lost("m", "m2") == [8, 0]  # These stand 10 feet apart.


def test_sap_vex_and_topple():
    """5.2, Mastery Properties."""
    sapped = play(armed(swing(mastery="sap")), armed(swing(count=2)), [15, 15, 2, 15])
    assert sapped.lost("h") == 1
    assert play(armed(swing(mastery="vex", count=3)), {}, [15, 2, 3, 2]).lost("m") == 1
    topple = armed(swing(mastery="topple", to_hit=5), swing())
    assert play(topple, {}, [15, 12, 2, 15]).lost("m") == 2
    assert play(topple, {}, [15, 13, 2]).lost("m") == 1


@pytest.mark.parametrize(("saves", "lost"), [({"dex": 2}, 0), ({"str": 2}, 0), ({"con": 2}, 10)])
def test_the_target_takes_the_better_of_two_saves(saves, lost):
    """5.1, Bulette, Deadly Leap; 5.2, Unarmed Strike."""
    assert play({"saves": saves}, armed(blast(save="str", or_save="dex")), [8]).lost("h") == lost
