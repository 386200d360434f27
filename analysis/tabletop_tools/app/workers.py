"""Many runs at once. Each has its own process, which starts with the imports already done."""

import importlib
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Generator, Mapping
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import psutil

from tabletop_odds.inputs.errors import InputError, RunError
from tabletop_odds.study import saving
from tabletop_tools import parallel
from tabletop_tools.app import runner, shell, stopping
from tabletop_tools.app.catalogue import Notebook
from tabletop_tools.app.values import Case

_PROBLEM = "problem.txt"


def _import_ahead(notebook: Notebook) -> None:
    """Only our own modules, which do nothing but define things."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.kind == "code")
    for package, names in re.findall(r"^from (tabletop_[\w.]*) import (\([^)]*|.*)", code, re.M):
        for module in [package, *(f"{package}.{name}" for name in re.findall(r"\w+", names))]:
            with suppress(ImportError):
                importlib.import_module(module)


def _work(notebook: Notebook, case: Case, out: Path, cores: int) -> None:
    os.environ["LOKY_MAX_CPU_COUNT"] = str(cores)
    parallel.cores.cache_clear()
    with stopping.handled_by(signal.SIG_DFL):
        try:
            done = shell.execute(notebook, case.parameters.in_full(), out, case.warnings)
            runner.write_up(notebook, case.parameters, done, out)
        except (InputError, RunError, OSError) as error:
            saving.write(out / _PROBLEM, str(error))
            sys.exit(1)


def _problem(out: Path, exit_code: int) -> str:
    told = out / _PROBLEM
    return told.read_text("utf-8") if told.exists() else f"It {stopping.cause(exit_code)}"


def _end(process: Any) -> None:
    with suppress(psutil.NoSuchProcess):
        for member in [*psutil.Process(process.pid).children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.join()


def each(notebook: Notebook, jobs: Mapping[Path, Case]) -> Generator[tuple[Path, str], None, None]:
    """Run each case into its folder. Yields them as they end, with what went wrong, if anything."""
    _import_ahead(notebook)
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    waiting, running, width = list(jobs), dict[Any, Any](), min(parallel.cores(), len(jobs))
    try:
        while waiting or running:
            while waiting and len(running) < width:
                out = waiting.pop(0)
                job = notebook, jobs[out], out, parallel.cores() // width
                process = context.Process(target=_work, args=job)
                process.start()
                running[process.sentinel] = process, out
            for sentinel in wait(list(running)):
                process, out = running.pop(sentinel)
                process.join()
                yield out, _problem(out, process.exitcode) if process.exitcode else ""
    finally:
        for process, _ in running.values():
            _end(process)
