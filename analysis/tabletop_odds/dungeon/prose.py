"""The sentences of the levels notebook that depend on its numbers."""

import pandas as pd

from tabletop_odds.dungeon import claims
from tabletop_odds.dungeon.levels import DungeonLevels
from tabletop_odds.inputs.words import listing
from tabletop_odds.study.text import gp, paragraphs


def answer(p: DungeonLevels, best: pd.DataFrame) -> str:
    picks = [
        f"**level {row['best_level']}** for the {row['hero']} ({gp(row['net_value'])})"
        for row in best.to_dict("records")
    ]
    losers = best["hero"][best["net_value"] <= 0]
    none_pay = f"No level pays for the {listing(losers)}, so that is only where it loses least."
    source = "the paper's printed averages"
    if p.from_cards:
        source = "your decks" if p.custom else "the real cards"
    return paragraphs(
        f"""Carrying {100 * p.gold_fraction:g}% of the gold to win, one try at a room is worth most
        on {listing(picks)}. {none_pay if len(losers) else ""}""",
        f"""That is by {source}. It counts gold won and dropped, and leaves out walking, lost turns,
        magic swords and the wizard.""",
    )


def losing_levels(p: DungeonLevels, best: pd.DataFrame) -> str:
    losing = [
        f"the {hero}'s {'levels' if ',' in levels else 'level'} {listing(levels.split(', '))}"
        for hero, levels in best[["hero", "suggested_but_losing"]].to_numpy()
        if levels != "none"
    ]
    said = "No blue bar is below zero: none of the suggested levels loses gold."
    if losing:
        which = listing(losing, between="; ")
        said = f"A blue bar below zero is a suggested level that loses gold: {which}."
    if not p.from_cards:
        said += (
            " The fighter's level 4 suffers from a slip in the paper, which we come to at the end."
        )
    return said


def with_the_slip(p: DungeonLevels, best: pd.DataFrame) -> pd.DataFrame:
    """Where the best levels rest on the paper's averages, its slip is marked in a `note`."""
    if p.from_cards:
        return best
    printed, real = claims.net_value_both_ways("fighter", 4, p.carried)
    note = f"Level 4 is worth {gp(real)} by the cards; a slip in the paper makes it {gp(printed)}."
    return best.assign(note=[note if hero == "fighter" else "" for hero in best["hero"]])


def full_purse(ranges: pd.DataFrame) -> str:
    movers = ranges["hero"][ranges["hero"].duplicated()].unique()
    if not len(movers):
        return "Here the best level is the same from an empty purse to a full one:"
    return f"The best level changes for the {listing(movers)} (found in steps of 1% of the target):"


def going_back(again: pd.DataFrame) -> str:
    values = again["net_value"][again["dropped"] != "nothing"]
    pays = "all" if (values > 0).all() else f"{(values > 0).sum()} of the"
    return paragraphs(
        f"""Going back for dropped gold pays in {pays} {len(values)} cases where something was
        dropped. Be wary, though: the sum reuses the level's average success rate, and a monster
        that has just beaten you is probably not an average one."""
    )


def the_slip_that_matters() -> str:
    printed, real = claims.net_value_both_ways("fighter", level=4)
    return paragraphs(
        f"""One slip in the tables changes the advice. The paper prices the fighter's level 4 at
        {gp(printed)} a room and warns against it. With the success rate from the cards, it is worth
        {gp(real)}."""
    )
