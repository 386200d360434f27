"""The average player character at each level, and the official XP budgets and values."""

from functools import cache
from itertools import product
from typing import Any

import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_tools.dnd.model.fields import ABILITIES

_MORE_ATTACKS_AT = (5, 11, 17)
_SHARE_FROM_DICE = 0.6


@cache
def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(paths.GAMES / "dnd" / f"{name}.csv", index_col="level")


def xp_budgets(level: int) -> dict[str, int]:
    """The low, moderate and high budgets for one character."""
    return {str(name): int(column[level]) for name, column in _table("xp_budgets").items()}


@cache
def xp_for(challenge: str) -> int:
    table = pd.read_csv(paths.GAMES / "dnd" / "xp_by_challenge.csv", dtype={"challenge": str})
    return int(table.set_index("challenge")["xp"][challenge])


def _nearest(number: float) -> int:
    return int(number + 0.5)


def _dice_averaging(mean: float) -> str:
    def distance(roll: tuple[int, int, int]) -> tuple[float, float]:
        from_dice = roll[0] * (roll[1] + 1) / 2
        return abs(from_dice + roll[2] - mean), abs(from_dice - _SHARE_FROM_DICE * mean)

    return "{}d{}+{}".format(*min(product((1, 2, 3), (6, 8, 10), range(2, 9)), key=distance))


@cache
def _dunns() -> pd.DataFrame:
    classes = pd.read_csv(paths.PUBLISHED / "dnd_classes.csv").drop(columns="class")
    return classes.assign(hp=classes["hp"] * classes["hp_multiplier"]).groupby("level").median()


def average_character(level: int) -> dict[str, Any]:
    """The medians of Tom Dunn's twelve classes, rounded, with his rule of thumb for saves.

    He gives no dice, so the split into attacks is ours.
    """
    median = _dunns().iloc[level - 1]
    count = 1 + sum(level >= start for start in _MORE_ATTACKS_AT)
    damage = _dice_averaging(median["dpr_if_all_hit"] / count)
    return {
        "name": f"Level {level} hero",
        "hp": _nearest(median["hp"]),
        "ac": _nearest(median["effective_ac"]),
        "initiative": 2,
        "shared_initiative": False,
        "saves": dict.fromkeys(ABILITIES, _nearest(1.5 + level / 5)),
        "attacks": [{"count": count, "to_hit": _nearest(median["attack_bonus"]), "damage": damage}],
    }
