"""Every seat learns what wins against the others, and targets move until all are even."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import softmax

from tabletop_tools.dungeon.engine.board import LEVELS, World
from tabletop_tools.dungeon.engine.play import MAX_TURNS
from tabletop_tools.dungeon.engine.records import BANDS, Array
from tabletop_tools.dungeon.plans import simulation
from tabletop_tools.dungeon.plans.plans import ALL_SPELLS, LAST_STRETCHES, ROUTES, Plan, priced

RUNS, ROUNDS, GAMES = 4, 22, 1_200
"""Two heroes who want the same rooms can settle it in more than one way, so a table is learnt
several times over, and the results are averaged."""
EAGERNESS, MEMORY, DOUBT, FAINTEST, NEGLIGIBLE = 16, 0.95, 40, -7, 0.08
"""Log odds gained by a sure win, and the share of them kept from batch to batch; games' worth of
belief that an option is ordinary; the lowest log odds, so that an option can come back; and the
share under which it is dropped in the end."""

ALIKE = 1.25
"""Seats of one class, with targets within this factor, might have learnt each other's ways."""

WIDER = (0, -1, 1)
"""In the first quarter, or the last: the same levels, a shallower one too, or a deeper."""
HOMEWARD_FROM = (1, 2, 3, BANDS)
THRIFT = (0.25, 0.5, 1)
"""The price of a turn when going back, as a share of what a turn must earn to win on time."""
RESTS = ((0, 0, 0, 0), (ALL_SPELLS,) * 4, (ALL_SPELLS,) * 3 + (2,), (8, 6, 4, 2), (4, 4, 2, 2))

BOOKS = ((2, 0), (3, 0), (2, 1))
"""A wizard's thirds of the better spell, and teleports."""

CHOICES = {
    "levels": ROUTES,
    "opening": WIDER,
    "finish": WIDER,
    "homeward": HOMEWARD_FROM,
    "thrift": THRIFT,
    "rest": RESTS,
    "book": BOOKS,
    "last stretch": LAST_STRETCHES,
}
Odds = list[Array]
"""For each choice, a share for each option."""


def widened(levels: tuple[int, ...], way: int) -> tuple[int, ...]:
    extra = levels[0] - 1 if way < 0 else levels[-1] + way
    return tuple(level for level in LEVELS if level in levels or level == extra)


_RANKS = np.array(
    [[[simulation.ranks((widened(r, way),))] for way in WIDER] for r in ROUTES], np.int8
)


@lru_cache(maxsize=64)
def _pace(world: World, name: str, target: int) -> float:
    """The turns of a lucky solo game."""
    plans = (Plan((route,), 10, rest=True) for route in ROUTES)
    played = (simulation.solo(world, name, plan, 60, "pace", MAX_TURNS, target) for plan in plans)
    return min(float(np.quantile(turns, 0.3)) for turns in played)


class Seat:
    """One seat, and its odds on its options."""

    def __init__(self, world: World, name: str, target: int) -> None:
        self.name, self.target, self.pace = name, target, _pace(world, name, target)
        self.rules = [priced(share * target / self.pace) for share in THRIFT]
        self.log_odds = [
            np.zeros(len(options) if name == "wizard" or choice not in {"rest", "book"} else 1)
            for choice, options in CHOICES.items()
        ]
        self._heroes = simulation.together(
            [simulation.seated(world, name, Plan((r,)), target) for r in ROUTES]
        )

    def odds(self, settled: bool = True) -> Odds:
        shares = [softmax(log_odds) for log_odds in self.log_odds]
        kept = [s * (s >= min(NEGLIGIBLE * settled, s.max())) for s in shares]
        return [s / s.sum() for s in kept]

    def heroes(self, picks: list[Array]) -> Array:
        """A hero for each game, who takes the options picked for it."""
        route, opening, finish, homeward, thrift, rest, book, stretch = picks
        heroes = simulation.copies(self._heroes, route)
        heroes["target"] = self.target
        heroes["rank"][:, :, 0] = _RANKS[route, opening]
        heroes["rank"][:, :, -1] = _RANKS[route, finish]
        heroes["homeward"] = np.arange(BANDS) >= np.array(HOMEWARD_FROM)[homeward, None, None]
        heroes["least"], heroes["rest"] = np.array(self.rules)[thrift], np.array(RESTS)[rest]
        heroes["thirds"], heroes["teleports"] = np.array(BOOKS)[book].T
        heroes["last_stretch"] = np.array(LAST_STRETCHES)[stretch] * self.target
        return heroes

    def learn(self, picks: list[Array], won: Array) -> None:
        for log_odds, picked in zip(self.log_odds, picks, strict=True):
            gains = np.bincount(picked, won - won.mean(), len(log_odds))
            log_odds *= MEMORY
            log_odds += EAGERNESS * gains / (np.bincount(picked, minlength=len(log_odds)) + DOUBT)
            log_odds[:] = np.maximum(log_odds - log_odds.max(), FAINTEST).round(6)


def _alike(seats: list[tuple[str, int]]) -> list[list[int]]:
    """Each seat's group. A group's first seat has its lowest target."""
    groups: dict[int, list[int]] = {}
    group: list[int] = []
    for place in sorted(range(len(seats)), key=seats.__getitem__):
        (name, target), (first_name, lowest) = seats[place], seats[(group or [place])[0]]
        if name != first_name or target > ALIKE * lowest:
            group = []
        group.append(place)
        groups[place] = group
    return [groups[place] for place in range(len(seats))]


@dataclass(frozen=True)
class LearningRun:
    """One table of players, who learn from one another."""

    world: World
    seats: list[Seat]

    def _picks(self, odds: list[Odds], games: int, purpose: str) -> list[list[Array]]:
        random = np.random.default_rng(simulation.seed_for(purpose)).random
        return [[s.cumsum()[:-1].searchsorted(random(games), "right") for s in own] for own in odds]

    def _wins(self, heroes: list[Array], purpose: str) -> Array:
        picks = np.arange(len(heroes) * len(heroes[0])).reshape(len(heroes), -1).T
        won: Array = simulation.play(self.world, simulation.together(heroes), picks, purpose)["won"]
        return won

    def alike(self, place: int) -> list[int]:
        """The seats that swap habits with this one, and itself."""
        return _alike([(seat.name, seat.target) for seat in self.seats])[place]

    def _swapped(self, picks: list[list[Array]]) -> list[list[Array]]:
        """Like seats take turns at their ways, since it was luck who learnt the best one."""
        swapped = []
        for place in range(len(picks)):
            group, games = self.alike(place), np.arange(len(picks[place][0]))
            whose = (group.index(place) + games) % len(group)
            swapped.append(list(np.array([picks[other] for other in group])[whose, :, games].T))
        return swapped

    def affordable(self, games: int) -> int:
        return simulation.affordable(games, min(seat.pace for seat in self.seats))

    def practise(self, purpose: str) -> Array:
        """One batch of learning. Gives each seat's share of it, which like seats have in common."""
        odds = [seat.odds(settled=False) for seat in self.seats]
        picks = self._picks(odds, self.affordable(GAMES), purpose)
        won = self._wins([s.heroes(p) for s, p in zip(self.seats, picks, strict=True)], purpose)
        for seat, picked, wins in zip(self.seats, picks, won.T, strict=True):
            seat.learn(picked, wins)
        return np.array([won[:, self.alike(place)].mean() for place in range(len(self.seats))])

    def wins(self, games: int, purpose: str, instead: dict[int, Plan] | None) -> Array:
        """Each seat's wins in some games. A seat may follow a fixed plan `instead`."""
        odds, wins = [seat.odds() for seat in self.seats], np.zeros(len(self.seats))
        for first in range(0, games, simulation.BATCH):
            count, dice = min(simulation.BATCH, games - first), f"{purpose} {first}"
            picks = self._swapped(self._picks(odds, count, dice))
            heroes = [seat.heroes(own) for seat, own in zip(self.seats, picks, strict=True)]
            for place, plan in (instead or {}).items():
                seat = self.seats[place]
                heroes[place][:] = simulation.seated(self.world, seat.name, plan, seat.target)
            wins += self._wins(heroes, dice).sum(axis=0)
        return wins


class Seating:
    """Some learning runs with the same seats."""

    def __init__(self, world: World, names: tuple[str, ...], targets: tuple[int, ...]) -> None:
        self.names, self.targets = names, targets
        seats = list(zip(names, targets, strict=True))
        self.runs = [LearningRun(world, [Seat(world, *s) for s in seats]) for _ in range(RUNS)]

    def aim_at(self, targets: tuple[int, ...]) -> None:
        self.targets = targets
        for run in self.runs:
            for seat, target in zip(run.seats, targets, strict=True):
                seat.target = target

    def practise(self, purpose: str) -> Array:
        rates = [run.practise(f"{purpose} {n}") for n, run in enumerate(self.runs)]
        mean: Array = np.mean(rates, axis=0)
        return mean

    def wins(self, games: int, purpose: str, instead: dict[int, Plan] | None = None) -> Array:
        """By learning run and seat, with the games shared out among the runs."""
        shares = enumerate(zip(self.runs, games_by_run(games), strict=True))
        return np.array([run.wins(count, f"{purpose} {n}", instead) for n, (run, count) in shares])


def games_by_run(games: int) -> list[int]:
    return [len(range(run, games, RUNS)) for run in range(RUNS)]


@lru_cache(maxsize=64)
def settle(
    world: World, names: tuple[str, ...], targets: tuple[int, ...], purpose: str = "learn"
) -> Seating:
    """Learn from nothing. The dice go by `purpose` alone, so a table always learns the same."""
    table = Seating(world, names, targets)
    for number in range(ROUNDS):
        table.practise(f"{purpose} {number}")
    return table


CLOSE_ENOUGH, TRIES, TRIAL_GAMES = 0.018, 5, 20_000
"""The search aims well inside the three points that are promised, to leave room for luck."""
RESPONSE = 0.35
"""Roughly the share by which a target must rise to cut its seat's odds by a factor of e."""


def _unit(world: World, target: int) -> int:
    """The step of a round target: 500 gp, or less for a short game, but never less than a coin."""
    coin = math.gcd(*(card.gp for _, treasures in world.cards.values() for card in treasures))
    return max(next((n for n in (500, 250, 100, 50, 10) if 12 * n <= target), 1), min(coin, 500), 1)


def _rough(world: World, names: tuple[str, ...], given: tuple[int, ...]) -> Array:
    """Learn targets and plans together. Winners need more and losers less, and then all shrink
    until nobody needs more than at first."""
    table, targets = Seating(world, names, given), np.array(given, float)
    for number in range(ROUNDS):
        rates = table.practise(f"rough {number}") + 0.01
        targets *= np.clip(rates / rates.mean(), 0.3, 3) ** (RESPONSE * min(1, 6 / (number + 1)))
        targets /= (targets / given).max()
        table.aim_at(tuple(math.ceil(target - 1e-6) for target in targets))
    return targets.round(3)


def _rounded(world: World, targets: Array) -> tuple[int, ...]:
    units = [_unit(world, round(target)) for target in targets]
    return tuple(max(1, round(t / unit)) * unit for t, unit in zip(targets, units, strict=True))


def _gaps(table: Seating) -> Array:
    games = table.runs[0].affordable(TRIAL_GAMES)
    rates = table.wins(games, "handicap").sum(axis=0) / games
    gaps: Array = rates - rates.mean()
    return gaps


def _neighbours(
    world: World, targets: tuple[int, ...], gaps: Array, anchor: int
) -> list[tuple[int, ...]]:
    """Targets that move one seat towards fair, the likeliest first; by half a step if need be."""
    share, options = 1 / len(targets), []
    for place, (target, gap) in enumerate(zip(targets, gaps, strict=True)):
        unit = _unit(world, target)
        for change in {unit * n // 2 for n in (1, 2, 4, 6, 10) if unit == 500 or n > 1}:
            moved = target + int(math.copysign(change, gap))
            if moved > 0 and place != anchor:
                lost = math.log(moved / target) / RESPONSE * share * (1 - share)
                after = gaps + lost / (len(targets) - 1)
                after[place] = gap - lost
                guess = np.abs(after).max() + np.abs(after).mean() + 0.01 * (moved % unit > 0)
                options.append((round(guess, 9), (*targets[:place], moved, *targets[place + 1 :])))
    return [option for _, option in sorted(options)]


def fair_targets(world: World, names: tuple[str, ...], given: tuple[int, ...]) -> Seating:
    """The fairest table found. Each that is tried learns from nothing, as a rerun of it would.

    Seats of one class all start from the lowest target that any of them was given.
    """
    lowest = dict(sorted(zip(names, given, strict=True), reverse=True))
    start = tuple(lowest[name] for name in names)
    rough = _rough(world, names, start)
    anchor, rounded = int((rough / start).argmax()), _rounded(world, rough)
    targets, tried = (*rounded[:anchor], start[anchor], *rounded[anchor + 1 :]), {}
    for _ in range(TRIES):
        tried[targets] = _gaps(settle(world, names, targets))
        best = min(tried, key=lambda option: np.abs(tried[option]).max())
        untried = [t for t in _neighbours(world, best, tried[best], anchor) if t not in tried]
        if np.abs(tried[best]).max() <= CLOSE_ENOUGH or not untried:
            break
        targets = untried[0]
    near = np.allclose(best, given, rtol=0.1)
    already = near and np.abs(_gaps(settle(world, names, given))).max() <= CLOSE_ENOUGH
    return settle(world, names, given if already else best)
