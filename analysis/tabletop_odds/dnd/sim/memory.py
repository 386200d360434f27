"""A fight's records packed into one block of 64-bit words, for compiled code.

A number takes a word, another record its address, and a list its address and its length.
"""

import types
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dnd.sim.records import RECORDS

WORD = 8


def bare(hint: Any) -> Any:
    """X, from `X | None`."""
    return get_args(hint)[0] if isinstance(hint, types.UnionType) else hint


@cache
def layout(cls: type) -> dict[str, tuple[int, Any]]:
    """Each packed field's first word, and its type."""
    fields, word = {}, 0
    for name, hint in get_type_hints(cls).items():
        held = get_args(hint)[0] if get_origin(hint) is list else bare(hint)
        if held in (int, float, bool, *RECORDS):
            fields[name] = word, hint
            word += 2 if get_origin(hint) is list else 1
    return fields


def _plan(cls: type) -> tuple[int, list[tuple[str, int, Any, bool]]]:
    fields = [
        (name, word, get_args(hint)[0], True)
        if get_origin(hint) is list
        else (name, word, hint, False)
        for name, (word, hint) in layout(cls).items()
    ]
    return fields[-1][1] + 2, fields


_PLANS = {cls: _plan(cls) for cls in RECORDS}


class Packed(NamedTuple):
    """The root comes first. Addresses count from the start, and `links` says where they are."""

    words: NDArray[np.int64]
    links: NDArray[np.intp]

    def placed(self) -> NDArray[np.int64]:
        """A copy with real addresses, which are good for as long as it is kept."""
        words = self.words.copy()
        words[self.links] += words.ctypes.data
        return words


def pack(root: object) -> Packed:
    words: list[int] = []
    floats: dict[int, float] = {}
    links: list[int] = []
    places: dict[int, int] = {}
    waiting: list[Any] = []

    def place(thing: Any, size: int) -> int:
        places[id(thing)] = len(words)
        words.extend([0] * size)
        return places[id(thing)]

    def write(at: int, value: Any, hint: Any) -> None:
        if hint is float:
            floats[at] = value
        elif hint is int or hint is bool:
            words[at] = value
        elif value is not None:
            if id(value) not in places:
                place(value, _PLANS[type(value)][0])
                waiting.append(value)
            words[at] = WORD * places[id(value)]
            links.append(at)

    place(root, _PLANS[type(root)][0])
    waiting.append(root)
    while waiting:
        thing = waiting.pop()
        for name, word, hint, is_list in _PLANS[type(thing)][1]:
            at, value = places[id(thing)] + word, getattr(thing, name)
            if not is_list:
                write(at, value, hint)
                continue
            if id(value) not in places:
                for offset, item in enumerate(value, place(value, len(value))):
                    write(offset, item, hint)
            words[at : at + 2] = WORD * places[id(value)], len(value)
            links.append(at)
    block = np.array(words, np.int64)
    block.view(np.float64)[list(floats)] = list(floats.values())
    return Packed(block, np.array(links, np.intp))
