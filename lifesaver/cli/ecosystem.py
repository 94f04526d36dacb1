"""`lifesaver ecosystem run`."""

from argparse import Namespace
from pathlib import Path

from lifesaver.cli.progress import progress_bar
from lifesaver.ecosystem import writing
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.collection import built_in_ecosystems
from lifesaver.ecosystem.occupants import census
from lifesaver.ecosystem.reading import COLUMNS, load_ecosystem
from lifesaver.ecosystem.report import Record, picture
from lifesaver.engine.cycles import CycleFinder, Status, describe, status_of
from lifesaver.errors import LifesaverError
from lifesaver.jit import prepare_kernels
from lifesaver.system.files import write_all

RESULTS = {*(f"{part}.csv" for part in (*COLUMNS, "Process")), "Initial.png", "Final.png", "Log.html"}


def run(arguments: Namespace) -> int:
    folder = arguments.folder
    if not folder.exists():
        folder = next((f for name, f in built_in_ecosystems().items() if name.lower() == str(folder).lower()), folder)
    ecosystem = load_ecosystem(folder, resume=arguments.resume)
    _check_output(arguments.output, arguments.force)
    conditions, (initial, first) = ecosystem.conditions, ecosystem.start()
    prepare_kernels(wait=True)
    board, record, cycles = EcosystemBoard(conditions, initial, first), Record(conditions, first), CycleFinder()
    with progress_bar(arguments.generations, " generations") as bar:
        while True:
            record.add(census(board.words(), len(conditions.species)))
            cycles.observe(board.fingerprint())
            status = status_of(board, cycles.period, first)
            if status is not Status.RUNNING or board.generation - first == arguments.generations:
                break
            board.step()
            bar.update()

    word = str(status) if status is not Status.RUNNING else "interrupted" if arguments.generations else "waiting"
    ending = word if status is Status.RUNNING else describe(status, cycles.period)
    files = writing.condition_files(conditions) | writing.fill_files(ecosystem.fills, conditions)
    for part, cells, generation in ("Initial", initial, first), ("Final", board.words(), board.generation):
        files |= writing.state_file(part, cells, generation, conditions) | {f"{part}.png": picture(cells, conditions)}
    files |= {"Process.csv": record.process(word), "Log.html": record.log(folder.resolve().name, ending)}
    write_all(arguments.output, files)
    print(f"{arguments.output}: generation {board.generation}, living {board.population}, {ending}")
    return 0


def _check_output(output: Path, force: bool) -> None:
    if output.exists() and not output.is_dir():
        raise LifesaverError(f"{output} is a file; give a folder for the results")
    names = {name.lower() for name in RESULTS}
    if not force and (taken := sorted(path.name for path in output.glob("*") if path.name.lower() in names)):
        raise LifesaverError(f"{output} already holds {taken[0]}; give another folder, or --force to overwrite")
