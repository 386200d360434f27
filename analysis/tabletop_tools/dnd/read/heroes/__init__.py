"""From a class and a level to a stat block."""
