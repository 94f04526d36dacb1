"""`lifesaver watch`."""

import signal
import sys
from argparse import Namespace

from lifesaver.desktop import this_platform
from lifesaver.desktop.watcher import Watcher
from lifesaver.settings.layers import load_settings


def run(arguments: Namespace) -> int:
    def patience() -> float:
        return float(
            vars(arguments).get("idle_seconds") or load_settings(vars(arguments).get("config"))[0].idle_seconds
        )

    flags = list(arguments.words)
    flags.remove("watch")
    watcher = Watcher(patience, flags)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        this_platform().watch(watcher)
    finally:
        watcher.stop_saver()
    return 0
