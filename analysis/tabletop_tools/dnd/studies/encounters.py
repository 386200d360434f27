"""A party against monsters: exactly when that is possible and affordable, else by simulation."""

from collections.abc import Mapping, Sequence

from tabletop_odds.inputs.errors import InputError
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact import orders
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.studies.parameters import STANDARD_ERROR, DndEncounter


def _why_not_exact(lineup: Lineup, budget: float) -> str:
    if lineup.method == "simulate":
        return "a simulation was asked for"
    if features := lineup.obstacles[::-1]:
        named = features if len(features) <= 5 else [*features[:4], f"{len(features) - 4} more"]
        return f"the exact method cannot hold {listing(named)}"
    if not orders.fits(lineup):
        return "there are too many hit points for the exact method"
    listed = orders.all_orders(lineup)
    if listed is None or len(listed) * orders.seconds_per_order(lineup) > budget:
        return "solving every turn order exactly would take too long"
    return ""


def solve(
    lineup: Lineup, budget: float = orders.BUDGET_SECONDS, error: float = STANDARD_ERROR
) -> Encounter:
    if lineup.method == "exact":
        return orders.solve(lineup, budget, "the exact method was asked for")
    if not lineup.obstacles:
        orders.check_length(lineup)
    if reason := _why_not_exact(lineup, budget):
        try:
            return simulation.simulate(lineup, round(0.25 / error**2), reason)
        except simulation.TooLongError as limit:
            solvable = not lineup.obstacles and orders.fits(lineup)
            raise InputError(f"{limit}{' Or use method: exact.' * solvable}") from None
    return orders.solve(lineup, budget, "nothing in this fight needs a simulation")


def encounter(
    party: object,
    monsters: object,
    order: str | Sequence[str] = "rolled",
    *,
    targeting: str | Mapping[str, str] = "sensible",
    surprised: str = "nobody",
    method: str = "auto",
    seed: int = 1,
    edition: int = 2014,
    temper: str = "ordinary",
    spacing: str = "ordinary",
    std_error: float | str = STANDARD_ERROR,
) -> Encounter:
    """Solve a fight. A side is shorthand, a file, or a list of names, files and combatants.

    The other arguments are the parameters of `dnd_encounter`. A larger `std_error` comes sooner.
    The result has a `win_probability`, a `wipe_probability`, the distributions `rounds` and
    `losses`, and the tables `summary()`, `combatants()` and `resources()`.
    """
    options = {"order": order, "targeting": targeting, "surprised": surprised, "method": method}
    played = {"seed": seed, "edition": edition, "temper": temper, "spacing": spacing}
    sides = {"party": party, "monsters": monsters}
    p = DndEncounter.parse({**sides, **options, **played, "std_error": std_error})
    return solve(p, p.budget, p.std_error)
