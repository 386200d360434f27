"""The simulator's part of `make bench`. Each case runs in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile

ADVENTURERS, CHAMPIONS = (f"data/games/dnd/{name}.yaml" for name in ("adventurers", "champions"))

PROGRAM = """
import json, resource, sys, time
from tabletop_odds import dnd
party, monsters, method, repeats = json.loads(sys.argv[1])
times = []
for _ in range(repeats):
    start = time.perf_counter()
    fight = dnd.encounter(party, monsters, method=method)
    times.append(time.perf_counter() - start)
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
print(json.dumps([min(times), megabytes, fight.win_probability, fight.std_error]))
"""


def measure(party, monsters, method="simulate", repeats=4, **environment):
    """The best time, the process's peak MB, the chance of a win, and its standard error."""
    fight = json.dumps([party, monsters, method, repeats])
    command = [sys.executable, "-c", PROGRAM, fight]
    done = subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return json.loads(done.stdout)


def some(**counts):
    return [{"srd": name, "count": count} for name, count in counts.items()]


def average(level, count):
    return [{"preset": "average", "level": level, "count": count}]


def compiling():
    with tempfile.TemporaryDirectory() as cache:
        for case, method, limit in [
            ("An exact fight, with nothing compiled", "exact", 1),
            ("The first simulation, which compiles", "simulate", 60),
            ("The first simulation of a later process", "simulate", 3),
        ]:
            seconds = measure(average(5, 1), "ogre", method, 1, NUMBA_CACHE_DIR=cache)[0]
            yield case, f"{seconds:.2f} s", f"{limit} s", seconds < limit


def whole_rules():
    for party, monsters in [
        (ADVENTURERS, some(ghoul=2, ghast=1, giant_constrictor_snake=1, dire_wolf=2)),
        (CHAMPIONS, some(ghoul=2, ghast=1, giant_constrictor_snake=1, dire_wolf=2)),
        (ADVENTURERS, some(wight=2, giant_spider=2, knight=1, cult_fanatic=1)),
    ]:
        seconds, _, wins, error = measure(party, monsters)
        case = f"Simulated: {party} v {', '.join(monster['srd'] for monster in monsters)}"
        yield case, f"{seconds:.2f} s (wins {wins:.3f} ± {error:.4f})", "2 s", seconds <= 2
    seconds, memory, *_ = measure([*average(5, 19), "priest"], some(hell_hound=20), repeats=1)
    yield "Simulated: 40 combatants", f"{seconds:.1f} s and {memory:.0f} MB", "1 GB", memory <= 1000


def cases():
    """Each case's name, what was measured, its target, and whether that was met."""
    yield from compiling()
    yield from whole_rules()
