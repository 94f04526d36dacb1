"""Beside every page: the preview, its buttons, and what the dialog has to say."""

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from tkinter import ttk

from lifesaver.errors import LifesaverError
from lifesaver.jit import kernels_failed, kernels_ready
from lifesaver.patterns.files import PatternFile
from lifesaver.settings.scenes import scenes_following
from lifesaver.settings.schema import Layer, Settings
from lifesaver.show.scene import SceneMaker
from lifesaver.ui.dialog import exporting
from lifesaver.ui.dialog.children import run_saver
from lifesaver.ui.dialog.controls.glyphs import glyph
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.messages import Messages
from lifesaver.ui.dialog.preview import Preview
from lifesaver.ui.theme import SMALL_BUTTON, SMALL_FONT
from lifesaver.ui.toolkit import BackgroundTask, Timer, px, sentence

NOT_SEEN = {"skip_patterns", "skip_ecosystems", "skip_rules", "pattern_folder", "ecosystem_folder"}
NOT_SEEN |= {"idle_seconds", "monitors", "save_battery", "own_palettes", "control_keys", "blank_after"}
PREVIEW_SHAPE = 16 / 10
ROOM_BELOW = 124  # For the buttons and four lines.


@dataclass(frozen=True)
class Selection:
    """One pattern, ecosystem or rule. The saver shows it alone when given `values` and `file`.

    The preview does so with `values` and `scene`.
    """

    title: str
    words: str
    values: Layer
    scene: SceneMaker | None = None
    file: PatternFile | None = None


class SidePanel(ttk.Frame):
    def __init__(self, parent: tk.Misc, draft: Draft, is_valid: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._draft, self._is_valid = draft, is_valid
        self._loader, self._trial = BackgroundTask(self), BackgroundTask(self)
        self._label_timer = Timer(self, self._label_preview)
        self._selection: Selection | None = None
        self._scenes = draft.settings.scenes
        self._resting_message = "", "Help"
        self._look: Layer = {}
        self._is_paused = False
        self.columnconfigure(0, weight=1)
        self.rowconfigure(2, weight=1)

        self._stage = ttk.Frame(self)
        self._stage.grid(row=0, column=0, sticky="ew")
        self.preview = Preview(self._stage)
        self.showing = tk.Label(self._stage, font=SMALL_FONT, background="#202020", foreground="white")
        self.showing.configure(padx=px(self, 8), pady=px(self, 2))
        self._build_buttons().grid(row=1, column=0, sticky="ew", pady=px(self, 8))
        self.messages = Messages(self)
        self.messages.grid(row=2, column=0, sticky="nsew")
        self.bind("<Configure>", self._resized)

        draft.listen(self._changed)
        self._play()

    def _build_buttons(self) -> ttk.Frame:
        bar, gap = ttk.Frame(self), px(self, 4)
        self._glyphs = {name: glyph(self, name) for name in ("pause", "play", "next")}
        self.pause_button = ttk.Button(bar, image=self._glyphs["pause"], command=self._toggle_pause)
        self.next_button = ttk.Button(bar, image=self._glyphs["next"], command=self._next_scene)
        self.never_button = ttk.Button(bar, text="Not this one again", command=self._never_again)
        for button in self.pause_button, self.next_button, self.never_button:
            button.configure(style=SMALL_BUTTON)
            button.pack(side="left", fill="y", padx=(0, gap))
        self.export_menu = tk.Menu(bar, tearoff=False)
        for title, save in ("A picture…", exporting.save_still), ("A video clip…", exporting.save_clip):
            self.export_menu.add_command(label=title, command=partial(self._export, save))
        self.export_button = ttk.Button(bar, text="Export…", style=SMALL_BUTTON, command=self._offer_exports)
        self.try_button = ttk.Button(bar, text="Try full screen", underline=4, style=SMALL_BUTTON)
        self.try_button.configure(command=self.try_full_screen)
        for button in self.try_button, self.export_button:
            button.pack(side="right", fill="y", padx=(gap, 0))
        return bar

    def _resized(self, event: "tk.Event[ttk.Frame]") -> None:
        width = max(min(event.width, round((event.height - px(self, ROOM_BELOW)) * PREVIEW_SHAPE)), 16)
        height = round(width / PREVIEW_SHAPE)
        self._stage.configure(height=height)
        self.preview.place(relx=0.5, anchor="n", width=width, height=height)

    def say(self, text: str, tone: str = "Help") -> None:
        """The text stands until the next change."""
        self.messages.say(text, tone)

    def show_look(self, values: Layer) -> None:
        """One of the looks that take turns, until the page or a setting changes."""
        self._look = values
        self._play()

    def begin_page(self, text: str, tone: str) -> None:
        """`text` is what to say when there is nothing else."""
        self._resting_message = text, tone
        self.messages.forget_row()
        self.say(text, tone)
        self._loader.cancel()
        if self._selection or self._look:
            self._selection, self._look = None, {}
            self._play()

    def select(self, load: Callable[[], Selection]) -> None:
        def show(loaded: Future[Selection]) -> None:
            try:
                self._selection = loaded.result()
                self.say(self._selection.words)
            except LifesaverError as error:
                self._selection = None
                self.say(sentence(f"this one cannot run: {error}"), "Error")
            self._play()

        self._loader.run(load, show)

    def _changed(self, names: set[str]) -> None:
        text, tone = (self._selection.words, "Help") if self._selection else self._resting_message
        self.messages.say(text, tone, is_news=False)
        self._look = {}
        if names - NOT_SEEN - set(self._draft.errors):
            self._play(self._scene_about(names))
        self._scenes = self._draft.settings.scenes

    def _scene_about(self, names: set[str]) -> str | None:
        """The kind of scene in which a change to these settings can be seen."""
        if len(names) != 1:
            return None
        [name] = names
        if name == "scenes":
            ticked = [scene for scene in self._draft.settings.scenes if scene not in self._scenes]
            return ticked[0] if ticked else None
        return next(iter(scenes_following(name)), None)

    def _settings(self) -> Settings:
        settings = self._draft.settings.overlaid(self._look)
        return replace(settings, presets=(), **self._selection.values) if self._selection else settings

    def _play(self, opening: str | None = None) -> None:
        settings = self._settings()
        is_in_show = opening in settings.scenes and not settings.presets and not self._selection
        scene = self._selection.scene if self._selection else None
        self.preview.play(settings, only=scene, opening=opening if is_in_show else None)
        self._set_paused(False)

    def _label_preview(self) -> None:
        if kernels_failed():
            text = "A plain show. `lifesaver doctor` says why."
        elif not kernels_ready():
            text = "Getting ready (first start only)…"
        else:
            text = "Paused" if self._is_paused else f"Only {self._selection.title}" if self._selection else ""
        self.showing.configure(text=text)
        if text:
            self.showing.place(in_=self.preview, x=px(self, 8), y=px(self, 8))
        else:
            self.showing.place_forget()
        self.never_button.state(["!disabled" if self.preview.skip_entry else "disabled"])
        self._label_timer.start(300)

    def _set_paused(self, is_paused: bool) -> None:
        self._is_paused = is_paused
        self.preview.set_paused(is_paused)
        self.pause_button.configure(image=self._glyphs["play" if is_paused else "pause"])
        self._label_preview()

    def _toggle_pause(self) -> None:
        self._set_paused(not self._is_paused)

    def _next_scene(self) -> None:
        if self._selection:
            self.begin_page(*self._resting_message)
        else:
            self.preview.skip()
            self._set_paused(False)

    def _never_again(self) -> None:
        if not (entry := self.preview.skip_entry):
            return
        skip_list, name = entry
        self._draft.update({skip_list: tuple(dict.fromkeys((*self._draft.settings.value_of(skip_list), name)))})
        self._next_scene()
        self.say(f"{name} is left out from now on. To bring it back, tick it in the Library.")

    def _offer_exports(self) -> None:
        button = self.export_button
        self.export_menu.tk_popup(button.winfo_rootx(), button.winfo_rooty() + button.winfo_height())

    def _export(self, save: Callable[[tk.Misc, Settings, PatternFile | None, exporting.Say], None]) -> None:
        if self._is_valid():
            save(self, self._settings(), self._selection.file if self._selection else None, self.say)

    def try_full_screen(self) -> None:
        def come_back(trial: Future[str]) -> None:
            self.try_button.state(["!disabled"])
            self._play()
            self.winfo_toplevel().lift()
            self.try_button.focus_force()
            if complaint := trial.result():
                self.say(complaint, "Error")

        if self._is_valid():
            self.preview.pause()
            self.try_button.state(["disabled"])
            file = self._selection.file if self._selection else None
            self._trial.run(partial(run_saver, self._settings(), file), come_back)
