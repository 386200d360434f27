"""Attacks, effects and abilities in a few words each."""

import re

from tabletop_odds.inputs.words import listing, plural
from tabletop_tools.dnd.model.actions import Ability, Action, Attack, Reaction, Smite
from tabletop_tools.dnd.model.combatants import StatBlock, slot_level
from tabletop_tools.dnd.model.effects import Aura, Damage, Effect
from tabletop_tools.dnd.model.fields import NEVER
from tabletop_tools.dnd.model.recovery import SPELL_SLOTS, Recovery

_OF_ATTACKS = {
    **{name: name.replace("_", " ") for name in ("advantage", "disadvantage", "magical", "lucky")},
    "elven_accuracy": "elven accuracy",
    "reach": "reach {} ft",
    "material": "{}",
    "mastery": "{} mastery",
    "to_hit_dice": "{} to hit",
    "crit_extra": "{} more on a crit",
    "on_miss": "{} on a miss",
    "advantage_when": "advantage if {}",
    "instead": "or {}",
    "max_size": "up to {}",
    "resisted": "saved against with advantage",
    "turning": "turns undead",
    "hp_pool": "the weakest, up to {} hp in all",
}
_EFFECT_DOES = {
    "conditions": "{}",
    "grants": "{}",
    "ac": "{:+} AC",
    "to_hit": "{} to hit",
    "saves": "{} to saves",
    "save_advantage": "advantage on saves ({})",
    "save_disadvantage": "disadvantage on saves ({})",
    "resistances": "resists {}",
    "condition_immunities": "cannot be {}",
    "bonus_damage": "{} more on each hit",
    "ongoing": "{} each turn",
    "aura": "{}",
    "retaliation": "{} to whoever hits it in melee",
    "temp_hp": "{} temporary hp",
    "drains_strength": "drains {} Strength",
    "drains_hp": "drains its maximum",
    "leeches": "heals the attacker",
    "kills": "death",
    "to_damage": "{} to damage",
    "duplicates": "{} duplicates",
    "ward_dc": "a DC {} wis save to attack it",
    "immune_to_spells": "immune to spells up to level {}",
    "drops": "drops to 0 hp",
    "stabilises": "stable",
    "regains": "heals its source for {}",
    "cures": "cures {}",
    "holds_on": "a con save to stay up with {} hp",
}
_EFFECT_TERMS = {
    "when": "if {}",
    "only": "only {}",
    "never": "not {}",
    "max_size": "up to {}",
    "max_hp": "up to {} hp",
    "max_challenge": "up to challenge {}",
    "against_target": "against one foe",
    "allies_within": "allies within {} ft too",
    "rounds": "{} rounds",
    "until": "until the {}",
    "save_ends": "save ends",
    "ends": "ends if {}",
    "escape_dc": "escape DC {}",
    "rescue": "allies can free it",
    "limit": "{} at a time",
    "large_fills_limit": "or one Large",
    "immune_after": "then immune",
    "immune_if_saved": "immune once saved",
    "regardless": "even if saved",
    "on_self": "on itself",
    "worsens": "may worsen to {}",
    "afterwards": "then {}",
    "lingers": "lingers: {}",
}
_TRIGGERS = {"spell cast": "a spell is cast", "save": "a save fails", "ally hit": "an ally is hit"}
_RESPONSES = {
    "ac": "{:+} AC",
    "halves": "halves the damage",
    "reduces": "{} less damage",
    "counter_dc": "counters it, DC {}",
    "redirects": "swaps places with an ally",
    "adds": "adds {}",
    "die": "changes the roll by {}",
}


def _said(thing: object, phrases: dict[str, str]) -> list[str]:
    """The phrase for each field that is set."""
    found = []
    for name, phrase in phrases.items():
        if value := getattr(thing, name):
            if isinstance(value, Effect | Damage):
                value = effect(value) if isinstance(value, Effect) else damage(value)
            joiner = (
                "or"
                if name in {"only", "never", "condition_immunities", "ends", "cures"}
                else "and"
            )
            found.append(
                phrase.format(listing(value, joiner) if isinstance(value, tuple) else value)
            )
    return found


def _noted(text: str, notes: list[str]) -> str:
    return f"{text} ({', '.join(notes)})" if notes else text


def damage(part: Damage) -> str:
    dealt = "" if part.harmless else f"{part.damage} {part.type or ''}".strip()
    if part.save and part.harmless:
        dealt = f"DC {part.dc} {part.save} save"
    elif part.save:
        dealt += f" (DC {part.dc} {part.save} save for {'half' if part.half else 'none'})"
    if isinstance(part, Aura):
        dealt = (" or " if part.harmless else " and ").join(
            filter(None, [dealt, *map(effect, part.effects)])
        )
        dealt = f"within {part.radius} ft, {dealt}"
    terms = {"when": "if {}", "only": "against {}", "never": "but not against {}"}
    return " ".join([dealt or "no damage", *_said(part, terms)])


def effect(it: Effect) -> str:
    save = [f"DC {it.dc} {it.save} save"] if it.save else []
    does = _said(it, _EFFECT_DOES) + ["dispels"] * (it.dispels is not None)
    does += [f"summons {it.summons.count}"] if it.summons else []
    terms = _said(it, _EFFECT_TERMS) + ["an action ends it"] * (it.escape_dc == 0)
    return _noted(", ".join(does), save + terms)


def trait(it: Effect) -> str:
    said = effect(it)
    return it.label if it.label.lower() == said else f"{it.name}: {said}" if it.name else said


def attack(it: Attack) -> str:
    words = [f"{it.count} ×"] if it.count > 1 else []
    if it.name:
        words.append(f"{it.name}:")
    if it.to_hit is not None:
        words.append(f"{it.to_hit:+} for")
    elif it.hit_chance is not None:
        words.append(f"{100 * it.hit_chance:g}% for")
    words.append(" plus ".join(map(damage, (it, *it.extra))))
    notes = _said(it, _OF_ATTACKS) + (["ranged"] if it.range == "ranged" else [])
    if it.area and it.targets == 1:
        notes.append(f"{it.area}, up to {plural(it.catches, 'target')}")
    elif it.targets > 1:
        notes.append(f"{it.targets} targets")
    if it.crit_range != 20:
        notes.append("no crits" if it.crit_range == NEVER else f"crits on {it.crit_range}-20")
    joiner = " or " if it.save and it.harmless else " and "
    said = _noted(" ".join(words), notes)
    said += joiner + " and ".join(map(effect, it.effects)) if it.effects else ""
    return f"{said}, or else {attack(it.otherwise)}" if it.otherwise else said


def _in_brief(it: Attack) -> str:
    return f"{f'{it.count} × ' * (it.count > 1)}{it.name}" if it.name else attack(it)


_OF_UPCASTS = {
    **dict.fromkeys(["damage", "heal"], "{} more"),
    "targets": "{} more to aim at",
    "count": "{} more of them",
}


def _terms(it: Ability, owner: StatBlock) -> list[str]:
    kinds = ("extra", "bonus", "precast", "concentration", "once_per_turn")
    terms = [kind.replace("_", " ") for kind in kinds if getattr(it, kind, False)]
    if it.recharge:
        terms.append(f"recharge {it.recharge}+" if it.recharge > 1 else "once a round")
    if slots := owner.slots_for(it):
        each = f"{slots[0]} {'slot' if slot_level(slots[0]) else 'use'}"
        terms.append(plural(owner.slots[slots[0]], each) + " or higher" * (len(slots) > 1))
        terms += [f"spends {it.spends}"] * (it.spends > 1)
    elif isinstance(it.uses, int):
        terms.append(plural(it.uses, "use"))
    terms += _said(it, {"during": "during {}"})
    if isinstance(it, Action):
        terms += _said(it, {"shares": "in place of {}", "repeats": "repeats for {} rounds"})
        terms += [f"costs {it.cost}"] if it.cost > 1 else []
    return terms


def ability(it: Ability, owner: StatBlock) -> str:
    does, terms = [effect(each) for each in it.effects], _terms(it, owner)
    if isinstance(it, Action | Reaction):
        does += [
            re.sub(f"(^|× ){re.escape(it.name)}: ", r"\1", attack(each)) for each in it.attacks
        ]
    if isinstance(it, Reaction):
        trigger = _TRIGGERS.get(it.when, it.when)
        free = {"own save": "when it fails a save", "miss": "when it misses"}
        terms.insert(0, free.get(it.when, f"reaction when {trigger}"))
        does += (
            [] if it.rerolls is None else ["rolls again" + f" at {it.rerolls:+}" * bool(it.rerolls)]
        )
        does += _said(it, _RESPONSES) or ([] if it.counter_check is None else ["counters it"])
    elif isinstance(it, Smite):
        terms.insert(0, "on a hit")
        does += map(damage, it.damage)
    elif isinstance(it, Action) and it.heal:
        patients = "self" if it.self_only else plural(it.targets, "ally", "allies")
        order = "" if it.when_below is None else f", at {it.when_below:.0%} hit points or less"
        order += f" between them, to {it.divided:.0%} at most" if it.divided else ""
        does.append(f"heals {patients} for {it.heal}{order}")
    elif isinstance(it, Action) and it.targets > 1:
        terms.append(plural(it.targets, "ally", "allies"))
    if isinstance(it, Action) and it.alongside:
        does.append(f"along with {listing(_in_brief(each) for each in it.alongside)}")
    if it.upcast and min(map(slot_level, owner.slots_for(it)), default=0) > (it.spell or 0):
        more = listing(_said(it.upcast, _OF_UPCASTS))
        does.append(f"and {more} for each slot level above {it.spell}")
    return f"{it.name} ({', '.join(terms) or 'at will'}): {', '.join(does)}"


_OF_BODIES = {
    "legendary_resistance": "legendary resistance {}",
    "relentless": "once survives a blow of up to {}",
    "current_hp": "starts at {} hp",
    "temp_hp": "{} temporary hp",
    "temp_hp_per_kill": "{} temporary hp when it drops a foe",
    "exhaustion": "exhaustion {}",
    "ally": "an ally",
}


def special(c: StatBlock) -> list[str]:
    """All that only the simulator plays, but for the effects of its usual attacks."""
    lines = [ability(it, c) for it in (*c.actions, *c.smites, *c.reactions)]
    lines += [f"out of reach or hindered, {attack(it)}" for it in c.backup]
    lines += [f"legendary: {attack(it)}" for it in c.legendary]
    lines += [f"legendary: {ability(it, c)}" for it in c.legendary_actions]
    if c.regeneration:
        stoppers = listing(c.regeneration_stopped_by, "or")
        unless = f" unless hurt by {stoppers}" if c.regeneration_stopped_by else ""
        lines.append(f"regenerates {c.regeneration}{unless}")
    lines += [f"when it dies, {attack(c.death_burst)}"] if c.death_burst else []
    if c.heads:
        lines.append(
            f"{c.heads.count} heads, each attacking; loses one to {c.heads.lost_at} damage in a "
            "turn, and grows two"
        )
    if hurt := c.when_hurt:
        cause = (
            f"{hurt.at_least}+ {listing(hurt.by, 'or') + ' ' if hurt.by else ''}damage in a turn"
        )
        lines.append(
            f"{hurt.name}: after {cause}{', if bloodied' * hurt.bloodied}, "
            f"{listing(map(effect, hurt.effects))}"
        )
    lines += [f"in reserve, {it.count} × {it.name}" for it in c.reserves]
    lines += [f"has spent {count} of {name}" for name, count in c.spent.items()]
    lines += [*map(trait, c.traits), *_said(c, _OF_BODIES)]
    return lines + (["in the back rank"] if c.rank == "back" else [])


def _comes_back(it: Recovery) -> str:
    how_much = f"{it.amount} of " if it.amount else f"up to {it.up_to} of " if it.up_to else ""
    what = how_much + listing(it.restores).replace(
        SPELL_SLOTS, "its slots' levels" if it.amount else "its slots"
    )
    terms = _said(it, {"if_empty": "if it has none", "once": "once a day", "heal": "heals {}"})
    when = "a short rest restores" if it.when == "short rest" else "before a fight, regains"
    return _noted(f"{it.name}: " * bool(it.name) + f"{when} {what}", terms)


def between_fights(c: StatBlock) -> list[str]:
    bonus = _said(c, {"rest_bonus": "whoever spends hit dice beside it regains {} more"})
    return [*map(_comes_back, c.recovery), *bonus]


def guards(c: StatBlock) -> list[str]:
    """Its defences besides resistances and immunities to damage."""
    phrases = {
        "bypassed_by": "{} counts as magical",
        "damage_reduction": "takes {} less from each attack",
        "absorbs": "healed by {}",
        "condition_immunities": "cannot be {}",
        "immune_to_spells": "immune to spells up to level {}",
    }
    return _said(c, phrases)
