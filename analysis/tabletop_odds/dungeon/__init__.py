"""Dungeon!, in its 2012 and 2014 editions."""
