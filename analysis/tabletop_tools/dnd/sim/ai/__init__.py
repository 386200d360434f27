"""What a combatant chooses to do, and the estimates behind that."""
