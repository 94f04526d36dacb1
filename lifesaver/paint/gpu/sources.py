"""The shaders' text, with their includes and the constants that they share with Python."""

import re
from functools import cache
from pathlib import Path

from lifesaver.paint import forms, glow, layers, shading
from lifesaver.paint.depth import slant, view

FOLDER = Path(__file__).with_name("shaders")

_HEADER = "#version 330 core\n" + "".join(
    f"#define {name} {value}\n"
    for module in (forms, glow, layers, shading, slant, view)
    for name, value in vars(module).items()
    if name.isupper() and type(value) in (int, float)
)


def _with_includes(name: str) -> str:
    text = (FOLDER / name).read_text("utf-8")
    return re.sub('#include "(.+)"', lambda found: _with_includes(found[1]), text)


@cache
def shader_source(name: str) -> str:
    return _HEADER + _with_includes(f"{name}.glsl")
