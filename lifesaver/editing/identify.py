"""Saying what some cells are: a still life, an oscillator or a spaceship, and which one, or what they come to."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice

from lifesaver.editing.cancelling import Check, never_cancelled
from lifesaver.editing.lifespan import settling_of
from lifesaver.editing.operations import Block
from lifesaver.editing.seams import folds_into, unfolded
from lifesaver.editing.turning import clockwise, left_for_right
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats import apgcode
from lifesaver.patterns.gallery import GalleryEntry, basics, gallery
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.lattice import Cell, Lattice
from lifesaver.rules.parsing import parse_bounded_rule
from lifesaver.rules.rule import Rule

MOST_GENERATIONS = 5000
MOST_CELLS = 200_000
MOST_CELL_GENERATIONS = 20_000_000  # Populations summed over the generations that are tried.
MOST_SPELLED_CELLS = 2_000_000  # An object's area times its period, for an apgcode.
LONGEST_SHOWN_CODE = 80
SHORTEST_LIFESPAN = 50  # What settles sooner is no methuselah.

ShapeKey = tuple[int, bytes]  # A population and a digest: the same for the same cells, wherever they lie.


@dataclass(frozen=True)
class Verdict:
    text: str  # A sentence or two.
    apgcode: str = ""


@dataclass(frozen=True)
class Cycle:
    """From generation `start` on, the cells come back every `period`, moved by `move`."""

    start: int
    period: int
    move: Cell
    is_empty: bool

    @property
    def kind(self) -> str:
        if any(self.move):
            return "spaceship"
        return "still life" if self.period == 1 else "oscillator"


Outcome = tuple[list[ShapeKey], Cycle | None, SparseCells]  # The last are the cells that it ended with.


def identify(
    cells: SparseCells,
    rule: Rule,
    generation: int = 0,
    check: Check = never_cancelled,
    topology: Topology | None = None,
) -> Verdict:
    """The cells are run on their own, on their kind of board."""
    if not cells.population:
        raise LifesaverError("there are no cells to identify")
    if cells.population > MOST_CELLS:
        raise LifesaverError(f"Identify takes up to {MOST_CELLS:,} cells; select a smaller part")
    pattern = Pattern(cells, rule, topology, generation=generation)
    shapes, cycle = _run(pattern, check)
    if cycle and not cycle.start:
        text = _named(_entry_among(shapes, rule, cycle), f"{_in_words(cycle, rule.lattice)}.")
        if not (code := _apgcode(pattern, cycle, check)):
            return Verdict(text)
        shown = code if len(code) <= LONGEST_SHOWN_CODE else f"{code[:LONGEST_SHOWN_CODE]}…"
        return Verdict(f"{text} Its apgcode is {shown}", code)
    outcome = _outcome(pattern, shapes, cycle, check)
    entry = _entry_among(shapes[:1], rule, None)
    if not entry or (cycle and entry.period):  # The board's edges have made something else of it.
        return Verdict(_named(None, f"{outcome}."))
    return Verdict(_named(entry, f"{'an' if entry.kind[0] in 'aeiou' else 'a'} {entry.kind}; {outcome}."))


def _outcome(pattern: Pattern, shapes: list[ShapeKey], cycle: Cycle | None, check: Check) -> str:
    """What becomes of cells that do not come back as they are."""
    if cycle and cycle.is_empty:
        return f"it dies out {_after(cycle.start)}"
    if cycle:
        entry = _entry_among(shapes[cycle.start :], pattern.rule, cycle)
        name = f" ({entry.name})" if entry else ""
        return f"{_after(cycle.start)} it is {_in_words(cycle, pattern.rule.lattice)}{name}"
    if not (settling := settling_of(pattern, check)):
        return f"it does not repeat within {len(shapes) - 1:,} generations"
    if not settling.population:
        return f"it dies out {_after(settling.lifespan)}"
    if not settling.lifespan:
        return "its parts each repeat, and never meet"
    return f"{_after(settling.lifespan)} it has settled, with a population of {settling.population:,}"


def _after(generations: int) -> str:
    span = f"{generations:,} generation{'s' if generations > 1 else ''}"
    return f"after a lifespan of {span}" if generations >= SHORTEST_LIFESPAN else f"after {span}"


def _named(entry: GalleryEntry | None, text: str) -> str:
    return f"{entry.name}: {text}" if entry else text[0].upper() + text[1:]


def _apgcode(pattern: Pattern, cycle: Cycle, check: Check) -> str:
    """Empty for cells of more than two states, very many of them, or ones that repeat only on their board."""
    rule = pattern.rule
    cells = unfolded(pattern.cells, pattern.topology) if pattern.topology else pattern.cells
    if rule.states > 2 or not cells.bounds or cells.bounds.area * cycle.period > MOST_SPELLED_CELLS:
        return ""
    forms: list[SparseCells] = []
    for turned in _orientations(cells, rule.lattice):
        generations = _generations(replace(pattern, cells=turned, topology=None), check)
        *phases, again = islice(generations, cycle.period + 1)
        if _shape_of(again) == _shape_of(turned):  # Not every rule is the same in every direction.
            forms += phases[-pattern.generation % rule.phases :: rule.phases]
    if not forms:
        return ""
    prefix = (
        f"xs{cells.population}" if cycle.kind == "still life" else f"x{'q' if any(cycle.move) else 'p'}{cycle.period}"
    )
    return apgcode.write(prefix, forms) + ("" if rule == CONWAY else f"/{rule}")


def _shape_of(cells: SparseCells) -> ShapeKey:
    digest = hashlib.blake2b(digest_size=16)
    for column in cells.runs().joined():
        digest.update(column.tobytes())
    return cells.population, digest.digest()


def _run(pattern: Pattern, check: Check) -> tuple[list[ShapeKey], Cycle | None]:
    """The shape at each generation, until one comes again."""
    shapes, cycle, _ = _run_until_repeat(_as_on_a_plane(pattern, check), pattern.rule, moves=True)
    if cycle or not pattern.topology:
        return shapes, cycle
    first = shapes[0]
    shapes, cycle, last = _run_until_repeat(_generations(pattern, check), pattern.rule, moves=False)
    if cycle:  # What is left may be clear of the edges again, such as a ship that goes round and round.
        left = replace(pattern, cells=last, generation=pattern.generation + cycle.start + cycle.period)
        own_shapes, own_cycle, _ = _run_until_repeat(_as_on_a_plane(left, check), pattern.rule, moves=True)
        if own_cycle and not own_cycle.start:
            shapes, cycle = shapes[: cycle.start] + own_shapes, replace(own_cycle, start=cycle.start)
    return [first, *shapes[1:]], cycle


def _as_on_a_plane(pattern: Pattern, check: Check) -> Iterator[SparseCells]:
    """The generations without seams, so that a ship is seen to move. They end when the board makes a difference."""
    if not (topology := pattern.topology):
        yield from _generations(pattern, check)
        return
    plane = _generations(replace(pattern, cells=unfolded(pattern.cells, topology), topology=None), check)
    for generation, (free, bounded) in enumerate(zip(plane, _generations(pattern, check), strict=True)):
        if generation and not folds_into(free, bounded, topology):
            return
        yield free


def _generations(pattern: Pattern, check: Check) -> Iterator[SparseCells]:
    universe = pattern.universe()
    while True:
        check()
        yield universe.cells()
        universe.advance(1)


def _run_until_repeat(generations: Iterable[SparseCells], rule: Rule, *, moves: bool) -> Outcome:
    """Unless it `moves`, a shape must come again in the same place."""
    seen: dict[tuple[ShapeKey, int, Cell | None], tuple[int, Cell]] = {}
    work, cycle = 0, None
    for generation, now in enumerate(generations):
        x, y = now.bounds[:2] if now.bounds else (0, 0)
        key = _shape_of(now), generation % rule.phases, None if moves else (x, y)
        if key in seen:
            start, (old_x, old_y) = seen[key]
            cycle = Cycle(start, generation - start, (x - old_x, y - old_y), not now.population)
            break
        seen[key] = generation, (x, y)
        work += now.population
        if work > MOST_CELL_GENERATIONS or generation == MOST_GENERATIONS:
            break
    return [shape for shape, _, _ in seen], cycle, now


def _in_words(cycle: Cycle, lattice: Lattice) -> str:
    if cycle.kind == "still life":
        return "a still life"
    if cycle.kind == "oscillator":
        return f"an oscillator with period {cycle.period:,}"
    return f"a spaceship with period {cycle.period:,} and speed {_speed(cycle, lattice)}"


def _speed(cycle: Cycle, lattice: Lattice) -> str:
    """As the field writes it: c/4 diagonal, 2c/5 orthogonal, (2,1)c/6 oblique."""
    x, y = cycle.move
    if lattice.staggered:  # Hexagons have three axes, and a diagonal lies midway between two of them.
        near, middle, far = sorted((abs(x), abs(y), abs(x - y)))
    else:
        near, far = sorted((abs(x), abs(y)))
        middle = far
    if near not in (0, middle):
        return f"({far},{near})c/{cycle.period} oblique"
    speed = Fraction(far, cycle.period)
    numerator = "" if speed.numerator == 1 else speed.numerator
    denominator = "" if speed.denominator == 1 else f"/{speed.denominator}"
    return f"{numerator}c{denominator} {'diagonal' if near else 'orthogonal'}"


def _entry_among(shapes: list[ShapeKey], rule: Rule, cycle: Cycle | None) -> GalleryEntry | None:
    """The gallery's pattern that has one of these shapes, however it is turned. With a cycle, few need reading."""
    populations = {population for population, _ in shapes}
    for entry in *basics(), *gallery():
        if cycle and (entry.kind, entry.period or 1) != (cycle.kind, cycle.period):
            continue
        if entry.kind == "giant" or parse_bounded_rule(entry.rule)[0] != rule:
            continue
        cells = entry.pattern().cells
        if cells.population not in populations:
            continue
        if any(_shape_of(each) in shapes for each in _orientations(cells, rule.lattice)):
            return entry
    return None


def _orientations(cells: SparseCells, lattice: Lattice) -> Iterator[SparseCells]:
    block = Block.around(cells)
    for _ in range(lattice.turns):
        block = block.transformed(clockwise, lattice)
        yield block.cells
        yield block.transformed(left_for_right, lattice).cells
