"""Every setting, once: the INI reader, the flags, the dialog and the docs table all come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar

from lifesaver.engine.cells import MAX_CELLS
from lifesaver.paint.color.colorings import COLORINGS
from lifesaver.paint.forms import FORMS
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.rule import Rule
from lifesaver.rules.variants import with_numbers
from lifesaver.settings import kinds
from lifesaver.settings.kinds import Choice, Choices, Kind, Names, Number, Switch, SwitchOrAuto, Text
from lifesaver.settings.scenes import SCENE_KINDS

T = TypeVar("T")
Layer = Mapping[str, Any]

SCENES = tuple(SCENE_KINDS)
OVERLAYS = ("clock", "date", "text")
SOUPS = ("random", "mirrored", "rotated", "bursts")
SPARSE_SOUPS = ("seeds", "islands")  # For rules that would flood the screen from the others.
RULE_NUMBERS = ("lonely", "birth", "crowd")
USUAL_DENSITY = 35
PLACES = ("top-left", "top", "top-right", "left", "center", "right", "bottom-left", "bottom", "bottom-right")
PERCENT = ("%", "percent")
SECONDS = ("s", "sec", "seconds?")


class Setting(NamedTuple):
    name: str
    section: str
    kind: Kind
    help: str
    default: Any

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


def _setting(section: str, default: T, kind: Kind, help: str) -> T:
    return field(default=default, metadata={"section": section, "kind": kind, "help": help})


# fmt: off
@dataclass(frozen=True)
class Settings:
    cell_size: int | None = _setting("board", None, Number(1, 128, word="auto", units=("px", "pixels?")),
        "The size of a cell in pixels. With auto, each scene chooses, and a soup has about 90 rows on the screen.")
    density: float | None = _setting("board", None, Number(1, 100, whole=False, word="auto", units=PERCENT),
        f"The percentage of live cells in a soup, or random start; auto is {USUAL_DENSITY}, or what a wide rule needs.")
    cells: int = _setting("board", 0, Number(0, MAX_CELLS),
        "An exact number of cells to start a soup with; 0 uses the density.")
    area: tuple[float, ...] = _setting("board", (0, 0, 100, 100), kinds.Area(),
        "The part of the screen that the board covers.")
    wrap: bool = _setting("board", True, Switch(),
        "Whether opposite edges of the board join.")
    max_age: int = _setting("board", 100, Number(0, 10_000, units=("generations?",)),
        "A cell dies after its neighbors have changed in so many generations. This clears blinkers; 0 turns it off.")
    speed: float = _setting("board", 10, Number(0.5, 1000, whole=False, units=("/s", "gps")),
        "How many generations a soup runs in a second. Most other scenes scale their own speeds by it.")

    rule: Rule = _setting("rules", CONWAY, kinds.RuleString(),
        "The rule of soups, text and clock. In B3/S23, a cell is born with 3 neighbors and survives with 2 or 3.")
    lonely: int | None = _setting("rules", None, Number(0, 8),
        "A cell with fewer neighbors than this dies. Overrides that part of the rule.")
    birth: int | None = _setting("rules", None, Number(1, 8),
        "An empty cell with exactly this many neighbors is born. Overrides that part of the rule.")
    crowd: int | None = _setting("rules", None, Number(0, 8),
        "A cell with more neighbors than this dies. Overrides that part of the rule.")
    rule_folder: str = _setting("rules", "", Text(4096),
        "A folder of Golly's .rule files, for rules and patterns that name one.")

    form: str = _setting("look", "random", Choice((*FORMS, "random")),
        "The shape of a cell; random picks one that suits each scene. Hexagonal rules draw hexagons.")
    coloring: str = _setting("look", "inherited", Choice(tuple(COLORINGS)),
        "Whether cells have one color, a color for each age, or a blend of their parents' colors.")
    color: str = _setting("look", "random", kinds.Color(may_be_random=True),
        "The color for single coloring; random is new with each scene.")
    background: str = _setting("look", "#000000", kinds.Color(),
        "The color behind the cells.")
    palette: str = _setting("look", "random", kinds.Palette(),
        "The colors for age and inherited coloring; random changes each scene.")
    own_palettes: tuple[str, ...] = _setting("look", (), kinds.Palettes(100_000),
        "Palettes of yours that the dialog keeps to go back to, with | between them.")
    glow: int = _setting("look", 50, Number(0, 100, units=PERCENT),
        "How much light the cells shed around them; 0 is none.")
    camera: str = _setting("look", "moving", Choice(("moving", "still")),
        "Whether the view glides and zooms. Changing cell_size, cells, area or wrap also keeps it still.")
    depth: str = _setting("look", "sometimes", Choice(("sometimes", "always", "never")),
        "How often cells stand up and are seen at a slant. It needs a graphics card and a moving camera.")
    brightness: int = _setting("look", 100, Number(1, 100, units=PERCENT),
        "How bright the whole picture is, in percent.")
    night_hours: kinds.Hours | None = _setting("look", None, kinds.HoursOfDay(),
        "The hours in which night_brightness applies.")
    night_brightness: int = _setting("look", 40, Number(0, 100, units=PERCENT),
        "The most brightness at night, in percent.")
    trails: float = _setting("look", 1.6, Number(0, 10, whole=False, units=SECONDS),
        "For how many seconds dead cells linger.")
    fades: bool = _setting("look", True, Switch(),
        "Whether births ease in, deaths ease out and scenes cross-fade.")
    easing: bool | None = _setting("look", None, SwitchOrAuto(),
        "Whether fading cells get several frames each; auto gives them as many as cost little.")
    fps: int = _setting("look", 60, Number(1, 240, units=("fps", "hz")),
        "The most frames to draw in a second.")
    renderer: str = _setting("look", "auto", Choice(("auto", "gpu", "software")),
        "What draws the picture; auto takes the graphics card if it works well.")
    save_battery: bool = _setting("look", True, Switch(),
        "Whether the show runs at half speed, with half as many frames, while the computer is on battery.")
    captions: bool = _setting("look", True, Switch(),
        "Whether the names of patterns, their discoverers, rules and ecosystems are shown.")

    scenes: tuple[str, ...] = _setting("show", SCENES, Choices(SCENES),
        "The kinds of scene that take turns.")
    presets: tuple[str, ...] = _setting("show", (), Names(100_000),
        "The names of presets, with | between them. Each new scene uses the next one.")
    soups: tuple[str, ...] = _setting("show", SOUPS, Choices(SOUPS + SPARSE_SOUPS),
        "The kinds of random start.")
    ending: str = _setting("show", "dull", Choice(("dull", "standstill")),
        "Whether a soup ends when it gets dull, or only once aging has stopped it.")
    scene_seconds: float = _setting("show", 60, Number(0, 86_400, whole=False, units=SECONDS),
        "The longest that a scene runs, in seconds; 0 for no limit.")
    text: str = _setting("show", "Life", Text(1000),
        "The words for the text scene and the overlay. Put | between phrases that take turns.")
    clock_format: str = _setting("show", "auto", Choice(("auto", "24h", "12h")),
        "How the time is written; auto follows your system's region.")
    clock_size: str = _setting("show", "medium", Choice(("small", "medium", "large", "huge")),
        "The size of the overlay's clock.")
    clock_place: str = _setting("show", "moving", Choice(("moving", *PLACES)),
        "Where the overlay stands; moving spares the screen.")
    overlay: tuple[str, ...] = _setting("show", (), Choices(OVERLAYS, may_be_none=True),
        "What stays on the screen over every scene.")
    hold_seconds: float | None = _setting("show", None, Number(0, 3600, whole=False, word="auto", units=SECONDS),
        "How long the text and clock scenes stand before they explode; auto is long enough to read them.")
    pattern_folder: str = _setting("show", "", Text(4096),
        "A folder or a zip of your own patterns, shown along with the gallery.")
    skip_patterns: tuple[str, ...] = _setting("show", (), Names(500_000),
        "Patterns to leave out, with | between them: gallery names, or paths within your folder.")
    ecosystem_folder: str = _setting("show", "", Text(4096),
        "A folder with an ecosystem of your own, or with a folder for each of several.")
    skip_ecosystems: tuple[str, ...] = _setting("show", (), Names(100_000),
        "Ecosystems to leave out, by name, with | between them.")
    skip_rules: tuple[str, ...] = _setting("show", (), Names(100_000),
        "Rules to leave out of the rules scene, by name, with | between them.")
    picture_folder: str = _setting("show", "", Text(4096),
        "A folder of photos and logos for the pictures scene.")
    monitors: str | tuple[int, ...] = _setting("show", "each", kinds.Monitors(),
        "A show on each monitor, one across all, or only on some. Numbers count from the left.")
    control_keys: bool = _setting("show", False, Switch(),
        "Whether arrow and media keys steer the fullscreen saver instead of ending it.")
    blank_after: float = _setting("show", 0, Number(0, 1440, whole=False, units=("m", "mins?", "minutes?")),
        "The minutes after which the saver fades to black and rests; 0 is never.")
    idle_seconds: int = _setting("show", 240, Number(1, 86_400, units=SECONDS),
        "The idle seconds after which `lifesaver watch` starts the saver. Other hosts use their own timers.")
    # fmt: on

    flags: Layer = field(default_factory=dict, compare=False, repr=False)  # They win over presets that take turns.

    @property
    def life_rule(self) -> Rule:
        """The rule in force: `rule`, overridden by those of the three numbers that are set."""
        return with_numbers(self.rule, self.lonely, self.birth, self.crowd)

    def overlaid(self, layer: Layer) -> "Settings":
        """These settings under a later layer, whose rule clears earlier rule numbers."""
        cleared: Layer = dict.fromkeys(RULE_NUMBERS) if "rule" in layer else {}
        return replace(self, **{**cleared, **layer})

    def value_of(self, name: str) -> Any:
        """A setting's value, with the rule as it is in force."""
        return self.life_rule if name == "rule" else getattr(self, name)


SCHEMA = {f.name: Setting(f.name, default=f.default, **f.metadata) for f in fields(Settings) if f.metadata}
SECTIONS = tuple(dict.fromkeys(setting.section for setting in SCHEMA.values()))
