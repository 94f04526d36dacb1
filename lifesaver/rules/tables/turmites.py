"""Langton's ant and other turmites, with the names and the numbers of states that Golly gives them.

The colors of the ground come first, and then the turmites, by the color under them, their state and their heading.
"""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lifesaver.rules.colors import OwnState, Role, StateColors
from lifesaver.rules.rule import MOST_STATES, RuleError
from lifesaver.rules.tables.rows import VON_NEUMANN, Rows
from lifesaver.rules.tables.table_rule import TableRule

HEADINGS = "north", "east", "south", "west"
TURNS = {"N": 1, "R": 2, "U": 4, "L": 8}  # Ed Pegg Jr's flags. With several a turmite splits, and with none it halts.
COMPASS = {"N": 1, "E": 2, "S": 4, "W": 8}

_ANT = re.compile(r"(?:langtons-?ant[_-]([LRUN]{2,})|([LR]{2,}))", re.IGNORECASE)
_TURMITE = re.compile(r"turmite[_-]((?:[0-9a-f]{3})+)", re.IGNORECASE)
_ABSOLUTE = re.compile(r"absoluteturmite[_-]((?:[0-9][NESW]*[0-9])+)", re.IGNORECASE)
_TRIPLE = r"\{[0-9]{1,2},[0-9]{1,2},[0-9]{1,2}\}"
_BRACES = re.compile(rf"\{{(?:\{{(?:{_TRIPLE},?)+\}},?)+\}}")


class Action(NamedTuple):
    color: int
    moves: int  # Flags for quarter turns to the right, or for an absolute turmite's headings.
    state: int


def parse(spelled: str) -> TableRule | None:
    if found := _ANT.fullmatch(spelled):
        return ant((found[1] or found[2]).upper())
    if found := _ABSOLUTE.fullmatch(spelled):
        triples = re.findall("([0-9])([NESW]*)([0-9])", found[1].upper())
        actions = tuple(Action(int(a), sum(map(COMPASS.__getitem__, set(way))), int(b)) for a, way, b in triples)
        return _turmite(f"AbsoluteTurmite_{found[1].upper()}", actions, is_absolute=True)
    if _BRACES.fullmatch(spelled):
        return _in_braces(spelled)
    if found := _TURMITE.fullmatch(spelled):
        digits = [int(digit, 16) for digit in found[1]]
        actions = tuple(Action(*digits[start : start + 3]) for start in range(0, len(digits), 3))
        return _turmite(f"Turmite_{found[1].lower()}", actions)
    return None


def _in_braces(spelled: str) -> TableRule | None:
    numbers = [int(number) for number in re.findall("[0-9]+", spelled)]
    if max(numbers) > 15:
        raise RuleError(spelled, "a turmite's colors, turns and states go up to 15")
    rule = parse("Turmite_" + "".join(f"{number:x}" for number in numbers))
    colors = len(numbers) // 3 // (max(numbers[2::3]) + 1)
    if {row.count("{") for row in re.findall(rf"(?:{_TRIPLE},?)+", spelled)} != {colors}:
        raise RuleError(spelled, "each of its states should be reached, and have an action for each color")
    return rule


def ant(turns: str) -> TableRule:
    actions = tuple(Action((color + 1) % len(turns), TURNS[turn], 0) for color, turn in enumerate(turns))
    return _turmite("Langtons-Ant" if turns == "RL" else f"LangtonsAnt_{turns}", actions)


@lru_cache(maxsize=8)
def _turmite(name: str, actions: tuple[Action, ...], *, is_absolute: bool = False) -> TableRule:
    """It has an action for each color in its first state, then for each in its second, and so on."""
    states = max(action.state for action in actions) + 1
    colors, rest = divmod(len(actions), states)
    if rest or colors < 2 or max(action.color for action in actions) >= colors:
        raise RuleError(name, "a turmite needs an action for each of its states on each of two or more colors")
    headings = 1 if is_absolute else 4
    turmites = list(product(range(colors), range(states), range(headings)))
    if colors + len(turmites) > MOST_STATES:
        raise RuleError(name, f"its cells would need {colors + len(turmites)} states, past the limit of {MOST_STATES}")
    numbered = {turmite: number for number, turmite in enumerate(turmites, colors)}
    doing = {number: actions[state * colors + color] for (color, state, _), number in numbered.items()}
    # Those that go each way, by their next states.
    going: list[dict[int, list[int]]] = [{} for _ in HEADINGS]
    for ((_, _, heading), number), way in product(numbered.items(), range(4)):
        if doing[number].moves >> (way - heading) % 4 & 1:
            going[way].setdefault(doing[number].state, []).append(number)

    rows = Rows(colors + len(turmites), VON_NEUMANN)
    staying = [rows.number(set(range(rows.states)).difference(*some.values())) for some in going]
    for color in range(colors):
        ground = rows.number([color, *(number for number, action in doing.items() if action.color == color)])
        for way, by_state in enumerate(going):
            for state, comers in by_state.items():
                around = [rows.number(comers) if other == way else staying[other] for other in (2, 3, 0, 1)]
                rows.add([ground, *around], numbered[color, state, way % headings])
        rows.add([ground, *[rows.number(range(rows.states))] * 4], color)  # Turmites that meet are both lost.
    summary = "A turmite paints the cell that it stands on, turns by the color that it found there, and steps on."
    return TableRule(name, rows.table(), _looks(colors, turmites, is_absolute), summary)


def _looks(colors: int, turmites: list[tuple[int, int, int]], is_absolute: bool) -> StateColors:
    last = max(colors - 2, 1)
    own = [OwnState(Role.GROUND, name=f"color {color}", hue=(color - 1) / last) for color in range(1, colors)]
    has_states = any(state for _, state, _ in turmites)
    for color, state, heading in turmites:
        facts = [f"ant on {color}", *[HEADINGS[heading]] * (not is_absolute), *[f"state {state}"] * has_states]
        own.append(OwnState(Role.SPARK, name=", ".join(facts), hue=0))
    return StateColors(own=tuple(own), drift=1 if colors == 2 else 0.4)
