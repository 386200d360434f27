"""One against one: exactly with the usual attacks, and by simulation with everything else."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from pydantic import model_validator

from tabletop_odds.dice import as_series
from tabletop_odds.dnd import duels
from tabletop_odds.dnd.duels import PLACES, Duel, solve
from tabletop_odds.dnd.results import Result
from tabletop_odds.inputs.errors import warn
from tabletop_odds.inputs.words import listing
from tabletop_tools.dnd.exact import routines
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import edition as to_edition
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read import resolve
from tabletop_tools.dnd.read.resolve import (
    Combatant,
    WithSides,
    warn_of_the_unarmed,
    with_any_hp,
)
from tabletop_tools.dnd.studies import encounters, statblocks


class DndDuel(WithSides):
    first: Combatant
    second: Combatant

    readers: ClassVar = {"first": resolve.one, "second": resolve.one}

    @property
    def names(self) -> tuple[str, str]:
        """The two names, numbered if they are the same."""
        a, b = self.first.name, self.second.name
        return (f"{a} 1", f"{b} 2") if a == b else (a, b)

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        duels.check(self.first, self.second)
        warn_of_the_unarmed([self.first, self.second])
        return self


SEED = 1


def usual_attacks(first: StatBlock, second: StatBlock) -> Duel:
    """The exact duel with no warning, for a caller who says what it leaves out."""
    return solve(first, second)


def duel(first: Combatant | Mapping[str, Any], second: Combatant | Mapping[str, Any]) -> Duel:
    """Solve a duel in which `first` acts first: exactly, unless either has more than its attacks.

    Then it is simulated in full, and only `usual_win_probability` and the tables by round are of
    the usual attacks alone.
    """
    pair = DndDuel.parse({"first": first, "second": second})
    for combatant in (pair.first, pair.second):
        if combatant.left_out:
            warn(f"Left out of {combatant.name}: {statblocks.lost(combatant)}.")
    return as_played(usual_attacks(pair.first, pair.second), in_full(pair.first, pair.second))


def as_played(usual: Duel, full: Encounter | None) -> Duel:
    """The duel of the usual attacks, with the results of the full fight if there is one."""
    played = {it.name: getattr(full, it.name) for it in fields(Result)} if full else {}
    return replace(usual, **played)


def damage(attacker: object, target: object, edition: int = 2014) -> pd.Series:
    """The chance of each total of damage from a turn that the attacker can take every round.

    That is its usual attacks and any free bonus attack, with what lasts all fight, such as Rage.
    Each is a combatant, a mapping of its fields, or a name, and needs no `hp`.
    Warns of whatever either has that this leaves out.
    """
    one, other = (
        resolve.one(with_any_hp(given), to_edition(edition), where)
        for given, where in [(attacker, "attacker"), (target, "target")]
    )
    routine = routines.routine(one)
    if routine.left_out:
        warn(f"This is only the usual attacks, without {one.name}'s {listing(routine.left_out)}.")
    guards = [*(it.label for it in other.traits), *(it.name for it in other.reactions)]
    if missing := [name for name in guards if name in other.beyond_a_duel]:
        warn(f"This leaves out {other.name}'s {listing(missing)}.")
    return as_series(routines.damage(routine, other), "damage")


def in_full(first: StatBlock, second: StatBlock) -> Encounter | None:
    """The same duel as an encounter, if that has more to play and can be solved."""
    if not (first.beyond_a_duel or second.beyond_a_duel):
        return None
    a, b = (
        it.model_copy(update={"name": name, "ally": None})
        for it, name in zip((first, second), PLACES, strict=True)
    )
    return encounters.solve(
        Lineup.model_construct(party=(a,), monsters=(b,), order=PLACES, seed=SEED)
    )


def summary(fight: Duel, full: Encounter | None) -> pd.DataFrame:
    """The figures with everything played, and then the chance with the usual attacks alone."""
    rows = list(as_played(fight, full).summary().itertuples(index=False, name=None))
    if full:
        rows += [("usual_win_probability", fight.win_probability)]
    return pd.DataFrame(rows, columns=["quantity", "value"])


def simulated_wins(fight: Duel) -> tuple[int, int]:
    """Wins, and duels fought, drawing each turn's damage at random. A long duel is fought less."""
    duels = min(100_000, round(5e6 / fight.mean_rounds))
    rng, won = np.random.default_rng(SEED), 0
    hp = np.tile([fight.second.hp, fight.first.hp], (duels, 1))  # what each still has to deal
    while len(hp):
        for side, turn in enumerate(fight.turn_damage):
            hp[:, side] -= rng.choice(len(turn), len(hp), p=turn)
            won += int(np.sum(hp[:, 0] <= 0))
            hp = hp[hp[:, side] > 0]
    return won, duels
