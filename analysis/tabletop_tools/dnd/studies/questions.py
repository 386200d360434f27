"""The central questions of the notebooks whose answer is a table, for use from Python.

A party, or a list of builds or monsters, is shorthand, a file, or a list of those and combatants.
"""

from collections.abc import Iterable

import pandas as pd

from tabletop_odds.inputs.errors import warn
from tabletop_tools.dnd.read.rosters import CLASSIC
from tabletop_tools.dnd.studies import atlas, guide, ratings, reality, statblocks
from tabletop_tools.dnd.studies import builds as sums
from tabletop_tools.dnd.studies.class_survey import ClassSurvey
from tabletop_tools.dnd.studies.finder import Search
from tabletop_tools.dnd.studies.finder_parameters import DndFinder
from tabletop_tools.dnd.studies.parameters import DndAtlas, DndBuilds, DndDifficulty, DndReality

Numbers = int | str | Iterable[int]
"""One, a list, or text such as `1-5`."""


def compare_builds(
    builds: object, armour_classes: Numbers = "10-22", *, save_bonus: int = 2, edition: int = 2014
) -> pd.DataFrame:
    """The exact damage of each build's usual turn against each armour class.

    `nothing` is the chance of none, and `low` and `high` are the 10th and 90th percentiles.
    """
    target = {"armour_classes": armour_classes, "save_bonus": save_bonus}
    p = DndBuilds.parse({"builds": builds, "edition": edition, **target})
    for name, missing in sums.as_played(p)[["build", "not_counted"]].to_numpy():
        if missing:
            warn(f"This is only the usual turn, without {name}'s {missing}.")
    return sums.damage(sums.turns(p))


def find_fights(
    party: object,
    someone_drops: float | str = 0.5,
    max_wipe: float | str = 0.03,
    **options: object,
) -> pd.DataFrame:
    """Fights that feel this way, measured on fresh dice. If none `fits`, they are the nearest.

    `options` are the other parameters of `dnd_finder`, such as `types` and `edition`.
    Each row's `monsters` can be given to `encounter`.
    """
    feeling = {"someone_drops": someone_drops, "max_wipe": max_wipe}
    found = Search(DndFinder.parse({"party": party, **feeling, **options})).run()
    for monster in found.monsters:
        if monster.left_out:
            warn(f"Left out of {monster.name}: {statblocks.lost(monster)}.")
    return found.encounters


def difficulty(
    party: object = CLASSIC,
    levels: Numbers = "1-20",
    *,
    edition: Numbers = 2014,
    fights: int = 100,
    seed: int = 1,
) -> pd.DataFrame:
    """What each official rating costs a rested party, over the monsters that we play whole.

    Every fight is simulated `fights` times. `std_error` is for its two chances.
    """
    survey = {"party": party, "levels": levels, "edition": edition, "fights": fights, "seed": seed}
    p = DndDifficulty.parse({**survey, "party_size": len(CLASSIC), "monster": "ogre"})
    rated = guide.rated(ClassSurvey(p.roster, p.levels, p.edition, p.fights, p.seed).run())
    _, errors = guide.mean_chance(rated, "wipe", "edition", "budget")
    return guide.each_edition(rated, ratings.by_budget).merge(errors.reset_index())


def odds_by_level(
    monsters: str | Iterable[str],
    party: object = CLASSIC,
    levels: Numbers = "1-20",
    *,
    edition: Numbers = 2014,
    seed: int = 1,
) -> pd.DataFrame:
    """The atlas's pages for these monsters: a win, a drop and a wipe against 1 to 8 of each."""
    survey = {"party": party, "levels": levels, "edition": edition, "seed": seed}
    p = DndAtlas.parse({"monsters": monsters, **survey})
    for name, missing in atlas.index(p.chosen)[["name", "left_out"]].to_numpy():
        if missing:
            warn(f"Left out of {name}: {missing}.")
    return atlas.Atlas(p.roster, p.levels, p.seed).run(p.chosen)


def reality_check(fights: int = 200, seed: int = 1) -> pd.DataFrame:
    """Our heroes and fights beside other people's figures, with a `verdict` on each gap."""
    p = DndReality.parse({"fights": fights, "seed": seed})
    shared = reality.means(reality.shared_fights(p), "monsters")
    ordinary = reality.means(reality.ordinary_fights(p), "edition", "budget")
    classes = [*reality.beside_dunn(p), *reality.beside_the_premades()]
    return reality.ledger([*classes, *reality.beside_other_fights(shared, ordinary)])
