"""Whether System Settings will start Lifesaver."""

from contextlib import suppress
from pathlib import Path

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.macos.bundles import SAVER
from lifesaver.desktop.macos.tools import output_of, run_tool, succeeds

WALLPAPER_STORE = "Library/Application Support/com.apple.wallpaper/Store/Index.plist"
PANE = "/System/Library/PreferencePanes/DesktopScreenEffectsPref.prefPane"
USUAL_IDLE_SECONDS = 1200


def _preference(name: str) -> str:
    return output_of("defaults", "-currentHost", "read", "com.apple.screensaver", name)


def is_chosen() -> bool:
    """Since macOS 14 the choice is kept with the wallpaper, as a URL in a property list within a property list."""
    with suppress(OSError):
        return SAVER.encode() in (Path.home() / WALLPAPER_STORE).read_bytes()
    return SAVER in _preference("moduleDict")


def finding() -> Finding:
    if not is_chosen():
        return Finding("Saver", "Lifesaver is not the chosen screen saver", "choose it in System Settings")
    if _preference("idleTime") == "0":
        return Finding("Saver", "the screen saver is set to start Never", "choose a time in System Settings")
    return Finding("Saver", "Lifesaver is the chosen screen saver")


def idle_seconds() -> int:
    seconds = _preference("idleTime")
    return int(seconds) if seconds.isdecimal() else USUAL_IDLE_SECONDS


def set_idle_seconds(seconds: int) -> None:
    run_tool("defaults", "-currentHost", "write", "com.apple.screensaver", "idleTime", "-int", str(seconds))


def open_system_settings() -> None:
    if not succeeds("open", PANE):
        run_tool("open", "-b", "com.apple.systempreferences", remedy="open System Settings yourself")
