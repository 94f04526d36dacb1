"""Running a pattern for `evolve`: on a board, by HashLife, or on whichever proves the faster."""

from collections.abc import Callable
from dataclasses import dataclass

from lifesaver.engine.cells.sparse import SparseCells
from lifesaver.engine.cycles import CycleWatcher, Status
from lifesaver.engine.hashlife.periods import period_so_far, rewind_to_settling
from lifesaver.engine.hashlife.store import OutOfMemoryError
from lifesaver.engine.hashlife.universe import HashLife
from lifesaver.engine.universe import Board, Universe
from lifesaver.errors import LifesaverError
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.algorithms import hashlife, obstacle_to_hashlife, suits_hashlife

SLICE_SECONDS = 0.02  # Between looks at the progress.
SHORT_SECONDS = 1.0  # A board that will be done so soon is left to finish.
HOPELESS_SECONDS = 3600  # A board that would take so long is no way out when HashLife's memory is full.
MARKS_SECONDS = 60  # The most that it is worth to save the marks of a History rule.
TRIAL_SHARE = 0.1  # Of the time that the board would take, HashLife may waste this much.


@dataclass(frozen=True)
class Job:
    pattern: Pattern
    generations: int
    until_settled: bool  # If so, `generations` is only the most.
    max_age: int
    memory: int  # HashLife's cap, in bytes.
    show_progress: Callable[[int], None]


@dataclass(frozen=True)
class Outcome:
    universe: Universe
    status: Status
    period: int | None


def on_board(job: Job) -> Outcome:
    watcher = CycleWatcher(job.pattern.board(job.max_age), rough=True)
    while not _is_done(job, watcher):
        watcher = _run_slice(job, watcher)
    return Outcome(watcher.board, watcher.status, watcher.period)


def with_marks(pattern: Pattern, generations: int) -> Board | None:
    """A pattern of a History rule after so many generations, unless that would take a board too long."""
    try:
        watcher, spent = CycleWatcher(pattern.board()), 0.0
        while left := generations - watcher.board.generation:
            spent += SLICE_SECONDS
            watcher.advance(left, SLICE_SECONDS)
            forecast = (generations - watcher.board.generation) * watcher.board.step_seconds
            if spent > SHORT_SECONDS and spent + forecast > MARKS_SECONDS and not watcher.repeats:
                return None
    except LifesaverError:  # The board can grow no further.
        return None
    return watcher.board


def by_hashlife(job: Job) -> Outcome:
    if obstacle := obstacle_to_hashlife(job.pattern.rule, job.pattern.topology, job.max_age):
        raise LifesaverError(f"HashLife cannot run {obstacle}; use --engine board")
    return _finished_by_hashlife(job, job.pattern.cells, 0)


def by_the_faster(job: Job) -> Outcome:
    """Begin on the board, and give HashLife a trial whenever the forecast for the board has doubled."""
    if obstacle_to_hashlife(job.pattern.rule, job.pattern.topology, job.max_age):
        return on_board(job)
    if suits_hashlife(job.pattern.rule, job.pattern.topology, job.pattern.cells):
        return by_hashlife(job)
    watcher = CycleWatcher(job.pattern.board(), rough=True)
    next_trial = SHORT_SECONDS
    while not _is_done(job, watcher):
        try:
            watcher = _run_slice(job, watcher)
        except LifesaverError:  # The board can grow no further.
            return _finished_by_hashlife(job, watcher.board.cells(), watcher.board.generation)
        board = watcher.board
        forecast = (job.generations - board.generation) * board.step_seconds
        if forecast > next_trial and not watcher.repeats and not job.until_settled:
            if outcome := _trial(job, board, forecast):
                return outcome
            next_trial = 2 * forecast
    return Outcome(watcher.board, watcher.status, watcher.period)


def _is_done(job: Job, watcher: CycleWatcher) -> bool:
    if watcher.board.generation == job.generations:
        return True
    return job.until_settled and watcher.status is not Status.RUNNING


def _run_slice(job: Job, watcher: CycleWatcher) -> CycleWatcher:
    """The result is the watcher to go on with. Once a rough one suspects an end, an exact one begins anew."""
    left = job.generations - watcher.board.generation
    watcher.advance(1 if job.until_settled and not watcher.is_rough else left, SLICE_SECONDS)
    job.show_progress(watcher.board.generation)
    if watcher.is_rough and (watcher.repeats or (job.until_settled and watcher.board.settled)):
        return CycleWatcher(job.pattern.board(job.max_age))
    return watcher


def _hashlife_from(job: Job, cells: SparseCells, generation: int) -> HashLife:
    universe = hashlife(job.pattern.rule, SparseCells.empty(), job.pattern.generation, job.memory)
    universe.restore(cells, generation)
    return universe


def _leap(job: Job, universe: HashLife, may_go_on: Callable[[], bool] = lambda: True) -> None:
    while universe.generation < job.generations and may_go_on():
        universe.advance(job.generations - universe.generation, SLICE_SECONDS)
        job.show_progress(universe.generation + universe.generations_under_way)


def _finished_by_hashlife(job: Job, cells: SparseCells, generation: int) -> Outcome:
    universe = _hashlife_from(job, cells, generation)
    _leap(job, universe)
    return _judged(job, universe)


def _trial(job: Job, board: Board, forecast: float) -> Outcome | None:
    """HashLife goes on from the board's cells for as long as it is not far behind where the board would be."""

    def keeps_up() -> bool:
        board_seconds = (universe.generation - board.generation) * board.step_seconds
        return universe.seconds_spent < board_seconds + TRIAL_SHARE * forecast

    try:
        universe = _hashlife_from(job, board.cells(), board.generation)
        _leap(job, universe, keeps_up)
    except OutOfMemoryError:
        if forecast > HOPELESS_SECONDS:
            raise
        return None
    return _judged(job, universe) if universe.generation == job.generations else None


def _judged(job: Job, universe: HashLife) -> Outcome:
    has_perished = not universe.population
    period = 1 if has_perished else period_so_far(universe, job.pattern.cells)
    if period and job.until_settled:
        rewind_to_settling(universe, job.pattern.cells, period)
    if has_perished:
        return Outcome(universe, Status.PERISHED, None)
    return Outcome(universe, {None: Status.RUNNING, 1: Status.STEADY}.get(period, Status.PERIODIC), period)


ENGINES = {"auto": by_the_faster, "board": on_board, "hashlife": by_hashlife}
