"""Last Night on Earth with cards: weapons, sieges, and whether to stand or run."""
