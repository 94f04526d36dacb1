"""The hidden command that the macOS view starts: the show, with no window, sent down standard output."""

import os
import shutil
import signal
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from lifesaver.cli.chosen_settings import settings_and_warnings
from lifesaver.cli.program import program_from
from lifesaver.hosts import loop
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.pipe import PipeHost
from lifesaver.hosts.screen import Screen
from lifesaver.jit import prepare_kernels
from lifesaver.system import places
from lifesaver.system.processes import end_now


class _UntilSaved:
    """Stops the loop when the INI changes, so that the preview in System Settings follows the dialog."""

    def __init__(self, host: PipeHost, ini: Path) -> None:
        self._host, self._ini = host, ini
        self._version = self._current_version()
        self.is_seen = host.is_seen

    @property
    def screens(self) -> Sequence[Screen]:
        return self._host.screens

    def _current_version(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._ini.stat()
            return status.st_ino, status.st_mtime_ns
        return None

    def poll(self) -> bool:
        return self._host.poll() and self._current_version() == self._version


def run(arguments: Namespace) -> int:
    renderer = Renderer("software")

    def end(*_: object) -> NoReturn:
        renderer.marker.clear()
        end_now()

    signal.signal(signal.SIGTERM, end)
    frames = os.fdopen(os.dup(1), "wb", buffering=1 << 16)
    os.dup2(2, 1)  # Whatever a library prints must not land among the frames.
    host = PipeHost(os.fdopen(os.dup(0), "rb"), frames, end)
    places.adopt_real_home()
    _copy_installed_kernels()
    prepare_kernels(wait=False)
    ini = vars(arguments).get("config") or places.settings_file()
    while host.poll():
        until_saved = _UntilSaved(host, ini)
        program = program_from(arguments, settings_and_warnings(arguments)[0], must_start=True, may_wait=False)
        host.announce_monitors(program.settings.monitors)
        renderer.marker.clear()
        renderer = Renderer(program.settings.renderer)
        host.choose_canvas(renderer)
        loop.run(until_saved, program)
    end()


def _copy_installed_kernels() -> None:
    """The sandbox has a cache of its own, and need not compile again what `install` has compiled."""
    with suppress(OSError):
        for kernel in places.installed_kernel_cache().glob("*.bin"):
            copy = places.kernel_cache() / kernel.name
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(kernel, copy)
