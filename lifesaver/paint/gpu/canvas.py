"""Layers in, pixels out, through OpenGL 3.3. A later frame of the same layers is a time and a few draws."""

import struct
from collections.abc import Sequence

import moderngl
import numpy as np

from lifesaver.paint.arithmetic import Colors
from lifesaver.paint.depth.slant import Slant
from lifesaver.paint.gpu.cells import CellPasses
from lifesaver.paint.gpu.lens import QUALITIES, Lens
from lifesaver.paint.gpu.passes import Call, Device, Pass, Resources
from lifesaver.paint.gpu.relief import ReliefPasses
from lifesaver.paint.layers import CellLayer, Dimmer, Layer, Overlay
from lifesaver.paint.pixels import Pixels

SLOW_BEAT = 0.095  # Seconds, from one run of the slow passes to the next.
_CLOCK, _INK = struct.Struct("f12x"), struct.Struct("12f")


class _OverlayPass(Resources):
    def __init__(self, device: Device, overlay: Overlay) -> None:
        super().__init__(device)
        self._mask = overlay.mask  # Kept alive, since it is known by its id.
        self._texture = self.own(self.gl.texture(overlay.box[2:], 1, np.ascontiguousarray(overlay.mask)))
        self._block = self.own(self.gl.buffer(reserve=_INK.size, dynamic=True))

    def update(self, overlay: Overlay, target: moderngl.Framebuffer, size: tuple[int, int]) -> Pass:
        self._block.write(_INK.pack(*overlay.box, *overlay.color, overlay.opacity, *size, overlay.fading, 0))
        uses = {"target": target, "flags": moderngl.BLEND, "Layer": self._block, "mask": self._texture}
        return Pass(self.device.cover("overlay", "overlay_corners", 4), uses)


class GpuCanvas:
    def __init__(self, gl: moderngl.Context) -> None:
        self._device = Device(gl)
        self._clock = gl.buffer(reserve=_CLOCK.size, dynamic=True)
        self._dimmer = gl.buffer(reserve=_INK.size, dynamic=True)
        self._cells: dict[int, CellPasses] = {}  # By the source of their records.
        self._reliefs: dict[int, ReliefPasses] = {}
        self._lens: Lens | None = None
        self.shed = 0  # Which of the QUALITIES depth is drawn with.
        self._overlays: dict[tuple[int, int], _OverlayPass] = {}  # By the mask, and how often it came before.
        self._passes: list[Pass] = []
        self._whole: list[Call] = []
        self._target: moderngl.Framebuffer | None = None
        self._clock.bind_to_uniform_block(0)
        colors, alpha = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA), (moderngl.ONE, moderngl.ONE)
        gl.blend_func = colors + alpha  # type: ignore[assignment]  # Alpha adds up, or a compositor may see through.

    def draw(self, layers: Sequence[Layer], target: moderngl.Framebuffer, size: tuple[int, int]) -> None:
        old_cells, old_overlays, self._cells, self._overlays = self._cells, self._overlays, {}, {}
        old_reliefs, self._reliefs = self._reliefs, {}
        passes: list[Pass] = []
        for layer in layers:
            if isinstance(layer, CellLayer):
                source = layer.records.source
                cells = self._cells[source] = old_cells.pop(source) if source in old_cells else CellPasses(self._device)
                flags = moderngl.BLEND if passes else moderngl.NOTHING
                passes += cells.update(layer, size)
                if not layer.slant or layer.slant.view.rise < 1:
                    passes.append(Pass(self._device.cover("flat"), {"target": target, "flags": flags, **cells.uses}))
                    flags = moderngl.BLEND
                if layer.slant:
                    relief = self._reliefs[source] = self._relief(layer, layer.slant, size, old_reliefs)
                    passes += relief.update(layer, layer.slant, cells.uses, target, flags)
            elif isinstance(layer, Dimmer):
                self._dimmer.write(_INK.pack(0, 0, *size, 0, 0, 0, 1 - layer.level, *size, 0, 0))
                uses = {"target": target, "flags": moderngl.BLEND, "Layer": self._dimmer}
                passes.append(Pass(self._device.cover("dimmer"), uses))
            elif layer.mask.size:
                key = id(layer.mask), int((id(layer.mask), 0) in self._overlays)
                overlay = self._overlays[key] = (
                    old_overlays.pop(key) if key in old_overlays else _OverlayPass(self._device, layer)
                )
                passes.append(overlay.update(layer, target, size))
        for unused in *old_cells.values(), *old_overlays.values(), *old_reliefs.values():
            unused.release()
        if self._lens and not self._reliefs:
            self._lens.release()
            self._lens = None
        self._clock.write(_CLOCK.pack(0))
        calls, self._whole_at = self._whole, 0.0
        if passes != self._passes:
            calls, self._whole, self._quick = self._device.scripts(passes)
            self._passes = passes
        for call in calls:
            call()

    @property
    def slanted_layers(self) -> int:
        return len(self._reliefs)

    def _relief(
        self, layer: CellLayer, slant: Slant, size: tuple[int, int], old: dict[int, ReliefPasses]
    ) -> ReliefPasses:
        """Taken from the `old` ones, if that still fits."""
        if not self._lens or (self._lens.size, self._lens.quality) != (size, QUALITIES[self.shed]):
            if self._lens:
                self._lens.release()
            self._lens = Lens(self._device, size, QUALITIES[self.shed])
        source = layer.records.source
        if source in old and old[source].lens is self._lens:
            return old.pop(source)
        return ReliefPasses(self._device, layer, slant, self._lens)

    def draw_later(self, seconds: float) -> None:
        """The same layers, as they are so long after they were given."""
        self._clock.write(_CLOCK.pack(seconds))
        is_whole = seconds - self._whole_at >= SLOW_BEAT
        self._whole_at = seconds if is_whole else self._whole_at
        for call in self._whole if is_whole else self._quick:
            call()

    def draw_offscreen(self, layers: Sequence[Layer], size: tuple[int, int]) -> None:
        if not self._target or self._target.size != size:
            gl = self._device.gl
            old, self._target = self._target, gl.framebuffer(gl.renderbuffer(size))
            self._target.use()  # moderngl would go back to the old one, even once that is released.
            for unused in (*old.color_attachments, old) if old else ():
                unused.release()
            self._rows = np.empty(size[::-1], "<u4")
        self.draw(layers, self._target, size)

    def rgba(self) -> Colors:
        """What was last drawn off the screen, as a byte each of red, green, blue and 255."""
        assert self._target
        self._target.read_into(self._rows, components=4)
        return self._rows[::-1] | np.uint32(0xFF000000)

    def picture(self, layers: Sequence[Layer], size: tuple[int, int], later: float = 0) -> Pixels:
        self.draw_offscreen(layers, size)
        if later:
            self.draw_later(later)
        return self.rgba().byteswap(inplace=True) >> np.uint32(8)
