"""Whole games of Dungeon!: advice for a hero alone, races and handicaps."""
