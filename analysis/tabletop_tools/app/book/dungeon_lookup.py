"""The advice and the handicaps, as the book's look-up page shows them."""

from typing import Any

import pandas as pd

from tabletop_odds.study.text import gp, paragraphs, pct
from tabletop_tools.app.sheet import Tables
from tabletop_tools.dungeon import guidance, strategy_prose
from tabletop_tools.dungeon.engine.records import FEW_SPELLS, GEARS
from tabletop_tools.dungeon.parameters import DungeonStrategy
from tabletop_tools.dungeon.plans.advice import ALL_SPELLS

NOTEBOOK = "dungeon_strategy"


def _hero(hero: str, where: pd.DataFrame, worth: pd.DataFrame) -> dict[str, Any]:
    """A gear's `value` is one that the notebook's `parameter` would take for it."""
    wizard = hero == "wizard"
    gears = [
        {
            "words": guidance.holding(hero, gear),
            "value": value,
            "steps": guidance.steps(where, hero, gear),
        }
        for gear, value in enumerate((0, FEW_SPELLS, ALL_SPELLS) if wizard else range(GEARS))
    ]
    by_number = guidance.by_number(worth).set_index("hero").T[hero]
    return {
        "parameter": "spells" if wizard else "sword",
        "usual": guidance.gear(hero, None, None),
        "gears": gears,
        "goBack": [[str(needs).removeprefix("needs "), gold] for needs, gold in by_number.items()],
    }


def data(table: Tables, p: DungeonStrategy) -> dict[str, Any]:
    where, worth = table(f"{NOTEBOOK}/where_next"), table(f"{NOTEBOOK}/worth_going_back")
    fair = table("dungeon_handicaps/handicaps")
    handicaps = {
        seats: [
            [
                it["hero"],
                gp(it["gold_to_win"]),
                pct(it["win_rate"], 0),
                pct(it["without_handicap"], 0),
            ]
            for it in rows.to_dict("records")
        ]
        for seats, rows in fair.groupby("table", sort=False)
    }
    assumptions = f"""{strategy_prose.SOLO} It is for the rulebook's target.
        The fair targets are for players who each do their best to win, and the chances have
        standard errors of up to {100 * fair["std_error"].max():.1f} points (seed {p.seed}). The
        cards and board are a fan's transcription of the 2012 and 2014 editions."""
    counting = "Subtract your sword's bonus, or use your best spell."
    return {
        "heroes": {hero: _hero(hero, where, worth) for hero in p.heroes},
        "counting": f"{counting} {strategy_prose.go_back(table(f'{NOTEBOOK}/usual_treasure'))}",
        "handicaps": handicaps,
        "assumptions": paragraphs(assumptions),
    }
