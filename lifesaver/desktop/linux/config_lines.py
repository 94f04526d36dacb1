"""The lines of another program's config, through the files that it includes."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import Template

_INCLUDE = re.compile(r"(?:include\s|source\s*=)\s*(.+)")  # As sway, i3 and Hyprland spell it.
_DEFINITION = re.compile(r"(?:set\s+)?\$(\w+)[\s=]+(.*)")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!#)|//|--\s).*|^#.*")


def config_lines(path: Path) -> Iterator[tuple[Path, str]]:
    """Each with the file that it is in, without its comment, and with the config's own variables filled in."""
    return _lines(path, {}, set())


def _lines(path: Path, variables: dict[str, str], seen: set[Path]) -> Iterator[tuple[Path, str]]:
    with suppress(OSError, ValueError):
        if not path.is_file() or path.resolve() in seen:
            return
        seen.add(path.resolve())
        for written in path.read_text("utf-8-sig", "surrogateescape").splitlines():
            line = _COMMENT.sub("", written.strip()).strip()
            if definition := _DEFINITION.fullmatch(line):
                variables[definition[1]] = Template(definition[2]).safe_substitute(variables)
            elif include := _INCLUDE.fullmatch(line):
                pattern = Template(include[1].strip("\"'")).safe_substitute(os.environ | variables)
                for name in sorted(glob.glob(os.path.expanduser(pattern), root_dir=path.parent)):  # noqa: PTH111, PTH207
                    yield from _lines(path.parent / name, variables, seen)
            elif line:
                yield path, Template(line).safe_substitute(variables)
