"""Work in a thread that never holds up the program's end."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

T = TypeVar("T")


class Worker(Protocol):
    def __call__(self, work: Callable[[], T]) -> Future[T]: ...


def switch_threads_often() -> None:
    """While another thread works, each call into a kernel or a library waits this long to return."""
    sys.setswitchinterval(0.0005)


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
