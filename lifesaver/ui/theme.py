"""What makes a Tk program look current: its theme, its scale, its icon."""

import ctypes
import os
import sys
import tkinter as tk
from contextlib import closing, suppress
from tkinter import font, ttk

import darkdetect

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.xserver import XServer
from lifesaver.ui.photos import emblem_photo
from lifesaver.ui.sprites import load_theme

SMALL_FONT, BODY_FONT = "SunValleyCaptionFont", "SunValleyBodyFont"
STRONG_FONT, TITLE_FONT = "SunValleyBodyStrongFont", "SunValleySubtitleFont"
SMALL_BUTTON, SEGMENT_STYLE = "Small.TButton", "Small.Toggle.TButton"
ROOM_NEEDED = (1180, 740)
_TEXT_COLORS = {  # On light and on dark.
    "Help": ("#5d5d5d", "#a8a8a8"),
    "Error": ("#c42b1c", "#ff99a4"),
    "Warning": ("#8a5300", "#fcd34d"),
}


class ThemedRoot(tk.Tk):
    def __init__(self, room: tuple[int, int] = ROOM_NEEDED) -> None:
        """`room` is what its windows need at scale 1. A small screen gets a smaller scale than its DPI asks for."""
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
        self.windowing_system: str = self.tk.call("tk", "windowingsystem")
        self.zoom = self._wanted_zoom(room)
        theme = os.environ.get("LIFESAVER_THEME") or darkdetect.theme() or ""
        self.dark = theme.lower() == "dark"
        self._set_colors()
        self._set_fonts()
        self._set_styles()
        self._icons = [emblem_photo(self, size) for size in (64, 32, 16)]
        self.iconphoto(True, *self._icons)

    def _wanted_zoom(self, room: tuple[int, int]) -> float:
        if sys.platform == "darwin":  # There Tk counts in points.
            return 1
        dpi = self._xft_dpi() or self.winfo_fpixels("1i")
        self.tk.call("tk", "scaling", dpi / 72)  # Else Xft would scale the fonts that are given in pixels too.
        largest = min(self.winfo_screenwidth() / room[0], self.winfo_screenheight() / room[1])
        quarters = min(round(dpi / 24), int(4 * largest))
        return max(quarters / 4, 1)

    def _xft_dpi(self) -> float:
        """X11 desktops scale through Xft.dpi, of which Tk knows nothing although its fonts follow it."""
        if self.windowing_system == "x11":
            with suppress(LifesaverError, ValueError), closing(XServer()) as server:
                return float(server.resource("Xft.dpi"))
        return 0

    def _set_colors(self) -> None:
        load_theme(self, "dark" if self.dark else "light", self.zoom)
        # The theme sets its colors from an event, which comes late and then repaints every label in one color.
        self.unbind_class(self.winfo_class(), "<<ThemeChanged>>")
        self.tk.call("configure_colors")
        self.option_add("*TLabel.foreground", "")
        # The theme would make a menu's ticks white on light gray.
        self.unbind_class("Menu", "<<ThemeChanged>>")
        self.option_add("*Menu.selectColor", ttk.Style(self).lookup(".", "foreground"))

    def _set_fonts(self) -> None:
        family = font.nametofont("TkDefaultFont", self).actual("family")
        for name in SMALL_FONT, BODY_FONT, STRONG_FONT, TITLE_FONT:
            face = font.nametofont(name, self)
            weight = "bold" if name in (STRONG_FONT, TITLE_FONT) else "normal"
            self.tk.call("font", "configure", name, "-family", family, "-weight", weight)
            face.configure(size=round(face.cget("size") * self.zoom))
        for name in "TkDefaultFont", "TkTextFont", "TkMenuFont", "TkCaptionFont":
            font.nametofont(name, self).configure(size=-round(14 * self.zoom), weight="normal")
        self.option_add("*TCombobox*Listbox.font", BODY_FONT)

    def _set_styles(self) -> None:
        style = ttk.Style(self)
        for name, colors in _TEXT_COLORS.items():
            style.configure(f"{name}.TLabel", foreground=colors[self.dark], font=SMALL_FONT)
        compact = [round(side * self.zoom) for side in (4, 4, 4, 5)]
        for name in SMALL_BUTTON, SEGMENT_STYLE:
            style.configure(name, font=SMALL_FONT, padding=compact, justify="center")
        style.configure("Treeview", rowheight=round(26 * self.zoom))
        style.configure("TNotebook.Tab", padding=[round(side * self.zoom) for side in (12, 8, 12, 4)])
