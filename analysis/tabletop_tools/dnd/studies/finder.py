"""A search for fights that feel a certain way: try many, retry the best, then measure afresh."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Annotated, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field, model_validator

from tabletop_odds.inputs.errors import InputError, guess, lookup, slug, warn
from tabletop_odds.inputs.fields import Chance, Name, Seed, as_list, to_list, whole
from tabletop_odds.inputs.words import listing
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets, lineups
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one
from tabletop_tools.dnd.model.fields import CreatureTypes, Edition
from tabletop_tools.dnd.model.ground import DISTANCE, Ceiling, Distance, Room
from tabletop_tools.dnd.model.lineups import Lineup, Temper
from tabletop_tools.dnd.read import bestiary, rosters
from tabletop_tools.dnd.read.names import in_words
from tabletop_tools.dnd.read.resolve import Combatant, WithSides
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.simulation import Trial, trial
from tabletop_tools.dnd.studies import candidates, statblocks
from tabletop_tools.dnd.studies.candidates import SHAPES, Fight, Kind
from tabletop_tools.dnd.studies.encounters import MAX_PARTY, DndEncounter, HpLeft
from tabletop_tools.dnd.studies.tuning import Risk, Rounds, Tuning

MAX_TRIES, MAX_SHOWN = 5_000, 12
SECONDS_A_TRY = 0.015
_FILTERS = ("types", "names", "challenge")
RULES = ("edition", "temper", "distance", "room", "ceiling")
"""The parameters that every fight of a search is played under."""


def _shapes(value: object) -> list[str]:
    given = [slug(str(it)) for it in to_list(value)]
    if given in ([], ["all"]):
        return list(SHAPES)
    meant = {candidates.LEADER: "leader|minion", candidates.SOLO: "^(boss|single|solos)$"}
    meant |= {
        shape: f"^{shape}s$" for shape in (candidates.PAIR, candidates.GROUP, candidates.HORDE)
    }
    wanted = {
        next((s for s in meant if re.search(meant[s], it)), None) or lookup(it, SHAPES, "shape")
        for it in given
    }
    return [shape for shape in SHAPES if shape in wanted]


def _singular(value: object) -> list[str]:
    return [re.sub("s$", "", re.sub("ies$", "y", slug(str(it)))) for it in to_list(value)]


def _challenge(value: object) -> str | None:
    text = ", ".join(map(str, to_list(value)))
    return text if bestiary.challenges(text) else None


class DndFinder(WithSides):
    party: tuple[Combatant, ...]
    someone_drops: Chance
    max_wipe: Chance
    within: Chance = 0.1
    types: Annotated[CreatureTypes, BeforeValidator(_singular)] = ()
    names: Annotated[tuple[Name, ...], as_list, Field(max_length=100)] = ()
    challenge: Annotated[str | None, BeforeValidator(_challenge)] = None
    monsters: tuple[Combatant, ...] | None = None
    shapes: Annotated[tuple[str, ...], BeforeValidator(_shapes)] = SHAPES
    how_many: Annotated[int, whole(1, MAX_SHOWN)] = len(SHAPES)
    tries: Annotated[int, whole(10, MAX_TRIES)] = 300
    hp_left: HpLeft = 1.0
    resources_left: Chance = 1.0
    edition: Edition = 2014
    temper: Temper = "ordinary"
    seed: Seed = 1
    rounds: Rounds | None = None
    wipe: Risk | None = None
    distance: Distance = DISTANCE
    room: Room = None
    ceiling: Ceiling = None

    @property
    def tunes(self) -> bool:
        return self.rounds is not None or self.wipe is not None

    def tuning(self, monsters: Sequence[StatBlock] = ()) -> Tuning:
        """Of your own monsters if you asked for that, and otherwise of these."""
        given = {n: it for n, it in self if n in Tuning.model_fields and it is not None}
        return Tuning.parse(given | ({} if self.tunes else {"monsters": monsters}))

    def _passes(self, kind: Kind) -> bool:
        named = (bestiary.matches(words, f"{kind.key} {kind.name}") for words in self.names)
        return (
            (not self.types or kind.type in self.types)
            and (not self.names or any(named))
            and (not self.challenge or kind.challenge in bestiary.challenges(self.challenge))
        )

    def _every_kind(self) -> list[Kind]:
        if not self.monsters:
            return list(candidates.in_the_bestiary(self.edition).values())
        found = (candidates.of_your_own(it, self.edition) for it in self.monsters)
        return list({kind.key or id(kind): kind for kind in list(found)}.values())

    @property
    def kinds(self) -> list[Kind]:
        """The monsters to search among."""
        passed = list(filter(self._passes, self._every_kind()))
        if self.monsters or self.names:
            return passed
        return [it for it in passed if it.key in candidates.everyday(self.edition)] or passed

    @property
    def held_back(self) -> list[Kind]:
        """Those that pass the filters, but are tried only if asked for by name."""
        tried = {it.key for it in self.kinds}
        return [it for it in self._every_kind() if self._passes(it) and it.key not in tried]

    @property
    def fights(self) -> dict[str, list[candidates.Fight]]:
        """Those of each shape that was asked for, and that can be made."""
        found = candidates.fights(self.kinds, self.edition, all_mix=bool(self.monsters))
        return {shape: found[shape] for shape in self.shapes if found[shape]}

    @model_validator(mode="after")
    def _has_something_to_try(self) -> Self:
        if sum(it.count for it in self.party) > MAX_PARTY:
            raise InputError(f"party: a search's party is over the limit of {MAX_PARTY} heroes.")
        every = self._every_kind()
        for words in self.names:
            if not any(bestiary.matches(words, f"{it.key} {it.name}") for it in every):
                advice = guess(words, [it.name for it in every]) or "Try a shorter word."
                raise InputError(f"names: no monster that fights is called {words!r}. {advice}")
        if not (kinds := self.kinds):
            given = listing(name for name in _FILTERS if getattr(self, name))
            raise InputError(f"no monster is left by your {given}. Allow more.")
        if not self.fights:
            raise InputError(
                f"shapes: these monsters make no {listing(self.shapes, 'or')}. Allow more shapes, "
                "or list under monsters the ones that may go together."
            )
        for kind in kinds if self.monsters else kinds[:1]:
            foe = kind.group(1, self.edition)
            DndEncounter.parse({"party": self.party, "monsters": [foe], "edition": self.edition})
        if self.tunes and not self.monsters:
            raise InputError("rounds and wipe are for tuning a boss. Give it under monsters.")
        if any(it.count > 1 for it in self.monsters or ()) and not self.tunes:
            warn("A count under monsters does nothing: the search finds how many.")
        return self

    def expected_seconds(self) -> float:
        return 0 if self.tunes else SECONDS_A_TRY * self.tries


GLANCE, SECOND_LOOK, MEASURE, NEIGHBOUR = 60, 600, 4_000, 1_500
"""The plays of one fight at each stage."""
WIPES_WEIGH = 5
"""A point too many of wipes is as bad as missing the chance of a drop by this many."""
SCATTER, STALENESS, TOO_FAR = 0.35, 0.12, 1.5
"""In log XP: a random handicap for each fight; one for each earlier try of the same monster; and
the distance at which a shape has nothing left worth trying."""
NEAREST_SHOWN = 3


class Tried(NamedTuple):
    shape: str
    fight: Fight
    result: Trial


class Found(NamedTuple):
    """`encounters` fit, or are the nearest if none does. `near_misses` were measured too."""

    encounters: pd.DataFrame
    near_misses: pd.DataFrame
    tried: pd.DataFrame
    monsters: list[StatBlock]
    """One of each kind in `encounters`."""
    sides: list[tuple[StatBlock, ...]]
    """The monsters of each of `encounters`, with their counts."""


def _lost(result: Trial) -> float:
    """A fight that cannot be finished is no better than a wipe."""
    return round(1 - result.win_probability, 9)


class Search:
    def __init__(self, p: DndFinder) -> None:
        self.p, self.kinds = p, p.kinds
        self.party = tuple(rosters.worn(it, p.hp_left, p.resources_left) for it in p.party)
        self.heroes = lineups.heroes(p.party)
        roomy = {shape: list(filter(self._has_room, some)) for shape, some in p.fights.items()}
        self.fights = {shape: some for shape, some in roomy.items() if some}
        if not self.fights:
            raise InputError(f"a room of {p.room} feet is too small for any of these fights.")

    def _has_room(self, fight: Fight) -> bool:
        try:
            return not self.p.room or bool(self._lineup(fight).layout)
        except InputError:
            return False

    def _side(self, fight: Fight) -> tuple[StatBlock, ...]:
        return tuple(self.kinds[n].group(count, self.p.edition) for n, count in fight)

    def _lineup(self, fight: Fight) -> Lineup:
        rules = {name: getattr(self.p, name) for name in RULES}
        return Lineup.model_construct(party=self.party, monsters=self._side(fight), **rules)

    def _play(self, fight: Fight, plays: int) -> Trial:
        """Each stage has its own number of plays, and so its own dice."""
        lineup = self._lineup(fight)
        seed = zlib.crc32(f"{self.p.seed} {plays} {in_words(lineup.monsters)}".encode())
        return trial(lineup.model_copy(update={"seed": seed}), plays)

    def _misfit(self, result: Trial, margin: float = 0.0) -> float:
        """Where nobody ever drops, the fight that hurts more is a little nearer."""
        too_deadly = max(0.0, _lost(result) + margin - self.p.max_wipe)
        drops = result.someone_drops or 0.001 * min(1, result.taken_share)
        return round(abs(drops - self.p.someone_drops) + WIPES_WEIGH * too_deadly, 9)

    def _fits(self, result: Trial) -> bool:
        near = round(abs(result.someone_drops - self.p.someone_drops), 9) <= self.p.within
        return near and _lost(result) <= self.p.max_wipe

    def _strength(self, fight: Fight) -> float:
        xp = sum(self.kinds[n].price * count for n, count in fight)
        crowd = budgets.multiplier(sum(count for _, count in fight), len(self.heroes), 2014)
        return math.log(xp * crowd)

    def _glance(self, shape: str) -> list[Tried]:
        """Try what is near the XP that seems right, and let each result correct that XP."""
        fights, p = self.fights[shape], self.p
        strength = np.array([self._strength(it) for it in fights]).round(9)
        leaders = np.array([it[0][0] for it in fights])
        handicap = np.random.default_rng([p.seed, len(fights)]).uniform(0, SCATTER, len(fights))
        aim = 1.75 * math.log(sum(it.hp for it in self.heroes)) - 0.5  # Near the Deadly threshold.
        tried: list[Tried] = []
        while len(tried) < min(len(fights), p.tries // len(self.fights)):
            n = int(np.argmin(np.abs(strength - aim) + handicap))
            if abs(strength[n] - aim) > TOO_FAR and len(tried) > 8:
                break
            result = self._play(fights[n], GLANCE)
            tried.append(Tried(shape, fights[n], result))
            too_hard = result.someone_drops - p.someone_drops + max(0, _lost(result) - p.max_wipe)
            aim += 0.4 * (strength[n] - too_hard - aim)
            handicap[leaders == leaders[n]] += STALENESS
            handicap[n] = np.inf
        return tried

    def _look(self, shape: str) -> tuple[list[Tried], list[Tried]]:
        """Everything tried, and a second look at the most promising, best first."""
        tried, seen = self._glance(shape), Counter[int]()
        ranked: list[tuple[float, int, Tried]] = []
        for it in sorted(tried, key=lambda it: self._misfit(it.result)):
            ranked.append((self._misfit(it.result) + 0.05 * seen[it.fight[0][0]], len(ranked), it))
            seen[it.fight[0][0]] += 1
        best = sorted(ranked)[: 4 + 2 * math.ceil(self.p.how_many / len(self.fights))]
        again = [it._replace(result=self._play(it.fight, SECOND_LOOK)) for *_, it in best]
        margin = min(self.p.max_wipe, math.sqrt(self.p.max_wipe / SECOND_LOOK))
        again.sort(key=lambda it: (not self._fits(it.result), self._misfit(it.result, margin)))
        return tried, again

    def _newest(self, some: Sequence[Tried], chosen: Sequence[Tried]) -> Tried:
        """The first whose monsters, and then whose type, are not among those chosen."""
        used = {n for other in chosen for n, _ in other.fight}
        types = {self.kinds[n].type for n in used}

        def sameness(it: Tried) -> tuple[bool, bool]:
            return any(n in used for n, _ in it.fight), self.kinds[it.fight[0][0]].type in types

        return min(some, key=sameness)

    def _choose(self, by_shape: Sequence[list[Tried]]) -> list[Tried]:
        """Each shape in turn adds a fight that fits, with new monsters if it can."""
        fitting = [[it for it in some if self._fits(it.result)] for some in by_shape]
        turns = [it for it in chain(*zip_longest(*([some] * len(some) for some in fitting))) if it]
        chosen: list[Tried] = []
        for some in turns[: self.p.how_many]:
            chosen.append(self._newest([it for it in some if it not in chosen], chosen))
        misses = [some[0] for some, fit in zip(by_shape, fitting, strict=True) if not fit]
        return chosen + misses

    def _beside(self, fight: Fight, change: int) -> tuple[float, float]:
        """With one more, or one fewer, of the last kind."""
        other = (*fight[:-1], (fight[-1][0], fight[-1][1] + change))
        if not (other := tuple(it for it in other if it[1])) or not self._has_room(other):
            return math.nan, math.nan
        result = self._play(other, NEIGHBOUR)
        return result.someone_drops, result.wipe

    def _measure(self, it: Tried) -> dict[str, object]:
        fresh, side, edition = self._play(it.fight, MEASURE), self._side(it.fight), self.p.edition
        foes = one_by_one(side)
        rating, xp = budgets.rated(self.heroes, foes, edition)
        fewer, more = self._beside(it.fight, -1), self._beside(it.fight, +1)
        return {
            "monsters": candidates.to_paste(self.kinds, it.fight, edition),
            "someone_drops": fresh.someone_drops,
            "wipe": fresh.wipe,
            "std_error": fresh.std_error,
            "name": in_words(side),
            "shape": it.shape,
            "fits": self._fits(fresh),
            "rating": rating,
            "xp": xp,
            "xp_counted": xp
            and round(xp * budgets.multiplier(len(foes), len(self.heroes), edition)),
            "someone_dies": fresh.someone_dies,
            "unfinished": max(0.0, round(_lost(fresh) - fresh.wipe, 6)),
            "damage_share": fresh.damage_share,
            "mean_rounds": fresh.rounds,
            **dict(zip(["drops_one_fewer", "wipe_one_fewer"], fewer, strict=True)),
            **dict(zip(["drops_one_more", "wipe_one_more"], more, strict=True)),
            "drops_in_search": it.result.someone_drops,
            "wipe_in_search": it.result.wipe,
            "misfit": self._misfit(fresh),
        }

    def _confirm(self, by_shape: Sequence[list[Tried]]) -> tuple[list[Tried], pd.DataFrame]:
        """Measure the chosen. One that no longer fits is followed by another, if possible of
        its shape."""
        chosen = self._choose(by_shape)
        rows = list(parallel.each(self._measure, chosen, "measuring", threads=True))
        spare = [it for it in chain(*by_shape) if self._fits(it.result)]
        n = 0
        while n < len(chosen):
            others = [it for it in spare if it.shape == chosen[n].shape and it not in chosen]
            if not others and sum(bool(it["fits"]) for it in rows) < self.p.how_many:
                others = [it for it in spare if it not in chosen]
            if others and not rows[n]["fits"]:
                chosen.insert(n + 1, self._newest(others, chosen[:n] + chosen[n + 1 :]))
                rows.insert(n + 1, self._measure(chosen[n + 1]))
            n += 1
        return chosen, pd.DataFrame(rows)

    def run(self) -> Found:
        simulation.get_ready()
        looks = parallel.each(self._look, list(self.fights), "searching", threads=True)
        chosen, table = self._confirm([again for _, again in looks])
        good = table[table["fits"]].head(self.p.how_many)
        if good.empty:
            good = table.nsmallest(min(NEAREST_SHOWN, self.p.how_many), "misfit")
        tried = [
            (in_words(self._side(it.fight)), it.shape, *it.result[1:3])
            for some, _ in looks
            for it in some
        ]
        shown = dict.fromkeys(n for at in good.index for n, _ in chosen[at].fight)
        table = table.drop(columns="misfit").astype({"xp": "Int64", "xp_counted": "Int64"})
        return Found(
            table.loc[good.index].reset_index(drop=True),
            table.drop(index=good.index).reset_index(drop=True),
            pd.DataFrame(tried, columns=["name", "shape", "someone_drops", "wipe"]),
            [self.kinds[n].group(1, self.p.edition) for n in shown],
            [self._side(chosen[at].fight) for at in good.index],
        )


def wanted_drops(p: DndFinder) -> tuple[float, float]:
    return max(0, p.someone_drops - p.within), min(1, p.someone_drops + p.within)


def find_fights(
    party: object,
    someone_drops: float | str = 0.5,
    max_wipe: float | str = 0.03,
    **options: object,
) -> pd.DataFrame:
    """Fights that feel this way, measured on fresh dice. If none `fits`, they are the nearest.

    `options` are the other parameters of `dnd_finder`, such as `types` and `edition`.
    Each row's `monsters` can be given to `encounter`.
    """
    feeling = {"someone_drops": someone_drops, "max_wipe": max_wipe}
    if (p := DndFinder.parse({"party": party, **feeling, **options})).tunes:
        raise InputError("rounds and wipe are for `tune`. To limit a search's risk, give max_wipe.")
    found = Search(p).run()
    for monster in found.monsters:
        if monster.left_out:
            warn(f"Left out of {monster.name}: {statblocks.lost(monster)}.")
    return found.encounters
