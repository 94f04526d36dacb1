"""The show on one screen: it replaces each scene when that is over, and cross-fades between them."""

import math
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lifesaver.errors import reason
from lifesaver.jit import kernels_failed, kernels_ready, prepare_kernels
from lifesaver.paint.brightness import TILES
from lifesaver.paint.colors import PALETTES, parse_color
from lifesaver.paint.layers import CellLayer, Layer, blank_layer
from lifesaver.show.flashes import FlashGuard
from lifesaver.show.scenes.soup.plain import PlainSoup
from lifesaver.show.playlist.playlist import Playlist
from lifesaver.show.program import Program
from lifesaver.show.scene import SLOWEST_FRAME_RATE, Scene
from lifesaver.show.sequel import WithSequel
from lifesaver.system.background import fulfil, in_background
from lifesaver.system.log import log
from lifesaver.system.processes import return_free_pages

if TYPE_CHECKING:
    from lifesaver.show.text.overlay import StandingText

FADE_SECONDS = 2.0
FIRST_SCENE_WAIT = 0.1
HUGE_CELLS = 2**20
LONGEST_BLANK = 0.3  # Seconds. If the first scene takes longer to build, a plain soup plays meanwhile.


class Director:
    def __init__(
        self,
        program: Program,
        width: int,
        height: int,
        *,
        screen: int = 0,
        live: bool = False,
        build_in_background: bool = False,
    ) -> None:
        """A `live` show survives its scenes' errors.

        One that builds in the background waits neither for the kernels nor for a scene, so it cannot repeat exactly.
        """
        self._program, self._size = program, (width, height)
        self._live, self._build_in_background = live, build_in_background
        seed = None if program.seed is None else (screen, abs(program.seed), int(program.seed < 0))
        # While a scene is being built, the playlist and its random numbers belong to that thread alone.
        playlist_random, self._fallback_random, overlay_random = np.random.default_rng(seed).spawn(3)
        self._standing_text = self._start_overlay(overlay_random)
        self._playlist = Playlist(program, playlist_random, may_wait=not build_in_background)
        self._next: Future[Scene] | None = None
        self._has_failed = False
        self._seconds = 0.0
        self.scene: Scene | PlainSoup | None = None
        self._fading_out: Scene | PlainSoup | None = None
        self._fade, self._fading_pace = 0.0, 1.0
        self._guard = FlashGuard()

    def _start_overlay(self, random: np.random.Generator) -> "StandingText | None":
        if not self._program.settings.overlay:
            return None
        from lifesaver.show.text.overlay import StandingText  # Fonts are slow to import, and most starts need none.

        area = self._program.context(*self._size, "", random).area
        return StandingText(self._program, area, random, build_in_background=self._build_in_background)

    @property
    def is_moving(self) -> bool:
        """Whether the camera is, which takes a higher frame rate to look smooth."""
        return bool(self.scene and self.scene.is_moving)

    @property
    def is_huge(self) -> bool:
        """Whether the screen has so many cells that any frame may be slow."""
        width, height = self._size
        return width * height / (self._program.settings.cell_size or math.inf) ** 2 > HUGE_CELLS

    @property
    def frames_needed(self) -> float:
        if not self.scene:
            return SLOWEST_FRAME_RATE
        if not self._fading_out:
            return self.scene.frames_needed
        if self.scene.look.easing:
            return math.inf
        return max(self.scene.frames_needed, self._fading_out.frames_needed)

    def frame(self, seconds: float) -> list[Layer]:
        """Advance, and say what to draw."""
        try:
            self.advance(seconds)
            return self.layers()
        except Exception as error:
            self.scene, self._fading_out = self._scene_after_failure(error), None
            return self.layers()

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self._guard.advance(seconds)
        if self._guard.holds_all:
            return
        pace = self._guard.pace
        if self._fading_out:
            self._fade += seconds / FADE_SECONDS if pace else 0
            self._fading_out.advance(seconds, min(self._fading_pace, pace))
            if self._fade >= 1:
                self._fading_out = None
        if pace and not self._fading_out and self._wants_new_scene():
            self._change_scene()
        if self.scene:
            self.scene.advance(seconds, self._guard.pace)
        if self._standing_text:
            room = self.scene.overlay_room if isinstance(self.scene, Scene) else None
            self._standing_text.update(self._seconds, room)

    def layers(self) -> list[Layer]:
        layers = self._scene_layers()
        if not self._standing_text:
            return layers
        foremost = [layer for layer in layers if isinstance(layer, CellLayer) and layer.opacity >= 0.5][-1]
        return [*layers, *self._standing_text.overlays(self._seconds, foremost.background)]

    def _scene_layers(self) -> list[Layer]:
        if self.scene is None:
            return [blank_layer(parse_color(self._program.settings.background))]
        opacity = self._fade**2 * (3 - 2 * self._fade) if self._fading_out else 1
        layers: list[Layer] = []
        tiles = np.zeros((TILES, TILES), np.float32)
        for scene, share in (self._fading_out, 1), (self.scene, opacity):
            for layer in scene.layers(share) if scene else ():
                layers.append(layer)
                if scene and isinstance(layer, CellLayer):
                    tiles += (scene.brightness(layer) - tiles) * layer.opacity
        self._guard.watch(tiles)
        return layers

    def _wants_new_scene(self) -> bool:
        if self.scene is None or self.scene.over:
            return True
        return isinstance(self.scene, PlainSoup) and not self._has_failed and kernels_ready()

    def _change_scene(self) -> None:
        if not kernels_ready():
            if self._build_in_background or kernels_failed():
                self.scene = self._fallback_scene()
            return
        self._next = self._next or self._start_building()
        if not self._next.done():
            if self.scene is None and self._seconds > LONGEST_BLANK:
                self.scene = self._fallback_scene()
            return
        built, self._next = self._next, None
        old = self.scene
        self._has_failed = False
        error = built.exception()
        self.scene = self._scene_after_failure(error) if error else built.result()
        self._fading_out = old if old and old.can_fade_out and self.scene.look.fades else None
        self._fade, self._fading_pace = 0, self._guard.pace
        self._guard.begin_scene()

    def _start_building(self) -> Future[Scene]:
        ending = None
        if isinstance(self.scene, Scene):
            ending = self.scene.ending
            self.scene.give_way()
        build = partial(self._build, ending.sequel if isinstance(ending, WithSequel) else None)
        if self._build_in_background:
            result = in_background(build)
            wait([result], 0 if self.scene else FIRST_SCENE_WAIT)
        else:
            result = Future()
            fulfil(result, build)
        return result

    def _build(self, sequel: Callable[[], Scene] | None) -> Scene:
        scene = sequel() if sequel else self._playlist.next_scene(*self._size)
        prepare_kernels(wait=True)  # So that no frame has to wait for a kernel that this scene brought in.
        return_free_pages()
        return scene

    def _scene_after_failure(self, error: BaseException) -> PlainSoup:
        """A saver that stops leaves the screen unguarded, so a live show goes on."""
        if not self._live:
            raise error
        self._has_failed = True
        log.error("a scene failed: %s", reason(error), exc_info=error)
        return self._fallback_scene()

    def _fallback_scene(self) -> PlainSoup:
        random, palette = self._fallback_random, self._program.settings.palette
        if palette == "random":
            palette = str(random.choice([*PALETTES]))
        return PlainSoup(self._program.context(*self._size, palette, random))
