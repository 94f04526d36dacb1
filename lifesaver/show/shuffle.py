"""Taking turns by chance."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def shuffled_forever(items: Sequence[T], random: np.random.Generator) -> Iterator[T]:
    """Every item once before any comes again, and none twice in a row if there is another."""
    last = None
    while items:
        order = random.permutation(len(items)).tolist()
        if order[0] == last:
            order.reverse()
        yield from (items[i] for i in order)
        last = order[-1]
