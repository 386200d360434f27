"""A tally of how lucky each side's dice have been, which changes nothing in the fight.

Each entry is what was rolled less what was to be expected, so its mean is exactly 0.
"""

from tabletop_tools.dnd.sim import records as r
from tabletop_tools.dnd.sim.records import Creature, Strike

CRIT_ADDS = 0.6
"""About this share of a blow is dice, and is rolled again."""


def with_edge(chance: float, edge: int) -> float:
    """A chance on one d20, when `edge` more are rolled."""
    if edge < 0:
        return chance * chance
    missed = 1 - chance
    return chance if edge == 0 else 1 - missed * missed * (missed if edge > 1 else 1.0)


def surprise(face: int, needs: int, edge: int) -> float:
    return int(face >= needs) - with_edge(min(20, max(0, 21 - needs)) / 20, edge)


def note(me: Creature, kind: int, luck: float) -> None:
    if len(me.fight.luck):
        at = kind if me.line is me.fight.party else r.LUCKS + kind
        me.fight.luck[at] += luck
        me.fight.early_luck[at] += 0.0 if me.fight.party.has_fallen else luck


def note_attack(
    me: Creature, foe: Creature, strike: Strike, face: int, needs: int, edge: int
) -> None:
    """In hit points, and in rough chances of a drop. Lucky rolls have other odds."""
    if len(me.fight.luck) and not strike.lucky:
        stake = me.once.dice.mean if me.once is not None and me.once_left else 0.0
        for part in strike.parts:
            stake += part.dice.mean
        hit, crit = surprise(face, max(2, min(20, needs)), edge), surprise(face, 20, edge)
        note(me, r.BLOW_LUCK, stake * (hit + CRIT_ADDS * crit))
        if me.line is me.fight.monsters:
            share = 0.8 * stake / max(1, foe.hp)
            plain, doubled = min(1.0, share), min(1.0, share * (1 + CRIT_ADDS))
            note(me, r.LETHAL_LUCK, plain * plain * (hit - crit) + doubled * doubled * crit)
