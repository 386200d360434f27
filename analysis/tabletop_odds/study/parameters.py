"""Which names a running notebook was given. Only the kernel's history can tell."""

import ast
import difflib
import io
import tokenize
from collections.abc import Collection

from tabletop_odds.inputs.errors import InputError, field_name, guess
from tabletop_odds.inputs.words import listing

OUTPUT_DIR = "output_dir"
PAPERMILL_HEADER = "# Parameters\n"


def _assigned(source: str) -> set[str]:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return set()
    targets = [t for s in statements if isinstance(s, ast.Assign) for t in s.targets]
    targets += [s.target for s in statements if isinstance(s, ast.AnnAssign)]
    return {
        t.id
        for t in targets
        if isinstance(t, ast.Name) and not t.id.startswith(("_", "PAPERMILL_"))
    }


def _is_papermills(source: str) -> bool:
    """Its cell has a header and, unlike one that a person headed the same, no other comment."""
    if not source.startswith(PAPERMILL_HEADER) or not _assigned(source):
        return False
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return sum(token.type == tokenize.COMMENT for token in tokens) == 1


def _names_set(history: list[str], known: Collection[str]) -> tuple[set[str], set[str]]:
    """By the latest run of the parameters cell, and by papermill's cell after it."""
    cells = [source for source in history[:-1] if source]
    injected: set[str] = set()
    for source in reversed(cells):
        assigned = _assigned(source)
        if _is_papermills(source):
            injected |= assigned
        elif assigned & set(known):
            if _is_papermills(cells[0]) and not injected:
                raise InputError(
                    f"the defaults have replaced your {listing(sorted(_assigned(cells[0])))}, as "
                    "no cell is tagged 'parameters'. Tag the one that holds them, and run it again."
                )
            return assigned, injected
    return set(), injected


def refuse_misspellings(history: list[str], fields: Collection[str]) -> None:
    """A reader may add a name to the parameters cell, unless it is all but one of ours."""
    in_the_cell, injected = _names_set(history, fields)
    ours = {*fields, OUTPUT_DIR}
    for name in sorted(injected - in_the_cell - ours):
        advice = guess(name, in_the_cell | ours) or "To use it, add it to the parameters cell."
        raise InputError(f"unknown name {name!r}. {advice}")
    for name in sorted(in_the_cell - ours):
        for meant in difflib.get_close_matches(field_name(name), ours, 1, cutoff=0.9):
            raise InputError(
                f"unknown name {name!r}. Did you mean {meant!r}? If it is a parameter of your own, "
                "give it a name that is less like that one."
            )
