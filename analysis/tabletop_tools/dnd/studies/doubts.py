"""How far an answer moves with the assumptions that a game master would make differently."""

from itertools import product

import pandas as pd

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.areas import SPACINGS
from tabletop_tools.dnd.model.lineups import TEMPERS, Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read import rosters
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.studies.parameters import DndEncounter
from tabletop_tools.dnd.studies.statblocks import has_plain_weapons, needs_magic

FIGHTS = 15_625
SMALL_FIGHTS = 2_500
SMALL_TURNS = 100_000
MAX_ROUNDS_CHECKED = 100
DECISIVE = 0.1
"""What moves the chance of a win this far decides a fight."""


def beside_exact(lineup: Lineup, fight: Encounter) -> Encounter:
    """A simulation that is small enough to need no compiler, for which no exact fight waits."""
    fights = round(SMALL_TURNS / fight.mean_rounds / len(lineup.members))
    return simulation.simulate(lineup, min(SMALL_FIGHTS, max(100, fights)), "a check", wait=False)


def too_long_to_check(fight: Encounter) -> bool:
    return fight.mean_rounds > MAX_ROUNDS_CHECKED


def _again(lineup: DndEncounter, fight: Encounter) -> Encounter:
    if fight.method == "simulated":
        fights = round(0.25 / lineup.std_error**2)
        return simulation.simulate(lineup, min(FIGHTS, fights), "one of several")
    return beside_exact(lineup, fight)


def with_magic_weapons(lineup: DndEncounter, fight: Encounter) -> Encounter | None:
    """The same fight with weapons that count as magical, if that could matter."""
    plain = any(map(has_plain_weapons, lineup.heroes))
    if not (plain and any(map(needs_magic, lineup.monsters))) or too_long_to_check(fight):
        return None
    party = tuple(map(rosters.with_magic_weapons, lineup.party))
    return _again(lineup.model_copy(update={"party": party}), fight)


def has_areas(lineup: Lineup) -> bool:
    """Whether it matters how close together the party stands."""
    attacks = (a for c in lineup.monsters for a in c.every_attack)
    auras = (e.aura for c in lineup.monsters for e in c.every_effect)
    return any(a.catches > 1 or a.area for a in attacks) or any(a and a.radius > 5 for a in auras)


def assumptions(lineup: DndEncounter, fight: Encounter) -> pd.DataFrame:
    """The fight with monsters of each temper and, if they have areas, each spacing of the party."""
    fixed = len(lineup.sides[0]) == 1 or too_long_to_check(fight)
    tempers = [lineup.temper] if fixed else TEMPERS
    spacings = list(SPACINGS) if has_areas(lineup) and not fixed else [lineup.spacing]
    rows = []
    for temper, spacing in product(tempers, spacings):
        case = lineup.model_copy(update={"temper": temper, "spacing": spacing})
        try:
            result = fight if case == lineup else _again(case, fight)
        except InputError:
            continue  # Played that way, it never ends.
        figures = result.win_probability, result.std_error, result.no_drop_probability
        rows.append((temper, spacing, *figures, result.damage_share))
    columns = ["temper", "spacing", "win_probability", "std_error", "nobody_drops", "damage_share"]
    return pd.DataFrame(rows, columns=columns)
