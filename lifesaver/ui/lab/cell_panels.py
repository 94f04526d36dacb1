"""The panels that put things into cells: one at a time, at random, or by lattice."""

from dataclasses import replace

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import SEXES, STAGES, STATES
from lifesaver.ecosystem.files.columns import COORDINATE, GENERATION, LEVEL, TIMER, parse_probability
from lifesaver.ecosystem.fills import LATTICE_NUMBERS, LatticeFill, RandomFill
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.errors import LifesaverError
from lifesaver.rules.lattice import Cell
from lifesaver.ui.lab.panel import Panel
from lifesaver.ui.toolkit import px

BY_CHANCE, FIRST_STAGE = "by chance", "first"


class OccupantPanel(Panel):
    def build_occupant(self) -> None:
        self.menus("State", state=STATES)
        self.inputs["state"].current(kernels.INHABITED)
        self.menus("Species", species=[])
        self.menus("Sex, stage", sex=[BY_CHANCE, *SEXES], stage=[FIRST_STAGE, *STAGES])
        self.entries("Poison level", level=5)

    def show(self) -> None:
        self.offer("species", self.species_names())

    def occupant(self) -> Occupant:
        state, sex, stage = (self.inputs[name].get() for name in ("state", "sex", "stage"))
        return Occupant(
            state=STATES.index(state),
            species=self.inputs["species"].current(),
            sex=None if sex == BY_CHANCE else SEXES.index(sex),
            stage=None if stage == FIRST_STAGE else STAGES.index(stage),
            born=self.session.generation,
            level=self.value("level", LEVEL.parse) if state == STATES[kernels.POISONED] else 1,
        )


class FillPanel(OccupantPanel):
    title = "Draw and scatter"
    intro = "The left button draws what is chosen here, and the right erases. Scatter lays it over the board by chance."

    def build(self) -> None:
        self.build_occupant()
        self.entries("Probability", self._scatter, probability="30%")
        self.actions({"Scatter": self._scatter})

    def ink(self) -> int:
        coin = int(np.random.default_rng().integers(2))
        return self.occupant().word(self.conditions, coin)

    def _scatter(self) -> None:
        self.session.fill([RandomFill(self.value("probability", parse_probability), self.occupant())])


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
        self.session.fill([LatticeFill(**numbers, occupant=self.occupant())])


class CellPanel(OccupantPanel):
    title = "Cell"
    intro = "Click a cell to see what is in it. Zoom in to see each organism's sex."

    def build(self) -> None:
        self.position: Cell = 0, 0
        self.entries("x, y", lambda: self.pick(self._typed_position()), x=0, y=0)
        self.build_occupant()
        self.entries("Born", self.apply, born=0)
        self.entries("Remaining", self.apply, remaining=-1)
        self.traits = self.note("")
        self.traits.pack(fill="x", pady=px(self, 4))
        self.actions({"Apply": self.apply})

    def _is_inside(self, position: Cell) -> bool:
        region = self.conditions.region
        return region.holds(region.place(*position))

    def pick(self, position: Cell) -> None:
        """What was typed for the cell before is applied to that one."""
        self.put_position()
        if self._is_inside(position) and self.apply_typed():
            self.position = position
            self.drop_typed()
            self.session.notify()

    def put_position(self) -> None:
        for axis, value in zip("xy", self.position, strict=True):
            self.type_in(axis, value)

    def _typed_position(self) -> Cell:
        position = self.value("x", COORDINATE.parse), self.value("y", COORDINATE.parse)
        if not self._is_inside(position):
            raise LifesaverError("that position is outside the territory")
        return position

    def drop_typed(self) -> None:
        self.put_position()
        super().drop_typed()

    def show(self) -> None:
        super().show()
        column, row = self.conditions.region.place(*self.position)
        there = Occupant.of(int(self.session.cells[row, column]) if self._is_inside(self.position) else 0)
        self.put(state=STATES[there.state], species=self.species_names()[there.species])
        if there.state == kernels.INHABITED:
            self.put(sex=SEXES[there.sex or 0], stage=STAGES[there.stage or 0])
            self.put(born=there.born, remaining=there.remaining or -1)
            productivity = "productive, so it can be a parent" if there.is_productive else "sterile"
            activity = "active, so it can hunt" if there.is_active else "passive"
            self.traits.configure(text=f"Productivity: {productivity}\nActivity: {activity}")
        else:
            self.put(sex=BY_CHANCE, stage=FIRST_STAGE, born=self.session.generation, remaining=-1, level=there.level)
            self.traits.configure(text="Productivity: none\nActivity: none")

    def apply(self) -> None:
        position = self._typed_position()
        born, remaining = self.value("born", GENERATION.parse), self.value("remaining", TIMER.parse)
        occupant = replace(self.occupant(), born=born, remaining=remaining if remaining > 0 else None)
        column, row = self.conditions.region.place(*position)
        cells = self.session.cells.copy()
        cells[row, column] = occupant.word(self.conditions)
        self.position = position
        self.session.place_by_hand(cells)
        self.drop_typed()
