"""How many ordinary fights a party can take in a day, beside the 2014 table of daily XP."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tabletop_odds.dice import std_error
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.actions import Action
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.lineups import Lineup
from tabletop_tools.dnd.read import rosters
from tabletop_tools.dnd.read.resolve import potions
from tabletop_tools.dnd.sim import day_simulation, simulation
from tabletop_tools.dnd.sim.rules import adventuring_day
from tabletop_tools.dnd.sim.simulation import Player
from tabletop_tools.dnd.studies import candidates, statblocks
from tabletop_tools.dnd.studies.days import DndDay

LENGTHS = (1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30)
DAYS, FIGHTS_TO_DRAW_FROM = 600, 80
SHORT_RESTS, FEW = 2, 4
BY_THE_TABLE, ALL_TOGETHER = "as above", "all four together"
_CHANCES = ["win_probability", "std_error", "no_loss"]
SAFE, EVEN = 0.9, 0.5
YOURS = "your party"


class Party(NamedTuple):
    name: str
    heroes: tuple[StatBlock, ...]

    @property
    def levels(self) -> list[int]:
        return [it.level or 0 for it in lineups.heroes(self.heroes)]


def parties(p: DndDay) -> list[Party]:
    """Yours, rested, if 2014's budgets can rate it. Then the classic four at each other level."""
    rested = tuple(it.model_copy(update={"current_hp": None, "spent": {}}) for it in p.party)
    classic = rosters.Roster.of(rosters.CLASSIC)
    found = [Party(f"level {n}", classic.heroes(n, 2014)) for n in p.levels or ()]
    rated = p.edition == 2014 and all(
        it.level and it.ac is not None for it in lineups.heroes(rested)
    )
    rated = rated and bool(medium_fights(Party(YOURS, rested).levels, p.seed))
    return [Party(YOURS, rested)] * rated + [it for it in found if not rated or it.heroes != rested]


def medium_fights(levels: Sequence[int], seed: int) -> list[tuple[StatBlock, float]]:
    """Everyday monsters that plain weapons hurt in full, each in a Medium number, and its XP."""
    rng, found = np.random.default_rng(seed), []
    for key in rng.permutation(sorted(candidates.everyday(2014))).tolist():
        price = candidates.in_the_bestiary(2014)[key].price
        counted = {n: n * price * budgets.multiplier(n, len(levels), 2014) for n in range(1, 9)}
        counts = [n for n, xp in counted.items() if budgets.rating(xp, levels, 2014) == "Medium"]
        if counts and not statblocks.needs_magic(rosters.group(key, 1, 2014)):
            count = int(rng.choice(counts))
            found.append((rosters.group(key, count, 2014), counted[count]))
        if len(found) == FIGHTS_TO_DRAW_FROM:
            break
    return found


def day_of(fights: int, rests: int = SHORT_RESTS) -> list[int]:
    """The short rests part the fights as evenly as they can."""
    after = {round(fights * n / (rests + 1)) for n in range(1, rests + 1)} - {0}
    return [
        kind
        for n in range(fights)
        for kind in [adventuring_day.SHORT_REST] * (n in after) + [adventuring_day.FIGHT]
    ]


def _players(
    heroes: Sequence[StatBlock], foes: Sequence[StatBlock], p: DndDay, **changes: str
) -> list[Player]:
    shared = ("targeting", "temper", "spacing", "distance")
    rules: dict[str, Any] = {name: getattr(p, name) for name in shared}
    rules |= {"party": tuple(heroes), **changes}
    return day_simulation.players(
        [Lineup.model_construct(monsters=(it,), **rules) for it in foes], reuse=True
    )


def _chances(kinds: Sequence[int], hosts: Sequence[Player], seed: int) -> tuple[float, ...]:
    """Of getting through, with its error, and of doing so with nobody lost."""
    fought = [hosts if kind == adventuring_day.FIGHT else hosts[:1] for kind in kinds]
    last = day_simulation.play(kinds, [1] * len(kinds), fought, None, DAYS, seed + len(kinds))[-1]
    return last.won / DAYS, std_error(last.won, DAYS), (last.won - last.someone_lost) / DAYS


def _allowed(party: Party, drawn: Sequence[tuple[StatBlock, float]]) -> float:
    return budgets.per_day(party.levels) / fmean(xp for _, xp in drawn)


def _curve(party: Party, p: DndDay) -> list[tuple[object, ...]]:
    """Longer and longer days, up to one that is past the table's and usually wipes the party."""
    drawn = medium_fights(party.levels, p.seed)
    hosts, allowed = _players(party.heroes, [it for it, _ in drawn], p), _allowed(party, drawn)
    rows: list[tuple[object, ...]] = []
    for length in sorted({*LENGTHS, round(allowed)}):
        chances = _chances(day_of(length), hosts, p.seed)
        rows.append((party.name, round(fmean(party.levels)), allowed, length, *chances))
        if chances[0] < EVEN and length >= round(allowed):
            break
    return rows


def _with_potions(hero: StatBlock) -> StatBlock:
    return hero.model_copy(update={"actions": (*hero.actions, Action.parse(potions(3, 2014)))})


def easier_days(p: DndDay) -> pd.DataFrame:
    """The first party's day by the table, with each kindness that a real table might show."""
    rows = []
    for party in parties(p)[:1]:
        drawn = medium_fights(party.levels, p.seed)
        foes, heroes = [it for it, _ in drawn], party.heroes
        plain = [it for it in foes if it.count <= FEW and not it.actions] or foes
        stocked, length = list(map(_with_potions, heroes)), round(_allowed(party, drawn))
        usual, restful = day_of(length), day_of(length, rests=length - 1)
        hosts = _players(heroes, foes, p)
        ways = {
            BY_THE_TABLE: (usual, hosts),
            "monsters attack the healthiest hero": (
                usual,
                _players(heroes, foes, p, temper="kind"),
            ),
            "three healing potions each": (usual, _players(stocked, foes, p)),
            "a short rest after every fight": (restful, hosts),
            f"at most {FEW} monsters, with no breath or spells": (
                usual,
                _players(heroes, plain, p),
            ),
            ALL_TOGETHER: (restful, _players(stocked, plain, p, temper="kind")),
        }
        rows += [(party.name, length, way, *_chances(*it, p.seed)) for way, it in ways.items()]
    return pd.DataFrame(rows, columns=["party", "fights", "way", *_CHANCES])


def curves(p: DndDay) -> pd.DataFrame:
    """The chance of getting through so many Medium fights, for each party. It may be empty."""
    simulation.get_ready()
    found = parallel.each(lambda it: _curve(it, p), parties(p), "parties", threads=True)
    columns = ["party", "level", "table_allows", "fights", *_CHANCES]
    table = pd.DataFrame([row for rows in found for row in rows], columns=columns)
    return table.sort_values("level", kind="stable", ignore_index=True)


def _most_fights(curve: pd.DataFrame, chance: float) -> float:
    """Where it first falls through this chance; blank if not within the longest day."""
    before = (0, 1.0)
    for fights, won in curve[["fights", "win_probability"]].to_numpy():
        if won < chance:
            return float(np.interp(chance, [won, before[1]], [fights, before[0]]))
        before = fights, won
    return math.nan


def limits(table: pd.DataFrame) -> pd.DataFrame:
    """For each party: the table's day and how it goes, and the days with 10% and 50% of wipes."""
    rows = []
    for name, curve in table.groupby("party", sort=False):
        [it] = curve[curve["fights"] == round(curve["table_allows"].iloc[0])].to_dict("records")
        by_the_table = it["table_allows"], it["win_probability"], it["no_loss"]
        rows.append(
            (name, it["level"], *by_the_table, *(_most_fights(curve, c) for c in (SAFE, EVEN)))
        )
    columns = "party level table_allows survives_it without_loss wipe_in_10 wipe_in_2"
    return pd.DataFrame(rows, columns=columns.split())
