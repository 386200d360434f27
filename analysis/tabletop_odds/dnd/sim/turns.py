"""What one combatant does on its turn, in many fights at once."""

import numpy as np

from tabletop_odds.dice.distribution import Chances, floored
from tabletop_odds.dnd.model.actions import Action, Attack
from tabletop_odds.dnd.model.combatants import StatBlock
from tabletop_odds.dnd.model.effects import Damage
from tabletop_odds.dnd.model.lineups import SIDES, Lineup
from tabletop_odds.dnd.sim.battlefield import Battlefield
from tabletop_odds.dnd.sim.sampling import Flags, Ints, Sampler

_ROWS = 64
"""A priority times this, plus a row, sorts by priority and still tells the row."""
_NOBODY = 2**30


class Repertoire:
    """A stat block's attacks, ready to draw against these foes."""

    def __init__(self, stats: StatBlock, foes: list[StatBlock]) -> None:
        def ready(attacks: tuple[Attack, ...], once: Damage | None) -> list[Sampler]:
            return [s for attack in attacks for s in [Sampler(attack, foes, once)] * attack.count]

        self.actions = [Action.model_construct(name="", attacks=stats.attacks), *stats.actions]
        self.attacks = [ready(action.attacks, stats.once_per_turn) for action in self.actions]
        self.legendary = ready(stats.legendary, None)
        standing = np.arange(len(foes) + 1)
        self.worth = [
            sum(
                (s.mean * np.minimum(s.attack.targets, standing) for s in attacks),
                np.zeros(len(standing)),
            )
            for attacks in self.attacks
        ]
        """Each action's mean damage, by the number of foes standing."""
        self.threat = max(worth[-1] for worth in self.worth) + sum(s.mean for s in self.legendary)


class Actor:
    """One combatant on a battlefield, with what it has left to spend in each fight."""

    def __init__(
        self, lineup: Lineup, index: int, field: Battlefield, repertoires: list[Repertoire]
    ) -> None:
        member, fights = lineup.members[index], field.hp.shape[1]
        self.index, self.side, self.stats = index, member.side, member.stats
        self.field, self.can = field, repertoires[index]
        self.foes = field.rows[1 - self.side]
        self.targeting = lineup.targeting[SIDES[self.side]]
        threats = [-round(r.threat, 9) for r in repertoires[self.foes]]
        self.danger_rank = np.argsort(np.argsort(threats, kind="stable"))[:, None]
        slots = {name: np.full(fights, count) for name, count in self.stats.slots.items()}
        self.uses = [
            slots[a.uses]
            if isinstance(a.uses, str)
            else None
            if a.uses is None
            else np.full(fights, a.uses)
            for a in self.can.actions
        ]
        self.charged = np.ones((len(self.can.actions), fights), bool)
        self.legendary_used = np.zeros(fights, np.int8)
        self.once_left = np.zeros(fights, bool)

    def take_turn(self, fights: Ints) -> None:
        """Heal if someone needs it, else use the most damaging action; then take any extras."""
        field = self.field
        if field.makes_death_saves[self.index]:
            field.death_save(self.side, self.index, fights)
        fights = fights[field.hp[self.index][fights] > 0]
        if not len(fights):
            return
        self._refresh(fights)
        actions = list(enumerate(self.can.actions))
        idle = fights
        for number, action in actions:
            if action.heal and not action.extra:
                idle = idle[~self._heal(number, idle)]
        attacks = [number for number, action in actions if not action.heal and not action.extra]
        for number, chosen in self._choose(attacks, idle):
            self._attack(number, chosen)
        for number, action in actions:
            if action.extra:
                fights = fights[field.going(fights)]
                if action.heal:
                    self._heal(number, fights)
                else:
                    self._attack(number, fights[self._available(number, fights)])

    def act_out_of_turn(self, fights: Ints) -> None:
        """Make the next legendary attack, if any is left this round."""
        fights = fights[(self.field.hp[self.index][fights] > 0) & self.field.going(fights)]
        used = self.legendary_used[fights]
        for number, sampler in enumerate(self.can.legendary):
            self._strike(sampler, fights[used == number])
        self.legendary_used[fights[used < len(self.can.legendary)]] += 1

    def _refresh(self, fights: Ints) -> None:
        field = self.field
        if self.can.legendary:
            self.legendary_used[fights] = 0
        if self.stats.once_per_turn:
            self.once_left[fights] = True
        if self.stats.regeneration:
            field.heal(
                self.side,
                self.index,
                fights[~field.burnt[self.index][fights]],
                self.stats.regeneration,
            )
            field.burnt[self.index][fights] = False
        for number, action in enumerate(self.can.actions):
            if action.recharge:
                self.charged[number][fights] |= (
                    field.rng.integers(1, 7, len(fights)) >= action.recharge
                )

    def _available(self, number: int, fights: Ints) -> Flags:
        uses = self.uses[number]
        available: Flags = self.charged[number][fights]
        return available if uses is None else available & (uses[fights] > 0)

    def _spend(self, number: int, fights: Ints) -> None:
        if (uses := self.uses[number]) is not None:
            uses[fights] -= 1
        if self.can.actions[number].recharge:
            self.charged[number][fights] = False

    def _choose(self, numbers: list[int], fights: Ints) -> list[tuple[int, Ints]]:
        if len(numbers) == 1:
            return [(numbers[0], fights)]
        standing = self.field.standing[1 - self.side][fights]
        worth = [
            np.where(self._available(n, fights), self.can.worth[n].round(9)[standing], 0)
            for n in numbers
        ]
        best = np.argmax(worth, axis=0)
        return [(number, fights[best == place]) for place, number in enumerate(numbers)]

    def _attack(self, number: int, fights: Ints) -> None:
        self._spend(number, fights)
        for count, sampler in enumerate(self.can.attacks[number]):
            fights = fights[self.field.going(fights)] if count else fights
            self._strike(sampler, fights)

    def _targets(self, fights: Ints) -> Ints:
        """A sort key for each foe in each fight: lowest first, and _NOBODY for those down."""
        hp = self.field.hp[self.foes].take(fights, axis=1)
        rows = np.arange(len(hp), dtype=np.int32)[:, None]
        match self.targeting:
            case "weakest":
                rows = hp * _ROWS + rows
            case "most dangerous":
                rows = self.danger_rank * _ROWS + rows
            case "random":
                rows = self.field.rng.integers(0, 2**20, hp.shape, np.int32) * _ROWS + rows
        return np.where(hp > 0, rows, _NOBODY)

    def _strike(self, sampler: Sampler, fights: Ints) -> None:
        if not len(fights):
            return
        keys = self._targets(fights)
        if sampler.attack.targets == 1:
            self._land(sampler, keys.min(axis=0) % _ROWS, fights, None)
            return
        shared = self.field.rng.random(len(fights))
        for key in np.sort(keys, axis=0)[: sampler.attack.targets]:
            there = key < _NOBODY
            self._land(sampler, key[there] % _ROWS, fights[there], shared[there])

    def _land(self, sampler: Sampler, foe: Ints, fights: Ints, shared: Chances | None) -> None:
        rows = foe
        if sampler.carries_once:
            rows = np.where(self.once_left[fights], foe + len(sampler.burns), foe)
        damage, landed = sampler.draw(rows, self.field.rng, shared)
        if sampler.carries_once:
            self.once_left[fights[landed]] = False
        who = foe.astype(np.intp) + self.foes.start
        if sampler.burns.any():
            self.field.burnt[who, fights] |= sampler.burns[foe] & (damage > 0)
        self.field.wound(1 - self.side, who, fights, damage)

    def _heal(self, number: int, fights: Ints) -> Flags:
        """Heal those with the least share of their hit points. Returns where it was needed."""
        action, field = self.can.actions[number], self.field
        assert action.heal is not None
        allies = slice(self.index, self.index + 1) if action.self_only else field.rows[self.side]
        share = field.hp[allies].take(fights, axis=1) / field.max_hp[allies, None]
        share[field.dead[allies].take(fights, axis=1) | (share == 1)] = np.inf
        needed: Flags = (share.min(axis=0) <= action.when_below) & self._available(number, fights)
        fights, share = fights[needed], share[:, needed]
        self._spend(number, fights)
        chances = floored(action.heal)
        amount = field.rng.choice(len(chances), len(fights), p=chances)
        for patient in np.argsort(share, axis=0, kind="stable")[: action.targets]:
            hurt = np.isfinite(share[patient, np.arange(len(fights))])
            field.heal(self.side, patient[hurt] + allies.start, fights[hurt], amount[hurt])
        return needed
