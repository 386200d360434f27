"""What a side keeps of its slots and uses, because it feels safe or for the fights to come."""

from tabletop_tools.dnd.sim.ai import worth
from tabletop_tools.dnd.sim.records import Creature, Fight, Option
from tabletop_tools.dnd.sim.rules import facing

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
    if me.line.risk < 0:
        me.line.risk = _risk(me) * me.line.fear
    risk = me.line.risk
    if risk <= NO_RISK:
        return PRICELESS
    return max(option.at_best, me.threat) / 2 * max(0.0, REAL_RISK - risk) / (risk - NO_RISK)


def ration(me: Creature, pool: int) -> float:
    """This fight's part of what it has, and of what short rests will bring."""
    fight = me.fight
    in_all = me.left[pool] + fight.rests_ahead * me.per_rest[pool]
    return min(me.left[pool] / fight.before_a_rest, in_all / fight.fights_ahead)


def hold_back(fight: Fight) -> None:
    """A part of a high slot is made up in lower ones. Of half a use, it keeps the use."""
    fight.rationing = True
    for me in fight.party.members:
        owed = 0.0
        for pool in me.rationed:
            level = me.slot_levels[pool]
            wanted = ration(me, pool) + (owed / level if level else 0.0)
            allowed = max(0, min(me.left[pool], int(wanted + 0.49)))
            owed = (wanted - allowed) * level
            me.kept[pool], me.left[pool] = me.left[pool] - allowed, allowed


def let_go(fight: Fight) -> None:
    fight.rationing = False
    for me in fight.party.members:
        for pool in me.rationed:
            me.left[pool] += me.kept[pool]
            me.kept[pool] = 0


def _free(me: Creature, pool: int, wanted: int) -> None:
    freed = max(0, min(me.kept[pool], wanted - me.left[pool]))
    me.left[pool] += freed
    me.kept[pool] -= freed


def _free_some_healing(me: Creature, self_only: bool) -> None:
    for option in me.remedies:
        payable = me.left[option.pool] + me.kept[option.pool] >= option.spends
        if option.heal is not None and option.self_only == self_only and payable:
            _free(me, option.pool, option.spends)
            return


def think_again(me: Creature) -> None:
    """In danger, it will use one of anything this turn. For the hurt, its cheapest healing."""
    worth.take_stock(me)
    if in_danger(me):
        for pool in me.rationed:
            _free(me, pool, 1)
    for ally in me.line.members:
        if not ally.hp and not ally.dead:
            _free_some_healing(me, False)
    if facing.bloodied(me):
        _free_some_healing(me, True)
