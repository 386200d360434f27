"""More is never worse: python benchmarks/never_worse.py [first seed] [how many].

Each seed makes a close fight, and then gives the party one small advantage.
"""

import random
import sys
from typing import NamedTuple

from tabletop_odds.inputs.errors import collect_warnings
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read.heroes import classes
from tabletop_tools.dnd.read.resolve import hero, monster
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.simulation import trial
from tabletop_tools.dnd.studies import candidates

GIFTS = ("hero", "potion", "level", "hit point", "foe fewer", "minions gone")
MINIONS = ("rat", "commoner", "guard", "wolf", "skeleton", "zombie")
TOLERANCE = 0.03
GLANCE, LOOK, MEASURE = 40, 800, 20_000
"""Plays: to find a close fight, to compare, and to confirm whatever looks worse."""


class Fight(NamedTuple):
    """A hero is a class, a level and any changes. A foe is a key and a count."""

    edition: int
    heroes: tuple
    foes: tuple

    def wins(self, plays, seed=1):
        with collect_warnings():
            party = [hero(job, level, self.edition, **more) for job, level, more in self.heroes]
        side = [monster(k, self.edition).model_copy(update={"count": n}) for k, n in self.foes if n]
        lineup = Lineup(party=party, monsters=side, edition=self.edition, seed=seed)
        return trial(lineup, plays).win_probability

    def __str__(self):
        heroes = ", ".join(f"{job} {level}{more or ''}" for job, level, more in self.heroes)
        return f"{self.edition}: {heroes} v {', '.join(f'{n} {k}' for k, n in self.foes if n)}"


def close_fight(rng, boss=False):
    """Raise or lower the XP until the party wins between 15% and 85% of a few plays."""
    edition, level = rng.choice([2014, 2024]), rng.randint(1, rng.choice([8, 19]))
    heroes = tuple((rng.choice(classes.names()), level, {}) for _ in range(rng.randint(1, 5)))
    kinds = list(candidates.in_the_bestiary(edition).values())
    xp = 1.5 * max(budgets.budgets([level] * len(heroes), 2024).values())
    for _ in range(12):
        counts = [1] if boss else rng.choice([[2], [3], [5], [1, 1], [1, 2], [1, 4], [2, 3]])
        foes = []
        for count in counts:
            share = xp / len(counts) / count * rng.uniform(0.7, 1.4)
            near = sorted(
                kinds, key=lambda it: (max(it.price / share, share / it.price), rng.random())
            )
            foes.append((near[rng.randrange(12)].key, count))
        fight = Fight(edition, heroes, tuple(foes))
        if 0.15 <= (wins := fight.wins(GLANCE)) <= 0.85:
            break
        xp *= 1.3 if wins > 0.5 else 1 / 1.3
    return fight


def with_a_gift(fight, gift, rng):
    (job, level, _), *others = fight.heroes
    if gift == "minions gone":
        return fight._replace(foes=fight.foes[:1])
    if gift == "foe fewer":
        *rest, (key, count) = fight.foes
        return fight._replace(foes=(*rest, (key, count - 1)))
    changed = {
        "hero": [(job, level, {}), (rng.choice(classes.names()), level, {})],
        "potion": [(job, level, {"potions": 1})],
        "level": [(job, level + 1, {})],
        "hit point": [(job, level, {"hp": hero(job, level, fight.edition).hp + 1})],
    }
    return fight._replace(heroes=(*changed[gift], *others))


def compare(seed):
    """The gift, the fight with it, and the chances of a win without and with it."""
    rng, gift = random.Random(seed), GIFTS[seed % len(GIFTS)]
    fight = close_fight(rng, boss := gift == "minions gone")
    if boss:
        fight = fight._replace(foes=(*fight.foes, (rng.choice(MINIONS), rng.randint(1, 3))))
    better = with_a_gift(fight, gift, rng)
    before, after = fight.wins(LOOK, 2), better.wins(LOOK, 2)
    if after < before - TOLERANCE / 3:
        before, after = fight.wins(MEASURE, 3), better.wins(MEASURE, 3)
    return gift, better, before, after


def main(first=0, count=1_000):
    simulation.get_ready()
    seeds = range(first, first + count)
    results = parallel.each(compare, seeds, "fights")
    losses = sorted(zip(seeds, results, strict=True), key=lambda it: it[1][3] - it[1][2])
    for seed, (gift, fight, before, after) in losses[:10]:
        print(f"seed {seed}, {gift}: {before:.1%} to {after:.1%}. {fight}")
    close = sum(0.05 < before < 0.95 for _, _, before, _ in results)
    worse = sum(after < before - TOLERANCE for _, _, before, after in results)
    print(
        f"{count} fights, {close} of them close; {worse} worse by over {100 * TOLERANCE:g} points"
    )
    return worse


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
