"""The log: a size-limited file, with warnings repeated on standard error."""

import logging
import sys
from contextlib import suppress

from lifesaver.system import places

MAX_BYTES = 256 * 1024

log = logging.getLogger("lifesaver")


class _FileHandler(logging.Handler):
    """Opens the file anew for each record, since one saver per monitor may share it.

    RotatingFileHandler holds it open, which stops another process from rotating it on Windows.
    """

    def emit(self, record: logging.LogRecord) -> None:
        path = places.log_file()
        with suppress(OSError):  # A full disk or a read-only home must not stop the saver.
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > MAX_BYTES:
                path.replace(path.with_suffix(".log.1"))
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(self.format(record)[: MAX_BYTES // 8] + "\n")


class _TerminalHandler(logging.Handler):
    """One line a record, and never a traceback."""

    def emit(self, record: logging.LogRecord) -> None:
        if sys.stderr:
            with suppress(OSError):
                print(f"lifesaver: {record.getMessage()}", file=sys.stderr)


def start_logging() -> None:
    file = _FileHandler()
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.handlers = [file, _TerminalHandler(logging.WARNING)]
    log.setLevel(logging.INFO)
    log.propagate = False
