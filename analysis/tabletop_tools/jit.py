"""Numba's cache of compiled code, which may be unwritable or damaged."""

import pickle
from collections.abc import Callable
from typing import Any

import numba


def cached(function: Callable[..., Any], **options: Any) -> Any:
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # There is nowhere to keep it.
        return numba.njit(**options)(function)


def despite_damage(dispatcher: Any, use: Callable[..., Any], *args: Any) -> Any:
    """Call or compile a cached function, afresh if a file of its cache has been cut short."""
    try:
        return use(*args)
    except (pickle.UnpicklingError, EOFError):
        dispatcher.recompile()  # With nothing compiled yet, this only empties the cache.
        return use(*args)
