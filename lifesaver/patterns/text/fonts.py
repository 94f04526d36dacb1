"""Finding an installed font that has the letters asked for."""

import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import pygame.font
import pygame.freetype

# FreeType's state is shared, and each monitor prepares its scenes in a thread of its own.
FONT_LOCK = threading.RLock()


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


def _candidates(letters: str) -> Iterator[Path]:
    yield bundled_font()
    if shutil.which("fc-match"):
        query = "sans:bold:color=false:charset=" + " ".join(f"{ord(letter):x}" for letter in letters)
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
def font_for(letters: str) -> Path | None:
    return next((path for path in _candidates(letters) if _covers(path, letters)), None)


def open_font(path: Path, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, size)
