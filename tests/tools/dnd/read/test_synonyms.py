"""Other people's words for what the SRD says are read whole, and mean the same."""

import pytest

from blocks import CLAW, HEAD, HIT, MUNDANE, brute
from tabletop_odds import dnd
from tabletop_odds.inputs.errors import InputError

BITE = CLAW.replace("Claw", "Bite").replace("6 (1d6", "9 (1d12")
SAVE = "must succeed on a DC 13 Constitution saving throw"
CONE = "Gust (Recharge 5-6). It blows dust in a 15-foot cone. Each creature in that area"
FOR_HALF = f"{CONE} {SAVE}, taking 7 (2d6) fire damage on a failed save, or half as much damage."
BLINDS = f"{CONE} {SAVE} or be blinded for 1 minute."
AGAIN = "It can repeat the save at the end of each of its turns, ending the effect on a success."
GRAB = f"Grab. {HIT}, and the target is grappled (escape DC 13)."
HOWL = f"Howl. Each creature of the brute's choice within 30 feet {SAVE} or be frightened"
IMMUNE = "it is immune to the brute's Howl for the next 24 hours."
SPIT = "Spit. Ranged Weapon Attack: +5 to hit, range 30/60 ft., one target."
ROCK = f"{SPIT} Hit: 13 (3d6 + 3) bludgeoning damage."
SPEAR = ROCK.replace("Ranged", "Melee or Ranged").replace("range ", "reach 5 ft. or range ")
MENDS = "Regeneration. The brute regains 10 hit points at the start of its turn."
THREE = "Multiattack. The brute makes three attacks"
MIXED = f"{THREE}, using Bite or Claw in any combination."
TWO_AND_ONE = f"{THREE}: two with its claws and one with its bite."
BITES = f"Bites. {HIT}".replace("6 (1d6 + 3)", "9 (2d6 + 2)")
PUNCH = BITE.replace("Bite", "Unarmed Strike").replace("9 (1d12", "16 (2d12")


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (f"{THREE} using Bite, Claw, or a combination of the two.", MIXED),
        (f"{THREE} with its bite and claw, in any combination.", MIXED),
        ("Multiattack. It attacks three times using its bite, its claws, or both.", MIXED),
        (
            "Multiattack. It makes any combination of 3 attacks from the following: bite, claw.",
            MIXED,
        ),
        (
            f"{THREE}, one of which can be a bite.",
            f"{THREE}: two with its claws and one with its bite.",
        ),
        (
            "Multiattack. It can either make 4 claw attacks, 2 bite attacks, or 1 claw attack.",
            "Multiattack. It makes four claw attacks or two bite attacks.",
        ),
        (
            "Multiattack. It makes three claw attacks, or it attacks with its bite.",
            "Multiattack. It makes three claw attacks.",
        ),
        (
            f"{FOR_HALF} A creature that fails the save is also blinded for 1 minute. {AGAIN}",
            f"{CONE} {SAVE}. On a failure, it takes 7 (2d6) fire damage and is blinded for 1 "
            f"minute. On a success, it takes half the damage and isn't blinded. {AGAIN}",
        ),
        (
            f"{BLINDS} A blinded creature can make a DC 13 Constitution saving throw at the end of "
            "each of its turns, ending the effect with a success.",
            f"{BLINDS} {AGAIN}",
        ),
        (
            f"{BLINDS} It may repeat the save at the end of its turn to end the effect.",
            f"{BLINDS} {AGAIN}",
        ),
        (
            f"{CONE} {SAVE}. Targets suffer 7 (2d6) fire damage on a failed save, and half as "
            "much on a success.",
            FOR_HALF,
        ),
        (
            f"{THREE}. It can only make one bite attack per turn.",
            f"{THREE}, only one of which can be a bite.",
        ),
        (
            "Multiattack. It makes two claw attacks. It can replace one or both attacks with Bite.",
            "Multiattack. It makes two claw attacks. It can replace any attack with Bite.",
        ),
        (
            "Multiattack. It makes 2 claw attacks, makes 1 bite attack, or makes 1 claw attack.",
            "Multiattack. It makes two claw attacks or one bite attack.",
        ),
        ("Multiattack. It attacks twice with a weapon.", "Multiattack. It makes two attacks."),
        (
            "Legendary Actions\nSwipe. The brute makes one claw attack, or bite attack.",
            "Legendary Actions\nSwipe. The brute makes one claw or bite attack.",
        ),
        (ROCK.replace("range ", "reach "), ROCK),
        (SPEAR.replace("Melee or Ranged", "Melee"), SPEAR),
        (
            f"Horn. {HIT.replace('Melee', 'Ranged')} plus 7 (2d6) fire damage.",
            f"Horn. {HIT} plus 7 (2d6) fire damage.",
        ),
        (
            f"{SPIT} The target {SAVE} or take 21 (6d6) acid damage.",
            f"{SPIT} Hit: The target {SAVE} or take 21 (6d6) acid damage.",
        ),
        (
            f"Hum (1/Day). Creatures of the brute's choice within 30 feet {SAVE} or fall prone.",
            f"Hum (1/Day). Each creature of its choice within 30 feet {SAVE} or fall prone.",
        ),
        (
            f"Hex. One creature other than an Undead within 30 feet {SAVE} or take 6d6 damage.",
            f"Hex. One non-undead creature within 30 feet {SAVE} or take 21 (6d6) damage.",
        ),
        (
            f"Traits\n{MENDS} If it takes acid damage, this trait doesn't function until the start "
            "of its next turn.",
            f"Traits\n{MENDS[:-1]} unless it took acid damage since its last turn.",
        ),
        (FOR_HALF.replace("5-6", "2-3"), FOR_HALF),
        (
            f"{HOWL} until the beginning of the brutes next turn.".replace("brute's", "brutes"),
            f"{HOWL} until the start of the brute's next turn.",
        ),
        (
            f"{HOWL} of it for 1 minute. When it succeeds on a save or the effect ends for it, "
            f"{IMMUNE}",
            f"{HOWL} for 1 minute. If its save is successful or the effect ends for it, {IMMUNE}",
        ),
        (
            f"{HOWL} for 1 minute. If it makes its save, it is immune to howls for the next hour.",
            f"{HOWL} for 1 minute. On a successful save, {IMMUNE}",
        ),
        (
            f"{GRAB} The brute can grapple up to two creatures at one time.",
            f"{GRAB} The brute has two claws, each of which can grapple only one target.",
        ),
        (
            f"{GRAB} Until this grapple ends, the brute cant grab another target.",
            f"{GRAB} Until this grapple ends, the brute can't grab another target.",
        ),
        (
            f"Crush. One creature the brute is grappling {SAVE} or take 21 (6d6) fire damage.",
            f"Crush. One creature grappled by the brute {SAVE} or take 21 (6d6) fire damage.",
        ),
        (
            f"Wither. The brute touches a creature. It {SAVE} or take 21 (6d6) fire damage.",
            f"Wither. One creature within 5 feet {SAVE} or take 21 (6d6) fire damage.",
        ),
        (
            f"Sting. {HIT}. If the target isn't undead, it {SAVE} or be poisoned for 1 hour.",
            f"Sting. {HIT}. If the target is a creature other than an undead, it {SAVE} or be "
            "poisoned until it finishes a short or long rest.",
        ),
        (
            "Legendary Actions\nLegendary Actions. The brute can take 2 legendary actions.\n"
            "Swipe. The brute makes one Claw attack.",
            "Legendary Actions\nThe brute can take 2 legendary actions.\n"
            "Swipe. The brute makes one Claw attack.",
        ),
        (f"{THREE}. Two with its claws and one with its bite.", TWO_AND_ONE),
        (
            f"{THREE} with its claws. It can replace one these attacks with a bite.",
            f"{THREE} with its claws. It can replace one attack with a bite.",
        ),
        (
            f"{THREE} with its claws. It can use its bite or spit in place of one attack.\n{ROCK}",
            f"{THREE} with its claws. It can replace one attack with Bite or Spit.\n{ROCK}",
        ),
        (
            f"{TWO_AND_ONE} It can replace both of its claw attacks with one spit attack.\n{ROCK}",
            f"{TWO_AND_ONE} It can replace two claw attacks with one spit attack.\n{ROCK}",
        ),
        (f"{THREE} with its fists.\n{PUNCH}", f"{THREE} with its unarmed strike.\n{PUNCH}"),
        (
            f"Multiattack. It makes three unarmed attacks.\n{PUNCH}",
            f"{THREE} with its unarmed strike.\n{PUNCH}",
        ),
        (
            "Whirl. The brute makes a claw attack against every creature within 5 feet of it.",
            "Whirl. The brute makes a claw attack against each creature within 5 feet of it.",
        ),
        (
            BLINDS.replace("be blinded", "have their speed cut in half"),
            BLINDS.replace("be blinded", "its speed is halved"),
        ),
        (BLINDS.replace("DC 13 Constitution saving throw", "Constitution save of DC 13"), BLINDS),
    ],
)
def test_it_is_the_same_monster(theirs, ours):
    monster = brute(CLAW, BITE, theirs)
    assert monster == brute(CLAW, BITE, ours) != brute(CLAW, BITE) and not monster.left_out


def test_a_roll_for_the_rounds_is_its_mean_rounded_down():
    monster = brute(CLAW, BLINDS.replace("1 minute", "1d4 rounds"))
    assert monster.actions[0].attacks[0].effects[0].rounds == 2 and monster.simplified


def test_an_attack_that_mentions_a_spell_is_still_an_attack():
    monster = brute(f"{CLAW} The brute can cast bless without using an action.")
    assert monster.attacks[0].to_hit == 5 and "bless" in monster.left_out[0]


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("0 ft., hover 40 ft.", "0 ft., fly 40 ft. (hover)"),
        ("30 ft., swimming 40 ft., flying 60 ft.", "30 ft., swim 40 ft., fly 60 ft."),
        ("30 ft., fy 60 ft.", "30 ft., fly 60 ft."),
        ("30 ft. (fly 60 ft. in bat form)", "30 ft., fly 60 ft."),
        ("30 ft. (5 ft., fly 60 ft. in bat form)", "5 ft., fly 60 ft."),
    ],
)
def test_it_is_the_same_speed(theirs, ours):
    bite = BITE.replace("Bite", "Bite (Bat Form Only)")
    both = [
        dnd.Combatant.parse(HEAD.replace("Speed 30 ft.", f"Speed {it}") + bite)
        for it in (theirs, ours)
    ]
    assert both[0] == both[1] and both[0].flies


def test_a_way_to_move_that_we_do_not_know_is_reported():
    monster = dnd.Combatant.parse(HEAD.replace("Speed 30 ft.", "Speed 30 ft., glide 60 ft.") + CLAW)
    assert monster.left_out == ("speed (glide 60 ft)",)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (MUNDANE.replace("silvered", "gilded or silvered"), MUNDANE),
        (MUNDANE.replace("silvered", "gilded"), MUNDANE.removesuffix(" that aren't silvered")),
        ("bludgeoning, piercing, and slashing not made with silvered weapons", MUNDANE),
        ("fire (in summer only), psychic", "psychic"),
        ("slashing from nonmagical attacks, fire", "slashing from nonmagical attacks; fire"),
        ("cold, lighting", "cold, lightning"),
    ],
)
def test_it_has_the_same_defences(theirs, ours):
    one, other = (dnd.Combatant.parse(HEAD.replace(MUNDANE, it) + CLAW) for it in (theirs, ours))
    assert (one.resistances, one.bypassed_by) == (other.resistances, other.bypassed_by)


def test_out_of_reach_it_makes_the_ranged_part_of_its_multiattack():
    monster = brute(f"{THREE}: one with its bite and two with its spit.", BITE, SPEAR)
    assert [(it.name, it.count) for it in monster.backup] == [("Spit", 2)]


def test_an_area_with_a_recharge_is_an_action_even_among_the_traits():
    monster = dnd.Combatant.parse(f"{HEAD}{FOR_HALF}\nActions\n{CLAW}")
    assert monster.actions == brute(CLAW, FOR_HALF).actions != ()


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("A shock spreads outward 40 feet. Each creature in that area", "area", "40 ft emanation"),
        ("It rushes on, and each creature whose space it passes through", "targets", 2),
    ],
)
def test_whom_it_catches_is_found_in_other_words(words, field, value):
    monster = brute(CLAW, f"Rush (Recharge 6). {words} {SAVE} or take 7 (2d6) fire damage.")
    assert getattr(monster.actions[0].attacks[0], field) == value


def test_an_armour_class_for_each_form_may_stand_apart():
    forms = "Armor Class. 12 in human form, 19 in bat form."
    assert brute(forms, BITE.replace("Bite", "Bite (Bat Form Only)")).ac == 19


def test_an_armour_class_that_is_only_explained_loses_nothing():
    why = "Unarmored Defense. While the brute wears no armor, its AC includes its Wisdom modifier."
    assert not brute(why, CLAW).left_out


def test_one_that_acts_after_each_hero_is_not_given_a_single_turn():
    epic = "Epic Actions. The brute acts at the end of each player character's turn."
    with pytest.raises(InputError, match=r"how many attacks it makes.*Epic Actions"):
        brute(epic, CLAW)


def test_damage_that_follows_a_hit_is_found_by_its_parts():
    sting = f"Sting. {HIT}, and it {SAVE} or take an extra 7 (2d6) poison damage, taking half "
    [venom] = brute(f"{sting}as much damage on a successful one.").attacks[0].extra
    assert (str(venom.damage), venom.save, venom.dc, venom.half) == ("2d6", "con", 13, True)


@pytest.mark.parametrize(
    "words",
    [
        ", and the barb skips to another creature. That creature",
        ". If the target is wet, it",
    ],
)
def test_damage_that_does_not_follow_every_hit_is_not_added(words):
    assert not brute(f"Sting. {HIT}{words} {SAVE} or take 7 (2d6) poison damage.").attacks[0].extra


@pytest.mark.parametrize(
    "words",
    [", or half that if", ". The attack deals half damage if", ", reduced to 4 (1d6 + 1) if"],
)
def test_a_swarm_weakens_in_any_words(words):
    [claw] = brute(f"{BITES}{words} the brute has half its hit points or fewer.").attacks
    assert (str(claw.instead.damage), claw.instead.when) == ("1d6+1", "bloodied")


def test_a_bow_is_its_longbow():
    monster = brute(f"{THREE} with its bite or bow.", BITE, ROCK.replace("Spit", "Longbow"))
    assert {(it.name, it.count) for it in monster.attacks + monster.backup} == {
        ("Bite", 3),
        ("Longbow", 3),
    }


def test_two_ways_to_attack_are_not_added_up():
    both = "two melee attacks: one with its bite and one with its claws, or it can make one attack"
    monster = brute(f"Multiattack. It makes {both} with its spit and then hum.", CLAW, BITE, ROCK)
    assert sum(it.count for it in monster.attacks) == 2


def test_each_dart_strikes_one_foe():
    darts = "It makes five glowing darts. Each dart hits a creature within 60 feet, dealing"
    [dart] = brute(CLAW, f"Darts. {darts} 1d4 + 1 force damage.").attacks
    assert (dart.count, dart.area) == (5, None)


def test_an_area_may_stand_between_its_damage_and_its_save():
    croak = "Croak (Recharge 6). It does 9d6 thunder damage in a 15-foot cone unless a DC 13 "
    assert brute(CLAW, f"{croak}Dexterity save is made.").actions[0].attacks[0].area == "15 ft cone"


def test_engulfing_in_the_words_of_2024_hurts_turn_after_turn():
    monster = brute(
        GRAB,
        "Engulf (Recharge 6). The brute engulfs a creature that is Grappled by it. The target has"
        " the Restrained condition, and is subjected to the following effect at the start of each"
        " of the brute's turns. Constitution Saving Throw: DC 13. Failure: 7 (2d6) Acid damage.",
    )
    [engulf] = monster.actions[0].attacks
    assert engulf.harmless and engulf.effects[0].ongoing.dc == 13


def test_a_condition_keeps_its_repeated_save_whatever_is_said_to_cause_it():
    monster = brute(CLAW, f"{BLINDS.replace('blinded', 'blinded by the motes')} {AGAIN}")
    assert monster == brute(CLAW, f"{BLINDS} {AGAIN}")


def test_an_area_that_stays_is_found_in_the_words_of_2024():
    monster = brute(
        CLAW,
        "Rain (1/Day). Acid falls in a 20-foot radius centered on a point within 60 feet. It dries"
        " after 1 minute. A creature that starts its turn there is subjected to the following"
        " effect. Dexterity Saving Throw: DC 13. Failure: 7 (2d6) Acid damage.",
    )
    assert monster.actions[0].attacks[0].area == "20 ft sphere"


def test_what_follows_two_hits_is_no_ranged_attack():
    rend = "If both attacks hit the same target, it takes an extra 7 (2d6) slashing damage."
    monster = brute(f"Multiattack. The brute makes two claw attacks. {rend}", CLAW)
    assert len(monster.attacks) == 2 and not monster.backup


@pytest.mark.parametrize(
    ("words", "usual"),
    [
        (
            "one attack with its bite, or it makes three melee or two ranged attacks with its spit",
            3,
        ),
        ("four attacks, any of which can be with its bite, or uses its spit twice", 4),
    ],
)
def test_the_number_for_one_weapon_is_not_given_to_another(words, usual):
    big = BITE.replace("9 (1d12", "16 (2d12")
    [attack] = brute(f"Multiattack. It makes {words}.", big, SPEAR).attacks
    assert (attack.name, attack.count) == ("Spit" if usual == 3 else "Bite", usual)
