"""An ecosystem that is being built in the lab."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.conditions import MOST_SPECIES, Conditions
from lifesaver.ecosystem.files.reading import Ecosystem
from lifesaver.ecosystem.fills import Fill, is_possible
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.occupants import adapted
from lifesaver.editing.session import Session
from lifesaver.editing.worlds import EcosystemWorld
from lifesaver.rules.lattice import Cell

Moves = dict[int, int]


class LabSession(Session[EcosystemWorld, Words]):
    def __init__(self) -> None:
        self._line_numbers = count(MOST_SPECIES)
        world = EcosystemWorld(Conditions())
        super().__init__(world, world.blank())

    @property
    def conditions(self) -> Conditions:
        return self.world.conditions

    def open(self, ecosystem: Ecosystem) -> None:
        cells, generation = ecosystem.start()
        is_drawn = bool(ecosystem.state) and not ecosystem.scattered
        self.replace_all(cells, EcosystemWorld(ecosystem.conditions, tuple(ecosystem.fills), is_drawn), generation)

    def ecosystem(self) -> Ecosystem:
        """The ecosystem's initial state is the board as the user last edited it."""
        start, world = self.history.last_edit(self.generation), self.world
        is_scattered = bool(world.fills) and not world.is_drawn
        return Ecosystem(world.conditions, world.fills, (start.cells(), start.generation), is_scattered)

    def change(self, conditions: Conditions, moves: Moves | None = None) -> None:
        """New conditions for the cells that are there. `moves` renumbers the species, and drops those it lacks."""
        self.edit(*self._changed(conditions, moves))

    def losses(self, conditions: Conditions, moves: Moves | None = None) -> list[str]:
        """What `change` would drop, each kind in a few words."""
        cells, world = self._changed(conditions, moves)
        lost = {
            "filled cell": int(np.count_nonzero(self.cells) - np.count_nonzero(cells)),
            "saved fill": len(self.world.fills) - len(world.fills),
            "feed chain link": len(self.conditions.links) - len(conditions.links) if moves is not None else 0,
        }
        losses = [f"{number:,} {noun}{'s' * (number > 1)}" for noun, number in lost.items() if number > 0]
        organisms = adapted(self.cells, conditions, moves)
        if restaged := np.count_nonzero((organisms ^ self.cells)[organisms > 0] >> kernels.KIND_SHIFT & 7):
            losses.append(f"the present stage of {restaged:,} organism{'s' * int(restaged > 1)}")
        return losses

    def _changed(self, conditions: Conditions, moves: Moves | None) -> tuple[Words, EcosystemWorld]:
        old, world = self.conditions.region, self.world
        grid = conditions.region.neighborhood
        if grid is not old.neighborhood:
            widest = self.conditions.fate.widened(old.neighborhood, world.widest_fate)
            conditions, world = replace(conditions, fate=widest.within(grid)), replace(world, widest_fate=widest)
            old = replace(old, neighborhood=grid, hexagon=False)  # Each cell keeps its column and row as drawn.
        cells = conditions.region.carried_over(adapted(self.cells, conditions, moves), old)
        if moves is not None:
            kept = {new: world.line_numbers[index] for index, new in moves.items()}
            numbers = tuple(kept.get(index, next(self._line_numbers)) for index in range(MOST_SPECIES))
            world = replace(world, fills=_renumbered(world.fills, moves), line_numbers=numbers)
        possible = tuple(fill for fill in world.fills if is_possible(fill, conditions))
        return cells, replace(world, conditions=conditions, fills=possible)

    def fill(self, fills: Sequence[Fill]) -> None:
        cells = self.cells.copy()
        for fill in fills:
            fill.apply(cells, self.conditions, np.random.default_rng())
        self.edit(cells, replace(self.world, fills=(*self.world.fills, *fills)))

    def place_by_hand(self, cells: Words, generation: int | None = None) -> None:
        if generation is not None or not np.array_equal(cells, self.cells):
            self.edit(cells, replace(self.world, is_drawn=True), generation)

    def paint(self, places: Iterable[Cell], ink: Callable[[], int]) -> None:
        """Places beyond the region are left out, even where its edges join."""
        region, cells = self.conditions.region.unwrapped, self.cells.copy()
        for place in places:
            column, row = region.place(*place)
            if region.holds((column, row)):
                cells[row, column] = ink()
        self.place_by_hand(cells)

    def clear(self, conditions: Conditions) -> None:
        world = EcosystemWorld(
            conditions, widest_fate=self.world.widest_fate if conditions is self.conditions else None
        )
        self.edit(world.blank(), world, generation=0)


def _renumbered(fills: Sequence[Fill], moves: Moves) -> tuple[Fill, ...]:
    """Poison and rock belong to no species, and stay."""
    kept = [fill for fill in fills if fill.occupant.state != kernels.INHABITED or fill.occupant.species in moves]
    return tuple(
        replace(fill, occupant=replace(fill.occupant, species=moves.get(fill.occupant.species, 0))) for fill in kept
    )
