"""What each condition does, in terms of a few traits that the simulator knows how to play.

A creature's conditions and traits are bits of one number.
"""

from collections.abc import Iterable

(
    BLINDED, CHARMED, DEAFENED, FRIGHTENED, GRAPPLED, INCAPACITATED, INVISIBLE, PARALYZED,
    PETRIFIED, POISONED, PRONE, RESTRAINED, STUNNED, UNCONSCIOUS,
    ADVANTAGE, ASSASSINATE, BLINDSIGHT, BLOOD_FRENZY, DISADVANTAGE, DOMINATED, EVASION, EXPOSED,
    FLIES, GUARDED, HASTED, MAGIC_RESISTANCE, MISSILE_PROOF,
    NO_ACTIONS, NO_HEALING, NO_REACTIONS, NO_SPELLS, PACK_TACTICS, POOR_CHECKS,
    RISES, ROOTED, SLOWED, STRENGTH_ADVANTAGE, SWALLOWED, UNDEAD_FORTITUDE, WEAKENED,
    ATTACHED, BABBLING, BANISHED, CONFUSED, DISTRACTED, DOOMED, ENFEEBLED, FRENZIED, GONE,
    MAGIC_PROOF, NO_BONUS_ACTIONS, REACTIVE, ANIMATED, QUICK, ELUSIVE,
    AGILE, HALF_SPEED, HOVERS, INCORPOREAL, TRUESIGHT, BLURRED, REVEALED, IMMUTABLE,
) = (1 << bit for bit in range(63))  # fmt: skip

HELPLESS = PARALYZED | UNCONSCIOUS
FAILS_STR_AND_DEX = HELPLESS | PETRIFIED | STUNNED
UNDECEIVED = BLINDSIGHT | TRUESIGHT
HELD = GRAPPLED | SWALLOWED | ATTACHED
_OUT_OF_IT = INCAPACITATED | NO_ACTIONS | NO_REACTIONS
_LIMP = _OUT_OF_IT | EXPOSED | ROOTED

CONDITIONS = {
    "blinded": (BLINDED, 0),
    "charmed": (CHARMED, 0),
    "deafened": (DEAFENED, 0),
    "frightened": (FRIGHTENED, DISADVANTAGE | POOR_CHECKS),
    "grappled": (GRAPPLED, ROOTED),
    "incapacitated": (INCAPACITATED, _OUT_OF_IT),
    "invisible": (INVISIBLE, 0),
    "paralyzed": (PARALYZED, _LIMP),
    "petrified": (PETRIFIED, _LIMP),
    "poisoned": (POISONED, DISADVANTAGE | POOR_CHECKS),
    "prone": (PRONE, DISADVANTAGE),
    "restrained": (RESTRAINED, ROOTED | DISADVANTAGE | EXPOSED),
    "stunned": (STUNNED, _LIMP),
    "unconscious": (UNCONSCIOUS, _LIMP),
}
"""Each condition's own bit, and the traits that it brings. What depends on who is facing whom
(sight, a charmer, lying prone beside a foe) is in the simulator's facing.py."""

TRAITS = {
    "advantage": ADVANTAGE,
    "agile": AGILE,
    "animated": ANIMATED,
    "assassinate": ASSASSINATE,
    "attached": ATTACHED,
    "babbling": BABBLING | NO_REACTIONS,
    "banished": BANISHED | _OUT_OF_IT,
    "blindsight": BLINDSIGHT,
    "blood frenzy": BLOOD_FRENZY,
    "blurred": BLURRED,
    "confused": CONFUSED | NO_REACTIONS,
    "disadvantage": DISADVANTAGE,
    "distracted": DISTRACTED,
    "dominated": DOMINATED,
    "doomed": DOOMED,
    "elusive": ELUSIVE,
    "enfeebled": ENFEEBLED,
    "evasion": EVASION,
    "exposed": EXPOSED,
    "flies": FLIES,
    "flyby": AGILE,
    "frenzied": FRENZIED,
    "gone": GONE,
    "guarded": GUARDED,
    "half speed": HALF_SPEED,
    "hasted": HASTED,
    "hovers": HOVERS,
    "immutable": IMMUTABLE,
    "incorporeal": INCORPOREAL,
    "magic proof": MAGIC_PROOF,
    "magic resistance": MAGIC_RESISTANCE,
    "missile proof": MISSILE_PROOF,
    "no actions": NO_ACTIONS,
    "no bonus actions": NO_BONUS_ACTIONS,
    "no healing": NO_HEALING,
    "no reactions": NO_REACTIONS,
    "no spells": NO_SPELLS,
    "pack tactics": PACK_TACTICS,
    "poor checks": POOR_CHECKS,
    "quick": QUICK,
    "reactive": REACTIVE,
    "revealed": REVEALED,
    "rises": RISES,
    "rooted": ROOTED,
    "slowed": SLOWED | HALF_SPEED,
    "strength advantage": STRENGTH_ADVANTAGE,
    "swallowed": SWALLOWED,
    "truesight": TRUESIGHT,
    "undead fortitude": UNDEAD_FORTITUDE,
    "weakened": WEAKENED,
}
"""What an effect may grant by name. docs/inputs.md says what each means."""


def bits(conditions: Iterable[str]) -> int:
    """The conditions' own bits, as for an immunity to them."""
    return sum({CONDITIONS[name][0] for name in conditions if name in CONDITIONS})


def flags(conditions: Iterable[str], traits: Iterable[str] = ()) -> int:
    """Everything that is true of a creature with these conditions and traits."""
    found = 0
    for name in traits:
        found |= TRAITS[name]
    for name in conditions:
        found |= CONDITIONS[name][0] | CONDITIONS[name][1]
    return found
