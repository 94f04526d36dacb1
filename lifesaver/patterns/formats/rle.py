"""Run-length encoding, the format of Golly and LifeWiki."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import MAX_SPAN, SparseCells
from lifesaver.patterns.embedded_rules import carried_lines
from lifesaver.patterns.formats import life_history
from lifesaver.patterns.formats.header import Header, cells_and_rule, is_rule, lines_of, one_line, other_comments
from lifesaver.patterns.formats.limits import MAX_COMMENT_LETTERS, joined_lines
from lifesaver.patterns.formats.run_lengths import DIGITS, Alphabet, decode, encode, suits_array
from lifesaver.patterns.formats.source import GENERATION, INTEGER, NO_CELLS, LineError, Source, at_line, whole_line
from lifesaver.patterns.pattern import Pattern

LINE_LENGTH = 70
PREFIXES = "pqrstuvwxy"

_FIELD_NAME = re.compile(r"(?<![^\s,;0-9])([a-z]{1,20})\s*+=(?!=)", re.IGNORECASE)  # A MAP rule may end in ==.
_BAD_HEADER = "the header should read like 'x = 3, y = 3, rule = B3/S23'"
_SEPARATORS = " \t\xa0,;"
_FIRST_CELLS = re.compile(r"^[^\S\n]*+(?!#|[xXyY][^\S\n]*=|(?i:rules?)[^\S\n]*[:=])\S", re.MULTILINE)
_COMMENT = re.compile(r"^[^\S\n]*+#.*", re.MULTILINE)
_LINE = re.compile(rf".{{0,{LINE_LENGTH - 1}}}[$!.A-Xbo]")
_POSITION = re.compile(rf"Pos\s*=\s*({INTEGER})\s*,\s*({INTEGER})")
_GENERATION = re.compile(rf"Gen\s*=\s*({GENERATION})")


class _Reader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.position: tuple[int, int] | None = None
        self._sizes: dict[str, int] = {}
        self._size_line = 0

    def declared(self) -> Box:
        if len(self._sizes) == 1:
            raise LineError(self._size_line, _BAD_HEADER)
        return Box(0, 0, self._sizes.get("x", 0), self._sizes.get("y", 0))

    def read_comment(self, number: int, line: str) -> None:
        kind, text = line[1:2], line[2:].strip()
        self.header.count_comment(line)
        if self.header.read_rule_comment(number, line):
            return
        if line.startswith("#CXRLE"):
            self._read_extension(line.removeprefix("#CXRLE"))
        elif kind in ("P", "R") and (found := re.fullmatch(rf"({INTEGER})\s+({INTEGER})", text)):
            self.position = int(found[1]), int(found[2])
        elif kind == "r" or (kind == "R" and ("/" in text or is_rule(text))):
            self.header.set_rule(number, text)
        elif kind in ("C", "c", "D"):
            self.header.add_note(line[2:])
        else:
            self.header.read_credit(line)

    def _read_extension(self, text: str) -> None:
        if found := _POSITION.search(text):
            self.position = int(found[1]), int(found[2])
        if found := _GENERATION.search(text):
            self.header.generation = int(found[1])
        if rest := _GENERATION.sub("", _POSITION.sub("", text)).strip():
            self.header.add_note(rest)

    def read_fields(self, number: int, line: str) -> None:
        """The header's fields may come in any order, and on lines of their own."""
        stray, *parts = _FIELD_NAME.split(line)
        fields = [(name, text.strip(_SEPARATORS)) for name, text in zip(parts[::2], parts[1::2], strict=True)]
        sizes = {name.lower(): value for name, value in reversed(fields) if name.lower() in ("x", "y")}
        if stray or not all(re.fullmatch(INTEGER, value) for value in sizes.values()):
            raise LineError(number, _BAD_HEADER)
        if sizes:
            self._sizes |= {name: max(int(value), 0) for name, value in sizes.items()}
            self._size_line = number
        for name, value in fields:
            if name.lower() in ("rule", "rules"):
                if value:
                    self.header.set_rule(number, value)
            elif name.lower() not in sizes:
                self.header.add_note(f"{name} = {value}")  # Some programs add fields of their own.

    def split_body(self, source: Source) -> tuple[list[Source], Source | None]:
        """The cells without any comments among them, and what follows their end, if they have one."""
        text, parts, start = source.text, list[Source](), source.start
        number, end = source.number_at(start), -1
        while True:
            if end < start:
                end = text.find("!", start, source.stop) % (source.stop + 1)  # Its stop, if there is none.
            found = text.find("#", start, end) >= 0 and _COMMENT.search(text, start, source.stop)
            if not found or found.start() > end:
                return [*parts, source.part(start, end)], source.part(end + 1) if end < source.stop else None
            parts.append(source.part(start, found.start()))
            start, number = found.end(), number + text.count("\n", start, found.start())
            self.read_comment(number, whole_line(number, found))


def read(source: Source, header: Header) -> Pattern:
    """`source` starts where its header does. Comments may stand above that, among the titles."""
    reader = _Reader(header)
    first_cells = source.search(_FIRST_CELLS)
    start = first_cells.start() if first_cells else source.stop
    for number, line in source.part(0, source.start):
        if line.startswith("#"):
            reader.read_comment(number, line)
    for number, line in source.part(source.start, start):
        if line.startswith("#"):
            reader.read_comment(number, line)
        elif "=" in line:
            header.count_comment(line)
            reader.read_fields(number, line)
        else:
            header.add_title(number, line)
    if not first_cells:
        raise LineError(source.last_number, NO_CELLS)

    body = source.part(start)
    parts, after = reader.split_body(body)
    alphabet, declared = _alphabet(header), reader.declared()
    ends_in_token = False
    if after is None:
        while (last := parts[-1].stripped()).start == last.stop and len(parts) > 1:
            parts.pop()
        parts[-1] = last.stripped(alphabet.used_prefixes).stripped(DIGITS + " \t\n")
        ends_in_token = parts[-1].stop < last.stop
    with at_line(body.number_at(start)):
        cells = decode(parts, alphabet, source.runs_allowed, declared if suits_array(declared, body) else None)
    seems_cut_off = after is None and (ends_in_token or _is_smaller(cells, declared))
    pattern = header.pattern(
        cells,
        frame=declared if declared.area else None,
        postscript=_postscript(after, header) if after else "",
        warnings=("it seems cut off: the cells stop short, and there is no closing '!'",) if seems_cut_off else (),
    )
    if reader.position is None and pattern.topology:
        return pattern.centered()
    return pattern.moved(*(reader.position or (0, 0)))


def _postscript(after: Source, header: Header) -> str:
    text = after.text[after.start : min(after.stop, after.start + MAX_COMMENT_LETTERS + 1)]
    header.count_comment(text)
    return text.lstrip(" \t").strip("\n")


def _is_smaller(cells: SparseCells, declared: Box) -> bool:
    live = cells.bounds or Box(0, 0, 0, 0)
    return live.right < declared.right or live.bottom < declared.bottom


def _alphabet(header: Header) -> Alphabet:
    plain = {"b": 0, "o": 1}
    states = header.rule.states
    if header.has_history:
        return Alphabet(life_history.SUPER_STATES, PREFIXES, plain)
    marked = {} if header.rule.states > 2 else dict.fromkeys("xyz", 1)  # Old files mark some live cells so.
    return Alphabet(states, PREFIXES, plain | marked)


def write(pattern: Pattern) -> str:
    cells, rule, lettered = cells_and_rule(pattern)
    live = cells.bounds or pattern.box
    box = pattern.box.union(live) if pattern.box.area else live
    box = box if max(box.width, box.height) <= MAX_SPAN else live
    batches = (runs.joined().moved(live.left - box.left, live.top - box.top) for runs in cells.run_batches())
    letters = [*map(Alphabet(256, PREFIXES, {}).letter, range(256))] if lettered else "bo"

    lines = _extension_lines(pattern, box)
    lines += [f"#{kind} {one_line(text)}" for kind, text in (("N", pattern.name), ("O", pattern.author)) if text]
    lines += [f"#C {line}".rstrip() for line in lines_of(pattern.notes)]
    lines += other_comments(pattern, "#C")
    lines.append(f"x = {box.width}, y = {box.height}, rule = {rule}")
    after = lines_of(pattern.postscript) + carried_lines(pattern.rule)
    return joined_lines(chain(lines, _wrapped(chain(encode(batches, letters), "!")), after))


def _extension_lines(pattern: Pattern, box: Box) -> list[str]:
    if not (box.left or box.top or pattern.topology or pattern.generation):
        return []
    generation = f" Gen={pattern.generation}" if pattern.generation else ""
    return [f"#CXRLE Pos={box.left},{box.top}{generation}"]


def _wrapped(parts: Iterable[str]) -> Iterator[str]:
    """Lines that end between tokens, many to a string."""
    last = ""
    for tokens in parts:
        *lines, last = _LINE.findall(last + tokens)
        if lines:
            yield "\n".join(lines)
    yield last
