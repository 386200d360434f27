"""Whole games: the board, the heroes and their plans, and the rules of a turn.

The rules and choices are plain Python that numba compiles, so they keep to loops and numbers.
"""
