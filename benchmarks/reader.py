"""The stat-block reader's part of `make bench`: four times the text, in four times the time."""

import contextlib
import tempfile
import time
import warnings
from pathlib import Path

from tabletop_odds import InputError, dnd

BLOCK = Path("examples/mire_hag.txt").read_text(encoding="utf-8")
CHARACTERS = 50_000
MOST = 6
FILLINGS = {
    "whole stat blocks": f"\n{BLOCK}",
    "one endless number": "1",
    "brackets that never close": "([{<",
    "one endless attack": " Plus 2 (1d4) fire damage.",
    "one endless list of spells": " At will: fireball,",
}


def seconds(filling, characters):
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        file = Path(folder, "monster.txt")
        file.write_text(BLOCK.strip() + filling * (characters // len(filling)), encoding="utf-8")
        start = time.process_time()
        with contextlib.suppress(InputError):
            dnd.read(file)
        return time.process_time() - start


def cases():
    for name, filling in FILLINGS.items():
        short, long = (min(seconds(filling, n * CHARACTERS) for _ in range(3)) for n in (1, 4))
        measured = f"{short:.2f} s, and {long:.2f} s for four times as much: {long / short:.1f}x"
        yield f"Reading {name}", measured, f"{MOST}x", long <= MOST * short
