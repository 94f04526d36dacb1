"""A record of what `install` changed, so that `uninstall` can undo exactly that."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lifesaver.errors import LifesaverError, reason
from lifesaver.system import places
from lifesaver.system.files import write_atomically

FORMAT = 1


@dataclass(frozen=True)
class Wishes:
    """The options of `install`. A `prefix` means the files for all users."""

    prefix: Path | None = None
    watcher: bool = False
    select: bool = False


def user_ledger_path() -> Path:
    return places.user_data() / "installed.json"


class Ledger:
    """Paths are given as they will be on the running system, and are written below `staging` if there is one."""

    def __init__(self, path: Path, *, dry_run: bool = False, staging: Path | None = None) -> None:
        self.dry_run, self.staging, self._path = dry_run, staging, path
        self.changes = 0
        record = self._read()
        self.files: dict[str, str | None] = record.get("files", {})  # What each replaced, in base64.
        self.folders: list[str] = record.get("folders", [])
        self.facts: dict[str, Any] = record.get("facts", {})

    def _read(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.real(self._path).read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except (OSError, ValueError, TypeError) as error:
            raise LifesaverError(f"cannot read {self._path}: {reason(error)}; delete it and install again") from error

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

    def put(self, path: Path, data: bytes | str, *, executable: bool = False) -> None:
        content = data.encode(errors="surrogateescape") if isinstance(data, str) else data
        real = self.real(path)
        old = real.read_bytes() if real.is_file() else None
        if str(path) not in self.files:
            self.files[str(path)] = None if old in (None, content) else base64.b64encode(old or b"").decode()
            self.note_folders(path.parent)
            self.save()
        if old != content:
            self.do(f"write {real}", lambda: _write(real, content, executable))

    def note_folders(self, folder: Path) -> None:
        """Those that do not exist yet will be ours to remove."""
        missing = [str(each) for each in (folder, *folder.parents[:-1]) if not self.real(each).exists()]
        self.folders += [each for each in missing if each not in self.folders]

    def save(self) -> None:
        if not self.dry_run:
            self.note_folders(self._path.parent)
            record = {"format": FORMAT, "files": self.files, "folders": self.folders, "facts": self.facts}
            _write(self.real(self._path), json.dumps(record, indent=1).encode(), executable=False)

    def remove_all(self) -> None:
        for name, replaced in self.files.items():
            real = self.real(Path(name))
            if replaced is not None:
                self.do(f"restore {real}", partial(write_atomically, real, base64.b64decode(replaced)))
            elif real.exists():
                self.do(f"remove {real}", real.unlink)
        if not self.dry_run:
            self.real(self._path).unlink(missing_ok=True)
            for folder in sorted(self.folders, key=len, reverse=True):
                with suppress(OSError):  # It holds something of the user's.
                    self.real(Path(folder)).rmdir()


def _write(path: Path, data: bytes, executable: bool) -> None:
    write_atomically(path, data)
    path.chmod(0o755 if executable else 0o644)
