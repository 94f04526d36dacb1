"""Running HashLife for a window, which must never stand still for long."""

import math
from concurrent.futures import Future, ThreadPoolExecutor, wait

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.cycles import Status
from lifesaver.engine.hashlife.nodes import LIMIT
from lifesaver.rules.algorithms import hashlife
from lifesaver.rules.rule import Rule

NODES_FOR_A_SLICE = 2**17  # More than one call of `advance` makes.
FEWEST_SLOW_NODES = 2**19  # A smaller store grows in a few milliseconds.


class HashLifeAdvancer:
    """Growing or collecting a large store takes up to seconds, so a thread does it before the store is full.

    The cells may be drawn meanwhile. Whoever would make new ones must first call `wait_for_room`.
    """

    period = None  # Leaps pass over any cycle.

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.universe = hashlife(rule, SparseCells.empty())
        self._making_room: Future[None] | None = None

    @property
    def status(self) -> Status:
        return Status.RUNNING if self.universe.population else Status.PERISHED

    def advance(self, generations: int, budget: float = math.inf) -> int:
        if not self._making_room and self._needs_room():
            executor = ThreadPoolExecutor(1)
            self._making_room = executor.submit(self._make_room)
            executor.shutdown(wait=False)
        if self._making_room:
            if wait([self._making_room], None if budget == math.inf else budget).not_done:
                return 0
            finished, self._making_room = self._making_room, None
            finished.result()  # It raises if the pattern has outgrown the memory.
        return self.universe.advance(generations, budget)

    def wait_for_room(self) -> None:
        if self._making_room:
            wait([self._making_room])
            self._making_room = None

    def _needs_room(self) -> bool:
        store = self.universe.store
        free = int(store.counters[LIMIT]) - store.used
        return store.used > FEWEST_SLOW_NODES and free < NODES_FOR_A_SLICE

    def _make_room(self) -> None:
        store = self.universe.store
        if not store.grow():
            store.collect()
