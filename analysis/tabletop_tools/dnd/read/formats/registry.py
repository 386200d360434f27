"""The records that other tools save. Each format is a module with a NAME, `sniff` and `read`."""

import json
from collections.abc import Mapping
from typing import Any

from tabletop_odds.inputs.errors import InputError
from tabletop_tools.dnd.model.fields import Json
from tabletop_tools.dnd.read.formats import (
    fantasy_statblocks,
    fifth_edition_api,
    fight_club,
    five_etools,
    foundry,
    foundry_character,
    improved_initiative,
    open5e,
    open5e_v2,
    tetra_cube,
)
from tabletop_tools.dnd.read.formats.printed import Printed

FORMATS = (
    *(fifth_edition_api, open5e, open5e_v2, five_etools, foundry, foundry_character),
    *(fight_club, tetra_cube, improved_initiative, fantasy_statblocks),
)
PASTE = "Copy the stat block's text from it, paste that into a text file, and give that file."
_UNREAD = {
    "Foundry VTT, but is no monster or character of version 3 or later": [
        {"_id", "system"},
        {"prototypeToken"},
        {"data", "items"},
    ],
    "Roll20, whose files we do not read": [{"attribs"}, {"schema_version", "character"}],
    "D&D Beyond, whose files we do not read": [
        {"armorClass", "averageHitPoints"},
        {"baseHitPoints"},
        {"success", "data"},
    ],
    "CritterDB, whose files we do not read": [{"flavor", "stats"}],
}


def records(data: object) -> list[Any]:
    """One for each monster, out of whatever list or wrapping holds them."""
    if isinstance(data, Mapping):
        if "party" in data and data.keys() & {"monsters", "day"}:
            raise InputError(
                "this holds the settings of a whole fight, and not one side. Give it with -f, or "
                "in the controls with Upload settings."
            )
        inner = (data.get(name) for name in ("results", "monsters", "monster", "creatures"))
        backup = [it for name, it in data.items() if str(name).split(".")[-2:-1] == ["Creatures"]]
        backup = [json.loads(it) if isinstance(it, str) else it for it in backup]
        data = backup or next((it for it in inner if isinstance(it, list)), [data])
    items = data if isinstance(data, list) else [data]
    return five_etools.with_originals(
        [
            it["fields"] if isinstance(it, Mapping) and {"fields", "model"} <= set(it) else it
            for it in items
        ]
    )


def read(record: object) -> Printed | Json | None:
    """A monster, or the fields of a hero. None if it is from no tool that we know."""
    if not isinstance(record, Mapping):
        return None
    for tool in (it for it in FORMATS if it.sniff(record)):
        try:
            found: Printed | Json = tool.read(record)
            if isinstance(found, Printed):
                found.name = " ".join(str(found.name or "").split())
            return found
        except InputError:
            raise
        except (
            AttributeError,
            LookupError,
            TypeError,
            ValueError,
            OverflowError,
            StopIteration,
        ) as error:
            raise InputError(
                f"this looks like it is from {tool.NAME}, but a part is missing or not as that "
                f"saves it ({type(error).__name__}: {str(error)[:80]}). {PASTE}"
            ) from None
    for why, signs in _UNREAD.items():
        if any(names <= set(record) for names in signs):
            raise InputError(f"this is from {why}. {PASTE}")
    return None
