"""Telling a pattern's format by its content, and choosing one to write."""

import gzip
import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from lifesaver.errors import LifesaverError
from lifesaver.patterns import line_puffer
from lifesaver.patterns.embedded_rules import carried_lines, split_off
from lifesaver.patterns.formats import apgcode, life105, life106, mcell, plaintext, rle
from lifesaver.patterns.formats.header import Header
from lifesaver.patterns.formats.limits import (
    MAX_COMMENT_LETTERS,
    MAX_COMMENT_LINES,
    MIB,
    RUNS_PER_LETTER,
    check_line_count,
    check_runs,
    check_written,
    runs_allowed,
)
from lifesaver.patterns.formats.source import LineError, Source, at_line
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.tables.lookup import came_with_pattern
from lifesaver.rules.tables.shelves import folder_shelf, looking_first_on
from lifesaver.rules.tables.table_rule import TableRule
from lifesaver.system.files import back_up_if_mixed, decode, is_stream, write_atomically

Reader = Callable[[Source, Header], Pattern]


def _read_macrocell(source: Source, header: Header) -> Pattern:
    from lifesaver.patterns.formats import macrocell  # It loads HashLife, which most starts never need.

    return macrocell.read(source, header)


def _write_macrocell(pattern: Pattern) -> str:
    from lifesaver.patterns.formats import macrocell

    return macrocell.write(pattern)


WRITERS: dict[str, Callable[[Pattern], str]] = {
    "rle": rle.write,
    "life105": lambda pattern: life105.write(pattern.without_marks()),
    "life106": lambda pattern: life106.write(pattern.without_marks()),
    "plaintext": lambda pattern: plaintext.write(pattern.without_marks()),
    "macrocell": _write_macrocell,
}
WITH_STATES = "rle", "macrocell"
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
    r"#[ \t]*life[ \t]*1\.0[56]": life105.read,
    r"\[M2\]": _read_macrocell,
    r"#mcell": mcell.read,
    r"(?:(?:y|rules?)[ \t]*=.{0,2000}[ \t,;])?x[ \t]*=": rle.read,
}
_END_OF_RLE = r"(?=.*\$)[0-9bo.$A \t]*+!"  # Whatever follows is free text.
_ANY_SIGNATURE = re.compile(
    rf"^[^\S\n]*+(?:{'|'.join(f'((?i:{signature}))' for signature in _SIGNATURES)}|{_END_OF_RLE})", re.MULTILINE
)
_FIRST_COMMENT = re.compile(r"^[^\S\n]*+[#!]", re.MULTILINE)
_RULE_LINE = r"(?i:rules?)[^\S\n]*+[:=]"
_FIRST_LINE = re.compile(rf"^[^\S\n]*+(?!{_RULE_LINE})(\S)", re.MULTILINE)
_FIRST_CELLS = re.compile(rf"^[^\S\n]*+(?![#!]|{_RULE_LINE})(\S.{{0,999}})", re.MULTILINE)
_BLOCK = re.compile(r"^[^\S\n]*+#P", re.MULTILINE)
_ROW_END = re.compile(r"^[^\S\n]*+(?![#!])[^$\n]*+\$", re.MULTILINE)
_LINE_START = re.compile(r"^[^\S\n]*+(\S.{0,999})", re.MULTILINE)
_PAIR = re.compile(life105.PAIR)
_PICTURE_ROW = re.compile(r"[.Oo*]+")
_RLE_ROW = re.compile(r"[0-9bo.$A\s]*(!.*)?")


def is_code(text: str) -> bool:
    """Whether the text is a whole pattern in one word, which may stand for a file's name."""
    return apgcode.is_apgcode(text) or line_puffer.is_line_puffer(text)


def parse_pattern(text: str, runs_allowed: float = math.inf) -> Pattern:
    text, rules = split_off(text)
    with looking_first_on(lambda name: rules.get(name.lower())):
        pattern = _parse(text, runs_allowed)
    used = str(pattern.rule).lower() if carried_lines(pattern.rule) else ""
    unused = [rule.text.strip() for name, rule in rules.items() if name != used]
    return replace(pattern, postscript="\n".join([pattern.postscript, *unused]).strip("\n")) if unused else pattern


def _parse(text: str, runs_allowed: float) -> Pattern:
    source, header = Source(text, 0, len(text), runs_allowed).stripped(), Header()
    if apgcode.is_apgcode(text):
        return apgcode.read(source, header)
    if line_puffer.is_line_puffer(text):
        return line_puffer.read(text)
    reader, start = _recognise(source)
    for number, line in source.part(0, start):
        if reader is not rle.read or not line.startswith("#"):  # RLE's comments stand above its header.
            header.add_title(number, line)
    with at_line(source.last_number):
        return reader(source.part(start), header)


def opens_with_header(text: str) -> bool:
    """Whether a pattern's text names its format, with nothing but comments above that."""
    found = _ANY_SIGNATURE.search(text)
    if found and found.lastindex:
        return not re.search(r"(?m)^[^\S\n]*+[^#\s]", text[: found.start()])
    return text.startswith("!")


def _recognise(source: Source) -> tuple[Reader, int]:
    """The reader for this text, and where its header starts."""
    found = source.search(_ANY_SIGNATURE)
    if found and found.lastindex:
        return list(_SIGNATURES.values())[found.lastindex - 1], found.start()
    first, comment = source.search(_FIRST_LINE), source.search(_FIRST_COMMENT)
    start = first.start() if first else 0
    if comment:
        above = islice(source.part(0, comment.start()).find_all(_LINE_START), MAX_COMMENT_LINES)
        if not any(_looks_like_cells(line[1].rstrip()) for line in above):
            start = comment.start()
    return _reader_by_cells(source.part(start)), start


def _reader_by_cells(source: Source) -> Reader:
    """For a file that has no header."""
    opening, cells = source.search(_FIRST_LINE), source.search(_FIRST_CELLS)
    if not opening or not cells:
        raise LineError(source.last_number, "the file has no cells")
    first = cells[1].rstrip()
    is_picture = _PICTURE_ROW.fullmatch("".join(first.split()))
    if _PAIR.fullmatch(first) or (is_picture and source.search(_BLOCK)):
        return life105.read
    if opening[1] == "!":
        return plaintext.read
    if is_picture and not source.search(_ROW_END):
        return life105.read if opening[1] == "#" else plaintext.read
    if _looks_like_cells(first) or re.match(r"[0-9]*+[bo$][0-9bo$]{2}", first):
        return rle.read
    raise LineError(
        source.number_at(cells.start()),
        "unsupported format: this is not RLE, Life 1.05, Life 1.06, plaintext, macrocell, MCell or an apgcode",
    )


def _looks_like_cells(text: str) -> bool:
    is_rle = _RLE_ROW.fullmatch(text) and re.search("[bo$A]", text.partition("!")[0])
    return bool(is_rle or _PICTURE_ROW.fullmatch(text) or _PAIR.fullmatch(text))


def text_of(data: bytes, runs_allowed: float) -> str:
    check_line_count(data)
    if not data.isascii():  # One wide letter makes every letter of the text take four bytes.
        check_runs(len(data) // 8, runs_allowed)
    return decode(data)


def format_for(path: Path) -> str:
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending not in FORMAT_BY_ENDING:
        raise LifesaverError(f"cannot tell a format from the name {path}; end it in .rle, .lif, .cells or .mc")
    return FORMAT_BY_ENDING[ending]


def save_pattern(pattern: Pattern, path: Path, format_name: str | None = None) -> None:
    """What could not be opened again is refused."""
    try:
        format_name = format_name or format_for(path)
        data = _file_bytes(_as_saved(pattern, path, format_name), format_name, is_packed=path.suffix.lower() == ".gz")
    except LifesaverError as error:
        raise LifesaverError(f"cannot write {path}: {error}") from error
    if not is_stream(path):
        back_up_if_mixed(path, MAX_COMMENT_LETTERS)
    write_atomically(path, data)


def _as_saved(pattern: Pattern, path: Path, format_name: str) -> Pattern:
    """A rule's file that lies beside the new one is not copied into it, so that changes to it go on counting."""
    rule = pattern.rule
    if isinstance(rule, TableRule) and rule.carried and not rule.is_embedded:
        with suppress(LifesaverError), looking_first_on(folder_shelf(path.parent)):
            if came_with_pattern(rule.name) == rule:
                return replace(pattern, rule=replace(rule, carried=""))
    if carried_lines(rule) and format_name not in WITH_STATES:
        raise LifesaverError(f"this format cannot hold the rule {rule}; use RLE, or put {rule}.rule in that folder")
    return pattern


def _file_bytes(pattern: Pattern, format_name: str, *, is_packed: bool) -> bytes:
    data = WRITERS[format_name](pattern).encode(errors="replace")
    check_written(len(data))
    stored = gzip.compress(data, 6 if len(data) > MIB else 9, mtime=0) if is_packed else data
    words = "\n".join([pattern.name, pattern.author, pattern.notes, pattern.postscript, *pattern.other_lines])
    allowed = runs_allowed(len(stored))
    # Only a file that packs very well, or has very many comments, can be past the other limits.
    if RUNS_PER_LETTER * len(data) > allowed or len(words) > MAX_COMMENT_LINES // 2:
        parse_pattern(text_of(data, allowed), allowed)
    return stored
