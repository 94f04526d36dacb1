"""Pictures in rows, each with a tick. Only those in sight are drawn, so that there may be thousands."""

import io
import math
import tkinter as tk
from collections.abc import Callable, Container, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from tkinter import font

from PIL import Image, ImageDraw, ImageEnhance

from lifesaver.errors import reason
from lifesaver.jit import kernels_failed, kernels_ready
from lifesaver.paint.stills.png import png_bytes
from lifesaver.system.log import log
from lifesaver.ui.dialog.controls.frames import accent_color, theme_color
from lifesaver.ui.dialog.controls.glyphs import glyph_mask
from lifesaver.ui.dialog.side_panel import Selection
from lifesaver.ui.theme import SMALL_FONT
from lifesaver.ui.toolkit import ARROWS, BackgroundTask, Timer, px, shortened

PICTURE_SIZE, LEAST_GAP, CAPTION_HEIGHT, RING, TICK = (116, 72), 7, 42, 3, 18
MOST_KEPT = 600
PLATE, TICK_COLOR, FAULT_COLOR = "#15151a", "#1a7fd6", "#c42b1c"


@dataclass(eq=False)
class Item:
    """`key` is its name in the setting. `draw` gives a PNG of a size. `check` gives the reason if it cannot run."""

    key: str
    kind: str
    about: str
    load: Callable[[], Selection]
    draw: Callable[[int, int], bytes]
    check: Callable[[], str] | None = None
    fault: str = ""

    def matches(self, words: Sequence[str]) -> bool:
        text = f"{self.key} {self.kind} {f'Cannot run: {self.fault}' if self.fault else self.about}".casefold()
        return all(word in text for word in words)


class PictureGrid(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_select: Callable[[Item], object], on_tick: Callable[[Item], object]) -> None:
        super().__init__(parent, width=1, height=px(parent, 120), highlightthickness=0, takefocus=1, yscrollincrement=1)
        self.configure(background=theme_color(self, "background"))
        self._on_select, self._on_tick = on_select, on_tick
        self.items: Sequence[Item] = ()
        self.selected: Item | None = None
        self._skipped: Container[str] = ()
        self._height = 0
        self._size = px(self, PICTURE_SIZE[0]), px(self, PICTURE_SIZE[1])
        self._row_height = self._size[1] + px(self, CAPTION_HEIGHT)
        self.pictures: dict[Item, bytes | None] = {}
        self._photos: dict[tuple[object, ...], tk.PhotoImage] = {}
        self._painter, self._timer = BackgroundTask(self), Timer(self, self._draw)
        self.bind("<Button-1>", self._clicked)
        self.bind("<space>", lambda _: self.selected and on_tick(self.selected))
        self.bind("<FocusIn>", lambda _: self.select(0) if self.selected not in self.items else None)
        for event in "<Configure>", "<Map>":
            self.bind(event, lambda _: self.redraw())
        for wheel in "<MouseWheel>", "<Button-4>", "<Button-5>":
            self.bind(wheel, self._wheel_turned)
        for key, direction in (ARROWS | {"Prior": (0, -3), "Next": (0, 3)}).items():
            self.bind(f"<{key}>", partial(self._step, *direction))
        for key in "Prior", "Next":
            self.bind(f"<Control-{key}>", lambda _: None)  # Those turn the dialog's pages.

    def show(self, items: Sequence[Item], skipped: Container[str]) -> None:
        """`skipped` holds the folded keys of those that have no tick."""
        if items != self.items:
            self.yview_moveto(0)
        self.items, self._skipped = items, skipped
        self.redraw()

    def redraw(self) -> None:
        self._timer.start_unless_pending(1)

    def select(self, index: int) -> None:
        if not 0 <= index < len(self.items):
            return
        self.selected = self.items[index]
        top = index // self._columns * self._row_height - round(self.canvasy(0))
        self.yview_scroll(min(top, max(top + self._row_height - self.winfo_height(), 0)), "units")
        self.redraw()
        self._on_select(self.selected)

    @property
    def _columns(self) -> int:
        return max(self.winfo_width() // (self._size[0] + px(self, LEAST_GAP)), 1)

    def corner(self, index: int) -> tuple[int, int]:
        """Of the picture's ring."""
        spare = self.winfo_width() - self._size[0] - 2 * px(self, RING)
        return index % self._columns * spare // max(self._columns - 1, 1), index // self._columns * self._row_height

    def _in_sight(self) -> range:
        top, bottom = (self.canvasy(y) / self._row_height for y in (0, self.winfo_height()))
        return range(max(int(top), 0) * self._columns, min(math.ceil(bottom) * self._columns, len(self.items)))

    def _clicked(self, event: "tk.Event[tk.Canvas]") -> None:
        for index in self._in_sight():
            left, top = self.corner(index)
            x, y = event.x - left, self.canvasy(event.y) - top
            if 0 <= x < self._size[0] + 2 * px(self, RING) and 0 <= y < self._row_height:
                if max(x, y) < px(self, TICK + 14):
                    self._on_tick(self.items[index])
                else:
                    self.select(index)
                    self.focus_set()

    def _step(self, right: int, down: int, _: object) -> None:
        index = self.items.index(self.selected) if self.selected and self.selected in self.items else 0
        self.select(min(max(index + right + down * self._columns, 0), len(self.items) - 1))

    def _wheel_turned(self, event: "tk.Event[tk.Canvas]") -> str:
        self.yview_scroll(px(self, -40 if event.num == 4 or event.delta > 0 else 40), "units")
        return "break"

    def _draw(self) -> None:
        height = max(math.ceil(len(self.items) / self._columns) * self._row_height, self.winfo_height())
        if height != self._height:  # Any new region calls for another drawing.
            self._height = height
            self.configure(scrollregion=(0, 0, 1, height))
        self.delete("all")
        known, self._photos = self._photos, {}
        face, ring = font.nametofont(SMALL_FONT, self), px(self, RING)
        for index in self._in_sight():
            item, (left, top) = self.items[index], self.corner(index)
            state = (
                self.pictures.get(item),
                item.key.casefold() not in self._skipped,
                bool(item.fault),
                item is self.selected,
            )
            self._photos[state] = self._photos.get(state) or known.get(state) or self._tile(*state)
            self.create_image(left, top, image=self._photos[state], anchor="nw")
            lines = (item.key, "."), (("Cannot run", "Error.TLabel") if item.fault else (item.kind, "Help.TLabel"))
            for line, (text, style) in enumerate(lines):
                place = left + ring + 1, top + self._size[1] + 2 * ring + line * px(self, 15)
                color = theme_color(self, "foreground", style)
                self.create_text(place, text=shortened(text, face, self._size[0]), font=face, fill=color, anchor="nw")
        self._paint_next()

    def _tile(self, png: bytes | None, is_ticked: bool, has_fault: bool, is_selected: bool) -> tk.PhotoImage:
        picture = Image.open(io.BytesIO(png)).convert("RGB") if png else Image.new("RGB", self._size, PLATE)
        if not is_ticked:
            picture = ImageEnhance.Brightness(ImageEnhance.Color(picture).enhance(0.15)).enhance(0.45)
        signs = [("box", TICK_COLOR), ("tick", "white")] if is_ticked else [("box", "black"), ("empty box", "#bbb")]
        for sign, color in [("box", FAULT_COLOR), ("cross", "white")] if has_fault else signs:
            picture.paste(color, (px(self, 5), px(self, 5)), glyph_mask(sign, px(self, TICK)))
        ring = px(self, RING)
        tile = Image.new("RGB", (picture.width + 2 * ring, picture.height + 2 * ring), self["background"])
        if is_selected:
            tile.paste(accent_color(self), mask=_rounded(tile.size, px(self, 8)))
        tile.paste(picture, (ring, ring), _rounded(picture.size, px(self, 5)))
        return tk.PhotoImage(master=self, data=png_bytes(tile))

    def _paint_next(self) -> None:
        item = next((self.items[i] for i in self._in_sight() if self.items[i] not in self.pictures), None)
        if not item or self._painter.busy or kernels_failed() or not self.winfo_viewable():
            return
        if kernels_ready():
            self._painter.run(partial(item.draw, *self._size), partial(self._painted, item))
        else:
            self._timer.start(300)

    def _painted(self, item: Item, picture: Future[bytes]) -> None:
        if error := picture.exception():
            log.info("no picture of %s: %s", item.key, reason(error))
        if len(self.pictures) >= MOST_KEPT:
            del self.pictures[next(iter(self.pictures))]
        self.pictures[item] = None if error else picture.result()
        self._draw()


def _rounded(size: tuple[int, int], radius: int) -> Image.Image:
    mask = Image.new("L", (4 * size[0], 4 * size[1]))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), 4 * radius, 255)
    return mask.reduce(4)
