"""Stat blocks as people bring them."""

import json
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blocks import CLAW, FORMATS, HIT, NEW, TEXT, brute, said
from helpers import ROOT, command, printed
from tabletop_odds import InputError, dnd
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.dnd.model.actions import Action, Reaction, Smite
from tabletop_tools.dnd.read import spells
from tabletop_tools.dnd.studies import statblocks


@pytest.fixture
def read(tmp_path):
    """The combatants in a file of this text."""

    def from_file(text, name="monster"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return dnd.read(tmp_path / name)

    return from_file


def test_a_plain_block(read):
    [it] = read(TEXT)
    assert (it.name, it.hp, it.ac, it.initiative, it.xp) == ("Peat Brute", 45, 14, -1, 100)
    assert (it.size, it.type, it.escape, it.edition) == ("large", "plant", 5, 2014)
    assert it.saves == {"str": 3, "dex": -1, "con": 4, "int": -3, "wis": 2, "cha": -2}
    assert it.resistances[:2] == ("cold", "nonmagical bludgeoning")
    assert it.bypassed_by == ("silver",) and not it.left_out
    assert said(it) == (
        "Bite: +5 for 1d8+3 piercing plus 1d4 acid; "
        "2 × Fist: +5 for 1d6+3 bludgeoning and prone (DC 13 str save); "
        "Spew (recharge 5+): 3d6 acid (DC 12 dex save for half) (15 ft cone); "
        "blindsight; Magic Resistance"
    )


@pytest.mark.parametrize("form", FORMATS)
def test_every_format_gives_the_same_monster_whatever_the_file_is_called(read, form):
    assert read(FORMATS[form]) == read(FORMATS[form], "monster.json") == read(TEXT)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("Armor Class", "Armour Class"),
        ("Hit Points", "Hit Points:"),
        ("1/2 (", "½ ("),
        ("(-", "(−"),
        ("5-6", "5–6"),
        ("STR DEX CON INT WIS CHA", "STR\nDEX\nCON\nINT\nWIS\nCHA"),
        ("\nActions", ""),
        ("Actions", "ACTIO NS"),
        ("Saving Throws ", "Saving\nThrows"),
        ("Hit: ", "Hit:"),
        ("Spew (", "Spew\n("),
        ("15-foot", "15-\u00ad-foot"),
        ("fists", "\ufb01sts"),
        ("\n", "\r\n"),
        ("The brute", "Peat Brute"),
    ],
)
def test_a_damaged_block_gives_the_clean_one(read, clean, typed):
    assert clean in TEXT and read(TEXT.replace(clean, typed)) == read(TEXT)


@pytest.mark.parametrize("text", [TEXT, NEW])
def test_lines_may_wrap_anywhere(text):
    clean = dnd.Combatant.parse(text)
    for width in range(30, 70):
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines())
        assert dnd.Combatant.parse("\n".join(lines)) == clean, width


def test_the_2024_layout(read):
    [it] = read(NEW)
    assert (it.edition, it.initiative, it.saves["dex"], it.saves["int"]) == (2024, 5, 5, -1)
    assert (it.immunities, it.condition_immunities) == (("fire", "poison"), ("charmed", "poisoned"))
    assert "and blinded (until the end of its next turn), along with Rake" in said(it)
    assert "Healing Word (bonus, 2 Mend uses, range 60 ft): heals 1 ally for 2d4+2" in said(it)
    assert not it.left_out


def test_a_file_may_hold_several_and_a_bad_one_is_named(read, tmp_path):
    broken = TEXT.replace("45 (6d10 + 12)", "lots").replace("Peat", "Odd")
    with collect_warnings() as warned:
        found = read(f"{TEXT}\n\n{broken}\n\n{NEW}")
    assert found == [*read(TEXT, "a"), *read(NEW, "b")]
    assert re.search("'Odd Brute': no number for its hit points", warned[0])
    assert dnd.Combatant(file=tmp_path / "monster", monster="ash stalker") == found[1]
    with pytest.raises(InputError, match="holds 2 combatants"):
        dnd.Combatant.parse({"file": tmp_path / "monster"})


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            [
                f"Claw. {HIT}, and the target is grappled (escape DC 13). Until this "
                "grapple ends, the target is restrained."
            ],
            "and grappled and restrained (escape DC 13)",
        ),
        (
            [
                f"Claw. {HIT}, or 8 (1d10 + 3) slashing damage if used with two hands, "
                "plus 2 (1d4) cold damage."
            ],
            "+5 for 1d6+3 slashing plus 1d4 cold",
        ),
        (
            [
                f"Claw. {HIT}, and the target must make a DC 11 Constitution saving throw, "
                "taking 7 (2d6) poison damage on a failed save, or half as much damage on "
                "a successful one."
            ],
            "plus 2d6 poison (DC 11 con save for half)",
        ),
        (
            [
                f"Claw. {HIT}. The target must succeed on a DC 11 Constitution saving "
                "throw or be poisoned for 1 minute. If the saving throw fails by 5 or "
                "more, the target is also stunned. The target can repeat the saving throw "
                "at the end of each of its turns, ending the effect on itself on a "
                "success."
            ],
            "poisoned (DC 11 con save, 10 rounds, save ends: end of turn, may worsen to "
            "stunned and poisoned (10 rounds, save ends: end of turn), "
            "at once if the save fails by 5)",
        ),
        (
            [
                "Reek. Any creature that starts its turn within 10 feet of the brute must "
                "succeed on a DC 12 Constitution saving throw or be poisoned until the "
                "start of its next turn.",
                CLAW,
            ],
            "Reek: within 10 ft (friends too), DC 12 con save or poisoned",
        ),
        (
            [
                "Last Gasp. When the brute dies, it explodes. Each creature within 10 feet "
                "of it must succeed on a DC 10 Dexterity saving throw or take 7 (2d6) fire "
                "damage.",
                CLAW,
            ],
            "when it dies, Last Gasp: 2d6 fire (DC 10 dex save for none)",
        ),
        (
            [
                "Charge. If the brute moves at least 20 feet straight toward a target and "
                "then hits it with a claw attack on the same turn, the target takes an "
                "extra 7 (2d6) slashing damage.",
                CLAW,
            ],
            "plus 2d6 slashing if charging",
        ),
        (
            [
                "Spellcasting. The brute is a 5th-level spellcaster. Its spellcasting "
                "ability is Wisdom (spell save DC 13, +5 to hit with spell attacks).",
                "Cantrips (at will): fire bolt",
                "3rd level (2 slots): fireball",
            ],
            "Fire Bolt: +5 for 2d10 fire (magical, range 120 ft); Fireball (a level 3 slot): "
            "8d6 fire (DC 13",
        ),
        (
            [
                CLAW,
                "Spellcasting. The brute casts one of the following spells (spell save DC 14):",
                "2/day each: Fireball (level 5 version), Light",
            ],
            "Fireball (2 uses): 10d6 fire (DC 14",
        ),
        (
            [
                CLAW,
                "Legendary Actions",
                "The brute can take 2 legendary actions.",
                "Swipe (Costs 2 Actions). The brute makes one claw attack.",
            ],
            "legendary: Swipe: Claw (costs 2)",
        ),
        (
            [
                CLAW,
                "Reactions",
                "Parry. The brute adds 3 to its AC against one melee attack that would hit it.",
            ],
            "Parry (reaction when hit in melee): +3 AC",
        ),
    ],
)
def test_wordings(lines, expected):
    monster = brute(*lines)
    assert expected in said(monster) and not monster.left_out


@pytest.mark.parametrize(
    ("lines", "unread"),
    [
        ([f"Claw. {HIT}, and the target turns into a newt."], "turns into a newt"),
        ([f"Claw. {HIT} plus 7 (2d6) fire damage if the moon is full."], "if the moon is full"),
        ([f"Claw. {HIT}. The target is stunned. The stun ends when it hears a bell."], "a bell"),
        (
            [f"Claw. {HIT}. The target becomes a newt. It takes 3 (1d6) acid damage."],
            "3 (1d6) acid",
        ),
        (["Luck. Once a day the brute may do as it likes.", CLAW], "do as it likes"),
        (["Amphibious. The brute can breathe air and water, and is immune to fire.", CLAW], "fire"),
        ([CLAW, f"Maul (Full Moon Only). {HIT.replace('1d6', '9d6')}."], "Maul"),
        (
            [
                CLAW,
                "Howl. If it is raining, each creature within 30 feet must succeed on a DC "
                "12 Wisdom saving throw or be stunned.",
            ],
            "raining",
        ),
        (
            [
                CLAW,
                "Rays (1/Day). The brute shoots one of the following.",
                "Red Ray. The target must succeed on a DC 12 Wisdom saving throw or be stunned.",
            ],
            "Red Ray",
        ),
        (
            [CLAW, "Spellcasting. The brute casts the following spells:", "At will: peat storm"],
            "peat storm",
        ),
        ([CLAW, "Lair Actions", "Each creature takes 7 (2d6) fire damage."], "Lair Actions"),
    ],
)
def test_what_is_not_understood_is_reported_and_not_guessed_at(lines, unread):
    monster = brute(*lines)
    assert unread in " ".join(monster.left_out)
    assert said(monster) == "Claw: +5 for 1d6+3 slashing; blindsight"


def test_a_slip_in_an_average_is_pointed_out():
    with collect_warnings() as warned:
        assert "1d6+3" in said(brute(CLAW.replace("6 (", "9 (")))
    assert warned == [
        "Peat Brute's Claw has 9 (1d6 + 3), where the dice average 6. The dice are used."
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("_id: x\nname: Brute\nsystem: {abilities: {}}", "Foundry VTT.*paste"),
        (
            '{"monster": [{"name": "B", "source": "HB", "str": 9, "hp": {}}]}',
            "no number for its hit points",
        ),
        ('{"schema_version": 3, "character": {}}', "Roll20.*paste"),
        ('<?xml version="1.0"?><compendium></compendium>', "Fight Club compendium has no monster"),
        ("%PDF-1.7", "is a PDF.*paste"),
        (json.dumps({"HP": 5, "Abilities": []}), "Improved Initiative, but a part is missing"),
        ("Once upon a time.", "holds no stat block"),
        ("", "holds no stat block"),
        ('{"name": "B", ', "not valid"),
    ],
)
def test_other_files_are_refused_with_the_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize("form", FORMATS)
def test_old_line_endings_fences_and_whole_numbers_with_a_point(read, form):
    text = FORMATS[form]
    assert read(text.replace("\n", "\r")) == read(TEXT)
    if text.startswith(('{"', "[")):
        pointed = json.dumps(json.loads(text, parse_int=float))
        assert read(f"My monster:\n```json\n{text}\n```\n") == read(pointed) == read(TEXT)


def test_the_command_says_when_a_file_is_empty(tmp_path):
    (tmp_path / "none.json").write_text("[]")
    assert "holds no combatant" in command("bestiary", tmp_path / "none.json").stderr


def test_the_command_shows_what_was_understood():
    shown = " ".join(printed("bestiary", "examples/mire_hag.txt").split())
    assert "Marsh Gas (recharge 5+): 4d6 poison" in shown
    assert re.search('Left out Bad Bargain \\("A creature that speaks', shown)
    assert "cannot read 'nowhere.txt'" in command("bestiary", "nowhere.txt").stderr


def test_a_pasted_monster_fights_and_its_run_can_be_repeated():
    [hag] = dnd.read(ROOT / "examples/mire_hag.txt")
    party = [{"preset": "average", "level": 3, "count": 4}]
    fight = dnd.encounter(party, "examples/mire_hag.txt")
    assert 0 < fight.win_probability == dnd.encounter(party, [hag.plain()]).win_probability < 1


@pytest.mark.parametrize("edition", [2014, 2024])
def test_every_spell_can_be_cast_at_any_level(edition):
    caster = spells.Caster(15, 7, 4, 9, edition, ac=12, dexterity=2)
    for name in spells.names():
        for level in (None, 0, 9):
            for way in spells.cast(name, caster, level):
                way.pop("assumes", None)
                way.pop("reserves", None)
                kind = {"reactions": Reaction, "smites": Smite}.get(spells.kind_of(way), Action)
                assert kind.parse(way, name).name.startswith(name)


ODD = ["0", "999999999", "-1", "1d0", "99d99", "<1>", *"()@\\†:\n"]
WORDS = sorted({*TEXT.split(), *NEW.split(), *ODD})
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(WORDS) | st.text(max_size=5)),
    max_size=6,
)


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.sampled_from([*FORMATS.values(), NEW]), EDITS)
def test_a_mangled_file_is_read_or_refused(tmp_path_factory, text, edits):
    for where, cut, word in edits:
        at = int(where * len(text))
        text = f"{text[:at]} {word} {text[at + cut :]}"
    file = tmp_path_factory.getbasetemp() / "mangled"
    file.write_text(text, encoding="utf-8")
    try:
        found = dnd.read(file)
    except InputError as error:
        assert "mangled" in str(error)
    else:
        assert all(
            statblocks.stat_block(it) and dnd.Combatant.parse(it.plain()) == it for it in found
        )


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.integers(-5, 20),
    st.integers(1, 20),
    st.sampled_from([4, 6, 8, 12]),
    st.integers(-3, 9),
    st.integers(1, 9),
    st.integers(5, 30),
)
def test_any_numbers_come_through(to_hit, dice, sides, plus, count, dc):
    monster = brute(
        f"Multiattack. The brute makes {count} Claw attacks.",
        f"Claw. Melee Attack Roll: {to_hit:+}, reach 5 ft. Hit: 1 ({dice}d{sides} "
        f"{'-+'[plus >= 0]} "
        f"{abs(plus)}) Cold damage. Wisdom Saving Throw: DC {dc}. Failure: The target has "
        "the Prone condition.",
    )
    [claw] = monster.attacks
    assert (claw.count, claw.to_hit, claw.effects[0].dc) == (count, to_hit, dc)
    assert (claw.damage.lowest, claw.damage.highest) == (dice + plus, dice * sides + plus)
