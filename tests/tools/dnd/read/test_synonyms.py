"""Other people's words for what the SRD says are read whole, and mean the same."""

import pytest

from blocks import CLAW, HEAD, HIT, MUNDANE, brute
from tabletop_odds import dnd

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
    ],
)
def test_it_has_the_same_defences(theirs, ours):
    one, other = (dnd.Combatant.parse(HEAD.replace(MUNDANE, it) + CLAW) for it in (theirs, ours))
    assert (one.resistances, one.bypassed_by) == (other.resistances, other.bypassed_by)
