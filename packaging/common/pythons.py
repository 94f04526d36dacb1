"""The Pythons for which every dependency has a wheel. On any other, pip would compile for minutes and then fail.

This is the first thing that an old Python meets, so it keeps to old syntax.
"""

import platform
import re
import sys
import sysconfig
from typing import NamedTuple

OLDEST, NEWEST = (3, 11), (3, 14)
NEWEST_ON_INTEL_MACS = (3, 13)
# The oldest glibc on Linux, and the oldest macOS.
SYSTEMS = {
    "linux-x86_64": (2, 28),
    "linux-aarch64": (2, 28),
    "macos-arm64": (12, 0),
    "macos-x86_64": (10, 15),
    "win-amd64": (0, 0),
}


class Python(NamedTuple):
    version: "tuple[int, ...]"
    system: str
    system_version: "tuple[int, ...]"
    is_standard: bool = True  # CPython for 64 bits, and not its free-threaded build.


def this_python() -> Python:
    # Only sysconfig tells a Python for x64 on Windows on ARM, and only platform tells which half of a Mac's runs.
    system, release = sysconfig.get_platform(), "0.0"
    if platform.system() == "Darwin":
        system, release = "macos-" + platform.machine(), platform.mac_ver()[0]
    elif platform.system() == "Linux" and platform.libc_ver()[0] == "glibc":
        release = platform.libc_ver()[1]
    is_cpython = platform.python_implementation() == "CPython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
    system_version = tuple(map(int, re.findall(r"\d+", release + ".0")[:2]))
    return Python(sys.version_info[:2], system, system_version, is_cpython and sys.maxsize > 2**32)


def _dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))


def refusal(python: Python) -> str:
    """Why Lifesaver cannot be installed with it and what will work, or nothing."""
    newest = NEWEST_ON_INTEL_MACS if python.system == "macos-x86_64" else NEWEST
    wanted = f"Python {_dotted(OLDEST)} to {_dotted(newest)}"
    if python.system in ("win-arm64", "win32"):
        return f"Lifesaver needs {wanted} for x64, which runs on Windows on ARM too; python.org has it as 64-bit."
    if python.system not in SYSTEMS:
        return f"Lifesaver needs {wanted} on Linux or macOS for x86-64 or arm64, or on Windows, not {python.system}."
    if python.system_version < SYSTEMS[python.system]:
        base = "macOS" if python.system.startswith("macos") else "a Linux with glibc"
        return f"Lifesaver needs {wanted} on {base} {_dotted(SYSTEMS[python.system])} or newer."
    if not python.is_standard:
        return f"Lifesaver needs {wanted} in its standard 64-bit build: not a free-threaded one, nor PyPy."
    if not OLDEST <= python.version <= newest:
        return f"Lifesaver needs {wanted} on this computer, and this is Python {_dotted(python.version)}."
    return ""
