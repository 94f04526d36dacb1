"""The pictures that a slanted layer passes through on its way to the screen. All such layers share them."""

import math
from functools import partial
from typing import Any, NamedTuple

import moderngl

from lifesaver.paint.gpu.passes import Device, Pass, Resources

MOST_PIXELS = 2304 * 1296  # Of the scene. The lens and the edges' samples hide that it is enlarged.
BLOOM_LEVELS = 6


class Quality(NamedTuple):
    has_lens: bool
    has_mirror: bool
    scale: float
    samples: int


# What is left as more and more is shed.
QUALITIES = (
    Quality(True, True, 1, 4),
    Quality(False, True, 1, 4),
    Quality(False, False, 1, 4),
    Quality(False, False, 0.7, 4),
    Quality(False, False, 0.5, 2),
)


class Lens(Resources):
    def __init__(self, device: Device, size: tuple[int, int], quality: Quality) -> None:
        super().__init__(device)
        gl, self.size, self.quality = self.gl, size, quality
        scale = quality.scale * min(math.sqrt(MOST_PIXELS / math.prod(size)), 1)
        width, height = (max(round(side * scale), 1) for side in size)
        samples = min(quality.samples, gl.max_samples)
        colors = self.own(gl.renderbuffer((width, height), samples=samples, dtype="f2"))
        self.stage = self.own(gl.framebuffer(colors, self.own(gl.depth_renderbuffer((width, height), samples=samples))))
        self.clear = Pass(partial(self.stage.clear), {"target": self.stage})
        self._scene, on_scene = self.picture((width, height))
        self._resolve = partial(gl.copy_framebuffer, on_scene, self.stage)
        self._soft, self._on_soft = self.picture((width // 2, height // 2))
        self._blurred, self._on_blurred = self.picture((width // 2, height // 2))
        self._mipmaps = partial(self._soft.build_mipmaps, 0, BLOOM_LEVELS)
        self.bloom_size = width // 8, height // 8

    def passes(
        self, blocks: dict[str, Any], bloom: tuple[Any, Any], target: moderngl.Framebuffer, flags: int
    ) -> list[Pass]:
        """From the stage to the target. `bloom` is the layer's own picture for that."""
        cover, has_lens = self.device.cover, self.quality.has_lens
        uses = {**blocks, "flags": moderngl.NOTHING, "scene": self._scene, "soft": self._soft}
        return [
            Pass(self._resolve, {}),
            Pass(cover("halve"), {**uses, "target": self._on_soft}, is_slow=not has_lens),
            Pass(self._mipmaps, {}, is_slow=True),
            Pass(cover("bloom"), {**uses, "target": bloom[1]}, is_slow=True),
            *[Pass(cover("lens"), {**uses, "target": self._on_blurred})] * has_lens,
            Pass(
                cover("finish"), {**uses, "target": target, "flags": flags, "blurred": self._blurred, "bloom": bloom[0]}
            ),
        ]
