"""Replacing several files so that either all of them are new, or all are as they were."""

import os
import shutil
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from lifesaver.errors import LifesaverError, reason


def replace_together(files: Mapping[Path, bytes]) -> None:
    """Every file is written in full under another name before the first one is replaced."""
    targets = {path: Path(os.path.realpath(path)) for path in files}
    with ExitStack() as leftovers, ExitStack() as undo:
        try:
            drafts = {}
            for path, target in targets.items():
                drafts[path] = _spare_name(target)
                leftovers.callback(_remove, drafts[path])
                _write_draft(drafts[path], target, files[path])
            olds = []
            for path, target in targets.items():
                if target.exists():
                    olds.append(target.replace(_spare_name(target)))
                    undo.callback(_put_back, olds[-1], target)
                else:
                    undo.callback(_remove, target)
                drafts[path].replace(target)
        except OSError as error:
            raise LifesaverError(f"cannot write {path}: {reason(error)}; no file was changed") from error
        undo.pop_all()
        for old in olds:
            _remove(old)


def _spare_name(target: Path) -> Path:
    return target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")


def _write_draft(draft: Path, target: Path, data: bytes) -> None:
    if target.exists() and not target.is_file():
        raise OSError("it is not a file")
    if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
        raise OSError("the file is read-only")
    draft.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as file:
        if target.exists():
            shutil.copymode(target, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _put_back(old: Path, target: Path) -> None:
    try:
        old.replace(target)
    except OSError as error:
        raise LifesaverError(f"cannot put {target} back: {reason(error)}; it is kept as {old.name}") from error


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
