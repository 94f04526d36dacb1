"""Macrocell, Golly's quadtree. It is read into a tree and written from one, so its size costs nothing.

Each line is a node, numbered from 1, and the last is the root. With two states the smallest nodes are pictures of
8×8 cells. With more, they are nodes of level 1, which list four states.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

import numpy as np

from lifesaver.engine.cells import Cells
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.hashlife.listing import Listing
from lifesaver.engine.hashlife.nodes import LEAF_LEVEL
from lifesaver.engine.hashlife.squares import Integers, distinct
from lifesaver.engine.hashlife.store import DEEPEST_LEVEL
from lifesaver.errors import LifesaverError
from lifesaver.patterns.embedded_rules import COMMENT, carried_lines
from lifesaver.patterns.formats import life_history
from lifesaver.patterns.formats.header import Header, cells_and_rule, labelled_comments, other_comments
from lifesaver.patterns.formats.limits import check_runs, joined_lines
from lifesaver.patterns.formats.source import GENERATION, NO_CELLS, LineError, Source, at_line
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.tables.table_rule import TableRule

PICTURE_LEVEL = 3
ROWS_DOWN = 1  # Golly's root reaches one row further down than up.

_PICTURE = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_GENERATION = re.compile(rf"#G\s+({GENERATION})")
_RUNS_FOR_A_NODE = 12  # It takes as much memory to read.
_NODE = re.compile(r"[0-9]{1,10}(?:\s+[0-9]{1,10}){4}")


@dataclass
class _Nodes:
    """A file's nodes. Node 0 is empty, and has any level."""

    levels: list[int] = field(default_factory=lambda: [0])
    parts: list[Sequence[int]] = field(default_factory=lambda: [(0, 0, 0, 0)])
    pictures: dict[int, str] = field(default_factory=dict)

    def add(self, level: int, parts: Sequence[int]) -> None:
        self.levels.append(level)
        self.parts.append(parts)


def read(source: Source, header: Header) -> Pattern:
    nodes = _Nodes()
    check_runs(source.last_number * _RUNS_FOR_A_NODE, source.runs_allowed)
    for number, text in islice(source, 1, None):  # The first line is the signature.
        if text.startswith("#"):
            _read_comment(header, number, text)
        elif text.startswith((".", "*", "$")):
            _read_picture(nodes, number, text)
        else:
            _read_node(nodes, number, text, header)
    with at_line(source.last_number):
        if len(nodes.levels) == 1:
            raise LifesaverError(NO_CELLS)
        return header.pattern(_cells(nodes, header))


def _read_comment(header: Header, number: int, text: str) -> None:
    if text.startswith("#FRAMES"):
        raise LineError(number, "unsupported format: a Golly timeline; save one of its frames")
    if generation := _GENERATION.fullmatch(text):
        header.count_comment(text)
        header.generation = int(generation[1])
    else:
        header.read_comment(number, text)


def _read_picture(nodes: _Nodes, number: int, text: str) -> None:
    if not _PICTURE.fullmatch(text):
        raise LineError(number, "a leaf should be at most 8 rows of at most 8 '.' and '*'")
    rows = text.removesuffix("$").split("$")
    nodes.pictures[len(nodes.levels)] = "".join([row.ljust(8) for row in rows]).ljust(64)
    nodes.add(PICTURE_LEVEL, (0, 0, 0, 0))


def _read_node(nodes: _Nodes, number: int, text: str, header: Header) -> None:
    if not _NODE.fullmatch(text):
        raise LineError(number, "a node should be five whole numbers: level, nw, ne, sw, se")
    level, *parts = map(int, text.split())
    if not 1 <= level <= DEEPEST_LEVEL - 2:
        raise LineError(number, f"unsupported size: a node's level should be 1 to {DEEPEST_LEVEL - 2}")
    if level == 1:
        states = life_history.SUPER_STATES if header.has_history else header.rule.states
        if max(parts) >= states:
            raise LineError(number, f"state {max(parts)} in a rule that has only {states} states")
    elif max(parts) >= len(nodes.levels):
        raise LineError(number, f"node {max(parts)} is used before it is defined")
    elif any(part and nodes.levels[part] != level - 1 for part in parts):
        raise LineError(number, f"the quarters of a node of level {level} should be of level {level - 1}")
    nodes.add(level, parts)


def _cells(nodes: _Nodes, header: Header) -> SparseCells:
    half = 1 << nodes.levels[-1] - 1
    while nodes.levels[-1] <= LEAF_LEVEL:  # A small root becomes the corner of a larger one.
        nodes.add(nodes.levels[-1] + 1, (len(nodes.levels) - 1, 0, 0, 0))
    shift = (1 << nodes.levels[-1] - 1) - half
    listing = _listing(nodes)
    if header.has_history and not listing.can_be_unpacked(by_array=False):
        listing = replace(listing, tiles=listing.tiles % 2)  # Without its marks, it can stay a tree.
    return listing.cells(shift, shift + ROWS_DOWN)


def _listing(nodes: _Nodes) -> Listing:
    levels, parts = np.array(nodes.levels), np.array(nodes.parts)
    places = np.zeros(len(levels), np.int64)  # Of each node, among those of its level.
    tiles = np.arange(256, dtype=np.uint8).reshape(-1, 1, 1)
    branches: list[Integers] = []
    for level in range(1, nodes.levels[-1] + 1):
        members = np.flatnonzero((levels == level) | (levels == 0))
        places[members] = np.arange(len(members))
        quarters = parts[members] if level == 1 else places[parts[members]]
        if level > LEAF_LEVEL:
            branches.append(quarters)
            continue
        tiles = _joined(tiles[quarters])
        if level == PICTURE_LEVEL:
            letters = np.frombuffer("".join(nodes.pictures.values()).encode(), np.uint8)
            tiles[places[list(nodes.pictures)]] = letters.reshape(-1, 8, 8) == ord("*")
    return Listing(tiles, branches)


def _joined(quarters: Cells) -> Cells:
    half = quarters.shape[-1]
    return quarters.reshape(-1, 2, 2, half, half).swapaxes(2, 3).reshape(-1, 2 * half, 2 * half)


def _split(tiles: Cells) -> tuple[Cells, Integers]:
    """The different quarters of these tiles, and the places of each tile's four among them."""
    half = tiles.shape[-1] // 2
    quarters = tiles.reshape(-1, 2, half, 2, half).swapaxes(2, 3).reshape(-1, half * half)
    different, places = distinct(np.ascontiguousarray(quarters).view(np.uint32))
    return different.view(np.uint8).reshape(-1, half, half), places.reshape(-1, 4)


def write(pattern: Pattern) -> str:
    cells, rule, with_states = cells_and_rule(pattern)
    with_states |= isinstance(pattern.rule, TableRule)  # Golly reads no pictures under a table.
    listing = Listing.of(cells.moved(0, -ROWS_DOWN)) if cells.population else None
    if listing and pattern.without_marks().cells.highest_state > 1:
        listing.check_unpacked_size()  # Else it could not be opened again.
    lines = ["[M2] (Lifesaver)", f"#R {rule}"]
    if pattern.generation:
        lines.append(f"#G {pattern.generation}")
    lines += [f"#C {line}".rstrip() for line in labelled_comments(replace(pattern, generation=0))]
    lines += other_comments(pattern, "#C")
    lines += [f"{COMMENT} {line}".rstrip() for line in carried_lines(pattern.rule)]
    nodes = _node_lines(listing, with_states) if listing else ["4 0 0 0 0"]
    return joined_lines(chain(lines, nodes))


def _node_lines(listing: Listing, with_states: bool) -> Iterator[str]:
    tiles, branches = listing.tiles, list(listing.branches)
    lowest_level = 1 if with_states else PICTURE_LEVEL
    for _ in range(LEAF_LEVEL - lowest_level):
        tiles, quarters = _split(tiles)
        branches.insert(0, quarters)
    for tile in tiles[1:]:
        yield _node_line(1, tile.ravel().tolist()) if with_states else _picture_line(tile)
    written_below, written = 0, len(tiles) - 1
    for level, quarters in enumerate(branches, lowest_level + 1):
        numbers = np.where(quarters > 0, quarters + written_below, 0)
        yield from (_node_line(level, parts) for parts in numbers[1:].tolist())
        written_below, written = written, written + len(quarters) - 1


def _node_line(level: int, parts: list[int]) -> str:
    return " ".join(map(str, (level, *parts)))


def _picture_line(tile: Cells) -> str:
    letters = tile.tobytes().replace(b"\0", b".").replace(b"\1", b"*").decode()
    return "$".join(letters[start : start + 8].rstrip(".") for start in range(0, 64, 8)).rstrip("$") + "$"
