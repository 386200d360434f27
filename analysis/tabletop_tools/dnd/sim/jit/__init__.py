"""Compiling the rules and choices. Only this folder touches numba's private parts."""
