"""Stat blocks by authors who do not write as the SRDs do."""

import pytest

from blocks import CLAW, HIT, TEXT, brute, said
from tabletop_odds import dnd

BITE = CLAW.replace("Claw", "Bite").replace("d6", "d8").replace("6 (", "7 (")
TWO_CLAWS = "Multiattack. The brute makes two Claw attacks."
CONE = "Each creature in a 15-foot cone"
SAVE = "must make a DC 13 Dexterity saving throw"
BURN = f"{CONE} {SAVE} or take 7 (2d6) fire damage."
FOR_HALF = (
    f"Flame. {CONE} {SAVE}, taking 7 (2d6) fire damage on a failed save, or half as much damage "
    "on a successful one."
)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("Multiattack. The brute attacks twice with its claws.", TWO_CLAWS),
        ("Multiattack. A brute makes up to two claw attacks.", TWO_CLAWS),
        ("Multiattack. Peat makes 2 attacks with claws.", TWO_CLAWS),
        (
            "Multiattack. The brute makes three attacks: one bite and two claws.",
            "Multiattack. The brute makes one Bite attack and two Claw attacks.",
        ),
        (
            "Multiattack. The brute attacks three times: once with its bite and twice with its "
            "claws.",
            "Multiattack. The brute makes one Bite attack and two Claw attacks.",
        ),
        (
            "Sting: +5 to hit, 3d6+3 slashing + 1d4 poison",
            f"Sting. {HIT.replace('6 (1d', '13 (3d')} plus 2 (1d4) poison damage.",
        ),
        (
            f"Sting. {HIT}, and the target must pass a Con save (DC 13) or be stunned until the "
            "end of their next turn.",
            f"Sting. {HIT}, and the target must succeed on a DC 13 Constitution saving throw or "
            "be stunned until the end of its next turn.",
        ),
        (
            f"Flame. {CONE} takes 7 (2d6) fire damage, or half damage with a successful DC 13 "
            "Dexterity saving throw.",
            FOR_HALF,
        ),
        (
            f"Flame. {CONE} {SAVE}. On a failure they take 7 (2d6) fi re damage. On a success "
            "they take half the damage.",
            FOR_HALF,
        ),
        (f"Flame. (Recharge 5-6) {BURN}", f"Flame (Recharge 5-6). {BURN}"),
        (f"Flame [Recharge 5-6]. {BURN}", f"Flame (Recharge 5-6). {BURN}"),
        (f"Flame (Recharges on a 5 or 6). {BURN}", f"Flame (Recharge 5-6). {BURN}"),
        (f"Flame (Once per day). {BURN}", f"Flame (1/Day). {BURN}"),
        (
            "Legendary Actions (2/Round)\nSwipe (2 Actions). The brute attacks with its claws.",
            "Legendary Actions\nThe brute can take 2 legendary actions.\n"
            "Swipe (Costs 2 Actions). The brute makes one Claw attack.",
        ),
    ],
)
def test_another_wording_gives_the_same_monster(theirs, ours):
    monster = brute(CLAW, BITE, theirs)
    assert monster == brute(CLAW, BITE, ours) != brute(CLAW, BITE) and not monster.left_out


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            f"{TWO_CLAWS} If both attacks hit the same target, it can make a Bite attack against "
            "that target.",
            "slashing; Bite: +5 for 1d8+3 slashing if target hit twice",
        ),
        (
            f"{TWO_CLAWS} If it hits one Medium or smaller creature with both Claw attacks, the "
            "target is grappled (escape DC 13).",
            "if target hit twice",
        ),
        (f"Sting. {HIT} plus 14 (4d6) fire damage if the target is an undead.", "against undead"),
        (f"Flame. Two creatures within 30 feet {SAVE} or take 7 (2d6) fire damage.", "2 targets"),
        ("Bonus Actions\nSnap. The brute makes one Bite attack.", "Snap: Bite (bonus): Bite: +5"),
        ("Mend (2/Day). One ally within 30 feet regains 9 (2d8) hit points.", "1 ally for 2d8"),
        (
            "Spellcasting (Psionics). The brute knows the following warlock spells:\n"
            "Cantrips (at will): chill touch\n1st-3rd level (2 3rd-level slots): fireball",
            "Fireball (a level 3 slot)",
        ),
        (
            "Spellcasting. The brute casts one of the following spells:\nAt will: moonbeam\n"
            "Legendary Actions\nCast. The brute uses Spellcasting.",
            "legendary: Cast: Moonbeam",
        ),
    ],
)
def test_abilities_that_no_srd_monster_has(line, expected):
    monster = brute(CLAW, BITE, line)
    assert expected in said(monster) and not monster.left_out


@pytest.mark.parametrize(
    "line",
    [
        f"Flame. Each creature that is asleep within 30 feet {SAVE} or take 7 (2d6) fire damage.",
        f"Maul. {HIT.replace('one target', 'one sleeping creature').replace('6 (1', '34 (9')}.",
        f"Flame. The brute sacrifices itself. {BURN}",
        f"Flame. {BURN} The brute is then destroyed.",
        "Call. The brute calls forth two wolves that move at its command.",
        "Spellcasting. The brute casts the following spells:\nAt will: light\n1/week: fireball",
    ],
)
def test_a_limit_that_is_not_understood_is_never_played_as_no_limit(line):
    monster = brute(CLAW, line)
    assert said(monster) == said(brute(CLAW)) and line[-8:] in " ".join(monster.left_out)


@pytest.mark.parametrize(
    "text",
    [
        f"Every third round, the brute breathes. {BURN}",
        f"Once per day, the brute breathes. {BURN}",
    ],
)
def test_an_area_with_a_limit_in_its_text_is_played_once(text):
    monster = brute(CLAW, f"Flame. {text}")
    assert "Flame (1 use): 2d6 fire" in said(monster) and text[-8:] in " ".join(monster.left_out)


def test_an_if_at_the_end_is_not_lost():
    monster = brute(f"Claw. {HIT} plus 14 (4d6) fire damage if the target is Small or smaller.")
    assert said(monster) == said(brute(CLAW)) and "Small or smaller" in monster.left_out[0]


def test_half_damage_outlives_an_unread_rider_and_a_condition_does_not_outlive_its_save():
    monster = brute(
        CLAW,
        f"Flame. {CONE} {SAVE}. On a failure, a creature takes 7 (2d6) fire damage and is stunned "
        "for 1 minute. On a success, it takes half damage and keeps its hat. It repeats the save "
        "whenever a bell rings.",
    )
    assert "save for half" in said(monster)
    assert "stunned (until the end of its next turn)" in said(monster)


@pytest.mark.parametrize(
    ("trait", "expected"),
    [
        ("The brute's attacks score a critical hit on a roll of 19 or 20.", "crits on 19-20"),
        (
            "The brute regains 5 hit points at the start of its turn unless it took fire damage "
            "since its last turn.",
            "regenerates 5 unless hurt by fire",
        ),
        (
            "Any creature that hits the brute with a melee attack takes 3 (1d6) acid damage.",
            "1d6 acid to whoever hits it",
        ),
    ],
)
def test_traits(trait, expected):
    assert expected in said(brute(f"Gift. {trait}", CLAW))


@pytest.mark.parametrize("under", ["HB\np12", "Legacy"])
def test_what_a_site_puts_under_the_name_is_not_the_name(under):
    text = TEXT.replace("Peat Brute\n", f"Peat Brute\n{under}\n", 1)
    assert text != TEXT and dnd.Combatant.parse(text) == dnd.Combatant.parse(TEXT)
