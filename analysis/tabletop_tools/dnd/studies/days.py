"""Fights and rests in order, with wounds, slots and deaths carried from each to the next."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import add
from typing import Annotated, Any, ClassVar, Self

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, model_validator

from tabletop_odds.dice import std_error
from tabletop_odds.dnd.results import Summarised
from tabletop_odds.inputs.errors import InputError, brief, slug, warn
from tabletop_odds.inputs.fields import Chance, Seed, to_whole, whole
from tabletop_odds.inputs.words import listing
from tabletop_tools import parallel
from tabletop_tools.dnd.model import budgets
from tabletop_tools.dnd.model.actions import HIT_DICE
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one, slot_level
from tabletop_tools.dnd.model.fields import Edition, Levels
from tabletop_tools.dnd.model.ground import DISTANCE, OUTDOORS, Ceiling, Distance, Room, Spacing
from tabletop_tools.dnd.model.lineups import Lineup, Targeting, Temper
from tabletop_tools.dnd.read import itinerary, resolve, rosters
from tabletop_tools.dnd.read.itinerary import LONG_REST, SHORT_REST, Step
from tabletop_tools.dnd.read.resolve import Combatant, WithSides
from tabletop_tools.dnd.sim import day_simulation
from tabletop_tools.dnd.sim.day_simulation import Tally
from tabletop_tools.dnd.sim.records import Creature
from tabletop_tools.dnd.sim.rules import adventuring_day
from tabletop_tools.dnd.studies.encounters import DndEncounter, HpLeft

DAYS = 10_000
"""Enough for a standard error of 0.005."""
MAX_DAYS = 250_000
SECONDS_A_FIGHT = 1e-4
GROUND = ("distance", "room", "ceiling")


def _pacing(value: object) -> str | int:
    word = slug(str(value))
    if word.isdigit():
        return to_whole(value, 1, itinerary.MAX_FIGHTS)
    for meaning, spellings in {"ration": ("ration",), "freely": ("free", "spend-free")}.items():
        if word.startswith(spellings):
            return meaning
    raise InputError(f"{brief(value)} is not ration, freely, or the number of fights expected.")


class DayParameters(WithSides):
    party: tuple[Combatant, ...]
    day: tuple[Step, ...]
    pacing: Annotated[str | int, BeforeValidator(_pacing)] = "ration"
    hp_left: HpLeft = 1.0
    resources_left: Chance = 1.0
    targeting: Targeting = Lineup.model_fields["targeting"].default
    temper: Temper = "ordinary"
    spacing: Spacing = "ordinary"
    distance: Distance = DISTANCE
    room: Room = None
    ceiling: Ceiling = None
    edition: Edition = 2014
    days: Annotated[int, whole(100, MAX_DAYS)] = DAYS
    seed: Seed = 1

    readers: ClassVar = {"party": resolve.side, "day": itinerary.steps}

    @property
    def fights(self) -> list[Step]:
        return [step for step in self.day if step.monsters]

    @property
    def expected_fights(self) -> int | None:
        """To spend freely is to take each fight for the last."""
        return self.pacing if isinstance(self.pacing, int) else {"freely": 1}.get(self.pacing)

    def _rules(self, step: Step) -> dict[str, Any]:
        shared = {
            n: getattr(self, n) for n in ("party", "targeting", "temper", "spacing", "edition")
        }
        ground = {n: getattr(step, n) or getattr(self, n) for n in GROUND}
        ground = {name: None if it == OUTDOORS else it for name, it in ground.items()}
        return shared | ground | {"monsters": step.monsters, "surprised": step.surprised}

    def lineup(self, step: Step) -> Lineup:
        return Lineup.model_construct(None, **self._rules(step))

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for number, step in enumerate(self.day, 1):
            if step.monsters:
                DndEncounter.parse(self._rules(step), f"day, item {number}")
        resting = any(step.rest == itinerary.SHORT_REST for step in self.day)
        if resting and (without := [it.name for it in self.party if not it.hit_dice]):
            warn(
                f"A short rest heals only by hit dice, and there are none for {listing(without)}. "
                "Add hit_dice, as in 5d10+10, and list under recovery what else comes back."
            )
        return self

    def expected_seconds(self) -> float:
        return SECONDS_A_FIGHT * self.days * len(self.fights)


def _or_none(value: object) -> object:
    return None if slug(str(value)) in {"", "none", "no"} else value


class DndDay(DayParameters):
    levels: Annotated[Levels | None, BeforeValidator(_or_none)] = None


BATCH = 500
FIGHTS_FOR_VARIATIONS = 100_000
AS_PLANNED, RESTED = "as planned", "a long rest before every fight"
FREELY, RATIONING = "spending freely", "rationing"
MONSTERS = {
    "kind monsters": ("kind", "sensible"),
    "monsters attack at random": ("ordinary", "random"),
    "ruthless monsters": ("ruthless", "sensible"),
}
HIT_POINTS = "hit points"
SHARES = {
    "hp_left": HIT_POINTS,
    "slots_left": "spell slots",
    "uses_left": "other features",
    "hit_dice_left": HIT_DICE,
}
_KINDS = {
    None: adventuring_day.FIGHT,
    SHORT_REST: adventuring_day.SHORT_REST,
    LONG_REST: adventuring_day.LONG_REST,
}


@dataclass(frozen=True, eq=False, repr=False)
class Day(Summarised):
    """`win_probability` is that of winning every fight, and `no_loss_probability` of doing so with
    nobody dead, turned to stone or sent away."""

    win_probability: float
    std_error: float
    wipe_probability: float
    no_loss_probability: float
    unfinished_probability: float
    _stages: pd.DataFrame
    _resources: pd.DataFrame

    def summary(self) -> pd.DataFrame:
        rows = [(name, value) for name, value in vars(self).items() if isinstance(value, float)]
        return pd.DataFrame(rows, columns=["quantity", "value"])

    def stages(self) -> pd.DataFrame:
        """A row for each fight and rest. What is left is a share, among parties that go on."""
        return self._stages.copy()

    def resources(self) -> pd.DataFrame:
        """What each hero has left after each stage, on average, among parties that go on."""
        return self._resources.copy()


def _weights(lineups: Sequence[Lineup]) -> list[float]:
    """Each fight's XP, with 2014's allowance for a crowd. If any has none, they all count alike."""
    sides = [(it.heroes, it.sides[1]) for it in lineups]
    if any(it.xp is None for _, monsters in sides for it in monsters):
        return [1.0] * len(sides)
    return [
        max(1, sum(it.xp or 0 for it in foes)) * budgets.multiplier(len(foes), len(party), 2014)
        for party, foes in sides
    ]


def _tallies(p: DayParameters) -> tuple[list[Tally], list[Creature]]:
    @cache
    def party(long_rests: int) -> tuple[StatBlock, ...]:
        rested = (
            it.model_copy(update={"exhaustion": max(0, it.exhaustion - long_rests)})
            for it in p.party
        )
        return tuple(rosters.worn(it, p.hp_left, p.resources_left) for it in rested)

    kinds = [_KINDS[step.rest] for step in p.day]
    tired = max(it.exhaustion for it in p.party)
    lineups = [
        p.lineup(step if step.monsters else p.fights[0]).model_copy(
            update={"party": party(min(tired, kinds[: at + 1].count(adventuring_day.LONG_REST)))}
        )
        for at, step in enumerate(p.day)
    ]
    hosts, weights = [[player] for player in day_simulation.players(lineups)], _weights(lineups)
    sizes = [min(BATCH, p.days - done) for done in range(0, p.days, BATCH)]
    seeds = np.random.SeedSequence(p.seed).generate_state(len(sizes)).tolist()
    batches = parallel.each(
        lambda job: day_simulation.play(kinds, weights, hosts, p.expected_fights, *job),
        list(zip(sizes, seeds, strict=True)),
        "days",
        threads=True,
    )
    totals = [reduce(add, step) for step in zip(*batches, strict=True)]
    return totals, day_simulation.party_of(hosts[0][0])


def _left(me: Creature, stats: StatBlock, state: Sequence[float]) -> Iterator[tuple[object, ...]]:
    yield me.name, HIT_POINTS, stats.hp, state[adventuring_day.HP]
    if me.hit_die:
        yield me.name, HIT_DICE, len(me.hit_die), state[adventuring_day.HIT_DICE]
    for n, name in enumerate(me.pools):
        if name in stats.limited and me.full[n] and not me.recharges[n]:
            yield me.name, name, me.full[n], state[adventuring_day.POOLS + n]


def _shares(left: pd.DataFrame) -> dict[str, float]:
    """A slot counts for its level. Other uses and points count alike, however many there are."""
    levels, kind = left["resource"].map(slot_level), left["resource"]
    weights = {
        "hp_left": 1.0 * (kind == HIT_POINTS),
        "slots_left": levels,
        "uses_left": (~kind.isin([HIT_POINTS, HIT_DICE]) & (levels == 0)) / left["available"],
        "hit_dice_left": 1.0 * (kind == HIT_DICE),
    }
    return {
        name: it @ left["mean_left"] / (it @ left["available"]) if it.any() else np.nan
        for name, it in weights.items()
    }


def solve(p: DayParameters) -> Day:
    tallies, party = _tallies(p)
    heroes = [me.name for me in party if me.counted]
    blocks = one_by_one(p.party)
    stages, resources = [], []
    for number, (step, it) in enumerate(zip(p.day, tallies, strict=True), 1):
        going_on, fought = it.won or np.nan, np.nan if step.rest else it.reached or np.nan
        rows = map(_left, party, blocks, it.states / going_on)
        left = pd.DataFrame(
            [(number, *row) for hero in rows for row in hero],
            columns=["stage", "name", "resource", "available", "mean_left"],
        )
        resources.append(left)
        stages.append(
            {
                "stage": number,
                "name": step.label,
                "kind": step.rest or "fight",
                "reached": it.reached / p.days,
                "wipe": it.wiped / p.days,
                "win_probability": it.won / p.days,
                "std_error": std_error(it.won, p.days),
                "someone_drops": it.someone_drops / fought,
                "mean_rounds": it.rounds / fought,
                "someone_lost": it.someone_lost / going_on,
                **_shares(left[left["name"].isin(heroes)]),
            }
        )
    last, wiped = tallies[-1], sum(it.wiped for it in tallies)
    return Day(
        win_probability=last.won / p.days,
        std_error=std_error(last.won, p.days),
        wipe_probability=wiped / p.days,
        no_loss_probability=(last.won - last.someone_lost) / p.days,
        unfinished_probability=(p.days - last.won - wiped) / p.days,
        _stages=pd.DataFrame(stages),
        _resources=pd.concat(resources, ignore_index=True),
    )


def _other_days(p: DayParameters) -> Iterator[tuple[str, dict[str, object]]]:
    worn = min(p.hp_left, p.resources_left) < 1 or any(it.current_hp or it.spent for it in p.party)
    for at, step in enumerate(p.day):
        if not step.rest and (not p.day[at - 1].rest if at else worn):
            day = (*p.day[:at], Step(rest=SHORT_REST), *p.day[at:])
            yield f"{SHORT_REST} before stage {at + 1}", {"day": day}
    if sum(it.count for it in p.party) > 1:
        for name, (temper, aim) in MONSTERS.items():
            if temper != p.temper or (temper == "ordinary" and aim != p.targeting["monsters"]):
                yield name, {"temper": temper, "targeting": p.targeting | {"monsters": aim}}
    if len(p.fights) > 1:
        free = p.pacing == "freely"
        yield RATIONING if free else FREELY, {"pacing": "ration" if free else "freely"}
        day = tuple(it for fight in p.fights for it in (Step(rest=LONG_REST), fight))
        yield RESTED, {"day": day}


def variations(p: DayParameters, planned: Day) -> pd.DataFrame:
    """The day with one more short rest in each gap, other monsters' tempers, the other pacing, and
    no attrition.

    Each `gain` is over the day as planned, and has the error of that difference.
    """
    others = dict(_other_days(p))
    affordable = FIGHTS_FOR_VARIATIONS // (len(p.fights) * max(1, len(others)))
    fewer = {"days": min(p.days, max(BATCH, affordable))}
    rows = [(AS_PLANNED, planned.win_probability, planned.std_error, planned.no_loss_probability)]
    for name, change in others.items():
        it = solve(p.model_copy(update=change | fewer))
        rows.append((name, it.win_probability, it.std_error, it.no_loss_probability))
    table = pd.DataFrame(rows, columns=["way", "win_probability", "std_error", "no_loss"])
    return table.assign(
        gain=table["win_probability"] - planned.win_probability,
        std_error_of_gain=np.hypot(table["std_error"], planned.std_error) * (table.index > 0),
    )


def day(
    party: object,
    day: object,
    *,
    pacing: str | int = "ration",
    hp_left: float | str = 1.0,
    resources_left: float | str = 1.0,
    targeting: str | Mapping[str, str] = "sensible",
    temper: str = "ordinary",
    spacing: str = "ordinary",
    distance: int = DISTANCE,
    room: str | None = None,
    ceiling: int | None = None,
    edition: int = 2014,
    days: int = DAYS,
    seed: int = 1,
) -> Day:
    """Simulate a day: a list of fights, each a side of monsters, and `short rest` or `long rest`.

    `pacing` is `ration`, `freely`, or the number of fights that the party expects.
    """
    result = solve(DayParameters.parse(locals()))
    if result.unfinished_probability > 0.01:
        warn(
            f"{result.unfinished_probability:.0%} of days met a fight that neither side could end."
        )
    return result
