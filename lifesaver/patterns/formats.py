"""Telling a pattern's format by its content, and choosing one to write."""

import gzip
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.patterns import life105, life106, macrocell, plaintext, rle
from lifesaver.patterns.pattern import Pattern
from lifesaver.patterns.source import Line, LineError
from lifesaver.system.files import write_atomically

Reader = Callable[[Sequence[Line]], Pattern]

WRITERS = {
    "rle": rle.write,
    "life105": life105.write,
    "life106": life106.write,
    "plaintext": plaintext.write,
    "macrocell": macrocell.write,
}
FORMAT_BY_ENDING = {
    ".rle": "rle",
    ".lif": "life105",
    ".life": "life105",
    ".mc": "macrocell",
    ".cells": "plaintext",
    ".txt": "plaintext",
}

_SIGNATURES: dict[str, Reader] = {
    r"#\s*life\s*1\.05": life105.read,
    r"#\s*life\s*1\.06": life106.read,
    r"\[M2\]": macrocell.read,
}
_PICTURE_ROW = re.compile(r"[.Oo*]+")
_RLE_ROW = re.compile(r"[0-9bo.$A\s]*(!.*)?")


def parse_pattern(text: str) -> Pattern:
    lines = [(number, line.strip()) for number, line in enumerate(text.rstrip().split("\n"), 1)]
    reader, kept = _recognise(lines)
    return reader(kept)


def _recognise(lines: list[Line]) -> tuple[Reader, list[Line]]:
    """The reader for these lines, and the lines without any title that stands above the header."""
    for index, (number, text) in enumerate(lines):
        if text[:1] in ("#", "["):
            if text.lower().startswith("#mcell"):
                raise LineError(number, "unsupported format: MCell; save it as RLE")
            for signature, reader in _SIGNATURES.items():
                if re.match(signature, text, re.IGNORECASE):
                    return reader, lines[index:]
        elif re.match(r"x\s*=", text, re.IGNORECASE):
            return rle.read, [line for line in lines[:index] if line[1].startswith("#")] + lines[index:]
        elif "$" in text and "!" in text and _RLE_ROW.fullmatch(text):
            break  # Whatever follows the end of an RLE pattern is free text.
    return _recognise_headless(lines)


def _recognise_headless(lines: list[Line]) -> tuple[Reader, list[Line]]:
    first_comment = next((i for i, (_, text) in enumerate(lines) if text[:1] in ("#", "!")), 0)
    if not any(_looks_like_cells(text) for _, text in lines[:first_comment]):
        lines = lines[first_comment:]
    body = [line for line in lines if line[1] and line[1][0] not in "#!"]
    if not body:
        raise LineError(lines[-1][0], "the file has no cells")
    number, first = body[0]
    if life106.PAIR.fullmatch(first):
        return life106.read, lines
    if any(text.startswith("#P") for _, text in lines) and _PICTURE_ROW.fullmatch(first):
        return life105.read, lines
    if lines[0][1].startswith("!"):
        return plaintext.read, lines
    if _PICTURE_ROW.fullmatch(first) and not any("$" in text for _, text in body):
        return life105.read if lines[0][1].startswith("#") else plaintext.read, lines
    if _looks_like_cells(first) or re.match(r"[0-9]*[bo$][0-9bo$]{2}", first):
        return rle.read, lines
    raise LineError(number, "unsupported format: this is not RLE, Life 1.05, Life 1.06, plaintext or macrocell")


def _looks_like_cells(text: str) -> bool:
    is_rle = _RLE_ROW.fullmatch(text) and re.search("[bo$A]", text.partition("!")[0])
    return bool(is_rle or _PICTURE_ROW.fullmatch(text) or life106.PAIR.fullmatch(text))


def format_for(path: Path) -> str:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending not in FORMAT_BY_ENDING:
        raise LifesaverError(f"cannot tell a format from the name {path}; end it in .rle, .lif, .cells or .mc")
    return FORMAT_BY_ENDING[ending]


def save_pattern(pattern: Pattern, path: Path, format_name: str | None = None) -> None:
    data = WRITERS[format_name or format_for(path)](pattern).encode(errors="replace")
    write_atomically(path, gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)
