"""The settings as they stand in the dialog: a text for each, and the last values that were valid."""

from collections.abc import Callable
from dataclasses import replace

from lifesaver.errors import LifesaverError
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Layer, Settings

Listener = Callable[[set[str]], object]


class Draft:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings.overlaid({"rule": settings.life_rule})
        self.errors: dict[str, str] = {}
        self._typed: dict[str, str] = {}
        self._listeners: list[Listener] = []

    def listen(self, listener: Listener) -> None:
        """It is told the names of the settings whose text or error may have changed."""
        self._listeners.append(listener)

    def text(self, name: str) -> str:
        if name in self._typed:
            return self._typed[name]
        if name in RULE_NUMBERS:
            numbers = self.settings.rule.numbers()
            return str(numbers[RULE_NUMBERS.index(name)]) if numbers else ""
        return SCHEMA[name].kind.format(getattr(self.settings, name))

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
        self.settings = self.settings.overlaid(values)
        for name in values:
            self._forget(name)
        self._tell(set(values))

    def reset(self) -> None:
        self.update({name: setting.default for name, setting in SCHEMA.items()})

    def _forget(self, name: str, *, keep_text: bool = False) -> None:
        for each in (name, *RULE_NUMBERS) if name == "rule" else (name,):
            self.errors.pop(each, None)
            if not (keep_text and each == name):
                self._typed.pop(each, None)

    def _read_rule_numbers(self, changed: str) -> None:
        most = len(self.settings.rule.grid.neighbors)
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
        self.settings = replace(self.settings, rule=self.settings.rule.with_numbers(**numbers))
        self._typed.pop("rule", None)
        self.errors.pop("rule", None)

    def _tell(self, names: set[str]) -> None:
        if names & {"rule", *RULE_NUMBERS}:
            names |= {"rule", *RULE_NUMBERS}
        for listener in self._listeners:
            listener(names)
