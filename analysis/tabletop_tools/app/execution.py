"""Running a notebook through papermill, on this Python, with repeatable output."""

import json
import logging
import os
import re
import sys
from asyncio import CancelledError
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

import nbformat
import papermill
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from papermill.parameterize import parameterize_notebook

from tabletop_odds.inputs.errors import InputError, RunError
from tabletop_odds.inputs.paths import OUT_VARIABLE, TERMINAL_VARIABLE, WARNINGS_VARIABLE
from tabletop_tools.app import stopping
from tabletop_tools.app.catalogue import Notebook

# JupyterLab brings this optional URL checker, and nbformat would spend seconds loading it unused.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
_FIRST = "__import__('tabletop_tools.parallel').parallel.collect_rarely()"


class _ThisPython(AsyncKernelManager):
    """Ignores installed kernels, which may belong to another environment."""

    exit_code: ClassVar[int | None] = None
    """How the latest kernel died, if it did. Papermill keeps the instance to itself."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)

    async def cleanup_resources(self, restart: bool = False) -> None:  # type: ignore[override]
        if self.provisioner and self.has_kernel:
            _ThisPython.exit_code = await self.provisioner.poll()
        await super().cleanup_resources(restart)


@contextmanager
def _stoppable() -> Iterator[None]:
    """On a stop, end the kernel and its workers, and let papermill find them gone.

    Raising inside its event loop would leave tracebacks on the terminal, and workers running.
    """
    others, stopped = set(psutil.Process().children(recursive=True)), False

    def stop(*_: object) -> None:
        nonlocal stopped
        stopped, ours = True, set(psutil.Process().children(recursive=True)) - others
        if not ours:
            raise KeyboardInterrupt
        for process in ours:
            with suppress(psutil.NoSuchProcess):
                process.terminate()

    try:
        with stopping.handled_by(stop):
            yield
    finally:
        if stopped:
            raise KeyboardInterrupt from None


def _read(notebook: Notebook) -> NotebookNode:
    node: NotebookNode = nbformat.read(notebook.path, as_version=4)
    node.metadata.kernelspec = dict(KERNEL)
    return node


def with_parameters(notebook: Notebook, parameters: Mapping[str, Any]) -> NotebookNode:
    """The notebook as papermill would run it."""
    node = _read(notebook)
    node.metadata.papermill = {}
    for cell in node.cells:
        cell.metadata.setdefault("tags", [])
    return _without_timing(parameterize_notebook(node, dict(parameters)))


def failure(notebook: Notebook, kind: str, message: object, source: str) -> str:
    what = f"failed with {kind}: {message}"
    if kind == "TerminatedWorkerError":  # joblib's own words suggest memory, whatever the cause
        code = re.search(r"\((-?\d+)\)", str(message))
        what = f"failed: a worker {stopping.cause(int(code[1]) if code else None)}"
    return f"{notebook.name} {what}\nin this cell:\n{source}"


def execute(
    notebook: Notebook, parameters: Mapping[str, Any], out: Path, warned: Sequence[str] = ()
) -> NotebookNode:
    """Run a notebook, which saves its results under `out` and adds `warned` to its answer."""
    logging.getLogger("papermill").setLevel(logging.CRITICAL)  # we report failures ourselves
    _ThisPython.exit_code = None
    os.environ[OUT_VARIABLE] = str(out.resolve())
    os.environ[WARNINGS_VARIABLE] = json.dumps(list(warned))
    # After a stop, joblib's tracker frees what the workers held, and need not say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    if sys.stderr.isatty() and hasattr(os, "ttyname"):
        os.environ[TERMINAL_VARIABLE] = os.ttyname(sys.stderr.fileno())
    try:
        with _stoppable():
            done: NotebookNode = papermill.execute_notebook(
                _read(notebook),
                None,
                parameters=dict(parameters),
                progress_bar=sys.stderr.isatty() and {"desc": notebook.name, "leave": False},
                kernel_manager_class=_ThisPython,
                extra_arguments=[
                    "--IPKernelApp.log_level=CRITICAL",
                    "--HistoryManager.hist_file=:memory:",
                    f"--IPKernelApp.code_to_run={_FIRST}",
                ],
            )
    except papermill.PapermillExecutionError as error:
        if error.ename == InputError.__name__:
            raise InputError(error.evalue) from None
        if error.ename == KeyboardInterrupt.__name__:
            raise KeyboardInterrupt from None
        raise RunError(failure(notebook, error.ename, error.evalue, error.source)) from None
    except (CellExecutionError, DeadKernelError, CancelledError):
        raise RunError(f"{notebook.name} {stopping.cause(_ThisPython.exit_code)}") from None
    finally:
        del os.environ[OUT_VARIABLE], os.environ[WARNINGS_VARIABLE]
    if any(cell.metadata.papermill.status != "completed" for cell in done.cells):
        raise KeyboardInterrupt  # papermill can swallow one and return half a notebook
    return _without_timing(done)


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
