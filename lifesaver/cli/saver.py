"""`lifesaver`, `/s`, `/p`, `--window`, and the flags of xscreensaver and its kin."""

import os
import signal
import sys
from argparse import Namespace
from contextlib import suppress

from lifesaver.cli.host_words import window_id
from lifesaver.cli.program import program_from
from lifesaver.hosts import loop
from lifesaver.jit import prepare_kernels
from lifesaver.system.processes import end_now

THUMBNAIL_SIZE = (304, 224)


def run(arguments: Namespace) -> int:
    for ending in signal.SIGTERM, signal.SIGINT:
        signal.signal(ending, end_now)
    parent = _parent_window(arguments)
    embedded = arguments.root or parent is not None
    if sys.platform == "linux" and embedded:
        from lifesaver.hosts.x11_window import settle_in

        settle_in()
    program = program_from(arguments, must_start=embedded)
    host: loop.Host
    if embedded:
        host = _embedded_host(parent)
    elif arguments.window:
        from lifesaver.hosts.window import WindowHost

        host = WindowHost()
    else:
        from lifesaver.hosts.fullscreen import FullscreenHost

        host = FullscreenHost(program.settings.monitors)
    prepare_kernels(wait=False)
    loop.run(host, program)
    end_now()


def _parent_window(arguments: Namespace) -> int | None:
    if arguments.window_id is None and not arguments.window:
        with suppress(KeyError, ValueError):
            return window_id(os.environ["XSCREENSAVER_WINDOW"])
    return None if arguments.window_id is None else int(arguments.window_id)


def _embedded_host(parent: int | None) -> loop.Host:
    if sys.platform == "win32":
        from lifesaver.hosts.windows_preview import PreviewHost

        return PreviewHost(parent or 0)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows platform checks only through elif)
        from lifesaver.hosts.window import WindowHost

        return WindowHost(THUMBNAIL_SIZE)  # macOS has no window handles to pass.
    else:
        from lifesaver.hosts.x11_window import ForeignWindowHost

        return ForeignWindowHost(parent)
