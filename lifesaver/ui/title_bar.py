"""Taking a window's title bar away, while it keeps its place on the taskbar."""

import ctypes
import sys
from contextlib import closing, suppress

from lifesaver.errors import LifesaverError
from lifesaver.system.xserver import XServer
from lifesaver.ui.theme import ThemedRoot

MOTIF_HINT_FOR_DECORATIONS = 2
GWL_EXSTYLE, WS_EX_APPWINDOW, WS_EX_TOOLWINDOW = -20, 0x40000, 0x80


def drop_title_bar(root: ThemedRoot) -> None:
    """Call it before the window is first shown."""
    if root.windowing_system == "x11":
        with suppress(LifesaverError):
            _ask_window_manager(root)
        return
    root.overrideredirect(True)
    if sys.platform == "win32":  # There such a window would leave the taskbar.
        root.update_idletasks()
        user32, window = ctypes.WinDLL("user32"), ctypes.c_void_p(int(root.wm_frame(), 16))
        style = user32.GetWindowLongW(window, GWL_EXSTYLE)
        user32.SetWindowLongW(window, GWL_EXSTYLE, style & ~WS_EX_TOOLWINDOW | WS_EX_APPWINDOW)


def _ask_window_manager(root: ThemedRoot) -> None:
    """Tk's own way would hide the window from the window manager, and so from the taskbar and the keyboard."""
    root.update_idletasks()  # Tk now wraps the window in the one that the window manager sees.
    root.winfo_pointerxy()  # The server has done so once it answers.
    with closing(XServer()) as server:
        hints = [MOTIF_HINT_FOR_DECORATIONS, 0, 0, 0, 0]
        server.set_property(server.parent(root.winfo_id()), "_MOTIF_WM_HINTS", "_MOTIF_WM_HINTS", hints)
