"""One notebook over several values of a parameter: check each, and run those not yet done."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import as_completed
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

import joblib

from tabletop_odds.inputs import paths
from tabletop_odds.inputs.errors import (
    InputError,
    RunError,
    brief,
    collect_warnings,
    field_name,
    guess,
    located,
    lookup,
    slug,
    warn,
)
from tabletop_odds.inputs.fields import tidy
from tabletop_odds.inputs.models import MAX_ERRORS_SHOWN
from tabletop_odds.inputs.words import plural
from tabletop_odds.study import saving
from tabletop_tools import parallel
from tabletop_tools.app import output_folder, runner
from tabletop_tools.app.catalogue import Checked, Notebook

MAX_VALUES = 200
_NUMBER = r"(-?\d{0,12}\.?\d{1,12})(%?)"
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|\.\.|to) ?{_NUMBER}(?: ?(?::|by|step) ?{_NUMBER})?")
_KNOWN_BY = ("name", "srd", "class")


class Case(NamedTuple):
    value: str
    parameters: Checked
    warnings: list[str]


def _each(text: str) -> list[str]:
    """The values of a range, such as `1-6`, `10-50:10` or `10%-90%:20%`; or else just the one."""
    match = _RANGE.fullmatch(re.sub(r"(?<=\d),(?=\d{3}\b)", "", tidy(text).lower()))
    if not match or os.path.exists(text):
        return [text]
    first, last, step = (Decimal(number or 1) for number in match.groups()[::2])
    if first > last:
        raise InputError(f"the range {text} runs backwards. Put the lower end first.")
    if step <= 0 or (not match[5] and (first % 1 or last % 1)):
        raise InputError(f"the range {text} needs a step above 0, as in 0.1-0.5:0.1.")
    sign, count = "%" * any(match.groups()[1::2]), int((last - first) / step) + 1
    return [f"{(first + n * step).normalize():f}{sign}" for n in range(min(count, MAX_VALUES + 1))]


def expand_ranges(typed: Iterable[str]) -> list[str]:
    values = [value for text in typed for value in _each(text)]
    if options := [value for value in values if re.match("--?[a-zA-Z]", value)]:
        raise InputError(f"there is no option {options[0]}. Choose from -p, -f and --out.")
    if len(values) > MAX_VALUES:
        raise InputError(f"a sweep is limited to {MAX_VALUES} values. Take longer steps.")
    if len(set(values)) < len(values):
        warn("A value that is given twice is run once.")
    return list(dict.fromkeys(values))


def _names(*records: Any) -> list[str]:
    return [
        str(it[key]) for it in records if isinstance(it, Mapping) for key in _KNOWN_BY if key in it
    ]


def _chosen(step: str, full: list[Any], short: list[Any]) -> list[int]:
    """The items that a step of a path names, by number or by name."""
    if step.isdecimal():
        if not 1 <= int(step[:9]) <= len(full):
            raise InputError(f"there is no item {step}. Count from 1 to {len(full)}.")
        return [int(step) - 1]
    spellings = {slug(step), slug(step).removesuffix("s")}
    return [
        n
        for n, both in enumerate(zip(full, short, strict=True))
        if spellings & {*map(slug, _names(*both))}
    ]


_OF_ITS_LEVEL = {"hp", "hit_points", "current_hp", "hit_dice"}


class _WrittenOutError(InputError):
    """A hero has a level, but none of its numbers follow from it."""


def _in_every_item(path: Sequence[str], value: str, full: list[Any], short: list[Any]) -> list[Any]:
    """Those that lack the field, such as a day's rests, stay as they are."""
    items, problems = list(short), []
    for n, both in enumerate(zip(full, short, strict=True)):
        try:
            items[n] = _changed(path, value, *both)
        except _WrittenOutError:
            raise
        except InputError as error:
            problems.append(str(error))
    if len(problems) < len(items):
        return items
    if path[1:] and (names := list(dict.fromkeys(_names(*full)))):
        advice = guess(path[0], names) or f"Choose from: {', '.join(names)}."
        raise InputError(f"nothing here is called {brief(path[0])}, or has such a field. {advice}")
    raise InputError(problems[0] if problems else "this list is empty, so it has no fields.")


def _for_a_new_level(record: Mapping[str, Any], full: Mapping[str, Any]) -> Mapping[str, Any]:
    """Without the numbers that were typed for its old one. A pet has no level to change."""
    names = set(map(field_name, record))
    if "hp" in record and not names & {"class", "classes", "preset"}:
        error = InputError if full.get("ally") or "srd" in record else _WrittenOutError
        raise error(
            f"{brief(full.get('name'))} is written out in full, so a level would change nothing. "
            "Give it a class, or sweep another hero's level by name."
        )
    if names & _OF_ITS_LEVEL:
        warn(
            "A sweep of levels gives each class its usual hit points, and not those that you gave."
        )
    return {name: it for name, it in record.items() if field_name(name) not in _OF_ITS_LEVEL}


def _changed(path: Sequence[str], value: str, full: Any, short: Any) -> Any:
    """With `value` at the end of `path`. `full` is written out, and `short` is as it was given.

    A hero's own field is set on the short form, so that a new level builds a new hero.
    """
    if not path:
        return value
    step, *rest = path
    if isinstance(full, list):
        if not (chosen := _chosen(step, full, short)):
            return _in_every_item(path, value, full, short)
        both = enumerate(zip(full, short, strict=True))
        return [_changed(rest, value, *it) if n in chosen else it[1] for n, it in both]
    if not isinstance(full, Mapping):
        raise InputError(f"{brief(full)} has no field {brief(step)}. Sweep it as a whole.")
    record = short if isinstance(short, Mapping) else full
    if field_name(step) == "level":
        record = _for_a_new_level(record, full)
    if rest:
        key = lookup(step, {**full, **record}, "field")
        record = full if key in full else record
        return {**record, key: _changed(rest, value, record[key], record[key])}
    return {k: it for k, it in record.items() if field_name(k) != field_name(step)} | {step: value}


def parameter(notebook: Notebook, name: str) -> list[str]:
    """A parameter, and then the steps to a field inside it."""
    top, *inside = re.split(r"\]?\.|\[", name.removesuffix("]"))
    return [lookup(top, [*notebook.model.model_fields, *notebook.added], "parameter"), *inside]


def _checked(
    notebook: Notebook, name: str, values: list[str], given: Mapping[str, Any]
) -> list[Case]:
    """Check every value, and name all that are wrong."""
    top, *inside = parameter(notebook, name)
    settings: list[Any] = list(values)
    if inside:
        with collect_warnings():  # each value is checked below
            full = notebook.check(given).values[top]
            short = notebook.model.records(top, {**notebook.defaults, **given}) or full
        with located(name):
            settings = [_changed(inside, value, full, short) for value in values]
    found, problems = [], dict[str, list[str]]()
    for value, setting in zip(values, settings, strict=True):
        try:
            with collect_warnings() as warned:
                parameters = notebook.check({**given, top: setting})
            found.append(Case(value, parameters, warned))
        except InputError as error:
            problems.setdefault(str(error), []).append(value)
    if problems:
        lines = [
            f"With {name} = {', '.join(map(brief, bad))}: {why}" for why, bad in problems.items()
        ]
        shown = MAX_ERRORS_SHOWN if found else 2  # where all fail, it is mostly for one reason
        if (more := len(lines) - shown) > 0:
            lines[shown:] = [f"... and {more} more."]
        hint = ["Put spaces between the values of a sweep."] * ("," in values[0] and not values[1:])
        raise InputError("\n".join([*lines, *hint, "Nothing was run."]))
    return found


KEPT = ".sweep-so-far"
"""Holds each finished run, by its fingerprint, until the whole sweep has succeeded."""


class Swept(NamedTuple):
    summary: str
    folder: Path
    failures: dict[str, str]


def _fingerprints(notebook: Notebook, cases: Sequence[Case]) -> list[str]:
    """A kept run is used only with the same parameters, notebook, package and data."""
    homes = (paths.PACKAGE, Path(__file__).parents[1], paths.GAMES, paths.PUBLISHED)
    files = sorted(f for home in homes for f in home.rglob("*.*") if "__pycache__" not in f.parts)
    named = (str(it.parameters.values[name]) for name in notebook.added for it in cases)
    files += map(Path, filter(os.path.isfile, named))
    shared = [notebook.name, notebook.cells, [file.stat().st_mtime_ns for file in files]]
    return [joblib.hash(repr([shared, it.parameters.values, it.warnings])) for it in cases]


def _default_folder(notebook: Notebook, identity: str) -> Path:
    """The one where this very sweep was left unfinished, or else a new one."""
    stem = Path("runs") / f"{notebook.name}-sweep"
    unfinished = (mark.parents[1] for mark in stem.parent.glob(f"*/{KEPT}/{identity}"))
    return next(unfinished, output_folder.unused(stem))


def _tell(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


def _run_missing(
    notebook: Notebook, name: str, cases: dict[str, Case], kept: Path, scratch: Path
) -> dict[str, str]:
    """Each run moves to `kept` as it finishes. Returns the problems, by value."""
    from tabletop_tools.app import execution  # slow to import; bad input need not wait

    missing = {key: case for key, case in cases.items() if not (kept / key).is_dir()}
    if done := len(cases) - len(missing):
        _tell(f"Resuming: {done} of {len(cases)} are already done.")
    runner.say_if_slow(sum(case.parameters.seconds for case in missing.values()))
    _tell(f"Running {plural(len(missing), 'value')} on {plural(parallel.cores(), 'core')}.")
    problems = {}
    with execution.kernels(min(parallel.cores(), len(missing) or 1)) as start:
        runs = {
            start(notebook, case.parameters.values, scratch / key, case.warnings): key
            for key, case in missing.items()
        }
        for number, run in enumerate(as_completed(runs), done + 1):
            case = cases[key := runs[run]]
            try:
                runner.write_up(notebook, case.parameters.values, run.result(), scratch / key)
                os.replace(scratch / key, kept / key)
            except (InputError, RunError) as error:
                problems[case.value] = str(error)
            outcome = "failed" if case.value in problems else "done"
            _tell(f"{number} of {len(cases)}: {name} = {case.value} {outcome}")
    return {it.value: problems[it.value] for it in cases.values() if it.value in problems}


def sweep(
    notebook: Notebook,
    name: str,
    typed: Sequence[str],
    files: Iterable[Path],
    pairs: Sequence[tuple[str, str]],
    out: Path | None,
) -> Swept:
    top, *inside = parameter(notebook, name)
    name = top + name[len(name.split(".")[0].split("[")[0]) :]
    with collect_warnings() as warned:
        given = runner.gather(files, pairs)
        if not inside and top in (field_name(other) for other, _ in pairs):
            warn(f"-p {top} does nothing, as that is what is swept.")
        cases = _checked(notebook, name, expand_ranges(typed), given)
    cases = [case._replace(warnings=[*warned, *case.warnings]) for case in cases]
    by_key = dict(zip(_fingerprints(notebook, cases), cases, strict=True))
    identity = joblib.hash(repr([name, *by_key]))
    folder = runner.chosen_folder(notebook, given, out) or _default_folder(notebook, identity)
    output_folder.check(folder, [runner.REPORT], [KEPT, "values"])
    kept, finished = folder / KEPT, False
    with output_folder.staging(folder) as scratch:
        saving.write(kept / identity, "")
        try:
            failures = _run_missing(notebook, name, by_key, kept, scratch)
            if len(failures) == len(cases):
                raise RunError(f"every value failed. The first said: {failures[cases[0].value]}")
            from tabletop_tools.app import sweep_report

            runs, whole = {it.value: kept / key for key, it in by_key.items()}, scratch / "whole"
            said = sweep_report.write(whole, notebook.title, name, runs, failures, given)
            output_folder.deliver(whole, folder)
            finished = not failures
        finally:
            if finished or not any(run.is_dir() for run in kept.iterdir()):
                shutil.rmtree(kept)
            else:
                _tell(f"What finished is kept in {folder}. Give the same command to run the rest.")
    cautions = dict.fromkeys(f"Warning: {it}\n" for case in cases for it in case.warnings)
    return Swept("\n".join([said, *cautions]), folder, failures)
