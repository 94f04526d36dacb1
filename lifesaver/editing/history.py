"""The past of a board in bounded memory: some of its generations, from which the rest are run again."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from lifesaver.editing.worlds import Stored, World

MOST_BYTES = 96 * 2**20
MOST_SNAPSHOTS = 512
MOST_POINTS = 1024
FIRST_SNAPSHOT_SPACING = 32

Census = dict[int, int]  # A count for each line of the chart, by the line's number.


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One that is `edited` cannot be had again by running an earlier one."""

    world: World
    generation: int
    stored: Stored
    nbytes: int
    edited: bool

    @classmethod
    def of(cls, world: World, cells: Any, generation: int, *, edited: bool) -> "Snapshot":
        stored = world.store(cells)
        return cls(world, generation, stored, stored.nbytes, edited)

    def cells(self) -> Any:
        return self.world.restore(self.stored)

    def same_as(self, other: "Snapshot") -> bool:
        return (self.world, self.generation) == (other.world, other.generation) and self.stored.same_as(other.stored)


def too_many(snapshots: Sequence[Snapshot]) -> bool:
    sizes = {id(snapshot.stored): snapshot.nbytes for snapshot in snapshots}
    return len(snapshots) > MOST_SNAPSHOTS or sum(sizes.values()) > MOST_BYTES


def _total(census: Census) -> int:
    return sum(census.values())


def _spaced(generations: Iterable[int], spacing: int) -> list[int]:
    """The first generation, and each later one that is at least `spacing` after the last one kept."""
    kept: list[int] = []
    for generation in generations:
        if not kept or generation - kept[-1] >= spacing:
            kept.append(generation)
    return kept


class History:
    """Whenever it is full it keeps its entries further apart, so a long run is covered evenly."""

    def __init__(self, start: Snapshot, census: Census) -> None:
        self.snapshots = [start]
        self.populations = {start.generation: census}
        self.latest, self.latest_population = start.generation, _total(census)
        self._records = {start.generation: census}  # Each has a larger population than any generation before it.
        self._counted_until: int | None = None  # From this generation on, a peak may have been missed.
        self._has_every_record = True
        self._snapshot_spacing, self._point_spacing = FIRST_SNAPSHOT_SPACING, 1

    @property
    def earliest(self) -> int:
        return self.snapshots[0].generation

    @property
    def peak(self) -> int:
        """The largest population that was counted."""
        return _total(self._records[next(reversed(self._records))])

    @property
    def is_peak_exact(self) -> bool:
        return self._counted_until is None

    def points(self) -> dict[int, Census]:
        """For the chart, in order. The peak is among them."""
        peak = next(reversed(self._records))
        return dict(sorted({**self.populations, peak: self._records[peak]}.items()))

    def outline(self, now: Snapshot) -> "History":
        """A copy that is small enough to keep for undo: the edits, and where the board stands."""
        kept = {now.generation: now}
        kept |= {snapshot.generation: snapshot for snapshot in self.snapshots if snapshot.edited}
        copied = copy.copy(self)
        copied.snapshots = [kept[generation] for generation in sorted(kept)]
        copied.populations, copied._records = dict(self.populations), dict(self._records)
        return copied

    def branched(self, edit: Snapshot, census: Census) -> "History":
        """After an edit, the old future is no longer this board's."""
        now = edit.generation
        if now <= self.earliest:
            return History(edit, census)
        branch = copy.copy(self)
        branch.snapshots = [snapshot for snapshot in self.snapshots if snapshot.generation < now]
        branch.populations = {generation: each for generation, each in self.populations.items() if generation < now}
        branch.populations[now] = census
        branch.latest, branch.latest_population = now, _total(census)
        branch._records = {generation: each for generation, each in self._records.items() if generation < now}
        if self._counted_until is None or self._counted_until >= now:
            lost_its_peak = len(branch._records) < len(self._records) and not self._has_every_record
            branch._counted_until = next(reversed(branch._records)) if lost_its_peak else None
        branch._note_record(now, census)
        branch.add_snapshot(edit)
        return branch

    def reach(self, generation: int, census: Census) -> None:
        """Note a generation that lies beyond all the others."""
        if generation > self.latest + 1 and self._counted_until is None:
            self._counted_until = self.latest + 1
        self.latest, self.latest_population = generation, _total(census)
        self._note_record(generation, census)
        if generation - next(reversed(self.populations)) < self._point_spacing:
            return
        self.populations[generation] = census
        if len(self.populations) > MOST_POINTS:
            self._point_spacing = 2 * (generation - self.earliest) // MOST_POINTS
            self.populations = {each: self.populations[each] for each in _spaced(self.populations, self._point_spacing)}

    def _note_record(self, generation: int, census: Census) -> None:
        if _total(census) <= self.peak:
            return
        if len(self._records) >= MOST_POINTS:
            self._records, self._has_every_record = dict(list(self._records.items())[::2]), False
        self._records[generation] = census

    def wants_snapshot(self, generation: int) -> bool:
        return generation - self.snapshots[-1].generation >= self._snapshot_spacing

    def add_snapshot(self, snapshot: Snapshot) -> None:
        self.snapshots.append(snapshot)
        while too_many(self.snapshots) and not all(each.edited for each in self.snapshots):
            self._thin_snapshots()
        while too_many(self.snapshots) and len(self.snapshots) > 1:
            del self.snapshots[0]

    def _thin_snapshots(self) -> None:
        generations = [snapshot.generation for snapshot in self.snapshots]
        mean_gap = (generations[-1] - generations[0]) // len(generations)
        self._snapshot_spacing = 2 * max(self._snapshot_spacing, mean_gap)
        kept = set(_spaced(generations, self._snapshot_spacing))
        self.snapshots = [each for each in self.snapshots if each.edited or each.generation in kept]

    def snapshot_for(self, generation: int) -> Snapshot:
        return next(each for each in reversed(self.snapshots) if each.generation <= generation)

    def last_edit(self, generation: int) -> Snapshot:
        return next(each for each in reversed(self.snapshots) if each.edited and each.generation <= generation)

    def next_edit(self, generation: int) -> Snapshot | None:
        if generation >= self.latest:
            return None
        return next((each for each in self.snapshots if each.edited and each.generation > generation), None)
