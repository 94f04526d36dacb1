"""The presets as pictures: choose one, tick several to take turns, or save your own."""

import math
import tkinter as tk
from dataclasses import replace
from functools import partial
from tkinter import font, ttk

from lifesaver.errors import LifesaverError
from lifesaver.settings.layers import Preset, load_preset, own_preset_files, preset_key, preset_names, read_preset
from lifesaver.settings.own_presets import delete_preset, own_preset_file, parse_preset_name, rename_preset, save_preset
from lifesaver.settings.saving import changed_names
from lifesaver.settings.schema import Settings
from lifesaver.ui.dialog.controls.fields import Field, Page
from lifesaver.ui.dialog.controls.frames import ScrollingFrame, accent_color, theme_color
from lifesaver.ui.dialog.controls.thumbnails import Thumbnails
from lifesaver.ui.dialog.warnings import is_followed
from lifesaver.ui.prompts import FormPrompt, Question
from lifesaver.ui.theme import SMALL_BUTTON, SMALL_FONT, STRONG_FONT
from lifesaver.ui.toolkit import ARROWS, px, sentence, shortened

FIRST = ("default", "cinema", "calm", "embers", "classic", "light", "gallery", "ecosystems")
TILE_STYLE = "Look.Toggle.TButton"
TILE_MARGIN, ROW_GAP, LEAST_SHELF_HEIGHT = 7, 3, 130


class LooksField(Field):
    def __init__(self, page: Page) -> None:
        super().__init__(page, "presets", "Look")
        self._page, self._side = page, page.side
        self.label.configure(font=STRONG_FONT)
        self.columnconfigure(0, minsize=px(self, 60))
        self.pack_configure(fill="both", expand=True)
        self._takes_turns = tk.BooleanVar(self)
        self.focus_target = self.switch = ttk.Checkbutton(self.controls, text=" Take turns")
        self.switch.configure(style="Switch.TCheckbutton", variable=self._takes_turns, command=self._switched)
        self.switch.pack(side="left")
        commands = {"Save as…": self._ask_to_save, "Rename…": self._ask_to_rename, "Delete…": self._ask_to_delete}
        self.actions = {title: ttk.Button(self.controls, text=title, command=do) for title, do in commands.items()}
        for button in reversed(self.actions.values()):
            button.configure(style=SMALL_BUTTON)
            button.pack(side="right", padx=(px(self, 4), 0))

        ttk.Style(self).configure(TILE_STYLE, font=SMALL_FONT, padding=(px(self, 1), px(self, 1), px(self, 1), 0))
        self._shelf = ScrollingFrame(self, least_height=px(self, LEAST_SHELF_HEIGHT))
        self._shelf.grid(row=2, column=0, columnspan=2, sticky="nsew", pady=(px(self, 6), 0))
        self.rowconfigure(2, weight=1)
        self._shelf.body.bind("<Configure>", lambda _: self._arrange())
        self.badge = tk.Label(self._shelf.body, text="Changed", font=SMALL_FONT, padx=px(self, 5), pady=0)
        self.badge.configure(background=accent_color(self), foreground=theme_color(self, "background"))
        self.thumbnails = Thumbnails(self, self.draft.settings.renderer)
        self._presets: dict[str, Preset] = {}
        self._ticks: dict[str, tk.BooleanVar] = {}
        self.buttons: dict[str, ttk.Checkbutton] = {}
        self._last_clicked, self._columns = "", 0
        self._load()
        self.draft.listen(lambda _: self._mark())

    def _load(self) -> None:
        built_in = [load_preset(name) for name in dict.fromkeys((*FIRST, *preset_names()))]
        self._presets = {preset.name: preset for preset in (*self._own_presets(), *built_in)}
        for button in self.buttons.values():
            button.destroy()
        self._ticks = {name: tk.BooleanVar(self) for name in self._presets}
        self.buttons = {name: self._tile(preset) for name, preset in self._presets.items()}
        self._columns = 0
        self._mark()
        self._arrange()

    def _own_presets(self) -> list[Preset]:
        presets = []
        for path in own_preset_files():
            try:
                if preset_key(path.stem) in preset_names():
                    raise LifesaverError(f"{path} has the name of a built-in look; rename the file")
                presets.append(read_preset(path))
            except (LifesaverError, FileNotFoundError) as error:
                self._side.say(f"A look of yours is left out: {error}.", "Warning")
        return presets

    def _tile(self, preset: Preset) -> ttk.Checkbutton:
        tile = ttk.Checkbutton(self._shelf.body, style=TILE_STYLE, variable=self._ticks[preset.name], compound="top")
        tile.configure(image=self.thumbnails.of(preset), command=partial(self._clicked, preset))
        for key, direction in ARROWS.items():
            tile.bind(f"<{key}>", partial(self._move_focus, preset.name, *direction))
        return tile

    def _arrange(self) -> None:
        shelf = self._shelf.body
        columns = max(shelf.winfo_width() // (self.thumbnails.size[0] + 2 * px(self, TILE_MARGIN)), 1)
        if columns == self._columns:
            return
        for column in range(max(columns, self._columns, shelf.grid_size()[0])):
            shelf.columnconfigure(column, weight=int(column < columns))
        self._columns = columns
        for index, tile in enumerate(self.buttons.values()):
            tile.grid(row=index // columns, column=index % columns, pady=(0, px(self, ROW_GAP)))
        rows = math.ceil(len(self.buttons) / columns)
        row_height = max(tile.winfo_reqheight() for tile in self.buttons.values()) + px(self, ROW_GAP)
        self._page.limit_growth(rows * row_height - px(self, LEAST_SHELF_HEIGHT))

    def _move_focus(self, name: str, right: int, down: int, _: object) -> None:
        names = list(self.buttons)
        index = names.index(name) + right + down * self._columns
        if 0 <= index < len(names):
            self.buttons[names[index]].focus_set()

    def _changes_from(self, preset: Preset) -> int:
        settings = replace(self.draft.settings, presets=())
        return len(changed_names(settings, settings.overlaid(preset.values)))

    def _matching(self) -> Preset | None:
        """The preset that the settings now amount to."""
        matches = [preset for preset in self._presets.values() if not self._changes_from(preset)]
        return max(matches, key=lambda preset: preset.name == self._last_clicked, default=None)

    def _origin(self) -> Preset:
        """The preset that the settings were changed from: the last one that they matched, or else the nearest."""
        origin = self._matching() or self._presets.get(self._last_clicked)
        origin = origin or min(self._presets.values(), key=self._changes_from)
        self._last_clicked = origin.name
        return origin

    def _own_in_hand(self) -> Preset | None:
        """The preset of the user's that Rename and Delete are about."""
        preset = self._presets.get(self._last_clicked)
        return preset if preset and preset.path else None

    def _mark(self) -> None:
        turns = self.draft.settings.presets
        origin = None if turns else self._origin()
        chosen = {preset_key(name) for name in ([origin.name] if origin else turns)}
        if origin and self._changes_from(origin):
            self.badge.place(in_=self.buttons[origin.name], relx=1, x=0, y=0, anchor="ne")
            self.badge.lift()
        else:
            self.badge.place_forget()
        self._takes_turns.set(bool(turns))
        ticked = [name for name in self.buttons if preset_key(name) in chosen]
        tab_stop = (ticked or list(self.buttons))[0]  # The arrow keys reach the rest.
        for name, tile in self.buttons.items():
            self._ticks[name].set(name in ticked)
            box = ("☑ " if name in ticked else "☐ ") if turns else ""
            title = shortened(
                box + self._presets[name].title, font.nametofont(SMALL_FONT, self), self.thumbnails.size[0]
            )
            tile.configure(text=title, takefocus=name == tab_stop)
        for title in "Rename…", "Delete…":
            self.actions[title].state(["!disabled" if self._own_in_hand() else "disabled"])

    def _clicked(self, preset: Preset) -> None:
        self._last_clicked = preset.name
        self.buttons[preset.name].focus_set()
        before = self.draft.settings
        if before.presets:
            others = tuple(name for name in before.presets if preset_key(name) != preset_key(preset.name))
            is_ticked = self._ticks[preset.name].get()
            self.draft.update({"presets": (*others, preset.name) if is_ticked else others or before.presets})
            self._side.show_look(preset.values)
        else:
            self.draft.choose_preset(preset.values)
        about = f"{preset.title}: {preset.description}." if preset.description else f"{preset.title} is your own look."
        self._side.say(f"{about}\n{_left_out(Settings().overlaid(preset.values), self.draft.settings)}".strip())

    def _switched(self) -> None:
        if not self._takes_turns.get():
            self.draft.update({"presets": ()})
            return
        match = self._matching()
        self.draft.update({"presets": (match.name if match else FIRST[0],)})
        advice = "" if match else " To have your present settings among them, save them as a look."
        self._side.say(f"Click the looks that you want. Each scene takes the next of them.{advice}")

    def _ask_to_save(self) -> None:
        question = "A look keeps the colors, style, speed, rule and kinds of scene, and nothing personal."
        clicked = self._presets.get(self._last_clicked)
        name = clicked.name if clicked and clicked.path else ""
        FormPrompt(self, "Save this look", question, [("Name", name, parse_preset_name)], self._save_unless_taken)

    def _save_unless_taken(self, name: str) -> None:
        if own_preset_file(name):
            question = f"You already have a look named {name}. Replace it?"
            self.after_idle(Question, self, question, {"Replace": partial(self._save, name)})
        else:
            self._save(name)

    def _save(self, name: str) -> None:
        path = save_preset(name, self.draft.settings)
        self._last_clicked = path.stem
        self._load()
        self._side.say(f"The look is in {path}. A friend can put that file in the same folder on their computer.")

    def _ask_to_rename(self) -> None:
        if preset := self._own_in_hand():
            fields = [("Name", preset.name, parse_preset_name)]
            FormPrompt(
                self, "Rename this look", f"A new name for {preset.title}:", fields, partial(self._rename, preset)
            )

    def _rename(self, preset: Preset, name: str) -> None:
        assert preset.path
        rename_preset(preset.path, name)
        self._last_clicked = name
        self._load()
        self.draft.replace_preset(preset.name, name)

    def _ask_to_delete(self) -> None:
        if preset := self._own_in_hand():
            question = f"Delete your look {preset.title}? This cannot be undone."
            Question(self, question, {"Delete": partial(self._delete, preset)})

    def _delete(self, preset: Preset) -> None:
        assert preset.path
        delete_preset(preset.path)
        self._load()
        self.draft.replace_preset(preset.name)
        self.actions["Save as…"].focus_set()


def _left_out(look: Settings, settings: Settings) -> str:
    """Says so, if a look has no scene for the message or the clock and the overlay does not make up for it."""
    parts = ("your message", "text", "text"), ("the clock", "clock_format", "clock")  # With its setting and overlay.
    missing = [words for words, name, overlay in parts if not (is_followed(name, look) or overlay in settings.overlay)]
    if not missing:
        return ""
    return sentence(f"it does not show {' or '.join(missing)}, unless you tick that on the Scenes page")
