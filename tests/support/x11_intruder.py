"""Another X program, written with Xlib: `python -m tests.support.x11_intruder DEED...`. It prints each key it gets."""

import ctypes
import sys
from ctypes import c_long, c_ulong, c_void_p

KEY_PRESS, FOCUS_OUT, MAP_NOTIFY = 2, 10, 19
KEY_STRUCTURE_AND_FOCUS_EVENTS = 1 | 1 << 17 | 1 << 21
OVERRIDE_REDIRECT = 1 << 9


def main(deeds):
    x = ctypes.CDLL("libX11.so.6")
    x.XOpenDisplay.restype, x.XDefaultRootWindow.restype, x.XCreateSimpleWindow.restype = c_void_p, c_ulong, c_ulong
    display, event, none = c_void_p(x.XOpenDisplay(None)), (c_long * 24)(), c_ulong(0)
    root = c_ulong(x.XDefaultRootWindow(display))
    window = c_ulong(x.XCreateSimpleWindow(display, root, 300, 200, 400, 400, 0, none, c_ulong(0xFFFFFF)))
    x.XSelectInput(display, window, c_long(KEY_STRUCTURE_AND_FOCUS_EVENTS))
    if "unmanaged" in deeds:
        x.XChangeWindowAttributes(display, window, c_ulong(OVERRIDE_REDIRECT), (c_long * 14)(*[0] * 11, 1))
    if "window" in deeds:
        x.XMapRaised(display, window)
        while event[0] & 0xFF != MAP_NOTIFY:
            x.XNextEvent(display, event)
        x.XSetInputFocus(display, window, 1, none)
    mode = int("frozen" not in deeds)
    if "keyboard" in deeds:
        assert x.XGrabKeyboard(display, root, 0, 1, mode, none) == 0
    if "pointer" in deeds:
        assert x.XGrabPointer(display, root, 0, 0, mode, 1, none, none, none) == 0
    if "hotkey" in deeds:
        x.XGrabKey(display, 0, 1 << 15, root, 0, 1, 1)  # Any key, with any modifiers.
    x.XSync(display, 0)
    print("ready", window.value, flush=True)
    while True:
        x.XNextEvent(display, event)
        if event[0] & 0xFF == KEY_PRESS:
            print("key", flush=True)
        if event[0] & 0xFF == FOCUS_OUT and "stubborn" in deeds:
            x.XSetInputFocus(display, window, 1, none)


if __name__ == "__main__":
    main(sys.argv[1:])
