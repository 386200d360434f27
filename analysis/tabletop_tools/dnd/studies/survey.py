"""Monsters against the average party, whose fights are plain enough to test the shortcuts on."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import pandas as pd

from tabletop_tools import parallel
from tabletop_tools.dnd.model.lineups import LIST_ORDER, Lineup
from tabletop_tools.dnd.read import bestiary, presets
from tabletop_tools.dnd.read.shorthand import Combatant
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.ai import threat
from tabletop_tools.dnd.sim.building import build
from tabletop_tools.dnd.studies import pooled
from tabletop_tools.dnd.studies.encounters import solve
from tabletop_tools.dnd.studies.parameters import DndEncounter

MAX_GROUP = 24
MAX_BUDGET_GROUP = 12
BUDGET_SLACK = 0.2
DOUBT = (0.1, 0.9)
MAX_TRIES = 4
TIERS = ("half of low", "low", "moderate", "high")
COLUMNS = (
    *("monster", "count", "level", "win_probability", "damage_share", "std_error"),
    *("someone_drops", "wipe", "band", "in_doubt", "xp_share", "pooled", "gaussian"),
    *("has_specials", "left_out", "budget"),
)


@cache
def _hero(level: int) -> Combatant:
    return Combatant.parse({"preset": "average", "level": level})


def party(level: int, size: int) -> list[Combatant]:
    return [_hero(level).model_copy(update={"count": size})]


def _budgets(level: int, party_size: int) -> dict[str, int]:
    each = presets.xp_budgets(level)
    return {
        tier: party_size * xp for tier, xp in (each | {"half of low": each["low"] // 2}).items()
    }


@dataclass(frozen=True)
class Survey:
    levels: Sequence[int]
    party_size: int
    fights: int
    seed: int

    def lineup(self, monster: Combatant, count: int, level: int) -> Lineup:
        """Each fight has its own seed, so its result does not depend on what else is surveyed."""
        seed = zlib.crc32(f"{self.seed} {monster.name} {count} {level}".encode())
        monsters = [monster.model_copy(update={"count": count})]
        return DndEncounter.parse(
            {"party": party(level, self.party_size), "monsters": monsters, "seed": seed}
        )

    def _fight(self, monster: Combatant, count: int, level: int) -> dict[str, Any]:
        lineup = self.lineup(monster, count, level)
        result = simulation.simulate(lineup, self.fights, "it is one of many")
        shortcut = pooled.win_chances(lineup)
        return {
            "monster": monster.name,
            "count": count,
            "level": level,
            "win_probability": result.win_probability,
            "damage_share": result.damage_share,
            "std_error": result.std_error,
            "someone_drops": 1 - result.no_drop_probability,
            "wipe": result.wipe_probability,
            "band": result.difficulty,
            "in_doubt": DOUBT[0] <= result.win_probability <= DOUBT[1],
            "xp_share": count * (monster.xp or 0) / _budgets(level, self.party_size)["high"],
            "pooled": shortcut.get("pooled hit points", math.nan),
            "gaussian": shortcut.get("pooled and Gaussian", math.nan),
            "has_specials": bool(lineup.specials),
            "left_out": "; ".join(monster.left_out),
        }

    def _on_budget(self, monster: Combatant) -> dict[tuple[int, int], str]:
        """For each budget, the fight nearest to three monsters that spends it."""
        chosen = {}
        for tier in TIERS if monster.xp else ():
            fits = [
                (abs(math.log(count / 3)), abs(spent - 1), level, count)
                for level in self.levels
                for share in [(monster.xp or 0) / _budgets(level, self.party_size)[tier]]
                for count in range(1, MAX_BUDGET_GROUP + 1)
                if abs((spent := count * share) - 1) <= BUDGET_SLACK
            ]
            if fits:
                *_, level, count = min(fits)
                chosen[count, level] = tier
        return chosen

    def _strengths(self, monster: Combatant) -> dict[tuple[int, int], float]:
        """Lanchester's guess at each fight: the log of the monsters' strength over the party's."""
        guesses = {}
        for level in self.levels:
            hero, size = _hero(level), self.party_size
            sides: dict[str, Any] = {"party": party(level, size), "monsters": [monster]}
            fight = build(Lineup.model_construct(**sides))
            threat.size_up(fight)
            theirs = monster.hp * max(0.1, fight.monsters.members[0].threat)
            ours = hero.hp * max(0.1, fight.party.members[0].threat)
            for count in range(1, MAX_GROUP + 1):
                guesses[count, level] = math.log(
                    theirs * count * (count + 1) / (ours * size * (size + 1))
                )
        return guesses

    def monster(self, key: str) -> list[dict[str, Any]]:
        """The fights that spend each budget, and a search for a small and a large one in doubt."""
        monster = Combatant.parse(key)
        if not monster.every_attack:
            return []
        tiers = self._on_budget(monster)
        rows = {case: self._fight(monster, *case) for case in tiers}
        strength = self._strengths(monster)
        for counts in (range(1, 4), range(4, MAX_GROUP + 1)):
            cases = sorted(
                (case for case in strength if case[0] in counts), key=strength.__getitem__
            )
            aim = 0.0
            tried: set[tuple[int, int]] = set()
            while len(tried) < MAX_TRIES and not any(
                rows[c]["in_doubt"] for c in cases if c in rows
            ):
                near = [c for c in cases if c not in tried and abs(strength[c] - aim) < 0.7]
                if not near:
                    break
                case = min(near, key=lambda c: round(abs(strength[c] - aim) + 0.03 * c[0], 9))
                tried.add(case)
                rows[case] = rows.get(case) or self._fight(monster, *case)
                aim = strength[case] + 1.2 * (rows[case]["win_probability"] - 0.5)
        return [row | {"budget": tiers.get(case, "")} for case, row in sorted(rows.items())]

    def run(self, every: int = 1) -> pd.DataFrame:
        """The whole 2014 bestiary, or one monster in `every` so many."""
        simulation.get_ready()
        found = parallel.each(self.monster, bestiary.keys()[::every], "monsters")
        return pd.DataFrame([row for rows in found for row in rows], columns=list(COLUMNS))

    def spot_check(self, table: pd.DataFrame, how_many: int = 5) -> pd.DataFrame:
        """Solve some of the smallest close fights exactly and by simulation, both in list order."""
        plain = table[~table["has_specials"] & table["in_doubt"]]
        fights = {
            at: lineup.but(targeting=LIST_ORDER)
            for at, row in plain.iterrows()
            for lineup in [self.lineup(Combatant.parse(row["monster"]), row["count"], row["level"])]
        }
        sample = (
            plain.drop(index=[at for at, lineup in fights.items() if lineup.obstacles])
            .sort_values(["level", "count"], kind="stable")
            .drop_duplicates("count")
            .head(how_many)
        )
        lineups = [fights[at] for at in sample.index]
        exact = [solve(lineup.but(method="exact"), budget=2) for lineup in lineups]
        longer = [solve(lineup.but(method="simulate")) for lineup in lineups]
        short = [simulation.simulate(lineup, self.fights, "a check") for lineup in lineups]
        return sample[["monster", "count", "level"]].assign(
            win_probability=[result.win_probability for result in short],
            std_error=[result.std_error for result in short],
            exact_win_probability=[result.win_probability for result in exact],
            longer_run=[result.win_probability for result in longer],
            its_std_error=[result.std_error for result in longer],
        )
