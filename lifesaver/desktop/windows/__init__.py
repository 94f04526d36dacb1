"""Windows, which starts the selected .scr by itself."""

import sys

from lifesaver.desktop.watcher import Watcher
from lifesaver.errors import LifesaverError

if sys.platform == "win32":
    from lifesaver.desktop.windows.setup import findings, install, set_wait, standing, turn_off, turn_on, uninstall

__all__ = ["findings", "install", "set_wait", "standing", "turn_off", "turn_on", "uninstall", "watch"]


def watch(watcher: Watcher) -> None:
    raise LifesaverError("Windows starts the saver by itself and needs no watcher; run `lifesaver install`")
