"""The pages that are a column of fields, and the plain words in which each setting is explained."""

from lifesaver.settings.scenes import SCENE_KINDS
from lifesaver.ui.dialog.controls.color_fields import ColorField, GradientEditor, PaletteField
from lifesaver.ui.dialog.controls.fields import (
    AreaField,
    ChoiceField,
    ChoicesField,
    NumberField,
    Page,
    SwitchField,
    TextField,
)
from lifesaver.ui.dialog.controls.looks import LooksField
from lifesaver.ui.dialog.warnings import is_followed

# fmt: off
OVERLAYS = {"clock": ("Clock", ""), "date": ("Date", ""), "text": ("My message", "")}
COLORINGS = {
    "inherited": ("From its parents", "A new cell blends the colors of those around it, so families form."),
    "age": ("By age", "A cell moves along the palette as it grows older."),
    "single": ("One color", "Every cell has the color that you choose below."),
}
FORMS = {
    "solid": ("Square", "Rules that play on a honeycomb draw hexagons in its place."),
    "outlined": ("Outlined", "Only the edge of each cell is drawn."),
    "rounded": ("Rounded", "Squares with soft corners."),
    "circle": ("Dot", "Each cell is a circle."),
    "diamond": ("Diamond", "Each cell is a square that stands on a corner."),
    "liquid": ("Liquid", "Neighboring cells flow together."),
    "random": ("Mixed", "Each scene gets a shape that suits it."),
}
EASINGS = {
    "auto": ("Automatic", "Cells grow and shrink as smoothly as costs little."),
    "yes": ("Always", "Cells grow and shrink smoothly, even where that takes more power."),
    "no": ("Never", "Cells come and go at once, which takes the least power."),
}
CAMERAS = {
    "moving": ("Moving", "The view rests, and then glides to where most is happening."),
    "still": ("Still", "The view never moves, which takes less power."),
}
SCENES = {name: (kind.label, kind.description) for name, kind in SCENE_KINDS.items()}
CLOCK_FORMATS = {
    "auto": ("As in my region", ""),
    "24h": ("24 hours", ""),
    "12h": ("12 hours", ""),
}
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
RENDERERS = {
    "auto": ("Automatic", "The graphics card if it works well, and otherwise the processor."),
    "gpu": ("Graphics card", "Any graphics driver is used, even a slow one. The preview never uses it."),
    "software": ("Processor", "The same picture without the graphics card. Choose this if you see glitches."),
}
MONITORS = {
    "each": ("One show on each", "Every monitor has a show of its own."),
    "span": ("One across all", "One picture stretches over all the monitors."),
    "primary": ("Main one only", "The other monitors stay dark."),
}
# fmt: on


class MessageField(TextField):
    def help(self) -> str:
        settings = self.draft.settings
        if "text" in settings.overlay:
            return "It stays on the screen. Put | between messages that take turns."
        if settings.presets:
            return "Only some looks spell it out. Tick “My message” to see it in all."
        if is_followed("text", settings):
            return "Cells spell it out now and then. Put | between messages that take turns."
        return "This look does not show it. Tick “My message” to see it."


class HomePage(Page):
    title = "Home"
    introduction = (
        "Lifesaver plays the Game of Life. Each dot is a cell, which lives or dies by how many neighbors it has. "
        "Pick a look, and change whatever you like."
    )

    def fill(self) -> None:
        LooksField(self)
        PaletteField(self, "Colors", rows=1)
        NumberField(self, "speed", "Speed", "steps a second", top=120)
        ChoicesField(self, "overlay", "Always show", OVERLAYS)
        MessageField(self, "text", "My message")


class ColorsPage(Page):
    title = "Colors"
    introduction = "The cells take their colors from a palette. On a light background, pale colors are darkened."

    def fill(self) -> None:
        ChoiceField(self, "coloring", "Coloring", COLORINGS)
        PaletteField(self, "Palette", rows=2)
        self.gradient = GradientEditor(self, "Your own")
        ColorField(self, "color", "One color")
        ColorField(self, "background", "Background")


class StylePage(Page):
    title = "Style"
    introduction = "How the cells are drawn, and how the view moves."

    def fill(self) -> None:
        ChoiceField(self, "form", "Shape", FORMS)
        NumberField(self, "cell_size", "Size", "pixels", "With auto, each scene chooses a size for your screen.")
        NumberField(self, "glow", "Glow", "percent", "How much light the cells shed around them.")
        NumberField(self, "trails", "Trails", "seconds", "How long a cell lingers after it has died.")
        SwitchField(self, "fades", "Fades", "Cells and scenes ease in and out.")
        ChoiceField(self, "easing", "Easing", EASINGS)
        ChoiceField(self, "camera", "Camera", CAMERAS)
        ChoiceField(self, "depth", "Depth", {})


class ScenesPage(Page):
    title = "Scenes"
    introduction = "The show plays one scene after another. Tick the kinds of scene that you want."

    def fill(self) -> None:
        ChoicesField(self, "scenes", "Show", SCENES)
        NumberField(self, "scene_seconds", "Longest scene", "seconds", "With 0, there is no limit.", top=3600)
        hold = "How long the message and the clock stand still before they burst."
        NumberField(self, "hold_seconds", "Time to read", "seconds", hold, top=600)
        ChoiceField(self, "clock_format", "Time format", CLOCK_FORMATS)
        ChoiceField(self, "clock_size", "Clock size", {})
        TextField(self, "clock_place", "Clock place")
        TextField(self, "picture_folder", "My pictures")
        SwitchField(self, "captions", "Captions", "Name each pattern and who discovered it.")


class BoardPage(Page):
    title = "Board"
    introduction = (
        "The board is the grid that the cells live on. These settings are for random starts, "
        "which Life's players call soups."
    )

    def fill(self) -> None:
        ChoicesField(self, "soups", "Starts", SOUPS)
        density = "How much of the board is alive at the start. With auto, it suits the rule."
        NumberField(self, "density", "Density", "percent", density)
        count = "Start with exactly this many cells. With 0, the density decides."
        NumberField(self, "cells", "Exact count", "cells", count, top=100_000)
        age = "Shapes that only blink on the spot die after this long."
        NumberField(self, "max_age", "Age limit", "steps", age)
        ChoiceField(self, "ending", "Ending", ENDINGS)
        SwitchField(self, "wrap", "Join edges", "What leaves on one side comes back on the other.")
        AreaField(self, "area", "Area", "The part of the screen to use, in percent from its top left corner.")


class SystemPage(Page):
    title = "System"
    introduction = "How Lifesaver uses your computer. For the least power, pick the look named Light."

    def fill(self) -> None:
        ChoiceField(self, "monitors", "Monitors", MONITORS)
        ChoiceField(self, "renderer", "Draw with", RENDERERS)
        NumberField(self, "fps", "Smoothness", "frames", "The most pictures to draw each second. Fewer use less power.")
        SwitchField(self, "save_battery", "Save battery", "Draw half as often when not plugged in.")
        idle = (
            "How long the computer must be idle. If you chose Lifesaver in your system's screensaver settings, "
            "the waiting time set there applies instead."
        )
        NumberField(self, "idle_seconds", "Start after", "seconds", idle, top=3600)
        NumberField(self, "brightness", "Brightness", "percent")
        TextField(self, "night_hours", "Night")
        NumberField(self, "night_brightness", "At night", "percent")
        NumberField(self, "blank_after", "Black after", "minutes")
        SwitchField(self, "control_keys", "Keys", "Arrow and media keys steer the saver.")
