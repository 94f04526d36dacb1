"""Numba kernels that run without importing numba, which costs 0.3 s and 100 MB.

A kernel is an ordinary numba function that allocates nothing, raises nothing and takes only arrays
and integers. Its arrays arrive as flat pointers, so the caller answers for their sizes. A child
process compiles it once; later starts load its machine code from a checksummed cache.
"""

from lifesaver.jit.kernel import helper, kernel
from lifesaver.jit.loading import (
    COMPILE_COMMAND,
    cache_state,
    fill_cache,
    kernels_failed,
    kernels_ready,
    prepare_kernels,
)

__all__ = [
    "COMPILE_COMMAND",
    "cache_state",
    "fill_cache",
    "helper",
    "kernel",
    "kernels_failed",
    "kernels_ready",
    "prepare_kernels",
]
