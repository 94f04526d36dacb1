"""The fields for random starts, which Life's players call soups."""

from lifesaver.ui.dialog.controls.fields import AreaField, ChoiceField, ChoicesField, NumberField, Page, SwitchField

SOUPS = {
    "random": ("Scattered", ""),
    "mirrored": ("Mirrored", ""),
    "rotated": ("Pinwheel", ""),
    "bursts": ("Bursts", ""),
    "seeds": ("Tiny seeds", ""),
    "islands": ("Islands", ""),
}
ENDINGS = {
    "dull": ("When dull", "A random start gives way to the next scene once little is happening."),
    "standstill": ("At a standstill", "A random start runs until nothing moves at all."),
}


def add_start_fields(page: Page) -> None:
    ChoicesField(page, "soups", "Starts", SOUPS, "The ways in which the first cells are scattered.")
    density = "How much of the board is alive at the start. With auto, it suits the rule."
    NumberField(page, "density", "Density", "percent", density)
    count = "Start with exactly this many cells. With 0, the density decides."
    NumberField(page, "cells", "Exact count", "cells", count, top=100_000)
    NumberField(page, "max_age", "Age limit", "steps", "Shapes that only blink on the spot die after this long.")
    ChoiceField(page, "ending", "Ending", ENDINGS)
    SwitchField(page, "wrap", "Join edges", "What leaves on one side comes back on the other.")
    AreaField(page, "area", "Area", "The part of the screen to use, in percent from its top left corner.")
