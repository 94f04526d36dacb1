"""What Lifesaver.saver and Lifesaver Settings.app consist of. `install` and the build script both make them here."""

import os
import plistlib
import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from lifesaver import __version__
from lifesaver.system import places

SAVER, SETTINGS_APP = "Lifesaver.saver", "Lifesaver Settings.app"
IDENTIFIERS = {SAVER: "app.lifesaver.saver", SETTINGS_APP: "app.lifesaver.settings"}
OLDEST_MACOS = "12.0"


def source_folder() -> Path:
    return places.shipped("packaging") / "macos/view"


def resources(bundle: Path) -> Path:
    return bundle / "Contents/Resources"


def executable(bundle: Path) -> Path:
    return bundle / "Contents/MacOS" / bundle.stem


def script(saver: Path) -> Path:
    """The script that runs `lifesaver` with the saver's Python."""
    return resources(saver) / "lifesaver.sh"


def moved_folders() -> dict[str, str]:
    """A shell's variables that move our files. What macOS starts gets none, and would read another INI."""
    names = "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"
    return {name: os.environ[name] for name in names if os.environ.get(name)}


def is_ours(bundle: Path) -> bool:
    """By the text, so that a damaged plist of ours can still be replaced."""
    with suppress(OSError):
        return IDENTIFIERS[bundle.name].encode() in (bundle / "Contents/Info.plist").read_bytes()
    return False


def make_saver(saver: Path, compile_view: Callable[[Path], None], python: str) -> None:
    """With no `python`, the saver runs one that is put inside it, or looks for a `lifesaver` command."""
    from lifesaver.desktop.macos.artwork import write_thumbnails

    _start_bundle(saver, CFBundlePackageType="BNDL", NSPrincipalClass="LifesaverView")
    compile_view(executable(saver))
    variables = {"LIFESAVER_PYTHON": python, **(moved_folders() if python else {})}
    assignments = " ".join(f"{name}={shlex.quote(value)}" for name, value in variables.items())
    _write_script(script(saver), _source("lifesaver.sh").replace("@variables@", assignments))
    write_thumbnails(resources(saver))
    make_settings_app(resources(saver) / SETTINGS_APP)


def make_settings_app(app: Path) -> None:
    from lifesaver.desktop.macos.artwork import write_icon

    _start_bundle(
        app,
        CFBundlePackageType="APPL",
        CFBundleIconFile="Lifesaver.icns",
        NSHighResolutionCapable=True,
        LSArchitecturePriority=["arm64", "x86_64"],  # Else an app whose program is a script asks for Rosetta.
    )
    _write_script(executable(app), _source("settings.sh"))
    write_icon(resources(app) / "Lifesaver.icns")


def _start_bundle(bundle: Path, **own_keys: Any) -> None:
    for folder in resources(bundle), executable(bundle).parent:
        folder.mkdir(parents=True)
    info = {
        "CFBundleDevelopmentRegion": "en",
        "CFBundleExecutable": executable(bundle).name,
        "CFBundleIdentifier": IDENTIFIERS[bundle.name],
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": bundle.stem,
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "LSMinimumSystemVersion": OLDEST_MACOS,
    }
    (bundle / "Contents/Info.plist").write_bytes(plistlib.dumps(info | own_keys))


def _source(name: str) -> str:
    return (source_folder() / name).read_text("utf-8")


def _write_script(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="surrogateescape"))
    path.chmod(0o755)
