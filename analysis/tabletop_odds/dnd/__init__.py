"""Dungeons & Dragons, fifth edition."""

from tabletop_odds.dnd.days import Day, day
from tabletop_odds.dnd.duels import damage, duel
from tabletop_odds.dnd.encounters import encounter
from tabletop_odds.dnd.exact.duels import Duel
from tabletop_odds.dnd.model.actions import Attack
from tabletop_odds.dnd.model.results import Encounter
from tabletop_odds.dnd.questions import (
    compare_builds,
    difficulty,
    find_fights,
    odds_by_level,
    reality_check,
)
from tabletop_odds.dnd.reading.parties import read
from tabletop_odds.dnd.reading.shorthand import Combatant, hero, monster
from tabletop_odds.dnd.tactics import how_many

__all__ = [
    "Attack",
    "Combatant",
    "Day",
    "Duel",
    "Encounter",
    "compare_builds",
    "damage",
    "day",
    "difficulty",
    "duel",
    "encounter",
    "find_fights",
    "hero",
    "how_many",
    "monster",
    "odds_by_level",
    "read",
    "reality_check",
]
