"""The simulator, for whatever the exact methods cannot hold."""
