"""A board whose work follows the cells that change, and whose memory follows those that are not empty."""

import hashlib
from collections.abc import Sequence

import numpy as np

from lifesaver.engine.bitboard.kernels.words import Words
from lifesaver.engine.cells import Box, Cells, Ints, blank, check_size
from lifesaver.engine.cells.density import Density
from lifesaver.engine.cells.sparse import CELLS_PER_RUN, SparseCells, check_span
from lifesaver.engine.tables.next_states import MEMO_BITS, Lookup
from lifesaver.engine.tables.stepping import (
    FIRST_KIND,
    IS_CHANGEABLE,
    IS_COUNTED,
    IS_EMPTY,
    IS_FATED,
    OWN_CELLS,
    STIRS,
    run,
)
from lifesaver.engine.tables.tile_store import FEWEST_TILES, TileStore
from lifesaver.engine.tables.tiles import AWAKE, CHANGES, DONE, DUE, HASH, OPEN, POPULATION, SIDE, STAGE
from lifesaver.engine.tables.transition import CELL, INPUTS, Table, Transition
from lifesaver.engine.topology import ENDLESS, Topology
from lifesaver.engine.universe import BATCH, BatchedBoard

STEP_SECONDS, TILE_SECONDS, CHANGE_SECONDS, LINK_SECONDS = 0.3e-6, 50e-9, 8e-9, 2e-9
LARGEST_ARRAY = 2**26
MOST_TILES_FOR_A_LIVE_ONE = 12  # With more, the empty ones that a traveler has left behind are dropped.
EVERYWHERE = Topology.plane(ENDLESS, ENDLESS).box
_KEYS = np.frombuffer(bytearray(hashlib.shake_128().digest(8 * 64)), np.uint64) | np.uint64(1)


def _lookup(transition: Transition) -> Lookup:
    outputs = transition.outputs if isinstance(transition, Table) else np.zeros(0, np.uint8)
    places = [4 * (dy + 1) + dx + 1 for dx, dy in map(INPUTS.__getitem__, transition.order)]
    lower_mask, upper_mask = divmod(sum(0xFF << 8 * place for place in places), 2**64)
    memo = np.zeros(2 << MEMO_BITS, np.uint64)
    return Lookup(transition.entries, outputs, np.array(places), transition.states, upper_mask, lower_mask, memo)


def _traits(transition: Transition, counted: Sequence[int]) -> Words:
    states, kinds = np.arange(transition.states), np.array(transition.kinds, np.uint64)
    flags = np.isin(states, counted) * IS_COUNTED | transition.changeable * IS_CHANGEABLE | (states == 0) * IS_EMPTY
    fates = np.array([state if fate is None else fate for state, fate in enumerate(transition.fates)], np.uint64)
    is_fated = fates != states
    # Where every signal is gone after one generation, and nothing else changes of itself, as in WireWorld, only the
    # coming of a signal needs to wake anything.
    alone = transition.next_states(np.where(np.array(transition.order)[:, None] == CELL, states, 0).astype(np.uint8))
    is_fleeting = not kinds[fates[kinds > 0]].any() and is_fated[alone != states].all()
    stirs = (kinds > 0) | (not is_fleeting)
    flags |= is_fated * IS_FATED | stirs * STIRS
    return np.asarray(kinds * FIRST_KIND | fates << np.uint64(8) | flags, np.uint64)


class TableBoard(BatchedBoard):
    """Only the `counted` states add to the population. A rule that fills empty space needs a finite board."""

    def __init__(
        self,
        transition: Transition,
        counted: Sequence[int],
        topology: Topology | None = None,
        usable: Cells | None = None,
    ) -> None:
        self.generation = 0
        self._topology, self._usable, self._fills_space = topology, usable, transition.fills_space
        self._lookup, self._traits = _lookup(transition), _traits(transition, counted)
        self._hashes = np.zeros(BATCH, np.int64)
        self._origin = 0, 0  # The kernels count from here, so that a pattern may lie anywhere.
        if topology and topology.finite:
            check_size(topology.width, topology.height)
        self._clear()

    def _clear(self) -> None:
        self._store = TileStore(self._topology.box if self._topology else EVERYWHERE)
        self._links: Ints = np.zeros(0, np.int64)
        self._linked: Box | None = None
        self._tidy_count = FEWEST_TILES
        if self._topology and (self._fills_space or self._usable is not None):
            self._cover(self._topology.box)

    def _cover(self, board: Box) -> None:
        """Make every tile at once, to close the cells that are not usable and to have all others worked out."""
        y, x = np.nonzero(np.ones((board.height, board.width), bool) if self._usable is None else self._usable)
        found = self._store.locate(x + board.left, y + board.top)
        self._keep_linked(board)
        squares = board.squares(3)
        tile_y, tile_x = np.indices((squares.height, squares.width), np.int64).reshape(2, -1)
        self._store.locate((tile_x + squares.left) * SIDE, (tile_y + squares.top) * SIDE)
        tiles, count = self._store.tiles, self._store.count
        tiles.masks[:count, OPEN] = 0
        np.bitwise_or.at(tiles.masks[:, OPEN], found >> 6, np.uint64(1) << (found & 63).astype(np.uint64))
        tiles.masks[:count, DUE] = tiles.masks[:count, OPEN]
        awake = np.flatnonzero(tiles.masks[:count, OPEN])
        tiles.awake[: len(awake)], tiles.numbers[AWAKE] = awake, len(awake)

    def _keep_linked(self, live: Box | None) -> None:
        """Where edges join, link them as far along as a batch of generations can spread."""
        topology = self._topology
        if not topology or not topology.wraps or not live:
            return
        if self._linked and self._linked.holds(topology.spanning(live.grown(BATCH + 1))):
            return
        box = self._linked = topology.spanning(live.grown(8 * BATCH).union(self._linked or live))
        check_size(box.width, box.height)
        across, down = np.arange(box.left - 1, box.right + 1), np.arange(box.top, box.bottom)
        rows = [np.broadcast_arrays(across, y) for y in (box.top - 1, box.bottom)]
        columns = [np.broadcast_arrays(x, down) for x in (box.left - 1, box.right)]
        x, y = np.hstack([*rows, *columns]).astype(np.int64)
        source_x, source_y, exists = topology.wrapped(x, y)
        is_copy = exists & ((source_x != x) | (source_y != y))
        copies = self._store.locate(x[is_copy], y[is_copy])
        self._links = np.column_stack((copies, self._store.locate(source_x[is_copy], source_y[is_copy])))

    def _run(self, generations: int, traits: Words) -> None:
        self._store.tiles.numbers[DONE] = 0
        tables = traits, _KEYS, self._links, self._hashes
        while not run(self._store.tiles, self._lookup, *tables, generations):
            self._store.grow()

    def fingerprints(self, generations: int, *, rough: bool = False) -> list[int]:
        if not self._topology or not self._topology.finite:
            self._drop_empty_tiles()
            self._keep_linked(self.bounds if self._topology else None)
        self._run(generations, self._traits)
        self.generation += generations
        return list(self._hashes[:generations].tolist())

    def _drop_empty_tiles(self) -> None:
        store = self._store
        if store.count > 2 * self._tidy_count:
            if store.count > MOST_TILES_FOR_A_LIVE_ONE * np.count_nonzero(store.live):
                self._clear()
                self._store.locate(*store.points())
                self._apply_staged(store.bounds())
            self._tidy_count = max(self._store.count, FEWEST_TILES)

    def put(self, cells: SparseCells) -> None:
        if self._topology and cells.bounds and not self._topology.box.holds(cells.bounds):
            cells = cells.within(self._topology.box)
        if self._topology and self._usable is not None:
            board = self._topology.box
            cells = SparseCells.of(cells.read(board) * (self._usable > 0), board.left, board.top)
        if not (box := cells.bounds):
            return
        if not self._topology and self._store.count == 1:
            self._origin = box.left, box.top
        whole = box.union(self.bounds or box)
        check_span(whole.union(Box(*self._origin, 1, 1)))
        check_size(cells.population, 1)
        inner = self._inner(box)
        for runs in cells.run_batches():
            x, y, states = runs.moved(inner.left, inner.top).points()
            self._store.locate(x, y, np.minimum(states, len(self._traits) - 1, dtype=np.uint8))
        self._apply_staged(whole)

    def _apply_staged(self, live: Box | None) -> None:
        self._keep_linked(live)
        changes = self.changes
        self._store.tiles.numbers[STAGE] = OWN_CELLS
        self._run(1, self._traits | STIRS)
        self._store.tiles.numbers[CHANGES] = changes

    def _inner(self, box: Box) -> Box:
        return box.moved(-self._origin[0], -self._origin[1])

    @property
    def changes(self) -> int:
        return int(self._store.tiles.numbers[CHANGES])

    @property
    def population(self) -> int:
        return int(self._store.tiles.numbers[POPULATION])

    @property
    def step_seconds(self) -> float:
        awake = int(self._store.tiles.numbers[AWAKE])
        return STEP_SECONDS + awake * TILE_SECONDS + self.changes * CHANGE_SECONDS + len(self._links) * LINK_SECONDS

    @property
    def bounds(self) -> Box | None:
        live = self._store.bounds()
        return live and live.moved(*self._origin)

    @property
    def box(self) -> Box:
        if self._topology and self._topology.finite:
            return self._topology.box
        live = self.bounds or Box(0, 0, 0, 0)
        return self._topology.spanning(live) if self._topology else live

    def read(self, box: Box, level: int = 0) -> Cells:
        if level:
            density = Density(box, level)
            if (live := self.bounds) and (squares := density.part_over(live)):
                self._store.count_into(squares, self._inner(squares.cells))
            return density.shares()
        states = blank(box.width, box.height)
        if self._inner(box).overlap(EVERYWHERE):
            self._store.read_into(states, self._inner(box))
        return states

    def cells(self) -> SparseCells:
        live = self.bounds
        if live and live.area <= min(self._store.count * 4 * CELLS_PER_RUN, LARGEST_ARRAY):
            return SparseCells.of(self.read(live), live.left, live.top)
        return SparseCells.of_points(*self._store.points()).moved(*self._origin)

    def snapshot(self) -> SparseCells:
        return self.cells()

    def differences(self, snapshot: SparseCells) -> int:
        return self.cells().differences(snapshot).population

    def fingerprint(self, *, rough: bool = False) -> int:
        return int(self._store.tiles.numbers[HASH])
