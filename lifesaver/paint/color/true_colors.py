"""The coloring of a picture: its cells have their own colors, and a newborn has a blend of its parents'."""

import numpy as np

from lifesaver.engine.cells import Box
from lifesaver.jit import helper
from lifesaver.paint.arithmetic import HALF, Colors, F, color_of, larger, smaller
from lifesaver.paint.color.colorings import BY_PARENTS, Coloring
from lifesaver.paint.color.colors import is_light
from lifesaver.paint.layers import FULL_SIZE, SIZE_SHIFT
from lifesaver.paint.look import Look

STANDING = 2  # A cell that comes in this state is part of the picture, and takes the color of its place.
VIVID, ENLIVENING = 120, 1.05  # Colors grow by that factor in each generation, until their channels lie so far apart.
VISIBLE, LIFT = 170, 7  # And they move by so much, until a channel is that far from black or from white.


def true_colors(look: Look, texels: Colors, place: Box) -> Coloring:
    """The picture's `texels` lie at `place`. The table says only whether the background is light."""

    def ground(box: Box) -> Colors:
        rows = np.clip(np.arange(box.top, box.bottom) - place.top, 0, place.height - 1)
        columns = np.clip(np.arange(box.left, box.right) - place.left, 0, place.width - 1)
        return np.ascontiguousarray(texels[rows[:, None], columns])

    table = np.full(256, is_light(look.background), np.uint32)
    return Coloring(table, BY_PARENTS, table, paleness=0.1, ground=ground)


@helper
def childs_texel(red: F, green: F, blue: F, chroma: F, is_on_light: bool) -> int:
    """From the parents' mean color and mean chroma. A plain mean would end in gray, and a shadow would go unseen."""
    high, low = larger(larger(red, green), blue), smaller(smaller(red, green), blue)
    wanted = larger(smaller(F(chroma * F(ENLIVENING)), F(VIVID)), chroma)
    gain, middle = smaller(F(wanted / larger(F(high - low), F(1))), F(1.5)), F((high + low) * HALF)
    half_span = F((high - low) * gain * HALF)
    if is_on_light:
        lifted = F(middle - F(LIFT)) if middle - half_span > F(255 - VISIBLE) else middle
    else:
        lifted = F(middle + F(LIFT)) if middle + half_span < F(VISIBLE) else middle
    lifted = F(smaller(larger(lifted, half_span), F(F(254.9) - half_span)) + HALF)
    color = color_of(
        F(lifted + (red - middle) * gain), F(lifted + (green - middle) * gain), F(lifted + (blue - middle) * gain)
    )
    return int(color | FULL_SIZE << SIZE_SHIFT)
