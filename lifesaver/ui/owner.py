"""Making a Tk window belong to another program's, as `/c:HWND` asks on Windows."""

import ctypes
import sys
import tkinter as tk

GWLP_HWNDPARENT, GA_ROOT = -8, 2


def set_owner(window: tk.Tk, handle: int) -> None:
    """The window stays above its owner. An invalid handle, or any handle on another system, is ignored."""
    if sys.platform == "win32":
        user32 = ctypes.WinDLL("user32")
        user32.GetAncestor.restype = ctypes.c_void_p
        if owner := user32.GetAncestor(ctypes.c_void_p(handle), GA_ROOT):
            window.update()
            own = ctypes.c_void_p(int(window.wm_frame(), 16))
            user32.SetWindowLongPtrW(own, GWLP_HWNDPARENT, ctypes.c_void_p(owner))
