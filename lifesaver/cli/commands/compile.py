"""The hidden command that fills the kernel cache, as a child of the program that needs it."""

import os
import threading
from argparse import Namespace

from lifesaver.jit.filling import WANTED_VARIABLE, fill_cache, named_kernels
from lifesaver.system.processes import lower_priority, wait_for_input_to_close


def run(arguments: Namespace) -> int:
    lower_priority()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    wanted = os.environ.get(WANTED_VARIABLE, "").split()
    fill_cache(named_kernels(wanted))
    return 0


def _end_with_parent() -> None:
    """The parent holds our standard input open, and the system closes it however the parent ends."""
    wait_for_input_to_close()
    os._exit(0)
