"""Choices: how safe a side feels, and so what it keeps of its slots and uses."""

from tabletop_tools.dnd.sim.records import Creature, Option

NO_RISK, REAL_RISK = 0.2, 0.6
"""As shares of its hit points that the weakest hero may yet lose. Below the first, heroes keep
all that is limited. Above the second, they spend freely."""
BAD_LUCK = 1.5
"""One hero may take this many times an even share of the damage."""
SLOG = 30
"""A fight of this many rounds counts as a risk of 1, however safe: nobody slogs to keep a slot."""
PRICELESS = 1e5


def outlasts(me: Creature, times: float) -> bool:
    """Whether its side would last this many times as long as the foes."""
    return me.line.hp * me.line.threat >= times * me.foes.hp * (me.foes.threat + me.foes.peril)


def in_danger(me: Creature) -> bool:
    return not outlasts(me, 2.0)


def has_time(me: Creature) -> bool:
    """Whether its side could spare it for a turn."""
    return outlasts(me, 4.0)


def _risk(me: Creature) -> float:
    """What the foes could do to the weakest of its side, if that side spent nothing more."""
    foes = max(1, me.foes.standing)
    rounds = 0.5 + me.foes.hp / max(me.line.steady - me.foes.regains, me.line.steady / 4)
    thinning = (foes + 1) / (2 * foes)
    on_one = min(1.0, max(1 / foes, BAD_LUCK / max(1, me.line.standing)))
    harm = (me.foes.danger + me.foes.peril) * rounds * thinning * on_one
    return max(harm / max(1, me.line.frailest), rounds / SLOG)


def price(me: Creature, option: Option) -> float:
    """What a hero would give up to keep it.

    It rises by degrees as the risk fades, so no fight is made dearer by being a little easier.
    """
    if not (option.spends and me.line.thrifty):
        return 0.0
    risk = _risk(me)
    if risk <= NO_RISK:
        return PRICELESS
    return max(option.at_best, me.threat) / 2 * max(0.0, REAL_RISK - risk) / (risk - NO_RISK)
