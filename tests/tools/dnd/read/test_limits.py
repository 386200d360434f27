"""No ability is played stronger than it is written, whatever of it we cannot read."""

import re

import pytest

from blocks import CLAW, HEAD, HIT, brute, said
from scripted import play, sure
from tabletop_odds import dnd
from tabletop_tools.dnd.model import conditions

SAVE = "must make a DC 13 Dexterity saving throw"
GRAB = f"{CLAW} The target is grappled (escape DC 13)."
ROCK = "Rock. Ranged Weapon Attack: +5 to hit, range 30/60 ft. Hit: 13 (3d6 + 3) bludgeoning."
SPEAR = "Spear. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft. Hit: 1d6."
TWO = "Multiattack. The brute makes two claw attacks"


@pytest.mark.parametrize(
    "ban",
    [
        "Until this grapple ends, the brute can't attack a different target with its claws.",
        "Until this grapple ends, the snake can't claw another target.",
        "While grappling a creature, the brute can't use its claw on anyone else.",
        "It hums. While it hums, the brute can't claw or hug a different creature.",
        "It hums. This attack may be used only against the grappled creature.",
    ],
)
def test_a_hold_keeps_the_attack_on_its_victim(ban):
    assert brute(f"{GRAB} {ban}").attacks[0].when == "target held if any"


def test_a_ban_on_one_limb_is_no_ban_on_the_others():
    ban = "Until this grapple ends, the brute can't use the same long claw on another target."
    monster = brute(f"{GRAB} {ban}")
    assert monster.attacks[0].when is None and not monster.left_out


@pytest.mark.parametrize(
    "limit",
    [
        "The brute has two hooked claws, each of which can grapple only one creature.",
        "It hums. The brute has two claws and can grapple one creature with each.",
        "It hums. It can have no more than two foes in its grip at a time.",
        "It hums. The brute can grapple two creatures at once.",
        "It hums. The brute can grapple two creatures, one in each hand.",
        "It hums. Until this grapple ends, the brute can only grapple one more target.",
    ],
)
def test_it_holds_no_more_than_it_may(limit):
    assert brute(f"{GRAB} {limit}").attacks[0].effects[0].limit == 2


def test_it_does_not_attack_while_it_is_attached():
    monster = brute(f"{CLAW} It latches on. While attached, the brute hums and can't attack.")
    assert monster.attacks[0].when == "holding nobody"


@pytest.mark.parametrize(
    "lance",
    [
        f"{CLAW} The brute has disadvantage on this attack if the target is within 5 feet of it.",
        CLAW.replace("to hit", "to hit (with disadvantage if the target is within 5 feet)"),
    ],
)
def test_a_lance_is_clumsy_at_close_quarters(lance):
    monster = brute(lance)
    assert monster.attacks[0].disadvantage and "within 5 feet" in monster.simplified[0]


def test_an_attack_with_an_edge_that_we_cannot_judge_is_played_without_it():
    monster = brute(CLAW.replace("to hit", "to hit (with advantage if the target wears metal)"))
    assert said(monster) == said(brute(CLAW)) and monster.left_out


@pytest.mark.parametrize(
    "words",
    [
        f"One creature within 30 feet {SAVE} or take 14 (4d6) fire damage. The brute can use this "
        "action only while it stands in lava.",
        f"{HIT}. It can't use this attack unless it has eaten a stone.",
        "Its next swing deals an extra 14 (4d6) damage on a hit. Each enemy that leaves its reach "
        f"{SAVE} or lose its hat.",
        f"Each creature within 60 feet {SAVE} or lose its hat. It deals 100 thunder damage to "
        f"structures. Anyone near one {SAVE}. On a failed save, it is knocked prone.",
        f"It drinks a brew. A creature that drinks the brew {SAVE} or take 7 (2d6) poison damage.",
        f"One creature within 30 feet {SAVE}. On a success, it takes 14 (4d6) fire damage.",
    ],
)
def test_what_needs_something_that_we_do_not_play_is_left_out(words):
    monster = brute(CLAW, f"Trick. {words}")
    assert said(monster) == said(brute(CLAW)) and monster.left_out[0].startswith("Trick")


def test_damage_for_one_kind_of_creature_is_not_for_all():
    words = f"Each creature within 30 feet {SAVE} or be blinded for 1d4 rounds. An undead creature "
    words += "who fails also takes 13 (3d8) fire damage."
    [flash] = brute(CLAW, f"Flash (1/Day). {words}").actions[0].attacks
    assert flash.harmless and flash.effects[0].conditions == ("blinded",)


def test_an_explosion_waits_for_its_death():
    words = "Its core bursts when the engine is destroyed. All creatures within 5 feet of it take "
    monster = brute(CLAW, f"Core. {words}7 (2d6) fire damage; DC 12 Dexterity save for half.")
    assert str(monster.death_burst.damage) == "2d6" and not monster.actions


def test_a_hold_that_is_named_a_sentence_earlier_is_needed():
    words = "It absorbs one creature it is grappling. Creature takes 18 (4d8) necrotic (DC 13 Con)."
    assert brute(GRAB, f"Absorb. {words}").actions[0].attacks[0].when == "target held"


def test_an_attack_that_cannot_be_made_again_is_made_once():
    monster = brute(CLAW, f"Jab. {HIT}. It can't use this attack again for 24 hours.")
    assert [(it.name, it.uses) for it in monster.actions] == [("Jab", 1)]


def test_more_attacks_on_a_condition_are_not_always_made():
    monster = brute(f"{TWO}, or four claw attacks if it is cross.", CLAW)
    assert monster.attacks[0].count == 2 and "cross" in monster.left_out[0]


def test_an_attack_with_the_wrong_name_is_not_its_best_missile():
    monster = brute(TWO.replace("claw", "cudgel") + ".", CLAW, ROCK)
    assert [(it.name, it.count) for it in monster.attacks] == [("Claw", 2)]


def test_a_variant_that_nobody_chose_is_left_out():
    variant = f"Variant: Tricks. Some brutes learn this. Sting (1/Day). {HIT}."
    monster = brute(CLAW, variant)
    assert said(monster) == said(brute(CLAW)) and monster.left_out[0].startswith("Variant")


def test_damage_against_a_special_foe_is_not_for_all():
    assert said(brute(f"Claw. {HIT} plus 7 (2d6) fire damage against a rival.")) == said(
        brute(CLAW)
    )


def test_what_costs_an_ally_is_no_attack():
    words = "It blesses one ally within 30 feet. The ally takes 7 (2d6) psychic damage and hums."
    assert said(brute(CLAW, f"Bless. {words}")) == said(brute(CLAW))


def test_an_area_that_is_found_by_its_parts_keeps_to_its_kinds_of_creature():
    words = f"It hums a tune to which brutes are immune. Each humanoid within 15 feet {SAVE} or be "
    [area] = brute(CLAW, f"Hum (1/Day). {words}stunned.").actions[0].attacks
    assert area.only == ("humanoid",)


def test_an_immunity_may_last_an_hour_and_follow_the_effect():
    words = f"Each creature within 30 feet {SAVE} or be stunned for 1 round. It hums. If it saves, "
    words += "or the effect ends for it, it is immune to all brutes' howls for 1 hour."
    assert brute(CLAW, f"Howl (2/Day). {words}").actions[0].attacks[0].effects[0].immune_after


def test_regeneration_that_fire_weakens_is_stopped_by_it():
    words = "The brute regains 10 hit points at the start of its turn. If the brute takes fire "
    words += "damage, it regains only 5 hit points at the start of its next turn."
    assert brute(f"Regeneration. {words}", CLAW).regeneration_stopped_by == ("fire",)


def test_melee_attacks_with_a_spear_are_not_thrown():
    monster = brute("Multiattack. It makes two melee attacks with its spear.", SPEAR)
    assert [it.count for it in (*monster.attacks, *monster.backup)] == [2, 1]


def test_ranged_attacks_with_a_spear_are_not_made_in_melee():
    words = "Multiattack. It makes two melee attacks, or three ranged attacks with its spear."
    made = {(it.count, it.range) for it in brute(words, SPEAR).every_attack}
    assert (3, "20/60") in made and (3, "melee") not in made


def test_an_attack_that_may_be_used_once_a_turn():
    words = "Multiattack. It makes two attacks with its jaw or its claw. "
    jaw = CLAW.replace("Claw", "Jaw").replace("6 (1d6", "9 (1d12")
    monster = brute(f"{words}The jaw attack can be used only once per turn.", CLAW, jaw)
    assert {it.name: it.count for it in monster.attacks} == {"Claw": 1, "Jaw": 1}


def test_a_diameter_is_no_radius():
    words = "It makes a 40-foot-diameter sphere of fog within 60 feet of it. Each creature in it "
    monster = brute(CLAW, f"Fog (1/Day). {words}{SAVE} or take 7 (2d6) poison damage.")
    assert "range 60 ft, 20 ft sphere" in said(monster)


def test_what_cuts_a_net_is_not_its_damage():
    net = "Net (1/Day). Ranged Weapon Attack: +5 to hit, range 5/15 ft., one Large, Medium or "
    net += "Small target. The target is restrained. Dealing 5 slashing damage to the net frees it."
    [cast] = brute(CLAW, net).actions[0].attacks
    assert (cast.harmless, cast.when, cast.max_size) == (True, None, "large")


def test_a_spell_that_it_casts_once_a_day_in_a_sentence():
    words = "The brute can innately cast fireball once per long rest, using Wisdom."
    assert brute(f"Gift. {words}", CLAW).actions[0].uses == 1


def test_a_teleport_that_needs_shadows_is_left_out():
    words = "The brute teleports up to 30 feet. Both spaces must be in shadow."
    assert not brute(CLAW, f"Step. {words}").actions


def test_what_hinders_only_weapons_does_not_hinder_spells():
    words = f"Each creature within 30 feet {SAVE} or suffer disadvantage on weapon attack rolls "
    monster = brute(CLAW, f"Sap (1/Day). {words}for 1 minute.")
    assert not monster.actions and monster.left_out[0].startswith("Sap")


def test_a_level_of_exhaustion_hinders_only_checks_until_a_long_rest():
    [effect] = (
        brute(f"{CLAW} The target {SAVE} or suffer one level of exhaustion.").attacks[0].effects
    )
    assert (effect.grants, effect.lingers, effect.stacks) == (("poor checks",), "long rest", False)


FIRE = f"{SAVE} or take 14 (4d6) fire damage."


@pytest.mark.parametrize(
    "words",
    [
        f"It picks a creature within 60 feet that betrayed a friend. The target {FIRE}",
        f"One creature it can see within 30 feet of it that is infected with its spores {FIRE}",
        f"It glares at a creature it hit with its claw this round. The target {FIRE}",
        f"One creature impaled on its horns {FIRE}",
        f"Each spellcaster within 30 feet of the brute {FIRE}",
        f"A creature caught in this fog {FIRE}",
        f"Each creature within 20 feet of the brute, including itself, {FIRE}",
        f"Each creature within 5 feet {FIRE} The brute must be underwater to use this action.",
        HIT.replace("one target", "one Huge or larger target"),
        "The brute teleports up to 30 feet to an unoccupied space it can see. The origin and "
        "destination spaces must contain peat.",
    ],
)
def test_what_needs_a_certain_foe_or_place_is_left_out(words):
    monster = brute(CLAW, f"Trick. {words}")
    assert said(monster) == said(brute(CLAW)) and monster.left_out[0].startswith("Trick")


def trick(words):
    return brute(CLAW, f"Trick (1/Day). {words}").actions[0].attacks[0]


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        (f"It wraps up one creature in its space. The target {FIRE}", "range", "melee"),
        (f"It spits at a target up to 20 feet away. The target {FIRE}", "range", "20"),
        (f"It stamps, shaking a 15-foot cube. Each creature in that area {FIRE}", "range", "5"),
        (f"It coils around an incapacitated creature. The target {FIRE}", "range", "melee"),
        (f"It wrenches a creature it is currently grappling. It {FIRE}", "when", "target held"),
        (f"One creature within 30 feet {FIRE} The target must be injured.", "when", "target hurt"),
        (HIT.replace("one target", "one Tiny target"), "max_size", "tiny"),
    ],
)
def test_it_reaches_only_whom_its_text_allows(words, field, value):
    assert getattr(trick(words), field) == value


SLEEP = f"One creature within 30 feet {SAVE} or fall unconscious for 1 minute."


@pytest.mark.parametrize(
    ("words", "ends"),
    [
        ("A sleeper wakes if it takes damage or if a pal uses an action to wake it.", 2),
        ("If the sleeper suffers harm from the brute, it is no longer asleep.", 1),
        ("The sleeper snores until it is shaken awake.", 1),
    ],
)
def test_a_sleeper_wakes_in_any_words(words, ends):
    assert len(trick(f"{SLEEP} {words}").effects[0].ends) == ends


def test_a_friend_may_free_the_held_in_any_words():
    words = "Any creature, including the victim, may spend its turn to pry it loose."
    assert brute(f"{GRAB} {words}").attacks[0].effects[0].rescue


def test_one_who_has_saved_against_a_bite_is_immune():
    words = f"{CLAW} The target {SAVE} or be paralyzed until the end of its next turn. After one "
    words += "good save, it can't be paralyzed like this again for 24 hours."
    assert brute(words).attacks[0].effects[0].immune_if_saved


def test_one_who_has_recovered_is_immune():
    words = "When it saves, or the condition ends for it, it is immune to any Trick for 24 hours."
    assert trick(f"{SLEEP} {words}").effects[0].immune_after


def test_damage_that_leaves_its_victim_immune_is_dealt_once():
    words = f"Glare. One creature within 30 feet {FIRE} Then it is immune to glares for 24 hours."
    assert [(it.name, it.uses) for it in brute(CLAW, words).actions] == [("Glare", 1)]


VENOM = f"Sting. {HIT} plus 14 (4d6) poison damage"


@pytest.mark.parametrize(
    "words",
    [
        ". A successful DC 12 Constitution saving throw halves the poison damage.",
        ", or one-half poison damage with a successful DC 12 Constitution saving throw.",
        ". A successful DC 12 Constitution saving throw reduces the poison damage to half.",
    ],
)
def test_a_save_halves_the_poison_in_any_words(words):
    [poison] = brute(VENOM + words).attacks[0].extra
    assert (poison.save, poison.dc, poison.half) == ("con", 12, True)


def test_a_save_that_is_named_last_prevents_the_condition():
    words = " and the target is poisoned for 1 minute. A DC 12 Constitution save prevents that."
    assert brute(VENOM + words).attacks[0].effects[0].dc == 12


def test_a_hit_with_no_damage_keeps_its_save():
    words = HIT.partition("Hit:")[0] + f"Hit: The target {SAVE}. On a failure, the brute tugs its "
    assert trick(words + "beard or knocks the target prone.").effects[0].dc == 13


@pytest.mark.parametrize(
    "cost",
    [
        "The brute then dies, a heap of ash.",
        "The brute is reduced to a heap of ash.",
        "While glowing, the brute can't attack.",
    ],
)
def test_what_would_cost_it_the_fight_is_left_out(cost):
    monster = brute(CLAW, f"Trick. Each creature within 20 feet {FIRE} {cost}")
    assert said(monster) == said(brute(CLAW)) and monster.left_out[0].startswith("Trick")


@pytest.mark.parametrize(
    "ban",
    [
        "While using a claw to grapple, the brute can't use that claw to attack.",
        "It hums. Until this grapple ends, the brute can't burrow or use Claw.",
    ],
)
def test_a_limb_that_holds_does_not_strike(ban):
    assert brute(f"{GRAB} {ban}").attacks[0].when == "holding nobody"


def test_a_hold_that_would_rule_out_its_other_attacks_is_not_taken():
    ban = "Until this grapple ends, the brute can't use any attack other than its claw."
    assert not brute(f"{GRAB} {ban}").attacks[0].effects


@pytest.mark.parametrize(
    "limit",
    [
        "It hums. The brute can grapple up to three creatures.",
        "Three creatures can be grappled at a time.",
        "Each of its three claws can grapple one target.",
    ],
)
def test_it_holds_no_more_than_it_may_in_any_words(limit):
    assert brute(f"{GRAB} {limit}").attacks[0].effects[0].limit == 3


def test_nets_run_out():
    monster = brute(f"{ROCK} It can throw up to four rocks before it must be reloaded.")
    assert monster.attacks[0].ammunition == 4


def test_the_flung_are_no_longer_held():
    hurl = trick(f"It throws a creature it is grappling up to 20 feet. The target {FIRE}")
    grab = sure(1, effects=[{"conditions": "grappled", "escape_dc": 30}])
    fight = play({"attacks": [grab, hurl]}, {"hp": 99}, dice=[20], totals=[14])
    assert fight.lost("m") == 1 and not fight.m.flags & conditions.GRAPPLED


RISES = "The brute dies only if it starts its turn with 0 hit points and doesn't regenerate."


@pytest.mark.filterwarnings("error:.*does nothing")
@pytest.mark.parametrize(
    "words",
    [
        "The brute regains 10 hit points at the start of its turn. Only a lullaby stops that.",
        "In a bath, the brute regains 10 hit points. If the brute takes fire damage, this trait "
        "doesn't function at the start of the brute's next turn.",
    ],
)
def test_it_does_not_rise_if_we_cannot_tell_what_keeps_it_down(words):
    monster = brute(f"Regeneration. {words} {RISES}", "Actions", CLAW)
    assert not any("rises" in it.grants for it in monster.traits) and monster.left_out


def test_all_its_doubts_are_not_all_its_foes():
    assert not trick(f"It tells a creature within 30 feet all its faults. The target {FIRE}").area


def test_a_beast_of_a_size_is_still_a_beast():
    assert trick(f"It stings a Large or smaller Beast within 5 feet. The target {FIRE}").only


@pytest.mark.parametrize(
    "words",
    [
        f"It lights a hedge at a point within 30 feet of it. Each creature in its way {FIRE}",
        f"Each creature within 30 feet {SAVE}. Each creature that succeeds on the saving throw "
        "takes 14 (4d6) thunder damage.",
    ],
)
def test_damage_is_not_dealt_to_the_wrong_foes(words):
    assert said(brute(CLAW, f"Trick. {words}")) == said(brute(CLAW))


def test_what_a_second_failure_brings_does_not_come_with_the_first():
    words = f"One creature within 30 feet {SAVE} or be restrained. It repeats the saving throw at "
    words += "the end of its next turn, ending the effect on a success and becoming paralyzed on a "
    [held] = trick(words + "failure.").effects
    assert (held.conditions, held.worsens.conditions) == (("restrained",), ("paralyzed",))


def test_a_legendary_action_that_runs_on_from_the_last_keeps_its_cost():
    run_on = "Hum. The brute hums. Swipe (Costs 2 Actions). The brute makes one claw attack."
    [swipe] = brute(CLAW, "Legendary Actions", run_on).legendary_actions
    assert swipe.cost == 2


def test_a_lance_is_clumsy_in_other_words():
    words = "It has disadvantage on attacks with this weapon against creatures within 5 feet of it."
    assert brute(f"{CLAW} {words}").attacks[0].disadvantage


def test_a_swarm_is_not_healed_in_shorthand():
    monster = brute("Swarm. Swarm can't regain hp or gain temp hp.", "Actions", CLAW)
    assert any("no healing" in it.grants for it in monster.traits)


def test_a_venom_that_fells_leaves_its_victim_stable():
    words = "A target dropped to 0 hit points by this attack is stable, and dreams of webs."
    [spared] = brute(f"{CLAW} {words}").attacks[0].effects
    assert spared.stabilises and spared.when == "target down"


def test_a_form_that_it_is_taken_to_have_is_named():
    monster = brute(CLAW.replace("Claw.", "Claw (Tree Form Only)."))
    assert monster.simplified == ("its forms (it fights as tree)",)


@pytest.mark.parametrize(
    ("words", "timing"),
    [
        ("start of each of its turns", "start of their turn"),
        ("end of each of its turns", "end of their turn"),
        ("start of each of the brute's turns", "start of its turn"),
        ("end of each of the brute's turns", "end of its turn"),
    ],
)
def test_ongoing_damage_comes_no_sooner_than_written(words, timing):
    squeeze = f"Until this grapple ends, the target takes 7 (2d6) acid damage at the {words}."
    assert brute(f"{GRAB} {squeeze}").attacks[0].effects[0].ongoing.timing == timing


def test_an_immunity_to_all_of_its_kind_is_read():
    words = "On a successful saving throw, it is immune to the Trick of all brutes for 24 hours."
    assert trick(f"{SLEEP} {words}").effects[0].immune_to_all


def test_an_aura_at_the_start_of_its_own_turn_keeps_that_timing():
    words = "At the start of each of the brute's turns, each creature within 5 feet of it takes "
    monster = brute(f"Heat. {words}7 (2d6) fire damage.", "Actions", CLAW)
    assert monster.traits[-1].aura.timing == ("start of its turn",)


@pytest.mark.parametrize(
    "rider",
    ["and the brute regains half as many hit points", "and its speed is reduced by half for a bit"],
)
def test_half_of_something_else_is_not_half_damage(rider):
    assert not trick(f"One creature within 30 feet {FIRE[:-1]}, {rider}.").half


def test_an_effect_in_odd_words_still_ends_with_the_monsters_turn():
    words = f"Each creature within 30 feet {SAVE} or be so very frightened until the end of the "
    assert trick(words + "brute's next turn.").effects[0].until == "end of source's next turn"


@pytest.mark.parametrize(
    "ban",
    [
        "The brute can't make attacks while grappling a creature in this way.",
        "The brute can't use Stomp until the grapple ends.",
    ],
)
def test_a_hold_that_would_stop_another_attack_is_not_taken(ban):
    assert not brute(f"{GRAB} {ban}").attacks[0].effects


def test_an_immunity_with_no_time_given_is_kept():
    words = "On a successful save, a creature becomes immune to this brute's Trick."
    assert trick(f"{SLEEP} {words}").effects[0].immune_if_saved


@pytest.mark.parametrize(
    "words",
    [
        f"It stirs a body of water within 60 feet. One creature in it {FIRE}",
        f"It swings at each creature within 10 feet. Each creature that is hit {FIRE}",
    ],
)
def test_what_needs_water_or_a_hit_is_left_out(words):
    assert said(brute(CLAW, f"Trick. {words}")) == said(brute(CLAW))


def test_a_hold_that_cannot_miss_keeps_a_limit_in_odd_words():
    words = "Until this grapple ends, the brute can automatically hit the target with its claw. "
    [claw] = brute(f"{GRAB} {words}It hums. The brute can grapple two creatures at once.").attacks
    assert claw.otherwise.effects[0].limit == 2


def test_a_success_that_ends_a_hold_is_not_passed_over():
    words = f"One creature grappled by the brute {SAVE}. On a failure, it takes 14 (4d6) fire "
    words += "damage. On a success, it takes half the damage and is no longer grappled."
    assert trick(words).effects[0].cures == ("grappled",)


def test_more_damage_for_those_who_fail_is_not_halved_for_the_rest():
    words = f"One creature within 30 feet {SAVE}, taking 14 (4d6) fire damage on a failed save, or "
    words += "half as much damage. A creature that fails the save also takes 7 (2d6) cold damage."
    assert not trick(words).extra


def test_damage_for_one_who_fails_a_save_after_a_hit_needs_that_save():
    words = f"{CLAW} The target {SAVE} or be poisoned for 1 hour. A creature that fails the save "
    assert brute(words + "also takes 7 (2d6) poison damage.").attacks[0].extra[0].dc == 13


def test_a_later_save_of_another_kind_is_not_taken_for_the_first():
    words = " It can make a DC 8 Wisdom saving throw at the end of each of its turns, ending the "
    assert trick(f"{SLEEP}{words}effect on a success.").effects[0].until


def test_what_it_carries_is_not_a_crowd():
    words = "It shimmers, along with any equipment it is wearing or carrying. One creature within "
    assert not trick(f"{words}5 feet of it {FIRE}").area


@pytest.mark.parametrize(
    "words",
    [
        f"Anyone may mock its hat. The brute {FIRE}",
        f"So long as it stands on a hill, it shouts. Each creature within 30 feet {FIRE}",
    ],
)
def test_its_own_save_or_one_that_needs_a_place_is_no_attack(words):
    assert said(brute(CLAW, f"Trick. {words}")) == said(brute(CLAW))


def test_a_spell_for_the_frightened_is_not_for_anyone():
    words = f"It targets a cursed creature within 60 feet. The target {FIRE}"
    assert trick(words).when == "target at its mercy"


def test_a_trait_that_opens_with_an_unknown_condition_is_not_always_on():
    words = (
        "Tinder. If the brute is tickled, it glows. A creature that touches the brute or hits it "
    )
    words += "with a melee attack while within 5 feet of it takes 10 (3d6) fire damage."
    assert said(brute(words, "Actions", CLAW)) == said(brute(CLAW))


@pytest.mark.parametrize(
    "words",
    [
        f"One creature within 30 feet {FIRE} It can only use this action against its own kin.",
        f"One creature within 30 feet {SAVE}, taking 14 (4d6) fire damage on a success.",
    ],
)
def test_what_is_for_some_other_case_is_left_out(words):
    assert said(brute(CLAW, f"Trick. {words}")) == said(brute(CLAW))


def test_it_spares_the_kinds_that_a_later_sentence_spares():
    words = f"Each creature within 30 feet {FIRE} A Construct or an Undead is unaffected."
    assert set(trick(words).never) == {"construct", "undead"}


def test_a_leap_strikes_where_it_lands_and_not_all_that_it_could_reach():
    words = "It hops to a space within 30 feet that contains one or more Large or smaller creatures"
    assert not trick(f"{words}. Each creature there {FIRE}").area


def test_a_swarms_lesser_damage_may_be_in_brackets():
    monster = brute(f"Bites. {HIT} (3 (1d6) slashing damage if the brute is below half HP).")
    assert monster.attacks[0].instead.when == "bloodied"


@pytest.mark.parametrize(
    "words",
    [
        "The brute covers a 20-foot square for every 10 minutes of work. Each creature in it",
        "The brute wrings a creature it is grappling that is submerged in mud. The target",
        "The brute picks up a willing goblin and throws it at a foe within 30 feet. The target",
    ],
)
def test_what_needs_time_water_or_an_ally_is_left_out(words):
    monster = brute(CLAW, f"Trick. {words} {SAVE} or take 7 (2d6) acid damage. It hums.")
    assert "Trick" not in said(monster) and monster.left_out[0].startswith("Trick")


def test_a_cloud_that_it_puts_elsewhere_is_no_aura_around_itself():
    monster = brute(
        CLAW,
        "Fumes (1/Day). The brute creates a 10-foot-radius sphere of fog centered on a point within"
        " 60 feet. It lasts for 1 minute or until a strong wind disperses it. A creature that"
        f" starts its turn there {SAVE} or take 7 (2d6) poison damage.",
    )
    [fumes] = monster.actions
    assert not fumes.effects and fumes.attacks[0].area == "10 ft sphere"


@pytest.mark.parametrize(
    ("rest", "thrown"),
    [
        ("plus 4 (1d8) radiant damage for a melee attack", "1d6"),
        ("for a melee attack, or 2 (1d4) damage for a ranged attack", "1d4"),
    ],
)
def test_what_it_deals_only_in_melee_is_not_thrown(rest, thrown):
    [spear] = brute(f"{SPEAR[:-1]} piercing damage {rest}.").backup
    assert (str(spear.damage), spear.extra) == (thrown, ())


def test_two_of_one_attack_go_to_two_foes_if_they_must():
    monster = brute(f"{TWO}. It can't make both attacks against the same target.", CLAW)
    assert [(it.count, it.when) for it in monster.attacks] == [(1, None), (1, "another target")]


def test_a_volley_that_weakens_when_bloodied_is_not_kept_up():
    monster = brute(
        CLAW,
        f"Volley (Recharge 6). Each creature in a 30-foot cone {SAVE} or take 14 (4d6) piercing"
        " damage. If the brute has half of its hit points or fewer, a target instead takes less.",
    )
    assert monster.actions[0].attacks[0].when == "not bloodied"


def test_a_save_of_2024_that_is_partly_read_keeps_whom_it_spares_and_its_reach():
    monster = brute(
        CLAW,
        "Rites (Recharge 6). Wisdom Saving Throw: DC 13, one creature within 30 feet that isn't a"
        " Construct (fiends have Disadvantage). Failure: 9 (2d8) Radiant damage.",
        "Shove (Recharge 6). Strength Saving Throw: DC 13, one creature within reach of the brute."
        " Failure: The target has the Prone condition.",
    )
    rites, shove = (it.attacks[0] for it in monster.actions)
    assert (rites.never, shove.range) == (("construct",), "melee")


def test_one_that_it_throws_is_no_longer_held():
    monster = brute(
        GRAB,
        "Toss (Recharge 6). Strength Saving Throw: DC 13, one creature grappled by the brute."
        " Failure: The target is thrown some way, and has the Prone condition.",
    )
    assert monster.actions[0].attacks[0].effects[-1].cures == ("grappled",)


def test_a_bonus_action_that_needs_a_hit_waits_for_one():
    flare = "Flare. As a bonus action when the brute hits a creature, it may force the target to"
    monster = brute(CLAW, f"{flare} make a DC 13 Dexterity save or take 7 (2d6) fire damage.")
    assert monster.actions[0].attacks[0].when == "target just hit"


def test_a_legendary_gaze_that_one_grows_immune_to_is_not_used_for_ever():
    monster = brute(
        CLAW,
        "Legendary Actions",
        f"Gaze (Costs 2 Actions). One creature within 10 feet {SAVE} or take 7 (2d6) cold damage."
        " If a target saves or the effect ends for it, it is immune to the gaze for 24 hours.",
    )
    assert [(it.uses, it.cost) for it in monster.legendary_actions] == [(1, 2)]


def test_a_halved_speed_is_not_half_damage():
    mire = f"Mire (Recharge 6). Each creature within 20 feet {SAVE} or take 7 (2d6) acid damage"
    [attack] = brute(CLAW, f"{mire} and have their speed halved while it hums.").actions[0].attacks
    assert not attack.half


def test_a_save_to_halve_a_hits_poison_is_kept():
    save = "The target can make a DC 14 Constitution saving throw to halve the poison damage."
    [poison] = brute(f"Claw. {HIT} plus 7 (2d6) poison damage. {save}").attacks[0].extra
    assert (poison.dc, poison.half) == (14, True)


def test_one_not_yet_engulfed_is_not_one_that_is_held():
    claw = CLAW.replace("one target", "one target not already engulfed by the brute")
    assert brute(claw).attacks[0].when == "target not held"


def test_a_grip_keeps_its_limit_of_size():
    monster = brute(f"{GRAB} Each hand can grapple one Medium or smaller target.")
    assert monster.attacks[0].effects[0].max_size == "medium"


def test_foes_picked_in_an_area_are_within_it():
    monster = brute(
        CLAW,
        "Wave (Recharge 6). Light fills a 30-foot radius. Its friends regain 5 hit points. Up to"
        f" four creatures in the area {SAVE} or take 7 (2d6) radiant damage.",
    )
    assert [(it.targets, it.range) for it in monster.actions[0].attacks] == [(4, "30")]


@pytest.mark.parametrize(
    "limit",
    ["Every Other Round", "Requires a turn to reload", "One Use", "Below Half HP", "Enraged"],
)
def test_a_limit_in_a_heading_is_quoted_and_not_ignored(limit):
    monster = brute(CLAW, ROCK.replace("Rock.", f"Rock ({limit})."))
    assert [it.name for it in (*monster.attacks, *monster.backup)] == ["Claw"]
    assert f'Rock ("({limit.lower()}) Ranged' in monster.left_out[0]


def test_what_follows_only_from_a_bad_failure_is_not_lost():
    venom = f"The target {SAVE}, taking 10 (3d6) poison damage on a failed save."
    worse = "If the save fails by 5 or more, the target falls unconscious for 1 minute."
    assert brute(f"{CLAW} {venom} {worse}").left_out == (f'Claw ("{worse}")',)


@pytest.mark.parametrize(
    "words",
    [
        ", but no more than one Bite.",
        ". It can use its bite only once per turn.",
        ", using Claw or Bite in any combination, only one of which can be Bite.",
    ],
)
def test_a_limit_of_one_bite_is_kept(words):
    bite = "Bite. Melee Weapon Attack: +5 to hit, reach 5 ft. Hit: 25 (4d10 + 3) piercing damage."
    monster = brute(f"Multiattack. The brute makes three attacks{words}", CLAW, bite)
    assert {it.name: it.count for it in monster.attacks} == {"Claw": 2, "Bite": 1}
    assert not monster.left_out and not monster.actions


@pytest.mark.parametrize(
    ("trait", "played"),
    [
        ("Magic Resistance. The brute has advantage on saves against enchantment spells.", False),
        ("Magic Resistance. Advantage: spell/magic effect saves.", True),
        ("Evasion. The brute has advantage on Dexterity saving throws.", False),
        ("Pack Tactics. The brute has advantage if two other brutes stand by its foe.", False),
    ],
)
def test_a_trait_is_not_taken_on_its_name_against_its_words(trait, played):
    monster = brute(trait, "Actions", CLAW)
    has_it = any(it.name == trait.partition(".")[0] for it in monster.traits)
    assert (has_it, bool(monster.left_out)) == (played, not played)


def test_a_reaction_may_be_for_itself_only():
    spells = "Spellcasting. The brute casts the following spells:\n3/day: shield (self only)"
    assert [it.name for it in brute("Actions", CLAW, spells).reactions] == ["Shield"]


@pytest.mark.parametrize("how", ["Ranged", "Thrown", "Two Hands", "Long Range", "Silvered", "+1"])
def test_how_a_weapon_is_used_is_no_limit(how):
    monster = brute(CLAW, ROCK.replace("Rock.", f"Rock ({how})."))
    assert "Rock" in [it.name for it in (*monster.attacks, *monster.backup)]
    assert not monster.left_out


def test_a_swallow_that_needs_a_hit_is_never_sure():
    gulp = (
        "Gulp. The brute makes a {} attack against a creature it has grappled. If it hits, it "
        "gulps. The creature is blinded and restrained, and takes 7 (2d6) acid damage at the start "
        "of each of the brute's turns."
    )
    rolled, unknown = (brute(GRAB, gulp.format(it)) for it in ("claw", "beak"))
    assert [it.attacks[0].to_hit for it in rolled.actions] == [rolled.attacks[0].to_hit]
    assert not unknown.actions and unknown.left_out[0].startswith("Gulp")


def test_a_numbered_option_is_no_attack_of_its_own():
    monster = brute(CLAW, "4. The target takes 70 (20d6) slashing damage.")
    assert [it.name for it in monster.every_attack] == ["Claw"]


def test_those_within_a_distance_are_everyone_there():
    [roar] = brute(
        CLAW, f"Roar (1/Day). Those within 30 feet of it {SAVE} or be knocked prone."
    ).actions
    assert roar.attacks[0].area == "30 ft emanation"


def test_more_damage_may_follow_the_dice_for_two_hands():
    axe = "Axe. Melee Weapon Attack: +5 to hit, 5 ft., one target, 7 (1d8+3) slashing damage"
    [it] = brute(
        f"{axe} or 8 (1d10+3) slashing damage if used with two hands + 3 (1d6) fire."
    ).attacks
    assert [(str(more.damage), more.type) for more in it.extra] == [("1d6", "fire")]


def test_a_speed_for_one_form_is_kept_and_named_where_no_form_is_chosen():
    head = re.sub("Speed.*", "Speed 10 ft., fly 60 ft. (true form only)", HEAD)
    monster = dnd.Combatant.parse(f"{head}Actions\n{CLAW}")
    assert monster.speed.fly == 60 and "true form only" in " ".join(monster.simplified)
