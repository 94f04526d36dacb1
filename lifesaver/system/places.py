"""Where Lifesaver's files live."""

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


def user_data() -> Path:
    return _DIRS.user_data_path


def user_patterns() -> Path:
    return user_data() / "patterns"


def kernel_cache() -> Path:
    return _DIRS.user_cache_path / "kernels"


def log_file() -> Path:
    return _DIRS.user_log_path / "lifesaver.log"
