"""Choosing between the GPU and the software canvas, so that the saver survives any driver."""

import importlib.util
import logging
import re
from concurrent.futures import Future

from lifesaver.hosts.gpu.driver_record import CrashMarker, remember_verdict, remembered_verdict
from lifesaver.system.background import in_background
from lifesaver.system.log import log
from lifesaver.system.processes import NO_CONSOLE, own_command

MOST_CRASHES = 2
SOFTWARE_DRIVERS = "llvmpipe|softpipe|swrast|swiftshader|software|gdi generic|microsoft basic render"
NAMING_SECONDS = 10
DRIVER_FAILED = "the graphics driver crashed or hung"


class Renderer:
    """The `renderer` setting, and what has come of it in this run."""

    def __init__(self, setting: str) -> None:
        """An unknown driver is asked for its name from now on, while the rest of the program loads."""
        self.is_strict = setting == "auto"  # Whether the driver must be a GPU's, and pass a test.
        self.marker = CrashMarker()
        self.objection = "the renderer setting is software" if setting == "software" else ""
        self._is_decided = setting == "software"
        self._verdict = None if self._is_decided else verdict_on_driver(strict=self.is_strict)

    def may_use_gpu(self) -> bool:
        """Whether it is worth trying. If so, the crash marker has been left."""
        if self._verdict and not self._is_decided:
            self._is_decided = True
            if objection := self._verdict.result():
                self.give_up(objection)
            else:
                self.marker.leave()
        return not self.objection

    def reject_driver(self, objection: str) -> None:
        """Under `auto`, later starts need not try it either."""
        if self.is_strict:
            remember_verdict(objection)
        self.give_up(objection)

    def give_up(self, objection: str) -> None:
        """Use the software canvas for the rest of this run."""
        self.objection = objection
        self.marker.clear()
        log.log(logging.INFO if self.is_strict else logging.WARNING, "drawing without the GPU: %s", objection)


def verdict_on_driver(*, strict: bool) -> Future[str]:
    """Why the driver is not to be loaded, or "". Only a driver that is not remembered takes a while."""
    known = _known_objection(strict=strict)
    if known is None:
        return in_background(_objection_to_name)
    verdict: Future[str] = Future()
    verdict.set_result(known)
    return verdict


def _known_objection(*, strict: bool) -> str | None:
    if not importlib.util.find_spec("moderngl"):
        return "moderngl is not installed"
    if len(CrashMarker().crashes()) >= MOST_CRASHES:
        return "the graphics driver crashed twice running; `lifesaver doctor` tries it again"
    return remembered_verdict() if strict else ""


def _objection_to_name() -> str:
    """A child asks, since a software driver would stay in memory, at 65 MiB."""
    import subprocess  # Most starts do without it.

    try:
        name = subprocess.check_output(
            [*own_command(), "_driver"],
            stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=NAMING_SECONDS, creationflags=NO_CONSOLE,
        )  # fmt: skip
        objection = objection_to(name.decode(errors="replace"))
    except subprocess.SubprocessError:
        objection = DRIVER_FAILED
    except OSError:  # The test frame decides, as it does where the child found no driver.
        objection = ""
    remember_verdict(objection)
    return objection


def objection_to(driver_name: str) -> str:
    return f"{driver_name} is a software driver" if re.search(SOFTWARE_DRIVERS, driver_name, re.IGNORECASE) else ""
