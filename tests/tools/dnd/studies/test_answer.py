"""The answer in four lines, and the report that opens with them."""

import pytest
from bs4 import BeautifulSoup

from helpers import command, run, table
from tabletop_odds import dnd

PARTY = "fighter 5, cleric 5, rogue 5, wizard 5"


def fight(*words):
    return command("fight", *words)


def test_the_four_lines():
    verdict, drops, cost, change = fight(PARTY, "3 hill giants").stdout.splitlines()
    played = dnd.encounter(PARTY, "3 hill giants", std_error=0.005)
    assert played.std_error <= 0.005 and verdict.startswith(played.difficulty)
    assert f"wins {played.win_probability:.0%}" in verdict and "seed 1, standard error" in verdict
    frailest = max(played.fates[:4], key=lambda it: it.drop_probability)
    assert drops.startswith(f"{frailest.name} is likeliest to drop")
    assert f"lasts {played.mean_rounds:.1f} rounds" in cost and "of its 18 spell slots" in cost
    assert change.startswith("What would change it most")


def test_what_is_left_out_adds_one_line():
    lines = fight("fighter 10, cleric 10", "gray ooze, 2 ogres").stdout.splitlines()
    assert len(lines) == 5 and "Gray Ooze" in lines[4] and "Divine Intervention" in lines[4]


def test_the_order_of_typing_does_not_change_the_answer():
    first = fight("fighter 3, wizard 3", "ogre, 2 wolves").stdout.splitlines()
    assert first[1:] == fight("wizard 3, fighter 3", "2 wolves, ogre").stdout.splitlines()[1:]


def test_the_command_takes_parameters_and_names_a_bad_one():
    assert "Flight decides it" in fight("paladin 8, monk 8", "young white dragon").stdout
    assert (
        "Flight"
        not in fight("paladin 8, monk 8", "young white dragon", "-p", "ceiling", "10").stdout
    )
    refused = fight(PARTY, "ogre", "-p", "celing", "10")
    assert refused.returncode and "Did you mean 'ceiling'" in refused.stderr


def test_what_one_side_deals_the_other_takes():
    blows = dnd.encounter("fighter 5, rogue 5", "3 ogres").blows
    heroes, ogres = blows[:2], blows[2:]
    assert sum(it.deals for it in heroes) == pytest.approx(sum(it.takes for it in ogres))
    assert all(it.hp[0] == 59 and it.hp == sorted(it.hp, reverse=True) for it in ogres)
    assert all(it.hp[-1] == pytest.approx(59 - it.takes, abs=0.1) for it in ogres)


def test_a_run_and_its_report_open_with_the_same_four_and_the_report_is_short(tmp_path):
    party = f"{PARTY}, paladin 5 / warlock 2 with sentinel, druid 5"
    monsters = "mage, 2 veterans, 4 guards, troll"
    lines = fight(party, monsters).stdout.splitlines()
    said = " ".join(run(tmp_path, "dnd_encounter", party=party, monsters=monsters).split())
    assert said.startswith(" ".join(lines))
    page = BeautifulSoup((tmp_path / "report.html").read_text(), "html.parser")
    body, appendix = " ".join(page.body.get_text().split()).split("Appendix")
    assert " ".join(lines) in body and len(body.split()) < 1_200 and "seed" in appendix
    assert {"deals", "takes"} <= set(table(tmp_path, "damage"))
