"""Which monitors the setting `monitors` gives a show."""

from collections.abc import Sequence

from lifesaver.engine.cells import Box


def numbered(boxes: Sequence[Box]) -> list[int]:
    """Each monitor's number in the setting `monitors`: from the left, and from the top where two begin alike."""
    order = sorted(range(len(boxes)), key=lambda index: (boxes[index].left, boxes[index].top))
    return [order.index(index) + 1 for index in range(len(boxes))]


def with_a_show(monitors: str | tuple[int, ...], boxes: Sequence[Box]) -> list[bool]:
    """For each monitor, the primary one first. That one stands in when none of those listed is plugged in."""
    if monitors in ("each", "span"):
        return [True] * len(boxes)
    listed = [isinstance(monitors, tuple) and number in monitors for number in numbered(boxes)]
    return listed if any(listed) else [index == 0 for index in range(len(boxes))]
