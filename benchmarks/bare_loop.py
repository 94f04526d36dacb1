"""The least that 60 frames a second can cost in Python: a uniform, a draw and a swap, with ten uploads a second."""

import itertools
import os
import time

import moderngl
import pygame

from lifesaver.hosts.gpu.window_context import GlContext, asking_for_opengl
from lifesaver.hosts.sdl.video import start_video

CORNERS = "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1); }"
COLORS = (
    "uniform float now; uniform sampler2D cells; out vec4 color; void main() { color = texture(cells, vec2(now)); }"
)
CELLS = 240, 135


def main() -> None:
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
    start_video()
    with asking_for_opengl():
        window = pygame.Window("A bare loop", (1920, 1080), opengl=True)
    context, gl = GlContext(window), moderngl.get_context()
    program = gl.program(vertex_shader=f"#version 330\n{CORNERS}", fragment_shader=f"#version 330\n{COLORS}")
    triangle, texture, cells = gl.vertex_array(program, []), gl.texture(CELLS, 4), bytes(4 * CELLS[0] * CELLS[1])
    texture.use()
    began = time.monotonic()
    for frame in itertools.count():
        if frame % 6 == 0:
            texture.write(cells)
            pygame.event.get()
        program["now"] = frame / 60
        triangle.render(vertices=3)
        context.show()
        time.sleep(max(began + (frame + 1) / 60 - time.monotonic(), 0))


main()
