"""Lettering that stays legible over busy cells: ink that suits the background, on a soft shadow."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from lifesaver.paint.color.colors import Rgb, is_light
from lifesaver.paint.layers import Overlay
from lifesaver.patterns.text.typesetting import Ink

INK_OPACITY, SHADOW_OPACITY = 0.92, 0.85
DARK_INK, LIGHT_INK = (24, 24, 28), (246, 246, 246)


class Label(NamedTuple):
    ink: Ink
    shadow: Ink

    @classmethod
    def of(cls, ink: Ink, spread: int) -> "Label":
        """The shadow is the ink, thickened and blurred."""
        padded = Image.fromarray(np.pad(ink, spread))
        blurred = np.asarray(padded.filter(ImageFilter.GaussianBlur(spread / 2.6)), np.float32)
        return cls(ink, np.asarray(255 * np.tanh(blurred / max(0.2 * ink.mean(), 8)), np.uint8))

    def overlays(self, left: int, top: int, background: Rgb, opacity: float) -> list[Overlay]:
        """The shadow, and then the ink."""
        spread = (len(self.shadow) - len(self.ink)) // 2
        return [
            Overlay(self.shadow, left - spread, top - spread, background, SHADOW_OPACITY * opacity),
            Overlay(self.ink, left, top, DARK_INK if is_light(background) else LIGHT_INK, INK_OPACITY * opacity),
        ]
