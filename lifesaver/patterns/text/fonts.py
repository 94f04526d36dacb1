"""Finding an installed font that has the letters asked for."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

import pygame.font
import pygame.freetype

# FreeType's state is shared, and each monitor prepares its scenes in a thread of its own.
FONT_LOCK = threading.RLock()


class Face(Enum):
    """For each use, the files of well-made sans-serifs that systems come with, the best first."""

    CELLS = ""  # Only a bold face survives being turned into cells, and the bundled one is.
    TEXT = (
        "Inter-Regular InterVariable segoeui SFNS HelveticaNeue AdwaitaSans-Regular NotoSans-Regular OpenSans-Regular "
        "Roboto-Regular Cantarell-VF Cantarell-Regular Ubuntu-R LiberationSans-Regular FreeSans DejaVuSans"
    )
    TITLE = (
        "Inter-SemiBold seguisb NotoSans-SemiBold OpenSans-Semibold Roboto-Medium Ubuntu-M SFNS NotoSans-Bold "
        "LiberationSans-Bold"
    )
    CLOCK = "InterDisplay-Light Inter-Light segoeuisl NotoSans-Light OpenSans-Light Roboto-Light Ubuntu-L " + TEXT


@cache
def bundled_font() -> Path:
    """The bold sans-serif that comes with pygame, so that Latin text looks the same everywhere."""
    return Path(pygame.__file__).with_name(pygame.font.get_default_font())


def _font_folders() -> list[Path]:
    if sys.platform == "win32":
        user = Path(os.environ.get("LOCALAPPDATA", "")) / "Microsoft" / "Windows"
        return [Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts", user / "Fonts"]
    if sys.platform == "darwin":
        return [Path("/System/Library/Fonts"), Path("/Library/Fonts"), Path.home() / "Library/Fonts"]
    own = [Path.home() / ".local/share/fonts", Path.home() / ".fonts"]
    return [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), *own]


@cache
def _installed() -> list[Path]:
    """Bold sans-serifs first, since they survive being turned into cells."""

    def rank(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem.lower()
        odd = re.search("italic|oblique|serif|mono|condensed|lastresort", name)
        return bool(odd), not re.search("bold|bd$", name), "sans" not in name, name

    return sorted((p for folder in _font_folders() for p in folder.rglob("*.[tToO][tT][fFcC]")), key=rank)


def _candidates(letters: str, face: Face) -> Iterator[Path]:
    by_name = {path.stem.lower(): path for path in _installed()} if face.value else {}
    yield from (by_name[name] for name in face.value.lower().split() if name in by_name)
    yield bundled_font()
    if shutil.which("fc-match"):
        weight = "bold" if face in (Face.CELLS, Face.TITLE) else "regular"
        query = f"sans:{weight}:color=false:charset=" + " ".join(f"{ord(letter):x}" for letter in letters)
        with suppress(OSError, subprocess.SubprocessError):
            found = subprocess.run(["fc-match", "-f", "%{file}", query], capture_output=True, timeout=10)
            yield Path(os.fsdecode(found.stdout))
    yield from _installed()


def _covers(path: Path, letters: str) -> bool:
    with FONT_LOCK:
        pygame.freetype.init()
        try:
            font = pygame.freetype.Font(path, 16)
            return font.scalable and None not in font.get_metrics(letters)
        except (OSError, pygame.error, ValueError):
            return False


@lru_cache(maxsize=1024)
def font_for(letters: str, face: Face = Face.CELLS) -> Path | None:
    return next((path for path in _candidates(letters, face) if _covers(path, letters)), None)


def open_font(path: Path, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, size)
