"""The usual shortcuts for a group fight, which treat each side as one big combatant."""

import math

import numpy as np
import pandas as pd
import scipy

from tabletop_odds.dnd import shortcuts
from tabletop_odds.dnd.duels import MAX_MEAN_ROUNDS, race, reach_chances
from tabletop_tools.dnd.exact.pace import Pace, paces
from tabletop_tools.dnd.model.lineups import Lineup


def party_leads(lineup: Lineup) -> float:
    """The chance that a random hero acts before a random monster."""
    members = lineup.members
    if lineup.order != "rolled":
        place = np.argsort(lineup.groups[0])
        lead = -100 * place
    else:
        lead = np.array([member.stats.initiative for member in members])
    is_hero = np.array([member.side == 0 for member in members])
    gaps = lead[is_hero][:, None] - lead[~is_hero]
    return float(scipy.stats.triang.cdf(gaps, 0.5, -20, 40).mean())  # one d20 less another


def win_chances(lineup: Lineup) -> dict[str, float]:
    """The party's chance to win by each shortcut; nothing if the usual attacks get nowhere."""
    ours, theirs = paces(lineup)
    needs, leads = min(ours.rounds, theirs.rounds), party_leads(lineup)
    if needs > MAX_MEAN_ROUNDS:
        return {}
    rounds = 200 + math.ceil(30 * needs)

    def exact(first: Pace, second: Pace) -> float:
        return float(race(reach_chances(*first, rounds), reach_chances(*second, rounds))[0].sum())

    def gaussian(first: Pace, second: Pace) -> float:
        return shortcuts.gaussian_win((first.damage, second.damage), (first.target, second.target))

    def average(first: Pace, second: Pace) -> float:
        return shortcuts.average_winner_is_first(first.rounds, second.rounds)

    methods = {
        "pooled hit points": exact,
        "pooled and Gaussian": gaussian,
        "average damage": average,
    }
    return {
        name: leads * first_wins(ours, theirs) + (1 - leads) * (1 - first_wins(theirs, ours))
        for name, first_wins in methods.items()
    }


def estimates(lineup: Lineup, truth: float) -> pd.DataFrame:
    """The shortcuts beside the full model, with each one's error."""
    return shortcuts.against_the_first({"full model": truth} | win_chances(lineup))
