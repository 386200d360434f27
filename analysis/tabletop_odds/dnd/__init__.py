"""Dungeons & Dragons, fifth edition.

The names from the tools are imported only when they are first used.
"""

import lazy_loader

from tabletop_odds.dnd.duels import Duel

__getattr__, _, _tools = lazy_loader.attach(
    "tabletop_tools",
    submod_attrs={
        "dnd.model.actions": ["Attack"],
        "dnd.model.results": ["Encounter"],
        "dnd.read.parties": ["read"],
        "dnd.read.shorthand": ["Combatant", "hero", "monster"],
        "dnd.studies.days": ["Day", "day"],
        "dnd.studies.duellists": ["damage", "duel"],
        "dnd.studies.encounters": ["encounter"],
        "dnd.studies.questions": [
            "compare_builds",
            "difficulty",
            "find_fights",
            "odds_by_level",
            "reality_check",
        ],
        "dnd.studies.tactics": ["how_many"],
    },
)
__all__ = ["Duel", *_tools]


def __dir__() -> list[str]:
    return __all__
