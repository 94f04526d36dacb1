"""Starting real programs, waiting for conditions, and leaving nothing behind."""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil

LIFESAVER = [sys.executable, "-m", "lifesaver"]


def wait_for(condition, what, timeout=30, pause=0.03):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(pause)
    return result


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def lifesaver(*arguments, **options):
    command = [*LIFESAVER, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def evolve(*arguments):
    return [json.loads(line) for line in lifesaver("evolve", *arguments, "--json").stdout.splitlines()]


class Programs:
    def __init__(self, folder):
        self._folder, self._started = folder, []

    def start(self, *command, **options):
        """The process has an `output()`: all that it has printed so far."""
        path = self._folder / f"output-{len(self._started)}.txt"
        with path.open("wb") as file:
            process = subprocess.Popen(list(map(str, command)), **{"stdout": file, "stderr": file, **options})
        process.output = lambda: path.read_text(errors="replace")
        self._started.append(process)
        return process

    def lifesaver(self, *arguments, **options):
        return self.start(*LIFESAVER, *arguments, **options)

    def end_all(self):
        for process in reversed(self._started):
            if process.poll() is None:
                root = psutil.Process(process.pid)
                for member in [root, *root.children(recursive=True)]:
                    with suppress(psutil.NoSuchProcess):
                        member.kill()
                process.wait()


def compiler_of(program):
    """It may have another child, which tries the graphics driver."""

    def compilers():
        with suppress(psutil.NoSuchProcess):
            return [child for child in psutil.Process(program.pid).children() if "_compile" in child.cmdline()]

    return wait_for(compilers, "the compiler")[0]
