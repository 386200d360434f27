"""Dungeon!, in its 2012 and 2014 editions."""

from tabletop_odds.dungeon.questions import advice, handicaps, race, room_values

__all__ = ["advice", "handicaps", "race", "room_values"]
