"""How a fight's answer moves with tempers, openings, kill orders and the number of monsters."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from itertools import permutations, product

import pandas as pd

from tabletop_odds.dice import mean_and_sd
from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.inputs.fields import to_chance
from tabletop_tools.dnd.exact.attacks import turn_damage
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS
from tabletop_tools.dnd.model.fields import edition as to_edition
from tabletop_tools.dnd.model.ground import SPACINGS
from tabletop_tools.dnd.model.lineups import TEMPERS, Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read import resolve
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.setup import CreatureCache
from tabletop_tools.dnd.studies import encounters
from tabletop_tools.dnd.studies.encounters import DndEncounter, solve

VARIATION_ERROR = 0.01
"""A variation on a fight matters only if it moves the answer by several points."""
SMALL_FIGHTS = 2_500
SMALL_TURNS = 100_000
MAX_ROUNDS_CHECKED = 100


def beside_exact(lineup: Lineup, fight: Encounter) -> Encounter:
    """A simulation that is small enough to need no compiler, for which no exact fight waits."""
    fights = round(SMALL_TURNS / fight.mean_rounds / len(lineup.members))
    return simulation.simulate(lineup, min(SMALL_FIGHTS, max(100, fights)), "a check", wait=False)


def too_long_to_check(fight: Encounter) -> bool:
    return fight.mean_rounds > MAX_ROUNDS_CHECKED


def _again(lineup: DndEncounter, fight: Encounter, cached: CreatureCache) -> Encounter:
    if fight.method == "simulated":
        fights = round(0.25 / max(VARIATION_ERROR, lineup.std_error) ** 2)
        return simulation.simulate(lineup, fights, "one of several", cached=cached)
    return beside_exact(lineup, fight)


def has_areas(lineup: Lineup) -> bool:
    """Whether it matters how close together the party stands."""
    attacks = (a for c in lineup.monsters for a in c.every_attack)
    auras = (e.aura for c in lineup.monsters for e in c.every_effect)
    return any(a.shape for a in attacks) or any(a and a.radius > 5 for a in auras)


def _figures(fight: Encounter) -> dict[str, object]:
    return {
        "win_probability": fight.win_probability,
        "std_error": fight.std_error,
        "nobody_drops": fight.no_drop_probability,
        "damage_share": fight.damage_share,
    }


def assumptions(lineup: DndEncounter, fight: Encounter) -> pd.DataFrame:
    """The fight with monsters of each temper and, if they have areas, each spacing of the party."""
    fixed = len(lineup.sides[0]) == 1 or too_long_to_check(fight)
    tempers = [lineup.temper] if fixed else TEMPERS
    spacings = list(SPACINGS) if has_areas(lineup) and not fixed else [lineup.spacing]
    rows, cached = [], CreatureCache()
    for temper, spacing in product(tempers, spacings):
        case = lineup.model_copy(update={"temper": temper, "spacing": spacing})
        try:
            result = fight if case == lineup else _again(case, fight, cached)
        except InputError:
            continue  # Played that way, it never ends.
        rows.append({"temper": temper, "spacing": spacing} | _figures(result))
    return pd.DataFrame(rows)


BUDGET_SECONDS = 30.0
STANDARD_ERROR = 0.004
ROUGH_ERROR = 0.016
"""Enough to tell that most counts are far too many, or far too few."""
A_CROWD = 12
"""Fights with more are slow, and one monster more or fewer changes little."""
MAX_KINDS_PERMUTED = 4


Solved = tuple[Lineup, Encounter]


def _solve_cheaply(lineup: Lineup, budget: float, error: float) -> Encounter:
    """Simulate even a fight that was asked for exactly, unless it is too long for that."""
    if lineup.method == "exact":
        with suppress(InputError):
            return solve(lineup.model_copy(update={"method": "auto"}), budget, error)
    return solve(lineup, budget, error)


def _compare(
    label: str,
    cases: Mapping[str, Lineup],
    known: Solved | None = None,
    error: float = VARIATION_ERROR,
) -> pd.DataFrame:
    """Variations on a fight. They share one budget, and any simulations are a little rougher."""
    rows = []
    for name, case in cases.items():
        if known and case == known[0]:
            result = known[1]
        else:
            result = _solve_cheaply(case, BUDGET_SECONDS / len(cases), error)
        rows.append({label: name} | _figures(result))
    return pd.DataFrame(rows)


def openings(lineup: Lineup, fight: Encounter) -> pd.DataFrame:
    """What surprise and going first are worth, from best for the party to worst."""
    quickest = sorted(lineup.members, key=lambda it: (-it.stats.initiative, it.stats.name))
    heroes, monsters = ([m.name for m in quickest if m.side == side] for side in (0, 1))
    fair = lineup.but(order="rolled", surprised="nobody")
    cases = {
        "monsters surprised": fair.but(surprised="monsters"),
        "party acts first": fair.but(order=heroes + monsters),
        "rolled initiative": fair,
        "monsters act first": fair.but(order=monsters + heroes),
        "party surprised": fair.but(surprised="party"),
    }
    return _compare("opening", cases, (lineup, fight))


def _candidates(lineup: Lineup) -> list[tuple[StatBlock, ...]]:
    """Every order of the monsters; with many, variations on most damage per hit point first."""
    if len(lineup.monsters) <= MAX_KINDS_PERMUTED:
        return list(permutations(lineup.monsters))

    def damage_for_its_hp(monster: StatBlock) -> float:
        dealt = sum(mean_and_sd(turn_damage(monster, hero))[0] for hero in lineup.party)
        return round(dealt / monster.hp, 9)

    ranked = sorted(lineup.monsters, key=lambda it: (-damage_for_its_hp(it), it.name))
    return [(first, *(m for m in ranked if m is not first)) for first in ranked[:8]]


def kill_orders(lineup: Lineup, fight: Encounter) -> pd.DataFrame:
    """The orders in which the party might focus its fire, best first."""
    targeting = lineup.targeting | {"party": "list order"}
    names = {id(m.stats): m.name if m.stats.count == 1 else m.stats.name for m in lineup.members}
    cases: dict[str, Lineup] = {}
    for order in _candidates(lineup):
        try:
            cases[", then ".join(names[id(m)] for m in order)] = lineup.but(
                monsters=order, targeting=targeting
            )
        except InputError:
            continue  # this order leaves the party stuck on a monster that it cannot hurt
    table = _compare("kill_order", cases or {"as targeted": lineup}, (lineup, fight))
    ranked = table.round(9).sort_values(
        ["win_probability", "damage_share"], ascending=[False, True]
    )
    return table.loc[ranked.index].reset_index(drop=True)


def _against(party: object, monster: object, count: int, edition: int) -> Lineup:
    one = resolve.one(monster, to_edition(edition), "monster")
    group = one.model_copy(update={"count": count})
    return DndEncounter.parse({"party": party, "monsters": [group], "edition": edition})


def _room(party: object, monster: object, edition: int) -> int:
    return MAX_COMBATANTS - len(_against(party, monster, 1, edition).sides[0])


def by_count(party: object, monster: object, around: int, edition: int = 2014) -> pd.DataFrame:
    """The same party against a few more, and fewer, of one monster."""
    room = _room(party, monster, edition)
    counts = range(max(1, around - 1), min(room, around + 2) + 1)
    cases = {str(n): _against(party, monster, n, edition) for n in counts}
    table = _compare("count", cases, error=STANDARD_ERROR * (2 if around > A_CROWD else 1))
    return table.astype({"count": int})


def how_many(
    party: object, monster: object, win_chance: float | str = 0.95, *, edition: int = 2014
) -> int:
    """The most of this monster that the party beats at least this often; 0 if one is too many.

    Initiative is rolled. The answer stops, with a warning, at the limit on combatants.
    """
    goal = to_chance(win_chance)
    room = _room(party, monster, edition)
    # `solve` allows for an even fight. Near a lopsided goal, fewer fights give the same error.
    fine = encounters.STANDARD_ERROR / max(0.4, 2 * (goal * (1 - goal)) ** 0.5)

    def too_many(count: int) -> bool:
        lineup = _against(party, monster, count, edition)
        rough = solve(lineup, budget=3, error=ROUGH_ERROR)
        clear = not rough.std_error or abs(rough.win_probability - goal) > 5 * rough.std_error
        return (rough if clear else solve(lineup, budget=3, error=fine)).win_probability < goal

    high = 1
    while high <= room and not too_many(high):
        high *= 2
    most = bisect_left(range(room + 1), True, high // 2 + 1, min(high, room + 1), key=too_many) - 1
    if most == room:
        warn(f"The count stops at {most}, as the limit is {MAX_COMBATANTS} combatants in a fight.")
    return most
