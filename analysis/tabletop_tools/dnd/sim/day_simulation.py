"""Many plays of one day. All take a step together, and those that are lost drop out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.sim.records import Creature
from tabletop_tools.dnd.sim.rules import adventuring_day as s
from tabletop_tools.dnd.sim.rules import fights as f
from tabletop_tools.dnd.sim.rules.fights import Counts
from tabletop_tools.dnd.sim.setup import CreatureCache, set_out
from tabletop_tools.dnd.sim.simulation import Player

MAX_ROUNDS = 200
"""A fight that goes on longer ends the day, which is then neither won nor lost."""


def players(lineups: Sequence[Lineup], reuse: bool = False) -> list[Player]:
    """For the fights of one party's day, which must all know what any could leave on a hero."""
    cached, found = CreatureCache(), []
    lingering = cached.lingering(lineups)
    for lineup in lineups:
        fight = set_out(lineup, cached, lingering)
        fight.max_rounds, members = MAX_ROUNDS, lineup.members
        for me in fight.party.members:  # Even with no healing, it matters tomorrow who has lived.
            if me.counted and members[me.index].stats.death_saves is None:
                me.makes_death_saves = True
        found.append(Player(fight, cached, reuse=reuse))
    return found


def party_of(player: Player) -> list[Creature]:
    """The heroes and their allies, as listed."""
    return sorted(
        (me for me in player.fight.party.members if me.master is None), key=lambda me: me.index
    )


def plan(kinds: Sequence[int], sizes: Sequence[float], at: int, expected: int | None) -> list[int]:
    """What the party looks forward to at one step, up to its next long rest.

    It knows the fights that are listed, and their sizes; or else it expects so many, all alike.
    """
    done = [*takewhile(s.LONG_REST.__ne__, reversed(kinds[:at]))].count(s.FIGHT)
    start = at + (kinds[at] != s.FIGHT)
    listed = takewhile(
        lambda it: it[0] != s.LONG_REST, zip(kinds[start:], sizes[start:], strict=True)
    )
    ahead = [(1 if expected else size) * (kind == s.FIGHT) for kind, size in listed]
    ahead += [1] * (expected or not any(ahead))
    fights = [n for n, size in enumerate(ahead) if size]
    ahead = ahead[: 1 + (fights[: max(1, expected - done)] if expected else fights)[-1]]
    unit = s.ONE_FIGHT / ahead[fights[0]]
    before_a_rest = max(s.ONE_FIGHT, round(unit * sum(takewhile(bool, ahead))))
    return [kinds[at], round(unit * sum(ahead)), before_a_rest, ahead.count(0)]


@dataclass(frozen=True)
class Tally:
    """One step, summed over the days that `reached` it. The last two are of those that go on."""

    reached: int
    won: int
    wiped: int
    someone_drops: int
    rounds: int
    someone_lost: int
    states: Counts
    """A row for each hero. The lost have nothing."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(**{name: mine + vars(other)[name] for name, mine in vars(self).items()})


def _take(hosts: Sequence[Player], step: list[int], states: Counts, seed: int) -> Counts:
    """Deal the days out among the hosts, at random. Returns the count by fight."""
    rng = np.random.default_rng(seed)
    dealt = rng.integers(len(hosts), size=len(states))
    by_fight = np.zeros((len(states), f.LUCK), np.int64)
    for n in np.unique(dealt):
        rows = np.flatnonzero(dealt == n)
        some = states[rows].reshape(-1, states.shape[-1])
        by_fight[rows] = hosts[n](int(rng.integers(2**32)), len(rows), np.array([step]), some)[0]
        states[rows] = some.reshape(len(rows), *states.shape[1:])
    return by_fight


def play(
    kinds: Sequence[int],
    sizes: Sequence[float],
    hosts: Sequence[Sequence[Player]],
    expected: int | None,
    days: int,
    seed: int,
) -> list[Tally]:
    """Each step has one or more fights to be played in. For a rest, any with the party will do."""
    party = party_of(hosts[0][0])
    width = s.POOLS + max(len(me.full) + len(me.lingering) for me in party)
    states = np.zeros((days, len(party), width), np.int64)
    seeds = iter(np.random.SeedSequence(seed).generate_state(2 * len(kinds)).tolist())
    ahead = plan(kinds, sizes, 0, expected)[1:] if kinds[0] == s.FIGHT else [0, 0, 0]
    _take(hosts[0][:1], [s.START, *ahead], states, 0)
    tallies = []
    for at, here in enumerate(hosts):
        step = plan(kinds, sizes, at, expected)
        if at and kinds[at] == s.FIGHT:
            _take(here[:1], [s.GET_READY, *step[1:]], states, next(seeds))
        by_fight = _take(here, step, states, next(seeds))
        endings = by_fight[:, f.ENDING]
        states = states[endings == f.WON]
        lost = states[:, :, s.LOST]
        tallies.append(
            Tally(
                reached=len(endings),
                won=len(states),
                wiped=int(np.sum(endings == f.WIPED)),
                someone_drops=int(np.count_nonzero(by_fight[:, f.DROPS])),
                rounds=int(by_fight[:, f.ROUNDS].sum()),
                someone_lost=int(lost[:, [me.counted for me in party]].any(axis=1).sum()),
                states=(states * (1 - lost[:, :, None])).sum(axis=0),
            )
        )
    return tallies
