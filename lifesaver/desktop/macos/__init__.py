"""macOS: Lifesaver.saver with its settings app, and the idle watcher as a fallback."""

from lifesaver.desktop.macos.idle import watch
from lifesaver.desktop.macos.setup import findings, install, uninstall
from lifesaver.desktop.macos.switch import set_wait, standing, turn_off, turn_on

__all__ = ["findings", "install", "set_wait", "standing", "turn_off", "turn_on", "uninstall", "watch"]
