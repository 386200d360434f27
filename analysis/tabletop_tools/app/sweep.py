"""A user's sweep: check every value, run those not yet done, and write one report."""

import hashlib
import math
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import InputError, RunError, field_name, heard, warn
from tabletop_odds.inputs.words import plural
from tabletop_tools import parallel
from tabletop_tools.app import output_folder, runner, values
from tabletop_tools.app.catalogue import Notebook
from tabletop_tools.app.values import Case

KEPT = ".sweep-so-far"
"""Holds each finished run, by its fingerprint, until the whole sweep has succeeded."""
_SWEEP = "sweep"


class Swept(NamedTuple):
    summary: str
    folder: Path
    failures: dict[str, str]


def _fingerprints(notebook: Notebook, cases: Sequence[Case]) -> list[str]:
    """A kept run is used only with the same parameters, notebook, package and data."""
    homes = (paths.PACKAGE, Path(__file__).parents[1], paths.GAMES, paths.PUBLISHED)
    files = sorted(f for home in homes for f in home.rglob("*.*") if "__pycache__" not in f.parts)
    shared = [notebook.name, notebook.cells, [file.stat().st_mtime_ns for file in files]]
    texts = (repr([shared, case.parameters.in_full(), case.warnings]) for case in cases)
    return [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts]


def _default_folder(notebook: Notebook, identity: str) -> Path:
    """The one where this very sweep was left unfinished, or else a new one."""
    stem = Path("runs") / f"{notebook.name}-sweep"
    for mark in sorted(stem.parent.glob(f"*/{KEPT}/{_SWEEP}")):
        if mark.read_text() == identity and not output_folder.is_busy(mark.parents[1]):
            return mark.parents[1]
    return output_folder.unused(stem)


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def _run_missing(
    notebook: Notebook, name: str, cases: dict[str, Case], kept: Path, scratch: Path
) -> dict[str, str]:
    """Each run moves to `kept` as it finishes. Returns the problems, by fingerprint."""
    from tabletop_tools.app import workers  # slow to import; bad input need not wait

    jobs = {scratch / key: case for key, case in cases.items() if not (kept / key).is_dir()}
    if done := len(cases) - len(jobs):
        _tell(f"Resuming: {done} of {len(cases)} are already done.")
    seconds = sum(case.parameters.expected_seconds() for case in jobs.values())
    if seconds > runner.LONG_WAIT_SECONDS:
        _tell(f"This will take roughly {plural(math.ceil(seconds / 60), 'minute')}.")
    _tell(f"Running {plural(len(jobs), 'value')} on {plural(parallel.cores(), 'core')}.")
    problems = {}
    with closing(workers.each(notebook, jobs)) as ending:
        for number, (out, problem) in zip(count(done + 1), ending):
            if problem:
                problems[out.name] = problem
            else:
                os.replace(out, kept / out.name)
            outcome = "failed" if problem else "done"
            _tell(f"{number} of {len(cases)}: {name} = {jobs[out].value} {outcome}")
    return problems


def sweep(
    notebook: Notebook,
    name: str,
    typed: Sequence[str],
    files: Iterable[Path],
    pairs: Sequence[tuple[str, str]],
    out: Path | None,
) -> Swept:
    top, *inside = values.parameter(notebook, name)
    name = top + name[len(name.split(".")[0].split("[")[0]) :]
    with heard() as warned:
        given = runner.gather(files, pairs)
        if not inside and top in (field_name(other) for other, _ in pairs):
            warn(f"-p {top} does nothing, as that is what is swept.")
        cases = values.cases(notebook, name, values.expanded(typed), given)
    cases = [case._replace(warnings=[*warned, *case.warnings]) for case in cases]
    keys = _fingerprints(notebook, cases)
    identity = hashlib.sha256(repr([name, keys]).encode()).hexdigest()
    folder = out or _default_folder(notebook, identity)
    output_folder.check(folder, [runner.REPORT], [KEPT, "values"])
    if output_folder.is_busy(folder):
        raise InputError(f"another run is writing to {folder}. Wait, or choose another with --out.")
    is_new, kept = not folder.exists(), folder / KEPT
    kept.mkdir(parents=True, exist_ok=True)
    (kept / _SWEEP).write_text(identity)
    try:
        with output_folder.staging(folder) as scratch:
            problems = _run_missing(
                notebook, name, dict(zip(keys, cases, strict=True)), kept, scratch
            )
            failures = {
                c.value: problems[k] for k, c in zip(keys, cases, strict=True) if k in problems
            }
            if len(failures) == len(cases):
                raise RunError(f"every value failed. The first said: {failures[cases[0].value]}")
            from tabletop_tools.app import summary

            runs = {case.value: kept / key for key, case in zip(keys, cases, strict=True)}
            said = summary.write(scratch / "whole", notebook.title, name, runs, failures, given)
            output_folder.deliver(scratch / "whole", folder)
        if not failures:
            shutil.rmtree(kept)
    finally:
        if kept.exists() and not any(run.is_dir() for run in kept.iterdir()):
            shutil.rmtree(kept)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()
        elif kept.exists():
            _tell(f"What finished is kept in {folder}. Give the same command to run the rest.")
    cautions = dict.fromkeys(f"Warning: {it}\n" for case in cases for it in case.warnings)
    return Swept("\n".join([said, *cautions]), folder, failures)
