"""`lifesaver`, `/s`, `/p`, `--window`, and the flags of xscreensaver and its kin."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from lifesaver.cli.chosen_settings import save_skip, settings_and_warnings
from lifesaver.cli.host_words import window_id
from lifesaver.errors import DeclinedError
from lifesaver.hosts.gpu.renderer import Renderer
from lifesaver.hosts.remote import Remote
from lifesaver.jit import prepare_kernels
from lifesaver.settings.schema import Settings
from lifesaver.system.background import at_once, in_background, switch_threads_often
from lifesaver.system.imports import without_garbage_collection
from lifesaver.system.processes import end_now

if TYPE_CHECKING:
    from lifesaver.hosts.loop import Host

THUMBNAIL_SIZE = (304, 224)


def run(arguments: Namespace) -> int:
    _end_on_signals(end_now)
    _leave_out_sound()
    parent = _parent_window(arguments)
    embedded = arguments.root or parent is not None
    if sys.platform == "linux" and embedded:
        from lifesaver.hosts.x11.host_environment import adapt_to_host

        adapt_to_host()
    settings = settings_and_warnings(arguments)[0]
    renderer = Renderer("software" if embedded and sys.platform == "win32" else settings.renderer)

    def end() -> NoReturn:
        renderer.marker.clear()
        end_now()

    _end_on_signals(end)
    remote = None if embedded else _remote(arguments, settings)
    with without_garbage_collection():
        open_host = (
            _embedded_host(parent, renderer)
            if embedded
            else _own_host(settings, renderer, remote, windowed=arguments.window)
        )
        # The show loads while the host waits for the display and its driver. A bad pattern must open no window.
        switch_threads_often()
        loading = (at_once if "pattern" in arguments else in_background)(partial(_show, arguments, settings, embedded))
        if loading.done():
            loading.result()
        try:
            host = open_host()  # It is kept to the end. Collected, it would have SDL wait on windows that may be gone.
        except DeclinedError:
            renderer.marker.clear()
            raise
        finally:
            wait([loading])
    loading.result()(host, remote)
    end()


def _show(arguments: Namespace, settings: Settings, embedded: bool) -> Callable[["Host", Remote | None], None]:
    """Load all that the first scene needs, and give what runs the show."""
    import lifesaver.show.scenes.soup.soups  # noqa: F401 (a soup opens the show, so its kernels are compiled first)
    from lifesaver.cli.program import program_from
    from lifesaver.hosts import loop

    program = program_from(arguments, settings, must_start=embedded, may_wait=False)
    prepare_kernels(wait=False)
    return lambda host, remote: loop.run(host, program, remote)


def _remote(arguments: Namespace, settings: Settings) -> Remote | None:
    if not (arguments.window or settings.control_keys):
        return None
    from lifesaver.hosts.sdl.keys import FULLSCREEN_HELP, WINDOW_HELP

    return Remote(partial(save_skip, arguments), WINDOW_HELP if arguments.window else FULLSCREEN_HELP)


def _own_host(settings: Settings, renderer: Renderer, remote: Remote | None, *, windowed: bool) -> Callable[[], "Host"]:
    if windowed:
        from lifesaver.hosts.sdl.window import WindowHost

        return partial(WindowHost, renderer, remote=remote)
    from lifesaver.hosts.sdl.fullscreen import FullscreenHost

    return partial(FullscreenHost, settings.monitors, renderer, remote)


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


def _embedded_host(parent: int | None, renderer: Renderer) -> Callable[[], "Host"]:
    if sys.platform == "win32":
        from lifesaver.hosts.windows.preview import PreviewHost

        return partial(PreviewHost, parent or 0)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows platform checks only through elif)
        from lifesaver.hosts.sdl.window import WindowHost

        return partial(WindowHost, renderer, THUMBNAIL_SIZE)  # macOS has no window handles to pass.
    else:
        from lifesaver.hosts.x11.foreign_window import ForeignWindowHost

        return partial(ForeignWindowHost, parent, renderer)
