from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ROOT, run, table
from tabletop_odds import InputError, lnoe
from tabletop_odds.lnoe import fights


@pytest.mark.parametrize(("zombie", "hero"), [(1, 1), (1, 2), (2, 2), (3, 2), (2, 4), (1, 5)])
def test_counts_match_enumeration(zombie, hero):
    listed = Counter()
    for roll in product(range(6), repeat=zombie + hero):
        z, h = roll[:zombie], roll[zombie:]
        listed["wound" if max(z) >= max(h) else "defend" if len(set(h)) == hero else "kill"] += 1
    assert Counter(lnoe.fight(zombie, hero)._asdict()) == listed


@given(st.integers(1, 49), st.integers(1, 49))
def test_more_dice_always_help(zombie, hero):
    now = lnoe.fight(zombie, hero)
    assert min(now) >= 0
    assert lnoe.fight(zombie, hero + 1).wound < 6 * now.wound < lnoe.fight(zombie + 1, hero).wound


def test_counts_stay_exact_past_64_bits(tmp_path):
    run(tmp_path, "lnoe_fights", zombie_dice="1, 20", hero_dice=20)
    row = (tmp_path / "tables/fight_outcomes.csv").read_text().splitlines()[2].split(",")
    assert (
        list(map(int, row[2:5])) == list(lnoe.fight(20, 20)) and lnoe.fight(20, 20).rolls == 6**40
    )


@pytest.mark.parametrize("dice", [0, -1, 2.5, True, 51, "many"])
def test_bad_dice_are_refused(dice):
    with pytest.raises(InputError, match="hero_dice"):
        lnoe.fight(1, dice)


def test_fit_matches_numpy(tmp_path):
    run(tmp_path, "lnoe_fights", max_zombies=9, hero_dice="1, 3, 6")
    chances = fights.wound_chances(9, [1, 3, 6])
    design = np.column_stack([np.ones(27), chances.zombies, chances.hero_dice])
    expected = np.linalg.lstsq(design, chances.wound_chance)[0]
    np.testing.assert_allclose(table(tmp_path, "regression").estimate, expected)
    assert "0.109486" not in (tmp_path / "report.html").read_text()  # the article's slope


def test_the_curve_holds_beyond_its_cases_and_the_line_does_not():
    fits = pd.read_csv(ROOT / "data/results/lnoe_fights/two_fits.csv")
    assert list(fits.wound_chance) == pytest.approx(
        fights.wound_chances(10, range(1, 7)).wound_chance
    )
    assert (fits.curve - fits.wound_chance).abs().max() < 0.02 and fits.line.max() > 1


@pytest.mark.parametrize(
    ("zombies", "dice", "terms"), [(6, 3, ["zombies"]), (1, "2, 3", ["hero_dice"]), (1, 2, [])]
)
def test_a_constant_term_is_dropped(tmp_path, zombies, dice, terms):
    run(tmp_path, "lnoe_fights", max_zombies=zombies, hero_dice=dice)
    line = table(tmp_path, "regression")
    assert list(line.term) == ["intercept", *terms]
    assert line.std_error.isna().all() == (zombies == 1)
