"""Getting every kernel linked: from the cache, else from a child process, else compiled in this one."""

import subprocess
import threading
from contextlib import suppress

from lifesaver.errors import LifesaverError, reason
from lifesaver.jit.backend import best_linker
from lifesaver.jit.kernel import KERNELS, Kernel
from lifesaver.system.log import log
from lifesaver.system.processes import NO_CONSOLE, own_command

COMPILE_COMMAND = "_compile"

_worker: threading.Thread | None = None
_failure = ""


def _unlinked() -> list[Kernel[...]]:
    return [kernel for kernel in KERNELS if kernel.native is None]


def kernels_ready() -> bool:
    return not _unlinked()


def kernels_failed() -> bool:
    return bool(_failure)


def prepare_kernels(*, wait: bool) -> None:
    """Link the kernels of all modules imported so far.

    Without `wait` it never fails, and what the cache lacks is compiled in the background.
    """
    global _worker
    if not (_worker and _worker.is_alive()) and not kernels_ready() and not _failure:
        with suppress(Exception):  # The worker meets the same trouble again, and reports it.
            _link_cached()
        if not kernels_ready():
            _worker = threading.Thread(target=_compile_and_link, name="kernels", daemon=True)
            _worker.start()
    if wait and _worker:
        _worker.join()
        if not kernels_ready():
            raise LifesaverError(f"the kernels cannot run here: {_failure}; allow JIT compilation or reinstall numba")


def _link_cached() -> None:
    from lifesaver.jit import cache

    best_linker().check_jit_allowed()
    for kernel in _unlinked():
        if code := cache.read(kernel):
            best_linker().link(kernel, code)


def _compile_and_link() -> None:
    global _failure
    try:
        best_linker().check_jit_allowed()
        _compile_in_child()
        with suppress(OSError):  # What is left is then linked by llvmlite, which knows every way.
            _link_cached()
        for kernel in _unlinked():
            from lifesaver.jit import compiler, linker

            linker.link(kernel, compiler.object_code(kernel))
    except Exception as error:
        _failure = reason(error)
        log.info("the kernels cannot run here: %s", _failure, exc_info=True)


def _compile_in_child() -> None:
    """Compiling here would stall frames and keep numba in memory for the rest of the night."""
    try:
        with subprocess.Popen(
            [*own_command(), COMPILE_COMMAND],
            stdin=subprocess.PIPE,  # The child watches this pipe, and ends when it closes.
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=NO_CONSOLE,
        ) as child:
            child.wait()
    except OSError as error:
        log.info("cannot start the kernel compiler: %s", reason(error))


def cache_state() -> tuple[int, int]:
    """How many kernels the cache holds intact, and how many there are."""
    from lifesaver.jit import cache

    return sum(cache.read(kernel) is not None for kernel in KERNELS), len(KERNELS)


def fill_cache() -> None:
    """Compile what the cache lacks, keeping each kernel as it is finished."""
    from lifesaver.jit import cache, compiler

    for kernel in KERNELS:
        if cache.read(kernel) is None:
            cache.write(kernel, compiler.object_code(kernel))
