"""Running a notebook in this process, which then is fit for nothing else. It needs no kernel."""

import importlib
import json
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import matplotlib as mpl
import psutil
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import CapturedIO, capture_output
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from tabletop_odds.inputs.errors import InputError, RunError
from tabletop_odds.inputs.paths import OUT_VARIABLE, WARNINGS_VARIABLE
from tabletop_odds.study import saving
from tabletop_tools import parallel
from tabletop_tools.app import execution, runner, stopping
from tabletop_tools.app.catalogue import Notebook
from tabletop_tools.app.sweep import Case


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """There is no window, even if an edited notebook uses pyplot."""


def _outputs(caught: CapturedIO) -> list[NotebookNode]:
    streams = {"stdout": caught.stdout, "stderr": caught.stderr}
    outputs = [new_output("stream", name=name, text=text) for name, text in streams.items() if text]
    for shown in caught.outputs:
        data = {
            kind: saving.png_as_text(it) if isinstance(it, bytes) else it
            for kind, it in shown.data.items()
        }
        outputs.append(new_output("display_data", data=data, metadata=shown.metadata or {}))
    return outputs


def _execute(
    notebook: Notebook, parameters: Mapping[str, Any], out: Path, warned: Sequence[str]
) -> NotebookNode:
    os.environ[OUT_VARIABLE] = str(out.resolve())
    os.environ[WARNINGS_VARIABLE] = json.dumps(list(warned))
    sys.path.insert(0, "")  # as in a kernel, for a user's own modules
    mpl.rcParams["backend"] = "module://matplotlib_inline.backend_inline"
    shell: Any = _Shell.instance(config=Config(HistoryManager={"enabled": False}))
    node = execution.with_parameters(notebook, parameters)
    for count, cell in enumerate((cell for cell in node.cells if cell.cell_type == "code"), 1):
        with capture_output() as caught:
            shell.display_trap.hook = sys.displayhook  # to catch the cell's last value too
            result = shell.run_cell(cell.source, store_history=True)
        if error := result.error_before_exec or result.error_in_exec:
            if isinstance(error, InputError):
                raise error
            raise RunError(execution.failure(notebook, type(error).__name__, error, cell.source))
        cell.execution_count, cell.outputs = count, _outputs(caught)
    return node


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
            done = _execute(notebook, case.parameters.in_full(), out, case.warnings)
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
