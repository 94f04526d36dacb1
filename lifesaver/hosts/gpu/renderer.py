"""Choosing between the GPU and the software canvas, so that the saver survives any driver."""

import importlib.util
import logging

from lifesaver.errors import reason
from lifesaver.hosts.gpu.driver_record import CrashMarker, remember_verdict, remembered_verdict
from lifesaver.system.log import log

MOST_CRASHES = 2
LARGEST_THUMBNAIL = 640 * 480  # Pixels. So few cost less to draw than a driver costs to load.


class Renderer:
    """The `renderer` setting, and what has come of it in this run."""

    def __init__(self, setting: str) -> None:
        self.is_strict = setting == "auto"  # Whether the driver must be a GPU's, and pass a test.
        self.marker = CrashMarker()
        self.objection = "the renderer setting is software" if setting == "software" else ""
        self._is_decided = setting == "software"

    def may_use_gpu(self, width: int, height: int) -> bool:
        """Whether a window of this size is worth trying. If so, the crash marker has been left."""
        if self.is_strict and width * height <= LARGEST_THUMBNAIL:
            return False
        if not self._is_decided:
            self._is_decided = True
            if objection := self._first_objection():
                self.give_up(objection)
            else:
                self.marker.leave()
        return not self.objection

    def _first_objection(self) -> str:
        if not importlib.util.find_spec("moderngl"):
            return "moderngl is not installed"
        if len(self.marker.crashes()) >= MOST_CRASHES:
            return "the graphics driver crashed twice running; `lifesaver doctor` tries it again"
        if not self.is_strict:
            return ""
        objection = remembered_verdict()
        if objection is None:
            self.marker.leave()
            objection = trial_objection(strict=True)[0]
            remember_verdict(objection)
        return objection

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


def trial_objection(*, strict: bool) -> tuple[str, str]:
    """Why the driver is unfit, or "", and its name. It is tried on a hidden window."""
    driver = ""
    try:
        from lifesaver.hosts.gpu.window_context import hidden_context

        with hidden_context() as context:
            driver = context.name
            context.check(strict=strict)
    except Exception as error:  # Drivers and their bindings fail in every way.
        return reason(error), driver
    return "", driver
