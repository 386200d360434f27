"""The turn that a combatant can take round after round, and its exact damage."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice import Chances, Roll, certain, mean_and_sd, mixed
from tabletop_tools.dnd.exact.attacks import Blow, blow
from tabletop_tools.dnd.model import plain
from tabletop_tools.dnd.model.actions import Ability, Action, Attack
from tabletop_tools.dnd.model.combatants import StatBlock
from tabletop_tools.dnd.model.effects import Damage, Effect

WHOLE_FIGHT = 10
"""What lasts this many rounds is taken to be up."""
USUALLY = {
    "advantage or ally beside": "an ally is beside its target",
    "ally beside": "an ally is beside its target",
    "target hurt": "its target is already hurt",
}
_UNCOUNTED = {
    "ammunition": "running out of ammunition",
    "resisted": "its target's advantage on the save",
    "or_save": "its target's choice of saves",
    "max_size": "the limit on its target's size",
}
_TYPICAL = StatBlock(hp=1, ac=15)
_AFTER_A_CRIT = "after a crit or a drop"


class State(NamedTuple):
    """Whether once-a-turn damage is spent, Vex gives advantage, and there has been a crit."""

    spent: bool
    vexed: bool
    critted: bool


Totals = dict[State, Chances]


class Routine(NamedTuple):
    """Any attacks `after_a_crit` then take the place of the `bonus` ones."""

    action: tuple[Attack, ...]
    bonus: tuple[Attack, ...]
    after_a_crit: tuple[Attack, ...]
    once: tuple[Damage, ...]
    assumed: list[str]
    left_out: list[str]
    power_attacks: bool = True

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self.action + self.bonus


def _sharpens(effect: Effect) -> bool:
    edge = {"advantage", "strength advantage"} & set(effect.grants)
    return bool(edge or effect.bonus_damage or effect.to_hit or effect.to_damage) and not (
        {"attacks", "acts"} & set(effect.ends)
    )


def _is_kept_up(it: Action) -> bool:
    """It takes no action, and lasts the fight or costs nothing to renew."""
    lasts = all(not e.until and (e.rounds or WHOLE_FIGHT) >= WHOLE_FIGHT for e in it.effects)
    helps = not it.attacks and any(map(_sharpens, it.effects))
    return helps and (it.precast or it.extra or (it.bonus and lasts)) and (lasts or it.is_free)


def _manner(attack: Attack | None) -> dict[str, bool]:
    melee = attack is None or attack.stated_range != "ranged"
    weapon = attack is None or attack.spell is None
    strong = weapon and not (attack and attack.finesse)
    manner = {"melee": melee, "weapon": weapon, "by strength": strong}
    return manner | {"melee by strength": melee and strong}


def _holds(part: Damage, attack: Attack | None, edge: bool) -> bool:
    usual = _manner(attack) | {"advantage": edge}
    return not part.only and usual.get(part.when or "", part.when in (*plain.AT_FIRST, *USUALLY))


def _with(attack: Attack, effects: list[Effect]) -> Attack:
    by_strength = _manner(attack)["melee by strength"]
    granted = {name for effect in effects for name in effect.grants}
    edge = "advantage" in granted or ("strength advantage" in granted and by_strength)
    extra, changes = list(attack.extra), dict[str, object]()
    if not attack.save:
        extra += [e.bonus_damage for e in effects if e.bonus_damage]
        extra += [Damage(damage=e.to_damage) for e in effects if e.to_damage]
        aims = [roll for roll in (attack.to_hit_dice, *(e.to_hit for e in effects)) if roll]
        changes = {"advantage": attack.advantage or edge}
        changes["to_hit_dice"] = sum(aims, Roll((), 0)) if aims else None
    kept = tuple(part for part in extra if _holds(part, attack, attack.advantage or edge))
    return attack.model_copy(update=changes | {"extra": kept})


def _made(attacks: tuple[Attack, ...], effects: list[Effect]) -> tuple[Attack, ...]:
    usual = (it if _holds(it, it, it.advantage) else it.otherwise for it in attacks)
    return tuple(_with(it, effects) for it in usual if it)


def _mean(attacks: tuple[Attack, ...]) -> float:
    return sum(it.count * mean_and_sd(blow(it, _TYPICAL).damage)[0] for it in attacks)


def _better_cantrip(block: StatBlock, effects: list[Effect]) -> tuple[Attack, ...]:
    """The attacks of its best cantrip, if they do more than the weapon that it carries."""
    if block.once_per_turn or any(it.spell is not None for it in block.attacks):
        return ()
    cantrips = [
        tuple(attack.model_copy(update={"name": it.name, "spell": 0}) for attack in it.attacks)
        for it in block.actions
        if it.spell == 0 and it.is_free and not (it.bonus or it.extra or it.during)
    ]
    best = max([block.attacks, *cantrips], key=lambda it: _mean(_made(it, effects)))
    return () if best is block.attacks else best


def routine(block: StatBlock) -> Routine:
    """Its usual attacks and best free bonus attack, with whatever it can keep up all fight."""
    used: list[Ability] = []
    busy = False
    for it in block.actions:
        if _is_kept_up(it) and not (busy and it.concentration):
            used, busy = [*used, it], busy or it.concentration
    names = [None, *(it.name for it in used)]
    effects = [e for e in (*block.traits, *(e for it in used for e in it.effects)) if _sharpens(e)]
    bonuses = [
        it
        for it in block.actions
        if it.bonus and it.during in names and _made(it.attacks, effects)
        if it.is_free or (it.repeats and not (busy and it.concentration))
    ]
    cantrip = _better_cantrip(block, effects)
    action = _made(cantrip or block.attacks, effects)
    best = max(bonuses, key=lambda it: _mean(_made(it.attacks, effects)), default=None)
    bonus, after_a_crit = _made(best.attacks if best else (), effects), tuple[Attack, ...]()
    used += [best] if best else []
    for it in (it for it in block.actions if it.bonus and it.is_free and not cantrip):
        more = tuple(_with(a, effects) for a in it.attacks if a.when == _AFTER_A_CRIT)
        if _mean(more) > _mean(after_a_crit or bonus):
            after_a_crit, used = more, [*used, it]
    smites = [it for it in block.smites if it.is_free and it.once_per_turn and it.during in names]
    used += [it for it in smites if it.damage]
    attacks = action + bonus
    riders = [*filter(None, [block.once_per_turn]), *(part for it in smites for part in it.damage)]
    once = tuple(it for it in riders if _holds(it, None, any(a.advantage for a in attacks)))
    parts = [*once, *(part for it in attacks for part in (it, *it.extra))]
    assumed = [f"it casts {it.name} as that beats its weapon" for it in cantrip]
    assumed += [f"it uses {it.name}" for it in used]
    assumed += [USUALLY[part.when] for part in parts if part.when in USUALLY]
    assumed += ["it makes a power attack whenever that pays"] * any(a.power_attack for a in attacks)
    rest = _rest(block, used, attacks, once)
    return Routine(action, bonus, after_a_crit, once, list(dict.fromkeys(assumed)), rest)


def _is_no_better(action: Action, usual: tuple[Attack, ...]) -> bool:
    """Whether it is only a weaker blow to strike in their place, as a cleric's mace is."""
    instead = action.is_free and action.spell is None and not (action.bonus or action.extra)
    plain = not any(it.save or it.effects for it in action.attacks)
    return instead and plain and _mean(action.attacks) <= _mean(usual)


def _rest(
    block: StatBlock, used: list[Ability], attacks: tuple[Attack, ...], once: tuple[Damage, ...]
) -> list[str]:
    """Whatever else could add to its damage."""
    striking = [it for it in block.actions if any(not a.harmless for a in it.attacks)]
    hurting = [
        *(it for it in striking if not _is_no_better(it, block.attacks)),
        *(it for it in block.actions if any(e.aura for e in it.effects)),
        *(it for it in block.actions if any(map(_sharpens, it.effects))),
        *(it for it in block.reactions if it.attacks or it.when == "miss"),
    ]
    found = [it.name for it in hurting if it not in used and it.spell is None]
    found += [it.name for it in block.smites if it not in used]
    found += ["other spells"] * any(it not in used and it.spell is not None for it in hurting)
    found += [f"{it.mastery} mastery" for it in attacks if it.mastery in {"cleave", "topple"}]
    found += ["legendary actions"] * bool(block.legendary or block.legendary_actions)
    found += [it.label for it in block.traits if {"pack tactics", "blood frenzy"} & {*it.grants}]
    parts = [part for it in block.attacks for part in (it, *it.extra)]
    waits = any(not _holds(part, None, False) for part in parts) or any(
        it.instead or it.advantage_when for it in block.attacks
    )
    found += ["conditional damage"] * (waits or block.once_per_turn not in (None, *once))
    found += [words for name, words in _UNCOUNTED.items() if any(getattr(a, name) for a in attacks)]
    found += ["extra opportunity attacks"] * bool(block.provoked_by)
    found += [it.name for it in block.actions if any(e.form or e.conjures for e in it.effects)]
    found += [f"{it.name or 'attack'} ({e.label})" for it in attacks for e in it.effects]
    return list(dict.fromkeys(found))


def _swings(attack: Attack, target: StatBlock, once: tuple[Damage, ...], wild: bool) -> Blow:
    """With a power attack if that does more."""
    ways = [attack, attack.with_power] if attack.power_attack and wild else [attack]
    blows = (blow(it, target, *once) for it in ways)
    return max(blows, key=lambda it: round(mean_and_sd(it.damage)[0], 9))


def _make(attacks: tuple[Attack, ...], it: Routine, target: StatBlock, totals: Totals) -> Totals:
    for attack in [each for each in attacks for _ in range(each.count)]:
        after: dict[State, list[Chances]] = defaultdict(list)
        for state, so_far in totals.items():
            if attack.save:
                after[state].append(np.convolve(so_far, blow(attack, target).damage))
                continue
            aimed = attack.model_copy(update={"advantage": attack.advantage or state.vexed})
            once = () if state.spent else it.once
            missed, hit, critical = _swings(aimed, target, once, it.power_attacks)
            landed = state._replace(spent=True, vexed=attack.mastery == "vex")
            after[state._replace(vexed=False)].append(np.convolve(so_far, missed))
            after[landed].append(np.convolve(so_far, hit))
            after[landed._replace(critted=True)].append(np.convolve(so_far, critical))
        totals = {state: mixed(*parts) for state, parts in after.items()}
    return totals


def _turn(it: Routine, target: StatBlock, vexed: bool) -> list[tuple[State, Chances]]:
    totals = _make(it.action, it, target, {State(not it.once, vexed, False): certain()})
    ends: list[tuple[State, Chances]] = []
    for critted, bonus in [(False, it.bonus), (True, it.after_a_crit or it.bonus)]:
        some = {state: so_far for state, so_far in totals.items() if state.critted == critted}
        ends += _make(bonus, it, target, some).items()
    return ends


def damage(it: Routine, target: StatBlock) -> Chances:
    """Vex carries over from the turn before as often as it does in the long run."""
    fresh = _turn(it, target, vexed=False)
    gained = sum(chances.sum() for state, chances in fresh if state.vexed)
    parts = [chances for _, chances in fresh]
    if gained:
        carried = _turn(it, target, vexed=True)
        kept = sum(chances.sum() for state, chances in carried if state.vexed)
        share = gained / (gained + 1 - kept)
        parts = [(1 - share) * c for c in parts] + [share * c for _, c in carried]
    return np.trim_zeros(mixed(*parts), "b")
