"""`lifesaver watch`."""

import os
import signal
import sys
from argparse import Namespace

from lifesaver.desktop import this_platform
from lifesaver.desktop.record import user_record_path
from lifesaver.desktop.watcher import Watcher
from lifesaver.settings.layers import load_settings


def run(arguments: Namespace) -> int:
    options = vars(arguments)
    was_installed = os.path.lexists(user_record_path())

    def idle_limit() -> float:
        if was_installed and not os.path.lexists(user_record_path()):
            sys.exit(0)  # `uninstall` cannot find one that was started by hand on macOS, or on another machine.
        if "idle_seconds" in options:
            return float(options["idle_seconds"])
        settings, _warnings = load_settings(options.get("config"))
        return float(settings.idle_seconds)

    flags = list(arguments.words)
    flags.remove("watch")
    watcher = Watcher(idle_limit, flags)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        this_platform().watch(watcher)
    finally:
        watcher.stop_saver()
    return 0
