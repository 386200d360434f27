"""Sides, parties and single values, as people write them."""

from datetime import date

import openpyxl
import pytest

from blocks import TEXT
from tabletop_odds import InputError, dnd
from tabletop_odds.dnd import Combatant
from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools.app.runner import gather
from tabletop_tools.dnd.studies.encounters import DndEncounter

HERO = {"hp": 30, "ac": 15, "attacks": {"to_hit": 5, "damage": "1d8+3 fire"}}
MUNDANE = tuple(f"nonmagical {kind}" for kind in ("bludgeoning", "piercing", "slashing"))
ROWS = [
    [
        "Name",
        "Class",
        "Level",
        "Hit Points",
        "Armor Class",
        "Init",
        "To Hit",
        "Damage",
        "Resistances",
    ],
    ["Ilsa", "Cleric", 5, 41, "19 (plate)", 1, 6, "1d8+3", "-"],
    ["Bo", "Rogue", 5, 33, 15, "+4", 7, "1d6+4", "poison"],
]


def side(monsters, **options):
    lineup = DndEncounter.parse({"party": [HERO], "monsters": monsters, **options})
    return [(it.count, it.name) for it in lineup.monsters]


def test_values_as_a_stat_block_prints_them():
    it = Combatant(hp="18 (4d8)", ac="15 (natural armor)", saves="Dex +4, Con +7", immunities="-")
    assert (it.hp, it.ac, it.saves, it.immunities) == (18, 15, {"dex": 4, "con": 7}, ())
    assert Combatant(hp=1, saves="—", condition_immunities="-") == Combatant(hp=1)


@pytest.mark.parametrize(
    "typed",
    [
        "bludgeoning, piercing, and slashing from nonmagical attacks",
        "Bludgeoning, Piercing and Slashing from Nonmagical Weapons",
        "nonmagical bludgeoning, piercing, slashing",
        ["bludgeoning", "piercing", "and slashing from nonmagical attacks"],
    ],
)
def test_nonmagical_covers_all_three(typed):
    assert Combatant(hp=1, resistances=typed).resistances == MUNDANE


def test_a_list_of_defences_names_each_in_full():
    given = ("nonmagical piercing", "slashing")
    assert Combatant(hp=1, resistances=given).resistances == given
    it = Combatant(hp=1, immunities="fire; piercing from nonmagical attacks that aren't silvered")
    assert (it.immunities, it.bypassed_by) == (("fire", "nonmagical piercing"), ("silver",))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("bugbear, 4 goblins, wolf", [(1, "Bugbear"), (4, "Goblin"), (1, "Wolf")]),
        ("5: Bugbear", [(5, "Bugbear")]),
        ("[5: Bugbear, goblin x4]", [(5, "Bugbear"), (4, "Goblin")]),
        ("two harpies and an ogre + 3x zombies", [(2, "Harpy"), (1, "Ogre"), (3, "Zombie")]),
        ("wolves; 2 swarms of rats\nliches (2)", [(1, "Wolf"), (2, "Swarm of Rats"), (2, "Lich")]),
        ("Werewolf, Hybrid Form", [(1, "Werewolf, Hybrid Form")]),
        ("2 werewolves, wolf", [(2, "Werewolf, Hybrid Form"), (1, "Wolf")]),
        ("vampire", [(1, "Vampire, Vampire Form")]),
        (
            "2 Dragon, Adult Red, ogre, zombie",
            [(2, "Adult Red Dragon"), (1, "Ogre"), (1, "Zombie")],
        ),
        ("Succubus/Incubus", [(1, "Succubus/Incubus")]),
    ],
)
def test_shorthand(typed, expected):
    assert side(typed) == expected


@pytest.mark.parametrize(
    ("typed", "may_be_a_hero"),
    [("artificer 5", True), ("5th-level artificer", True), ("2 beholders", False)],
)
def test_an_unknown_name_with_a_level_may_be_a_class(typed, may_be_a_hero):
    with pytest.raises(InputError, match="unknown monster") as refusal:
        side(typed)
    assert ("class file" in str(refusal.value)) == may_be_a_hero


def test_names_go_by_the_edition():
    assert side("2 goblins", edition=2024) == [(2, "Goblin Warrior")]
    assert side([{"srd": "orc", "edition": 2014}], edition="2024") == [(1, "Orc")]
    assert dnd.monster("ghoul") == Combatant(srd="ghoul") != dnd.monster("ghoul", edition=2024)
    with pytest.raises(InputError, match=r"write \{srd: orc, edition: 2014\}"):
        side("orc", edition=2024)
    with pytest.raises(InputError, match="Did you mean 'goblin'"):
        side("4 gobblins")


def test_a_monster_is_surprised_by_the_rules_of_the_table():
    def waits(monster, edition):
        fight = {
            "party": [HERO],
            "monsters": [monster],
            "surprised": "monsters",
            "edition": edition,
        }
        return DndEncounter.parse(fight).side_that_waits

    assert waits(dnd.monster("ogre", 2024), 2014) == 1 and waits(dnd.monster("ogre"), 2024) is None


def test_files_mix_with_names_and_records(tmp_path):
    file = tmp_path / "my bog, north" / "brute.txt"
    file.parent.mkdir()
    file.write_text(TEXT)
    brute = (1, "Peat Brute")
    assert side(file) == side(str(file)) == side(f'"{file}"') == side(TEXT) == [brute]
    assert side(f'ogre, 2 "{file}"') == [(1, "Ogre"), (2, "Peat Brute")]
    assert side(["ogre", file, {"file": str(file), "count": 3, "name": "B"}])[1:] == [
        brute,
        (3, "B"),
    ]


def test_a_path_starts_at_the_file_that_names_it(tmp_path):
    (tmp_path / "brute.md").write_text(TEXT)
    (tmp_path / "side.yaml").write_text("- 2 brute.md\n- wolf\n")
    expected = [(2, "Peat Brute"), (1, "Wolf")]
    for given in ["side.yaml", "2 brute.md, wolf", "[{file: brute.md, count: 2}, wolf]"]:
        (tmp_path / "run.yaml").write_text(f"monsters: {given}")
        assert side(gather([tmp_path / "run.yaml"], [])["monsters"]) == expected


@pytest.mark.parametrize("line", ["- loop.yaml", "- {file: loop.yaml, count: 2}"])
def test_a_file_that_names_itself_is_refused(tmp_path, line):
    (tmp_path / "loop.yaml").write_text(line)
    with pytest.raises(InputError, match=r"loop\.yaml names"):
        dnd.read(tmp_path / "loop.yaml")


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for n, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{n}")
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_sheet_with_everyday_headings_as_csv_or_workbook(tmp_path):
    (tmp_path / "party.csv").write_text("\n".join(",".join(map(str, row)) for row in ROWS))
    with collect_warnings() as warned:
        party = dnd.read(workbook(tmp_path / "party.xlsx", [["loot"], [5]], [["Our party"], *ROWS]))
    assert party == dnd.read(tmp_path / "party.csv")
    assert [(it.name, it.hp, it.ac, it.initiative) for it in party] == [
        ("Ilsa", 41, 19, 1),
        ("Bo", 33, 15, 4),
    ]
    assert "and not the sheet S0" in warned[0]
    assert all(it.actions or it.once_per_turn for it in party), "a class brings its features"


def test_what_a_row_lacks(tmp_path):
    rows = [["Name", "Level", "HP", "CR", "Qty"], ["Ilsa", 5, 41], ["Wolves", None, None, 0.25, 3]]
    with collect_warnings() as warned:
        ilsa, wolves = dnd.read(workbook(tmp_path / "a.xlsx", rows))
    assert (ilsa.hp, ilsa.attacks) == (41, Combatant(preset="average", level=5).attacks)
    assert (wolves.count, wolves.hp, wolves.challenge) == (3, 11, "1/4")
    assert "average character of level 5" in warned[0]


def test_a_workbook_that_cannot_be_trusted_is_refused(tmp_path):
    for cell, message in [("=6*7", "row 2 has a formula"), (date(2024, 1, 4), "row 2 is a date")]:
        with pytest.raises(InputError, match=message):
            dnd.read(workbook(tmp_path / "a.xlsx", [["name", "hp"], ["Bo", cell]]))
    (tmp_path / "a.xlsx").write_bytes((tmp_path / "a.xlsx").read_bytes()[:-50])
    with pytest.raises(InputError, match="not a readable workbook"):
        dnd.read(tmp_path / "a.xlsx")
