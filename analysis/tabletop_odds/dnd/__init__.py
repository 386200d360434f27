"""Dungeons & Dragons, fifth edition."""

from tabletop_odds.dnd.combatants import Attack, Combatant
from tabletop_odds.dnd.duels import Duel, duel

__all__ = ["Attack", "Combatant", "Duel", "duel"]
