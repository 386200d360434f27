"""One against one, exactly. Each side's damage is independent, so a duel is a race."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice import Chances, Roll, certain, floored, mean_and_sd, mixed
from tabletop_odds.dnd.results import NEGLIGIBLE, Result
from tabletop_odds.inputs.errors import InputError

MAX_MEAN_ROUNDS = 10_000
MIN_CHANCE_OF_DAMAGE = 0.002
SEED = 1
MAX_ROUNDS = 20_000
PAST_THE_LIMIT = f"this fight runs past the limit of {MAX_ROUNDS:,} rounds. Raise the damage."
PLACES = ("first", "second")
_DUST = 1e-40
"""Totals less likely than this are dropped, which keeps a long duel quick."""


class Duellist(NamedTuple):
    """`turn` is the chance of each damage that it deals to the other in one turn."""

    name: str
    hp: int
    turn: Chances


def attack(hit: float, crit: float, damage: Roll) -> Chances:
    """The chance of each damage from one attack. `hit` includes `crit`, which doubles the dice."""
    ordinary, critical = floored(damage), floored(damage.doubled())
    return mixed((1 - hit) * certain(), (hit - crit) * ordinary, crit * critical)


class Total(NamedTuple):
    """A side's damage after a round: the chance that it has just reached its target, and the
    chances of the totals that are still short of it, from `lowest` up."""

    reached: float = 0.0
    lowest: int = 0
    short: Chances = certain()


def running_total(turn: Chances, hp: int) -> Iterator[Total]:
    at_least = np.cumsum(turn[::-1])[::-1][1 : hp + 1]
    finishes = np.zeros(hp)
    finishes[hp - len(at_least) :] = at_least[::-1]
    _, lowest, short = Total()
    while True:
        reached = float(short @ finishes[lowest : lowest + len(short)])
        short = np.convolve(short, turn[:hp])[: hp - lowest]
        [live] = np.nonzero(short > _DUST)
        if len(live):
            lowest, short = lowest + live[0], short[live[0] : live[-1] + 1]
        else:
            short = np.zeros(1)
        yield Total(reached, lowest, short)


def reach_chances(turn: Chances, hp: int, rounds: int) -> Chances:
    """The chance of first reaching `hp` damage in rounds 1, 2, ..."""
    chances = np.zeros(rounds)
    for index, total in enumerate(islice(running_total(turn, hp), rounds)):
        chances[index] = total.reached
        if total.short.sum() < NEGLIGIBLE**2:
            break
    return chances


def race(first: Chances, second: Chances) -> tuple[Chances, Chances]:
    """Each side's chance to win in each round, from its chance to finish then.

    The first side strikes before the second's turn, so it need only survive the round before.
    """
    first_short, second_short = (np.maximum(0, 1 - np.cumsum(side)) for side in (first, second))
    return first * np.append(1, second_short[:-1]), second * first_short


@dataclass(frozen=True, eq=False, repr=False)
class Duel(Result):
    """A solved duel. Pairs hold the first combatant's value, then the second's."""

    first: Duellist
    second: Duellist
    reaches: tuple[Chances, Chances]
    wins: tuple[Chances, Chances]

    @property
    def turn_damage(self) -> tuple[Chances, Chances]:
        return self.first.turn, self.second.turn

    @property
    def usual_win_probability(self) -> float:
        """With the usual attacks alone."""
        return float(self.wins[0].sum())

    @property
    def length_in_half_rounds(self) -> tuple[float, float]:
        """Mean and standard deviation of turns / 2, the article's measure of length."""
        turns = np.column_stack(self.wins).ravel()
        return mean_and_sd(turns, np.arange(1, len(turns) + 1) / 2)

    @property
    def rounds_shown(self) -> int:
        """Enough rounds to see 99.9% of duels end."""
        return max(3, int(np.searchsorted(np.cumsum(self.wins[0] + self.wins[1]), 0.999)) + 1)


def check_that_it_ends(a: Duellist, b: Duellist) -> None:
    pace = max(
        np.minimum(np.arange(len(me.turn)), foe.hp) @ me.turn / foe.hp
        for me, foe in [(a, b), (b, a)]
    )
    if pace == 0:
        raise InputError(
            "this duel cannot end: neither side's usual attacks can damage the other. "
            "Check their attacks and immunities; dnd_encounter also plays their actions."
        )
    if pace < 1 / MAX_MEAN_ROUNDS or 1 - a.turn[0] * b.turn[0] < MIN_CHANCE_OF_DAMAGE:
        raise InputError(
            f"this fight is too slow: the limits are {MAX_MEAN_ROUNDS:,} rounds on average and a "
            f"{MIN_CHANCE_OF_DAMAGE:.1%} chance of damage a round. Raise the damage or hit chance."
        )


def fight_it_out(
    a: Duellist,
    b: Duellist,
    surprised: int | None = None,
    max_rounds: int | None = None,
    reached: Callable[[float], object] = float,
) -> tuple[Duel, Chances]:
    """The duel as `a`, who acts first, sees it; and the damage that `b` has taken at the end.

    `reached` is told what share of the work is done.
    """
    totals = [running_total(a.turn, b.hp), running_total(b.turn, a.hp)]
    if surprised is not None:
        totals[surprised] = chain([Total()], totals[surprised])
    taken, dealt, rounds, before = np.zeros(a.hp + 1), np.zeros(b.hp + 1), [], Total()
    for ours, theirs in zip(*totals, strict=True):
        taken[before.lowest :][: len(before.short)] += ours.reached * before.short
        dealt[ours.lowest :][: len(ours.short)] += theirs.reached * ours.short
        wins = ours.reached * before.short.sum(), theirs.reached * ours.short.sum()
        rounds.append((ours.reached, theirs.reached, *wins))
        before = theirs
        if ours.short.sum() * theirs.short.sum() < NEGLIGIBLE:
            break
        if len(rounds) == max_rounds:
            raise InputError(PAST_THE_LIMIT)
        reached(max(ours.lowest / b.hp, theirs.lowest / a.hp))
    a_reach, b_reach, a_wins, b_wins = np.array(rounds).T
    taken[-1], dealt[-1] = b_wins.sum(), a_wins.sum()
    ends = np.append(0, a_wins + b_wins)
    assert abs(ends.sum() - 1) < 1e-9, "more than the negligible tail was lost"
    win = min(1.0, float(a_wins.sum()))
    by_round = (a_reach, b_reach), (a_wins, b_wins)
    return Duel(win, ends, taken, a.hp, 0.0, a, b, *by_round), dealt


def solve(a: Duellist, b: Duellist) -> Duel:
    """`a` acts first."""
    check_that_it_ends(a, b)
    return fight_it_out(a, b)[0]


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
