"""Whether Lifesaver is this computer's screensaver, the button that changes that, and the wait."""

import tkinter as tk
from concurrent.futures import Future
from functools import partial
from tkinter import ttk

from lifesaver import desktop
from lifesaver.desktop.record import InstallRecord, user_record_path
from lifesaver.desktop.standing import Standing
from lifesaver.errors import LifesaverError, reason
from lifesaver.settings.kinds import Number
from lifesaver.ui.dialog.controls.fields import Field, Page
from lifesaver.ui.dialog.controls.frames import theme_color
from lifesaver.ui.dialog.controls.glyphs import glyph
from lifesaver.ui.photos import emblem_photo
from lifesaver.ui.theme import STRONG_FONT
from lifesaver.ui.toolkit import BackgroundTask, Timer, px, sentence

MINUTES = Number(0.02, 1440, whole=False, units=("m", "mins?", "minutes?"))
FIRST_LOOK_MILLISECONDS = 150  # The window opens first.
ON_COLOR = "#2fb457"


def _standing() -> Standing:
    return desktop.this_platform().standing(InstallRecord(user_record_path()))


def _turn(on: bool) -> None:
    platform = desktop.this_platform()
    (platform.turn_on if on else platform.turn_off)(InstallRecord(user_record_path()))


class SetupCard(Field):
    """The button acts at once. The wait is saved with the other settings."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, "idle_seconds", "Screensaver")
        self._side, self._task = page.side, BackgroundTask(self)
        self.standing: Standing | None = None
        for part in self.grid_slaves():
            part.grid_remove()
        self.configure(style="Card.TFrame", padding=(px(self, 12), px(self, 9)))
        self.pack_configure(pady=(0, px(self, 10)))
        self.columnconfigure(0, minsize=px(self, 60))
        self._emblem = emblem_photo(self, px(self, 48))
        ttk.Label(self, image=self._emblem).grid(row=0, column=0, rowspan=2, sticky="w")
        self.title = ttk.Label(self, text="Screensaver", font=STRONG_FONT, compound="right")
        self.title.grid(row=0, column=1, columnspan=2, sticky="w", pady=(0, px(self, 4)))
        self.controls.grid(row=1, column=1, sticky="w")
        self._minutes = tk.StringVar(self)
        self._minutes.trace_add("write", self._minutes_edited)
        self.focus_target = self.entry = ttk.Spinbox(
            self.controls, textvariable=self._minutes, from_=1, to=1440, width=4
        )
        ttk.Label(self.controls, text="Starts after").pack(side="left")
        self.entry.pack(side="left", padx=px(self, 7))
        ttk.Label(self.controls, text="minutes").pack(side="left")
        self.button = ttk.Button(self, text="Turn on", width=-9, command=self._switch, state="disabled")
        self.button.grid(row=1, column=2, sticky="e")
        self._look_timer = Timer(self, self._look)
        self._look_timer.start(FIRST_LOOK_MILLISECONDS)
        window = self.winfo_toplevel()  # The user may come back from the system's own settings.
        window.bind(
            "<FocusIn>", lambda event: self._look_timer.start(300) if event.widget is window else None, add=True
        )

    def _look(self) -> None:
        if not self._task.busy:
            self._task.run(_standing, self._show)

    def _show(self, result: Future[Standing]) -> None:
        before, error = self.standing, result.exception()
        self.standing = standing = Standing(False, note=reason(error)) if error else result.result()
        has_trouble = bool(standing.note) and standing.is_ours_to_change
        color = theme_color(self, "foreground", "Warning.TLabel") if has_trouble else ON_COLOR
        self._dot = glyph(self, "dot", 9, color) if standing.is_on or has_trouble else ""
        self.title.configure(text=f"Lifesaver is {'' if standing.is_on else 'not '}your screensaver ", image=self._dot)
        self.button.configure(text="Turn off" if standing.is_on else "Turn on")
        self.button.configure(style="TButton" if standing.is_on else "Accent.TButton")
        for control in self.button, self.entry:
            control.state(["!disabled" if standing.is_ours_to_change else "disabled"])
        self.refresh()
        if has_trouble and standing != before and self._side.messages.tone == "Help":
            self._side.say(sentence(standing.note), "Warning")

    def _switch(self) -> None:
        assert self.standing
        turning_on = not self.standing.is_on
        self.button.state(["disabled"])
        self.title.configure(text="Setting it up…" if turning_on else "Turning it off…", image="")
        self._task.run(partial(_turn, turning_on), self._switched)

    def _switched(self, result: Future[None]) -> None:
        if error := result.exception():
            self._side.say(sentence(reason(error)), "Error")
        self._look()

    @property
    def _system_wait(self) -> int | None:
        return self.standing.wait if self.standing else None

    def save_wait(self) -> None:
        """Where the system has its own timer, that is the one that counts."""
        seconds = self.draft.settings.idle_seconds
        if self.draft.was_entered("idle_seconds") and self._system_wait not in (None, seconds):
            desktop.this_platform().set_wait(seconds)
        self._look()

    def _shown_seconds(self) -> int:
        is_ours = self._system_wait is None or self.draft.was_entered("idle_seconds")
        return self.draft.settings.idle_seconds if is_ours else self._system_wait or 0

    def _shown_minutes(self) -> str:
        return f"{round(self._shown_seconds() / 60, 2):g}"

    def _minutes_edited(self, *_: object) -> None:
        if self._minutes.get() == self._shown_minutes() and not self.draft.was_entered("idle_seconds"):
            return
        try:
            seconds = str(round(60 * (MINUTES.parse(self._minutes.get()) or 0)))
        except LifesaverError:
            seconds = "?"
        self.draft.enter("idle_seconds", seconds)

    def refresh(self) -> None:
        super().refresh()
        if not self.draft.was_entered("idle_seconds"):
            self._minutes.set(self._shown_minutes())

    def refresh_note(self) -> None:
        if "idle_seconds" in self.draft.errors:
            self.set_note("The wait should be a number of minutes, up to 1,440.", "Error")
        elif self.standing and self.standing.note:
            self.set_note(sentence(self.standing.note), "Warning" if self.standing.is_ours_to_change else "Help")
        else:
            self.set_note("It starts when you have not touched the keys or the mouse. It does not lock the screen.")
