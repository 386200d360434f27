"""D&D beyond the duel: parties, real monsters and heroes, and whole days."""
