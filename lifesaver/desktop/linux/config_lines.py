"""The lines of another program's config, through the files that it includes."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_INCLUDE = re.compile(r"(?:include\s|source\s*=)\s*(.+)")  # As sway, i3 and Hyprland spell it.
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!#)|//|--\s).*|^#.*")


def config_lines(path: Path) -> Iterator[tuple[Path, str]]:
    """Each without its comment, and with the file that it is in."""
    waiting, seen = [path], set()
    while waiting:
        path = waiting.pop(0)
        text = ""
        with suppress(OSError):
            if path.is_file() and path.resolve() not in seen:
                seen.add(path.resolve())
                text = path.read_text("utf-8", "surrogateescape")
        for line in (_COMMENT.sub("", each.strip()).strip() for each in text.splitlines()):
            if include := _INCLUDE.fullmatch(line):
                pattern = os.path.expanduser(os.path.expandvars(include[1].strip("\"'")))  # noqa: PTH111
                waiting += [path.parent / name for name in sorted(glob.glob(pattern, root_dir=path.parent))]  # noqa: PTH207
            elif line:
                yield path, line
