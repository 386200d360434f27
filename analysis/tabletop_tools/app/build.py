"""The steps behind `make`: the only code that writes committed results.

python -m tabletop_tools.app.build notebook NAME
python -m tabletop_tools.app.build ledger
python -m tabletop_tools.app.build card GAME
"""

import importlib
import os
import tempfile
from pathlib import Path

import click
import pandas as pd

from tabletop_odds.inputs import paths
from tabletop_odds.study import saving
from tabletop_tools import garbage
from tabletop_tools.app import catalogue
from tabletop_tools.app.comparing import same_result


def publish(target: Path, content: bytes) -> None:
    """Replace a file in one step, unless it already holds this result."""
    if target.exists() and same_result(target.suffix, target.read_bytes(), content):
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    with scratch() as folder:
        saving.write(Path(folder) / target.name, content)
        os.replace(Path(folder) / target.name, target)


def scratch() -> "tempfile.TemporaryDirectory[str]":
    """A temporary folder on the same disk as the results, where git does not look."""
    paths.BUILD.mkdir(exist_ok=True)
    return tempfile.TemporaryDirectory(prefix="tmp-", dir=paths.BUILD)


@click.group()
def main() -> None:
    """Regenerate committed results."""
    garbage.collect_rarely()


@main.command()
@click.argument("name")
def notebook(name: str) -> None:
    """Run one notebook with its defaults, then publish its outputs and list them in a stamp."""
    from tabletop_tools.app.execution import (
        as_text,
        execute,  # the ledger need not load these
    )

    source = catalogue.find(name)
    before = source.path.read_bytes()
    homes = {"tables": paths.RESULTS / name, "figures": paths.FIGURES / name}
    stamp = paths.BUILD / "stamps" / name
    stamp.unlink(missing_ok=True)
    with scratch() as folder:
        done = execute(source, {}, Path(folder))
        made = {homes[f.parent.name] / f.name: f.read_bytes() for f in Path(folder).glob("*/*")}
    if source.path.read_bytes() != before:
        raise click.ClickException(f"{source.path.name} was edited while it ran. Run make again.")
    for target, content in made.items():
        publish(target, content)
    for home in homes.values():
        for obsolete in set(home.glob("*")) - set(made):
            if obsolete.suffix in {".csv", ".png", ".svg"}:
                obsolete.unlink()
    publish(source.path, as_text(done).encode())
    publish(stamp, "".join(f"{path.relative_to(paths.ROOT)}\n" for path in sorted(made)).encode())


@main.command()
def ledger() -> None:
    """Join the notebooks' claims into one file."""
    parts = [
        part.read_bytes().splitlines(True) for part in sorted(paths.RESULTS.glob("*/claims.csv"))
    ]
    target = paths.RESULTS / "claims.csv"
    publish(target, b"".join(parts[0][:1] + [line for part in parts for line in part[1:]]))
    target.touch()


@main.command()
@click.argument("game")
def card(game: str) -> None:
    """Draw a game's printable card from its notebooks' tables."""

    def table(name: str) -> pd.DataFrame:
        return pd.read_csv(paths.RESULTS / f"{name}.csv")

    figure = importlib.import_module(f"tabletop_tools.app.{game}_printable").draw(table)
    target = paths.FIGURES / "cards" / f"{game}.pdf"
    publish(target, saving.figure_bytes(figure, "pdf"))
    target.touch()


if __name__ == "__main__":
    main()
