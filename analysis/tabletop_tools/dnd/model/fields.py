"""The kinds of value in a stat block, and their limits."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer, PlainValidator

from tabletop_odds import dice
from tabletop_odds.inputs.errors import InputError, brief, by_meaning, lookup
from tabletop_odds.inputs.fields import (
    choice,
    structured,
    tidy,
    to_list,
    to_whole,
    whole,
    whole_list,
)
from tabletop_tools.dnd.model.conditions import CONDITIONS

Json = dict[str, Any]
"""A combatant's fields, or part of them, before they are checked."""

MAX_COMBATANTS = 60
MAX_HP = 10_000
MAX_ATTACKS = 50
MAX_TURN_DAMAGE = 20_000
MAX_LEVEL = 20
NEVER = 21

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABBREVIATIONS = tuple(name[:3] for name in ABILITIES)
DAMAGE_TYPES = dice.LABELS
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "undead", "elf"),
)
"""An elf is a humanoid too, whom a ghoul cannot paralyse."""
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
MATERIALS = ("silver", "adamantine")
MAX_MODIFIER = 100
CHALLENGES = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
SPELLS = "spells"
"""A defence against a spell's damage, of whatever type."""
_DEFENCES = (*DAMAGE_TYPES, *(f"nonmagical {kind}" for kind in DAMAGE_TYPES), SPELLS)


def to_ability(value: object) -> str:
    return lookup(value, [*ABBREVIATIONS, *ABILITIES], "ability")[:3]


def is_blank(value: object) -> bool:
    """A dash, as a stat block or a sheet has for nothing."""
    return isinstance(value, str) and tidy(value).lower() in {"", "-", "--", "none", "n/a"}


def without_note(text: str) -> str:
    """`18`, from `18 (4d8)` or `18 (+4)`."""
    return re.sub(r"(?<=\S) ?\([^()]*\)$", "", tidy(text))


def _saves(value: object) -> dict[str, int]:
    """From a mapping, or from `Dex +4, Con +7`."""
    value = {} if is_blank(value) else structured(value)
    pairs: list[tuple[object, object]] = []
    if isinstance(value, Mapping):
        pairs = list(value.items())
    else:
        for item in to_list(value):
            if not (found := re.fullmatch(r"([A-Za-z]+)\.?:? ?([-+]?) ?(\d+)", tidy(str(item)))):
                raise InputError(
                    f"{brief(value)} is not a set of bonuses. Write it like Dex +1, Con +5."
                )
            pairs.append((found[1], found[2] + found[3]))
    return by_meaning(((n, to_whole(b, -50, 50)) for n, b in pairs), to_ability, "saves")


_FROM_NONMAGICAL = re.compile(
    r" (?:damage )?(?:from|by) (?:(?:non-? ?magic(?:al)?|mundane),? (?:non-?(?P<bar>\w+) |weapon )?"
    r"(?:attacks|weapons|sources)|(?:attacks|weapons) that (?:aren't|are not) magical)"
    r"(?: (?:that aren't|that are not|not made (?:with|of)|or) "
    r"(?P<materials>(?:silvered|silver|adamantine| or )+)(?: weapons)?)?$"
)
PHYSICAL = ("bludgeoning", "piercing", "slashing")


def defences_in_words(text: str) -> tuple[list[str], list[str]]:
    """The defences of a stat block's line, and the materials that pass them.

    `from nonmagical attacks` covers the physical types before it, and `nonmagical` those after.
    """
    kinds: list[str] = []
    materials: list[str] = []
    text = re.sub("(?:all )?(?:damage from spells|spell damage)", SPELLS, tidy(text).lower())
    for phrase in text.replace("’", "'").split(";"):
        ending = _FROM_NONMAGICAL.search(phrase := phrase.strip(" ."))
        materials += [
            it for it in MATERIALS if ending and it in (ending["materials"] or ending["bar"] or "")
        ]
        items = [
            it
            for it in re.split(r",|\band\b", _FROM_NONMAGICAL.sub("", phrase))
            if not is_blank(it)
        ]
        mundane = bool(ending)
        for item in items:
            kind = lookup(item.removesuffix(" damage"), _DEFENCES, "damage type")
            mundane = mundane or " " in kind
            covered = kind in PHYSICAL or (ending and item is items[-1] and kind in DAMAGE_TYPES)
            kinds.append(f"nonmagical {kind}" if mundane and covered else kind)
    return kinds, materials


def defence_lines(value: object) -> list[str]:
    """A list names each defence in full, unless it is one phrase that was cut at its commas."""
    items = (
        [value] if isinstance(value := structured(value), str) else list(map(str, to_list(value)))
    )
    return [", ".join(items)] if any(" from " in item for item in items) else items


def _defences(value: object) -> list[str]:
    return [kind for line in defence_lines(value) for kind in defences_in_words(line)[0]]


def _crit_range(value: object) -> int:
    text = tidy(str(value)).lower()
    return NEVER if text in {"none", "never"} else to_whole(re.sub(" ?- ?20$", "", text), 2, NEVER)


def _untyped(value: object) -> dice.Roll:
    if (roll := dice.parse(value)).label:
        raise InputError(f"these dice take no type of their own. Remove {roll.label!r}.")
    return roll


def _modifier(value: object) -> dice.Roll:
    if max((roll := _untyped(value)).highest, -roll.lowest) > MAX_MODIFIER:
        raise InputError(f"{roll} is over the limit of {MAX_MODIFIER} for a change to a d20.")
    return roll


def edition(value: object) -> int:
    spellings = {"2014": 2014, "5.1": 2014, "2024": 2024, "5.2": 2024, "5.5": 2024}
    if (found := spellings.get(str(value).strip())) is None:
        raise InputError(f"{brief(value)} is not an edition. Give 2014 or 2024.")
    return found


def challenge(value: object) -> str:
    """A challenge rating as printed: 0.5 and ½ are both 1/2."""
    text = unicodedata.normalize("NFKC", tidy(str(value))).replace("\u2044", "/").replace(",", ".")
    text = re.sub(r"(?i)^cr ?|(?<=\d)\.0+$", "", text)
    text = {".125": "1/8", ".13": "1/8", ".25": "1/4", ".5": "1/2"}.get(text.lstrip("0"), text)
    if text not in CHALLENGES:
        raise InputError(
            f"{brief(value)} is not a challenge rating. Give 0, 1/8, 1/4, 1/2 or 1 to 30."
        )
    return text


def spelt(name: object, known: Iterable[str], what: str) -> str:
    """As `lookup`, for either spelling of paralysed."""
    return lookup(re.sub("(?i)paralysed", "paralyzed", str(name)), known, what)


def names(known: Iterable[str], what: str) -> BeforeValidator:
    return BeforeValidator(lambda value: [spelt(name, known, what) for name in to_list(value)])


TypedDice = Annotated[dice.Roll, PlainValidator(dice.parse), PlainSerializer(str)]
Dice = Annotated[dice.Roll, PlainValidator(_untyped), PlainSerializer(str)]
Modifier = Annotated[dice.Roll, PlainValidator(_modifier), PlainSerializer(str)]
Edition = Annotated[int, BeforeValidator(edition)]
Challenge = Annotated[str, BeforeValidator(challenge)]
Conditions = Annotated[tuple[str, ...], names(CONDITIONS, "condition")]
CreatureTypes = Annotated[tuple[str, ...], names(CREATURE_TYPES, "creature type")]
Size = Annotated[str, choice(*SIZES)]
Feet = Annotated[int, whole(5, 1_000)]
Ability = Annotated[str, BeforeValidator(to_ability)]
DamageType = Annotated[str, BeforeValidator(lambda v: lookup(v, DAMAGE_TYPES, "damage type"))]
Defences = Annotated[tuple[str, ...], BeforeValidator(_defences)]
Level = Annotated[int, whole(1, MAX_LEVEL)]
Levels = Annotated[tuple[int, ...], whole_list(1, MAX_LEVEL)]
Bonus = Annotated[int, whole(-50, 50)]
ToBeat = Annotated[int, whole(0, 100)]
Saves = Annotated[dict[str, int], BeforeValidator(_saves)]
CritRange = Annotated[int, BeforeValidator(_crit_range)]
