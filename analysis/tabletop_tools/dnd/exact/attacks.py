"""The attack rules: what one attack, and one turn, does to one target."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice import Chances, Roll, added, certain, floored, from_lowest, mapped, mixed
from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model import plain
from tabletop_tools.dnd.model.actions import Attack
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.effects import Damage
from tabletop_tools.dnd.model.fields import SPELLS


class Blow(NamedTuple):
    """One attack's damage, split by how it landed. The three parts sum to 1 together."""

    avoided: Chances
    hit: Chances
    critical: Chances

    @property
    def landed(self) -> Chances:
        return mixed(self.hit, self.critical)

    @property
    def damage(self) -> Chances:
        return mixed(self.avoided, self.landed)


def _d20_count(attack: Attack) -> int:
    """How many d20 are rolled; negative if the lowest counts."""
    if attack.advantage == attack.disadvantage:
        return 1
    return 2 + attack.elven_accuracy if attack.advantage else -2


@cache
def _natural_rolls(count: int, lucky: bool) -> Chances:
    """The chance of each face from 1 to 20. Luck re-rolls one die that shows a 1."""
    rolls = np.indices([20] * (abs(count) + lucky)).reshape(abs(count) + lucky, -1) + 1
    dice = np.sort(rolls[: abs(count)], axis=0)
    if lucky:
        dice[0] = np.where(dice[0] == 1, rolls[-1], dice[0])
    kept = dice.max(axis=0) if count > 0 else dice.min(axis=0)
    return np.bincount(kept, minlength=21)[1:] / len(kept)


def hit_and_crit(attack: Attack, target: StatBlock) -> tuple[float, float]:
    """The chance to hit, crits included, and the chance to crit."""
    crit, count = (21 - attack.crit_range) / 20, _d20_count(attack)
    if attack.hit_chance is not None:
        hit, crit = attack.hit_chance, min(crit, attack.hit_chance)
    elif target.ac is None:
        raise InputError(f"{target.name!r} is attacked with to_hit but has no ac. Give it one.")
    elif attack.lucky or attack.to_hit_dice:
        return _face_by_face(attack, target.ac)
    else:
        assert attack.to_hit is not None
        hit = max(crit, min(19, max(1, 21 + attack.to_hit - target.ac)) / 20)
    if count == 1:
        return hit, crit
    return (1 - (1 - hit) ** count, 1 - (1 - crit) ** count) if count > 0 else (hit**2, crit**2)


def _face_by_face(attack: Attack, ac: int) -> tuple[float, float]:
    faces, natural = np.arange(1, 21), _natural_rolls(_d20_count(attack), attack.lucky)
    bonus = Roll((), attack.to_hit or 0) + (attack.to_hit_dice or Roll((), 0))
    bonuses = np.arange(bonus.lowest, bonus.highest + 1)
    hits = (faces[:, None] + bonuses >= ac) @ from_lowest(bonus)
    hits[0], hits[min(attack.crit_range, 20) - 1 :] = 0, 1
    return float(natural @ hits), float(natural[attack.crit_range - 1 :].sum())


def _fails(part: Damage, target: StatBlock) -> float:
    """The chance to fail a save, where a natural 1 or 20 is nothing special."""
    assert part.save is not None and part.dc is not None
    return min(20, max(0, part.dc - 1 - target.saves.get(part.save, 0))) / 20


def _halved(chances: Chances) -> Chances:
    return mapped(chances, np.arange(len(chances)) // 2)


def _after_defences(
    chances: Chances, kind: str | None, attack: Attack, target: StatBlock
) -> Chances:
    passes = attack.magical or attack.material in target.bypassed_by
    names = {kind} if passes else {kind, f"nonmagical {kind}"}
    names |= set() if attack.spell is None else {SPELLS}
    against = set(target.damage_reduction_against)
    if target.damage_reduction and kind == attack.type and (names & against or not against):
        chances = mapped(chances, np.maximum(0, np.arange(len(chances)) - target.damage_reduction))
    if names.intersection(target.immunities):
        return certain()
    if names.intersection(target.resistances):
        chances = _halved(chances)
    if names.intersection(target.vulnerabilities):
        chances = mapped(chances, 2 * np.arange(len(chances)))
    return chances


def _damage(
    attack: Attack,
    riders: Sequence[Damage],
    target: StatBlock,
    crit: bool = False,
    saved: bool = False,
) -> Chances:
    """Damage is totalled by type, then halved by a save, reduced, resisted and doubled."""
    rolls = {attack.type: attack.damage}
    by_type: dict[str | None, list[Chances]] = defaultdict(list)
    for part in riders:
        kind = part.type or attack.type
        if part.save is None:
            rolls[kind] = rolls.get(kind, Roll((), 0)) + part.damage
        elif not saved:
            full, fails = floored(part.damage), _fails(part, target)
            reduced = _halved(full) if part.half else certain()
            by_type[kind].append(mixed(fails * full, (1 - fails) * reduced))
    for kind, roll in rolls.items():
        if crit:
            roll = roll.doubled()
        if crit and attack.crit_extra and kind == attack.type:
            roll += attack.crit_extra
        total = floored(roll)
        by_type[kind].append(_halved(total) if saved else total)
    return added(
        _after_defences(added(parts), kind, attack, target) for kind, parts in by_type.items()
    )


def blow(attack: Attack, target: StatBlock, *once: Damage) -> Blow:
    """One attack. `once` is once-a-turn damage, which only an attack roll can deliver."""
    if attack.save:
        fails = _fails(attack, target)
        saved = _damage(attack, attack.extra, target, saved=True) if attack.half else certain()
        failed = fails * _damage(attack, attack.extra, target)
        return Blow((1 - fails) * saved, failed, 0 * certain())
    riders = (*attack.extra, *once)
    hit, crit = hit_and_crit(attack, target)
    ordinary, critical = _damage(attack, riders, target), _damage(attack, riders, target, crit=True)
    missed = certain()
    if graze := attack.miss_damage:
        missed = _after_defences(floored(graze), attack.type, attack, target)
    return Blow((1 - hit) * missed, (hit - crit) * ordinary, crit * critical)


Step = list[tuple[bool, bool, Chances]]
"""One attack as (once-a-turn damage spent before, spent after, damage) branches."""


def steps(attacks: Iterable[Attack], once: Damage | None, target: StatBlock) -> list[Step]:
    """A turn's attacks on one target, in order. The first attack roll to hit carries `once`."""
    result = []
    for attack in attacks:
        usual = blow(attack, target).damage
        step = [(True, True, usual)]
        if once and attack.save:
            step.append((False, False, usual))
        elif once:
            first = blow(attack, target, once)
            step += [(False, False, first.avoided), (False, True, first.landed)]
        result += [step] * attack.count
    return result


def advance(totals: dict[bool, Chances], step: Step) -> dict[bool, Chances]:
    """The running damage after one more attack, by whether once-a-turn damage is spent."""
    branches: dict[bool, list[Chances]] = defaultdict(list)
    for before, after, damage in step:
        if before in totals:
            branches[after].append(np.convolve(totals[before], damage))
    return {spent: mixed(*parts) for spent, parts in branches.items()}


def turn_damage(attacker: StatBlock, target: StatBlock) -> Chances:
    """The damage of one turn of plain attacks, not capped at the target's hit points."""
    if plain.has_conditional_damage(attacker):
        attacker = plain.stripped(attacker)
    totals = {attacker.once_per_turn is None: certain()}
    for step in steps(attacker.attacks, attacker.once_per_turn, target):
        totals = advance(totals, step)
    return np.trim_zeros(mixed(*totals.values()), "b")
