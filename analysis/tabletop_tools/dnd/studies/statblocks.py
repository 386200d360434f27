"""Combatants and their abilities in words, as the model sees them."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_tools.dnd.exact.party_fights import can_hurt
from tabletop_tools.dnd.model import plain
from tabletop_tools.dnd.model.actions import (
    SPELL_SLOTS,
    Ability,
    Action,
    Attack,
    Reaction,
    Recovery,
    Smite,
)
from tabletop_tools.dnd.model.combatants import StatBlock, slot_level
from tabletop_tools.dnd.model.distances import RANGES, Speed
from tabletop_tools.dnd.model.effects import Aura, Damage, Effect
from tabletop_tools.dnd.model.fields import NEVER, PHYSICAL
from tabletop_tools.dnd.model.ground import DISTANCE, OPEN_WIDTH
from tabletop_tools.dnd.model.results import Encounter

_OF_ATTACKS = {
    **{name: name.replace("_", " ") for name in ("advantage", "disadvantage", "magical", "lucky")},
    "elven_accuracy": "elven accuracy",
    "reach": "reach {} ft",
    "difficult": "difficult ground",
    "material": "{}",
    "mastery": "{} mastery",
    "to_hit_dice": "{} to hit",
    "crit_extra": "{} more on a crit",
    "on_miss": "{} on a miss",
    "advantage_when": "advantage if {}",
    "instead": "or {}",
    "max_size": "up to {}",
    "or_save": "or a {} save",
    "resisted": "saved against with advantage",
    "turning": "turns undead",
    "power_attack": "may take {} off the roll for twice that in damage",
    "point_blank": "unhindered by a foe beside it",
    "ammunition": "{} shots",
    "hp_pool": "the weakest, up to {} hp in all",
}
_EFFECT_DOES = {
    "conditions": "{}",
    "grants": "{}",
    "ac": "{:+} AC",
    "to_hit": "{} to hit",
    "to_hit_when": "if {}",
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
    "speed": "{:+} ft of speed",
    "pushes": "pushed {} ft",
    "pulls": "pulled {} ft",
    "drops": "drops to 0 hp",
    "stabilises": "stable",
    "regains": "heals its source for {}",
    "cures": "cures {}",
    "holds_on": "a con save to stay up with {} hp",
    "form": "takes the form of {}",
    "raises_hp": "{} more hit points",
    "death_ward": "once left with 1 hp",
    "temp_hp_each_turn": "{} temporary hp each turn",
    "conjures": "conjures its reserves",
    "restless": "gains nothing from a rest",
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
    "allies_named": "if called {}",
    "rounds": "{} rounds",
    "until": "until the {}",
    "save_ends": "save ends: {}",
    "ends": "ends if {}",
    "escape_dc": "escape DC {}",
    "rescue": "allies can free it",
    "limit": "{} at a time",
    "large_fills_limit": "or one Large",
    "immune_after": "then immune",
    "immune_if_saved": "immune once saved",
    "regardless": "even if saved",
    "on_self": "on itself",
    "no_first_save": "no save at first",
    "release_damage": "{} damage from inside may free it",
    "worsens": "may worsen to {}",
    "worse_by": "at once if the save fails by {}",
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
    "beforehand": "tilts the roll its way",
    "against": "only against {}",
    "charms": "unless the foe is immune to charm",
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
        ground = _said(part, {"friendly_fire": "friends too", "difficult": "difficult ground"})
        dealt = ", ".join(filter(None, [_noted(f"within {part.radius} ft", ground), dealt]))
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
    notes += [f"range {it.range} ft"] * (it.range not in (None, *RANGES))
    if it.shape:
        notes += [str(it.area), *["foes only"] * (not it.friendly_fire)]
        notes += ["spares friends, but not its maker"] * it.sculpted
        notes += [f"stays, and strikes: {listing(it.timing)}"] * it.stays
    elif it.targets > 1:
        near = f" within {it.targets_within} ft of the first" * bool(it.targets_within)
        notes.append(f"{it.targets} targets{near}")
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
        uses = plural(owner.slots[slots[0]], f"{slots[0]} use")
        slot = f"a {slots[0]} slot{' or higher' * (len(slots) > 1)}"
        terms.append(slot if slot_level(slots[0]) else uses)
        terms += [f"spends {it.spends}"] * (it.spends > 1)
    elif isinstance(it.uses, int):
        terms.append(plural(it.uses, "use"))
    terms += _said(it, {"during": "during {}", "range": "range {} ft"})
    if isinstance(it, Action):
        terms += _said(it, {"shares": "in place of {}", "repeats": "repeats for {} rounds"})
        terms += _said(it, {"at_random": "{} of these at random", "headroom": "needs {} ft above"})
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
        free |= {"foe's roll": "on an attack against it"}
        free |= {"own save": "on a save"} if it.beforehand else {}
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
        patients += " who has just died" * it.revives
        order = "" if it.when_below is None else f", at {it.when_below:.0%} hit points or less"
        order += f" between them, to {it.divided:.0%} at most" if it.divided else ""
        does.append(f"heals {patients} for {it.heal}{order}")
    elif isinstance(it, Action) and it.targets > 1:
        terms.append(plural(it.targets, "ally", "allies"))
    if isinstance(it, Action):
        way = "teleports {} ft" if it.teleports else "moves {} ft"
        does += _said(it, {"moves": way, "disengages": "provokes no attacks"})
    if isinstance(it, Action) and it.alongside:
        does.append(f"along with {listing(_in_brief(each) for each in it.alongside)}")
    if it.upcast and min(map(slot_level, owner.slots_for(it)), default=0) > (it.spell or 0):
        more = listing(_said(it.upcast, _OF_UPCASTS))
        step = f"{it.upcast.every} slot levels" if it.upcast.every > 1 else "slot level"
        does.append(f"and {more} for each {step} above {it.spell}")
    return f"{it.name} ({', '.join(terms) or 'at will'}): {', '.join(does)}"


_OF_BODIES = {
    "legendary_resistance": "legendary resistance {}",
    "relentless": "once survives a blow of up to {}",
    "current_hp": "starts at {} hp",
    "temp_hp": "{} temporary hp",
    "temp_hp_per_kill": "{} temporary hp when it drops a foe",
    "exhaustion": "exhaustion {}",
    "ally": "an ally",
    "never_surprised": "never surprised",
    "web_walker": "no web holds it",
    "provoked_by": "also strikes at a foe for {}",
    "flees_when": "flees when: {}",
}


def special(c: StatBlock) -> list[str]:
    """All that only the simulator plays, but for the effects of its usual attacks."""
    lines = [ability(it, c) for it in (*c.actions, *c.smites, *c.reactions)]
    lines += [f"out of reach or hindered, {attack(it)}" for it in c.backup]
    lines += [f"legendary: {attack(it)}" for it in c.legendary]
    lines += [f"legendary: {ability(it, c)}" for it in c.legendary_actions]
    lines += [f"{c.legendary_uses} legendary actions a round"] * bool(c.legendary_actions)
    lines += [f"in its lair: {ability(it, c)}" for it in c.lair_actions]
    lines += [f"speed {c.speed}"] * (c.speed != Speed())
    lines += [f"arrives in round {c.arrives}"] * (c.arrives > 1)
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
    lines += [f"as {it.name}, {it.hp} hp, AC {it.ac}, {listing(offence(it))}" for it in c.forms]
    lines += [f"has spent {count} of {name}" for name, count in c.spent.items()]
    lines += [*map(trait, c.traits), *_said(c, _OF_BODIES)]
    return lines + (["keeps its distance"] if c.rank == "back" else [])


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


def ground(distance: int = DISTANCE, room: str | None = None, ceiling: int | None = None) -> str:
    field = f"on open ground {OPEN_WIDTH} feet wide"
    where = f"in a room of {room.replace('x', ' by ')} feet" if room else field
    where += f", under a ceiling of {ceiling} feet" if ceiling else ", where fliers can stay aloft"
    return f"The sides start {distance} feet apart, {where}."


def offence(combatant: StatBlock) -> list[str]:
    lines = [attack(it) for it in combatant.attacks]
    if combatant.once_per_turn:
        dealt, *terms = damage(combatant.once_per_turn).partition(" if ")
        lines.append(f"once a turn, {dealt} more on a hit{''.join(terms)}")
    return lines


def defence(combatant: StatBlock) -> list[str]:
    kinds = {
        "resists": combatant.resistances,
        "vulnerable to": combatant.vulnerabilities,
        "immune to": combatant.immunities,
    }
    return [f"{label} {', '.join(types)}" for label, types in kinds.items() if types]


def roster(combatants: Iterable[StatBlock], duel: bool = False) -> pd.DataFrame:
    """One row for each entry. A duel uses none of the special abilities."""
    rows = []
    for c in combatants:
        lines = offence(plain.stripped(c)) if duel else offence(c) + special(c)
        lines += defence(c) + guards(c)
        name = f"{c.count} × {c.name}" if c.count > 1 else c.name
        rows.append(
            (name, c.hp, "" if c.ac is None else str(c.ac), "; ".join(lines) or "no attacks")
        )
    return pd.DataFrame(rows, columns=["name", "HP", "AC", "as_modelled"])


def summary(combatants: Iterable[StatBlock]) -> pd.DataFrame:
    """As `roster`, with only the usual attacks."""
    found = list(combatants)
    usual = ["; ".join(offence(it)) or "no attacks" for it in found]
    return roster(found).drop(columns="as_modelled").assign(usual_attacks=usual)


def left_out(combatants: Iterable[StatBlock], duel: bool = False) -> pd.DataFrame:
    """What each has that the model does not use. Those with nothing to list get no row."""
    rows = [
        (
            c.name,
            "; ".join([*c.beyond_a_duel, *c.left_out] if duel else c.left_out),
            "; ".join(c.unused),
            "; ".join(c.simplified),
        )
        for c in combatants
    ]
    columns = ["name", "left_out", "unused_or_harmless", "simplified"]
    return pd.DataFrame([row for row in dict.fromkeys(rows) if any(row[1:])], columns=columns)


def stat_block(c: StatBlock) -> dict[str, list[str]]:
    """Everything about one combatant, as lines under headings."""
    numbers = [
        plural(c.hp, "hit point"),
        c.hit_dice and f"hit dice {c.hit_dice}",
        c.ac is not None and f"AC {c.ac}",
        f"initiative {c.initiative:+}",
        c.xp is not None and f"{c.xp:,} XP",
        c.challenge and f"challenge {c.challenge}",
        c.edition and f"{c.edition} rules",
    ]
    sections = {
        f"{c.count} × {c.name}" if c.count > 1 else c.name: [
            *c.about,
            ", ".join(str(it) for it in numbers if it),
            *(
                ["saves " + ", ".join(f"{n} {bonus:+}" for n, bonus in c.saves.items())]
                * bool(c.saves)
            ),
            *defence(c),
            *guards(c),
        ],
        "Every turn": offence(c) or ["no attacks"],
        "Slots and points": [", ".join(f"{n}: {size}" for n, size in c.slots.items())]
        * bool(c.slots),
        "Simulated only": special(c),
        "Between fights": between_fights(c),
        "Left out": list(c.left_out),
        "Simplified": list(c.simplified),
        "Unused, or of no bearing on a fight": list(c.unused),
    }
    return {heading: lines for heading, lines in sections.items() if lines}


def lost(combatant: StatBlock) -> str:
    """What is left out. Where an attack is played but for its rider, that must be clear."""
    played = tuple(f"{attack.name} (" for attack in combatant.every_attack)
    return ", ".join(
        f"part of its {note}" if note.startswith(played) else note for note in combatant.left_out
    )


def lists_of_omissions(combatants: Sequence[StatBlock]) -> str:
    lists = {c.name: f" Left out of {c.name}: {lost(c)}." for c in combatants if c.left_out}
    lists |= {
        f"{c.name} ": f" Simplified in {c.name}: {', '.join(c.simplified)}."
        for c in combatants
        if c.simplified
    }
    return "".join(lists.values())


def omissions(combatants: Sequence[StatBlock]) -> str:
    """A sentence to stand beside an answer."""
    said = "Nobody hides or takes cover."
    return said + lists_of_omissions(combatants)


def has_plain_weapons(hero: StatBlock) -> bool:
    return any(it.type in PHYSICAL and not (it.magical or it.save) for it in hero.attacks)


def needs_magic(monster: StatBlock) -> bool:
    """Whether a magic weapon would pass any of its defences."""
    defences = [*monster.resistances, *monster.immunities]
    defences += [kind for effect in monster.every_effect for kind in effect.resistances]
    return any(kind.startswith("nonmagical") for kind in defences)


def _untyped(combatant: StatBlock) -> bool:
    return any(a.type is None and not a.harmless for a in combatant.every_attack)


def defences(first: Sequence[StatBlock], second: Sequence[StatBlock]) -> str:
    """Where defences settle a fight, or are passed by only because damage was given no type."""
    said = []
    for side, foes in [(first, second), (second, first)]:
        untyped = dict.fromkeys(f"{c.name}'s" for c in side if _untyped(c))
        guarded = dict.fromkeys(foe.name for foe in foes if defence(foe))
        if untyped and guarded:
            said.append(
                f"{listing(untyped)} damage has no type, so we ignore what "
                f"{listing(guarded, 'or')} resists or is immune or vulnerable to."
            )
        for foe in foes:
            if (
                foe.immunities
                and any(c.every_attack for c in side)
                and not any(can_hurt(c, foe) for c in side)
            ):
                said.append(f"{foe.name} is immune to every attack made against it.")
    return " ".join(dict.fromkeys(said))


def how_solved(fight: Encounter, seed: int) -> str:
    if fight.method == "exact":
        return f"This is exact: {fight.reason}."
    error = f"standard error {100 * fight.std_error:.2g} points"
    said = f"This is {fight.method} (seed {seed}, {error}): {fight.reason}."
    if fight.method == "simulated" and "cannot hold" in fight.reason:
        said += " The simulation plays all of that."
    if stuck := fight.unfinished_probability:
        said += f" {stuck:.2%} of fights never ended, and count as neither win nor wipe."
    return said


def precision(table: pd.DataFrame) -> str:
    """How far to trust a table of several fights."""
    if error := table["std_error"].max():
        return f"The simulated figures have standard errors of up to {100 * error:.2f} points."
    return "These figures are exact."
