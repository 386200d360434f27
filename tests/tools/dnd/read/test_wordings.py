"""The core of a monster is found by its parts, and nothing is lost or made worse in silence."""

import random
import re

import pytest

from blocks import CLAW, HEAD, HIT, MUNDANE, TEXT, brute, said
from tabletop_odds import InputError, dnd
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.dnd.read.grammar.phrasebook import phrases

TAIL = CLAW.replace("Claw", "Tail").replace("6 (1d6", "8 (1d10")
SAVE = "must make a DC 13 Dexterity saving throw"
BLAST = f"Each creature in that area {SAVE}, taking 14 (4d6) fire damage on a failed save"
ATTACKS = [
    HIT,
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target, 6 (1d6 + 3) slashing damage",
    "Melee Weapon Attack: +5 to hit, 5 ft., one creature,. 6 (1d6+3) slashing",
    "Melee Weapon Attack. +5 to hit, reach 5 ft., one target. Hit: 1d6 + 3 slashing damage",
    "Melee Attack Roll: +5, reach 5 ft. Hit: 6 (1d6 + 3) Slashing damage",
    "+5 to hit, 1d6+3 slashing",
    "The brute lunges. +5 to hit, reach 5 ft. Hit: 6 (1d6 + 3) slashing damage",
    "To hit: +5, reach 5', 1 tgt. 6 (1d6+3) slashing damage",
]
ROUTINES = [
    "The brute makes three attacks: two with its claws and one with its tail.",
    "The brute makes three attacks, two with its claws and another with its tail.",
    "Two Claws and one Tail.",
    "Claw x2, Tail.",
    "2x Claw, 1x Tail",
    "The brute attacks twice with its claws and once with its tail each turn.",
    "It makes two Claw attacks and one Stinger attack.",
    "The creature strikes with its claws two times, and then with its tail.",
    "It makes two Claw attacks and one whip sting attack.",
    "It makes two Claw attacks and one other melee or ranged attack.",
    "It makes three melee attacks, but it can use its Tail only once.",
    "It makes three attacks, but no more than one of them can be a Tail attack.",
    "It attacks twice with its claws and once with its tail, or makes a claw attack and flees.",
]
CONES = [
    f"The brute breathes a 30-foot cone. {BLAST}, or half as much damage on a successful one.",
    f"The brute breathes a cone 30 feet long. {BLAST}. A successful save halves the damage.",
    "Fire fills a 30' cone. Each creature in area: 14 (4d6) fire (DC 13 Dex half).",
    "All creatures in a 30 ft. cone take 14 (4d6) fire damage; DC 13 Dexterity save for half.",
    "Each creature in a cone of 30 feet makes a DC 13 Dexterity saving throw taking 14 (4d6) fire "
    "damage and losing its hat on a failure or half damage on a success.",
]
NONSENSE = [
    "It goes berserk, and deals an extra 3d6 damage.",
    "Those who fail a DC 14 Wisdom (Perception) check are stunned.",
    "It can climb into a foe's mind and wear its light like a mask.",
    "It polymorphs into a dragon and has resistance to all damage.",
    "It senses fear, and can breathe out despair.",
]


def counts(monster):
    return sorted((it.name, it.count) for it in monster.attacks)


@pytest.mark.parametrize("words", ATTACKS)
def test_an_attack_in_any_wording(words):
    assert said(brute(f"Claw. {words}.")) == said(brute(CLAW))


@pytest.mark.parametrize("words", ROUTINES)
def test_a_multiattack_in_any_wording(words):
    assert counts(brute(f"Multiattack. {words}", CLAW, TAIL)) == [("Claw", 2), ("Tail", 1)]


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("The brute makes three attacks with its knives.", 3),
        ("The brute makes any combination of four Knife or Tail attacks.", 4),
        ("The brute makes one knife attack for each of its heads.", 5),
        ("The brute makes 1d4 + 1 knife attacks.", 3),
        ("The brute makes two attacks with its knife or with its tail.", 2),
        ("The brute makes two knife attacks or swings tail twice.", 2),
        ("The brute makes any combination of two attacks with its knife and tail.", 2),
        ("The brute attacks twice with its knife and then uses Jinx.", 2),
    ],
)
def test_how_many_attacks(words, count):
    knife = CLAW.replace("Claw", "Knife").replace("6 (1d6", "9 (1d12")
    monster = brute("Heads. The brute has five ugly heads.", f"Multiattack. {words}", knife, TAIL)
    assert counts(monster) == [("Knife", count)]


def test_two_targets_are_not_two_more_attacks():
    words = "Multiattack. The brute attacks two different targets with its claw and its tail."
    assert counts(brute(words, CLAW, TAIL)) == [("Claw", 1), ("Tail", 1)]


def test_attacks_against_two_different_targets_go_on_two():
    words = "The brute makes a claw attack and a tail attack against two different targets."
    monster = brute(f"Multiattack. {words}", CLAW, TAIL)
    assert [it.when for it in monster.attacks] == [None, "another target"]
    assert not monster.left_out


@pytest.mark.parametrize("swap", ["Can replace one with", "It can replace one attack with use of"])
def test_a_terse_swap(swap):
    monster = brute(f"Multiattack. Two Claws. {swap} Tail.", CLAW, TAIL)
    assert counts(monster) == [("Claw", 1), ("Tail", 1)] and not monster.left_out


@pytest.mark.parametrize(("hold", "effects"), [("grappled (escape DC 13)", 1), ("restrained", 0)])
def test_two_hits_bring_what_is_understood_but_nothing_with_no_end(hold, effects):
    rider = f"If both attacks hit one creature, the target is {hold}, and the brute uses Jinx."
    monster = brute(f"Multiattack. The brute makes two Claw attacks. {rider}", CLAW)
    assert sum(len(it.effects) for it in monster.attacks) == effects
    assert "If both attacks hit" in monster.left_out[0]


def test_a_multiattack_is_whole_with_or_without_its_area():
    words = "Multiattack. The brute can use its Flame. It then makes two Claw attacks."
    monster = brute("Actions", words, CLAW, f"Flame. {CONES[0]}")
    assert counts(monster) == [("Claw", 2)]
    assert counts(monster.actions[0]) == [("Claw", 2), ("Flame", 1)]


def test_only_an_attack_is_replaced():
    words = "It can use its Glare. It then makes two Claw attacks. It can replace one attack with "
    glare = (
        f"Glare. One creature within 30 feet {SAVE} or be stunned until the end of its next turn."
    )
    monster = brute("Actions", f"Multiattack. {words}a Tail attack.", CLAW, TAIL, glare)
    assert counts(monster) == [("Claw", 1), ("Glare", 1), ("Tail", 1)]


def test_a_save_against_extra_damage_is_rolled():
    more = "plus 13 (3d8) poison damage, or half poison damage with a successful DC 15 Con save."
    assert "3d8 poison (DC 15 con save for half)" in said(brute(f"Claw. {HIT} {more}"))


def test_spells_that_we_cannot_play_do_not_become_attacks():
    spells = "Spellcasting. It casts one of the following spells (spell save DC 13): At will: light"
    monster = brute("Actions", CLAW, spells, "Legendary Actions", "Cast. It uses Spellcasting.")
    assert not monster.legendary_actions


def test_a_first_damage_with_no_type_is_not_lost():
    words = CLAW.replace("slashing damage", "plus 9 (2d8) cold damage")
    assert "1d6+3 plus 2d8 cold" in said(brute(words))


@pytest.mark.parametrize(
    "words", ["nonmagic B/P/S attacks", "nonmagic bludgeoning, piercing, and slashing attacks"]
)
def test_defences_in_shorthand(words):
    short = TEXT.replace(MUNDANE, f"{words} not made w/silvered weapons")
    assert short != TEXT and dnd.Combatant.parse(short) == dnd.Combatant.parse(TEXT)


def test_a_multiattack_with_a_limit_keeps_it():
    monster = brute("Actions", "Multiattack (2/Day). The brute makes three Claw attacks.", CLAW)
    assert counts(monster) == [("Claw", 1)] and monster.actions[0].uses == 2


@pytest.mark.parametrize("words", CONES)
def test_an_area_in_any_wording(words):
    (blast,) = brute(CLAW, f"Flame (Recharge 5-6). {words}").actions[0].attacks
    assert (str(blast.area), blast.dc, str(blast.damage), blast.half) == (
        "30 ft cone",
        13,
        "4d6",
        True,
    )


def test_an_area_that_only_brings_a_condition_is_played_at_its_briefest():
    words = f"Each creature within 30 feet {SAVE} or be frightened into yodelling for 1 hour."
    monster = brute(CLAW, f"Howl (1/Day). {words}")
    assert "(30 ft emanation) or frightened (until the end of its next turn)" in said(monster)
    assert "yodelling" in monster.left_out[0]


def test_each_of_a_choice_of_areas_is_played_on_one_recharge():
    choice = f"The brute uses one of the following: Fire Song. {CONES[0]} * Hot Song. {CONES[1]}"
    first, second = brute(CLAW, f"Song (Recharge 5-6). {choice}").actions
    assert (first.name, first.recharge, second.shares) == ("Fire Song", 5, "Fire Song")


def test_a_choice_of_breaths_may_follow_a_name_with_a_hyphen():
    choice = f"The half-brute uses one of the following breath weapons. Fire Breath. {CONES[0]}"
    [breath] = brute(CLAW, f"Breath Weapons (Recharge 5-6). {choice}").actions
    assert (breath.name, breath.recharge) == ("Fire Breath", 5)


def test_a_recharge_may_stand_after_its_heading():
    assert brute(CLAW, f"Flame. (Recharge 5-6). {CONES[0]}").actions[0].recharge == 5


def test_a_monster_with_a_rating_and_no_attack_gets_no_odds(tmp_path):
    (file := tmp_path / "brute.txt").write_text(HEAD)
    with pytest.raises(InputError, match=r"We found no attack in it.*without: \[damage\]"):
        dnd.Combatant.parse({"file": str(file)})
    assert not dnd.Combatant.parse({"file": str(file), "without": "damage"}).attacks


def test_an_area_round_a_point_is_not_round_the_monster():
    words = "The brute picks a point it can see within 120 feet. Each creature within 10 feet of "
    words += f"that point {SAVE} or take 14 (4d6) fire damage."
    for it in (words, words.replace("that point", "the target point")):
        assert "range 120 ft, 10 ft sphere" in said(brute(CLAW, f"Bolt (1/Day). {it}"))


@pytest.mark.parametrize(
    "rider", ["It may shrug this off whenever a bell rings.", "This ends when the brute laughs."]
)
def test_an_unread_way_out_cuts_an_effect_to_one_turn(rider):
    sting = f"Sting. {HIT}, and the target must succeed on a DC 13 Constitution saving throw or be "
    (effect,) = brute(f"{sting}paralyzed for 1 minute. {rider}").attacks[0].effects
    assert (effect.rounds, effect.until) == (None, "end of its next turn")


@pytest.mark.parametrize(
    "words",
    [
        "Each creature within 20 feet takes 21 (6d6) cold damage unless it whistles.",
        f"Each creature in its shadow {SAVE} or take 21 (6d6) cold damage for each gem it carries.",
    ],
)
def test_damage_that_may_not_be_sure_is_not_played_as_sure(words):
    assert said(brute(CLAW, f"Snow (1/Day). {words}")) == said(brute(CLAW))


def test_a_shapechanger_fights_in_its_strongest_form():
    weak = [f"{name} (Humanoid Form Only). {HIT}." for name in ("Kick", "Rake", "Trowel")]
    strong = [
        "Multiattack (Badger Form Only). It makes two Maul attacks.",
        f"Maul (Badger Form Only). {HIT}.",
    ]
    assert counts(brute(*strong, *weak)) == [("Maul", 2)]


def test_a_trait_of_the_srd_needs_only_its_name():
    monster = brute(
        "Magic Resistance.", "Pack Tactics.", "Legendary Resistance (2/Day).", "Grim.", CLAW
    )
    assert [it.name for it in monster.traits[1:]] == ["Magic Resistance", "Pack Tactics"]
    assert (monster.legendary_resistance, monster.left_out) == (2, ("Grim",))


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("45 (6d10 + 12)", "1 050", "hp", 1050),
        ("45 (6d10 + 12)", "10-45", "hp", 27),
        ("Hit Points", "Hit Ponts", "hp", 45),
        ("Peat Brute\n", "# Peat Brute\n## Stat Block\n", "name", "Peat Brute"),
        ("Peat Brute", "Snake_Eyes", "name", "Snake_Eyes"),
        ("Peat Brute", "<Boss> Hag", "name", "<Boss> Hag"),
        ("Peat Brute", "🐉", "name", "🐉"),
        ("Damage Resistances", "Weaknesses fire\nDamage Resistances", "vulnerabilities", ("fire",)),
    ],
)
def test_statistics_as_people_type_them(old, new, field, value):
    assert getattr(dnd.Combatant.parse(TEXT.replace(old, new, 1)), field) == value


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Resistances", "Resistences"),
        ("Damage Resistances", "Resists"),
        ("nonmagical attacks that aren't silvered", "attacks that aren't magical or silvered"),
        ("nonmagical attacks that aren't silvered", "nonmagical, non-silvered weapons"),
    ],
)
def test_defences_in_other_words(old, new):
    assert dnd.Combatant.parse(TEXT.replace(old, new)) == dnd.Combatant.parse(TEXT)


def test_a_spell_that_adds_nothing_to_its_armour_is_no_error():
    spells = "Spellcasting. The brute casts the following spells:\n1/day: barkskin"
    monster = dnd.Combatant.parse(HEAD.replace("Class 14", "Class 17") + f"{spells}\n{CLAW}")
    assert monster.ac == 17 and not monster.actions
    assert dnd.hero("ranger", 5, spells="Hunter's Mark, Barkskin").ac == 16


@pytest.mark.parametrize(
    ("lines", "lost", "cause"),
    [
        (
            ["Multiattack. It strikes as often as it has sinned.", CLAW],
            "Multiattack",
            "how many attacks",
        ),
        (
            ["Actions", "Gnaw. Each round of gnawing, per tooth, deals 2d6 damage."],
            "Gnaw",
            "what damage",
        ),
    ],
)
def test_no_odds_are_given_for_a_weaker_monster(tmp_path, lines, lost, cause):
    (file := tmp_path / "brute.txt").write_text(HEAD + "\n".join(lines))
    with pytest.raises(InputError, match=f"cannot tell {cause}") as refusal:
        dnd.encounter("fighter 1", str(file))
    message = str(refusal.value)
    assert lines[lost == "Gnaw"][-25:] in message and f"`without: [{lost}]`" in message
    line = message.split("`attacks: ")[1].split("`")[0]
    assert dnd.Combatant.parse({"file": file, "attacks": line}).attacks[0].count == 2
    assert lost in " ".join(dnd.Combatant.parse({"file": file, "without": lost}).left_out)


def test_it_says_when_a_monster_deals_far_less_than_its_rating_suggests():
    with collect_warnings() as usual:
        dnd.Combatant.parse(TEXT)
    with collect_warnings() as feeble:
        dnd.Combatant.parse(TEXT.replace("1/2 (100 XP)", "15"))
    assert not usual and "under half" in feeble[0] and "challenge rating 15" in feeble[0]


@pytest.mark.parametrize("seed", range(60))
def test_every_line_and_paragraph_is_accounted_for_and_the_core_is_right(seed):
    rng = random.Random(seed)
    odd = {
        f"Quirk {letter}": words
        for letter, words in zip("ABC", rng.sample(NONSENSE, 3), strict=True)
    }
    stray = f"{rng.choice(['Aura', 'Defenses', 'Fears'])} {rng.choice(['bells', 'salt and iron'])}"
    lines = HEAD.splitlines()
    lines.insert(rng.choice([5, *range(7, len(lines))]), stray)
    riders = [rng.choice(["", *NONSENSE]) for _ in range(2)]
    traits = [
        f"Quirk A. {odd['Quirk A']}",
        f"Amphibious. It can breathe air and water. {riders[0]}",
    ]
    actions = [
        f"Multiattack. {rng.choice(ROUTINES).rstrip('.')}.",
        f"Claw. {rng.choice(ATTACKS)}. {riders[1]}",
        TAIL,
        f"Flame (Recharge 5-6). {rng.choice(CONES)}",
        f"Quirk B. {odd['Quirk B']}",
    ]
    rng.shuffle(actions)
    text = [*lines, *traits, "Actions", *actions, "Reactions", f"Quirk C. {odd['Quirk C']}"]
    monster = dnd.Combatant.parse("\n".join(text))
    quoted = " ".join(monster.left_out)
    assert all(words in quoted for words in (stray, *odd.values(), *riders))
    assert ("Amphibious" in " ".join(monster.unused)) == (not riders[0])
    assert counts(monster) == [("Claw", 2), ("Tail", 1)] and "4d6 fire" in said(monster)
    assert (monster.hp, monster.ac, monster.saves["con"], len(monster.resistances)) == (
        45,
        14,
        4,
        4,
    )


def test_an_action_that_runs_on_from_the_last_is_its_own():
    monster = brute(f"{CLAW} Flame (Recharge 5-6). {CONES[0]} {TAIL}")
    assert "Flame (recharge 5+): 4d6 fire" in said(monster) and "Tail: +5" in said(monster)
    assert not monster.left_out


@pytest.mark.parametrize("limit", ["While Bloodied", "30 HP or Fewer"])
def test_an_area_may_wait_until_it_is_bloodied(limit):
    [flame] = brute(CLAW, f"Flame (1/Day, {limit}). {CONES[0]}").actions
    assert (flame.uses, flame.attacks[0].when) == (1, "bloodied")


def test_it_is_in_the_best_of_several_modes_but_need_not_be_in_the_only_one():
    angry, calm = (
        TAIL.replace("Tail", "Tail (Anger Only)"),
        CLAW.replace("Claw", "Claw (Calm Only)"),
    )
    assert [it.name for it in brute(angry, calm).attacks] == ["Tail"]
    assert [it.name for it in brute(angry, CLAW).attacks] == ["Claw"]


@pytest.mark.parametrize(
    ("words", "condition"),
    [
        ("Each creature within 30': frightened a bit (DC 13 Wis negates).", "frightened"),
        (f"Each creature within 30 feet {SAVE} or drop its hat and become blinded.", "blinded"),
        (f"Each creature within 30 feet {SAVE}. On a failure, it falls asleep.", "unconscious"),
        (f"Each creature within 30 feet {SAVE}, becoming stunned for a spell.", "stunned"),
    ],
)
def test_a_condition_in_any_wording(words, condition):
    [area] = brute(CLAW, f"Howl (1/Day). {words}").actions[0].attacks
    [effect] = area.effects
    assert (area.dc, area.when, effect.conditions) == (13, None, (condition,))
    assert effect.until == "end of its next turn"


def test_an_attack_that_only_holds_is_played():
    net = "Net (1/Day). +5 to hit, range 5/15 ft. Hit: A Large or smaller foe is restrained by "
    [cast] = brute(CLAW, f"{net}rope. A DC 12 Strength check frees it.").actions[0].attacks
    assert (cast.max_size, cast.effects[0].escape_dc) == ("large", 12)


@pytest.mark.parametrize(
    ("words", "played"),
    [
        (
            "A 30' line x 10 ft. wide. Each creature in line: 14 (4d6) fire (DC 13 Dex half).",
            "30x10",
        ),
        (
            "It moves up to 30 feet and can move through the spaces of Small creatures. Each of "
            f"these creatures {SAVE}, taking 14 (4d6) bludgeoning damage on a failure.",
            "2 targets",
        ),
        (CONES[0].replace("DC 13", "13"), "DC 13 dex"),
        (CONES[0].replace("Dexterity ", ""), "DC 13 dex"),
    ],
)
def test_more_areas(words, played):
    assert played in said(brute(CLAW, f"Surge (1/Day). {words}"))


def test_a_save_for_creatures_that_we_cannot_pick_out_is_not_for_anyone():
    crush = f"Crush. Each creature caged by the brute {SAVE} or take 7 (2d6) bludgeoning damage."
    assert said(brute(CLAW, crush)) == said(brute(CLAW))


def test_what_lasts_while_it_is_poisoned_ends_with_the_poison():
    rider = (
        f"The target is poisoned for 1 minute and {SAVE} or be blinded while poisoned in this way."
    )
    [claw] = brute(f"{CLAW} {rider}").attacks
    assert [(it.rounds, it.lingers) for it in claw.effects] == [(10, None)] * 2


def test_an_attack_outlives_effects_that_cannot_be_played():
    monster = brute(f"{CLAW} The target {SAVE} or be poisoned for 99999 rounds.")
    assert str(monster.attacks[0].damage) == "1d6+3" and monster.left_out


def test_spells_may_be_listed_with_no_commas_and_spelt_out_as_actions():
    monster = brute(
        "Spellcasting. The brute is a 5th-level spellcaster (spell save DC 13).\n"
        "3rd level (2 slots): dispel magic\nember gust\nlightning bolt",
        CLAW,
        f"Ember Gust (3rd-Level; V, S). {CONES[0]}",
    )
    spells = {it.name: it.spell for it in monster.actions}
    assert spells["Lightning Bolt"] == spells["Ember Gust"] == 3


@pytest.mark.parametrize(
    "more",
    [
        "+ 9 (2d8) cold or poison (brute's choice)",
        "plus 9 (2d8) cold, fire, or lightning damage (its choice)",
        "plus 9 (2d8) damage of the type noted in its Heritage trait",
    ],
)
def test_extra_damage_of_a_type_that_varies_is_not_lost(more):
    [claw] = brute(f"Claw. {HIT} {more}.").attacks
    assert [str(it.damage) for it in claw.extra] == ["2d8"]


def test_extra_damage_whose_save_is_not_understood_is_not_sure():
    [claw] = brute(f"Claw. {HIT} + 9 (2d8) poison (DC 13 Con negates).").attacks
    assert str(claw.damage) == "1d6+3" and all(it.save for it in claw.extra)


@pytest.mark.parametrize(
    ("words", "extra"),
    [
        ("or 7 (2d6) if swarm has half its hp or fewer", []),
        ("or half damage when bloodied", []),
        (
            "+ 9 (2d8) poison or 7 (2d6) piercing damage + 4 (1d8) poison if the brute is bloodied",
            [("2d8", "not bloodied"), ("1d8", "bloodied")],
        ),
    ],
)
def test_a_swarm_weakens_in_any_wording(words, extra):
    [bites] = brute(f"Bites. +5 to hit, reach 5 ft. Hit: 14 (4d6) piercing damage {words}.").attacks
    assert (str(bites.instead.damage), bites.instead.when) == ("2d6", "bloodied")
    assert [(str(it.damage), it.when) for it in bites.extra] == extra


@pytest.mark.parametrize(
    "trait",
    [
        "When the brute ends its turn in sunlight, it takes 20 radiant damage.",
        "A creature that starts its turn grappled by the brute takes 7 (2d6) acid damage.",
    ],
)
def test_harm_with_no_distance_is_no_aura(trait):
    monster = brute(CLAW, "Traits", f"Oddity. {trait}")
    assert not any(it.aura for it in monster.traits) and "Oddity" in " ".join(monster.left_out)


def test_an_immunity_that_follows_unread_words_still_counts():
    gaze = f"Each creature within 30 feet {SAVE} or be charmed. It hums. A creature that succeeds "
    [area] = brute(CLAW, f"Song (2/Day). {gaze}is immune for 24 hours.").actions[0].attacks
    assert area.effects[0].immune_if_saved


def test_healing_by_half_is_not_half_damage():
    text = f"One creature within 30 feet {SAVE} or take 7 (2d6) cold damage. The brute regains hp "
    [drain] = brute(CLAW, f"Sip (1/Day). {text}equal to half the damage dealt.").actions[0].attacks
    assert not drain.half


def test_a_weapon_may_hit_harder_in_melee_than_thrown():
    dagger = (
        "Dagger. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft. Hit: "
    )
    more = "5 (1d4 + 3) piercing damage, or 8 (2d4 + 3) piercing damage "
    monster = brute(f"{dagger}{more}if used to make a melee attack.")
    assert [str(it.damage) for it in (*monster.attacks, *monster.backup)] == ["2d4+3", "1d4+3"]


@pytest.mark.parametrize(
    ("line", "targets"),
    [
        ("Sweep (1/Day). The brute makes a claw attack against each creature within 10 feet.", 2),
        (f"Sweep (1/Day). {HIT.replace('one target', 'all creatures within 5 feet')}.", 2),
        ("Multiattack. It makes three claw attacks, but no more than one against each target.", 3),
    ],
)
def test_an_attack_on_several_strikes_each_once(line, targets):
    monster = brute(CLAW, line)
    assert (targets, "another target") in {(it.count, it.when) for it in monster.every_attack}
    assert [it.count for it in monster.attacks] == [1]


@pytest.mark.parametrize("whom", ["A creature enshrouded by the brute", "Two brutes can combine:"])
def test_a_save_that_needs_something_we_do_not_play_is_left_out(whom):
    line = f"Strangle. {whom} {SAVE} or take 7 (2d6) bludgeoning damage."
    assert said(brute(CLAW, line)) == said(brute(CLAW))


def test_whatever_it_exhales_shares_the_recharge_of_its_breaths():
    choice = "Breath Weapons (Recharge 5-6). The brute uses one of the following breath weapons:"
    surge = f"Surge. {CONES[0].replace('breathes', 'exhales')}"
    monster = brute(CLAW, choice, f"Fire Breath. {CONES[0]}", surge)
    assert {it.name: it.shares for it in monster.actions} == {
        "Fire Breath": None,
        "Surge": "Fire Breath",
    }


def test_a_gun_that_takes_an_action_to_reload_is_fired_once():
    monster = brute(CLAW, f"{TAIL} It requires an action to reload.")
    assert [(it.name, it.uses) for it in monster.actions] == [("Tail", 1)]


def test_a_bonus_attack_may_wait_until_it_is_bloodied():
    frenzy = "Frenzy (While Bloodied). The brute makes a claw attack."
    [bonus] = brute(CLAW, "Bonus Actions", frenzy).actions
    assert bonus.attacks[0].when == "bloodied"


def test_a_save_for_a_grappled_creature_is_not_for_anyone():
    line = f"Squeeze (1/Day). A grappled creature {SAVE} or take 7 (2d6) bludgeoning damage."
    assert brute(CLAW, line).actions[0].attacks[0].when == "target at its mercy"


def test_a_list_of_spells_too_long_to_part_is_reported():
    spells = "dispel magic " * 31 + "fireball"
    monster = brute(f"Spellcasting. The brute casts these spells.\nAt will: {spells}", CLAW)
    assert any(it.startswith("the spell dispel magic") for it in monster.left_out)


@pytest.mark.parametrize(
    "trait",
    [
        "The brute carries twelve quills.",
        "A brute has twelve quills. Used quills regrow when it finishes a long rest.",
        "The brute has 12 back spines that it can use to make Quill attacks. Used spines regrow.",
    ],
)
def test_ammunition_is_counted(trait):
    quill = "Quill. Ranged Weapon Attack: +5 to hit, range 60 ft., one target. Hit: 1d4 piercing."
    monster = brute(CLAW, quill, "Traits", f"Supply. {trait}")
    assert monster.backup[0].ammunition == 12 and not monster.left_out


@pytest.mark.parametrize("name", ["aims", "clauses", "limits", "traits"])
def test_every_wording_has_the_groups_that_its_meaning_uses(name):
    for it in phrases(name):
        used = map(int, re.findall(r"\\(\d)", str(it.template)))
        assert max(used, default=0) <= it.pattern.groups, it


def test_a_charge_may_be_followed_by_an_attack_whose_name_has_two_words():
    charge = (
        "Charge. If the brute moves at least 20 feet straight toward a creature and then hits it "
        "with a claw attack on the same turn, that target must succeed on a DC 13 Strength saving "
        "throw or be knocked prone. If the target is prone, the brute can make one iron tail "
        "attack against it as a bonus action."
    )
    monster = brute(CLAW, TAIL.replace("Tail", "Iron Tail"), "Traits", charge)
    assert [it.attacks[0].name for it in monster.actions if it.bonus] == ["Iron Tail"]


GRAB = CLAW + " The target is grappled (escape DC 13)."
INSIDE = "The target is blinded and restrained, it has total cover, and it takes 7 (2d6) acid"
GULP = f"Gulp. The brute gulps down a creature grappled by it. {INSIDE} damage at the start of each"


@pytest.mark.parametrize(
    ("more", "ends"),
    [
        ("", {}),
        ("It can wriggle out with a DC 14 Strength check.", {"escape_dc": 14}),
        (
            "If the brute takes 20 damage or more, it makes a DC 12 Constitution save.",
            {"release_dc": 12},
        ),
        ("A DC 15 Charisma check may sicken the brute.", {"until": "end of source's next turn"}),
    ],
)
def test_an_engulfing_is_found_by_its_parts_and_is_brief_if_its_way_out_is_unclear(more, ends):
    monster = brute(GRAB, f"{GULP} of the brute's turns. {more}")
    [gulp] = (it for it in monster.every_attack if it.name == "Gulp")
    effect = gulp.effects[0].plain()
    assert gulp.when == "target held" and effect["ongoing"]["damage"] == "2d6"
    assert {it: effect[it] for it in effect.keys() & {"escape_dc", "release_dc", "until"}} == ends
    assert monster.left_out[0].startswith("Gulp")


@pytest.mark.parametrize(
    "rider",
    [
        "If both claw attacks hit one creature, the target must succeed on a DC 13 Strength saving "
        "throw or be knocked prone as the brute bowls it over.",
        "If both hit, the target must succeed on a DC 13 Strength saving throw or fall prone.",
        "If it hits one creature with both Claws target: DC 13 Str save or be knocked prone.",
    ],
)
def test_what_follows_two_hits_is_read_in_any_wording(rider):
    monster = brute(f"Multiattack. The brute makes two claw attacks. {rider}", CLAW)
    assert monster.attacks[-1].effects[0].conditions == ("prone",) and not monster.left_out


def test_a_condition_with_no_end_costs_one_turn_and_says_so():
    monster = brute(f"{CLAW} The target {SAVE} or be stunned as its ears ring.")
    assert monster.attacks[0].effects[0].until == "end of its next turn"
    assert "no end given" in monster.simplified[0]


@pytest.mark.parametrize(
    ("words", "area", "reach"),
    [
        (
            "A rift opens at a point within 120 feet. Each creature within 20 feet of the rift",
            "20 ft sphere",
            "120",
        ),
        (
            "Oil covers a 10-foot square centered on a point within 30 feet. Each creature there",
            "10 ft cube",
            "30",
        ),
        (
            "A 25-foot-tall, 5-foot-radius spire rises at a point within 60 feet. Each one in it",
            "5 ft sphere",
            "60",
        ),
        (
            "It spits water 5 feet wide and 30 feet long. Each creature in the area",
            "30 ft line",
            None,
        ),
        ("It dives 20 feet in a straight line at a creature. The target", None, None),
        (
            "Fog fills a 20-foot cube. Any creature that starts its turn in the fog",
            "20 ft cube",
            None,
        ),
    ],
)
def test_an_area_is_not_confused_with_its_range_or_its_height(words, area, reach):
    text = f"Blast (1/Day). {words} {SAVE}, taking 14 (4d6) fire damage and its hat on a failure."
    [blast] = brute(CLAW, text).actions[0].attacks
    assert (blast.area, blast.range) == (area, reach)


def test_half_a_swarms_damage_halves_its_modifier_too():
    text = "Bites. +5 to hit, reach 5 ft. Hit: 18 (4d6 + 4) piercing damage or half when bloodied."
    assert str(brute(text.replace("half", "half damage")).attacks[0].instead.damage) == "2d6+2"


def test_an_attack_on_a_bloodied_creature_waits_for_one():
    tail = TAIL.replace("one target", "one bloodied creature")
    monster = brute("Multiattack. It makes one Claw attack and one Tail attack.", CLAW, tail)
    assert {it.name: it.when for it in monster.attacks} == {"Claw": None, "Tail": "target bloodied"}


def test_a_wall_burns_when_it_appears():
    text = "Wall (1/Day). It raises a wall of fire up to 30 feet long within 60 feet. "
    text += BLAST.replace("that area", "the wall when it appears")
    [wall] = brute(CLAW, f"{text}.").actions[0].attacks
    assert (wall.area, wall.range, str(wall.damage)) == ("30 ft wall", "60", "4d6")


def test_weapons_that_are_nonmagical():
    words = MUNDANE.replace("from nonmagical attacks that aren't silvered", "{}")
    plain, wordy = (
        dnd.Combatant.parse(TEXT.replace(MUNDANE, words.format(it)))
        for it in ("from nonmagical attacks", "weapons that are nonmagical")
    )
    assert wordy == plain


def test_a_single_legendary_action():
    rule = "The brute can take 1 legendary action, choosing from the options below."
    monster = brute(CLAW, "Legendary Actions", rule, "Swipe. The brute makes one Claw attack.")
    assert monster.legendary_uses == 1


def test_a_melee_attack_with_two_ranges_and_no_reach_is_a_misprint():
    bow = CLAW.replace("Claw", "Bow").replace("reach 5 ft.", "range 120/600 ft.")
    assert brute(bow).attacks[0].range == "120/600"


def test_melee_attacks_are_not_thrown():
    spear = "Spear. Melee or Ranged Weapon Attack: +5 to hit, reach 5 ft. or range 20/60 ft., one "
    spear += "target. Hit: 6 (1d6 + 3) piercing damage."
    monster = brute("Multiattack. It makes three melee attacks or two ranged attacks.", spear)
    assert [it.count for it in (*monster.attacks, *monster.backup)] == [3, 2]


RAYS = (
    "Rays. The brute shoots two of the following rays at random, at targets within 90 feet of it: "
    f"1. Hot Ray. The targeted creature {SAVE} or take 14 (4d6) fire damage. The target dies if "
    "the ray reduces it to 0 hit points. 2. Odd Ray. The targeted creature grows a hat. "
    f"3. Dull Ray. If the target is a creature, it {SAVE} or fall asleep and remain unconscious "
    "for 1 minute. This ray has no effect on constructs and undead."
)


def test_rays_are_drawn_from_their_table_and_one_that_is_not_understood_does_nothing():
    monster = brute(CLAW, RAYS, "Legendary Actions", "Ray. The brute uses one random ray.")
    [rays], [legendary] = monster.actions, monster.legendary_actions
    hot, odd, dull = rays.attacks
    assert (rays.at_random, legendary.at_random, legendary.attacks) == (2, 1, rays.attacks)
    assert (str(hot.damage), hot.range, hot.effects[0].kills) == ("4d6", "90", True)
    assert (dull.never, dull.effects[0].rounds) == (("construct", "undead"), 10)
    assert odd.harmless and not odd.effects and "grows a hat" in monster.left_out[0]


def test_a_table_of_riders_does_not_replace_its_attack():
    riders = "The target suffers a random effect: 1. Sting. It takes 3d8 poison. 2. Itch. It hops."
    assert said(brute(f"{CLAW} {riders}")) == said(brute(CLAW))


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("Claw +2", "claw"),
        ("Claw of Doom", "claw"),
        ("Claw of Peat Brute", "Claw of Peat Brute"),
        ("Claw (+1 Sickle)", "claw"),
    ],
)
def test_a_weapon_may_have_a_grand_name(name, called):
    monster = brute(f"Multiattack. Peat Brute makes two {called} attacks.", f"{name}. {HIT}.", TAIL)
    assert [(it.name[:4], it.count) for it in monster.attacks] == [("Claw", 2)]


@pytest.mark.parametrize(
    "words",
    [
        "It makes three claw attacks. It can substitute Tail for one of these attacks.",
        "It makes three claw attacks. One of these can be replaced with a tail attack.",
        "It makes a tail attack and up to two claw attacks.",
        "In its true form, it makes two claw attacks and one tail attack.",
    ],
)
def test_more_multiattacks_are_read_whole(words):
    monster = brute(f"Multiattack. {words}", CLAW, TAIL)
    assert counts(monster) == [("Claw", 2), ("Tail", 1)] and not monster.left_out


@pytest.mark.parametrize(
    ("words", "when"),
    [
        ("If it has a target grappled, it can also make a tail attack.", "target held"),
        (
            "If it hits with its claw, it can make one tail attack against the same target.",
            "target just hit",
        ),
    ],
)
def test_one_more_attack_may_wait_for_a_hold_or_a_hit(words, when):
    monster = brute(f"Multiattack. It makes two claw attacks. {words}", CLAW, TAIL)
    assert {it.name: it.when for it in monster.attacks} == {"Claw": None, "Tail": when}


@pytest.mark.parametrize(
    ("words", "played"),
    [
        (f"{SAVE} or be slowed for 1 minute.", "slowed (10 rounds)"),
        (f"{SAVE}, becoming confused for 1 minute on a failure.", "confused (10 rounds)"),
        (f"{SAVE}. On a failure, a creature drops to 0 hit points.", "0 h"),
        (f"{SAVE}. It spreads far. A creature takes 7 (2d6) fire damage on a failed save.", "2d6"),
        (": 7 (2d6) fire and stunned 1 min (DC 13 Dex half not stunned).", "stunned (10 rounds)"),
    ],
)
def test_more_effects_of_an_area(words, played):
    text = f"Howl (1/Day). Each creature within 30 feet {words}".replace(" :", ":")
    assert played in said(brute(CLAW, text))


def test_an_area_with_no_size_reaches_those_who_can_see_it_and_says_so():
    monster = brute(CLAW, f"Flash (1/Day). Each creature that can see it {SAVE} or be blinded.")
    assert monster.actions[0].attacks[0].area == "60 ft emanation"
    assert "60 feet" in monster.simplified[0]


@pytest.mark.parametrize(
    ("rider", "when"),
    [
        (" plus 7 (2d6) fire damage if the brute has more than half of its hp", "not bloodied"),
        (". If the brute has advantage, the target also takes 7 (2d6) fire damage", "advantage"),
        (
            ". If the brute moves at least 20 feet straight towards the target before the attack, "
            "it deals an extra 7 (2d6) fire damage",
            "charging",
        ),
    ],
)
def test_extra_damage_waits_for_its_circumstance(rider, when):
    [claw] = brute(f"Claw. {HIT}{rider}.").attacks
    assert [(str(it.damage), it.when) for it in claw.extra] == [("2d6", when)]


def test_an_action_after_a_list_that_we_cannot_read_is_not_taken_for_part_of_it():
    jinx = "Jinx. It causes one of the following: Hats grow. Boots shrink."
    assert brute(CLAW, jinx, f"Flame. {CONES[0]}").actions[0].name == "Flame"


def test_a_form_may_have_a_hyphen_in_its_name():
    assert brute(CLAW.replace("Claw", "Claw (Half-ape Form Only)")).attacks[0].name == "Claw"


def test_no_legendary_actions_are_no_error():
    assert brute(CLAW, "Legendary Actions", "The brute can take 0 legendary actions.").attacks


def test_a_foot_is_no_distance():
    kick = CLAW.replace("Claw", "Iron Foot")
    monster = brute("Multiattack. It makes two iron foot attacks and one tail attack.", kick, TAIL)
    assert counts(monster) == [("Iron Foot", 2), ("Tail", 1)] and not monster.left_out


def test_damage_that_follows_a_two_handed_grip_is_not_lost():
    more = ", or 8 (1d10 + 3) if used with two hands, plus 7 (2d6) cold damage."
    assert "1d6+3 slashing plus 2d6 cold" in said(brute(f"Claw. {HIT}{more}"))


@pytest.mark.parametrize(
    "words",
    [
        f"Each creature within 20 feet {SAVE}. On a failure, it takes 14 (4d6) fire damage. On a "
        "successful save, it takes 7 (2d6) fire damage.",
        f"Each creature within 20 feet {SAVE}, and it has disadvantage if it's wet. On a failed "
        "save, it takes 14 (4d6) fire damage, or half if it makes it.",
        "Each creature within 20 feet of the brute takes 14 (4d6) fire damage and sneezes, or half "
        "as much with a successful DC 13 Dexterity saving throw.",
    ],
)
def test_half_damage_in_more_wordings(words):
    played = said(brute(CLAW, f"Blast (1/Day). {words}"))
    assert "4d6 fire (DC 13 dex save for half) (20 ft emanation)" in played


def test_a_grenade_bursts_where_it_lands():
    words = "The brute throws a pot up to 60 feet. Each creature within 20 feet of the pot "
    monster = brute(CLAW, f"Pot (1/Day). {words}{SAVE} or take 14 (4d6) fire damage.")
    assert "range 60 ft, 20 ft sphere" in said(monster)


def test_one_of_its_own_attacks_may_do_more():
    words = "The brute makes one claw attack. On a hit, the target takes an extra 7 (2d6) fire "
    monster = brute(CLAW, f"Flare (1/Day). {words}damage, and the target {SAVE} or fall prone.")
    assert "Flare (1 use): +5 for 1d6+3 slashing plus 2d6 fire and prone (DC 13" in said(monster)
    assert not monster.attacks[0].extra and not monster.left_out


def test_a_multiattack_may_be_misspelt():
    assert counts(brute("Mulitattack. It makes two claw attacks.", CLAW)) == [("Claw", 2)]


def test_letters_that_a_scanner_takes_for_digits():
    clean = CONES[0].replace("14 (4d6)", "17 (5d6)")
    scanned = clean.replace("DC 13", "DC l3").replace("5d6", "Sd6")
    assert said(brute(CLAW, f"Flame. {scanned}")) == said(brute(CLAW, f"Flame. {clean}"))


def test_silver_after_a_slash():
    short = TEXT.replace("nonmagical attacks that aren't silvered", "nonmagical/nonsilver weapons")
    assert short != TEXT and dnd.Combatant.parse(short) == dnd.Combatant.parse(TEXT)


def test_a_ray_with_a_limit_of_its_own_is_reported():
    monster = brute(CLAW, RAYS.replace("0 hit points.", "0 hit points. It works once a week."))
    assert monster.actions[0].attacks[0].harmless and "4d6" in " ".join(monster.left_out)
