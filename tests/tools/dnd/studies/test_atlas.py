"""The committed atlas has no step that the rules do not explain."""

import math

import pandas as pd
import pytest

from helpers import ROOT
from tabletop_odds import dnd
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.read.rosters import CLASSIC
from tabletop_tools.dnd.studies import atlas

pytestmark = pytest.mark.filterwarnings("ignore::tabletop_odds.InputWarning")

ATLAS = pd.read_csv(ROOT / "data/results/dnd_atlas/atlas.csv")
RISKS = ["wipe", "someone_drops", "damage_share"]
CLEARLY = 4 * math.sqrt(2) * atlas.STANDARD_ERROR
"""Four standard errors of a difference, as there are 100,000 differences to be unlucky in."""
CLIFF = 0.3


def steps(along):
    """How each risk changes with one more level, or one more monster."""
    cell = ["edition", "monster", "level", "count"]
    same = ATLAS.groupby([it for it in cell if it != along])
    return ATLAS[cell].join(same[RISKS].diff())


def played(party, cell, error):
    monsters = [{"srd": cell["monster"], "count": cell["count"]}]
    fight = dnd.encounter(party, monsters, edition=cell["edition"], std_error=error)
    return pd.Series(
        [fight.wipe_probability, 1 - fight.no_drop_probability, fight.damage_share], RISKS
    )


def four(level):
    return [f"{job} {level}" for job in CLASSIC]


def test_one_more_monster_is_never_clearly_safer():
    more = steps("count")
    assert more[(more[RISKS] < -CLEARLY).any(axis=1)].to_dict("records") == []


def test_a_higher_level_is_never_clearly_worse():
    higher = steps("level")
    assert higher[(higher[RISKS] > CLEARLY).any(axis=1)].to_dict("records") == []


GAINS = {
    2: ["hp", "slots", "Action Surge", "Burning Hands", "Turn Undead", "Divine Spark"],
    3: ["hp", "slots"],
    4: ["hp", "slots", "attacks", "Web"],
    5: ["hp", "slots", "attacks", "magic_weapon", "saves", "Uncanny Dodge"],
    6: [
        "hp",
        "slots",
        "attacks",
        "Blessed Healer",
        "Potent Cantrip",
        "Sculpt Spells",
        "Lightning Bolt",
    ],
    7: ["hp", "slots", "Evasion", "once_per_turn"],
    8: ["hp", "slots", "attacks", "once_per_turn"],
    9: ["hp", "slots", "saves", "Indomitable"],
    10: ["hp", "slots", "Empowered Evocation", "Flame Strike, by Divine Intervention"],
    11: ["hp", "slots", "attacks", "ac"],
    13: ["hp", "slots"],
    15: ["slots"],
    17: ["slots"],
    19: ["hp"],
}
"""For each level at which some fight's cost falls off a cliff, the gains that explain it."""


def lacking(gains, job, level, edition):
    """A hero of this level, with these fields as at the last level, and without these features."""
    before, now = dnd.hero(job, level - 1, edition).plain(), dnd.hero(job, level, edition)
    known = classes.load(job, level, edition).features
    features = {name for name, it in known.items() if "action" not in it}
    features |= {it.name for it in now.abilities}
    changes = {name: before[name] for name in gains if name in before}
    changes["without"] = [name for name in gains if name in features]
    if job == "rogue":  # Its off hand would go with its attacks.
        changes.pop("attacks", None)
    if "magic_weapon" in gains:
        changes["magic_weapon"] = "none"
    return dnd.hero(job, level, edition, **changes)


def cliffs():
    higher = steps("level")
    return higher[higher["damage_share"] < -CLIFF]


def test_every_cliff_is_at_a_level_with_gains_to_explain_it():
    assert set(cliffs()["level"]) <= set(GAINS)


@pytest.mark.parametrize("level", GAINS)
def test_without_those_gains_the_steepest_cliffs_are_halved(level):
    for cell in cliffs().query("level == @level").nsmallest(3, "damage_share").to_dict("records"):
        without = [lacking(GAINS[level], job, level, cell["edition"]) for job in CLASSIC]
        step = played(without, cell, 0.02) - played(four(level - 1), cell, 0.02)
        assert step["damage_share"] > cell["damage_share"] / 2, cell


@pytest.mark.parametrize("misread", [0.0, 1.0])
def test_how_many_the_party_can_face_does_not_rest_on_a_rough_page(misread):
    page = pd.DataFrame({"edition": 2014, "monster": "ogre", "level": 3, "wipe": [misread] * 8})
    party = "fighter 3, cleric 3, rogue 3, wizard 3"
    assert atlas.Atlas.classic().most_faced(page) == dnd.how_many(party, "ogre")
