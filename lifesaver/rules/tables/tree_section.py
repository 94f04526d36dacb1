"""Reading a @TREE: its three numbers, and then its nodes, each after those that it leads to."""

import re

import numpy as np

from lifesaver.engine.tables.transition import CELL, NE, NW, SE, SW, E, N, S, Tree, W
from lifesaver.rules.rule import MOST_STATES
from lifesaver.rules.tables.lines import Line, RuleLineError, number_in

ORDERS = {"4": (N, W, E, S, CELL), "8": (NW, NE, SW, SE, N, W, E, S, CELL)}
_NAMES = "num_states", "num_neighbors", "num_nodes"
_NUMBER = re.compile(rf"({'|'.join(_NAMES)})\s*+[=:]\s*+(.*)", re.IGNORECASE)
_NODE = re.compile(r"(?:[0-9]{1,9}+(?:[ \t]++|$))++")


def read_tree(lines: list[Line], heading: int) -> Tree:
    """`heading` is the number of the line that says @TREE."""
    given = {found[1].lower(): (number, found[2]) for number, text in lines[:3] if (found := _NUMBER.fullmatch(text))}
    for name in _NAMES:
        if name not in given:
            raise RuleLineError(heading, f"the tree needs a line '{name}=' above its nodes")
    (states_line, states_text), (neighbors_line, neighbors), (count_line, count) = map(given.__getitem__, _NAMES)
    states = number_in(states_line, "num_states", states_text, 2, MOST_STATES)
    if neighbors not in ORDERS:
        raise RuleLineError(neighbors_line, "num_neighbors should be 4 or 8")
    nodes, order = lines[3:], ORDERS[neighbors]
    if number_in(count_line, "num_nodes", count, 1, 10**9 - 1) != len(nodes):
        raise RuleLineError(count_line, f"num_nodes is {count}, but {len(nodes)} nodes follow")
    for number, text in nodes:
        if not _NODE.fullmatch(text) or len(text.split()) != states + 1:
            raise RuleLineError(number, f"a node should be its depth and {states} more whole numbers")
    numbers = np.fromstring(" ".join(text for _, text in nodes), np.int64, sep=" ").reshape(len(nodes), -1)
    depths, entries = numbers[:, :1], numbers[:, 1:]
    is_leaf, places = depths == 1, np.arange(len(nodes))[:, None]
    faults = {
        f"a node's depth should be from 1 to {len(order)}": (depths < 1) | (depths > len(order)),
        f"a state should be from 0 to {states - 1}": is_leaf & (entries >= states),
        "a node may lead only to those above it": ~is_leaf & (entries >= places),
        "a node should lead to those of the next depth": ~is_leaf & (depths.take(entries, mode="clip") != depths - 1),
        f"the last node should have the depth {len(order)}": (places == len(nodes) - 1) & (depths != len(order)),
    }
    for cause, is_wrong in faults.items():
        if is_wrong.any():
            raise RuleLineError(nodes[is_wrong.any(axis=1).argmax()][0], cause)
    return Tree(states, order, np.where(is_leaf, entries, entries * states).astype(np.uint64), np.flatnonzero(is_leaf))
