"""Which of the user's other programs run."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Process(NamedTuple):
    pid: int
    command: list[str]

    def open_files(self) -> set[str]:
        """None are left once it has ended."""
        found = set()
        with suppress(OSError):
            for link in Path(f"/proc/{self.pid}/fd").iterdir():
                with suppress(OSError):
                    found.add(str(link.readlink()))
        return found


def own_processes() -> Iterator[Process]:
    user = Path("/proc/self").stat().st_uid
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if folder.stat().st_uid == user:
                yield Process(int(folder.name), os.fsdecode((folder / "cmdline").read_bytes()).split("\0"))


def is_running(program: str) -> bool:
    return any(Path(process.command[0]).name == program for process in own_processes())
