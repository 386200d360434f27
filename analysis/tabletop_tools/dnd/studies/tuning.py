"""Scaling a boss until a fight lasts about so long, at about so much risk."""

import json
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, NamedTuple, Self

import pandas as pd
from pydantic import BeforeValidator, model_validator

from tabletop_odds.inputs.errors import InputError, brief, warn
from tabletop_odds.inputs.fields import Chance, to_chance
from tabletop_odds.study.text import estimate
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.read import rosters, scaling
from tabletop_tools.dnd.read.names import in_words
from tabletop_tools.dnd.read.resolve import Combatant
from tabletop_tools.dnd.sim import simulation
from tabletop_tools.dnd.sim.simulation import Trial
from tabletop_tools.dnd.studies import encounter_answer
from tabletop_tools.dnd.studies.encounters import DndEncounter, HpLeft

ROUNDS, WIPE = 4.0, 0.05
MAX_ROUNDS, MAX_SCALE = 12, 8.0
GLANCE, LOOK, CONFIRM = 200, 12_000, 6_000
"""The plays of one scaling at each stage. LOOK is shared out among the combatants."""
CLOSE, HOPELESS = 0.4, 10
"""The search ends at a misfit under the one or over the other."""
A_STEP = 1.03
"""The right damage often lies where one more die comes in, so each side of it is tried."""


def _rounds(value: object) -> float:
    try:
        if 1 <= (rounds := float(str(value).replace(",", "."))) <= MAX_ROUNDS:
            return rounds
    except ValueError:
        pass
    raise InputError(f"{brief(value)} is not a number of rounds from 1 to {MAX_ROUNDS}.")


def _risk(value: object) -> float:
    if str(value).strip() == "1":
        raise InputError("1 would be a wipe every time. Did you mean 1%? Write it with the % sign.")
    return to_chance(value)


Rounds = Annotated[float, BeforeValidator(_rounds)]
Risk = Annotated[float, BeforeValidator(_risk)]


class Tuning(DndEncounter):
    rounds: Rounds = ROUNDS
    wipe: Risk = WIPE
    hp_left: HpLeft = 1.0
    resources_left: Chance = 1.0

    @model_validator(mode="after")
    def _is_simulated(self) -> Self:
        if self.method == "exact":
            raise InputError("tuning is done by simulation. Leave out method.")
        return self

    def misfit(self, result: Trial) -> tuple[float, float]:
        """Each fits up to 1: half a round, and a quarter of the risk or else a point."""
        leeway = max(0.01, min(self.wipe, 1 - self.wipe, 0.2) / 4)
        risk = 1 - result.win_probability
        return abs(result.rounds - self.rounds) / 0.5, abs(risk - self.wipe) / leeway

    def how_far(self, result: Trial) -> tuple[bool, float]:
        """From what was asked for. Whatever fits is nearer than whatever does not."""
        return max(self.misfit(result)) > 1, math.hypot(*self.misfit(result))


class Tuned(NamedTuple):
    """`result` is on fresh dice, and `before` is with the monsters as they were given."""

    p: Tuning
    monsters: list[Combatant]
    result: Trial
    before: Trial

    @property
    def fits(self) -> bool:
        return max(self.p.misfit(self.result)) <= 1

    def changes(self) -> pd.DataFrame:
        pairs = zip(self.p.monsters, self.monsters, strict=True)
        rows = [(new.name, *line) for old, new in pairs for line in scaling.changes(old, new)]
        return pd.DataFrame(rows, columns=["monster", "line", "was", "now"])

    def summary(self) -> pd.DataFrame:
        """The fight as given and as tuned. Each row's `monsters` can be given to `encounter`."""
        cases = [("as given", self.p.monsters, self.before), ("tuned", self.monsters, self.result)]
        rows = [
            (
                case,
                it.rounds,
                it.someone_drops,
                it.wipe,
                it.std_error,
                json.dumps([m.plain() for m in side], ensure_ascii=False),
            )
            for case, side, it in cases
        ]
        return pd.DataFrame(
            rows, columns=["case", "mean_rounds", "someone_drops", "wipe", "std_error", "monsters"]
        )

    def lines(self) -> list[str]:
        """What to change and how it then plays, in plain text."""
        p, result, before = self.p, self.result, self.before
        said = [
            f"{name}: {'; '.join(rows['line'] + ' ' + rows['now'])}."
            for name, rows in self.changes().groupby("monster", sort=False)
        ]
        if said and (same := [old for old in p.monsters if old in self.monsters]):
            said.append(f"Unchanged, and also in the fight: {in_words(same)}.")
        tried = f"No scaling that we tried, up to {MAX_SCALE:g} times either way,"
        wish = f"{p.rounds:g} rounds and a wipe {100 * p.wipe:g}% of the time"
        return [
            *[f"{tried} gives {wish}. This is the nearest."] * (not self.fits),
            *(said or ["Change nothing."]),
            f"The fight then lasts {result.rounds:.1f} rounds, someone drops "
            f"{estimate(result.someone_drops, 0)} of the time, and the party is wiped out "
            f"{estimate(result.wipe)} ({result.fights:,} fresh fights, seed {p.seed}, standard "
            f"error at most {100 * result.std_error:.1g} points). As it was given, it lasts "
            f"{before.rounds:.1f} rounds, with a wipe {estimate(before.wipe, 0)} of the time.",
            *encounter_answer.left_out(p),
        ]


def _bisect(too_high: Callable[[float], bool], around: float, spread: float, steps: int) -> float:
    """The scale at which a test turns true, within `spread` times `around`."""
    low, high = max(1 / MAX_SCALE, around / spread), min(MAX_SCALE, around * spread)
    for _ in range(steps):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if too_high(middle) else (middle, high)
    return math.sqrt(low * high)


class _Search:
    def __init__(self, p: Tuning, bosses: Sequence[StatBlock]) -> None:
        self.p, self.bosses = p, bosses
        self.party = tuple(rosters.worn(it, p.hp_left, p.resources_left) for it in p.party)
        self.look = max(3 * GLANCE, LOOK // len(p.members))
        self.looked_at: dict[tuple[float, float], Trial] = {}

    def side(self, hp: float, damage: float) -> list[Combatant]:
        scales = ((hp, damage) if it in self.bosses else (1, 1) for it in self.p.monsters)
        return [scaling.scaled(it, *by) for it, by in zip(self.p.monsters, scales, strict=True)]

    def play(self, hp: float, damage: float, fights: int) -> Trial:
        """Each stage has its own number of plays, and so its own dice."""
        changes = {"party": self.party, "monsters": tuple(self.side(hp, damage))}
        case = self.p.model_copy(update=changes | {"seed": self.p.seed + 1_000_003 * fights})
        result = simulation.trial(case, fights)
        if fights == self.look:
            self.looked_at[hp, damage] = result
        return result

    def _too_deadly(self, hp: float, damage: float, fights: int) -> bool:
        return 1 - self.play(hp, damage, fights).win_probability > self.p.wipe

    def _damage_for(self, hp: float, around: float, spread: float, fights: int) -> float:
        steps = 6 if spread > 2 else 4
        return _bisect(lambda it: self._too_deadly(hp, it, fights), around, spread, steps)

    def _stretched(self, hp: float, rounds: float) -> float:
        return min(MAX_SCALE, max(1 / MAX_SCALE, hp * (self.p.rounds / rounds) ** 1.2))

    def _roughly(self) -> tuple[float, float]:
        """Hit points set the length, and damage then sets the risk."""
        hp, damage = 1.0, self._damage_for(1.0, 1.0, MAX_SCALE, GLANCE)
        rounds = self.play(hp, damage, GLANCE).rounds
        for _ in range(5):
            if abs(math.log((tried := self._stretched(hp, rounds)) / hp)) < 0.05:
                break
            to_match = self._damage_for(tried, damage * hp / tried, 2.5, GLANCE)
            was, rounds = rounds, self.play(tried, to_match, GLANCE).rounds
            if abs(rounds - was) < abs(math.log(tried / hp)) / 4:  # It hardly alters the length.
                break
            hp, damage = tried, to_match
        return hp, damage

    def best(self) -> tuple[float, float]:
        """Whole dice move the risk in steps, so it is last of all trimmed by hit points."""
        hp, damage = self._roughly()
        for _ in range(3):
            damage = self._damage_for(hp, damage, 1.5, self.look)
            spread = 1.15 if 1.2 / MAX_SCALE < damage < MAX_SCALE / 1.2 else 3
            for by in (damage / A_STEP, damage * A_STEP):
                _bisect(partial(self._too_deadly, damage=by, fights=self.look), hp, spread, 4)
            found = min(self.looked_at, key=lambda it: self.p.how_far(self.looked_at[it]))
            if not CLOSE < max(self.p.misfit(self.looked_at[found])) < HOPELESS:
                break
            hp = self._stretched(found[0], self.looked_at[found].rounds)
            damage = found[1] * found[0] / hp
        return found


def solve(p: Tuning) -> Tuned:
    """The boss has the most XP, or else hit points. Its minions are scaled only if they must be."""
    priced = all(it.xp for it in p.monsters)
    sizes = [it.xp or 0 if priced else it.hp for it in p.monsters]
    bosses = [it for it, size in zip(p.monsters, sizes, strict=True) if size == max(sizes)]
    found: list[Tuned] = []
    for scaled in [bosses, p.monsters][: 1 + (len(bosses) < len(p.monsters))]:
        search = _Search(p, scaled)
        before = search.play(1, 1, search.look)
        scales = (1.0, 1.0) if max(p.misfit(before)) <= CLOSE else search.best()
        found.append(Tuned(p, search.side(*scales), search.play(*scales, CONFIRM), before))
        if found[-1].fits:
            break
    return min(found, key=lambda it: p.how_far(it.result))


def tune(
    party: object,
    monsters: object,
    rounds: float = ROUNDS,
    wipe: float | str = "5%",
    **options: object,
) -> list[Combatant]:
    """The monsters, scaled so that the fight lasts about this long with this chance of a wipe.

    It prints what changed. If no scaling fits, it warns, and returns the nearest. `options` are
    those of `encounter`, and `hp_left` and `resources_left` for a party that arrives worn.
    """
    wanted = {"party": party, "monsters": monsters, "rounds": rounds, "wipe": wipe}
    tuned = solve(Tuning.parse(wanted | options))
    print("\n".join(tuned.lines()))
    if not tuned.fits:
        warn(tuned.lines()[0])
    return tuned.monsters
