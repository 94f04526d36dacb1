"""macOS: Lifesaver.saver with its settings app, and the idle watcher as a fallback."""

from lifesaver.desktop.macos.idle import watch
from lifesaver.desktop.macos.setup import findings, install, uninstall

__all__ = ["findings", "install", "uninstall", "watch"]
