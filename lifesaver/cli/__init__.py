"""Arguments in, one call out. Each command imports what it needs, so that the saver starts quickly."""

import gc
import os
import sys
from collections.abc import Sequence


def main(argv: Sequence[str] | None = None) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle BLAS threads spin at start.
    gc.disable()  # Imports make much that lasts and little garbage, so collecting only slows them.
    from lifesaver.cli.dispatch import dispatch

    gc.freeze()
    gc.enable()
    return dispatch(sys.argv[1:] if argv is None else argv)
