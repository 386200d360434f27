"""The ways of telling a run to stop: Ctrl-C, kill, and a closed terminal. And how one died."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

STOPS = [stop for stop in signal.Signals if stop.name in {"SIGINT", "SIGTERM", "SIGHUP"}]


@contextmanager
def handled_by(handler: Any) -> Iterator[None]:
    """One that is being ignored, as under nohup, stays ignored."""
    heeded = [stop for stop in STOPS if signal.getsignal(stop) != signal.SIG_IGN]
    before = {stop: signal.signal(stop, handler) for stop in heeded}
    try:
        yield
    finally:
        for stop, earlier in before.items():
            signal.signal(stop, earlier)


def cause(exit_code: int | None) -> str:
    """What is known of a process that died, to follow its name. A code below 0 is a signal."""
    if exit_code is None:
        return "ended unexpectedly."
    if exit_code >= 0:
        return f"ended unexpectedly, with exit code {exit_code}."
    name = next((it.name for it in signal.Signals if it == -exit_code), f"signal {-exit_code}")
    if name == "SIGKILL":
        return "was killed (SIGKILL), by someone or perhaps by the system for lack of memory."
    crashed = name in {"SIGSEGV", "SIGBUS", "SIGILL", "SIGFPE", "SIGABRT", "SIGTRAP"}
    return f"{'crashed' if crashed else 'was stopped'} ({name})."
