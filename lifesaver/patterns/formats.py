"""Telling a pattern's format by its content, and choosing one to write."""

import gzip
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.patterns import apgcode, life105, life106, mcell, plaintext, rle
from lifesaver.patterns.pattern import Pattern
from lifesaver.patterns.source import LineError, Source
from lifesaver.system.files import write_atomically

Reader = Callable[[Source], Pattern]


def _read_macrocell(source: Source) -> Pattern:
    from lifesaver.patterns import macrocell  # It loads all of HashLife, which most starts never need.

    return macrocell.read(source)


def _write_macrocell(pattern: Pattern) -> str:
    from lifesaver.patterns import macrocell

    return macrocell.write(pattern)


WRITERS = {
    "rle": rle.write,
    "life105": life105.write,
    "life106": life106.write,
    "plaintext": plaintext.write,
    "macrocell": _write_macrocell,
}
FORMAT_BY_ENDING = {
    ".rle": "rle",
    ".lif": "life105",
    ".life": "life105",
    ".mc": "macrocell",
    ".cells": "plaintext",
    ".txt": "plaintext",
}

# The starts of the lines by which the formats are known.
_SIGNATURES: dict[str, Reader] = {
    r"#[ \t]*life[ \t]*1\.05": life105.read,
    r"#[ \t]*life[ \t]*1\.06": life106.read,
    r"\[M2\]": _read_macrocell,
    r"#mcell": mcell.read,
    r"x[ \t]*=": rle.read,
}
_END_OF_RLE = r"(?=.*\$)[0-9bo.$A \t]*+!"  # Whatever follows is free text.
_ANY_SIGNATURE = re.compile(
    rf"^[^\S\n]*+(?:{'|'.join(f'((?i:{signature}))' for signature in _SIGNATURES)}|{_END_OF_RLE})", re.MULTILINE
)
_FIRST_COMMENT = re.compile(r"^[^\S\n]*+[#!]", re.MULTILINE)
_PICTURE_ROW = re.compile(r"[.Oo*]+")
_RLE_ROW = re.compile(r"[0-9bo.$A\s]*(!.*)?")


def parse_pattern(text: str) -> Pattern:
    source = Source(text.rstrip())
    if apgcode.is_apgcode(source.text):
        return apgcode.read(source)
    reader, start = _recognise(source)
    above = [line for _, line in source.part(0, start) if line]
    if reader is rle.read:  # Its comments stand above the line by which it is known.
        lines = [line if line.startswith("#") else "" for _, line in source.part(0, start)]
        pattern = reader(Source("\n".join(lines) + source.text[start:]))
        above = [line for line in above if not line.startswith("#")]
    else:
        pattern = reader(source.part(start))
    titles = tuple(f"#T {line}" for line in above)  # Such as a web archive puts above a file.
    return replace(pattern, other_lines=titles + pattern.other_lines) if titles else pattern


def opens_with_header(text: str) -> bool:
    """Whether a pattern's text names its format, with nothing but comments above that."""
    found = _ANY_SIGNATURE.search(text)
    if found and found.lastindex:
        return not re.search(r"(?m)^[^\S\n]*+[^#\s]", text[: found.start()])
    return text.startswith("!")


def _recognise(source: Source) -> tuple[Reader, int]:
    """The reader for this text, and where its header starts."""
    found = _ANY_SIGNATURE.search(source.text)
    if found and found.lastindex:
        return list(_SIGNATURES.values())[found.lastindex - 1], found.start()
    comment = _FIRST_COMMENT.search(source.text)
    start = comment.start() if comment else 0
    if any(_looks_like_cells(line) for _, line in source.part(0, start)):
        start = 0
    return _reader_by_cells(source.part(start)), start


def _reader_by_cells(source: Source) -> Reader:
    """For a file that has no header."""
    lines = [line for _, line in source]
    body = [line for line in lines if line and line[0] not in "#!"]
    if not body:
        raise LineError(source.last_number, "the file has no cells")
    first = body[0]
    is_picture = _PICTURE_ROW.fullmatch(first)
    if life106.PAIR.fullmatch(first):
        return life106.read
    if is_picture and any(line.startswith("#P") for line in lines):
        return life105.read
    if lines[0].startswith("!"):
        return plaintext.read
    if is_picture and not any("$" in line for line in body):
        return life105.read if lines[0].startswith("#") else plaintext.read
    if _looks_like_cells(first) or re.match(r"[0-9]*+[bo$][0-9bo$]{2}", first):
        return rle.read
    raise LineError(
        source.first_number + lines.index(first),
        "unsupported format: this is not RLE, Life 1.05, Life 1.06, plaintext, macrocell, MCell or an apgcode",
    )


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
