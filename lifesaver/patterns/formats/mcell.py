"""MCell, the format of Mirek Wojtowicz's program of that name. It is read as Golly reads it, and not written."""

import re
from collections.abc import Iterator
from itertools import islice

from lifesaver.patterns.formats.header import Header
from lifesaver.patterns.formats.limits import check_runs
from lifesaver.patterns.formats.run_lengths import Alphabet, decode
from lifesaver.patterns.formats.source import NO_CELLS, Line, LineError, Source
from lifesaver.patterns.pattern import Pattern

ALPHABET = Alphabet(256, "abcdefghij", {})
GAMES = ("life", "generations", "larger than life")
_SETTINGS = ("#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP")
_CELLS = re.compile(r"^[^\S\n]*+#L[^\S\n]++(.+)", re.MULTILINE)
_NOT_CELLS = re.compile(r"^[^\S\n]*+(?!#L(?!\S)).+", re.MULTILINE)
_RUNS_FOR_A_LINE = 8  # Each takes as long to read.
# MCell's forerunner of LifeHistory, which it spells as a table. A longer table adds marks.
_HISTORICAL_LIFE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2"


def read(source: Source, header: Header) -> Pattern:
    settings: dict[str, Line] = {}
    for number, line in islice(source.lines(_NOT_CELLS), 1, None):  # The first line is the signature.
        header.count_comment(line)
        keyword, text = [*line.split(maxsplit=1), ""][:2]
        if keyword in _SETTINGS:
            settings.setdefault(keyword, (number, text))
        elif keyword == "#D":
            if not header.read_rule_comment(number, line):
                header.add_labelled_note(line[2:])
        elif keyword.startswith("#"):
            header.other_lines.append(line)
        else:
            header.add_note(line)
    size = _board_size(settings)
    _set_rule(header, settings, size)
    states = 256 if header.has_history else header.rule.states
    if not source.search(_CELLS):
        raise LineError(source.last_number, NO_CELLS)

    cells = decode(_rows(source), ALPHABET, source.runs_allowed)
    # MCell takes a state that the rule does not have for a live cell.
    cells = cells.translated([state if state < states else 1 for state in range(256)])
    if size and (live := cells.bounds):
        cells = cells.moved(_centering(size[0], live.width), _centering(size[1], live.height))
    return header.pattern(cells)


def _rows(source: Source) -> Iterator[Source]:
    for count, found in enumerate(source.find_all(_CELLS)):
        check_runs(count * _RUNS_FOR_A_LINE, source.runs_allowed)
        yield source.part(*found.span(1))


def _centering(board: int, pattern: int) -> int:
    return max(board + 1 - pattern, 0) // 2 - board // 2


def _board_size(settings: dict[str, Line]) -> tuple[int, int] | None:
    if "#BOARD" not in settings:
        return None
    number, text = settings["#BOARD"]
    found = re.fullmatch(r"([0-9]{1,12})\s*x\s*([0-9]{1,12})", text, re.IGNORECASE)
    if not found:
        raise LineError(number, "the board's size should read like '#BOARD 200x100'")
    return int(found[1]), int(found[2])


def _set_rule(header: Header, settings: dict[str, Line], size: tuple[int, int] | None) -> None:
    game_number, game = settings.get("#GAME", (0, "Life"))
    number, rule = settings.get("#GOLLY") or settings.get("#RULE") or (game_number, header.rule_text)
    if rule.startswith(_HISTORICAL_LIFE):
        rule = "LifeHistory"
    elif game.lower() not in GAMES and "#GOLLY" not in settings:
        raise LineError(
            game_number, f"unsupported rule family {game[:60]!r}; Life, Generations and Larger than Life run"
        )
    if size and ":" not in rule:
        wraps = settings.get("#WRAP", (0, "0"))[1] not in ("", "0")
        rule += f":{'T' if wraps else 'P'}{size[0]},{size[1]}"
    header.set_rule(number, rule)
