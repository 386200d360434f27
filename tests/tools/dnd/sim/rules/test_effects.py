"""Conditions and lasting effects, with scripted dice. Each test names its SRD section."""

import pytest

from scripted import NO_HANDS, armed, blast, inflicts, once, play, sure, swing

HELD = {"conditions": "paralyzed", "save": "con", "dc": 10}


@pytest.mark.parametrize("condition", ["blinded", "frightened", "poisoned", "restrained"])
def test_conditions_that_spoil_attacks(condition):
    """5.1, Conditions."""
    assert play(inflicts(condition), armed(), [15, 2]).lost("h") == 0


@pytest.mark.parametrize(
    ("condition", "damage"),
    [
        ("blinded", 1),
        ("restrained", 1),
        ("stunned", 1),
        ("prone", 1),
        ("paralyzed", 2),
        ("unconscious", 2),
    ],
)
def test_conditions_that_expose(condition, damage):
    """5.1, Conditions."""
    assert play([inflicts(condition), armed()], {}, [2, 15]).lost("m") == 1 + damage


@pytest.mark.parametrize("condition", ["incapacitated", "paralyzed", "stunned", "unconscious"])
def test_conditions_that_take_the_turn(condition):
    """5.1, Conditions."""
    assert play(inflicts(condition), armed(sure())).lost("h") == 0


def test_conditions_and_dexterity_saves():
    """5.1, Stunned; Restrained."""
    assert play([inflicts("stunned"), armed(blast())], {}).lost("m") == 11
    assert play([inflicts("restrained"), armed(blast())], {}, [15, 2]).lost("m") == 11


def test_the_prone_are_hard_to_shoot_and_stand_up_if_they_can():
    """5.1, Prone; Being Prone."""
    assert play([inflicts("prone"), armed(rank="back")], {}, [15, 2]).lost("m") == 1
    assert play(inflicts("prone"), armed(), [15]).lost("h") == 1
    assert play(inflicts("prone", "grappled"), armed(), [15, 2]).lost("h") == 0


def test_the_unconscious_fall_prone_and_stay_so():
    """5.1 and 5.2, Unconscious."""
    party = [
        inflicts({"conditions": "unconscious", "ends": "damaged"}),
        armed(rank="back"),
        armed(),
    ]
    assert play(party, {}, [15, 2, 15]).lost("m") == 3


def test_some_spells_need_a_target_that_is_seen():
    """5.1, Magic Missile."""
    monsters = [{"traits": ["invisible"]}, {}]
    assert play(armed(sure(needs_sight=True)), monsters).lost("m", "m2") == [0, 1]


def test_what_is_cast_beforehand_lasts_its_full_rounds():
    """5.1, Duration."""
    hero = armed(actions=[spell({"to_hit": 5, "rounds": 1}, precast=True)])
    assert play(hero, {}, [5, 5], rounds=2).lost("m") == 1


def test_invisibility_and_blindsight():
    """5.1, Invisible; Blindsight."""
    ghost = armed(traits=["invisible"])
    assert play(ghost, armed(), [2, 15, 15, 2]).lost("m", "h") == [1, 0]
    assert play(ghost, armed(traits=["blindsight"]), [2, 15]).lost("m", "h") == [0, 1]


def test_the_charmed_spare_the_charmer_and_the_frightened_keep_away():
    """5.1, Charmed; Frightened."""
    assert play([inflicts("charmed"), {}], armed(sure())).lost("h", "h2") == [0, 1]
    scare = {"actions": [once(blast(1, effects=["frightened"]))]}
    assert play([scare, {}], armed(sure(range="melee")), [2]).lost("h", "h2") == [0, 1]


@pytest.mark.parametrize("effect", ["petrified", "dominated"])
def test_what_takes_a_creature_out_of_the_fight(effect):
    """5.1, Petrified; Dominate Person."""
    assert play(inflicts(effect), {}).fight.monsters.standing == 0


@pytest.mark.parametrize(
    "target", [{"condition_immunities": "paralyzed"}, {"type": "elf"}, {"size": "huge"}]
)
def test_who_is_spared(target):
    """5.1, Vulnerabilities, Resistances, and Immunities; Ghoul, Claws."""
    effect = HELD | {"never": "elf", "max_size": "large"}
    assert play(inflicts(effect), armed(sure(), **target)).lost("h") == 1


def test_a_save_is_repeated_at_the_end_of_each_turn():
    """5.1, Hold Person."""
    fight = play(inflicts(HELD | {"save_ends": True}), armed(sure()), [9, 9, 10], rounds=4)
    assert fight.lost("h") == 2


@pytest.mark.parametrize(
    ("duration", "turns_lost"),
    [
        ({"rounds": 3}, 3),
        ({"until": "start of its next turn"}, 0),
        ({"until": "end of its next turn"}, 1),
        ({"until": "start of source's next turn"}, 1),
    ],
)
def test_durations(duration, turns_lost):
    """5.1, Duration."""
    fight = play(inflicts({"conditions": "stunned"} | duration), armed(sure()), rounds=5)
    assert fight.lost("h") == 5 - turns_lost


def test_stunning_strike_lasts_through_the_next_turn():
    """5.1, Monk, Stunning Strike."""
    stun = {"conditions": "stunned", "save": "con", "dc": 10, "until": "end of source's next turn"}
    monk = armed(smites=[{"name": "stun", "uses": 1, "effects": [stun]}])
    fight = play(monk, armed(sure(50)), [15, 9, 2, 15], rounds=2)
    assert fight.lost("m", "h") == [2, 50]


def test_a_success_gives_immunity():
    """5.1, Adult Red Dragon, Frightful Presence."""
    roar = blast(0, effects=[{"conditions": "frightened", "immune_after": True}])
    assert play(armed(roar), armed(sure()), [10], rounds=3).lost("h") == 3


def test_sleep_ends_with_damage_or_a_shake():
    """5.1, Sleep."""
    sleep = {"conditions": "unconscious", "ends": ["damaged", "shaken"]}
    assert play([inflicts(sleep), armed(sure())], armed(sure())).lost("h") == 1
    assert play(inflicts(sleep), [armed(sure()), {}], rounds=2).lost("h") == 1


GRAB = {"conditions": ["grappled", "restrained"], "escape_dc": 13}


@pytest.mark.parametrize(("face", "free"), [(10, False), (11, True)])
def test_escaping_takes_an_action_and_a_check(face, free):
    """5.1, Grappling; Grapple Rules for Monsters."""
    fight = play(inflicts(GRAB), {"escape": 2}, [face])
    assert (fight.m.affected == 0) == free


def test_a_grapple_ends_with_the_grappler_and_holds_only_so_many():
    """5.1, Grappled; Crocodile, Bite."""
    assert play([inflicts("grappled"), {}], inflicts("stunned")).m.affected == 0
    jaws = armed(blast(1, targets=2, effects=[{"conditions": "grappled", "limit": 1}]))
    fight = play(jaws, [{}, {}], [2, 2])
    assert (fight.m.affected, fight.m2.affected) == (1, 0)


def test_the_grappled_can_reach_their_grappler():
    """5.1, Grappling."""
    tentacles = {"actions": [once(blast(1, effects=["grappled"]))]}
    assert play(tentacles, armed(sure()), [2]).lost("h") == 1


def test_in_2024_the_grappled_are_hindered_against_others():
    """5.2, Grappled."""
    party, order = [{}, inflicts("grappled")], "monsters, party"
    assert play(party, armed(), [15, 15], rounds=2, order=order).lost("h") == 2
    assert play(party, armed(), [15, 15, 2], rounds=2, order=order, edition=2024).lost("h") == 1


SWALLOWED = {"conditions": ["restrained", "blinded"], "grants": "swallowed", "ongoing": "7 acid"}


@pytest.mark.parametrize(("face", "inside"), [(13, False), (14, True)])
def test_swallowing(face, inside):
    """5.1, Behir, Swallow."""
    behir = inflicts(SWALLOWED | {"release_damage": 30, "release_dc": 14})
    fight = play([behir, armed(sure())], [armed(sure(30)), {}], [face])
    assert fight.lost("m", "m2", "h") == [8, 1, 30] and bool(fight.m.affected) == inside


STONE = {"conditions": "restrained", "save_ends": True, "worsens": "petrified", "worse_by": 5}
MEDUSA = {
    "traits": [{"aura": {"radius": 30, "save": "con", "dc": 14, "gaze": True, "effects": [STONE]}}]
}


@pytest.mark.parametrize(("dice", "stone"), [([9], True), ([10, 13], True), ([10, 14], False)])
def test_a_gaze_petrifies_the_surprised(dice, stone):
    """5.1, Medusa, Petrifying Gaze."""
    assert play(MEDUSA, {}, dice, rounds=2, surprised="monsters").m.up != stone


def test_averting_the_eyes_means_fighting_blind():
    """5.1, Medusa, Petrifying Gaze; Unseen Attackers and Targets."""
    fight = play(armed(), MEDUSA | armed(), [15, 2, 2, 15])
    assert fight.lost("m", "h") == [0, 1]


def spell(*effects, **more):
    return {"name": "spell", "uses": 1, "effects": list(effects), **more}


BLESS = spell({"name": "Bless", "to_hit": "1d4", "saves": "1d4"}, precast=True, targets=3)


def test_bless_adds_to_attacks_and_saves_and_does_not_stack():
    """5.1, Bless; Combining Magical Effects."""
    party = [armed(actions=[BLESS]), {"actions": [BLESS]}]
    assert play(party, armed(blast()), [7, 7], [3, 3]).lost("m", "h") == [1, 0]


WARDED = {"hp": 200, "actions": [spell({"ac": 5}, precast=True, concentration=True)]}


@pytest.mark.parametrize(
    ("damage", "face", "edition", "kept"),
    [(4, 9, 2014, False), (4, 10, 2014, True), (31, 14, 2014, False), (31, 15, 2014, True)],
)
def test_concentration(damage, face, edition, kept):
    """5.1, Concentration."""
    assert play(WARDED, armed(sure(damage)), [face], edition=edition).h.ac == 10 + 5 * kept


@pytest.mark.parametrize(("edition", "ac"), [(2014, 10), (2024, 15)])
def test_in_2024_the_save_to_concentrate_is_at_most_30(edition, ac):
    """5.2, Concentration."""
    caster = WARDED | {"saves": {"con": 10}}
    assert play(caster, armed(sure(100)), [20], edition=edition).h.ac == ac


def test_concentration_holds_one_spell_and_needs_its_wits():
    """5.1, Concentration."""
    assert play(WARDED, inflicts("stunned"), [20]).h.ac == 10
    hold = once(sure(1, effects=["paralyzed"]), concentration=True)
    caster = WARDED | {"actions": [*WARDED["actions"], hold]}
    assert play(caster, {}).m.affected == 0
    freed = play({"actions": [hold]}, [armed(sure(7)), armed(sure())], [9], rounds=2)
    assert freed.lost("h") == 1 + 7 + 1


RAGE = {"resistances": "slashing", "bonus_damage": 2, "rounds": 10, "ends": ["idle", "unconscious"]}


def test_rage_lasts_ten_rounds():
    """5.1, Barbarian, Rage."""
    barbarian = armed(hp=500, actions=[spell(RAGE, bonus=True, self_only=True)])
    fight = play(barbarian, armed(sure("20 slashing")), [15] * 11, rounds=11)
    assert fight.lost("m", "h") == [11 + 10 * 2, 10 * 10 + 20]


@pytest.mark.parametrize(("edition", "rages"), [(2014, False), (2024, True)])
def test_rage_needs_feeding(edition, rages):
    """5.1 and 5.2, Barbarian, Rage."""
    idler = {"actions": [spell(RAGE, precast=True)]}
    assert bool(play(idler, {}, edition=edition).h.affected) == rages


def test_reckless_attack_costs_until_the_next_turn():
    """5.1, Barbarian, Reckless Attack."""
    effect = {"grants": ["strength advantage", "exposed"], "until": "start of its next turn"}
    reckless = {"name": "reckless", "extra": True, "self_only": True, "effects": [effect]}
    fight = play([armed(swing(9), actions=[reckless]), {}], armed(), [2, 15, 2, 15])
    assert fight.lost("m", "h") == [9, 1]


def test_haste_gives_one_more_attack_and_then_lethargy():
    """5.1, Haste."""
    after = {"grants": "no actions", "until": "end of its next turn"}
    haste = spell({"grants": "hasted", "afterwards": after}, precast=True, concentration=True)
    fight = play(armed(sure(count=2), actions=[haste]), {"actions": [once(sure())]}, [2], rounds=3)
    assert fight.lost("m") == 3 + 0 + 2


def test_the_slowed_attack_once_and_the_weakened_badly():
    """5.1, Stone Golem, Slow; Gold Dragon, Weakening Breath."""
    jab = {"name": "jab", "bonus": True, "attacks": [sure()]}
    assert play(inflicts("slowed"), armed(sure(count=3), actions=[jab])).lost("h") == 1
    weak = armed(swing(), swing(finesse=True))
    assert play(inflicts("weakened"), weak, [15, 2, 15]).lost("h") == 1


def test_hunters_mark_moves_for_a_bonus_action():
    """5.1, Hunter's Mark."""
    mark = spell({"bonus_damage": 9, "against_target": True}, bonus=True, concentration=True)
    ranger = armed(swing(count=2), actions=[mark])
    fight = play(ranger, [{"hp": 10}, {}], [15] * 4, rounds=2)
    assert fight.m.dead and fight.lost("m2") == 1 + 20


def test_spirit_guardians_reach_so_many_at_the_start_of_their_turns():
    """5.1, Spirit Guardians."""
    aura = {"radius": 10, "save": "wis", "dc": 10, "half": True, "damage": 9}
    fight = play({"actions": [spell({"aura": aura}, self_only=True)]}, [{}] * 3, [9, 10])
    assert fight.lost("m", "m2", "m3") == [9, 4, 0]


def test_spiritual_weapon_strikes_again_for_nothing():
    """5.1, Spiritual Weapon."""
    weapon = once(sure(5), bonus=True, repeats=3)
    assert play({"actions": [weapon]}, {}, rounds=5).lost("m") == 15


def test_an_aura_of_protection_rests_while_its_owner_is_down():
    """5.1, Paladin, Aura of Protection."""
    paladin = {"hp": 5, "traits": [{"saves": 3, "allies_within": 10}]}
    assert play([{}, paladin], armed(blast()), [7]).lost("h") == 0
    assert play([paladin, {}], armed(sure(5), blast()), [7]).lost("h2") == 10


def test_ongoing_damage_and_wounds_that_will_not_heal():
    """5.1, Pit Fiend, Bite."""
    poison = {"ongoing": "6 poison", "grants": "no healing"}
    assert play(inflicts(poison), {"regeneration": 50}, rounds=3).lost("m") == 1 + 18


def test_a_burning_body():
    """5.1, Balor, Fire Aura."""
    fire = {"retaliation": 3, "aura": {"damage": 10, "timing": "start of its turn"}}
    party = [armed(sure()), armed(sure(), rank="back")]
    assert play(party, {"traits": [fire]}).lost("h", "h2") == [13, 0]


def test_exhaustion_in_each_edition():
    """5.1 and 5.2, Exhaustion."""
    assert play(armed(exhaustion=3), {}, [15, 2]).lost("m") == 0
    assert play({"exhaustion": 4}, {}).h.max_hp == 50
    tired = armed(swing(count=2), exhaustion=3)
    assert play(tired, {}, [15, 16], edition=2024).lost("m") == 1


def test_advantage_against_a_condition():
    """5.1, Knight, Brave."""
    brave = {"traits": [{"save_advantage": "paralyzed"}]}
    assert play(inflicts(HELD), armed(sure(), **brave), [2, 15]).lost("h") == 1


def test_an_opening_lasts_for_one_attack():
    """5.1, Guiding Bolt."""
    party = [inflicts({"grants": "exposed", "ends": "attacked"}), armed(swing(count=2))]
    assert play(party, {}, [2, 15, 2]).lost("m") == 2


def test_invisibility_ends_with_a_spell_that_needs_no_attack_roll():
    """5.1, Invisibility."""
    hidden = armed(blast(), traits=[{"conditions": "invisible", "ends": "acts"}])
    assert play(hidden, armed(), [20, 15]).lost("h") == 1


def test_healing_closes_a_wound():
    """5.1, Bearded Devil, Glaive."""
    victim = {"actions": [{"name": "cure", "uses": 1, "heal": 1, "when_below": 1}]}
    assert play(inflicts({"ongoing": 5, "ends": "healed"}), victim, rounds=3).lost("m") == 5


def test_damage_gives_another_save():
    """5.1, Hideous Laughter."""
    party = [
        inflicts(HELD | {"conditions": "incapacitated", "save_ends": "damaged"}),
        armed(sure()),
    ]
    assert [play(party, armed(sure()), [9, face]).lost("h") for face in (9, 10)] == [0, 1]


def test_a_save_at_the_start_of_a_turn_frees_that_turn():
    """5.1, Duration."""
    held = inflicts(HELD | {"save_ends": "start of turn"})
    assert play(held, armed(sure()), [9, 10]).lost("h") == 1


def test_corrosion_adds_up():
    """5.1, Black Pudding, Pseudopod."""
    assert play(armed(sure(count=3, effects=[{"ac": -1, "stacks": True}])), {}).m.ac == 7


def test_an_aura_may_wait_for_the_end_of_a_turn():
    """5.2, Spirit Guardians."""
    aura = {"radius": 15, "damage": 100, "timing": "end of their turn"}
    assert play({"traits": [{"aura": aura}]}, armed(sure())).lost("h", "m") == [1, 100]


def test_the_raging_cast_nothing_and_the_shocked_do_not_react():
    """5.1, Barbarian, Rage; Shocking Grasp."""
    assert play({"traits": ["no spells"], "actions": [once(sure(), spell=0)]}, {}).lost("m") == 0
    knight = {"reactions": [{"name": "parry", "ac": 5}]}
    assert play([inflicts("no reactions"), armed()], knight, [10]).lost("m") == 2


def test_the_poisoned_escape_at_disadvantage():
    """5.1, Poisoned."""
    assert play(inflicts(GRAB, "poisoned"), {}, [20, 2]).m.held


def test_attacks_on_the_blurred_have_disadvantage():
    """5.1, Blur."""
    assert play(armed(), {"traits": ["guarded"]}, [15, 2]).lost("m") == 0


@pytest.mark.parametrize(("edition", "damage"), [(2014, 5), (2024, 10)])
def test_in_2024_the_incapacitated_cannot_evade(edition, damage):
    """5.1 and 5.2, Rogue, Evasion."""
    party = [inflicts("stunned"), armed(blast(half=True))]
    assert play(party, {"traits": ["evasion"]}, edition=edition).lost("m") == 1 + damage


def test_bless_helps_a_death_save():
    """5.1, Death Saving Throws."""
    party = [{"hp": 1, "death_saves": True}, {"actions": [BLESS]} | NO_HANDS]
    fight = play(party, {"actions": [once(sure())]}, [7], [3], order="monsters, party")
    assert (fight.h.successes, fight.h.failures) == (1, 0)


def test_looking_away_from_a_hag_only_hinders_attacks_on_her():
    """5.1, Sea Hag, Horrific Appearance."""
    sight = {"save": "wis", "dc": 11, "radius": 30, "effects": "frightened"}
    hag = armed(traits={"aura": sight | {"gaze": True, "still_seen": True}})
    fight = play(armed(), hag, [15, 2, 2])
    assert "looks away" in fight.story and fight.lost("m", "h") == [0, 0]


@pytest.mark.parametrize(
    ("timing", "lost"),
    [
        ("start of their turn", [5, 10]),
        ("end of their turn", [5, 10]),
        ("start of its turn", [0, 5]),
        ("end of its turn", [5, 10]),
    ],
)
def test_ongoing_damage_falls_due_when_its_text_says(timing, lost):
    """5.1, Bearded Devil, Phantasmal Killer and Gelatinous Cube; 5.2, Giant Toad."""
    wound = inflicts({"ongoing": {"damage": 5, "timing": timing}})
    assert [play(wound, {}, rounds=n).lost("m") - 1 for n in (1, 2)] == lost


def test_damage_at_the_end_of_a_turn_lets_its_victim_act_first():
    """5.1, Acid Arrow."""
    acid = {"ongoing": {"damage": 100, "timing": "end of their turn"}}
    fight = play(inflicts(acid), armed(sure(3)))
    assert fight.m.dead and fight.lost("h") == 3


def test_damage_at_the_end_of_its_next_turn_comes_once():
    """5.2, Giant Frog."""
    acid = {"damage": 5, "timing": "end of its turn"}
    frog = inflicts({"ongoing": acid, "until": "end of source's next turn"})
    assert [play(frog, {}, rounds=n).lost("m") for n in (1, 2, 3)] == [1, 6, 6]


@pytest.mark.parametrize(("to_all", "dice"), [(False, [15, 15]), (True, [15])])
def test_one_good_save_may_hold_against_a_whole_pack(to_all, dice):
    stench = {"conditions": "poisoned", "immune_if_saved": True, "immune_to_all": to_all}
    pack = armed(blast(0, effects=[stench]), count=2)
    assert not play({}, pack, dice, rounds=2).h.affected
