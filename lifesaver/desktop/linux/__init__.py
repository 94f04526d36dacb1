"""Linux: xscreensaver, MATE, Xfce and xsecurelock as hosts, and the idle watcher for the rest."""

import sys

if sys.platform != "win32":
    from lifesaver.desktop.linux.idle.watching import watch
    from lifesaver.desktop.linux.setup import findings, install, uninstall

__all__ = ["findings", "install", "uninstall", "watch"]
