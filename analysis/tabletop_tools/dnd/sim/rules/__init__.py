"""What the rulebook says happens."""
