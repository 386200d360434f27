"""The sentences of the duel notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.dice import std_error
from tabletop_odds.dnd import duels
from tabletop_odds.dnd.duels import Duel
from tabletop_odds.study.text import esc, estimate, paragraphs, pct, points


def a_turn(fight: Duel, averages: pd.DataFrame) -> str:
    return paragraphs(
        f"""{esc(fight.first.name)} deals {averages["damage_a_round"][0]:,.1f} a round on average,
        give or take {averages["sd"][0]:,.1f}, and {pct(fight.turn_damage[0][0])} of turns deal
        nothing."""
    )


def going_first(fight: Duel, swapped: Duel) -> str:
    first, second = fight.win_probability, 1 - swapped.win_probability
    return paragraphs(
        f"""{esc(fight.first.name)} wins {pct(first)} of duels when acting first, and {pct(second)}
        when acting second. The gap of {100 * abs(first - second):.1f} points is the chance that
        both would finish in the same round. The article's printed equation uses $t$ on both sides,
        which gives those duels to nobody; its figures give them to the first to act."""
    )


def check(fight: Duel, won: int, fought: int) -> str:
    error = std_error(won, fought)
    return paragraphs(
        f"""{esc(fight.first.name)} won {estimate(won / fought, 2)} of {fought:,} simulated duels,
        with a standard error of {100 * error:.2g} points (seed {duels.SEED})."""
    )


def length(fight: Duel) -> str:
    halves, sd = fight.length_in_half_rounds
    return paragraphs(
        f"""This duel averages **{fight.mean_rounds:,.2f} whole rounds**. Counted the article's way
        it averages {halves:,.2f}, with a standard deviation of {sd:,.2f}. It reaches a fourth round
        {pct(fight.ends_in_round[4:].sum())} of the time."""
    )


def rating(fight: Duel) -> str:
    as_rated = fight.bands().set_index("band")["probability"][fight.difficulty]
    return paragraphs(
        f"""The mean is {fight.hp_lost_mean:,.1f}, or {pct(fight.damage_share, 0)} of
        {esc(fight.first.name)}'s hit points, so Dunn would rate it **{fight.difficulty}**. The
        standard deviation is {fight.damage_taken_sd:,.1f}, and {pct(as_rated, 0)} of duels actually
        end in that band."""
    )


def gaussian_error(fight: Duel, stress: pd.DataFrame) -> str:
    worst = stress.sort_values("error", key=abs).to_dict("records")[-1]
    return paragraphs(
        f"""The corrected Gaussian is furthest out in round {worst["round"]:,}, where its error is
        {points(worst["error"])} points. But what we want is the winner, so let's carry each
        shortcut through to the chance that {esc(fight.first.name)} wins the original duel (errors
        in points):"""
    )
