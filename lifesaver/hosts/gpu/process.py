"""The GPU canvas in a child process, so that a driver that crashes or hangs takes nothing else with it."""

import atexit
import os
import pickle
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import IO, Any

from lifesaver.errors import reason
from lifesaver.hosts.gpu.renderer import DRIVER_FAILED, verdict_on_driver
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Pixels
from lifesaver.system.background import in_background
from lifesaver.system.log import log
from lifesaver.system.processes import NO_CONSOLE, own_command

ANSWER_SECONDS = 15  # A picture may have to wait for its shaders to be compiled.


class GpuProcess:
    """The child answers each request with what was asked for, or else with a sentence that says why not."""

    def __init__(self, renderer: str) -> None:
        self.objection = "the renderer setting is software" if renderer == "software" else ""
        self._child: subprocess.Popen[bytes] | None = None
        self._asking = threading.Lock()
        self.starting = in_background(lambda: self._start(strict=renderer == "auto"))

    @property
    def works(self) -> bool:
        return self.starting.done() and not self.objection

    def _start(self, *, strict: bool) -> None:
        self.objection = self.objection or verdict_on_driver(strict=strict).result()
        if self.objection:
            return
        try:
            self._child = subprocess.Popen(
                [*own_command(), "_draw"],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, creationflags=NO_CONSOLE,
            )  # fmt: skip
        except OSError as error:
            self.objection = reason(error)
        else:
            atexit.register(self.close)
            self._ask(strict)

    def picture(self, layers: Sequence[Layer], size: tuple[int, int]) -> Pixels | None:
        """None once there is an objection. It waits for the child, so it belongs in a thread."""
        self.starting.result()
        pixels: Pixels | None = self._ask((layers, size))
        return pixels

    def _ask(self, request: object) -> Any:
        with self._asking:
            child = self._child
            if self.objection or not (child and child.stdin and child.stdout):
                return None
            watchdog = threading.Timer(ANSWER_SECONDS, child.kill)
            watchdog.daemon = True
            watchdog.start()
            try:
                _send(request, child.stdin)
                answer = pickle.load(child.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                answer = DRIVER_FAILED
            watchdog.cancel()
            if not isinstance(answer, str):
                return answer
            log.info("drawing without the GPU: %s", answer)
            self.objection = answer
            self.close()
            return None

    def close(self) -> None:
        if child := self._child:
            child.kill()
            with suppress(OSError, ValueError, subprocess.TimeoutExpired):
                child.wait(1)


@cache
def shared_gpu(renderer: str) -> GpuProcess:
    """One for each value of the setting, started when it is first asked for."""
    return GpuProcess(renderer)


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """The child's part, until the parent's pipe closes."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Whatever a driver prints must not land among the answers.
    try:
        from lifesaver.hosts.gpu.offscreen import Offscreen

        screen = Offscreen(strict=pickle.load(requests))
        _send(None, answers)
        while requests.peek(1):
            _send(screen.picture(*pickle.load(requests)), answers)
    except Exception as error:  # Drivers and their bindings fail in every way.
        _send(reason(error), answers)
