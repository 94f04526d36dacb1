"""`lifesaver uninstall`."""

import shutil
from argparse import Namespace

from lifesaver.cli.install import ledger_from
from lifesaver.desktop import this_platform
from lifesaver.system import places


def run(arguments: Namespace) -> int:
    ledger = ledger_from(arguments)
    if ledger.is_empty:
        print("Lifesaver is not installed; nothing was changed.")
        return 0
    this_platform().uninstall(ledger)
    if str(cache := places.kernel_cache()) in ledger.folders and cache.exists():
        ledger.do(f"remove {cache}", lambda: shutil.rmtree(cache))
    ledger.remove_all()
    print("Your settings and patterns are kept.")
    return 0
