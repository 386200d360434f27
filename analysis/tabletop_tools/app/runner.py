"""A user's run: validate, execute, and write the report."""

import math
import os
import re
import shlex
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import yaml

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, by_meaning, collect_warnings, field_name
from tabletop_odds.inputs.files import read_yaml
from tabletop_odds.inputs.words import plural
from tabletop_odds.study import saving
from tabletop_odds.study.parameters import OUTPUT_DIR
from tabletop_tools.app import output_folder
from tabletop_tools.app.catalogue import Notebook

if TYPE_CHECKING:
    from nbformat import NotebookNode

    from tabletop_tools.app.kernel import Kernel

NOTEBOOK, REPORT, PARAMETERS = "notebook.ipynb", "report.html", "parameters.yaml"
LONG_WAIT_SECONDS = 10


_WITH_PATHS = {"file", "monsters", "class", "subclass", "feats", "items", "form"}
_PATH = re.compile(
    r"(?i)(^|, ?)(\d+ ?x? )?([^,]{1,250}\.(?:[ct]sv|txt|ya?ml|json|md|xlsx|html?))\b"
)


def _beside(file: Path, value: Any) -> Any:
    """A path in a parameter file starts at that file's folder, even inside a list."""

    def placed(path: str) -> str | None:
        near = file.parent / path
        return str(near) if os.path.isfile(near) and "." in path else None

    def among_others(found: re.Match[str]) -> str:
        near = placed(found[3].strip())
        return f'{found[1]}{found[2] or ""}"{near}"' if near else found[0]

    if isinstance(value, list):
        return [_beside(file, item) for item in value]
    if isinstance(value, Mapping):
        return {
            name: _beside(file, it) if name in _WITH_PATHS else it for name, it in value.items()
        }
    if isinstance(value, str):
        return placed(value) or _PATH.sub(among_others, value)
    return value


def gather(files: Iterable[Path], pairs: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Parameters from files and then from pairs; a later value replaces an earlier one."""
    given: dict[str, Any] = {}
    for file in files:
        values = read_yaml(file)
        if values is None:
            raise InputError(f"{file} is empty. Add `name: value` lines, or leave out -f.")
        if not isinstance(values, Mapping):
            raise InputError(f"{file} should hold `name: value` lines, not {brief(values)}.")
        named = by_meaning(values.items(), field_name, str(file))
        given |= {name: _beside(file, value) for name, value in named.items()}
    return given | by_meaning(pairs, field_name, "-p")


def as_yaml(values: Mapping[str, object]) -> str:
    return yaml.safe_dump(values, sort_keys=False, allow_unicode=True, default_flow_style=None)


def parameter_file(name: str, values: Mapping[str, object]) -> str:
    return f"# tabletop-odds run {name} -f <this file>\n{as_yaml(values)}"


def write_up(
    notebook: Notebook, values: Mapping[str, Any], done: "NotebookNode", folder: Path
) -> None:
    from tabletop_tools.app import execution, report

    ours = notebook.path.resolve().parent == paths.NOTEBOOKS.resolve()
    used = parameter_file(notebook.name if ours else shlex.quote(str(notebook.path)), values)
    saving.write(folder / PARAMETERS, used)
    saving.write(folder / NOTEBOOK, execution.as_text(done))
    saving.write(folder / REPORT, report.render(done, notebook.title, values, used))


def how_long(seconds: float) -> str:
    return f"This will take roughly {plural(math.ceil(seconds / 60), 'minute')}."


def say_if_slow(seconds: float) -> None:
    if seconds > LONG_WAIT_SECONDS:
        print(f"{how_long(seconds)} Ctrl-C stops it.", file=sys.stderr)


def chosen_folder(notebook: Notebook, given: Mapping[str, Any], out: Path | None) -> Path | None:
    """`--out`, or else the notebook's `output_dir`."""
    named = {**notebook.defaults, **given}.get(OUTPUT_DIR)
    return out or (Path(str(named)).expanduser() if named else None)


def run(
    notebook: Notebook,
    files: Iterable[Path],
    pairs: Iterable[tuple[str, str]],
    out: Path | None,
    kernel: "Kernel | None" = None,
) -> Path:
    """Prints the answer as soon as it is known, and returns the folder that holds the results."""
    with collect_warnings() as warned:
        values, seconds = notebook.check(given := gather(files, pairs))
    folder = chosen_folder(notebook, given, out) or output_folder.unused(
        Path("runs") / notebook.name
    )
    output_folder.check(folder, [NOTEBOOK, REPORT, PARAMETERS])

    say_if_slow(seconds)

    from tqdm import tqdm

    from tabletop_tools.app import execution, report  # slow to import; bad input need not wait

    def tell(markdown: str) -> None:
        """Above the progress bar. If nobody is reading any more, the report is still wanted."""
        with suppress(BrokenPipeError), tqdm.external_write_mode():
            click.echo(f"{report.plain_text(markdown)}\n")

    with output_folder.staging(folder) as staged, execution.kernels() as start:
        done = start(notebook, values, staged, warned, tell, kernel).result()
        write_up(notebook, values, done, staged)
        output_folder.deliver(staged, folder)
    return folder
