"""All that a pattern file says besides its cells: gathering it from comments, and writing it back as comments."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats import life_history
from lifesaver.patterns.formats.limits import MAX_COMMENT_LETTERS, MAX_COMMENT_LINES, LimitError
from lifesaver.patterns.formats.source import GENERATION, Line, LineError, at_line
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.parsing import LONGEST_SPELLING, parse_bounded_rule, parse_rule
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.history import history_of, live_cells
from lifesaver.rules.tables.table_rule import TableRule

_LABEL = re.compile(r"(name|author|generation|rule)\s*[:=]", re.IGNORECASE)
RULE_COMMENT = re.compile(r"(?:!|#[CcD]?)\s*+(?i:rules?)\s*+[:=](.+)")
_RULE_TITLE = re.compile(r"rules?\s*+([:=])(.+)", re.IGNORECASE)
_MOST_MENTIONS = 20  # Each takes a while to parse.
_PLACING = re.compile(r"\b(?:PASTE|RANDOMI[SZ]E)\b", re.IGNORECASE)
_HISTORY = re.compile("(?:History|Super)$", re.IGNORECASE)
# The starts of lines that mean something in one format or another.
_MEANINGFUL = re.compile(r"#(?:[BIE]\s|[CcDNOPRrG]|FRAMES|(?i:\s*life\s*1\.0|mcell))")


@dataclass
class Header:
    name: str = ""
    author: str = ""
    notes: list[str] = field(default_factory=list)
    other_lines: list[str] = field(default_factory=list)
    generation: int = 0
    _suffix: str = ""  # History or Super, in lower case.
    _whole_name: str = ""
    _rule_doubts: list[str] = field(default_factory=list)
    _rule_line: Line | None = None
    _parsed: tuple[Rule, Topology | None] | None = (CONWAY, None)
    _is_rule_stated: bool = False  # In the format's own field, which counts for more than any comment.
    _mentions: int = 0
    _comment_lines: int = 0
    _comment_letters: int = 0

    def count_comment(self, text: str) -> None:
        self._comment_lines += 1 + text.count("\n")
        self._comment_letters += len(text)
        if self._comment_lines > MAX_COMMENT_LINES or self._comment_letters > MAX_COMMENT_LETTERS:
            raise LimitError("its comments are past the limit of 2^17 lines or 2^24 letters")

    @property
    def rule_text(self) -> str:
        return self._rule_line[1] if self._rule_line else "Life"

    @property
    def has_rule(self) -> bool:
        return self._rule_line is not None

    def set_rule(self, number: int, text: str) -> None:
        """The rule is parsed when it is first needed, so that a file of many costs no more than one."""
        self._is_rule_stated = True
        self._take_rule(number, text)

    def read_rule_comment(self, number: int, line: str) -> bool:
        """A comment such as `#C Rule: HighLife` gives the rule of a file that has no other. Whether it was such."""
        found = RULE_COMMENT.fullmatch(line)
        if found:
            self._mention_rule(number, found[1].strip())
            self.add_note(re.sub("^(?:!|#[CcD]?)", "", line))
        return bool(found)

    def add_title(self, number: int, line: str) -> None:
        """A line above the header, such as a web archive puts there."""
        self.count_comment(line)
        self.other_lines.append(f"#T {line}")
        if found := _RULE_TITLE.fullmatch(line):
            self._mention_rule(number, found[2].strip(" ,;"), is_firm=found[1] == "=")

    def _mention_rule(self, number: int, text: str, *, is_firm: bool = False) -> None:
        """A mention may be prose, unless it is firm or is spelled like a rule."""
        self._mentions += 1
        if self.has_rule or self._mentions > _MOST_MENTIONS:
            return
        if spelling := rule_in(text) or (text if is_firm else ""):
            self._take_rule(number, spelling)
        else:
            self._rule_doubts.append(f"line {number} names no known rule, {text[:40]!r}, so it runs as Life")

    def _take_rule(self, number: int, text: str) -> None:
        name, colon, suffix = text.strip().strip("\"'").partition(":")
        name = name.strip()
        plain = name if name.upper().startswith("MAP") and len(name) == 89 else _HISTORY.sub("", name)
        self._suffix = name[len(plain) :].lower()
        self._rule_line, self._parsed = (number, plain + colon + suffix), None
        self._whole_name = name + colon + suffix

    def _rule_and_topology(self) -> tuple[Rule, Topology | None]:
        if self._parsed is None:
            assert self._rule_line
            number, text = self._rule_line
            with at_line(number):
                if self._suffix and not _has_two_states(text):  # Then only a rule table can have that name.
                    self._suffix, text = "", self._whole_name
                self._parsed = parse_bounded_rule(text)
        return self._parsed

    @property
    def has_history(self) -> bool:
        """If so, `rule` is the one that the live cells follow."""
        self._rule_and_topology()
        return bool(self._suffix)

    @property
    def rule(self) -> Rule:
        return self._rule_and_topology()[0]

    @property
    def topology(self) -> Topology | None:
        return self._rule_and_topology()[1]

    def read_comment(self, number: int, line: str) -> None:
        """A line that starts with #, as Life 1.05, Life 1.06 and macrocell have them."""
        kind, text = line[1:2], line[2:].strip()
        self.count_comment(line)
        if self.read_rule_comment(number, line):
            return
        if line == "#N" and not self._is_rule_stated:
            self.set_rule(number, "Life")
        elif kind in ("R", "r") and (line[2:3].isspace() or "/" in text):
            self.set_rule(number, text)
        elif kind in ("D", "C"):
            self.add_labelled_note(line[2:])
        elif kind in ("I", "B") and line[2:3].isspace():
            raise LineError(number, "unsupported format: XLife's included blocks; save it as RLE")
        else:
            self.read_credit(line)

    def read_credit(self, line: str) -> None:
        """A name or an author, or else a comment of a kind that its format does not know."""
        kind, text = line[1:2], line[2:].strip()
        if kind in ("N", "O"):
            field_name = "name" if kind == "N" else "author"
            if text and getattr(self, field_name) not in ("", text):
                self.notes.append(getattr(self, field_name))
            if text:
                setattr(self, field_name, text)
        elif kind.isalpha():
            self.other_lines.append(line)
        else:
            self.add_note(line[1:])

    def add_note(self, text: str) -> None:
        """Indents are kept, since notes may hold diagrams."""
        self.notes.append(text.removeprefix(" ").rstrip())

    def add_labelled_note(self, text: str) -> None:
        """Formats with no field for a name, an author or a generation put them in their first comments."""
        label, colon, value = text.partition(":")
        key, value = label.strip().lower(), value.strip()
        is_open = colon and key in ("name", "author", "generation") and not self.notes and not getattr(self, key)
        if is_open and key != "generation":
            setattr(self, key, value)
        elif is_open and re.fullmatch(GENERATION, value):
            self.generation = int(value)
        else:
            self.add_note(text)

    def pattern(self, cells: SparseCells, **fields: Any) -> Pattern:
        """Under a History rule, `cells` are in that rule's own states."""
        notes = "\n".join(self.notes).strip("\n")
        warnings = [*fields.pop("warnings", ()), *([] if self.has_rule else self._rule_doubts)]
        if _has_placing_script("\n".join([notes, *self.other_lines, fields.get("postscript", "")])):
            warnings.append("a LifeViewer script places cells in it; scripts are not run, so those cells are missing")
        rule = self.rule
        if self._suffix == "history" and life_history.marks_can_run(cells) and (history := history_of(rule)):
            rule = history
        elif self.has_history:
            warnings += life_history.warnings_for(cells)
            fields["history"], cells = cells, live_cells(cells)
        return Pattern(
            cells, rule, self.topology, self.name, self.author, notes,
            generation=self.generation, other_lines=tuple(self.other_lines), warnings=tuple(warnings), **fields,
        )  # fmt: skip


def _has_two_states(text: str) -> bool:
    with suppress(LifesaverError):
        rule = parse_rule(text.partition(":")[0])
        return rule.states == 2 and not isinstance(rule, TableRule)
    return False


def is_rule(text: str) -> bool:
    header = Header()
    header.set_rule(0, text)
    with suppress(LifesaverError):
        return bool(header.rule)
    return False


def rule_in(words: str) -> str:
    """The rule in what follows "Rule:", such as `B36/S23 (HighLife).`, or one that is misspelled. Nothing, in prose."""
    trimmed = words[:LONGEST_SPELLING].partition("(")[0].rstrip(" .,;")
    first = trimmed.partition(" ")[0].rstrip(",;")
    is_spelling = "/" in first[1:]
    known = (text for text in (words, trimmed, first * is_spelling) if text and is_rule(text))
    return next(known, words if is_spelling and len(words.split()) == 1 else "")


def mentions_rule(lines: Iterable[str]) -> bool:
    """If these comments do, their file must state its rule, even if that is Life."""
    return any(RULE_COMMENT.fullmatch(line) for line in lines)


def _has_placing_script(comments: str) -> bool:
    scripts = (part.partition("]]")[0] for part in comments.split("[[")[1:])
    return any(_PLACING.search(re.sub('"[^"]*"', "", script)) for script in scripts)


def cells_and_rule(pattern: Pattern) -> tuple[SparseCells, str, bool]:
    """What a format with many states writes: the cells, the rule, and whether those have more than two states."""
    if not pattern.history or pattern.rule.states > 2 or isinstance(pattern.rule, TableRule):
        return pattern.cells, pattern.full_rule, pattern.rule.states > 2
    cells = life_history.with_marks(pattern.cells, pattern.history)
    name = "Life" if pattern.rule == CONWAY else str(pattern.rule)
    return cells, f"{name}{life_history.suffix_for(cells)}{pattern.topology or ''}", True


def one_line(text: str) -> str:
    return " ".join(text.split())


def lines_of(text: str) -> list[str]:
    return [line.rstrip() for line in text.splitlines()]


def labelled_comments(pattern: Pattern) -> list[str]:
    """The reverse of `Header.add_labelled_note`. What followed the end of an RLE file joins the notes."""
    fields = {"Name": pattern.name, "Author": pattern.author, "Generation": str(pattern.generation or "")}
    labels = [f"{label}: {one_line(value)}" for label, value in fields.items() if value]
    notes = lines_of(pattern.notes) + lines_of(pattern.postscript)
    looks_labelled = notes and _LABEL.match(notes[0].strip())
    return labels + ([""] if looks_labelled else []) + notes


def other_comments(pattern: Pattern, prefix: str) -> list[str]:
    """The lines of unknown kinds. Any that a reader might act on are made plain comments by `prefix`."""
    return [f"{prefix} {line[1:]}" if _MEANINGFUL.match(line) else line for line in pattern.other_lines]
