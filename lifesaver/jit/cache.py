"""The kernels' machine code on disk. A damaged entry is a missing one, since running it would crash."""

import hashlib
import importlib.util
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from lifesaver.jit.backend import best_linker
from lifesaver.jit.kernel import Kernel
from lifesaver.system import places
from lifesaver.system.files import write_atomically

_CHECKSUM_BYTES = 32
_VERSIONS_KEPT = 4  # Several installs, or several machines on one home folder, share the cache.


@cache
def _key(module_name: str) -> str:
    """Changes with the CPU, with numba and LLVM, and with the source of the kernel or of its compiler."""
    digest = hashlib.sha256(best_linker().host_identity().encode())
    here = Path(__file__)
    sources = [Path(sys.modules[module_name].__file__ or ""), *sorted(here.parent.glob("*.py"))]
    for name in "numba", "llvmlite":
        if (package := importlib.util.find_spec(name)) and package.origin:
            sources.append(Path(package.origin).with_name("_version.py"))
    for source in sources:
        # A frozen program has no sources, but its executable changes whenever they do.
        digest.update(source.read_bytes() if source.is_file() else _executable_stamp())
    return digest.hexdigest()[:20]


def _executable_stamp() -> bytes:
    status = Path(sys.executable).stat()
    return f"{status.st_size} {status.st_mtime_ns}".encode()


def _path(kernel: Kernel[...]) -> Path:
    return places.kernel_cache() / f"{kernel.name}-{_key(kernel.function.__module__)}.bin"


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def read(kernel: Kernel[...]) -> bytes | None:
    path = _path(kernel)
    try:
        data = path.read_bytes()
    except OSError:
        return None
    checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    return code if checksum == _checksum(path, code) else None


def write(kernel: Kernel[...], code: bytes) -> None:
    path = _path(kernel)
    write_atomically(path, _checksum(path, code) + code)
    with suppress(OSError):
        versions = sorted(path.parent.glob(f"{kernel.name}-*.bin"), key=lambda p: p.stat().st_mtime)
        for stale in versions[:-_VERSIONS_KEPT]:
            stale.unlink()
