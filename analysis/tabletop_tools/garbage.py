"""Python's collector of cycles, set for the processes that we start and own."""

import atexit
import gc

NEW_OBJECTS = 50_000


def collect_rarely() -> None:
    """A run keeps nearly all that it loads, and would spend a fifth of its time looking it over."""
    gc.set_threshold(NEW_OBJECTS)
    atexit.register(gc.freeze)
