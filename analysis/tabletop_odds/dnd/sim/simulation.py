"""Many plays of one fight, counted. The result depends on the seed, and not on the cores."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tabletop_odds import parallel
from tabletop_odds.dice.distribution import std_error
from tabletop_odds.dnd.model.lineups import SIDES, Lineup
from tabletop_odds.dnd.model.results import Encounter, Fate, Spending
from tabletop_odds.dnd.sim import fights as f
from tabletop_odds.dnd.sim.building import Shelf, build
from tabletop_odds.dnd.sim.fights import Counts
from tabletop_odds.dnd.sim.records import MAX_ROUNDS, Fight
from tabletop_odds.dnd.sim.table import Table
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.progress import progress

MAX_UNFINISHED = 0.01
TRIAL_FIGHTS = 20
"""The first batch is small. It shows how long the fights are, and whether they end at all."""
BATCH_TURNS = 40_000

Batch = tuple[Counts, Counts]
Play = Callable[[int, int], Batch]


def player(fight: Fight, shelf: Shelf, wait: bool = True) -> tuple[Play, int]:
    """A function from a seed and a number of fights to their counts, and how many may run it."""
    from tabletop_odds.dnd.sim import compiled  # slow to import

    shape = len(fight.creatures), f.SPENT + max(len(me.full) for me in fight.creatures)
    play_batch, packed = compiled.player(wait), shelf.packed(fight)

    def play(seed: int, size: int) -> Batch:
        counts = np.zeros((size, f.WIDTH), np.int64), np.zeros(shape, np.int64)
        if play_batch:
            words = packed.placed()
            play_batch(words.ctypes.data, seed, *counts)
        else:
            fight.table = Table(seed)
            f.play_many(fight, *counts)
        return counts

    return play, parallel.cores() if play_batch else 1


def _batches(fight: Fight, play: Play, cores: int, fights: int, seed: int) -> Iterator[Batch]:
    seeds = np.random.SeedSequence(seed)
    trial = play(int(seeds.generate_state(1)[0]), min(fights, TRIAL_FIGHTS))
    yield trial
    rounds = np.where(trial[0][:, f.ENDING] == f.STUCK, MAX_ROUNDS, trial[0][:, f.ROUNDS])
    size = max(1, int(BATCH_TURNS / rounds.mean() / len(fight.creatures)))
    sizes = [min(size, fights - done) for done in range(TRIAL_FIGHTS, fights, size)]
    pool = ThreadPoolExecutor(cores)
    try:
        yield from pool.map(play, seeds.generate_state(len(sizes) + 1)[1:].tolist(), sizes)
    finally:
        pool.shutdown(cancel_futures=True)


def _refusal(lineup: Lineup, endings: Counts) -> InputError:
    if endings[f.STUCK] >= endings[f.TOO_LONG]:
        return InputError(
            f"this fight cannot end: {endings[f.STUCK] / endings.sum():.0%} of simulated fights "
            f"were stuck after {MAX_ROUNDS:,} rounds. Check immunities, healing and regeneration."
        )
    return InputError(
        f"this fight runs past the limit of {MAX_ROUNDS:,} simulated rounds. Raise the damage"
        + ("." if lineup.obstacles else ", or use method: exact.")
    )


def _count(lineup: Lineup, fight: Fight, fights: int, play: Play, cores: int) -> Batch:
    batches, endings = [], np.zeros(f.TOO_LONG + 1, np.int64)
    with progress(fights, "fights") as reached:
        for batch in _batches(fight, play, cores, fights, lineup.seed):
            batches.append(batch)
            endings += np.bincount(batch[0][:, f.ENDING], minlength=len(endings))
            if endings[f.STUCK :].sum() > min(MAX_UNFINISHED * fights, endings.sum() / 2):
                raise _refusal(lineup, endings)
            reached(endings.sum())
    by_fight, by_creature = zip(*batches, strict=True)
    return np.concatenate(by_fight), np.sum(by_creature, axis=0)


def get_ready() -> None:
    """Compile now, so that the processes of a survey need not each do it."""
    from tabletop_odds.dnd.sim import compiled

    compiled.player(wait=True)


def simulate(lineup: Lineup, fights: int, reason: str, wait: bool = True) -> Encounter:
    """Unless it may `wait` for the compiler, it plays the same fights more slowly, if need be."""
    shelf = Shelf()
    fight = build(lineup, shelf=shelf)
    by_fight, by_creature = _count(lineup, fight, fights, *player(fight, shelf, wait))
    fates, spent = [], []
    for me, member, means in zip(
        fight.creatures,
        lineup.members,
        by_creature / fights,
        strict=False,  # reserves come last
    ):
        dropped, left, died = means[: f.SPENT].tolist()
        died = died if me.makes_death_saves else np.nan
        fates.append(Fate(me.name, SIDES[member.side], me.first_hp, dropped, left, died))
        spent += [
            Spending(me.name, SIDES[member.side], name, me.full[n], float(means[f.SPENT + n]))
            for n, name in enumerate(me.pools)
            if n and not me.recharges[n]
        ]
    total_hp = sum(me.first_hp for me in fight.party.members if me.master is None)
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
        fates=tuple(fates),
        method="simulated",
        reason=reason,
        unfinished_probability=float(np.mean(endings >= f.STUCK)),
        spent=tuple(spent),
    )
