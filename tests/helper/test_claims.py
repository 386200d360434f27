import pandas as pd
import pytest

from helpers import ROOT
from tabletop_odds.dnd import claims as dnd
from tabletop_odds.dungeon import claims as dungeon
from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.cards import Decks
from tabletop_odds.lnoe import claims as lnoe
from tabletop_odds.study.claims import Finding, verdict

NOT_REPRODUCED = {
    "rise in wounds from a second zombie die": ("erratum", 0.449),
    "rule: margin of error": ("erratum", 0.126),
    "chance to hit": ("erratum", 0.7),
    "Gaussian's shortfall in round 2": ("erratum", 0.061),
    "Gaussian's excess in round 4": ("erratum", 0.020),
    "rogue level 4: expected_loss": ("erratum", 1572.840),
    "rogue level 4: net_value": ("erratum", -948.590),
    "rogue level 5: failure": ("erratum", 0.859),
    "fighter level 4: success": ("erratum", 0.479),
    "dropped card, in the formulas": ("erratum", 735.5),
    "cleric's success, in the formula": ("erratum", 0.427),
    "fighter: best level": ("erratum", 2),
    "fighter drops half: expected_loss": ("unexplained", 553.840),
    "rogue level 1: success": ("erratum", 0.885),
    "strike back on 8-10: effect": ("erratum", "step back and lose a turn"),
    "equation: expected loss": ("erratum", "the chance to drop everything"),
    "equation: winning in a round": ("erratum", "its damage after t − 1 rounds"),
    "equation: final damage": ("erratum", "its damage after t − 1 rounds"),
    "equation: Gaussian distribution function": ("erratum", "y − μ"),
}


@pytest.fixture(scope="module")
def ledger():
    return pd.concat([game.ledger() for game in (dnd, dungeon, lnoe)])


def test_no_verdict_changes(ledger):
    disputed = ledger[ledger.verdict != "reproduced"].itertuples()
    assert {
        r.claim: (r.verdict, r.computed_text or round(r.computed, 3)) for r in disputed
    } == NOT_REPRODUCED
    assert len(ledger) == ledger.claim.nunique() == 303
    committed = pd.read_csv(ROOT / "data/results/claims.csv")
    assert list(committed.verdict) == list(ledger.verdict)


def test_computed_is_our_own_value(ledger):
    ours = ledger.set_index("claim").computed
    cards = levels.card_averages(Decks())
    for row in cards.itertuples():
        assert ours[f"{row.hero} level {row.level}: success"] == row.success
    assert ours["rogue level 1: success"] == pytest.approx(223 / 252)
    assert ours["rule: starting odds"] == ours["regression: intercept estimate"]
    assert ours["wound odds against three dice"] == pytest.approx(1296 / 441)


def test_every_claim_has_words_a_place_a_basis_and_a_citation(ledger):
    assert (ledger[["statement", "where", "citation"]].map(len) > 5).all(axis=None)
    assert not ledger.statement.str.contains("_").any()
    from_averages = ledger[ledger.basis == "printed averages"]
    assert len(from_averages) == 72 and set(from_averages["where"]) == {
        "Table 4",
        "Table 5",
        "Table 6",
    }
    assert set(ledger.basis[ledger.claim.str.endswith(": success")]) == {"cards"}


def test_a_wrong_equation_is_shown_by_what_it_gives(ledger):
    notes = ledger.set_index("claim").note
    assert "wins 73.0% of duels and nobody wins 16.9%" in notes["equation: winning in a round"]
    assert "unhurt in 3.0%" in notes["equation: final damage"]
    assert "lose 89 gp" in notes["equation: expected loss"]


@pytest.mark.parametrize(
    ("printed", "finding", "expected", "noted"),
    [
        ("42%", Finding(0.4213), "reproduced", False),
        ("7.75e-07", Finding(7.7502e-07), "reproduced", False),
        ("7.75e-07", Finding(7.8e-07), "unexplained", True),
        ("1,640", Finding(1640.6), "reproduced", True),
        ("781", Finding(780.3), "unexplained", True),
        ("781", Finding(780.3, rounded=781), "reproduced", True),
        ("782", Finding(780.3, rounded=782), "unexplained", True),
        ("716", Finding(736, slip="A misprint."), "erratum", True),
        ("736", Finding(736, slip="A misprint."), "reproduced", False),
        ("50-50", Finding(0.525), "reproduced", False),
        ("50-50", Finding(0.62), "unexplained", True),
        ("1:3", Finding(2.94), "reproduced", False),
        ("Hard", Finding("Easy"), "unexplained", True),
    ],
)
def test_verdicts_use_the_printed_precision(printed, finding, expected, noted):
    got, note = verdict(printed, finding)
    assert (got, bool(note)) == (expected, noted)
