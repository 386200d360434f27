"""Best play with cards: one fight, and the turns around it."""
