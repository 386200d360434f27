"""The steps behind `make`, and the only code that writes committed results."""

import base64
import io
import json
import os
import tempfile
from pathlib import Path
from typing import Any

import click
import numpy as np
import pandas as pd
from PIL import Image

from tabletop_odds.inputs import paths
from tabletop_odds.study import saving
from tabletop_tools import parallel
from tabletop_tools.app import catalogue, data_package


def _number_or_text(cell: str) -> float | str:
    try:
        return cell if cell.isdigit() else float(cell)
    except ValueError:
        return cell


def _same_table(old: bytes, new: bytes) -> bool:
    """Numbers that are not whole may differ after ten digits."""
    options: dict[str, Any] = {"header": None, "dtype": str, "na_filter": False}
    a, b = (pd.read_csv(io.BytesIO(it), **options).map(_number_or_text) for it in (old, new))
    pd.testing.assert_frame_equal(a, b, rtol=1e-10, atol=1e-14)
    return True


def _same_picture(old: bytes, new: bytes) -> bool:
    """A pixel may differ by one level in 255."""
    a, b = (np.array(Image.open(io.BytesIO(png)).convert("RGBA"), int) for png in (old, new))
    return a.shape == b.shape and bool(np.abs(a - b).max() <= 1)


def _same_notebook(old: bytes, new: bytes) -> bool:
    """Its pictures may differ as pictures may, and nothing else."""
    (a, a_pictures), (b, b_pictures) = _split(old), _split(new)
    return a == b and all(map(_same_picture, a_pictures, b_pictures))


def _split(notebook: bytes) -> tuple[Any, list[bytes]]:
    """A notebook with its pictures blanked, and the pictures."""
    node, pictures = json.loads(notebook), []
    for output in (output for cell in node["cells"] for output in cell.get("outputs", [])):
        if "image/png" in (data := output.get("data", {})):
            pictures.append(base64.b64decode("".join(data["image/png"])))
            data["image/png"] = ""
    return node, pictures


def same_result(suffix: str, old: bytes, new: bytes) -> bool:
    same = {".csv": _same_table, ".png": _same_picture, ".ipynb": _same_notebook}.get(suffix)
    try:
        return old == new or (same is not None and same(old, new))
    except (AssertionError, ValueError, OSError):  # It differs, or the old file is damaged.
        return False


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
    parallel.collect_rarely()


@main.command()
@click.argument("name")
def notebook(name: str) -> None:
    """Run one notebook with its defaults, then publish its outputs and list them in a stamp."""
    from tabletop_tools.app.execution import as_text, kernels

    source = catalogue.find(name)
    before = source.path.read_bytes()
    homes = {"tables": paths.RESULTS / name, "figures": paths.FIGURES / name}
    stamp = paths.BUILD / "stamps" / name
    stamp.unlink(missing_ok=True)
    with scratch() as folder, kernels() as start:
        done = start(source, {}, Path(folder)).result()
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
def dictionary() -> None:
    """Describe every CSV's columns."""
    described = json.dumps(data_package.describe(), indent=1, ensure_ascii=False)
    publish(data_package.FILE, f"{described}\n".encode())
    data_package.FILE.touch()


@main.command()
@click.argument("game")
def card(game: str) -> None:
    """Draw a game's printable card from its notebooks' tables."""
    from tabletop_tools.app import cards  # The other steps need not load these.

    figure = getattr(cards, game)()
    target = paths.FIGURES / "cards" / f"{game}.pdf"
    publish(target, saving.figure_bytes(figure, "pdf"))
    target.touch()


if __name__ == "__main__":
    main()
