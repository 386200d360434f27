"""Combatants as duellists: their usual attacks for the exact sums, and the rest by simulation."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any, ClassVar, Self

import pandas as pd
from pydantic import model_validator

from tabletop_odds.dice import Chances, as_series
from tabletop_odds.dnd import duels
from tabletop_odds.dnd.duels import PLACES, SEED, Duel, Duellist
from tabletop_odds.dnd.results import Result
from tabletop_odds.inputs.errors import InputError, warn
from tabletop_odds.inputs.words import listing, plural
from tabletop_odds.study.text import esc, estimate, paragraphs, pct
from tabletop_tools.dnd.exact import party_fights, routines
from tabletop_tools.dnd.exact.attacks import hit_and_crit, turn_damage
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.fields import NEVER
from tabletop_tools.dnd.model.fields import edition as to_edition
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read import resolve
from tabletop_tools.dnd.read.resolve import Combatant, WithSides, warn_of_the_unarmed, with_any_hp
from tabletop_tools.dnd.studies import statblocks
from tabletop_tools.parallel import progress


class DndDuel(WithSides):
    first: Combatant
    second: Combatant

    readers: ClassVar = {"first": resolve.one, "second": resolve.one}

    @property
    def names(self) -> tuple[str, str]:
        """The two names, numbered if they are the same."""
        a, b = self.first.name, self.second.name
        return (f"{a} 1", f"{b} 2") if a == b else (a, b)

    @property
    def duellists(self) -> tuple[Duellist, Duellist]:
        a, b = party_fights.duellists(self.first, self.second)
        return a._replace(name=self.names[0]), b._replace(name=self.names[1])

    @property
    def without_crits(self) -> tuple[Chances, Chances]:
        return _without_crits(self.first, self.second), _without_crits(self.second, self.first)

    @property
    def one_attack(self) -> Chances:
        """The damage of the first combatant's first attack."""
        attacks = tuple(it.model_copy(update={"count": 1}) for it in self.first.attacks[:1])
        return turn_damage(self.first.model_copy(update={"attacks": attacks}), self.second)

    @model_validator(mode="after")
    def _can_be_solved(self) -> Self:
        if max(self.first.count, self.second.count) > 1:
            raise InputError("a duel is one against one. Remove count, or use dnd_encounter.")
        duels.check_that_it_ends(*self.duellists)
        warn_of_the_unarmed([self.first, self.second])
        return self


def usual_attacks(p: DndDuel) -> Duel:
    """The exact duel with no warning, for a caller who says what it leaves out."""
    with progress(1, "the duel") as reached:
        return duels.fight_it_out(*p.duellists, reached=reached)[0]


def duel(first: Combatant | Mapping[str, Any], second: Combatant | Mapping[str, Any]) -> Duel:
    """Solve a duel in which `first` acts first: exactly, unless either has more than its attacks.

    Then it is simulated in full, and only `usual_win_probability` is of the usual attacks alone.
    """
    pair = DndDuel.parse({"first": first, "second": second})
    for combatant in (pair.first, pair.second):
        if combatant.left_out:
            warn(f"Left out of {combatant.name}: {statblocks.lost(combatant)}.")
    return as_played(usual_attacks(pair), in_full(pair.first, pair.second))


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
    from tabletop_tools.dnd.studies import encounters  # A plain duel needs no simulator.

    a, b = (
        it.model_copy(update={"name": name, "ally": None})
        for it, name in zip((first, second), PLACES, strict=True)
    )
    return encounters.solve(
        Lineup.model_construct(party=(a,), monsters=(b,), order=PLACES, seed=SEED, distance=SQUARE)
    )


def summary(fight: Duel, full: Encounter | None) -> pd.DataFrame:
    """The figures with everything played, and then the chance with the usual attacks alone."""
    rows = list(as_played(fight, full).summary().itertuples(index=False, name=None))
    if full:
        rows += [("usual_win_probability", fight.win_probability)]
    return pd.DataFrame(rows, columns=["quantity", "value"])


def _without_crits(attacker: StatBlock, target: StatBlock) -> Chances:
    """A turn as the article averages it: only the hits that are not crits count."""

    def ordinary(attack: Attack) -> Attack:
        if attack.save:
            return attack
        hit, crit = hit_and_crit(attack, target)
        change = {"to_hit": None, "hit_chance": hit - crit, "crit_range": NEVER}
        counted = dict.fromkeys(["advantage", "disadvantage", "lucky", "to_hit_dice"], None)
        return attack.model_copy(update=change | counted)

    attacks = tuple(map(ordinary, attacker.attacks))
    return turn_damage(attacker.model_copy(update={"attacks": attacks}), target)


def answer(p: DndDuel, fight: Duel, full: Encounter | None) -> str:
    a, b = map(esc, p.names)
    pair = p.first, p.second
    played = as_played(fight, full)
    costs = f"""On average the duel lasts {played.mean_rounds:,.1f} rounds and costs {a}
        {played.hp_lost_mean:,.1f} of {plural(played.total_hp, "hit point")}."""
    limits = esc(
        f"{statblocks.defences(pair[:1], pair[1:])} They start toe to toe, with no initiative. "
        + statblocks.omissions(pair)
    )
    unplayed = [
        f"{name}'s {esc(listing(features))}"
        for name, combatant in zip((a, b), pair, strict=True)
        if (features := combatant.beyond_a_duel)
    ]
    if not full:
        return paragraphs(
            f"Acting first, {a} beats {b} **{pct(fight.win_probability)}** of the time. {costs}",
            f"This is exact. {limits}",
        )
    return paragraphs(
        f"""Acting first, {a} beats {b} **{estimate(full.win_probability)}** of the time in the full
        fight (simulated with seed {duels.SEED}; standard error {100 * full.std_error:.2g}
        points). {costs}""",
        f"""The notebook's exact sums use only the usual attacks. Left out of them:
        {listing(unplayed, between="; ")}. In that simpler duel, {a} wins
        {pct(fight.win_probability)} of the time.""",
        limits,
    )
