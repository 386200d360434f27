"""Many plays of one fight, counted. The result depends on the seed, and not on the cores."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dice import std_error
from tabletop_odds.inputs.errors import InputError
from tabletop_tools import parallel
from tabletop_tools.dnd.model.lineups import ALLIES, SIDES, Lineup
from tabletop_tools.dnd.model.results import Blows, Encounter, Fate, Spending
from tabletop_tools.dnd.sim.records import LUCKS, MAX_ROUNDS, ROUNDS_TRACKED, Fight
from tabletop_tools.dnd.sim.rules import adventuring_day
from tabletop_tools.dnd.sim.rules import fights as f
from tabletop_tools.dnd.sim.rules.fights import Counts
from tabletop_tools.dnd.sim.rules.roller import Roller
from tabletop_tools.dnd.sim.setup import CreatureCache, build, set_out, unpack
from tabletop_tools.parallel import progress

MAX_UNFINISHED = 0.01
TRIAL_FIGHTS = 20
"""The first batch is small. It shows how long the fights are, and whether they end at all."""
BATCH_TURNS = 40_000

Batch = tuple[Counts, Counts]
ALONE = np.array(
    [[adventuring_day.ALONE, adventuring_day.ONE_FIGHT, adventuring_day.ONE_FIGHT, 0]], np.int64
)
_NO_STATES = np.zeros((0, 1), np.int64)
_UNCOMPILED = threading.Lock()
"""Fights that are not packed share their records, so only one can be played at a time."""


class TooLongError(InputError):
    """The fight would end, but not within the simulator's limit."""


class Player:
    """Plays one fight many times, compiled if it can be. `cores` is how many may call it.

    One that is to `reuse` its memory is quicker for small batches, and must keep to one thread.
    """

    def __init__(
        self, fight: Fight, cached: CreatureCache, wait: bool = True, reuse: bool = False
    ) -> None:
        from tabletop_tools.dnd.sim.jit import compiled  # slow to import

        self.fight, self._compiled, packed = fight, compiled.player(wait), cached.packed(fight)
        self._memory = repeat(packed.placed()).__next__ if reuse else packed.placed
        self._shape = len(fight.creatures), f.SPENT + max(len(me.full) for me in fight.creatures)
        self.cores = parallel.cores() if self._compiled else 1

    def __call__(
        self, seed: int, size: int, plan: Counts = ALONE, states: Counts = _NO_STATES
    ) -> Batch:
        """The counts of so many plays. As a step of a day, it changes the `states`."""
        width = f.WIDTH if self.fight.luck else f.LUCK
        counts = np.zeros((size, width), np.int64), np.zeros(self._shape, np.int64)
        if self._compiled:
            words = self._memory()
            self._compiled(words.ctypes.data, seed, *counts, plan, states)
        else:
            with _UNCOMPILED:
                unpack(self.fight, Roller())
                self.fight.roller, self.fight.sized = Roller(seed), False
                adventuring_day.play_many(self.fight, *counts, plan, states)
        return counts


def _batches(play: Player, fights: int, seed: int) -> Iterator[Batch]:
    seeds = np.random.SeedSequence(seed)
    trial = play(int(seeds.generate_state(1)[0]), min(fights, TRIAL_FIGHTS))
    yield trial
    rounds = np.where(trial[0][:, f.ENDING] == f.STUCK, MAX_ROUNDS, trial[0][:, f.ROUNDS])
    size = max(1, int(BATCH_TURNS / max(1.0, rounds.mean()) / len(play.fight.creatures)))
    sizes = [min(size, fights - done) for done in range(TRIAL_FIGHTS, fights, size)]
    pool = ThreadPoolExecutor(play.cores)
    try:
        yield from pool.map(play, seeds.generate_state(len(sizes) + 1)[1:].tolist(), sizes)
    finally:
        pool.shutdown(cancel_futures=True)


def _refusal(endings: Counts) -> InputError:
    share = endings[f.STUCK :].sum() / endings.sum()
    if endings[f.OUT_OF_REACH] == endings[f.STUCK :].max():
        return InputError(
            f"this fight cannot end: in {share:.0%} of simulated fights nobody could get at a foe. "
            "Check speeds, flight, ranges and the room."
        )
    if endings[f.STUCK] >= endings[f.TOO_LONG]:
        return InputError(
            f"this fight cannot end: {share:.0%} of simulated fights "
            f"were stuck after {MAX_ROUNDS:,} rounds. Check immunities, healing, regeneration "
            "and who can reach whom."
        )
    return TooLongError(
        f"this fight runs past the limit of {MAX_ROUNDS:,} simulated rounds. Raise the damage, or "
        "lower the hit points."
    )


def _count(lineup: Lineup, fights: int, play: Player) -> Batch:
    batches, endings = [], np.zeros(f.OUT_OF_REACH + 1, np.int64)
    with progress(fights, "fights") as reached:
        for batch in _batches(play, fights, lineup.seed):
            batches.append(batch)
            endings += np.bincount(batch[0][:, f.ENDING], minlength=len(endings))
            if endings[f.STUCK :].sum() > min(MAX_UNFINISHED * fights, endings.sum() / 2):
                raise _refusal(endings)
            reached(endings.sum())
    by_fight, by_creature = zip(*batches, strict=True)
    return np.concatenate(by_fight), np.sum(by_creature, axis=0)


def get_ready() -> None:
    """Compile now, so that the processes of a survey need not each do it."""
    from tabletop_tools.dnd.sim.jit import compiled

    compiled.player(wait=True)


def simulate(
    lineup: Lineup, fights: int, reason: str, wait: bool = True, cached: CreatureCache | None = None
) -> Encounter:
    """Unless it may `wait` for the compiler, it plays the same fights more slowly, if need be."""
    cached = cached or CreatureCache()
    fight = build(lineup, cached=cached)
    for me in fight.creatures:
        me.hp_after = [0] * ROUNDS_TRACKED
    by_fight, by_creature = _count(lineup, fights, Player(fight, cached, wait))
    fates, spent, blows = [], [], []
    for me, member, means in zip(
        sorted(fight.creatures, key=lambda me: me.index),
        lineup.members,
        by_creature / fights,
        strict=False,  # reserves come last
    ):
        dropped, left, died, dealt, taken, *hp_after = means[: f.SPENT].tolist()
        died = died if me.makes_death_saves else np.nan
        side = SIDES[member.side] if me.counted else ALLIES
        fates.append(Fate(me.name, side, me.full_hp, dropped, left, died))
        blows.append(Blows(me.name, side, dealt, taken, hp_after))
        spent += [
            Spending(me.name, side, name, me.first_left[n], float(means[f.SPENT + n]))
            for n, name in enumerate(me.pools)
            if n and not me.recharges[n]
        ]
    total_hp = sum(me.first_hp for me in fight.party.members if me.counted)
    missing = np.maximum(0, total_hp - by_fight[:, f.HP_LEFT])
    endings = by_fight[:, f.ENDING]
    return Encounter(
        win_probability=float(np.mean(endings == f.WON)),
        ends_in_round=np.bincount(by_fight[:, f.ROUNDS]) / fights,
        damage_taken=np.bincount(by_fight[:, f.DAMAGE], minlength=total_hp + 1) / fights,
        after_healing=np.bincount(missing, minlength=total_hp + 1) / fights,
        total_hp=total_hp,
        std_error=std_error(int(np.sum(endings == f.WON)), fights),
        wipe_probability=float(np.mean(endings == f.WIPED)),
        no_drop_probability=float(np.mean(by_fight[:, f.DROPS] == 0)),
        no_drop_std_error=std_error(int(np.sum(by_fight[:, f.DROPS] == 0)), fights),
        fates=tuple(fates),
        method="simulated",
        reason=reason,
        unfinished_probability=float(np.mean(endings >= f.STUCK)),
        spent=tuple(spent),
        blows=tuple(blows),
        fled_probability=float(np.mean(by_fight[:, f.FLED] > 0)),
    )


TRIAL_ROUNDS = 100
"""A fight that goes on longer is neither won nor lost."""
FIRST_BATCH, BATCH = 50, 15
LUCKY_STOP = 1.02
"""An error that stops the play has been lucky too. The true one is this many times as large."""
RARE = 0.04
"""A chance that is nearer to 0 or 1 mostly stops with the first batch, which flatters nothing."""
ENOUGH_TO_FIT = 8
"""Of each outcome."""
_CACHED, _ONE_AT_A_TIME = CreatureCache(), threading.Lock()


class Trial(NamedTuple):
    """`damage_share` is what is lost at the end, and `taken_share` counts what was healed too.

    `std_error` is the largest of the three chances' errors.
    """

    win_probability: float
    someone_drops: float
    wipe: float
    std_error: float
    fights: int
    damage_share: float
    taken_share: float
    rounds: float
    someone_dies: float


def without_luck(happened: NDArray[np.bool_], luck: f.Counts) -> tuple[float, float]:
    """A chance and its standard error, after taking out what the dice's luck explains.

    Luck has a mean of 0, so the chance is where a line through the fights meets no luck at all.
    The error comes from how well that line foretells each fight when it is left out.
    """
    fights, count = len(happened), int(happened.sum())
    chance, error = count / fights, std_error(count, fights)
    if min(count, fights - count) < ENOUGH_TO_FIT:
        return chance, error
    spread = luck.std(axis=0)
    fair = np.abs(luck.mean(axis=0)) < 4 * spread / fights**0.5  # Others are too rare to judge.
    terms = np.column_stack([np.ones(fights), luck[:, fair] / spread[fair]])
    fit = np.linalg.inv(terms.T @ terms + 1e-6 * np.eye(terms.shape[1])) @ terms.T
    line, pull = fit @ happened, (terms * fit.T).sum(axis=1)
    misses = (happened - terms @ line) / np.maximum(1e-3, 1 - pull)
    closer = round(float(np.linalg.norm(fit[0] * misses)), 7)
    return (min(1.0, max(0.0, round(line[0], 7))), closer) if closer < error else (chance, error)


def _chances(by_fight: f.Counts) -> tuple[NDArray[np.float64], float]:
    """Of a win, a drop and a wipe, and the largest of their errors."""
    endings, luck = by_fight[:, f.ENDING], by_fight[:, f.LUCK : f.EARLY_LUCK]
    wiped, error = without_luck(endings == f.WIPED, luck)
    won, win_error = 1 - wiped, error
    if endings.max() > f.WIPED:
        won, win_error = without_luck(endings == f.WON, luck)
    dropped, drop_error = without_luck(by_fight[:, f.DROPS] > 0, by_fight[:, f.EARLY_LUCK :])
    chances = np.array([min(won, 1 - wiped), max(dropped, wiped), wiped])
    return chances, max(error, win_error, drop_error)


def unflattered(chances: NDArray[np.float64], fights: int) -> NDArray[np.float64]:
    """A chance p that stops the play as soon as it looks sure is short by (1 - 2p) / fights.

    The surer that another was all along, the less it had to do with stopping.
    """
    doubt = chances * (1 - chances)
    most = float(doubt.max())
    return chances if most < RARE else chances + (1 - 2 * chances) / fights * doubt / most


def trial(lineup: Lineup, fights: int = FIRST_BATCH, error: float | None = None) -> Trial:
    """Play this many fights, and then more until the three chances are within any `error`."""
    with _ONE_AT_A_TIME:
        _CACHED.tidy(monsters=16)
        fight = set_out(lineup, _CACHED)
        fight.max_rounds = TRIAL_ROUNDS
        fight.luck, fight.early_luck = [0.0] * 2 * LUCKS, [0.0] * 2 * LUCKS
        play = Player(fight, _CACHED, reuse=True)
    by_fight = play(lineup.seed % 2**32, fights)[0]
    chances, reached = _chances(by_fight)
    while error is not None and (reached := LUCKY_STOP * reached) > error:
        needed = len(by_fight) * ((reached / error) ** 2 - 1)
        more = play((lineup.seed + len(by_fight)) % 2**32, max(BATCH, int(0.6 * needed)))[0]
        by_fight = np.concatenate([by_fight, more])
        chances, reached = _chances(by_fight)
    won, drops, wipe = (unflattered(chances, len(by_fight)) if error else chances).tolist()
    total = sum(me.first_hp for me in fight.party.members if me.counted)
    left, taken, rounds = by_fight[:, [f.HP_LEFT, f.DAMAGE, f.ROUNDS]].mean(axis=0).tolist()
    dies = max(wipe, float(np.mean(by_fight[:, f.DEATHS] > 0)))
    lost = max(0.0, 1 - left / total)
    return Trial(won, drops, wipe, reached, len(by_fight), lost, taken / total, rounds, dies)


def damage_dealt(lineup: Lineup, rounds: int, fights: int) -> float:
    """The mean damage to the first monster in so many rounds."""
    cached = CreatureCache()
    fight = set_out(lineup, cached)
    fight.max_rounds, target = rounds, fight.monsters.members[0]
    by_creature = Player(fight, cached)(lineup.seed % 2**32, fights)[1]
    return float(target.first_hp - by_creature[target.index, f.LEFT] / fights)
