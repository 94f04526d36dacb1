"""One leap of 2^k generations, which can be paused."""

import numpy as np

from lifesaver.engine.hashlife import stepping
from lifesaver.engine.hashlife.leap_rule import LeapRule
from lifesaver.engine.hashlife.quadtree import Quadtree
from lifesaver.engine.hashlife.stepping import DEPTH, FRAME, GRID, NODE, PLACE, SIDE, WORK

# Estimates, on the slow side for a computer of today.
SECONDS_PER_WORK = 35e-9
SECONDS_PER_LEAP = 100e-6
SECONDS_PER_NODE_KEPT = 60e-9  # In a collection, or when the table grows.

MOST_COLLECTIONS = 16
LEAST_WORK = 1000  # So that any budget gets something done.
LONGEST_CALL = 0.05  # In seconds. Python notices Ctrl+C only between kernels.


class Leap:
    def __init__(self, start: Quadtree, rule: LeapRule, exponent: int, parity: int) -> None:
        self.generations = 1 << exponent
        self.result: Quadtree | None = None
        self._store, self._rule = start.store, rule
        self._exponent, self._parity = exponent, parity
        # A result is the middle half of its node, and the cells may spread by one in each generation.
        self._level = max(start.level, exponent + 1) + 2
        self._progress = np.zeros(2, np.int64)
        self._stack = np.zeros((self._level, FRAME), np.int32)
        self._stack[0, [SIDE, GRID]] = 1, self._store.building(lambda: start.root_at(self._level))
        self._collections_before = self._store.collections
        self._store.holders.add(self)

    def held_nodes(self) -> list[int]:
        frames = self._stack[: self._progress[DEPTH] + 1]
        return [*frames[:, NODE].tolist(), *frames[:, GRID:].ravel().tolist()]

    @property
    def collections(self) -> int:
        return self._store.collections - self._collections_before

    @property
    def is_too_long(self) -> bool:
        """A leap that keeps losing its results to collections works them out again and again, at every level."""
        return self.collections >= MOST_COLLECTIONS and self._exponent > 0 and self.result is None

    def work(self, budget: float) -> float:
        """Go on until there is a result, the budget is spent or it proves too long. Estimate the seconds taken."""
        store, rule, spent = self._store, self._rule, SECONDS_PER_LEAP
        while True:
            allowed = int(min(budget - spent, LONGEST_CALL) / SECONDS_PER_WORK)
            status = stepping.leap(
                *store.index, store.fields, store.lines, rule.rows, rule.gates, rule.work_per_step,
                self._stack, self._progress, self._level, self._exponent, self._parity, max(allowed, LEAST_WORK),
            )  # fmt: skip
            spent += int(self._progress[WORK]) * SECONDS_PER_WORK
            if status == stepping.FINISHED:
                self.result = Quadtree.built(store, lambda: (int(self._stack[0, GRID]), self._level - 1))
                return spent
            if status == stepping.FULL:
                if not store.grow():
                    store.collect()
                spent += store.used * SECONDS_PER_NODE_KEPT
            if spent >= budget or self.is_too_long:
                return spent

    @property
    def progress(self) -> float:
        """A guess at the share of the work that is done, which takes each part that is not empty to cost the same."""
        done, share = 0.0, 1.0
        for level, frame in enumerate(self._stack[1 : self._progress[DEPTH] + 1]):
            side, place = int(frame[SIDE]), int(frame[PLACE])
            if self._exponent >= self._level - level - 2:  # It has nine parts, and then four more.
                done += share * 9 / 13 * (side == 2)
                share *= (9 if side == 3 else 4) / 13
            places = [4 * y + x for y in range(side) for x in range(side) if frame[GRID + 4 * y + x]]
            share /= max(len(places), 1)
            done += share * sum(other < place for other in places)
        return done
