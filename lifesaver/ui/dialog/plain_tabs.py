"""The tabs that are just a column of fields."""

import tkinter as tk

from lifesaver.ui.dialog.color_fields import ColorField, PaletteField
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.fields import AreaField, ChoiceField, ChoicesField, NumberField, SwitchField, Tab, TextField


class BoardTab(Tab):
    title = "Board"

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, draft)
        self.add(
            NumberField(self, draft, "cell_size", "Cell size", "pixels"),
            NumberField(self, draft, "speed", "Speed", "a second"),
            NumberField(self, draft, "density", "Density", "percent"),
            NumberField(self, draft, "cells", "Exact count", "cells", top=100_000),
            NumberField(self, draft, "max_age", "Maximum age", "generations"),
            SwitchField(self, draft, "wrap", "Wrap"),
            AreaField(self, draft, "area", "Area"),
            ChoiceField(self, draft, "monitors", "Monitors", {"span": "Span all", "primary": "Primary only"}),
            SwitchField(self, draft, "save_battery", "Save battery"),
        )


class LookTab(Tab):
    title = "Look"

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, draft)
        self.add(
            ChoiceField(self, draft, "form", "Form"),
            ChoiceField(self, draft, "coloring", "Coloring", {"age": "By age"}),
            PaletteField(self, draft, "palette", "Palette"),
            ColorField(self, draft, "color", "Color"),
            ColorField(self, draft, "background", "Background"),
            NumberField(self, draft, "trails", "Trails", "seconds"),
            SwitchField(self, draft, "fades", "Fades"),
            NumberField(self, draft, "fps", "Frame rate", "a second"),
        )
        draft.listen(lambda names: self.fields["color"].refresh() if "coloring" in names else None)


class ShowTab(Tab):
    title = "Show"

    def __init__(self, parent: tk.Misc, draft: Draft) -> None:
        super().__init__(parent, draft)
        self.add(
            ChoicesField(self, draft, "scenes", "Scenes"),
            NumberField(self, draft, "scene_seconds", "Scene length", "seconds", top=3600),
            ChoicesField(self, draft, "soups", "Soups"),
            ChoiceField(self, draft, "ending", "A soup ends", {"dull": "When dull", "standstill": "At a standstill"}),
            TextField(self, draft, "text", "Text"),
            ChoiceField(self, draft, "clock_format", "Clock", {"24h": "24-hour", "12h": "12-hour"}),
            SwitchField(self, draft, "captions", "Captions"),
            NumberField(self, draft, "idle_seconds", "Start after", "seconds", top=3600),
        )
