"""WireWorld, by Brian Silverman (1987)."""

from functools import cache

from lifesaver.rules.colors import OwnState, Role, StateColors
from lifesaver.rules.tables.rows import MOORE, PERMUTE, Rows
from lifesaver.rules.tables.table_rule import TableRule

EMPTY, HEAD, TAIL, WIRE = range(4)
STATES = (
    OwnState(Role.SPARK, name="electron head", hue=0),
    OwnState(Role.ACTIVE, name="electron tail", hue=0.5),
    OwnState(Role.STRUCTURE, name="wire", hue=1),
)


@cache
def wireworld() -> TableRule:
    rows = Rows(4, MOORE)
    anything, no_head = rows.number(range(4)), rows.number((EMPTY, TAIL, WIRE))
    rows.add([HEAD, *[anything] * 8], TAIL)
    rows.add([TAIL, *[anything] * 8], WIRE)
    for heads in 1, 2:
        rows.add([WIRE, *[HEAD] * heads, *[no_head] * (8 - heads)], HEAD, PERMUTE)
    summary = "Electrons run along wires. A head becomes a tail, a tail wire, and wire a head beside one or two heads."
    return TableRule("WireWorld", rows.table(), StateColors(own=STATES, drift=0.8), summary)
