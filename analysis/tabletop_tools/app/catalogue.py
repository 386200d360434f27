"""Finding notebooks and reading their parameters, without running them.

A notebook's parameters cell holds each default and, in a comment, its meaning. Its call to
`Study(Model, globals())` names the model that validates them. Nothing else registers a notebook.
"""

import ast
import importlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from symtable import symtable
from typing import Any, NamedTuple

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, brief, field_name, located, lookup, warn
from tabletop_odds.inputs.fields import structured, to_flag, to_list
from tabletop_odds.inputs.models import Model
from tabletop_odds.study.parameters import OUTPUT_DIR


class Checked(NamedTuple):
    """Every parameter's value, with any files written out, and how long a run may take."""

    values: dict[str, Any]
    seconds: float


def _typed(value: object) -> object:
    """The command and its files give every number as text."""
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, Mapping):
        return {_typed(key): _typed(it) for key, it in value.items()}
    for number in (int, float):
        with suppress(ValueError):
            return number(str(value))
    return value


def _like(default: object, value: object) -> object:
    """A value for a parameter that a reader has added, of the same kind as its default."""
    if isinstance(default, str) or value is None:
        return value and str(value)
    if isinstance(default, bool):
        return to_flag(value)
    typed = _typed(to_list(value) if isinstance(default, list | tuple) else structured(value))
    if isinstance(default, int | float) and not isinstance(typed, int | float):
        raise InputError(f"{brief(value)} is not a number, as its default is.")
    return typed


class Cell(NamedTuple):
    kind: str
    source: str
    tags: list[str]


@dataclass(frozen=True)
class Notebook:
    path: Path
    cells: list[Cell]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        heading = re.match(r"# (.+)", self.cells[0].source)
        return heading[1] if heading else self.name

    @property
    def _parameters_cell(self) -> str:
        for cell in self.cells:
            if "parameters" in cell.tags:
                return cell.source
        raise InputError(f"{self.path} has no cell tagged 'parameters'. Tag one.")

    @property
    def defaults(self) -> dict[str, Any]:
        problem = f"{self.path}: the parameters cell may hold only `name = plain value` lines."
        values = {}
        try:
            for statement in ast.parse(self._parameters_cell).body:
                match statement:
                    case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                        ast.Name(name), _, value
                    ):
                        values[name] = ast.literal_eval(value or "")
                    case _:
                        raise SyntaxError
        except (SyntaxError, ValueError):
            raise InputError(problem) from None
        return values

    @property
    def meanings(self) -> dict[str, str]:
        """Each parameter's comment: the first after its name."""
        return dict(re.findall(r"^(\w+) = .*?  # ([^\n]*)", self._parameters_cell, re.M | re.S))

    @property
    def _code(self) -> str:
        return "\n".join(cell.source for cell in self.cells if cell.kind == "code")

    @property
    def model(self) -> type[Model]:
        code = self._code
        call = re.search(r"\bStudy\(\s*(\w+)", code)
        line = call and re.search(rf"^from ([\w.]+) import (?:\([^)]*|.*)\b{call[1]}\b", code, re.M)
        if not call or not line:
            raise InputError(f"{self.path} must import a model and call Study(model, globals()).")
        try:
            model: type[Model] = getattr(importlib.import_module(line[1]), call[1])
        except (ImportError, AttributeError) as error:
            raise InputError(f"{self.path}: cannot import {call[1]}: {error}.") from None
        return model

    @property
    def imports(self) -> str:
        """Its lines that import from our packages."""
        lines = re.findall(r"^from tabletop_[\w.]+ import (?:\([^)]*\)|.*)", self._code, re.M)
        return "\n".join(lines)

    @property
    def added(self) -> list[str]:
        """The parameters that a reader has added to a copy."""
        known = {*self.model.model_fields, OUTPUT_DIR}
        return [name for name in self.defaults if name not in known]

    def validate(self, given: Mapping[str, Any]) -> Model:
        """The defaults, overridden by what was given, for the parameters that the model knows."""
        others = {OUTPUT_DIR, *map(field_name, self.added)}
        values = {**self.defaults, **given}
        return self.model.parse({n: it for n, it in values.items() if field_name(n) not in others})

    def _set_by_later_cells(self) -> set[str]:
        found = set[str]()
        for cell in self.cells:
            if cell.kind == "code" and "parameters" not in cell.tags:
                with suppress(SyntaxError):  # IPython has more than Python
                    symbols = symtable(cell.source, "", "exec").get_symbols()
                    found.update(it.get_name() for it in symbols if it.is_local())
        return found

    def check(self, given: Mapping[str, Any]) -> Checked:
        own, readers = {}, self.added
        for name in sorted(self._set_by_later_cells().intersection(readers)) if readers else ():
            warn(f"A later cell sets {name} too. Give your parameter another name.")
        for name, value in given.items() if readers else ():
            if (name := lookup(name, [*self.defaults, OUTPUT_DIR], "name")) in readers:
                with located(name):
                    own[name] = _like(self.defaults[name], value)
        parameters = self.validate(given)
        added = {name: own.get(name, self.defaults[name]) for name in readers}
        return Checked(parameters.in_full() | added, parameters.expected_seconds())


def names() -> list[str]:
    return sorted(path.stem for path in paths.NOTEBOOKS.glob("*.ipynb"))


def groups() -> dict[str, list[str]]:
    """The notebooks under each heading of the README that stands beside them."""
    sections = (paths.NOTEBOOKS / "README.md").read_text("utf-8").split("\n## ")[1:]
    return {it.split("\n")[0]: re.findall(r"\((\w+)\.ipynb\)", it) for it in sections}


def find(name: str) -> Notebook:
    """One of the collection's notebooks by name, or any notebook by its path."""
    path = Path(name)
    if path.suffix != ".ipynb" or not (path.exists() or path.parent.name not in {"", "notebooks"}):
        path = paths.NOTEBOOKS / (lookup(path.stem, names(), "notebook") + ".ipynb")
    try:
        # Plain JSON: nbformat takes seconds to import, and bad input should not wait for it.
        cells = [
            Cell(cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("tags", []))
            for cell in json.loads(path.read_bytes())["cells"]
        ]
        return Notebook(path, cells)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"cannot read the notebook {name}: {error}") from None
