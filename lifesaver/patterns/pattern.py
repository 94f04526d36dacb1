"""A pattern: cells, the rule that they live by, and all else that a file says of them."""

from dataclasses import KW_ONLY, dataclass, field, replace

from lifesaver.engine.cells import Box
from lifesaver.engine.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board, Universe
from lifesaver.errors import LifesaverError
from lifesaver.rules.life_like import CONWAY
from lifesaver.rules.rule import Rule

LARGEST_QUICK_BOARD = 2**26


@dataclass(frozen=True, eq=False)
class Pattern:
    cells: SparseCells = field(default_factory=SparseCells.empty)
    rule: Rule = CONWAY
    topology: Topology | None = None
    name: str = ""
    author: str = ""
    notes: str = ""
    _: KW_ONLY
    generation: int = 0  # That the cells are of.
    frame: Box | None = None  # The box that its file declares, which decides how it is centered on a board.
    other_lines: tuple[str, ...] = ()  # Comment lines of kinds that mean nothing here, each with its #.
    postscript: str = ""  # What follows the end of the cells.
    history: SparseCells | None = None  # For LifeHistory, the cells in their own states. The odd ones are alive.
    warnings: tuple[str, ...] = ()  # About the file, for the user to see.

    def __post_init__(self) -> None:
        if (highest := self.cells.highest_state) >= self.rule.states:
            raise LifesaverError(
                f"it has cells in state {highest}, and the rule {self.rule} has only {self.rule.states}"
            )

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def full_rule(self) -> str:
        return f"{self.rule}{self.topology or ''}"

    @property
    def box(self) -> Box:
        """The declared box if that holds the cells, and else the smallest one that does."""
        live = self.cells.bounds
        if self.frame and self.frame.holds(live or self.frame):
            return self.frame
        return live or Box(0, 0, 0, 0)

    def moved(self, dx: int, dy: int) -> "Pattern":
        frame = self.frame and self.frame.moved(dx, dy)
        history = self.history and self.history.moved(dx, dy)
        return replace(self, cells=self.cells.moved(dx, dy), frame=frame, history=history)

    def centered(self) -> "Pattern":
        return self.moved(*_to_center(self.box))

    def placed_cells(self) -> SparseCells:
        """The cells as they go on their board: where they lie if that is on it, and else in the middle."""
        live, topology = self.cells.bounds, self.topology
        if not live or not topology or topology.box.holds(live):
            return self.cells
        dx, dy = _to_center(live)
        if not topology.box.holds(live.moved(dx, dy)):
            raise LifesaverError(
                f"the pattern's size of {live.width}×{live.height} does not fit "
                f"a board of {topology.width}×{topology.height}; give a larger size"
            )
        return self.cells.moved(dx, dy)

    def board(self, max_age: int = 0) -> Board:
        cells = self.placed_cells()
        board = self.rule.universe(self.topology, max_age, self.generation)
        board.put(cells)
        return board

    @property
    def suits_board(self) -> bool:
        """Whether it is compact enough that a board steps it quickly."""
        live = self.cells.bounds
        return not live or live.grown(64).area <= LARGEST_QUICK_BOARD

    def universe(self, max_age: int = 0, memory: int | None = None) -> Universe:
        """A board, or HashLife where that can run it and a board would be slow. `memory` caps HashLife, in bytes."""
        tables = self.rule.tables(self.generation)
        if self.suits_board or not tables or self.topology or (max_age and self.rule.ages):
            return self.board(max_age)
        from lifesaver.engine.hashlife.universe import HashLife  # Most starts never need it.

        return HashLife(self.cells, tables, memory) if memory else HashLife(self.cells, tables)

    def evolved(self, universe: Universe) -> "Pattern":
        """This pattern with the present cells of a universe that was made from it."""
        generation = self.generation + universe.generation
        history = None if universe.generation else self.history  # Its marks do not evolve here.
        cells = universe.cells() if universe.generation else self.placed_cells()
        return replace(self, cells=cells, generation=generation, frame=None, history=history, warnings=())


def _to_center(box: Box) -> tuple[int, int]:
    return -(box.width // 2) - box.left, -(box.height // 2) - box.top
