"""From a stat block as printed, in either edition's wording, to the fields of a combatant."""
