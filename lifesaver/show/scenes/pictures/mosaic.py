"""A picture as cells: which there are, and the color of each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from lifesaver.engine.cells import Box, bounding_box
from lifesaver.paint.arithmetic import Colors
from lifesaver.paint.color.colors import Rgb, Shades, is_light, packed
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT

Mask = NDArray[np.bool_]

PHOTO_SHARE, LOGO_SHARE = 0.84, 0.66  # Of the room. The rest is for the colors to go to.
FAINTEST = 48  # The least alpha for a cell. Those at a soft edge are smaller.
LOST = 56  # A color whose channels are all so near the background's cannot be told from it.
PAPER_TOLERANCE = 14


class Mosaic(NamedTuple):
    cells: Mask
    texels: Colors  # Where there is no cell, those of the nearest.


def mosaic_of(picture: Image.Image, board: Box, room: Box, background: Rgb, random: np.random.Generator) -> Mosaic:
    """As large as the `board`, with the picture near the middle of the `room` in it."""
    picture = _without_paper(picture)
    is_logo = (np.asarray(picture)[..., 3] < FAINTEST).mean() > 0.05
    if is_logo and (box := bounding_box(np.asarray(picture)[..., 3] // FAINTEST)):
        picture = picture.crop((box.left, box.top, box.right, box.bottom))
    scale = (LOGO_SHARE if is_logo else PHOTO_SHARE) * min(room.width / picture.width, room.height / picture.height)
    width, height = (max(round(side * scale), 1) for side in picture.size)
    small = picture.resize((width, height), Image.Resampling.LANCZOS)
    pixels = np.array(small, np.float64)
    if is_logo:
        pixels[..., :3] = _standing_out(pixels[..., :3], pixels[..., 3] >= FAINTEST, background)
    else:
        pixels[..., :3] = _brightened(np.asarray(small.convert("RGB").filter(ImageFilter.UnsharpMask(1.2, 50, 0))))
    left = room.left + round((room.width - width) * random.uniform(0.4, 0.6))
    top = room.top + round((room.height - height) * random.uniform(0.4, 0.6))
    whole = np.zeros((board.height, board.width, 4))
    whole[Box(left, top, width, height).slices] = pixels
    cells = whole[..., 3] >= min(FAINTEST, pixels[..., 3].max() / 2 + 1)
    sizes = np.where(cells, np.sqrt(np.maximum(whole[..., 3], FAINTEST) / 255), 1) * FULL_SIZE
    colors = _spread(np.dstack([whole[..., :3] * cells[..., None], cells]))
    return Mosaic(cells, packed(colors) | np.rint(sizes).astype(np.uint32) << SIZE_SHIFT)


def _without_paper(picture: Image.Image) -> Image.Image:
    """A logo that was saved on plain white or black is cut out of it."""
    pixels = np.array(picture)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]]).astype(int)
    for paper in 255, 0:
        if (abs(border - (paper, paper, paper, 255)).max(axis=1) < PAPER_TOLERANCE).mean() > 0.97:
            inked = abs(pixels[..., :3].astype(np.int16) - paper).max(axis=2)
            if 0.2 < (inked < PAPER_TOLERANCE).mean() < 0.998:
                pixels[..., 3] = np.clip((inked - PAPER_TOLERANCE) * 8, 0, 255)
                return Image.fromarray(pixels)
    return picture


def grown(cells: Mask) -> Mask:
    """By one cell each way."""
    padded = np.pad(cells, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]


def _standing_out(colors: Shades, cells: Mask, background: Rgb) -> Shades:
    """Black lettering would be lost on black, so it is turned light. Dark lines within a colored shape stay."""
    nearness = np.clip(2 - abs(colors - background).max(axis=2) / LOST, 0, 1)
    is_clear = cells & (nearness < 0.5)
    is_alone = cells & ~grown(grown(is_clear))
    if (is_alone & grown(~np.pad(cells, 1))[1:-1, 1:-1]).sum() < 0.08 * (cells & grown(~cells)).sum() + 1:
        return colors
    turned = colors - colors.mean(axis=2, keepdims=True) + (40 if is_light(background) else 215)
    return np.asarray(np.clip(colors + (turned - colors) * nearness[..., None], 0, 255))


def _brightened(colors: NDArray[np.uint8]) -> Shades:
    """The gaps between cells swallow a photo's shadows, so those are lifted, and a dim photo is brought up."""
    peak = np.maximum(colors.max(axis=2, keepdims=True), 1) / 255
    lifted = np.minimum(peak / max(float(np.percentile(peak, 99.5)), 0.5), 1) ** 0.85
    return np.asarray(colors * (lifted / peak))


def _spread(weighted: Shades) -> Shades:
    """From sums of colors, each with its weight. Where that is 0, it takes ever coarser averages."""
    height, width, _ = weighted.shape
    colors = weighted[..., :3] / np.maximum(weighted[..., 3:], 1)
    if height == width == 1:
        return colors
    even = np.pad(weighted, ((0, height % 2), (0, width % 2), (0, 0)))
    coarse = _spread(even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2])
    return np.where(weighted[..., 3:], colors, coarse.repeat(2, axis=0).repeat(2, axis=1)[:height, :width])
