"""The three games' controls, as tabs."""

from pathlib import Path
from typing import Any

import ipywidgets as widgets

from tabletop_odds.dnd import controls as dnd
from tabletop_odds.dungeon import controls as dungeon
from tabletop_odds.lnoe import controls as lnoe


def controls(save_in: str | Path = "runs") -> Any:
    games = {"Zombies": lnoe, "D&D": dnd, "Dungeon!": dungeon}
    return widgets.Tab(
        [game.panel().box(Path(save_in)) for game in games.values()], titles=list(games)
    )
