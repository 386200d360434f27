from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_odds import InputError, lnoe
from tabletop_odds.lnoe import fights, regression
from tabletop_odds.study.saving import csv_text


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


def test_counts_stay_exact_past_64_bits():
    row = csv_text(fights.outcomes([1, 20], [20])).splitlines()[2].split(",")
    assert sum(map(int, row[2:5])) == 6**40


@pytest.mark.parametrize("dice", [0, -1, 2.5, True, 51, "many"])
def test_bad_dice_are_refused(dice):
    with pytest.raises(InputError, match="hero_dice"):
        lnoe.fight(1, dice)


def test_fit_matches_numpy():
    chances = fights.wound_chances(9, [1, 3, 6])
    design = np.column_stack([np.ones(27), chances.zombies, chances.hero_dice])
    expected = np.linalg.lstsq(design, chances.wound_chance)[0]
    np.testing.assert_allclose(regression.fit(chances).coefficients.estimate, expected)


@pytest.mark.parametrize(
    ("zombies", "dice", "dropped"),
    [(6, [3], ("hero_dice",)), (1, [2, 3], ("zombies",)), (1, [2], ("zombies", "hero_dice"))],
)
def test_a_constant_term_is_dropped(zombies, dice, dropped):
    line = regression.fit(fights.wound_chances(zombies, dice))
    assert line.dropped == dropped
    assert not set(dropped) & set(line.coefficients.term)
    assert line.coefficients.std_error.isna().all() == (zombies == 1)
