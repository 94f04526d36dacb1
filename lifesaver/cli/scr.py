"""The entry of the Windows programs that have no console: Lifesaver.scr and its twin."""

import sys

from lifesaver import cli
from lifesaver.errors import reason
from lifesaver.system.log import log, start_logging
from lifesaver.system.processes import forbid_error_boxes


def main() -> int:
    forbid_error_boxes()
    start_logging()
    try:
        return cli.main(sys.argv[1:] or ["/c"])  # A .scr with no arguments is asked for its settings.
    except Exception as error:  # A damaged install fails while importing, before `dispatch` can catch it.
        log.exception("cannot start: %s; install Lifesaver again", reason(error))
        return 1
