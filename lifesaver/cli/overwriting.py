"""What a command may replace without --force: an earlier result of its own kind that is none of its inputs."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.files import is_stream

_ADVICE = "give another --output, or add --force to replace it"


def check_replaceable(output: Path, inputs: Iterable[Path], is_result: Callable[[Path], bool], result: str) -> None:
    """`result` names what `is_result` looks for."""
    target = Path(os.path.realpath(output))  # Where a write would go, even through a folder that is yet to be made.
    try:
        if is_stream(output) or not target.is_file() or not target.stat().st_size:
            return
        if any(_is_same_file(target, path) for path in inputs):
            raise LifesaverError(f"{output} is also this command's input; {_ADVICE}")
        if not is_result(target):
            raise LifesaverError(f"{output} exists, and is not {result}; {_ADVICE}")
    except OSError as error:
        raise LifesaverError(f"cannot write {output}: {reason(error)}") from error


def _is_same_file(first: Path, second: Path) -> bool:
    with suppress(OSError, ValueError):
        return first.samefile(second)
    return False
