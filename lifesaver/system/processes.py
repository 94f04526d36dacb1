"""Starting other processes, this program among them."""

import os
import subprocess
import sys
from typing import NoReturn

if sys.platform == "win32":
    NO_CONSOLE = subprocess.CREATE_NO_WINDOW
else:
    NO_CONSOLE = 0


def own_command() -> list[str]:
    """The command that starts this program again, from any working folder."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # -P keeps a stray `lifesaver` folder in the working folder from being run in our place.
    return [sys.executable, "-P", "-m", "lifesaver"]


def lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


def end_now(*_: object) -> NoReturn:
    """A saver has nothing to save, and an orderly exit would keep the user waiting for threads and libraries."""
    os._exit(0)
