from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop_odds import InputError
from tabletop_odds.dice import floored, mean_and_sd, parse

FOUR_D6 = list(product(range(1, 7), repeat=4))


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("d10", "1d10"), ("1D6", "1d6"), ("2d6 + 3", "2d6+3"), ("1d8 − 1", "1d8-1"),
        ("1d8–1", "1d8-1"), ("7 (1d6 + 4)", "1d6+4"), (7, "7"), (7.0, "7"), ("d%", "1d100"),
        ("2d10+2d6+8", "2d10+2d6+8"), ("4d6k3", "4d6kh3"), ("4d6dl1", "4d6kh3"),
        ("4d6dh1", "4d6kl3"), ("2d6ro<=2", "2d6ro<=2"), ("2d6\u00a0+\u00a03", "2d6+3"),
    ],
)  # fmt: skip
def test_spellings(typed, clean):
    assert str(parse(typed)) == clean


@pytest.mark.parametrize(
    ("typed", "mean"),
    [("1d4-3", 0.25), ("4d6kh3", 15869 / 1296), ("2d6ro<=2", 25 / 3), ("200d6", 700)],
)
def test_means(typed, mean):
    assert mean_and_sd(floored(parse(typed)))[0] == pytest.approx(mean)


@pytest.mark.parametrize(
    ("typed", "spot"),
    [
        ("1d(1d10)", 2),
        ("2d", 2),
        ("d0", 1),
        ("1d6 4", 4),
        ("2d6+", 4),
        ("4d6kh5", 5),
        ("2d6ro<2", 5),
        ("2(3d6)", 0),
        ("", 0),
    ],
)
def test_errors_point_at_the_spot(typed, spot):
    with pytest.raises(InputError) as error:
        parse(typed)
    assert str(error.value).splitlines()[-1] == "    " + " " * spot + "^"


@pytest.mark.parametrize(
    "typed", ["999999999999d6", "1d99999", "400d6+400d6", "10000000", "400d100kh200", "1+" * 500]
)
def test_limits_are_named(typed):
    with pytest.raises(InputError, match="limit"):
        parse(typed)


@st.composite
def terms(draw):
    """A term as text, with every equally likely total, listed from the rules."""
    count, sides = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    faces, text = list(range(1, sides + 1)), f"{count}{draw(st.sampled_from('dD'))}{sides}"
    if draw(st.booleans()):
        low = draw(st.integers(1, sides))
        faces, text = [b if a <= low else a for a, b in product(faces, faces)], f"{text}ro<={low}"
    n = draw(st.integers(1, count))
    keeps = {"": slice(None), f"kh{n}": slice(-n, None), f"kl{n}": slice(n)}
    if n < count:
        keeps |= {f"dl{n}": slice(n, None), f"dh{n}": slice(-n)}
    suffix = draw(st.sampled_from(sorted(keeps)))
    return text + suffix, Counter(
        sum(sorted(r)[keeps[suffix]]) for r in product(faces, repeat=count)
    )


@given(terms(), st.sampled_from([1, -1]), terms(), st.integers(-6, 6), st.sampled_from(["", " "]))
def test_expressions_match_enumeration(first, sign, second, flat, space):
    text = space.join([first[0], "+" if sign > 0 else "-", second[0], f"{flat:+}"])
    expected = Counter()
    for (a, ways), (b, more) in product(first[1].items(), second[1].items()):
        expected[max(0, a + sign * b + flat)] += ways * more
    listed = [expected[total] / expected.total() for total in range(max(expected) + 1)]
    np.testing.assert_allclose(floored(parse(text)), listed, atol=1e-13)


@settings(max_examples=1500)
@given(
    st.text(max_size=10)
    | st.lists(st.sampled_from([*"0126dD+-() k%²", "kh", "dl", "ro", "<=", "2d6"]), max_size=7).map(
        "".join
    )
)
def test_any_text_is_read_or_refused(text):
    try:
        roll = parse(text)
    except InputError as error:
        assert "dice" in str(error)
    else:
        assert parse(str(roll)) == roll
        assert roll.lowest <= roll.highest


@pytest.mark.parametrize(
    ("typed", "mean", "label"),
    [
        ("2d6min3", 8, None),
        ("8d6min2", 88 / 3, None),
        ("10-1d4min2", 7.25, None),
        ("2d4min2kh1", np.mean([max(r) for r in product([2, 2, 3, 4], repeat=2)]), None),
        ("{2d6,2d6}kh1", np.mean([max(sum(r[:2]), sum(r[2:])) for r in FOUR_D6]), None),
        ("{1d2+3, 1d2+3}kh + 1", 5.75, None),
        ("2d6r<=2[slashing]+3", 34 / 3, "slashing"),
        ("1d8+3 slashing", 7.5, "slashing"),
        ("7 (1d6 + 4) Fire damage", 7.5, "fire"),
    ],
)  # fmt: skip
def test_what_virtual_tabletops_write(typed, mean, label):
    roll = parse(typed)
    assert (mean_and_sd(floored(roll))[0], roll.label) == (pytest.approx(mean), label)
    assert parse(str(roll)) == roll


@pytest.mark.parametrize(
    "typed",
    ["1d6 twice", "d8[fire]+d6[cold]", "{d8,d6}kh1", "{d6,d6}kl1", "{d6,}kh1", "d6min7", "d6rr1"],
)  # fmt: skip
def test_near_misses_are_refused(typed):
    with pytest.raises(InputError, match="cannot read the dice"):
        parse(typed)
