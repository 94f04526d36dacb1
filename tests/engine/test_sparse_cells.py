"""SparseCells, against a dictionary of places."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats.registry import parse_pattern
from tests.support.life import states_of

near = st.integers(-6, 6)
places = st.dictionaries(st.tuples(near | st.integers(-90, 90), near), st.sampled_from([1, 1, 2, 255]), max_size=60)
boxes = st.builds(Box, near, near, st.integers(1, 12), st.integers(1, 12))
offsets = st.sampled_from([0, 0, 2**70])


def cells_from(states, offset=0):
    xs, ys = [x for x, _ in states], [y for _, y in states]
    return SparseCells.of_points(xs, ys, list(states.values())).moved(offset, -offset)


@settings(max_examples=80)
@given(lower=places, upper=places, box=boxes, offset=offsets)
def test_cutting_and_pasting(lower, upper, box, offset):
    def states(cells):
        return states_of(cells.moved(-offset, offset))

    cells, far_box = cells_from(lower, offset), box.moved(offset, -offset)
    inside = {place: state for place, state in lower.items() if box.holds(Box(*place, 1, 1))}
    assert (states(cells), cells.population) == (lower, len(lower))
    assert cells.highest_state == max(lower.values(), default=0)
    assert states(cells.within(far_box)) == inside
    assert states(cells.without(far_box)) == dict(lower.items() - inside.items())
    assert states(cells.overlaid(cells_from(upper, offset))) == lower | upper
    assert states_of(SparseCells.of(cells.read(far_box), box.left, box.top)) == inside
    assert cells.same_as(cells_from(upper, offset)) == (lower == upper)


@settings(max_examples=60)
@given(states=places, box=boxes, level=st.sampled_from([1, 2, 3, 5, 40, 100]))
def test_density(states, box, level):
    counts = Counter((x >> level, y >> level) for x, y in states)
    rows, columns = range(box.top, box.bottom), range(box.left, box.right)
    expected = [[-(-255 * counts[x, y] // 4**level) for x in columns] for y in rows]
    assert cells_from(states).read(box, level).tolist() == expected


def test_the_last_of_several_points_in_a_place_counts():
    assert states_of(SparseCells.of_points([1, 1, 2, 2], [0, 0, 0, 0], [1, 3, 1, 0])) == {(1, 0): 3}


def test_it_does_not_change_with_the_array_that_it_was_made_of():
    array = np.ones((3, 3), np.uint8)
    cells = SparseCells.of(array)
    array[:] = 0
    assert cells.population == 9


def test_a_long_run_costs_no_more_than_a_short_one():
    cells = parse_pattern(f"{10**15}o!").cells
    assert (cells.population, cells.nbytes) == (10**15, 25)
    assert cells.read(Box(-1, 0, 3, 1), level=4).tolist() == [[0, 16, 16]]
    with pytest.raises(LifesaverError, match="limit"):
        cells.points()
