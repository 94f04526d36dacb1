"""Lettering that stays legible over busy cells: ink that suits the background, on a soft shadow."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from lifesaver.engine.cells import Box
from lifesaver.paint.color.colors import Rgb, is_light
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.typesetting import Ink

INK_OPACITY, SHADOW_OPACITY = 0.92, 0.85
DARK_INK, LIGHT_INK = (24, 24, 28), (246, 246, 246)
MARGIN = 0.045  # Of a monitor's shorter side. No words come nearer to its edge.


def margin_of(pane: Box) -> int:
    return round(MARGIN * min(pane.width, pane.height))


class Label(NamedTuple):
    ink: Ink
    shadow: Ink

    @classmethod
    def of(cls, ink: Ink, spread: int) -> "Label":
        """The shadow is the ink, thickened and blurred."""
        padded = Image.fromarray(np.pad(ink, spread))
        blurred = np.asarray(padded.filter(ImageFilter.GaussianBlur(spread / 2.6)), np.float32)
        return cls(ink, np.asarray(255 * np.tanh(blurred / max(0.2 * ink.mean(), 8)), np.uint8))

    @classmethod
    def on_a_plate(cls, ink: Ink, size: int) -> "Label":
        """For small type, `size` pixels to the em. Cells between its lines would be taken for letters."""
        plate = np.pad(np.full_like(ink, 255), size * 3 // 4, constant_values=255)
        blurred = Image.fromarray(np.pad(plate, size)).filter(ImageFilter.GaussianBlur(size / 2.4))
        return cls(ink, np.array(blurred))

    def overlays(self, left: int, top: int, background: Rgb, opacity: float, fading: float = 0) -> list[Overlay]:
        """The shadow, and then the ink."""
        spread = (len(self.shadow) - len(self.ink)) // 2
        shadow = Overlay(self.shadow, left - spread, top - spread, background, opacity, fading)
        ink = Overlay(self.ink, left, top, DARK_INK if is_light(background) else LIGHT_INK, opacity, fading)
        return [shadow.faded(SHADOW_OPACITY), ink.faded(INK_OPACITY)]
