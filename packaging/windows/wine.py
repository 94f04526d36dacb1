"""A private Wine that can run Windows Python, for the build and for its tests."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from layout import PYTHON


def windows_path(path: Path) -> str:
    """Wine's drive Z: is the root of the file system."""
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def running_wine(folder: Path, display: str = "") -> Iterator[dict[str, str]]:
    """Yields the environment for `wine`. All that runs in it ends with the block."""
    prefix = folder / "prefix"
    prefix.mkdir(parents=True, exist_ok=True)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),  # Wine links the user's folders into it.
        "DISPLAY": display,
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",  # No downloads, menus or crash boxes.
    }

    def quietly(*command: str, check: bool = True) -> None:
        # Wine's services inherit these handles and outlive the command, so a pipe would never close.
        null = subprocess.DEVNULL
        subprocess.run(command, env=environment, stdin=null, stdout=null, stderr=null, check=check, timeout=300)

    quietly("wineserver", "--persistent")
    try:
        quietly("wine", "wineboot")
        quietly("wine", "winecfg", "-v", "win10")
        # numpy calls functions that Wine 8's own C runtime lacks.
        runtime = prefix / "drive_c/windows/system32/ucrtbase.dll"
        runtime.unlink()
        shutil.copyfile(PYTHON / runtime.name, runtime)
        yield environment | {"WINEDLLOVERRIDES": environment["WINEDLLOVERRIDES"] + ";ucrtbase=n,b"}
    finally:
        quietly("wineserver", "--kill", check=False)
        quietly("wineserver", "--wait", check=False)
