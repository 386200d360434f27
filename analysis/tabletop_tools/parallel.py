"""Long work: on all cores, with a progress bar. Results never depend on the number of cores."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any, TextIO, TypeVar

from tqdm import tqdm

from tabletop_odds.inputs.paths import OUT_VARIABLE, TERMINAL_VARIABLE

Job = TypeVar("Job")
Done = TypeVar("Done")
MAX_WORKERS = 8
NEW_OBJECTS = 50_000


def collect_rarely() -> None:
    """A run keeps nearly all that it loads, and would spend a fifth of its time looking it over."""
    gc.set_threshold(NEW_OBJECTS)
    atexit.register(gc.freeze)


class _InCell(io.StringIO):
    """Shows the latest line under the running cell. tqdm's widget would be saved with it."""

    _handle: Any = None

    def isatty(self) -> bool:
        return True

    def write(self, line: str) -> int:
        from IPython.display import display

        shown = {"text/plain": line.strip()}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = display(shown, raw=True, display_id=True)
        return len(line)


def _watcher() -> AbstractContextManager[TextIO]:
    """A notebook that the command runs has its terminal, or else nobody is watching."""
    if OUT_VARIABLE in os.environ:
        return open(os.environ.get(TERMINAL_VARIABLE) or os.devnull, "w")
    return nullcontext(_InCell() if "ipykernel.kernelapp" in sys.modules else sys.stderr)


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[float], object]]:
    """Yields a function to call with the amount done so far. Nothing shows for the first second."""
    look: dict[str, Any] = {"bar_format": "{l_bar}{bar}| {remaining} left", "ncols": 79}
    look |= {"delay": 1, "leave": False, "position": int(OUT_VARIABLE in os.environ)}
    with _watcher() as file, tqdm(total=total, desc=label, file=file, disable=None, **look) as bar:
        yield lambda done: bar.update(max(0, min(done, total) - bar.n))


def notice(sentence: str) -> None:
    """Say why there is a wait, where a progress bar would show."""
    with _watcher() as file:
        file.write(f"\r{sentence}\n")


@cache
def cores() -> int:
    import joblib  # slow to import, and the command's first steps need none of it

    return min(int(joblib.cpu_count()), MAX_WORKERS)


def prefer_threads() -> bool:
    """Whether threads can keep every core busy with work that is only mostly compiled."""
    return cores() <= 2


def each(
    work: Callable[[Job], Done], jobs: Sequence[Job], label: str, threads: bool = False
) -> list[Done]:
    """`threads` start at once, and suit work that is mostly compiled."""
    import joblib

    prefer = "threads" if threads else None
    pool = joblib.Parallel(
        cores(), return_as="generator", max_nbytes=None, prefer=prefer, initializer=collect_rarely
    )
    results = []
    with progress(len(jobs), label) as reached:
        for result in pool(map(joblib.delayed(work), jobs)):
            results.append(result)
            reached(len(results))
    return results
