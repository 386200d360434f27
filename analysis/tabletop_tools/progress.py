"""A progress bar for whoever is watching, which leaves nothing in a saved notebook."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from tqdm import tqdm

from tabletop_odds.inputs.paths import OUT_VARIABLE, TERMINAL_VARIABLE


class _InCell(io.StringIO):
    """Shows the latest line under the running cell."""

    _handle: Any = None

    def write(self, line: str) -> int:
        from IPython.display import display

        shown = {"text/plain": line.strip()}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = display(shown, raw=True, display_id=True)
        return len(line)


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[float], object]]:
    """Yields a function to call with the amount done so far. Nothing shows for the first second."""
    with ExitStack() as stack:
        options: dict[str, Any] = {"disable": not sys.stderr.isatty()}
        if terminal := os.environ.get(TERMINAL_VARIABLE):
            options = {"file": stack.enter_context(open(terminal, "w")), "position": 1}
        elif "ipykernel" in sys.modules and OUT_VARIABLE not in os.environ:
            options = {"file": _InCell(), "position": 0}
        look: dict[str, Any] = {"bar_format": "{l_bar}{bar}| {remaining} left", "ncols": 79}
        bar = tqdm(total=total, desc=label, delay=1, leave=False, **look, **options)
        stack.enter_context(bar)
        yield lambda done: bar.update(max(0, min(done, total) - bar.n))


def notice(sentence: str) -> None:
    """Say why there is a wait, where a progress bar would show."""
    if terminal := os.environ.get(TERMINAL_VARIABLE):
        with open(terminal, "w") as stream:
            print(f"\r{sentence}", file=stream)
    elif OUT_VARIABLE in os.environ:
        return
    elif "ipykernel" in sys.modules:
        _InCell().write(sentence)
    else:
        print(sentence, file=sys.stderr)
