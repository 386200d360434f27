"""Teaches numba to read packed records, so that `foe.hp` and `for foe in foes` compile as written.

Numba's own record arrays cannot point at each other, and its classes cannot be cached.
"""

import operator
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba.core import cgutils, imputils, types
from numba.core.types import common
from numba.core.typing import templates
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from tabletop_tools.dnd.sim.jit import memory
from tabletop_tools.dnd.sim.records import RECORDS
from tabletop_tools.dnd.sim.rules import roller

_WORD = ir.IntType(64)


class Record(types.Type):
    def __init__(self, cls: type) -> None:
        self.cls = cls
        super().__init__(cls.__name__)


class Cursor(common.SimpleIteratorType):
    def __init__(self, item: Any) -> None:
        super().__init__(f"Cursor[{item}]", item)


class Items(common.SimpleIterableType):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Items[{item}]", Cursor(item))


def numba_type(hint: Any) -> Any:
    if get_origin(hint) is list:
        return Items(numba_type(get_args(hint)[0]))
    if memory.bare(hint) in RECORDS:
        return Record(hint) if hint in RECORDS else types.Optional(Record(memory.bare(hint)))
    simple = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
    return simple.get(hint, types.int64[:, ::1])


register_model(Record)(models.OpaqueModel)


@register_model(Items)
class _ItemsModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("start", types.voidptr), ("length", types.int64)])


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        at = types.EphemeralPointer(types.int64)
        super().__init__(manager, kind, [("items", Items(kind.yield_type)), ("at", at)])


def _word(builder: Any, start: Any, index: Any, held: Any) -> Any:
    word = builder.gep(builder.bitcast(start, _WORD.as_pointer()), [index], inbounds=True)
    return builder.bitcast(word, held.as_pointer())


def _load(context: Any, builder: Any, kind: Any, start: Any, index: Any) -> Any:
    if isinstance(kind, types.Optional):
        found = context.make_helper(builder, kind)
        found.data = _load(context, builder, kind.type, start, index)
        found.valid = cgutils.is_not_null(builder, found.data)
        return found._getvalue()
    stored = _word(builder, start, index, context.get_data_type(kind))
    return context.data_model_manager[kind].load_from_data_pointer(builder, stored)


def _store(context: Any, builder: Any, kind: Any, start: Any, index: Any, value: Any) -> None:
    if isinstance(kind, types.Optional):
        given = context.make_helper(builder, kind, value)
        kind, value = kind.type, builder.select(given.valid, given.data, given.data.type(None))
    context.pack_value(
        builder, kind, value, _word(builder, start, index, context.get_data_type(kind))
    )


def _field(record: Record, name: str) -> tuple[Any, Any]:
    word, hint = memory.layout(record.cls)[name]
    return _WORD(word), numba_type(hint)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = Record

    def generic_resolve(self, record: Record, name: str) -> Any:
        return _field(record, name)[1]


@lower_getattr_generic(Record)
def _get_field(context: Any, builder: Any, record: Record, start: Any, name: str) -> Any:
    index, kind = _field(record, name)
    return _load(context, builder, kind, start, index)


@lower_setattr_generic(Record)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    index, kind = _field(sig.args[0], name)
    value = context.cast(builder, args[1], sig.args[1], kind)
    _store(context, builder, kind, args[0], index, value)


@lower_builtin(operator.is_, Record, Record)
@lower_builtin(operator.is_, types.Optional, Record)
@lower_builtin(operator.is_, Record, types.Optional)
def _same(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    def address(kind: Any, value: Any) -> Any:
        if isinstance(kind, Record):
            return value
        given = context.make_helper(builder, kind, value)
        return builder.select(given.valid, given.data, given.data.type(None))

    return builder.icmp_unsigned("==", *map(address, sig.args, args))


def _on_items(function: Any, signature: Any) -> None:
    """Give a function a signature for any list, made from the list's type."""

    @templates.infer_global(function)
    class _Template(templates.AbstractTemplate):
        def generic(self, args: Any, _: Any) -> Any:
            return templates.signature(*signature(args[0])) if isinstance(args[0], Items) else None


_on_items(len, lambda items: (types.int64, items))
_on_items(roller.first, lambda items: (items, items, types.int64))
_on_items(operator.getitem, lambda items: (items.item, items, types.int64))
_on_items(operator.setitem, lambda items: (types.none, items, types.int64, items.item))


@lower_builtin(len, Items)
def _length(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


def _check(context: Any, builder: Any, index: Any, items: Any) -> None:
    """Raise as Python would, where a stray index would otherwise end the process."""
    inside = builder.icmp_unsigned("<", index, builder.extract_value(items, 1))
    with cgutils.if_unlikely(builder, builder.not_(inside)):
        context.call_conv.return_user_exc(builder, IndexError, ("list index out of range",))


@lower_builtin(roller.first, Items, types.int64)
def _first(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    length = builder.extract_value(args[0], 1)
    fits = builder.icmp_unsigned("<", args[1], length)
    return builder.insert_value(args[0], builder.select(fits, args[1], length), 1)


@lower_builtin(operator.getitem, Items, types.int64)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    _check(context, builder, args[1], args[0])
    return _load(context, builder, sig.return_type, builder.extract_value(args[0], 0), args[1])


@lower_builtin(operator.setitem, Items, types.int64, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> None:
    _check(context, builder, args[1], args[0])
    _store(context, builder, sig.args[2], builder.extract_value(args[0], 0), args[1], args[2])


@lower_builtin("getiter", Items)
def _start_loop(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, sig.return_type)
    cursor.items, cursor.at = args[0], cgutils.alloca_once_value(builder, _WORD(0))
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, sig.args[0], args[0])
    at, start = builder.load(cursor.at), builder.extract_value(cursor.items, 0)
    more = builder.icmp_signed("<", at, builder.extract_value(cursor.items, 1))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_load(context, builder, sig.args[0].yield_type, start, at))
        builder.store(builder.add(at, _WORD(1)), cursor.at)


@templates.infer_global(roller.tell)
class _AnythingToTell(templates.AbstractTemplate):
    def generic(self, args: Any, _: Any) -> Any:
        return templates.signature(types.none, *args)


@lower_builtin(roller.tell, types.VarArg(types.Any))
def _tell_nothing(context: Any, *_: Any) -> Any:
    return context.get_dummy_value()
