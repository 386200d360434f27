"""Combatants in words, as the model sees them."""

from collections.abc import Iterable, Sequence

import pandas as pd

from tabletop_odds.inputs.words import listing, plural
from tabletop_tools.dnd.exact.endings import can_hurt
from tabletop_tools.dnd.model import crowds, plain
from tabletop_tools.dnd.model.combatants import StatBlock, one_by_one
from tabletop_tools.dnd.model.fields import PHYSICAL
from tabletop_tools.dnd.model.results import Encounter
from tabletop_tools.dnd.studies import phrases

OPEN_GROUND = (
    "The ground is open: eight can surround one hero, or five Large creatures, and the rest must "
    "find another, shoot or wait. A party in a doorway would do better."
)


def special(combatant: StatBlock) -> list[str]:
    return phrases.special(combatant)


def offence(combatant: StatBlock) -> list[str]:
    lines = [phrases.attack(attack) for attack in combatant.attacks]
    if combatant.once_per_turn:
        dealt, *terms = phrases.damage(combatant.once_per_turn).partition(" if ")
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
        lines += defence(c) + phrases.guards(c)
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
            *phrases.guards(c),
        ],
        "Every turn": offence(c) or ["no attacks"],
        "Slots and points": [", ".join(f"{n}: {size}" for n, size in c.slots.items())]
        * bool(c.slots),
        "Simulated only": special(c),
        "Between fights": phrases.between_fights(c),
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
    said = "There is no map, so nobody flees, hides or takes cover."
    return said + lists_of_omissions(combatants)


def crowding(party: Sequence[StatBlock], *fights: Sequence[StatBlock]) -> str:
    """What we do about it, if in any of these fights a side could not all fit around one foe."""
    heroes, *groups = map(one_by_one, (party, *fights))
    said = []
    for side, foes in (pair for it in groups for pair in [(it, heroes), (heroes, it)]):
        close = [c for c in side if crowds.closes(c)]
        unplaced = dict.fromkeys(c.name for c in close if not crowds.needs_room(c, foes))
        if unplaced and crowds.too_many(close, foes):
            said.append(
                f"Any number can strike one target, as if each {listing(unplaced)} were an archer. "
                "To play only as many as would fit around it, use method: auto, with range: melee "
                "on any attacks that you wrote."
            )
        elif crowds.jostling(side, foes):
            said.append(
                OPEN_GROUND if foes is heroes else "Heroes strike only where there is room."
            )
    return " ".join(dict.fromkeys(said))


def rating(fight: Encounter, monsters: Iterable[StatBlock]) -> str:
    """The difficulty. A monster that has lost an ability is at least as hard as we say."""
    if fight.difficulty != "Deadly" and any(c.left_out for c in monsters):
        return f"{fight.difficulty} at least (the monsters have abilities that we leave out)"
    return fight.difficulty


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
        return f"The simulated figures have standard errors of up to {100 * error:.2g} points."
    return "These figures are exact."
