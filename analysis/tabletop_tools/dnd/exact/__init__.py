"""The attack rules as distributions, and the party fights that they solve exactly."""
