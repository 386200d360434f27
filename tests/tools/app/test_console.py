"""A console that lacks a letter still gets its answer."""

import pytest

from helpers import succeed

HERO = "{name: Łucja, hp: 20, ac: 14, attacks: [{to_hit: 5, damage: 1d8+3}]}"


@pytest.mark.parametrize(
    "command",
    [
        ["run", "lnoe_fights", "--out", "Łucja"],
        ["sweep", "lnoe_fights", "max_zombies", "1", "2", "--out", "Łucja"],
        ["hero", "party.yaml"],
        ["bestiary", "party.yaml"],
    ],
    ids=lambda command: command[0],
)
def test_a_letter_outside_the_encoding_is_escaped(tmp_path, command):
    (tmp_path / "party.yaml").write_text(f"- {HERO}", "utf-8")
    narrow = {"PYTHONIOENCODING": "cp1252"}
    assert r"\u0141ucja" in succeed("tabletop-odds", *command, cwd=tmp_path, env=narrow)
