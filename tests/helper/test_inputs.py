import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_odds import InputError, dnd
from tabletop_odds.inputs import fields, words
from tabletop_odds.inputs.files import parse_yaml, read_yaml
from tabletop_odds.study import saving, text
from tabletop_tools.app import catalogue, report


def fights(**given):
    return catalogue.find("lnoe_fights").validate(given)


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("[2,3]", (2, 3)),
        ("2,3", (2, 3)),
        ("2-4", (2, 3, 4)),
        ("2–4", (2, 3, 4)),
        (3, (3,)),
        ("3", (3,)),
        (range(1, 3), (1, 2)),
        ([3, 2, 3], (2, 3)),
    ],
)
def test_lists(typed, dice):
    assert fights(hero_dice=typed).hero_dice == dice


@pytest.mark.parametrize("typed", ["[]", "4-2", "1-999999999", "two", "[2", None, True, 2.5])
def test_bad_lists_name_the_parameter(typed):
    with pytest.raises(InputError, match=r"^hero_dice: "):
        fights(hero_dice=typed)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(InputError, match=r"'hero_die'\. Did you mean 'hero_dice'"):
        fights(hero_die=3)


@pytest.mark.parametrize("typed", ["false", "no", "False", False])
def test_false(typed):
    assert fields.to_flag(typed) is False


@pytest.mark.parametrize("typed", ["65%", "65 %", "0,65", "0.65", 0.65])
def test_chances(typed):
    assert fields.to_chance(typed) == 0.65


@pytest.mark.parametrize("typed", ["nan", "inf", -0.1, "120%", True, "half"])
def test_bad_chances(typed):
    with pytest.raises(InputError):
        fields.to_chance(typed)


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: &a [*a]", "refers to itself"),
        (BOMB, "limit of 50,000 values"),
        ("[" * 50_000, "limit of 20 levels"),
        ("a: b\n" * 100_000, "limit of 250,000 bytes"),
        ("a: 1\na: 2", "line 2 repeats 'a'"),
        ("a: [1\nb: 2", "line 2 is not valid YAML"),
        ("a: !!python/name:os.getcwd", "not valid YAML"),
        ("a:\n\tb: 1", "line 2 is not valid YAML: it has a tab"),
        ('{"a": 1, "a": 2}', "repeats 'a'"),
        ('{\n\t"a": 1\n\t"b": 2}', "line 3 is not valid JSON"),
        ('// mine\n{\n\t"a": 1}', "line 1 is not valid JSON"),
    ],
    ids=range(11),
)
def test_bad_yaml(tmp_path, content, message):
    (tmp_path / "p.yaml").write_text(content)
    with pytest.raises(InputError, match=message):
        read_yaml(tmp_path / "p.yaml")


def test_yaml_keeps_what_was_typed_and_allows_anchors():
    assert parse_yaml("a: &x {name: no, hp: 010}\nb: {<<: *x, hp: 5}") == {
        "a": {"name": "no", "hp": "010"},
        "b": {"name": "no", "hp": "5"},
    }


@given(st.text("ab1.=+-*_`$^\\<>&|[]()#!~ë ", min_size=1).map(str.strip).filter(bool))
def test_text_survives_markdown(name):
    assert report.plain_text(f"{text.esc(name)} and {text.esc(name)}.") == f"{name} and {name}."


def test_no_formula_reaches_a_csv():
    written = saving.csv_text(
        pd.DataFrame({"name": ["=1+1", "@x", "-2+3", "-172", "Zoë"], "x": -1 / 3})
    )
    assert [line.split(",")[0] for line in written.split()[1:]] == [
        "'=1+1",
        "'@x",
        "'-2+3",
        "-172",
        "Zoë",
    ]
    assert "-0.333333333333" in written


def test_a_simulated_chance_is_never_certain():
    assert [text.pct_for(0.002)(p) for p in (0, 0.4213, 1)] == ["<0.1%", "42.1%", ">99.9%"]
    assert [text.pct_for(0)(p) for p in (0, 1)] == ["0.0%", "100.0%"]


def test_plurals():
    assert [words.plural(n, "hero", "heroes") for n in (0, 1, 1_200_000)] == [
        "0 heroes",
        "1 hero",
        "1,200,000 heroes",
    ]


def test_near_certainty_is_not_shown_as_certainty():
    assert [text.pct(p) for p in (0, 1e-5, 0.4213, 0.99999, 1)] == [
        "0.0%",
        "<0.1%",
        "42.1%",
        ">99.9%",
        "100.0%",
    ]


@pytest.mark.parametrize("indent", ["\t", 2, None])
@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_json_as_programs_write_it(tmp_path, indent, ensure_ascii):
    party = [{"name": "A 🐉", "hp": 9, "attacks": [{"hit_chance": 0.5, "damage": 3}]}]
    written = json.dumps(party, indent=indent, ensure_ascii=ensure_ascii)
    (tmp_path / "p.json").write_text(written)
    for side in (str(tmp_path / "p.json"), written):
        assert dnd.encounter(side, side).fates[0][:3] == ("A 🐉 1", "party", 9)


def test_halves_of_an_emoji_from_papermill_are_joined():
    assert fields.to_name("A \ud83d\udc09") == "A 🐉"


@pytest.mark.parametrize(
    ("notebook", "given", "message"),
    [
        (
            "lnoe_weapons",
            {"loadouts": ["bare"] * 41},
            "loadouts: this list is over the limit of 40",
        ),
        ("lnoe_weapons", {"loadouts": []}, "loadouts: this list is empty"),
        ("lnoe_weapons", {"loadouts": [["a"]]}, "loadouts, item 1: .* is not text"),
        ("dungeon_levels", {"monsters": 5}, "monsters: 5 is not a list"),
        ("dnd_duel", {"first": {"hp": 1, "zzz": 1}}, "Choose from: name, count, hp"),
    ],
)
def test_errors_are_in_our_own_words(notebook, given, message):
    with pytest.raises(InputError, match=message):
        catalogue.find(notebook).validate(given)


def test_a_misspelt_column_lists_the_valid_ones(tmp_path):
    (tmp_path / "p.csv").write_text("name,hp,to_hitt\nA,5,1\n")
    with pytest.raises(
        InputError, match=r"'to_hitt'\. .*The columns may be: name, .*to_hit, .*cha_save"
    ):
        dnd.encounter(tmp_path / "p.csv", "ogre")


@pytest.mark.parametrize("text", [r'{"name": "\ud83d\ude00"}', r'name: "\ud83d\ude00"'])
def test_an_escaped_emoji_is_whole_and_half_of_one_is_refused(text):
    assert fields.to_name(parse_yaml(text)["name"]) == "\U0001f600"
    with pytest.raises(InputError, match="half of one"):
        fields.to_name(parse_yaml(text.replace(r"\ude00", ""))["name"])


def test_a_number_in_json_is_the_same_however_it_is_written():
    assert parse_yaml("[5e-1, 0.50, 1.2E2, 3.000]") == ["0.5", "0.5", "120", "3"]
