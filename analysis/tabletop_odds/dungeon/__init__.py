"""Dungeon!, in its 2012 and 2014 editions.

The names from the tools are imported only when they are first used.
"""

import lazy_loader

from tabletop_odds.dungeon.levels import room_values

__getattr__, _, _tools = lazy_loader.attach(
    "tabletop_tools",
    submod_attrs={
        "dungeon.questions": ["advice", "handicaps", "race"],
    },
)
__all__ = ["room_values", *_tools]


def __dir__() -> list[str]:
    return __all__
