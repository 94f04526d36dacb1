"""What `doctor` checks on every system."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lifesaver.desktop.record import DEBIAN_HOME, InstallRecord
from lifesaver.errors import LifesaverError
from lifesaver.jit import cache_state, linker_fallbacks, prepare_kernels
from lifesaver.settings.layers import load_settings
from lifesaver.system import places
from lifesaver.system.files import is_missing
from lifesaver.system.tk_check import require_tk


@dataclass(frozen=True)
class Finding:
    """A finding is a problem if it has a remedy."""

    topic: str
    fact: str
    remedy: str = ""

    @classmethod
    def of_error(cls, topic: str, error: LifesaverError) -> "Finding":
        fact, _, remedy = str(error).rpartition("; ")
        return cls(topic, fact, remedy)


def display_finding() -> Finding:
    import pygame

    from lifesaver.hosts.sdl.video import start_video

    try:
        start_video()
    except LifesaverError:
        return Finding("Display", "there is none", "run this in a desktop session; `lifesaver render` needs none")
    sizes = ", ".join(f"{width}x{height}" for width, height in pygame.display.get_desktop_sizes())
    return Finding("Display", f"{pygame.display.get_driver()}, {sizes}")


def install_finding(record: InstallRecord) -> Finding:
    if record.is_empty and Path(sys.prefix) == DEBIAN_HOME:
        return Finding("Install", "installed for all users by the Debian package")
    if record.is_empty:
        return Finding("Install", "not installed for this user", "run `lifesaver install`")
    if missing := [name for name in record.files if not Path(name).exists()]:
        return Finding("Install", f"{missing[0]} is gone", "run `lifesaver install` again")
    if not Path(record.facts.get("program", sys.executable)).exists():
        return Finding("Install", f"it runs {record.facts['program']}, which is gone", "run `lifesaver install` again")
    return Finding("Install", "installed for this user")


def settings_findings() -> Iterator[Finding]:
    path, (settings, warnings) = places.settings_file(), load_settings()
    yield Finding("Settings", str(path) if os.path.exists(path) else f"the defaults; there is no {path} yet")  # noqa: PTH110
    for warning in warnings:
        yield Finding("Settings", warning, "correct it in the file, or in `lifesaver settings`")
    if is_missing(settings.pattern_folder):
        yield Finding("Settings", f"{settings.pattern_folder} does not exist", "choose another pattern_folder")


def tk_finding() -> Finding:
    try:
        require_tk()
    except LifesaverError as error:
        return Finding.of_error("Tk", error)
    return Finding("Tk", f"version {sys.modules['tkinter'].TkVersion}")


def cache_finding() -> Finding:
    folder = places.kernel_cache()
    try:
        cached, total = cache_state()
        prepare_kernels(wait=True)
    except (LifesaverError, OSError) as error:
        return Finding("Compile cache", f"only a plain soup can be shown: {error}", "allow JIT compilation")
    if cache_state()[0] < total:
        return Finding("Compile cache", f"{folder} cannot be written, so each start compiles", "make it writable")
    if fallbacks := linker_fallbacks():
        fact = f"llvmlite has to link {', '.join(fallbacks)}, which costs 40 MB more"
        return Finding("Compile cache", fact, f"delete {folder} to try again, and report this if it comes back")
    mended = f", {total - cached} of them missing or damaged until now" if cached < total else ""
    return Finding("Compile cache", f"{total} kernels in {folder}{mended}")
