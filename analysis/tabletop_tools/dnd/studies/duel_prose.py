"""The sentences of the duel notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.dice import std_error
from tabletop_odds.dnd.duels import Duel
from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, pct, points
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.studies import duellists, statblocks
from tabletop_tools.dnd.studies.duellists import DndDuel


def answer(p: DndDuel, fight: Duel, full: Encounter | None) -> str:
    a, b = map(esc, p.names)
    pair = p.first, p.second
    played = duellists.as_played(fight, full)
    costs = f"""On average the duel lasts {played.mean_rounds:,.1f} rounds and costs {a}
        {played.hp_lost_mean:,.1f} of {plural(played.total_hp, "hit point")}."""
    limits = esc(
        f"{statblocks.defences(pair[:1], pair[1:])} Initiative is not rolled. "
        + statblocks.omissions(pair)
    )
    unplayed = [
        f"{name}'s {esc(listing(features))}"
        for name, combatant in zip((a, b), pair, strict=True)
        if (features := combatant.beyond_a_duel)
    ]
    if not full:
        return paragraphs(
            f"Acting first, {a} beats {b} **{pct(fight.win_probability)}** of the time. {costs}",
            f"This is exact. {limits}",
        )
    return paragraphs(
        f"""Acting first, {a} beats {b} **{estimate(full.win_probability)}** of the time in the full
        fight (simulated with seed {duellists.SEED}; standard error {100 * full.std_error:.2g}
        points). {costs}""",
        f"""The notebook's exact sums use only the usual attacks. Left out of them:
        {listing(unplayed, between="; ")}. In that simpler duel, {a} wins
        {pct(fight.win_probability)} of the time.""",
        limits,
    )


def a_turn(p: DndDuel, fight: Duel, averages: pd.DataFrame) -> str:
    return paragraphs(
        f"""{esc(p.names[0])} deals {averages["damage_a_round"][0]:,.1f} a round on average, give or
        take {averages["sd"][0]:,.1f}, and {pct(fight.turn_damage[0][0])} of turns deal nothing."""
    )


def going_first(p: DndDuel, fight: Duel, swapped: Duel) -> str:
    first, second = fight.win_probability, 1 - swapped.win_probability
    return paragraphs(
        f"""{esc(p.names[0])} wins {pct(first)} of duels when acting first, and {pct(second)} when
        acting second. The gap of {100 * abs(first - second):.1f} points is the chance that both
        would finish in the same round. The article's printed equation uses $t$ on both sides, which
        gives those duels to nobody; its figures give them to the first to act."""
    )


def check(p: DndDuel, won: int, fought: int) -> str:
    error = std_error(won, fought)
    return paragraphs(
        f"""{esc(p.names[0])} won {estimate(won / fought, 2)} of {fought:,} simulated duels, with a
        standard error of {100 * error:.2g} points (seed {duellists.SEED})."""
    )


def length(fight: Duel) -> str:
    halves, sd = fight.length_in_half_rounds
    return paragraphs(
        f"""This duel averages **{fight.mean_rounds:,.2f} whole rounds**. Counted the article's way
        it averages {halves:,.2f}, with a standard deviation of {sd:,.2f}. It reaches a fourth round
        {pct(fight.ends_in_round[4:].sum())} of the time."""
    )


def rating(p: DndDuel, fight: Duel) -> str:
    as_rated = fight.bands().set_index("band")["probability"][fight.difficulty]
    return paragraphs(
        f"""The mean is {fight.hp_lost_mean:,.1f}, or {pct(fight.damage_share, 0)} of
        {esc(p.names[0])}'s hit points, so Dunn would rate it **{fight.difficulty}**. The standard
        deviation is {fight.damage_taken_sd:,.1f}, and {pct(as_rated, 0)} of duels actually end in
        that band."""
    )


def gaussian_error(p: DndDuel, stress: pd.DataFrame) -> str:
    worst = stress.sort_values("error", key=abs).to_dict("records")[-1]
    return paragraphs(
        f"""The corrected Gaussian is furthest out in round {worst["round"]:,}, where its error is
        {points(worst["error"])} points. But what we want is the winner, so let's carry each
        shortcut through to the chance that {esc(p.names[0])} wins the original duel (errors in
        points):"""
    )
