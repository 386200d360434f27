"""The board and the rules of a turn, in plain loops and numbers that numba compiles."""
