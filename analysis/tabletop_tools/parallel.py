"""Independent jobs on all cores. Results never depend on how many there are."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

import joblib

from tabletop_tools.garbage import collect_rarely
from tabletop_tools.progress import progress

Job = TypeVar("Job")
Done = TypeVar("Done")
MAX_WORKERS = 8


@cache
def cores() -> int:
    return min(int(joblib.cpu_count()), MAX_WORKERS)


def few() -> bool:
    """Whether threads can keep every core busy with work that is only mostly compiled."""
    return cores() <= 2


def each(
    work: Callable[[Job], Done], jobs: Sequence[Job], label: str, threads: bool = False
) -> list[Done]:
    """`threads` start at once, and suit work that is mostly compiled."""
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
