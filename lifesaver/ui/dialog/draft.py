"""The settings as they stand in the dialog: a text for each, the last valid values, and what is saved."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.rules.variants import numbers_in, with_numbers
from lifesaver.settings.ini import read_text
from lifesaver.settings.kinds import Palette
from lifesaver.settings.layers import preset_key, settings_in
from lifesaver.settings.saving import changed_names, merged, save_changes
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Layer, Settings

MOST_OWN_PALETTES = 8

Listener = Callable[[set[str]], object]


class Draft:
    def __init__(self, path: Path, settings: Settings) -> None:
        """Where `settings` differ from the file's, as with flags, that counts as a change still to be saved."""
        self.path = path
        self.settings = replace(settings, flags={}).overlaid({"rule": settings.life_rule})
        self._stamp = self._file_stamp()
        self._saved = self._read() or Settings()
        self.errors: dict[str, str] = {}
        self._typed: dict[str, str] = {}
        self._listeners: list[Listener] = []
        if self._saved.palette != settings.palette:
            self.keep_palette(self._saved.palette)

    def listen(self, listener: Listener) -> None:
        """A listener is told the names of the settings whose text or error may have changed."""
        self._listeners.append(listener)

    def text(self, name: str) -> str:
        if name in self._typed:
            return self._typed[name]
        if name in RULE_NUMBERS:
            numbers = numbers_in(self.settings.rule)
            return str(numbers[RULE_NUMBERS.index(name)]) if numbers else ""
        return SCHEMA[name].kind.format(getattr(self.settings, name))

    def was_entered(self, name: str) -> bool:
        """Whether the user gave the value itself, and not by way of a look or a rule."""
        return name in self._typed

    def enter(self, name: str, text: str) -> None:
        """A wrong value is kept as text, with its error, and leaves the settings as they were."""
        self._typed[name] = text
        if name in RULE_NUMBERS:
            self._read_rule_numbers(name)
        else:
            try:
                self.settings = replace(self.settings, **{name: SCHEMA[name].kind.parse(text)})
                self._forget(name, keep_text=True)
            except LifesaverError as error:
                self.errors[name] = str(error)
        self._tell({name})

    def update(self, values: Layer) -> None:
        self.settings = replace(self.settings, **values)
        for name in values:
            self._forget(name)
        self._tell(set(values))

    def keep_palette(self, palette: str) -> None:
        """Before another takes its place, one of the user's own is kept to go back to."""
        kept = self.settings.own_palettes
        if palette not in (*Palette.options, *kept):
            self.update({"own_palettes": (palette, *kept)[: max(MOST_OWN_PALETTES, len(kept))]})

    def choose_preset(self, values: Layer) -> None:
        self.keep_palette(self.settings.palette)
        chosen = self.settings.overlaid(values)
        names = {*values, *changed_names(self.settings, chosen)} - set(RULE_NUMBERS)
        self.update({name: chosen.value_of(name) for name in names})

    @property
    def unsaved(self) -> list[str]:
        return changed_names(self._saved, self.settings)

    def save(self) -> Path | None:
        """Returns where the old file was copied to, if it was."""
        backup = save_changes(self._saved, self.settings, self.path)
        self._saved = self.settings
        self.follow_file()
        return backup

    def follow_file(self) -> None:
        """Take up what others have saved, in every setting that was not changed here."""
        stamp = self._file_stamp()
        current = self._read() if stamp != self._stamp else None
        if current is None:
            return
        followed = merged(self._saved, self.settings, current)
        self._stamp, self._saved = stamp, current
        if names := changed_names(self.settings, followed):
            self.update({name: followed.value_of(name) for name in names})

    def replace_preset(self, old: str, *new: str) -> None:
        """A preset's file is renamed or deleted at once, so the saved turns must follow at once, too."""

        def with_new(settings: Settings) -> Settings:
            groups = (new if preset_key(name) == preset_key(old) else (name,) for name in settings.presets)
            return replace(settings, presets=tuple(name for group in groups for name in group))

        self.follow_file()
        if with_new(self._saved) != self._saved:
            save_changes(self._saved, with_new(self._saved), self.path)
            self._saved = with_new(self._saved)
        self.update({"presets": with_new(self.settings).presets})

    def _read(self) -> Settings | None:
        """Nothing, if the file cannot be read just now."""
        try:
            return settings_in(read_text(self.path))
        except FileNotFoundError:
            return Settings()
        except LifesaverError:
            return None

    def _file_stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size

    def reset(self) -> None:
        self.keep_palette(self.settings.palette)
        self.update({name: setting.default for name, setting in SCHEMA.items() if name != "own_palettes"})

    def _forget(self, name: str, *, keep_text: bool = False) -> None:
        for each in (name, *RULE_NUMBERS) if name == "rule" else (name,):
            self.errors.pop(each, None)
            if not (keep_text and each == name):
                self._typed.pop(each, None)

    def _read_rule_numbers(self, changed: str) -> None:
        most = len(self.settings.rule.neighborhood.offsets)
        numbers = {}
        for name in RULE_NUMBERS:
            self.errors.pop(name, None)
            try:
                numbers[name] = replace(SCHEMA[name].kind, high=most).parse(self.text(name))  # type: ignore[type-var]
            except LifesaverError as error:
                self.errors[name] = str(error)
        if len(numbers) < len(RULE_NUMBERS):
            return
        if numbers["lonely"] > numbers["crowd"]:
            allowed = f"0 to {numbers['crowd']}" if changed == "lonely" else f"{numbers['lonely']} to {most}"
            self.errors["lonely" if changed == "lonely" else "crowd"] = f"should be {allowed}, or no cell survives"
            return
        self.settings = replace(self.settings, rule=with_numbers(self.settings.rule, **numbers))
        self._typed.pop("rule", None)
        self.errors.pop("rule", None)

    def _tell(self, names: set[str]) -> None:
        if names & {"rule", *RULE_NUMBERS}:
            names |= {"rule", *RULE_NUMBERS}
        for listener in self._listeners:
            listener(names)
