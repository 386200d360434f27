"""Everything that goes beyond the three articles. A reader of those can skip it."""
