"""Lifesaver's own commands, run with settings that have not been saved."""

import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from lifesaver.engine.cells import Box
from lifesaver.errors import LifesaverError, reason
from lifesaver.patterns.embedded_rules import carried_lines
from lifesaver.patterns.files import PatternFile
from lifesaver.settings.ini import format_ini
from lifesaver.settings.schema import Settings
from lifesaver.system.processes import NO_CONSOLE, own_command


def _run(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = [*own_command(), *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, creationflags=NO_CONSOLE)


def run_saver(settings: Settings, pattern: PatternFile | None) -> str:
    """Waits for it to end. Returns what went wrong, if anything did."""
    try:
        with _flags_for(settings, pattern) as flags:
            done = _run("/s", *flags)
    except (OSError, LifesaverError) as error:
        return f"The saver did not start: {reason(error)}."
    return f"The saver stopped: {done.stderr.decode(errors='replace').strip()}" if done.returncode else ""


def run_render(
    settings: Settings,
    pattern: PatternFile | None,
    options: Sequence[str],
    progress: Callable[[float], object],
    cancelled: threading.Event,
) -> None:
    """`progress` hears of each step, in seconds of the show."""
    with _flags_for(settings, pattern) as flags, tempfile.TemporaryFile() as complaints:
        command = [*own_command(), "render", "--report", *flags, *options]
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=complaints, creationflags=NO_CONSOLE
        ) as child:
            for line in child.stdout or ():
                if cancelled.is_set():
                    return  # The pipe closes, at which the child removes what it has written, and ends.
                progress(float(line))
        if child.returncode:
            complaints.seek(0)
            lines = complaints.read().decode(errors="replace").strip().splitlines()
            raise LifesaverError(lines[-1].removeprefix("lifesaver: ") if lines else "the drawing stopped")


def monitor_boxes() -> list[Box]:
    """The primary monitor comes first. There is none if they cannot be found."""
    return [Box(*map(int, line.split())) for line in _run("settings", "--monitor-boxes").stdout.splitlines()]


@contextmanager
def _flags_for(settings: Settings, pattern: PatternFile | None) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory(prefix="lifesaver-") as folder:
        ini = Path(folder, "trial.ini")
        ini.write_text(format_ini(settings), "utf-8")
        flags = ["--config", str(ini)]
        if pattern:
            copy = Path(folder, "pattern", PurePath(pattern.label).name)  # An entry of a zip has no path.
            copy.parent.mkdir()
            with pattern.open() as file:
                copy.write_bytes(file.read())
            with suppress(LifesaverError):  # The saver says what is wrong with it.
                rule = pattern.read().rule
                if lines := carried_lines(rule):
                    copy.with_name(f"{rule}.rule").write_text("\n".join(lines), "utf-8")
            flags += ["--pattern", str(copy)]
        yield flags
