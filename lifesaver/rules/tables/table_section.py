"""Reading a @TABLE: its states, neighborhood and symmetry, its variables, and its transitions."""

import re
from collections import Counter
from collections.abc import Hashable
from itertools import product
from math import prod
from typing import NamedTuple

from lifesaver.engine.tables.transition import Table
from lifesaver.rules.rule import MOST_STATES
from lifesaver.rules.tables.lines import Line, RuleLineError, is_number, number_in
from lifesaver.rules.tables.rows import (
    HEXAGONAL,
    MOORE,
    ONE_DIMENSIONAL,
    PERMUTE,
    SYMMETRIES,
    VON_NEUMANN,
    Rows,
    copies,
    copy_count,
)

MOST_ROWS, MOST_ROWS_BY_STATES, MOST_MEMBERS = 2**20, 2**26, 2**21
NEIGHBORHOODS = {"Moore": MOORE, "vonNeumann": VON_NEUMANN, "hexagonal": HEXAGONAL, "oneDimensional": ONE_DIMENSIONAL}

_DESCRIPTOR = re.compile(r"(n_states|neighbou?rhood|symmetries)\s*+[:=]\s*+(.*)", re.IGNORECASE)
_VARIABLE = re.compile(r"var\s++([^\s={},]++)[\s=]*+(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\s,{}=]+")
_INPUT = re.compile(r"\{[^{}]*+\}|[^\s,]+")  # LifeViewer takes a set in place of a variable.

States = tuple[int, ...]


class _Transition(NamedTuple):
    """Its inputs and its output are numbers of sets, or names of `bound` variables."""

    terms: list[int | str]
    bound: dict[str, States]


def read_table(lines: list[Line], heading: int) -> Table:
    """`heading` is the number of the line that says @TABLE."""
    descriptors: dict[str, Line] = {}
    body: list[Line] = []
    for number, text in lines:
        if found := _DESCRIPTOR.fullmatch(text):
            name, value = found[1].lower().replace("bour", "bor"), found[2]
            if body and descriptors.get(name, (0, value))[1] != value:
                raise RuleLineError(number, f"{name} cannot change within a table")
            descriptors[name] = number, value
        else:
            body.append((number, text))
    for name in "n_states", "neighborhood", "symmetries":
        if name not in descriptors:
            raise RuleLineError(heading, f"the table needs a line '{name}:'")
    number, value = descriptors["n_states"]
    states = number_in(number, "n_states", value, 2, MOST_STATES)
    order = NEIGHBORHOODS[_choice(descriptors["neighborhood"], "the neighborhood", list(NEIGHBORHOODS))]
    symmetry = _choice(descriptors["symmetries"], "the symmetry", ["none", *SYMMETRIES[order], PERMUTE])
    reader = _Reader(Rows(states, order), symmetry)
    for line in body:
        reader.read(*line)
    return reader.table()


def _choice(line: Line, what: str, options: list[str]) -> str:
    number, text = line
    for option in options:
        if option.lower() == "".join(text.lower().split()):
            return option
    raise RuleLineError(number, f"{what} should be one of {', '.join(options)}, and not {text[:30]!r}")


class _Reader:
    """All lines are counted before any is spelled out, so that a table that would explode costs nothing."""

    def __init__(self, rows: Rows, symmetry: str) -> None:
        self._rows, self._symmetry = rows, symmetry
        self._variables: dict[str, States] = {}
        self._terms: dict[str, int] = {}
        self._transitions: list[_Transition] = []
        self._row_count = self._members = 0

    def read(self, number: int, text: str) -> None:
        if found := _VARIABLE.fullmatch(text):
            self._variables[found[1]] = self._set_in(number, found[2])
            self._terms.pop(found[1], None)
            return
        transition = self._transition(number, text)
        ways = copy_count(self._rows.order, self._symmetry, transition.terms[1:-1])
        self._row_count += ways * prod(map(len, transition.bound.values()))
        if self._row_count > (most := min(MOST_ROWS, MOST_ROWS_BY_STATES // self._rows.states)):
            raise RuleLineError(
                number,
                f"with its symmetry and its repeated variables spelled out, the table passes the limit of {most:,} "
                "transitions; a variable that comes twice stands for one state, so give each input its own",
            )
        self._transitions.append(transition)

    def _set_in(self, number: int, text: str) -> States:
        states: dict[int, None] = {}
        for word in _WORD.findall(text):
            members = self._states_of(number, word)
            states |= dict.fromkeys(members)
            self._members += len(members)
            if self._members > MOST_MEMBERS:
                raise RuleLineError(number, f"the variables pass the limit of {MOST_MEMBERS:,} states in all")
        if not states:
            raise RuleLineError(number, "a variable needs some states, as in 'var a={0,1,2}'")
        return tuple(states)

    def _states_of(self, number: int, word: str) -> States:
        if word in self._variables:
            return self._variables[word]
        if not is_number(word):
            raise RuleLineError(number, f"{word[:30]!r} is no state, and no variable of that name stands above")
        return (number_in(number, "a state", word, 0, self._rows.states - 1),)

    def _transition(self, number: int, text: str) -> _Transition:
        length, words = len(self._rows.order) + 1, _INPUT.findall(text)
        if "," not in text and self._rows.states <= 10 and len(words[0]) == length and is_number(words[0][1:]):
            words = list(words[0])
        if len(words) < length or any(map(is_number, words[length : length + 1])):  # Golly lets a remark follow.
            raise RuleLineError(
                number, f"a transition here has {length - 1} inputs and an output, but this has {len(words)} in all"
            )
        words = words[:length]
        repeated = sorted(word for word, count in Counter(words).items() if count > 1 and word in self._variables)
        bound = {name: self._variables[name] for name in repeated}
        terms = [word if word in bound else self._term(number, word) for word in words]
        if isinstance(terms[-1], int) and terms[-1] >= self._rows.states:
            raise RuleLineError(number, f"the output {words[-1][:30]!r} should be a state, or a variable of the inputs")
        return _Transition(terms, bound)

    def _term(self, number: int, word: str) -> int:
        if word.startswith("{"):
            return self._rows.number(self._set_in(number, word))
        if word not in self._terms:
            self._terms[word] = self._rows.number(self._states_of(number, word))
        return self._terms[word]

    def table(self) -> Table:
        """As in Golly, the bound variable whose name sorts first runs through its states fastest."""
        for terms, bound in self._transitions:
            ways = copies(self._rows.order, self._symmetry, terms[1:-1])
            names = list(bound)[::-1]
            for values in product(*map(bound.__getitem__, names)):
                chosen: dict[Hashable, int] = dict(zip(names, values, strict=True))
                *inputs, output = (term if isinstance(term, int) else chosen[term] for term in terms)
                self._rows.add_copies(inputs, output, ways)
        return self._rows.table()
