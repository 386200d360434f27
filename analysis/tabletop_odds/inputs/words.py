"""Counts and lists in English, for error messages and for notebooks."""

from collections.abc import Iterable

NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def plural(count: float, one: str, many: str = "") -> str:
    return f"{count:,.12g} {one if count == 1 else many or one + 's'}"


def listing(items: Iterable[object], last: str = "and", between: str = ", ") -> str:
    """'a, b and c'."""
    *most, final = [str(item) for item in items] or ["none"]
    return (
        f"{between.join(most)}{between if between != ', ' else ' '}{last} {final}"
        if most
        else final
    )
