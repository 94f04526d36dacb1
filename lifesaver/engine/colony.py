"""A pattern's life in its own coordinates, on a bounded board or on one that grows with it."""

from collections.abc import Callable

from lifesaver.engine.board import WORD_BITS, AnyBoard, Board
from lifesaver.engine.cells import MAX_CELLS, Box, Cells, blank
from lifesaver.engine.cycles import CycleFinder, Status, status_of
from lifesaver.engine.rule import Bounds, Rule
from lifesaver.errors import LifesaverError

MARGIN = 64
TIGHT_MARGIN = 16


def bounds_box(bounds: Bounds) -> Box:
    """Where a bounded board lies: around the origin, as in Golly."""
    return Box(-(bounds.width // 2), -(bounds.height // 2), bounds.width, bounds.height)


class Colony:
    def __init__(
        self,
        cells: Cells,
        left: int,
        top: int,
        rule: Rule,
        bounds: Bounds | None = None,
        max_age: int = 0,
        new_board: Callable[..., AnyBoard] = Board,
    ) -> None:
        box = Box(left, top, cells.shape[1], cells.shape[0])
        self.bounds = bounds
        self.frame = bounds_box(bounds) if bounds else _roomy(box)
        if cells.size and box.overlap(self.frame) != box:
            raise LifesaverError(
                f"the pattern's size of {box.width}×{box.height} does not fit "
                f"a board of {self.frame.width}×{self.frame.height}; give a larger size"
            )
        wrap = bool(bounds and bounds.wrap)
        self.board = new_board(self.frame.width, self.frame.height, rule, wrap=wrap, max_age=max_age)
        self.board.place(cells, left - self.frame.left, top - self.frame.top)
        self._safe_steps = 0
        self._watch_anew()

    def _watch_anew(self) -> None:
        self._cycles = CycleFinder()
        self._cycles.observe(self.board.fingerprint())

    @property
    def status(self) -> Status:
        return status_of(self.board, self._cycles.period)

    @property
    def period(self) -> int | None:
        return {Status.STEADY: 1, Status.PERIODIC: self._cycles.period}.get(self.status)

    @property
    def repeats(self) -> bool:
        """Whether it has been seen to come back to an earlier state, be that empty, steady or periodic."""
        return self._cycles.period is not None

    def step(self, generations: int = 1) -> None:
        """Run on. Once the board repeats, whole periods cost nothing."""
        while generations and not self._cycles.period:
            self._make_room()
            self.board.step()
            self._cycles.observe(self.board.fingerprint())
            generations -= 1
        if generations and (period := self._cycles.period):
            self.board.step(generations % period)
            self.board.generation += generations - generations % period

    def _make_room(self) -> None:
        """Life spreads by at most a cell a generation, so the margin says when to look again."""
        if self.bounds:
            return
        if self._safe_steps <= 0:
            if self._margin() < TIGHT_MARGIN and (live := self.board.live_box()):
                frame = _roomy(live)
                slack = frame.left % WORD_BITS
                frame = Box(frame.left - slack, frame.top, frame.width + slack, frame.height)
                self.board = self.board.reframed(frame)
                self.frame = frame.moved(self.frame.left, self.frame.top)
                self._watch_anew()
            self._safe_steps = self._margin()
        self._safe_steps -= 1

    def _margin(self) -> int:
        live, board = self.board.live_box(), self.board
        return min(live.left, live.top, board.width - live.right, board.height - live.bottom) if live else MARGIN

    def live_box(self) -> Box | None:
        live = self.board.live_box()
        return live and live.moved(self.frame.left, self.frame.top)

    def cells(self, box: Box) -> Cells:
        """The cells in any box; beyond the board they are dead."""
        cells = blank(box.width, box.height)
        if shared := box.overlap(self.frame):
            seen = self.board.cells(shared.moved(-self.frame.left, -self.frame.top))
            cells[shared.moved(-box.left, -box.top).slices] = seen
        return cells


def _roomy(box: Box) -> Box:
    """The box with room to grow, though with little where more would pass the limit."""
    frame = box.grown(MARGIN + min(max(box.width, box.height) // 8, 4 * MARGIN))
    return frame if (frame.width + WORD_BITS) * frame.height <= MAX_CELLS else box.grown(2 * TIGHT_MARGIN)
