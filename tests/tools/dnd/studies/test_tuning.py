"""Scaling a boss to fit."""

import json
import random
import re

import pytest

from helpers import prose, run, table
from tabletop_odds import InputError, InputWarning, dice, dnd
from tabletop_tools.dnd.read import bestiary, scaling

PARTY = "fighter 5, cleric 5, rogue 5, wizard 5"


@pytest.mark.parametrize(
    ("boss", "rounds", "wipe"), [("examples/mire_hag.txt", 4, 0.05), ("troll", 5, 0.2)]
)
def test_a_tuned_boss_plays_as_was_asked_on_other_dice(boss, rounds, wipe, capsys):
    tuned = dnd.tune(PARTY, boss, rounds=rounds, wipe=wipe)
    fight = dnd.encounter(PARTY, tuned, seed=99)
    assert fight.mean_rounds == pytest.approx(rounds, abs=0.5)
    assert fight.wipe_probability == pytest.approx(wipe, rel=0.25)
    assert f"Hit Points {tuned[0].hp}" in capsys.readouterr().out


def test_a_party_that_arrives_worn_gets_a_gentler_boss():
    rested, worn = (
        dnd.tune(PARTY, "troll", **state)[0]
        for state in ({}, {"hp_left": "50%", "resources_left": "25%"})
    )
    assert (
        dnd.encounter(PARTY, [worn]).damage_share
        < 0.8 * dnd.encounter(PARTY, [rested]).damage_share
    )


def test_a_fit_is_found_where_one_die_of_a_breath_moves_the_risk_far(recwarn):
    [dragon] = dnd.tune(PARTY.replace("5", "3"), "young green dragon")
    assert dragon.hp < 136 and not [it for it in recwarn if "No scaling" in str(it.message)]


def test_minions_are_left_alone_if_the_boss_will_do():
    boss, guards = dnd.tune(PARTY, "ogre, 2 guards")
    assert boss.hp > 59 and (guards.count, guards.hp) == (2, 11)


def test_it_says_when_nothing_fits_and_gives_the_nearest():
    with pytest.warns(InputWarning, match="No scaling .* This is the nearest"):
        (nearest,) = dnd.tune("fighter 1", "adult red dragon")
    assert nearest.attacks[0].damage.mean < 5


def test_the_lines_are_a_stat_blocks():
    ogre = dnd.Combatant.parse("ogre")
    lines = scaling.changes(ogre, scaling.scaled(ogre, 2, 2))
    assert lines[:2] == [("Hit Points", "59", "118"), ("Greatclub", "2d8 + 4", "4d8 + 8")]


@pytest.mark.parametrize("seed", range(8))
def test_any_monster_scales_to_whole_dice_of_about_that_mean(seed):
    rng = random.Random(seed)
    for name in rng.sample(bestiary.keys(2014), 10):
        before, by = dnd.Combatant.parse({"srd": name}), rng.uniform(0.5, 4)
        after = scaling.scaled(before, by, by)
        assert scaling.changes(before, scaling.scaled(before, 1, 1)) == []
        for old, new in zip(before.attacks, after.attacks, strict=True):
            assert dice.parse(str(new.damage)) == new.damage
            assert new.damage.mean == pytest.approx(by * old.damage.mean, rel=0.17, abs=1.5)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"rounds": 0}, "rounds from 1 to 12"),
        ({"rounds": "long"}, "rounds from 1 to 12"),
        ({"wipe": "150%"}, "wipe"),
        ({"method": "exact"}, "by simulation"),
    ],
)
def test_a_bad_wish_is_refused(given, cause):
    with pytest.raises(InputError, match=cause):
        dnd.tune(PARTY, "ogre", **given)


def test_the_finder_tunes_a_boss_and_saves_one_that_opens_again(tmp_path):
    said = run(
        tmp_path, "dnd_finder", party=PARTY, monsters="troll", rounds=4, wipe="5%", how_many=1
    )
    assert re.search(r"Troll: Hit Points \d+", said + prose(tmp_path / "notebook.ipynb"))
    row = table(tmp_path, "tuned").set_index("case").loc["tuned"]
    fight = dnd.encounter(PARTY, json.loads(row["monsters"]), seed=7)
    assert fight.wipe_probability == pytest.approx(row["wipe"], abs=0.02)
