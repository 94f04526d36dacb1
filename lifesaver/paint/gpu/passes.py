"""A frame as a list of passes, and the fewest calls into the driver that run it again and again."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import moderngl

from lifesaver.paint.gpu.sources import shader_source

# Each sampler has the texture unit of its place here, so that most textures stay bound for good.
SAMPLERS = ("records", "texels", "glow", "mask", "scene", "soft", "blurred", "bloom")
BLOCKS = ("Clock", "Layer", "View")

Call = Callable[[], object]
Resource = TypeVar("Resource", bound=Any)


class Pass(NamedTuple):
    """`uses` says by name what it needs: a `target`, `flags`, textures and uniform blocks."""

    run: Call
    uses: dict[str, Any]
    is_slow: bool = False  # Whether its result changes so gently that few frames need it anew.


class Device:
    """A context, with each program compiled when it is first needed."""

    def __init__(self, gl: moderngl.Context) -> None:
        self.gl = gl
        self._programs: dict[tuple[str, str], moderngl.Program] = {}
        self._covers: dict[tuple[str, str], moderngl.VertexArray] = {}

    def program(self, vertex: str, fragment: str) -> moderngl.Program:
        if (vertex, fragment) not in self._programs:
            program = self.gl.program(vertex_shader=shader_source(vertex), fragment_shader=shader_source(fragment))
            for name in program:
                if name in SAMPLERS:
                    program[name] = SAMPLERS.index(name)
                elif name in BLOCKS:
                    program[name] = BLOCKS.index(name)
            self._programs[vertex, fragment] = program
        return self._programs[vertex, fragment]

    def cover(self, fragment: str, vertex: str = "screen", corners: int = 3) -> Call:
        """A draw without vertex data."""
        if (vertex, fragment) not in self._covers:
            array = self.gl.vertex_array(self.program(vertex, fragment), [], mode=moderngl.TRIANGLE_STRIP)
            array.vertices = corners
            self._covers[vertex, fragment] = array
        return self._covers[vertex, fragment].render

    def _calls(self, passes: Sequence[Pass], state: dict[str, Any]) -> list[Call]:
        calls: list[Call] = []
        for each in passes:
            for name, value in each.uses.items():
                if state.get(name) is not value:
                    state[name] = value
                    calls.append(self._setter(name, value))
            calls.append(each.run)
        return calls

    def _setter(self, name: str, value: Any) -> Call:
        if name in SAMPLERS:
            return partial(value.use, SAMPLERS.index(name))
        if name in BLOCKS:
            return partial(value.bind_to_uniform_block, BLOCKS.index(name))
        return partial(self.gl.enable_only, value) if name == "flags" else partial(value.use)

    def scripts(self, passes: Sequence[Pass]) -> tuple[list[Call], list[Call], list[Call]]:
        """The calls for a first frame, and after that for a whole one and for one without the slow passes."""
        quick = [each for each in passes if not each.is_slow]
        state: dict[str, Any] = {}
        first = self._calls(passes, state)
        after_quick = dict(state)
        self._calls(quick, after_quick)
        certain = {name: value for name, value in state.items() if after_quick[name] is value}
        return first, self._calls(passes, dict(certain)), self._calls(quick, dict(certain))


class Resources:
    """Things of the driver's that are released together."""

    def __init__(self, device: Device) -> None:
        self.device, self.gl = device, device.gl
        self._owned: list[Any] = []

    def own(self, resource: Resource) -> Resource:
        self._owned.append(resource)
        return resource

    def picture(self, size: tuple[int, int]) -> tuple[moderngl.Texture, moderngl.Framebuffer]:
        """A texture of floats, and what draws on it."""
        texture = self.own(self.gl.texture((max(size[0], 1), max(size[1], 1)), 4, dtype="f2"))
        texture.repeat_x = texture.repeat_y = False
        return texture, self.own(self.gl.framebuffer(texture))

    def release(self) -> None:
        while self._owned:
            self._owned.pop().release()
