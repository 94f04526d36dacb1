"""How this process runs and ends, and how it starts itself again or asks another program."""

import ctypes
import os
import sys
import time
from contextlib import suppress
from typing import NoReturn

if sys.platform == "win32":
    import subprocess

    NO_CONSOLE = subprocess.CREATE_NO_WINDOW
else:
    NO_CONSOLE = 0

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3
LARGE_BLOCK = 4 * 2**20


def own_command() -> list[str]:
    """The command that starts this program again, from any working folder."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # -P keeps a stray `lifesaver` folder in the working folder from being run in our place.
    return [sys.executable, "-P", "-m", "lifesaver"]


def output_of(*command: str | os.PathLike[str], seconds: float | None = 10) -> str | None:
    """What another program prints, or None if it is missing, fails or takes too long."""
    import subprocess  # The saver's start does without it.

    with suppress(OSError, subprocess.SubprocessError):
        printed = subprocess.check_output(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=seconds)
        return printed.decode(errors="replace").strip()
    return None


def lower_priority() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def return_large_blocks() -> None:
    """glibc would keep freed blocks of up to 32 MiB for each thread, which adds up to 200 MiB on a 4K board."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(M_MMAP_THRESHOLD, LARGE_BLOCK)
        set_option(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK)


def return_free_pages() -> None:
    """glibc keeps the holes in its heap, which over a night of scenes add up to several MiB."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def forbid_error_boxes() -> None:
    """Windows answers a crash or a missing library with a box, which would wait behind a locked screen."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetErrorMode(0x1 | 0x2)  # SEM_FAILCRITICALERRORS and SEM_NOGPFAULTERRORBOX.


def wait_for_input_to_close() -> None:
    if sys.platform == "win32":
        import msvcrt

        # A pending read would block each library that looks at standard input as it loads, so the pipe is polled.
        pipe = ctypes.c_void_p(msvcrt.get_osfhandle(0))
        while ctypes.windll.kernel32.PeekNamedPipe(pipe, None, 0, None, None, None):
            time.sleep(0.1)
    else:
        while os.read(0, 1024):
            pass


def end_now(*_: object) -> NoReturn:
    """A saver has nothing to save, and an orderly exit would keep the user waiting for threads and libraries."""
    os._exit(0)
