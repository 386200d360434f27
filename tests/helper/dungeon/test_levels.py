from itertools import product
from statistics import fmean

import pandas as pd
import pytest

from helpers import ROOT, run, table
from tabletop_odds import InputError, dungeon
from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.cards import Decks
from tabletop_tools.app import catalogue

ROLLS = [a + b for a, b in product(range(1, 7), repeat=2)]
CLEAN = "level,gp,copies\n1,1000,2\n1,250,1\n"
MONSTERS = [{"level": 1, "name": "Rat", "rogue": 7, "cleric": "-", "fighter": 2}]


def test_net_value_matches_enumeration_of_cards_and_rolls():
    gold = 3000
    monsters, treasures = Decks().levels()[3]
    value = fmean(card.gp for card in treasures)

    def gain(monster, attack, strike):
        if monster.kind != "monster" or attack >= monster.cleric:
            return value
        return -(
            0 if strike <= 5 else value if strike <= 10 else gold / 2 if strike == 11 else gold
        )

    table = levels.values(
        levels.card_averages(Decks()), dict.fromkeys(["rogue", "cleric", "fighter"], gold)
    )
    [net] = table.query("hero == 'cleric' and level == 3").net_value
    assert net == pytest.approx(fmean(gain(*case) for case in product(monsters, ROLLS, ROLLS)))


def test_the_decks_are_whole():
    decks = Decks().levels().values()
    assert [sum(len(level[side]) for level in decks) for side in (0, 1)] == [61, 80]


def test_the_fighters_best_level_moves_with_the_purse():
    ranges = pd.read_csv(ROOT / "data/results/dungeon_levels/best_level_ranges.csv")
    assert list(ranges.level[ranges.hero == "fighter"]) == [5, 4, 3, 2]


def test_gold_to_win_for_all_or_some():
    notebook = catalogue.find("dungeon_levels")
    assert set(notebook.validate({"gold_to_win": "5,000 gp"}).gold_to_win.values()) == {5000}
    some = notebook.validate({"gold_to_win": "{ROGUE: 4000}"}).gold_to_win
    assert (some["rogue"], some["fighter"]) == (4000, 20000)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("1000", "1.00E+03").encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(",", "\t").encode(),
        b"Level;GP;Copies\n1;1.000;2,0\n1;250,00;1\n",
        'Zoë\'s deck,,\n\n Level , GP ,COPIES,Notes\n,,\n1,"1,000 gp",2,é\n\n1,250,\n'.encode(
            "cp1252"
        ),
    ],
)
def test_a_spreadsheets_csv_gives_the_clean_result(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    averages = levels.card_averages(
        Decks.parse({"monsters": MONSTERS, "treasures": tmp_path / "t.csv"})
    )
    assert list(averages.treasure_value) == [750] * 3
    assert list(averages.success) == pytest.approx([21 / 36, 0, 1])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("level,gp\n\n1,lots\n", r"t\.csv, row 3, gp: 'lots' is not a whole number"),
        ("level,gp\n1,1,000\n", "row 2: '000' is under no column"),
        ("level,gp,copies\n1,1,000\n", "no cards for level 1"),
        ("level,gp\n1,1.000\n", "could mean two things"),
        ("level,gp,copys\n1,5,2\n", "Did you mean 'copies'"),
        ("level,copies\n1,2\n", "missing column gp"),
        ("level,gp\n", "no rows"),
        ("", "no header row"),
        ("level,gp\n1,5\n2,5\n", "monsters has no cards for level 2"),
    ],
)
def test_a_bad_csv_names_file_row_and_cause(tmp_path, content, message):
    (tmp_path / "t.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        Decks.parse({"monsters": MONSTERS, "treasures": tmp_path / "t.csv"})


def test_a_monster_needs_its_numbers():
    with pytest.raises(InputError, match="no number for cleric and fighter"):
        Decks.parse({"monsters": [{"level": 1, "rogue": 5}]})


def test_an_empty_purse_loses_nothing():
    rooms = dungeon.room_values(0).set_index(["hero", "level"])
    assert not rooms.expected_loss.any()
    assert round(rooms.net_value["fighter", 5]) == 1335


@pytest.mark.parametrize("gold", [0, 100, 1500, 5000])
def test_no_try_costs_more_than_is_left_in_the_purse(gold):
    """The strike back misses 10 times in 36."""
    carried = dict.fromkeys(["rogue", "cleric", "fighter"], gold)
    table = levels.values(levels.card_averages(Decks()), carried)
    assert (table.expected_loss <= table.failure * gold * 26 / 36).all()
    again = levels.persistence(table, carried).merge(table, on=["hero", "level"])
    left = gold - (again.room_value - again.treasure_value)
    assert (again.expected_loss_x <= again.failure * left * 26 / 36 + 1e-9).all()


@pytest.mark.parametrize(
    ("given", "loss"),
    [({}, 3882), ({"source": "cards"}, 3458), ({"gold_fraction": 0}, 0)],
)
def test_only_the_papers_own_tables_charge_for_more_than_the_purse(given, loss):
    p = catalogue.find("dungeon_levels").validate(given)
    table = levels.values(levels.paper_averages(), p.carried, p.as_printed)
    assert round(table.set_index(["hero", "level"]).expected_loss["rogue", 6]) == loss


@pytest.mark.parametrize(
    ("given", "true", "printed"), [({}, "113", "−232"), ({"gold_fraction": 0}, "1,318", "1,130")]
)
def test_the_papers_slip_is_marked_in_the_fighters_row(tmp_path, given, true, printed):
    run(tmp_path, "dungeon_levels", **given)
    rogue, cleric, fighter = table(tmp_path, "best_levels").note.fillna("")
    assert not rogue and not cleric
    assert f"Level 4 is worth {true} gp by the cards" in fighter and f"it {printed} gp" in fighter


def test_the_cards_have_no_slip_to_mark(tmp_path):
    run(tmp_path, "dungeon_levels", source="cards")
    best = table(tmp_path, "best_levels")
    assert "note" not in best and list(best.suggested_but_losing)[-1] == "5"
