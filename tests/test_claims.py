import pandas as pd
import pytest

from helpers import ROOT
from tabletop_odds.dnd import claims as dnd
from tabletop_odds.dungeon import claims as dungeon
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
}


def test_no_verdict_changes():
    ledger = pd.concat([game.ledger() for game in (dnd, dungeon, lnoe)])
    disputed = ledger[ledger.verdict != "reproduced"].itertuples()
    assert {r.claim: (r.verdict, round(r.computed, 3)) for r in disputed} == NOT_REPRODUCED
    assert len(ledger) == ledger.claim.nunique() == 290
    committed = pd.read_csv(ROOT / "data/results/claims.csv")
    assert list(committed.verdict) == list(ledger.verdict)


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
        ("Hard", Finding("Easy"), "unexplained", True),
    ],
)
def test_verdicts_use_the_printed_precision(printed, finding, expected, noted):
    got, note = verdict(printed, finding)
    assert (got, bool(note)) == (expected, noted)
