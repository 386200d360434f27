"""A fight's records packed into one block of 64-bit words, for compiled code.

A number takes a word, another record its address, and a list its address and its length.
"""

import types
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tabletop_odds.dnd.sim.records import RECORDS, Spare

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


def _plan(cls: type) -> tuple[int, dict[str, tuple[int, Any, bool]]]:
    """Its size, and each field's word, its type or its items' type, and whether it is a list."""
    fields = {
        name: (word, get_args(hint)[0], True) if get_origin(hint) is list else (word, hint, False)
        for name, (word, hint) in layout(cls).items()
    }
    return max(word for word, _, _ in fields.values()) + 2, fields


_PLANS = {cls: _plan(cls) for cls in RECORDS}


class Packed(NamedTuple):
    """The root comes first. Addresses count from the start, and `links` says where they are.

    `places` has the first word of each record and list, by its id.
    """

    words: NDArray[np.int64]
    links: NDArray[np.intp]
    places: dict[int, int]

    def placed(self) -> NDArray[np.int64]:
        """A copy with real addresses, which are good for as long as it is kept."""
        words = self.words.copy()
        words[self.links] += words.ctypes.data
        return words


class _Packer:
    """What is in `stock` is packed already, and goes after everything else."""

    def __init__(self, stock: Sequence[Packed]) -> None:
        self.stock, self.words, self.floats = stock, list[int](), dict[int, float]()
        self.links, self.places, self.waiting = list[int](), dict[int, int](), list[Any]()
        self.to_stock: list[tuple[int, int]] = []

    def _place(self, thing: Any, size: int) -> int:
        self.places[id(thing)] = len(self.words)
        self.words.extend([0] * size)
        return self.places[id(thing)]

    def _found(self, at: int, thing: Any) -> bool:
        """Point at it, if it has a place."""
        if (place := self.places.get(id(thing))) is None:
            for n, block in enumerate(self.stock):
                if (place := block.places.get(id(thing))) is not None:
                    self.to_stock.append((at, n))
                    break
        self.words[at] = WORD * (len(self.words) if place is None else place)
        self.links.append(at)
        return place is not None

    def _write(self, at: int, value: Any, hint: Any) -> None:
        if hint is float:
            self.floats[at] = value
        elif hint is int or hint is bool:
            self.words[at] = value
        elif value is not None and not self._found(at, value):
            self._place(value, _PLANS[type(value)][0])
            self.waiting.append(value)

    def _leave_blank(self, count: int, size: int) -> None:
        first = len(self.words) + count
        self.links += range(len(self.words), first)
        self.words += range(WORD * first, WORD * (first + count * size), WORD * size)
        self.words += [0] * (count * size)

    def _fill(self, start: int, cls: type, values: Mapping[str, Any]) -> None:
        fields = _PLANS[cls][1]
        for name, value in values.items():
            if not value or name not in fields:
                continue
            word, hint, is_list = fields[name]
            if not is_list:
                self._write(start + word, value, hint)
                continue
            self.words[start + word + 1] = len(value)
            if self._found(start + word, value):
                continue
            if isinstance(value, Spare):
                self._leave_blank(len(value), _PLANS[hint][0])
            else:
                for offset, item in enumerate(value, self._place(value, len(value))):
                    self._write(offset, item, hint)

    def run(self, root: object, cls: type, values: Mapping[str, Any]) -> Packed:
        self._fill(self._place(root, _PLANS[cls][0]), cls, values)
        while self.waiting:
            thing = self.waiting.pop()
            self._fill(self.places[id(thing)], type(thing), vars(thing))
        starts = list(accumulate((len(it.words) for it in self.stock), initial=len(self.words)))
        for at, n in self.to_stock:
            self.words[at] += WORD * starts[n]
        words = np.concatenate([np.array(self.words, np.int64), *(it.words for it in self.stock)])
        words.view(np.float64)[list(self.floats)] = list(self.floats.values())
        links = [np.array(self.links, np.intp)]
        for block, start in zip(self.stock, starts, strict=False):
            links.append(block.links + start)
            words[links[-1]] += WORD * start
        return Packed(words, np.concatenate(links), self.places)


def pack(root: object, stock: Sequence[Packed] = ()) -> Packed:
    return _Packer(stock).run(root, type(root), vars(root))


def pack_fields(cls: type, values: Mapping[str, Any]) -> Packed:
    """Some fields of a record, as stock for those that will share them. Keep `values` alive."""
    return _Packer(()).run(values, cls, values)
