"""The places where a .rule file is looked for."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from lifesaver.errors import LifesaverError, reason
from lifesaver.system import places
from lifesaver.system.files import decode, open_user_file

MAX_BYTES = 2**24


class RuleText(NamedTuple):
    label: str
    text: str
    first_line: int = 1
    is_embedded: bool = False


Shelf = Callable[[str], RuleText | None]  # From a rule's name.

_chosen_folder = ""
_nearby: ContextVar[tuple[Shelf, ...]] = ContextVar("nearby", default=())
_folders: ContextVar[tuple[str, ...] | None] = ContextVar("folders", default=None)


def use_rule_folder(folder: str) -> None:
    """The setting holds for the whole process, since any thread may come to read a pattern."""
    global _chosen_folder
    _chosen_folder = folder


def own_folder() -> Path:
    return places.user_data() / "rules"


def nearby_shelves() -> tuple[Shelf, ...]:
    """Those that come with the pattern that is being read."""
    return _nearby.get()


@contextmanager
def looking_first_on(*shelves: Shelf) -> Iterator[None]:
    token = _nearby.set((*shelves, *_nearby.get()))
    try:
        yield
    finally:
        _nearby.reset(token)


def user_folders() -> tuple[str, ...]:
    folders = _folders.get()
    return (str(own_folder()), _chosen_folder) if folders is None else folders


@contextmanager
def with_user_folders(*folders: str) -> Iterator[None]:
    token = _folders.set(folders)
    try:
        yield
    finally:
        _folders.reset(token)


def user_shelves() -> list[Shelf]:
    return [folder_shelf(Path(os.path.expanduser(folder))) for folder in user_folders() if folder]  # noqa: PTH111


def golly_shelves() -> list[Shelf]:
    return [folder_shelf(folder / "Rules") for folder in _golly_folders()]


def _golly_folders() -> list[Path]:
    """Golly's folder for the user's files, and then those of the program. Outside Linux it is unpacked anywhere."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (never raises)
    if sys.platform == "win32":
        own = [Path(os.environ.get("APPDATA", home)) / "Golly"]
        parents = [Path(os.environ.get("PROGRAMFILES", home)), home]
    elif sys.platform == "darwin":
        own, parents = [home / "Library/Application Support/Golly"], [Path("/Applications"), home / "Applications"]
    else:
        own, parents = [home / ".golly"], [Path("/usr/local/share"), Path("/usr/share")]
    return own + [parent / name for parent in parents for name in _names_in(parent) if name.lower().startswith("golly")]


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except (OSError, ValueError):
        return []


def folder_shelf(folder: Path) -> Shelf:
    def find(name: str) -> RuleText | None:
        found = file_for(name, _names_in(folder))
        return read_rule_text(str(folder / found), partial(open_user_file, folder / found)) if found else None

    return find


def file_for(name: str, paths: list[str]) -> str | None:
    """The first path to that rule's file, in the same case if there is one. So a name never leads out of a folder."""
    wanted = f"/{name}.rule"
    alike = [path for path in paths if f"/{path}".lower().endswith(wanted.lower())]
    return min(alike, key=lambda path: not f"/{path}".endswith(wanted), default=None)


def read_rule_text(label: str, opener: Callable[[], IO[bytes]]) -> RuleText:
    try:
        with opener() as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise LifesaverError("its size is past the limit of 16 MiB for a rule file")
        return RuleText(label, decode(data))
    except (OSError, LifesaverError) as error:
        raise LifesaverError(f"{label}: {reason(error)}") from error
