"""What Windows asks of a saver beyond covering the monitors."""

import os
import sys
from ctypes import byref, wintypes

import pygame

from lifesaver.hosts.sdl.video import native_handle
from lifesaver.hosts.windows import api

assert sys.platform == "win32"

GWL_EXSTYLE, WS_EX_TOOLWINDOW = -20, 0x80
HWND_TOPMOST, SWP_NOSIZE, SWP_NOMOVE, SWP_NOACTIVATE = -1, 0x1, 0x2, 0x10
VIRTUAL_KEYS = range(8, 255)  # The mouse's buttons come before them.


def show_as_saver(window: pygame.Window) -> None:
    """A tool window has no taskbar button. The taskbar looks only once, so the window must still be hidden."""
    handle = native_handle(window)
    api.user32.SetWindowLongW(handle, GWL_EXSTYLE, api.user32.GetWindowLongW(handle, GWL_EXSTYLE) | WS_EX_TOOLWINDOW)
    window.show()
    api.user32.SetWindowPos(handle, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE)
    pygame.key.stop_text_input()  # An input method would keep the keys for itself.


def keys_down() -> set[int]:
    return {key for key in VIRTUAL_KEYS if api.user32.GetAsyncKeyState(key) < 0}


class Foreground:
    """Tells when another program has taken over. SDL's focus events also come between our own windows."""

    def __init__(self) -> None:
        self._was_ours = _foreground_process() == os.getpid()

    def is_lost(self) -> bool:
        process = _foreground_process()
        self._was_ours |= process == os.getpid()
        return self._was_ours and process not in (0, os.getpid())


def _foreground_process() -> int:
    """0 while the foreground passes from one window to the next."""
    process = wintypes.DWORD()
    api.user32.GetWindowThreadProcessId(api.user32.GetForegroundWindow(), byref(process))
    return process.value
