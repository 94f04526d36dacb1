"""Numba kernels that run without importing numba, which costs 0.3 s and 100 MB.

A kernel is a numba function that allocates nothing. It takes arrays, integers, finite floats and booleans,
and named tuples of those, in which `np.float32 | float` is a float of single precision.
An array arrives flat, whatever its shape, and offers `array[i]` and `len(array)`. A negative index
does not count from the end. A kernel states the lengths that it needs with `assert`, and the tests
check every index besides. A child process compiles it once; later starts load its machine code from
a checksummed cache.
"""

from lifesaver.jit.definition import helper
from lifesaver.jit.filling import COMPILE_COMMAND, cache_state, fill_cache
from lifesaver.jit.kernel import BoundKernel, kernel
from lifesaver.jit.loading import kernels_failed, kernels_ready, linker_fallbacks, prepare_kernels

__all__ = [
    "COMPILE_COMMAND",
    "BoundKernel",
    "cache_state",
    "fill_cache",
    "helper",
    "kernel",
    "kernels_failed",
    "kernels_ready",
    "linker_fallbacks",
    "prepare_kernels",
]
