"""Running a notebook in this process, which then is fit for nothing else. It needs no kernel."""

import json
import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import CapturedIO, capture_output
from nbformat import NotebookNode
from nbformat.v4 import new_output
from traitlets.config import Config

from tabletop_odds.inputs.errors import InputError, RunError
from tabletop_odds.inputs.paths import OUT_VARIABLE, WARNINGS_VARIABLE
from tabletop_odds.study import saving
from tabletop_tools.app import execution
from tabletop_tools.app.catalogue import Notebook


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


def execute(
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
