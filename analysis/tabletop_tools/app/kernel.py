"""The process that runs one notebook. It can load its libraries while the input is checked."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Self

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager


def get_ready(notebook: str) -> None:
    """The kernel's first job. It then waits to hear where the results go."""
    from tabletop_tools import parallel
    from tabletop_tools.app import catalogue

    parallel.collect_rarely()
    try:
        exec(catalogue.find(notebook).imports, {})
    finally:  # If that fails, so will the notebook, and with a better message.
        os.environ.update(json.load(sys.stdin))


class Kernel(KernelManager):
    """On this Python, since an installed kernel may belong to another environment."""

    def __init__(self, notebook: str) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self.client_factory, self._clients = AsyncKernelClient, list[Any]()
        first = f"__import__('importlib').import_module({__name__!r}).get_ready({notebook!r})"
        self.start_kernel(
            stdin=subprocess.PIPE,
            # After a stop, joblib's tracker frees what the workers held, and need not say so.
            env={"PYTHONWARNINGS": "ignore:resource_tracker", **os.environ},
            extra_arguments=[
                "--IPKernelApp.log_level=CRITICAL",
                "--HistoryManager.hist_file=:memory:",
                f"--IPKernelApp.code_to_run={first}",
            ],
        )
        self.process: Any = self.provisioner.process  # type: ignore[union-attr]

    def go(self, variables: Mapping[str, str]) -> None:
        """Let it run cells, with these in its environment."""
        with suppress(BrokenPipeError), self.process.stdin as pipe:
            pipe.write(json.dumps(variables).encode())

    def client(self, **options: Any) -> Any:
        self._clients.append(super().client(**options))
        return self._clients[-1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.has_kernel:
            self.shutdown_kernel(now=not self._clients)
        while self._clients:
            self._clients.pop().stop_channels()
