"""Where Lifesaver's files live."""

import sys
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent
_DIRS = platformdirs.PlatformDirs("lifesaver", appauthor=False)


def shipped(name: str) -> Path:
    """A folder that lies inside the package once installed, and beside it in a checkout."""
    installed = PACKAGE / name
    return installed if installed.is_dir() else PACKAGE.parent / name


def settings_file() -> Path:
    return _DIRS.user_config_path / "lifesaver.ini"


def user_patterns() -> Path:
    return _DIRS.user_data_path / "patterns"


def kernel_cache() -> Path:
    return _DIRS.user_cache_path / "kernels"


def log_file() -> Path:
    return _DIRS.user_log_path / "lifesaver.log"


def own_command() -> list[str]:
    """The command that starts this program again, from any working folder."""
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # -P keeps a stray `lifesaver` folder in the working folder from being run in our place.
    return [sys.executable, "-P", "-m", "lifesaver"]
