"""The command, its runs, sweeps and reports, and the steps behind `make`."""

import sys

# JupyterLab brings this optional URL checker, and nbformat would spend seconds loading it unused.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
