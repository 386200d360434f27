"""What would change a fight most: try each small change briefly, and replay the two that tell."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.distances import SQUARE
from tabletop_tools.dnd.model.fields import MAX_COMBATANTS
from tabletop_tools.dnd.model.ground import SPACINGS
from tabletop_tools.dnd.model.lineups import TEMPERS, Lineup
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.read import rosters
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.setup import CreatureCache
from tabletop_tools.dnd.studies import sensitivity
from tabletop_tools.dnd.studies.statblocks import has_plain_weapons, needs_magic

GLANCE, REPLAY = 250, 2_500
LOW_CEILING = 10
SURE_OF_MAGIC = 11
"""From this level, we do not ask how heroes would do without their magic weapons."""
DECISIVE = 0.1
"""What moves the chance of a win this far, or of a drop twice as far, decides a fight."""


class Lever(NamedTuple):
    """`cause` is a word for it, if it is a matter of the ground or the party's gear."""

    change: str
    cause: str
    result: Encounter


def _changes(p: Lineup) -> Iterator[tuple[str, str, dict[str, object]]]:
    if p.needs_a_map and p.method != "exact":
        if (
            any(it.flies for it in (*p.party, *p.monsters))
            and (p.ceiling or math.inf) > LOW_CEILING
        ):
            yield f"under a ceiling of {LOW_CEILING} feet", "Flight", {"ceiling": LOW_CEILING}
        if p.distance > SQUARE:
            yield "if the sides start toe to toe", "Distance", {"distance": SQUARE}
    plain = any(map(has_plain_weapons, p.heroes))
    in_doubt = any((it.level or 0) < SURE_OF_MAGIC for it in p.heroes)
    if (plain or in_doubt) and any(map(needs_magic, p.monsters)):
        party = tuple(
            map(rosters.with_magic_weapons if plain else rosters.with_plain_weapons, p.party)
        )
        yield f"with{'' if plain else 'out'} magic weapons", "Magic", {"party": party}
    for temper in TEMPERS if len(p.sides[0]) > 1 else ():
        yield f"if the monsters are {temper}", "", {"temper": temper}
    for spacing in SPACINGS if len(p.sides[0]) > 1 and sensitivity.has_areas(p) else ():
        yield (
            f"with the heroes {spacing.replace('ordinary', '10 feet apart')}",
            "",
            {"spacing": spacing},
        )
    for side, who in [
        ("nobody", "nobody is"),
        ("party", "the party is"),
        ("monsters", "the monsters are"),
    ]:
        yield f"if {who} surprised", "", {"surprised": side}
    most = max(p.monsters, key=lambda it: (it.count, it.name))
    for step, word in (
        [(-1, "fewer"), (1, "more")] if most.count > 1 and p.order == "rolled" else ()
    ):
        other = most.model_copy(update={"count": most.count + step})
        if len(p.members) + step <= MAX_COMBATANTS:
            monsters = tuple(other if it is most else it for it in p.monsters)
            yield f"with one {most.name} {word}", "", {"monsters": monsters}


def gain(fight: Encounter, other: Encounter) -> float:
    """To the party. Wins count most, then drops, and the hit points lost only break a tie."""
    wins = other.win_probability - fight.win_probability
    drops = other.no_drop_probability - fight.no_drop_probability
    return wins + drops / 4 + (fight.damage_share - other.damage_share) / 10


def decides(fight: Encounter, it: Lever, by: float = DECISIVE) -> bool:
    wins = abs(it.result.win_probability - fight.win_probability)
    drops = abs(it.result.no_drop_probability - fight.no_drop_probability)
    return bool(it.cause) and max(wins, drops / 2) >= by


def strongest(p: Lineup, fight: Encounter) -> list[Lever]:
    """The best change for the party and the worst, on fresh dice. What `decides` is first.

    Those are the dice of the report's other variations, so that it gives one figure for each.
    """
    simulated, cached = fight.method == "simulated", CreatureCache()
    share = 1.0 if simulated else min(1.0, 20 / fight.mean_rounds / len(p.members))

    def play(case: Lineup, fights: int) -> Encounter:
        return simulation.simulate(case, max(20, round(share * fights)), "", simulated, cached)

    tried: list[tuple[Lever, Lineup]] = []
    for change, cause, fields in () if sensitivity.too_long_to_check(fight) else _changes(p):
        with suppress(InputError):  # Played that way, it does not fit the room or never ends.
            if (case := p.model_copy(update=fields)) != p:
                glance = play(case.model_copy(update={"seed": p.seed + GLANCE}), GLANCE)
                tried.append((Lever(change, cause, glance), case))
    found = []
    for sign in (1, -1):
        some = [it for it in tried if sign * gain(fight, it[0].result) > 0]
        some.sort(key=lambda it: -abs(gain(fight, it[0].result)))
        hopeful = [it for it in some if decides(fight, it[0], DECISIVE / 2)]  # A glance is rough.
        for n, (lever, case) in enumerate(hopeful + some):
            with suppress(InputError):
                again = lever._replace(result=play(case, REPLAY))
                if decides(fight, again) or n >= len(hopeful):
                    found += [again] * (sign * gain(fight, again.result) > 0)
                    break
    return sorted(found, key=lambda it: (not decides(fight, it), -abs(gain(fight, it.result))))
