"""`make bench`: the solvers beside their peers. Every repeat starts from plain dicts."""

import math
import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import peers
import reader
import simulator

from tabletop_odds import dnd

PROGRAM = Path(sys.executable).with_name("tabletop-odds")
HERO, DRAGON = (300, 19, 8, 9, 1, 8, 5), (256, 19, 3, 14, 2, 10, 8)
FOUR = [
    (44, 18, 2, 7, 1, 8, 4),
    (44, 16, 2, 6, 1, 6, 3),
    (38, 15, 1, 7, 2, 8, 4),
    (34, 13, 1, 7, 2, 10, 0),
]
OGRES = [(59, 11, 1, 6, 2, 8, 4)] * 4
SIX = [
    (hp, ac, 3, 10, 2, 6, 6)
    for hp, ac in zip((190, 180, 170, 160, 150, 150), (20, 19, 18, 18, 17, 16), strict=True)
]
GIANTS = [(250, 17, 3, 11, 3, 8, 6)] * 4
NOTEBOOK_SECONDS = {
    "dnd_encounter": 8,
    "lnoe_fights": 5,
    "lnoe_weapons": 30,
    "lnoe_standoff": 30,
    "dungeon_strategy": 120,
    "dungeon_race": 60,
    "dnd_finder": 30,
    "dnd_day": 60,
    "dnd_difficulty": 180,
    "dnd_difficulty -p levels 5": 60,
}


def combatant(name, numbers):
    hp, ac, count, to_hit, dice, sides, bonus = numbers
    attack = {"count": count, "to_hit": to_hit, "damage": f"{dice}d{sides}+{bonus}"}
    return {"name": name, "hp": hp, "ac": ac, "attacks": [attack]}


def timed(work, repeats=5):
    """The result and the best time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def peak_mb(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(case, measured, target="", met=True):
    print(f"{case}\n    {measured}")
    if target:
        print(f"    target: {target}: {'met' if met else 'MISSED'}")
    return met


def duel():
    ours, fast = timed(
        lambda: dnd.duel(combatant("a", HERO), combatant("b", DRAGON)).win_probability
    )
    theirs, slow = timed(lambda: peers.icepool_duel(HERO, DRAGON), 3)
    assert abs(ours - theirs) < 1e-9
    measured = (
        f"{1000 * fast:.1f} ms, icepool {1000 * slow:.0f} ms: {slow / fast:.0f}x (wins {ours:.3f})"
    )
    return report("Duel: 300 HP and 8 attacks v 256 HP", measured, "100x", slow / fast >= 100)


def alternating(party, monsters):
    return sorted(range(len(party + monsters)), key=lambda n: n % len(party))


def exactly(party, monsters):
    everyone = [combatant(f"c{n}", numbers) for n, numbers in enumerate(party + monsters)]
    order = [f"c{n}" for n in alternating(party, monsters)]
    sides = everyone[: len(party)], everyone[len(party) :]
    return dnd.encounter(*sides, order, method="exact").win_probability


def encounter(party, monsters, speedup):
    ours, fast = timed(lambda: exactly(party, monsters))
    fights = math.ceil(ours * (1 - ours) / 0.001**2)
    order = alternating(party, monsters)
    theirs, slow = timed(lambda: peers.numpy_simulation(party, monsters, order, fights))
    assert abs(ours - theirs) < 0.004
    memory = peak_mb(lambda: exactly(party, monsters))
    sizes = " v ".join(f"{len(s)} with {sum(c[0] for c in s):,} HP" for s in (party, monsters))
    measured = (
        f"{1000 * fast:,.0f} ms and {memory:.0f} MB, {fights:,} simulated fights "
        f"{1000 * slow:,.0f} ms: {slow / fast:.1f}x (wins {ours:.3f})"
    )
    met = slow / fast >= speedup and memory <= 500
    return report(f"Exact, fixed order: {sizes}", measured, f"{speedup}x, within 500 MB", met)


def growth(scale):
    sides = [[(scale * hp, *rest) for hp, *rest in side] for side in (FOUR, OGRES)]
    seconds, memory = timed(lambda: exactly(*sides), 2)[1], peak_mb(lambda: exactly(*sides))
    return report(f"Exact 4 v 4 at {scale}x the hit points", f"{seconds:.2f} s and {memory:.0f} MB")


def day():
    party = "fighter 5, cleric 5, rogue 5, wizard 5"
    fights = "8 orcs; 2 owlbears; short rest; 3 ogres; 6 ghouls; short rest; troll; 2 veterans"
    result, seconds = timed(lambda: dnd.day(party, fights), 3)
    measured = f"{seconds:.1f} s, standard error {result.std_error:.4f}"
    return report("A day of six fights", measured, "10 s", seconds < 10)


def command_seconds(words):
    with tempfile.TemporaryDirectory() as out:
        command = [PROGRAM, *words.split(), "--out", out]
        return timed(lambda: subprocess.run(command, check=True, capture_output=True), 1)[1]


def first_answer():
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        with subprocess.Popen(
            [PROGRAM, "run", "dnd_encounter", "--out", out], stdout=subprocess.PIPE
        ) as run:
            run.stdout.readline()
            seconds = time.perf_counter() - start
            run.communicate()
    return report("dnd_encounter, to its printed answer", f"{seconds:.1f} s", "3 s", seconds < 3)


def sweep():
    one, ten = map(command_seconds, ["run lnoe_fights", "sweep lnoe_fights hero_dice 1-10"])
    return report(
        "Sweep of ten values", f"{ten:.0f} s, {ten / one:.1f}× a run", "5×", ten < 5 * one
    )


def notebook(name, limit):
    seconds = command_seconds(f"run {name}")
    return report(f"Notebook: {name}", f"{seconds:.1f} s", f"{limit} s", seconds < limit)


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {os.cpu_count()} {platform.machine()} cores\n")
    met = [
        duel(),
        encounter(FOUR, OGRES, speedup=5),
        encounter(SIX, GIANTS, speedup=1),
        growth(3),
        growth(10),
        *(report(*case) for case in simulator.cases()),
        day(),
        *(report(*case) for case in reader.cases()),
        *(notebook(name, limit) for name, limit in NOTEBOOK_SECONDS.items()),
        first_answer(),
        sweep(),
    ]
    sys.exit(not all(met))
