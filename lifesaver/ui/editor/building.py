"""The commands that build a pattern: those on the selection, on the clipboard and on stamps."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from lifesaver.editing import operations
from lifesaver.editing.cancelling import Check
from lifesaver.editing.files import library
from lifesaver.editing.identify import Verdict, identify
from lifesaver.editing.operations import Block
from lifesaver.editing.pattern_session import PatternSession, prepared
from lifesaver.editing.turning import Motion
from lifesaver.engine.cells import Box
from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.errors import LifesaverError
from lifesaver.patterns.formats import macrocell, rle
from lifesaver.patterns.formats.registry import parse_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.lattice import Cell
from lifesaver.rules.tables.history import cells_under, has_walls
from lifesaver.settings.kinds import Number, Text
from lifesaver.system.files import decode
from lifesaver.ui.board.window import BoardWindow
from lifesaver.ui.editor.losses import drop_or_ask
from lifesaver.ui.editor.stamp_picker import StampPicker
from lifesaver.ui.editor.tools import Placer
from lifesaver.ui.prompts import Action, FormPrompt


class Building:
    def __init__(self, window: BoardWindow, session: PatternSession, resume_tool: Action) -> None:
        """`resume_tool` is called when a stamp has been put down or away."""
        self._window, self._session, self._view = window, session, window.view
        self._resume_tool = resume_tool

    @property
    def placer(self) -> Placer | None:
        return self._view.tool if isinstance(self._view.tool, Placer) else None

    def _selection(self) -> Box:
        if not self._session.selection:
            raise LifesaverError("nothing is selected; choose Select and drag over some cells, or press A for all")
        return self._session.selection

    def _change(self, work: Callable[[SparseCells], tuple[SparseCells, Box | None]]) -> None:
        """`work` makes new cells and a new selection of the board's cells."""
        session = self._session
        self._window.waiter.run("Working…", lambda: work(session.cells), lambda made: session.edit_and_select(*made))

    def _replace_selected(self, work: Callable[[Block], Block]) -> None:
        box, session = self._selection(), self._session

        def made() -> Block:
            return operations.slid_inside(work(Block(session.cells.within(box), box)), session.world)

        self._window.waiter.run("Working…", made, partial(self.drop, source=box))

    # The selection

    def select_all(self) -> None:
        self._session.select(self._session.universe.bounds)

    def shrink(self) -> None:
        self._session.select(self._session.cells.within(self._selection()).bounds)

    def fit(self) -> None:
        self._view.show(self._view.lattice.rect_of(self._selection()))

    def delete(self) -> None:
        box = self._selection()
        self._change(lambda cells: (cells.without(box), box))

    def delete_outside(self) -> None:
        box = self._selection()
        self._change(lambda cells: (cells.within(box), box))

    def fill_at_random(self, percent: float) -> None:
        topology = self._session.world.topology

        def filled(block: Block) -> Block:
            box = (topology and block.box.overlap(topology.box)) or block.box
            return Block(operations.scattered(box, round(box.area * percent / 100), self._session.world.rule), box)

        self._replace_selected(filled)

    def advance(self) -> None:
        """The selection grows to hold what leaves it."""
        box = self._selection()

        def replace_with(cells: SparseCells) -> None:
            self._replace_selected(lambda _: Block(cells, box.union(cells.bounds or box)))

        work = partial(self._session.advanced, self._session.part(box))
        self._window.waiter.run_cancellable("Advancing the selection…", work, replace_with)

    def transform(self, motion: Motion) -> None:
        """The stamp if there is one, and else the selection."""
        transformed = partial(Block.transformed, motion=motion, lattice=self._view.lattice)
        if placer := self.placer:
            self._window.waiter.run("Working…", partial(transformed, placer.block), partial(self._carry, placer))
        else:
            self._replace_selected(transformed)

    def lift(self) -> None:
        box = self._selection()
        self._window.runner.stop()
        self._start_placing(Block(self._session.part(box), box), source=box)

    def drop(self, block: Block, source: Box | None) -> None:
        """`source` is the box that it was lifted from."""
        world, selection = self._session.world, block.box if source else self._session.selection

        def dropped(cells: SparseCells) -> tuple[SparseCells, Box | None]:
            rest = cells.without(source) if source else cells
            return operations.stamped(rest, block.cells, world), selection

        def weigh() -> tuple[int, dict[str, Action]]:
            kept, inside = operations.landed(block.cells, world).population, operations.slid_inside(block, world)
            helps = operations.landed(inside.cells, world).population > kept
            return block.cells.population - kept, {"Move inside": partial(self.drop, inside, source)} if helps else {}

        def put_down(weighed: tuple[int, dict[str, Action]]) -> None:
            lost, ways_out = weighed
            has_states = block.cells.highest_state < world.rule.states
            why = "the board has no room there" if has_states else f"{world.rule} has only {world.rule.states} states"
            drop_or_ask(self._window, lost, why, partial(self._change, dropped), ways_out)

        self._window.waiter.run("Working…", weigh, put_down)

    def identify(self, tell: Callable[[Verdict], object]) -> None:
        """The selection, or else the whole board."""
        session, world = self._session, self._session.world
        part = Pattern(session.part(session.selection), world.rule)
        part = part if has_walls(part.cells) else part.without_marks()  # Its traces would never repeat.
        work = partial(identify, part.cells, part.rule, session.generation, topology=world.topology)
        self._window.waiter.run_cancellable("Identifying…", work, tell)

    # The clipboard

    def copy(self, then: Action | None = None) -> None:
        """The selection, or else the whole board with its name and notes."""
        session, box = self._session, self._session.selection
        cells = session.part(box)
        if not cells.population:
            raise LifesaverError(f"the {'selection' if box else 'board'} has no cells to copy")
        whole = replace(session.pattern(), cells=cells, topology=None)
        pattern = Pattern(cells, whole.rule) if box else whole
        format_name, write = ("macrocell", macrocell.write) if library.suits_macrocell(pattern) else ("RLE", rle.write)

        def copied(text: str) -> None:
            self._window.clipboard_clear()
            self._window.clipboard_append(text)
            self._window.say(f"Copied the {'selection' if box else 'board'} as {format_name}.")
            if then:
                then()

        self._window.waiter.run_cancellable("Copying…", lambda _: write(pattern.centered()), copied)

    def cut(self) -> None:
        self._selection()
        self.copy(then=self.delete)

    def paste(self) -> None:
        try:
            text = self._window.clipboard_get()
        except tk.TclError as error:
            raise LifesaverError("the clipboard holds no text; copy a pattern's RLE or apgcode first") from error

        def read(_: Check) -> Pattern:
            try:
                pattern = parse_pattern(decode(text.encode(errors="replace")))
            except LifesaverError as error:
                raise LifesaverError(f"the clipboard holds no pattern: {error}") from error
            return replace(pattern, cells=prepared(pattern))

        self._window.waiter.run_cancellable("Reading the clipboard…", read, self.stamp)

    # Stamps

    def pick_stamp(self, at: Cell | None = None) -> None:
        """With a cell, the picker pops up beside it."""
        self._window.runner.stop()
        corner = None
        if at:
            x, y = self._view.middle_of(at)
            corner = self._view.winfo_rootx() + round(x), self._view.winfo_rooty() + round(y)
        StampPicker(self._window, partial(self.stamp, at=at), corner)

    def ask_text(self) -> None:
        from lifesaver.patterns.text.lettering import text_cells  # These load pygame, which nothing else here needs.
        from lifesaver.patterns.text.typesetting import uncovered

        def stamp(text: str, height: int) -> None:
            if missing := uncovered(text):
                raise LifesaverError(f"no installed font has {missing!r}")
            cells = operations.upright(text_cells(text, height), self._view.lattice)
            self.stamp(Pattern(cells, self._session.world.rule))

        self._window.runner.stop()
        fields = [("Text", "", Text(200).parse), ("Height", 16, Number(5, 200).parse)]
        FormPrompt(
            self._window, "Stamp text", "The height is in cells. Then click the board to put it down.", fields, stamp
        )

    def stamp(self, pattern: Pattern, at: Cell | None = None) -> None:
        """An empty board takes on the pattern's rule."""
        session, size = self._session, pattern.cells.bounds
        if not size:
            raise LifesaverError("; ".join(["there are no cells to stamp", *pattern.warnings]))
        if not session.universe.bounds:
            session.set_world(pattern.rule, session.world.topology)
        self._make_room(size.width, size.height)
        cells = cells_under(session.world.rule, pattern.cells, pattern.rule)
        block = Block.around(cells if cells.bounds else pattern.cells).centered_on(at or self._view.middle_cell)
        rect = self._view.lattice.rect_of(block.box)
        if not at and not self._view.shows(rect):
            self._view.show(rect)
        self._start_placing(block, source=None)
        notes = [f"Take care: {'; '.join(pattern.warnings)}."] if pattern.warnings else []
        if session.world.rule not in (pattern.rule, pattern.without_marks().rule):
            notes.append(f"It is meant for {pattern.rule}. {Placer.hint}")
        self._window.say(" ".join(notes))

    def _make_room(self, width: int, height: int) -> None:
        world = self._session.world
        if world.topology and (width > world.topology.box.width or height > world.topology.box.height):
            self._session.set_world(world.rule, operations.grown_to(world.topology, width, height))

    def _start_placing(self, block: Block, source: Box | None) -> None:
        self._view.use(Placer(block, source, self.drop, self._resume_tool))
        self._view.focus_force()
        self._window.say("")

    def _carry(self, placer: Placer, block: Block) -> None:
        placer.block = block
        self._view.refresh()

    def nudge(self, across: int, down: int) -> None:
        if self.placer:
            self._carry(self.placer, self.placer.block.moved(across, down))

    def put_down(self) -> None:
        if self.placer:
            self.placer.put_down()
