"""The panels for the grid and for fate."""

import math
import tkinter as tk
from dataclasses import replace
from tkinter import ttk

from lifesaver.ecosystem.conditions import LONGEST, Fate, check_ecosystem_size
from lifesaver.ecosystem.reading import SEED
from lifesaver.engine.rule import Grid
from lifesaver.engine.territory import Territory
from lifesaver.settings.kinds import Number
from lifesaver.ui.lab.panel import Panel
from lifesaver.ui.toolkit import BODY_FONT, px, sentence

GRIDS = {"Squares, 8 neighbors": Grid.SQUARE, "Squares, 4 neighbors": Grid.CROSS, "Hexagons": Grid.HEX}


class GridPanel(Panel):
    title, part = "Grid", "Lookout"
    intro = "The center is (0, 0) and y grows downward. Below, the center cell's neighbors by number."

    def build(self) -> None:
        self.menus("Cells", self._apply, grid=list(GRIDS))
        self.menus("Territory", self._apply, territory=["Rectangle", "Hexagon"])
        self.entries("Size", self._apply, width=0, height=0)
        self.switch("Wrap", "wrap", self._apply)
        self.entries("Seed", self._apply, seed=0)
        self.entries("Picture cell", self._apply, cell_size=0)
        self.actions({"Apply": self._apply})
        self.neighbors = tk.Canvas(self, width=px(self, 130), height=px(self, 112), highlightthickness=0)
        self.neighbors.pack()

    def _apply(self) -> None:
        grid, hexagon = GRIDS[self.inputs["grid"].get()], self.inputs["territory"].current() == 1
        width, height = (self.value(side, Number(1, LONGEST).parse) for side in ("width", "height"))
        territory = Territory(grid, width, height, self.inputs["wrap"].get(), hexagon)
        check_ecosystem_size(territory)
        seed, cell_size = self.value("seed", SEED.parse), self.value("cell_size", Number(1, 128).parse)
        fate = self.conditions.fate.within(grid)
        self.lab.change(replace(self.conditions, territory=territory, fate=fate, seed=seed, cell_size=cell_size))

    def show(self) -> None:
        conditions, territory = self.conditions, self.conditions.territory
        self.inputs["grid"].current(list(GRIDS.values()).index(territory.grid))
        self.inputs["territory"].current(int(territory.hexagon))
        self.inputs["wrap"].set(territory.wrap)
        self.put(width=territory.width, height=territory.height, seed=conditions.seed, cell_size=conditions.cell_size)
        self._draw_neighbors(territory.grid)

    def _draw_neighbors(self, grid: Grid) -> None:
        size, is_hex = px(self, 36), grid is Grid.HEX
        corners, turn, reach = (6, 0, 0.54) if is_hex else (4, 0.5, 0.66)
        self.neighbors.delete("all")
        for number, (dx, dy) in enumerate(((0, 0), *grid.neighbors)):
            x = px(self, 65) + size * dx * (math.sqrt(3) / 2 if is_hex else 1)
            y = px(self, 56) + size * (dy - dx / 2 * is_hex)
            angles = [2 * math.pi * (corner + turn) / corners for corner in range(corners)]
            outline = [(x + size * reach * math.cos(a), y + size * reach * math.sin(a)) for a in angles]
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

    def _check(self) -> None:
        """Counts that are impossible are explained, and not taken."""
        fate = Fate(*(frozenset(n for n in range(9) if self._ticks[row, n].get()) for row in ("Birth", "Death")))
        if not fate.impossibilities(self.conditions.territory.grid):
            self.lab.change(replace(self.conditions, fate=fate))
        self._explain(fate)

    def _explain(self, fate: Fate) -> None:
        grid = self.conditions.territory.grid
        impossible, remarks = fate.impossibilities(grid), fate.remarks(grid)
        lines = [*impossible, "nothing is changed until that is mended"] if impossible else remarks
        tone = "Error" if impossible else "Warning" if remarks else "Help"
        text = "\n".join(map(sentence, lines or ["check: these counts are possible, and none conflict"]))
        self.verdict.configure(text=text, style=f"{tone}.TLabel")

    def show(self) -> None:
        fate = self.conditions.fate
        for (row, count), tick in self._ticks.items():
            tick.set(count in (fate.birth if row == "Birth" else fate.death))
        self._explain(fate)
