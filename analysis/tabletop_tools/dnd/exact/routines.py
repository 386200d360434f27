"""The turn that a combatant can take round after round, and its exact damage."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tabletop_odds.dice import Chances, Roll, certain, mean_and_sd, mixed
from tabletop_tools.dnd.exact.attacks import blow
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
_TYPICAL = StatBlock(hp=1, ac=15)
State = tuple[bool, bool]
"""Whether once-a-turn damage is spent, and whether Vex gives the next roll advantage."""


class Routine(NamedTuple):
    attacks: tuple[Attack, ...]
    once: Damage | None
    assumed: list[str]
    left_out: list[str]


def _is_free(it: Ability) -> bool:
    return it.uses is None and not it.recharge and not it.spell


def _sharpens(effect: Effect) -> bool:
    edge = {"advantage", "strength advantage"} & set(effect.grants)
    return bool(edge or effect.bonus_damage or effect.to_hit or effect.to_damage) and not (
        {"attacks", "acts"} & set(effect.ends)
    )


def _is_kept_up(it: Action) -> bool:
    """It takes no action, and lasts the fight or costs nothing to renew."""
    lasts = all(not e.until and (e.rounds or WHOLE_FIGHT) >= WHOLE_FIGHT for e in it.effects)
    helps = not it.attacks and any(map(_sharpens, it.effects))
    return helps and (it.precast or it.extra or (it.bonus and lasts)) and (lasts or _is_free(it))


def _manner(attack: Attack | None) -> dict[str, bool]:
    melee = attack is None or attack.stated_range != "ranged"
    strong = attack is None or (not attack.finesse and attack.spell is None)
    return {"melee": melee, "by strength": strong, "melee by strength": melee and strong}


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
        if it.spell == 0 and _is_free(it) and not (it.bonus or it.extra or it.during)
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
        if _is_free(it) or (it.repeats and not (busy and it.concentration))
    ]
    cantrip = _better_cantrip(block, effects)
    attacks = _made(cantrip or block.attacks, effects)
    if best := max(bonuses, key=lambda it: _mean(_made(it.attacks, effects)), default=None):
        attacks, used = attacks + _made(best.attacks, effects), [*used, best]
    once = block.once_per_turn
    for smite in block.smites:
        free = _is_free(smite) and smite.once_per_turn and smite.during in names
        if free and not once and len(smite.damage) == 1:
            once, used = smite.damage[0], [*used, smite]
    if once and not _holds(once, None, any(it.advantage for it in attacks)):
        once = None
    parts = [*filter(None, [once]), *(part for it in attacks for part in (it, *it.extra))]
    assumed = [f"it casts {it.name} as that beats its weapon" for it in cantrip]
    assumed += [f"it uses {it.name}" for it in used]
    assumed += [USUALLY[part.when] for part in parts if part.when in USUALLY]
    return Routine(attacks, once, list(dict.fromkeys(assumed)), _rest(block, used, attacks, once))


def _rest(
    block: StatBlock, used: list[Ability], attacks: tuple[Attack, ...], once: Damage | None
) -> list[str]:
    """Whatever else could add to its damage."""
    hurting = [
        *(it for it in block.actions if any(not a.harmless for a in it.attacks)),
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
    found += ["conditional damage"] * (waits or bool(block.once_per_turn and not once))
    found += [f"{it.name or 'attack'} ({e.label})" for it in attacks for e in it.effects]
    return list(dict.fromkeys(found))


def _turn(it: Routine, target: StatBlock, vexed: bool) -> dict[State, Chances]:
    totals = {(it.once is None, vexed): certain()}
    for attack in [each for each in it.attacks for _ in range(each.count)]:
        after: dict[State, list[Chances]] = defaultdict(list)
        for (spent, edge), so_far in totals.items():
            if attack.save:
                after[spent, edge].append(np.convolve(so_far, blow(attack, target).damage))
                continue
            aimed = attack.model_copy(update={"advantage": attack.advantage or edge})
            missed, landed = blow(aimed, target, None if spent else it.once)
            after[spent, False].append(np.convolve(so_far, missed))
            after[True, attack.mastery == "vex"].append(np.convolve(so_far, landed))
        totals = {state: mixed(*parts) for state, parts in after.items()}
    return totals


def damage(it: Routine, target: StatBlock) -> Chances:
    """Vex carries over from the turn before as often as it does in the long run."""
    fresh = _turn(it, target, vexed=False)
    gained = sum(chances.sum() for (_, vexed), chances in fresh.items() if vexed)
    parts = list(fresh.values())
    if gained:
        carried = _turn(it, target, vexed=True)
        kept = sum(chances.sum() for (_, vexed), chances in carried.items() if vexed)
        share = gained / (gained + 1 - kept)
        parts = [(1 - share) * c for c in parts] + [share * c for c in carried.values()]
    return np.trim_zeros(mixed(*parts), "b")
