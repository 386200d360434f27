"""Builds side by side: the exact damage of a turn, against each armour class."""

from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field, model_validator

from tabletop_odds.dice import Chances, mean_and_sd
from tabletop_odds.inputs.errors import warn
from tabletop_odds.inputs.fields import Numbers, structured, to_list, whole_list
from tabletop_tools.dnd.exact import routines
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.fields import ABILITIES, Bonus, Edition
from tabletop_tools.dnd.read import resolve
from tabletop_tools.dnd.read.resolve import Combatant, WithSides, warn_of_the_unarmed, with_any_hp
from tabletop_tools.dnd.studies import statblocks

MAX_BUILDS = 12
TYPICAL_AC = 15


def _builds(given: object, edition: int, where: str) -> tuple[Combatant, ...]:
    if isinstance(given := structured(given), list | tuple | Mapping):
        given = list(map(with_any_hp, to_list(given)))
    return resolve.side(given, edition, where)


class DndBuilds(WithSides):
    builds: Annotated[tuple[Combatant, ...], Field(max_length=MAX_BUILDS)]
    armour_classes: Annotated[tuple[int, ...], whole_list(0, 40)]
    save_bonus: Bonus = 0
    edition: Edition = 2014

    readers: ClassVar = {"builds": _builds}

    @property
    def named(self) -> dict[str, Combatant]:
        """Those who share a name are told apart by level, or else by number."""
        plain_names = [it.name for it in self.builds]
        names = [
            f"{it.name} {it.level}" if it.level and plain_names.count(it.name) > 1 else it.name
            for it in self.builds
        ]
        numbered = (f"{it} (#{n})" if names.count(it) > 1 else it for n, it in enumerate(names, 1))
        return dict(zip(numbered, self.builds, strict=True))

    @property
    def middle(self) -> int:
        """The armour class of the examples."""
        return min(self.armour_classes, key=lambda ac: abs(ac - TYPICAL_AC))

    @model_validator(mode="after")
    def _can_attack(self) -> Self:
        warn_of_the_unarmed(self.builds)
        return self


Turns = dict[tuple[str, int], Chances]
"""The chance of each damage, by build and armour class."""
MAX_HP_SHOWN = 400


def turns(p: DndBuilds, power_attacks: bool = True) -> Turns:
    saves = {name[:3]: p.save_bonus for name in ABILITIES}
    return {
        (name, ac): routines.damage(routine, StatBlock(hp=1, ac=ac, saves=saves))
        for name, build in p.named.items()
        for routine in [routines.routine(build)._replace(power_attacks=power_attacks)]
        for ac in p.armour_classes
    }


def as_played(p: DndBuilds) -> pd.DataFrame:
    rows = []
    for name, build in p.named.items():
        it = routines.routine(build)
        does = [statblocks.attack(attack) for attack in it.attacks]
        does += map(statblocks.attack, it.after_a_crit)
        does += [f"once a turn, {statblocks.damage(part)}" for part in it.once]
        missing = [*it.left_out, *build.left_out]
        rows.append((name, "; ".join(does) or "no attacks", *map("; ".join, [it.assumed, missing])))
    return pd.DataFrame(rows, columns=["build", "every_turn", "assuming", "not_counted"])


def damage(found: Turns) -> pd.DataFrame:
    """`low` and `high` are the 10th and the 90th percentile."""
    rows = [
        (*key, *mean_and_sd(it), it[0], *np.searchsorted(it.cumsum().round(12), [0.1, 0.9]))
        for key, it in found.items()
    ]
    return pd.DataFrame(rows, columns=["build", "ac", "mean", "sd", "nothing", "low", "high"])


def crossings(table: pd.DataFrame) -> pd.DataFrame:
    """Each AC from which one build's mean is above another's, when it was below before."""
    means = table.pivot(index="ac", columns="build", values="mean")
    rows = []
    for a, b in combinations(table["build"].unique(), 2):
        lead = np.sign((means[a] - means[b]).round(9)).replace(0, np.nan).dropna()
        flips = lead[lead.diff().fillna(0) != 0]
        rows += [(ac, *((a, b) if sign > 0 else (b, a))) for ac, sign in flips.items()]
    return pd.DataFrame(sorted(rows), columns=["ac", "build", "overtakes"])


def _ways(p: DndBuilds) -> dict[str, NDArray[np.float64]]:
    """Each build's turn as usual, and with no power attack, which may be surer on a weak foe."""
    one = p.model_copy(update={"armour_classes": (p.middle,)})
    careful = turns(one, power_attacks=False)
    return {
        key[0]: np.array([it, np.pad(careful[key], (0, len(it) - len(careful[key])))])
        for key, it in turns(one).items()
    }


def distributions(p: DndBuilds) -> pd.DataFrame:
    """`drops` is the chance to drop, in one turn, a foe with that many hit points."""
    parts = []
    for name, ways in _ways(p).items():
        tails = ways[:, ::-1].cumsum(axis=1)[:, ::-1]
        columns = {"probability": ways[0], "at_least": tails[0], "drops": tails.max(axis=0)}
        parts.append(pd.DataFrame({"build": name, "damage": range(len(ways[0]))} | columns))
    return pd.concat(parts, ignore_index=True)


def _turns_needed(ways: NDArray[np.float64], most: int) -> Chances:
    """The mean number of turns to deal 0, 1, ... `most` damage, each from those before it."""
    needed = np.zeros(most + 1)
    for hp in range(1, most + 1):
        reach = min(hp, ways.shape[1])
        later = ways[:, 1:reach] @ needed[hp - 1 : hp - reach : -1]
        needed[hp] = ((1 + later) / (1 - ways[:, 0])).min()
    return needed


def finishing(p: DndBuilds) -> pd.DataFrame:
    """The mean turns to drop a foe of each size, up to three of the best build's mean turns."""
    able = {name: it for name, it in _ways(p).items() if it.shape[1] > 1}
    best = max((mean_and_sd(it[0])[0] for it in able.values()), default=0)
    most = int(np.clip(3 * best, 10, MAX_HP_SHOWN))
    rows = [
        (name, hp, needed)
        for name, it in able.items()
        for hp, needed in enumerate(_turns_needed(it, most))
        if hp
    ]
    return pd.DataFrame(rows, columns=["build", "hp", "turns"])


def compare_builds(
    builds: object, armour_classes: Numbers = "10-22", *, save_bonus: int = 2, edition: int = 2014
) -> pd.DataFrame:
    """The exact damage of each build's usual turn against each armour class.

    `nothing` is the chance of none, and `low` and `high` are the 10th and 90th percentiles.
    """
    p = DndBuilds.parse(locals())
    for name, missing in as_played(p)[["build", "not_counted"]].to_numpy():
        if missing:
            warn(f"This is only the usual turn, without {name}'s {missing}.")
    return damage(turns(p))
