"""Dice notation and distributions. Nothing here knows any game."""

from tabletop_odds.dice.notation import Roll, parse

__all__ = ["Roll", "parse"]
