"""Who may import whom, at any depth of folder."""

import ast
import re
import sys

import pytest

from helpers import ROOT, succeed

PACKAGE = ROOT / "analysis/tabletop_odds"
GAMES = ["lnoe", "dnd", "dungeon"]


def dotted(file):
    return ".".join(file.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


FILES = {dotted(file): file for file in sorted(PACKAGE.rglob("*.py"))}


def imports(module):
    """The modules of ours that one imports, even inside a function."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                found.add(inner if inner.removeprefix("tabletop_odds.") in FILES else node.module)
    return {n.removeprefix("tabletop_odds.") for n in found if n.startswith("tabletop_odds")}


def within(module, *folders):
    return any(f"{module}.".startswith(f"{folder}.") for folder in folders)


BASE = ["inputs", "dice", "progress", "parallel", "garbage", "jit"]
MAY_IMPORT = {
    "inputs": [],
    "dice": ["inputs"],
    "study": BASE,
    "running": [*BASE, "study"],
    "running.sweeps": [*BASE, "study", "running"],
    "book": [*BASE, "study", "running"],
    "explore": [*BASE, "study", "running", *GAMES],
    **{game: [*BASE, "study"] for game in GAMES},
    "lnoe.play": [*BASE, "lnoe.cards", "lnoe.fights"],
    "dungeon.play": [*BASE, "dungeon.cards", "dungeon.rules"],
    "dnd.model": BASE,
    "dnd.reading": [*BASE, "dnd.model"],
    "dnd.reading.formats": [*BASE, "dnd.model"],
    "dnd.reading.grammar": [
        *(*BASE, "dnd.model", "dnd.reading.formats.printed"),
        *("dnd.reading.spells", "dnd.reading.presets"),
    ],
    "dnd.reading.heroes": [*BASE, "dnd.model", "dnd.reading.spells"],
    "dnd.exact": [*BASE, "dnd.model"],
    "dnd.sim": [*BASE, "dnd.model"],
}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_from_below(folder):
    used = [(module, i) for module in FILES if within(module, folder) for i in imports(module)]
    assert used and not [pair for pair in used if not within(pair[1], folder, *MAY_IMPORT[folder])]


def test_every_folder_has_its_place():
    folders = {dotted(file) for file in PACKAGE.glob("*/**/__init__.py")}
    assert folders == set(MAY_IMPORT)


def test_notebooks_import_no_machinery():
    """Whatever a notebook imports is a promise to those who copy it."""
    for file in (ROOT / "notebooks").glob("*.ipynb"):
        for module in re.findall(r"from tabletop_odds\.([\w.]+) import", file.read_text()):
            assert module in GAMES or FILES[module].parent.name in {*GAMES, "study"}, module


def test_computation_imports_no_matplotlib():
    games = ", ".join(f"tabletop_odds.{game}.claims" for game in GAMES)
    assert (
        succeed(sys.executable, "-c", f"import sys, {games}; print('matplotlib' in sys.modules)")
        == "False\n"
    )
