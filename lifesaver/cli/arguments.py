"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from lifesaver import __version__
from lifesaver.cli.host_words import are_saver_flags, in_our_words, is_hosted, options_in, window_id
from lifesaver.errors import LifesaverError
from lifesaver.jit import COMPILE_COMMAND
from lifesaver.rules.tables.shelves import use_rule_folder
from lifesaver.settings.kinds import Number, Switch, SwitchOrAuto
from lifesaver.settings.layers import load_preset, preset_names, read_ini
from lifesaver.settings.schema import SCHEMA
from lifesaver.system.files import is_stream
from lifesaver.system.log import log

Parser = argparse.ArgumentParser

EXAMPLES = """examples:
  lifesaver                                 fill every monitor until a key or the mouse ends it
  lifesaver --window --preset classic       the look of the 1990s, in a window
  lifesaver --palette ember --cell-size 6   any setting is also a flag
  lifesaver --pattern gun.rle               show one pattern
  lifesaver settings --show                 print the settings in force
  lifesaver render --output life.png        draw a picture without a display
  lifesaver evolve gun.rle --generations 100 --json

/s runs the saver, /c or /c:HWND opens the settings, /p ID draws in a host's window,
and /a does nothing. They work in either case, and with - for /.
`lifesaver COMMAND --help` explains a command."""


class UsageError(LifesaverError):
    """The command line itself is wrong."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would stop working on the day that another flag began the same way.
        super().__init__(allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`")


def _checked(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except LifesaverError as error:
            named = f"{text!r} {error}" if str(error).startswith("should") else str(error)
            raise argparse.ArgumentTypeError(named) from error

    return convert


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*0*([1-9][0-9]{0,11})\s*[xX×,]\s*0*([1-9][0-9]{0,11})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} should be a width and a height, such as 1920x1080")
    return int(match[1]), int(match[2])


def _add_show_options(parser: Parser) -> None:
    """These options have no defaults, so that they mean the same before and after a command's name."""
    presets = f"one of your own, or {', '.join(preset_names())}"
    group = parser.add_argument_group("what to show", argument_default=argparse.SUPPRESS)
    group.add_argument("--config", type=Path, metavar="FILE", help="read this INI in place of the user's")
    group.add_argument("--preset", type=_checked(load_preset), metavar="NAME|FILE", help=presets)
    group.add_argument("--pattern", type=Path, metavar="FILE", help="show only this pattern or picture")
    group.add_argument("--seed", type=int, metavar="N", help="make the run repeat exactly")
    group = parser.add_argument_group("settings, which override the INI", argument_default=argparse.SUPPRESS)
    for setting in SCHEMA.values():
        if isinstance(setting.kind, Switch):
            group.add_argument(setting.flag, action=argparse.BooleanOptionalAction, help=setting.help)
        elif isinstance(setting.kind, SwitchOrAuto):
            convert, negative = _checked(setting.kind.parse), f"--no{setting.flag[1:]}"
            group.add_argument(setting.flag, nargs="?", const=True, type=convert, metavar="auto", help=setting.help)
            group.add_argument(
                negative, dest=setting.name, action="store_false", help=f"the opposite of {setting.flag}"
            )
        else:
            explained = f"{setting.help} ({setting.kind.allowed})".replace("%", "%%")
            group.add_argument(setting.flag, type=_checked(setting.kind.parse), metavar="X", help=explained)


def _add_settings(parser: Parser) -> None:
    parser.add_argument("--owner", type=window_id, help=argparse.SUPPRESS)
    parser.add_argument("--monitor-boxes", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--show", action="store_true", help="print the settings in force, as INI")
    _add_show_options(parser)


def _add_render(parser: Parser) -> None:
    seconds = _checked(Number(0.001, 10_000_000, whole=False).parse)
    add = parser.add_argument
    add("--output", type=Path, required=True, metavar="F",
        help=".png, .jpg, .webp: the last frame; .gif: an animation; .mp4, .webm: a video, by FFmpeg")  # fmt: skip
    add("--size", type=_size, default=(1920, 1080), metavar="WxH", help="in pixels (default: 1920x1080)")
    add("--seconds", type=_checked(Number(0, 10_000_000, whole=False).parse), default=10, metavar="S",
        help="how much of the show to run (default: 10)")  # fmt: skip
    add("--every", type=seconds, metavar="S", help="make F a folder with a numbered PNG every S seconds")
    add("--report", action="store_true", help=argparse.SUPPRESS)
    add("--force", action="store_true", help="replace files that render did not make")
    _add_show_options(parser)


def _add_evolve(parser: Parser) -> None:
    # The saver's start needs neither.
    from lifesaver.rules.parsing import parse_bounded_rule
    from lifesaver.settings.generations import parse_generations

    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE",
        help="RLE, Life 1.05 or 1.06, plaintext, MCell, macrocell, gzip, zip; an apgcode; line-puffer:N")  # fmt: skip
    add("--generations", type=_checked(parse_generations), metavar="N",
        help="run exactly N, such as 500, 1e9 or 2^40 (default: until it settles, and at most 1,000)")  # fmt: skip
    add("--engine", choices=("auto", "board", "hashlife"), default="auto", help="(default: auto, the faster)")
    add("--memory", type=_checked(Number(1, 16_384).parse), default=1024, metavar="MIB",
        help="the most that HashLife may use (default: 1,024)")  # fmt: skip
    add("--rule", dest="bounded_rule", type=_checked(parse_bounded_rule), metavar="RULE", help="in place of the file's")
    add("--rule-folder", metavar="FOLDER", help="where else to look for .rule files")
    add("--size", type=_size, metavar="WxH", help="a fixed board with the pattern in its middle (default: it grows)")
    add("--wrap", action=argparse.BooleanOptionalAction, help="whether a fixed board's edges join (default: no)")
    add("--max-age", type=_checked(SCHEMA["max_age"].kind.parse), default=0, metavar="N", help="(default: 0, off)")
    add("--output", type=Path, metavar="FILE", help="save the result as .rle, .lif, .cells or .mc; .gz may follow")
    add("--format", choices=("rle", "life105", "life106", "plaintext", "macrocell"),
        help="in place of what --output's name says")  # fmt: skip
    add("--force", action="store_true", help="let --output replace FILE itself, or a file that is no pattern")
    add("--json", action="store_true", help="print a line of JSON for each pattern")


def _add_ecosystem(parser: Parser) -> None:
    add = parser.add_argument
    add("action", choices=["run"])
    add("folder", type=Path, metavar="FOLDER", help="it holds Fate.csv and the rest; or a built-in ecosystem's name")
    add("--generations", type=_checked(Number(0, 10**7).parse), default=1000, metavar="N",
        help="stop after N, or when the game is over (default: 1,000)")  # fmt: skip
    add("--output", type=Path, required=True, metavar="FOLDER", help="for the conditions, states, pictures and log")
    add("--resume", action="store_true", help="go on from the folder's Final.csv")
    add("--force", action="store_true", help="replace an earlier run's results, but never your own tables")


def _add_edit(parser: Parser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a pattern, or an ecosystem's folder")
    parser.add_argument("--lab", action="store_true", help="open the ecosystem lab")


def _add_icon(parser: Parser) -> None:
    parser.add_argument("--sound", action=argparse.BooleanOptionalAction, help="beep at each start and stop")


def _add_uninstall(parser: Parser) -> None:
    add = parser.add_argument
    add("--dry-run", action="store_true", help="say what would be done, and do nothing")
    add("--system", action="store_true", help="Linux: the files for all users, below $DESTDIR if that is set")
    add("--prefix", type=Path, metavar="FOLDER", help="where --system puts them (default: /usr, where hosts look)")


def _add_install(parser: Parser) -> None:
    _add_uninstall(parser)
    parser.add_argument("--watcher", action="store_true", help="Linux, macOS: start `lifesaver watch` at login")
    parser.add_argument("--select", action="store_true", help="Linux: make it xscreensaver's only saver")


_COMMANDS: dict[str, tuple[str, Callable[[Parser], None]]] = {
    "settings": ("open the settings dialog", _add_settings),
    "render": ("draw the show into pictures or a video, without a display", _add_render),
    "evolve": ("run patterns without a window, ignoring the INI", _add_evolve),
    "edit": ("draw patterns and design ecosystems", _add_edit),
    "icon": ("run Life in an icon", _add_icon),
    "ecosystem": ("run an ecosystem without a window", _add_ecosystem),
    "install": ("make Lifesaver this desktop's screensaver", _add_install),
    "uninstall": ("undo `install`, keeping your settings and patterns", _add_uninstall),
    "doctor": ("check the set-up, and say how to mend what is wrong", lambda _: None),
    "watch": ("run the saver whenever the user is idle, on desktops that have no screensaver host", _add_show_options),
    COMPILE_COMMAND: ("fill the kernel cache, until standard input closes", lambda _: None),
    "_gpu": ("try the graphics driver, and print why it is not to be used", lambda _: None),
    "_draw": ("draw the layers that come down a pipe on the GPU, for the dialog", lambda _: None),
    "_frames": ("send frames down a pipe, for the macOS view", _add_show_options),
}


def build_parser(wanted: Sequence[str] = tuple(_COMMANDS), *, with_commands: bool = True) -> Parser:
    """Only the `wanted` commands get their options, since each set takes milliseconds to build."""
    parser = _Parser(prog="lifesaver", description="A Game of Life screensaver.", epilog=EXAMPLES,
                     usage="%(prog)s [/s | /c | /p ID | --window | COMMAND] [options]")  # fmt: skip
    parser.set_defaults(module="saver")
    parser.add_argument("--version", action="version", version=f"lifesaver {__version__}")
    parser.add_argument("--window", action="store_true", help="run in an ordinary window; Escape closes it")
    parser.add_argument("--window-id", type=window_id, metavar="ID", help="draw in this X window or HWND")
    parser.add_argument(
        "--root", action="store_true", help="draw in $XSCREENSAVER_WINDOW, or else on the X root window"
    )
    if with_commands:
        _add_commands(parser, wanted)
    _add_show_options(parser)
    return parser


def _add_commands(parser: Parser, wanted: Sequence[str]) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", prog="lifesaver")
    for name, (summary, add_options) in _COMMANDS.items():
        listing: dict[str, Any] = {} if name.startswith("_") else {"help": summary}
        command = commands.add_parser(name, description=f"{summary[0].upper()}{summary[1:]}.", **listing)
        command.set_defaults(module=name.removeprefix("_"))
        if name in wanted:
            add_options(command)


def _rule_folder_for(words: Sequence[str]) -> str:
    """It must be known before --rule is read. `evolve` ignores the INI."""
    if not any(word.startswith("--rule") for word in words):
        return ""
    parser = _Parser(add_help=False)
    parser.add_argument("--rule-folder", nargs="?")
    parser.add_argument("--config", nargs="?", type=Path)
    flags = parser.parse_known_args(words)[0]
    if flags.rule_folder is not None or "evolve" in words or (flags.config and is_stream(flags.config)):
        return flags.rule_folder or ""
    return str(read_ini(flags.config).values.get("rule_folder", ""))


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    words = in_our_words(argv, _COMMANDS)
    use_rule_folder(_rule_folder_for(words))
    parser = build_parser(words, with_commands=not are_saver_flags(words))
    parser.set_defaults(words=words)
    try:
        return parser.parse_args(words)
    except UsageError:
        if set(words) & set(_COMMANDS) or not is_hosted(words):
            raise
    # A host answers a failure with a crash banner on the locked screen, so only the bad options are lost.
    kept: list[str] = []
    for option in options_in(words):
        try:
            parser.parse_args(option)
            kept += option
        except UsageError as error:
            log.warning("ignoring %s: %s", " ".join(option), error)
            kept += ["--window-id=0"] * option[0].startswith("--window-id")
    return parser.parse_args(kept)
