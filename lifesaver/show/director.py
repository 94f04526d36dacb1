"""The show on one screen: it replaces each scene when that is over, and cross-fades between them."""

import threading
from concurrent.futures import Future, wait

import numpy as np

from lifesaver.errors import reason
from lifesaver.jit import kernels_failed, kernels_ready
from lifesaver.paint import kernels
from lifesaver.paint.colors import packed, parse_color
from lifesaver.paint.pixels import Damage, Pixels, damage, new_pixels, whole
from lifesaver.show.plain import PlainSoup
from lifesaver.show.playlist import Playlist, Program
from lifesaver.show.stage import Scene
from lifesaver.system.log import log

FADE_SECONDS = 2.0
FIRST_SCENE_WAIT = 0.1


class CrossFade:
    """Both scenes run on, each in a buffer of its own."""

    def __init__(self, old: Scene) -> None:
        self.old = old
        self.progress = 0.0
        self._buffers: list[Pixels] = []

    def paint(self, new: Scene, pixels: Pixels) -> Damage:
        self._buffers = self._buffers or [new_pixels(*pixels.shape[::-1]) for _ in range(2)]
        for scene, buffer in zip((self.old, new), self._buffers, strict=True):
            scene.paint(buffer)
        eased = self.progress**2 * (3 - 2 * self.progress)
        kernels.blend(pixels, self._buffers[0], self._buffers[1], pixels.size, round(256 * eased))
        return damage([whole(pixels)])


class Director:
    def __init__(
        self, program: Program, width: int, height: int, *, screen: int = 0, live: bool = False, hurried: bool = False
    ) -> None:
        """A `live` show survives its scenes' errors.

        A `hurried` one waits neither for the kernels nor for a scene to be built, so it cannot repeat exactly.
        """
        self._settings, self._size, self._live = program.settings, (width, height), live
        self._hurried = hurried
        seed = None if program.seed is None else (screen, abs(program.seed), int(program.seed < 0))
        self._playlist = Playlist(program, np.random.default_rng(seed))
        self._next: Future[Scene] | None = None
        self._fade: CrossFade | None = None
        self._troubles = 0
        self.scene: Scene | None = None

    def advance(self, seconds: float) -> None:
        if self._fade:
            self._fade.progress += seconds / FADE_SECONDS
            self._fade.old.advance(seconds)
            if self._fade.progress >= 1:
                self._fade = None
        if not self._fade and self._wants_new_scene():
            self._change_scene()
        if self.scene:
            self.scene.advance(seconds)

    def _wants_new_scene(self) -> bool:
        if self.scene is None or self.scene.over:
            return True
        return isinstance(self.scene, PlainSoup) and kernels_ready() and not self._troubles

    def _change_scene(self) -> None:
        if not kernels_ready():
            if self._hurried or kernels_failed():
                self.scene = PlainSoup(self._playlist.stage(*self._size))
            return
        if self._next is None:
            self._next = Future()
            if not self._hurried:
                self._build(self._next)
            else:
                threading.Thread(target=self._build, args=[self._next], name="scene", daemon=True).start()
                wait([self._next], 0 if self.scene else FIRST_SCENE_WAIT)
        if self._next.done():
            old, self.scene, self._next = self.scene, self._next.result(), None
            self._fade = CrossFade(old) if old and self._settings.fades else None

    def _build(self, result: Future[Scene]) -> None:
        try:
            result.set_result(self._playlist.next_scene(*self._size))
            self._troubles = 0
        except Exception as error:
            if not self._live:
                raise
            result.set_result(self._stand_in(error))

    def _stand_in(self, error: Exception) -> Scene:
        """A scene to go on with after a fault, since a saver that stops leaves the screen unguarded."""
        self._troubles += 1
        log.error("a scene failed: %s", reason(error), exc_info=error)
        return PlainSoup(self._playlist.stage(*self._size))

    def frame(self, seconds: float, pixels: Pixels) -> Damage:
        """Advance and paint a live show."""
        try:
            self.advance(seconds)
            return self.paint(pixels)
        except Exception as error:
            self.scene, self._fade = self._stand_in(error), None
            return self.paint(pixels)

    def paint(self, pixels: Pixels) -> Damage:
        if whole(pixels)[2:] != self._size:
            raise ValueError(f"a buffer of {whole(pixels)} for a show of {self._size}")
        if self.scene is None:
            pixels.fill(packed(parse_color(self._settings.background)))
            return damage([whole(pixels)])
        return self._fade.paint(self.scene, pixels) if self._fade else self.scene.paint(pixels)
