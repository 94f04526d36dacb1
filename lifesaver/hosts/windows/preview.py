"""The thumbnail in Screen Saver Settings: a child of another program's window.

It speaks GDI directly: SDL can only adopt a window, or make one that is born at the top level.
"""

import ctypes
import sys
from contextlib import suppress
from ctypes import byref, wintypes

from lifesaver.hosts.screen import PixelScreen
from lifesaver.hosts.windows import api
from lifesaver.paint.pixels import Damage, Pixels, new_pixels
from lifesaver.system.log import log

assert sys.platform == "win32"

CLASS_NAME = "LifesaverPreview"
WS_CHILD, WS_VISIBLE = 0x40000000, 0x10000000
WM_PAINT, PM_REMOVE, IDC_ARROW = 0x0F, 1, 32512


class PreviewHost(PixelScreen):
    def __init__(self, parent: int) -> None:
        self._parent = parent
        self._window: int | None = None
        self._pixels = new_pixels(0, 0)
        self._exposed = False
        self.screens = [self]
        if not api.user32.IsWindow(parent):
            log.warning("there is no window %#x to draw in", parent)

    def poll(self) -> bool:
        area = wintypes.RECT()
        if not api.user32.IsWindow(self._parent):
            return False
        # A child shares its parent's input queue, so it is not made until we are ready to answer messages.
        self._window = self._window or _child_of(self._parent)
        message = wintypes.MSG()
        while api.user32.PeekMessageW(byref(message), None, 0, 0, PM_REMOVE):
            self._exposed |= message.message == WM_PAINT
            api.user32.DispatchMessageW(byref(message))
        if not (api.user32.IsWindow(self._window) and api.user32.GetClientRect(self._parent, byref(area))):
            return False
        if self._pixels.shape != (area.bottom, area.right):
            self._pixels = new_pixels(area.right, area.bottom)
            api.user32.MoveWindow(self._window, 0, 0, area.right, area.bottom, False)
        return True

    def is_seen(self) -> bool:
        return bool(self._pixels.size and api.user32.IsWindowVisible(self._window))

    def pixels(self) -> Pixels:
        return self._pixels

    def present(self, changed: Damage) -> None:
        """A thumbnail is so small that all of it is sent."""
        exposed, self._exposed = self._exposed, False
        if not (exposed or len(changed)):
            return
        if context := api.user32.GetDC(self._window):
            height, width = self._pixels.shape
            header = api.BitmapHeader(ctypes.sizeof(api.BitmapHeader), width, -height, 1, 32)  # Minus: top row first.
            bits = self._pixels.ctypes.data
            api.gdi32.SetDIBitsToDevice(context, 0, 0, width, height, 0, 0, 0, height, bits, byref(header), 0)
            api.user32.ReleaseDC(self._window, context)


def _child_of(parent: int) -> int | None:
    with suppress(AttributeError):  # Count pixels as the parent does, or the child would be the wrong size.
        api.user32.SetThreadDpiAwarenessContext(api.user32.GetWindowDpiAwarenessContext(parent))
    procedure = ctypes.cast(api.user32.DefWindowProcW, ctypes.c_void_p)
    cursor = api.user32.LoadCursorW(None, IDC_ARROW)
    api.user32.RegisterClassW(byref(api.WindowClass(procedure=procedure, cursor=cursor, name=CLASS_NAME)))
    window: int | None = api.user32.CreateWindowExW(
        0, CLASS_NAME, "Lifesaver", WS_CHILD | WS_VISIBLE, 0, 0, 0, 0, parent, None, None, None
    )
    if not window:
        log.warning("cannot draw in window %#x: %s", parent, ctypes.FormatError(ctypes.get_last_error()))
    return window
