"""A fight's records packed into one block of 64-bit words, for compiled code.

A number takes a word, another record its address, and a list its address and its length.
"""

import types
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tabletop_tools.dnd.sim.records import RECORDS, Spare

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
    """The root comes first. Addresses count from the start, and `links` says where they are."""

    words: NDArray[np.int64]
    links: NDArray[np.intp]

    def placed(self) -> NDArray[np.int64]:
        """A copy with real addresses, which are good for as long as it is kept."""
        words = self.words.copy()
        words[self.links] += words.ctypes.data
        return words


@cache
def _blank(count: int, size: int) -> Packed:
    """A list of records that are all zeros."""
    words = np.zeros(count + count * size, np.int64)
    words[:count] = WORD * (count + size * np.arange(count))
    return Packed(words, np.arange(count))


class Original(NamedTuple):
    """A record that is packed already. Its copies need only say how they differ."""

    record: Any
    packed: Packed
    words: list[int]
    links: list[int]
    """Those two are of the record itself, without all that it points to."""

    @classmethod
    def of(cls, record: object) -> "Original":
        packed, size = pack(record), _PLANS[type(record)][0]
        own_links = packed.links[packed.links < size]
        return cls(record, packed, packed.words[:size].tolist(), own_links.tolist())


class _Packer:
    """What is in `stock` is packed already, and goes after everything else."""

    def __init__(self, originals: Mapping[int, Original]) -> None:
        self.originals, self.words, self.floats = originals, list[int](), dict[int, float]()
        self.links, self.places, self.waiting = list[int](), dict[int, int](), list[Any]()
        self.stock: list[tuple[Packed, list[int]]] = []
        """Each block, and the words that point into it."""
        self.into: dict[int, list[int]] = {}
        for original in originals.values():
            if id(original) not in self.into:
                self.stock.append((original.packed, self.into.setdefault(id(original), [])))

    def _place(self, thing: Any, size: int) -> int:
        self.places[id(thing)] = len(self.words)
        self.words.extend([0] * size)
        return self.places[id(thing)]

    def _found(self, at: int, thing: Any) -> bool:
        """Point at it, and say whether it had a place already."""
        place = self.places.get(id(thing))
        self.words[at] = WORD * (len(self.words) if place is None else place)
        self.links.append(at)
        return place is not None

    def _write(self, at: int, value: Any, hint: Any) -> None:
        if hint is float:
            self.floats[at] = value
        elif hint is int or hint is bool or value is None:
            self.words[at] = value or 0
        elif not self._found(at, value):
            self._place(value, _PLANS[type(value)][0])
            self.waiting.append(value)

    def _write_list(self, at: int, items: list[Any], hint: Any) -> None:
        self.words[at + 1] = len(items)
        if isinstance(items, Spare):
            self.links.append(at)
            self.stock.append((_blank(len(items), _PLANS[hint][0]), [at]))
        elif items and not self._found(at, items):
            start = self._place(items, len(items))
            if hint is int:
                self.words[start:] = items
            else:
                for offset, item in enumerate(items, start):
                    self._write(offset, item, hint)

    def _fill(self, thing: Any) -> None:
        start, fields = self.places[id(thing)], _PLANS[type(thing)][1]
        if original := self.originals.get(id(thing)):
            self.words[start : start + len(original.words)] = original.words
            before = vars(original.record)
            values = [(name, it) for name, it in vars(thing).items() if it is not before[name]]
            changed = {fields[name][0] for name, _ in values if name in fields}
            links = [start + link for link in original.links if link not in changed]
            self.links += links
            self.into[id(original)] += links
        else:
            values = [(name, it) for name, it in vars(thing).items() if it]
        for name, value in values:
            if name in fields:
                word, hint, is_list = fields[name]
                (self._write_list if is_list else self._write)(start + word, value, hint)

    def run(self, root: object) -> Packed:
        self._place(root, _PLANS[type(root)][0])
        self._fill(root)
        while self.waiting:
            self._fill(self.waiting.pop())
        start, links = len(self.words), [np.array(self.links, np.intp)]
        blocks = [block.words for block, _ in self.stock]
        words = np.concatenate([np.array(self.words, np.int64), *blocks])
        words.view(np.float64)[list(self.floats)] = list(self.floats.values())
        for block, pointers in self.stock:
            links.append(block.links + start)
            words[links[-1]] += WORD * start
            words[pointers] += WORD * start
            start += len(block.words)
        return Packed(words, np.concatenate(links))


def pack(root: object, originals: Mapping[int, Original] | None = None) -> Packed:
    """`originals` are by the id of each copy, which may replace a list but not alter one."""
    return _Packer(originals or {}).run(root)
