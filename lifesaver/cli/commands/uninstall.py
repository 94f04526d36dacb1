"""`lifesaver uninstall`."""

import shutil
from argparse import Namespace
from functools import partial

from lifesaver.cli.commands.install import record_from
from lifesaver.desktop import this_platform
from lifesaver.desktop.record import InstallRecord
from lifesaver.system import places


def run(arguments: Namespace) -> int:
    record = record_from(arguments)
    this_platform().uninstall(record)  # A watcher may run without an install.
    if record.is_empty:
        print(f"Lifesaver is not installed; nothing {'else ' if record.changes else ''}was changed.")
        return 0
    if str(places.kernel_cache()) in record.folders:  # Else Lifesaver was in use before it was installed.
        _remove_caches(record)
    record.remove_all()
    print("Your settings and patterns are kept.")
    return 0


def _remove_caches(record: InstallRecord) -> None:
    for path in places.kernel_cache(), places.driver_verdicts(), places.crash_markers(), places.show_history():
        if path.exists() and not path.is_symlink():
            remove = partial(shutil.rmtree, path) if path.is_dir() else path.unlink
            record.do(f"remove {path}", remove)
