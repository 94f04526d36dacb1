"""What a session's cells live under: a rule on some board, or an ecosystem's conditions."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import numpy as np

from lifesaver.ecosystem.appearance import ecosystem_coloring
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.conditions import MOST_SPECIES, Conditions, Fate
from lifesaver.ecosystem.fills import Fill
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import census
from lifesaver.engine.cells import Box, Cells, blank
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board, Readable, Universe
from lifesaver.paint.color.colorings import Coloring, coloring_for, own_states
from lifesaver.paint.look import Look
from lifesaver.rules.algorithms import suits_hashlife
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.lattice import Lattice, Rect
from lifesaver.rules.rule import Rule

DEFAULT_SIZE = 160, 100


class Stored(Protocol):
    """Cells in a form that never changes."""

    @property
    def nbytes(self) -> int: ...

    def same_as(self, other: Any) -> bool: ...


class World(Protocol):
    @property
    def lattice(self) -> Lattice: ...

    @property
    def ground(self) -> Readable:
        """A picture with a cell wherever one can live."""

    @property
    def whole_board(self) -> Rect:
        """What to show when there is nothing else to look at."""

    def board(self, cells: Any, generation: int) -> Board: ...

    def cells_of(self, universe: Any) -> Any: ...

    def store(self, cells: Any) -> Stored: ...

    def restore(self, stored: Any) -> Any: ...

    def census(self, universe: Any) -> tuple[int, ...]:
        """A count for each line of the population chart."""

    def lines(self) -> dict[int, str]:
        """The chart's lines, in the order of the census: each one's number, which stays with it, and its color."""

    def coloring(self, look: Look) -> Coloring: ...


@dataclass(frozen=True)
class FilledBox:
    """Every cell of a box, or of the whole plane."""

    box: Box | None

    def read(self, box: Box, level: int = 0) -> Cells:
        cells = blank(box.width, box.height)
        filled = self.box.squares(level) if self.box else box
        if shared := filled.overlap(box):
            cells[shared.moved(-box.left, -box.top).slices] = 255 if level else 1
        return cells


@dataclass(frozen=True)
class LifeWorld:
    rule: Rule = CONWAY
    topology: Topology | None = None

    @property
    def lattice(self) -> Lattice:
        return self.rule.lattice

    @property
    def ground(self) -> Readable:
        return FilledBox(self.topology.box if self.topology else None)

    @property
    def fill_box(self) -> Box:
        """What Fill and Reset cover: the board, but only a part of an axis that has no end."""
        width, height = (self.topology.width, self.topology.height) if self.topology else (0, 0)
        return Topology.plane(width or DEFAULT_SIZE[0], height or DEFAULT_SIZE[1]).box

    @property
    def whole_board(self) -> Rect:
        return self.lattice.rect_of(self.fill_box)

    def leaps(self, cells: SparseCells | Universe, stride: int = 1) -> bool:
        return suits_hashlife(self.rule, self.topology, cells, stride=stride, edited=True)

    def board(self, cells: SparseCells, generation: int) -> Board:
        board = self.rule.universe(self.topology, first_generation=generation)
        board.put(cells)
        return board

    def cells_of(self, universe: Universe) -> SparseCells:
        return universe.cells()

    def store(self, cells: SparseCells) -> SparseCells:
        return cells

    def restore(self, stored: SparseCells) -> SparseCells:
        return stored

    def census(self, universe: Universe) -> tuple[int, ...]:
        return (universe.population,)

    def lines(self) -> dict[int, str]:
        return {0: "#4fd6ff"}

    def coloring(self, look: Look) -> Coloring:
        """A rule's own states get the whole palette, so that they can be told apart."""
        colors = self.rule.colors
        if colors.own:
            return own_states(replace(look, coloring="age"), colors._replace(drift=0))
        return coloring_for(look, self.rule)


@dataclass(frozen=True)
class Compressed:
    data: bytes

    @property
    def nbytes(self) -> int:
        return len(self.data)

    def same_as(self, other: "Compressed") -> bool:
        return self == other


@dataclass(frozen=True)
class EcosystemWorld:
    """An ecosystem's cells are an array of words, in the region's columns and rows."""

    conditions: Conditions
    fills: tuple[Fill, ...] = ()  # Those that made the board, to be saved with the conditions.
    is_drawn: bool = False  # Whether cells were also put in by hand.
    line_numbers: tuple[int, ...] = field(default=tuple(range(MOST_SPECIES)), compare=False)  # By species' index.
    widest_fate: Fate | None = field(default=None, compare=False)  # With the counts that only other grids have.

    @property
    def lattice(self) -> Lattice:
        return self.conditions.region.lattice

    @property
    def ground(self) -> Readable:
        region = self.conditions.region
        return region.in_the_plane(region.usable)

    @property
    def whole_board(self) -> Rect:
        return self.conditions.region.rect

    def blank(self) -> Words:
        return np.zeros(self.conditions.region.usable.shape, np.uint64)

    def board(self, cells: Words, generation: int) -> Board:
        return EcosystemBoard(self.conditions, cells, generation)

    def cells_of(self, universe: EcosystemBoard) -> Words:
        return universe.words()

    def store(self, cells: Words) -> Compressed:
        return Compressed(zlib.compress(cells.tobytes(), 1))

    def restore(self, stored: Compressed) -> Words:
        words = np.frombuffer(zlib.decompress(stored.data), np.uint64)
        return words.reshape(self.conditions.region.usable.shape).copy()

    def census(self, universe: EcosystemBoard) -> tuple[int, ...]:
        return census(universe.words(), len(self.conditions.species))

    def lines(self) -> dict[int, str]:
        return {line: species.color for line, species in zip(self.line_numbers, self.conditions.species, strict=False)}

    def coloring(self, look: Look) -> Coloring:
        return ecosystem_coloring(self.conditions, look)
