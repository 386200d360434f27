"""Best play with cards, solved exactly: one fight, and the turns around it."""
