"""A layer of cells on the GPU: its records, and the texels and the glow that are shaded from them."""

import struct
from functools import partial
from typing import Any

import moderngl

from lifesaver.paint.color.colors import is_light
from lifesaver.paint.forms import LIQUID_FIELD
from lifesaver.paint.glow import finest_level, level_weights
from lifesaver.paint.gpu.passes import Device, Pass, Resources
from lifesaver.paint.layers import CellLayer

MOST_LEVELS = 16
_BLOCK = struct.Struct(f"{44 + MOST_LEVELS}f")


def layer_block(layer: CellLayer, size: tuple[int, int]) -> bytes:
    """As shaders/layer.glsl has it."""
    shape, weights = layer.shape, level_weights(layer.place.down).tolist()
    return _BLOCK.pack(
        *layer.shading, *layer.place, *layer.drift, *layer.area, *layer.background, is_light(layer.background),
        *size, layer.opacity, layer.fading,
        shape.method, shape.reach, shape.corner, shape.wall, shape.hollow, shape.area, shape.fill,
        1 + layer.lattice.staggered, layer.glow, layer.transparent, len(layer.records.planes), 0,
        *weights, *[0] * (MOST_LEVELS - len(weights)),
    )  # fmt: skip


def _flows(layer: CellLayer) -> bool:
    """Any other form is shaded where it is drawn, or is too small for its easing to be seen."""
    return layer.shape.method == LIQUID_FIELD or bool(layer.slant and layer.slant.form.flows)


class CellPasses(Resources):
    """For one image, whose records are sent only when they have changed."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._layout: object = None
        self._revision = 0
        self.uses: dict[str, Any] = {}

    def update(self, layer: CellLayer, size: tuple[int, int]) -> list[Pass]:
        """Gives the passes that make its texels and its glow. `uses` then names those."""
        planes, down = layer.records.planes, layer.place.down
        layout = (
            planes.shape,
            _flows(layer),
            layer.glow and (finest_level(down), len(level_weights(down))),
        )
        if layout != self._layout:
            self._layout, self._revision = layout, 0
            self._make(layer)
        if layer.records.revision != self._revision:
            self._revision = layer.records.revision
            self.uses["records"].write(planes)
        self.uses["Layer"].write(layer_block(layer, size))
        return self._passes

    def _make(self, layer: CellLayer) -> None:
        self.release()
        count, rows, columns = layer.records.planes.shape
        records = self.own(self.gl.texture_array((columns, rows, count), 1, dtype="u4"))
        records.filter = moderngl.NEAREST, moderngl.NEAREST
        block = self.own(self.gl.buffer(reserve=_BLOCK.size, dynamic=True))
        texels, on_texels = self.picture((columns, rows))
        shade = {"target": on_texels, "flags": moderngl.NOTHING, "Layer": block, "records": records}
        self._passes = [Pass(self.device.cover("shade"), shade, is_slow=not _flows(layer))]
        self.uses = {"Layer": block, "records": records, "texels": texels, "glow": texels}
        if layer.glow:
            finest, coarsest = finest_level(layer.place.down), len(level_weights(layer.place.down)) - 1
            self.uses["glow"], on_glow = self.picture((columns >> finest, rows >> finest))
            self._passes += [
                Pass(partial(texels.build_mipmaps, 0, coarsest), {}, is_slow=True),
                Pass(self.device.cover("glow"), {**shade, "target": on_glow, "texels": texels}, is_slow=True),
            ]
