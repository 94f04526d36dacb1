"""The pages that are a column of fields, and the plain words in which each setting is explained."""

from concurrent.futures import Future
from functools import partial

from lifesaver.settings.scenes import SCENE_KINDS
from lifesaver.ui.dialog.controls.color_fields import ColorField, GradientEditor, PaletteField
from lifesaver.ui.dialog.controls.fields import (
    ChoiceField,
    ChoicesField,
    FolderField,
    HoursField,
    NumberField,
    Page,
    SwitchField,
    TextField,
)
from lifesaver.ui.dialog.controls.frames import heading
from lifesaver.ui.dialog.controls.looks import LooksField
from lifesaver.ui.dialog.controls.screen_fields import MonitorsField, PlaceField
from lifesaver.ui.dialog.controls.setup_card import SetupCard
from lifesaver.ui.dialog.warnings import is_followed
from lifesaver.ui.toolkit import BackgroundTask

# fmt: off
OVERLAYS = {"clock": ("Clock", ""), "date": ("Date", ""), "text": ("Message", "")}
DEPTHS = {
    "sometimes": ("Sometimes", "In about half of the show, cells stand up and are seen at a slant."),
    "always": ("Always", "Cells always stand up and are seen at a slant, if there is a graphics card."),
    "never": ("Never", "The show is flat, and seen from straight above."),
}
CLOCK_SIZES = {size: (size.capitalize(), "") for size in ("small", "medium", "large", "huge")}
COLORINGS = {
    "inherited": ("From its parents", "A new cell blends the colors of those around it, so families form."),
    "age": ("By age", "A cell moves along the palette as it grows older."),
    "single": ("One color", "Every cell has the color that you choose below."),
}
FORMS = {
    "solid": ("Square", "Rules that play on a honeycomb draw hexagons in its place."),
    "outlined": ("Hollow", "Only the edge of each cell is drawn."),
    "rounded": ("Soft", "Squares with soft corners."),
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
RENDERERS = {
    "auto": ("Automatic", "The graphics card if it works well, and otherwise the processor."),
    "gpu": ("Graphics card", "Any graphics driver is used, even a slow one."),
    "software": ("Processor", "A flat show, without the graphics card. Choose this if you see glitches."),
}
MONITORS = {
    "each": ("One show on each", "Every monitor has a show of its own."),
    "span": ("One across all", "One picture stretches over all the monitors."),
    "primary": ("Main one only", "The other monitors stay dark."),
}
# fmt: on


def _undrawable(text: str) -> str:
    from lifesaver.patterns.text.typesetting import uncovered  # It loads the font libraries.

    return "".join(dict.fromkeys(uncovered(text)))


class MessageField(TextField):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "text", "My message")
        self.keep_room_for_note(1)
        self._missing, self._checker = "", BackgroundTask(self)

    def refresh(self) -> None:
        super().refresh()
        self._checker.run(partial(_undrawable, self.draft.settings.text), self._checked)

    def _checked(self, missing: Future[str]) -> None:
        self._missing = missing.result()
        self.refresh_note()

    def warning(self) -> str:
        if not self._missing:
            return ""
        # Tk may have no glyph for them either, so they go by their numbers.
        named = ", ".join(f"U+{ord(letter):04X}" for letter in self._missing[:2]) + "…" * (len(self._missing) > 2)
        return f"No font can draw {named}, so that is left out."

    def help(self) -> str:
        settings = self.draft.settings
        if "text" in settings.overlay:
            return "It stays on the screen. Put | between messages."
        if settings.presets:
            return "Only some looks spell it out, unless you tick “Message”."
        if is_followed("text", settings):
            return "Cells spell it out now and then. Put | between messages."
        return "This look does not show it. Tick “Message” to see it."


class HomePage(Page):
    introduction = (
        "Lifesaver plays the Game of Life. Each dot is a cell, which lives or dies by how many neighbors it has. "
        "Pick a look, and change whatever you like."
    )

    def fill(self) -> None:
        self.setup = SetupCard(self)
        LooksField(self)
        NumberField(self, "speed", "Speed", "steps/s", "How many steps the cells take in a second.", top=120)


class StylePage(Page):
    introduction = "The cells take their colors from a palette. On a light background, pale colors are darkened."

    def fill(self) -> None:
        heading(self.body, "Colors")
        PaletteField(self, "Palette")
        self.gradient = GradientEditor(self, "Your own")
        ChoiceField(self, "coloring", "Coloring", COLORINGS)
        ColorField(self, "color", "One color", "A name such as gold, or a code such as #ff6a88.")
        ColorField(self, "background", "Background", "A name such as navy, or a code such as #101020.")
        heading(self.body, "Cells")
        ChoiceField(self, "form", "Shape", FORMS)
        NumberField(self, "cell_size", "Size", "pixels", "With auto, each scene chooses a size for your screen.")
        NumberField(self, "glow", "Glow", "percent", "How much light the cells shed around them.")
        NumberField(self, "trails", "Trails", "seconds", "How long a cell lingers after it has died.")
        SwitchField(self, "fades", "Fades", "Cells and scenes ease in and out.")
        ChoiceField(self, "easing", "Easing", EASINGS)


class ScenesPage(Page):
    introduction = "The show plays one scene after another. Tick the kinds of scene that you want."

    def fill(self) -> None:
        heading(self.body, "The show")
        ChoicesField(self, "scenes", "Scenes", SCENES)
        FolderField(self, "picture_folder", "My pictures", "Photos and logos from this folder form out of cells.")
        ChoiceField(self, "depth", "Depth", DEPTHS)
        ChoiceField(self, "camera", "Camera", CAMERAS)
        NumberField(self, "scene_seconds", "Longest", "seconds", "How long a scene may run. 0 is no limit.", top=3600)
        SwitchField(self, "captions", "Captions", "Say what is shown, and who discovered it.")
        heading(self.body, "Clock and message")
        ChoicesField(self, "overlay", "Always show", OVERLAYS, "These stay on the screen over every scene.")
        MessageField(self)
        ChoiceField(self, "clock_format", "Time format", CLOCK_FORMATS)
        ChoiceField(self, "clock_size", "Clock size", CLOCK_SIZES)
        PlaceField(self, "clock_place", "Place")
        hold = "How long the message and the clock stand still before they burst."
        NumberField(self, "hold_seconds", "Time to read", "seconds", hold, top=600)


class ScreenPage(Page):
    introduction = "How Lifesaver uses your screens and your computer. For the least power, pick the look Low power."

    def fill(self) -> None:
        heading(self.body, "Monitors and night")
        MonitorsField(self, "Monitors", MONITORS)
        NumberField(self, "brightness", "Brightness", "percent", "How bright the whole picture is.")
        HoursField(self, "night_hours", "Night", "The hours of a dimmer show, such as 10pm-7am.", "22:00-07:00")
        NumberField(self, "night_brightness", "At night", "percent", "The brightness during the hours of Night.")
        blank = "After this long the screen fades to black, and Lifesaver rests. 0 is never."
        NumberField(self, "blank_after", "Black after", "minutes", blank, top=240)
        heading(self.body, "Computer")
        SwitchField(self, "control_keys", "Keys", "Arrow and media keys skip and pause scenes.")
        ChoiceField(self, "renderer", "Draw with", RENDERERS)
        NumberField(self, "fps", "Smoothness", "frames", "The most pictures to draw each second. Fewer use less power.")
        SwitchField(self, "save_battery", "Save battery", "Draw half as often when not plugged in.")
