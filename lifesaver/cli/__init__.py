"""Arguments in, one call out. Each command imports what it needs, so that the saver starts quickly."""

import os
import sys
from collections.abc import Sequence

from lifesaver.system.imports import without_garbage_collection


def main(argv: Sequence[str] | None = None) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle BLAS threads spin at start.
    os.environ.setdefault("__GL_YIELD", "USLEEP")  # NVIDIA's driver would spin while a swap waits.
    argv = sys.argv[1:] if argv is None else argv
    if list(argv) == ["_driver"]:  # A starting saver waits for this hidden command, so it does without the parser.
        from lifesaver.hosts.gpu.standalone import print_driver_name

        print_driver_name()
    with without_garbage_collection():
        from lifesaver.cli.dispatch import dispatch

    return dispatch(argv)
