"""The errors and warnings that users are meant to see, and help with misspelt names."""

import difflib
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, TypeVar

Value = TypeVar("Value")
MAX_CHOICES_SHOWN = 80


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""

    def _render_traceback_(self) -> list[str]:
        """Make Jupyter show the message alone."""
        return [str(self)]


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where in the input any error of this block is."""
    try:
        yield
    except ValueError as error:
        raise InputError(f"{where}: {error}" if where else str(error)) from None


class InputWarning(UserWarning):
    """Input that is ignored, or perhaps not read as meant. A notebook adds it to its answer."""


def warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=3)


@contextmanager
def collect_warnings() -> Iterator[list[str]]:
    """Collect the input warnings of a block, each once, in place of showing them."""
    messages: list[str] = []
    with warnings.catch_warnings():
        listen(lambda message: None if message in messages else messages.append(message))
        yield messages


def listen(hear: Callable[[str], object]) -> None:
    """From now on, pass every input warning to `hear`. Other warnings are shown as before."""
    show = warnings.showwarning

    def sort(message: Warning | str, category: type[Warning], *rest: Any, **more: Any) -> None:
        if issubclass(category, InputWarning):
            hear(str(message))
        else:
            show(message, category, *rest, **more)

    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = sort


class RunError(RuntimeError):
    """A notebook failed for a reason other than its parameters."""


def brief(value: object, width: int = 60) -> str:
    """Quote a value in a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 3] + "..."


@lru_cache(10_000)
def slug(name: str) -> str:
    """Reduce a name to what matters: 'Adult Red Dragon' is 'adult-red-dragon'."""
    return re.sub(r"[\W_]+", "-", re.sub("['’]", "", name.casefold())).strip("-")


def field_name(name: object) -> str:
    """'Hero Dice' and 'hero-dice' are both 'hero_dice'."""
    return slug(str(name)).replace("-", "_") or str(name)


def guess(name: str, known: Iterable[str]) -> str:
    """Say which of the known names was probably meant, if any is near."""
    by_slug = {slug(option): option for option in known}
    wanted = slug(name[:100])
    same_initial = [key for key in by_slug if key[:1] == wanted[:1]]
    near = difflib.get_close_matches(wanted, same_initial, cutoff=0.7)
    near = near or difflib.get_close_matches(wanted, by_slug, cutoff=0.82)
    near += [key for key in by_slug if len(wanted) > 2 and wanted in key and key not in near][:4]
    return "Did you mean " + " or ".join(repr(by_slug[key]) for key in near) + "?" if near else ""


def _choices(known: list[str]) -> str:
    if len(known) > MAX_CHOICES_SHOWN:
        return "Nothing known is spelt like it."
    return f"Choose from: {', '.join(known)}."


def lookup(name: object, known: Iterable[str], what: str) -> str:
    """Return the known name that `name` spells, whatever its case and punctuation."""
    options = list(known)
    wanted = slug(str(name))
    for option in options:
        if slug(option) == wanted:
            return option
    raise InputError(
        f"unknown {what} {brief(name)}. {guess(str(name), options) or _choices(options)}"
    )


def by_meaning(
    pairs: Iterable[tuple[Any, Value]], meaning: Callable[[Any], str], where: str
) -> dict[str, Value]:
    """Values by what their names mean. Of two that mean the same, the last wins, with a warning."""
    found: dict[str, tuple[Any, Value]] = {}
    for name, value in pairs:
        if (key := meaning(name)) in found:
            earlier, last = (f"{n}: {brief(v)}" for n, v in (found[key], (name, value)))
            warn(f"{where} has both {earlier} and {last}. Only the second is used.")
        found[key] = name, value
    return {key: value for key, (_, value) in found.items()}
