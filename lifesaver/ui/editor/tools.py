"""The editor's own tools: one selects and moves, and the other places a stamp."""

from collections.abc import Callable

from lifesaver.editing.operations import Block, box_between
from lifesaver.editing.pattern_session import PatternSession
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.rules.lattice import Cell
from lifesaver.ui.board.tools import Pointer, Tool
from lifesaver.ui.prompts import Action

Drop = Callable[[Block, Box | None], object]  # It takes the block, and the box that this was lifted from.


class Selector(Tool):
    """A drag from inside the selection moves it. Any other makes a new one."""

    hint = "Drag to select, and drag the selection to move it. The right button brings the stamps."
    cursor, pans = "tcross", False

    def __init__(self, session: PatternSession, drop: Drop, pop_up: Callable[[Cell], object]) -> None:
        self._session, self._drop, self._pop_up = session, drop, pop_up
        self._anchor: Cell = 0, 0
        self._rectangle: Box | None = None
        self._lifted: Block | None = None
        self._carried: Block | None = None

    def press(self, pointer: Pointer) -> None:
        self._anchor, selection = pointer.cell, self._session.selection
        self._rectangle = self._lifted = self._carried = None
        if selection and selection.holds(Box(*pointer.cell, 1, 1)):
            self._lifted = Block(self._session.part(selection), selection)

    def drag(self, pointer: Pointer) -> None:
        if pointer.right:
            return
        if self._lifted:
            self._carried = self._lifted.moved(pointer.cell[0] - self._anchor[0], pointer.cell[1] - self._anchor[1])
        elif self._rectangle or pointer.cell != self._anchor:
            self._rectangle = box_between(self._anchor, pointer.cell)

    def release(self, pointer: Pointer) -> None:
        rectangle, lifted, carried = self._rectangle, self._lifted, self._carried
        self._rectangle = self._lifted = self._carried = None
        if pointer.right:
            self._pop_up(pointer.cell)
        elif lifted and carried:
            self._drop(carried, lifted.box)
        elif not lifted:
            self._session.select(rectangle)

    def floating(self) -> SparseCells | None:
        return self._carried.cells if self._carried else None

    def lifted(self) -> SparseCells | None:
        return self._lifted.cells if self._lifted and self._carried else None

    def outline(self) -> Box | None:
        return self._carried.box if self._carried else self._rectangle


class Placer(Tool):
    """A block follows the pointer. The left button puts it down, and the right puts it away."""

    hint = "Click or Enter puts it down. Arrows nudge it, X turns it, M mirrors it, and Escape puts it away."
    cursor, pans = "crosshair", False

    def __init__(self, block: Block, source: Box | None, drop: Drop, done: Action) -> None:
        self.block, self._source = block, source
        self._lifted = block.cells if source else None
        self._drop, self._done = drop, done
        self._pointed: Cell | None = None

    def hover(self, pointer: Pointer) -> bool:
        """A nudge holds until the pointer leaves its cell."""
        if pointer.cell == self._pointed:
            return False
        self._pointed = pointer.cell
        self.block = self.block.centered_on(pointer.cell)
        return True

    def press(self, pointer: Pointer) -> None:
        self.hover(pointer)

    drag = press

    def release(self, pointer: Pointer) -> None:
        if pointer.right:
            self._done()
        else:
            self.put_down()

    def put_down(self) -> None:
        self._done()
        self._drop(self.block, self._source)

    def floating(self) -> SparseCells:
        return self.block.cells

    def lifted(self) -> SparseCells | None:
        return self._lifted

    def outline(self) -> Box | None:
        return self.block.box if self._source else None
