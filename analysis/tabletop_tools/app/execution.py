"""Running a notebook through papermill, on this Python, with repeatable output."""

import json
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import nbformat
import papermill
import psutil
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from tabletop_odds.inputs.errors import InputError, RunError
from tabletop_odds.inputs.paths import OUT_VARIABLE, TERMINAL_VARIABLE, WARNINGS_VARIABLE
from tabletop_tools import parallel
from tabletop_tools.app import stopping
from tabletop_tools.app.catalogue import Notebook
from tabletop_tools.app.kernel import Kernel

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def _failure(notebook: Notebook, error: papermill.PapermillExecutionError) -> Exception:
    if error.ename == InputError.__name__:
        return InputError(error.evalue)
    what = f"failed with {error.ename}: {error.evalue}"
    if error.ename == "TerminatedWorkerError":  # joblib's own words blame memory for any death
        code = re.search(r"\((-?\d+)\)", error.evalue)
        what = f"failed: a worker {stopping.cause(int(code[1]) if code else None)}"
    return RunError(f"{notebook.name} {what}\nin this cell:\n{error.source}")


def _execute(
    ways: int,
    notebook: Notebook,
    parameters: Mapping[str, Any],
    out: Path,
    warned: Sequence[str] = (),
    tell: Callable[[str], None] = lambda _: None,
    kernel: Kernel | None = None,
) -> NotebookNode:
    """The notebook saves its results under `out`, and adds `warned` to its answer.

    Each part of the answer goes to `tell`, as Markdown, as soon as its cell has run.
    """

    def executed(cell: NotebookNode, **_more: object) -> None:
        if said := answer(NotebookNode(cells=[cell])):
            tell(said)

    watched = ways == 1 and sys.stderr.isatty()
    variables = {
        OUT_VARIABLE: str(out.resolve()),
        WARNINGS_VARIABLE: json.dumps(list(warned)),
        TERMINAL_VARIABLE: os.ttyname(2) if watched and hasattr(os, "ttyname") else "",
        "LOKY_MAX_CPU_COUNT": str(parallel.cores() // ways),
    }
    node = nbformat.read(notebook.path, as_version=4)
    node.metadata.kernelspec = dict(KERNEL)
    with kernel or Kernel(str(notebook.path)) as running:
        running.go(variables)
        try:
            done = papermill.execute_notebook(
                node,
                None,
                parameters=dict(parameters),
                progress_bar=watched and {"desc": notebook.name, "leave": False},
                on_cell_executed=executed,
                km=running,
            )
        except papermill.PapermillExecutionError as error:
            raise _failure(notebook, error) from None
        except DeadKernelError:
            raise RunError(f"{notebook.name} {stopping.cause(running.process.poll())}") from None
    return _without_timing(done)


@contextmanager
def kernels(ways: int = 1) -> Iterator[Callable[..., Future[NotebookNode]]]:
    """Yields a function that starts a notebook. So many run at once, and none outlives the block.

    They run in other threads, which leaves this one free to notice a stop.
    """
    logging.getLogger("papermill").setLevel(logging.CRITICAL)  # we report failures ourselves
    pool, runs = ThreadPoolExecutor(ways), list[Future[NotebookNode]]()

    def start(*what: Any) -> Future[NotebookNode]:
        runs.append(pool.submit(_execute, ways, *what))
        return runs[-1]

    try:
        yield start
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        while not all(run.done() for run in runs):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
            time.sleep(0.1)


def _without_timing(node: NotebookNode) -> NotebookNode:
    """Drop everything that differs between two runs or two machines."""
    node.metadata.pop("papermill", None)
    node.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in node.cells:
        for key in ("papermill", "execution"):
            cell.metadata.pop(key, None)
        if not cell.metadata.get("tags"):
            cell.metadata.pop("tags", None)
        elif "injected-parameters" in cell.metadata.tags:
            cell.id = "injected-parameters"
    return node


def as_text(node: NotebookNode) -> str:
    return f"{nbformat.writes(node)}\n"


def outputs(node: NotebookNode, mark: str) -> list[NotebookNode]:
    """The outputs that `Study` marked as an 'answer' or a 'figure'."""
    shown = [output for cell in node.cells for output in cell.get("outputs", [])]
    return [out for out in shown if mark in out.get("metadata", {}).get("tabletop_odds", {})]


def answer(node: NotebookNode) -> str:
    """As Markdown."""
    return "\n\n".join(output.data["text/markdown"] for output in outputs(node, "answer"))
