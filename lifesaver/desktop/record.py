"""A record of what `install` changed, so that `uninstall` can undo exactly that.

A file is Lifesaver's only while it holds what Lifesaver wrote. Any other file is neither replaced nor removed.
"""

import base64
import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lifesaver.desktop import fingerprints
from lifesaver.errors import LifesaverError, reason
from lifesaver.system import places
from lifesaver.system.files import write_atomically

FORMAT = 2  # Format 1 has no digests.
DEBIAN_HOME = Path("/usr/lib/lifesaver")  # The environment that the Debian package holds.
_SECTIONS = {"files": dict, "digests": dict, "folders": list, "facts": dict}


@dataclass(frozen=True)
class InstallOptions:
    """A `prefix` means the files for all users."""

    prefix: Path | None = None
    watcher: bool = False
    select: bool = False


def user_record_path() -> Path:
    return places.user_data() / "installed.json"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class InstallRecord:
    """Paths are given as they will be on the running system, and are written below `staging` if there is one."""

    def __init__(self, path: Path, *, dry_run: bool = False, staging: Path | None = None) -> None:
        self.dry_run = dry_run
        self.staging = staging
        self.changes = 0
        self.path = path
        stored = self._read()
        # Each file that was written. In format 1, its value is the file that it replaced, in base64.
        self.files: dict[str, str | None] = stored.get("files", {})
        self._digests: dict[str, list[str]] = stored.get("digests", {})
        self.folders: list[str] = stored.get("folders", [])
        self.facts: dict[str, Any] = stored.get("facts", {})

    def _read(self) -> dict[str, Any]:
        real = self.real(self.path)
        if not os.path.lexists(real):
            return {}
        try:
            if not real.is_file():
                raise ValueError("it is not a file")
            return _checked(json.loads(real.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise LifesaverError(f"cannot read {self.path}: {reason(error)}; delete it and install again") from error

    def real(self, path: Path) -> Path:
        return self.staging / path.relative_to(path.anchor) if self.staging else path

    @property
    def is_empty(self) -> bool:
        return not (self.files or self.facts)

    def do(self, what: str, action: Callable[[], object]) -> None:
        """Make a change and tell of it. `what` is an order, such as "select the saver"."""
        self.changes += 1
        if not self.dry_run:
            try:
                action()
            except OSError as error:
                raise LifesaverError(f"cannot {what}: {reason(error)}") from error
        print(f"{'Would' if self.dry_run else 'Done:'} {what}")

    def remember(self, **facts: Any) -> None:
        """Keep what `uninstall` will need. Call it before making the change."""
        self.facts |= facts
        self.save()

    def is_ours(self, path: Path) -> bool:
        """Whether the file exists and holds just what Lifesaver wrote."""
        content = _content(self.real(path))
        if content is None:
            return False
        if str(path) in self._digests:
            return digest(content) in self._digests[str(path)]
        if path.name in fingerprints.FINGERPRINTS:
            return fingerprints.matches(path.name, content)
        return str(path) in self.files

    def put(self, path: Path, data: bytes | str, *, executable: bool = False) -> None:
        content = data.encode(errors="surrogateescape") if isinstance(data, str) else data
        real = self.real(path)
        old = _content(real)
        if old == content:
            self._note_file(path, content)
        elif os.path.lexists(real) and not self.is_ours(path):
            print(f"Kept {real}, which is not as Lifesaver wrote it. For a new one, delete it and install again.")
        else:
            if old is not None:
                self._note_file(path, old)  # It is still ours if the write fails.
            self._note_file(path, content)
            self.do(f"write {real}", lambda: _write(real, content, executable))

    def _note_file(self, path: Path, content: bytes) -> None:
        digests = self._digests.setdefault(str(path), [])
        if digest(content) not in digests:
            digests.append(digest(content))
            self.files.setdefault(str(path), None)
            self.note_folders(path.parent)
            self.save()

    def note_folders(self, folder: Path) -> None:
        """Those that do not exist yet will be ours to remove."""
        for each in folder, *folder.parents[:-1]:
            if not self.real(each).exists() and str(each) not in self.folders:
                self.folders.append(str(each))

    def save(self) -> None:
        if self.dry_run:
            return
        self.note_folders(self.path.parent)
        sections = {"files": self.files, "digests": self._digests, "folders": self.folders, "facts": self.facts}
        _write(self.real(self.path), json.dumps({"format": FORMAT, **sections}, indent=1).encode(), executable=False)

    def take_back(self, path: Path) -> None:
        """Remove one file, if it was written, and leave the rest installed."""
        if str(path) in self.files:
            self._remove(path, self.files[str(path)])
            if not self.real(path).exists() or self.files[str(path)]:
                del self.files[str(path)]
                self.save()

    def remove_all(self) -> None:
        for name, replaced in self.files.items():
            self._remove(Path(name), replaced)
        if self.dry_run:
            return
        self.real(self.path).unlink(missing_ok=True)
        for folder in sorted(self.folders, key=len, reverse=True):
            with suppress(OSError):  # It holds something of the user's.
                self.real(Path(folder)).rmdir()

    def _remove(self, path: Path, replaced: str | None) -> None:
        real = self.real(path)
        exists = os.path.lexists(real)
        is_foreign = exists and not self.is_ours(path)
        if is_foreign:
            print(f"Kept {real}, which has been changed since Lifesaver wrote it.")
        if replaced is not None:
            target = _free_name_beside(real) if is_foreign else real
            self.do(f"restore {target}", partial(write_atomically, target, base64.b64decode(replaced)))
        elif exists and not is_foreign:
            self.do(f"remove {real}", real.unlink)


def _checked(stored: Any) -> dict[str, Any]:
    if not isinstance(stored, dict):
        raise ValueError("it is not a record of an install")
    if stored.get("format", FORMAT) not in range(1, FORMAT + 1):
        raise ValueError("a later version of Lifesaver wrote it")
    for section, kind in _SECTIONS.items():
        if not isinstance(stored.get(section, kind()), kind):
            raise ValueError(f'its "{section}" are damaged')
    for name in *stored.get("files", {}), *stored.get("folders", []):
        if not Path(name).is_absolute():
            raise ValueError(f"{name!r} is not a full path")
    for replaced in filter(None, stored.get("files", {}).values()):
        base64.b64decode(replaced, validate=True)
    return stored


def _content(path: Path) -> bytes | None:
    """None for all but a readable, ordinary file."""
    with suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return None


def _free_name_beside(path: Path) -> Path:
    while os.path.lexists(path):
        path = path.with_name(f"{path.name}.old")
    return path


def _write(path: Path, data: bytes, executable: bool) -> None:
    write_atomically(path, data)
    path.chmod(0o755 if executable else 0o644)
