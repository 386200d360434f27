"""Drawing an attack's damage for many fights at once, from the exact rules' distributions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dice.distribution import Chances, mean_and_sd
from tabletop_odds.dnd.exact.attacks import blow
from tabletop_odds.dnd.model.actions import Attack
from tabletop_odds.dnd.model.combatants import StatBlock
from tabletop_odds.dnd.model.effects import Damage

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Sampler:
    """One attack against each foe. Row f is foe f, and row f + foes adds any `once` damage."""

    def __init__(self, attack: Attack, foes: Sequence[StatBlock], once: Damage | None) -> None:
        self.attack = attack
        self.carries_once = once is not None and attack.save is None
        blows = []
        for rider in [None, once] if self.carries_once else [None]:
            known = {key: blow(attack, foe, rider) for key, foe in {id(f): f for f in foes}.items()}
            blows += [known[id(foe)] for foe in foes]
        self.mean = float(np.mean([mean_and_sd(each.damage)[0] for each in blows[: len(foes)]]))
        kinds = {part.type for part in (attack, *attack.extra)}
        self.burns = np.array(
            [bool(kinds & {*f.regeneration_stopped_by} - {*f.immunities}) for f in foes]
        )
        self._avoid_chance = np.array([each.avoided.sum() for each in blows])
        edges, damage, landed = [], [], []
        for row, each in enumerate(blows):
            chances = np.concatenate(each)
            [possible] = np.nonzero(chances)
            edges.append(row + np.append(np.minimum(1, np.cumsum(chances[possible]))[:-1], 1))
            landed.append(possible >= len(each.avoided))
            damage.append(np.where(landed[-1], possible - len(each.avoided), possible))
        self._edges = np.concatenate(edges)[:-1]
        self._damage, self._landed = np.concatenate(damage), np.concatenate(landed)

    def draw(
        self, rows: Ints, rng: np.random.Generator, shared: Chances | None = None
    ) -> tuple[Ints, Flags]:
        """Damage, and whether it landed. An area's targets save apart but share the damage roll."""
        luck = rng.random(len(rows))
        if shared is not None:
            avoid = self._avoid_chance[rows]
            luck = np.where(luck < avoid, shared * avoid, avoid + shared * (1 - avoid))
        picked = np.searchsorted(self._edges, rows + luck, side="right")
        return self._damage[picked], self._landed[picked]
