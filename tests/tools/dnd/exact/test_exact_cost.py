"""The exact method's estimate of its own cost, against times that were measured once.

Each is the CPU seconds of `Tracks.play` for one turn order, on an AMD EPYC with one BLAS thread.
Measure them again when the engine changes.
"""

import pytest

from tabletop_tools.app import catalogue
from tabletop_tools.dnd.exact import party_fights

# A side is its count, its hit points each, its attacks each, and their damage.
MEASURED = [
    ((2, 2700, 5, "10d10"), (2, 2700, 5, "10d10"), 55),
    ((2, 1350, 5, "10d10"), (2, 1350, 5, "10d10"), 10.6),
    ((2, 1500, 2, "40d20"), (2, 1500, 2, "40d20"), 20),
    ((2, 2700, 5, "10d10"), (2, 2700, 1, "1d8+3"), 1.2),
    ((2, 30, 5, "10d10"), (3, 9000, 1, "1d4"), 1.7),
    ((2, 1000, 1, "1d100"), (2, 1000, 1, "1d100"), 10),
    ((1, 3000, 4, "20d6"), (8, 250, 3, "3d6"), 5.6),
    ((2, 1200, 2, "2d6+5"), (2, 1200, 2, "2d6+5"), 4.1),
    ((2, 200, 1, "1"), (2, 200, 1, "1"), 0.3),
    ((8, 500, 3, "4d10"), (8, 500, 3, "4d10"), 28),
    ((25, 60, 2, "1d8+3"), (25, 60, 2, "1d8+3"), 1.4),
    ((6, 300, 3, "4d6+5"), (1, 5000, 3, "6d10"), 9.4),
    ((6, 100, 2, "2d6+5"), (40, 15, 1, "1d6+2"), 0.27),
    ((4, 150, 3, "2d6+5"), (4, 200, 2, "3d8+6"), 0.25),
    ((5, 90, 2, "2d6+5"), (1, 400, 3, "2d10+8"), 0.091),
    ((4, 40, 2, "1d8+4"), (4, 59, 1, "2d8+4"), 0.02),
    ((2, 10, 1, "1d6+2"), (3, 7, 1, "1d6+2"), 0.0025),
]


def side(count, hp, attacks, damage):
    attack = {"to_hit": 5, "damage": damage, "count": attacks}
    return [{"hp": hp, "ac": 14, "count": count, "attacks": [attack]}]


@pytest.mark.parametrize(("party", "monsters", "seconds"), MEASURED)
def test_the_estimate_is_within_a_factor_of_two(party, monsters, seconds):
    given = {"party": side(*party), "monsters": side(*monsters), "method": "exact"}
    lineup = catalogue.find("dnd_encounter").validate(given)
    assert seconds / 2 < party_fights.seconds_per_order(lineup) < seconds * 2
