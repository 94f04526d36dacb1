"""Windows, which starts the selected .scr by itself."""

import sys

from lifesaver.desktop.watcher import Watcher
from lifesaver.errors import LifesaverError

if sys.platform == "win32":
    from lifesaver.desktop.windows.setup import findings, install, uninstall

__all__ = ["findings", "install", "uninstall", "watch"]


def watch(watcher: Watcher) -> None:
    raise LifesaverError("Windows starts the saver by itself and needs no watcher; run `lifesaver install`")
