"""Work in a thread that never holds up the program's end."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    def __call__(self, work: Callable[[], T]) -> Future[T]: ...


def in_background(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()
    threading.Thread(target=fulfil, args=(result, work), daemon=True).start()
    return result


def at_once(work: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()
    fulfil(result, work)
    return result


def fulfil(result: Future[T], work: Callable[[], T]) -> None:
    try:
        result.set_result(work())
    except Exception as error:
        result.set_exception(error)
