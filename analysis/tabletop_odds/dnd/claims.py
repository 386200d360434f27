"""The article's results, recomputed with the article's own combatants."""

import math

import numpy as np
import pandas as pd

from tabletop_odds import dice
from tabletop_odds.dice import added
from tabletop_odds.dnd import shortcuts
from tabletop_odds.dnd.duels import PLACES, Duel, Duellist, attack, solve
from tabletop_odds.dnd.shortcuts import CRIT
from tabletop_odds.study.claims import EQUATION, FIGURES, RULES, Finding, Findings, judge

HIT = sum(d20 + 5 >= 12 for d20 in range(1, 21)) / 20
"""Both attack at +5, against AC 12."""
SWORD, AXE = dice.parse("d6+4"), dice.parse("d8+5")
FIRST = Duellist("First", 30, added([attack(HIT, CRIT, SWORD)] * 2))
SECOND = Duellist("Second", 30, attack(HIT, CRIT, AXE))


def describes(fight: Duel) -> bool:
    """Whether this is the article's own duel."""
    return all(
        ours.hp == its.hp and len(ours.turn) == len(its.turn) and np.allclose(ours.turn, its.turn)
        for ours, its in [(fight.first, FIRST), (fight.second, SECOND)]
    )


def _figures(fight: Duel, stress: pd.DataFrame, needed: pd.DataFrame) -> Findings:
    found: Findings = {}
    for t in range(1, 5):
        found[f"no damage after round {t}"] = fight.turn_damage[0][0] ** t
        found[f"first reaches 30 in round {t}"] = fight.reaches[0][t - 1]
        for side, wins in zip(PLACES, fight.wins, strict=True):
            found[f"{side} wins in round {t}"] = wins[t - 1]
        for method in ("exact", "gaussian"):
            found[f"reaching 15 in round {t}, {method}"] = stress[method][t - 1]
    found |= {f"first takes {d} damage": chance for d, chance in enumerate(fight.damage_taken)}
    return found | {f"attacks needed, {die} at {p:.0%}": n for die, p, n in needed.to_numpy()}


def _fit_in_the_text(stress: pd.DataFrame, needed: pd.DataFrame) -> Findings:
    most = needed.groupby("hit_chance")["attacks"].max()
    error, cumulative = stress["error"], stress["cumulative_error"]
    return {
        **{f"hit chance needed with {n} attacks": most.index[most <= n].min() for n in (3, 6, 12)},
        "Gaussian's shortfall in round 2": Finding(
            -error[1],
            slip=f"The text gives the cumulative error, {-cumulative[1]:.1%}; the figure is right.",
        ),
        "Gaussian's excess in round 3": error[2],
        "Gaussian's excess in round 4": Finding(
            error[3], slip="The text disagrees with the article's own figure."
        ),
    }


def _equations(fight: Duel) -> Findings:
    """Each slip, with what the equation gives if it is taken as printed."""
    first, second = fight.reaches
    wins = first @ (1 - second.cumsum())
    unhurt = first @ fight.turn_damage[1][0] ** np.arange(1, len(first) + 1)
    a_round_earlier = "its damage after t − 1 rounds"
    return {
        "equation: winning in a round": Finding(
            a_round_earlier,
            slip=f"As printed, the first combatant wins {wins:.1%} of duels and nobody wins "
            f"{fight.win_probability - wins:.1%}. The figures use t − 1.",
        ),
        "equation: final damage": Finding(
            a_round_earlier,
            slip=f"As printed, the first combatant ends unhurt in {unhurt:.1%} of duels. "
            f"Figure 4 uses t − 1, and has {fight.damage_taken[0]:.1%}.",
        ),
        "equation: Gaussian distribution function": Finding(
            "y − μ",
            slip="As printed, y has no effect. The equations that follow use the threshold.",
        ),
    }


def ledger() -> pd.DataFrame:
    fight, needed = solve(FIRST, SECOND), shortcuts.attacks_for_gaussian()
    stress = shortcuts.stress_test(fight, attack(HIT, CRIT, SWORD))
    ordinary = added([attack(HIT - CRIT, 0, SWORD)] * 2), attack(HIT - CRIT, 0, AXE)
    first_needs, second_needs = shortcuts.average_damage(fight, ordinary)["rounds_ignoring_crits"]
    length, length_sd = fight.length_in_half_rounds
    no_crits, halves = "Counts ordinary hits only, with no crits.", "Measured in turns / 2."
    text: Findings = {
        "chance to hit": Finding(
            HIT,
            slip="The distributions add 5% of crits to 65% of ordinary hits: +5 against AC 12.",
        ),
        "first's damage on a hit": SWORD.mean,
        "second's damage on a hit": AXE.mean,
        "likeliest round to reach 30": int(np.argmax(fight.reaches[0])) + 1,
        "likeliest winning round": int(np.argmax(fight.wins[0])) + 1,
        "the duel reaches round 4": fight.ends_in_round[4:].sum(),
        "first wins": Finding(fight.win_probability, "The first combatant acts first."),
        "mean length": Finding(length, halves),
        "standard deviation of length": Finding(length_sd, halves),
        "variance of length": Finding(length_sd**2, halves),
        "mean damage taken": fight.damage_taken_mean,
        "standard deviation of damage taken": fight.damage_taken_sd,
        "difficulty": fight.difficulty,
    }
    averages: Findings = {
        "turns to 30 at average damage": Finding(first_needs, no_crits),
        "first's rounds at average damage": Finding(first_needs, no_crits),
        "second's rounds at average damage": Finding(second_needs, no_crits),
        "winning round at average damage": math.ceil(first_needs),
    }
    found = text | _figures(fight, stress, needed) | _fit_in_the_text(stress, needed)
    return judge("dnd", {RULES: found, FIGURES: averages, EQUATION: _equations(fight)})
