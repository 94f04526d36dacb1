"""A board without bounds, or a tube: fixed boards that follow the cells, one for each clump far from the rest.

The boards never overlap, and each keeps a margin of empty cells, so that none needs to know of another.
"""

from functools import reduce

import numpy as np

from lifesaver.engine.bitboard.bit_board import BitBoard
from lifesaver.engine.bitboard.clumps import BOARD_OVERHEAD, clumps_of
from lifesaver.engine.bitboard.kernels.words import WORD_BITS, Words
from lifesaver.engine.bitboard.steppers import Transition
from lifesaver.engine.cells import MAX_CELLS, Box, Cells, blank, check_size
from lifesaver.engine.cells.density import Density
from lifesaver.engine.cells.runs import Runs
from lifesaver.engine.cells.sparse import SparseCells, check_span
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import BatchedBoard
from lifesaver.errors import LifesaverError

MARGIN = 64  # Around the cells of a new board.
TIGHT_MARGIN = 16  # A board with less is replaced.
LOOK_EVERY = 16  # Steps.
STEP_OVERHEAD_SECONDS = 0.5e-6  # For the whole, and again for each board.
MOST_SCATTERED_CELLS = 2**24  # With more, a pattern is not searched for clumps.

Snapshot = list[tuple[Box, Words]]


class GrowingBoard(BatchedBoard):
    def __init__(self, transition: Transition, tube: Topology | None = None) -> None:
        self.generation = 0
        self._transition, self._tube = transition, tube
        self._margin = max(MARGIN, 4 * transition.reach)
        self._tight_margin = max(TIGHT_MARGIN, 2 * transition.reach)
        self._steps = 0  # Unlike `generation`, nobody else sets it.
        self._rebuilds = 0
        self._boards: dict[BitBoard, int] = {}  # Each with the step at which to look at its margin again.
        self._origin: int | None = None  # All boards begin whole words from this x.

    @property
    def box(self) -> Box:
        boxes = [board.box for board in self._boards]
        return reduce(Box.union, boxes) if boxes else Box(0, 0, 0, 0).grown(self._margin)

    @property
    def step_seconds(self) -> float:
        return STEP_OVERHEAD_SECONDS + sum(STEP_OVERHEAD_SECONDS + board.step_seconds for board in self._boards)

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        marks: list[int] = []
        while left := generations - len(marks):
            steps = min([left, *(next_look - self._steps for next_look in self._boards.values())])
            of_boards = [board.fingerprints(steps, rough=rough) for board in self._boards]
            marks += map(hash, zip([self._rebuilds] * steps, *of_boards, strict=True))
            self._steps += steps
            self.generation += steps
            if due := [board for board, next_look in self._boards.items() if next_look <= self._steps]:
                self._keep_margins(due)
                marks[-1] = self.fingerprint(rough=rough)
        return marks

    def _keep_margins(self, boards: list[BitBoard]) -> None:
        tight = []
        for board in boards:
            margin = self._margin_of(board.box, board.bounds)
            if margin < self._tight_margin:
                tight.append(board)
            else:
                self._boards[board] = self._next_look(margin)
        if tight:
            self._rebuild(tight, [clump for board in tight for clump in self._clumps_on(board)])

    def _next_look(self, margin: int) -> int:
        """A little before the cells can have crossed it, if that lets all boards run longer batches together."""
        latest = self._steps + margin // self._transition.reach
        shared = latest - latest % LOOK_EVERY
        return shared if shared > self._steps else latest

    def _margin_of(self, frame: Box, live: Box | None) -> int:
        """The distance from the cells to the nearest edge that is no edge of the world."""
        if live is None:
            return self._margin
        margins = []
        if not (self._tube and self._tube.width):
            margins += [live.left - frame.left, frame.right - live.right]
        if not (self._tube and self._tube.height):
            margins += [live.top - frame.top, frame.bottom - live.bottom]
        return min(margins)

    def _clumps_on(self, board: BitBoard) -> list[Box]:
        live = board.bounds
        if live is None:
            return []
        if live.area <= BOARD_OVERHEAD:
            return [live]
        clumps = clumps_of(board.occupied_words(), 4 * self._margin)
        placed = [clump.moved(board.box.left, board.box.top).overlap(live) for clump in clumps]
        return [clump for clump in placed if clump]

    def _rebuild(self, replaced: list[BitBoard], clumps: list[Box]) -> list[BitBoard]:
        """Make boards for these clumps in place of some, and of any others that would be in the way."""
        kept = {board: live for board in self._boards if board not in replaced and (live := board.bounds)}
        frames: dict[Box, Box] = {}  # Each with the clump that it is for.
        for clump in clumps:
            frame = self._frame_for(clump)
            while in_the_way := _take_overlapping(frame, frames, kept):
                clump = reduce(Box.union, in_the_way, clump)
                frame = self._frame_for(clump)
            frames[frame] = clump
        _check_total_size([*frames, *(board.box for board in kept)])

        phase = self._steps % len(self._transition.steppers)
        sources = [board for board in self._boards if board not in kept]
        boards = {board: self._boards[board] for board in kept}
        for frame, clump in frames.items():
            board = BitBoard(frame, self._transition, self._tube, phase)
            for source in sources:
                board.copy_from(source)
            boards[board] = self._next_look(self._margin_of(frame, clump))
        self._boards = boards
        self._rebuilds += 1
        return [board for board in boards if board not in kept]

    def _frame_for(self, clump: Box) -> Box:
        """The box with room to grow, though with little where more would pass the limit."""
        room = self._margin + min(max(clump.width, clump.height) // 8, 4 * MARGIN)
        frame = clump.grown(room)
        if (frame.width + WORD_BITS) * frame.height > MAX_CELLS:
            frame = clump.grown(2 * self._tight_margin)
        if self._tube:
            frame = self._tube.spanning(frame)
        if self._origin is None:
            self._origin = frame.left
        slack = (frame.left - self._origin) % WORD_BITS
        return Box(frame.left - slack, frame.top, frame.width + slack, frame.height)

    def put(self, cells: SparseCells) -> None:
        if self._tube:
            cells = cells.within(self._tube.box)
        bounds = cells.bounds
        if bounds is None:
            return
        clumps = [bounds]
        if bounds.area > BOARD_OVERHEAD and cells.population <= min(bounds.area // 64, MOST_SCATTERED_CELLS):
            check_span(bounds)
            clumps = [clump.moved(bounds.left, bounds.top) for clump in clumps_of(cells.runs(), 4 * self._margin)]
        for board in self._rebuild([], clumps):
            board.put(cells)

    @property
    def population(self) -> int:
        return sum(board.population for board in self._boards)

    @property
    def bounds(self) -> Box | None:
        boxes = [live for board in self._boards if (live := board.bounds)]
        return reduce(Box.union, boxes) if boxes else None

    def read(self, box: Box, level: int = 0) -> Cells:
        if level:
            density = Density(box, level)
            for board in self._boards:
                board.count_into(density)
            return density.shares()
        cells = blank(box.width, box.height)
        for board in self._boards:
            board.read_into(cells, box)
        return cells

    def cells(self) -> SparseCells:
        if len(self._boards) == 1:
            return next(iter(self._boards)).cells()
        box = self.box
        parts = [board.runs().moved(board.box.left - box.left, board.box.top - box.top) for board in self._boards]
        return SparseCells.of_runs(Runs.chained(parts).in_order(), box.left, box.top)

    @property
    def changes(self) -> int:
        return sum(board.changes for board in self._boards)

    def snapshot(self) -> Snapshot:
        return [board.live_words(self._origin or 0) for board in self._boards]

    def differences(self, snapshot: Snapshot) -> int:
        now = self.snapshot()
        total = sum(_count(words) for _, words in now + snapshot)
        for box, words in now:
            for old_box, old_words in snapshot:
                if shared := box.overlap(old_box):
                    here = words[shared.moved(-box.left, -box.top).slices]
                    there = old_words[shared.moved(-old_box.left, -old_box.top).slices]
                    total -= 2 * _count(here & there)
        return total

    def fingerprint(self, *, rough: bool = False) -> int:
        """The hash changes when the boards are replaced, which soon stops for a pattern that repeats."""
        return hash((self._rebuilds, *(board.fingerprint(rough=rough) for board in self._boards)))


def _take_overlapping(frame: Box, frames: dict[Box, Box], boards: dict[BitBoard, Box]) -> list[Box]:
    """Remove the frames and the boards that overlap `frame`, and give the boxes of their cells."""
    clumps = [frames.pop(other) for other in list(frames) if other.overlap(frame)]
    return clumps + [boards.pop(board) for board in list(boards) if board.box.overlap(frame)]


def _check_total_size(frames: list[Box]) -> None:
    for frame in frames:
        check_size(frame.width, frame.height)
    total = sum(frame.area for frame in frames)
    if total > MAX_CELLS:
        raise LifesaverError(f"a size of {total:,} cells in all is past the board limit of 2^28 cells")


def _count(words: Words) -> int:
    return int(np.bitwise_count(words).sum())
