"""A run's folder. It replaces only what an earlier run wrote there and nobody has changed."""

import hashlib
import json
import os
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError
from tabletop_odds.study import saving
from tabletop_tools.app import stopping

MANIFEST = ".tabletop-odds.json"
STAGING = ".running"
_COMMITTED = (paths.DATA, paths.FIGURES, paths.NOTEBOOKS)


def unused(stem: Path, suffix: str = "") -> Path:
    """The first of `stem`, `stem-2`, `stem-3`, ... that does not exist."""
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(Path(name) for name in names if not os.path.lexists(name))


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _ours(folder: Path) -> set[str]:
    """The files that the last run wrote here and that still hold what it wrote."""
    if not (folder / MANIFEST).exists():
        return set()
    try:
        listed = json.loads((folder / MANIFEST).read_bytes())["files"].items()
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{folder / MANIFEST} is damaged. Choose another folder with --out."
        ) from None
    return {MANIFEST} | {
        name
        for name, digest in listed
        if (file := folder / name).is_file()
        and not file.is_symlink()
        and file.resolve().is_relative_to(folder.resolve())
        and _digest(file) == digest
    }


def check(folder: Path, names: Iterable[str], inner: Iterable[str] = ()) -> None:
    """Refuse a folder in which these files, or `inner` folders, would destroy something."""
    remedy = "Choose another folder with --out."
    names = list(names)
    homes = [".", "tables", "figures", STAGING, *inner]
    homes += [str(it) for name in names for it in Path(name).parents]
    for place in dict.fromkeys(folder / home for home in homes):
        if any(place.resolve().is_relative_to(committed) for committed in _COMMITTED):
            raise InputError(f"{place} is among the project's committed files. {remedy}")
        if os.path.lexists(place) and not place.is_dir():
            raise InputError(f"{place} is not a folder. {remedy}")
        if place.is_dir() and not os.access(place, os.W_OK | os.X_OK):
            raise InputError(f"{place} is read-only. {remedy}")
    ours = _ours(folder)
    for name in names:
        if os.path.lexists(folder / name) and name not in ours:
            raise InputError(
                f"{folder / name} was not written by an earlier run, or has been edited since, "
                f"so it will not be replaced. {remedy}"
            )


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A place in `folder` for one run in progress. What a killed run left there goes with it."""
    home, is_new = folder / STAGING, not folder.exists()
    home.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(home / "lock").acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"another run is writing to {folder}. Wait, or choose another with --out."
        ) from None
    with lock:
        try:
            yield Path(tempfile.mkdtemp(dir=home))
        finally:
            shutil.rmtree(home, ignore_errors=True)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()


def deliver(staged: Path, folder: Path) -> None:
    """Move a finished run into its folder in place of the earlier run, or else change nothing.

    At every step the manifest describes the files beside it, so even a kill spoils no rerun.
    """
    files = {f.relative_to(staged).as_posix(): _digest(f) for f in sorted(staged.rglob("*.*"))}
    check(folder, files)
    saving.write(staged / MANIFEST, json.dumps({"files": files}, indent=1))
    earlier = sorted(_ours(folder), key=lambda name: name == MANIFEST)
    moves = [(folder / name, staged / "earlier" / name) for name in earlier]
    moves += [(staged / name, folder / name) for name in [MANIFEST, *files]]
    with stopping.handled_by(signal.SIG_IGN), ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            os.replace(source, target)
            undo.callback(os.replace, target, source)
        undo.pop_all()
    for home in sorted({it for name in earlier for it in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it is not empty
            (folder / home).rmdir()
