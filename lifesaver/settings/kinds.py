"""The kinds of value that a setting can have: how each is read, written and described."""

import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

from lifesaver.errors import LifesaverError
from lifesaver.paint.color.colors import FEWEST_COLORS, MOST_COLORS, PALETTES, parse_color
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.rule import Rule

DAY = 24 * 60
MOST_MONITORS = 32


class Kind(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """The values of this kind, in words that complete "should be"."""

    @abstractmethod
    def parse(self, text: str) -> Any:
        """The value, or else a LifesaverError."""

    def format(self, value: Any) -> str:
        return str(value)

    def accepts(self, text: str) -> bool:
        try:
            self.parse(text)
        except LifesaverError:
            return False
        return True

    def refusal(self) -> LifesaverError:
        return LifesaverError(f"should be {self.allowed}")


@dataclass(frozen=True)
class Number(Kind):
    """`word`, such as "auto", stands for None. `units` may follow the number."""

    low: float
    high: float
    whole: bool = True
    word: str | None = None
    units: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        span = f"a {'whole ' * self.whole}number from {self.low:,} to {self.high:,}"
        return f"{self.word} or {span}" if self.word else span

    def parse(self, text: str) -> float | None:
        spelled = " ".join(text.lower().split()).replace("−", "-")
        if spelled == self.word:
            return None
        spelled = re.sub(rf"\s*({'|'.join(self.units)})$", "", spelled)
        grouped = re.fullmatch(r"-?[1-9][0-9]{0,2}([,.'_\s][0-9]{3})+", spelled)
        # 1,000 is a thousand wherever a thousand is allowed; only "1.000" could also be a fraction.
        if grouped and self.high >= 1000 and (self.whole or "." not in spelled):
            spelled = re.sub("[^0-9-]", "", spelled)
        if not re.fullmatch(r"[+-]?([0-9]{1,15}[.,]?[0-9]*|[.,][0-9]+)(e[+-]?[0-9]{1,2})?", spelled):
            raise self.refusal()
        value = float(spelled.replace(",", "."))
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise self.refusal()
        return int(value) if self.whole else value

    def format(self, value: float | None) -> str:
        return (self.word or "") if value is None else repr(value).removesuffix(".0")


class Switch(Kind):
    allowed = "yes or no"

    def parse(self, text: str) -> bool:
        spelled = text.strip().lower()
        if spelled in ("yes", "y", "on", "true", "1"):
            return True
        if spelled in ("no", "n", "off", "false", "0"):
            return False
        raise self.refusal()

    def format(self, value: bool) -> str:
        return "yes" if value else "no"


class SwitchOrAuto(Kind):
    allowed = "auto, yes or no"

    def parse(self, text: str) -> bool | None:
        if text.strip().lower() == "auto":
            return None
        if not Switch().accepts(text):
            raise self.refusal()
        return Switch().parse(text)

    def format(self, value: bool | None) -> str:
        return "auto" if value is None else Switch().format(value)


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def parse(self, text: str) -> str:
        spelled = "-".join(text.lower().replace("_", " ").replace("centre", "center").split())
        if spelled not in self.options:
            raise self.refusal()
        return spelled


@dataclass(frozen=True)
class Choices(Kind):
    options: tuple[str, ...]
    may_be_none: bool = False

    @property
    def allowed(self) -> str:
        return f"{'none, or ' * self.may_be_none}one or more of {', '.join(self.options)}"

    def parse(self, text: str) -> tuple[str, ...]:
        words = re.findall(r"""[^\s,;+|"']+""", text.lower().replace("_", "-"))
        if self.may_be_none and words in ([], ["none"], ["no"], ["off"]):
            return ()
        if not words or not set(words) <= set(self.options):
            raise self.refusal()
        return tuple(option for option in self.options if option in words)

    def format(self, value: tuple[str, ...]) -> str:
        return ", ".join(value) or "none"


@dataclass(frozen=True)
class Color(Kind):
    may_be_random: bool = False

    @property
    def allowed(self) -> str:
        return "a color's name, #rrggbb or random" if self.may_be_random else "a color's name or #rrggbb"

    def parse(self, text: str) -> str:
        spelled = text.strip().lower()
        if not (self.may_be_random and spelled == "random"):
            try:
                parse_color(spelled)
            except LifesaverError:
                raise self.refusal() from None
        return " ".join(spelled.split())


class Palette(Kind):
    """A palette's name, or the user's own colors."""

    options = ("random", *PALETTES)
    allowed = f"one of {', '.join(options)}, or {FEWEST_COLORS} to {MOST_COLORS} colors such as #ff6a88, gold, teal"

    def parse(self, text: str) -> str:
        spelled = " ".join(text.lower().split())
        if spelled in self.options:
            return spelled
        separator = "[,;|]" if re.search("[,;|]", spelled) else " "
        colors = [color.strip() for color in re.split(separator, spelled) if color.strip()]
        if not FEWEST_COLORS <= len(colors) <= MOST_COLORS:
            raise self.refusal()
        for color in colors:
            if not Color().accepts(color):
                raise LifesaverError(f"should be a list of colors, and {color[:20]!r} is not one")
        return ", ".join(colors)


class RuleString(Kind):
    allowed = "a rule's name, or its spelling, such as B3/S23, B2-a/S12, B2/S34H or 345/2/4"

    def parse(self, text: str) -> Rule:
        if text == str(CONWAY):  # So that a start with the default rule needs no other family.
            return CONWAY
        from lifesaver.rules.parsing import parse_rule

        return parse_rule(text)


class Area(Kind):
    allowed = "left, top, right and bottom in percent, such as 0, 0, 100, 100"

    def parse(self, text: str) -> tuple[float, ...]:
        spelled = " ".join(text.replace("%", " ").split()).strip("()[] ")
        # Commas separate the numbers, unless something else does: then they are decimal commas.
        for separator in r"[\s,;]+", r"\s*;\s*|,?\s+":
            parts = re.split(separator, spelled)
            if len(parts) == 4:
                try:
                    left, top, right, bottom = (Number(0, 100, whole=False).parse(p) or 0.0 for p in parts)
                except LifesaverError:
                    break
                if left < right and top < bottom:
                    return left, top, right, bottom
        raise self.refusal()

    def format(self, value: tuple[float, ...]) -> str:
        return ", ".join(repr(edge).removesuffix(".0") for edge in value)


class Hours(NamedTuple):
    """A part of every day, in minutes after midnight. It may run over midnight."""

    start: int
    end: int

    def covers(self, hour: int, minute: int) -> bool:
        return (60 * hour + minute - self.start) % DAY < (self.end - self.start) % DAY


class HoursOfDay(Kind):
    allowed = "none, or two times such as 22:00-07:00 or 10pm-7am"
    _TIME = re.compile(r"([0-9]{1,2}?)(?: ?[:.h]? ?([0-5][0-9]))?(?::00)? ?(?:([ap])\.? ?(?:m\.?)?|h|uhr)?")

    def parse(self, text: str) -> Hours | None:
        spelled = " ".join(unicodedata.normalize("NFKC", text).lower().split())
        if spelled in ("", "none", "no", "off", "never"):
            return None
        spelled = re.sub("(12 ?)?noon", "12pm", re.sub("(12 ?)?midnight", "12am", spelled)).removeprefix("from ")
        sides = re.split(r" ?(?:[-\u2010-\u2015\u2212~\u301c]+|\.\.+|to|until|till|,) ?", spelled)
        times = [match for side in sides if (match := self._TIME.fullmatch(side))]
        if not len(times) == len(sides) == 2:
            raise self.refusal()
        if any(time[3] for time in times) and any(
            not time[3] and re.fullmatch("[1-9]|1[0-2]", time[1]) for time in times
        ):
            raise LifesaverError("should have am or pm after both times, or after neither")
        start, end = map(self._minutes, times)
        if start == end:
            raise LifesaverError("should end at another time than it starts")
        return Hours(start, end)

    def _minutes(self, time: re.Match[str]) -> int:
        hour, minute, half = int(time[1]), int(time[2] or 0), time[3]
        if 60 * hour + minute > DAY or (half and not 1 <= hour <= 12):
            raise self.refusal()
        return (60 * (hour % 12 + 12 * (half == "p") if half else hour) + minute) % DAY

    def format(self, value: Hours | None) -> str:
        return "-".join(f"{time // 60:02}:{time % 60:02}" for time in value) if value else "none"


class Monitors(Kind):
    """One of the options, or the numbers of the monitors that have a show."""

    options = ("each", "span", "primary")
    allowed = f"one of {', '.join(options)}, or numbers up to {MOST_MONITORS} such as 1,3"

    def parse(self, text: str) -> str | tuple[int, ...]:
        spelled = " ".join(text.lower().split())
        if spelled in self.options:
            return spelled
        numbers: set[int] = set()
        for word in re.findall(r"[^\s,;+&|()[\]]+", re.sub(" ?[-\u2013] ?", "-", spelled.replace(" and ", " "))):
            span = re.fullmatch("([0-9]{1,2})(?:-([0-9]{1,2}))?", word)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MOST_MONITORS:
                raise self.refusal()
            numbers.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        if not numbers:
            raise self.refusal()
        return tuple(sorted(numbers))

    def format(self, value: str | tuple[int, ...]) -> str:
        return value if isinstance(value, str) else ",".join(map(str, value))


class Text(Kind):
    """The user's own words, kept as they are."""

    def __init__(self, longest: int) -> None:
        self.longest = longest

    @property
    def allowed(self) -> str:
        return f"one line of at most {self.longest:,} characters"

    def parse(self, text: str) -> Any:
        if len(text) > self.longest or re.search(r"[\x00-\x08\x0a-\x1f\ud800-\udfff]", text):
            raise self.refusal()
        return text


class Names(Text):
    """Names with | between them. One that holds | or % has them as %7C and %25."""

    def parse(self, text: str) -> tuple[str, ...]:
        names = (name.strip() for name in super().parse(text).split("|"))
        return tuple(name.replace("%7C", "|").replace("%25", "%") for name in names if name)

    def format(self, value: tuple[str, ...]) -> str:
        return " | ".join(name.replace("%", "%25").replace("|", "%7C") for name in value)


class Palettes(Names):
    """Lists of colors, with | between them."""

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(map(Palette().parse, super().parse(text)))
