"""Layers in, pixels out, through OpenGL 3.3. It draws on whichever framebuffer is in use."""

from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from lifesaver.paint.arithmetic import Bytes
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.gpu import shaders
from lifesaver.paint.layers import CellLayer, Layer, Overlay, Texture
from lifesaver.paint.pixels import Pixels

CELLS_UNIT, GLOW_UNIT, MASK_UNIT = range(3)


class _Shader:
    """A program that is sent only those uniforms that changed, since each call into the driver costs."""

    def __init__(self, gl: moderngl.Context, fragment: str) -> None:
        self._program = gl.program(vertex_shader=shaders.VERTEX, fragment_shader=fragment)
        self._corners = gl.vertex_array(self._program, [])
        self._uniforms: dict[str, Any] = {}

    def draw(self, **uniforms: Any) -> None:
        if uniforms != self._uniforms:
            for name, value in uniforms.items():
                if self._uniforms.get(name) != value:
                    self._program[name] = value
            self._uniforms = uniforms
        self.draw_again()

    def draw_again(self) -> None:
        self._corners.render(moderngl.TRIANGLE_STRIP, vertices=4)


class GpuCanvas:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._cells = _Shader(gl, shaders.CELLS)
        self._overlay: _Shader | None = None  # The first frame has no use for it.
        self._textures: dict[tuple[int, int], moderngl.Texture] = {}  # By the layer's place in the list, and the unit.
        self._masks: dict[int, tuple[Bytes, moderngl.Texture]] = {}  # By the id of the array, which is kept alive.
        self._revisions: dict[tuple[int, int], int] = {}
        self._last_style: object = None
        gl.enable(moderngl.BLEND)
        colors, alpha = (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA), (moderngl.ONE, moderngl.ONE)
        gl.blend_func = colors + alpha  # type: ignore[assignment]  # Alpha adds up, or a compositor may see through.

    def draw(self, layers: Sequence[Layer], size: tuple[int, int]) -> None:
        for number, layer in enumerate(layers):
            if isinstance(layer, Overlay):
                self._lay(layer, size)
            else:
                self._draw_cells(number, layer, size)
        if len(self._textures) > 2:
            self._forget_textures({number for number, layer in enumerate(layers) if isinstance(layer, CellLayer)})
        if self._masks:
            self._forget_masks({id(layer.mask) for layer in layers if isinstance(layer, Overlay)})

    def picture(self, layers: Sequence[Layer], size: tuple[int, int]) -> Pixels:
        """Draw off the screen, and read the result back."""
        previous, colors = self._gl.fbo, self._gl.renderbuffer(size)
        framebuffer = self._gl.framebuffer(colors)
        framebuffer.use()
        framebuffer.clear()
        self.draw(layers, size)
        rgba = np.frombuffer(framebuffer.read(components=4), ">u4").reshape(size[::-1])
        previous.use()
        framebuffer.release()
        colors.release()
        return np.ascontiguousarray(rgba[::-1] >> 8, np.uint32)

    def _draw_cells(self, number: int, layer: CellLayer, size: tuple[int, int]) -> None:
        shape, glow = layer.shape, layer.glow
        self._upload(number, CELLS_UNIT, layer.cells)
        if glow:
            self._upload(number, GLOW_UNIT, glow)
        style = size, layer.layout, layer.opacity, layer.transparent
        if style == self._last_style:
            self._cells.draw_again()
            return
        self._last_style = style
        self._cells.draw(
            screen=size, box=(0, 0, *size), area=tuple(layer.area),
            cells=CELLS_UNIT, place=tuple(layer.cells.place), sets=1 + layer.lattice.staggered,
            glow=GLOW_UNIT if glow else CELLS_UNIT, has_glow=bool(glow), glow_place=tuple((glow or layer.cells).place),
            method=shape.method, reach=shape.reach, corner=shape.corner, wall=shape.wall, hollow=shape.hollow,
            cell_area=shape.area, fill=shape.fill,
            background=layer.background, light=is_light(layer.background),
            opacity=layer.opacity, transparent=layer.transparent,
        )  # fmt: skip

    def _upload(self, number: int, unit: int, source: Texture) -> None:
        rows, columns = source.texels.shape
        texture = self._textures.get((number, unit))
        if texture is None or texture.size != (columns, rows):
            if texture:
                texture.release()
            texture = self._textures[number, unit] = self._gl.texture((columns, rows), 1, dtype="u4")
            texture.filter = moderngl.NEAREST, moderngl.NEAREST
        if source.is_newer_than(self._revisions.get((number, unit), 0)):
            self._revisions[number, unit] = source.revision
            texture.write(source.texels)
        texture.use(unit)

    def _lay(self, overlay: Overlay, size: tuple[int, int]) -> None:
        mask, box = overlay.mask, overlay.box
        if not mask.size:
            return
        if id(mask) not in self._masks:
            self._masks[id(mask)] = mask, self._gl.texture((box.width, box.height), 1, mask)
        self._masks[id(mask)][1].use(MASK_UNIT)
        self._overlay = self._overlay or _Shader(self._gl, shaders.OVERLAY)
        self._overlay.draw(screen=size, box=tuple(box), mask=MASK_UNIT, ink=(*overlay.color, overlay.opacity))

    def _forget_textures(self, in_use: set[int]) -> None:
        for key in [key for key in self._textures if key[0] not in in_use]:
            self._textures.pop(key).release()
            del self._revisions[key]

    def _forget_masks(self, in_use: set[int]) -> None:
        for key in self._masks.keys() - in_use:
            self._masks.pop(key)[1].release()
