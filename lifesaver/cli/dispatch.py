"""Running the command that the arguments name, and turning whatever goes wrong into one line."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from lifesaver.cli.arguments import UsageError, parse_arguments
from lifesaver.errors import LifesaverError, reason
from lifesaver.system import places
from lifesaver.system.imports import without_garbage_collection
from lifesaver.system.log import log, start_logging


def dispatch(argv: Sequence[str]) -> int:
    start_logging()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments = parse_arguments(argv)
        with without_garbage_collection():
            command = importlib.import_module(f"lifesaver.cli.commands.{arguments.module}")
        status: int = command.run(arguments)
        if sys.stdout:
            sys.stdout.flush()
    except UsageError as error:
        log.error("%s", error)
        return 2
    except LifesaverError as error:
        log.error("%s", error)
        return error.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # As under `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        log.exception("unexpected failure: %s; the details are in %s", reason(error), places.log_file())
        return 1
    return status
