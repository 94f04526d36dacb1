"""Linking object code without llvmlite, which would cost 40 MB and 30 ms. It serves Linux on x86-64.

There the compiler's large code model leaves only one thing to do: to write 64-bit addresses into the code.
"""

import ctypes
import mmap
import os
import struct
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from lifesaver.jit.kernel import Kernel

assert sys.platform != "win32"

_SYMBOL_TABLE, _RELOCATIONS, _UNWIND_TABLE = 2, 4, 0x70000001
_IN_MEMORY, _ABSOLUTE_ADDRESS = 2, 1

_linked: list[mmap.mmap] = []


class _Section(NamedTuple):
    kind: int
    flags: int
    offset: int
    size: int
    link: int
    target: int


@cache
def host_identity() -> str:
    with Path("/proc/cpuinfo").open() as facts:
        first_processor = takewhile(str.strip, facts)
        return "".join(line for line in first_processor if line.startswith(("vendor", "cpu family", "model", "flags")))


def _make_executable(memory: mmap.mmap) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    start = ctypes.byref(ctypes.c_char.from_buffer(memory))
    if libc.mprotect(start, ctypes.c_size_t(len(memory)), mmap.PROT_READ | mmap.PROT_EXEC):
        raise OSError(ctypes.get_errno(), f"cannot make memory executable: {os.strerror(ctypes.get_errno())}")


def check_jit_allowed() -> None:
    _make_executable(mmap.mmap(-1, mmap.PAGESIZE, mmap.MAP_PRIVATE))


def link(kernel: Kernel[...], code: bytes) -> None:
    """The whole file is mapped as it is, since its sections already lie at their alignments."""
    table, count = struct.unpack_from("<40xQ12xH", code)
    sections = [_Section(*struct.unpack_from("<4xIQ8xQQII", code, table + 64 * n)) for n in range(count)]
    memory = mmap.mmap(-1, len(code), mmap.MAP_PRIVATE)
    memory.write(code)
    base = ctypes.addressof(ctypes.c_char.from_buffer(memory))

    def entries(section: _Section, layout: str) -> list[tuple[int, ...]]:
        return list(struct.iter_unpack(layout, code[section.offset : section.offset + section.size]))

    symbols = next(section for section in sections if section.kind == _SYMBOL_TABLE)
    names, addresses = [], []
    for name_at, home, value in entries(symbols, "<I2xHQ8x"):
        names.append(code[sections[symbols.link].offset + name_at :][:500].partition(b"\0")[0].decode())
        if 0 < home < count:
            addresses.append(base + sections[home].offset + value)
        else:  # The compiler may call memset or memcpy. Other such symbols only name the file.
            addresses.append(ctypes.cast(getattr(ctypes.CDLL(None), names[-1] or "-", 0), ctypes.c_void_p).value or 0)

    for section in (each for each in sections if each.kind == _RELOCATIONS):
        target = sections[section.target]
        if target.flags & _IN_MEMORY and target.kind != _UNWIND_TABLE:
            for at, kind, symbol, addend in entries(section, "<QIIq"):
                if kind != _ABSOLUTE_ADDRESS or not addresses[symbol]:
                    raise OSError(f"{kernel.name} needs {names[symbol]!r} linked in a way ({kind}) that is not known")
                struct.pack_into("<Q", memory, target.offset + at, addresses[symbol] + addend)
    _make_executable(memory)
    _linked.append(memory)
    kernel.link(addresses[names.index(kernel.name)])
