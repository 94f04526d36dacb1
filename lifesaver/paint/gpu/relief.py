"""A slanted layer on the GPU: its solids or its towers, and the floor."""

import struct
from functools import lru_cache
from typing import Any

import moderngl
import numpy as np

from lifesaver.paint.color.colors import Rgb, gradient, visible_on
from lifesaver.paint.depth.slant import PALETTE_STOPS, Slant, Towers
from lifesaver.paint.depth.solids import BEAD, BLOCK, FRAME, MOST_SOLIDS, mesh_of
from lifesaver.paint.forms import HEXAGON_OUTLINE, LIQUID_FIELD, SQUARE_OUTLINE
from lifesaver.paint.gpu.lens import Lens
from lifesaver.paint.gpu.passes import Call, Device, Pass, Resources
from lifesaver.paint.layers import CellLayer

APERTURE = 0.011  # The widest blur, as a share of the height.
SOLID_REACH, TOWER_REACH = 0.445, 0.485
_BLOCK = struct.Struct(f"{32 + 4 * PALETTE_STOPS + 16}f")
_STAGED = moderngl.DEPTH_TEST | moderngl.CULL_FACE


@lru_cache(16)
def _linear_colors(palette: str, background: Rgb) -> tuple[float, ...]:
    colors = (visible_on(background, gradient(palette, np.linspace(0, 1, PALETTE_STOPS))) / 255) ** 2.2
    return tuple(np.pad(colors, ((0, 0), (0, 1))).ravel().tolist())


class ReliefPasses(Resources):
    def __init__(self, device: Device, layer: CellLayer, slant: Slant, lens: Lens) -> None:
        super().__init__(device)
        self.lens = lens
        self._block = self.own(self.gl.buffer(reserve=_BLOCK.size, dynamic=True))
        self._bloom = self.picture(lens.bloom_size)
        self._sent = 0  # The revision of the solids, or how many ended blocks.
        form, towers = slant.form, slant.towers
        method = HEXAGON_OUTLINE if layer.lattice.staggered and form.outline == SQUARE_OUTLINE else form.outline
        is_bead = form.corner == 1 and not towers
        self._solid = method, TOWER_REACH if towers else SOLID_REACH, form.hollow, is_bead
        self._bevel, self._corner = 0.18 if form.hollow else 0.3 + 0.25 * form.corner, form.corner
        profile = BEAD if is_bead else FRAME if form.hollow else BLOCK
        points, triangles = mesh_of(SQUARE_OUTLINE if is_bead else method, form.corner, profile)
        mesh = np.column_stack([points, np.ones(len(points), np.float32)])
        if towers:
            self._solids = self._instanced("tower", mesh, triangles, towers.box.area, "4i2/i", "block")
            self._ended = self._instanced("tower", mesh, triangles, len(towers.ended), "4i2/i", "block")
            self._ended[0].write(towers.ended)
            self._ended[1].instances, self._sent = len(towers.ended), towers.ended_count
            return
        if lens.quality.has_mirror and method != LIQUID_FIELD:
            mirrored = mesh * np.array([1, 1, 1, -1], np.float32)
            mesh, triangles = np.vstack([mesh, mirrored]), np.vstack([triangles, triangles[:, ::-1] + len(mesh)])
        self._solids = self._instanced(
            "liquid" if form.flows else "solid", mesh, triangles, MOST_SOLIDS, "2i2/i", "cell"
        )

    def _instanced(self, shader: str, mesh: Any, triangles: Any, most: int, *attribute: str) -> tuple[Any, Any]:
        """A buffer for the instances, and what draws them."""
        gl, own = self.gl, self.own
        instances = own(gl.buffer(reserve=most * 2 * int(attribute[0][0]), dynamic=True))
        buffers = [(own(gl.buffer(mesh)), "4f", "mesh_point"), (instances, *attribute)]
        program = self.device.program(f"{shader}_points", shader)
        return instances, own(gl.vertex_array(program, buffers, own(gl.buffer(triangles))))

    def update(
        self, layer: CellLayer, slant: Slant, uses: dict[str, Any], target: moderngl.Framebuffer, flags: int
    ) -> list[Pass]:
        """`uses` are the layer's block and textures."""
        self._block.write(self._view_block(layer, slant))
        draws: list[Call] = [self._solids[1].render, self.device.cover("floor")]
        if slant.towers:
            self._send_towers(slant.towers)
            draws.insert(1, self._ended[1].render)
        elif slant.solids and slant.solids.revision != self._sent:
            self._sent = slant.solids.revision
            self._send(slant.solids.places)
        staged = {**uses, "View": self._block, "target": self.lens.stage, "flags": _STAGED}
        blocks = {"Layer": uses["Layer"], "View": self._block}
        return [
            self.lens.clear,
            *[Pass(draw, staged) for draw in draws],
            *self.lens.passes(blocks, self._bloom, target, flags),
        ]

    def _send(self, instances: Any) -> None:
        buffer, array = self._solids
        buffer.orphan()  # So that the driver need not wait for the frames that still read it.
        buffer.write(instances)
        array.instances = len(instances)

    def _send_towers(self, towers: Towers) -> None:
        self._send(towers.living)
        ring, size = towers.ended, len(towers.ended)
        self._sent = max(self._sent, towers.ended_count - size)
        while self._sent < towers.ended_count:
            end = size - self._sent % size
            first = max(end - (towers.ended_count - self._sent), 0)
            self._ended[0].write(ring[first:end], ring[:first].nbytes)
            self._sent += end - first

    def _view_block(self, layer: CellLayer, slant: Slant) -> bytes:
        """As shaders/view.glsl has it."""
        quality, towers = self.lens.quality, slant.towers
        aperture = APERTURE * min(layer.area[2:]) * slant.view.rise * quality.has_lens
        of_towers = (
            (
                *slant.tower_corner,
                towers.box.width,
                towers.generation,
                towers.phase,
                towers.speed,
                towers.height,
                towers.light,
            )
            if towers
            else (0,) * 8
        )
        return _BLOCK.pack(
            *slant.view.numbers(), *slant.drift, *_linear_colors(slant.palette, layer.background),
            layer.lattice.pitch, self._corner, aperture, self._bevel, *self._solid, *of_towers,
        )  # fmt: skip
