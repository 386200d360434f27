"""Every committed CSV described as a Frictionless Data Package, from `data/dictionary.yaml`."""

from collections import ChainMap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from tabletop_odds.inputs import paths

FILE = paths.RESULTS / "datapackage.json"
_TYPES = {"text": "string", "yes or no": "boolean", "chance": "number", "share": "number"}


def _field(values: pd.Series, entry: str) -> dict[str, str]:
    """A column that the dictionary does not have still gets its type."""
    unit, _, meaning = entry.partition(" | ")
    found = {"i": "integer", "f": "number", "b": "boolean"}.get(values.dtype.kind, "string")
    field = {"name": str(values.name), "type": _TYPES.get(unit, found), "description": meaning}
    return field if field["type"] in {"string", "boolean"} else field | {"unit": unit}


def _resource(file: Path, dictionary: Mapping[str, dict[str, str]]) -> dict[str, Any]:
    path, notebook = file.relative_to(paths.RESULTS), file.parent.name
    name = path.with_suffix("").as_posix()
    scopes = name, file.stem.rstrip("_0123456789"), notebook, notebook.split("_")[0], "all"
    entries = ChainMap(*(dictionary.get(scope, {}) for scope in scopes))
    fields = [_field(it, entries.get(str(column), "")) for column, it in pd.read_csv(file).items()]
    return {
        "name": name.replace("/", "."),
        "path": path.as_posix(),
        "description": entries.get("about", ""),
        "profile": "tabular-data-resource",
        "encoding": "utf-8",
        "schema": {"fields": fields},
    }


def describe() -> dict[str, Any]:
    dictionary = yaml.safe_load((paths.DATA / "dictionary.yaml").read_bytes())
    return {
        "name": "tabletop-odds",
        "title": "Odds for Last Night on Earth, D&D 5e and Dungeon!",
        "description": "A chance or a share is a fraction of 1. Sources are in docs/credits.md.",
        "profile": "tabular-data-package",
        "resources": [_resource(it, dictionary) for it in sorted(paths.RESULTS.rglob("*.csv"))],
    }
