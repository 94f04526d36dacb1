"""The size of a bounded world and how its edges join, as the suffix of a rule in Golly gives them."""

import re
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from lifesaver.engine.cells import Box, Ints
from lifesaver.errors import LifesaverError

ENDLESS = 2**62  # The length of `Topology.box` along an axis that has no end.


class Surface(Enum):
    PLANE = "P"
    TORUS = "T"
    KLEIN_BOTTLE = "K"
    CROSS_SURFACE = "C"
    SPHERE = "S"


@dataclass(frozen=True)
class Topology:
    """A width or height of 0 has no end.

    What crosses the top or bottom edge is mirrored left for right by `twist_x`, and moved sideways by `shift_x`.
    `twist_y` and `shift_y` do the like at the left and right edges.
    """

    surface: Surface
    width: int
    height: int
    shift_x: int = 0
    shift_y: int = 0
    twist_x: bool = False
    twist_y: bool = False

    @staticmethod
    def plane(width: int, height: int) -> "Topology":
        return Topology(Surface.PLANE, width, height)

    @staticmethod
    def torus(width: int, height: int, shift_x: int = 0, shift_y: int = 0) -> "Topology":
        return Topology(Surface.TORUS, width, height, shift_x, shift_y)

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise LifesaverError(fault)

    def _fault(self) -> str:
        shifted = self.shift_x or self.shift_y
        if not self.finite and self.surface not in (Surface.PLANE, Surface.TORUS):
            return "only a plane or a torus can have a size of 0, which means no end"
        if self.surface is Surface.SPHERE and self.width != self.height:
            return "a sphere's width and height must be equal"
        if shifted and self.surface not in (Surface.TORUS, Surface.KLEIN_BOTTLE):
            return "only a torus or a Klein bottle can have a shift"
        if shifted and not self.finite:
            return "a tube cannot have a shift"
        if self.shift_x and self.shift_y:
            return "only one pair of edges can have a shift"
        return ""

    def __str__(self) -> str:
        if self.surface is Surface.SPHERE:
            return f":S{self.width}"
        across = self._side(self.width, self.twist_x, self.shift_x)
        down = self._side(self.height, self.twist_y, self.shift_y)
        return f":{self.surface.value}{across},{down}"

    def _side(self, size: int, twist: bool, shift: int) -> str:
        star = "*" if twist and self.surface is Surface.KLEIN_BOTTLE else ""
        return f"{size}{star}{shift:+}" if shift else f"{size}{star}"

    @property
    def description(self) -> str:
        if not self.finite:
            kind = "tube" if self.wraps else "strip"
            return f"an endless {kind}, {self.width or self.height:,} cells {'wide' if self.width else 'high'}"
        shift = self.shift_x or self.shift_y
        shifted = f", shifted by {shift:,}" if shift else ""
        return f"{_SURFACE_NAMES[self.surface]} of {self.width:,}×{self.height:,} cells{shifted}"

    @property
    def box(self) -> Box:
        """Where it lies: around the origin, as in Golly."""
        width, height = self.width or ENDLESS, self.height or ENDLESS
        return Box(-(width // 2), -(height // 2), width, height)

    @property
    def finite(self) -> bool:
        return bool(self.width and self.height)

    @property
    def wraps(self) -> bool:
        return self.surface is not Surface.PLANE

    @property
    def repeats_rows(self) -> bool:
        """Whether the row below the last is simply the first."""
        straight = self.surface in (Surface.TORUS, Surface.KLEIN_BOTTLE) and not self.twist_x and not self.shift_x
        return straight and self.height > 0

    def resized(self, width: int, height: int) -> "Topology":
        return replace(self, width=width, height=height)

    def with_wrap(self, wrap: bool) -> "Topology":
        if wrap == self.wraps:
            return self
        return Topology(Surface.TORUS if wrap else Surface.PLANE, self.width, self.height)

    def spanning(self, box: Box) -> Box:
        """The box, reaching from edge to edge along each axis that has an end."""
        if self.width:
            box = box._replace(left=self.box.left, width=self.width)
        return box._replace(top=self.box.top, height=self.height) if self.height else box

    def sources(self, x: Ints, y: Ints, board: Box) -> tuple[Ints, Ints, NDArray[np.bool_]]:
        """As `wrapped`, counted from the corner of a board. Along an endless axis, that may lie anywhere."""
        left, top = board.left if self.width else 0, board.top if self.height else 0
        x, y, exists = self.wrapped(x + left, y + top)
        x, y = x - left, y - top
        return x, y, exists & (x >= 0) & (x < board.width) & (y >= 0) & (y < board.height)

    def wrapped(self, x: Ints, y: Ints) -> tuple[Ints, Ints, NDArray[np.bool_]]:
        """The cells of `box` that these positions stand for, and which positions stand for any."""
        box = self.box
        x, y = x - box.left, y - box.top
        if self.surface is Surface.SPHERE:
            x, y = self._over_sphere(x, y)
        elif self.wraps:
            x, y = self._over_opposite_edges(x, y)
        exists = (x >= 0) & (x < box.width) & (y >= 0) & (y < box.height)
        return x + box.left, y + box.top, exists

    def _over_opposite_edges(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        width, height = self.box.width, self.box.height
        x = _carried(x, y // height, width, self.twist_x, self.shift_x)
        y = _carried(y % height, x // width, height, self.twist_y, self.shift_y)
        return x % width, y % height

    def _over_sphere(self, x: Ints, y: Ints) -> tuple[Ints, Ints]:
        """The top edge joins the left one, and the bottom edge the right one. Each corner is its own neighbor."""
        last = self.width - 1
        folded_x = np.where(x < 0, -1 - x, np.minimum(x, 2 * last + 1 - x))
        folded_y = np.where(y < 0, -1 - y, np.minimum(y, 2 * last + 1 - y))
        crosses_once = (folded_x != x) != (folded_y != y)
        return np.where(crosses_once, folded_y, folded_x), np.where(crosses_once, folded_x, folded_y)


_SURFACE_NAMES = {
    Surface.PLANE: "a bounded plane",
    Surface.TORUS: "a torus",
    Surface.KLEIN_BOTTLE: "a Klein bottle",
    Surface.CROSS_SURFACE: "a cross-surface",
    Surface.SPHERE: "a sphere",
}


def _carried(along: Ints, crossings: Ints, size: int, twist: bool, shift: int) -> Ints:
    """A position along an edge, after so many crossings of it.

    A twisted edge shifts as it does in Golly, which is the other way from the diagram in Golly's help.
    """
    if twist:
        return np.where(crossings % 2, size - 1 - along - shift, along)
    return along + crossings * shift


_SIDE = r"([0-9]{0,12})(\*?)([+-][0-9]{1,12})?(\*?)"
_SPELLING = re.compile(rf"([PTKCS]){_SIDE}(?:,{_SIDE})?")


def parse_topology(text: str) -> Topology | None:
    """From a suffix such as T30,20, with or without its colon. One with no end either way is no topology.

    As in Golly, a missing width is 0, and a missing height is the width.
    """
    suffix = "".join(text.split()).removeprefix(":").upper()
    if not suffix:
        return None
    found = _SPELLING.fullmatch(suffix)
    if not found:
        raise LifesaverError("the board after the colon should read like P30,20, T30+5,20, K30*,20, C30,20 or S30")
    surface = Surface(found[1])
    width = int(found[2] or 0)
    height = int(found[6] or width)
    shift_x, shift_y = int(found[4] or 0), int(found[8] or 0)
    twist_x, twist_y = bool(found[3] or found[5]), bool(found[7] or found[9])
    if surface is Surface.KLEIN_BOTTLE:
        return _klein_bottle(width, height, shift_x, shift_y, twist_x, twist_y)
    if twist_x or twist_y:
        raise LifesaverError("only a Klein bottle takes a * for its twisted edges")
    twisted = surface is Surface.CROSS_SURFACE
    topology = Topology(surface, width, height, shift_x, shift_y, twisted, twisted)
    return topology if width or height else None


def _klein_bottle(width: int, height: int, shift_x: int, shift_y: int, twist_x: bool, twist_y: bool) -> Topology:
    """As in Golly, a shift counts only on twisted edges of even length, and then as 1."""
    if twist_x and twist_y:
        raise LifesaverError("a Klein bottle has one pair of twisted edges; with two it is a cross-surface, C")
    if twist_x:
        shift = bool(shift_x) and width % 2 == 0
        return Topology(Surface.KLEIN_BOTTLE, width, height, shift_x=int(shift), twist_x=True)
    shift = bool(shift_y) and height % 2 == 0
    return Topology(Surface.KLEIN_BOTTLE, width, height, shift_y=int(shift), twist_y=True)
