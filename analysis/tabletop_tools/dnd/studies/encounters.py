"""A party against monsters: exactly when that is possible and affordable, else by simulation."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Self

import numpy as np
import pandas as pd
from pydantic import AfterValidator, model_validator

from tabletop_odds.dnd import shortcuts
from tabletop_odds.dnd.duels import MAX_MEAN_ROUNDS, race, reach_chances
from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.inputs.fields import Chance
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact import party_fights
from tabletop_tools.dnd.exact.party_fights import Pace, paces
from tabletop_tools.dnd.model import lineups, plain
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.ground import DISTANCE
from tabletop_tools.dnd.model.lineups import LIST_ORDER, SENSIBLE, Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read.resolve import WithSides, warn_of_the_unarmed
from tabletop_tools.dnd.sim import simulation

MAX_PARTY = 10
HELD = "target held"
STANDARD_ERROR = 0.002


def _some(share: float) -> float:
    if not share:
        raise InputError("a party with no hit points cannot set out. Give over 0%.")
    return share


HpLeft = Annotated[Chance, AfterValidator(_some)]


def _attainable(error: float) -> float:
    if not 0.001 <= error <= 0.05:
        raise InputError(f"{100 * error:g}% is outside the limit: give 0.1% to 5%.")
    return error


def _for_the_exact_method(
    combatant: StatBlock, side: list[StatBlock], foes: list[StatBlock]
) -> StatBlock:
    """A hero or a monster of ours, down to its plain attacks. What it loses is left out."""
    if combatant.ally is None and lineups.is_ally(combatant, side):
        warn(
            f"method: exact counts {combatant.name} as a hero. Use method: auto to make it an ally."
        )
        combatant = combatant.model_copy(update={"ally": False})
    lost = plain.features(combatant, len(foes), any(map(plain.forces_saves, foes)))
    lost += [] if combatant.immune_to_spells is None else ["immunity to spells"]
    if not ((combatant.from_bestiary or combatant.about) and lost):
        return combatant
    warn(
        f"method: exact solves only plain attacks, so it leaves out {combatant.name}'s "
        f"{listing(lost)}. Use method: auto to play them."
    )
    return plain.stripped(combatant).model_copy(update={"left_out": (*lost, *combatant.left_out)})


class DndEncounter(WithSides, Lineup):
    """A lineup as people give one, with names and files, that can be fought to an end."""

    std_error: Annotated[Chance, AfterValidator(_attainable)] = STANDARD_ERROR

    @property
    def budget(self) -> float:
        """The seconds that an exact answer may take: as with a simulation, less if less will do."""
        return party_fights.BUDGET_SECONDS * min(1, STANDARD_ERROR / self.std_error) ** 2

    @model_validator(mode="after")
    def _can_be_fought(self) -> Self:
        if self.method == "exact":
            if self.needs_a_map:
                warn("method: exact has no map, so anyone can strike anyone from the first turn.")
            party, monsters = self.sides
            vars(self).update(
                party=tuple(_for_the_exact_method(c, party, monsters) for c in self.party),
                monsters=tuple(_for_the_exact_method(c, monsters, party) for c in self.monsters),
            )
        party_fights.check_that_it_ends(self)
        if self.method == "exact":
            party_fights.check(self)
        if self.temper != "ordinary" and self.targeting["monsters"] not in (SENSIBLE, LIST_ORDER):
            warn(
                f"{self.temper.title()} monsters choose their own targets, whatever targeting says."
            )
        everyone = (*self.party, *self.monsters) if self.distance > DISTANCE else ()
        if vague := [
            it.name
            for it in everyone
            if not all(a.stated_range or it.rank or a.area or a.when == HELD for a in it.attacks)
        ]:
            warn(
                f"An attack with no range strikes anyone at once, so the distance does not slow "
                f"{listing(vague)}. Give each attack a range, such as melee or 80/320."
            )
        if self.surprised != "nobody" and self.side_that_waits is None and self.order != "rolled":
            warn("In 2024, surprise only lowers initiative, so it does nothing with a fixed order.")
        if any(it.about for it in self.party):
            for it in (it for it in self.party if it.from_bestiary and it.name == "Druid"):
                warn(f"With no level, {it.name} is the monster. For a hero, write it as druid 5.")
        elif all(it.about for it in self.monsters) and all(it.from_bestiary for it in self.party):
            warn("The party is all monsters, and its foes all heroes. Are the sides swapped?")
        warn_of_the_unarmed([*self.party, *self.monsters])
        return self

    def expected_seconds(self) -> float:
        if self.method != "exact":
            return 0
        return len(party_fights.to_play(self, self.budget)[0]) * party_fights.seconds_per_order(
            self
        )


def _why_not_exact(lineup: Lineup, budget: float) -> str:
    if lineup.method == "simulate":
        return "a simulation was asked for"
    if features := lineup.obstacles[::-1]:
        named = features if len(features) <= 5 else [*features[:4], f"{len(features) - 4} more"]
        return f"the exact method cannot hold {listing(named)}"
    if not party_fights.fits(lineup):
        return "there are too many hit points for the exact method"
    listed = party_fights.all_orders(lineup)
    if listed is None or len(listed) * party_fights.seconds_per_order(lineup) > budget:
        return "solving every turn order exactly would take too long"
    return ""


def solve(
    lineup: Lineup, budget: float = party_fights.BUDGET_SECONDS, error: float = STANDARD_ERROR
) -> Encounter:
    if lineup.method == "exact":
        return party_fights.solve(lineup, budget, "the exact method was asked for")
    if not lineup.obstacles:
        party_fights.check_length(lineup)
    if reason := _why_not_exact(lineup, budget):
        try:
            return simulation.simulate(lineup, round(0.25 / error**2), reason)
        except simulation.TooLongError as limit:
            solvable = not lineup.obstacles and party_fights.fits(lineup)
            raise InputError(f"{limit}{' Or use method: exact.' * solvable}") from None
    return party_fights.solve(lineup, budget, "nothing in this fight needs a simulation")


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
    distance: int = DISTANCE,
    room: str | None = None,
    ceiling: int | None = None,
    std_error: float | str = STANDARD_ERROR,
) -> Encounter:
    """Solve a fight. A side is shorthand, a file, or a list of names, files and combatants.

    The other arguments are the parameters of `dnd_encounter`. A larger `std_error` comes sooner.
    The result has a `win_probability`, a `wipe_probability`, the distributions `rounds` and
    `losses`, and the tables `summary()`, `combatants()` and `resources()`.
    """
    p = DndEncounter.parse(locals())
    return solve(p, p.budget, p.std_error)


def party_leads(lineup: Lineup) -> float:
    """The chance that a random hero acts before a random monster."""
    members = lineup.members
    if lineup.order != "rolled":
        place = np.argsort(lineup.groups[0])
        lead = -100 * place
    else:
        lead = np.array([member.stats.initiative for member in members])
    is_hero = np.array([member.side == 0 for member in members])
    gaps = lead[is_hero][:, None] - lead[~is_hero]
    upset = np.maximum(0, 20 - np.abs(gaps)) ** 2 / 800  # One d20 less another is triangular.
    return float(np.where(gaps > 0, 1 - upset, upset).mean())


def pooled_win_chances(lineup: Lineup) -> dict[str, float]:
    """The party's chance to win by each shortcut; nothing if the usual attacks get nowhere."""
    ours, theirs = paces(lineup)
    needs, leads = min(ours.rounds, theirs.rounds), party_leads(lineup)
    if needs > MAX_MEAN_ROUNDS:
        return {}
    rounds = 200 + math.ceil(30 * needs)

    def exact(first: Pace, second: Pace) -> float:
        return float(race(reach_chances(*first, rounds), reach_chances(*second, rounds))[0].sum())

    def gaussian(first: Pace, second: Pace) -> float:
        return shortcuts.gaussian_win((first.damage, second.damage), (first.target, second.target))

    def average(first: Pace, second: Pace) -> float:
        return shortcuts.average_winner_is_first(first.rounds, second.rounds)

    methods = {
        "pooled hit points": exact,
        "pooled and Gaussian": gaussian,
        "average damage": average,
    }
    return {
        name: leads * first_wins(ours, theirs) + (1 - leads) * (1 - first_wins(theirs, ours))
        for name, first_wins in methods.items()
    }


def pooled_estimates(lineup: Lineup, truth: float) -> pd.DataFrame:
    """The shortcuts beside the full model, with each one's error."""
    return shortcuts.against_the_first({"full model": truth} | pooled_win_chances(lineup))
