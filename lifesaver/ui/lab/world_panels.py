"""The panels for the grid and for fate."""

import math
import tkinter as tk
from dataclasses import replace
from tkinter import ttk

from lifesaver.ecosystem.conditions import Fate, check_ecosystem_size
from lifesaver.ecosystem.files.columns import CELL_SIZE, SEED, SIDE
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.region import Region
from lifesaver.ui.lab.panel import Panel
from lifesaver.ui.theme import BODY_FONT
from lifesaver.ui.toolkit import px, sentence

GRIDS = {
    "Squares, 8 neighbors": Neighborhood.MOORE,
    "Squares, 4 neighbors": Neighborhood.VON_NEUMANN,
    "Hexagons": Neighborhood.HEXAGONAL,
}
SHAPES = "Rectangle", "Hexagon"


class GridPanel(Panel):
    title, part = "Grid", "Lookout"
    intro = "The center is (0, 0) and y grows downward. Below, the center cell's neighbors by number."

    def build(self) -> None:
        self.menus("Cells", self.apply, grid=list(GRIDS))
        self.menus("Territory", self.apply, territory=SHAPES)
        self.entries("Size", self.apply, width=0, height=0)
        self.switch("Wrap", "wrap", self.apply)
        self.entries("Seed", self.apply, seed=0)
        self.entries("Picture cell", self.apply, cell_size=0)
        self.actions({"Apply": self.apply})
        self.neighbors = tk.Canvas(self, width=px(self, 130), height=px(self, 112), highlightthickness=0)
        self.neighbors.pack()

    def apply(self) -> None:
        grid = GRIDS[self.inputs["grid"].get()]
        is_hexagon = self.inputs["territory"].get() == "Hexagon"
        width, height = self.value("width", SIDE.parse), self.value("height", SIDE.parse)
        region = Region(grid, width, height, self.inputs["wrap"].get(), is_hexagon)
        check_ecosystem_size(region)
        seed, cell_size = self.value("seed", SEED.parse), self.value("cell_size", CELL_SIZE.parse)
        self.change(replace(self.conditions, region=region, seed=seed, cell_size=cell_size))

    def show(self) -> None:
        conditions, region = self.conditions, self.conditions.region
        grid = next(title for title, grid in GRIDS.items() if grid is region.neighborhood)
        self.put(grid=grid, territory=SHAPES[region.hexagon], wrap=region.wrap)
        self.put(width=region.width, height=region.height, seed=conditions.seed, cell_size=conditions.cell_size)
        self._draw_neighbors(region.neighborhood)

    def _draw_neighbors(self, grid: Neighborhood) -> None:
        size, lattice = px(self, 36), grid.lattice
        center_x, center_y = lattice.center(0, 0)
        reach = 0.47 * size / math.cos(math.pi / lattice.turns)
        angles = [2 * math.pi * (corner + 0.5) / lattice.turns for corner in range(lattice.turns)]
        self.neighbors.delete("all")
        for number, cell in enumerate(((0, 0), *grid.offsets)):
            across, down = lattice.center(*cell)
            x = px(self, 65) + size * (across - center_x)
            y = px(self, 56) + size * (down - center_y)
            outline = [(x + reach * math.sin(angle), y + reach * math.cos(angle)) for angle in angles]
            self.neighbors.create_polygon(outline, fill="#2f60d8" if number else "#3ee6a0")
            self.neighbors.create_text(x, y, text=number or "", fill="white", font=BODY_FONT, tags="number")


class FatePanel(Panel):
    title, part = "Fate", "Fate"
    intro = (
        "An empty cell gets a birth by its count of adult neighbors. An organism dies by its count of all neighbors."
    )

    def build(self) -> None:
        self._ticks = {(row, count): tk.BooleanVar(self) for row in ("Birth", "Death") for count in range(9)}
        self.boxes = {}
        table = self.row()
        for line, row in enumerate(("Birth", "Death"), 1):
            ttk.Label(table, text=row, width=6).grid(row=line, column=0)
            for count in range(9):
                ttk.Label(table, text=count).grid(row=0, column=count + 1)
                box = ttk.Checkbutton(table, variable=self._ticks[row, count], command=self._check, padding=(0, 4))
                box.grid(row=line, column=count + 1)
                self.boxes[row, count] = box
        self.verdict = self.note("")
        self.verdict.pack(fill="x", pady=px(self, 8))

    def _ticked(self) -> Fate:
        birth = frozenset(count for count in range(9) if self._ticks["Birth", count].get())
        death = frozenset(count for count in range(9) if self._ticks["Death", count].get())
        return Fate(birth, death)

    def _check(self) -> None:
        """Counts that are impossible are explained, and not taken."""
        fate = self._ticked()
        if not fate.impossibilities(self.conditions.region.neighborhood):
            self.session.change(replace(self.conditions, fate=fate))
        self._explain(fate)

    def _explain(self, fate: Fate) -> None:
        grid = self.conditions.region.neighborhood
        impossible, remarks = fate.impossibilities(grid), fate.remarks(grid)
        if impossible:
            lines, tone = [*impossible, "nothing is changed until that is mended"], "Error"
        elif remarks:
            lines, tone = remarks, "Warning"
        else:
            lines, tone = ["check: these counts are possible, and none conflict"], "Help"
        self.verdict.configure(text="\n".join(map(sentence, lines)), style=f"{tone}.TLabel")

    def show(self) -> None:
        fate = self.conditions.fate
        for (row, count), tick in self._ticks.items():
            tick.set(count in (fate.birth if row == "Birth" else fate.death))
        self._explain(fate)
