"""The article's results, recomputed with the article's own parameters."""

from itertools import product

import pandas as pd
import statsmodels.formula.api as smf

from tabletop_odds.lnoe import fights, regression
from tabletop_odds.study.claims import FIGURES, RULES, Finding, Findings, judge


def ledger() -> pd.DataFrame:
    found: Findings = {}
    wound = {}
    for dice in product((1, 2), (2, 3)):
        counts = fights.fight(*dice)
        wound[dice] = counts.wound / counts.rolls
        for outcome, count in counts._asdict().items():
            found[f"fight{dice}: {outcome} count"] = count
            found[f"fight{dice}: {outcome} ratio"] = count / counts.rolls

    chances = regression.rule_of_thumb(fights.wound_chances(6, [2, 3, 4]))
    two_dice = chances[chances["hero_dice"] == 2].set_index("zombies")
    found |= {f"wound chance, zombies {z}": p for z, p in two_dice["wound_chance"].items()}

    line = smf.ols("wound_chance ~ zombies + hero_dice", chances).fit()
    for term, row in regression.coefficients(line).iterrows():
        found |= {f"regression: {term} {name}": value for name, value in row.items()}
    found |= {f"regression: {name}": it for name, it in regression.statistics(line).items()}

    intercept, per_zombie, per_die = line.params
    errors = chances["residual"].abs()
    found |= {
        "one zombie wounds": wound[1, 2],
        "wound odds against three dice": Finding(
            1 / wound[1, 3],
            f"Read as one in three: the chance is {wound[1, 3]:.1%}.",
        ),
        "rise in wounds from a second zombie die": Finding(
            wound[2, 2] / wound[1, 2] - 1,
            slip=f"Its own {wound[1, 2]:.1%} and {wound[2, 2]:.1%} give a smaller rise.",
        ),
        "rule: starting odds": Finding(
            intercept, "Read as the intercept, to the nearest ten points."
        ),
        "rule: each zombie adds": per_zombie,
        "rule: each hero die removes": -per_die,
        "exact: two zombies, two dice": two_dice["wound_chance"][2],
        "rule: margin of error": Finding(
            errors.max(),
            slip=f"The rule misses by more than that in {(errors > 0.05).sum()} of its "
            f"{len(errors)} cells.",
        ),
    }
    return judge(
        "lnoe", {RULES: found, FIGURES: {"rule: two zombies, two dice": two_dice["rule"][2]}}
    )
