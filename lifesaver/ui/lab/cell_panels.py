"""The panels that put things into cells: one at a time, at random, or by lattice."""

from dataclasses import replace

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import SEXES, STAGES, STATES
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, Lattice, RandomFill
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.ecosystem.reading import COORDINATE, GENERATION, LEVEL, TIMER, parse_probability
from lifesaver.engine.rule import Cell
from lifesaver.errors import LifesaverError
from lifesaver.ui.lab.panel import Panel


class OccupantPanel(Panel):
    """Its first choice of sex and of stage leaves them to the species."""

    def build_occupant(self) -> None:
        self.menus("State", state=STATES)
        self.inputs["state"].current(kernels.INHABITED)
        self.menus("Species", species=[])
        self.menus("Sex, stage", sex=["by chance", *SEXES], stage=["first", *STAGES])
        self.entries("Poison level", level=5)

    def show(self) -> None:
        self.offer("species", self.species_names())

    def occupant(self) -> Occupant:
        state, species, sex, stage = (self.inputs[name].current() for name in ("state", "species", "sex", "stage"))
        level = self.value("level", LEVEL.parse) if state == kernels.POISONED else 1
        born = self.lab.session.generation
        return Occupant(state, species, sex - 1 if sex else None, stage - 1 if stage else None, born, level=level)


class FillPanel(OccupantPanel):
    title = "Draw and scatter"
    intro = "The left button draws what is chosen here, and the right erases. Scatter lays it over the board by chance."

    def build(self) -> None:
        self.build_occupant()
        self.entries("Probability", self._scatter, probability="30%")
        self.actions({"Scatter": self._scatter})

    def ink(self) -> int:
        return self.occupant().word(self.conditions, int(np.random.default_rng().integers(2)))

    def _scatter(self) -> None:
        self.lab.fill([RandomFill(self.value("probability", parse_probability), self.occupant())])


class LatticePanel(OccupantPanel):
    title, part = "Lattice", "Pattern"
    intro = "Fills the points C + i·U + j·V: for k = 0 the point itself, and else its neighbor number k."

    def build(self) -> None:
        self.build_occupant()
        self.entries("C: x, y", cx=0, cy=0)
        self.entries("U, V: x, y", ux=8, uy=0, vx=0, vy=8)
        self.entries("i, j: from, to", i_from=-3, i_to=3, j_from=-3, j_to=3)
        self.entries("k: from, to, by", k_from=1, k_to=4, k_step=1)
        self.actions({"Fill": self._fill})

    def _fill(self) -> None:
        numbers = {name: self.value(name, COORDINATE.parse) for name in LATTICE_NUMBERS}
        self.lab.fill([Lattice(**numbers, occupant=self.occupant())])


class CellPanel(OccupantPanel):
    title = "Cell"
    intro = "Click a cell to see what is in it. Zoom in to see each organism's sex."

    def build(self) -> None:
        self.entries("x, y", self._go, x=0, y=0)
        self.build_occupant()
        self.entries("Born", self._apply, born=0)
        self.entries("Remaining", self._apply, remaining=-1)
        self.actions({"Apply": self._apply})
        self.position = 0, 0

    @property
    def cell(self) -> Cell | None:
        place = self.conditions.territory.place(*self.position)
        return place if self.conditions.territory.holds(place) else None

    def pick(self, cell: Cell) -> None:
        if self.conditions.territory.holds(cell):
            self.position = self.conditions.territory.position(*cell)
            self.show()
            self.lab.view.refresh()

    def _typed_cell(self) -> Cell:
        cell = self.conditions.territory.place(*(self.value(axis, COORDINATE.parse) for axis in "xy"))
        if not self.conditions.territory.holds(cell):
            raise LifesaverError("that position is outside the territory")
        return cell

    def _go(self) -> None:
        self.pick(self._typed_cell())

    def show(self) -> None:
        super().show()
        self.put(x=self.position[0], y=self.position[1])
        there = Occupant.of(int(self.lab.session.cells[self.cell[::-1]]) if self.cell else 0)
        self.inputs["state"].current(there.state)
        if there.state == kernels.INHABITED:
            for name, index in (
                ("species", there.species),
                ("sex", (there.sex or 0) + 1),
                ("stage", (there.stage or 0) + 1),
            ):
                self.inputs[name].current(index)
            self.put(born=there.born, remaining=there.remaining or -1)
        else:
            for name in "sex", "stage":
                self.inputs[name].current(0)
            self.put(born=self.lab.session.generation, remaining=-1, level=there.level)

    def _apply(self) -> None:
        (column, row), remaining = self._typed_cell(), self.value("remaining", TIMER.parse)
        occupant = replace(
            self.occupant(), born=self.value("born", GENERATION.parse), remaining=remaining if remaining > 0 else None
        )
        cells = self.lab.session.cells.copy()
        cells[row, column] = occupant.word(self.conditions)
        self.position = self.conditions.territory.position(column, row)
        self.lab.session.edit(cells)
