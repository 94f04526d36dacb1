"""Golly's rule tables, and bgolly as their oracle."""

import subprocess
from pathlib import Path

from tests.support.life import read_pattern
from tests.support.needs import need

# Each cell takes the state of the one above it.
FALL = "@RULE Fall\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n" + "".join(
    [*(f"var {name}={{0,1,2}}\n" for name in "abcde"), "a,b,c,d,e,b\n"]
)


def gollys(folder):
    return Path(need(f"/usr/share/golly/{folder}", "golly"))


def at_corner(cells):
    return cells.moved(-cells.bounds.left, -cells.bounds.top) if cells.bounds else cells


def agrees_with_bgolly(cells, path, generations, scratch, rules=None):
    """In every cell and state. bgolly saves no position."""
    output = scratch / "golly.rle"
    command = [need("bgolly", "golly"), "-q", "-q", "-a", "RuleLoader", "-s", f"{rules or gollys('Rules')}/"]
    command += ["-m", generations, "-i", generations, "-o", output, path]
    subprocess.run(list(map(str, command)), capture_output=True, check=True)
    # Its states are read as those of a rule with all 256, so that no table plays a part in the expected cells.
    body = output.read_text().partition("rule = ")[2].partition("\n")[2]
    output.write_text(f"x = 0, y = 0, rule = /2/256\n{body}")
    return at_corner(read_pattern(output).cells).same_as(at_corner(cells))
