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
        "dnd.read.resolve": ["Combatant", "hero", "monster", "read"],
        "dnd.studies.atlas": ["odds_by_level"],
        "dnd.studies.builds": ["compare_builds"],
        "dnd.studies.days": ["Day", "day"],
        "dnd.studies.difficulty": ["difficulty"],
        "dnd.studies.duellists": ["damage", "duel"],
        "dnd.studies.encounters": ["encounter"],
        "dnd.studies.finder": ["find_fights"],
        "dnd.studies.reality": ["reality_check"],
        "dnd.studies.sensitivity": ["how_many"],
        "dnd.studies.tuning": ["tune"],
    },
)
__all__ = ["Duel", *_tools]


def __dir__() -> list[str]:
    return __all__
