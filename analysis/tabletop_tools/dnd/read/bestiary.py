"""The SRD's monsters under any name that people give them, and the average character."""

import json
import re
from collections.abc import Mapping
from copy import deepcopy
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, guess, slug
from tabletop_odds.inputs.fields import tidy, to_list
from tabletop_tools.dnd.model.fields import ABILITIES, CHALLENGES, Json, challenge

EDITIONS = (2014, 2024)
ENDINGS = [
    ("ves", "f"),
    ("ies?", "y"),
    ("men", "man"),
    ("(?<=ch|sh|ss|us|.x)es", ""),
    ("s", ""),
    ("i", "u"),
]


def file(edition: int) -> Path:
    return paths.GAMES / "dnd" / f"bestiary_{edition}.json"


@cache
def _book(edition: int) -> Json:
    book: Json = json.loads(file(edition).read_text(encoding="utf-8"))
    return book


def _stems(name: str) -> tuple[str, ...]:
    """The same for a name in any order, singular or plural."""
    words = slug(name[:200]).split("-")
    for ending, stem in ENDINGS:
        words = [re.sub(f"(?<=..){ending}$", stem, word) for word in words]
    return tuple(sorted(words))


@cache
def by_stems(edition: int) -> dict[tuple[str, ...], str]:
    book = _book(edition)
    named = {fields["name"]: key for key, fields in book["monsters"].items()}
    every = book["aliases"] | named | {key: key for key in book["monsters"]}
    return {_stems(name): key for name, key in every.items()}


def keys(edition: int = 2014) -> list[str]:
    return list(_book(edition)["monsters"])


def find(name: object, edition: int = 2014) -> str | None:
    return by_stems(edition).get(_stems(str(name)))


def key(name: object, edition: int = 2014) -> str:
    """A monster's key, from its key or its name in any spelling."""
    if found := find(name, edition):
        return found
    for other in EDITIONS:
        if found := find(name, other):
            raise InputError(
                f"unknown monster {brief(name)} in the {edition} bestiary. The {other} one has it: "
                f"write {{srd: {found}, edition: {other}}}, or change the edition."
            )
    advice = (
        guess(str(name).removesuffix("s"), keys(edition))
        or "Paste its stat block into a file, and give that."
    )
    if re.search(r"(?i)\d$|level|lvl", str(name)):
        advice += " If it is a hero, it needs a class file: `tabletop-odds hero` lists our classes."
    raise InputError(f"unknown monster {brief(name)}. {advice}")


def fields(name: object, edition: int = 2014) -> Json:
    """A monster as the fields of a combatant."""
    found: Json = deepcopy(_book(edition)["monsters"][key(name, edition)])
    return found


def record(key: str, edition: int) -> Mapping[str, Any]:
    """A monster's fields, to look at. That is quicker than to copy and check them."""
    found: Json = _book(edition)["monsters"][key]
    return found


def fighters(edition: int) -> list[str]:
    """All but those that have no attack, or a better shape to make it in."""
    found = []
    for key, it in _book(edition)["monsters"].items():
        lesser = it["name"].endswith(" Form") and find(it["name"].split(",")[0], edition) != key
        found += [key] * (bool(it.get("attacks")) and not lesser)
    return found


def matches(words: str, text: str) -> bool:
    """Whether the text holds every word, or its singular."""
    text = slug(text)
    return all(word in text or _stems(word)[0] in _stems(text) for word in slug(words).split("-"))


def has_words(name: str, words: str) -> bool:
    """Whether the name holds each of them whole, singular or plural."""
    return set(_stems(words)) <= set(_stems(name))


def challenges(wanted: str) -> set[str]:
    """From `5`, `1/2-3` or `1, 2`."""
    found: set[str] = set()
    for item in to_list(wanted):
        ends = [
            CHALLENGES.index(challenge(it))
            for it in re.split(r"-|\.\.| to ", tidy(item), maxsplit=1)
        ]
        found.update(CHALLENGES[min(ends) : max(ends) + 1])
    return found


def search(words: str = "", edition: int = 2014, ratings: str | None = None) -> pd.DataFrame:
    """The monsters of these challenge ratings whose name or type holds every word."""
    rated = set(CHALLENGES) if ratings is None else challenges(ratings)
    rows = [
        (key, it["name"], kind, it["challenge"], it["hp"])
        for key, it in _book(edition)["monsters"].items()
        if it["challenge"] in rated
        for kind in [it.get("type", "humanoid").replace("elf", "humanoid")]
        if matches(words, f"{key} {it['name']} {kind}")
    ]
    return pd.DataFrame(rows, columns=["srd", "name", "type", "challenge", "hp"])


_MORE_ATTACKS_AT = (5, 11, 17)
_SHARE_FROM_DICE = 0.6


@cache
def xp_for(challenge: str) -> int:
    table = pd.read_csv(paths.GAMES / "dnd" / "xp_by_challenge.csv", dtype={"challenge": str})
    return int(table.set_index("challenge")["xp"][challenge])


def _nearest(number: float) -> int:
    return int(number + 0.5)


def _dice_averaging(mean: float) -> str:
    def distance(roll: tuple[int, int, int]) -> tuple[float, float]:
        from_dice = roll[0] * (roll[1] + 1) / 2
        return abs(from_dice + roll[2] - mean), abs(from_dice - _SHARE_FROM_DICE * mean)

    return "{}d{}+{}".format(*min(product((1, 2, 3), (6, 8, 10), range(2, 9)), key=distance))


@cache
def _dunns() -> pd.DataFrame:
    classes = pd.read_csv(paths.PUBLISHED / "dnd_classes.csv").drop(columns="class")
    return classes.assign(hp=classes["hp"] * classes["hp_multiplier"]).groupby("level").median()


def average_character(level: int) -> dict[str, Any]:
    """The medians of Tom Dunn's twelve classes, rounded, with his rule of thumb for saves.

    He gives no dice, so the split into attacks is ours.
    """
    median = _dunns().iloc[level - 1]
    count = 1 + sum(level >= start for start in _MORE_ATTACKS_AT)
    damage = _dice_averaging(median["dpr_if_all_hit"] / count)
    return {
        "name": f"Level {level} hero",
        "hp": _nearest(median["hp"]),
        "ac": _nearest(median["effective_ac"]),
        "initiative": 2,
        "shared_initiative": False,
        "saves": dict.fromkeys(ABILITIES, _nearest(1.5 + level / 5)),
        "attacks": [{"count": count, "to_hit": _nearest(median["attack_bonus"]), "damage": damage}],
    }
