"""What makes a Tk window look current: its theme, its scale, its icon."""

import base64
import ctypes
import io
import os
import re
import sys
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from tkinter import font, ttk
from types import TracebackType
from typing import TypeVar

import darkdetect
import sv_ttk
from PIL import Image

from lifesaver.errors import LifesaverError, reason
from lifesaver.paint.emblem import emblem
from lifesaver.system import xlib
from lifesaver.system.log import log

T = TypeVar("T")

SMALL_FONT, BODY_FONT = "SunValleyCaptionFont", "SunValleyBodyFont"
STRONG_FONT, TITLE_FONT = "SunValleyBodyStrongFont", "SunValleySubtitleFont"
ROOM_NEEDED = (1180, 740)  # At scale 1. A small screen gets a smaller scale than its DPI asks for.
_TEXT_COLORS = {  # On light and on dark.
    "Help": ("#5d5d5d", "#a8a8a8"),
    "Error": ("#c42b1c", "#ff99a4"),
    "Warning": ("#8a5300", "#fcd34d"),
}


class App(tk.Tk):
    def __init__(self) -> None:
        if sys.platform == "win32":
            with suppress(OSError, AttributeError):  # Tk 8.6 follows the system's DPI, not each monitor's.
                ctypes.windll.user32.SetThreadDpiAwarenessContext(ctypes.c_void_p(-2))
        try:
            super().__init__(className="lifesaver")
        except tk.TclError as error:
            raise LifesaverError(
                f"there is no display for a window ({reason(error)}); `lifesaver settings --show` needs none"
            ) from error
        self.withdraw()
        self.zoom = self._wanted_zoom()
        self.dark = (os.environ.get("LIFESAVER_THEME") or darkdetect.theme() or "").lower() == "dark"
        self._dress()
        self._icons = [photo_of(self, Image.fromarray(emblem(size))) for size in (64, 32, 16)]
        self.iconphoto(True, *self._icons)

    def _wanted_zoom(self) -> float:
        if sys.platform == "darwin":  # There Tk counts in points.
            return 1
        dpi = _xft_dpi(self) or self.winfo_fpixels("1i")
        self.tk.call("tk", "scaling", dpi / 72)  # Else Xft would scale the fonts that are given in pixels too.
        room = min(self.winfo_screenwidth() / ROOM_NEEDED[0], self.winfo_screenheight() / ROOM_NEEDED[1])
        return max(min(round(dpi / 24), int(4 * room)) / 4, 1)

    def _dress(self) -> None:
        family = font.nametofont("TkDefaultFont", self).actual("family")
        sv_ttk.set_theme("dark" if self.dark else "light", self)
        # The theme sets its colors from an event, which comes late and then repaints every label in one color.
        self.unbind_class(self.winfo_class(), "<<ThemeChanged>>")
        self.tk.call("configure_colors")
        self.option_add("*TLabel.foreground", "")
        for name in SMALL_FONT, BODY_FONT, STRONG_FONT, TITLE_FONT:
            face = font.nametofont(name, self)
            weight = "bold" if name in (STRONG_FONT, TITLE_FONT) else "normal"
            self.tk.call("font", "configure", name, "-family", family, "-weight", weight)
            face.configure(size=round(face.cget("size") * self.zoom))
        for name in "TkDefaultFont", "TkTextFont", "TkMenuFont", "TkCaptionFont":
            font.nametofont(name, self).configure(size=-round(14 * self.zoom), weight="normal")
        style = ttk.Style(self)
        for name, colors in _TEXT_COLORS.items():
            style.configure(f"{name}.TLabel", foreground=colors[self.dark], font=SMALL_FONT)
        style.configure("Treeview", rowheight=round(26 * self.zoom))
        style.configure("TNotebook.Tab", padding=[round(n * self.zoom) for n in (12, 8, 12, 4)])
        self.option_add("*TCombobox*Listbox.font", BODY_FONT)
        if self.zoom > 1:
            self._enlarge_sprites()

    def _enlarge_sprites(self) -> None:
        """The theme is made of bitmaps, which Tk does not scale."""
        sprites = f"ttk::theme::sv_{'dark' if self.dark else 'light'}::I"
        for name in map(str, self.tk.splitlist(self.tk.call("array", "names", sprites))):
            if re.match("check|radio|switch|slider-thumb|up|down", name):
                photo = self.tk.call("set", f"{sprites}({name})")
                image = Image.open(io.BytesIO(self.tk.call(photo, "data", "-format", "png")))
                width, height = (round(side * self.zoom) for side in image.size)
                data = _png(image.resize((width, height), Image.Resampling.LANCZOS))
                self.tk.call(photo, "blank")
                self.tk.call(photo, "configure", "-width", width, "-height", height, "-data", data)

    def report_callback_exception(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if not isinstance(error, LifesaverError):
            log.error("unexpected failure: %s", reason(error), exc_info=error)
        from lifesaver.ui.prompts import Question

        Question(next((w for w in self.winfo_children() if w.winfo_viewable()), self), sentence(reason(error)))


def _xft_dpi(root: tk.Tk) -> float:
    """X11 desktops scale through Xft.dpi, of which Tk knows nothing although its fonts follow it."""
    if root.tk.call("tk", "windowingsystem") == "x11":
        with suppress(LifesaverError, ValueError):
            return float(xlib.resource("Xft", "dpi"))
    return 0


def app_of(widget: tk.Misc) -> App:
    app = widget.nametowidget(".")
    assert isinstance(app, App)
    return app


def px(widget: tk.Misc, length: float) -> int:
    return round(length * app_of(widget).zoom)


def sentence(message: str) -> str:
    return message[:1].upper() + message[1:].rstrip(".") + "." * (not message.endswith("?"))


def _png(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=1)
    return base64.b64encode(data.getvalue())


def photo_of(widget: tk.Misc, image: Image.Image) -> tk.PhotoImage:
    return tk.PhotoImage(master=widget, data=_png(image))


def center(window: tk.Tk | tk.Toplevel, over: tk.Misc | None = None) -> None:
    """Show a window in the middle of another, or of the screen."""
    window.update_idletasks()
    if over:
        x, y = over.winfo_rootx() + over.winfo_width() // 2, over.winfo_rooty() + over.winfo_height() // 2
    else:  # X11 reports two monitors as one wide screen.
        height = window.winfo_screenheight()
        x, y = min(window.winfo_screenwidth(), height * 2) // 2, height // 2 - px(window, 20)
    left, top = x - window.winfo_reqwidth() // 2, y - window.winfo_reqheight() // 2
    window.geometry(f"+{left}+{top}" if over else f"+{max(left, 0)}+{max(top, 0)}")
    window.deiconify()


class Timer:
    """A callback that is pending at most once, and never outlives its widget."""

    def __init__(self, widget: tk.Misc, callback: Callable[[], object]) -> None:
        self._widget, self._callback = widget, callback
        self._pending: str | None = None
        widget.bind("<Destroy>", lambda event: self.cancel() if event.widget is widget else None, add=True)

    def start(self, milliseconds: float) -> None:
        self.cancel()
        self._pending = self._widget.after(max(round(milliseconds), 1), self._fire)

    def cancel(self) -> None:
        if self._pending:
            self._widget.after_cancel(self._pending)
        self._pending = None

    def _fire(self) -> None:
        self._pending = None
        self._callback()


class Errand:
    """Slow work in a thread, whose result comes back on Tk's. A newer errand replaces an older one."""

    def __init__(self, widget: tk.Misc) -> None:
        self._timer = Timer(widget, lambda: self._check())
        self._check: Callable[[], None] = lambda: None

    def run(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        result: Future[T] = Future()

        def check() -> None:
            if result.done():
                then(result)
            else:
                self._timer.start(20)

        self._check = check
        threading.Thread(target=_fulfil, args=(result, work), daemon=True).start()
        self._timer.start(5)


def _fulfil(result: Future[T], work: Callable[[], T]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)
