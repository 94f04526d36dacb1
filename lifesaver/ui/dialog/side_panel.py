"""Beside every page: the preview, the way to try it full screen, and what the dialog has to say."""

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
from lifesaver.ui.dialog.controls.frames import HidingScrollbar, Paragraph, theme_color
from lifesaver.ui.dialog.draft import Draft
from lifesaver.ui.dialog.preview import Preview
from lifesaver.ui.dialog.trial import run_saver
from lifesaver.ui.theme import SMALL_FONT
from lifesaver.ui.toolkit import BackgroundTask, Timer, px, sentence

NOT_SEEN = {"skip_patterns", "skip_ecosystems", "skip_rules", "pattern_folder", "ecosystem_folder"}
NOT_SEEN |= {"idle_seconds", "monitors", "renderer", "save_battery", "own_palettes"}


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
        self.columnconfigure(0, weight=1)
        self.rowconfigure(2, weight=1)

        self.preview = Preview(self)
        self.preview.grid(row=0, column=0, columnspan=2, sticky="ew")
        bar = ttk.Frame(self)
        bar.grid(row=1, column=0, columnspan=2, sticky="ew", pady=px(self, 8))
        self.try_button = ttk.Button(bar, text="Try full screen", underline=4, command=self.try_full_screen)
        self.try_button.pack(side="right", anchor="n")
        self.showing = Paragraph(bar)
        self.showing.pack(side="left", fill="x", expand=True)

        self.message = tk.Text(self, font=SMALL_FONT, wrap="word", width=1, height=1, state="disabled", takefocus=0)
        scrollbar = HidingScrollbar(self, command=self.message.yview, takefocus=0)
        self.message.configure(borderwidth=0, highlightthickness=0, spacing2=px(self, 3), spacing3=px(self, 7))
        self.message.configure(background=theme_color(self, "background"), yscrollcommand=scrollbar.set, padx=0)
        self.message.grid(row=2, column=0, sticky="nsew")
        scrollbar.grid(row=2, column=1, sticky="ns")

        draft.listen(self._changed)
        self._play()

    def say(self, text: str, tone: str = "Help") -> None:
        """The text stands until the next change."""
        color = theme_color(self, "foreground", f"{tone}.TLabel")
        self.message.configure(state="normal", foreground=color)
        self.message.replace("1.0", "end", text)
        self.message.configure(state="disabled", takefocus=tone != "Help")

    def begin_page(self, text: str, tone: str) -> None:
        """`text` is what to say when there is nothing else."""
        self._resting_message = text, tone
        self.say(text, tone)
        self._loader.cancel()
        if self._selection:
            self._selection = None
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
        self.say(*((self._selection.words, "Help") if self._selection else self._resting_message))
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
        settings = self._draft.settings
        return replace(settings, presets=(), **self._selection.values) if self._selection else settings

    def _play(self, opening: str | None = None) -> None:
        settings = self._settings()
        is_in_show = opening in settings.scenes and not settings.presets and not self._selection
        scene = self._selection.scene if self._selection else None
        self.preview.play(settings, only=scene, opening=opening if is_in_show else None)
        self._label_preview()

    def _label_preview(self) -> None:
        if kernels_failed():
            text = "A plain show. `lifesaver doctor` says why."
        elif not kernels_ready():
            text = "Getting ready (first start only)…"
            self._label_timer.start(300)
        else:
            text = f"Only {self._selection.title}" if self._selection else "Preview"
        self.showing.configure(text=text)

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
