"""The window with credits and version."""

import tkinter as tk
from tkinter import ttk

from lifesaver import __version__
from lifesaver.ui.photos import emblem_photo
from lifesaver.ui.prompts import Popup
from lifesaver.ui.theme import TITLE_FONT
from lifesaver.ui.toolkit import px

CREDITS = """A Game of Life screensaver, under the MIT license.

John Conway invented Life in 1970. Each gallery pattern is shown with the name of its discoverer.

Made with pygame-ce, Numba, NumPy, Pillow and Tk."""


class About(Popup):
    def __init__(self, owner: tk.Misc) -> None:
        super().__init__(owner, "About Lifesaver")
        self._emblem = emblem_photo(self, px(self, 72))
        ttk.Label(self.body, image=self._emblem).grid(row=0, column=0, rowspan=2, sticky="n", padx=(0, px(self, 20)))
        ttk.Label(self.body, text=f"Lifesaver {__version__}", font=TITLE_FONT).grid(row=0, column=1, sticky="w")
        ttk.Label(self.body, text=CREDITS, wraplength=px(self, 360)).grid(row=1, column=1, pady=px(self, 10))
        close = ttk.Button(self.body, text="Close", style="Accent.TButton", width=10, command=self.destroy)
        close.grid(row=2, column=1, sticky="e")
        self.bind("<Return>", lambda _: self.destroy())
        self.present(close)
