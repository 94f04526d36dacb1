"""What the mouse does on the board."""

from collections.abc import Callable
from dataclasses import dataclass

from lifesaver.editing.navigation import cells_along
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.lattice import Cell, Lattice, Point


@dataclass(frozen=True)
class Pointer:
    lattice: Lattice
    point: Point  # In the plane.
    zoom: float
    right: bool  # Whether it is the right button that is down.

    @property
    def cell(self) -> Cell:
        return self.lattice.cell_at(self.point)


class Tool:
    """This one leaves the mouse to the view, which pans."""

    hint = "Drag to pan. The wheel zooms."
    cursor = "fleur"
    pans = True
    erasing = False

    def press(self, pointer: Pointer) -> None:
        pass

    def drag(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def hover(self, pointer: Pointer) -> bool:
        """Returns whether the picture has changed."""
        return False

    def floating(self) -> SparseCells | None:
        """Cells to show that are not yet on the board."""
        return None

    def lifted(self) -> SparseCells | None:
        """Cells of the board that will be gone when the floating ones are put down."""
        return None

    def outline(self) -> Box | None:
        return None


class Pencil(Tool):
    """The left button draws and the right erases. A whole stroke is one step to undo."""

    hint = "The left button draws and the right erases. Shift+drag pans."
    cursor, pans = "crosshair", False

    def __init__(self, paint: Callable[[list[Cell], bool], object], refuse: Callable[[str], object]) -> None:
        """`paint` takes a stroke, and whether it erases."""
        self._paint, self._refuse = paint, refuse
        self._stroke: dict[Cell, None] = {}
        self._last: Point = 0, 0

    def press(self, pointer: Pointer) -> None:
        if pointer.zoom < 1:
            self._refuse("Zoom in to draw.")
        else:
            self._stroke, self._last, self.erasing = {pointer.cell: None}, pointer.point, pointer.right

    def drag(self, pointer: Pointer) -> None:
        if self._stroke and pointer.zoom >= 1:
            self._stroke |= dict.fromkeys(cells_along(pointer.lattice, self._last, pointer.point))
            self._last = pointer.point

    def release(self, pointer: Pointer) -> None:
        stroke, self._stroke = list(self._stroke), {}
        if stroke:
            self._paint(stroke, self.erasing)

    def floating(self) -> SparseCells | None:
        return SparseCells.of_points(*zip(*self._stroke, strict=True)) if self._stroke else None


class Inspector(Tool):
    hint = "Click a cell to inspect it. Shift+drag pans."
    cursor, pans = "crosshair", False

    def __init__(self, picked: Callable[[Cell], object], shown: Callable[[], Cell]) -> None:
        self._picked, self._shown = picked, shown

    def press(self, pointer: Pointer) -> None:
        self._picked(pointer.cell)

    drag = press

    def outline(self) -> Box:
        return Box(*self._shown(), 1, 1)
