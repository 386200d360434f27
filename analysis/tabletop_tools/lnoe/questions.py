"""Each notebook's central question, for use from Python."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from tabletop_odds.lnoe import fights
from tabletop_tools.lnoe.parameters import LnoeFights, LnoeStandoff, LnoeWeapons
from tabletop_tools.lnoe.standoff import PLANS


def wound_chances(max_zombies: int = 6, hero_dice: int | Iterable[int] = 2) -> pd.DataFrame:
    """The chance of at least one wound from 1, 2, ... zombies, for a hero with no cards."""
    p = LnoeFights.parse({"max_zombies": max_zombies, "hero_dice": hero_dice, "zombie_dice": 1})
    return fights.wound_chances(p.max_zombies, p.hero_dice)


def sieges(
    loadouts: str | Iterable[str],
    zombies: int = 5,
    health: int = 2,
    *,
    turn: str = "hero",
    objective: str = "survive",
    zombie_card: str = "none",
    cards: Iterable[Mapping[str, Any]] = (),
) -> pd.DataFrame:
    """One turn against 1, 2, ... zombies with each loadout, such as `chainsaw+faith`.

    Gives the exact chances to `survive`, to `clear` the space, and of each number of wounds.
    """
    hero = {"loadouts": loadouts, "health": health, "objective": objective, "hero_dice": 2}
    rest = {"zombies": zombies, "turn": turn, "zombie_card": zombie_card, "cards": cards}
    p = LnoeWeapons.parse({**hero, **rest, "zombie_dice": 1})
    matchups = p.matchups(p.zombie_dice, p.hero_dice)
    return pd.concat([it.siege(p.zombies, p.health) for it in matchups], ignore_index=True)


def stand_or_run(
    loadout: str | Iterable[str] = "bare",
    zombies: int = 1,
    health: int = 2,
    *,
    turn: str = "hero",
    full_health: int | None = None,
    zombie_card: str = "none",
    cards: Iterable[Mapping[str, Any]] = (),
) -> pd.DataFrame:
    """A row for standing to the end, and one for running on open ground.

    Each has the exact chance to `die`, and the mean `kills` and `health_left`.
    """
    hero = {"loadout": loadout, "health": health, "full_health": full_health}
    rest = {"zombies": zombies, "turn": turn, "zombie_card": zombie_card, "cards": cards}
    p = LnoeStandoff.parse({**hero, **rest, "loadouts": "bare", "wound_worth": 0, "life_worth": 0})
    odds = pd.concat(map(p.yours.odds, PLANS)).set_index("plan")
    case = (odds["zombies"] == p.zombies) & (odds["health"] == p.health) & (odds["turn"] == p.turn)
    return odds.loc[case, ["die", "kills", "health_left"]]
