"""The rules and choices, compiled by numba from their own annotations, and cached."""

import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from copy import copy
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

import numba
import numpy as np
from llvmlite import binding
from numba.core import compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin

from tabletop_tools import jit
from tabletop_tools.dnd.sim import ai, rules
from tabletop_tools.dnd.sim.jit.pointers import numba_type
from tabletop_tools.dnd.sim.records import Creature, Dice, Fight
from tabletop_tools.dnd.sim.rules import adventuring_day, roller
from tabletop_tools.dnd.sim.rules.fights import Counts
from tabletop_tools.parallel import notice

_SYMBOLS: dict[str, bool] = {}
"""Ours, in the compiled library, and whether each is small enough always to be inlined."""
SMALL = 300
"""Bytes of bytecode. To inline more would slow the compiler greatly."""
_TUNING = "inline-threshold=1000", "unroll-threshold=0", "vectorize-loops=0", "x86-cmov-converter=0"
"""The rules are small functions with short loops, whose branches no processor can foretell."""


def _luck(who: Creature) -> float:
    return np.random.random()


def _die(who: Creature, sides: int) -> int:
    return int(roller.luck(who) * sides) + 1


def _roll(who: Creature, dice: Dice) -> int:
    return dice.lowest if len(dice.up_to) == 1 else roller.total_at(dice, roller.luck(who))


def _hide_all_but(entry: str, library: Any) -> None:
    """What nothing outside can call, LLVM is free to inline and to simplify."""
    for option in _TUNING:
        binding.set_option("", f"-{option}")
    for function in library._final_module.functions:
        if function.name in _SYMBOLS and function.name != entry:
            function.linkage = "internal"
            if _SYMBOLS[function.name]:
                function.add_function_attribute("alwaysinline")


def _teach(function: Callable[..., Any], body: Callable[..., Any]) -> None:
    """Let compiled code call `function`, which runs `body`.

    All go into one library, to be optimised once. Left to itself, numba would optimise each
    function again within every caller, and take three times as long.
    """
    *given, returned = map(numba_type, get_type_hints(body).values())
    done: dict[object, Any] = {}

    @templates.infer_global(function)
    class _Template(templates.ConcreteTemplate):
        cases = (templates.signature(returned, *given),)

    @lower_builtin(function, *given)
    def _call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        library = context.active_code_library
        flags: Any = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.error_model, flags.boundscheck, flags.no_rewrites = "numpy", True, True
        if library not in done:
            done[library] = compiler.compile_internal(
                context.typing_context, context, library, body, sig.args, returned, flags, {}
            )
            _SYMBOLS[done[library].fndesc.mangled_name] = len(body.__code__.co_code) < SMALL
            if function is adventuring_day.play_many:
                _hide_all_but(done[library].fndesc.mangled_name, library)
        return context.call_internal(builder, done[library].fndesc, sig, args)


@intrinsic
def _fight_at(_: Any, address: Any) -> Any:
    def cast(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(sig.return_type))

    return templates.signature(numba_type(Fight), address), cast


def fingerprint() -> str:
    """Numba notices edits only to a cached function's own file, so we watch the others."""
    dnd = Path(__file__).parents[2]
    sources = sorted([*(dnd / "sim").rglob("*.py"), *(dnd / "model").rglob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _engine() -> Iterator[ModuleType]:
    for package in (rules, ai):
        for found in pkgutil.iter_modules(package.__path__):
            if found.name != "roller":  # Compiled code has its own dice.
                yield importlib.import_module(f"{package.__name__}.{found.name}")


def _teach_everything() -> None:
    for module in _engine():
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                _teach(function, function)
    _teach(roller.luck, _luck)
    _teach(roller.die, _die)
    _teach(roller.roll, _roll)
    _teach(roller.total_at, roller.total_at)


@cache
def _dispatcher() -> Any:
    version = int(fingerprint()[:15], 16)

    def play_batch(
        address: int, seed: int, by_fight: Counts, by_creature: Counts, plan: Counts, states: Counts
    ) -> int:
        np.random.seed(seed)
        adventuring_day.play_many(_fight_at(address), by_fight, by_creature, plan, states)
        return version  # What a function closes over is part of its key in the cache.

    return jit.cached(play_batch, nogil=True, _nrt=False, no_cfunc_wrapper=True)


def _load(dispatcher: Any, signature: Any) -> None:
    """From the cache, without the third of a second in which numba gets ready to compile."""
    context = copy(dispatcher.targetctx)
    context.refresh = lambda: None
    if found := dispatcher._cache.load_overload(signature, context):
        dispatcher.add_overload(found)


@global_compiler_lock
def player(wait: bool) -> Any:
    """Plays a batch of the fight at an address, from a seed, and lets other threads run.

    None if numba is switched off, or if it must be compiled first and the caller will not `wait`.
    """
    compiled = _dispatcher()
    if inspect.isfunction(compiled):
        return None
    signature = numba.int64, numba.int64, *[numba_type(Counts)] * 4
    if not compiled.overloads:
        jit.despite_damage(compiled, _load, compiled, signature)
    if wait and not compiled.overloads:
        notice("Compiling the D&D simulator. This takes about half a minute, and happens once.")
        _teach_everything()
        compiled.compile(signature)
    return next((it.entry_point for it in compiled.overloads.values()), None)
