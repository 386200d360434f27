"""A page for each game that looks answers up in its tables. Each is a single file."""

import importlib
from pathlib import Path

import jinja2
import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_tools.app import catalogue

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(paths.RESULTS / f"{name}.csv", dtype={"challenge": str})


def page(game: str) -> str:
    source = importlib.import_module(f"tabletop_tools.app.book.{game}_lookup")
    notebook = catalogue.find(source.NOTEBOOK)
    data = source.data(_table, notebook.validate({}))
    return _TEMPLATES.get_template(f"{game}.html").render(
        game=game, notebook=notebook.name, data=data
    )
