"""Each notebook's central question, for use from Python.

`monsters` and `treasures` are decks of your own: a file, or a list of cards.
"""

from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from tabletop_odds.dungeon import levels
from tabletop_odds.dungeon.rules import HEROES
from tabletop_odds.inputs.errors import warn
from tabletop_tools.dungeon import guidance, search
from tabletop_tools.dungeon.parameters import DungeonLevels, DungeonRace, DungeonStrategy
from tabletop_tools.dungeon.plans import handicaps as fairness
from tabletop_tools.dungeon.plans import replies
from tabletop_tools.dungeon.seating import FAIR, Contest, gaps

GAMES = 20_000
Gold = int | Mapping[str, int] | None


def room_values(
    gold_fraction: float | str = 0.5,
    *,
    gold_to_win: Gold = None,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """What one try at a room is worth, by class and level, with this share of the gold to win.

    It is exact, from the cards, and leaves out walking, swords and the wizard.
    """
    given = {"gold_fraction": gold_fraction, "gold_to_win": gold_to_win, "source": "cards"}
    p = DungeonLevels.parse(given | {"monsters": monsters, "treasures": treasures})
    return levels.values(levels.card_averages(p), p.carried)


def advice(
    heroes: str | Iterable[str] = tuple(HEROES),
    *,
    gold_to_win: Gold = None,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """Where a hero who plays alone should go next, by what they hold and the gold that they carry.

    `mean_turns` and `std_error` are for the whole games that the class won in this way.
    """
    given = {"heroes": heroes, "gold_to_win": gold_to_win, "games": games, "seed": seed}
    decks = {"monsters": monsters, "treasures": treasures}
    p = DungeonStrategy.parse({**given, **decks, "players": 1, "plan": None})
    hunt = search.Search(p.world, p.games, p.seed)
    found = hunt.advice(p.heroes)
    played, _ = hunt.compare({hero: {} for hero in found}, found)
    for hero, lost in played.loc[
        played["unfinished"] > 0.01 * p.games, ["hero", "unfinished"]
    ].to_numpy():
        warn(f"The {hero} never won {lost:,} of {p.games:,} games, even with this advice.")
    return guidance.where_next(hunt.world, found).merge(played[["hero", "mean_turns", "std_error"]])


def race(
    seats: str | Iterable[str],
    gold_to_win: Gold | Sequence[int] = None,
    *,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """Each seat's `win_rate` when all play their best replies. `seats` is classes in order."""
    given = {"seats": seats, "gold_to_win": gold_to_win, "games": games, "seed": seed}
    p = DungeonRace.parse(given | {"monsters": monsters, "treasures": treasures})
    return Contest(p.world, p.games, p.seed).measure(replies.settle(p.world, p.seats, p.targets))


def handicaps(
    seats: str | Iterable[str],
    gold_to_win: Gold | Sequence[int] = None,
    *,
    games: int = GAMES,
    seed: int = 1,
    monsters: object = None,
    treasures: object = None,
) -> pd.DataFrame:
    """As `race`, but with `gold_to_win` moved to the round numbers that make the table fair."""
    given = {"seats": seats, "gold_to_win": gold_to_win, "games": games, "seed": seed}
    p = DungeonRace.parse(given | {"monsters": monsters, "treasures": treasures})
    fair = Contest(p.world, p.games, p.seed).measure(fairness.fair(p.world, p.seats, p.targets))
    if (gap := gaps(fair).max()) > FAIR:
        warn(f"In these games a seat is still {100 * gap:.1f} points from an equal share.")
    return fair
