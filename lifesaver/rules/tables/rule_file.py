"""Reading Golly's .rule files. They are data: whatever script one may hold is passed over, like its icons."""

import re
from functools import lru_cache
from itertools import takewhile

import numpy as np

from lifesaver.errors import LifesaverError
from lifesaver.rules.colors import OwnState, StateColors
from lifesaver.rules.tables.lines import Line, RuleLineError, is_number
from lifesaver.rules.tables.shelves import MAX_BYTES, RuleText
from lifesaver.rules.tables.table_rule import TableRule
from lifesaver.rules.tables.table_section import read_table
from lifesaver.rules.tables.tree_section import read_tree

MOST_LINES = 2**18
HEADING = re.compile(r"^[^\S\n]*+@RULE[^\S\n]++(\S+)", re.MULTILINE)
_SECTION = re.compile(r"@[A-Z]+")

Rgb = tuple[int, int, int]


@lru_cache(maxsize=4)
def read_rule_file(name: str, source: RuleText) -> TableRule:
    """`name` is the one that was asked for."""
    try:
        return _read(name, source)
    except RuleLineError as error:
        raise LifesaverError(f"{source.label}, {error}") from error


def _read(name: str, source: RuleText) -> TableRule:
    if len(source.text) > MAX_BYTES or source.text.count("\n") > MOST_LINES:
        raise RuleLineError(source.first_line, "the rule is past the limit of 16 MiB or 2^18 lines")
    sections = _sections(source)
    kind = next((title for title in sections if title in ("@TABLE", "@TREE")), None)
    if not kind:
        raise RuleLineError(source.first_line, "the rule has neither a @TABLE nor a @TREE")
    (heading, _), *lines = sections[kind]
    transition = read_table(lines, heading) if kind == "@TABLE" else read_tree(lines, heading)
    colors, names = _colors(sections.get("@COLORS", []), transition.states), _names(sections.get("@NAMES", []))
    own = tuple(OwnState(color=colors.get(state), name=names.get(state, "")) for state in range(1, transition.states))
    stated = HEADING.search(source.text)
    spelled = stated[1] if stated and stated[1].lower() == name.lower() else name
    return TableRule(spelled, transition, StateColors(own=own), f"A rule of {transition.states} states, from a file.")


def _sections(source: RuleText) -> dict[str, list[Line]]:
    """Each with its heading first. Of two with one title, the first counts."""
    sections: dict[str, list[Line]] = {}
    lines: list[Line] = []
    for number, line in enumerate(source.text.split("\n"), source.first_line):
        text = line.partition("#")[0].strip()
        if title := _SECTION.match(text):
            lines = []
            sections.setdefault(title[0], lines)
        if text:
            lines.append((number, text))
    return sections


def _colors(lines: list[Line], states: int) -> dict[int, Rgb]:
    """As in Golly, a line that makes no sense is passed over."""
    colors: dict[int, Rgb] = {}
    for _, text in lines[: 4 * 256]:
        words = text.replace(",", " ").split(maxsplit=6)[:6]
        numbers = [min(int(word), 256) for word in takewhile(is_number, words)]
        if len(numbers) == 6:
            shades = np.linspace(numbers[:3], numbers[3:], states - 1).round().clip(0, 255).astype(int).tolist()
            colors |= {state: (red, green, blue) for state, (red, green, blue) in enumerate(shades, 1)}
        elif len(numbers) >= 4:
            red, green, blue = (min(number, 255) for number in numbers[1:4])
            colors[numbers[0]] = red, green, blue
    return colors


def _names(lines: list[Line]) -> dict[int, str]:
    pairs = (text.split(maxsplit=1) for _, text in lines)
    return {int(pair[0]): pair[1][:40] for pair in pairs if len(pair) == 2 and is_number(pair[0])}
