"""Life 1.06: a pair of coordinates for each live cell. Its comments and its reader are those of Life 1.05."""

from collections.abc import Iterator
from itertools import chain

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.patterns.formats import life105
from lifesaver.patterns.formats.header import mentions_rule
from lifesaver.patterns.formats.limits import check_written, joined_lines
from lifesaver.patterns.pattern import Pattern


def write(pattern: Pattern) -> str:
    comments = life105.comments(pattern)
    if not mentions_rule(comments):  # A bare #N is left out, since strict readers of this format know no comments.
        comments = [line for line in comments if line != "#N"]
    check_written(0, pattern.population)
    live = pattern.cells.bounds
    return joined_lines(chain(["#Life 1.06"], comments, _pairs(pattern.cells, live) if live else [life105.EMPTY]))


def _pairs(cells: SparseCells, live: Box) -> Iterator[str]:
    left, top = live.left, live.top
    for xs, ys in cells.point_batches():
        yield "\n".join([f"{x + left} {y + top}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True)])
