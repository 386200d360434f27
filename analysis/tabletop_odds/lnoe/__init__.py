"""Last Night on Earth."""

from tabletop_odds.lnoe.fights import Fight, fight

__all__ = ["Fight", "fight"]
