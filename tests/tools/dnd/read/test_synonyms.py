"""Other people's words for what the SRD says are read whole, and mean the same."""

import pytest

from blocks import CLAW, HIT, brute

BITE = CLAW.replace("Claw", "Bite").replace("6 (1d6", "9 (1d12")
SAVE = "must succeed on a DC 13 Constitution saving throw"
CONE = "Gust (Recharge 5-6). It blows dust in a 15-foot cone. Each creature in that area"
FOR_HALF = f"{CONE} {SAVE}, taking 7 (2d6) fire damage on a failed save, or half as much damage."
BLINDS = f"{CONE} {SAVE} or be blinded for 1 minute."
AGAIN = "It can repeat the save at the end of each of its turns, ending the effect on a success."
GRAB = f"Grab. {HIT}, and the target is grappled (escape DC 13)."
HOWL = f"Howl. Each creature of the brute's choice within 30 feet {SAVE} or be frightened"
IMMUNE = "it is immune to the brute's Howl for the next 24 hours."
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
