"""What one would write without this package. Neither peer shares any code with it.

A combatant here is (hit points, AC, attacks a turn, bonus to hit, dice, sides, damage bonus).
"""

import icepool
import numpy as np


def icepool_duel(first, second):
    """Add and clip dice round by round, until under one duel in 10^12 is still going."""

    def turn(attacker, target):
        _, _, attacks, to_hit, dice, sides, bonus = attacker
        damage = dice @ icepool.d(sides)

        def result(roll):
            if roll == 20:
                return 2 @ damage + bonus
            return damage + bonus if roll > 1 and roll + to_hit >= target[1] else 0

        return attacks @ icepool.d20.map(result)

    ours, theirs = turn(first, second), turn(second, first)
    dealt = taken = icepool.Die([0])
    win, ours_short, theirs_short = 0.0, 1.0, 1.0
    while ours_short * theirs_short > 1e-12:
        dealt = (dealt + ours).clip(None, second[0])
        now_short = float(dealt.probability("<", second[0]))
        win += (ours_short - now_short) * theirs_short
        taken = (taken + theirs).clip(None, first[0])
        ours_short, theirs_short = now_short, float(taken.probability("<", first[0]))
    return win


def numpy_simulation(party, monsters, order, fights, seed=1):
    """All fights at once, dropping each as it ends. A side's state is its place on its track.

    Damage is one look-up in a table of totals, however many dice are rolled.
    """
    rng = np.random.default_rng(seed)
    sides = party, monsters
    ends = [np.cumsum([c[0] for c in side]) for side in sides]
    # For each place on a track: where the member who is being attacked ends.
    end_at = [np.append(np.repeat(e, np.diff(e, prepend=0)), e[-1]).astype(np.int32) for e in ends]
    turns = []
    for index in order:
        side = int(index >= len(party))
        member = index - side * len(party)
        _, _, attacks, to_hit, dice, faces, bonus = sides[side][member]
        foes = sides[1 - side]
        needs = np.repeat(
            [np.clip(foe[1] - to_hit, 2, 20) for foe in foes], [foe[0] for foe in foes]
        )
        totals = sum(np.indices([faces] * dice).reshape(dice, -1) + 1).astype(np.int32)
        turns.append(
            (side, ends[side][member], attacks, np.append(needs, 21).astype(np.int8), totals, bonus)
        )
    track = [np.zeros(fights, np.int32), np.zeros(fights, np.int32)]
    wins = 0
    while len(track[0]):
        for side, end, attacks, needs, totals, bonus in turns:
            [acting] = np.nonzero(track[side] < end)
            place = track[1 - side][acting]
            for _ in range(attacks):
                roll = rng.integers(1, 21, len(place), np.uint8)
                damage = totals.take(rng.integers(0, len(totals), len(place), np.uint16)) + bonus
                [crits] = np.nonzero(roll == 20)
                damage[crits] += rng.choice(totals, len(crits))
                damage *= roll >= needs.take(place)
                place = np.minimum(place + damage, end_at[1 - side].take(place))
            track[1 - side][acting] = place
        won = track[1] == ends[1][-1]
        wins += won.sum()
        going = ~won & (track[0] < ends[0][-1])
        track = [place[going] for place in track]
    return wins / fights
