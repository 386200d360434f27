"""From names and files to combatants."""
