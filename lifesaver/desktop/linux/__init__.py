"""Linux: xscreensaver, MATE, Xfce and xsecurelock as hosts, and the idle watcher for the rest."""

import sys

if sys.platform != "win32":
    from lifesaver.desktop.linux.idle.watching import watch
    from lifesaver.desktop.linux.setup import findings, install, uninstall
    from lifesaver.desktop.linux.switch import set_wait, standing, turn_off, turn_on

__all__ = ["findings", "install", "set_wait", "standing", "turn_off", "turn_on", "uninstall", "watch"]
