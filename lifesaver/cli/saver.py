"""`lifesaver`, `/s` and `--window`."""

import os
import signal
from argparse import Namespace
from typing import NoReturn

from lifesaver.cli.program import program_from
from lifesaver.hosts import loop
from lifesaver.jit import prepare_kernels


def end_now(*_: object) -> NoReturn:
    """There is nothing to save, and an orderly exit would keep the user waiting for threads and libraries."""
    os._exit(0)


def run(arguments: Namespace) -> int:
    for ending in signal.SIGTERM, signal.SIGINT:
        signal.signal(ending, end_now)
    program = program_from(arguments)
    host: loop.Host
    if arguments.window:
        from lifesaver.hosts.window import WindowHost

        host = WindowHost()
    else:
        from lifesaver.hosts.fullscreen import FullscreenHost

        host = FullscreenHost(program.settings.monitors)
    prepare_kernels(wait=False)
    loop.run(host, program)
    end_now()
