"""Combatants, lineups and results, as plain validated data."""
