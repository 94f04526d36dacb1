"""Where a board's cells lie in its bit planes.

A plane is a flat array of words. It holds columns that are 64 cells wide, one after another and `stride` words apart,
with cell x in bit x % 64. A halo surrounds the cells, and an empty column guards each end. So a loop without a branch
can step any stretch of words.
"""

import numpy as np

from lifesaver.engine.bitboard.kernels.planes import Links, fill_halo
from lifesaver.engine.bitboard.kernels.tiles import TILE
from lifesaver.engine.bitboard.kernels.words import WORD_BITS, Words
from lifesaver.engine.cells import Box, Cells, Ints, check_size
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.jit import BoundKernel
from lifesaver.jit.simd.vectors import LANES

LINE = 8  # Words in a cache line. A store that straddles two costs double.
MOST_WORDS = 2**25


class PlaneLayout:
    def __init__(self, width: int, height: int, halo: int) -> None:
        check_size(width, height)
        self.width, self.height, self.halo = width, height, halo
        self.words = _units(width, WORD_BITS)  # The columns that hold cells.
        self.stride = _units(height + 2 * halo, TILE) * TILE
        guard = self.stride + TILE
        halo_words = _units(halo, WORD_BITS)
        self.origin = guard + halo_words * self.stride + halo  # The word of the first cell.
        stepped = (halo_words + _units(width + halo, WORD_BITS)) * self.stride
        self.size = 2 * guard + _units(stepped, LANES * TILE) * LANES * TILE  # Tiles are woken a vector at a time.
        if self.size > MOST_WORDS:
            raise LifesaverError(f"a size of {width:,}×{height:,} is past the limit for so narrow a board")

    def planes(self, count: int) -> Words:
        return aligned_zeros(count * self.size).reshape(count, self.size)

    def rows(self, plane: Words) -> Words:
        """A view of the words that hold cells, indexed [y, x // 64]."""
        columns = plane[self.origin : self.origin + self.words * self.stride]
        return columns.reshape(self.words, self.stride)[:, : self.height].T

    def word_of(self, x: Ints, y: Ints) -> Ints:
        return self.origin + x // WORD_BITS * self.stride + y

    def bit_of(self, x: Ints, y: Ints) -> Ints:
        return self.word_of(x, y) * WORD_BITS + x % WORD_BITS

    def unpacked(self, plane: Words, box: Box) -> Cells:
        """The bits of a box that lies on the board."""
        words = self.rows(plane)[box.top : box.bottom, box.left // WORD_BITS : _units(box.right, WORD_BITS)]
        packed = words.copy().view(np.uint8)[:, box.left % WORD_BITS // 8 :]
        skip = box.left % 8
        return np.unpackbits(packed, axis=1, count=skip + box.width, bitorder="little")[:, skip:]

    def packed(self, cells: Cells, left: int) -> Words:
        """Whole rows of words, with a bit for each of `cells` that is not zero, from column `left` on."""
        if left % 8:
            cells = np.hstack((np.zeros((len(cells), left % 8), cells.dtype), cells))
        packed = np.packbits(cells, axis=1, bitorder="little")
        rows = np.zeros((len(cells), self.words * 8), np.uint8)
        rows[:, left // 8 : left // 8 + packed.shape[1]] = packed
        return rows.view(np.uint64)

    def edge_tiles(self) -> Ints:
        """The tiles that hold a cell on either side of an edge."""
        xs, ys = np.arange(-WORD_BITS, self.width + 1, WORD_BITS), np.arange(-1, self.height + 1)
        across = self.word_of(xs, np.array([[-1], [0], [self.height - 1], [self.height]]))
        down = self.word_of(np.array([[-1], [0], [self.width - 1], [self.width]]), ys)
        return np.concatenate((across.ravel(), down.ravel())) // TILE


class Halo:
    """Copies the cells that a topology puts beyond the edges of a board that covers `box`."""

    def __init__(self, layout: PlaneLayout, box: Box, topology: Topology) -> None:
        self._layout = layout
        halo, width, height = layout.halo, box.width, box.height
        self._rows = halo if topology.repeats_rows else 0
        strips = [Box(-halo, -halo, halo, height + 2 * halo), Box(width, -halo, halo, height + 2 * halo)]
        if not self._rows:
            strips += [Box(0, -halo, width, halo), Box(0, height, width, halo)]
        self._links = np.concatenate([_links(layout, box, topology, strip) for strip in strips])

    @property
    def seconds(self) -> float:
        return len(self._links) * 2e-9

    def filler(self, plane: Words) -> BoundKernel[None]:
        layout = self._layout
        return fill_halo.bound(
            plane, layout.origin, layout.stride, layout.words, layout.height, self._rows, self._links
        )


def _links(layout: PlaneLayout, box: Box, topology: Topology, strip: Box) -> Links:
    """For each bit of a strip of the halo, its place and that of the cell which it repeats."""
    y, x = np.mgrid[strip.slices].reshape(2, -1)
    source_x, source_y, exists = topology.sources(x, y, box)
    links = np.column_stack((layout.bit_of(x, y), layout.bit_of(source_x, source_y)))
    return np.asarray(links[exists], np.uint32)


def aligned_zeros(count: int) -> Words:
    """Zeros that begin on a cache line."""
    words = np.zeros(count + LINE, np.uint64)
    skip = -(words.ctypes.data // words.itemsize) % LINE
    return words[skip : skip + count]


def _units(number: int, unit: int) -> int:
    """How many it takes to hold the number."""
    return -(-number // unit)
