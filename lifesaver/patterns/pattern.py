"""A pattern: cells, the rule that they live by, and all else that a file says of them."""

from dataclasses import KW_ONLY, dataclass, field, replace

from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.topology import Topology
from lifesaver.engine.universe import Board, Universe
from lifesaver.errors import LifesaverError
from lifesaver.rules.algorithms import hashlife, suits_hashlife
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.history import HistoryRule, live_cells
from lifesaver.rules.tables.table_rule import TableRule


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
    history: SparseCells | None = None  # Where marks are kept but do not run, the cells in their own states.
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

    def without_marks(self) -> "Pattern":
        """Under a History rule, the live cells under the rule that they follow. The marks are set aside."""
        if not isinstance(self.rule, HistoryRule):
            return self
        return replace(self, cells=live_cells(self.cells), rule=self.rule.base, history=self.cells)

    def under(self, rule: Rule) -> "Pattern":
        if isinstance(rule, HistoryRule):
            return replace(self, rule=rule, history=None)
        plain = self.without_marks()
        return replace(plain, rule=rule, history=None if isinstance(rule, TableRule) else plain.history)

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

    def universe(self) -> Universe:
        """A board, or HashLife where that suits it better."""
        if suits_hashlife(self.rule, self.topology, self.cells):
            return hashlife(self.rule, self.cells, self.generation)
        return self.board()

    def evolved(self, universe: Universe) -> "Pattern":
        """This pattern with the present cells of a universe that was made from it."""
        generation = self.generation + universe.generation
        history = None if universe.generation else self.history  # Its marks do not evolve here.
        cells = universe.cells() if universe.generation else self.placed_cells()
        return replace(self, cells=cells, generation=generation, frame=None, history=history, warnings=())


def _to_center(box: Box) -> tuple[int, int]:
    return -(box.width // 2) - box.left, -(box.height // 2) - box.top
