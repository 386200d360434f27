"""The controls: a tab for each notebook that can answer while you wait."""

from pathlib import Path
from typing import Any


def controls(save_in: str | Path = "runs") -> Any:
    """The tabs, as one widget. Their settings are saved in the folder `save_in`."""
    from tabletop_tools.app.explore import panel, tabs  # the server needs none of this

    return panel.tabbed([panel.Panel(tab, Path(save_in).resolve()) for tab in tabs.every_tab()])
