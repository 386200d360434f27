"""The rules and choices, compiled by numba and cached."""

import hashlib
import inspect
import threading
from functools import cache, partial
from pathlib import Path
from typing import Any

from numba.extending import register_jitable

from tabletop_odds.dungeon import rules
from tabletop_tools import jit
from tabletop_tools.dungeon.engine import choices, dice, play, ways
from tabletop_tools.dungeon.engine.records import Array

SEATS = 8
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINED = (dice, ways)
"""These are called at every step, and their calls would cost a tenth of a game."""
_lock = threading.Lock()


@cache
def _compiled() -> Any:
    for module in (choices, dice, play, ways):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(forceinline=module in _INLINED, **_OPTIONS)(function)
    files = [*sorted(Path(__file__).parent.glob("*.py")), Path(rules.__file__)]
    sources = b"".join(map(Path.read_bytes, files))
    version = int(hashlib.sha256(sources).hexdigest()[:15], 16)

    def play_all(dungeon: Array, table: Array, heroes: Array, seed: int, max_turns: int) -> int:
        for number in range(len(heroes)):
            play.whole_game(dungeon[0], table[0], heroes[number], seed + SEATS * number, max_turns)
        return version  # Numba watches only this file, and what this function closes over.

    return jit.cached(play_all, nogil=True, **_OPTIONS)


def player() -> Any:
    """Plays a game for each row of heroes, and lets other threads run."""
    with _lock:
        return partial(jit.despite_damage, _compiled(), _compiled())
