"""Getting kernels linked: from the cache, else from a child process, else compiled in this one."""

import ctypes
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lifesaver.errors import LifesaverError, reason
from lifesaver.jit.backend import best_linker
from lifesaver.jit.definition import KERNELS, Definition
from lifesaver.jit.filling import fill_cache_in_child
from lifesaver.system.log import log

_NATIVE_FUNCTION = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)

_awaited: list[Definition] = []
_not_yet_linked: set[Definition] = set()  # Of those.
_linking = threading.Lock()  # Held briefly, so that a cached kernel never waits for the compiler.
_compiling = threading.Lock()


def kernels_ready() -> bool:
    """Whether all that `prepare_kernels(wait=False)` asked for can be called at once."""
    return not _not_yet_linked


def kernels_failed() -> bool:
    return any(kernel.failure for kernel in _awaited)


def prepare_kernels(*, wait: bool) -> None:
    """Link the kernels of all modules imported so far. Any other kernel links itself when it is first called.

    Without `wait` it never fails. What the cache lacks is compiled in the background, and then all other kernels.
    """
    if wait:
        # A late kernel that failed is reported once, so that the scenes that do without it go on.
        needed = [kernel for kernel in KERNELS if kernel in _awaited or not kernel.failure]
        _link(needed)
        _require(needed)
        return
    new = [kernel for kernel in KERNELS if kernel not in _awaited]
    _awaited.extend(new)
    with _linking:
        _not_yet_linked.update(kernel for kernel in new if not kernel.native)
    with suppress(Exception):  # The thread meets the same error again, and reports it.
        _link_cached(new)
    if _unlinked(new):
        threading.Thread(target=_link_and_compile_the_rest, args=[new], name="kernels", daemon=True).start()


def link_now(kernel: Definition) -> Callable[[Any], int]:
    """The other kernels of its module come along, since each start of the compiler takes seconds."""
    _link([other for other in KERNELS if other.function.__module__ == kernel.function.__module__])
    _require([kernel])
    assert kernel.native
    return kernel.native


def linker_fallbacks() -> list[str]:
    """For each imported kernel that our own loader could not link, its name and the reason."""
    from lifesaver.jit import cache

    return [f"{kernel.name} ({why})" for kernel in KERNELS if (why := cache.fallback_reason(kernel))]


def _unlinked(kernels: Sequence[Definition]) -> list[Definition]:
    return [kernel for kernel in kernels if not kernel.native and not kernel.failure]


def _require(kernels: Sequence[Definition]) -> None:
    for kernel in kernels:
        if kernel.failure:
            remedy = "allow JIT compilation or reinstall numba"
            raise LifesaverError(f"the kernels cannot run here: {kernel.failure}; {remedy}")


def _link_and_compile_the_rest(kernels: Sequence[Definition]) -> None:
    from lifesaver.jit import cache

    _link(kernels)
    cache_works = all(cache.read(kernel) for kernel in kernels)
    if cache_works and not kernels_failed():
        fill_cache_in_child()


def _link(kernels: Sequence[Definition]) -> None:
    """Afterwards each kernel is either linked or has a failure."""
    try:
        _link_cached(kernels)
        if _unlinked(kernels):
            with _compiling:
                _compile(kernels)
    except Exception as error:
        _fail(_unlinked(kernels), error)


def _compile(kernels: Sequence[Definition]) -> None:
    _link_cached(kernels)  # Another thread may have had them compiled meanwhile.
    if missing := _unlinked(kernels):
        fill_cache_in_child(missing)
        _link_cached(missing)
    for kernel in _unlinked(kernels):
        from lifesaver.jit import compiler

        try:
            _link_code(kernel, compiler.object_code(kernel))
        except Exception as error:
            _fail([kernel], error)


def _fail(kernels: Sequence[Definition], error: Exception) -> None:
    log.info("the kernels cannot run here: %s", reason(error), exc_info=error)
    for kernel in kernels:
        kernel.failure = reason(error)


def _link_cached(kernels: Sequence[Definition]) -> None:
    from lifesaver.jit import cache

    if missing := _unlinked(kernels):
        best_linker().check_jit_allowed()
    for kernel in missing:
        if code := cache.read(kernel):
            _link_code(kernel, code)


def _link_code(kernel: Definition, code: bytes) -> None:
    with _linking:
        if not kernel.native:
            kernel.native = _NATIVE_FUNCTION(_address(kernel, code))
        _not_yet_linked.discard(kernel)


def _address(kernel: Definition, code: bytes) -> int:
    from lifesaver.jit import cache, keys

    symbol = keys.symbol(kernel)
    new_reason = ""
    if not cache.fallback_reason(kernel):
        try:
            return best_linker().link(symbol, code)
        except Exception as error:
            new_reason = reason(error)

    from lifesaver.jit import linker

    address = linker.link(symbol, code)
    if new_reason:
        log.info("%s is linked by llvmlite from now on: %s", kernel.name, new_reason)
        cache.remember_fallback(kernel, new_reason)
    return address
