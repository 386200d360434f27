"""One notebook over several values of one parameter, with a single report."""
