"""`lifesaver ecosystem run`."""

from argparse import Namespace
from pathlib import Path

from lifesaver.cli.progress import progress_bar
from lifesaver.ecosystem.files.collection import built_in_ecosystems
from lifesaver.ecosystem.files.reading import INPUT_NAMES, load_ecosystem
from lifesaver.ecosystem.files.results import RESULT_NAMES, run_ecosystem
from lifesaver.ecosystem.files.writing import about_file, is_as_written, path_in, would_drop_notes, write_files
from lifesaver.editing.files.disk import KnownFiles
from lifesaver.errors import LifesaverError
from lifesaver.jit import prepare_kernels


def run(arguments: Namespace) -> int:
    folder, output = _folder_named(arguments.folder), arguments.output
    known = KnownFiles(path_in(output, name) for name in (*INPUT_NAMES, *RESULT_NAMES))
    ecosystem, about = load_ecosystem(folder, resume=arguments.resume), about_file(folder)
    if output.exists() and not output.is_dir():
        raise LifesaverError(f"{output} is a file; give a folder for the results")
    copied = [name for name in INPUT_NAMES if name.endswith(".csv") or name in about]
    copied = [name for name in copied if path_in(output, name).resolve() != path_in(folder, name).resolve()]
    if output.exists() and output.samefile(folder):
        copied = []
    _check_output(output, copied, arguments.force)
    prepare_kernels(wait=True)
    with progress_bar(arguments.generations, " generations") as bar:
        results = run_ecosystem(ecosystem, folder.resolve().name, arguments.generations, stepped=bar.update)

    made = results.setup_files | results.run_files | about
    files = {name: made[name] for name in (*copied, *RESULT_NAMES)}
    for path in (path_in(output, name) for name in files):
        if known.would_lose(path):
            raise LifesaverError(f"{path} changed during the run, so nothing was written; give another folder")
    write_files(output, files)
    print(f"{output}: {results.summary}")
    return 0


def _folder_named(folder: Path) -> Path:
    """A folder that exists, or else the built-in ecosystem of that name."""
    if folder.exists():
        return folder
    built_in = {name.lower(): path for name, path in built_in_ecosystems().items()}
    return built_in.get(str(folder).lower(), folder)


def _check_output(output: Path, copied: list[str], force: bool) -> None:
    """`force` replaces results and the copies that an earlier run made, but nothing that the user wrote."""

    def existing(names: list[str]) -> list[Path]:
        return [path for name in names if (path := path_in(output, name)).exists()]

    tables, results = existing(copied), existing(RESULT_NAMES)
    is_of_a_run = bool(existing(["Process.csv"]))
    own = [path for path in tables if not (is_of_a_run and (path.suffix.lower() != ".csv" or is_as_written(path)))]
    if own:
        raise LifesaverError(f"{own[0]} is a file of yours, and not from an earlier run; give another folder")
    if noted := [path for path in results if would_drop_notes(path)]:
        raise LifesaverError(f"{noted[0]} holds notes of yours, which would be lost; give another folder")
    if (tables or results) and not force:
        taken = min(path.name for path in tables + results)
        raise LifesaverError(f"{output} already holds {taken}; give another folder, or --force to overwrite")
