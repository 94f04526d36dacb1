"""Running an ecosystem for its results, as the command and the lab both do."""

from collections.abc import Callable
from dataclasses import dataclass

from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.files import writing
from lifesaver.ecosystem.files.reading import Ecosystem
from lifesaver.ecosystem.files.report import Record, picture
from lifesaver.ecosystem.occupants import census
from lifesaver.engine.cycles import CycleFinder, Status, describe, status_of

RESULT_NAMES = ["Final.csv", "Process.csv", "Initial.png", "Final.png", "Log.html"]


@dataclass(frozen=True)
class Results:
    setup_files: writing.Files  # The conditions and the fills.
    run_files: writing.Files  # The two states, their pictures and the records.
    summary: str


def run_ecosystem(
    ecosystem: Ecosystem,
    title: str,
    generations: int,
    *,
    stop_when_over: bool = True,
    stepped: Callable[[], object] = lambda: None,
) -> Results:
    conditions = ecosystem.conditions
    initial, first = ecosystem.start()
    board = EcosystemBoard(conditions, initial, first)
    record, cycles = Record(conditions, first), CycleFinder()
    while True:
        record.add(census(board.words(), len(conditions.species)))
        cycles.observe(board.fingerprint())
        status = status_of(board, cycles.period, first)
        is_over = status is not Status.RUNNING
        if board.generation - first == generations or (is_over and stop_when_over):
            break
        board.advance(1)
        stepped()

    if is_over:
        last_status, ending = str(status), describe(status, cycles.period)
    else:
        last_status = ending = "interrupted" if generations else "waiting"
    setup_files = writing.condition_files(conditions, scattered=ecosystem.scattered)
    setup_files |= writing.fill_files(ecosystem.fills, conditions)
    run_files = {"Process.csv": record.process(last_status), "Log.html": record.log(title, ending)}
    for part, cells, generation in ("Initial", initial, first), ("Final", board.words(), board.generation):
        run_files |= writing.state_file(part, cells, generation, conditions)
        run_files[f"{part}.png"] = picture(cells, conditions)
    return Results(setup_files, run_files, f"generation {board.generation}, living {board.population}, {ending}")
