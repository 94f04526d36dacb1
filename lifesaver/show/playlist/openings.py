"""What each monitor opens with, so that no two open alike."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Openings:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._claims: dict[str, dict[int, object]] = defaultdict(dict)

    def claim(self, screen: int, group: str, choices: Iterable[T]) -> T:
        """The first that no other screen has, or else the rarest. It takes no more of them than it must."""
        with self._lock:
            claims, passed = self._claims[group], []
            taken = [choice for other, choice in claims.items() if other != screen]
            for choice in choices:
                if choice not in taken:
                    break
                passed.append(choice)
            else:
                choice = min(passed, key=taken.count)
            claims[screen] = choice
            return choice
