"""The show on one screen: it replaces each scene when that is over, and cross-fades between them."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from lifesaver.errors import reason
from lifesaver.jit import kernels_failed, kernels_ready, prepare_kernels
from lifesaver.paint.brightness import tile_luminance
from lifesaver.paint.color.colors import PALETTES, parse_color
from lifesaver.paint.layers import CellLayer, Dimmer, Layer, blank_layer
from lifesaver.show.dimming import Dimming
from lifesaver.show.flashes import FlashGuard
from lifesaver.show.pacing import FADING_WAIT, LONGEST_WAIT, STEADY_IN_A_RUSH, Pacing
from lifesaver.show.playlist.playlist import Playlist
from lifesaver.show.playlist.rotation import NotReadyError
from lifesaver.show.program import Program
from lifesaver.show.scene import SHORTEST_SECONDS, Scene, SkipEntry
from lifesaver.show.scenes.soup.plain import plain_scene
from lifesaver.system.background import at_once
from lifesaver.system.log import log
from lifesaver.system.processes import return_free_pages

if TYPE_CHECKING:
    from lifesaver.show.text.notice import Notice
    from lifesaver.show.text.overlay import TextOverlay

FADE_SECONDS, SKIPPING_FADE_SECONDS = 2.0, 0.8
OPENING_SECONDS, FIRST_OPACITY = 1.6, 0.12
HIGH_TURNOVER = 0.2  # If such a share of the cells changes, their light may swing in the midst of a generation too.
HUGE_CELLS = 2**20
DARK_WAIT = 1.0
LONGEST_BLANK = 0.3  # Seconds. If the first scene takes longer to build, a plain soup plays meanwhile.


class Director:
    def __init__(
        self, program: Program, width: int, height: int, *, screen: int = 0, live: bool = False, fades_in: bool = False
    ) -> None:
        """A `live` show survives its scenes' errors, and is dimmer at night."""
        self._opening = 0.0 if fades_in and program.settings.fades else 1.0  # How far the show has faded in.
        self._program, self._size, self._live, self._screen = program, (width, height), live, screen
        seed = None if program.seed is None else (screen, abs(program.seed), int(program.seed < 0))
        # While a scene is being built, the playlist and its random numbers belong to the worker alone.
        playlist_random, self._stand_in_random, overlay_random = np.random.default_rng(seed).spawn(3)
        self._overlay = self._start_overlay(overlay_random)
        self._notice: Notice | None = None
        self.dimming = Dimming(program.settings, program.now if live else None)
        self._playlist = Playlist(program, playlist_random, screen)
        self.building: Future[Scene] | None = None
        self._may_build: Callable[[], bool] = kernels_ready
        self._seconds = 0.0
        self.scene: Scene | None = None
        self._is_waiting = False  # Whether the scene is a stand-in, to be left as soon as there is another.
        self._fading_out: Scene | None = None
        self._fade, self._fading_pace = 0.0, 1.0
        self._fade_seconds = FADE_SECONDS
        self._is_skipped = False
        self.paused = False  # The cells and the camera stand still. A fade runs to its end, and the clock goes on.
        self._guard = FlashGuard(min(width, height))
        self._watched: list[Layer] = []
        self.has_gpu = False  # Whether its canvas can show depth, and draws later frames of the same layers.

    def _start_overlay(self, random: np.random.Generator) -> "TextOverlay | None":
        if not self._program.settings.overlay:
            return None
        from lifesaver.show.text.overlay import TextOverlay  # Fonts are slow to import, and most starts need none.

        return TextOverlay(self._program.context(*self._size, "", random))

    def skip(self) -> None:
        """Go on to the next scene as soon as that cannot flash. It ends a pause."""
        self._is_skipped, self.paused, self._fade_seconds = self.scene is not None, False, SKIPPING_FADE_SECONDS

    def leave_out(self, entry: SkipEntry) -> None:
        """For the rest of this show, and from now if it is on the screen."""
        self._playlist.left_out.append(entry)
        if self.scene and self.scene.skip_entry == entry:
            self.skip()

    def announce(self, text: str) -> None:
        """Say it for a few seconds, in place of what was said before."""
        from lifesaver.show.text.notice import Notice

        self._notice = Notice(self._program.context(*self._size, "", self._stand_in_random), text) if text else None

    @property
    def _are_words_or_light_fading(self) -> bool:
        is_overlay_fading = self._overlay and self._overlay.is_fading(self._seconds)
        return bool(is_overlay_fading or self._notice or self.dimming.is_changing)

    @property
    def _is_held(self) -> bool:
        return self.paused and self.scene is not None

    @property
    def _is_scene_over(self) -> bool:
        scene = self.scene
        return not scene or scene.over or (self._is_skipped and scene.seconds >= SHORTEST_SECONDS)

    @property
    def is_huge(self) -> bool:
        """Whether the screen has so many cells that any frame may be slow."""
        width, height = self._size
        return width * height / (self._program.settings.cell_size or math.inf) ** 2 > HUGE_CELLS

    def pacing(self, rate: float) -> Pacing:
        """After the last layers, on a canvas that can afford `rate` frames a second while the camera rests."""
        if not self.dimming.level:
            return Pacing(FADING_WAIT if self.dimming.is_changing else DARK_WAIT)
        if not self.scene or not self._guard.pace:
            return Pacing(FADING_WAIT / 2)
        if self._is_held:
            is_fading = self._fading_out or self._opening < 1 or self._are_words_or_light_fading
            return Pacing(FADING_WAIT if is_fading else LONGEST_WAIT)
        pacing = self.scene.pacing(rate)
        if self._fading_out:
            is_smooth = self.scene.look.easing or (self.has_gpu and self.scene.look.easing is None)
            steady = min(self._fading_out.pacing(0).steady, STEADY_IN_A_RUSH)
            pacing = pacing.joined(Pacing(0 if is_smooth else FADING_WAIT, steady, True))
        if self._opening < 1:
            pacing = pacing.joined(Pacing(0 if self.has_gpu else FADING_WAIT, FADING_WAIT, True))
        if self._is_waiting or self._is_skipped or self.building or self._are_words_or_light_fading:
            pacing = pacing.joined(Pacing(FADING_WAIT, FADING_WAIT / 2))
        return pacing if self.has_gpu else Pacing(pacing.wait)

    def frame(self, seconds: float) -> list[Layer]:
        """Advance, and say what to draw."""
        try:
            self.advance(seconds)
            return self.layers()
        except Exception as error:
            self._fail(error)
            self._fading_out = None
            return self.layers()

    def advance(self, seconds: float) -> None:
        self.dimming.advance(seconds)
        if not self.dimming.level:
            return
        if self._notice:
            self._notice.advance(seconds)
            self._notice = None if self._notice.is_over else self._notice
        self._seconds += seconds
        self._guard.advance(seconds)
        if self._guard.holds_all:
            return
        pace, is_held = self._guard.pace, self._is_held
        if self._fading_out:
            self._fade += seconds / self._fade_seconds if pace else 0
            if not is_held:
                self._fading_out.advance(seconds, min(self._fading_pace, pace), has_gpu=self.has_gpu)
            if self._fade >= 1:
                self._fading_out = None
        if pace and not (is_held or self._fading_out) and (self._is_scene_over or self._is_waiting):
            self._change_scene()
        if self.scene:
            if not is_held:
                self.scene.advance(seconds, self._guard.pace, has_gpu=self.has_gpu)
            self._opening = min(self._opening + seconds / OPENING_SECONDS, 1)
        if self._overlay and self.scene:
            scenes = filter(None, (self.scene, self._fading_out))
            spelled = [part for each in scenes for part, until in each.spells.items() if each.seconds < until]
            self._overlay.update(self._seconds, self.scene.overlay_room, spelled)

    def layers(self) -> list[Layer]:
        level = self.dimming.level
        if not level:
            return [blank_layer((0, 0, 0))]
        layers = self._scene_layers()
        if self._overlay or self._notice:
            background = [each for each in layers if isinstance(each, CellLayer) and each.opacity >= 0.5][-1].background
            words = self._overlay.overlays(self._seconds, background) if self._overlay else []
            layers = [*layers, *words, *(self._notice.overlays(background) if self._notice else ())]
        return layers if level == 1 else [*layers, Dimmer(level)]

    def _scene_layers(self) -> list[Layer]:
        if self.scene is None:
            return [blank_layer(parse_color(self._program.settings.background))]
        if self._fading_out:
            fade = self._fade
            opacity, fading = fade**2 * (3 - 2 * fade), 6 * fade * (1 - fade) / self._fade_seconds
            layers = [*self._fading_out.layers(), *self.scene.layers(opacity, fading)]
        elif self._opening < 1:
            rest = (1 - FIRST_OPACITY) * (1 - self._opening)
            opacity, fading = 1 - rest * (1 - self._opening), 2 * rest / OPENING_SECONDS
            layers = [blank_layer(self.scene.look.background), *self.scene.layers(opacity, fading)]
        else:
            layers = self.scene.layers()
        if layers != self._watched:
            self._watched = layers
            self._watch(layers, 0)
            if self.has_gpu and self.scene.image.turnover > HIGH_TURNOVER:  # It draws what follows without asking.
                self._watch(layers, min(0.5 * self.scene.stride / self.scene.speed, STEADY_IN_A_RUSH / 2))
        return layers

    def _watch(self, layers: list[Layer], later: float) -> None:
        first, *others = [layer for layer in layers if isinstance(layer, CellLayer)]
        tiles = tile_luminance(first, later)
        for layer in others:
            tiles += (tile_luminance(layer, later) - tiles) * layer.opacity
        self._guard.watch(tiles)

    def _change_scene(self) -> None:
        if not self.building and self._may_build():
            if self.scene and self.scene.release_memory():
                return  # The canvas lets go of it with this frame.
            sequel = self.scene.sequel if self.scene and not self._is_skipped else None
            self.building = self._program.worker(partial(self._build, sequel))
        if not (self.building and self.building.done()):
            self._stand_in()
            return
        built, self.building, self._may_build = self.building, None, kernels_ready
        error = built.exception()
        if isinstance(error, NotReadyError):
            self._may_build = error.is_ready
        elif error:
            self._fail(error)
        else:
            self._begin(built.result())

    def _build(self, sequel: Callable[[], Scene] | None) -> Scene:
        scene = sequel() if sequel else self._playlist.next_scene(*self._size, has_gpu=self.has_gpu)
        prepare_kernels(wait=True)  # So that no frame has to wait for a kernel that this scene brought in.
        return_free_pages()
        return scene

    def _stand_in(self) -> None:
        """A plain soup plays while the next scene waits for the kernels or for a file, or if the first is slow."""
        if not kernels_ready():
            is_needed = self._program.worker is not at_once or kernels_failed()
        else:
            is_needed = not self.building if self.scene else self._seconds > LONGEST_BLANK
        if is_needed and self._is_scene_over:
            self._begin(self._plain_scene())
            self._is_waiting = True

    def _fail(self, error: BaseException) -> None:
        """A saver that stops leaves the screen unguarded, so a live show goes on."""
        if not self._live:
            raise error
        log.error("a scene failed: %s", reason(error), exc_info=error)
        self._begin(self._plain_scene())

    def _begin(self, scene: Scene) -> None:
        old, self.scene, self._is_waiting = self.scene, scene, False
        self._fading_out = old if old and old.can_fade_out and scene.look.fades and kernels_ready() else None
        self._fade, self._fading_pace = 0, self._guard.pace
        self._fade_seconds, self._is_skipped = SKIPPING_FADE_SECONDS if self._is_skipped else FADE_SECONDS, False
        self._guard.begin_scene()

    def _plain_scene(self) -> Scene:
        random, palette = self._stand_in_random, self._program.settings.palette
        if palette == "random":
            palette = self._program.openings.claim(self._screen, "stand-in", random.permutation([*PALETTES]).tolist())
        return plain_scene(self._program.context(*self._size, palette, random))
