"""CSV as spreadsheets save it and as people type it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.files import EncodingError, decode, open_user_file

MAX_BYTES = 256 * 2**20
TITLE_ROWS = 50
LONGEST_HEADER, LONGEST_VALUE = 5000, 400  # Characters.

Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Row:
    label: str
    values: dict[str, str]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except LifesaverError as error:
            raise LifesaverError(f"{self.label}: {error}") from error

    def get(self, column: str, parse: Any, default: Any = ...) -> Any:
        """The parsed value, or the default if the cell is blank or the column absent."""
        text = self.values.get(column, "")
        if not text and default is ...:
            raise LifesaverError(f"{column} is missing")
        if len(text) > LONGEST_VALUE:
            raise LifesaverError(f"{column} is past the limit of {LONGEST_VALUE} characters")
        try:
            return parse(text) if text else default
        except LifesaverError as error:
            subject = f"{column} = {text[:40]!r}" if str(error).startswith("should") else f"{column}:"
            raise LifesaverError(f"{subject} {error}") from error


def find_file(folder: Path, name: str) -> Path | None:
    """In any letter case, though the exact one comes first."""
    try:
        found = [path for path in folder.iterdir() if path.name.lower() == name.lower()]
    except OSError as error:
        raise LifesaverError(f"{folder}: {reason(error)}; give the folder that holds Fate.csv") from error
    return min(found, key=lambda path: path.name != name, default=None)


def read_bytes(path: Path) -> bytes:
    try:
        with open_user_file(path) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LifesaverError(f"{path}: {reason(error)}") from error
    if len(data) > MAX_BYTES:
        raise LifesaverError(f"{path}: its size is past the limit of 256 MiB for an ecosystem's file")
    return data


def read_text(path: Path) -> str:
    try:
        return decode(read_bytes(path))
    except EncodingError as error:
        raise LifesaverError(f"{path}: {error}") from error


class Table:
    """`columns` are those that mean something. Any other holds the user's notes."""

    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        text = read_text(path)
        self.label, self.columns = str(path), columns
        self.header = _find_header(text, self.label, columns)
        lines = text.split("\n", self.header.line)
        self._titles = lines[: self.header.line - 1]
        self._body = "".join(lines[self.header.line :]).encode()  # StringIO would take four bytes for a letter.
        self._has_quotes = b'"' in self._body

    def where(self, line: int) -> str:
        return f"{self.label}, row {line}"

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self._body), "utf-8", newline="\n")

    def records(self) -> Iterator[Record]:
        """Each row's number and its cells as they are written, one for each heading."""
        above, delimiter, _ = self.header
        reader = csv.reader(self._lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield above + reader.line_num, self._fitted(above + reader.line_num, cells)
        except csv.Error as error:
            raise LifesaverError(f"{self.where(above + reader.line_num)}: {error}; check its quotes") from error

    def rough_records(self, count: int) -> Iterator[Record]:
        """Several times quicker, since only the first `count` cells are sure to be split. `row` does the rest."""
        if self._has_quotes:
            return self.records()
        above, delimiter, _ = self.header
        padding = delimiter * count
        return enumerate(((text + padding).split(delimiter, count) for text in self._lines()), above + 1)

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width = len(self.header.names)
        if any(map(str.strip, cells[width:])):
            raise LifesaverError(
                f"{self.where(line)}: it has more cells than the header; "
                f"put a value with {self.header.delimiter!r} in quotes, and give a column of notes a heading"
            )
        return cells[:width] + [""] * (width - len(cells))

    def row(self, line: int, cells: list[str]) -> Row | None:
        """None if it is blank but for notes."""
        if not self._has_quotes:
            cells = self._fitted(line, [*cells[:-1], *cells[-1].split(self.header.delimiter)])
        named = zip(self.header.names, cells, strict=True)
        values = {name: _unguarded(cell.strip()) for name, cell in named if name in self.columns}
        return Row(self.where(line), values) if any(values.values()) else None

    def rows(self) -> list[Row]:
        return [row for line, cells in self.records() if (row := self.row(line, cells))]

    def holds_notes(self) -> bool:
        """Whether it has a title or columns of the user's own, with or without a heading. It raises on a stray cell."""
        names, delimiter = self.header.names, self.header.delimiter
        own = [index for index, name in enumerate(names) if name not in self.columns]
        has_title = any(line.replace(delimiter, "").strip(' \t"') for line in self._titles)
        if has_title or any(names[index] for index in own):
            return True
        return any(any(cells[index].strip() for index in own) for _, cells in self.records())


class Header(NamedTuple):
    line: int  # From 1.
    delimiter: str
    names: list[str]


def _column_names(line: str, delimiter: str) -> list[str]:
    readable = line[:LONGEST_HEADER].replace("\0", "")
    cells = next(csv.reader([readable], delimiter=delimiter), [])
    names = ["_".join(re.findall(r"[^\W_]+", cell.lower())) for cell in cells]
    return [name.replace("colour", "color") for name in names]


def _find_header(text: str, label: str, columns: Sequence[str]) -> Header:
    """The line that names the most columns. Titles may stand above it."""
    header, best = None, (0, 0)
    first_lines = text.split("\n", TITLE_ROWS)[:TITLE_ROWS]
    for number, line in enumerate(first_lines, 1):
        for delimiter in ",;\t|":
            names = _column_names(line, delimiter)
            known = [name for name in names if name in columns]
            score = len(known), len(names)
            # A title such as "Species" names as many columns as a header that has only that one, but stands higher.
            is_below_title = score == best == (1, 1) and number <= 3
            if known and (score > best or is_below_title):
                header, best = Header(number, delimiter, names), score
    if not header:
        top = next((repr(line.strip()[:40]) for line in first_lines if line.strip()), "it")
        raise LifesaverError(f"{label}, row 1: there is no header; {top} names none of {', '.join(columns)}")
    if twice := [column for column in columns if header.names.count(column) > 1]:
        raise LifesaverError(f"{label}, row {header.line}: the column {twice[0]} is there twice")
    return header


def _guarded(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date."""
    return f"'{value}" if isinstance(value, UserText) and not value[:1].isalpha() else value


def _unguarded(text: str) -> str:
    is_guarded = len(text) > 1 and text[0] == "'" and not text[1].isalpha()
    return text[1:] if is_guarded else text


class UserText(str):
    """Text that the user wrote."""


def format_lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def table_bytes(text: str) -> bytes:
    # Without the mark, Excel reads UTF-8 in a legacy code page.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def format_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    return table_bytes(format_lines([header]) + format_lines(rows))
