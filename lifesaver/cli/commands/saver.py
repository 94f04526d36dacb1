"""`lifesaver`, `/s`, `/p`, `--window`, and the flags of xscreensaver and its kin."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

import lifesaver.show.scenes.soup.soups  # noqa: F401 (a soup opens the show, so its kernels are compiled first)
from lifesaver.cli.host_words import window_id
from lifesaver.cli.program import program_from, save_skip
from lifesaver.errors import DeclinedError
from lifesaver.hosts import loop
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.remote import Remote
from lifesaver.jit import prepare_kernels
from lifesaver.show.program import Program
from lifesaver.system.processes import end_now

THUMBNAIL_SIZE = (304, 224)


def run(arguments: Namespace) -> int:
    _end_on_signals(end_now)
    _leave_out_sound()
    parent = _parent_window(arguments)
    embedded = arguments.root or parent is not None
    if sys.platform == "linux" and embedded:
        from lifesaver.hosts.x11.host_environment import adapt_to_host

        adapt_to_host()
    program = program_from(arguments, must_start=embedded, may_wait=False)
    renderer = Renderer("software" if embedded and sys.platform == "win32" else program.settings.renderer)

    def end() -> NoReturn:
        renderer.marker.clear()
        end_now()

    _end_on_signals(end)
    prepare_kernels(wait=False)
    remote = None if embedded else _remote(arguments, program)
    # The host is kept to the end. Collected, it would have SDL wait on windows that may be gone.
    try:
        host = (
            _embedded_host(parent, renderer)
            if embedded
            else _own_host(program, renderer, remote, windowed=arguments.window)
        )
    except DeclinedError:
        renderer.marker.clear()
        raise
    loop.run(host, program, remote)
    end()


def _remote(arguments: Namespace, program: Program) -> Remote | None:
    if not (arguments.window or program.settings.control_keys):
        return None
    from lifesaver.hosts.sdl.keys import FULLSCREEN_HELP, WINDOW_HELP

    return Remote(partial(save_skip, arguments), WINDOW_HELP if arguments.window else FULLSCREEN_HELP)


def _own_host(program: Program, renderer: Renderer, remote: Remote | None, *, windowed: bool) -> loop.Host:
    if windowed:
        from lifesaver.hosts.sdl.window import WindowHost

        return WindowHost(renderer, remote=remote)
    from lifesaver.hosts.sdl.fullscreen import FullscreenHost

    return FullscreenHost(program.settings.monitors, renderer, remote)


def _leave_out_sound() -> None:
    """pygame loads all of its parts, but does without any that cannot be imported. Its mixer is the largest."""
    for name in "pygame.mixer", "pygame.mixer_music":
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def _end_on_signals(end: Callable[[], NoReturn]) -> None:
    for ending in signal.SIGTERM, signal.SIGINT:
        signal.signal(ending, lambda *_: end())


def _parent_window(arguments: Namespace) -> int | None:
    if arguments.window_id is None and not arguments.window:
        with suppress(KeyError, ValueError):
            return window_id(os.environ["XSCREENSAVER_WINDOW"])
    return None if arguments.window_id is None else int(arguments.window_id)


def _embedded_host(parent: int | None, renderer: Renderer) -> loop.Host:
    if sys.platform == "win32":
        from lifesaver.hosts.windows.preview import PreviewHost

        return PreviewHost(parent or 0)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows platform checks only through elif)
        from lifesaver.hosts.sdl.window import WindowHost

        return WindowHost(renderer, THUMBNAIL_SIZE)  # macOS has no window handles to pass.
    else:
        from lifesaver.hosts.x11.foreign_window import ForeignWindowHost

        return ForeignWindowHost(parent, renderer)
